"""For the tests of `print`: a game of given cards, and what its printout shows."""

from pathlib import Path

from PIL import Image
from pypdf import PdfReader

from gamedef.definitions.loading import load_definition
from gamedef.printing.faces import faces_of
from gamedef.source.diagnostics import Report

CARD_WIDTH, CARD_HEIGHT = 2.5 * 72, 3.5 * 72


def write_game(cards, more=""):
    head = "gamedef: 1\ngame: sample\nplayers: 2\nflow: end game\nscore: 0\ncards:\n"
    Path("game.yaml").write_text(head + "".join(f"  - {card}\n" for card in cards) + more, encoding="utf-8")


def faces(game="game.yaml", **table):
    return {face.name: face for face in faces_of(load_definition(game, **table), Report())}


def printed(path="out.pdf"):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def pixel(path, across, down):
    with Image.open(path) as picture:
        return picture.convert("RGB").getpixel((int(across * picture.width), int(down * picture.height)))


def cells(page):
    """The lines of text in each poker-size cell of a centred 3 by 3 grid, by column and row."""
    left = (float(page.mediabox.width) - 3 * CARD_WIDTH) / 2
    top = (float(page.mediabox.height) + 3 * CARD_HEIGHT) / 2
    found = {}

    def visit(text, matrix, text_matrix, font, size):
        if text.strip():
            across, up = text_matrix[4:]
            x, y = (across * matrix[n] + up * matrix[n + 2] + matrix[n + 4] for n in (0, 1))
            found.setdefault(((x - left) // CARD_WIDTH, (top - y) // CARD_HEIGHT), []).append(text.strip())

    page.extract_text(visitor_text=visit)
    return found
