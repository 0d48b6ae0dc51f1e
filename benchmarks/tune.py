"""How long tuning takes, and whether its answers hold. Nothing is cached beforehand.

python benchmarks/tune.py [options|belfry|plants] [--seed N] [--jobs N] [--seats BOT] [--runs N]

options  Tunes three options of ten values each in a pack for Villains. A full grid's cost is that of one setting,
         with one training and the games of a confirmation, times their number. That run checks the answer too.
belfry   Reprices a copy of Belfry, and playtests it with another seed.
plants   Reprices games with faults planted at random, in which each card's fair price is known.
"""

from __future__ import annotations

import argparse
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import gamedef

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from planted_games import SHAPES, planted

VILLAINS = ("villains", "--pack", Path(__file__).with_name("tune.yaml"))
BELFRY = Path(__file__).parent / "games/belfry"


def run(command: str, *words: object) -> tuple[dict[str, Any], float, float]:
    """The report, the seconds that it took, and the processor's."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    line = [sys.executable, "-m", "gamedef_cli", command, "--format", "json", *words]
    began, before = time.perf_counter(), used()
    done = subprocess.run(list(map(str, line)), stdout=subprocess.PIPE)
    return json.loads(done.stdout), time.perf_counter() - began, used() - before


def options(args: argparse.Namespace, folder: Path) -> None:
    seats = ["--seats", args.seats] if args.seats else []
    report, seconds, processor = run("tune", *VILLAINS, "--seed", args.seed, "--jobs", args.jobs, *seats)
    print(f"{report['before']['values']} -> {report['best']}, {'met' if report['met'] else 'NOT MET'}")
    print(
        f"{report['settings']} settings, {report['games']:,} games: {seconds:.0f} s, {processor:.0f} s of CPU"
    )

    bot = report["bots"][0]
    settings = [word for name, value in report["best"].items() for word in ("--set", f"{name}={value}")]
    table = [
        "--seats",
        bot,
        "--games",
        report["after"]["games"],
        "--seed",
        args.seed + 1,
        "--jobs",
        args.jobs,
    ]
    check, _, each = run("simulate", *VILLAINS, *table, *settings)
    shares = {group["name"]: group["win_share"] for group in check["groups"]}
    for old, new in zip(report["before"]["figures"], report["after"]["figures"], strict=True):
        print(
            f"{new['name']}: {old['value']:.1%} -> {new['value']:.1%}; {shares[new['name']]:.1%} in the check"
        )
    print(
        f"A grid of {report['grid']:,} settings at {each:.0f} s: {report['grid'] * each / 3600:.1f} hours of CPU"
    )


def repriced(game: Path, seed: int, args: argparse.Namespace) -> dict[str, Any]:
    words = ["--goal", "cards", "--write", "--seed", seed, "--jobs", args.jobs]
    report, seconds, processor = run("tune", game, *words, *(["--seats", args.seats] if args.seats else []))
    print(f"{report['before']['values']} -> {report['best']}, {'met' if report['met'] else 'NOT MET'}")
    print(f"Left {report['left']}; combos {report['combos']}; notes {report['notes']}")
    print(f"{report['settings']} sets of prices: {seconds:.0f} s, {processor:.0f} s of CPU", flush=True)
    return report


def belfry(args: argparse.Namespace, folder: Path) -> None:
    repriced(game := shutil.copytree(BELFRY, folder / "belfry") / "belfry.yaml", args.seed, args)
    words = [
        "--seats",
        args.seats or "learned",
        "--games",
        20_000,
        "--seed",
        args.seed + 1,
        "--jobs",
        args.jobs,
    ]
    for finding in run("playtest", game, *words)[0]["findings"]:
        print(f"A fresh playtest, {finding['kind']}: {finding['text']}")


def plants(args: argparse.Namespace, folder: Path) -> None:
    shapes, mended, others = [shape for shape in SHAPES if shape != "draft"], 0, 0
    for seed in range(args.seed, args.seed + args.runs):
        game = planted(folder / str(seed), shape := shapes[seed % len(shapes)], 200 + seed)
        cards = {kind.name: kind.fields for kind in gamedef.load(game.path).manifest.kinds}
        fair = {name: cards[name]["gold"] + cards[name]["fame"] - 1 for name in (*game.strong, *game.weak)}
        print(f"{shape}: fair at {fair}")
        report = repriced(game.path, seed, args)
        changed = {
            name.rpartition(".")[0]
            for name, old in report["before"]["values"].items()
            if report["best"][name] != old
        }
        mended += report["met"] and changed >= set(fair)
        others += len(changed - set(fair))
    print(f"{mended} of {args.runs} games were mended, and {others} other cards changed.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    modes = {each.__name__: each for each in (options, belfry, plants)}
    parser.add_argument("mode", nargs="?", choices=modes, default="options")
    parser.add_argument("--runs", type=int, default=8, help="of `plants`")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seats", help="by default, the judge that playtest chooses")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GAMEDEF_CACHE"] = os.path.join(folder, "cache")
        args = parser.parse_args()
        modes[args.mode](args, Path(folder))
