"""Lasting effects. Each is a record in LASTING, oldest first, of the line that made it and what it remembers.

`language/checking/abilities/` says what each kind does. A clock orders their making and their cards' leaving, so that
an event is told to the effects that stood as it began. Records move up as others end, so a place holds only until a
script runs.
"""

from gamedef.kernel.subset.prelude import *

# The cells of a record.
OF_KIND = 0
"""From 1; or 0 once it has ended."""
MADE_AT = 1
LEFT_AT = 2
"""When the card that it is on changed zone, or 0."""
ENDS_AT = 3
ENDS_WITH = 4
"""The player whose turn that speaks of."""
UNKNOWN_TO = 5
"""A bit for each player who can't know of it."""
UNSEEN_BY = 6
"""A bit for each who knows one of its cards only by its place."""
KNOWN_AS = 7
"""1 + the number of the text by which players are told of it; or 0 if they aren't."""
MADE_BY = 8
LIES_ON = 9
FIRST_VALUE = 10

# ENDS_AT.
NEVER = 0
TURN_ENDS = 1
NEXT_TURN_BEGINS = 2
NEXT_TURN_ENDS = 3


def effect_cell(S: State, effect: int, column: int) -> int:
    return S[LASTING + effect * EFFECT_SIZE + column]


def set_effect_cell(S: State, effect: int, column: int, value: int) -> None:
    S[LASTING + effect * EFFECT_SIZE + column] = value


def count_effects(S: State) -> int:
    return S[EFFECT_COUNT] if EFFECT_ROOM else 0


def latest_effect(S: State) -> int:
    return count_effects(S) - 1


def effect_clock(S: State) -> int:
    return S[EFFECT_CLOCK]


def effect_kind(S: State, effect: int) -> int:
    return effect_cell(S, effect, OF_KIND)


def effect_made(S: State, effect: int) -> int:
    return effect_cell(S, effect, MADE_AT)


def standing_kind(S: State, effect: int) -> int:
    return 0 if effect_cell(S, effect, LEFT_AT) else effect_kind(S, effect)


def known_kind(S: State, effect: int, player: int) -> int:
    return 0 if effect_cell(S, effect, UNKNOWN_TO) >> player & 1 else standing_kind(S, effect)


def next_effect(S: State, after: int, began: int) -> int:
    """The oldest that was made after one time, and stood at another."""
    for effect in range(count_effects(S)):
        left = effect_cell(S, effect, LEFT_AT)
        if effect_kind(S, effect) and effect_made(S, effect) > after and (left == 0 or left > began):
            return effect if effect_made(S, effect) <= began else NONE
    return NONE


def has_effect(S: State, kind: int, value: int) -> int:
    for effect in range(count_effects(S)):
        if effect_kind(S, effect) == kind and effect_cell(S, effect, FIRST_VALUE) == value:
            return 1
    return 0


def make_effect(S: State, kind: int, ends: int) -> None:
    """The script then sets what it remembers."""
    tidy_effects(S, S[EFFECT_COUNT] == EFFECT_ROOM)
    effect = S[EFFECT_COUNT]
    if effect == EFFECT_ROOM:
        fail(TOO_MANY_EFFECTS)
    S[EFFECT_COUNT] += 1
    S[EFFECT_CLOCK] += 1
    for column in range(EFFECT_SIZE):
        set_effect_cell(S, effect, column, 0 if column < LIES_ON else NONE)
    set_effect_cell(S, effect, OF_KIND, kind)
    set_effect_cell(S, effect, MADE_AT, S[EFFECT_CLOCK])
    set_effect_cell(S, effect, ENDS_AT, ends)


def hide_latest_effect(S: State, outsiders: int, unseeing: int) -> None:
    set_effect_cell(S, latest_effect(S), UNKNOWN_TO, outsiders)
    set_effect_cell(S, latest_effect(S), UNSEEN_BY, unseeing)


def end_effect(S: State, effect: int) -> None:
    """Its values can still be read until another is made."""
    set_effect_cell(S, effect, OF_KIND, 0)


def tidy_effects(S: State, is_thorough: int) -> None:
    """One whose card has left is kept while there is room, for the event in which it left."""
    count = 0
    for effect in range(count_effects(S)):
        if standing_kind(S, effect) if is_thorough else effect_kind(S, effect):
            for column in range(EFFECT_SIZE if count < effect else 0):
                set_effect_cell(S, count, column, effect_cell(S, effect, column))
            count += 1
    if EFFECT_ROOM:
        S[EFFECT_COUNT] = count


def is_remembered(S: State, card: int) -> int:
    for effect in range(count_effects(S)):
        for column in range(LIES_ON, EFFECT_SIZE):
            if (
                EFFECT_CARDS[standing_kind(S, effect)] >> column & 1
                and effect_cell(S, effect, column) == card
            ):
                return 1
    return 0


def leave_effects(S: State, card: int) -> None:
    """The card changes zone."""
    for effect in range(count_effects(S)):
        if standing_kind(S, effect) and effect_cell(S, effect, LIES_ON) == card:
            S[EFFECT_CLOCK] += 1
            set_effect_cell(S, effect, LEFT_AT, S[EFFECT_CLOCK])


def end_effects_on(S: State, cards: Cards) -> None:
    for effect in range(count_effects(S)):
        card = effect_cell(S, effect, LIES_ON)
        if standing_kind(S, effect) and card >= 0 and has(cards, card):
            end_effect(S, effect)


def begin_turn_of_effects(S: State, player: int) -> None:
    for effect in range(count_effects(S)):
        if effect_cell(S, effect, ENDS_WITH) == player:
            if effect_cell(S, effect, ENDS_AT) == NEXT_TURN_BEGINS:
                end_effect(S, effect)
            elif effect_cell(S, effect, ENDS_AT) == NEXT_TURN_ENDS:
                set_effect_cell(S, effect, ENDS_AT, TURN_ENDS)


def end_turn_of_effects(S: State) -> None:
    for effect in range(count_effects(S)):
        if effect_cell(S, effect, ENDS_AT) == TURN_ENDS:
            end_effect(S, effect)
    tidy_effects(S, 1)
