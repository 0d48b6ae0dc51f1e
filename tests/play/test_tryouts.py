"""`run --try`, on games in which it is known by construction how, and whether, each card can be played."""

import re
from pathlib import Path

import pytest

from gamedef.source.diagnostics import UsageError
from gamedef.table import tryout_search
from gamedef.table.session import Session
from gamedef.table.tryout import find_position
from gamedef.table.tryout_tables import Unplayable

BAZAAR = str(Path(__file__).with_name("bazaar.yaml"))
LEAGUE = """gamedef: 1
game: league
players: 2
library: [pool.yaml]
card: {side: {one_of: [sun, moon, star]}, effect: {type: script, optional: true}}
groups:
  decks: {each: deck, per: player, lists: [day.txt, night.txt]}
checks:
  - {for: d in decks, require: count(d.cards) == 6, why: A deck has 6 cards.}
  - {for: d in decks, require: count(distinct(d.cards.side)) == 1, why: A deck is of one side.}
  - {for: [d in decks, c in d.cards], require: c.name != "Eclipse", why: Eclipse is banned.}
zones: {hand: {per: player, seen_by: owner, ordered: false}, field: {per: player}}
actions:
  cast: {choose: {card: me.hand}, do: "move card to me.field\\nrun card.effect"}
  stir: {choose: {card: me.field}, do: say "Stirred"}
setup: "for p in players: move p.deck.cards to p.hand"
flow: "take turns until not players.hand: act cast, stir"
score: count(me.field)
"""
POOL = """gamedef: 1
pack: pool
for: league.yaml
cards:
  - {name: "Sun {n}", side: sun, for_each: {n: 1..3}}
  - {name: "Moon {n}", side: moon, for_each: {n: 1..4}}
  - {name: "Star {n}", side: star, for_each: {n: 1..3}}
  - {name: Eclipse, side: sun}
  - {name: Hen, side: sun, effect: create "Egg" in me.field}
  - {name: Egg, side: sun, supply: 4}
"""


@pytest.fixture(autouse=True)
def short_search(monkeypatch):
    monkeypatch.setattr(tryout_search, "INTERPRETED_WORK", 100_000)
    monkeypatch.setattr(tryout_search, "NATIVE_WORK", 2_000_000)


def tried(card, game=BAZAAR, seats=(), pick=(), seed=1, backend="interpreter", **files):
    position = find_position(card, {"game": game, "packs": (), **files}, seats, pick, seed, backend)
    session = position.session()
    assert session.pending == position.seat
    return position, session, session.view(position.seat)


def names(view, zone, seat=None):
    return [card.name for card in view.zone(zone, seat).cards]


def test_a_card_that_takes_saving_up_is_tried_once_it_can_be_paid_for():
    position, _, view = tried("palace")
    assert position.move == "play Palace" and view.variables[1]["gold"] >= 25


def test_a_card_that_needs_a_target_has_one():
    position, session, view = tried("Wrecker")
    assert names(view, "town", 2)
    session.submit(1, position.move)
    assert session.view(1).moves[0].action == "ruin"


def test_a_card_of_the_market_is_bought_and_then_played():
    position, session, _ = tried("Jewel")
    assert position.move == "play Jewel" and (1, "buy Jewel") in session.state.history


@pytest.mark.parametrize("card", ["Guard", "Alibi"])
def test_a_reaction_is_tried_as_the_answer_to_another_players_move(card):
    position, session, view = tried(card)
    assert session.state.history[-1] == (2, "rob") and view.turn == 2
    assert position.move in [move.label for move in view.moves if move.action == "answer"]


def test_a_card_that_acts_when_it_is_drawn_is_next_to_be_drawn():
    position, session, _ = tried("Windfall")
    session.submit(position.seat, position.move)
    assert position.move == "dig" and "A windfall!" in [line.text for line in session.view(1).log]


def test_a_card_that_counts_when_it_is_held_is_held():
    position, session, view = tried("Heirloom")
    assert session.state.scores()[0] >= view.variables[1]["gold"] + 3
    assert position.move is None and "Heirloom" in names(view, "hand")


def test_a_token_is_made_first():
    position, session, view = tried("Goat")
    assert position.move == "milk Goat" and (1, "play Farm") in session.state.history


