"""Decides which settings to play. It knows nothing of games: only settings, and the figures that come back."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from gamedef.playtest.analysis.fairness import MOST_UNFINISHED
from gamedef.tuning.goals import SURE, Figure
from gamedef.tuning.model import Array, Model

Setting = tuple[int, ...]
"""A value for each number."""

MOST_CONFIRMATIONS = 5
MARGIN = 1 / 3
"""The part of a share's room that the search leaves free, so that fresh games will bear it out."""
PLAUSIBLE = 2.0
"""A setting that looks no better is still played if it is within so many standard deviations of being so."""
_SAMPLE = 1500
"""A grid with more settings is not looked at whole."""


@dataclass(frozen=True)
class Axis:
    """One number: its value as the game stands, and its range."""

    value: int
    low: int
    high: int
    is_cheap: bool
    """Whether another value can be played without compiling again."""

    def spaced(self, count: int) -> list[int]:
        return sorted({self.low + round(n * (self.high - self.low) / (count - 1)) for n in range(count)})


@dataclass(frozen=True)
class Result:
    setting: Setting
    figures: tuple[Figure, ...]
    """Empty if the game can't be played so."""
    games: int = 0
    trained_at: Setting | None = None
    """The setting at which the bots learned, if they learn."""
    trainings: int = 0
    unfinished: float = 0
    problem: str = ""
    seats: tuple[Figure, ...] = ()
    """As the goal `seats` would have them, though it may not be asked for."""

    @property
    def met(self) -> bool:
        is_judged = bool(self.figures) and self.unfinished <= MOST_UNFINISHED
        return is_judged and all(figure.met for figure in self.figures)


Play = Callable[[Setting], Result]


