"""Describes what the deciding player knows, as a learner's features. Seats are counted from that player.

Everything here is a count or a sum over cards, so it can't depend on which slots the hidden ones have.
"""

from gamedef.kernel.learning.holding_features import (
    OF_HOLDINGS,
    describe_holdings,
    describe_kinds,
    describe_stock,
    weigh_holding,
)
from gamedef.kernel.learning.hyperparameters import COMPARED_FACTS, FEW_CARDS, LONGEST_LIST, MANY_CARDS
from gamedef.kernel.learning.scratch import Scratch, feature, weighted
from gamedef.kernel.learning.tape import NO_PART, NOT_A_MOVE, WHOLE, WHOLE_HALVINGS, Part, open_part
from gamedef.kernel.rules.attributes import (
    card_face_up,
    card_kind,
    cards_in,
    copy_slots,
    face_down,
    held_by,
    live_copies,
)
from gamedef.kernel.rules.history import AMOUNT, CARD, GROUP, HISTORY_SIZE, OWN_MOVES, SEAT, joined, seat_from
from gamedef.kernel.rules.knowledge import could_be, is_heap, sees, twins_of, veiled_from
from gamedef.kernel.rules.lasting import ENDS_AT, MADE_BY, UNSEEN_BY, count_effects, effect_cell, known_kind
from gamedef.kernel.rules.repetition import blend
from gamedef.kernel.rules.zones import top_of
from gamedef.kernel.subset.generated import all_cards, later_twins
from gamedef.kernel.subset.prelude import *

# Families of features. Those of moves follow on from these.
OF_SEAT = 1
OF_DECISION = 2
OF_GROUP = 3
OF_HISTORY = 4
OF_FACT = 5
OF_LEAD = 6
OF_ZONE = 7
OF_TOP = 8
OF_CARDS = 9
OF_DOUBT = 10
OF_VEILED = 11
OF_LEVEL = OF_HOLDINGS + 1
VIEW_FAMILIES = OF_HOLDINGS + 2


# A pool is a set of cards that a move's card is compared with. The first two are of no one zone.
HIDDEN_POOL = 0
TOPS_POOL = 1
ZONE_POOLS = 2


def describe_view(S: State, scratch: Scratch) -> Part:
    """Gives the view's part of the tape, still open."""
    me = S[WHO]
    sort_cards(S, scratch)
    scratch.subject_stamp += 1
    scratch.has_world = 0
    scratch.is_sealed = S[POINT] == -1 and CHOICE_SECRET[S[ROWS + ROW_CHOICE]]
    view = open_part(scratch.tape, NO_PART, NOT_A_MOVE)
    if NAMES_SEATS or not scratch.is_sealed:
        feature(scratch, joined(OF_SEAT, me))
    feature(scratch, joined(joined(OF_DECISION, S[POINT]), S[ROWS + ROW_CHOICE] if S[POINT] < 0 else 0))
    if S[MOST_LEFT]:
        feature(scratch, joined(joined(OF_DECISION, -2), min(S[MOST_LEFT], 16) * 2 + (S[FEWEST_LEFT] > 0)))
    for position in range(GROUPS):
        whose = joined(joined(OF_GROUP, GROUP_FAMILY[position]), seat_from(me, GROUP_OWNER[position]))
        feature(scratch, whose + S[GROUP_AT + position])
    for age in range(OWN_MOVES if BUILDS_DECKS else 0, HISTORY_SIZE):
        if S[HISTORY + me * HISTORY_SIZE + age]:
            feature(scratch, joined(OF_HISTORY, age) + S[HISTORY + me * HISTORY_SIZE + age])
    for fact in range(FACTS):
        if FACT_VIEWERS[fact] >> me & 1:
            describe_fact(S, scratch, fact)
    for effect in range(count_effects(S)):
        if known_kind(S, effect, me):
            describe_effect(S, scratch, effect)
    find_known(S, scratch)
    for zone in range(ZONES):
        describe_zone(S, scratch, zone)
    for player in range(PLAYERS if scratch.is_sealed else 0):
        if player != me:
            describe_veiled(S, scratch, player)
    for number in range(scratch.guess_count):
        guess = scratch.guesses[number]
        if ZONE_OWNER[guess.zone] == me:
            doubt = size(guess.could_be & ~scratch.known)
            describe_amount(scratch, joined(OF_DOUBT, ZONE_ROLE[guess.zone]), doubt)
    return view


