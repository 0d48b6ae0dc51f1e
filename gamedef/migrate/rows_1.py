"""Finds the headers and rows of a sheet in a format 1 save. Frozen: saves depend on every rule here.

A save holds only sheets that were read without a mistake, so nothing here looks for one. One that was
damaged since may raise `ValueError`, `LookupError`, `StopIteration` or `RecursionError`.
"""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest

from gamedef.source.characters import normalized
from gamedef.source.nodes import stripped
from gamedef.source.positions import SourceFile, Span, Text

Row = list[Text]
Scorer = Callable[[Row], float]
MERGED = "\N{OPEN BOX}"
_RULER = re.compile(r"^(?=.*\|) *+\|? *+:?-++:? *+(?:\| *+:?-++:? *+)*+\|? *+$", re.MULTILINE)
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[][{}]|[^][{},:\s]+')
_TITLE_ROWS = 30
_COLUMNS = 200


@dataclass(frozen=True, eq=False)
class Table:
    header: Row
    rows: list[Row]
    is_known: bool = True
    tab: str = ""
    is_hidden: bool = False


@dataclass(frozen=True)
class Several(Text):
    """A list in JSON."""

    items: tuple[Text, ...] = ()


def span_of(row: Row) -> Span:
    return Span(row[0].span.file, row[0].span.start, max(cell.span.end for cell in row))


def words_of(row: Row) -> list[str]:
    return [cell.value for cell in row if cell.value]


def follows_a_gap(above: Row, row: Row) -> bool:
    return row[0].span.file.text.count("\n", span_of(above).end, row[0].span.start) > 1


def first_table(file: SourceFile, score: Scorer) -> Table:
    """Release 1 read CSV alone, and found one header in it."""
    starts = ((mark, _csv_rows(file, mark, is_first=True)) for mark in ",;\t|")
    heads = (
        (score(row), mark, at) for mark, rows in starts for at, row in enumerate(islice(rows, _TITLE_ROWS))
    )
    _, delimiter, at = max(heads, key=lambda head: head[0])
    header, *rows = islice(_csv_rows(file, delimiter, is_first=True), at, None)
    return Table(header, rows)


def tables_of(file: SourceFile, score: Scorer, is_markdown: bool) -> list[Table]:
    if file.path.lower().endswith(".json"):
        return _json_tables(file)
    if file.path.lower().endswith((".xlsx", ".xlsm", ".ods")):
        tabs = re.findall(r"^([^\t\n]+)(\thidden)?\n((?:(?:\t.*)?\n)*+)", file.text, re.MULTILINE)
        return [
            Table(header, body, bool(score(header)), name, bool(hidden))
            for name, hidden, text in tabs
            for header, body in _blocks(list(_tab_rows(SourceFile(file.path, text))), score, is_tab=True)
        ]
    marks = "|" if is_markdown else ",;\t|"
    starts = {mark: list(islice(_csv_rows(file, mark, is_markdown), _TITLE_ROWS)) for mark in marks}
    known = {mark: max(map(score, rows), default=0) for mark, rows in starts.items()}
    mark = max(marks, key=lambda mark: (known[mark], 0 if known[mark] else _regularity(starts[mark])))
    blocks = _blocks(list(_csv_rows(file, mark, is_markdown)), score, is_tab=False)
    return [Table(header, body, bool(known[mark])) for header, body in blocks]


def _csv_rows(
    file: SourceFile, delimiter: str, is_markdown: bool = False, is_first: bool = False
) -> Iterator[Row]:
    """They end where the text stops making sense with this delimiter."""
    text, mark = file.text, re.escape(delimiter)
    in_quotes, bare = r'"(?P<quoted>[^"]*+(?:""[^"]*+)*)" *+', rf'(?!")[^{mark}\n]*'
    if is_markdown:
        in_quotes, bare = r"(?P<quoted>(?!))", r"(?:\\\||[^|\n])*+"
    elif not is_first:
        bare += rf'|(?:"[^"{mark}\n]*+"[^"{mark}\n]*+)++'
    pattern = re.compile(rf" *+(?:{in_quotes}|(?P<bare>{bare}))(?P<end>{mark}|\n|\Z)")
    padding, rest_of_row = re.compile(rf"[{mark} \n]*\n"), re.compile(rf"[{mark} ]*(?=\n|\Z)")
    at = start = 0
    row: Row = []
    while at < len(text) or row:
        if not row and (empty := padding.match(text, at)):
            at = empty.end()
        elif len(row) == _COLUMNS:
            if not (empty := rest_of_row.match(text, at)):
                return
            at = empty.end()
        start = start if row else at
        if not (found := pattern.match(text, at)):
            return
        row.append(_csv_cell(file, found, is_markdown))
        at = found.end()
        if found["end"] != delimiter:
            if words_of(row) and not (is_markdown and (len(row) == 1 or _RULER.match(text, start))):
                yield row
            row = []


def _csv_cell(file: SourceFile, found: re.Match[str], is_markdown: bool) -> Text:
    is_quoted = found["quoted"] is not None
    start, end = found.span("quoted" if is_quoted else "bare")
    written, span = file.text[start:end], Span(file, start - is_quoted, end + is_quoted)
    if not (is_quoted or is_markdown):
        return stripped(Text(written, span))
    escape = '""' if is_quoted else "\\|"
    offsets = [start + piece.start() for piece in re.finditer(f"{re.escape(escape)}|.", written, re.DOTALL)]
    return stripped(Text(written.replace(escape, escape[1]), span, offsets))


