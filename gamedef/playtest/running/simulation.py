"""Plays many games and sums them up."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import partial
from operator import add
from threading import Event

from gamedef.batches.runner import Run, Work, run_batches
from gamedef.bots.bot import Bot
from gamedef.bots.plans import plan_named
from gamedef.bots.roster import bot_named, learn_to_play
from gamedef.compiled.batches import RANDOM_GAMES, random_totals, world_totals
from gamedef.compiled.thinking import Plan, build_for
from gamedef.compiled.totals import WHOLE_WIN, Average, Sums, Totals
from gamedef.compiled.world import World
from gamedef.playtest.running.matches import Lineup, fill_table
from gamedef.runtime.game import Game, check_seed
from gamedef.source.diagnostics import UsageError

PACE = 0.05
"""A batch of random games can't be interrupted, so it takes only this many seconds."""


@dataclass(frozen=True)
class SeatResult:
    seat: int
    bot: str
    win_share: float
    score: Average


@dataclass(frozen=True)
class GroupResult:
    name: str
    games: int
    win_share: float
    score: Average


@dataclass(frozen=True)
class SideResult:
    name: str
    win_share: float
    """Of the games in which anyone was on it."""


@dataclass(frozen=True)
class Summary:
    """Scores and win shares are over the games that finished. `seconds` leaves out compiling."""

    game: str
    games: int
    unfinished: int
    seed: int
    backend: str
    seconds: float
    decisions: Average
    branching: float
    seats: tuple[SeatResult, ...]
    groups: tuple[GroupResult, ...]
    sides: tuple[SideResult, ...] = ()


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
    learning: Callable[[float], None] | None = None,
) -> Summary:
    """`seats` has a bot for each seat, or one for all. `cluster` is the address of a Dask scheduler.

    Named bots play inside the kernel. With any `Bot` object, games are played one by one through `State`.
    `learning` is given the part of the learners' training that is done.
    """
    if games < 1 or jobs < 1:
        raise UsageError("`games` and `jobs` must be at least 1.")
    seats, seed = fill_table(game, [seats] if isinstance(seats, str | Bot) else seats), check_seed(seed)
    bots = [_as_bot(game, seat, seed) for seat in seats]
    names = tuple(seat if isinstance(seat, str) else seat.name for seat in seats)
    lineup = Lineup(game, names, tuple(pick), rotate=False, league_seed=seed)
    game.picks(pick)
    # Compiling here keeps it out of the time; and only native code gains from threads.
    work: Work[Totals]
    if all(isinstance(seat, str) for seat in seats):
        at_random = all(plan_named(game, name) == Plan() for name in names)
        build = RANDOM_GAMES if at_random else build_for(lineup.plans())
        if cluster is None:
            learn_to_play(game, names, jobs, learning, seed)
        work = partial(_play_at_random if at_random else _play_matches, lineup, seed)
        if cluster is None and game.engine.machine(build).name != "native":
            jobs = 1
    elif cluster is None:
        for bot in bots:
            bot.prepare(game)
        work, jobs = partial(_play_with_objects, lineup, bots, seed), 1
    else:
        raise UsageError("Only named bots can play on a cluster.", "Give `seats` as names.")
    tell = (lambda played, _: progress(played)) if progress else None
    run = run_batches(work, add, games, jobs=jobs, cluster=cluster, pace=PACE, progress=tell)
    if run.stopped_by == "interrupt":
        raise KeyboardInterrupt
    return _summary(lineup, seed, run)


def _as_bot(game: Game, seat: str | Bot, seed: int) -> Bot:
    if not isinstance(seat, str | Bot):
        raise UsageError(f"{seat!r} is not a bot.", "Give a bot's name, or an instance of a `Bot` class.")
    return bot_named(game, seat, seed) if isinstance(seat, str) else seat


def _play_at_random(lineup: Lineup, seed: int, games: range, stop: Event) -> Totals:
    return random_totals(lineup.game.engine, lineup.game.picks(lineup.pick), seed, games)


def _play_matches(lineup: Lineup, seed: int, games: range, stop: Event) -> Totals:
    return lineup.matches(seed, stop).totals(games)


def _play_with_objects(lineup: Lineup, bots: Sequence[Bot], seed: int, games: range, stop: Event) -> Totals:
    def play(index: int) -> World:
        state = lineup.game.start(seed, lineup.pick, index)
        while (seat := state.to_move) is not None:
            if stop.is_set():
                raise CancelledError
            state.apply(bots[seat - 1].choose(state.view(seat)))
        return state.world

    return world_totals(lineup.game.engine, map(play, games))


def _summary(lineup: Lineup, seed: int, run: Run[Totals]) -> Summary:
    def result(wins: Sums, score: Sums) -> tuple[float, Average]:
        return wins.total / WHOLE_WIN / max(wins.games, 1), score.average()

    totals, of = run.result, run.result.of
    return Summary(
        game=lineup.game.name,
        games=run.games,
        unfinished=of("unfinished").total,
        seed=seed,
        backend="native" if totals.counts["backend", "native"] else "interpreter",
        seconds=run.seconds,
        decisions=of("decisions").average(),
        branching=totals.branching,
        seats=tuple(
            SeatResult(seat + 1, bot, *result(of("seat_wins", seat), of("seat_score", seat)))
            for seat, bot in enumerate(lineup.seats)
        ),
        groups=tuple(
            GroupResult(group.name, wins.games, *result(wins, of("group_score", group.family, group.name)))
            for group in lineup.game.manifest.pool
            if (wins := of("group_wins", group.family, group.name)).games
        ),
        sides=tuple(
            SideResult(side, of("side_wins", side).average(WHOLE_WIN).mean)
            for side in lineup.game.manifest.sides
        ),
    )
