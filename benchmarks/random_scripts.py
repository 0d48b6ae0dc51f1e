"""Runs random programs on both back ends, and on another install of gamedef, and prints what differs.

python benchmarks/random_scripts.py [--programs N] [--first K] [--jobs J] [--against PYTHON]

It compares menus, refusals, every seat's log and view, scores, and each fault's code and line. The files of a game
with a difference are kept. `--programs 1 --first K` tries program K in a game of its own, which is easier to read.
"""

from __future__ import annotations

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import groupby
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

import gamedef
from observations import batches_for, differences, observe
from scripts_for_tiny import PER_GAME, write_game

Seen = dict[str, list[str]]


def timed(path: str, backend: str, numbers: list[int], batches: list[str]) -> tuple[Seen | str, float]:
    """What was seen, or the traceback of a crash; and the processor time."""
    start = time.process_time()
    try:
        seen: Seen | str = observe(path, backend, numbers, batches)
    except Exception:
        seen = traceback.format_exc()
    return seen, time.process_time() - start


def serve() -> None:
    print(gamedef.__file__, flush=True)
    for request in sys.stdin:
        print(json.dumps(timed(*json.loads(request))), flush=True)


@cache
def other_install(python: str) -> subprocess.Popen[str]:
    """One for each job. It ends when the job does, with the end of its input."""
    pipe = subprocess.PIPE
    child = subprocess.Popen([python, __file__, "--serve"], stdin=pipe, stdout=pipe, text=True)
    if child.stdout.readline().strip() in ("", gamedef.__file__):
        sys.exit(f"{python} does not import another gamedef.")
    return child


def ask(python: str, *request: object) -> tuple[Seen | str, float]:
    child = other_install(python)
    print(json.dumps(request), file=child.stdin, flush=True)
    return json.loads(child.stdout.readline())


def compare(numbers: list[int], against: str | None) -> tuple[list[str], Counter[str], Counter[str]]:
    """The differences in one game, how its deals ended, and the processor time of each way of running it."""
    index, folder = numbers[0] // PER_GAME, Path(tempfile.mkdtemp(prefix="random-scripts-"))
    path, batches = str(write_game(index, folder, numbers)), batches_for(index)
    runs = {backend: timed(path, backend, numbers, batches) for backend in ("interpreter", "native")}
    if against:
        # Bots may improve between releases.
        runs["the other install"] = ask(
            against, path, "interpreter", numbers, [b for b in batches if b == "random"]
        )
    ours, found = runs["interpreter"][0], []
    for name, (seen, _) in runs.items():
        if isinstance(seen, str):
            found.append(f"{path}: {name} crashed\n{seen}")
        elif isinstance(ours, dict) and seen is not ours:
            for what, (theirs, mine) in differences(seen, ours).items():
                found.append(f"{path}: {what}\n  interpreter: {mine}\n  {name}: {theirs}")
    if not found:
        shutil.rmtree(folder)
    seconds = Counter({name: spent for name, (_, spent) in runs.items()})
    return found, tally(ours) if isinstance(ours, dict) else Counter(), seconds


def tally(seen: Seen) -> Counter[str]:
    counts: Counter[str] = Counter()
    for line in (line for lines in seen.values() for line in lines):
        match line.split():
            case ["deal", _, "fault", code, *_]:
                counts[code] += 1
            case ["deal", _, "scores", *_]:
                counts["deals without a fault"] += 1
            case ["deal", _, "seat", _, "plays", *_]:
                counts["decisions"] += 1
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--programs", type=int, default=100)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--against", metavar="PYTHON", help="the Python of another install")
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.serve:
        return serve()
    if args.programs < 1 or args.first < 0:
        parser.error("--programs counts from 1, and --first from 0")

    numbers = range(args.first, args.first + args.programs)
    games = [list(run) for _, run in groupby(numbers, lambda number: number // PER_GAME)]
    different, counts, seconds = 0, Counter[str](), Counter[str]()
    with ProcessPoolExecutor(args.jobs) as pool:
        for game, (found, counted, spent) in zip(
            games, pool.map(partial(compare, against=args.against), games), strict=True
        ):
            print(
                *found, f"To program {game[-1]}: {different + len(found)} differences", sep="\n", flush=True
            )
            different, counts, seconds = different + len(found), counts + counted, seconds + spent
    print(", ".join(f"{count:,} {what}" for what, count in counts.most_common()))
    print(
        "Processor time a program:",
        ", ".join(f"{name} {s / args.programs:.3f} s" for name, s in seconds.items()),
    )
    sys.exit(1 if different else 0)


if __name__ == "__main__":
    main()
