"""Reads a spreadsheet's CSV into rows of positioned cells.

The standard `csv` module cannot say where a cell stands, so cells are matched by a pattern here.
No group in it is possessive, since Python matches those wrongly before 3.11.5.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from gamedef.source import limits
from gamedef.source.diagnostics import mistake
from gamedef.source.folders import CSV_SUFFIXES
from gamedef.source.nodes import stripped
from gamedef.source.positions import SourceFile, Span, Text

_RULER = re.compile(r"^(?=.*\|) *+\|? *+:?-++:? *+(?:\| *+:?-++:? *+)*\|? *+$", re.MULTILINE)
"""The line below the header of a Markdown table."""


def with_markdown_noted(file: SourceFile) -> SourceFile:
    """A table inside a quoted cell is that card's text, and does not make the sheet a table."""
    ruler = file.path.lower().endswith(CSV_SUFFIXES) and _RULER.search(file.text)
    is_table = ruler and file.text.count('"', 0, ruler.start()) % 2 == 0
    return replace(file, is_markdown=True) if is_table else file


def delimiters(file: SourceFile) -> str:
    return "|" if file.is_markdown else ",;\t|"


def csv_rows(file: SourceFile, delimiter: str) -> Iterator[list[Text]]:
    text, mark = file.text, re.escape(delimiter)
    in_quotes = r'"(?P<quoted>[^"]*+(?:""[^"]*+)*)" *+'
    # Text that only starts with a quotation, as `"Boo!" he said` does, closes each quote within its cell.
    bare = rf'(?!")[^{mark}\n]*|(?:"[^"{mark}\n]*+"[^"{mark}\n]*+)+'
    if file.is_markdown:
        in_quotes, bare = r"(?P<quoted>(?!))", r"(?:\\\||[^|\n])*"
    pattern = re.compile(rf" *+(?:{in_quotes}|(?P<bare>{bare}))(?P<end>{mark}|\n|\Z)")
    # Spreadsheets save thousands of empty cells and rows below the last card.
    padding = re.compile(rf"[{mark} \n]*\n")
    rest_of_row = re.compile(rf"[{mark} ]*(?=\n|\Z)")
    at = start = cells = 0
    row: list[Text] = []
    while at < len(text) or row:
        if not row and (empty := padding.match(text, at)):
            at = empty.end()
        elif len(row) == limits.CSV_COLUMNS:
            if (empty := rest_of_row.match(text, at)) is None:
                message = f"A file may have {limits.CSV_COLUMNS} columns."
                span = Span(file, at, at + 1)
                raise mistake("file-limit", message, span, "Put each card on its own row.")
            at = empty.end()
        start = start if row else at
        found = pattern.match(text, at)
        if found is None:
            hint = 'End the cell with a quote, and double each quote inside it: "The ""Boss""".'
            span = Span(file, at, at + 1)
            raise mistake("bad-csv", "The quotes of this cell do not pair up.", span, hint)
        cell = _cell(file, found)
        cells += 1
        if cells > limits.VALUES or len(cell.value) > limits.TEXT_CHARACTERS:
            message = f"A file may have {limits.VALUES:,} cells of {limits.TEXT_CHARACTERS:,} characters."
            raise mistake("file-limit", message, cell.span, "Split it into several packs.")
        row.append(cell)
        at = found.end()
        if found["end"] != delimiter:
            # Around a Markdown table there may be prose, which has no bars.
            is_layout = file.is_markdown and (len(row) == 1 or _RULER.match(text, start))
            if not is_layout and any(cell.value for cell in row):
                yield row
            row = []


def _cell(file: SourceFile, found: re.Match[str]) -> Text:
    """`""` stands for a quote between quotes, and `\\|` for a bar in Markdown."""
    start, end = found.span("bare" if found["quoted"] is None else "quoted")
    if found["quoted"] is not None:
        escape, span = '""', Span(file, start - 1, end + 1)
    elif file.is_markdown:
        escape, span = "\\|", Span(file, start, end)
    else:
        return stripped(Text(found["bare"], Span(file, start, end)))
    written = file.text[start:end]
    offsets = [start + piece.start() for piece in re.finditer(f"{re.escape(escape)}|.", written, re.DOTALL)]
    return stripped(Text(written.replace(escape, escape[1]), span, offsets))
