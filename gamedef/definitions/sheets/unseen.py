"""Says what a workbook holds that is left out: what is hidden or struck out, pictures and stray cells."""

from __future__ import annotations

from gamedef.source import limits
from gamedef.source.diagnostics import Report
from gamedef.source.nodes import listed
from gamedef.source.positions import Span, Tab, column_letters
from gamedef.source.workbooks.tabs import PICTURE, STRUCK


def tell_what_is_left_out(tab: Tab, hidden: str, is_alone: bool, report: Report) -> None:
    """`hidden` is what the file says to do with hidden rows and columns. Once it says, they need no word."""
    start = tab.line_starts[tab.hidden_rows[0] - 1] + 1 if tab.hidden_rows else 0
    for what, places, way, span in (
        ("Hidden or filtered rows", [*map(str, tab.hidden_rows)], "read", Span(tab, start, start + 1)),
        ("Hidden columns", [*map(column_letters, tab.hidden_columns)], "read columns", Span(tab, 0, 0)),
    ):
        if places and not hidden:
            hint = "Show them to have them read."
            hint += "" if is_alone else f" Or write `hidden: {way}` or `hidden: skip` beside `from`."
            report.warn("not-used", f"{what} are left out: {listed(places, 'and')}.", span, hint)
    for mark, what, hint in (
        (STRUCK, "Struck-out text is", "A card whose name is struck out is left out with it."),
        (
            PICTURE,
            "Pictures in cells are",
            "Save each beside the workbook, and write its name in a column `Art`.",
        ),
    ):
        if (at := tab.text.find(mark)) >= 0:
            more = tab.text.count(mark) - 1
            message = f"{what} left out of this cell{f' and {more:,} more' if more else ''}."
            report.warn("not-used", message, Span(tab, at, at + 1), hint)
    if tab.stray:
        message = (
            f"What lies beyond column {column_letters(limits.CSV_COLUMNS)} is left out, from {tab.stray} on."
        )
        report.warn("not-used", message, Span(tab, 0, 0), "Delete it, or move it beside the cards.")
