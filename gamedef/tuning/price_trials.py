"""Plays a game at one set of prices, and says what the cards that are in question play like."""

from __future__ import annotations

import random
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from operator import add
from threading import Event

from gamedef.batches.runner import run_batches
from gamedef.compiled.totals import Totals
from gamedef.pipeline import build
from gamedef.playtest.pricing import effects
from gamedef.playtest.pricing.appraisal import GAMES_FOR_A_KIND, GAMES_TO_GIVE, Appraisal, appraise
from gamedef.playtest.pricing.appraiser import Appraiser
from gamedef.playtest.pricing.curve import Curve
from gamedef.playtest.pricing.effects import Effect
from gamedef.playtest.pricing.experiments import Gifts, Laboratory
from gamedef.playtest.running.game_measures import measured
from gamedef.playtest.running.matches import Lineup
from gamedef.playtest.running.opponents import contest_of
from gamedef.playtest.running.trainings import FEWEST_TRAININGS, Progress, cast, learners_at
from gamedef.source.diagnostics import UsageError
from gamedef.tuning.edits import Edit, edited
from gamedef.tuning.goals import SURE
from gamedef.tuning.price_tags import PriceTag, card_keys
from gamedef.tuning.results import Reading

PLAIN_GAMES = 1_000
"""With no card barred or given, to see that games finish and have no fault."""
AS_A_PLAYTEST_OF = 20_000
"""Cards are screened as by a playtest of this many games, whose experiments play up to twice as many."""
MOST_LOOKS = 4
"""The most closer looks at the cards in question. Each after the first doubles their games."""
_CONFIRMING, _FOR_EACH_TRIAL = 100, 2 * FEWEST_TRAININGS
"""Trainings that no playtest uses, with room for restarts."""

Prices = Mapping[PriceTag, int]
"""Those that differ from the files'."""


@dataclass
class Trial:
    """What was found at one set of prices, over every size of table."""

    prices: Prices
    games: int = 0
    trainings: int = 0
    unfinished: float = 0
    is_thorough: bool = True
    """Whether the games were enough to find a card that is far out of line."""
    readings: dict[PriceTag, list[Reading]] = field(default_factory=dict)
    """Of the tags in question: for each card and table, the price that it plays like, if that could be told."""
    measured: set[PriceTag] = field(default_factory=set)
    others: list[str] = field(default_factory=list)
    """The cards that are out of line, but whose prices may not change."""
    combos: list[tuple[str, ...]] = field(default_factory=list)

    def is_in_line(self, tag: PriceTag) -> bool:
        return bool(self.readings[tag]) and all(each.met for each in self.readings[tag])


