"""Plays a batch of games and sums it up."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial
from threading import Event

from gamedef.backends.machine import Build, Cells, Machine
from gamedef.bots.bot import Bot
from gamedef.bots.plans import BOTS, Plan, plan_named
from gamedef.bots.roster import bot_named
from gamedef.kernel import batches as b
from gamedef.kernel.constants import WHOLE_WIN
from gamedef.kernel.subset import Fault
from gamedef.playtest.matches import fill_table, run_matches
from gamedef.runtime import faults
from gamedef.runtime.game import Backend, Game, check_seed
from gamedef.runtime.state import State
from gamedef.source.diagnostics import UsageError

RANDOM_GAMES = Build(("play_random_games",), pause=False, track=False, narrate=False)
CHUNK_SECONDS = 0.05
"""Native code can't be interrupted, so it comes back this often for Ctrl-C and progress."""
CLUSTER_CHUNK_SECONDS = 1.0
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


@dataclass(frozen=True)
class _Batch:
    seats: tuple[str | Bot, ...]
    seed: int
    pick: tuple[str | None, ...]


@dataclass(frozen=True)
class _Chunk:
    totals: list[int]
    seconds: float
    backend: str


def simulate(
    game: Game,
    games: int,
    *,
    seats: Sequence[str | Bot] | str | Bot = "random",
    seed: int | None = None,
    pick: Sequence[str | None] = (),
    jobs: int = 1,
    cluster: str | None = None,
    progress: Callable[[int], None] | None = None,
) -> Summary:
    """`seats` has a bot for each seat, or one for all. `cluster` is the address of a Dask scheduler.

    Named bots play inside the kernel. With any `Bot` object, games are played one by one through `State`.
    """
    if games < 1 or jobs < 1:
        raise UsageError("`games` and `jobs` must be at least 1.")
    bots = fill_table(game, [seats] if isinstance(seats, str | Bot) else seats)
    batch, build = _Batch(tuple(bots), check_seed(seed), tuple(pick)), _build_for(game, bots)
    game.picks(pick)
    if cluster is not None:
        from gamedef.playtest.cluster import cluster_executor

        if build is None:
            raise UsageError("Only named bots can play on a cluster.", "Give `seats` as names.")
        with cluster_executor(cluster) as workers:
            play = partial(_play_bundle, game.definition.bundle, game.backend, batch)
            whole = _gather(workers, 2 * workers.jobs, play, games, CLUSTER_CHUNK_SECONDS, progress)
    else:
        # Compiling now keeps it out of the time.
        for bot in bots if build is None else ():
            (bot_named(game, bot) if isinstance(bot, str) else bot).prepare(game)
        jobs = jobs if build and game.machine(build).name == "native" else 1
        stop = Event()
        with ThreadPoolExecutor(jobs) as pool:
            try:
                whole = _gather(pool, jobs, partial(_play, game, batch, stop), games, CHUNK_SECONDS, progress)
            finally:
                stop.set()
    names = [bot if isinstance(bot, str) else bot.name for bot in bots]
    return summarise(game, whole.totals, batch.seed, whole.backend, whole.seconds, names)


def _build_for(game: Game, seats: Sequence[str | Bot]) -> Build | None:
    """None if some bot lives in Python."""
    for seat in seats:
        if not isinstance(seat, str | Bot):
            raise UsageError(f"{seat!r} is not a bot.", "Give a bot's name, or an instance of a `Bot` class.")
    plans = [plan_named(game, seat) for seat in seats if isinstance(seat, str)]
    if len(plans) < len(seats):
        return None
    return RANDOM_GAMES if set(plans) == {Plan()} else BOTS


