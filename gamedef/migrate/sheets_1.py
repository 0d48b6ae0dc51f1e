"""Reads the cards of a sheet in a format 1 save, by the rules of the release that wrote it. Frozen."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate, chain

from gamedef.migrate import rows_1
from gamedef.migrate.rows_1 import MERGED, Row, Several, Table, follows_a_gap, span_of, words_of
from gamedef.source.nodes import (
    Entry,
    ListNode,
    MapNode,
    Node,
    ScalarNode,
    fold,
    fold_key,
    tidy,
    whole_number,
)
from gamedef.source.positions import SourceFile, Text

_BUILT_IN = ("name", "copies", "text", "back", "art")
_SYNONYMS = {
    "name": (
        "card_name title card_title card nom nombre nome naam titel titre título titolo kartenname karte carte "
        "carta kaart nazwa namn navn название имя назва 名前 カード名 名称 名稱 이름 שם الاسم"
    ).split(),
    "copies": (
        "qty quantity count card_count number_of_copies no_of_copies num_copies number_of_cards #_of_copies "
        "#_of_cards #_in_deck anzahl menge stück quantité qté exemplaires cantidad copias quantità copie "
        "quantidade qtd aantal antal ilość количество кол_во кількість 枚数 数量 數量 张数 수량 매수 כמות الكمية"
    ).split(),
    "text": (
        "rules_text card_text rules rule effect card_effect effect_text description card_description effects "
        "ability ability_text what_it_does desc beschreibung effekt texte effet texto efecto descripción testo "
        "effetto efeito descrição tekst opis текст эффект описание 効果 テキスト 效果 描述 효과"
    ).split(),
    "art": "image picture artwork illustration img image_file image_path bild imagen".split(),
    "back": "card_back back_image".split(),
}
_BLANK = re.compile(r"\{([^{}]+)\}")
_TOTALS = "((grand|sub)[ -]?)?(totals?|totale|totaal|sum|summe|gesamt|итого|всего|合計|合计|总计)"
_TOTAL = re.compile(f"{_TOTALS}( cards)?:?", re.IGNORECASE)
_FIGURE = re.compile(f"{_TOTAL.pattern}|(average|avg|mean|median|deck size|card count)[.:]?", re.IGNORECASE)
_MAYBE_FIGURE = re.compile(rf"\b({_TOTALS}|average|avg)\b", re.IGNORECASE)
_DECORATED = re.compile(r"[-=*_~]{2}.*|.*(:|[-=*_~]{2}| cards)", re.IGNORECASE)
_TAB, _ROW = -1, -2
_Source = tuple[int | str, ...]
"""Columns by number, with fixed words between them."""


@dataclass(frozen=True)
class Sheet:
    file: SourceFile
    release: int
    is_markdown: bool
    how: MapNode
    """What stands beside `from`."""
    fields: Collection[str]
    """Of a card."""

    def cards(self, more: Collection[str] = (), each: str = "") -> list[MapNode]:
        keys = list(dict.fromkeys([*more, *_BUILT_IN, *self.fields]))
        return list(_first_cards(self.file, keys)) if self.release == 1 else _Reader(self, keys).cards(each)

    def groups(self, each: str, own: Collection[str]) -> list[MapNode]:
        """The column named `each` gathers rows into groups, which have their `own` fields."""
        of_cards = {*_BUILT_IN, *self.fields}
        fields = {f"{each}.{key}" if key in of_cards else key: key for key in [*own, "text"]}
        groups: dict[str, MapNode] = {}
        members: dict[str, list[Node]] = {}
        for row in self.cards([each, *fields], each):
            name = fold(row.string(each))
            listing = Entry(Text("cards", row.span), ListNode(members.setdefault(name, []), row.span))
            group = groups.setdefault(name, MapNode({"name": row.entries[each], "cards": listing}, row.span))
            for column in fields.keys() & row.entries.keys():
                group.entries.setdefault(fields[column], row.entries[column])
            card = {column: entry for column, entry in row.entries.items() if column in of_cards}
            members[name] += [MapNode(card, row.span)] if card.keys() - {each} else []
        return list(groups.values())


def _first_cards(file: SourceFile, keys: list[str]) -> Iterator[MapNode]:
    """In release 1 a header was a key's very name, and every row was a card."""
    known = {fold_key(key): key for key in keys}
    table = rows_1.first_table(file, lambda row: len({fold_key(cell.value) for cell in row} & known.keys()))
    for row in _body(table):
        entries = {
            known[fold_key(header.value)]: Entry(header, ScalarNode(cell, "csv"))
            for header, cell in zip(table.header, row, strict=False)
            if cell.value and fold_key(header.value) in known
        }
        if entries:
            yield MapNode(entries, span_of(row))