@dataclass(frozen=True)
class PriceTrials:
    lineups: Sequence[Lineup]
    tags: Sequence[PriceTag]
    seed: int
    most_games: int
    """At one table and set of prices."""
    jobs: int
    cluster: str | None

    def run(self, number: int, prices: Prices, watched: Collection[PriceTag], progress: Progress) -> Trial:
        """Each `number` has its own trainings and deals; 0 has a playtest's.

        The tags in question are those `watched`, and those that a playtest would now name.
        """
        seed = random.Random(self.seed + number).randrange(2**62) if number else self.seed
        lineups = [_repriced(prices, lineup) for lineup in self.lineups]
        trial = Trial(prices, readings={tag: [] for tag in watched})
        if learners_at(lineups[0]):
            first = _CONFIRMING + number * _FOR_EACH_TRIAL if number else 0
            lineups = cast(lineups, range(first, first + FEWEST_TRAININGS), self.seed, self.jobs, progress)
            trial.trainings = lineups[0].trainings
        tables = [self._screened(lineup, seed, trial, progress) for lineup in lineups]
        for lab, appraisal, tags, games in tables:
            wanted = [kind for kind, tag in tags.items() if tag in trial.readings]
            readings, more = _closer_look(lab, appraisal, wanted, self.most_games - games)
            trial.games += games + more
            for kind, reading in readings.items():
                trial.readings[tags[kind]].append(reading)
        return trial

    def _screened(
        self, lineup: Lineup, seed: int, trial: Trial, progress: Progress
    ) -> tuple[Laboratory, Appraisal, dict[int, PriceTag], int]:
        """Values every card as a playtest would. With that, gives the tags by kind and the games that it took."""
        game, games = lineup.game, min(PLAIN_GAMES, max(self.most_games // 4, 1))
        run = run_batches(partial(_count, lineup, seed), add, games, jobs=self.jobs, cluster=self.cluster)
        if run.stopped_by == "interrupt":
            raise KeyboardInterrupt
        trial.unfinished = max(trial.unfinished, run.result.of("unfinished").average().mean)
        if trial.unfinished == 1:
            message = f"No game of {game.title} finishes, so nothing can be measured."
            raise UsageError(message, "Mend that first: `gamedef validate` says more.")
        if not contest_of(game.manifest, run.result).has_winners:
            message = f"`cards` goes by who wins, and {game.title} has only a score."
            raise UsageError(message, "Say who `wins`.")
        if not (lab := Appraiser(seed, self.jobs, self.cluster, progress).laboratory(lineup)):
            message = f"Too few of the priced cards of {game.title} are ever on offer to compare them."
            raise UsageError(message, "`gamedef playtest` says how often each is.")
        kinds = len(lab.market.taken_by)
        size = min(max(AS_A_PLAYTEST_OF, GAMES_FOR_A_KIND * kinds), max(self.most_games // 4, 1))
        appraisal = appraise(lab, size)
        if appraisal.wanted and (most := (self.most_games - appraisal.games) // 3) > size:
            games += appraisal.games
            appraisal = appraise(lab, min(2 * appraisal.wanted, most))
        by_key = {key: tag for tag in self.tags for key in tag.cards}
        keys = enumerate(card_keys(game.definition))
        tags = {kind: by_key[key] for kind, key in keys if key in by_key and kind in lab.market.taken_by}
        names = [kind.name for kind in game.manifest.kinds]
        for kind, value in appraisal.values.items():
            if value.standing and kind in tags:
                trial.readings.setdefault(tags[kind], [])
            elif value.standing:
                trial.others.append(names[kind])
        trial.measured |= set(tags.values())
        # In a full screening, a card has no value only if no number of games would give it one.
        trial.is_thorough &= not appraisal.wanted and (
            size >= AS_A_PLAYTEST_OF or len(appraisal.values) == kinds
        )
        trial.combos += [tuple(sorted(names[kind] for kind in pair)) for pair in appraisal.combos]
        return lab, appraisal, tags, games + appraisal.games


def edits_for(prices: Prices) -> list[Edit]:
    return [
        number.edit(value)
        for tag, price in prices.items()
        for number, value in zip(tag.numbers, tag.values(price).values(), strict=True)
        if value != number.value
    ]


def _repriced(prices: Prices, lineup: Lineup) -> Lineup:
    if not prices:
        return lineup
    return replace(lineup, game=build(edited(lineup.game.definition, edits_for(prices)), lineup.game.backend))


def _count(lineup: Lineup, seed: int, games: range, stop: Event) -> Totals:
    totals = Totals()
    for training, own in lineup.shared_out(games).items():
        if training < len(lineup.casts):
            columns, counts = measured(lineup, list(lineup.matches(seed, stop, training).records(own)))
            totals += Totals({key: column.sums() for key, column in columns.items()}, counts)
    return totals


def _closer_look(
    lab: Laboratory, appraisal: Appraisal, kinds: Sequence[int], most_games: int
) -> tuple[dict[int, Reading], int]:
    """Measures these kinds on fresh games, which double while one is in doubt. Also gives the games played.

    A gift is had at another card's price. So what it gives holds at any price, and these games speak of them all.
    """
    totals, played, readings, focus = Totals(), 0, dict[int, Reading](), kinds
    first = 2 * max(GAMES_TO_GIVE, GAMES_FOR_A_KIND * len(lab.market.taken_by))
    for look in range(1, MOST_LOOKS + 1):
        if not focus or (games := min(played or first, most_games - played)) < 1:
            break
        totals += lab.run(f"Closer look {look}", Gifts(frozenset(focus), appraisal.withheld), games)
        played, values = totals.counts["games",], effects.values(lab.market, totals)
        kept = {*appraisal.values, *kinds}
        readings = dict(_readings(lab, {kind: values[kind] for kind in values if kind in kept}, kinds))
        focus = [kind for kind in kinds if kind not in readings or is_in_doubt(readings[kind])]
    return readings, played


def _readings(
    lab: Laboratory, values: Mapping[int, Effect], kinds: Sequence[int]
) -> Iterator[tuple[int, Reading]]:
    """In units of price. A card is in line between the two at which a playtest would name it."""
    curve, manifest = Curve(lab.market, values), lab.market.manifest
    for kind in (kind for kind in kinds if kind in curve.prices and curve.rises):
        excess = curve.excess(kind, values[kind])
        leads = (excess.value + errors * excess.error for errors in (0, -SURE, SURE))
        limits = -curve.limit(kind, False), curve.limit(kind, True)
        value, low, high, least, most = (
            round(curve.prices[kind] + lead / curve.slope, 3) for lead in (*leads, *limits)
        )
        name, is_met = manifest.kinds[kind].name, least <= low and high <= most
        wanted = least, most
        yield kind, Reading("cards", name, manifest.players, value, low, high, wanted, is_met, is_share=False)


def is_in_doubt(reading: Reading) -> bool:
    least, most = reading.wanted
    return not reading.met and reading.low <= most and reading.high >= least
