"""The compiler's own targets: speed against the interpreter, cores, large pools and compile times.

    python benchmarks/engine.py [PART...]

Each part prints its figures beside their targets. Run it on a quiet machine.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import gamedef
from gamedef.backends.processor import why_unavailable
from gamedef.compiled.batches import RANDOM_GAMES
from gamedef.definitions.files.headers import shipped_games

os.environ["GAMEDEF_CACHE"] = "off"
ROUNDS = 5


def rates(*runs: tuple[gamedef.Game, int, int]) -> list[float]:
    """Games a second for each (game, games, jobs): the median of rounds taken in turn."""
    rounds = [
        [games / gamedef.simulate(game, games, seed=1, jobs=jobs).seconds for game, games, jobs in runs]
        for _ in range(ROUNDS)
    ]
    return [sorted(column)[ROUNDS // 2] for column in zip(*rounds, strict=True)]


def compiled(name: str, packs: tuple[Path, ...] = ()) -> tuple[gamedef.Game, float]:
    """The game, and the seconds from its YAML to machine code."""
    why_unavailable()
    began = time.perf_counter()
    game = gamedef.load(name, packs=packs, backend="native")
    game.engine.machine(RANDOM_GAMES)
    return game, time.perf_counter() - began


def speed() -> None:
    game, _ = compiled("villains")
    slow, one, two = rates(
        (gamedef.load("villains", backend="interpreter"), 100, 1), (game, 200_000, 1), (game, 400_000, 2)
    )
    print(f"Villains, interpreter      {slow:10,.0f} games a second")
    print(f"Villains, native           {one:10,.0f} games a second (target 100,000)")
    print(f"  against the interpreter  {one / slow:10.0f} times (target 50)")
    print(f"  --jobs 2 against 1       {two / one:10.2f} times (target 1.7)")


def compiling() -> None:
    for name in shipped_games():
        print(f"Compiling {name:16} {compiled(name)[1]:10.2f} s (target {1.5 if name == 'villains' else 2})")


def pool() -> None:
    """A hundred villains, each with an effect of its own and every fifth with an ability."""
    effects = [
        "choose victim in opponents where victim.pile: draw {n} % 2 + 1 from victim.pile to me.hand",
        "flip tops where it.number == {n} % 6 + 1",
        "for p in opponents where count(p.pile) > {n} % 9: move random(p.hand) to p.forced",
        "move showing where it.number > {n} % 6 to spent",
    ]
    lines = ["gamedef: 1", "pack: crowd", "for: villains", "villains:"]
    for n in range(94):
        lines += [f"  - name: Villain {n}", f"    hero: Hero {n}", "    cards:", f"      - name: Power {n}"]
        lines += ["        copies: 2", "        effect: |", f"          {effects[n % 4].format(n=n)}"]
        if n % 5 == 0:
            lines += ["    abilities:", "      - {modify: hand_size, if: player == me, to: value + 1}"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "crowd.yaml").write_text("\n".join(lines))
        crowd, seconds = compiled("villains", (Path(folder, "crowd.yaml"),))
    six, hundred = rates((compiled("villains")[0], 100_000, 1), (crowd, 100_000, 1))
    print(f"100 villains, compiling    {seconds:10.2f} s (target 5)")
    print(f"  speed against six        {hundred / six:10.2f} times (target 0.5)")


PARTS: dict[str, Callable[[], None]] = {part.__name__: part for part in (speed, pool, compiling)}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
