"""Tunes three options of ten values each in a pack for Villains, and sets that beside the cost of a full grid.

python benchmarks/tune.py [--seed N] [--jobs N] [--seats BOT]

Nothing is cached beforehand. A grid's cost is that of one of its settings, with one training and the games of a
confirmation, times their number. That same run checks the answer on another seed.
"""

from __future__ import annotations

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

PACK = Path(__file__).with_name("tune.yaml")


def run(command: str, *words: object) -> tuple[dict[str, Any], float, float]:
    """The report, the seconds that it took, and the processor's."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    line = [
        sys.executable,
        "-m",
        "gamedef_cli",
        command,
        "villains",
        "--pack",
        PACK,
        "--format",
        "json",
        *words,
    ]
    began, before = time.perf_counter(), used()
    done = subprocess.run(list(map(str, line)), stdout=subprocess.PIPE)
    return json.loads(done.stdout), time.perf_counter() - began, used() - before


def main(args: argparse.Namespace) -> None:
    seats = ["--seats", args.seats] if args.seats else []
    report, seconds, processor = run("tune", "--seed", args.seed, "--jobs", args.jobs, *seats)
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
    check, _, each = run("simulate", *table, *settings)
    shares = {group["name"]: group["win_share"] for group in check["groups"]}
    for old, new in zip(report["before"]["figures"], report["after"]["figures"], strict=True):
        print(
            f"{new['name']}: {old['value']:.1%} -> {new['value']:.1%}; {shares[new['name']]:.1%} in the check"
        )
    print(
        f"A grid of {report['grid']:,} settings at {each:.0f} s: {report['grid'] * each / 3600:.1f} hours of CPU"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seats", help="by default, the judge that playtest chooses")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GAMEDEF_CACHE"] = folder
        main(parser.parse_args())
