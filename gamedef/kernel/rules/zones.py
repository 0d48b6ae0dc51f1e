"""Moving cards. Each zone keeps the set of its cards; an ordered one also keeps them in a ring."""

from gamedef.kernel.rules.attributes import (
    card_face_up,
    card_holder,
    cards_in,
    copy_slots,
    has_an_owner,
    is_copy,
    is_gone,
    is_token,
    live_copies,
    word,
)
from gamedef.kernel.rules.knowledge import (
    as_told,
    blur,
    narrating,
    observe_flip,
    observe_mark,
    observe_move,
    sees,
    single_out,
    tracking,
    twins_of,
)
from gamedef.kernel.rules.lasting import leave_effects
from gamedef.kernel.rules.lists import spend
from gamedef.kernel.rules.rng import roll, roll_card
from gamedef.kernel.rules.secrecy import mix_piles_of
from gamedef.kernel.subset.prelude import *


def top_of(S: State, zone: int) -> int:
    if zone >= ORDERED_ZONES:
        return highest(cards_in(S, zone)) if cards_in(S, zone) else NONE
    card = S[BELOW + SLOTS + zone]
    return card if card < SLOTS else NONE


def bottom_of(S: State, zone: int) -> int:
    if zone >= ORDERED_ZONES:
        return lowest(cards_in(S, zone)) if cards_in(S, zone) else NONE
    card = S[ABOVE + SLOTS + zone]
    return card if card < SLOTS else NONE


def card_above(S: State, zone: int, card: int) -> int:
    if zone >= ORDERED_ZONES:
        later = cards_in(S, zone) & ~(bit(card + 1) - 1)
        return lowest(later) if later else NONE
    return S[ABOVE + card] if S[ABOVE + card] < SLOTS else NONE


def link(S: State, card: int, below: int) -> None:
    above = S[ABOVE + below]
    S[ABOVE + below] = card
    S[BELOW + above] = card
    S[ABOVE + card] = above
    S[BELOW + card] = below


def unlink(S: State, card: int) -> None:
    above = S[ABOVE + card]
    below = S[BELOW + card]
    S[ABOVE + below] = above
    S[BELOW + above] = below


def set_facing(S: State, card: int, down: int) -> None:
    if USES_FACING:
        S[FACE_DOWN + word(card)] = S[FACE_DOWN + word(card)] & ~(1 << (card & 63)) | down << (card & 63)


def put_away(S: State, cards: Cards) -> None:
    """Cards that move or are shuffled are no longer being shown."""
    if USES_SHOW:
        for player in range(PLAYERS):
            put_set(S, SHOWN + player * WORDS, get_set(S, SHOWN + player * WORDS) & ~cards)


def lands_down(S: State, card: int, to: int, side: int) -> int:
    if not USES_FACING:
        return 0
    if side == AS_USUAL and ZONE_KEEPS_FACING[to]:
        return not card_face_up(S, card)
    return side == TURNED_DOWN


def relocate(S: State, card: int, source: int, to: int, down: int, under: int) -> None:
    """The move itself, which nobody observes."""
    S[ZONE_SET + source * WORDS + word(card)] &= ~(1 << (card & 63))
    S[ZONE_SET + to * WORDS + word(card)] |= 1 << (card & 63)
    if MOVES_SINGLY:
        change_in_moving(S, card, source, to)
    S[WHERE + card] = to
    if source < ORDERED_ZONES:
        unlink(S, card)
    if to < ORDERED_ZONES:
        link(S, card, SLOTS + to if under else S[BELOW + SLOTS + to])
    set_facing(S, card, down)


def change_in_moving(S: State, card: int, source: int, to: int) -> None:
    if ZONE_DECLARED[source] != ZONE_DECLARED[to]:
        leave_effects(S, card)
        for index in range(RESETS_BY_MOVING):
            cell = RESET_BY_MOVING[index] * SLOTS + card
            S[CARD_VARIABLES + cell] = INITIAL[CARD_VARIABLES + cell]
            if tracking(S):
                observe_mark(S, RESET_BY_MOVING[index], card)
    if source == OUT_OF_PLAY and has_an_owner(S, card):
        S[OWNER + card] = ZONE_OWNER[to]
    if to == OUT_OF_PLAY and OWNS_TOKENS:
        put_set(S, SPENT + 1, spent_this_turn(S) | bit(card))
        S[SPENT] = S[TURNS]
    if to == OUT_OF_PLAY and is_copy(card):
        S[ZONE_SET + to * WORDS + word(card)] &= ~(1 << (card & 63))
        put_set(S, LIVE_COPIES, live_copies(S) & ~bit(card))


