"""Works out from a sheet alone what a game file would say about it: its fields, names, counts and tabs."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from gamedef.definitions.sheets import rows
from gamedef.definitions.sheets.columns import BUILT_IN, NOTES, SYNONYMS, Columns, holds_counts, loose_key
from gamedef.source import limits
from gamedef.source.diagnostics import Diagnostic, Report, mistake
from gamedef.source.nodes import fold, fold_key, listed, quoted, whole_number
from gamedef.source.positions import SourceFile, Span
from gamedef.source.tables import Row, Table, cell_at, count_in, header_text, span_of, tables_of

_COLUMNS = Columns(BUILT_IN, SYNONYMS)
_BOOKKEEPING = re.compile(r"(.*_)?(id|uuid|url|link|status)|no|nr|index")
_REFERENCE = re.compile(
    r"keywords?|glossary|legend|icons?|notes|to_?do|change_?log|ideas|cut|old|archived?|credits"
)
_NAMES = re.compile("(^|_)(name|title)($|_)")
_FIGURES = re.compile(r"\W*\d[\W\d]*")
_SWITCH = re.compile(r"included?|excluded?|print|enabled|disabled|active|skip|cut|in_deck|use")
_SUITS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}


@dataclass(frozen=True)
class Guess:
    title: str
    keys: dict[str, Any]
    """`card`, `cards`, `layout` and `display`, with every value as text."""
    summary: str
    warnings: tuple[Diagnostic, ...]


class _Tab:
    """One table, with the header that gives each key."""

    def __init__(self, table: Table) -> None:
        self.table = table
        headers = [header_text(cell) for cell in table.header]
        self._columns = rows.by_column(table)
        places = self._choose_columns(headers)
        self.has_counts_aside = {"name", "copies"} <= places.keys() and self._lies_aside(
            places["copies"], places["name"]
        )
        body = rows.without_totals(rows.body(table), places.get("name"), places.get("copies"))
        self.headings = rows.headings(body, places.get("name"), places.get("copies"))
        self.cards = [
            {key: row[at].value for key, at in places.items() if cell_at(row, at)} | {"tab": table.name}
            for number, row in enumerate(body)
            if number not in self.headings
        ]
        self.cards = [card for card in self.cards if len(card) > 1 and count_in(card.get("copies", "1")) != 0]

    def _choose_columns(self, headers: list[str]) -> dict[str, int]:
        """The column of each key. It notes what was skipped, and what is in doubt."""
        table = self.table
        places = {
            key: at
            for key, source in _COLUMNS.sources(table).items()
            if (at := rows.column_of(source)) is not None
        }
        spare = {at: header for at, header in enumerate(headers) if header and at not in places.values()}
        free = {
            at: loose_key(header) for at, header in spare.items() if not NOTES.fullmatch(fold_key(header))
        }
        verdicts = {at: holds_counts(spare[at], self._columns[at]) for at in spare if "copies" not in places}

        def take(key: str, likely: Iterator[int]) -> None:
            if key not in places and (at := next(likely, None)) is not None:
                places[key] = at

        take("copies", (at for at, verdict in verdicts.items() if verdict))
        take("name", (at for at in free if _NAMES.search(free[at]) and self._are_names(at, 0)))
        self.is_named = "name" in places
        take("name", (at for at in free if self._are_names(at, 0.9) and not _BOOKKEEPING.fullmatch(free[at])))
        for at in (at for at in free if at not in places.values()):
            words = free[at] or loose_key(unicodedata.name(headers[at][0], ""))
            key = "_".join(re.findall(r"\w+", words))[:60]
            if not key.isidentifier():
                key = f"n_{key}" if key and f"n_{key}".isidentifier() else f"column_{at + 1}"
            while key in (*places, *BUILT_IN, "tab", "for_each"):
                key += "_2"
            if headers.index(headers[at]) == at:
                places[key] = at
        self.headers = {key: headers[at] for key, at in places.items()}
        self.skipped = [
            header for at, header in spare.items() if at not in free and at not in places.values()
        ]
        # Under headers in an unknown language, any column of small numbers may be the counts.
        is_foreign = not (self.is_named or _COLUMNS.score(table.header) or "".join(headers).isascii())
        self.may_be_counts = [
            headers[at]
            for at, verdict in verdicts.items()
            if verdict is None or (is_foreign and holds_counts("amount", self._columns[at]))
        ]
        return places

    @property
    def has_sure_header(self) -> bool:
        """A word above a column of numbers is a header in any language."""
        values = (value for card in self.cards for value in card.values())
        return _COLUMNS.score(self.table.header) > 0 or any(value.isdigit() for value in values)

    def sums_up(self, other: _Tab) -> bool:
        key = loose_key(self.headers.get("name", ""))
        return key in other.headers and len(self.headers) < len(other.headers)

    def _lies_aside(self, at: int, name: int) -> bool:
        """As a summary does that stands beside the cards, beyond an empty column."""
        between = [cell.value for cell in self.table.header[min(at, name) : max(at, name)]]
        return not all(between) and not all(self._columns[at])

    def _are_names(self, at: int, distinct: float) -> bool:
        values = self._columns[at]
        are_words = all(0 < len(value) <= 60 and not _FIGURES.fullmatch(value) for value in values)
        return are_words and len(set(values)) >= distinct * len(values)


def guess_cards(file: SourceFile, reference: str) -> Guess:
    report = Report()
    tabs = _card_tabs(file, report)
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
    declared = {key: _field([card.get(key, "") for card in cards]) for key in fields}
    layout: dict[str, Any] = {"hide": [key for key in fields if _BOOKKEEPING.fullmatch(key)]}
    said = [
        f"{what} from {listed(columns[key])}"
        for key, what in (("name", "names"), ("copies", "counts"), ("text", "text"), ("art", "art"))
        if key in columns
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
    if titles := [cell for tab in tabs for _, cell in sorted(tab.headings.items())]:
        which = listed([cell.value for cell in titles], "and")
        message = f"Taken for headings, totals or remarks, and left out: {which}."
        report.warn(
            "sheet-heading", message, titles[0].span, "If one is a card, give it a count and some text."
        )
    _warn_of_doubts(tabs, columns.get("copies", []), report)
    said += [] if "copies" in columns else ["one card for each row"]
    where = f" ({', '.join(how['sheet'])})" if "sheet" in how else ""
    keys = {
        "card": declared,
        "cards": how,
        "layout": {key: value for key, value in layout.items() if value != []},
        "display": _suits(cards, fields),
    }
    title = " ".join(re.sub(r"[_-]", " ", reference.rpartition(".")[0]).split()) or "cards"
    summary = f"Read {reference}{where}: {', '.join(said)}."
    unseen = [
        *(header for tab in tabs for header in tab.skipped),
        *(columns[key][0] for key in layout["hide"]),
    ]
    summary += f" Not printed: {listed(list(dict.fromkeys(unseen)), 'and')}." if unseen else ""
    return Guess(
        title[0].upper() + title[1:100],
        {key: value for key, value in keys.items() if value},
        summary,
        report.diagnostics,
    )


def _warn_of_doubts(tabs: list[_Tab], counts: list[str], report: Report) -> None:
    """Whatever may make the number of cards another than the designer's."""
    seen: set[str] = set()
    for tab in tabs:
        names = {fold(card["name"]) for card in tab.cards if "name" in card}
        doubts = list(_doubts(tab, counts))
        if 2 * len(names & seen) > len(names):
            message = "Most of the cards under this header were listed before, so they are printed again."
            doubts.append((message, "If one list is an old version, hide its tab."))
        for message, hint in doubts:
            report.warn("sheet-guess", message, span_of(tab.table.header), hint)
        seen |= names


