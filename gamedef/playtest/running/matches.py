"""Seats named bots at a game."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from threading import Event
from typing import TypeVar

from gamedef.bots.plans import Plan, plan_named, settled
from gamedef.compiled.batches import Matches, Record
from gamedef.compiled.league import League
from gamedef.compiled.learning import Training
from gamedef.runtime.game import Game
from gamedef.source.diagnostics import UsageError

T = TypeVar("T")
Cast = Mapping[Training, Training]
"""For each learner that is seated, the training that plays it."""
WITNESSED = 8
"""Each witness plays one game in this many."""
SINGLE_TURNS, LONG_STINT = 512, 32
"""After the first turns of the table, a training plays many in a row, as seating it takes as long as a few games."""
_GOLDEN = 0x9E3779B9


@dataclass(frozen=True)
class Lineup:
    """A game, and who sits down to it."""

    game: Game
    seats: tuple[str, ...]
    pick: tuple[str | None, ...] = ()
    rotate: bool = True
    """Whether game i moves the bots, and the groups picked for them, i seats to the left."""
    casts: tuple[Cast, ...] = field(default=({},), kw_only=True)
    """These take turns at the games."""
    witnesses: tuple[Cast, ...] = field(default=(), kw_only=True)
    """Beaten trainings, where too few are left to show how trainings differ. Their games count only towards that."""
    entrants: int = field(default=0, kw_only=True)
    """How many trainings those were picked from."""
    league_seed: int | None = field(default=None, kw_only=True)
    """For a learner that is not cast."""

    @property
    def trainings(self) -> int:
        return len(self.casts) + len(self.witnesses)

    def with_bots(self, bot: str, others: str = "") -> Lineup:
        """In every seat, or in one among the `others`."""
        return replace(self, seats=(bot, *[others or bot] * (self.game.players - 1)))

    def bots_in(self, index: int) -> list[str]:
        return _shifted(self.seats, index if self.rotate else 0)

    def training_in(self, index: int) -> int:
        """From 0. One plays whole turns of the table, and they follow no cycle that the seatings might share."""
        return self._lot(index, len(self.casts))

    def _lot(self, index: int, lots: int) -> int:
        turn = index // self.game.players
        stint = min(turn, SINGLE_TURNS) + max(turn - SINGLE_TURNS, 0) // LONG_STINT
        return (stint * _GOLDEN % 2**32) * lots >> 32

    def shared_out(self, games: Iterable[int]) -> dict[int, list[int]]:
        """By training, for those that have any. Witnesses come after the casts, and play some games again."""
        found = defaultdict[int, list[int]](list)
        for index in games:
            found[self.training_in(index)].append(index)
            if self.witnesses and (lot := self._lot(index, WITNESSED)) < len(self.witnesses):
                found[len(self.casts) + lot].append(index)
        return dict(sorted(found.items()))

    def picks_in(self, index: int) -> list[int]:
        """Among bots that are alike, the groups picked also change neighbours, whatever order they were named in."""
        picks, positions, players = self._picks, self.game.manifest.positions, self.game.players
        order = list(range(players))
        if not self.rotate or max(picks, default=-1) < 0:
            return picks
        if len(set(self.seats)) == 1:
            order.sort(
                key=lambda seat: [pick for at, pick in zip(positions, picks, strict=True) if at.owner == seat]
            )
            order = _arranged(order, index // players)
        order = _shifted(order, index)
        return [
            pick if at.owner is None else picks[number - at.owner + order[at.owner]]
            for number, (at, pick) in enumerate(zip(positions, picks, strict=True))
        ]

    @cached_property
    def _picks(self) -> list[int]:
        return self.game.picks(self.pick)

    def plans(self, training: int = 0) -> list[Plan]:
        cast, plans = (*self.casts, *self.witnesses)[training], (plan_named(self.game, n) for n in self.seats)
        return [
            replace(each, training=each.training and cast.get(each.training, each.training)) for each in plans
        ]

    def seatings(self, stop: Event, training: int = 0) -> list[list[Plan]]:
        """Games take these in turn."""
        league = League(self.game.engine, stop=stop)
        plans = [settled(plan, league, self.league_seed) for plan in self.plans(training)]
        return [_shifted(plans, shift) for shift in range(self.game.players if self.rotate else 1)]

    def matches(self, seed: int, stop: Event, training: int = 0) -> Matches:
        return Matches(self.game.engine, self.seatings(stop, training), self.picks_in, seed, stop)


def fill_table(game: Game, seats: Sequence[T]) -> tuple[T, ...]:
    """One bot fills every seat."""
    if len(seats) not in (1, game.players):
        raise UsageError(
            f"{len(seats)} bots are named for {game.players} seats.",
            "Name one for each seat, or one for all.",
        )
    return tuple(seats) * (game.players // len(seats))


def play_matches(
    game: Game, seats: Sequence[str], *, seed: int, first: int, count: int, rotate: bool = False
) -> list[Record]:
    """Games `first` to `first + count - 1` of the seed's batch, on this thread."""
    matches = Lineup(game, fill_table(game, seats), rotate=rotate).matches(seed, Event())
    return list(matches.records(range(first, first + count)))


def _shifted(items: Sequence[T], shift: int) -> list[T]:
    return [items[(seat - shift) % len(items)] for seat in range(len(items))]


def _arranged(seats: list[int], number: int) -> list[int]:
    """One of the ways to sit round a table, the first seat staying where it is. Counting up gives each in turn."""
    first, *left = seats
    order = [first]
    while left:
        number, place = divmod(number, len(left))
        order.append(left.pop(place))
    return order
