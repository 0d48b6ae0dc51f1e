"""How the cost of a person's game grows with its length and with its cards, as ratios in one run.

    python benchmarks/growth.py

A person types 1 at every prompt of `gamedef run --save`, through a pipe. Times are the processor's, for the whole
command on a warm cache. Exits with 1 if a limit is passed. It needs Linux or macOS.
"""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from pathlib import Path

MOST_TIMES = 15
MOST_MEGABYTES = 100
LONG = """
gamedef: 1
game: long
players: 2
variables: {last: {}}
flow: |
  repeat MOVES times:
    seat(1) choose number in 1..2:
      last = number
score: last
"""
DEAL = """
gamedef: 1
game: deal
players: 2
card: {n: {type: number}}
cards: [{name: "c{n}", for_each: {n: 1..CARDS}}]
zones: {deck: {seen_by: nobody}, hand: {per: player, seen_by: owner, ordered: false}, pile: {}}
actions:
  play: {choose: {card: me.hand}, do: move card to pile}
setup: |
  move cards to deck
  shuffle deck
  for p in players:
    draw 3 from deck to p.hand
flow: |
  take turns until count(pile) == MOVES:
    act play
    draw 1 from deck to me.hand
score: count(me.hand)
"""


def cost(*arguments: str, typed: int = 0) -> tuple[float, float]:
    """Seconds, and the peak in megabytes."""
    Path("typed").write_text("1\n" * typed)
    with open("typed") as keys:
        command = [sys.executable, "-m", "gamedef_cli", "run", *arguments]
        child = subprocess.Popen(command, stdin=keys, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"`gamedef run {' '.join(arguments)}` failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def seconds(text: str, moves: int, cards: int = 0, seats: str = "human,random") -> float:
    Path("game.yaml").write_text(text.replace("MOVES", str(moves)).replace("CARDS", str(cards)))
    table = ("game.yaml", "--seats", seats, "--seed", "1", "--save", "game.json")
    cost("game.yaml", "--seats", "human,random")
    Path("game.json").unlink(missing_ok=True)  # or it would be replayed, to see whether it may be replaced
    return cost(*table, typed=moves)[0]


def main() -> int:
    pairs = {
        "100 and 1,000 moves": (seconds(LONG, 100), seconds(LONG, 1000)),
        "100 and 1,000 cards, 90 moves": (seconds(DEAL, 90, 100), seconds(DEAL, 90, 1000)),
        "Both at once, between bots": (seconds(DEAL, 90, 100, "random"), seconds(DEAL, 900, 1000, "random")),
        "Both at once": (seconds(DEAL, 90, 100), seconds(DEAL, 900, 1000)),
        "900 and 9,000 moves": (seconds(LONG, 900), seconds(LONG, 9000)),
    }
    for name, (small, large) in pairs.items():
        print(f"{name}: {small:.1f} s and {large:.1f} s, {large / small:.1f} times (at most {MOST_TIMES})")
    megabytes = cost("--resume", "game.json")[1]
    print(f"Resuming a save of 9,000 moves: {megabytes:.0f} MB (at most {MOST_MEGABYTES})")
    return megabytes > MOST_MEGABYTES or any(large > MOST_TIMES * small for small, large in pairs.values())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        sys.exit(main())
