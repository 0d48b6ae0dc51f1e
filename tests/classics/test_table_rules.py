"""The default rules, which OpenSpiel does not play, and what players learn from them."""

import random
from itertools import groupby

import pytest

from gamedef.pipeline import load


def positions(name, seed, **table):
    """Each state of one random game, with the move that is about to be made."""
    state, dice = load(name, backend="interpreter", **table).start(seed), random.Random(seed)
    while not state.is_over:
        move = dice.choice(state.legal_moves)
        yield state, move
        state.apply(move)


def may_hold(view, seat):
    """The names of the cards that this viewer thinks the seat could have."""
    cards = view.zone("hand", seat).cards
    return {name.split("/")[-1] for card in cards for name in card.could_be or [card.name]}


def test_hearts_passes_left_right_across_and_then_holds():
    directions = {}
    for state, move in positions("hearts", 1):
        if move.label == "play 2 of clubs":
            variables = state.view(None).variables[None]
            directions[variables["deals"]] = variables["direction"]
    assert list(directions.values())[:5] == ["left", "right", "across", "hold", "left"]
    assert max(state.scores()) >= 100


@pytest.mark.parametrize(
    ("players", "deals", "sizes"),
    [
        (3, "down", [*range(10, 0, -1)]),
        (6, "down", [*range(8, 0, -1)]),
        (7, "down_and_up", [*range(7, 0, -1), *range(2, 8)]),
    ],
)
def test_oh_hell_deals_hands_of_these_sizes(players, deals, sizes):
    actions = [move.action for _, move in positions("oh-hell", 1, players=players, options={"deals": deals})]
    assert [len(list(run)) // players for action, run in groupby(actions) if action == "play"] == sizes


def test_everyone_remembers_who_showed_out_of_a_suit():
    voids = set()
    for state, move in positions("hearts", 3, options={"play_to": 1, "passing": "never"}):
        view = state.view(state.to_move)
        for seat, suit in voids:
            assert not any(name.endswith(suit) for name in may_hold(view, seat))
        if (led := view.variables[None]["led"]) and move.cards[0].fields["suit"] != led:
            voids.add((state.to_move, led))
    assert len(voids) >= 3


def test_whoever_is_asked_in_go_fish_is_known_to_have_none_left():
    asks = 0
    for state, move in positions("go-fish", 1, players=3):
        (_, target), (_, rank) = move.args
        asked, after = int(target.split()[-1]), state.copy()
        after.apply(move)
        if after.to_move == state.to_move:
            onlooker = 6 - asked - state.to_move
            assert not any(name.startswith(f"{rank} of") for name in may_hold(after.view(onlooker), asked))
            asks += 1
    assert asks >= 10


def test_a_sealed_bid_tells_the_next_bidder_nothing():
    start, seen = load("goofspiel", backend="interpreter").start(1), set()
    for move in start.legal_moves:
        state = start.copy()
        state.apply(move)
        seen.add((state.view(2), state.view(2).log))
    assert (len(start.legal_moves), len(seen)) == (13, 1)
