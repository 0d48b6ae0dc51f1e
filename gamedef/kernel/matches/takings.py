"""The moves by which players buy, draft or play cards, and the exchange of such a move's card for another."""

from __future__ import annotations

from gamedef.kernel.rules.attributes import card_holder, card_kind, cards_in, one_of_each
from gamedef.kernel.rules.knowledge import sees
from gamedef.kernel.rules.moves import load_move
from gamedef.kernel.rules.zones import swap
from gamedef.kernel.subset.generated import all_cards
from gamedef.kernel.subset.prelude import *


class Offers(Record):
    """Counts of decisions, for one choice and one kind of card."""

    beside: int
    """Those at which it lay in one zone with a card on offer, or was on offer itself."""
    offered: int
    taken: int


class Market(Record):
    card_argument: Annotated[Array[int], CHOICES]
    """Which is the card, for the choices that take one; otherwise -1."""
    taken_by: Annotated[Array[int], KINDS]
    """The choice that usually takes it, or -1."""
    offers: Array[Offers]
    """KINDS for each choice; or none, if they are not being counted."""


def taken_card(S: State, market: Market, index: int) -> int:
    """Loads the move. -1 unless it takes a card that the player can tell, and that is no other player's."""
    load_move(S, index)
    argument = market.card_argument[S[MOVE]]
    card = S[MOVE + 1 + argument] if argument >= 0 else -1
    if card < 0 or card_holder(S, card) >= 0 and card_holder(S, card) != S[WHO]:
        return -1
    return card if sees(S, S[WHO], card) or CHOICE_NAMED[S[MOVE]] >> argument & 1 else -1


def count_offers(S: State, market: Market, chosen: int) -> None:
    for choice in range(CHOICES):
        offered: Cards = 0
        beside: Cards = 0
        for index in range(S[MOVE_COUNT] if market.card_argument[choice] >= 0 else 0):
            card = taken_card(S, market, index)
            if card >= 0 and S[MOVE] == choice:
                offered |= bit(card)
                beside |= cards_in(S, S[WHERE + card])
                market.offers[choice * KINDS + card_kind(S, card)].taken += index == chosen
        for card in each(one_of_each(S, offered)):
            market.offers[choice * KINDS + card_kind(S, card)].offered += 1
        for card in each(one_of_each(S, beside)):
            market.offers[choice * KINDS + card_kind(S, card)].beside += 1


def stock_for(S: State, card: int) -> Cards:
    """The unseen cards that could have come up in place of this one: the table's, and its holder's own."""
    stock: Cards = 0
    for zone in range(ZONES):
        is_near = ZONE_OWNER[zone] < 0 or ZONE_OWNER[zone] == card_holder(S, card)
        if is_near and zone != OUT_OF_PLAY and not ZONE_VIEWERS[zone] >> S[WHO] & 1:
            stock |= cards_in(S, zone)
    return stock


def spare_cards(S: State, card: int) -> Cards:
    """The stock and the cards beside this one. On the table, any open card will do; where all are dealt, any hand's."""
    stock = stock_for(S, card)
    spare = stock
    if S[MOST_LEFT] <= 1 or S[POINT] >= 0:  # or else some of those may have been chosen already
        spare |= cards_in(S, S[WHERE + card])
    for zone in range(ZONES):
        if card_holder(S, card) < 0:
            is_spare = ZONE_OWNER[zone] < 0 and zone != OUT_OF_PLAY
        else:
            is_hand = zone - ZONE_OWNER[zone] == S[WHERE + card] - S[WHO]
            is_spare = is_hand and not stock and not GROUPS and not BUILDS_DECKS
        if is_spare:
            spare |= cards_in(S, zone)
    return spare


def find_spare(S: State, market: Market, card: int, kind: int) -> int:
    """A card of this kind to have in place of that of the move in MOVE, from the stock if it can be; or -1."""
    if card_kind(S, card) == kind:
        return card
    found = -1
    if market.taken_by[kind] == S[MOVE]:
        stock = stock_for(S, card)
        for other in each(spare_cards(S, card) & all_cards(S)):
            if card_kind(S, other) == kind and (found < 0 or has(stock, other)):
                found = other
    return found


def take_instead(S: State, market: Market, card: int, other: int) -> None:
    """The two change places, and the only move on offer is that in MOVE, with the other card at the first's price."""
    choice = S[MOVE]
    S[MOVE + 1 + market.card_argument[choice]] = other
    if S[WHERE + card] != S[WHERE + other]:
        swap(S, card, other, 0)
    S[GIFT] = 1 + other
    S[GIFT + 1] = card
    S[ROW_COUNT] = 1
    S[MOVE_COUNT] = 1
    S[ROWS + ROW_CHOICE] = choice
    for argument in range(MAX_ARGUMENTS):
        S[ROWS + ROW_ARGS + argument] = S[MOVE + 1 + argument]
    whole = CHOICE_SET_ARGUMENT[choice]
    put_set(S, ROWS + ROW_SET, bit(S[MOVE + 1 + whole] if whole >= 0 else 0))
