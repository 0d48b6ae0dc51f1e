"""The fonts that cards are set in: Typst's own, DejaVu Sans, those given, then the computer's."""

from __future__ import annotations

import json
import os
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import typst
from PIL import ImageFont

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
            if not (face := self._add(path)):
                raise UsageError(f"`{path}` is not a font that can be read.", "Give a .ttf or .otf file.")
            self.fallbacks.append(face.family)
        self._faces = {font: self._add(Path(font.path)) if font.path else None for font in named}
        self.book = typst.Fonts(font_paths=[_DEJAVU, folder])
        known = {family.casefold(): family for family in self.book.families()}
        self.emoji = [family for family in _EMOJI if family.casefold() in known] + self.fallbacks
        for font, card in named.items():
            name = font.written
            self._faces[font] = self._faces[font] or self._installed(name.value)
            if not self._faces[font] and (font.path or not font.is_file):
                hint = suggest(
                    name.value, known.values(), "Install it, or give the path of a .ttf or .otf file."
                )
                message = f"There is no font {quoted(name.value)} that can be read, for {quoted(card)}."
                report.error("missing-font", message, name.span, hint)

    def settings(self, name: Asset | None) -> dict[str, object]:
        """For Typst's `text`. It takes Condensed, Thin and the like off a family's name, so the face is described."""
        face = self._faces[name] if name else None
        if not face:
            return {"font": self.fallbacks, "weight": 400, "stretch": 1, "style": "normal"}
        weight = 400 if _is_variable(face) else face.weight
        return {
            "font": [face.family, *self.fallbacks],
            "weight": weight,
            "stretch": face.stretch,
            "style": face.style,
        }

    def _installed(self, name: str) -> typst.FontInfo | None:
        """By its family, or by the name that other programs show for it."""
        wanted = _letters(name)
        kin = [face for face in self.book.fonts() if wanted.startswith(_letters(face.family))]
        family = [face for face in kin if _letters(face.family) == wanted]
        return _plainest(family or (face for face in kin if wanted in _own_names(face)))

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

    def _add(self, path: Path) -> typst.FontInfo | None:
        """Typst takes fonts by the folder, so each file gets one, in which its family can be asked for."""
        if not path.is_file() or path.stat().st_size > _FONT_BYTES:
            return None
        folder = self._folder / str(len(os.listdir(self._folder)))
        write_file(folder / "font.ttf", path.read_bytes(), SCRATCH)
        return _plainest(typst.Fonts(False, False, [folder]).fonts())


def _plainest(faces: Iterable[typst.FontInfo]) -> typst.FontInfo | None:
    return min(
        faces, key=lambda f: (f.style != "normal", abs(f.stretch - 1), abs(f.weight - 400)), default=None
    )


def _letters(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.casefold())


def _own_names(face: typst.FontInfo) -> list[str]:
    with suppress(OSError):
        if face.path:
            family, style = ImageFont.truetype(face.path, index=face.index).getname()
            return [_letters(family or ""), _letters(f"{family} {style}")]
    return []


def _is_variable(face: typst.FontInfo) -> bool:
    """Such a file has every weight, and may give its thinnest as its own."""
    with suppress(OSError):
        return bool(face.path and ImageFont.truetype(face.path, index=face.index).get_variation_axes())
    return False