def _gather(
    pool: Executor,
    jobs: int,
    play: Callable[[int, int], _Chunk],
    games: int,
    pace: float,
    progress: Callable[[int], None] | None,
) -> _Chunk:
    """Hands out chunks sized to take `pace` seconds, and adds them up."""
    totals: list[int] = []
    began, started, size = time.perf_counter(), 0, 1
    running: dict[Future[_Chunk], int] = {}
    while running or started < games:
        while started < games and len(running) < jobs:
            count = min(size, games - started)
            running[pool.submit(play, started, count)] = started
            started += count
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            if isinstance(future.exception(), faults.PlayError):
                # The fault to report is the batch's first, however many jobs there are.
                for earlier in running:
                    earlier.result()
            chunk = future.result()
            del running[future]
            totals = (
                [sum(pair) for pair in zip(totals, chunk.totals, strict=True)] if totals else chunk.totals
            )
            size = max(1, min(int(chunk.totals[b.TOTAL_GAMES] * pace / chunk.seconds), 8 * size, MAX_CHUNK))
        if progress:
            progress(totals[b.TOTAL_GAMES])
    return _Chunk(totals, time.perf_counter() - began, chunk.backend)


def _play_bundle(
    bundle: Mapping[str, object], backend: Backend, batch: _Batch, first: int, count: int
) -> _Chunk:
    from gamedef.playtest.cluster import game_from_bundle

    return _play(game_from_bundle(bundle, backend), batch, Event(), first, count)


def _play(game: Game, batch: _Batch, stop: Event, first: int, count: int) -> _Chunk:
    build = _build_for(game, batch.seats)
    machine = game.machine(build) if build else game.interpreter
    lines = game.players + game.lowered.number("POOL")
    totals, began = machine.buffer(b.TOTAL_LINES + b.LINE_SIZE * lines), time.perf_counter()
    backend, indices = machine.name, range(first, first + count)
    if build is RANDOM_GAMES:
        _play_random(game, machine, totals, batch, first, count)
    elif build is BOTS:
        names = [str(seat) for seat in batch.seats]
        for table, *_ in run_matches(game, names, batch.seed, indices, batch.pick, False, stop):
            machine.call("add_game", table.cells, totals)
    else:
        backend = _play_through_states(game, totals, batch, indices, stop)
    return _Chunk(totals[:], max(time.perf_counter() - began, 1e-9), backend)


def _play_random(game: Game, machine: Machine, totals: Cells, batch: _Batch, first: int, count: int) -> None:
    cells, picks = machine.state(), machine.copy(game.picks(batch.pick))
    try:
        machine.call("play_random_games", cells, totals, picks, batch.seed, first, count)
    except Fault as fault:
        raise faults.explain(game.lowered, fault, cells, batch.seed, first + totals[b.TOTAL_GAMES]) from None


def _play_through_states(game: Game, totals: Cells, batch: _Batch, indices: range, stop: Event) -> str:
    """Gives the name of the back end that ran the rules."""
    bots = [bot_named(game, seat) if isinstance(seat, str) else seat for seat in batch.seats]
    for index in indices:
        state = game.start(batch.seed, batch.pick, index)
        while (seat := state.to_move) is not None and not stop.is_set():
            state.apply(bots[seat - 1].choose(state.view(seat)))
        if stop.is_set():
            break
        _add_state(totals, state)
    return state._table.machine.name


def _add_state(totals: Cells, state: State) -> None:
    """As the kernel's `add_game` does."""
    table, winners = state._table, state.winners()
    decisions = table.cell("DECISIONS")
    totals[b.TOTAL_GAMES] += 1
    totals[b.TOTAL_UNFINISHED] += not winners
    totals[b.TOTAL_DECISIONS] += decisions
    totals[b.TOTAL_DECISIONS_SQUARED] += decisions * decisions
    totals[b.TOTAL_OFFERED] += table.cell("OFFERED")
    for player, score in enumerate(state.scores() if winners else ()):
        share = WHOLE_WIN // len(winners) * (player + 1 in winners)
        groups = (state.game.players + table.slots.pool.index(group) for group in table.groups_of(player))
        for line in (player, *groups):
            state.game.interpreter.call("add_result", totals, line, share, score)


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
