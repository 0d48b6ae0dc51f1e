"""Finds the paragraphs, headings and lists in a game's `rules`, however its lines were wrapped."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

ITEM = re.compile(r"( *)([-*•]|\d+[.)]) +")
_APART = re.compile(rf"{ITEM.pattern}| *(#+ |\|)")
"""Starts an item, a marked heading or a row of a table."""
_ROW = re.compile(r" *\|([^|]*\|){2,}")
_RULED = re.compile(r"(?=.*(--|:-|-:|\|-\|))[-|: ]+")
"""Such as the line under a table's head."""
_WIDEST = 160
"""No editor wraps a line that is longer."""


def prose_lines(text: str) -> list[str]:
    """One for each paragraph, heading, item or row of a table, and an empty one wherever the text has one."""
    rows = [row.rstrip() for row in text.strip().splitlines()]
    width = min(max(map(len, rows), default=0), _WIDEST)
    lines = rows[:1]
    for above, row in zip(rows, rows[1:], strict=False):
        if above and row and _runs_on(above, row.strip(), width):
            is_unspaced = {unicodedata.east_asian_width(each) for each in (above[-1], row[0])} <= {"W", "F"}
            lines[-1] += ("" if is_unspaced else " ") + row.strip()
        else:
            lines.append(row)
    return [line for line in lines if not _RULED.fullmatch(line)]


def cells_of(line: str) -> list[str]:
    """Those of a table's row; no other line has any."""
    return [cell.strip() for cell in line.split("|")[1:-1]] if _ROW.fullmatch(line) else []


def _runs_on(above: str, row: str, width: int) -> bool:
    """A line was ended on purpose if the next word would easily have fitted on it."""
    if _APART.match(row) or re.match("#+ ", above) or cells_of(above):
        return False
    is_full = len(above) + len(row.split()[0]) > 0.8 * width
    if _is_closed(above):
        return row[0].islower() or (is_full and len(above) <= _WIDEST and not row.startswith("**"))
    return row[0].islower() or is_full or not _is_brief(above)


def _is_closed(line: str) -> bool:
    return line.rstrip("*)\"'”").endswith((*".!?:。！？।؟",))


def _is_brief(line: str) -> bool:
    """Whether it is a few words, and no sentence."""
    is_short = len(line) <= 30 and len(line.split()) <= 5 and not re.search("[,;:、]", line)
    return is_short and not (_APART.match(line) or _is_closed(line))


def headings_of(lines: Sequence[str]) -> list[str]:
    """For each line, its words if it is a heading: after `#`, or a few that stand above a longer text."""

    def heading(line: str, below: str) -> str:
        if marked := re.fullmatch(r" *#+ +(.+?)[ #]*", line):
            return marked[1]
        return line if _is_brief(line) and not _is_brief(below) else ""

    return list(map(heading, lines, [*lines[1:], ""]))