@pytest.mark.parametrize(
    ("card", "reason"),
    [
        ("Moon", r"`play`, at .*bazaar.yaml:\d+:3, always refused it: Moon costs 99, and you have \d+\."),
        ("Forgery", "always refused it: Nobody takes a forgery."),
        ("Ghost", "never came into anyone's sight"),
    ],
)
def test_a_card_that_can_never_be_played_is_refused_with_the_reason(card, reason):
    with pytest.raises(Unplayable) as raised:
        tried(card)
    (found,) = raised.value.diagnostics
    assert re.search(reason, found.hint) and re.search(r"in [\d,]+ games", found.message)


def test_a_card_that_an_action_never_offers_is_refused_too():
    text = (
        Path(BAZAAR)
        .read_text()
        .replace("require:\n      - {rule: card.cost <= me.gold", "require:\n      - {rule: true")
    )
    Path("game.yaml").write_text(
        text.replace("{card: me.hand}", "{card: me.hand where it.cost <= me.gold}", 1)
    )
    with pytest.raises(Unplayable, match="could not be played") as raised:
        tried("Moon", "game.yaml")
    assert "`play` never offered it" in raised.value.diagnostics[0].hint


@pytest.mark.long
def test_a_seed_gives_one_position_on_both_back_ends_and_in_the_seat_that_is_asked_for():
    asked = {"seats": ("random", "human"), "seed": 7}
    positions = [tried("Hut", backend=backend, **asked) for backend in ("interpreter", "native")]
    assert len({(p.index, p.seat, tuple(session.state.history)) for p, session, _ in positions}) == 1
    assert positions[0][0].seat == 2 and positions[0][1].seats == ("random", "human")


@pytest.mark.long
def test_a_villain_is_picked_and_its_pack_added_and_the_person_follows_it():
    position, _, view = tried("hypnotize", "villains", pick=["Scar"], players=3)
    assert (position.seat, view.groups[1], view.groups[2]) == (2, ("Scar",), ("Jafar",))
    assert position.seats == ("smart", "human", "smart") and position.move == "cast Hypnotize"
    with pytest.raises(UsageError, match="every seat has another villain"):
        tried("hypnotize", "villains", pick=["Scar", "Ursula"], players=2)
    position, _, _ = tried("Krampus", "villain-clans")
    assert "The pack wild-places was added." in position.note


@pytest.mark.parametrize(
    ("written", "hint"),
    [("pallace", "Did you mean `Palace`?"), ("", "gamedef show"), ("g", "`Guard`, `Goat` or `Ghost`")],
)
def test_a_wrong_name_gets_a_suggestion(written, hint):
    with pytest.raises(UsageError) as raised:
        tried(written)
    assert hint in raised.value.hint


@pytest.fixture
def league():
    files = {"league.yaml": LEAGUE, "pool.yaml": POOL}
    files |= {"day.txt": "2 Sun 1\n2 Sun 2\n2 Sun 3", "night.txt": "2 Moon 1\n2 Moon 2\n2 Moon 3"}
    for name, text in files.items():
        Path(name).write_text(text)
    return "league.yaml"


@pytest.mark.parametrize(
    ("card", "move", "side"),
    [("moon 4", "cast Moon 4", "Moon"), ("Star 2", "cast Star 2", "Star"), ("Egg", "stir Egg", "Sun")],
)
def test_a_card_that_no_list_holds_is_put_in_a_legal_one(league, card, move, side):
    position, session, view = tried(card, league)
    held = [name for name in (*names(view, "hand"), *names(view, "field")) if name not in ("Hen", "Egg")]
    assert position.move == move and all(name.startswith(side) for name in held)
    assert Session.resume(session.save("game.json")).state.history == session.state.history


def test_a_card_that_no_legal_list_can_hold_is_refused_by_the_check(league):
    with pytest.raises(Unplayable) as raised:
        tried("Eclipse", league)
    assert "Eclipse is banned." in raised.value.diagnostics[0].hint


def test_the_command_says_where_you_are_and_the_game_saves_and_undoes_like_any_other(cli):
    flags = "--seats", "human,random", "--seed", 3, "--save", "game.json", "--backend", "interpreter"
    text = " ".join(
        cli("run", BAZAAR, "--try", "palace", *flags, typed=["play palace", "undo"]).stdout.split()
    )
    assert "You are seat 1, after a bot made" in text and "To try Palace: `play Palace`." in text
    assert text.count("work") < 25
    assert "play Palace" in map(str, Session.resume("game.json").view(1).moves)
    assert "Seat 1: play Palace" in cli("run", BAZAAR, "--try", "palace", "--headless").stdout
    assert "Moon costs 99" in cli("run", BAZAAR, "--try", "moon", exits=1).stderr
    assert "Did you mean" in cli("run", BAZAAR, "--try", "mooon", exits=2).stderr
