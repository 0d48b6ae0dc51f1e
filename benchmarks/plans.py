"""Measures the search for short readable plans. It is never shown the strategies that it is measured against.

python benchmarks/plans.py                        Kingdom, Pig and Belfry
python benchmarks/plans.py GAME... [--seeds 3]    any games, against each of their strategies
python benchmarks/plans.py --against money GAME   the search is also given that bot to beat
"""

from __future__ import annotations

import argparse
import time
from pathlib import Path
from statistics import fmean

from gamedef.bots.agendas.search import find_agenda
from gamedef.bots.plans import plan_named
from gamedef.compiled.totals import WHOLE_WIN
from gamedef.pipeline import load
from gamedef.playtest.running.matches import play_matches
from gamedef.runtime.game import Game

GAMES = [
    Path(__file__).parent / "games" / name for name in ("kingdom.yaml", "pig.yaml", "belfry/belfry.yaml")
]


def win_share(game: Game, bot: str, rival: str, games: int) -> float:
    seats = [bot, *[rival] * (game.players - 1)]
    records = play_matches(game, seats, seed=1000, first=0, count=games, rotate=True)
    return fmean(r.share * (1 + r.index % game.players in r.winners) / WHOLE_WIN for r in records)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", default=GAMES, metavar="GAME")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--games", type=int, default=1000, help="against each strategy")
    parser.add_argument("--effort", type=float, default=1)
    parser.add_argument("--against", action="append", default=[])
    args = parser.parse_args()
    for game in map(load, args.files):
        opponents = [plan_named(game, name) for name in args.against]
        began = time.process_time()
        find_agenda(game, opponents, effort=0.0001)
        print(f"{game.name}: ready in {time.process_time() - began:.1f} s")
        for seed in range(1, args.seeds + 1):
            began = time.process_time()
            find = find_agenda(game, opponents, seed=seed, effort=args.effort)
            took = time.process_time() - began
            rivals = [each.name for each in game.manifest.strategies] or ["random"]
            shares = (
                f"{win_share(game, find.name, rival, args.games):.1%} against {rival}" for rival in rivals
            )
            print(f"  seed {seed}, {took:.1f} s: {', '.join(shares)}\n    {'; '.join(find.text)}", flush=True)


if __name__ == "__main__":
    main()
