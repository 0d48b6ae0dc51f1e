"""A game's cards as a PDF, as pictures, or for Tabletop Simulator. Nothing is written to disk here."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from gamedef.definitions.model import Card, Definition, Layout, all_kinds
from gamedef.printing.faces import Face, faces_of
from gamedef.source.diagnostics import Diagnostic, Report, UsageError

MAX_CARDS = 5_000
WHITE_MARGIN = 3
"""Without bleed nothing is drawn this near a cut: scissors wander, and printers shift the second side."""
_MAX_PIXELS = 100_000_000


@dataclass(frozen=True)
class Order:
    format: Literal["pdf", "png", "svg", "tts"] = "pdf"
    pack: str | None = None
    """Only this pack's cards."""
    paper: str = "a4"
    backs: bool | None = None
    """Unless it says, they are printed if any card has one."""
    layout: Layout = field(default_factory=Layout)
    """Laid over those in the files."""
    bleed: float = 0
    dpi: int = 300
    once: bool = False
    fonts: Sequence[Path] = ()
    template: Path | None = None
    folder: Path = Path()
    """Where the files will be, which a saved object has to say."""
    draft: bool = False
    """Whether to print words that are cut or can't be drawn, with a warning for each."""


@dataclass(frozen=True)
class Printout:
    files: dict[str, bytes]
    cards: int
    tokens: int
    """How many of the cards."""
    sheets: int
    """Of paper."""
    has_backs: bool
    warnings: tuple[Diagnostic, ...]


def card_svgs(definition: Definition, report: Report | None = None) -> dict[Card, tuple[str, str]]:
    """The front and back of every card, as SVG that needs no font or other file. Equal backs are equal text.

    Play goes on whatever the cards look like, so what would fail `print_cards` only goes to `report`.
    """
    from gamedef.printing.typst_renderer import open_renderer

    report = report or Report()
    faces = [face for face in faces_of(definition, report) if face.card]
    if not faces:
        return {}
    with open_renderer(definition, faces, report, backs=True) as renderer:
        sides = [svg.decode() for svg in renderer.each_side("svg")]
        return {
            face.card: (sides[renderer.front(face)], sides[renderer.back(face)])
            for face in faces
            if face.card
        }


def print_cards(definition: Definition, order: Order) -> Printout:
    """Raises `GameError` if a card's words would not be printed whole and as written, unless it is a draft."""
    from gamedef.printing.paper import pages_of
    from gamedef.printing.pictures import drawn_picture, marked_png
    from gamedef.printing.tabletop import tabletop_files
    from gamedef.printing.typst_renderer import open_renderer

    report, sheets, stem = Report(), 0, _file_name(definition.name)
    faces = faces_of(definition, report, order.pack, order.layout)
    faces = [replace(face, copies=1) for face in faces] if order.once else faces
    _check(faces, order, order.pack or definition.title)
    cards = [face for face in faces for _ in range(face.copies)]
    # Judged by the whole game, so that a pack's cards can't be told from the rest by their backs.
    backs = any(card.back for card in all_kinds(definition)) if order.backs is None else order.backs
    backs |= order.format == "tts"
    with open_renderer(
        definition,
        faces,
        report,
        backs=backs,
        bleed=order.bleed,
        dpi=order.dpi,
        fonts=order.fonts,
        template=order.template,
    ) as renderer:
        if order.format == "pdf":
            pages = list(pages_of(cards, order.paper, backs, renderer))
            margin = 0 if order.bleed or order.paper == "card" else WHITE_MARGIN
            files = {f"{stem}.pdf": renderer.run(pages, "pdf", title=definition.title, margin=margin)[0]}
            sheets = len(pages) // (2 if backs else 1)
        elif order.format == "tts":
            own = {group.name for family in definition.families if family.per_player for group in family.pool}
            files = tabletop_files(faces, renderer, definition.title, stem, order.folder, order.dpi, own)
        else:
            sides = [
                marked_png(drawn_picture(side), order.dpi)
                if order.format == "png"
                else b'<svg data-by="gamedef"' + side[4:]
                for side in renderer.each_side(order.format, order.dpi)
            ]
            files, is_shared = {}, len({face.back for face in faces}) == 1
            for number, card in enumerate(cards, 1):
                name = f"{number:0{max(3, len(str(len(cards))))}}-{_file_name(card.name)}"
                files[f"{name}.{order.format}"] = sides[renderer.front(card)]
                if backs:
                    files[f"{'back' if is_shared else name + '-back'}.{order.format}"] = sides[
                        renderer.back(card)
                    ]
    warnings = warnings_of(report, order)
    return Printout(files, len(cards), sum(card.is_token for card in cards), sheets, backs, warnings)


def warnings_of(report: Report, order: Order) -> tuple[Diagnostic, ...]:
    if not order.draft:
        report.stop_if_failed()
    return tuple(replace(found, severity="warning") for found in report.diagnostics)


def _check(faces: Sequence[Face], order: Order, title: str) -> None:
    count = sum(face.copies for face in faces)
    if not count:
        raise UsageError(f"{title} has no cards to print.")
    if count > MAX_CARDS:
        hint = "Print a pack at a time, or add `--once`."
        raise UsageError(f"That is {count:,} cards; the limit is {MAX_CARDS:,}.", hint)
    area = max(
        (face.front.size[0] + 2 * order.bleed) * (face.front.size[1] + 2 * order.bleed) for face in faces
    )
    if order.format == "png" and area * (order.dpi / 25.4) ** 2 > _MAX_PIXELS:
        raise UsageError(f"A picture may have {_MAX_PIXELS:,} pixels.", "Lower `--dpi`.")


def _file_name(name: str) -> str:
    return re.sub(r"\W+", "-", name.casefold())[:40].strip("-") or "card"
