"""The reference card that each player keeps beside them."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from gamedef.printing.faces import Side
from gamedef.printing.markup import Run, Words, plain, spoken

MOST_CARDS = 3
"""For one player. More would be no quicker to look through than the rulebook."""


def reference_sides(blank: Side, entries: Sequence[Words]) -> tuple[list[Side], int]:
    """As few as hold the entries in type of about 6 points, and how many entries there was no room for."""
    unit = min(blank.size) / 63.5
    letters, room = (blank.size[0] - 6 - 7 * unit) / 0.95, (blank.size[1] - 6 - 18 * unit) / 2.4
    letters *= 0.8 if blank.fonts[0] else 1  # most fonts are wider than the usual one

    def lines(entry: Words) -> float:
        rows = spoken(entry).split("\n")
        return 0.3 + sum(math.ceil(sum(map(_width, row)) / letters) for row in rows)

    def dealt(room: float) -> list[list[Words]]:
        cards, left = list[list[Words]](), 0.0
        for entry in fitting:
            if lines(entry) > left:
                cards.append([])
                left = room
            cards[-1].append(entry)
            left -= lines(entry)
        return cards

    fitting = [entry for entry in entries if lines(entry) <= room]
    cards = dealt(room)
    while 1 < len(cards) == len(evener := dealt(room := room - 1)) <= MOST_CARDS and room > 1:
        cards = evener
    cards = cards[:MOST_CARDS]
    left_out = len(entries) - sum(map(len, cards))
    sides = [
        replace(
            blank,
            title=plain("Reference" + (f" {number} of {len(cards)}" if cards[1:] else "")),
            text=tuple(run for entry in card for run in (Run("\n"), *entry))[1:],
            footer=plain("The rulebook has the rest") if left_out else blank.footer,
        )
        for number, card in enumerate(cards, 1)
    ]
    return sides, left_out


def _width(letter: str) -> float:
    """Against an average small letter of English."""
    if unicodedata.east_asian_width(letter) in "WF":
        return 2.3
    return 1.45 if letter.isupper() else 1 if letter.isascii() else 1.2
