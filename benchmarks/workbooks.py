"""Times `gamedef print` on a workbook of 1,000 cards, and on workbooks that it must refuse.

Each figure is the processor time and the peak memory of a fresh process. Exits with 1 if a refusal takes more than
5 s or 500 MB, or if printing takes over half as long again as with the `gamedef` that `--against` names.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from itertools import repeat
from pathlib import Path

import xlsxwriter

SHEET = "xl/worksheets/sheet1.xml"


def write_cards(path: Path) -> None:
    with xlsxwriter.Workbook(path) as book:
        tab, coins = book.add_worksheet(), book.add_format({"num_format": "$0"})
        tab.write_row(0, 0, ["Name", "Kind", "Text", "Cost"])
        for n in range(1, 1001):
            tab.write_row(
                n, 0, [f"Card {n}", ["spell", "beast"][n % 2], f"Draw {n % 7} cards, then gain {n} gold."]
            )
            tab.write(n, 3, n % 9, coins)


def with_rows(cards: Path, path: Path, rows: Iterable[bytes]) -> None:
    with (
        zipfile.ZipFile(cards) as old,
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in set(old.namelist()) - {SHEET}:
            new.writestr(name, old.read(name))
        head, end, tail = old.read(SHEET).partition(b"</sheetData>")
        with new.open(SHEET, "w", force_zip64=True) as part:
            part.write(head)
            part.writelines(rows)
            part.write(end + tail)


def too_large() -> Iterator[tuple[str, Iterable[bytes]]]:
    yield "2 GB unpacked", repeat(b" " * 2**20, 2048)
    yield "7,000,000 empty cells", repeat(b"<row>" + b"<c/>" * 100 + b"</row>", 70_000)
    yield "350,000 cells", repeat(b"<row>" + b'<c s="1" t="n"><v>1</v></c>' * 100 + b"</row>", 3500)
    yield (
        "too much text, found last",
        repeat(b"<row>" + b'<c s="1"><v>123456789</v></c>' * 95 + b"</row>", 1000),
    )


def measured(program: list[str], book: Path, exits: int) -> tuple[float, float]:
    book.with_suffix(".pdf").unlink(missing_ok=True)
    quiet = subprocess.DEVNULL
    child = subprocess.Popen([*program, "print", book.name], cwd=book.parent, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(child.pid, 0)
    assert os.waitstatus_to_exitcode(status) == exits
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, help="the `gamedef` program of another release")
    other, own, misses = parser.parse_args().against, [sys.executable, "-m", "gamedef_cli"], 0
    with tempfile.TemporaryDirectory() as scratch:
        write_cards(cards := Path(scratch, "cards.xlsx"))
        now = min(measured(own, cards, 0)[0] for _ in range(2))
        print(f"1,000 cards: {now:.2f} s")
        if other:
            before = min(measured([str(other.absolute())], cards, 0)[0] for _ in range(2))
            print(f"With the other release: {before:.2f} s")
            misses += now > 1.5 * before
        for name, rows in too_large():
            with_rows(cards, large := Path(scratch, "large.xlsx"), rows)
            seconds, megabytes = measured(own, large, 1)
            print(f"Refusing {name}: {seconds:.2f} s, {megabytes:.0f} MB")
            misses += seconds > 5 or megabytes > 500
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
