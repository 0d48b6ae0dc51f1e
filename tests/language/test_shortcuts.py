"""The lowering's shortcuts give what going through the moves, or the cards, one at a time would."""

import pytest

import gamedef
from tiny import tiny

DEAL = 'move [card("red 2"), card("blue 2"), card("blue 4"), card("joker", 1)] to seat(1).hand'


def moves(choose, *rules, setup=DEAL, **more):
    actions = {"go": {"choose": choose, "require": list(rules)}, "rest": {}}
    game = tiny(setup=setup, actions=actions, flow="seat(1) act go, rest", **more)
    return {move.label for move in game.start(1).legal_moves} - {"rest"}, game.engine.code.source


SIZED = {
    "card": {"size": {"one_of": ["s", "m", "l"], "optional": True}},
    "cards": [{"name": "{size} {tags}", "for_each": {"tags": ["hat", "cap"], "size": ["s", "m", "l"]}}],
    "setup": 'move [card("s cap"), card("l hat"), card("l cap"), card("red 1")] to seat(1).hand',
}


@pytest.mark.parametrize(
    ("options", "others", "expected"),
    [("every(size)", "true", "s l"), ("[m, l]", "true", "l"), ("every(size)", "false", "")],
)
def test_the_values_held_are_found_at_once(options, others, expected):
    options = options.replace("[m, l]", '[card("m hat").size, card("l hat").size]')
    found, source = moves({"wanted": options}, "any(me.hand where it.size == wanted)", others, **SIZED)
    assert "shifted(" in source and found == {f"go {size}" for size in expected.split()}


def test_a_test_of_one_trait_is_made_once_for_each_sort():
    rule = "count(me.hand where it.suit == card.suit) == 1"
    found, source = moves({"card": "cards"}, rule)
    assert "lowest(" in source and found == {"go joker", *(f"go red {n}" for n in range(1, 5))}


def test_an_early_rule_is_tested_once_and_only_if_some_move_reaches_it():
    choose = {"card": "me.hand", "target": "opponents"}
    found, _ = moves(choose, "card.suit == blue", "card.rank == target.seat")
    assert found == {"go blue 2 seat 2"}
    with pytest.raises(gamedef.PlayError):
        moves(choose, "card.rank > 2")  # the joker has none
    assert not moves(choose | {"target": "opponents where false"}, "card.rank > 2")[0]


HEAPS = [
    {"name": "penny", "copies": 70, "rank": 1},
    {"name": "crown", "copies": 70, "rank": 4},
    {"name": "dud", "copies": 170},
]


@pytest.mark.parametrize("backend", ["interpreter", "native"])
def test_totals_of_a_field_over_hundreds_of_cards(backend):
    flow = """
move first(cards where it == card("penny"), 66) + first(cards where it == card("crown"), 3) to bag
move [card("dud", 170), card("red 4"), card("blue 2")] to bag
total = sum(bag.rank) * 100 + count(distinct(bag.name)) * 10 + count(distinct(bag.rank))
seat(1).coins = total
seat(2).coins = first(distinct(bag.rank)) * 10 + top(distinct(bag.rank))
seat(3).coins = count(cards where it in bag and it.marks == 0)"""
    game = tiny(backend, cards=HEAPS, flow=flow)
    assert "one_of_each(" in game.engine.code.source
    scores = [seat.score.mean for seat in gamedef.simulate(game, 1).seats]
    assert scores == [(66 + 3 * 4 + 4 + 2) * 100 + 5 * 10 + 3, 41, 72]


def test_copies_make_one_move_only_if_they_are_seen_in_one_zone_with_the_same_marks():
    setup = """
for n in 1..7: move card("penny", n) to seat(1).hand
for n in [2, 4]: card("penny", n).marks = 1
card("penny", 5).marks = 2
for n in 8..10: move card("penny", n) to pile
for n in 11..12: move card("penny", n) to pile face down
move first(cards where it == card("crown"), 70) to seat(1).hand"""
    actions = {"go": {"choose": {"card": "me.hand + pile"}}}
    state = tiny(cards=HEAPS, setup=setup, actions=actions, flow="seat(1) act go").start(1)
    marks_in_hand, face_up, face_down, crowns = 3, 1, 2, 1
    assert state.world.move_count == marks_in_hand + face_up + face_down + crowns


@pytest.mark.parametrize(
    ("price", "expected", "is_shortcut"),
    [
        ("card.rank", 70, True),
        ("card.rank - (3 if card.holder == me else 0)", 72, True),
        ("card.rank + card.marks", 69, False),
        ("9 if card == top(pile) else card.rank", 69, False),
        ('say "asked"\nreturn card.rank', 70, False),
        ("let same = card\nreturn same.rank + same.marks", 69, False),
    ],
)
def test_one_copy_answers_for_the_rest_only_if_nothing_tells_them_apart(price, expected, is_shortcut):
    flow = """
move first(cards where it == card("crown"), 2) to seat(1).hand
move first(cards where it == card("penny"), 3) to pile
card("penny", 2).marks = 5
take turns:
  me.coins = count(cards where it.name in ["penny", "crown"] and price(it) <= 1)
  break"""
    abilities = [{"modify": "price", "to": "max(value, card.rank - 3)"}]
    game = tiny(cards=HEAPS, define={"price(card)": price}, abilities=abilities, flow=flow)
    assert game.start(1).scores()[0] == expected
    assert ("twins_of(" in game.engine.code.source) == is_shortcut
