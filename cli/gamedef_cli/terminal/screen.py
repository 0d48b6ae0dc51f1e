"""Puts the board, the news and the menu on one screen, giving up detail until they fit."""

from __future__ import annotations

from collections.abc import Callable, Collection
from enum import Enum, auto

from rich.text import Text

from gamedef.table.news import YOU, news, since_last_move
from gamedef_cli.terminal.board import Board, Extent
from gamedef_cli.terminal.layout import clipped, heading, packed

_ALL = 10_000
_SKIPPED = "[more: log]"


class _Cut(Enum):
    """What is given up to make a screen fit, in order."""

    SPACING = auto()
    EARLIER_OWN_MOVES = auto()
    NEWS_TO_FIVE_ROWS = auto()
    OTHER_SEATS_TO_COUNTS = auto()
    NEWS_TO_THREE_ROWS = auto()
    COLUMNS_TO_ROWS = auto()
    TEXT_TO_ONE_ROW = auto()
    OTHER_SEATS_TO_GRID = auto()
    OFFERED_TEXT = auto()
    HAND_TEXT = auto()
    OWN_SEAT_TO_COUNTS = auto()
    HAND_TO_NUMBERS = auto()


def _story(board: Board, entries: list[tuple[str, str]], room: int) -> list[Text]:
    """A row for each move if there is room, else run together, else without the moves in the middle."""
    window = board.window
    painted = [Text.assemble((who, "bold"), board.painter.paint(text)) for who, text in entries]
    rows = [row for entry in painted for row in window.wrap(entry, 4)]
    if len(rows) > room:
        rows = packed(window, painted, gap="  ")
    if len(rows) > room:
        rows = window.wrap(Text(" ").join(painted))
    if len(rows) <= room:
        return rows
    own = painted[:1] if entries[0][0] == YOU and room > 2 else []
    for start in range(max(1, len(painted) - 4 * room), len(painted)):
        rows = window.wrap(Text(" ").join([*own, Text(_SKIPPED, "dim"), *painted[start:]]))
        if len(rows) <= room:
            return rows
    return clipped(window.wrap(painted[-1]), max(room, 1), window.width, _SKIPPED)


def screen(board: Board, title: str, foot: list[Text]) -> list[Text]:
    """`foot` is the menu and any answer, which are cut last."""
    cuts = list(_Cut)
    needed = next((n for n in range(len(cuts)) if _compose(board, title, foot, cuts[:n])[1]), len(cuts))
    made = cuts[:needed]
    # The last cut may have freed room to spare.
    for cut in reversed(made[cuts.index(_Cut.NEWS_TO_FIVE_ROWS) : -1]):
        if _compose(board, title, foot, fewer := [each for each in made if each != cut])[1]:
            made = fewer
    return _compose(board, title, foot, made)[0]()


def _compose(
    board: Board, title: str, foot: list[Text], cuts: Collection[_Cut]
) -> tuple[Callable[[], list[Text]], bool]:
    """A way to draw the screen with these cuts, and whether it fits."""
    window, view = board.window, board.view
    gap = [] if _Cut.SPACING in cuts else [Text()]
    others: Extent = "counts" if _Cut.OTHER_SEATS_TO_COUNTS in cuts else "full"
    own: Extent = "counts" if _Cut.OWN_SEAT_TO_COUNTS in cuts else "full"
    seats = board.seat_rows(own, "grid" if _Cut.OTHER_SEATS_TO_GRID in cuts else others)
    table = [heading(window, title), *seats, *board.shared_rows(_Cut.COLUMNS_TO_ROWS not in cuts), *gap]
    text_rows = 0 if _Cut.HAND_TEXT in cuts else 1 if _Cut.TEXT_TO_ONE_ROW in cuts else _ALL
    mine = board.hand_rows(text_rows, _Cut.OFFERED_TEXT not in cuts, _Cut.HAND_TO_NUMBERS in cuts)
    lower = [heading(window, ""), *mine, *(gap if mine else []), *foot]
    entries = news(
        since_last_move(board.recent_events, view.seat, _Cut.EARLIER_OWN_MOVES not in cuts), view.seat
    )
    room = window.height - len(table) - len(lower) - bool(entries)
    enough = 3 if _Cut.NEWS_TO_THREE_ROWS in cuts else 5 if _Cut.NEWS_TO_FIVE_ROWS in cuts else _ALL

    def draw() -> list[Text]:
        rest = [heading(window, ""), *_story(board, entries, max(room, 2)), *lower] if entries else lower
        top = clipped(table, max(window.height - len(rest), 1), window.width, "[more: look]")
        return (top + rest)[-window.height :]

    return draw, room >= enough or (
        room >= len(entries) and room >= sum(len(window.wrap(who + text, 4)) for who, text in entries)
    )
