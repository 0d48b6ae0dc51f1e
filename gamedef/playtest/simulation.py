"""Plays a batch of random games and sums it up."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass

from gamedef.backends.machine import Build, Machine
from gamedef.kernel import batches as b
from gamedef.kernel.constants import WHOLE_WIN
from gamedef.kernel.subset import Fault
from gamedef.runtime import faults
from gamedef.runtime.game import Game, check_seed

RANDOM_GAMES = Build(("play_random_games",), pause=False, track=False, narrate=False)
CHUNK_SECONDS = 0.05
"""Native code can't be interrupted, so it comes back this often for Ctrl-C and progress."""
MAX_CHUNK = 100_000
"""Keeps a chunk's sums of squares inside 64 bits."""


@dataclass(frozen=True)
class Spread:
    mean: float
    sd: float


@dataclass(frozen=True)
class SeatResult:
    seat: int
    bot: str
    win_share: float
    score: Spread


@dataclass(frozen=True)
class GroupResult:
    name: str
    games: int
    win_share: float
    score: Spread


@dataclass(frozen=True)
class Summary:
    """Scores and win shares are over the games that finished. `seconds` leaves out compiling."""

    game: str
    games: int
    unfinished: int
    seed: int
    backend: str
    seconds: float
    decisions: Spread
    branching: float
    seats: tuple[SeatResult, ...]
    groups: tuple[GroupResult, ...]


def simulate(
    game: Game,
    games: int,
    *,
    seed: int | None = None,
    pick: Sequence[str | None] = (),
    jobs: int = 1,
    progress: Callable[[int], None] | None = None,
) -> Summary:
    seed, picks, machine = check_seed(seed), game.picks(pick), game.machine(RANDOM_GAMES)
    totals = [0] * _totals_size(machine)
    began, started, size = time.perf_counter(), 0, 1
    running: set[Future[tuple[list[int], float]]] = set()
    with ThreadPoolExecutor(jobs) as pool:
        while running or started < games:
            while started < games and len(running) < jobs:
                count = min(size, games - started)
                running.add(pool.submit(_play, machine, picks, seed, started, count))
                started += count
            done, running = wait(running, return_when=FIRST_COMPLETED)
            for future in done:
                chunk, seconds = future.result()
                totals = [total + part for total, part in zip(totals, chunk, strict=True)]
                size = max(1, min(int(chunk[b.TOTAL_GAMES] * CHUNK_SECONDS / seconds), 8 * size, MAX_CHUNK))
            if progress:
                progress(totals[b.TOTAL_GAMES])
    return summarise(game, totals, seed, machine.name, time.perf_counter() - began, ["random"] * game.players)


def _totals_size(machine: Machine) -> int:
    return b.TOTAL_LINES + b.LINE_SIZE * (machine.lowered.number("PLAYERS") + machine.lowered.number("POOL"))


def _play(machine: Machine, picks: list[int], seed: int, first: int, count: int) -> tuple[list[int], float]:
    cells, totals, began = machine.state(), machine.buffer(_totals_size(machine)), time.perf_counter()
    try:
        machine.call("play_random_games", cells, totals, machine.copy(picks), seed, first, count)
    except Fault as fault:
        raise faults.explain(machine.lowered, fault, cells, seed, first + totals[b.TOTAL_GAMES]) from None
    return totals[:], max(time.perf_counter() - began, 1e-9)


def _spread(count: int, total: int, squares: int) -> Spread:
    if count == 0:
        return Spread(0.0, 0.0)
    return Spread(total / count, math.sqrt((count * squares - total * total) / (count * max(count - 1, 1))))


def summarise(
    game: Game, totals: list[int], seed: int, backend: str, seconds: float, bots: Sequence[str]
) -> Summary:
    def line(number: int) -> tuple[int, float, Spread]:
        at = b.TOTAL_LINES + number * b.LINE_SIZE
        count, wins, score, squares = totals[at : at + b.LINE_SIZE]
        return count, wins / WHOLE_WIN / max(count, 1), _spread(count, score, squares)

    groups = (
        GroupResult(g.name, *line(n)) for n, g in enumerate(game.lowered.layout.slots.pool, game.players)
    )
    games, decisions = totals[b.TOTAL_GAMES], totals[b.TOTAL_DECISIONS]
    return Summary(
        game.name,
        games,
        totals[b.TOTAL_UNFINISHED],
        seed,
        backend,
        seconds,
        _spread(games, decisions, totals[b.TOTAL_DECISIONS_SQUARED]),
        totals[b.TOTAL_OFFERED] / max(decisions, 1),
        tuple(SeatResult(player + 1, bot, *line(player)[1:]) for player, bot in enumerate(bots)),
        tuple(group for group in groups if group.games),
    )
