"""Plays many games inside the kernel, and reads what it noted of them. A fault raises `PlayError`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import partial
from itertools import islice
from threading import Event
from typing import NamedTuple

from msgspec import Struct

from gamedef.backends.machine import Build, Machine
from gamedef.compiled.engine import Engine
from gamedef.compiled.faults import PlayError, explain
from gamedef.compiled.manifest import Manifest
from gamedef.compiled.thinking import Plan, Workspace
from gamedef.compiled.totals import Key, Sums, Totals
from gamedef.compiled.world import World
from gamedef.kernel.matches import batches, choice_counts, deviations
from gamedef.kernel.matches.card_trials import CardTrial
from gamedef.kernel.matches.match import Notes
from gamedef.kernel.matches.match_queue import Queue, Table
from gamedef.kernel.matches.takings import Market
from gamedef.kernel.matches.watching import Watch
from gamedef.kernel.rules import muting
from gamedef.kernel.subset.primitives import Fault, each

RANDOM_GAMES = Build(("play_random_games",), pause=False, track=False, narrate=False)
MOST_ANSWERS, MOST_CUT = choice_counts.MOST_ANSWERS, muting.MOST_CUT
HABITS = {
    "always": deviations.ALWAYS_TAKES,
    "never": deviations.NEVER_TAKES,
    "same": deviations.SAME_ANSWER,
    "shunned": deviations.SHUNS_CARD,
}
NATIVE_EFFORT = 4000
"""Native code can't be interrupted, so it comes back after this many simulations and decisions."""
ORDERS_AT_ONCE = 256
_USES = ("playable", "played", "fired", "used", "in_play", "at_hand", "scored")
"""In the order of `kernel/matches/card_counts.py`."""


class Record(Struct, frozen=True):
    """One game between bots."""

    index: int
    groups: tuple[int, ...]
    """Of the pool, by position."""
    scores: tuple[int, ...]
    """By seat; all 0 if the game is unfinished."""
    winners: tuple[int, ...]
    """Seats, from 1."""
    share: int
    """What each of them gets of `WHOLE_WIN`."""
    sides: tuple[int | None, ...]
    """By seat, at the end; empty if the game has none, or is unfinished."""
    finished: bool
    decisions: int
    offered: int
    turns: int
    """Those of `take turns` that held a decision. Until the first, a run of decisions by one player is a turn."""
    real_choices: int
    """Decisions with more than one move."""
    lead_changes: int
    """How often, from one turn to the next, all who led by `score` had lost the lead."""
    gained: tuple[int, ...] = ()
    """As in the kernel's `Order`."""


@dataclass(frozen=True)
class Replay:
    """A game played again, with something left out."""

    record: Record
    muted_for: tuple[int, ...]
    """The seats, from 0, that went without the muted rules; none if those would never have run."""


class Usual(NamedTuple):
    """What players nearly always do: one of `HABITS`, with a choice or a kind of card."""

    way: str
    subject: int
    answer: int = 0


class _Played(NamedTuple):
    record: Record
    muted_for: int
    closest: int
    deviator: int


class Order(NamedTuple):
    """A game to play: without the rules of `muted`, a number of `Manifest.mutable`, or `MOST_CUT` copies of a kind."""

    game: int
    most_decisions: int = 2**62
    muted: int = -1
    cut: int = -1
    habit: int = 0
    subject: int = 0
    answer: int = 0
    chance: int = 0
    """These four are as in the kernel's `Deviation`."""
    trial: int = -1
    """Its handicaps, by their place among the table's."""


def random_totals(engine: Engine, picks: Sequence[int], seed: int, games: range) -> Totals:
    """The fastest way to play, as nobody needs to know anything. It can't be interrupted."""
    machine = engine.machine(RANDOM_GAMES)
    cells, totals, picked = machine.state(), machine.record(batches.Totals), machine.copy(list(picks))
    try:
        machine.call("play_random_games", cells, totals, picked, seed, games.start, len(games))
    except Fault as fault:
        raise explain(engine.manifest, fault, cells, seed, games[totals.decisions.games]) from None
    return _read_totals(engine.manifest, totals, machine)


