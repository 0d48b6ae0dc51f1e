"""Built-in attributes and functions of players, cards and groups. None is given `none`."""

from gamedef.kernel.subset.generated import all_cards, later_twins
from gamedef.kernel.subset.prelude import *


def player_left(S: State, player: int) -> int:
    return player + 1 if player + 1 < PLAYERS else 0


def player_right(S: State, player: int) -> int:
    return player - 1 if player > 0 else PLAYERS - 1


def player_next(S: State, player: int) -> int:
    """In the direction of play, passing over the eliminated; none if that is everyone."""
    for _ in range(PLAYERS):
        player = player_left(S, player) if S[CLOCKWISE] else player_right(S, player)
        if not (USES_ELIMINATION and S[ELIMINATED + player]):
            return player
    return NONE


def player_seat(S: State, player: int) -> int:
    return player + 1


def player_group(S: State, player: int, family: int) -> int:
    return FAMILY_START[family] + player


def seat(S: State, number: int) -> int:
    if number < 1 or number > PLAYERS:
        fail(NO_SUCH_SEAT)
    return number - 1


def member(S: State, number: int, count: int) -> int:
    """Of a family that is counted from 1."""
    if number < 1 or number > count:
        fail(NO_SUCH_MEMBER)
    return number - 1


def next_turn(S: State, last: int) -> int:
    player = S[NEXT_TURN]
    if player < 0:
        player = player_next(S, last)
    elif USES_ELIMINATION and S[ELIMINATED + player]:
        player = player_next(S, player)
    S[TURN] = player
    S[TURNS] += player >= 0
    S[NEXT_TURN] = NONE
    return player


def card_kind(S: State, card: int) -> int:
    return S[KIND + card] if KINDS_VARY else SLOT_KIND[card]


def copy_slots() -> Cards:
    return bit(SLOTS) - bit(SLOTS - COPY_SLOTS)


def live_copies(S: State) -> Cards:
    live: Cards = 0
    if COPY_SLOTS:
        live = get_set(S, LIVE_COPIES)
    return live


def declared_cards(S: State) -> Cards:
    return all_cards(S) & ~copy_slots() if COPY_SLOTS else all_cards(S)


def is_copy(card: int) -> int:
    return COPY_SLOTS > 0 and card >= SLOTS - COPY_SLOTS


def is_gone(S: State, card: int) -> int:
    """Whether it is a copy that has left play, or a slot that has yet to hold one."""
    return is_copy(card) and not has(live_copies(S), card)


def original_of(S: State, card: int) -> int:
    """A declared card is its own."""
    return S[ORIGINAL + card - (SLOTS - COPY_SLOTS)] if is_copy(card) else card


def is_token(S: State, card: int) -> int:
    return is_copy(card) or KIND_IS_TOKEN[card_kind(S, card)]


def has_an_owner(S: State, card: int) -> int:
    """Whether it belongs to the player whom it was created for, and not to its group's."""
    return is_copy(card) or OWNS_TOKENS and KIND_IS_TOKEN[card_kind(S, card)]


def card_face_up(S: State, card: int) -> int:
    return not (USES_FACING and S[FACE_DOWN + word(card)] >> (card & 63) & 1)


def card_zone(S: State, card: int) -> int:
    return S[WHERE + card]


def card_holder(S: State, card: int) -> int:
    return ZONE_OWNER[S[WHERE + card]]


def card_owner(S: State, card: int) -> int:
    if KEEPS_OWNERS and S[OWNER + card] >= 0:
        return S[OWNER + card]
    return GROUP_OWNER[SLOT_GROUP[card]] if SLOT_GROUP[card] >= 0 else NONE


def card_group(S: State, card: int, family: int) -> int:
    group = SLOT_GROUP[original_of(S, card)]
    return group if group >= FAMILY_START[family] and group < FAMILY_START[family + 1] else NONE


def group_cards(S: State, group: int) -> Cards:
    cards: Cards = GROUP_SLOTS[group] & all_cards(S)
    if CAN_MUTE:
        cards &= ~get_set(S, CUT)
    return cards


def group_owner(S: State, group: int) -> int:
    return GROUP_OWNER[group]


def cards_in(S: State, zone: int) -> Cards:
    return get_set(S, ZONE_SET + zone * WORDS)


def lies_in(S: State, card: int, zone: int, count: int) -> int:
    """In any of this many zones, from this one on."""
    return S[WHERE + card] >= zone and S[WHERE + card] < zone + count


def cards_in_any(S: State, zone: int, count: int) -> Cards:
    cards: Cards = 0
    for other in range(zone, zone + count):
        cards |= cards_in(S, other)
    return cards


def held_by(S: State, player: int) -> Cards:
    held: Cards = 0
    for index in range(OWN_ZONES):
        held |= cards_in(S, OWN_ZONE[index] + player)
    return held


def face_down(S: State) -> Cards:
    turned: Cards = 0
    if USES_FACING:
        turned = get_set(S, FACE_DOWN)
    return turned


def repeats(cards: Cards, later: Cards) -> Cards:
    """Those with an earlier copy among `cards`. The addition carries a bit along each run of copies."""
    return cards & later & ((cards << 1 & later) + later ^ later | cards << 1)


def one_of_each(S: State, cards: Cards) -> Cards:
    """The first copy of each kind among them."""
    return cards & ~repeats(cards, later_twins(S)) if HAS_TWINS else cards


def word(card: int) -> int:
    """Which cell of a stored set holds this card."""
    return card >> 6 if WORDS > 1 else 0


def wrap(player: int) -> int:
    """A seat counted on past the last, by less than one round."""
    return player - PLAYERS if player >= PLAYERS else player


def with_card_holder(S: State, player: int) -> Cards:
    """Each `with_` function gives the cards whose attribute is this value, which may be none."""
    if player >= 0:
        return held_by(S, player)
    shared = all_cards(S)
    for other in range(PLAYERS):
        shared &= ~held_by(S, other)
    return shared


def with_card_group(S: State, group: int, family: int) -> Cards:
    copies: Cards = 0
    for card in range(SLOTS - COPY_SLOTS, SLOTS):
        if original_of(S, card) >= 0 and card_group(S, card, family) == group:
            copies |= bit(card)
    if group >= 0:
        return GROUP_SLOTS[group] | copies
    outside = declared_cards(S)
    for other in range(FAMILY_START[family], FAMILY_START[family + 1]):
        outside &= ~GROUP_SLOTS[other]
    return outside | copies