class Search:
    def __init__(self, axes: Sequence[Axis], before: Result, seed: int) -> None:
        self.axes, self.before, self.results, self.confirmed = axes, before, [before], [before]
        self._dice = random.Random(seed)
        self._lows = np.array([axis.low for axis in axes])
        self._widths = np.array([max(axis.high, axis.value) - min(axis.low, axis.value) for axis in axes])
        self._margins = np.array(
            [[MARGIN if f.is_share else min(MARGIN, SURE * f.noise / f.room) - 0.02] for f in before.figures]
        )
        self._opening = list(dict.fromkeys(self._survey()))
        self._looks = 4 + sum(4 if axis.is_cheap else 1 for axis in axes)
        self._refit()

    @property
    def expected(self) -> int:
        """About how many settings will be played."""
        return len(self._opening) + self._looks + 3

    @property
    def best(self) -> Result:
        """The best setting of those that had fresh games. The game as it stands counts only if the ranges allow it."""
        played = [each for each in self.confirmed if each.figures]
        allowed = [each for each in played if self._allows(each.setting)] or played
        return min(allowed, key=self._cost_of)

    def run(self, glance: Play, confirm: Play) -> None:
        """`glance` is quick and rough. `confirm` plays fresh games with bots that learned that very setting."""
        self.results += map(glance, self._opening)
        self._refit()
        looks = self._looks
        while len(self.confirmed) <= MOST_CONFIRMATIONS:
            while looks and (setting := self._worth_a_glance()):
                self.results.append(glance(setting))
                self._refit()
                looks -= 1
            if not (setting := self._worth_confirming()):
                return
            self.confirmed.append(confirm(setting))
            self.results.append(self.confirmed[-1])
            self._refit()
            looks += 2

    def guess(self, settings: Sequence[Setting]) -> tuple[Array, Array]:
        """Each figure's miss at each setting, had the bots learned there, and the doubt in that."""
        places = self._places(settings)
        return self._model.guess(places, places if self.before.trained_at else self._start(len(places)))

    def is_playable(self, settings: Sequence[Setting]) -> Array:
        """A setting is taken to be like the nearest that was tried."""
        tried = self._places([each.setting for each in self.results])
        apart = np.linalg.norm(self._places(settings)[:, None] - tried[None], axis=2)
        works = np.array([bool(each.figures) for each in self.results])
        return np.asarray(apart[:, works].min(axis=1) <= apart[:, ~works].min(axis=1, initial=math.inf))

    def _survey(self) -> Iterator[Setting]:
        """Each number alone, and then some settings in which all are changed."""
        start, is_alone = self._nearest_allowed(), len(self.axes) == 1
        cheap_values = 11 if is_alone else 5
        for at, axis in enumerate(self.axes):
            for value in axis.spaced(cheap_values if axis.is_cheap else 2):
                if (setting := (*start[:at], value, *start[at + 1 :])) != self.before.setting:
                    yield setting
        count = 0 if is_alone else sum(2 if axis.is_cheap else 1 for axis in self.axes)
        columns = [
            [axis.low + round((n + 0.5) / count * (axis.high - axis.low)) for n in range(count)]
            for axis in self.axes
        ]
        mixed = zip(*(self._dice.sample(column, count) for column in columns), strict=True)
        yield from (setting for setting in mixed if setting != self.before.setting)

    def _worth_a_glance(self) -> Setting | None:
        played = [each.setting for each in self.results if each.figures and self._allows(each.setting)]
        failed = [each.setting for each in self.confirmed if not each.met]
        hopes = [setting for setting in played if setting not in failed]
        to_beat = min(self._cost_of(self.best), self._guessed_cost(hopes).min() if hopes else math.inf)

        def doubt(settings: Sequence[Setting]) -> Array:
            """Only what a glance could dispel."""
            return self._model.guess(self._places(settings), self._start(len(settings)))[1]

        return self._promising({each.setting for each in self.results}, to_beat, doubt)

    def _worth_confirming(self) -> Setting | None:
        done = {each.setting for each in self.confirmed}
        doubt = None if self.best.met else lambda settings: self.guess(settings)[1]
        return self._promising(done, self._cost_of(self.best), doubt)

    def _promising(
        self, done: set[Setting], to_beat: float, doubt: Callable[[Sequence[Setting]], Array] | None
    ) -> Setting | None:
        """The setting that looks best, if it looks better; or else the likeliest to turn out so."""
        setting, cost = self._lowest(self._guessed_cost, done)
        if cost < to_beat:
            return setting
        if doubt is None:
            return None

        def surprise(settings: Sequence[Setting]) -> Array:
            excess = self._excess(self.guess(settings)[0])
            needed = np.linalg.norm(excess / doubt(settings), axis=0)
            return np.where(self._change(settings) < to_beat, needed, math.inf)

        setting, needed = self._lowest(surprise, done)
        return setting if needed < PLAUSIBLE else None

    def _change(self, settings: Sequence[Setting]) -> Array:
        """How far each is from the game as it stands, in ranges. On a tie, changing fewer numbers is less."""
        moved = np.abs(self._places(settings) - self._start(1))
        return np.asarray((moved + 0.001 * (moved > 0)).sum(axis=1))

    def _excess(self, misses: Array) -> Array:
        """How far each figure is from meeting its goal with a margin to spare."""
        return np.asarray(np.maximum(np.abs(misses) + self._margins - 1, 0))

    def _cost(self, settings: Sequence[Setting], misses: Array, meets: Array | bool) -> Array:
        """Any setting that meets the goals is better than all that don't."""
        short = 2 * len(self.axes) + 5 * self._excess(misses).sum(axis=0)
        return np.asarray(self._change(settings) + np.where(meets, 1e-4 * np.abs(misses).max(axis=0), short))

    def _guessed_cost(self, settings: Sequence[Setting]) -> Array:
        misses = self.guess(settings)[0]
        return self._cost(settings, misses, self._excess(misses).sum(axis=0) == 0)

    def _cost_of(self, result: Result) -> float:
        if not self._allows(result.setting):
            return math.inf
        return float(
            self._cost([result.setting], np.array([[f.miss] for f in result.figures]), result.met)[0]
        )

    def _lowest(
        self, cost: Callable[[Sequence[Setting]], Array], done: set[Setting]
    ) -> tuple[Setting | None, float]:
        """The setting of least cost: in the whole grid if that is small, or else downhill from a sample."""
        ranges = [range(axis.low, axis.high + 1) for axis in self.axes]
        if math.prod(map(len, ranges)) <= _SAMPLE:
            settings = list(product(*ranges))
        else:
            settings = [tuple(map(self._dice.choice, ranges)) for _ in range(_SAMPLE)]
            settings += [*self._around(self._nearest_allowed()), *(each.setting for each in self.results)]
        best, lowest = None, math.inf
        while settings := [each for each in settings if each not in done and self._allows(each)]:
            costs = np.where(self.is_playable(settings), cost(settings), math.inf)
            if costs.min() >= lowest - 1e-9:
                break
            best, lowest = settings[int(costs.argmin())], float(costs.min())
            settings = list(self._around(best))
        return best, lowest

    def _around(self, setting: Setting) -> Iterator[Setting]:
        for at, axis in enumerate(self.axes):
            steps = [sign * 2**n for n in range((axis.high - axis.low).bit_length()) for sign in (1, -1)]
            for value in (*axis.spaced(11), axis.value, *(setting[at] + step for step in steps)):
                yield (*setting[:at], value, *setting[at + 1 :])
        for one, other in combinations(range(len(setting)), 2):
            for up, down in product((1, -1), repeat=2):
                yield tuple(value + {one: up, other: down}.get(at, 0) for at, value in enumerate(setting))

    def _allows(self, setting: Setting) -> bool:
        return all(axis.low <= value <= axis.high for axis, value in zip(self.axes, setting, strict=True))

    def _nearest_allowed(self) -> Setting:
        return tuple(min(max(axis.value, axis.low), axis.high) for axis in self.axes)

    def _places(self, settings: Sequence[Setting]) -> Array:
        """The settings as the model takes them, with each range running from 0 to 1."""
        return np.asarray((np.array(settings) - self._lows) / self._widths)

    def _start(self, times: int) -> Array:
        return self._places([self.before.setting]).repeat(times, axis=0)

    def _refit(self) -> None:
        played = [each for each in self.results if each.figures]
        self._model = Model(
            self._places([each.setting for each in played]),
            self._places([each.trained_at or self.before.setting for each in played]),
            np.array([[figure.miss for figure in each.figures] for each in played]).T,
            np.array([[figure.noise / figure.room for figure in each.figures] for each in played]).T,
        )
