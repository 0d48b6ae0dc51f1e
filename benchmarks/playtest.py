"""Measures `gamedef playtest`, and its judge.

python benchmarks/playtest.py minute [GAME...]     default playtests with nothing cached: time, games and memory
python benchmarks/playtest.py wait [GAME...]       what a person waits for `learned` with nothing cached
python benchmarks/playtest.py strategies GAME...   `learned` against each of a game's strategies, seed by seed
python benchmarks/playtest.py coverage [GAME...]   how often the intervals hold, over runs with their own trainings
python benchmarks/playtest.py alarms               findings about fairness in games that are symmetric

GAME is a file, a shipped game, or one of small-kingdom, planted-belfry, pig, storybook and kingmaker.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import fmean, median
from typing import Any

from gamedef.pipeline import load
from gamedef.playtest.report import plan_study, playtest
from gamedef.playtest.running.simulation import simulate
from gamedef.playtest.statistics.intervals import share

HERE = Path(__file__).parent
TESTS = HERE.parent / "tests"
TABLES: dict[str, tuple[str | Path, list[str]]] = {
    "small-kingdom": (HERE / "games/kingdom.yaml", []),
    "planted-belfry": (HERE / "games/belfry/belfry.yaml", []),
    "pig": (HERE / "games/pig.yaml", []),
    "storybook": ("villains", ["storybook"]),
    "kingmaker": (TESTS / "playtest/kingmaker.yaml", []),
}
"""Each a game and its packs."""
FAIR_GAMES = {
    "playtest/sextuplets-deck.yaml": "smart",
    "verdicts/sealed-bids.yaml": "random",
    "verdicts/triplets.yaml": "random",
}
"""Each with the bot that a default playtest has for casual play."""


def table(name: str) -> tuple[str | Path, list[str]]:
    return TABLES.get(name, (name, []))


def cold(verb: str, name: str, *words: object) -> dict[str, Any]:
    """Runs a command with an empty cache, and prints what it took."""
    game, packs = table(name)
    words = (verb, game, *(f"--pack={pack}" for pack in packs), *words, "--format", "json")
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        began, command = time.perf_counter(), [sys.executable, "-m", "gamedef_cli", *map(str, words)]
        child = subprocess.Popen(command, stdout=output, env=os.environ | {"GAMEDEF_CACHE": folder})
        usage = os.wait4(child.pid, 0)[2]
        took, busy = time.perf_counter() - began, usage.ru_utime + usage.ru_stime
        print(
            f"{name}: {took:.0f} s ({busy:.0f} s of CPU), at most {usage.ru_maxrss / 1024:.0f} MB", flush=True
        )
        output.seek(0)
        report: dict[str, Any] = json.load(output)
    return report


def minute(args: argparse.Namespace) -> None:
    for name in args.names or ("small-kingdom", "planted-belfry", "storybook"):
        report = cold("playtest", name, "--jobs", args.jobs, *(["--seats", args.seats] if args.seats else []))
        setting, judge = report["settings"][0], report["judge"]
        shares = [each["win_share"] for each in (*setting["groups"], *setting["seats"])]
        widest = max(max(each["high"] - each["value"], each["value"] - each["low"]) for each in shares)
        print(f"  {report['games']:,} games; the widest share is good to ± {100 * widest:.1f} points")
        if judge:
            print(
                f"  Judged by {judge['bot']}; {len(judge['unbeaten'])} of {judge['entrants']} trainings unbeaten"
            )
            for trial in judge["trials"]:
                print(
                    f"  {trial['result']:.3f} against {trial['learned']:.3f} in {trial['games']:,}: {trial['bot']}"
                )


def wait(args: argparse.Namespace) -> None:
    for name in args.names or ("small-kingdom", "planted-belfry", "villains"):
        cold("run", name, "--headless", "--seats", args.seats or "learned")


def strategies(args: argparse.Namespace) -> None:
    """One `learned` at a table of the strategy, equally often in each seat."""
    for name in args.names:
        game = load(table(name)[0], packs=table(name)[1])
        shares: dict[str, list[float]] = {each.name: [] for each in game.manifest.strategies}
        for seed in range(1, (args.runs or 10) + 1):
            began = time.process_time()
            for rival, found in shares.items():
                wins = []
                for seat in range(game.players):
                    seats = [(args.seats or "learned") if n == seat else rival for n in range(game.players)]
                    games = (args.games or 2000) // game.players
                    wins.append(
                        simulate(game, games, seats=seats, seed=seed, jobs=args.jobs).seats[seat].win_share
                    )
                found.append(fmean(wins))
            told = ", ".join(f"{rival} {found[-1]:.1%}" for rival, found in shares.items())
            print(f"{name}, seed {seed}: {told} ({time.process_time() - began:.0f} s of CPU)", flush=True)
        for rival, found in shares.items():
            nine_in_ten = sorted(found)[len(found) // 10]
            print(
                f"{name} against {rival}: median {median(found):.1%}; {nine_in_ten:.1%} or more on 9 seeds of 10"
            )


def coverage(args: argparse.Namespace) -> None:
    """The truth is the mean of all the runs. Sampling alone is the interval that ignores how trainings differ."""
    runs, games = args.runs or 100, args.games or 10_000
    for name in args.names or ("kingmaker",):
        study = plan_study(table(name)[0], packs=table(name)[1], seats=[args.seats or "learned:0.05"])
        found = []
        for seed in range(1, runs + 1):
            (setting,) = playtest(study, games, seed=seed, jobs=args.jobs, worth=False).settings
            groups = sorted(setting.groups, key=lambda group: group.name)
            found.append(
                [(each.win_share, each.games) for each in groups]
                or [(s.win_share, games) for s in setting.seats]
            )
        truths = [fmean(each.value for each, _ in column) for column in zip(*found, strict=True)]
        rows = [list(zip(run, truths, strict=True)) for run in found]
        held = [[each.low <= truth <= each.high for (each, _), truth in row] for row in rows]
        plain = sum(
            all(not share(s.value * n, n, 0.01 / len(row)).beyond(t) for (s, n), t in row) for row in rows
        )
        reach = median(each.reach for run in found for each, _ in run)
        print(
            f"{name}: all {len(truths)} intervals held in {sum(map(all, held))} of {runs} runs of {games:,} games "
            f"({sum(map(sum, held))} of {runs * len(truths)} intervals, median ± {100 * reach:.1f}); "
            f"by sampling alone, in {plain}",
            flush=True,
        )


def alarms(args: argparse.Namespace) -> None:
    """Each run has its own seed, and so its own trainings."""
    runs, games = args.runs or 20, args.games or 10_000
    for game, casual in FAIR_GAMES.items():
        study, quiet = plan_study(TESTS / game, seats=[args.seats or "learned"]), 0
        (setting,) = study.settings
        study = replace(study, settings=(replace(setting, casual=setting.lineup.with_bots(casual)),))
        for run in range(1, runs + 1):
            report = playtest(study, games, seed=run, jobs=args.jobs, worth=False)
            findings = [
                each for each in report.findings if each.kind in ("group", "seat", "match-up", "skill")
            ]
            quiet += not findings
            for finding in findings:
                print(f"Run {run}: {finding.text}")
        print(
            f"{game}: no finding about fairness in {quiet} of {runs} runs, of {games:,} games each",
            flush=True,
        )


if __name__ == "__main__":
    checks = {check.__name__: check for check in (minute, wait, strategies, coverage, alarms)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("check", choices=checks)
    parser.add_argument("names", nargs="*", metavar="GAME")
    parser.add_argument("--games", type=int)
    parser.add_argument("--runs", type=int, help="how many seeds")
    parser.add_argument("--seats", help="by default, learners")
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    checks[arguments.check](arguments)
