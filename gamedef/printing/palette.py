"""Colours for the groups, values and backs that are given none."""

from __future__ import annotations

import colorsys
import zlib
from collections.abc import Iterable, Iterator
from itertools import count

from gamedef.definitions.sections.layouts import COLORS

SLATE = "#3b4660"
_FIRST = [COLORS[name] for name in "blue red green purple orange cyan magenta brown yellow".split()]
_FITTING = {
    "red": "fire",
    "blue": "water sea",
    "cyan": "air ice winter",
    "brown": "earth",
    "green": "forest nature spring",
    "yellow": "light gold summer",
    "orange": "autumn",
    "purple": "dark shadow",
}


def own_colors(names: Iterable[str], taken: Iterable[str] = ()) -> dict[str, str]:
    """A different one for each name. Adding a name at the end changes no other's."""
    used, chosen = set(taken), {}
    rest = (each for each in _colors() if each not in used)
    for name in dict.fromkeys(names):
        fitting = next(
            (COLORS[color] for color, words in _FITTING.items() if name.casefold() in words.split()), None
        )
        chosen[name] = fitting if fitting and fitting not in used else next(rest)
        used.add(chosen[name])
    return chosen


def color_for(words: str) -> str:
    """The same whatever else is printed, so that a pack's backs match those that were cut out last year."""
    return _hue(zlib.crc32(words.encode()) / 2**32, 0.27)


def _colors() -> Iterator[str]:
    yield from _FIRST
    for number in count():
        yield _hue(0.21 + number * 0.381966, (0.25, 0.36, 0.19)[number % 3])  # the golden angle


def _hue(turn: float, lightness: float) -> str:
    return "#" + "".join(
        f"{round(part * 255):02x}" for part in colorsys.hls_to_rgb(turn % 1, lightness, 0.55)
    )
