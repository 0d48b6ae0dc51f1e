"""Measures `gamedef playtest`.

python benchmarks/playtest.py minute                   a pack for Villains, by default and with nothing cached
python benchmarks/playtest.py alarms [--games N]       findings about fairness in games that are symmetric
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
from dataclasses import replace
from pathlib import Path
from typing import Any

from gamedef.playtest.report import plan_study, playtest

TESTS = Path(__file__).parent.parent / "tests"
FAIR_GAMES = {
    "playtest/sextuplets-deck.yaml": "smart",
    "verdicts/sealed-bids.yaml": "random",
    "verdicts/triplets.yaml": "random",
}
"""Each with the bot that a default playtest has for casual play."""


def run(*words: object) -> dict[str, Any]:
    command = [sys.executable, "-m", "gamedef_cli", "playtest", "villains", "--seed", "1", "--format", "json"]
    done = subprocess.run([*command, *map(str, words)], check=True, stdout=subprocess.PIPE)
    report: dict[str, Any] = json.loads(done.stdout)
    return report


def seats(args: argparse.Namespace) -> list[str]:
    return ["--seats", args.seats] if args.seats else []


def minute(args: argparse.Namespace) -> None:
    began, pack = time.perf_counter(), TESTS / "examples" / "folk-villains.yaml"
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GAMEDEF_CACHE"] = folder
        report = run("--pack", pack, *seats(args), "--html", Path(folder) / "report.html")
    took, usage = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    shares = [group["win_share"] for group in report["settings"][0]["groups"]]
    print(f"{took:.0f} s ({usage.ru_utime + usage.ru_stime:.0f} s of CPU), {report['games']:,} games")
    print(f"At most {usage.ru_maxrss / 1024:.0f} MB")
    print(
        f"The widest villain's interval is ± {max(100 * (s['high'] - s['value']) for s in shares):.1f} points"
    )


def alarms(args: argparse.Namespace) -> None:
    """Each run has its own seed and its own trainings."""
    for game, casual in FAIR_GAMES.items():
        quiet = 0
        for run in range(1, 21):
            study = plan_study(TESTS / game, seats=[args.seats or f"learned#{4 * run - 3}"])
            (setting,) = study.settings
            weaker = replace(setting.lineup, seats=(casual,) * setting.lineup.game.players)
            study = replace(study, settings=(replace(setting, casual=weaker),))
            report = playtest(study, args.games, seed=run, jobs=2, worth=False)
            findings = [
                each for each in report.findings if each.kind in ("group", "seat", "match-up", "skill")
            ]
            quiet += not findings
            for finding in findings:
                print(f"Run {run}: {finding.text}")
        print(
            f"{game}: no finding about fairness in {quiet} of 20 runs, of {args.games:,} games each",
            flush=True,
        )


if __name__ == "__main__":
    checks = {check.__name__: check for check in (minute, alarms)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("check", choices=checks)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seats", help="by default, learners")
    arguments = parser.parse_args()
    checks[arguments.check](arguments)
