"""What each player knows that each player holds, in whichever zones: the list of a deck, though it is shuffled.

A holding is a set with the first n slots of each kind of which at least n copies are known to be held. So it
says nothing of which copies those are, or where they lie.
"""

from gamedef.kernel.subset.generated import later_twins
from gamedef.kernel.subset.prelude import *


def known_holding(S: State, viewer: int, holder: int) -> Cards:
    return get_set(S, HOLDINGS + (viewer * PLAYERS + holder) * WORDS)


def forget_holdings(S: State, viewer: int) -> None:
    for cell in range(PLAYERS * WORDS):
        S[HOLDINGS + viewer * PLAYERS * WORDS + cell] = 0


def note_gain(S: State, viewer: int, holder: int, copies: Cards) -> None:
    """The viewer knows that one of these copies has come to the holder, who may be none."""
    if holder >= 0:
        held = known_holding(S, viewer, holder)
        if copies & ~held:
            put_set(S, HOLDINGS + (viewer * PLAYERS + holder) * WORDS, held | bit(lowest(copies & ~held)))


def note_loss(S: State, viewer: int, holder: int, could: Cards) -> None:
    """A card has left that could be any of these, so there may be one fewer of each kind among them."""
    if holder >= 0:
        held = known_holding(S, viewer, holder)
        put_set(
            S,
            HOLDINGS + (viewer * PLAYERS + holder) * WORDS,
            held & ~could | (held & later_twins(S) & could) >> 1,
        )