def _tab_rows(tab: SourceFile) -> Iterator[Row]:
    """A save holds a workbook as text: a line for each row, in which every cell follows a tab character."""
    for line in re.finditer(r"\t.*", tab.text):
        cells = re.compile(r"\t([^\t]*)").finditer(tab.text, *line.span())
        values = ((cell[1].replace("\N{SYMBOL FOR NEWLINE}", "\n"), cell.span(1)) for cell in cells)
        yield [stripped(Text("" if value == MERGED else value, Span(tab, *at))) for value, at in values]


def _regularity(rows: list[Row]) -> tuple[int, int]:
    widths = Counter(len(row) for row in rows if row[1:])
    return max(((count, width) for width, count in widths.items() if 2 * count > len(rows)), default=(0, 0))


def _blocks(rows: list[Row], score: Scorer, is_tab: bool) -> list[tuple[Row, list[Row]]]:
    """Each header with its rows."""
    if not rows:
        return []
    scores = [score(row) for row in rows[:_TITLE_ROWS]]
    widths = [len(words_of(row)) for row in rows[:_TITLE_ROWS]]
    wide = (at for at, width in enumerate(widths) if 2 * width > max(widths))
    best = scores.index(max(scores)) if any(scores) else next(wide, 0)
    blocks: list[tuple[Row, list[Row]]] = []
    for at, row in enumerate(rows):
        is_set_apart = at == 0 or not words_of(rows[at - 1])[1:] or follows_a_gap(rows[at - 1], row)
        has_numbers = sum(any(map(str.isdigit, words_of(each))) for each in rows[at + 1 : at + 3]) == 2
        may_be_pair = at < best and not has_numbers
        is_header = at == best or (is_set_apart and _is_header_too(row, rows[best], may_be_pair, score))
        if is_header and (not blocks or words_of(row) != words_of(blocks[-1][0])):
            blocks.append((row, []))
        elif blocks:
            header, body = blocks[-1]
            if not body and _is_lower_half(row, header, score, is_tab):
                cells = zip_longest(row, header)
                blocks[-1] = ([low if low and (low.value or not high) else high for low, high in cells], [])
            else:
                body.append(row)
    return [(header, body) for header, body in blocks if body or not blocks[1:]] or blocks[-1:]


def _is_header_too(row: Row, header: Row, may_be_pair: bool, score: Scorer) -> bool:
    words = words_of(row)
    shared = {*words} & {*words_of(header)}
    if not (shared and words[1:]) or any(map(str.isdigit, words)) or not score(row):
        return False
    is_in_line = any(one.value == other.value != "" for one, other in zip(row, header, strict=False))
    return len(shared) > 1 or (is_in_line and (not may_be_pair or len(words) > 2 or score(row) >= 2))


def _is_lower_half(row: Row, header: Row, score: Scorer, is_tab: bool) -> bool:
    if any(map(str.isdigit, words_of(row))) or not words_of(row)[1:]:
        return False
    if is_tab and 0 < score(header) == score(row):
        return True
    pairs = [(low.value if low else "", high.value if high else "") for low, high in zip_longest(row, header)]
    spans = {at - 1 for at, (low, high) in enumerate(pairs) if low and not high and at}
    others = (low in ("", high) for at, (low, high) in enumerate(pairs) if high and at not in spans)
    return bool(spans) and all(others) and next(low for low, high in pairs if high) in ("", *words_of(header))


@dataclass(frozen=True)
class _Json:
    span: Span
    parts: list[tuple[Text | None, _Json]]
    """An object's members, or a list's items with no key."""

    @classmethod
    def read(cls, span: Span, rest: Iterator[Span]) -> _Json:
        items = []
        while span.source in ("[", "{") and (after := next(rest)).source not in ("]", "}"):
            items.append(cls.read(after, rest))
        if span.source == "{":
            return cls(span, [(key.cell(), item) for key, item in zip(items[::2], items[1::2], strict=True)])
        return cls(span, [(None, item) for item in items])

    def cell(self) -> Text:
        if (token := self.span.source) in ("[", "{"):
            items = tuple(cell for _, part in self.parts if (cell := part.cell()).value)
            value = ", ".join(item.value for item in items)
            return Several(value, self.span, [self.span.start] * len(value), items)
        value = normalized(json.loads(token)) if token[0] == '"' else "" if token == "null" else token
        return Text(value.strip(), self.span, [self.span.start] * len(value))

    def flat(self, prefix: str = "") -> Iterator[tuple[str, tuple[Text, Text]]]:
        for name, part in self.parts:
            assert name
            key = Text(prefix + name.value, name.span)
            if part.span.source == "{":
                yield from part.flat(f"{key.value[:200]} ")
            else:
                yield key.value, (key, part.cell())

    def cards(self) -> list[dict[str, tuple[Text, Text]]]:
        """A card that has no name is called by the key that it stands under."""
        if any(part.span.source != "{" for _, part in self.parts):
            return []
        cards = []
        for key, part in self.parts:
            has_name = any(re.search("name|title", str(name), re.IGNORECASE) for name, _ in part.parts)
            named = (
                {"name": (Text("name", key.span), key)}
                if key and not (has_name or key.value.isdigit())
                else {}
            )
            cards.append(named | dict(part.flat()))
        return cards


def _json_tables(file: SourceFile) -> list[Table]:
    tokens = (Span(file, *found.span()) for found in _TOKEN.finditer(file.text))
    root, tables = _Json.read(next(tokens), tokens), []
    lists = {key.value: cards for key, part in root.parts if key and (cards := part.cards())}
    for tab, cards in (lists or {"": root.cards()}).items():
        header: dict[str, Text] = {}
        for card in cards:
            header |= {name: key for name, (key, _) in card.items() if name not in header}
        rows = []
        for card in filter(None, cards):
            blank = Text("", next(iter(card.values()))[0].span)
            rows.append([card[name][1] if name in card else blank for name in header])
        tables += [Table(list(header.values()), rows, tab=tab)] if header else []
    return tables
