"""Decides how many trainings of a learner share each table's games, and has them made."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from gamedef.compiled.learning import Training, learn, work_used
from gamedef.playtest.running.matches import Lineup
from gamedef.playtest.running.study import Setting, Study

Progress = Callable[[str, float], None]

FEWEST_TRAININGS = 2
USUAL_TRAININGS = 4
WORK_FOR_ALL = 4
"""In whole trainings. The tables of a study share it, but none gets fewer than the fewest."""


def tables_of(study: Study) -> Iterator[Lineup]:
    return (each for s in study.settings for each in (s.lineup, s.without_packs) if each)


def learner_of(study: Study) -> Training | None:
    return next((plan.training for plan in study.settings[0].lineup.plans() if plan.training), None)


def trained(study: Study, jobs: int, progress: Progress, fewest: int = 0) -> Study:
    """The quicker a game is to learn, the more trainings it gets."""
    if (learner := learner_of(study)) is None:
        return study
    tables = [replace(each, trainings=FEWEST_TRAININGS) for each in tables_of(study)]
    train(tables, jobs, progress)
    affordable = round(WORK_FOR_ALL / len(tables) / max(work_used(tables[0].game.engine, learner), 0.01))
    # Two seats are one figure, and two trainings of one figure would widen its interval sixfold.
    fewest = USUAL_TRAININGS if min(each.game.players for each in tables) <= 2 else fewest
    count = max(FEWEST_TRAININGS, fewest, min(affordable, USUAL_TRAININGS))
    settings = tuple(
        replace(
            each,
            lineup=replace(each.lineup, trainings=count),
            without_packs=each.without_packs and replace(each.without_packs, trainings=count),
        )
        for each in study.settings
    )
    train(list(tables_of(study := replace(study, settings=settings))), jobs, progress)
    return study


def trained_on(study: Study, count: int, jobs: int, progress: Progress) -> Study:
    """With this many at the tables that a gate judges. One for comparison has them only if they come free."""

    def more(setting: Setting) -> Setting:
        lineup, other = replace(setting.lineup, trainings=count), setting.without_packs
        is_shared = other and other.game is lineup.game
        return replace(
            setting,
            lineup=lineup,
            without_packs=replace(other, trainings=count) if other and is_shared else other,
        )

    study = replace(study, settings=tuple(map(more, study.settings)))
    train(list(tables_of(study)), jobs, progress)
    return study


def train(tables: list[Lineup], jobs: int, progress: Progress) -> None:
    plans = ((each.game, plan) for each in tables for n in range(each.trainings) for plan in each.plans(n))
    learn(
        [(game.engine, plan.training) for game, plan in plans if plan.training],
        jobs,
        partial(progress, "Learning"),
    )
