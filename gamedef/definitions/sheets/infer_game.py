"""Works out from a sheet alone what a game file would say about it: its fields, names, counts and tabs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any

from gamedef.definitions.sheets import rows
from gamedef.definitions.sheets.columns import BUILT_IN, SYNONYMS, by_letter, loose_key, pattern_source
from gamedef.definitions.sheets.doubts import doubt_the_guess
from gamedef.definitions.sheets.infer_columns import BOOKKEEPING, USUAL, GuessedTable
from gamedef.definitions.sheets.tangles import lists_in
from gamedef.source import limits
from gamedef.source.characters import refuse_unsafe
from gamedef.source.diagnostics import Diagnostic, Report, UsageError, mistake, suggest
from gamedef.source.nodes import fold, listed, quoted, whole_number
from gamedef.source.positions import SourceFile, Span, Tab
from gamedef.source.shell import command_line
from gamedef.source.tables import Row, Table, cell_at, header_text, span_of

_REFERENCE = re.compile(
    r"keywords?|glossary|legend|icons?|notes|to_?do|change_?log|ideas|cut|old|archived?|credits"
    r"|stat(istic)?s|summary|scratch(_?pad)?|calc(ulation)?s?|balanc(e|ing)|analysis|maths?"
)
_SUITS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}


@dataclass(frozen=True)
class Guess:
    title: str
    keys: dict[str, Any]
    """`card`, `cards`, `layout` and `display`, with every value as text."""
    summary: str
    warnings: tuple[Diagnostic, ...]
    errors: tuple[Diagnostic, ...] = ()
    """What the user must settle before the cards can be trusted."""
    texts: tuple[str, ...] = ()
    """The rules text of each card."""


def guess_cards(file: SourceFile, reference: str, wanted: Sequence[str], chosen: Mapping[str, str]) -> Guess:
    """The tabs that are `wanted`, and the headers `chosen` for keys, overrule the guess."""
    report = Report()
    chosen = {_key_called(word): header for word, header in chosen.items()}
    # What is wrong with a row is told when the cards are read.
    tables = [
        each for each in lists_in(file, partial(_header_score, chosen=chosen), "", Report()) if each.rows
    ]
    tabs = _card_tabs(file, _asked_for(tables, wanted, chosen), bool(wanted), chosen, report)
    cards = [card for tab in tabs for card in tab.cards]
    columns: dict[str, list[str]] = {}
    for tab in tabs:
        for key, header in tab.headers.items():
            columns[key] = list(dict.fromkeys([*columns.get(key, []), header]))
    # Each tab takes the first that it has, so a header that only one of them has must come before the others.
    for headers in columns.values():
        headers.sort(key=lambda header: sum(header in tab.headers.values() for tab in tabs))
    fields = [key for key in columns if key not in BUILT_IN][: limits.FIELDS - 2]
    columns = {key: headers for key, headers in columns.items() if key in (*BUILT_IN, *fields)}
    is_workbook = isinstance(tabs[0].table.header[0].span.file, Tab)
    declared = {key: _field(_values(tabs, columns[key]), is_workbook) for key in fields}
    layout: dict[str, Any] = {"hide": [key for key in fields if BOOKKEEPING.fullmatch(key)]}
    said = [
        f"{what} from {listed(columns[key])}" if key in columns else lacking
        for key, what, lacking in (
            ("name", "names", "no column of names"),
            ("copies", "counts", "one card for each row"),
            ("text", "text", "no rules text"),
            ("art", "art", ""),
        )
    ]
    tab_names = list(dict.fromkeys(tab.table.name for tab in tabs))
    if tab_names[1:]:
        declared["tab"], columns["tab"] = {"type": "text"}, ["{tab}"]
        layout["footer"] = "tab"
    _name_each_card(tabs, cards, fields, columns, declared, layout)
    how: dict[str, Any] = {"from": reference}
    if tabs[0].table.name:
        how["sheet"] = tab_names
    how["columns"] = {key: each if each[1:] else each[0] for key, each in columns.items()}
    how["headings"] = "skip"
    if all("name" in tab.headers for tab in tabs):
        how["only_with"] = "printed_name" if "printed_name" in columns else "name"
    if titles := [cell for tab in tabs for _, cell in sorted(tab.headings.items())]:
        which = listed([cell.value for cell in titles], "and")
        message = f"Taken for headings, totals or remarks, and left out: {which}."
        report.warn(
            "sheet-heading", message, titles[0].span, "If one is a card, give it a count and some text."
        )
    doubt_the_guess(tabs, bool(wanted), report)
    where = f" ({', '.join(how['sheet'])})" if "sheet" in how else ""
    keys = {
        "card": declared,
        "cards": how,
        "layout": {key: value for key, value in layout.items() if value != []},
        "display": _suits(cards, fields),
    }
    title = " ".join(re.sub(r"[_-]", " ", reference.rpartition(".")[0]).split()) or "cards"
    summary = f"Read {reference}{where}: {', '.join(filter(None, said))}."
    hidden = [*dict.fromkeys(each.name for each in tables if each.is_hidden and each.name not in tab_names)]
    summary += f" Hidden tabs left out: {listed(hidden, 'and')}." if hidden else ""
    unseen = [
        *(header for tab in tabs for header in tab.skipped if header not in columns.get("copies", ())),
        *(columns[key][0] for key in layout["hide"]),
    ]
    summary += f" Not printed: {listed(list(dict.fromkeys(unseen)), 'and')}." if unseen else ""
    return Guess(
        title[0].upper() + title[1:100],
        {key: value for key, value in keys.items() if value},
        summary,
        tuple(each for each in report.diagnostics if each.severity == "warning"),
        tuple(each for each in report.diagnostics if each.severity == "error"),
        tuple(card["text"] for card in cards if card.get("text")),
    )


def _key_called(word: str) -> str:
    """`count` is `copies`, and `rules` is `text`. Any other word names a field."""
    key = loose_key(word)
    if not key.isidentifier() or key in ("tab", "for_each", "printed_name"):
        raise UsageError(
            f"A card can have no {quoted(word)}.", f"Use {listed(BUILT_IN)}, or a word such as `cost`."
        )
    return next(
        (each for each, words in SYNONYMS.items() if {key, key.removesuffix("s")} & {each, *words}), key
    )


def _asked_for(tables: list[Table], wanted: Sequence[str], chosen: Mapping[str, str]) -> list[Table]:
    names = [*dict.fromkeys(table.name for table in tables if table.name)]
    for name in (name for name in wanted if fold(name) not in map(fold, names)):
        known = f"Its tabs are {listed(names, 'and')}." if names else "This sheet has no tabs."
        raise UsageError(f"No tab called {quoted(name)} holds a list.", suggest(name, names, known))
    asked = [each for name in dict.fromkeys(map(fold, wanted)) for each in tables if fold(each.name) == name]
    asked = asked or [table for table in tables if not table.is_hidden]
    for header in filter(None, chosen.values()):
        if not any(len(pattern_source(header, table) or ()) == 1 for table in asked):
            shown = (header_text(cell) or by_letter(t, at) for t in asked for at, cell in enumerate(t.header))
            headers = [*dict.fromkeys(shown)]
            hint = suggest(header, headers, f"Its columns are {listed(headers, 'and')}.")
            raise UsageError(f"The sheet shows no column {quoted(header)}.", hint)
    return asked


def _values(tabs: list[GuessedTable], headers: list[str]) -> list[str]:
    """What a game will read under these headers, of which each tab gives the first that it has."""
    values = []
    for tab in tabs:
        source = next(filter(None, (pattern_source(header, tab.table) for header in headers)), None)
        values += [cell_at(row, rows.column_of(source)) for row in tab.rows]
    return values


def _suits(cards: list[dict[str, str]], fields: list[str]) -> dict[str, dict[str, str]]:
    """The symbols and colours of an ordinary pack, for a column that has its suits."""
    values = {card[key] for card in cards for key in fields if key == "suit" and key in card}
    symbols = {
        value: symbol
        for value in sorted(values)
        for word, symbol in _SUITS.items()
        if fold(value) in (word, word[:-1], symbol)
    }
    colors = {value: "red" if symbol in "♦♥" else "black" for value, symbol in symbols.items()}
    return {"symbols": symbols, "colors": colors} if len(symbols) > 1 else {}


def _card_tabs(
    file: SourceFile, tables: list[Table], are_wanted: bool, given: Mapping[str, str], report: Report
) -> list[GuessedTable]:
    """Those with a column of names, and those that share most of their columns with such a tab."""
    every = [GuessedTable(table, given) for table in tables]
    every = [tab for tab in every if tab.cards and (tab.is_named or _could_be_header(tab.table.header))]
    tabs = [tab for tab in every if not any(tab.sums_up(other) for other in every[:50])] or every
    tabs = [
        tab for tab in tabs if "copies" in tab.headers or not _REFERENCE.fullmatch(loose_key(tab.table.name))
    ] or tabs
    named = (
        [tab for tab in tabs if tab.is_named]
        or [tab for tab in tabs if USUAL.score(tab.table.header)]
        or [tab for tab in tabs if len(tab.headers) > 1]
        or tabs
    )
    usual = {key for tab in named for key in tab.headers} - {"name"}
    chosen = [
        tab
        for tab in tabs
        if tab in named
        or {"name", "copies", "text"} <= tab.headers.keys()
        or ("name" in tab.headers and 2 * len(usual & tab.headers.keys()) >= len(tab.headers) > 2)
    ]
    if are_wanted:
        names = {tab.table.name for tab in chosen}
        chosen = [tab for tab in every if tab in chosen or tab.table.name not in names]
    for tab in chosen:
        refuse_unsafe(tab.table.header[0].span.file)
    if not chosen:
        hint = "Name the columns in the first row, as in `Name, Qty, Text`, and put each card on a row below."
        span = span_of(tables[0].header) if tables else Span(file, 0, 1)
        raise mistake("bad-csv", "No header row was found that has cards with names below it.", span, hint)
    for table in tables:
        if all(table is not tab.table for tab in chosen) and table.header[1:]:
            is_alone = sum(other.name == table.name for other in tables) == 1
            which = f"The tab {quoted(table.name)}" if is_alone else "This table"
            message = f"{which} doesn't look like a list of cards, so it is left out."
            hint = "If it is one, call a column `Name` and another `Qty`"
            hint += ", or name each tab to read with `--sheet TAB`." if is_alone else "."
            report.warn("not-used", message, span_of(table.header), hint)
    for tab in (tab for tab in chosen if not tab.has_sure_header):
        flag = command_line("--column", f"name={tab.header_of(tab.places.get('name', 0))}")
        hint = f"If it is a card, put a header such as `Name` above it. If it is the header, add `{flag}`."
        report.error(
            "sheet-heading", "This row may be the header, or a card.", span_of(tab.table.header), hint
        )
    return chosen


def _could_be_header(row: Row) -> bool:
    return USUAL.score(row) > 0 or not any(whole_number(cell.value) is not None for cell in row)


def _header_score(row: Row, chosen: Mapping[str, str]) -> float:
    """With so few words to go by, a card of the kind `Effect`, or a title such as `Rules`, must not win."""
    score, keys = USUAL.score(row), {loose_key(cell.value[:200]) for cell in row if cell.value}
    named = {fold(cell.value) for cell in row if cell.value} & {*map(fold, chosen.values())}
    score += len(named)
    is_sure = score >= 2 or named or keys & {"name", *SYNONYMS["name"], "copies", *SYNONYMS["copies"]}
    return score + len(keys) / 10**6 if is_sure else 0


def _field(values: list[str], is_workbook: bool) -> dict[str, str]:
    """`007`, `+1` and a workbook's `2.00` stay text, since they would be printed differently as numbers."""
    adorned = r"\+|0\d|.*[.,]" if is_workbook else r"\+|0\d"
    filled = [value for value in values if value]
    numbers = [None if re.match(adorned, value) else whole_number(value) for value in filled]
    if filled and all(fold(value) in ("true", "false", "yes", "no") for value in filled):
        return {"type": "truth"}
    is_number = filled and all(number is not None and abs(number) <= limits.NUMBER for number in numbers)
    return {"type": "number" if is_number else "text"} | ({} if all(values) else {"optional": "true"})


