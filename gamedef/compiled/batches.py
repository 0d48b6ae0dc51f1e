"""Plays many games inside the kernel, and reads what it noted of them. A fault raises `PlayError`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from itertools import islice, product
from threading import Event
from typing import NamedTuple

from msgspec import Struct

from gamedef.backends.machine import Build, Cells, Machine
from gamedef.compiled.engine import Engine
from gamedef.compiled.faults import PlayError, explain
from gamedef.compiled.manifest import Manifest
from gamedef.compiled.thinking import Plan, Workspace
from gamedef.compiled.totals import Key, Sums, Totals
from gamedef.compiled.world import World
from gamedef.kernel import batches as b
from gamedef.kernel import habits as h
from gamedef.kernel import matches as m
from gamedef.kernel import muting
from gamedef.kernel import orders as o
from gamedef.kernel.subset import Fault, each

RANDOM_GAMES = Build(("play_random_games",), pause=False, track=False, narrate=False)
MOST_ANSWERS, MOST_CUT = h.MOST_ANSWERS, muting.MOST_CUT
NATIVE_EFFORT = 4000
"""Native code can't be interrupted, so it comes back after this many simulations and decisions."""
ORDERS_AT_ONCE = 256
_USES = ("playable", "played", "fired", "used", "in_play", "at_hand", "scored")
"""In the order of `kernel/matches.py`."""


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


@dataclass(frozen=True)
class Replay:
    """A game played again, with something left out."""

    record: Record
    muted_for: tuple[int, ...]
    """The seats, from 0, that went without the muted rules; none if those would never have run."""


class Order(NamedTuple):
    """A game to play: without the rules of `muted`, a number of `Manifest.mutable`, or `MOST_CUT` copies of a kind."""

    game: int
    most_decisions: int = 2**62
    muted: int = -1
    cut: int = -1


def random_totals(engine: Engine, picks: Sequence[int], seed: int, games: range) -> Totals:
    """The fastest way to play, as nobody needs to know anything. It can't be interrupted."""
    machine = engine.machine(RANDOM_GAMES)
    cells, totals, picked = machine.state(), _new_totals(engine.manifest, machine), machine.copy(list(picks))
    try:
        machine.call("play_random_games", cells, totals, picked, seed, games.start, len(games))
    except Fault as fault:
        played = _read_totals(engine.manifest, totals, machine).of("decisions").games
        raise explain(engine.manifest, fault, cells, seed, games[played]) from None
    return _read_totals(engine.manifest, totals, machine)


