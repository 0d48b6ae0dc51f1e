"""What a table offers besides the moves."""

import re

import pytest
from playwright.sync_api import expect

from browser.people import PHONE, Server

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("browser")]

STORYBOOK_VILLAIN = "Count Dracula"
DUCKS = """\
gamedef: 1
game: ducks
title: Ducks
players: 2
rules: |
  Bid high.
  | Bid | Ducks |
  |---|--:|
  | 1 | <two> |

  Give ducks away.
card:
  size: {default: 1}
cards:
  - {name: Teal, size: 1}
  - {name: Eider, size: 2}
  - {name: Smew, size: 3}
  - name: "<i>Swan</i>"
    size: 9
    text: "<img src=x onerror=alert(1)> Too large."
  - {name: Coot, size: 4}
  - {name: Grebe, size: 5}
zones:
  hand: {per: player, seen_by: owner}
  pond: {per: player}
variables:
  bid: {per: player}
actions:
  give:
    label: give {card} to {friend}
    choose: {card: me.hand, friend: players}
    require:
      - {rule: card.size < 9, why: "{card} is too large."}
      - {rule: friend != me, why: You can't keep it.}
    do: move card to friend.pond
  wager:
    choose: {amount: 1..100}
    do: me.bid = amount
setup: |
  move cards where it.size == 4 or it.size == 5 to nth(players, 2).hand
  move cards where it.size != 4 and it.size != 5 to nth(players, 1).hand
flow: |
  repeat 2:
    for p in players:
      p act give, wager
score: me.bid
"""


@pytest.fixture
def ducks(tmp_path):
    """A server of its own, on a file that the test may change."""
    (tmp_path / "ducks.yaml").write_text(DUCKS)
    servers = []

    def start(port=0):
        servers.append(
            Server(tmp_path, "ducks.yaml", "--backend", "interpreter", "--seats", "human", port=port)
        )
        return servers[-1]

    yield start
    for each in servers:
        each.kill()


def sit_down(server, ann, bo):
    ann.sit("Ann", server.link)
    bo.sit("Bo", ann.page.url)
    ann.press("Start the game")
    ann.wait()


def test_a_card_is_tapped_then_its_target_and_an_unlit_one_says_why_not(ducks, person):
    ann, bo, watcher = person(PHONE), person(motion="no-preference"), person()
    sit_down(ducks(), ann, bo)
    watcher.page.goto(ann.page.url)
    note, status = ann.page.locator(".note"), ann.page.locator(".status")

    expect(ann.page.locator(".card.lit")).to_have_count(3)
    ann.tap(ann.card("<i>Swan</i>"))
    expect(note).to_contain_text("<i>Swan</i> is too large.")
    ann.press("Look at it")
    expect(ann.page.get_by_role("dialog")).to_contain_text("<img src=x onerror=alert(1)> Too large.")
    ann.page.wait_for_load_state("networkidle")
    assert ann.page.locator("dialog img").evaluate(
        "picture => picture.decode().then(() => picture.naturalWidth)"
    )
    ann.press("Close")

    ann.tap(ann.card("Eider"))
    ann.touch(ann.page.locator(".near .who"))
    expect(note).to_contain_text("You can't keep it.")
    assert ann.moves == 0
    bo.page.evaluate(
        """new MutationObserver(() => { window.flew ??= document.querySelector('.ghost .card')?.ariaLabel })
           .observe(document.body, {childList: true})"""
    )
    ann.touch(ann.page.locator(".seat.lit .who"))
    expect(bo.card("Eider", ".near")).to_be_visible()
    assert bo.page.evaluate("window.flew").startswith("Eider")
    expect(watcher.page.locator(".latest")).to_have_text("Ann: give Eider to Bo")
    expect(watcher.page.locator(".status")).to_have_text("You are watching. Waiting for Bo…")
    assert not re.search("Teal|Smew|Coot|Grebe", watcher.page.content())

    ann.press("Undo")
    bo.press("Refuse")
    expect(ann.page.locator(".banner")).to_have_count(0)
    expect(status).to_have_text("Waiting for Bo…")
    ann.press("Undo")
    bo.press("Allow")
    expect(ann.card("Eider", ".held")).to_be_visible()
    assert bo.log() == []

    ann.press("Wager …")
    ann.page.get_by_label("Amount").fill("40")
    ann.press("More")
    ann.press("Wager 42")
    expect(bo.page.locator(".far .variables li")).to_have_text(["Score 42", "bid 42"])