def _name_each_card(
    tabs: list[GuessedTable],
    cards: list[dict[str, str]],
    fields: list[str],
    columns: dict[str, list[str]],
    declared: dict[str, dict[str, str]],
    layout: dict[str, Any],
) -> None:
    """Different cards need different names. Where the sheet's are not, it is still those that are printed."""
    distinct = {frozenset((key, value) for key, value in card.items() if key != "copies") for card in cards}

    def tell_apart(keys: Iterable[str]) -> bool:
        return len({fold(" ".join(card.get(key, "") for key in keys)) for card in cards}) == len(distinct)

    is_named = all("name" in tab.headers for tab in tabs)
    if is_named and tell_apart(["name"]):
        return
    short = [key for key in fields if all(0 < len(card.get(key, "")) <= 30 for card in cards)][:8]
    short.sort(key=lambda key: declared[key]["type"] == "number")
    choices = (keys for count in (1, 2, 3) for keys in combinations(short, count))
    keys = next((keys for keys in choices if tell_apart(["name", *keys] if is_named else keys)), ())
    place = "{tab} {row}" if "tab" in columns else "{row}"
    patterns = []
    for tab in tabs:
        words = [f"{{{tab.headers[key]}}}" for key in ("name", *keys) if key in tab.headers]
        patterns.append(" ".join(words if keys else [*(words or ["Card"]), f"({place})" if words else place]))
    if "name" in columns:
        columns["printed_name"], layout["title"] = columns["name"], "printed_name"
        declared["printed_name"] = {"type": "text", "optional": "true"}
    elif not keys:
        layout["title"] = ""
    columns["name"] = sorted(dict.fromkeys(patterns), key=lambda pattern: pattern.startswith("Card "))