def describe_quantities(S: State, scratch: Scratch) -> None:
    """The rest of the view. These features come in amounts, so a little more of something counts a little more."""
    describe_holdings(S, scratch)
    for fact in range(FACTS):
        value = S[FACT_CELL[fact]]
        if FACT_SORT[fact] == AMOUNT and FACT_VIEWERS[fact] >> S[WHO] & 1 and value != NONE:
            family = joined(joined(OF_LEVEL, FACT_ROLE[fact]), seat_from(S[WHO], FACT_OWNER[fact]))
            describe_level(scratch, family, scale(value))


def describe_level(scratch: Scratch, family: int, level: int) -> None:
    """As a mixture of the two nearest multiples of WHOLE."""
    below = family + (level >> WHOLE_HALVINGS)
    rest = level & WHOLE - 1
    weighted(scratch, below, WHOLE - rest)
    if rest:
        weighted(scratch, below + 1, rest)


def is_veiled(S: State, scratch: Scratch, zone: int) -> int:
    """Whether its unseen cards are left to `describe_veiled`."""
    return scratch.is_sealed and ZONE_OWNER[zone] >= 0 and ZONE_OWNER[zone] != S[WHO]


def describe_veiled(S: State, scratch: Scratch, player: int) -> None:
    """A player's unseen cards all together, which is the same before and after they have put one aside in secret.

    Learners that could tell the seats of a symmetric game apart would settle on customs that favour some.
    """
    family = joined(OF_VEILED, seat_from(S[WHO], player))
    hidden = held_by(S, player) & ~scratch.known
    describe_amount(scratch, joined(family, 1), size(hidden))
    possible: Cards = 0
    for card in each(hidden):
        possible |= could_be(S, S[WHO], card)
    possible &= ~later_twins(S) & ~copy_slots()
    if size(possible) <= LONGEST_LIST:
        for card in each(possible):
            describe_card(S, scratch, family, card, 0)


def sort_cards(S: State, scratch: Scratch) -> None:
    """Into sets by trait, again whenever other groups are playing. A veiled copy has no traits."""
    groups = 1
    for position in range(GROUPS):
        groups = blend(groups, S[GROUP_AT + position])
    veiled = veiled_from(S, S[WHO])
    for card in each(live_copies(S) & ~veiled):
        groups = blend(groups, card_kind(S, card) * SLOTS + card)
    if groups == scratch.sorted_groups:
        return
    scratch.sorted_groups = groups
    for trait in range(TRAITS):
        scratch.with_trait[trait] = 0
    for number in range(PLAYERS * PLAYERS):
        weigh_holding(scratch, scratch.holdings[number], 0)
    for card in each(all_cards(S) | copy_slots()):
        scratch.copies[card] = twins_of(S, card)
    for card in each(all_cards(S) & ~veiled):
        for at in range(KIND_TRAITS_START[card_kind(S, card)], KIND_TRAITS_START[card_kind(S, card) + 1]):
            scratch.with_trait[KIND_TRAITS[at]] |= bit(card)
    above: Cards = 0
    for trait in reversed(range(TRAITS)):
        if trait + 1 == FIELD_START[TRAIT_FIELD[trait] + 1]:
            above = 0
        scratch.above_trait[trait] = above
        above |= scratch.with_trait[trait]


def scale(number: int) -> int:
    """Small numbers as they are, and larger ones in ever wider steps."""
    if abs(number) < 64:
        return number
    places = highest(abs(number)) - 4
    return ((places + 1 << 4) + (abs(number) >> places)) * (1 if number > 0 else -1)


def describe_amount(scratch: Scratch, family: int, number: int) -> None:
    """Exactly and roughly, so that what is learned of one number helps with its neighbours."""
    feature(scratch, family + scale(number))
    feature(scratch, joined(family, 0) + (scale(number) >> 2))


