"""What is usual for a price, fitted so that a few mispriced cards don't move it."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from statistics import NormalDist, fmean, median

from gamedef.playtest.pricing.effects import Effect
from gamedef.playtest.pricing.market import Market

FEWEST_ALIKE = 4
"""Cards in a stall, before any is set against the rest."""
NEIGHBOURS = 3
LEAST_STEPS, STEPS = 1.5, 8
"""A card is mispriced by so many steps at least. A step is 1, or this part of the range of prices."""
TOO_CHEAP, TOO_DEAR = 0.5, 0.4
"""And by these parts of its price."""
LEAST_POINTS, LEAST_UNPRICED = 0.02, 0.08
SCATTERS, SCATTERS_UNPRICED = 2, 2.5
"""And by this much win share, and this many times as far as the game's cards usually lie from the line."""
MEDIAN_ERROR = math.sqrt(math.pi / 2)
"""Against a mean's."""


class Curve:
    """A line through the cards' values against their prices: the median of the slopes between two cards.

    A value is against the player's own choice, so each of the market's stalls has its own height.
    The `bargains` have stood out in another experiment, so they need not stand clear of the others' scatter too.
    """

    def __init__(self, market: Market, values: Mapping[int, Effect], bargains: Collection[int] = ()) -> None:
        stalls = defaultdict[object, list[int]](list)
        for kind in sorted(values):
            stalls[market.stall(kind)].append(kind)
        alike = [kinds for kinds in stalls.values() if len(kinds) >= FEWEST_ALIKE]
        self._market, self._bargains = market, bargains
        self.prices = prices = {kind: market.price(kind) or 0 for kinds in alike for kind in kinds}
        """Of the kinds that it covers."""
        slopes = [
            (values[one].value - values[other].value) / (prices[one] - prices[other])
            for kinds in alike
            for one, other in combinations(kinds, 2)
            if prices[one] != prices[other]
        ]
        self.slope = max(median(slopes or [0]), 0)
        self._line: dict[int, float] = {}
        for kinds in alike:
            height = median(values[kind].value - self.slope * prices[kind] for kind in kinds)
            self._line |= {kind: height + self.slope * prices[kind] for kind in kinds}
        self._misses = {kind: values[kind].value - self._line[kind] for kind in prices}
        self.error = median([values[kind].error for kind in prices] or [1])
        """A usual card's."""
        seen = median([abs(miss) for miss in self._misses.values()] or [0]) / NormalDist().inv_cdf(0.75)
        self._scatter = math.sqrt(max(seen**2 - self.error**2, 0))
        mean = fmean(prices.values()) if prices else 0
        width = math.sqrt(sum((price - mean) ** 2 for price in prices.values()))
        self.rises = self.slope * width > 2 * max(seen, self.error)
        """Whether dearer cards are clearly better. If not, no card plays like any price."""
        self._step = max((max(prices.values(), default=0) - min(prices.values(), default=0)) / STEPS, 1)

    def excess(self, kind: int, value: Effect) -> Effect:
        """How far a value is beyond both the line and the cards nearest in price, as the truth need not be straight."""
        miss, peers = (
            value.value - self._line[kind],
            nearest(self._market, kind, list(self.prices), NEIGHBOURS),
        )
        peers = [peer for peer in peers if self.prices[peer] == self.prices[kind]] or peers
        usual = median([self._misses[peer] for peer in peers] or [0])
        beyond = max(miss - max(usual, 0), 0) + min(miss - min(usual, 0), 0)
        return Effect(beyond, math.hypot(value.error, self.error / math.sqrt(len(peers) + 1)))

    def limit(self, kind: int, is_strong: bool) -> float:
        """The excess at which it is out of line."""
        scatter = 0 if is_strong and kind in self._bargains else self._scatter
        if not self.rises:
            return max(LEAST_UNPRICED, SCATTERS_UNPRICED * scatter)
        gap = max(LEAST_STEPS * self._step, (TOO_CHEAP if is_strong else TOO_DEAR) * self.prices[kind])
        return max(LEAST_POINTS, gap * self.slope, SCATTERS * scatter)

    def reach(self, kind: int, value: Effect | None) -> float:
        """Its excess as a multiple of its limit; 0 if that is not known."""
        excess = self.excess(kind, value).value if value and kind in self.prices else 0
        return excess and excess / self.limit(kind, excess > 0)

    def falls_short(self, kind: int, value: Effect) -> bool:
        """Whether it is clearly under the line, by whatever little."""
        return self._line[kind] - value.value > max(2.5 * value.error, LEAST_POINTS)

    def plays_like(self, kind: int, excess: Effect, is_proven: bool) -> float | None:
        """An unproven excess is believed only as far as it stands out from the noise."""
        if not self.rises:
            return None
        belief = self._scatter**2 / (self._scatter**2 + excess.error**2)
        belief = 1 if is_proven else max(belief, 1 - (3 * excess.error / (excess.value or 1e-9)) ** 2)
        price = max(self.prices[kind] + belief * excess.value / self.slope, min(0, *self.prices.values()))
        return round(price if is_proven else min(price, max(self.prices.values()) + self._step), 1)


def nearest(market: Market, kind: int, among: Sequence[int], count: int) -> list[int]:
    """At least so many other cards, if there are: all of the same price, then all of the next nearest, and so on."""
    kinds, price = market.manifest.kinds, market.price(kind) or 0
    gaps = {
        each: abs((market.price(each) or 0) - price) for each in among if kinds[each].name != kinds[kind].name
    }
    reach = max(sorted(gaps.values())[:count], default=0)
    return [each for each, gap in gaps.items() if gap <= reach]


def usual_strength(
    market: Market, kind: int, strengths: Mapping[int, Effect], count: int = 7
) -> Effect | None:
    """The median of those nearest in price."""
    if not (peers := [strengths[each] for each in nearest(market, kind, list(strengths), count)]):
        return None
    error = MEDIAN_ERROR * median(each.error for each in peers) / math.sqrt(len(peers))
    return Effect(median(each.value for each in peers), error)
