"""Tests what a report would claim of good play, by making a player do otherwise once in a game."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import partial
from operator import add
from threading import Event

from gamedef.batches.runner import Run, run_batches
from gamedef.compiled.batches import Record, Usual
from gamedef.compiled.totals import WHOLE_WIN, Sums, Totals
from gamedef.playtest.running.matches import Lineup
from gamedef.playtest.running.trainings import Progress
from gamedef.playtest.statistics.intervals import ENOUGH
from gamedef.playtest.statistics.quantiles import student_quantile

RISK = 0.025
"""That any claim is made though doing otherwise costs nothing."""
FIRST_GAMES = 80
FEWEST_GAMES = 240
MOST_GAMES = 2000
"""For each claim, if the first leave it in doubt. Each is played twice."""
GAMES_JUDGED = 8
"""Between those limits, the claims share one game for every so many of the playtest's."""


def costly(
    lineup: Lineup,
    claims: Sequence[Usual],
    by_wins: bool,
    seed: int,
    games: int,
    jobs: int,
    progress: Progress,
) -> set[Usual]:
    """Those that it is shown to cost to go against: in wins, or else in score."""
    most = max(FEWEST_GAMES, min(games // GAMES_JUDGED // max(len(claims), 1), MOST_GAMES))
    costs, shown = dict.fromkeys(claims, Sums()), set[Usual]()
    for first, count in ((0, FIRST_GAMES), (FIRST_GAMES, most - FIRST_GAMES)):
        if not (doubted := [each for each in claims if each not in shown]):
            break
        run: Run[Totals] = run_batches(
            partial(_count, lineup, doubted, by_wins, seed, first),
            add,
            count,
            jobs=jobs,
            pace=1,
            progress=lambda _, done: progress("Trying other ways to play", done),
        )
        if run.stopped_by == "interrupt":
            raise KeyboardInterrupt
        for claim in doubted:
            costs[claim] = Sums(*map(add, costs[claim], run.result.of(*claim)))
            if _is_above_nothing(costs[claim], WHOLE_WIN if by_wins else 1, RISK / 2 / len(claims)):
                shown.add(claim)
    return shown


def _is_above_nothing(costs: Sums, unit: int, risk: float) -> bool:
    """By Student's test, as if one more game had differed by a whole unit."""
    if costs.games < ENOUGH:
        return False
    cost = costs.average(unit)
    error = math.sqrt((cost.sd**2 + 1 / costs.games) / costs.games)
    return cost.mean > student_quantile(costs.games - 1, risk) * error


def _count(
    lineup: Lineup, claims: Sequence[Usual], by_wins: bool, seed: int, first: int, games: range, stop: Event
) -> Totals:
    totals = Totals()
    for training, own in lineup.shared_out(first + index for index in games).items():
        if training < len(lineup.casts):
            matches = lineup.matches(seed, stop, training)
            for claim in claims:
                costs = list(_costs(lineup, matches.deviations(own, claim), by_wins))
                totals += Totals({claim: Sums.of(costs)})
    return totals


def _costs(lineup: Lineup, games: Iterator[tuple[Record, Record, int]], by_wins: bool) -> Iterator[int]:
    sign = 1 if lineup.game.definition.winner == "highest" else -1
    for usual, other, seat in games:
        if by_wins:
            yield usual.share * (seat + 1 in usual.winners) - other.share * (seat + 1 in other.winners)
        elif usual.finished and other.finished:
            yield sign * (usual.scores[seat] - other.scores[seat])