def world_totals(engine: Engine, worlds: Iterable[World]) -> Totals:
    """Of one or more games that were played to their ends from outside the kernel."""
    machine = engine.interpreter
    totals = _new_totals(engine.manifest, machine)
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
    ) -> None:
        self._manifest, self._seed, self._stop, self._picks = engine.manifest, seed, stop, picks
        workspace = Workspace(engine, seatings[0], stop)
        self._machine = machine = workspace.machine
        plans = [cell for seating in seatings for cell in workspace.seating(seating)[:]]
        self._cells, self._totals = machine.state(), _new_totals(engine.manifest, machine)
        self._arguments = (
            self._cells,
            *workspace.arguments,
            machine.buffer(len(plans) // len(seatings)),
            machine.buffer(len(engine.manifest.positions)),
            machine.copy(plans),
        )
        self._habits = m.NOTE_CARDS + len(engine.manifest.kinds) * m.CARD_USES * m.USE_SIZE
        size = self._habits + len(engine.manifest.choices) * h.HABIT_SIZE
        self._notes, self._unread_notes = machine.buffer(size), machine.buffer(size)

    def totals(self, games: range) -> Totals:
        """Of these games and all totalled here before, with the measures of `random_totals`."""
        for played in self._play(map(Order, games), self._notes, self._totals):
            if isinstance(played, PlayError):
                raise played
        return _read_totals(self._manifest, self._totals, self._machine)

    def records(self, games: Iterable[int], faults: list[PlayError] | None = None) -> Iterator[Record]:
        """Given a list of `faults`, it adds to that and passes over the games that have one."""
        for played in self._play(map(Order, games), self._notes, self._machine.buffer(0)):
            if not isinstance(played, PlayError):
                yield self._record(played)
            elif faults is None:
                raise played
            else:
                faults.append(played)

    def replays(self, orders: Iterable[Order]) -> Iterator[Replay | None]:
        """They count towards nothing here. None for a game that has a fault, or doesn't end in time."""
        for played in self._play(orders, self._unread_notes, self._machine.buffer(0)):
            if isinstance(played, PlayError) or not played[o.ORDER_FINISHED]:
                yield None
            else:
                seats = played[o.ORDER_MUTED_FOR] & (1 << self._manifest.players) - 1
                yield Replay(self._record(played), tuple(each(seats)))

    def _record(self, row: list[int]) -> Record:
        scores = o.ORDER_GROUPS + len(self._manifest.positions)
        sides = scores + self._manifest.players
        has_sides = row[o.ORDER_FINISHED] and self._manifest.sides
        return Record(
            row[o.ORDER_INDEX],
            tuple(row[o.ORDER_GROUPS : scores]),
            tuple(row[scores:sides]),
            tuple(each(row[o.ORDER_WINNERS] << 1)),
            row[o.ORDER_SHARE],
            tuple(None if side < 0 else side for side in row[sides:]) if has_sides else (),
            bool(row[o.ORDER_FINISHED]),
            *row[o.ORDER_DECISIONS : o.ORDER_LEAD_CHANGES + 1],
        )

    def card_counts(self) -> Counter[Key]:
        """Over the finished games so far, as in `("played", "games", kind)`.

        The "games" in which anyone used the kind so, the "seats" that did, and those seats' "wins".
        """
        notes, counts = self._notes[m.NOTE_CARDS :], Counter[Key]()
        for number, (kind, use) in enumerate(product(range(len(self._manifest.kinds)), range(m.CARD_USES))):
            if notes[(at := number * m.USE_SIZE) + m.USE_GAMES]:
                for name, cell in (("games", m.USE_GAMES), ("seats", m.USE_SEATS), ("wins", m.USE_WINS)):
                    counts[_USES[use], name, kind] = notes[at + cell]
        return counts

    def choice_counts(self) -> Counter[Key]:
        """Over the games so far, as in `("choice", "made", choice)`; `kernel/habits.py` says what each is.

        For a choice of one word or number, `("answer", choice, value)` has up to `MOST_ANSWERS` values.
        """
        counts = Counter[Key]()
        for number, choice in enumerate(self._manifest.choices):
            notes = self._notes[(at := self._habits + number * h.HABIT_SIZE) : at + h.HABIT_SIZE]
            for name, cell in (
                ("games", h.HABIT_GAMES),
                ("offered", h.HABIT_OFFERED),
                ("made", h.HABIT_MADE),
            ):
                counts["choice", name, number] = notes[cell]
            if len(choice.params) == 1 and choice.params[0].type.kind in ("number", "truth", "enum", "label"):
                for at in range(h.HABIT_ANSWERS, h.HABIT_SIZE, 2):
                    counts["answer", number, notes[at]] += notes[at + 1]
        return +counts

    def _play(self, orders: Iterable[Order], notes: Cells, totals: Cells) -> Iterator[list[int] | PlayError]:
        """Gives each order's cells, as `kernel/orders.py` fills them."""
        orders = iter(orders)
        size = o.ORDER_GROUPS + len(self._manifest.positions) + 2 * self._manifest.players
        effort = NATIVE_EFFORT if self._machine.name == "native" else 0
        while some := list(islice(orders, ORDERS_AT_ONCE)):
            cells = self._written(some)
            while (first := cells[o.NEXT_ORDER]) < len(cells):
                if self._stop.is_set():
                    raise CancelledError
                error = None
                try:
                    self._machine.call("play_orders", *self._arguments, cells, notes, totals, effort)
                except Fault as fault:
                    index = cells[cells[o.NEXT_ORDER] + o.ORDER_INDEX]
                    error = explain(self._manifest, fault, self._cells, self._seed, index)
                yield from (cells[row : row + size] for row in range(first, cells[o.NEXT_ORDER], size))
                if error:
                    yield error
                    cells[o.NEXT_ORDER] += size
                    cells[o.IS_BEGUN] = 0

    def _written(self, orders: Sequence[Order]) -> Cells:
        cells = [o.ORDERS, 0, self._seed]
        results, seats = [0] * (o.ORDER_GROUPS - o.ORDER_FINISHED), [0] * 2 * self._manifest.players
        for game, most_decisions, muted, cut in orders:
            cells += (game, muted + 1, cut, most_decisions, *results, *self._picks(game), *seats)
        return self._machine.copy(cells)


def _measures(manifest: Manifest) -> list[Key]:
    """In the order of `kernel/batches.py`."""
    keys: list[Key] = [("unfinished",), ("decisions",)]
    for player in range(manifest.players):
        keys += [("seat_wins", player), ("seat_score", player)]
    for group in manifest.pool:
        keys += [("group_wins", group.family, group.name), ("group_score", group.family, group.name)]
    return [*keys, *(("side_wins", side) for side in manifest.sides)]


def _new_totals(manifest: Manifest, machine: Machine) -> Cells:
    return machine.buffer(b.TOTAL_MEASURES + b.MEASURE_SIZE * len(_measures(manifest)))


def _read_totals(manifest: Manifest, cells: Cells, played_on: Machine) -> Totals:
    found = (
        Sums(*cells[at : at + b.MEASURE_SIZE]) for at in range(b.TOTAL_MEASURES, len(cells), b.MEASURE_SIZE)
    )
    totals = Totals({key: sums for key, sums in zip(_measures(manifest), found, strict=True) if sums.games})
    totals.counts["offered",] = cells[b.TOTAL_OFFERED]
    totals.counts["backend", played_on.name] = totals.of("decisions").games
    return totals
