"""Decides whether the last block of a text list, which has no heading, is its sideboard.

MTGO parts a sideboard from the deck by nothing but a blank line. So do people who sort their cards.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gamedef.definitions.model import Definition, Group
from gamedef.source.diagnostics import Report
from gamedef.source.nodes import counted
from gamedef.source.positions import SourceFile, Span

MARK_IT = "Put the line `Sideboard` above cards to leave them out, or the line `Deck` to keep them."
Judge = Callable[[Definition, Sequence[Group]], list[bool]]
"""Whether a game's checks accept each list."""


@dataclass(frozen=True)
class Doubt:
    block: Span
    whole: Group
    short: Group
    """Without that block."""


def chosen_readings(
    lists: Sequence[Group | Doubt | None],
    sideboards: dict[SourceFile, bool],
    accepted: Callable[[Sequence[Group]], list[bool]] | None,
    report: Report,
) -> list[Group]:
    """Of two readings, the one that alone is `accepted`. `sideboards` keeps each answer."""
    doubts = [each for each in lists if isinstance(each, Doubt) and each.block.file not in sideboards]
    if doubts and accepted:
        verdicts = accepted([group for each in doubts for group in (each.whole, each.short)])
        for doubt, whole, short in zip(doubts, verdicts[::2], verdicts[1::2], strict=True):
            if whole != short:
                sideboards[doubt.block.file] = short
    groups = []
    for each in filter(None, lists):
        groups.append(
            _taken(each, sideboards.get(each.block.file), report) if isinstance(each, Doubt) else each
        )
    return list(filter(None, groups))


def _taken(doubt: Doubt, is_sideboard: bool | None, report: Report) -> Group | None:
    whole, short = (sum(card.copies for card in group.cards) for group in (doubt.whole, doubt.short))
    block = f"The last block, of {counted(whole - short, 'card')},"
    if is_sideboard is None:
        message = f"{block} is not marked, and may be a sideboard or part of the deck."
        report.error("unmarked-sideboard", message, doubt.block, MARK_IT)
        return None
    taken = "a sideboard: the game's checks accept the list only without it"
    if not is_sideboard:
        taken = "part of the deck: the game's checks accept the list only with it"
    report.warn("unmarked-sideboard", f"{block} is read as {taken}.", doubt.block, MARK_IT)
    return doubt.short if is_sideboard else doubt.whole
