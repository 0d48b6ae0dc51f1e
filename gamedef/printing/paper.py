"""Lays cards out on sheets of paper, with crop marks, and each back behind its front. Lengths are millimetres."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from gamedef.printing.faces import Face
from gamedef.printing.typst_renderer import Page, Renderer
from gamedef.source.diagnostics import UsageError

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
_EDGE = 5
"""Printers can't reach this near the edge of the paper."""


def pages_of(cards: Sequence[Face], paper: str, backs: bool, renderer: Renderer) -> Iterator[Page]:
    """The paper `card` gives each side a page of its own size."""
    for size in dict.fromkeys(card.front.size for card in cards):
        same = [card for card in cards if card.front.size == size]
        width, height = (side + 2 * renderer.bleed for side in size)
        if paper == "card":
            for card in same:
                for side in (renderer.front(card), renderer.back(card)) if backs else (renderer.front(card),):
                    yield {"size": (width, height), "cards": [(side, 0, 0, 0)]}
        else:
            yield from _sheets(same, PAPERS[paper], width, height, backs, renderer)


def _sheets(
    cards: Sequence[Face],
    paper: tuple[float, float],
    width: float,
    height: float,
    backs: bool,
    renderer: Renderer,
) -> Iterator[Page]:
    def grid(width: float, height: float) -> tuple[int, int]:
        return int((paper[0] - 2 * _EDGE) // width), int((paper[1] - 2 * _EDGE) // height)

    (columns, rows), turned, turn = grid(width, height), grid(height, width), 0
    if turned[0] * turned[1] > columns * rows:
        (columns, rows), width, height, turn = turned, height, width, 90
    if not columns * rows:
        raise UsageError(
            f"A card of {width:g} by {height:g} mm doesn't fit on the paper.", "Add `--paper card`."
        )
    xs = [(paper[0] - columns * width) / 2 + column * width for column in range(columns)]
    ys = [(paper[1] - rows * height) / 2 + row * height for row in range(rows)]
    marks = _crop_marks(_cuts(xs, width, renderer.bleed), _cuts(ys, height, renderer.bleed), renderer.bleed)
    for start in range(0, len(cards), columns * rows):
        sheet = [
            (card, *divmod(at, columns)) for at, card in enumerate(cards[start : start + columns * rows])
        ]
        fronts = [(renderer.front(card), xs[column], ys[row], turn) for card, row, column in sheet]
        yield {"size": paper, "cards": fronts, "marks": marks}
        if backs:
            # Turning the sheet over its long edge swaps left and right.
            behind = [(renderer.back(card), xs[-1 - column], ys[row], -turn) for card, row, column in sheet]
            yield {"size": paper, "cards": behind}


def _cuts(starts: list[float], length: float, bleed: float) -> list[float]:
    return sorted({round(cut, 4) for start in starts for cut in (start + bleed, start + length - bleed)})


def _crop_marks(xs: list[float], ys: list[float], bleed: float) -> list[tuple[float, float, float, float]]:
    """Ticks in the margins, and without bleed a cross at each corner, which outlasts the margins."""
    marks = [(x, y, 0.0, way * 6) for x in xs for y, way in ((ys[0] - bleed, -1.0), (ys[-1] + bleed, 1.0))]
    marks += [(x, y, way * 6, 0.0) for y in ys for x, way in ((xs[0] - bleed, -1.0), (xs[-1] + bleed, 1.0))]
    for x, y in () if bleed else ((x, y) for x in xs for y in ys):
        marks += [(x - 1.2, y, 2.4, 0), (x, y - 1.2, 0, 2.4)]
    return marks