def _doubts(tab: _Tab, counts: list[str]) -> Iterator[tuple[str, str]]:
    if tab.may_be_counts and not any(header_text(cell) in counts for cell in tab.table.header):
        yield (
            f"Each row is taken for one card, though {listed(tab.may_be_counts)} may say how many there are.",
            "If it does, call the column `Qty`, and write whole numbers in it.",
        )
    if tab.has_counts_aside:
        yield (
            f"The counts are taken from {quoted(tab.headers['copies'])}, which stands apart from the names.",
            "If it belongs to a summary, move that to another tab.",
        )
    uncounted = [card.get("name", "") for card in tab.cards if "copies" not in card]
    if any(uncounted) and 2 * len(uncounted) <= len(tab.cards):
        yield (
            f"There is no count for {listed(uncounted, 'and')}, so each makes one card.",
            "Write 1, or 0 for a row that is no card.",
        )
    for key in filter(_SWITCH.fullmatch, tab.headers):
        if len({fold(card.get(key, "")) for card in tab.cards}) == 2:
            yield (
                f"Every row is a card, whatever {quoted(tab.headers[key])} says.",
                "To leave a card out, give it a count of 0.",
            )
    names = {loose_key(card.get("name", "")) for card in tab.cards}
    if "copies" not in tab.headers and names & {"copies", "qty", "quantity", "text", "effect"}:
        yield (
            "The headers seem to run down the side, but each row is taken for a card.",
            "Give each card a row.",
        )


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


