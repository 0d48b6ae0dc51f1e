"""Reads `layout`: how cards look when they are drawn. It is only data, and never changes play."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Any, cast

from gamedef.definitions.files.sources import Sources
from gamedef.definitions.model import Asset, Layout
from gamedef.source.diagnostics import Report, nearest, suggest
from gamedef.source.nodes import MapNode, fold, listed, quoted
from gamedef.source.positions import Text

SIZES = {
    "poker": (63.5, 88.9),
    "bridge": (57.15, 88.9),
    "mini": (44.45, 63.5),
    "tarot": (69.85, 120.65),
    "square": (70.0, 70.0),
}
SIZE_HINT = f"Use {', '.join(SIZES)}, or millimetres from 20 to 300, as in 57x89."
COLORS = {
    "red": "#b8262c",
    "orange": "#c85f0c",
    "yellow": "#a67c00",
    "green": "#24783f",
    "cyan": "#067f92",
    "blue": "#2456ad",
    "purple": "#6a389c",
    "magenta": "#a5288a",
    "pink": "#cc4f80",
    "brown": "#774a27",
    "black": "#1e1e22",
    "gray": "#66686e",
    "grey": "#66686e",
    "white": "#e9e6df",
}
BLANK = re.compile(r"\{ *([^\W\d][\w.]*) *\}")
_PICTURE = re.compile(r"[^\n]*\.(png|jpe?g|gif|webp|bmp|svg)", re.IGNORECASE)
_FONT = re.compile(r".*\.(ttf|otf|ttc)", re.IGNORECASE)
_SLOTS = ("title", "corner", "subtitle", "text", "flavor", "footer", "emblem")
_MAY_BE_WORDS = ("subtitle", "footer", "emblem")


def card_size(written: str) -> tuple[float, float] | None:
    """Width and height in millimetres."""
    number = r"(\d{1,3}(?:\.\d{1,4})?)"
    if found := re.fullmatch(rf"{number} ?(?:mm|in)? ?[x×] ?{number} ?(mm|in)?", fold(written)):
        width, height = (float(side) * (25.4 if found[3] == "in" else 1) for side in found.group(1, 2))
        return (width, height) if min(width, height) >= 20 and max(width, height) <= 300 else None
    return SIZES.get(fold(written))


def is_picture(written: str) -> bool:
    return bool(_PICTURE.fullmatch(written.strip()))


class LayoutReader:
    """`fields` are the names whose values a layout can show."""

    def __init__(self, fields: Collection[str], sources: Sources, report: Report) -> None:
        self.fields, self.sources, self.report = fields, sources, report

    def read(self, spec: MapNode) -> Layout:
        layout: dict[str, Any] = {key: self._slot(spec, key) for key in _SLOTS if key in spec}
        for key in ("stats", "hide"):
            if key in spec:
                layout[key] = tuple(text.value.strip() for text in spec.texts(key) if self._is_field(text))
        layout |= {key: spec.string(key) for key in ("design", "fit") if spec.text(key)}
        if "landscape" in spec:
            layout["landscape"] = spec.flag("landscape")
        if size := spec.text("size"):
            layout["size"] = card_size(size.value)
            if not layout["size"]:
                self.report.error(
                    "bad-value", f"There is no size {quoted(size.value)}.", size.span, SIZE_HINT
                )
        if color := spec.text("color"):
            is_field = color.value.strip() in self.fields
            layout["color_by" if is_field else "color"] = (
                spec.string("color") if is_field else self._color(color)
            )
        for key in ("font", "title_font"):
            if font := spec.text(key):
                layout[key] = self._file(font, "font") if _FONT.fullmatch(font.value) else Asset(font)
        for key, read in (("colors", self._color), ("icons", self._icon)):
            section = spec.map(key)
            layout[key] = {fold(name): read(text) for name in section.entries if (text := section.text(name))}
        if (emblem := spec.text("emblem")) and is_picture(emblem.value) and "{" not in emblem.value:
            layout["icons"][fold(emblem.value)] = self._icon(emblem)
        return cast(Layout, {key: value for key, value in layout.items() if value is not None})

    def _slot(self, spec: MapNode, key: str) -> str:
        """As a pattern, in which a field's name alone becomes `{field}`."""
        text, written = spec.text(key), spec.string(key)
        if text is None or not written:
            return ""
        for found in BLANK.finditer(text.value):
            self._is_field(text.part(*found.span(1)))
        is_words = key in _MAY_BE_WORDS and (key == "emblem" or not nearest(written, self.fields))
        if written in self.fields or not ("{" in written or is_words or not self._is_field(text)):
            return f"{{{written}}}"
        return written

    def _is_field(self, text: Text) -> bool:
        if text.value.strip() not in self.fields:
            hint = suggest(text.value, self.fields, f"Use {listed(list(self.fields))}.")
            self.report.error("unknown-name", f"A card has no {quoted(text.value)} to show.", text.span, hint)
        return text.value.strip() in self.fields

    def _color(self, text: Text) -> str:
        word = fold(text.value)
        if word not in COLORS and not re.fullmatch("#([0-9a-f]{3}){1,2}", word):
            hint = suggest(word, [*COLORS, *self.fields], 'Use a name such as `red`, or "#aa3311" in quotes.')
            self.report.error("bad-value", f"There is no colour {quoted(text.value)}.", text.span, hint)
        return COLORS.get(word, word)

    def _icon(self, text: Text) -> Asset:
        return self._file(text, "picture") if is_picture(text.value) else Asset(text)

    def _file(self, text: Text, noun: str) -> Asset:
        return Asset(text, True, self.sources.picture(text, self.report, noun))
