"""Decides how many trainings of a learner are made for each table, and which of them share its games."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from gamedef.bots.plans import first_training, plan_named
from gamedef.compiled.league import League
from gamedef.compiled.learning import Training, learn, work_used
from gamedef.playtest.running.matches import Lineup
from gamedef.playtest.running.study import Study

Progress = Callable[[str, float], None]

FEWEST_TRAININGS = 4
"""Behind any interval. Fewer agree too often by luck."""
MOST_TRAININGS = 16
"""Unless a gate wants more."""
WORK_FOR_ALL = 20
"""In usual trainings. The tables of a study share it, but none gets fewer than the fewest."""
RESTARTS = 2
"""Where too few trainings are unbeaten, this many more begin afresh, which keeps them independent."""


def tables_of(study: Study) -> Iterator[Lineup]:
    return (each for s in study.settings for each in (s.lineup, s.without_packs) if each)


def learners_at(lineup: Lineup) -> list[Training]:
    plans = (plan_named(lineup.game, name) for name in lineup.seats)
    return list(dict.fromkeys(plan.training for plan in plans if plan.training))


def trained(study: Study, seed: int, jobs: int, progress: Progress, most: int) -> Study:
    """Two trainings for each share that is to be judged, as far as the work allows."""
    if not (learners := learners_at(study.settings[0].lineup)):
        return study
    tables = list(tables_of(study))
    _train(tables, range(FEWEST_TRAININGS), seed, jobs, progress)
    games = {each.game for each in tables}
    work = sum(work_used(game.engine, first_training(learners[0], seed)) for game in games)
    wanted = min(2 * max(map(_shares, tables)), most)
    count = max(FEWEST_TRAININGS, min(wanted, int(WORK_FOR_ALL / max(work, 0.01) / 2) * 2))
    return _with_tables(study, cast(tables, range(count), seed, jobs, progress))


def trained_on(study: Study, count: int, seed: int, jobs: int, progress: Progress) -> Study:
    """With this many at the tables that a gate judges. One for comparison has them only if they come free."""
    tables, judged = list(tables_of(study)), {each.lineup.game for each in study.settings}
    more = iter(cast([each for each in tables if each.game in judged], range(count), seed, jobs, progress))
    return _with_tables(study, [next(more) if each.game in judged else each for each in tables])


def cast(tables: Sequence[Lineup], numbers: range, seed: int, jobs: int, progress: Progress) -> list[Lineup]:
    """Each table with the unbeaten among these of the seed's trainings, counted from 0."""
    _train(tables, numbers, seed, jobs, progress)
    found = [_cast(each, numbers, seed, jobs, progress) for each in tables]
    more = range(numbers.start, numbers.stop + RESTARTS)
    _train([each for each in found if each.witnesses], more, seed, jobs, progress)
    return [_cast(each, more, seed, jobs, progress) if each.witnesses else each for each in found]


def _cast(table: Lineup, numbers: range, seed: int, jobs: int, progress: Progress) -> Lineup:
    league, learners = League(table.game.engine, jobs, partial(progress, "Learning")), learners_at(table)
    standings = [league.standings(entered(learner, numbers, seed)) for learner in learners]
    judges = min(len(unbeaten) for unbeaten, _ in standings)
    ranks = zip(*([*unbeaten, *beaten] for unbeaten, beaten in standings), strict=True)
    casts = tuple(dict(zip(learners, rank, strict=True)) for rank in ranks)
    return replace(
        table, casts=casts[:judges], witnesses=casts[judges:FEWEST_TRAININGS], entrants=len(numbers)
    )


def entered(learner: Training, numbers: range, seed: int) -> list[Training]:
    first = first_training(learner, seed)
    return [first._replace(number=first.number + each) for each in numbers]


def _train(tables: Sequence[Lineup], numbers: range, seed: int, jobs: int, progress: Progress) -> None:
    wanted = [
        (table.game.engine, training)
        for table in tables
        for learner in learners_at(table)
        for training in entered(learner, numbers, seed)
    ]
    learn(wanted, jobs, partial(progress, "Learning"))


def _shares(table: Lineup) -> int:
    """Of the seats, or of the players' groups if those are more."""
    families = table.game.definition.families
    return max(table.game.players, sum(len(each.pool) for each in families if each.per_player))


def _with_tables(study: Study, tables: Sequence[Lineup]) -> Study:
    """In the order of `tables_of`."""
    rest = iter(tables)
    settings = (
        replace(s, lineup=next(rest), without_packs=s.without_packs and next(rest)) for s in study.settings
    )
    return replace(study, settings=tuple(settings))
