"""Takes one card's or one group's rules out of a match, or a card out of its deck, to see what they are worth.

Muting begins when the rules would first have run in the match itself, and not in a world that a bot has
sampled. Until then every bot plays as it did in the same game with nothing muted.
"""

from gamedef.kernel.rules.attributes import card_kind, card_owner
from gamedef.kernel.subset.generated import all_cards
from gamedef.kernel.subset.prelude import *

EVERYONE = -1
MOST_CUT = 4
"""Copies. Without twenty of its cards, a deck would be another deck."""


def mute(S: State, muted: int, cut_kind: int) -> None:
    """After the deal. `muted` is as in MUTED, and `cut_kind` may be -1."""
    S[MUTED] = muted
    S[MODE] |= MUTING
    if cut_kind >= 0:
        for card in each(all_cards(S)):
            if card_kind(S, card) == cut_kind and size(get_set(S, CUT)) < MOST_CUT:
                put_set(S, CUT, get_set(S, CUT) | bit(card))


def priced_as(S: State, card: int) -> int:
    """The card whose price is read for this one. `kernel/matches/takings.py` makes the gifts."""
    return S[GIFT + 1] if CAN_MUTE and S[GIFT] == 1 + card else card


def card_is_muted(S: State, card: int, me: int) -> int:
    """A card that belongs to nobody is muted only for the first player to use it."""
    if CAN_MUTE and S[MUTED] == 1 + card_kind(S, card):
        return is_muted(S, me, 1 << me if me >= 0 and card_owner(S, card) < 0 else EVERYONE)
    return 0


def group_is_muted(S: State, group: int, me: int) -> int:
    return CAN_MUTE and S[MUTED] == 1 + KINDS + S[GROUP_AT + group] and is_muted(S, me, EVERYONE)


def is_muted(S: State, me: int, players: int) -> int:
    if S[MODE] & MUTING and not S[MUTED_FOR]:
        S[MUTED_FOR] = players
    return S[MUTED_FOR] == EVERYONE or me >= 0 and S[MUTED_FOR] >> me & 1
