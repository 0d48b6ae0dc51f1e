"""A playtest report for the terminal."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from gamedef.playtest.output import digest, players
from gamedef.playtest.output import sections as t
from gamedef.playtest.results import PlaytestReport

_UNBROKEN = re.compile(r" ± |--(games|seed|seats|html) |`[^`]{1,70}`")


def report_text(report: PlaytestReport, width: int, page: str = digest.NO_PAGE) -> str:
    """`page` names the file that has the whole of it."""

    def wrapped(text: str, bullet: str = "") -> str:
        indent = " " * len(bullet)
        # A figure stays on one line with its interval, as does whatever is to be typed.
        lines = textwrap.fill(
            _UNBROKEN.sub(lambda found: found[0].replace(" ", "\0"), text),
            width,
            initial_indent=bullet,
            subsequent_indent=indent,
            break_on_hyphens=False,
            break_long_words=False,
        )
        return lines.replace("\0", " ")

    lines = [
        f"Playtest of {t.heading(report)}",
        "",
        *map(wrapped, [*t.lead(report), *t.since_baseline(report)]),
    ]
    lines += ["", "Findings"] if report.findings else []
    lines += [wrapped(text, "  - ") for text in digest.findings(report, page)]
    lines += [wrapped(note, "  Note: ") for note in report.notes]
    lines += ["", "What to do next"] if report.next_steps else []
    for step in report.next_steps:
        lines += [wrapped(step.text, "  - "), *([f"      {step.command}"] if step.command else [])]
    for plan in players.plans(report)[:1]:
        lines += ["", plan.title, wrapped(f"{plan.about} {'; '.join(plan.rules)}.", "  ")]
    for table in digest.tables(report, page):
        lines += ["", wrapped(f"{table.title}. {table.about}") if table.about else table.title]
        lines += _aligned(table.columns, table.rows, width) if table.rows else []
        lines += [wrapped(table.rest, "  ")] if table.rest else []
    return "\n".join([*lines, "", *map(wrapped, digest.closing(report, page))])


def _aligned(columns: Sequence[str], rows: Sequence[t.Row], width: int) -> Iterator[str]:
    """Columns that don't fit go below, with the rows' names again."""
    rows = [t.Row(tuple(columns)), *rows] if any(columns) else rows
    widths = [max(cell_len(row.cells[n]) for row in rows) for n in range(len(columns))]
    blocks: list[list[int]] = [[]]
    for column in range(1, len(columns)):
        if len(columns) > 2 and blocks[-1] and sum(widths[n] + 2 for n in [0, *blocks[-1], column]) > width:
            blocks.append([])
        blocks[-1].append(column)
    for block in blocks:
        if block is not blocks[0]:
            yield ""
        for row in rows:
            name = row.cells[0] + " " * (widths[0] - cell_len(row.cells[0]))
            cells = [" " * (widths[n] - cell_len(row.cells[n])) + row.cells[n] for n in block]
            yield "  ".join(["", name, *cells, row.flag]).rstrip()
