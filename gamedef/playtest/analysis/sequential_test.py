"""Plays and trains on while a gate is undecided.

Every look at the figures is one more chance for an unfair game to seem fair. So the looks that a run may take are
fixed before it starts, and share the risk that a single one would have.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from gamedef.batches.runner import Run
from gamedef.playtest.analysis.faults import faults_in
from gamedef.playtest.analysis.gate import Ruling, judge_cards, judge_gate
from gamedef.playtest.analysis.measures import measure
from gamedef.playtest.pricing.appraiser import Appraiser, judged_kinds
from gamedef.playtest.results import Gate
from gamedef.playtest.running.run_study import StudyTotals, as_one_training
from gamedef.playtest.running.study import Study
from gamedef.playtest.running.trainings import learners_at

MORE_TRAININGS = (12, 36)
MORE_GAMES = (3, 9)
"""As multiples of the first look's."""
MOST_SECONDS = 600
"""With no limit given, no look is begun this long after the first."""


@dataclass(frozen=True)
class Looks:
    more_trainings: tuple[int, ...]
    more_games: tuple[int, ...]

    @classmethod
    def allowed(cls, study: Study, games: int | None, seconds: float | None) -> Looks:
        first = study.settings[0].lineup
        more = [count for count in MORE_TRAININGS if count > first.entrants]
        return cls(
            tuple(more) if learners_at(first) and not seconds else (), () if games or seconds else MORE_GAMES
        )

    @property
    def count(self) -> int:
        return (1 + len(self.more_trainings)) * (1 + len(self.more_games))


def settle(
    study: Study,
    run: Run[StudyTotals],
    seed: int,
    points: float,
    looks: Looks,
    play: Callable[[Study, int], Run[StudyTotals]],
    train: Callable[[Study, int], Study],
    appraiser: Appraiser,
) -> tuple[Study, Run[StudyTotals], Gate]:
    """From the first look to the last. Each plays from the first game, so that all trainings have equal shares."""
    trainings, games = list(looks.more_trainings), [run.games * times for times in looks.more_games]
    began = time.perf_counter()
    while True:
        try:
            ruling = _look(study, run, seed, points, looks.count, appraiser)
            is_late = bool(looks.more_games) and time.perf_counter() - began > MOST_SECONDS
            if ruling.wants_trainings and trainings and not is_late:
                later = play(more := train(study, trainings.pop(0)), run.games)
            elif ruling.wants_games and games and not is_late:
                later = play(more := study, games.pop(0))
            else:
                return study, run, ruling.gate
            if later.stopped_by == "interrupt":
                raise KeyboardInterrupt
            study, run = more, later
        except KeyboardInterrupt:  # The last whole look is what there is to report.
            run = replace(run, stopped_by="interrupt")


def _look(
    study: Study, run: Run[StudyTotals], seed: int, points: float, looks: int, appraiser: Appraiser
) -> Ruling:
    settings, sampled = (
        [measure(study, played, number, looks) for number in range(len(study.settings))]
        for played in (run.result, as_one_training(run.result))
    )
    faults = [finding for finding, _ in faults_in(study, run.result, seed)]
    is_complete, cards = run.stopped_by != "interrupt", []
    for number, (setting, m) in enumerate(zip(study.settings, settings, strict=True)):
        if study.judged and is_complete:
            has_cards = m.has_winners and judged_kinds(setting.lineup.game.definition, study.judged)
            appraisal = appraiser(study, number, run.games) if has_cards else None
            cards.append(judge_cards(setting, appraisal, study.judged, points / 100, run.games, looks))
    return judge_gate(study, settings, sampled, faults, points, run.games, is_complete, cards)
