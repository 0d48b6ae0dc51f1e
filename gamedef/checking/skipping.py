"""Finds the point in the rules at which a test with `at` begins."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from gamedef.checking.expectations import Examiner
from gamedef.compiled.faults import PlayError
from gamedef.compiled.world import World
from gamedef.runtime.game import Game, State
from gamedef.source.diagnostics import mistake
from gamedef.source.positions import Text

DECISIONS = 3_000
_DEALS = 200


def decision_at(state: State, conditions: Sequence[Text], examiner: Examiner) -> World:
    """The first of random play at which they all hold."""
    for world in random_decisions(state.game, state.world):
        with suppress(PlayError):  # a condition may make no sense early in the game
            if all(examiner.holds(State(state.game, world), each) for each in conditions):
                return world
    message = f"In {DECISIONS:,} decisions of random play, the game never came to this."
    hint = "Name a seat and an action, as in `seat 2 to play`. Cards and values go under `given`."
    raise mistake("test-failed", message, conditions[0].span, hint)


def random_decisions(game: Game, dealt: World) -> Iterator[World]:
    """Each decision of random games with the groups of this one. The world that is given then plays on.

    Of a choice of several items, only the first is given.
    """
    picks, left = [game.manifest.pool.index(group) for group in dealt.groups], DECISIONS
    for deal in range(_DEALS):
        world = game.engine.deal_unwatched(picks, dealt.seed, dealt.index * _DEALS + deal)
        with suppress(PlayError):
            world.advance()
            going_on = None
            while world.to_move is not None:
                most = (world.left_to_choose or (0, 0))[1]
                if (world.to_move, most) != going_on:
                    yield world
                going_on = (world.to_move, most - 1) if most > 1 else None
                if not (left := left - 1):
                    return
                world.events.clear()
                world.apply_at_random()
