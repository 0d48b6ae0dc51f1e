"""The fonts that cards are set in: Typst's own, DejaVu Sans, those given, then the computer's."""

from __future__ import annotations

import json
import os
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path

import typst

from gamedef.definitions.model import Asset
from gamedef.source.diagnostics import Report, UsageError, suggest
from gamedef.source.nodes import quoted
from gamedef.source.outputs import SCRATCH, write_file

_USUAL = ("Libertinus Serif", "DejaVu Sans")
_DEJAVU = Path(__file__).with_name("dejavu")
_EMOJI = ("Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji", "Twitter Color Emoji")
_FONT_BYTES = 100_000_000
# Typst doesn't say when it has no glyph. What it draws then has the same outline for every character.
_PROBE = """
#set text(font: json(bytes(sys.inputs.fonts)), size: 1000pt, top-edge: "bounds", bottom-edge: "bounds")
#context {
  let nothing = measure("\\u{10FFFD}")
  [#metadata(sys.inputs.text.codepoints().filter(char => measure(char) == nothing)) <missing>]
}
"""


class Fonts:
    def __init__(
        self, folder: Path, given: Sequence[Path], named: Mapping[Asset, str], report: Report
    ) -> None:
        """`given` are for characters that the usual fonts lack; `named` are the layouts', each with a card."""
        self._folder = folder
        folder.mkdir()
        self.fallbacks = list(_USUAL)
        for path in given:
            if not (family := self._add(path)):
                raise UsageError(f"`{path}` is not a font that can be read.", "Give a .ttf or .otf file.")
            self.fallbacks.append(family)
        self._families = {font: self._add(Path(font.path)) if font.path else None for font in named}
        self.book = typst.Fonts(font_paths=[_DEJAVU, folder])
        known = {family.casefold(): family for family in self.book.families()}
        self.emoji = [family for family in _EMOJI if family.casefold() in known] + self.fallbacks
        for font, card in named.items():
            name = font.written
            self._families[font] = self._families[font] or known.get(name.value.strip().casefold())
            if not self._families[font] and (font.path or not font.is_file):
                hint = suggest(
                    name.value, known.values(), "Install it, or give the path of a .ttf or .otf file."
                )
                message = f"There is no font {quoted(name.value)} that can be read, for {quoted(card)}."
                report.error("missing-font", message, name.span, hint)

    def starting_with(self, name: Asset | None) -> list[str]:
        first = self._families[name] if name else None
        return [first, *self.fallbacks] if first else self.fallbacks

    def missing(self, text: str) -> set[str]:
        """Joiners, marks and variation selectors steer their neighbours, and are not judged alone."""
        rare = "".join(
            char
            for char in set(text)
            if char > "\xff"
            and unicodedata.category(char)[0] not in "MZ"
            and unicodedata.category(char) != "Cf"
        )
        if not rare:
            return set()
        write_file(probe := self._folder / "probe.typ", _PROBE.encode(), SCRATCH)
        inputs = {"text": rare, "fonts": json.dumps(self.fallbacks)}
        compiler = typst.Compiler(probe, font_paths=self.book, sys_inputs=inputs)
        return set(json.loads(compiler.query("<missing>", field="value", one=True)))

    def _add(self, path: Path) -> str | None:
        """Typst takes fonts by the folder, so each file gets one, in which its family can be asked for."""
        if not path.is_file() or path.stat().st_size > _FONT_BYTES:
            return None
        folder = self._folder / str(len(os.listdir(self._folder)))
        write_file(folder / "font.ttf", path.read_bytes(), SCRATCH)
        return next(iter(typst.Fonts(False, False, [folder]).families()), None)
