"""Times random games here and in OpenSpiel, alternately on one core, and prints the ratios.

    python benchmarks/versus_openspiel.py [GAME ...] [--rounds N] [--seconds S]

Both sides play whole games, the deal included: gamedef through `simulate`, OpenSpiel through
`pyspiel.evaluate_bots` with its C++ random bots. Compiling is timed apart. Times are CPU time, so that other
work on the machine disturbs them less. Each round gives one ratio, and the median is reported.

The target is 16 times OpenSpiel, and the aim 25. `evaluate_bots` has a cost of its own for each game, which is most of
the time in the two pokers, so their ratios say little about the engines.
"""

from __future__ import annotations

import argparse
import os
import platform
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from statistics import median

import pyspiel

from gamedef.pipeline import load
from gamedef.playtest.running.simulation import simulate

DECKS = Path(__file__).parent / "openspiel"
GAMES = ["hearts", "oh-hell", "crazy-eights", "go-fish", "goofspiel", "kuhn-poker", "leduc-poker"]

Batch = Callable[[int], object]
"""Plays so many games."""


def gamedef_batch(name: str) -> Batch:
    game, seeds = load(DECKS / f"{name}.yaml", backend="native"), count(1)
    simulate(game, 1, seed=0)
    return lambda games: simulate(game, games, seed=next(seeds), jobs=1)


def openspiel_batch(name: str) -> Batch:
    game = pyspiel.load_game(name.replace("-", "_"))
    bots = [pyspiel.make_uniform_random_bot(player, player + 1) for player in range(game.num_players())]

    def play(games: int) -> None:
        for seed in range(games):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)

    return play


def rate(batch: Batch, games: int) -> float:
    began = time.process_time()
    batch(games)
    return games / max(time.process_time() - began, 1e-6)


def games_in(seconds: float, batch: Batch) -> int:
    """Finding the size of a round also warms the code up."""
    games = 100
    while (speed := rate(batch, games)) * seconds > games * 8:
        games *= 4
    return max(1, int(speed * seconds))


def row(name: str, rounds: int, seconds: float) -> str:
    began = time.process_time()
    ours = gamedef_batch(name)
    compiling = time.process_time() - began
    theirs = openspiel_batch(name)
    our_games, their_games = games_in(seconds, ours), games_in(seconds, theirs)
    pairs = [(rate(ours, our_games), rate(theirs, their_games)) for _ in range(rounds)]
    here, there = map(median, zip(*pairs, strict=True))
    ratios = [one / other for one, other in pairs]
    spread = f"{min(ratios):.1f} to {max(ratios):.1f}"
    return f"{name:13}{here:12,.0f}{there:12,.0f}{median(ratios):8.1f}{spread:>15}{compiling:9.2f} s"


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.processor() or platform.machine())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="GAME", help=f"any of {', '.join(GAMES)}; all by default")
    parser.add_argument("--rounds", type=int, default=5, help="5 by default")
    parser.add_argument("--seconds", type=float, default=0.5, help="for each side in a round; 0.5 by default")
    args = parser.parse_args()
    if unknown := [name for name in args.names if name not in GAMES]:
        parser.error(f"there is no game {unknown[0]}; use {', '.join(GAMES)}")
    if args.rounds < 1 or not 0 < args.seconds <= 600:
        parser.error("--rounds must be 1 or more, and --seconds above 0 and at most 600")
    os.environ["GAMEDEF_CACHE"] = "off"
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print(f"Games a second on one core of {processor()}, Python {platform.python_version()}")
    print(f"{'':13}{'gamedef':>12}{'OpenSpiel':>12}{'Ratio':>8}{'Range':>15}{'Compiling':>11}")
    for name in args.names or GAMES:
        print(row(name, args.rounds, args.seconds), flush=True)


if __name__ == "__main__":
    main()
