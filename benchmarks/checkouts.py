"""Compares two checkouts of gamedef side by side: compiling, training and play, and whether they give the same.

    python benchmarks/checkouts.py OLD NEW [GAME...] [--rounds 3] [--only WORD...]

Each figure is the least processor time of its rounds, which the checkouts take in turn with the cache off. It exits
with 1 if their weights, games or counts differ. Run it on a quiet machine. `--only` keeps the parts whose names hold
one of its words. For games with hundreds of cards, name benchmarks/games/kingdom.yaml and belfry/belfry.yaml.
"""

import argparse
import gc
import hashlib
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Event

GAMES = ("kuhn-poker", "villains", "hearts")


def measure(name: str, only: list[str]) -> dict[str, tuple[float, str]]:
    """In the checkout that is on the path: each part's seconds, and a hash of what it gave."""
    import gamedef
    from gamedef.compiled.batches import RANDOM_GAMES, Matches, random_totals
    from gamedef.compiled.features import FeatureReader
    from gamedef.compiled.learning import LEARNERS, Training, networks
    from gamedef.compiled.thinking import BOTS, Plan

    found = {}

    def timed(part: str, work: Callable[[], object], compares: bool = True) -> None:
        if not any(word in part for word in only):
            return
        gc.collect()
        gc.freeze()  # or a full collection, as long as a small part, lands in one of them by chance
        began = time.process_time()
        result = work()
        seconds = time.process_time() - began
        found[part] = seconds, hashlib.sha256(repr(result).encode()).hexdigest() if compares else ""

    def play(game: gamedef.Game, plan: Plan, decisions: int) -> object:
        matches = Matches(game.engine, [[plan] * game.manifest.players], lambda _: game.picks(), 1, Event())
        records = list(matches.records(range(max(int(decisions / length), 1))))
        return records, matches.card_counts(), matches.choice_counts()

    def rank(bot: str) -> object:
        views = [(state := slow.start(seed)).view(state.to_move) for seed in range(4)]
        return [[odds for _, odds in gamedef.bot_named(slow, bot).rank(view)] for view in views]

    def by_hand() -> object:
        state, made = slow.start(1), []
        while not state.is_over and len(made) < 300:
            view = state.view(state.to_move)
            state.apply(move := gamedef.RandomBot().choose(view))
            made.append((move.label, [[card.name for card in zone.cards] for zone in view.zones]))
        return made

    def features() -> object:
        reader, world = FeatureReader(slow.engine), slow.start(1).world
        return [reader.rows(world, 0, False) for _ in range(500)]

    game, slow = gamedef.load(name, backend="native"), gamedef.load(name, backend="interpreter")
    builds = {"random games": RANDOM_GAMES, "random matches, search": BOTS, "learned": LEARNERS}
    for part, build in builds.items():
        timed(f"compiling {part}", partial(game.engine.machine, build), compares=False)
    length = random_totals(game.engine, game.picks(), 1, range(200)).of("decisions").average().mean
    training = Training(0.1)
    timed(
        "training for learned", lambda: hashlib.sha256(networks(game.engine, (training,), Event())).digest()
    )
    timed("random games", lambda: random_totals(game.engine, game.picks(), 1, range(int(5e6 / length))))
    timed("random matches", lambda: play(game, Plan(), 100_000))
    timed("learned", lambda: play(game, Plan(training=training), 40_000))
    timed("search", lambda: play(game, Plan(simulations=100), 1000))
    timed("views, interpreted", by_hand)
    timed("smart, interpreted", lambda: rank("smart"))
    timed("search, interpreted", lambda: rank("search:100"))
    timed("features, interpreted", features)
    return found


def measured_in(checkout: Path, name: str, only: list[str]) -> dict[str, tuple[float, str]]:
    env = {**os.environ, "PYTHONPATH": str(checkout.resolve()), "GAMEDEF_CACHE": "off"}
    return json.loads(subprocess.check_output([sys.executable, __file__, "--measure", name, *only], env=env))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", nargs="+", default=[""])
    args, differ = parser.parse_args(), False
    for name in args.games:
        rounds = [
            [measured_in(each, name, args.only) for each in (args.old, args.new)] for _ in range(args.rounds)
        ]
        print(f"{Path(name).stem:36}{'old':>8}{'new':>8}{'ratio':>8}")
        for part in rounds[0][0]:
            old, new = (min(each[side][part][0] for each in rounds) for side in (0, 1))
            hashes = {found[part][1] for each in rounds for found in each}
            differ |= len(hashes) > 1
            verdict = "DIFFERENT" if len(hashes) > 1 else "the same" if any(hashes) else ""
            print(f"  {part:34}{old:8.3f}{new:8.3f}{new / old:8.2f}  {verdict}", flush=True)
    return differ


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        print(json.dumps(measure(sys.argv[2], sys.argv[3:])))
    else:
        sys.exit(main())