def describe_fact(S: State, scratch: Scratch, fact: int) -> None:
    """A fact is a variable of the game, or one player's."""
    family = joined(joined(OF_FACT, FACT_ROLE[fact]), seat_from(S[WHO], FACT_OWNER[fact]))
    value = S[FACT_CELL[fact]]
    if FACT_IS_LIST[fact]:
        describe_amount(scratch, joined(family, 1), value)
        for item in range(max(value - LONGEST_LIST, 0), value):
            describe_value(S, scratch, family, fact, S[FACT_CELL[fact] + 1 + item])
        if value:
            describe_value(S, scratch, joined(family, 2), fact, S[FACT_CELL[fact] + value])
        return
    describe_value(S, scratch, family, fact, value)
    if FACT_SORT[fact] == AMOUNT and FACT_OWNER[fact] == S[WHO] and value != NONE:
        compare_own_facts(S, scratch, family, fact)
    if FACT_SORT[fact] == AMOUNT and FACT_OWNER[fact] >= 0 and FACT_OWNER[fact] != S[WHO]:
        mine = fact - FACT_OWNER[fact] + S[WHO]
        if FACT_VIEWERS[mine] >> S[WHO] & 1:
            describe_amount(scratch, joined(family, OF_LEAD), value - S[FACT_CELL[mine]])


def describe_effect(S: State, scratch: Scratch, effect: int) -> None:
    """A lasting effect that the player knows of: whose it is, and what it remembers."""
    me = S[WHO]
    kind = known_kind(S, effect, me)
    family = joined(joined(OF_FACT, -kind), seat_from(me, effect_cell(S, effect, MADE_BY)))
    feature(scratch, family + effect_cell(S, effect, ENDS_AT))
    for column in range(MADE_BY + 1, EFFECT_SIZE):
        value = effect_cell(S, effect, column)
        if value != NONE and EFFECT_PLAIN[kind] >> column & 1:
            describe_amount(scratch, joined(family, column), value)
        elif value != NONE and EFFECT_PLAYERS[kind] >> column & 1:
            feature(scratch, joined(family, column) + seat_from(me, value))
        elif value != NONE and EFFECT_CARDS[kind] >> column & 1:
            if not effect_cell(S, effect, UNSEEN_BY) >> me & 1 or sees(S, me, value):
                describe_card(S, scratch, joined(family, column), value, 0)


def compare_own_facts(S: State, scratch: Scratch, family: int, fact: int) -> None:
    """As tricks may be one short of a bid."""
    for count in range(COMPARED_FACTS):
        other = FACT_PEERS[fact * COMPARED_FACTS + count]
        if other >= 0 and FACT_VIEWERS[other] >> S[WHO] & 1 and S[FACT_CELL[other]] != NONE:
            gap = S[FACT_CELL[fact]] - S[FACT_CELL[other]]
            feature(scratch, joined(family, OF_LEAD + 1 + count) + max(min(gap, 3), -3))


def describe_value(S: State, scratch: Scratch, family: int, fact: int, value: int) -> None:
    if value == NONE:
        feature(scratch, joined(family, 3))
    elif FACT_SORT[fact] == AMOUNT:
        describe_amount(scratch, family, value)
    elif FACT_SORT[fact] == SEAT:
        feature(scratch, family + seat_from(S[WHO], value))
    elif FACT_SORT[fact] == GROUP:
        feature(scratch, family + S[GROUP_AT + value])
    elif FACT_SORT[fact] != CARD:
        feature(scratch, family + value)
    elif not FACT_IS_PLACED[fact] or sees(S, S[WHO], value):
        describe_card(S, scratch, family, value, 1)


def describe_card(S: State, scratch: Scratch, family: int, card: int, in_full: int) -> None:
    """Of one that the player can name."""
    kind = card_kind(S, card)
    feature(scratch, family + TRAITS + KIND_LOOK[kind])
    if in_full:
        for at in range(KIND_TRAITS_START[kind], KIND_TRAITS_START[kind + 1]):
            feature(scratch, family + KIND_TRAITS[at])


