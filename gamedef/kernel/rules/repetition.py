"""Each player's memory of the positions in which they last decided, by which bots notice a stall."""

from gamedef.kernel.rules.attributes import cards_in, face_down
from gamedef.kernel.rules.knowledge import sees
from gamedef.kernel.rules.lasting import count_effects, known_kind
from gamedef.kernel.rules.rng import LOW_63, luck_of, mix
from gamedef.kernel.subset.prelude import *

REMEMBERED = 16
"""Cells of RECENT for each player, newest first."""
STALLED_AFTER = 2
"""Visits to one position, after which a bot plays at random there."""
LEARNERS_PATIENCE = 200
"""Decisions. Until then, waiting in one position is taken to be a learner's plan."""
LONG_GAME = 1000
"""Decisions. Past this and a quarter of the limit, half of a bot's moves are random."""


def blend(number: int, other: int) -> int:
    return mix(number * 31 + other + 1 & LOW_63)


def position_of(S: State) -> int:
    """A number for what the deciding player sees and believes, to compare with others of the same game."""
    player = S[WHO]
    position = blend(blend(S[POINT], S[MOVE_COUNT]), S[BELIEFS_HASH + player])
    for zone in range(ZONES if USES_FACING else 0):
        if ZONE_VIEWERS[zone] >> player & 1:
            position = blend(position, size(cards_in(S, zone) & face_down(S)))
    for effect in range(count_effects(S)):
        if known_kind(S, effect, player):
            position = blend(position, known_kind(S, effect, player))
    for cell in range(STACK - CARD_VARIABLES):
        # The variables span several regions, so the index starts with none of their names.
        value = S[cell + CARD_VARIABLES]
        if value and CELL_VIEWERS[cell] >> player & 1:
            if cell >= CARD_VARIABLE_COUNT * SLOTS or sees(S, player, cell % max(SLOTS, 1)):
                position = position + blend(cell << 40, value) & LOW_63
    return position


def note_position(S: State) -> None:
    position = position_of(S)
    for age in range(REMEMBERED):
        older = S[RECENT + S[WHO] * REMEMBERED + age]
        S[RECENT + S[WHO] * REMEMBERED + age] = position
        position = older


def forget_positions(S: State) -> None:
    for cell in range(PLAYERS * REMEMBERED):
        S[RECENT + cell] = 0


def times_here(S: State) -> int:
    """How often lately the deciding player has had to decide in this very position."""
    position = position_of(S)
    times = 0
    for age in range(REMEMBERED):
        times += S[RECENT + S[WHO] * REMEMBERED + age] == position
    return times


def is_left_to_luck(S: State, patience: int) -> int:
    drags_on = S[DECISIONS] > max(LONG_GAME, MAX_DECISIONS // 4)
    return (
        S[MOVE_COUNT] == 1
        or drags_on
        and luck_of(S, S[WHO]) & 1
        or S[DECISIONS] >= patience
        and times_here(S) >= STALLED_AFTER
    )