def spent_this_turn(S: State) -> Cards:
    spent: Cards = 0
    if OWNS_TOKENS and S[SPENT] == S[TURNS]:
        spent = get_set(S, SPENT + 1)
    return spent


def is_turned_away(S: State, card: int, to: int) -> int:
    """A token that the zone doesn't hold goes out of play instead, for all to see. A copy that is gone stays so."""
    if not MOVES_SINGLY:
        return 0
    is_refused = ZONE_REFUSES_TOKENS[to] and is_token(S, card) or to == OUT_OF_PLAY and is_copy(card)
    if is_refused and S[WHERE + card] != OUT_OF_PLAY:
        if tracking(S):
            observe_move(S, card, OUT_OF_PLAY, 0, 1, 0)
        relocate(S, card, S[WHERE + card], OUT_OF_PLAY, 0, 0)
        put_away(S, bit(card))
    return is_refused or is_gone(S, card)


def move_card(S: State, card: int, to: int, side: int, under: int, by_name: int) -> None:
    """A card moved by name is known to all as it goes."""
    if card >= 0 and not is_turned_away(S, card, to):
        down = lands_down(S, card, to, side)
        if tracking(S):
            observe_move(S, card, to, down, by_name, 0)
        relocate(S, card, S[WHERE + card], to, down, under)
        put_away(S, bit(card))


def move_cards(S: State, cards: Cards, to: int, side: int, under: int) -> None:
    spend(S, size(cards) + (ZONES >> 2))
    if COPY_SLOTS:
        cards &= ~copy_slots() | live_copies(S)
    if not cards:
        return
    source = S[WHERE + lowest(cards)]
    is_plain = not tracking(S) and not MOVES_SINGLY
    if is_plain and not cards & ~cards_in(S, source):
        relocate_all(S, cards, source, to, side, under)
    elif is_plain and to >= ORDERED_ZONES:
        for card in each(cards):
            relocate(S, card, S[WHERE + card], to, lands_down(S, card, to, side), under)
    else:
        move_zone_by_zone(S, cards, to, side, under)
    put_away(S, cards)


def move_zone_by_zone(S: State, cards: Cards, to: int, side: int, under: int) -> None:
    """Where the order can be seen: in slot order, known cards would place the unknown between them."""
    zone = 0
    while cards:
        if not cards & ~cards_in(S, S[WHERE + lowest(cards)]):
            zone = S[WHERE + lowest(cards)]
        while not cards & cards_in(S, zone):
            zone += 1
        batch = cards & cards_in(S, zone)
        cards &= ~batch
        whole = batch == cards_in(S, zone)
        for card in each(batch):
            if is_turned_away(S, card, to):
                continue
            down = lands_down(S, card, to, side)
            if tracking(S):
                observe_move(S, card, to, down, 0, whole)
            relocate(S, card, zone, to, down, under)


def relocate_all(S: State, cards: Cards, source: int, to: int, side: int, under: int) -> None:
    """As `relocate` on each in turn, but the zones' sets are written once."""
    put_set(S, ZONE_SET + source * WORDS, cards_in(S, source) & ~cards)
    put_set(S, ZONE_SET + to * WORDS, cards_in(S, to) | cards)
    if source < ORDERED_ZONES:
        for card in each(cards):
            unlink(S, card)
    if to < ORDERED_ZONES:
        link_all(S, cards, to, under)
    if USES_FACING:
        for card in each(cards):
            set_facing(S, card, lands_down(S, card, to, side))
    note_where(S, cards, to)