class _Reader:
    """Release 2's rules."""

    def __init__(self, sheet: Sheet, keys: list[str]) -> None:
        self.sheet, self.keys = sheet, keys
        self.synonyms = {key: words for key, words in _SYNONYMS.items() if key not in sheet.fields}
        given = sheet.how.map("columns")
        self.given = {self.key(name): [text.value for text in given.texts(name)] for name in given.entries}
        named = (word for text in chain(*self.given.values()) for word in _BLANK.findall(text) or [text])
        self.known = {*map(_loose, (*keys, *named)), *chain(*self.synonyms.values())} - {""}
        self.headings = fold(sheet.how.string("headings"))
        if self.headings not in ("", "skip", "cards"):
            self.headings = self.key(self.headings)

    def key(self, written: str) -> str:
        return next((key for key in self.keys if fold_key(key) == fold_key(written)), written)

    def words(self, header: Row) -> list[str]:
        return [cell.value.strip("*`") if self.sheet.is_markdown else cell.value for cell in header]

    def score(self, row: Row) -> float:
        cells = self.words([cell for cell in row if len(cell.value) < 200])
        exact = len({*map(fold_key, cells)} & {*map(fold_key, self.keys)})
        return max(exact, len({*map(_loose, cells)} & self.known)) + exact / 1000

    def cards(self, each: str) -> list[MapNode]:
        found: list[MapNode] = []
        for table in self.tables():
            sources = self.sources(table)
            if each and table.tab and each not in (*sources, self.headings):
                sources[each] = (_TAB,)
            places = (at for key in self.sheet.fields if (at := _column(sources.get(key))) is not None)
            sources.setdefault("name", tuple(piece for at in sorted(places) for piece in (at, " ")))
            found += self.records(table, sources)
        if not found:
            raise ValueError("A sheet that was saved had cards.")
        return found if "copies" in self.sheet.fields else _counted_up(found)

    def tables(self) -> list[Table]:
        tables = rows_1.tables_of(self.sheet.file, self.score, self.sheet.is_markdown)
        wanted = dict.fromkeys(fold(name.value) for name in self.sheet.how.texts("sheet"))
        chosen = [table for name in wanted for table in tables if fold(table.tab) == name]
        tables = chosen or [table for table in tables if not table.is_hidden]
        named = [table for table in tables if "name" in self.sources(table)]
        if chosen:
            return [table for table in chosen if table in named or all(table.tab != one.tab for one in named)]
        return named or [table for table in tables if table.is_known]

    def sources(self, table: Table) -> dict[str, _Source]:
        headers, found = self.words(table.header), dict[str, _Source]()
        for key, choices in self.given.items():
            if source := next(filter(None, (_pattern(text, headers) for text in choices)), None):
                found[key] = source
        taken = {source[0] for source in found.values() if len(source) == 1}
        for same in (fold_key, _loose):
            keys = {same(key): key for key in self.keys}
            for at, header in enumerate(headers):
                if at not in taken and header and (key := keys.get(same(header), "")) and key not in found:
                    found[key] = (at,)
                    taken.add(at)
        free = {_loose(header): at for at, header in reversed([*enumerate(headers)]) if at not in taken}
        for key, words in self.synonyms.items():
            for at in (free[word] for word in words if word in free):
                if key != "copies" or any(_count(_at(row, at)) is not None for row in table.rows):
                    found.setdefault(key, (at,))
        return found

    def records(self, table: Table, sources: Mapping[str, _Source]) -> Iterator[MapNode]:
        name, copies = _column(sources["name"]), _column(sources.get("copies"))
        rows = _without_totals(_body(table), name, copies)
        titles, title = {} if self.headings in ("", "cards") else _headings(rows, name, copies), None
        for at, row in enumerate(rows):
            title = titles.get(at, title)
            cells = {
                key: cell for key, source in sources.items() if (cell := _cell(table, row, source)).value
            }
            if at in titles or all(_column(sources[key]) is None for key in cells):
                continue
            if title and self.headings != "skip":
                cells.setdefault(self.headings, title)
            if "copies" in cells and "copies" not in (*self.sheet.fields, *self.given):
                count = _count(cells["copies"].value)
                if count is None or not 0 <= count <= 1024:
                    del cells["copies"]
            yield MapNode({key: _entry(key, cell) for key, cell in cells.items()}, span_of(row))


def _loose(header: str) -> str:
    kept = (char if unicodedata.category(char)[0] in "LMN" else " " for char in fold(header))
    return ("#_" if header.startswith("#") else "") + "_".join("".join(kept).split())


def _pattern(written: str, headers: list[str]) -> _Source | None:
    def place(word: str) -> int | None:
        ways = (same for same in (str.strip, fold_key, _loose) if same(word))
        return next(
            (at for same in ways for at, each in enumerate(headers) if same(each) == same(word)), None
        )

    if written in headers or not _BLANK.search(written):
        return None if (at := place(written)) is None else (at,)
    source: list[int | str] = []
    for number, piece in enumerate(_BLANK.split(written)):
        if number % 2 == 0:
            source += [piece] if piece else []
        elif (at := place(piece)) is not None or (at := {"tab": _TAB, "row": _ROW}.get(fold(piece))):
            source.append(at)
        else:
            return None
    return tuple(source)


def _column(source: _Source | None) -> int | None:
    return next((piece for piece in source or () if isinstance(piece, int) and piece >= 0), None)


