"""Plays games between named bots inside the kernel, and keeps a record of each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from threading import Event
from typing import TypeVar

from gamedef.backends.machine import Cells
from gamedef.bots.plans import Mind, plan_cells, plan_named
from gamedef.kernel import constants as k
from gamedef.kernel import matches as m
from gamedef.kernel.subset import Fault, each
from gamedef.runtime import faults
from gamedef.runtime.game import Game, check_seed
from gamedef.runtime.table import Table
from gamedef.source.diagnostics import UsageError

T = TypeVar("T")

NATIVE_EFFORT = 4000
"""Native code can't be interrupted, so it comes back after this many simulations and decisions."""


@dataclass(frozen=True)
class Record:
    """One game. Tuples run by seat; cards are numbers into `game.lowered.layout.slots.kinds`."""

    index: int
    finished: bool
    bots: tuple[str, ...]
    groups: tuple[tuple[str, ...], ...]
    table_groups: tuple[str, ...]
    scores: tuple[int, ...]
    """All 0 if the game is unfinished."""
    winners: tuple[int, ...]
    """Seats, from 1."""
    decisions: int
    offered: int
    turns: int
    """Those of `take turns` that held a decision. Until the first, a run of decisions by one player is a turn."""
    real_choices: int
    """Decisions with more than one move."""
    lead_changes: int
    """How often, from one turn to the next, all who led by `score` had lost the lead."""
    playable: tuple[frozenset[int], ...]
    """The cards, seen or named, in any move that the seat was offered."""
    played: tuple[frozenset[int], ...]
    """Likewise in the moves that it made."""
    fired: tuple[frozenset[int], ...]
    """The cards whose scripts or abilities ran for the seat."""


def fill_table(game: Game, seats: Sequence[T]) -> list[T]:
    """One bot fills every seat."""
    if len(seats) not in (1, game.players):
        raise UsageError(
            f"{len(seats)} bots are named for {game.players} seats.",
            "Name one for each seat, or one for all.",
        )
    return list(seats) * (game.players // len(seats))


def play_matches(
    game: Game,
    seats: Sequence[str],
    *,
    seed: int,
    first: int,
    count: int,
    pick: Sequence[str | None] = (),
    rotate: bool = False,
    stop: Event | None = None,
) -> list[Record]:
    """Games `first` to `first + count - 1` of the seed's batch. Raises `PlayError` if the rules fault.

    With `rotate`, game i moves the bots, and the groups picked for them, i seats to the left.
    Several threads may play one game at once. Setting `stop` gives the games finished so far.
    """
    played = run_matches(game, seats, check_seed(seed), range(first, first + count), pick, rotate, stop)
    return [_record(*match) for match in played]


def run_matches(
    game: Game,
    seats: Sequence[str],
    seed: int,
    indices: range,
    pick: Sequence[str | None],
    rotate: bool,
    stop: Event | None,
) -> Iterator[tuple[Table, Cells, int, tuple[str, ...]]]:
    """Each game's last state, notes, index and bots. The cells are used again for the next game."""
    names = fill_table(game, seats)
    plans = [plan_named(game, name) for name in names]
    picks, mind = game.picks(pick), Mind(game, plans)
    machine, cells_of = mind.machine, [plan_cells(game, plan) for plan in plans]
    seatings = [
        (
            tuple(_shifted(names, shift)),
            machine.copy([cell for cells in _shifted(cells_of, shift) for cell in cells]),
            machine.copy(_shifted_picks(game, picks, shift)),
        )
        for shift in range(game.players if rotate else 1)
    ]
    cells = machine.state()
    notes = machine.buffer(m.NOTE_CARDS + 2 * game.players * game.lowered.number("WORDS"))
    effort = NATIVE_EFFORT if machine.name == "native" else 0
    for index in indices:
        bots, plan, picked = seatings[index % len(seatings)]
        try:
            machine.call("begin_match", cells, notes, picked, seed, index)
            ended = 0
            while not ended:
                if stop and stop.is_set():
                    return
                ended = machine.call("play_match", cells, *mind.arguments, plan, notes, effort)
        except Fault as fault:
            raise faults.explain(game.lowered, fault, cells, seed, index) from None
        yield Table(machine, cells), notes, index, bots


def _shifted(items: list[T], shift: int) -> list[T]:
    return items[len(items) - shift :] + items[: len(items) - shift]


def _shifted_picks(game: Game, picks: list[int], shift: int) -> list[int]:
    """Only groups that belong to a seat move with it."""
    slots, shifted = game.lowered.layout.slots, list(picks)
    for start, end in zip(slots.family_start, slots.family_start[1:], strict=False):
        if start < end and slots.positions[start].owner is not None:
            shifted[start:end] = _shifted(picks[start:end], shift)
    return shifted


def _record(table: Table, notes: Cells, index: int, bots: tuple[str, ...]) -> Record:
    lowered, players, words = table.lowered, range(len(bots)), table.slots.words
    finished, at = table.cell("STATUS") == k.OVER, lowered.number("KIND")
    fixed = lowered.layout.constants["SLOT_KIND"]
    assert isinstance(fixed, tuple)
    kind_of = table.cells[at : at + table.slots.count] if lowered.number("DRAWS_GROUPS") else fixed

    def kinds(sets: Iterator[int]) -> tuple[frozenset[int], ...]:
        return tuple(frozenset([kind_of[card] for card in each(cards)]) for cards in sets)

    def noted(played: int) -> Iterator[int]:
        return (table.machine.get_set(notes, m.NOTE_CARDS + (2 * p + played) * words) for p in players)

    return Record(
        index,
        finished,
        bots,
        tuple(tuple(group.name for group in table.groups_of(player)) for player in players),
        tuple(group.name for group in table.groups_of(None)),
        tuple(table.cell("SCORES", player) if finished else 0 for player in players),
        tuple(player + 1 for player in each(notes[m.NOTE_WINNERS])),
        table.cell("DECISIONS"),
        table.cell("OFFERED"),
        notes[m.NOTE_TURNS],
        notes[m.NOTE_REAL_CHOICES],
        notes[m.NOTE_LEAD_CHANGES],
        kinds(noted(0)),
        kinds(noted(1)),
        kinds(table.card_set("FIRED", player) for player in players),
    )
