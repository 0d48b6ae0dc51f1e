"""What each player recalls of the moves so far: the last few as they saw them, and the cards that others named."""

from gamedef.kernel.rules.attributes import card_kind, wrap
from gamedef.kernel.rules.knowledge import sees, twins_of
from gamedef.kernel.subset.prelude import *

RECALLED = 4
OWN_MOVES = 2 * RECALLED
HISTORY_SIZE = OWN_MOVES + 1
"""For each player, newest first: a number for a move without its cards, and one for it with them, or 0.

Last comes the count of their own moves, as a game may keep its round where no view shows it.
"""
MOST_COUNTED = 100

# Sorts of value.
PLAIN = 0
AMOUNT = 1
SEAT = 2
CARD = 3
GROUP = 4
ZONE = 5

_SCATTER = 1_000_003


def joined(key: int, value: int) -> int:
    """A hash of the pair, in 22 bits. Features, and the moves that are remembered, are built up with it."""
    return (key * _SCATTER + value + 3) * _SCATTER >> 8 & 0x3FFFFF


def seat_from(viewer: int, player: int) -> int:
    """How many seats to the viewer's left."""
    return wrap(player - viewer + PLAYERS) if player >= 0 else -1


def forget_moves(S: State) -> None:
    for cell in range(PLAYERS * HISTORY_SIZE):
        S[HISTORY + cell] = 0
    for cell in range(PLAYERS * WORDS):
        S[NAMED + cell] = 0


def note_move(S: State) -> None:
    """Of the move in MOVE, before it is carried out. Others recall no more of it than its label tells."""
    choice = S[MOVE]
    if CHOICE_IS_TOLD[choice]:
        S[OUTSIDERS + OFF_PATH] = 0
    made = HISTORY_SIZE * S[WHO] + OWN_MOVES
    S[HISTORY + made] = min(S[HISTORY + made] + 1, MOST_COUNTED)
    for player in range(PLAYERS):
        if player == S[WHO] or CHOICE_IS_TOLD[choice]:
            recall(S, player, choice)
    for argument in range(MAX_ARGUMENTS):
        card = S[MOVE + 1 + argument]
        if (
            CHOICE_NAMED[choice] >> argument & ARGUMENT_IS_TOLD[choice * MAX_ARGUMENTS + argument]
            and card >= 0
        ):
            put_set(S, NAMED + S[WHO] * WORDS, get_set(S, NAMED + S[WHO] * WORDS) | twins_of(S, card))


def recall(S: State, player: int, choice: int) -> None:
    move = joined(choice, seat_from(player, S[WHO]))
    cards = 0
    for argument in range(MAX_ARGUMENTS):
        value = S[MOVE + 1 + argument]
        sort = ARGUMENT_SORT[choice * MAX_ARGUMENTS + argument]
        if sort < 0 or player != S[WHO] and not ARGUMENT_IS_TOLD[choice * MAX_ARGUMENTS + argument]:
            continue
        if sort != CARD:
            move = joined(move, seat_from(player, value) if sort == SEAT else value & 0xFFFF)
        elif value >= 0 and (CHOICE_NAMED[choice] >> argument & 1 or sees(S, player, value)):
            cards = joined(cards, KIND_LOOK[card_kind(S, value)]) + 1
    at = player * HISTORY_SIZE
    for cell in range(2, OWN_MOVES):
        S[HISTORY + at + OWN_MOVES + 1 - cell] = S[HISTORY + at + OWN_MOVES - 1 - cell]
    S[HISTORY + at] = move + 1
    S[HISTORY + at + 1] = cards and joined(move, cards) + 1
