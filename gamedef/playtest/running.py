"""Plays a study's games in batches, here or on a cluster, until they are done or time is up.

Batches are added up in order. Whenever a run stops it has therefore played games 0 to n - 1 of its seed,
at every table, and asking for n games gives the same tallies again.
"""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Event
from typing import Literal

from gamedef.playtest.cluster import cluster_executor, game_from_bundle
from gamedef.playtest.matches import Record, play_matches
from gamedef.playtest.study import Lineup, Study
from gamedef.playtest.tallies import Tally, fold
from gamedef.runtime.game import Backend, Game

SKILL_EVERY = 8
"""Skill shows in far fewer games than balance does, so its tables play one game for this many."""
BATCH_SECONDS = 0.25
CLUSTER_BATCH_SECONDS = 1.0
MAX_BATCH = 1000
"""A batch's records are all in memory until it is folded."""

Place = tuple[int, str]
"""A setting's number, and one of its tables: `main`, `without_packs`, `skill_0` or `skill_1`."""
Stop = Literal["games", "time", "interrupt"]


@dataclass(frozen=True)
class Played:
    games: int
    tallies: Mapping[Place, Tally]
    """The pairs in `main` are with the first setting's games; those in `without_packs` are with `main`."""

    def __add__(self, other: Played) -> Played:
        tallies = {place: self.tallies.get(place, Tally()) + each for place, each in other.tallies.items()}
        return Played(self.games + other.games, tallies)


@dataclass(frozen=True)
class _Order:
    """What to play at one table. For a cluster, the game is given as its bundle."""

    place: Place
    game: Game | Mapping[str, object]
    backend: Backend
    seats: tuple[str, ...]
    pick: tuple[str | None, ...]
    every: int
    against: Place | None


def _orders(study: Study, bundled: bool) -> Iterator[_Order]:
    def order(place: Place, lineup: Lineup, against: Place | None = None, every: int = 1) -> _Order:
        game = lineup.game.definition.bundle if bundled else lineup.game
        return _Order(place, game, lineup.game.backend, lineup.seats, lineup.pick, every, against)

    for number, setting in enumerate(study.settings):
        yield order((number, "main"), setting.lineup, (0, "main") if number else None)
        if setting.without_packs:
            yield order((number, "without_packs"), setting.without_packs, (number, "main"))
        for rung, lineup in enumerate(setting.skill_lineups):
            yield order((number, f"skill_{rung}"), lineup, every=SKILL_EVERY)


def _play(
    orders: Sequence[_Order], seed: int, first: int, count: int, stop: Event | None
) -> tuple[Played, float]:
    began = time.perf_counter()
    records: dict[Place, list[Record]] = {}
    tallies = {}
    for order in orders:
        game = order.game if isinstance(order.game, Game) else game_from_bundle(order.game, order.backend)
        start, end = -(-first // order.every), -(-(first + count) // order.every)
        records[order.place] = play_matches(
            game,
            order.seats,
            seed=seed,
            first=start,
            count=end - start,
            pick=order.pick,
            rotate=True,
            stop=stop,
        )
        if stop and stop.is_set():
            raise CancelledError
        against = records[order.against] if order.against else ()
        tallies[order.place] = fold(records[order.place], game.definition.winner == "highest", against)
    return Played(count, tallies), time.perf_counter() - began


@contextmanager
def _workers(jobs: int, cluster: str | None) -> Iterator[tuple[Executor, int, Event | None]]:
    """Also gives how many batches run at once, and what calls off those that are still running here."""
    if cluster is not None:
        with cluster_executor(cluster) as remote:
            yield remote, remote.jobs, None
        return
    pool, stop = ThreadPoolExecutor(jobs), Event()
    try:
        yield pool, jobs, stop
    finally:
        stop.set()
        pool.shutdown(wait=False, cancel_futures=True)


def run_study(
    study: Study,
    games: int,
    seed: int,
    *,
    seconds: float | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    progress: Callable[[int, float], None] | None = None,
) -> tuple[Played, Stop]:
    """`seconds` count from the end of the first game, which also waits for the compiler.

    `progress` is given the games played and the part of the run that is done. Ctrl-C ends the run with the
    games so far, if there are any.
    """
    orders = tuple(_orders(study, bundled=cluster is not None))
    pace = BATCH_SECONDS if cluster is None else CLUSTER_BATCH_SECONDS
    played, started, size, deadline = Played(0, {}), 0, 1, math.inf
    running: deque[Future[tuple[Played, float]]] = deque()
    try:
        with _workers(jobs, cluster) as (pool, jobs, stop):
            while played.games < games:
                while started < games and len(running) < 2 * jobs:
                    count = min(size, games - started)
                    running.append(pool.submit(_play, orders, seed, started, count, stop))
                    started += count
                if wait([running[0]], timeout=0.1).done:
                    batch, took = running.popleft().result()
                    if not played.games and seconds is not None:
                        deadline = time.monotonic() + seconds
                    played += batch  # one assignment, so Ctrl-C can't leave half a batch counted
                    size = max(1, min(int(batch.games * pace / max(took, 1e-6)), 4 * batch.games, MAX_BATCH))
                left = deadline - time.monotonic()
                if left <= 0 and played.games < games:
                    return played, "time"
                if progress:
                    progress(played.games, max(played.games / games, 1 - left / (seconds or 1)))
    except KeyboardInterrupt:
        if not played.games:
            raise
        return played, "interrupt"
    return played, "games"
