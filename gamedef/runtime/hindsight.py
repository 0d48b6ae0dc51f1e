"""Whether taking moves back would leave a player knowing more than they should."""

from __future__ import annotations

from gamedef.runtime.events import Flipped, Moved, Revealed
from gamedef.runtime.state import State
from gamedef.runtime.view import Looker


def has_learned(seat: int, before: State, after: State) -> bool:
    """Whether the seat has seen a hidden card, or been told about one, between two moments of one game."""
    player, then, now = seat - 1, before._table, after._table
    looker = Looker(then, player)
    unknown = {card for card in then.cards if looker.card(card).name is None}
    for event in after._events[len(before._events) :]:
        if isinstance(event, Moved | Flipped | Revealed) and event.card in unknown:
            if event.known_to >> player & 1:
                return True
    return any(
        now.sees(player, card) or then.could_be(player, card) & ~now.could_be(player, card)
        for card in unknown
    )
