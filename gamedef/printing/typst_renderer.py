"""Hands sides to Typst as JSON, in a folder that holds nothing else, and reports what didn't work out."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import typst

from gamedef.definitions.model import Definition
from gamedef.printing.artwork import Artwork
from gamedef.printing.faces import Face, Side
from gamedef.printing.fonts import Fonts
from gamedef.printing.looks import Owner
from gamedef.printing.markup import Run, Words, breakable, is_right_to_left, spoken
from gamedef.printing.origins import origin_of
from gamedef.source.diagnostics import Report, UsageError
from gamedef.source.nodes import quoted
from gamedef.source.outputs import SCRATCH, write_file
from gamedef.source.positions import Text

Page = Mapping[str, object]
"""As `pages.typ` reads it."""
_LOWEST_DPI = 150
_SLOTS = ("title", "emblem", "corner", "suit", "subtitle", "text", "facts", "flavor", "footer")
_PICTOGRAPH = "(?:[\U0001f1e6-\U0001faff]|.\ufe0f)"
_EMOJI = re.compile(f"((?:{_PICTOGRAPH}(?:[\ufe0f\u20e3\U000e0020-\U000e007f]|\u200d.)*)+)")
_PACKAGE = '[package]\nname = "gamedef"\nversion = "1.0.0"\nentrypoint = "pages.typ"\n'


@contextmanager
def open_renderer(
    definition: Definition, faces: Sequence[Face], report: Report, **settings: Any
) -> Iterator[Renderer]:
    with TemporaryDirectory(prefix="gamedef-") as scratch:
        yield Renderer(Path(scratch), definition, faces, report, **settings)


class Renderer:
    def __init__(
        self,
        scratch: Path,
        definition: Definition,
        faces: Sequence[Face],
        report: Report,
        backs: bool,
        bleed: float = 0,
        dpi: int = 300,
        fonts: Sequence[Path] = (),
        template: Path | None = None,
        passages: Sequence[tuple[Words, Owner]] = (),
    ) -> None:
        """`passages` are the words of a rulebook, which are on no card."""
        sides: dict[Side | Face, Face] = {}
        for face in faces:
            # A template sees a card's fields too, which may differ where the built-in designs don't.
            sides.setdefault(face if template else face.front, face)
            if backs:
                sides.setdefault(face.back, face)
        self.report, self.bleed, self.template = report, bleed, template
        self._scratch = scratch
        # Laid out as a package, since that is how a template in another folder can be given these files.
        self._folder = scratch / "local/gamedef/1.0.0"
        self._write("typst.toml", _PACKAGE.encode())
        for name in ("pages.typ", "designs.typ", "parts.typ", "rulebook.typ"):
            self._write(name, files(__package__).joinpath(name).read_bytes())
        self._numbers = {key: number for number, key in enumerate(sides)}
        self._sides = [(key.front if isinstance(key, Face) else key, face) for key, face in sides.items()]
        named = {font: face.name for side, face in reversed(self._sides) for font in side.fonts if font}
        self._fonts = Fonts(scratch / "fonts", fonts, named, report)
        pixels = round((max(max(side.size) for side, _ in self._sides) + 2 * bleed) / 25.4 * max(dpi, 300))
        self._artwork = Artwork(self._folder, pixels, self._fonts.book, report)
        self._boxes = self._missing_characters(definition, passages)
        self._data = [self._side(side, face) for side, face in self._sides]

    def front(self, face: Face) -> int:
        return self._numbers[face if self.template else face.front]

    def back(self, face: Face) -> int:
        return self._numbers[face.back]

    def each_side(self, format: Literal["png", "svg"], dpi: float | None = None) -> list[bytes]:
        """A picture of every side, in the order of their numbers."""
        pages = [
            {"size": [each + 2 * self.bleed for each in side.size], "cards": [(number, 0, 0, 0)]}
            for number, (side, _) in enumerate(self._sides)
        ]
        return self.run(pages, format, dpi=dpi)

    def run(
        self,
        pages: Sequence[Page],
        format: Literal["pdf", "png", "svg"],
        *,
        title: str = "",
        margin: float = 0,
        dpi: float | None = None,
        book: Mapping[str, object] | None = None,
    ) -> list[bytes]:
        """`margin` is left white inside each card's edge. A `book`, as `rulebook.typ` reads it, comes first."""
        job = {"sides": self._data, "pages": pages, "title": title, "bleed": self.bleed, "margin": margin}
        self._write("job.json", json.dumps(job | {"emoji": self._fonts.emoji, "book": book}).encode())
        if self.template:
            drawn, notes = self._with_template(self.template, format, dpi)
        else:
            main = self._write("main.typ", b'#import "pages.typ": run\n#run((:))')
            compiler = typst.Compiler(
                self._folder / "rulebook.typ" if book else main, font_paths=self._fonts.book
            )
            drawn = compiler.compile(format=format, ppi=dpi, pdf_tags=False)
            notes = compiler.query("<note>", field="value")
        self._report_notes(json.loads(notes))
        assert drawn
        return drawn if isinstance(drawn, list) else [drawn]

    def _write(self, name: str, data: bytes) -> Path:
        write_file(self._folder / name, data, SCRATCH)
        return self._folder / name

    def _with_template(
        self, template: Path, format: Any, dpi: float | None
    ) -> tuple[bytes | list[bytes] | None, str]:
        """What it draws, and the notes. Watching where its words go could move them, so that is a second run."""
        path = json.dumps(f"/{template.name}", ensure_ascii=False)
        main = (
            f'#import "@local/gamedef:1.0.0": run\n#import {path} as own\n'
            '#assert("front" in dictionary(own), message: "it needs `#let front(card) = ...`")\n'
            "#run(dictionary(own), watch: "
        )
        try:
            drawing, watching = (
                typst.Compiler(
                    (main + end).encode(),
                    template.absolute().parent,
                    self._fonts.book,
                    package_path=self._scratch,
                )
                for end in ("false)", "true)")
            )
            drawn = drawing.compile(format=format, ppi=dpi, pdf_tags=False)
            return drawn, watching.query("<note>", field="value")
        except typst.TypstError as error:
            raise UsageError(f"The template `{template}` failed:\n{error.diagnostic.rstrip()}") from None

    def words(self, runs: Words, owner: Owner) -> dict[str, object] | None:
        pieces, text = [piece for run in runs for piece in self._pieces(run, owner)], spoken(runs)
        return {"runs": pieces, "plain": text, "rtl": is_right_to_left(text)} if runs else None

    def _side(self, side: Side, face: Face) -> dict[str, object]:
        words = partial(self.words, owner=face)
        data: dict[str, object] = {slot: words(getattr(side, slot)) for slot in _SLOTS if slot != "emblem"}
        if side.emblem and (emblem := side.emblem[0]).picture:
            picture = self._artwork.art(emblem.picture, face, "emblem")
            data["emblem"] = {"runs": [{"picture": picture}], "plain": emblem.text, "rtl": False}
        else:
            data["emblem"] = words(side.emblem)
        if self.template and side.design != "back":
            values = {key: value for key, value in face.fields.items() if not isinstance(value, Text)}
            data |= {"name": face.name, "group": face.group, "fields": values}
        return data | {
            "design": side.design,
            "size": side.size,
            "color": side.color,
            "font": self._fonts.settings(side.fonts[0]),
            "title-font": self._fonts.settings(side.fonts[1] or side.fonts[0]),
            "art": self._artwork.art(side.art, face, _what_art(side)) if side.art else None,
            "fit": side.fit,
            "stats": [list(map(words, badge)) for badge in side.stats],
            "faces": list(map(words, side.faces)),
            "members": [(words(corner), words(title), is_own) for corner, title, is_own in side.members],
        }

    def _pieces(self, run: Run, owner: Owner) -> Iterator[dict[str, object]]:
        if run.outline:
            yield {"outline": run.outline}
        elif run.picture and (picture := self._artwork.icon(run.picture, owner, run.text)):
            yield {"picture": picture}
        else:
            for at, piece in enumerate(_EMOJI.split(breakable(run.text))):
                if piece:
                    yield {
                        "text": piece.translate(self._boxes),
                        "bold": run.bold,
                        "italic": run.italic,
                        "emoji": at % 2 == 1,
                    }

    def _missing_characters(
        self, definition: Definition, passages: Sequence[tuple[Words, Owner]]
    ) -> dict[int, str]:
        """Each is reported once, at the first text that has it."""
        every = [*passages, *((_all_words(side), face) for side, face in self._sides)]
        texts = [
            (spoken(tuple(r for r in words if not (r.outline or r.picture))), owner) for words, owner in every
        ]
        missing = self._fonts.missing("".join(text for text, _ in texts))
        untold = set(missing)
        for text, owner in texts:
            while found := [char for char in dict.fromkeys(text) if char in untold]:
                where, span, words = origin_of(found[0], text, owner, definition)
                found = [char for char in found if char in words]
                untold.difference_update(found)
                named = [f"{char} (U+{ord(char):04X})" for char in found[:4]] + (["..."] if found[4:] else [])
                message = f"No font here can draw {', '.join(named)} {where}."
                hint = "Install a font that can, such as Noto, or give its file with `--font`."
                self.report.error("missing-glyph", message, span, hint)
        return dict.fromkeys(map(ord, missing), "□")

    def _report_notes(self, notes: list[dict[str, Any]]) -> None:
        blurred = set()
        for note in notes:
            if "side" in note:
                side, face = self._sides[note["side"]]
            elif "cut" in note:
                where = "the back of " if side.design == "back" else ""
                message = f"The words on {where}{quoted(face.name)} don't fit."
                hint = "Shorten them, or give them more room with a larger `size` or another `design`."
                if self.template:
                    hint = "Shorten them, or give them more room in the template."
                self.report.error("text-overflow", message, face.span, hint)
            elif round(note["dpi"]) < _LOWEST_DPI and side.art not in blurred:
                blurred.add(side.art)
                what = _what_art(side)
                message = f"The {what} of {quoted(face.name)} will look blurred, at {note['dpi']:.0f} dpi."
                hint = f"For 300 dpi, use a picture {300 / note['dpi']:.1f} times as wide and high."
                self.report.warn("low-resolution", message, face.span, hint)


def _what_art(side: Side) -> str:
    return "back" if side.design == "back" else "art"


def _all_words(side: Side) -> Words:
    words = [*(getattr(side, slot) for slot in _SLOTS), *(each for badge in side.stats for each in badge)]
    return tuple(run for runs in words for run in runs)