def world_totals(engine: Engine, worlds: Iterable[World]) -> Totals:
    """Of one or more games that were played to their ends from outside the kernel."""
    machine = engine.interpreter
    totals = machine.record(batches.Totals)
    for world in worlds:
        try:
            machine.listen([], "add_game", cells := machine.copy(world.cells), totals)
        except Fault as fault:
            raise explain(engine.manifest, fault, cells, world.seed, world.index) from None
    return _read_totals(engine.manifest, totals, world.machine)


class Matches:
    """Games between built-in bots, for one thread. Setting `stop` raises `CancelledError` in them.

    Games take `seatings` in turn, each a plan for every seat. `picks` gives a game's pick for each position.
    """

    def __init__(
        self,
        engine: Engine,
        seatings: Sequence[Sequence[Plan]],
        picks: Callable[[int], Sequence[int]],
        seed: int,
        stop: Event,
        watch: Watch | None = None,
    ) -> None:
        self._manifest, self._seed, self._stop, self._picks = engine.manifest, seed, stop, picks
        workspace = Workspace(engine, seatings[0], stop)
        self._machine = machine = workspace.machine
        self._cells, picked = machine.state(), machine.buffer(len(engine.manifest.positions))
        self._table = Table(
            workspace.bot,
            workspace.seatings(seatings),
            picked,
            machine.record(batches.Totals),
            watch or machine.record(Watch),
            machine.record(Market),
            machine.array(CardTrial, 0),
        )
        self._notes, self._unread_notes = machine.record(Notes), machine.record(Notes)

    def totals(self, games: range) -> Totals:
        """Of these games and all totalled here before, with the measures of `random_totals`."""
        for played in self._play(map(Order, games), self._notes, is_totalled=True):
            if isinstance(played, PlayError):
                raise played
        return _read_totals(self._manifest, self._table.totals, self._machine)

    def records(self, games: Iterable[int], faults: list[PlayError] | None = None) -> Iterator[Record]:
        """Given a list of `faults`, it adds to that and passes over the games that have one."""
        for played in self._play(map(Order, games), self._notes):
            if not isinstance(played, PlayError):
                yield played.record
            elif faults is None:
                raise played
            else:
                faults.append(played)

    def replays(self, orders: Iterable[Order]) -> Iterator[Replay | None]:
        """They count towards nothing here. None for a game that has a fault, or doesn't end in time."""
        for played in self._play(orders, self._unread_notes):
            if isinstance(played, PlayError) or not played.record.finished:
                yield None
            else:
                yield Replay(played.record, tuple(each(played.muted_for & (1 << self._manifest.players) - 1)))

    def deviations(self, games: Iterable[int], usual: Usual) -> Iterator[tuple[Record, Record, int]]:
        """Each game that gives a chance to do otherwise: as it is, with one such chance taken, and by which seat.

        Seats are from 0. The chance is the one that a bot came nearest to taking. They count towards nothing here.
        """
        against = partial(Order, habit=HABITS[usual.way], subject=usual.subject, answer=usual.answer)
        counted = self._play(map(against, games), self._unread_notes)
        first = [each for each in counted if not isinstance(each, PlayError) and each.closest]
        orders = (against(each.record.index, chance=each.closest) for each in first)
        for before, after in zip(first, self._play(orders, self._unread_notes), strict=True):
            if not isinstance(after, PlayError):
                yield before.record, after.record, after.deviator

    def card_counts(self) -> Counter[Key]:
        """Over the finished games so far, as in `("played", "games", kind)`.

        The "games" in which anyone used the kind so, the "seats" that did, and those seats' "wins".
        """
        counts = Counter[Key]()
        for number, kind in enumerate(self._notes.cards.kinds):
            for name, use in zip(_USES, kind.uses, strict=True):
                if use.games:
                    for measure in ("games", "seats", "wins"):
                        counts[name, measure, number] = getattr(use, measure)
        return counts

    def choice_counts(self) -> Counter[Key]:
        """Over the games so far, as in `("choice", "made", choice)`. The kernel's `Habit` says what each is.

        For a choice of one word or number, `("answer", choice, value)` has up to `MOST_ANSWERS` values.
        """
        counts = Counter[Key]()
        for number, choice in enumerate(self._manifest.choices):
            habit = self._notes.choices.habits[number]
            for name in ("games", "offered", "made"):
                counts["choice", name, number] = getattr(habit, name)
            if len(choice.params) == 1 and choice.params[0].type.kind in ("number", "truth", "enum", "label"):
                for answer in habit.answers:
                    counts["answer", number, answer.value] += answer.count
        return +counts

    def _play(
        self, orders: Iterable[Order], notes: Notes, is_totalled: bool = False
    ) -> Iterator[_Played | PlayError]:
        """Gives the faults and, unless they are only totalled, the games."""
        orders = iter(orders)
        effort = NATIVE_EFFORT if self._machine.name == "native" else 0
        while some := list(islice(orders, ORDERS_AT_ONCE)):
            queue = self._queue(some)
            queue.is_totalled = is_totalled
            while (first := queue.next) < len(some):
                if self._stop.is_set():
                    raise CancelledError
                error = None
                try:
                    self._machine.call("play_orders", self._cells, self._table, queue, notes, effort)
                except Fault as fault:
                    error = explain(self._manifest, fault, self._cells, self._seed, some[queue.next].game)
                if queue.next > first and not is_totalled:
                    yield from self._played(queue, range(first, queue.next))
                if error:
                    yield error
                    queue.next += 1
                    queue.is_begun = False

    def _queue(self, orders: Sequence[Order]) -> Queue:
        queue = self._machine.record(Queue, len(orders))
        queue.seed = self._seed
        columns = dict(zip(Order._fields, zip(*orders, strict=True), strict=True))
        games, muted = columns.pop("game"), [number + 1 for number in columns.pop("muted")]
        queue.orders.set_columns(index=games, muted=muted, groups=map(self._picks, games), **columns)
        return queue

    def _played(self, queue: Queue, rows: range) -> Iterator[_Played]:
        columns = (
            queue.orders.column(name, rows) for name in (*_Played._fields[1:], *Record.__struct_fields__)
        )
        has_sides = bool(self._manifest.sides)
        for row in zip(*columns, strict=True):
            muted_for, closest, deviator, index, groups, scores, winners, share, sides, finished, *rest = row
            sides = tuple(None if side < 0 else side for side in sides) if finished and has_sides else ()
            seats = tuple(each(winners << 1))
            record = Record(index, groups, scores, seats, share, sides, bool(finished), *rest)
            yield _Played(record, muted_for, closest, deviator)


def _read_totals(manifest: Manifest, found: batches.Totals, played_on: Machine) -> Totals:
    measures: dict[Key, batches.Measure] = {
        ("unfinished",): found.unfinished,
        ("decisions",): found.decisions,
    }
    for player, seat in enumerate(found.seats):
        measures |= {("seat_wins", player): seat.wins, ("seat_score", player): seat.score}
    for group, result in zip(manifest.pool, found.groups, strict=True):
        measures["group_wins", group.family, group.name] = result.wins
        measures["group_score", group.family, group.name] = result.score
    for side, wins in zip(manifest.sides, found.side_wins, strict=True):
        measures["side_wins", side] = wins
    totals = Totals({key: Sums(m.games, m.total, m.squares) for key, m in measures.items() if m.games})
    totals.counts["offered",] = found.offered
    totals.counts["backend", played_on.name] = found.decisions.games
    return totals
