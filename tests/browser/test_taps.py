"""Looking is never moving, and what happens stays long enough to be read."""

import pytest
from playwright.sync_api import expect

from browser.people import PHONE, Server

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("browser")]

GEESE = """\
gamedef: 1
game: geese
players: 2
card:
  size: {default: 1}
cards:
  - {name: Brent, size: 1, text: Small and dark.}
  - {name: Barnacle, size: 2}
  - {name: Greylag, size: 3}
  - {name: Canada, size: 4}
zones:
  hand: {per: player, seen_by: owner, ordered: false}
  played: {per: player, place: middle, lingers: true}
  won: {per: player, shown: heap}
  nest: {per: player}
  shore: {when_empty: stays}
  reeds: {when_empty: goes}
variables:
  crumbs: {per: player, default: 5}
  ring: {per: card, default: 7, shown: false}
shows:
  table: {Flock: count(players.won)}
  card: {size: card.size + count(players.won)}
actions:
  play:
    choose: {card: me.hand}
    do: move card to me.played
  rob:
    choose: {rival: opponents}
    do: rival.crumbs -= 2
  honk:
    do: |
      at start of my next turn: me.crumbs += 1
  breed:
    do: |
      choose parent in me.hand asking "Which goose lays the egg?":
        create copy of parent in me.nest
setup: |
  move cards where it.size < 3 to seat(1).hand
  move cards where it.size > 2 to seat(2).hand
flow: |
  repeat 9:
    for p in players:
      p act play, rob, honk, breed
    if all(players where it.played):
      say "The larger goose takes both."
      move players.played to seat(2).won
score: count(me.won)
"""


@pytest.fixture(scope="module")
def geese(tmp_path_factory):
    folder = tmp_path_factory.mktemp("geese")
    (folder / "geese.yaml").write_text(GEESE)
    running = Server(folder, "geese.yaml", "--backend", "interpreter")
    yield running
    running.kill()


def alone(server, ann):
    ann.host(server, server.open_table("geese", ["human", "random"]))
    ann.press("Start the game")
    ann.wait()
    return ann


def together(server, ann, bo):
    link = server.open_table("geese", ["human", "human"])
    ann.host(server, link)
    bo.sit("Bo", link)
    ann.press("Start the game")
    ann.wait()


def test_a_long_press_enlarges_a_card_and_does_nothing_else(geese, person):
    ann = alone(geese, person(PHONE))
    box, finger = ann.card("Brent").bounding_box(), ann.context.new_cdp_session(ann.page)
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
    expect(ann.page.get_by_role("dialog", name="Brent")).to_contain_text("Small and dark.")
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    ann.press("Close")
    expect(ann.page.locator("dialog, .picked")).to_have_count(0)
    ann.tap(ann.card("Brent"))
    expect(ann.card("Brent", ".held")).to_have_attribute("aria-pressed", "true")
    assert ann.moves == 0


def test_a_second_tap_puts_back_a_name_is_read_and_a_question_is_left(geese, person):
    ann = alone(geese, person())
    picked, status = ann.page.locator(".picked"), ann.page.locator(".status b")
    for count in (1, 0, 1):
        ann.tap(ann.card("Brent", ".held"))
        expect(picked).to_have_count(count)
    ann.page.keyboard.press("Escape")
    expect(picked).to_have_count(0)
    for _ in range(2):
        ann.touch(ann.page.locator(".far .who"))
        expect(ann.page.get_by_role("dialog", name="Bot 2")).to_contain_text("Crumbs")
        ann.press("Close")
    assert ann.moves == 0

    for leave in (lambda: ann.press("← Back"), lambda: ann.page.keyboard.press("Escape")):
        ann.press("Breed")
        expect(status).to_have_text("Which goose lays the egg?")
        leave()
        expect(status).to_have_text("Your move")
        assert ann.log() == []


def test_a_trick_stays_in_the_middle_without_motion_and_figures_follow(geese, person):
    ann, bo = person(), person(PHONE)
    together(geese, ann, bo)
    expect(ann.page.locator(".middle .title")).to_have_text(["shore"])
    ann.tap(ann.card("Brent"))
    ann.press("Play Brent")
    bo.wait()
    bo.tap(bo.card("Canada"))
    for each in (ann, bo):
        each.page.clock.install()
        each.page.clock.pause_at(each.page.evaluate("Date.now()") / 1000 + 60)
    bo.press("Play Canada")
    for each in (ann, bo):
        while not each.page.locator(".moment").count():
            each.page.clock.run_for(50)
        each.page.clock.run_for(2500)
        expect(each.page.locator(".moment")).to_have_text("The larger goose takes both.")
        expect(each.page.locator(".middle .played .card")).to_have_count(2)
        expect(each.card("Canada")).to_have_count(1)
    bo.press("Go on")
    ann.page.clock.run_for(1000)
    for each in (ann, bo):
        expect(each.page.locator(".middle .figure")).to_have_text("Flock 2")
        expect(each.page.locator(".moment, .said, .played")).to_have_count(0)
    expect(ann.card("Barnacle").locator(".badge.changed")).to_have_text("size 4")


def test_what_was_done_to_me_is_marked_and_copies_and_effects_are_drawn(geese, person):
    ann, bo = person(), person(PHONE)
    together(geese, ann, bo)
    ann.press("Breed")
    expect(ann.page.locator(".dock")).to_contain_text("Which goose lays the egg?")
    ann.tap(ann.card("Brent"))
    ann.touch(ann.page.locator(".choices .main"))
    expect(bo.card("Brent", ".far").locator(".badge")).to_have_text("copy")
    expect(bo.page.locator(".ticker li b")).to_have_text(["Ann: ", "Ann: "])
    bo.press("Rob Ann")
    expect(ann.page.locator(".latest .mine")).to_have_text("Bo: rob Ann — Your crumbs -2 (now 3).")
    ann.press("Honk")
    expect(bo.page.locator(".far .variables .effect")).to_have_text("honk", ignore_case=True)
