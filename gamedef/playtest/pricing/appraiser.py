"""Appraises the cards at each table of a study, once for each number of games."""

from __future__ import annotations

from dataclasses import dataclass, field

from gamedef.definitions.model import Definition, all_kinds
from gamedef.playtest.pricing.appraisal import Appraisal, appraise
from gamedef.playtest.pricing.experiments import Laboratory
from gamedef.playtest.pricing.market import candidates, survey
from gamedef.playtest.running.matches import Lineup
from gamedef.playtest.running.study import Study
from gamedef.playtest.running.trainings import FEWEST_TRAININGS, Progress, cast, learners_at

FEWEST_GAMES = 1_000
"""Of the playtest's. With fewer, cards are appraised only for a gate."""


@dataclass
class Appraiser:
    seed: int
    jobs: int = 1
    cluster: str | None = None
    progress: Progress = lambda step, done: None
    wants_learners: bool = False
    """Even where another bot judges: a plan has no use for most cards, and search is too slow."""
    _done: dict[tuple[int, int, int], Appraisal | None] = field(default_factory=dict)

    def __call__(self, study: Study, number: int, games: int) -> Appraisal | None:
        """None if the setting has no cards to compare, or too few games."""
        lineup = study.settings[number].lineup
        judged = judged_kinds(lineup.game.definition, study.judged)
        if (key := (number, games, lineup.entrants)) not in self._done:
            lab = self.laboratory(lineup) if judged or games >= FEWEST_GAMES else None
            self._done[key] = (
                appraise(lab, games, [k for k in judged if k in lab.market.taken_by]) if lab else None
            )
        return self._done[key]

    def laboratory(self, lineup: Lineup) -> Laboratory | None:
        """For experiments at this table; None if it has no cards to compare."""
        if self.wants_learners and not learners_at(lineup) and candidates(lineup):
            learning = [lineup.with_bots("learned")]
            (lineup,) = cast(learning, range(FEWEST_TRAININGS), self.seed, self.jobs, self.progress)
        market = survey(lineup, self.seed)
        return Laboratory(market, self.seed, self.jobs, self.cluster, self.progress) if market else None


def judged_kinds(definition: Definition, packs: tuple[str, ...]) -> list[int]:
    """These packs' cards, but for tokens and for those of a player's group, which is judged as a whole."""
    seated = [group for family in definition.families if family.per_player for group in family.pool]
    grouped = {card for group in seated if not group.is_list for card in group.cards}
    return [
        kind
        for kind, card in enumerate(all_kinds(definition))
        if card.module in packs and not card.is_token and card not in grouped
    ]