def _card_tabs(file: SourceFile, report: Report) -> list[_Tab]:
    """Those with a column of names, and those that share most of their columns with such a tab."""
    tables = [table for table in tables_of(file, _header_score) if table.rows and not table.is_hidden]
    tabs = [tab for tab in map(_Tab, tables) if tab.cards and _could_be_header(tab.table.header)]
    # A tab that lists the values of a wider tab's column, as one of factions does, only sums that tab up.
    tabs = [tab for tab in tabs if tab.is_named or not any(tab.sums_up(other) for other in tabs)]
    tabs = [
        tab for tab in tabs if "copies" in tab.headers or not _REFERENCE.fullmatch(loose_key(tab.table.name))
    ] or tabs
    named = (
        [tab for tab in tabs if tab.is_named]
        or [tab for tab in tabs if _COLUMNS.score(tab.table.header)]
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
    if not chosen:
        hint = "Name the columns in the first row, as in `Name, Qty, Text`, and put each card on a row below."
        span = span_of(tables[0].header) if tables else Span(file, 0, 1)
        raise mistake("bad-csv", "No header row with cards below it was found.", span, hint)
    for table in tables:
        if all(table is not tab.table for tab in chosen) and table.header[1:]:
            is_alone = sum(other.name == table.name for other in tables) == 1
            which = f"The tab {quoted(table.name)}" if is_alone else "This table"
            message = f"{which} doesn't look like a list of cards, so it is left out."
            hint = "If it is one, call a column `Name` and another `Qty`."
            report.warn("not-used", message, span_of(table.header), hint)
    for tab in (tab for tab in chosen if not tab.has_sure_header):
        message = "This row is taken for the header, though none of its words is a usual one."
        report.warn(
            "sheet-heading", message, span_of(tab.table.header), "If it is a card, put a header above it."
        )
    return chosen


def _could_be_header(row: Row) -> bool:
    return _COLUMNS.score(row) > 0 or not any(whole_number(cell.value) is not None for cell in row)


def _header_score(row: Row) -> float:
    """With so few words to go by, a card of the kind `Effect`, or a title such as `Rules`, must not win."""
    score, keys = _COLUMNS.score(row), {loose_key(cell.value[:200]) for cell in row if cell.value}
    is_sure = score >= 2 or keys & {"name", *SYNONYMS["name"], "copies", *SYNONYMS["copies"]}
    return score + len(keys) / 10**6 if is_sure else 0


def _field(values: list[str]) -> dict[str, str]:
    """`007` and `+1` stay text, since they would be printed differently as numbers."""
    filled = [value for value in values if value]
    numbers = [None if re.match(r"\+|0\d", value) else whole_number(value) for value in filled]
    if filled and all(fold(value) in ("true", "false", "yes", "no") for value in filled):
        return {"type": "truth"}
    is_number = filled and all(number is not None and abs(number) <= limits.NUMBER for number in numbers)
    return {"type": "number" if is_number else "text"} | ({} if all(values) else {"optional": "true"})


def _name_each_card(
    tabs: list[_Tab],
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
