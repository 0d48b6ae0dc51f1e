"""Turns what the experiments counted into effects on a win share, each with its standard error."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from operator import add
from statistics import NormalDist, fmean, variance

from gamedef.compiled.totals import WHOLE_WIN, Key, Sums, Totals
from gamedef.playtest.pricing.experiments import Pair, owner_key
from gamedef.playtest.pricing.market import Market
from gamedef.playtest.statistics.intervals import ENOUGH, Estimate

SELDOM_GIVEN = 0.15
"""A card that could be given less often than this has no value measured."""
FEWEST_TOGETHER = 12


@dataclass(frozen=True)
class Effect:
    value: float
    error: float

    def __sub__(self, other: Effect) -> Effect:
        return Effect(self.value - other.value, math.hypot(self.error, other.error))

    def interval(self, risk: float) -> Estimate:
        reach = self.error * NormalDist().inv_cdf(1 - risk / 2)
        return Estimate(self.value, max(self.value - reach, -1), min(self.value + reach, 1))


@dataclass(frozen=True)
class Synergy:
    """A seat's win shares when it is given two cards, one of them, or neither."""

    both: Effect
    first: Effect
    second: Effect
    neither: Effect

    @property
    def extra(self) -> Effect:
        """What the two add together, beyond the sum of what they add apart."""
        return (self.both - self.first) - (self.second - self.neither)

    @property
    def certainty(self) -> float:
        """The same in standard errors, and in log-odds if that is less: shares near 0 or 1 don't simply add."""
        both, first, second, neither = map(_log_odds, (self.both, self.first, self.second, self.neither))
        return min(each.value / each.error for each in (self.extra, (both - first) - (second - neither)))


def strengths(totals: Totals) -> dict[int, Effect]:
    """By kind, what a player loses by being barred from it."""
    return {int(key[0]): effect for key, effect in _means(totals, "barred").items()}


def values(market: Market, totals: Totals) -> dict[int, Effect]:
    """By kind, what a player gains by having it in place of their own choice, and at that one's price."""
    usual, given, found = _means(totals, "no_gift"), _by_training(totals, "given"), {}
    for key, effect in _means(totals, "gift").items():
        kind, rate = int(key[0]), _pooled(given[key]).average().mean
        if rate >= SELDOM_GIVEN and (without := usual.get((owner_key(market, kind),))):
            found[kind] = Effect((effect.value - without.value) / rate, effect.error / rate)
    return found


def synergies(totals: Totals) -> dict[Pair, Synergy]:
    means = _means(totals, "pair", between_trainings=False)
    pairs = sorted({(int(key[0]), int(key[1])) for key in means})
    arms = {pair: [(*pair, one, other) for other in (True, False) for one in (True, False)] for pair in pairs}
    return {
        pair: Synergy(*(means[keys[n]] for n in (0, 2, 1, 3)))
        for pair, keys in arms.items()
        if all(key in means for key in keys)
    }


def likely_pairs(market: Market, totals: Totals) -> Iterator[tuple[Pair, Effect]]:
    """The `extra` of those who happened to have both. They chose them, so it is a lead and no proof."""
    counts = totals.counts
    for one, other in sorted({(int(key[2]), int(key[3])) for key in counts if key[0] == "both"}):
        if one in market.taken_by and other in market.taken_by and market.owner(one) == market.owner(other):
            cells = []
            for has_won in (True, False):
                both = counts["both", has_won, one, other]
                first, second = (counts["held", has_won, kind] - both for kind in (one, other))
                seats = counts["seats", has_won, owner_key(market, one)]
                cells.append((both, first, second, seats - both - first - second))
            if all(wins + losses >= FEWEST_TOGETHER for wins, losses in zip(*cells, strict=True)):
                yield (one, other), Synergy(*map(_share, *cells)).extra


def _share(wins: int, losses: int) -> Effect:
    share = (wins + 1) / (wins + losses + 2)
    return Effect(share, math.sqrt(share * (1 - share) / (wins + losses)))


def _log_odds(share: Effect) -> Effect:
    value = min(max(share.value, share.error), 1 - share.error)
    return Effect(math.log(value / (1 - value)), share.error / (value * (1 - value)))


def _by_training(totals: Totals, name: str) -> dict[Key, list[Sums]]:
    found = defaultdict[Key, list[Sums]](list)
    for key in sorted(key for key in totals.sums if key[1] == name):
        found[key[2:]].append(totals.sums[key])
    return found


def _pooled(parts: list[Sums]) -> Sums:
    whole = Sums()
    for each in parts:
        whole = Sums(*map(add, whole, each))
    return whole


def _means(totals: Totals, name: str, between_trainings: bool = True) -> dict[Key, Effect]:
    """The error has that of resting on a few trainings: as much as the cards show on average, or a card's own if
    that is clearly more. It is never 0, as if one more game had differed by a whole win.
    """
    parts = {key: each for key, each in _by_training(totals, name).items() if _pooled(each).games >= ENOUGH}
    scatter = {key: _scatter(each) for key, each in parts.items()}
    usual, found = max(fmean([seen - noise for seen, noise in scatter.values()] or [0]), 0), {}
    for key, each in parts.items():
        games, mean, (seen, noise) = _pooled(each).games, _pooled(each).average(WHOLE_WIN), scatter[key]
        trainings = max(usual, seen - 2 * noise) / len(each) if between_trainings else 0
        found[key] = Effect(mean.mean, math.sqrt((mean.sd**2 + 1 / games) / games + trainings))
    return found


def _scatter(parts: list[Sums]) -> tuple[float, float]:
    """The variance of the trainings' means, and what sampling alone would give."""
    if len(parts := [each for each in parts if each.games >= ENOUGH]) < 2:
        return 0, 0
    means = [each.average(WHOLE_WIN) for each in parts]
    noise = fmean(mean.sd**2 / each.games for mean, each in zip(means, parts, strict=True))
    return variance(mean.mean for mean in means), noise
