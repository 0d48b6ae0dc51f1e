"""Sets text in a box, in the largest type that fits. Lengths are millimetres, and type sizes points."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from fpdf import FPDF

from gamedef.printing.fonts import EMPTY_BOX, FAMILY, needs_shaping

POINT = 25.4 / 72
LEADING = 1.22
SMALLEST = 5.0
_WIDE = "\u2e80-\u9fff\uf900-\ufaff"
_PIECE = re.compile(rf" *(?:[{_WIDE}][、。，！？」』）ー]*|[^ {_WIDE}]+)")
"""What a line may break between: words, or the characters of scripts that have no spaces."""


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float

    def inset(self, margin: float) -> Box:
        return Box(self.x + margin, self.y + margin, self.width - 2 * margin, self.height - 2 * margin)

    def split(self, height: float) -> tuple[Box, Box]:
        """The top so many millimetres, and the rest."""
        return (
            Box(self.x, self.y, self.width, height),
            Box(self.x, self.y + height, self.width, self.height - height),
        )


@dataclass(frozen=True)
class Block:
    lines: tuple[str, ...]
    size: float
    bold: bool
    is_cut: bool = False

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * POINT * LEADING


class Typesetter:
    def __init__(self, pdf: FPDF, missing: set[str]) -> None:
        self.pdf = pdf
        self._replacements = dict.fromkeys(map(ord, missing), EMPTY_BOX) | dict.fromkeys(
            range(0xFE00, 0xFE10)
        )
        self._widths: dict[tuple[str, bool], float] = {}

    def fit(self, text: str, box: Box, size: float, bold: bool = False) -> Block:
        """Shrinks the type from `size` until the text fits with its words whole; failing that, cuts it."""
        text = unicodedata.normalize("NFC", text).translate(self._replacements)
        paragraphs = [_PIECE.findall(re.sub(r"[^\S\xa0]+", " ", line).strip()) for line in text.splitlines()]
        widest = max((self._width(piece.strip(), bold) for each in paragraphs for piece in each), default=0)
        # A word too long for small type, such as an address, is broken instead.
        size = min(size, max(box.width / (widest or 1), 7))
        while True:
            lines = [line for pieces in paragraphs for line in self._wrap(pieces, box.width / size, bold)]
            room = max(1, int(box.height / (size * POINT * LEADING) + 1e-6))
            if Block(tuple(lines), size, bold).height <= box.height + 1e-6:
                return Block(tuple(lines), size, bold)
            if size <= SMALLEST:
                return Block((*lines[: room - 1], lines[room - 1][:-3] + "…"), size, bold, True)
            size = max(SMALLEST, size * 0.94)

    def draw(self, block: Block, box: Box) -> None:
        """In the middle of the box's height."""
        step, top = block.size * POINT * LEADING, box.y + (box.height - block.height) / 2
        for number, line in enumerate(block.lines):
            self._choose(line, block.size, block.bold)
            self.pdf.set_xy(box.x, top + number * step)
            self.pdf.cell(box.width, step, line, align="C")

    def _wrap(self, pieces: list[str], width: float, bold: bool) -> Iterator[str]:
        line, used = "", 0.0
        for piece in pieces:
            is_too_long = self._width(piece.strip(), bold) > width + 1e-6
            for part in piece if is_too_long else [piece]:
                if line and used + self._width(part, bold) > width + 1e-6:
                    yield line
                    line, used, part = "", 0.0, part.lstrip()
                line, used = line + part, used + self._width(part, bold)
        yield line

    def _width(self, text: str, bold: bool) -> float:
        """In type of one point."""
        if (text, bold) not in self._widths:
            self._choose(text, 10, bold)
            self._widths[text, bold] = self.pdf.get_string_width(text) / 10
        return self._widths[text, bold]

    def _choose(self, text: str, size: float, bold: bool) -> None:
        self.pdf.set_font(FAMILY, "B" if bold else "", size)
        self.pdf.set_text_shaping(needs_shaping(text))
