"""Plays on from a test's move to where the lasting effects that it made are felt.

An effect is felt once the table differs from that of a twin game, which lacks the effect and has the same moves.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from gamedef.compiled.world import World
from gamedef.keeping.outcomes import Outcome
from gamedef.keeping.plays import Play, play_on, repeat
from gamedef.runtime.game import Game, IllegalMove, State
from gamedef.runtime.pieces import Move
from gamedef.source.diagnostics import GameError

_MOST_PLAYS = 12
_RANDOM_WAYS = 8
_MOST_CONFIRMED = 3


class Ending(NamedTuple):
    """Of the test's move, on one deal."""

    world: World
    twins: list[World]
    """One for each effect."""


class Step(NamedTuple):
    play: Play
    moves: list[str]
    felt: dict[int, list[str]]
    """For each effect that is first felt here, conditions that say how."""


def sequel(game: Game, endings: Sequence[Ending], modules: Sequence[str]) -> list[Step]:
    """The few plays in which most of the effects are felt, alike on every deal."""
    first, luck = endings[0], random.Random(0)

    def way(pick: Callable[[Sequence[Move]], Move]) -> list[Step]:
        return _followed(game, first, play_on(State(game, first.world.copy()), pick), modules)

    def confirmed(steps: list[Step]) -> list[Step]:
        for ending in endings[1:]:
            others = _followed(game, ending, [step.play for step in steps], modules)
            steps = _trimmed(map(_in_common, steps, others))
        return steps

    quiet = confirmed(way(lambda moves: min(reversed(moves), key=lambda move: len(move.args))))
    if sum(len(step.felt) for step in quiet) == len(first.twins):
        return quiet
    ways = sorted((way(luck.choice) for _ in range(_RANDOM_WAYS)), key=_rank)
    return min([quiet, *map(confirmed, ways[:_MOST_CONFIRMED])], key=_rank)


def _rank(steps: list[Step]) -> tuple[int, int]:
    return -sum(len(step.felt) for step in steps), len(steps)


def _in_common(step: Step, other: Step) -> Step:
    felt = {n: [each for each in said if each in other.felt.get(n, ())] for n, said in step.felt.items()}
    return step._replace(felt={n: said for n, said in felt.items() if said})


def _trimmed(steps: Iterable[Step]) -> list[Step]:
    kept = list(steps)
    while kept and not kept[-1].felt:
        kept.pop()
    return kept


def _followed(game: Game, ending: Ending, plays: Iterable[Play], modules: Sequence[str]) -> list[Step]:
    state, steps = State(game, ending.world.copy()), []
    twins = {number: State(game, twin.copy()) for number, twin in enumerate(ending.twins)}
    with suppress(GameError, IllegalMove):
        for play in islice(plays, _MOST_PLAYS):
            steps.append(step := Step(play, repeat(state, [play]), {}))
            for number, twin in list(twins.items()):
                try:
                    repeat(twin, [play])
                except IllegalMove:  # as when it is the effect that asks
                    del twins[number]
                if said := list(_differences(twin.world, state.world, modules)):
                    step.felt[number] = said
                    twins.pop(number, None)
            if not twins:
                break
    return _trimmed(steps)


def _differences(twin: World, world: World, modules: Sequence[str]) -> Iterator[str]:
    zones = world.manifest.zone_order
    anyway = Outcome(twin, twin, ()).conditions(zones, (), modules)
    return (each for each in Outcome(twin, world, ()).conditions(zones, (), modules) if each not in anyway)
