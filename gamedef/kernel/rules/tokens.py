"""Cards that the rules bring into play: tokens, from their supply, and copies of any card.

A copy lives in one of the last COPY_SLOTS slots, which takes on the kind of its original. Once out of play it is gone:
it lies in no zone's set and is not among `all_cards`, though a script that holds it can still read its fields.
"""

from gamedef.kernel.rules.attributes import (
    card_kind,
    cards_in,
    has_an_owner,
    is_gone,
    original_of,
    word,
)
from gamedef.kernel.rules.knowledge import believe, could_be, tracking, twins_of, veiled_from
from gamedef.kernel.rules.lists import spend
from gamedef.kernel.rules.zones import move_card, spent_this_turn
from gamedef.kernel.subset.generated import all_cards
from gamedef.kernel.subset.prelude import *


def create(S: State, count: int, supply: Cards, to: int, me: int) -> None:
    """As many as are left. Each comes from out of play, and RESULT is left with those that came.

    One that was just put away comes last, since abilities may have yet to hear of its going.
    """
    spare = supply & cards_in(S, OUT_OF_PLAY)
    put_set(S, RESULT, 0)
    for _ in range(min(count, size(spare))):
        rested = spare & ~spent_this_turn(S)
        card = lowest(rested if rested else spare)
        bring_in(S, card, to, me, 1)
        spare &= ~bit(card)


def create_like(S: State, count: int, model: int, to: int, me: int) -> None:
    """Spare ones from out of play; or copies, if there are too few of a card that is no token."""
    alike = twins_of(S, original_of(S, model))
    if KIND_IS_TOKEN[card_kind(S, model)] or size(alike & cards_in(S, OUT_OF_PLAY)) >= count:
        create(S, count, alike, to, me)
    else:
        create_copies(S, count, model, to, me, 0)


def create_copies(S: State, count: int, model: int, to: int, me: int, by_name: int) -> None:
    """Unless the script names the model, only those who see a copy know what it is."""
    put_set(S, RESULT, 0)
    if model < 0 or to == OUT_OF_PLAY or ZONE_REFUSES_TOKENS[to]:
        return
    original = original_of(S, model)
    for _ in range(count):
        card = free_copy_slot(S)
        become(S, card, original)
        put_set(S, LIVE_COPIES, get_set(S, LIVE_COPIES) | bit(card))
        if tracking(S):
            veil(S, card)
        bring_in(S, card, to, me, by_name)


def created(S: State) -> Cards:
    return get_set(S, RESULT)


def bring_in(S: State, card: int, to: int, me: int, by_name: int) -> None:
    spend(S, 1)
    for variable in range(CARD_VARIABLE_COUNT):
        S[CARD_VARIABLES + variable * SLOTS + card] = INITIAL[CARD_VARIABLES + variable * SLOTS + card]
    move_card(S, card, to, AS_USUAL, 0, by_name)
    if S[WHERE + card] == to:
        put_set(S, RESULT, get_set(S, RESULT) | bit(card))
    if has_an_owner(S, card) and S[OWNER + card] < 0:
        S[OWNER + card] = me


def free_copy_slot(S: State) -> int:
    """They are taken in turn, so that a script which holds a copy that has just gone still means that one."""
    for _ in range(COPY_SLOTS):
        card = SLOTS - COPY_SLOTS + S[NEXT_COPY]
        S[NEXT_COPY] = S[NEXT_COPY] + 1 if card + 1 < SLOTS else 0
        if is_gone(S, card):
            return card
    fail(TOO_MANY_COPIES)


def become(S: State, card: int, original: int) -> None:
    """The copy passes every test of fixed fields that the original does."""
    spend(S, MASK_COUNT >> 4)
    S[ORIGINAL + card - (SLOTS - COPY_SLOTS)] = original
    S[KIND + card] = S[KIND + original]
    for mask in range(MASK_COUNT):
        if MASK_IS_OF_KINDS[mask]:
            passes = S[MASKS + mask * WORDS + word(original)] >> (original & 63) & 1
            others = S[MASKS + mask * WORDS + word(card)] & ~(1 << (card & 63))
            S[MASKS + mask * WORDS + word(card)] = others | passes << (card & 63)


def veil(S: State, card: int) -> None:
    """To every player, a new copy could be anything, and no other place could hold it."""
    spend(S, PLAYERS * SLOTS >> 4)
    for player in range(PLAYERS):
        for other in each(all_cards(S)):
            believe(S, player, other, could_be(S, player, other) & ~bit(card))
        believe(S, player, card, all_cards(S))
        put_set(S, VEILED + player * WORDS, veiled_from(S, player) | bit(card))


def spare_copies(S: State, copies: Cards, count: int) -> Cards:
    """Exactly so many of them, from out of play."""
    spare = copies & cards_in(S, OUT_OF_PLAY)
    if size(spare) < count:
        fail(NO_SUPPLY)
    while size(spare) > max(count, 0):
        spare &= ~bit(highest(spare))
    return spare
