"""Whole games, played by clicking."""

import pytest
from playwright.sync_api import expect

import gamedef
from browser.people import PHONE, Person, play_to_the_end
from shipped import every_game

pytestmark = pytest.mark.xdist_group("browser")
# Drawing the faces would double the cost. test_table.py looks at them.
CHROMIUM_FLAGS = ["--blink-settings=imagesEnabled=false"]
SEED_GAMES = ["villains", "villain-clans", "who-am-i", "evil-plans"]
NAME = "<b>Bo</b> & 龍"


def test_two_friends_play_reload_and_play_again(server, person):
    ann, bo = person(), person(PHONE)
    link = server.open_table("kuhn-poker", ["human", "human"])
    ann.host(server, link)
    assert ann.page.url == ann.page.get_by_label("The link", exact=True).input_value() == link
    bo.sit(NAME, link)
    ann.press("Start the game")

    expect(bo.page.locator(".status")).to_have_text("Waiting for Ann…")
    ann.press("Bet")
    expect(bo.page.locator(".ticker")).to_have_text("Ann: bet — Ann’s stake +1 (now 2).")
    held = bo.page.locator(".held .card").get_attribute("aria-label")
    bo.page.reload()
    expect(bo.page.locator(".held .card")).to_have_attribute("aria-label", held)
    expect(ann.page.locator(".far .card")).to_have_attribute("aria-label", "hidden card")
    bo.press("Fold")

    expect(ann.page.locator(".result li b")).to_have_text(["Ann", "1", NAME, "-1"])
    expect(ann.page.locator(".log li").last).to_contain_text(f"Ann wins 1 from {NAME}.")
    assert not bo.overflows()
    bo.press("Play again")
    expect(ann.page.locator(".result")).to_contain_text(f"Ready to play again: {NAME}")
    ann.press("Play again")
    expect(bo.page.locator(".status")).to_have_text("Waiting for Ann…")


@pytest.mark.long
@pytest.mark.timeout(600)
@pytest.mark.parametrize("game", SEED_GAMES)
def test_two_people_and_a_bot_play_a_seed_game_to_the_end(server, person, game):
    ann, bo = person(), person(PHONE)
    bot = "smart" if game == "villain-clans" else "random"
    link = server.open_table(game, ["human", "human", bot], {"rounds": 2} if game == "evil-plans" else {})
    ann.host(server, link)
    bo.sit("Bo", link)
    ann.press("Start the game")
    play_to_the_end(ann, bo, hints=game in ("villain-clans", "who-am-i"))

    path = ann.page.locator(".result code").text_content().removeprefix("gamedef replay ")
    state = gamedef.Session.resume(path, backend="interpreter").state
    made = [seat for seat, _ in state.history]
    assert state.is_over and not state.is_unfinished
    assert (ann.moves, bo.moves) == (made.count(1), made.count(2)) and ann.moves and bo.moves and 3 in made
    names = ["Ann", "Bo", "Bot 3"]
    for each in (ann, bo):
        rows = [row.locator("b").all_inner_texts() for row in each.page.locator(".result li").all()]
        assert sorted(rows) == [[name, str(score)] for name, score in zip(names, state.scores(), strict=True)]
        winners = each.page.locator(".result .won .grows b").all_inner_texts()
        assert sorted(winners) == [names[seat - 1] for seat in state.winners()]
    assert not bo.overflows()


@pytest.fixture(scope="module")
def traveller(browser):
    """One browser for all the games, since a new one costs more than the moves do."""
    return Person(browser, PHONE)


@pytest.mark.parametrize("game", [game for game in every_game() if game.values[0] not in SEED_GAMES])
def test_every_other_game_takes_some_moves_on_a_phone(server, traveller, game):
    ann = traveller
    ann.complaints.clear()
    ann.host(server, server.open_table(game))
    ann.press("Start the game")
    for _ in range(2):
        if ann.wait() == "move":
            assert not ann.overflows()
            ann.tap_at_random()
    ann.wait()
    assert any(line.startswith("You: ") for line in ann.log())
    assert ann.complaints == []