def test_the_keyboard_is_enough_and_a_lost_server_or_friend_is_got_over(ducks, person):
    ann, bo, first = person(), person(PHONE), ducks()
    sit_down(first, ann, bo)
    keys = ann.page.keyboard
    ann.card("Teal").focus()
    keys.press("z")
    expect(ann.page.get_by_role("dialog", name="Teal")).to_be_visible()
    keys.press("Escape")
    expect(ann.page.locator("dialog")).to_have_count(0)
    keys.press("ArrowRight")
    keys.press("Enter")
    expect(ann.card("Eider")).to_have_attribute("aria-pressed", "true")
    keys.press("Enter")
    expect(ann.page.locator("[aria-live]")).to_contain_text("You: give Eider to Bo")

    first.kill()
    expect(bo.page.locator("#offline")).to_be_visible()
    ducks(first.port)
    for each in (ann, bo):
        expect(each.page.locator("#offline")).to_be_hidden()
    expect(bo.card("Eider", ".near")).to_be_visible()

    bo.page.close()
    ann.press("Let a bot play")
    expect(ann.page.locator(".far .who b")).to_have_text("Bot 2")
    ann.wait()
    keys.press("/")
    keys.type("give smew to me")
    expect(ann.page.locator(".note")).to_contain_text("You can't keep it.")
    ann.page.get_by_role("textbox", name="Your move").fill("give smew to bot 2")
    keys.press("Enter")
    expect(ann.card("Smew", ".far")).to_be_visible()


def test_the_rules_are_whole_and_a_freed_seat_is_taken_from_another_browser(ducks, person):
    ann, bo, new_phone = person(), person(), person(PHONE)
    sit_down(ducks(), ann, bo)
    bo.press("Rules")
    expect(bo.page.locator(".rules p")).to_have_text(["Bid high.", "Give ducks away."])
    expect(bo.page.locator(".rules tr > *")).to_have_text(["Bid", "Ducks", "1", "<two>"])
    ann.press("Seats")
    ann.press("Remove Bo")
    ann.press("Remove")
    expect(bo.page.locator(".status")).to_contain_text("You are watching.")
    new_phone.sit("Bo", ann.page.url)
    expect(new_phone.card("Coot", ".held")).to_be_visible()


def test_four_crowded_seats_fit_a_laptop(server, person):
    ann = person()
    ann.host(server, server.open_table("evil-plans", ["human", "random", "random", "random"]))
    ann.press("Start the game")
    while ann.wait() and ann.moves < 12:
        ann.tap_at_random()
    assert ann.page.locator(".felt").evaluate("felt => felt.scrollHeight - felt.clientHeight") == 0


def test_the_designers_page_follows_the_file(ducks, person, tmp_path):
    page, file = person().page, tmp_path / "ducks.yaml"
    page.goto(re.sub(r"/t/[^#]*", "/", ducks().link))
    page.get_by_role("link", name="See the cards").click()
    names = page.locator("figcaption > span:first-child")
    expect(names).to_have_text(["Teal", "Eider", "Smew", "<i>Swan</i>", "Coot", "Grebe"])

    file.write_text(DUCKS.replace("Smew, size", "Smew, sise"))
    expect(page.locator(".proof.faulty")).to_have_text(re.compile("Smew.*Mistake.*sise", re.S))
    file.write_text(DUCKS.replace("Smew", "Wigeon"))
    expect(names.nth(2)).to_have_text("Wigeon")
    expect(page.locator(".diagnostic.error")).to_have_count(0)


