"""Plays many deck lists against a few rivals, all at one table, so that one compile serves them all.

A learner is trained once, at a search's first table, and carried to the later ones. For its features to mean the
same at each, all those begin with a catalogue: lists that between them hold every card, and play only in training.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from threading import Event, Lock
from typing import NamedTuple

from gamedef.batches.runner import run_batches
from gamedef.building.pool import Candidate, Pool
from gamedef.building.results import Fault
from gamedef.compiled.engine import Backend
from gamedef.compiled.faults import PlayError
from gamedef.compiled.learning import with_networks_of
from gamedef.compiled.manifest import FamilyInfo
from gamedef.compiled.totals import WHOLE_WIN
from gamedef.definitions.assembly.list_tables import list_family, named_apart, only_lists
from gamedef.definitions.loading import bundle_for_lists
from gamedef.pipeline import build
from gamedef.playtest.running.matches import Lineup
from gamedef.runtime.game import Game

Rival = Candidate | int
"""A number stands for one of the pool's opponents, just as its file has it."""
_building = Lock()


class Bout(NamedTuple):
    """One of a table's lists against a rival in every other seat, or else against others of its lists."""

    own: int
    rival: int = 0
    peers: tuple[int, ...] = ()


class Tally(NamedTuple):
    wins: float = 0
    games: int = 0

    def plus(self, other: Tally) -> Tally:
        return Tally(self.wins + other.wins, self.games + other.games)

    @property
    def variance(self) -> float:
        return self.wins * (self.games - self.wins) / self.games**2


class Stopped(KeyboardInterrupt):
    """With the games that had been played."""

    def __init__(self, tallies: list[Tally]) -> None:
        self.tallies = tallies


@dataclass(frozen=True)
class _Table:
    """All that a worker needs to compile it."""

    bundle: str
    backend: Backend
    lists: tuple[Candidate, ...]
    rivals: tuple[Rival, ...]
    catalogue: tuple[Candidate, ...] = ()


@dataclass(frozen=True)
class _Bouts(Lineup):
    """They take turns, each with a game from every seat."""

    bouts: tuple[Bout, ...] = field(kw_only=True)
    table: _Table = field(kw_only=True)
    first: int = field(kw_only=True)

    def turn(self, index: int) -> tuple[int, int]:
        """The bout, and the seat of its own list."""
        number, seat = divmod(index - self.first, self.game.players)
        return number % len(self.bouts), seat

    @cached_property
    def _family(self) -> FamilyInfo:
        definition = self.game.definition
        return self.game.manifest.families[definition.families.index(list_family(definition))]

    def picks_in(self, index: int) -> list[int]:
        (number, seat), others = self.turn(index), self.game.players - 1
        own, rival, peers = self.bouts[number]
        start = len(self.table.lists) + rival * others
        seated = list(peers or range(start, start + others))
        seated.insert(seat, own)
        picks = [-1] * len(self.game.manifest.positions)
        for position, each in zip(self._family.positions, seated, strict=True):
            picks[position] = self._family.pool[len(self.table.catalogue) + each]
        return picks


class _Played(NamedTuple):
    wins: Counter[int]
    """By bout, in parts of `WHOLE_WIN`."""
    faults: int
    first_fault: Fault | None

    def plus(self, later: _Played) -> _Played:
        return _Played(
            self.wins + later.wins, self.faults + later.faults, self.first_fault or later.first_fault
        )


@dataclass(frozen=True)
class _Work:
    table: _Table
    teacher: _Table | None
    bouts: tuple[Bout, ...]
    bot: str
    seed: int
    first: int

    def __call__(self, games: range, stop: Event) -> _Played:
        with _building:
            game = _taught(self.table, self.teacher) if self.teacher else _compiled(self.table)
        seats, lists = (self.bot,) * game.players, self.table.lists
        lineup = _Bouts(game, seats, rotate=False, bouts=self.bouts, table=self.table, first=self.first)
        wins, faults = Counter[int](), list[PlayError]()
        for record in lineup.matches(self.seed, stop).records((self.first + n for n in games), faults):
            number, seat = lineup.turn(record.index)
            wins[number] += record.share if seat + 1 in record.winners else 0
        if not faults:
            return _Played(wins, 0, None)
        found, own = faults[0].diagnostics[0], lists[self.bouts[lineup.turn(faults[0].index)[0]].own]
        return _Played(wins, len(faults), Fault(str(found.span), found.message, found.hint, dict(own.cards)))


@lru_cache(maxsize=2)
def _pool(bundle: str) -> Pool:
    return Pool(*bundle_for_lists(json.loads(bundle)))


@lru_cache(maxsize=3)
def _compiled(table: _Table) -> Game:
    """Without the checks, which have passed every list that is to play."""
    pool = _pool(table.bundle)
    rivals = [rival for rival in table.rivals for _ in range(pool.definition.players - 1)]
    groups = [
        pool.opponents[each] if isinstance(each, int) else pool.group(each, number)
        for number, each in enumerate([*table.catalogue, *table.lists, *rivals], 1)
    ]
    assert all(groups)
    definition = only_lists(pool.definition, named_apart(list(filter(None, groups))))
    modules = tuple(replace(module, checks=()) for module in definition.modules)
    return build(replace(definition, modules=modules), table.backend)


@lru_cache(maxsize=1)
def _taught(table: _Table, teacher: _Table) -> Game:
    """Where a feature would mean something else after all, the table trains its own learner."""
    first, game = _compiled(teacher), _compiled(table)
    moves, known = ([choice.name for choice in each.manifest.choices] for each in (game, first))
    engine = game is not first and moves == known and with_networks_of(game.engine, first.engine)
    return Game(game.definition, engine, lambda: game) if engine else game


@dataclass
class Arena:
    pool: Pool
    bot: str
    seed: int
    backend: Backend
    jobs: int
    cluster: str | None
    catalogue: tuple[Candidate, ...] = ()
    """Empty unless a learner is to be carried from table to table."""
    played: int = 0
    """No deal is used twice, so every game is fresh."""
    faults: int = 0
    first_fault: Fault | None = None
    _teacher: _Table | None = None

    def play(
        self,
        lists: Sequence[Candidate],
        rivals: Sequence[Rival],
        bouts: Sequence[Bout],
        games: int,
        progress: Callable[[float], None],
        is_test: bool = False,
    ) -> list[Tally]:
        """Each bout has its part of the games, as many from each seat. One in which the rules break is not won.

        A test has nothing else at its table, and a learner of its own, whose whims no list was chosen to suit.
        """
        players = self.pool.definition.players
        cycle = len(bouts) * players
        table = _Table(json.dumps(self.pool.definition.bundle), self.backend, tuple(lists), tuple(rivals))
        if self.catalogue and not is_test:
            table = replace(table, catalogue=self.catalogue)
            self._teacher = self._teacher or table
        run = run_batches(
            _Work(
                table,
                self._teacher if table.catalogue else None,
                tuple(bouts),
                self.bot,
                self.seed,
                self.played,
            ),
            _Played.plus,
            max(round(games / cycle), 1) * cycle,
            jobs=self.jobs,
            cluster=self.cluster,
            progress=lambda games, done: progress(done),
        )
        self.played += run.games
        self.faults += run.result.faults
        self.first_fault = self.first_fault or run.result.first_fault
        whole, rest = divmod(run.games, cycle)
        tallies = [
            Tally(
                run.result.wins[at] / WHOLE_WIN, whole * players + min(max(rest - at * players, 0), players)
            )
            for at in range(len(bouts))
        ]
        if run.stopped_by == "interrupt":
            raise Stopped(tallies)
        return tallies
