"""Families of zones and variables, looked-up fields, turn hooks, subsets, tokens and dice, on both back ends."""

from functools import cache

import pytest
import yaml

import gamedef
from programs_on_tiny import check_program, read_programs, scripts_of
from tiny import one_of_many, tiny

RULES = yaml.safe_load("""
card:
  pips: {by: rank, 1: 11, 3..4: 10, default: 0}
  shade: {by: suit, red: warm, blue: cool, optional: true}
cards:
  - {name: Squirrel, supply: 3}
  - {name: Die, supply: 3, faces: [4, 4]}
zones:
  column: {count: 3}
  trek: {per: [player, suit]}
variables:
  tally: {per: [player, suit], default: 1}
  level: {count: 2}
define:
  is_run(cards): count(distinct(cards.suit)) == 1 and max(cards.rank) - min(cards.rank) == count(cards) - 1
  shape(cards): "[count(cards where it.suit == red)] + sorted(cards.rank, -it)"
  agrees(player): |
    player choose answer in [true, false]: return answer
    return false
actions:
  meld:
    choose: {target: players, run_of: "subsets(me.hand, 2..3)"}
    require:
      - {rule: target == me, why: Only on your own row.}
      - {rule: is_run(run_of), why: You have no run.}
    do: move run_of to target.row
abilities:
  - {after: meld, do: 'say "melded {count(run_of)}"'}
""")
PROGRAMS = read_programs("tables.txt")


@cache
def game(backend):
    return one_of_many(scripts_of(PROGRAMS), backend, **RULES)


@pytest.mark.xdist_group("tables")
@pytest.mark.parametrize("name", PROGRAMS)
@pytest.mark.parametrize("backend", ["interpreter", "native"])
def test_program(name, backend):
    check_program(game(backend), PROGRAMS, name)


def test_each_member_of_a_family_has_a_name_of_its_own():
    view = tiny(**RULES, flow="move card('red 1') to seat(2).trek[blue]\nlevel[2] = 7").start(1).view(1)
    assert [card.name for card in view.zone("blue trek", 2).cards] == ["red 1"]
    assert (view.variables[None]["level 2"], view.variables[3]["red tally"]) == (7, 1)


TURNS = yaml.safe_load("""
variables:
  boost: {per: card, resets: turn}
  spent: {per: player, default: 5, resets: turn}
abilities:
  - {before: turn, do: 'say "begin {actor}"'}
  - {after: turn, do: 'say "end {actor} with {actor.spent}"'}
  - {after: [one, two], do: say "hooked"}
define:
  one: total += 1
  two: total += 2
  rounds: |
    take turns:
      me.spent -= 1
      card("red 1").boost += 1
      say "boost {card('red 1').boost}"
      take turns until total >= 0: break
      take turns from me:
        break
      if me.seat == 1:
        one
        continue
      two
      return me.spent
    return 0
flow: |
  let left = rounds
  say "{left} then {players.spent}"
""")


@pytest.mark.parametrize("backend", ["interpreter", "native"])
def test_a_turn_begins_and_ends_once_however_it_is_left(backend):
    assert [line.text for line in tiny(backend, **TURNS).start(1).log() if line.kind == "say"] == [
        *("Begin seat 1", "Boost 1", "Hooked", "End seat 1 with 4"),
        *("Begin seat 2", "Boost 1", "Hooked", "End seat 2 with 4"),
        "4 then 5, 5 and 5",
    ]


@pytest.mark.parametrize(
    ("changes", "code", "at"),
    [
        ({"flow": "let all = subsets(cards, 2)"}, "wrong-type", "subsets(cards, 2)"),
        ({"flow": "for s in subsets(cards, 2): total += 1"}, "wrong-type", "subsets(cards, 2)"),
        ({"flow": 'say "{subsets(cards, 2)}"'}, "wrong-type", "subsets(cards, 2)"),
        ({"flow": "total = count(subsets(players))"}, "wrong-type", "players"),
        ({"flow": "shuffle deck[1]"}, "wrong-type", "deck"),
        ({"flow": "shuffle column[me]", "zones": {"column": {"count": 2}}}, "no-player", "me"),
        ({"zones": {"trek": {"per": ["player", "siut"]}}}, "unknown-name", "siut"),
        ({"zones": {"trek": {"per": "suit", "count": 2}}}, "bad-value", "suit"),
        ({"zones": {"trek": {"shown": "fan"}}}, "bad-value", "fan"),
        ({"card": {"pips": {"by": "rnak", "1": 2}}}, "unknown-name", "rnak"),
        ({"card": {"hue": {"by": "suit", "red": 1, "optional": True, "green": 2}}}, "bad-value", "green"),
        ({"card": {"hue": {"by": "suit", "red": 1}}}, "missing-key", "hue"),
        ({"flow": "roll deck"}, "wrong-type", "roll deck"),
        ({"flow": 'create "Squirel" in deck'}, "unknown-name", '"Squirel"'),
        ({"abilities": [{"instead_of": "turn", "do": "total = 1"}]}, "wrong-hook", "turn"),
        ({"flow": "total = 1.5"}, "syntax", "5"),
        ({"flow": 'create "joker" in deck'}, "wrong-type", '"joker"'),
        ({"wins": "highest(players, it.coins)"}, "wrong-type", "highest(players, it.coins)"),
        ({"wins": "odds", "sides": {"odds": "me.seat % 2", "evens": "true"}}, "wrong-type", "odds"),
        ({"sides": {"odds": "[1, 3]", "evens": "true"}}, "wrong-type", "[1, 3]"),
    ],
)
def test_misuse_is_a_located_error(changes, code, at):
    with pytest.raises(gamedef.GameError) as caught:
        tiny(**changes)
    assert {(found.code, found.span.source.strip("'")) for found in caught.value.diagnostics} == {(code, at)}


def test_new_words_take_no_name_that_a_file_could_have():
    names = ["roll", "create", "together", "into", "at", "subsets", "face", "name", "many", "possible"]
    flow = "\n".join(f"{name} = 1\n{name} += {name}" for name in names)
    game = tiny(variables={name: {} for name in names}, flow=f"{flow}\ntotal = {' + '.join(names)}")
    assert game.start(1).view(1).variables[None]["total"] == 2 * len(names)


def test_a_zone_in_a_label_shows_its_name():
    stow = {
        "choose": {"place": "[pile, deck]"},
        "label": "stow {pile.cards} on {place}, not {bag}",
        "do": "total = 1",
    }
    game = tiny(actions={"stow": stow}, flow='move card("red 1") to pile\nseat(1) act stow')
    labels = {move.label for move in game.start(1).legal_moves}
    assert labels == {"stow red 1 on the pile, not the bag", "stow red 1 on the deck, not the bag"}