def test_several_cards_are_ticked_and_unticked_before_they_are_sent(server, person):
    ann = person(PHONE)
    ann.host(server, server.open_table("hearts"))
    ann.press("Start the game")
    ann.wait()
    cards, picked = ann.page.locator(".held .card"), ann.page.locator(".card.picked")
    names = [card.get_attribute("aria-label") for card in cards.all()]
    for at, count in ((0, 1), (5, 2), (12, 3), (5, 2)):
        ann.tap(cards.nth(at))
        expect(picked).to_have_count(count)
    expect(ann.page.get_by_role("button", name="Confirm 2")).to_be_disabled()
    ann.tap(cards.nth(8))
    expect(picked).to_have_count(3)
    ann.tap(cards.nth(9))
    expect(ann.page.locator(".note")).to_contain_text("You can pick no more.")
    assert ann.moves == 0

    ann.press("Confirm 3")
    for at in (0, 8, 12):
        expect(ann.card(names[at], ".far")).to_have_count(1)
    expect(ann.card(names[5], ".held")).to_have_count(1)


def test_a_choice_made_at_once_is_open_to_both(server, person):
    ann, bo = person(), person(PHONE)
    link = server.open_table("cribbage", ["human", "human"])
    ann.host(server, link)
    bo.sit("Bo", link)
    ann.press("Start the game")
    for each in (ann, bo):
        expect(each.page.locator(".held .lit")).to_have_count(6)
    ann.tap(ann.page.locator(".held .card").first)
    bo.tap_at_random()
    expect(bo.page.locator(".status")).to_have_text(re.compile("You chose .* and .*Waiting for the others"))
    bo.press("Change")
    expect(bo.page.locator(".held .lit")).to_have_count(6)
    bo.tap_at_random()
    expect(ann.page.locator(".picked")).to_have_count(1)
    ann.tap_at_random()
    for each in (ann, bo):
        expect(each.page.locator(".held .card")).to_have_count(4)


def test_the_hosts_form_sets_packs_options_and_groups(server, person):
    ann = person()
    ann.page.goto(server.link)
    ann.page.locator(".game[value=villains]").click()
    ann.page.get_by_label("Players").select_option("2")
    ann.page.get_by_label("Storybook").check()
    ann.page.get_by_label("Specials").uncheck()
    ann.page.get_by_label("Seat 2").select_option("Random bot")
    ann.press("Open the table")
    ann.sit("Ann")
    assert ann.page.get_by_alt_text("QR code").evaluate("picture => picture.decode().then(() => true)")
    ann.page.get_by_label("Your villain").select_option(STORYBOOK_VILLAIN)
    expect(ann.page.locator(".rows")).to_contain_text(STORYBOOK_VILLAIN)
    ann.press("Start the game")
    expect(ann.page.locator(".who small")).to_have_text([re.compile("."), f"you · {STORYBOOK_VILLAIN}"])
    ann.press("Rules")
    expect(ann.page.get_by_role("dialog")).to_contain_text("specials is no")


def test_a_fault_is_shown_to_the_host_with_its_line_underlined(ducks, person, tmp_path):
    (tmp_path / "ducks.yaml").write_text(DUCKS.replace("me.bid = amount", "me.bid = amount // me.bid"))
    ann, bo = person(), person(PHONE)
    sit_down(ducks(), ann, bo)
    ann.press("Wager …")
    ann.press("Wager 1")
    line, marks = ann.page.locator(".trouble pre").inner_text().splitlines()[1:3]
    assert line[marks.index("^") :] == "amount // me.bid"
    expect(bo.page.locator(".trouble")).to_have_text(re.compile(r"The host can see why\.$"))
