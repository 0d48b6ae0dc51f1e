"""The lowering's shortcuts in listing moves give what testing one move at a time would."""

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