def describe_marks(S: State, scratch: Scratch, family: int, card: int) -> None:
    """The variables of a card that the player sees."""
    for variable in range(CARD_VARIABLE_COUNT):
        value = S[CARD_VARIABLES + variable * SLOTS + card]
        if value and CARD_VARIABLE_IS_OPEN[variable]:
            feature(scratch, joined(family, CARD_VARIABLE_ROLE[variable]) + scale(value))


def find_known(S: State, scratch: Scratch) -> None:
    """Splits the cards into those that the player can place and those in doubt, and gathers the pools.

    Where decks are built, single cards are not followed: `describe_holdings` says more, for much less work.
    """
    me = S[WHO]
    known: Cards = 0
    if USES_SHOW:
        known = get_set(S, SHOWN + me * WORDS)
    for pool in range(POOLS):
        scratch.pools[pool] = 0
    scratch.guess_count = 0
    for zone in range(ZONES):
        if ZONE_VIEWERS[zone] >> me & 1:
            known |= cards_in(S, zone) & ~face_down(S)
    scratch.seen = known
    tops: Cards = 0
    for zone in range(0 if BUILDS_DECKS else ZONES):
        last: Cards = 0
        for card in each(0 if is_veiled(S, scratch, zone) else cards_in(S, zone) & ~known):
            could = could_be(S, me, card)
            if could == last:
                scratch.guesses[scratch.guess_count - 1].count += 1
            elif could == scratch.copies[card]:
                known |= bit(card)
            else:
                guess = scratch.guesses[scratch.guess_count]
                guess.zone = zone
                guess.count = 1
                guess.could_be = could
                scratch.guess_count += 1
                last = could
        scratch.pools[ZONE_POOL[zone] + (ZONE_OWNER[zone] == me)] |= cards_in(S, zone) & known
        if not is_heap(S, me, zone) and cards_in(S, zone) and ZONE_OWNER[zone] != me:
            tops |= bit(top_of(S, zone))
    scratch.known = known
    scratch.pools[HIDDEN_POOL] = all_cards(S) & ~known
    scratch.pools[TOPS_POOL] = tops & known & ~face_down(S)


def describe_zone(S: State, scratch: Scratch, zone: int) -> None:
    me = S[WHO]
    cards = cards_in(S, zone)
    if is_veiled(S, scratch, zone):
        cards &= scratch.known
    role = joined(ZONE_ROLE[zone], seat_from(me, ZONE_OWNER[zone]))
    family = joined(OF_ZONE, role)
    if not cards:
        feature(scratch, family)
        return
    if BUILDS_DECKS:
        feature(scratch, family + min(size(cards), MANY_CARDS))
    else:
        describe_amount(scratch, family, size(cards))
    looks_in = ZONE_VIEWERS[zone] >> me & 1
    if looks_in and cards & face_down(S):
        feature(scratch, joined(family, 1) + scale(size(cards & face_down(S))))
    known = cards & scratch.known
    family = joined(OF_CARDS, role)
    if BUILDS_DECKS and ZONE_OWNER[zone] >= 0 and ZONE_OWNER[zone] != me and size(known) > FEW_CARDS:
        return  # the player's holding tells of these
    if size(known) <= MANY_CARDS or ZONE_OWNER[zone] == me:
        in_full = not BUILDS_DECKS and (size(known) <= FEW_CARDS or ZONE_OWNER[zone] == me)
        describe_kinds(S, scratch, family, known & scratch.seen, in_full)
        describe_kinds(S, scratch, joined(family, -1), known & ~scratch.seen, 0)
        for card in each(known & scratch.seen if CARD_VARIABLE_COUNT else 0):
            describe_marks(S, scratch, family, card)
    elif HAS_TWINS and is_heap(S, me, zone):
        describe_stock(S, scratch, family, known)
    if not is_heap(S, me, zone) and has(cards, top_of(S, zone)):
        top = top_of(S, zone)
        family = joined(OF_TOP, role)
        if looks_in and not card_face_up(S, top):
            feature(scratch, joined(family, KIND_BACK[card_kind(S, top)] if ZONE_OWNER[zone] < 0 else 0))
        if has(known, top):
            describe_card(S, scratch, family if sees(S, me, top) else joined(family, -1), top, 1)