def note_where(S: State, cards: Cards, zone: int) -> None:
    """A narrow set goes four at a time, with repeats: that is cheaper than a loop whose end can't be predicted."""
    if WORDS > 2:
        for card in each(cards):
            S[WHERE + card] = zone
        return
    while cards:
        last = bit(highest(cards))
        for _ in range(4):
            S[WHERE + lowest(cards | last)] = zone
            cards &= cards - 1


def link_all(S: State, cards: Cards, to: int, under: int) -> None:
    if under:
        for card in each(cards):
            link(S, card, SLOTS + to)
        return
    below = S[BELOW + SLOTS + to]
    for card in each(cards):
        S[ABOVE + below] = card
        S[BELOW + card] = below
        below = card
    S[ABOVE + below] = SLOTS + to
    S[BELOW + SLOTS + to] = below


def move_zone(S: State, source: int, to: int, side: int, under: int) -> None:
    """Every card of a zone, keeping their order."""
    cards = cards_in(S, source)
    if to < ORDERED_ZONES and source < ORDERED_ZONES:
        spend(S, size(cards))
        for _ in range(size(cards)):
            card = top_of(S, source) if under else bottom_of(S, source)
            if is_turned_away(S, card, to):
                continue
            down = lands_down(S, card, to, side)
            if tracking(S):
                observe_move(S, card, to, down, 0, ZONE_IS_HEAP[source] != 0)
            relocate(S, card, source, to, down, under)
        put_away(S, cards)
    elif to < ORDERED_ZONES or USES_FACING or MOVES_SINGLY or tracking(S):
        move_cards(S, cards, to, side, under)
    else:
        spend(S, size(cards))
        note_where(S, cards, to)
        put_set(S, ZONE_SET + source * WORDS, 0)
        put_set(S, ZONE_SET + to * WORDS, cards_in(S, to) | cards)
        if source < ORDERED_ZONES:
            S[ABOVE + SLOTS + source] = SLOTS + source
            S[BELOW + SLOTS + source] = SLOTS + source
        put_away(S, cards)


def move_list(S: State, cards: int, to: int, side: int, under: int) -> None:
    count = S[STACK + cards]
    spend(S, count)
    for index in range(count):
        move_card(S, S[STACK + cards + (count - index if under else index + 1)], to, side, under, 0)


def draw(S: State, count: int, source: int, to: int, side: int, under: int) -> None:
    """From the top; from a zone that has no order, at random."""
    count = max(min(count, size(cards_in(S, source))), 0)
    spend(S, count)
    if source < ORDERED_ZONES and to >= ORDERED_ZONES and not MOVES_SINGLY and not tracking(S):
        draw_to_heap(S, count, source, to, side)
        return
    for _ in range(count):
        card = S[BELOW + SLOTS + source] if source < ORDERED_ZONES else random_card(S, cards_in(S, source))
        if is_turned_away(S, card, to):
            continue
        down = lands_down(S, card, to, side)
        if tracking(S):
            observe_move(S, card, to, down, 0, 0)
        relocate(S, card, source, to, down, under)
        put_away(S, bit(card))


def draw_to_heap(S: State, count: int, source: int, to: int, side: int) -> None:
    """The usual deal, with the ring cut once."""
    cards: Cards = 0
    card = S[BELOW + SLOTS + source]
    for _ in range(count):
        cards |= bit(card)
        S[WHERE + card] = to
        set_facing(S, card, lands_down(S, card, to, side))
        card = S[BELOW + card]
    S[ABOVE + card] = SLOTS + source
    S[BELOW + SLOTS + source] = card
    put_set(S, ZONE_SET + source * WORDS, cards_in(S, source) & ~cards)
    put_set(S, ZONE_SET + to * WORDS, cards_in(S, to) | cards)
    put_away(S, cards)


def insert(S: State, card: int, to: int, depth: int, seen_by: int, by_name: int) -> None:
    """With `depth` cards above it. The players without a bit in `seen_by` lose track of the zone's order."""
    move_card(S, card, to, AS_USUAL, 0, by_name)
    if card >= 0 and to < ORDERED_ZONES and S[WHERE + card] == to:
        spend(S, size(cards_in(S, to)))
        below = S[BELOW + card]
        for _ in range(min(depth, size(cards_in(S, to)) - 1)):
            below = S[BELOW + below]
        settle(S, card, below)
        if tracking(S):
            blur(S, cards_in(S, to), seen_by)


