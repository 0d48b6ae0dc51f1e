"""Whatever may make the number of a sheet's cards another than its owner's. The remedies differ without a game."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping

from gamedef.definitions.sheets import rows
from gamedef.definitions.sheets.columns import NOTES, SYNONYMS, Source, loose_key
from gamedef.definitions.sheets.counts import Odds, is_switch, odds_in_names, odds_of_counts
from gamedef.definitions.sheets.infer_columns import USUAL, GuessedTable
from gamedef.definitions.sheets.tangles import repeated_keys
from gamedef.source.diagnostics import Report
from gamedef.source.nodes import fold, fold_key, listed, quoted
from gamedef.source.positions import Text
from gamedef.source.shell import command_line
from gamedef.source.tables import Table, header_text, span_of

_MAY_COUNT = "The column {} may say how many there are of each card."
_MAY_SWITCH = "The column {} may say which rows are in the deck."
_LEAVE_OUT = "If it does, delete the other rows or give them a count of 0"
_IN_NAME = "{} may be a name, or a name with its count."
_HEADERS = {"copies", "qty", "quantity", "text", "effect"}


def refuse_unread_counts(
    table: Table, sources: Mapping[str, Source], given: Collection[str], wants_counts: bool, report: Report
) -> None:
    """For a game, which guesses nothing: leaving out such a column would make the deck wrong."""
    used = {piece for source in sources.values() for piece in source}
    name = rows.column_of(sources.get("name"))
    spare = {at: header_text(cell) for at, cell in enumerate(table.header) if cell.value and at not in used}
    columns = rows.by_column(table) if spare else []
    for at, header in spare.items():
        # A first `#` switches a column off, but also stands for "how many".
        is_off = header.startswith("#") and fold_key(header[1:].strip()) in ("copies", *SYNONYMS["copies"])
        if is_off or NOTES.fullmatch(fold_key(header.lstrip("#"))):
            continue
        if is_switch(header, columns[at]) and not header.startswith("#"):
            hint = f"{_LEAVE_OUT}. Then, or if not, start its header with `#`."
            report.error("sheet-guess", _MAY_SWITCH.format(quoted(header)), table.header[at].span, hint)
        elif wants_counts and odds_of_counts(table, columns, at, name) >= Odds.DOUBT:
            hint = (
                "If it does, call it `Qty` and write whole numbers in it, or name the sheet as "
                f'`{{from: FILE, columns: {{copies: "{header}"}}}}`. If not, call it `notes`.'
            )
            report.error("sheet-guess", _MAY_COUNT.format(quoted(header)), table.header[at].span, hint)
    names = rows.cells_in(table.rows, name) if wants_counts and "name" not in given else []
    if name is not None and odds_in_names(names) >= Odds.DOUBT:
        header, cell = header_text(table.header[name]), _counted_name(table, name)
        hint = (
            f'For counts, name the sheet as `{{from: FILE, columns: {{name: "{header}", copies: "{header}"}}}}`. '
            "To keep the names whole, leave `copies` out of that."
        )
        report.error("sheet-guess", _IN_NAME.format(quoted(cell.value)), cell.span, hint)


def _counted_name(table: Table, name: int) -> Text:
    return next(filter(rows.has_count, rows.cells_in(table.rows, name)))


def doubt_the_guess(tabs: list[GuessedTable], are_wanted: bool, report: Report) -> None:
    """For a sheet alone. `are_wanted` if the user named the tabs."""
    seen: dict[str, str] = {}
    for tab in tabs:
        own, header = tab.table.name, span_of(tab.table.header)
        for message, cell, hint in _doubts(tab):
            report.error("sheet-guess", message, cell.span, hint)
        names = {fold(card["name"]) for card in tab.cards if "name" in card}
        before = [other for name in sorted(names) if (other := seen.setdefault(name, own)) != own]
        if 2 * len(before) > len(names) and not are_wanted:
            message = f"Most of these cards are on the tab {quoted(before[0])} too."
            flags = command_line("--sheet", before[0], "--sheet", own)
            report.error("sheet-guess", message, header, f"Hide an old version, or for both add `{flags}`.")
        if faint := [tab.header_of(at) for at in tab.unlikely_counts]:
            message = f"No counts are taken from {listed(faint)}."
            hint = f"If that says how many there are, add {_flag('copies', faint[0])} or call it `Qty`."
            report.warn("sheet-guess", message, header, hint)
        uncounted = [card.get("name", "") for card in tab.cards if "copies" not in card]
        if any(uncounted) and 2 * len(uncounted) <= len(tab.cards):
            message = f"There is no count for {listed(uncounted, 'and')}, so each makes one card."
            report.warn("sheet-guess", message, header, "Write 1, or 0 for a row that is no card.")


def _flag(key: str, header: str = "") -> str:
    return f"`{command_line('--column', f'{key}={header}')}`"


def _doubts(tab: GuessedTable) -> Iterator[tuple[str, Text, str]]:
    """Each with the cell that raises it, and what settles it."""
    top, name, none = tab.table.header, tab.places.get("name"), _flag("copies")
    for at in tab.switches:
        header = tab.header_of(at)
        hint = f"{_LEAVE_OUT}. If it is something that a card says, add {_flag(loose_key(header), header)}."
        yield _MAY_SWITCH.format(quoted(header)), top[at], hint
    for at in tab.likely_counts:
        header = tab.header_of(at)
        hint = f"If it does, add {_flag('copies', header)}; it must hold whole numbers. If not, add {none}."
        yield _MAY_COUNT.format(quoted(header)), top[at], hint
    if name is None or tab.likely_counts:
        return
    names = tab.header_of(name)
    if tab.counts_in_names and "copies" not in tab.headers:
        cell = _counted_name(tab.table, name)
        hint = f"For counts, add {_flag('copies', names)}. To keep the names whole, add {none}."
        yield _IN_NAME.format(quoted(cell.value)), cell, hint
    for cell in tab.unsure_rows:
        message = f"{quoted(cell.value)} has no count, and may be a card, or a heading or a remark."
        yield message, cell, "Give it a count: 0 if it is no card."
    if tab.chosen.keys() & {"name", "copies"}:
        return
    otherwise = f"If each row is one card, add {_flag('name', names)}."
    if any(repeated_keys(tab.table)):
        yield "Two lists may stand side by side.", top[name], f"Put one below the other. {otherwise}"
    if USUAL.score(top) < 2 and any(loose_key(card["name"]) in _HEADERS for card in tab.cards):
        yield "The headers may run down the side.", top[name], f"Copy it and paste it transposed. {otherwise}"
