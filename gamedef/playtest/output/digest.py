"""The part of a report that fits about a screen, for the terminal and for a pull request."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress

from gamedef.playtest.analysis import wording as w
from gamedef.playtest.output import sections as t
from gamedef.playtest.output.prices import LIKE, NEAR, appraised, price_columns, price_flag, the_rest
from gamedef.playtest.output.sections import Row, Section
from gamedef.playtest.output.topics import by_topic
from gamedef.playtest.results import FieldShare, Finding, Measures, PlaytestReport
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
FEWEST_CARDS, MOST_CARDS = 3, 8
"""Between these, all that are out of line are shown. Those nearest to it, or the strongest, make up the fewest."""
VAGUE_WORTH = 0.2
"""A worth that is this unsure, and may be nothing, is not worth a row."""
COMMON = 0.05
"""Of the games, for a value of a field to be named."""
NO_PAGE = "--html FILE"
"""Where the whole report is, unless it is being written."""


def findings(report: PlaytestReport, page: str = NO_PAGE) -> list[str]:
    """Each setting's first finding has a place before any setting's second."""
    alike, places, ranks = Counter[tuple[str, str]](), Counter[str](), dict[Finding, int]()
    for finding in (found := by_topic(report)):
        alike[finding.setting, finding.kind] += 1
        if alike[finding.setting, finding.kind] <= MOST_ALIKE:
            places[finding.setting] += 1
            ranks[finding] = places[finding.setting]
    chosen = sorted(ranks, key=ranks.__getitem__)[:MOST_FINDINGS]
    kept = [finding.text for finding in ranks if finding in chosen]
    left = len(found) - len(kept)
    if left < 2:
        return [finding.text for finding in found]
    return [*kept, f"And {left:,} more; {page} lists them all."]


def tables(report: PlaytestReport, page: str = NO_PAGE) -> Iterator[Section]:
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
            yield _prices(first, page)
        elif table.name in ("worth", "lists"):
            found = t.worths(first) if table.name == "worth" else t.places(first)
            sure = [worth.reach < VAGUE_WORTH or worth.beyond(0) for _, worth, _ in found]
            if rows := list(compress(table.rows, sure)):
                yield _ends(replace(table, rows=rows), page)
        elif table.name in MOST_ROWS:
            yield _ends(table, page)


def _prices(m: Measures, page: str) -> Section:
    cards = appraised(m)
    shown = min(max(sum(card.standing in ("strong", "weak") for card in cards), FEWEST_CARDS), MOST_CARDS)
    rows = cards if len(cards) <= shown + 1 else cards[:shown]
    if LIKE in price_columns(m, is_brief=True):
        rows = [card for card in rows if price_flag(m, card) in ("strong", "weak", NEAR)]
    table, left_out = t.price_table(m, rows, is_brief=True), [card for card in cards if card not in rows]
    return replace(
        table, about=table.about * bool(rows), rest=the_rest(m, left_out, page) if left_out else ""
    )


def _ends(table: Section, page: str) -> Section:
    half = MOST_ROWS[table.name] // 2
    if (left := len(table.rows) - 2 * half) <= 1:
        return table
    rows = [*table.rows[:half], Row(("…", *[""] * (len(table.columns) - 1))), *table.rows[-half:]]
    return replace(table, rows=rows, rest=f"{left:,} more lie between; {page} lists them all.")


def closing(report: PlaytestReport, page: str = NO_PAGE) -> list[str]:
    """How the games were played."""
    first, course = report.settings[0], []
    if len(report.settings) == 1:
        turns = f"{counted(round(first.turns.mean), 'turn')} and " if first.turns else ""
        ties = (
            f", and {first.ties.value:.0%} end in a tie" if first.ties and first.ties.value >= 0.005 else ""
        )
        course = [f"Games take {turns}{counted(round(first.decisions.mean), 'decision')}{ties}."]
    whole = f"{page} writes the whole report, with charts{', and the plan to paste' * bool(first.plans)}."
    told = [" ".join([*course, *_by_field(report)]), *t.summary(report), whole * (page == NO_PAGE)]
    return list(filter(None, told))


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
