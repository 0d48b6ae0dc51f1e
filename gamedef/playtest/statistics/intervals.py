"""Confidence intervals from sums. `risk` is the chance that an interval misses the truth."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from statistics import variance as variance_of

from gamedef.compiled.totals import Key, PairSums, Sums, Totals
from gamedef.playtest.statistics.quantiles import beta_quantile, student_quantile

FAMILY_RISK = 0.01
"""Each of a report's five families of figures shares this out for the error of sampling."""
TRAINING_RISK = 0.04
"""The like figures of one measure share this out for the luck of the trainings. With the other, it makes 5%."""
APART = ("training", "witness")
"""The keys of the sums that tell trainings apart begin with these."""
ENOUGH = 30
"""With fewer games, an average is too far from bell-shaped to be given an interval."""


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    @property
    def reach(self) -> float:
        """The distance to the further end."""
        return max(self.high - self.value, self.value - self.low)

    def widened(self, by: float, least: float = -math.inf, most: float = math.inf) -> Estimate:
        """For a second, independent source of error."""
        low, high = math.hypot(self.value - self.low, by), math.hypot(self.high - self.value, by)
        return (
            Estimate(self.value, max(self.value - low, least), min(self.value + high, most)) if by else self
        )

    def negated(self) -> Estimate:
        return Estimate(-self.value, -self.high, -self.low)

    def beyond(self, centre: float, gap: float = 0.0) -> bool:
        """Whether the whole interval is more than `gap` from `centre`."""
        return self.low > centre + gap or self.high < centre - gap


def share(total: float, games: int, risk: float) -> Estimate:
    """Clopper and Pearson's exact interval. Split wins vary less than whole ones, so with them it errs wide."""
    total = min(total, games)
    low = beta_quantile(total, games - total + 1, risk / 2) if total > 0 else 0.0
    high = 1 - beta_quantile(games - total, total + 1, risk / 2) if total < games else 1.0
    return Estimate(total / games if games else 0.0, low, high)


def spread(
    by_training: Sequence[Sequence[Sums]], unit: int, risk: float = TRAINING_RISK, judges: int | None = None
) -> list[float]:
    """How far each of some like figures may be off, for resting on these few trainings. `risk` is each one's.

    Each figure has its sums under each training, and is the mean of the first `judges`. It is taken to vary,
    beyond its sampling error, at least as much as the figures do on average, as a few trainings may agree on one
    by luck. One odd training moves them all, so more figures give no more degrees of freedom.
    """
    excess = []
    for sums in by_training:
        means = [each.average(unit) for each in sums if each.games > 1]
        noise = [each.average(unit).sd ** 2 / each.games for each in sums if each.games > 1]
        excess.append(variance_of([each.mean for each in means]) - fmean(noise) if len(means) > 1 else 0)
    trainings = max(map(len, by_training), default=0)
    if trainings < 2:
        return [0] * len(excess)
    times, usual = student_quantile(trainings - 1, risk / 2), max(fmean(excess), 0)
    return [times * math.sqrt(max(own, usual) / (judges or trainings)) for own in excess]


def spreads(totals: Totals, name: str | int, unit: int, looks: int = 1) -> dict[Key, float]:
    """The `spread` of each figure of this measure. They share the risk, as do the `looks` that a decision may take."""
    parts = defaultdict[Key, list[Sums]](list)
    keys = sorted((key for key in totals.sums if key[0] in APART and key[2] == name), key=repr)
    for key in keys:
        parts[key[2:]].append(totals.sums[key])
    judges = len({key[1] for key in keys if key[0] == "training"})
    # Two shares that add up to one are one figure.
    is_mirrored = len(parts) == 2 and math.isclose(
        sum(totals.of(*key).average(unit).mean for key in parts), 1
    )
    risk = TRAINING_RISK / looks / max(len(parts) - is_mirrored, 1)
    return dict(zip(parts, spread(list(parts.values()), unit, risk, judges), strict=True))


def effect(change: float, variance: float, games: int, risk: float) -> Estimate:
    """Student's interval for a change in a win share, widened as Wilson's is: most games may have shown none."""
    times = student_quantile(games - 1, risk / 2)
    reach = times * math.sqrt(variance + (times / games) ** 2)
    return Estimate(change, max(change - reach, -1), min(change + reach, 1))


def difference(before: Sums, after: Sums, pairs: PairSums, unit: int, risk: float) -> Estimate | None:
    """Student's interval for the change in a mean, where some or all of the games come in pairs.

    A group need not be drawn in both games of a pair, so the covariance is taken over the pairs that exist.
    """
    n, m = after.games, before.games
    if min(n, m) < ENOUGH:
        return None
    x, y = after.average(), before.average()
    products = pairs.products - x.mean * pairs.before - y.mean * pairs.after + pairs.games * x.mean * y.mean
    covariance = products / math.sqrt(n * (n - 1) * m * (m - 1))
    variance = max(0.0, x.sd**2 / n + y.sd**2 / m - 2 * covariance) / unit**2
    # As if one more pair had differed by one: finding no difference in n games does not prove that there is none.
    variance += 1 / min(n, m) ** 2
    reach = student_quantile(min(n, m) - 1, risk / 2) * math.sqrt(variance)
    change = (x.mean - y.mean) / unit
    return Estimate(change, change - reach, change + reach)
