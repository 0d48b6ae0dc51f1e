"""What a seat can't tell: each test plays games that differ only in a secret, and compares what seat 1 gets."""

from collections import Counter

import pytest

import gamedef
from tiny import tiny

DEAL = "move cards where it.rank to deck\nshuffle deck\n"
WAIT = "\nseat(1) choose n in 1..2: total = n"


def after(game, *moves, seed=1):
    state = game.start(seed)
    for move in moves:
        state.apply(move)
    return state


def known(state, seat=1):
    view = state.view(seat)
    return view, view.log, [view.sample(seed).view(None) for seed in range(3)]


def test_a_secret_show_tells_only_those_shown():
    script = "seat(2) secretly choose p in [seat(2), seat(3)]: secretly show top(deck) to p"
    game = tiny(flow=DEAL + script + WAIT)
    to_two, to_three = after(game, "seat 2"), after(game, "seat 3")
    assert known(to_two) == known(to_three)
    assert to_two.view(2).zone("deck").cards[-1].name == to_two.view(None).zone("deck").cards[-1].name
    assert to_two.view(3).zone("deck").cards[-1].name is None


def test_a_card_put_in_secretly_is_placed_only_for_its_mover():
    script = (
        "seat(2) secretly choose depth in 0..8: seat(2) secretly move card('joker', 1) into deck at depth"
    )
    game = tiny(flow=DEAL + script + WAIT)
    shallow, deep = after(game, "0"), after(game, "5")
    assert known(shallow) == known(deep)
    assert [card.name for card in deep.view(2).zone("deck").cards][::-1].index("joker") == 5


def test_nobody_else_learns_that_a_hidden_card_was_declined():
    shield = {"after": "strike", "in": "hand", "do": "may choose n in 1..2: move this to pile"}
    game = tiny(
        cards=[{"name": "shield", "abilities": [shield]}],
        define={"strike": "move card('red 1') to pile"},
        flow="move [card('shield'), card('blue 1')] to bag\ndraw 1 from bag to seat(2).hand\n"
        "take turns:\n  strike\n  move card('red 2') to pile\n  break" + WAIT,
    )
    states = [game.start(seed) for seed in range(8)]
    held, lacking = (next(state for state in states if state.to_move == seat) for seat in (2, 1))
    held.apply("pass")
    assert known(held) == known(lacking)
    assert "pass" in [line.text for line in held.log(2)]


@pytest.mark.parametrize("backend", ["interpreter", "native"])
def test_a_choice_made_together_is_any_of_its_options_in_a_sample(backend):
    game = tiny(backend, flow="[seat(2), seat(1)] together may choose n in [10, 20]: it.coins = n")
    one, other = after(game, "10"), after(game, "pass")
    assert known(one) == known(other)
    guessed = Counter()
    for seed in range(150):
        world = one.view(1).sample(seed)
        world.apply("pass")
        guessed[world.scores()[1]] += 1
    assert guessed.keys() == {10, 20, 2} and min(guessed.values()) > 30


@pytest.mark.parametrize("zone", ["me.brow", "bag"])
def test_chance_asks_about_the_place_of_a_card_picked_blind(zone):
    game = tiny(
        players=1,
        zones={"brow": {"per": "player", "seen_by": "nobody"}},
        actions={"turn_over": {"choose": {"card": zone}, "do": "move card to pile"}, "stay": {}},
        strategies={"odds": {"score": {"turn_over": "chance(card.suit == red)"}}},
        flow=DEAL + f"take turns:\n  draw 1 from deck to {zone}\n  act turn_over, stay\n  break",
    )
    ranked = gamedef.bot_named(game, "odds").rank(game.start(1).view(1))
    assert ranked[0][1] == pytest.approx(50, abs=15)


def test_together_hides_who_chose_and_how_much():
    script = "seat(2) secretly choose p in [seat(2), seat(3)]:\n"
    script += "  [p] together choose 0..2 ns in 1..2: it.bid = count(ns)"
    game = tiny(flow=script + WAIT)
    assert known(after(game, "seat 2", "done")) == known(after(game, "seat 3", "1", "2"))
