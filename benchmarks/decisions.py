"""What a decision of random play costs in each shipped game, against one of Hearts.

    python benchmarks/decisions.py [GAME[:PLAYERS]...]

Processor time on one core, without compiling, and with each game's deal shared among its decisions. A game and Hearts
take turns for five rounds, and the figure is the median of their ratios. The target is at most 20.
"""

import statistics
import sys
import time

import gamedef
from gamedef.definitions.files.headers import shipped_games

ROUNDS, DECISIONS = 5, 500_000


def nanoseconds(game: gamedef.Game) -> float:
    games = round(DECISIONS / gamedef.simulate(game, 50, seed=1, jobs=1).decisions.mean)
    began = time.process_time()
    summary = gamedef.simulate(game, games, seed=1, jobs=1)
    return (time.process_time() - began) * 1e9 / (games * summary.decisions.mean)


def main() -> None:
    hearts = gamedef.load("hearts", backend="native")
    for wanted in sys.argv[1:] or shipped_games():
        name, _, players = wanted.partition(":")
        game = gamedef.load(name, players=int(players) if players else None, backend="native")
        rounds = [(nanoseconds(game), nanoseconds(hearts)) for _ in range(ROUNDS)]
        cost = statistics.median(own for own, _ in rounds)
        ratio = statistics.median(own / other for own, other in rounds)
        print(f"{name:16} {game.players} players {cost:7,.0f} ns {ratio:6.1f} times Hearts", flush=True)


if __name__ == "__main__":
    main()
