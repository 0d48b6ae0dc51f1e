"""Writes sheets and workbooks in the current folder, and reads them."""

import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from gamedef.definitions.loading import load_definition, load_sheet
from gamedef.source.diagnostics import GameError


def game(cards, more="", **files):
    for suffix, text in files.items():
        Path(f"cards.{suffix}").write_text(text, encoding="utf-8")
    head = "gamedef: 1\ngame: orchard\nplayers: 2\nflow: end game\nscore: 0\n"
    Path("game.yaml").write_text(f"{head}cards: {cards}\n{more}", encoding="utf-8")
    return load_definition("game.yaml")


def counts(definition):
    return {card.name: card.copies for card in definition.cards}


def codes(definition):
    return [each.code for each in definition.warnings]


def mistakes(*arguments, **files):
    with pytest.raises(GameError) as caught:
        game(*arguments, **files)
    return [each for each in caught.value.diagnostics if each.severity == "error"]


def refusals(*arguments, **files):
    return [(each.code, each.span.source) for each in mistakes(*arguments, **files)]


def workbook(**tabs):
    """A cell may be a function that writes itself."""
    with xlsxwriter.Workbook("cards.xlsx") as book:
        for name, rows in tabs.items():
            tab = book.add_worksheet(name)
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    cell(book, tab, row, column) if callable(cell) else tab.write(row, column, cell)


def formula(value):
    return lambda book, tab, *at: tab.write_formula(*at, "=1+1", None, value)


def merged(value, down, across):
    return lambda book, tab, row, column: tab.merge_range(row, column, row + down, column + across, value)


def shown_as(value, code):
    return lambda book, tab, *at: tab.write(*at, value, book.add_format({"num_format": code}))


def ods(rows, styles=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    table = f'<office:spreadsheet><table:table table:name="Fruit">{rows}</table:table></office:spreadsheet>'
    with zipfile.ZipFile("cards.ods", "w", zipfile.ZIP_DEFLATED) as archive:
        body = (
            f"<office:automatic-styles>{styles}</office:automatic-styles><office:body>{table}</office:body>"
        )
        content = f"<office:document-content {spaces}>{body}</office:document-content>"
        archive.writestr("content.xml", content)


def ods_row(*cells, repeated=1):
    written = (
        cell if cell.startswith("<table") else f"<table:table-cell><text:p>{cell}</text:p></table:table-cell>"
        for cell in cells
    )
    return f'<table:table-row table:number-rows-repeated="{repeated}">{"".join(written)}</table:table-row>'


def alone(text):
    Path("cards.csv").write_text(text, encoding="utf-8")
    definition, guess = load_sheet("cards.csv")
    return counts(definition), [each.code for each in (*guess.warnings, *definition.warnings)]
