"""Describes sets of cards whose order means nothing to the player, by how many there are of each kind."""

from gamedef.kernel.learning.hyperparameters import MEAN_WEIGHT
from gamedef.kernel.learning.scratch import Holding, Scratch, weighted
from gamedef.kernel.learning.tape import WHOLE
from gamedef.kernel.rules.attributes import card_kind
from gamedef.kernel.rules.history import joined, seat_from
from gamedef.kernel.rules.holdings import known_holding
from gamedef.kernel.subset.prelude import *

ROOTS = tuple(isqrt(count * WHOLE * WHOLE) for count in range(64))
"""The amount that stands for a count. The tenth copy of a card tells less than the first."""
OF_HOLDINGS = 12
"""A family of features. `view_features.py` has the others."""


def root_of(count: int) -> int:
    return ROOTS[min(count, len(ROOTS) - 1)]


def describe_kinds(S: State, scratch: Scratch, family: int, cards: Cards, in_full: int) -> None:
    while cards:
        kind = card_kind(S, lowest(cards))
        copies = scratch.copies[lowest(cards)]
        weight = root_of(size(cards & copies)) if HAS_TWINS else WHOLE
        cards &= ~copies
        weighted(scratch, family + TRAITS + KIND_LOOK[kind], weight)
        for at in range(KIND_TRAITS_START[kind], KIND_TRAITS_START[kind + 1] if in_full else 0):
            weighted(scratch, family + KIND_TRAITS[at], weight)


def describe_stock(S: State, scratch: Scratch, family: int, cards: Cards) -> None:
    """Of a large heap: the share of each kind's copies that is in it. Cards without copies are left out."""
    while cards:
        kind = card_kind(S, lowest(cards))
        copies = scratch.copies[lowest(cards)]
        if KIND_COPIES[kind] > 1:
            weighted(
                scratch, family + TRAITS + KIND_LOOK[kind], size(cards & copies) * WHOLE // KIND_COPIES[kind]
            )
        cards &= ~copies


def describe_holdings(S: State, scratch: Scratch) -> None:
    """What each player is known to hold. Where no player has a pile that they can't see, the zones say which cards."""
    for player in range(PLAYERS):
        family = joined(OF_HOLDINGS, seat_from(S[WHO], player))
        cards = known_holding(S, S[WHO], player)
        if HAS_BLIND_PILES:
            describe_kinds(S, scratch, family, cards & ~own_groups(player), 0)
        holding = scratch.holdings[S[WHO] * PLAYERS + player]
        if holding.cards != cards:
            weigh_holding(scratch, holding, cards)
        for field in range(len(FIELD_REACH)):
            if holding.means[field]:
                weighted(scratch, joined(family, 0) + field, holding.means[field])


def own_groups(player: int) -> Cards:
    """The view names these groups, which says as much as a list of their cards."""
    cards: Cards = 0
    for position in range(0 if BUILDS_DECKS else GROUPS):
        if GROUP_OWNER[position] == player:
            cards |= GROUP_SLOTS[position]
    return cards


def weigh_holding(scratch: Scratch, holding: Holding, cards: Cards) -> None:
    holding.cards = cards
    for field in range(len(FIELD_REACH)):
        total = 0
        for trait in range(FIELD_START[field], FIELD_START[field + 1] if FIELD_REACH[field] else 0):
            total += TRAIT_VALUE[trait] * size(cards & scratch.with_trait[trait])
        holding.means[field] = total * WHOLE * MEAN_WEIGHT // max(size(cards) * FIELD_REACH[field], 1)
