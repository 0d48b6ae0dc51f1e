"""A game's rulebook as a PDF: its chapters, and then sheets of reference cards. Nothing is written to disk here."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from gamedef.definitions.model import Definition
from gamedef.printing.faces import Face, Side, faces_of, title_side
from gamedef.printing.looks import Looks
from gamedef.printing.markup import plain
from gamedef.printing.paper import PAPERS, pages_of
from gamedef.printing.printout import MAX_CARDS, WHITE_MARGIN, Order, warnings_of
from gamedef.printing.rulebook import components, glossary
from gamedef.printing.rulebook.chapters import Chapters
from gamedef.printing.rulebook.reference import reference_sides
from gamedef.printing.typst_renderer import open_renderer
from gamedef.source.diagnostics import Diagnostic, Report, UsageError
from gamedef.source.nodes import counted, quoted

_MARGIN = 15
_BANNER_HEIGHT = 64
_FANNED = 4
_LONGEST_FOOTER = 30


@dataclass(frozen=True)
class Rulebook:
    pdf: bytes
    pages: int
    reference_cards: int
    reference_pages: int
    """How many of the pages, at the end, hold them."""
    left_out: int
    """The actions and keywords that the reference cards have no room for."""
    unexplained: tuple[str, ...]
    """The game's actions that have no `help`."""
    warnings: tuple[Diagnostic, ...]


def print_rulebook(definition: Definition, order: Order, players: int | None, is_sheet: bool) -> Rulebook:
    """Unless `players` or a deck says how many play, it is for any number. Raises as `print_cards` does."""
    report = Report()
    faces = faces_of(definition, report, overrides=order.layout)
    if len(faces) > MAX_CARDS:
        hint = "Print the rulebook for fewer packs, or for some deck lists."
        raise UsageError(f"That is {len(faces):,} different cards; the limit is {MAX_CARDS:,}.", hint)
    looks = Looks(definition, order.layout, report)
    chapters, seats = Chapters(looks, faces), _seats(definition, players)
    _check_written(chapters, is_sheet, report)

    def as_face(side: Side, name: str) -> Face:
        return Face(name, chapters.rules.span, 1, side, side, None, definition.name, {}, None)

    blank = title_side(looks, "reference", definition.title)
    footer = blank.title if len(definition.title) <= _LONGEST_FOOTER else ()
    for entries in chapters.reminders():
        sides, left_out = reference_sides(replace(blank, footer=footer), entries)
        if len(sides) == 1 and not left_out:
            break
    references = [as_face(side, "Reference") for side in sides] * seats[-1]

    paper, table = PAPERS[order.paper], f"{seats[0]} to " * (len(seats) > 1) + counted(seats[-1], "player")
    size, subtitle = (paper[0] - 2 * _MARGIN, _BANNER_HEIGHT), plain("" if is_sheet else f"Rules for {table}")
    cover = as_face(replace(blank, design="banner", size=size, subtitle=subtitle), definition.title)
    fan = components.samples(faces, _FANNED)
    blocks = list(chapters.blocks(is_sheet, len(references), not left_out))
    drawn = [cover, *fan, *references, *(block.card for block in blocks if block.card)]
    passages = [(words, block.owner) for block in blocks for words in block.words]
    with open_renderer(
        definition, drawn, report, backs=False, fonts=order.fonts, passages=passages
    ) as renderer:
        book = {
            "paper": paper,
            "margin": _MARGIN,
            "cover": renderer.front(cover),
            "fan": list(map(renderer.front, fan)),
            "blocks": [
                {
                    "kind": block.kind,
                    "words": [renderer.words(words, block.owner) for words in block.words],
                    "color": block.color or blank.color,
                    "card": block.card and renderer.front(block.card),
                }
                for block in blocks
            ],
        }
        sheets = list(pages_of(references, order.paper, False, renderer))
        [pdf] = renderer.run(sheets, "pdf", title=definition.title, margin=WHITE_MARGIN, book=book)
    pages = len(re.findall(rb"/Type ?/Page\b", pdf))
    unexplained = tuple(each.name.value for each in definition.modules[0].actions if not each.help)
    return Rulebook(
        pdf, pages, len(references), len(sheets), left_out, unexplained, warnings_of(report, order)
    )


def _seats(definition: Definition, players: int | None) -> range:
    if players or definition.players_span != definition.range_span:
        return range(definition.players, definition.players + 1)
    own = [len(each.pool) for each in definition.families if each.per_player and not definition.lists]
    return range(definition.min_players, max(min([definition.max_players, *own]), definition.min_players) + 1)


def _check_written(chapters: Chapters, is_sheet: bool, report: Report) -> None:
    if is_sheet:
        hint = "Make a game of it with `gamedef new game --from SHEET`, and write its `rules`."
        report.warn(
            "unwritten-rule", "A sheet has no rules, so the rulebook only lists its cards.", None, hint
        )
    elif not chapters.lines:
        message = (
            f"{quoted(chapters.definition.title)} has no `rules`, so the rulebook can't say how to play."
        )
        hint = "Add `rules: |`, and below it the setup, a turn, the end and who wins a tie."
        report.warn("unwritten-rule", message, chapters.rules.span, hint)
    for pack in chapters.modules[1:]:
        glossary.check_told(pack, report)
