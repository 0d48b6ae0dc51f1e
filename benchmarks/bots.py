"""Measures how strong the bots are: one bot against a table of another, moving round the seats.

python benchmarks/bots.py [--scale FACTOR] [--seed N]
"""

from __future__ import annotations

import argparse
import math
import time
from pathlib import Path
from statistics import fmean, stdev

from gamedef.compiled.thinking import BOTS
from gamedef.pipeline import load
from gamedef.playtest.running.matches import play_matches
from gamedef.runtime.game import Game

GAMES = {
    "villains": "villains",
    "villain-clans": "villain-clans",
    "who-am-i": "who-am-i",
    "hearts": str(Path(__file__).parent / "openspiel" / "hearts.yaml"),
}
MATCHES = [
    ("villains", "smart", "random", 4000),
    ("villain-clans", "smart", "random", 1000),
    ("who-am-i", "smart", "random", 2000),
    ("villains", "search:1000", "search:30", 100),
    ("hearts", "search:1000", "search:30", 400),
]


def row(name: str, game: Game, hero: str, rival: str, games: int, seed: int) -> str:
    seats, began = [hero, *[rival] * (game.players - 1)], time.process_time()
    records = play_matches(game, seats, seed=seed, first=0, count=games, rotate=True)
    pace = 1000 * (time.process_time() - began) / games
    shares = [(1 + r.index % game.players in r.winners) / max(len(r.winners), 1) for r in records]
    error = 1.96 * stdev(shares) / math.sqrt(games)
    unfinished = sum(not record.finished for record in records)
    return f"{name:15}{hero:13}{rival:11}{games:6}{fmean(shares):8.1%} ± {100 * error:4.1f}{unfinished:12}{pace:11.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--scale", type=float, default=1, help="multiplies the numbers of games; 1 by default"
    )
    parser.add_argument("--seed", type=int, default=1, help="1 by default")
    args = parser.parse_args()
    if not 0 < args.scale <= 1000 or not 0 <= args.seed < 2**63:
        parser.error("--scale must be above 0 and at most 1000, and --seed 0 or more")
    games = {name: load(path, players=4, backend="native") for name, path in GAMES.items()}
    for name, game in games.items():
        began = time.process_time()
        game.engine.machine(BOTS)
        print(f"Compiled {name} in {time.process_time() - began:.1f} s")
    print("Four players, so a fair share is 25%. Intervals are 95%; times are CPU time.")
    print(f"{'':15}{'One':13}{'Three':11}{'Games':>6}{'Win share':>15}{'Unfinished':>12}{'ms a game':>11}")
    for name, hero, rival, count in MATCHES:
        print(row(name, games[name], hero, rival, max(4, round(count * args.scale)), args.seed), flush=True)


if __name__ == "__main__":
    main()