def random_card(S: State, cards: Cards) -> int:
    if not cards:
        return NONE
    if tracking(S):
        blur(S, cards & cards_in(S, OUT_OF_PLAY), 0)
    return roll_card(S, CHANCE, cards)


def shuffle(S: State, zone: int) -> None:
    cards = cards_in(S, zone)
    spend(S, size(cards))
    if zone < ORDERED_ZONES:
        link_at_random(S, zone)
    put_away(S, cards)
    if tracking(S):
        blur(S, cards, 0)
    if narrating(S):
        tell(SHUFFLED)
        tell(zone)


def link_at_random(S: State, zone: int) -> None:
    """The new order depends on the zone's cards and the dice, and not on the order that they had."""
    count = 0
    for card in each(cards_in(S, zone)):
        other = roll(S, CHANCE, count + 1)
        S[SCRATCH + count] = S[SCRATCH + other]
        S[SCRATCH + other] = card
        count += 1
    below = SLOTS + zone
    for index in range(count):
        card = S[SCRATCH + index]
        S[ABOVE + below] = card
        S[BELOW + card] = below
        below = card
    S[ABOVE + below] = SLOTS + zone
    S[BELOW + SLOTS + zone] = below


def flip(S: State, cards: Cards) -> None:
    spend(S, size(cards))
    for card in each(cards):
        if tracking(S):
            observe_flip(S, card)
        set_facing(S, card, card_face_up(S, card))


def swap(S: State, one: int, other: int, outsiders: int) -> None:
    """Each card takes the other's place, unless either is none. `outsiders` can't work out which cards they are."""
    if one < 0 or other < 0 or one == other or is_gone(S, one) or is_gone(S, other):
        return
    mix_piles_of(S, bit(one) | bit(other), outsiders)
    here = S[WHERE + one]
    there = S[WHERE + other]
    below_one = S[BELOW + one]
    below_other = S[BELOW + other]
    move_card(S, one, there, AS_USUAL, 0, 0)
    move_card(S, other, here, AS_USUAL, 0, 0)
    if here == there and below_one == other:
        settle(S, one, below_other)
        settle(S, other, one)
    else:
        settle(S, other, below_one)
        settle(S, one, other if here == there and below_other == one else below_other)
    mix_piles_of(S, bit(one) | bit(other), outsiders)


def settle(S: State, card: int, below: int) -> None:
    if S[WHERE + card] < ORDERED_ZONES:
        unlink(S, card)
        link(S, card, below)


def show(S: State, cards: Cards, players: int, secretly: int, witnesses: int) -> None:
    """`players` has a bit for each. They see the cards until those move, or the next `act`.

    The `witnesses` are those who may know that this runs at all. They are told of it, as is a card's holder.
    Cards shown secretly are only remembered, so that the game itself keeps no trace of who saw them.
    """
    spend(S, size(cards) * PLAYERS)
    if not tracking(S) and not narrating(S):
        let_see(S, cards, 0 if secretly else players)
        return
    for card in each(cards):
        for player in range(PLAYERS):
            if players >> player & 1 and tracking(S) and not sees(S, player, card):
                single_out(S, player, card, twins_of(S, card))
        let_see(S, bit(card), 0 if secretly else players)
        if narrating(S):
            tell(REVEALED)
            tell(as_told(S, card))
            tell(S[WHERE + card])
            tell(players)
            tell(players if secretly else witnesses | keeper_of(S, card))


def keeper_of(S: State, card: int) -> int:
    """A bit for the player who would hand the card over to show it, if there is one."""
    holder = card_holder(S, card)
    return 1 << holder if holder >= 0 and sees(S, holder, card) else 0


def let_see(S: State, cards: Cards, players: int) -> None:
    for player in range(PLAYERS):
        if players >> player & 1:
            put_set(S, SHOWN + player * WORDS, get_set(S, SHOWN + player * WORDS) | cards)
