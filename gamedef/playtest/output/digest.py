"""The part of a report that fits a screen or two, for the terminal and for a pull request."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress

from gamedef.playtest.analysis import wording as w
from gamedef.playtest.output import sections as t
from gamedef.playtest.output.sections import Row, Section
from gamedef.playtest.results import FieldShare, Finding, PlaytestReport
from gamedef.source.nodes import counted

MOST_ALIKE = 3
MOST_FINDINGS = 10
MOST_LISTS = 24
"""In a table of each against each."""
MOST_ROWS = {
    "sides": 8,
    "groups": 12,
    "group-scores": 12,
    "seats": 16,
    "worth": 8,
    "lists": 10,
    "baseline": 10,
}
"""The sections that are shown. A longer one keeps its two ends."""
FEWEST_CARDS = 4
"""Of the strongest, unless more than these are out of line."""
VAGUE_WORTH = 0.2
"""A worth that is this unsure, and may be nothing, is not worth a row."""
COMMON = 0.05
"""Of the games, for a value of a field to be named."""
REST = "--html FILE writes the whole report, with charts, and --format json gives it as data."


def findings(report: PlaytestReport) -> list[str]:
    """Each setting's first finding has a place before any setting's second."""
    alike, places, ranks = Counter[tuple[str, str]](), Counter[str](), dict[Finding, int]()
    for finding in report.findings:
        alike[finding.setting, finding.kind] += 1
        if alike[finding.setting, finding.kind] <= MOST_ALIKE:
            places[finding.setting] += 1
            ranks[finding] = places[finding.setting]
    chosen = sorted(ranks, key=ranks.__getitem__)[:MOST_FINDINGS]
    kept = [finding.text for finding in ranks if finding in chosen]
    left = len(report.findings) - len(kept)
    if left < 2:
        return [finding.text for finding in report.findings]
    return [*kept, f"And {left:,} more, in the whole report."]


def tables(report: PlaytestReport) -> Iterator[Section]:
    first = report.settings[0]
    yield from (table for table in t.match_up_table(report) if len(table.rows) <= MOST_LISTS)
    if len(report.settings) > 1:
        table = t.side_by_side(report.settings)
        if rows := [row for row in table.rows if len(set(row.cells[1:])) > 1]:
            yield replace(table, rows=rows)
        return
    for table in t.sections_of(first, first):
        if table.name == "skill" and len(set(first.bots)) > 1:
            yield table
        elif table.name == "baseline":
            yield replace(
                table, rows=table.rows[: max(MOST_ROWS["baseline"], sum(bool(x.flag) for x in table.rows))]
            )
        elif table.name == "prices":
            shown = max(sum(row.flag in ("strong", "weak") for row in table.rows), FEWEST_CARDS)
            yield _shortened(table, min(shown, 2 * FEWEST_CARDS), 0)
        elif table.name in ("worth", "lists"):
            found = t.worths(first) if table.name == "worth" else t.places(first)
            sure = [worth.reach < VAGUE_WORTH or worth.beyond(0) for _, worth, _ in found]
            if rows := list(compress(table.rows, sure)):
                yield _ends(replace(table, rows=rows), MOST_ROWS[table.name])
        elif table.name in MOST_ROWS:
            yield _ends(table, MOST_ROWS[table.name])


def _ends(table: Section, most: int) -> Section:
    return _shortened(table, most // 2, most - most // 2)


def _shortened(table: Section, first: int, last: int) -> Section:
    if (left := len(table.rows) - first - last) <= 1:
        return table
    gap = Row((f"({left:,} more)", *[""] * (len(table.columns) - 1)))
    return replace(table, rows=[*table.rows[:first], gap, *table.rows[first + left :]])


def closing(report: PlaytestReport) -> list[str]:
    """How the games were played."""
    first, course = report.settings[0], []
    if len(report.settings) == 1:
        turns = f"{counted(round(first.turns.mean), 'turn')} and " if first.turns else ""
        ties = (
            f", and {first.ties.value:.0%} end in a tie" if first.ties and first.ties.value >= 0.005 else ""
        )
        course = [f"Games take {turns}{counted(round(first.decisions.mean), 'decision')}{ties}."]
    return [*course, *_by_field(report), *t.summary(report), t.INTERVALS, REST]


def _by_field(report: PlaytestReport) -> Iterator[str]:
    """Of the field with most values, among those by which results clearly differ."""
    first, fields = report.settings[0], defaultdict[str, list[FieldShare]](list)
    for each in first.by_field if len(report.settings) == 1 else ():
        if each.games >= COMMON * first.finished:
            fields[each.field].append(each)
    telling = [own for own in fields.values() if own[0].win_share.low > own[-1].win_share.high]
    if own := max(telling, key=len, default=None):
        shares = ", ".join(f"{each.value} {w.share_text(each.win_share)}" for each in own)
        yield (
            f"By the {own[0].field} that they gained most cards of, players won: {shares}. "
            "That is what winners end up with, and may not be why they win."
        )
