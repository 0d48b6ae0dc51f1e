"""Puts each picture where Typst can read it, once, and describes it or its placeholder for `parts.typ`."""

from __future__ import annotations

import os
from pathlib import Path

import typst

from gamedef.printing.looks import Owner
from gamedef.printing.markup import breakable
from gamedef.printing.pictures import FORMATS, MAX_PIXELS, read_picture
from gamedef.source.diagnostics import Report
from gamedef.source.nodes import listed, quoted
from gamedef.source.outputs import SCRATCH, write_file

_PICTURE_HINT = f"Use {listed(FORMATS)}, of at most {MAX_PIXELS:,} pixels, or an SVG that links to no file."


class Artwork:
    def __init__(self, folder: Path, pixels: int, fonts: typst.Fonts, report: Report) -> None:
        """No picture needs more than `pixels` on its shorter side."""
        self._folder, self._pixels, self._fonts, self._report = folder, pixels, fonts, report
        self._pictures: dict[str, dict[str, object] | None] = {}
        self._bad_icons: set[str] = set()

    def icon(self, path: str, owner: Owner, name: str) -> dict[str, object] | None:
        """An icon is one of the card's words, so it can't be done without."""
        if not (picture := self._picture(path, owner)) and path not in self._bad_icons:
            self._bad_icons.add(path)
            message = f"The icon {quoted(name)} on {quoted(owner.name)} can't be read."
            hint = _PICTURE_HINT if os.path.isfile(path) else "Correct its path under the layout's `icons`."
            self._report.error("bad-picture", message, owner.span, hint)
        return picture

    def art(self, path: str, owner: Owner, what: str) -> dict[str, object]:
        """The picture, or a placeholder. That a file is missing was said when the game was read."""
        is_new, is_there = path not in self._pictures, os.path.isfile(path)
        if picture := self._picture(path, owner):
            return picture
        if is_new and is_there:
            message = f"The {what} of {quoted(owner.name)} can't be read, so a placeholder is printed."
            self._report.warn("bad-picture", message, owner.span, _PICTURE_HINT)
        label = "Unreadable picture" if is_there else "Missing picture"
        return {
            "placeholder": [label, breakable(Path(path).name[-80:], letters=1)],
            "pixels": None,
            "opaque": False,
        }

    def _picture(self, path: str, owner: Owner) -> dict[str, object] | None:
        if path not in self._pictures:
            self._pictures[path] = None
            if picture := read_picture(path, self._pixels):
                file = self._folder / f"{len(self._pictures)}.{picture.suffix}"
                write_file(file, picture.data, SCRATCH)
                if picture.loses_words:
                    message = f"Some words in {quoted(Path(path).name)} are HTML, which is not drawn."
                    hint = "Export it with its text as paths or as plain SVG text, or as a PNG."
                    self._report.warn("bad-picture", message, owner.span, hint)
                if picture.pixels or _can_draw(file, self._fonts):
                    self._pictures[path] = {
                        "file": file.name,
                        "pixels": picture.pixels,
                        "opaque": picture.is_opaque,
                    }
        return self._pictures[path]


def _can_draw(svg: Path, fonts: typst.Fonts) -> bool:
    try:
        typst.compile(f'#image("{svg.name}")'.encode(), root=svg.parent, font_paths=fonts, format="pdf")  # type: ignore[call-overload]
    except typst.TypstError:
        return False
    return True
