"""Who is kept out of a secret. Each mask here has a bit for every *outsider*, so 0 means that all are in on it.

To *trace* a value is to work it out again while noting each hidden thing that it reads. Whoever could see all
of those could have worked it out too; the rest are its outsiders. `lowering/routines/tracing.py` writes the calls.
"""

from gamedef.kernel.rules.attributes import card_holder, cards_in
from gamedef.kernel.rules.knowledge import (
    as_told,
    aware_of_ability,
    blur,
    knowers,
    narrating,
    sees,
    sees_marks,
    veiled_from,
    watching,
)
from gamedef.kernel.rules.lasting import UNKNOWN_TO, effect_cell
from gamedef.kernel.subset.prelude import *


def begin_trace(S: State) -> None:
    """Traces share a budget of their own, so that keeping a secret never stops a game. The caller puts these back."""
    S[MODE] = 0
    S[STEPS] = STEPS_PER_DECISION - S[STEPS_TRACED]
    S[OUTSIDERS + TRACED_CARDS] = 0
    S[OUTSIDERS + TRACED_VALUES] = 0


def end_trace(S: State, result: int) -> None:
    """What could not be traced to its end is kept from everyone."""
    S[STEPS_TRACED] = STEPS_PER_DECISION - max(S[STEPS], 0)
    if result == NONE:
        S[OUTSIDERS + TRACED_VALUES] = -1


def note_face(S: State, card: int) -> None:
    """The trace has asked what the card in some place is, or where a card of some name lies."""
    if card >= 0:
        S[OUTSIDERS + TRACED_CARDS] |= ~knowers(S, card)


def is_found(S: State, card: int, cards: Cards) -> int:
    """The trace looks for a card of some name among these. One can tell who knows that card, or all of them."""
    unsure = 0
    for other in each(cards):
        unsure |= ~knowers(S, other)
    S[OUTSIDERS + TRACED_CARDS] |= unsure & ~knowers(S, card)
    for player in range(PLAYERS):
        if cards & veiled_from(S, player):  # which may be a copy of that card
            S[OUTSIDERS + TRACED_CARDS] |= 1 << player
    return cards & bit(card) != 0


def note_variable(S: State, holder: int, by_owner: int, by_others: int) -> None:
    """The trace has read one of the holder's variables, which these see."""
    own = 1 << holder if holder >= 0 else 0
    S[OUTSIDERS + TRACED_VALUES] |= (0 if by_owner else own) | (0 if by_others else ~own)


def note_mark(S: State, card: int, by_owner: int, by_others: int) -> None:
    if card >= 0:
        note_variable(S, card_holder(S, card), by_owner, by_others)
        for player in range(PLAYERS):
            if not sees_marks(S, player, card):
                S[OUTSIDERS + TRACED_VALUES] |= 1 << player


def note_effect(S: State, effect: int) -> None:
    """The trace has read what a lasting effect holds."""
    S[OUTSIDERS + TRACED_VALUES] |= effect_cell(S, effect, UNKNOWN_TO)


def unknowing(S: State, card: int) -> int:
    return ~knowers(S, card)


def kept_from_menu(S: State) -> int:
    """After the trace of a value in a label or a `why`. What the chooser knows of a card, the move may tell."""
    outsiders = S[OUTSIDERS + TRACED_CARDS]
    return S[OUTSIDERS + TRACED_VALUES] | (outsiders if outsiders >> S[WHO] & 1 else 0)


def off_path(S: State) -> int:
    """Those who can't tell that the rules have come to the line that is running."""
    return S[OUTSIDERS + OFF_PATH] | ~aware_of_ability(S)


def note_decision(S: State) -> None:
    """Settles who may not know that the decision on offer is being asked. Only declining an open one goes unseen."""
    S[STEPS_TRACED] = 0
    unaware = 0
    for row in range(S[ROW_COUNT]):
        choice = S[ROWS + row * ROW_SIZE + ROW_CHOICE]
        if CHOICE_SECRET[choice]:
            unaware = S[OUTSIDERS + ASKED_SECRETLY]
        elif CHOICE_DECLINES[choice]:
            unaware = ~aware_of_ability(S)
    S[OUTSIDERS + UNAWARE] = unaware & ~(1 << S[WHO])


def note_secret_choice(S: State, player: int, outsiders: int) -> None:
    """It is told once, whether the player picked several items, one, or had none to pick."""
    if narrating(S):
        tell(CONFIDED)
        tell(player)
        tell(~outsiders)


def note_change(S: State, cell: int, value: int, is_reset: int, card: int) -> None:
    """Before an open number takes this value. A mark on a hidden card is hidden with it."""
    if value == S[cell]:
        return
    witnesses = -1
    if card >= 0:
        for player in range(PLAYERS):
            if not sees(S, player, card):
                witnesses &= ~(1 << player)
    tell(CHANGED)
    tell(cell)
    tell(S[cell])
    tell(value)
    tell(is_reset)
    tell(as_told(S, card))
    tell(witnesses)


def note_no_options(S: State, player: int, choice: int) -> None:
    if watching(S):
        S[LACKED_OPTIONS] = 1
    tell(NO_OPTIONS)
    tell(choice)
    tell(1 << player & ~off_path(S))


def keep_from(S: State, outsiders: int, audience: int) -> int:
    """Of cards that are about to be shown: the players who may know that they are."""
    S[OUTSIDERS + KEPT_FROM] |= outsiders & ~audience
    return ~outsiders | audience


def mix_piles_of(S: State, cards: Cards, outsiders: int) -> None:
    """The cards are picked by a secret, so their places in a hidden pile must not show."""
    for zone in range(ORDERED_ZONES if outsiders else 0):
        if cards & cards_in(S, zone):
            mix_pile(S, zone, cards_in(S, zone), outsiders & ~ZONE_VIEWERS[zone])


def mix_pile(S: State, zone: int, cards: Cards, outsiders: int) -> None:
    """They lose track of which of these cards of the zone lies where."""
    blur(S, cards, ~outsiders | ZONE_IS_HEAP[zone])
