"""Puts the board, the news and the menu on one screen, giving up detail until they fit."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from rich.text import Text

from gamedef.runtime.narration import Line
from gamedef_cli.table.board import Board
from gamedef_cli.table.layout import clipped, heading, packed

_ALL = 1000


@dataclass(frozen=True)
class _Detail:
    spacing: bool
    dense_news: bool
    news_rows: int
    text_rows: int
    """For each card."""
    seat_rows: int
    """Below each seat's row of the grid."""


_DETAILS = (
    _Detail(True, False, _ALL, _ALL, _ALL),
    _Detail(False, False, _ALL, _ALL, _ALL),
    _Detail(False, True, _ALL, _ALL, _ALL),
    _Detail(False, True, 4, _ALL, _ALL),
    _Detail(False, True, 4, 1, _ALL),
    _Detail(False, True, 3, 1, 2),
    _Detail(False, True, 3, 1, 1),
    _Detail(False, True, 3, 0, 1),
    _Detail(False, True, 2, 0, 0),
)


def since_last_move(log: Sequence[Line], seat: int | None) -> Sequence[Line]:
    """From the seat's last move on. Before its first, all but the deal."""
    moves = [at for at, line in enumerate(log) if line.kind == "move"]
    own = [at for at in moves if seat in (None, log[at].seat)]
    start = own[-1] if own else moves[0] if moves else len(log)
    return [*(line for line in log[:start] if line.kind == "say" and not own), *log[start:]]


def news(lines: Sequence[Line], seat: int | None) -> list[str]:
    """An entry for each move. Where the game tells the outcome in its own words, ours are left out."""
    entries: list[list[Line]] = [[]]
    for line in lines:
        if line.kind == "move":
            entries.append([])
        entries[-1] += [line] if line.kind in ("move", "say", "cards") else []
    told: list[str] = []
    for entry in filter(None, entries):
        has_words = any(line.kind == "say" for line in entry)
        own = entry[0].kind == "move" and entry[0].seat == seat
        sentences = [
            f"{'You' if own else f'Seat {line.seat}'}: {line.text}" if line.kind == "move" else line.text
            for line in entry
            if line.kind != "cards" or not has_words or line.reveals
        ]
        text = " ".join(each if each.endswith((".", "!", "?")) else f"{each}." for each in sentences)
        told += [text] if told[-1:] != [text] else []
    return told


def screen(board: Board, title: str, foot: list[Text]) -> list[Text]:
    """`foot` is the menu and any answer, which are never cut."""
    terminal, view = board.terminal, board.view
    entries = [board.words.paint(entry) for entry in news(since_last_move(view.log, view.seat), view.seat)]
    shared, hand = board.shared_rows(), board.hand_rows()
    for detail in _DETAILS:
        gap = [Text()] * detail.spacing
        table = [heading(terminal, title), *board.seat_rows(detail.seat_rows), *shared]
        mine = hand + (board.text_rows(detail.text_rows) if detail.text_rows else [])
        if detail.dense_news:
            story = packed(terminal, entries, gap=" ")
        else:
            story = [row for entry in entries for row in terminal.wrap(entry, 4)]
        frame = [heading(terminal, "")] if story else []
        room = terminal.height - len(table) - len(mine) - len(foot) - 2 * len(gap) - len(frame) - 1
        if room >= min(len(story), detail.news_rows):
            break
    if len(story) > room:
        frame = [heading(terminal, "earlier moves: type log")]
        story = story[len(story) - max(room, 1) :]
    lower = [*frame, *story, heading(terminal, ""), *mine, *gap * bool(mine), *foot]
    table = clipped(table + gap, max(terminal.height - len(lower), 1), terminal.width, "... type look")
    return (table + lower)[-terminal.height :]
