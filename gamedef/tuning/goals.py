"""What is asked of a game, and the figures that say whether it is so."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add
from statistics import fmean

from gamedef.compiled.totals import WHOLE_WIN, Key, Totals
from gamedef.playtest.statistics.intervals import spread
from gamedef.runtime.game import Game
from gamedef.source.diagnostics import UsageError, suggest
from gamedef.source.nodes import quoted

POINTS = 3
"""How far a share may be from what is asked, unless the goal says."""
RISK = 0.05
SURE = 1.96
"""Standard errors, for 95%."""
FIXED_LENGTH = 300
"""If this many games all take the same number of turns, the rules are taken to fix it."""
_NUMBER = r"(\d{1,9}(?:\.\d{1,9})?)"
_VALUES = re.compile(rf"{_NUMBER} *(%?)(?: *\.\. *{_NUMBER} *(%?))?")
_FORMS = {
    "fair": "Write `fair`, or the points that a share may be off, as in fair=4.",
    "seats": "Write `seats`, or the points that a share may be off, as in seats=4.",
    "cards": "Write `cards`, with no number.",
    "turns": "Write the mean number of turns, from low to high, as in turns=20..30.",
    "win": "Write the share of games won, as in win=40% or win=35..45%.",
}


@dataclass(frozen=True)
class Goal:
    text: str
    kind: str
    low: float
    high: float
    """For `fair` and `seats`, these are counted from a fair share."""


@dataclass(frozen=True)
class Figure:
    """One thing that a goal asks about, as it was measured. Shares run from 0 to 1."""

    goal: str
    name: str
    players: int
    value: float
    least: float
    most: float
    """The goal is for it to lie between these."""
    noise: float
    """The standard error from the number of games."""
    reach: float
    """Half of a 95% interval, which also covers how the trainings differed."""
    is_share: bool = True

    @property
    def room(self) -> float:
        """Half the width of what is wanted."""
        return (self.most - self.least) / 2

    @property
    def miss(self) -> float:
        """How far it is from the middle of what is wanted, in rooms: from -1 to 1 where the goal is met."""
        return (self.value - self.least) / self.room - 1

    @property
    def outside(self) -> float:
        """How far it lies outside what is wanted. Below 0, it is that far inside."""
        return max(self.least - self.value, self.value - self.most)

    @property
    def low(self) -> float:
        return max(self.value - self.reach, 0)

    @property
    def high(self) -> float:
        return min(self.value + self.reach, 1 if self.is_share else math.inf)

    @property
    def met(self) -> bool:
        """Whether the whole interval meets the goal."""
        return max(self.least - self.low, self.high - self.most) < 1e-9


def read_goals(written: Sequence[str]) -> tuple[Goal, ...]:
    goals = tuple(map(_goal, written or ["fair"]))
    for kind in _FORMS:
        if len({(goal.low, goal.high) for goal in goals if goal.kind == kind}) > 1:
            raise UsageError(f"There are two different goals for `{kind}`.", "Keep one.")
    if len(kinds := {goal.kind for goal in goals}) > 1 and "cards" in kinds:
        raise UsageError(
            "`cards` can't go with another goal.", "Reprice the cards first, and then tune the rest."
        )
    return tuple({goal.kind: goal for goal in goals}.values())


def _goal(written: str) -> Goal:
    kind, equals, rest = (part.strip() for part in written.lower().partition("="))
    if kind not in _FORMS:
        known = "The goals are fair, seats, cards, turns=20..30 and win=40%."
        raise UsageError(f"There is no goal {quoted(kind)}.", f"{suggest(kind, _FORMS)} {known}".strip())
    text, is_even = f"{kind}{equals}{rest}", kind in ("fair", "seats")
    if text == "cards":
        return Goal(text, kind, 0, 0)
    if values := _VALUES.fullmatch(rest if equals or not is_even else str(POINTS)):
        low, high, is_percent = float(values[1]), float(values[3] or values[1]), bool(values[2] or values[4])
        if is_even and not values[3] and 0 < low < 100:
            return Goal(text, kind, -low / 100, low / 100)
        if kind == "turns" and not is_percent and low <= high and high >= 1:
            around = 0.5 if low == high else 0
            return Goal(text, kind, low - around, high + around)
        if kind == "win" and is_percent and low <= high <= 100:
            around = POINTS if low == high else 0
            return Goal(text, kind, (low - around) / 100, (high + around) / 100)
    raise UsageError(f"{quoted(written)} can't be a goal.", _FORMS[kind])


def check_goals(goals: Sequence[Goal], game: Game) -> None:
    for goal in goals:
        if goal.kind == "win" and not game.manifest.has_wins:
            message = f"`{goal.text}` is for games that can be lost by all, and {game.title} has no `wins`."
            raise UsageError(message, "Use --goal fair or --goal seats, or say who `wins`.")


def figures_of(
    goals: Sequence[Goal],
    game: Game,
    groups: Collection[str],
    by_training: Sequence[Totals],
    witnesses: Sequence[Totals] = (),
) -> Iterator[Figure]:
    """`fair` is about `groups`, if any are named. Figures that no game gave a value for are left out."""
    totals = reduce(add, by_training)
    seats = [(f"Seat {seat + 1}", ("seat_wins", seat)) for seat in range(game.players)]
    sides = [
        (side, ("side_wins", side)) for side in game.manifest.sides if totals.of("side_wins", side).games
    ]
    owned = [
        (group.name, ("group_wins", group.family, group.name))
        for group in game.manifest.pool
        if game.definition.families[group.family].per_player
    ]

    fair = fmean(totals.of(*key).average(WHOLE_WIN).mean for _, key in seats)

    def measured(goal: Goal, named: Sequence[tuple[str, Key]], unit: int, base: float) -> Iterator[Figure]:
        named = [(name, key) for name, key in named if totals.of(*key).games]
        apart = [[each.of(*key) for each in (*by_training, *witnesses)] for _, key in named]
        # A goal is met only if every figure's interval meets it, so they need not share the risk.
        spreads = spread(apart, unit, RISK, len(by_training))
        for (name, key), between in zip(named, spreads, strict=True):
            games, average, is_share = totals.of(*key).games, totals.of(*key).average(unit), key != ("turns",)
            # As if one more game had differed: that n games were all alike doesn't prove that all are.
            noise = math.sqrt((average.sd**2 + 1 / games) / games)
            is_fixed = not (is_share or average.sd) and games >= FIXED_LENGTH
            reach = 0 if is_fixed else math.hypot(SURE * noise, between)
            centre = totals.of("side_even", name).average(unit).mean if key[0] == "side_wins" else base
            band = centre + goal.low, centre + goal.high
            yield Figure(goal.text, name, game.players, average.mean, *band, noise, reach, is_share)

    for goal in goals:
        if goal.kind == "turns":
            yield from measured(goal, [("Turns", ("turns",))], 1, 0)
        elif goal.kind == "win":
            yield from measured(goal, [("Games won", ("won",))], 1, 0)
        elif goal.kind == "seats" or not (owned or sides):
            yield from measured(goal, seats, WHOLE_WIN, fair)
        else:
            every = measured(goal, owned, WHOLE_WIN, fair)
            yield from (figure for figure in every if figure.name in groups or not groups)
            yield from measured(goal, sides, WHOLE_WIN, fair) if not groups else ()
