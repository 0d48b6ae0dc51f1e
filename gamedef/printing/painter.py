"""Draws the front or the back of one card."""

from __future__ import annotations

import io
from dataclasses import replace

from fpdf import FPDF

from gamedef.printing.colors import COLORS, INK, SLATE, WHITE, Color
from gamedef.printing.faces import Face
from gamedef.printing.pictures import FORMATS, MAX_PIXELS, read_picture
from gamedef.printing.typesetter import Block, Box, Typesetter
from gamedef.source.diagnostics import Report
from gamedef.source.nodes import listed, quoted

SAFE_MARGIN = 3.5
"""Nothing is drawn this near a cut, because scissors wander and printers shift the second side."""


class Painter:
    def __init__(self, pdf: FPDF, setter: Typesetter, report: Report) -> None:
        self.pdf, self.setter, self.report = pdf, setter, report
        self._pictures: dict[str, bytes | None] = {}

    def front(self, face: Face, card: Box) -> None:
        color, frame = COLORS.get(face.color or "", SLATE), card.inset(SAFE_MARGIN)
        self._frame(frame, color, 0.5)
        header, rest = frame.split(13)
        body, footer = rest.split(rest.height - 7)
        self._header(face, header, color)
        self._write(face, face.footer, footer.inset(1.2), 9, color, True)

        body, picture = body.inset(2.5), self._picture(face)
        is_illustrated = bool(picture or face.index or not (face.text or face.facts))
        words = replace(body, height=body.height - (24 if picture else 0))
        facts = self._fit(face, "\n".join(face.facts), replace(words, height=words.height / 2), 8.5, True)
        gap = 2 if face.facts and face.text else 0
        text = self._fit(face, face.text, replace(words, height=words.height - facts.height - gap), 10.5)
        spare = body.height - facts.height - gap - text.height
        above, below = body.split(spare if is_illustrated else spare / 2)
        if picture:
            height = above.height - 1.5
            self.pdf.image(io.BytesIO(picture), above.x, above.y, above.width, height, keep_aspect_ratio=True)
        elif is_illustrated and above.height > 14:
            emblem, size = ("\N{NO-BREAK SPACE}".join(face.index), 54) if face.index else (face.name, 20)
            self._write(face, emblem, above.inset(2), size, color, True)
        facts_box, below = below.split(facts.height + gap)
        self._draw(facts, facts_box.split(facts.height)[0], color)
        self._draw(text, below.split(text.height)[0], INK)

    def back(self, face: Face, card: Box) -> None:
        """It depends on nothing but `face.back`, or it would give the card away."""
        frame = card.inset(SAFE_MARGIN + 1.5)
        self._frame(frame, SLATE, 1.4)
        self._frame(frame.inset(2), SLATE, 0.3)
        self._write(face, face.back, frame.inset(5), 22, SLATE, True)

    def _header(self, face: Face, box: Box, color: Color) -> None:
        self.pdf.set_fill_color(*color)
        self.pdf.rect(box.x, box.y, box.width, box.height, "F", round_corners=True, corner_radius=2.5)
        self.pdf.rect(box.x, box.y + box.height / 2, box.width, box.height / 2, "F")
        box = box.inset(1.2)
        if face.index:
            size = 18 if len(face.index) == 1 else 13
            self._write(face, "\n".join(face.index), replace(box, width=9), size, WHITE, True)
            box = replace(box, x=box.x + 10, width=box.width - 11)
        self._write(face, face.name, box, 12, WHITE, True)

    def _frame(self, box: Box, color: Color, thickness: float) -> None:
        self.pdf.set_draw_color(*color)
        self.pdf.set_line_width(thickness)
        self.pdf.rect(box.x, box.y, box.width, box.height, round_corners=True, corner_radius=2.5)

    def _picture(self, face: Face) -> bytes | None:
        if face.art is None:
            return None
        if face.art not in self._pictures:
            self._pictures[face.art] = read_picture(face.art)
            if self._pictures[face.art] is None:
                hint = f"Use {listed(FORMATS)}, of at most {MAX_PIXELS:,} pixels."
                self.report.warn(
                    "bad-picture", f"The art of {quoted(face.name)} can't be read.", face.span, hint
                )
        return self._pictures[face.art]

    def _fit(self, face: Face, text: str, box: Box, size: float, bold: bool = False) -> Block:
        block = self.setter.fit(text, box, size, bold)
        if block.is_cut:
            message = f"The words on {quoted(face.name)} don't fit, and were cut short."
            self.report.warn("text-overflow", message, face.span, "Shorten them.")
        return block

    def _draw(self, block: Block, box: Box, color: Color) -> None:
        self.pdf.set_text_color(*color)
        self.setter.draw(block, box)

    def _write(self, face: Face, text: str, box: Box, size: float, color: Color, bold: bool = False) -> None:
        self._draw(self._fit(face, text, box, size, bold), box, color)