def _at(row: Row, column: int | None) -> str:
    return row[column].value if column is not None and column < len(row) else ""


def _count(cell: str) -> int | None:
    return whole_number(re.sub(r"(?i)^[x×] ?| ?([x×]|cop(y|ies)|cards?|pcs)$", "", cell, count=1))


def _body(table: Table) -> list[Row]:
    header = [cell.value for cell in table.header]
    rows = (row for row in table.rows if [cell.value for cell in row] != header)
    return [row for row in rows if words_of(row[1:]) or not row[0].value.startswith(("# ", "```"))]


def _labels(row: Row, copies: int | None) -> Row:
    return [cell for at, cell in enumerate(row) if re.search(r"[^\W\d]", cell.value) and at != copies]


def _without_totals(rows: list[Row], name: int | None, copies: int | None) -> list[Row]:
    kept: list[Row] = []
    total = subtotal = 0
    for row in rows:
        count, words = _count(_at(row, copies)), _labels(row, copies)
        is_called_so = all(_TOTAL.fullmatch(word.value) for word in words)
        is_nameless = name is not None and not _at(row, name)
        if kept and count in (total, subtotal) and is_called_so and (words or is_nameless):
            subtotal = 0
        else:
            kept.append(row)
            total, subtotal = total + (count or 0), subtotal + (count or 0)
    return kept


def _figures(rows: list[Row], copies: int | None) -> dict[int, Text]:
    labels = [_labels(row, copies) for row in rows]
    counts = [_count(_at(row, copies)) or 0 for row in rows]
    maybe = {at for at, words in enumerate(labels) if words and _MAYBE_FIGURE.search(words[0].value)}
    found = {at for at, words in enumerate(labels) if words and all(map(_FIGURE.fullmatch, words_of(words)))}
    cards = [at for at, row in enumerate(rows) if at not in maybe and at not in found and words_of(row)[1:]]
    cards_say_more = all(labels[at][1:] for at in cards)
    sums = [0, *accumulate(0 if at in maybe else count for at, count in enumerate(counts))]
    first_at = {total: at for at, total in reversed([*enumerate(sums)])}
    for at in maybe:
        adds_up = counts[at] and first_at.get(sums[at] - counts[at], at) < at - 1
        is_sum, is_bare = adds_up and counts[at] > counts[at - 1], not labels[at][1:]
        if (is_bare and cards_say_more) or (is_sum and (is_bare or _TOTAL.fullmatch(labels[at][0].value))):
            found.add(at)
    return {at: labels[at][0] for at in found if cards}


def _headings(rows: list[Row], name: int | None, copies: int | None) -> dict[int, Text]:
    filled = [[at for at, cell in enumerate(row) if cell.value] for row in rows]
    figures = _figures(rows, copies)
    full = [set(places) for at, places in enumerate(filled) if places[1:] and at not in figures]
    always = set.intersection(*full) - {name} if full else set()
    lone = {at: rows[at][places[0]] for at, places in enumerate(filled) if len(places) == 1}
    found = {
        at: cell
        for at, cell in lone.items()
        if rows[at][-1].span.source == MERGED
        or (name is not None and filled[at] != [name])
        or (always and (_DECORATED.fullmatch(cell.value) or (at and follows_a_gap(rows[at - 1], rows[at]))))
        or copies in always
        or len(always) > 1
    }
    return figures | found | ({0: lone[0]} if found and 0 in lone else {})


def _cell(table: Table, row: Row, source: _Source) -> Text:
    span = span_of(row)
    columns = (at for at in source if isinstance(at, int) and at >= 0)
    cells = [row[at] if row[at:] else Text("", span) for at in columns]
    if cells and (len(source) == 1 or not words_of(cells)):
        return cells[0]
    extra = {_TAB: table.tab, _ROW: str(span.line)}
    value = tidy(
        "".join(at if isinstance(at, str) else extra[at] if at < 0 else _at(row, at) for at in source)
    )
    span = cells[0].span if cells else span
    return Text(value, span, [span.start] * len(value))


def _entry(key: str, cell: Text) -> Entry:
    node: Node = ScalarNode(cell, "csv")
    if (
        isinstance(cell, Several)
        and key != "text"
        and any(re.search("[,;]", str(item)) for item in cell.items)
    ):
        node = ListNode([ScalarNode(item, '"') for item in cell.items], cell.span)
    return Entry(Text(key, cell.span), node)


def _counted_up(rows: list[MapNode]) -> list[MapNode]:
    """Rows that say the same are one card, and a count of 0 leaves a row out."""
    first: dict[object, MapNode] = {}
    for row in rows:
        count = _count(row.string("copies", "1"))
        is_plain = all(isinstance(node, ScalarNode) for node in row.values())
        if count is None or "name" not in row or (count and not is_plain):
            first[row] = row
        elif count:
            kept = first.setdefault(frozenset((k, row.string(k)) for k in row.entries if k != "copies"), row)
            count += 0 if kept is row else kept.number("copies") or 0
            kept.entries["copies"] = _entry("copies", Text(str(count), row.span))
    return list(first.values())
