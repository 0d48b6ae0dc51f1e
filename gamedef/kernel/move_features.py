"""Describes a move as a learner's features, once `describe_view` has run.

A move's subject is the first card that it names, or else a value that cards have, such as a rank. How the
subject stands to the other cards, and where it may be, is worked out once for all the moves about it.
"""

from gamedef.kernel.attributes import card_face_up, card_kind, cards_in, held_by
from gamedef.kernel.constants import NONE, WHO
from gamedef.kernel.history import AMOUNT, CARD, GROUP, PLAIN, SEAT, ZONE, joined, seat_from
from gamedef.kernel.knowledge import sees, twins_of
from gamedef.kernel.layout_names import (
    ABOVE,
    ABOVE_TRAIT,
    ARGUMENT_FIELD,
    ARGUMENT_SORT,
    CHOICE_NAMED,
    CHOICES,
    EXPECTED,
    FACT_CELL,
    FACT_FIELD,
    FACT_IS_LIST,
    FACT_OWNER,
    FACT_ROLE,
    FACT_SORT,
    FACT_VIEWERS,
    FACTS,
    FIELD_IS_ORDERED,
    FIELD_START,
    GROUP_AT,
    GUESSES,
    KIND_BACK,
    KIND_LOOK,
    KIND_TRAITS,
    KIND_TRAITS_START,
    KNOWN_CARDS,
    MATCHED_FACTS,
    MAX_ARGUMENTS,
    MOVE,
    NAMED,
    ORDERED_ZONES,
    OWN_ZONE,
    OWN_ZONES,
    PLAYERS,
    POOL_SETS,
    POOLS,
    RELATED_FIELDS,
    SLOTS,
    SUBJECTS,
    TRAIT_FIELD,
    TRAIT_VALUE,
    WHERE,
    WORDS,
    ZONE_OWNER,
    ZONE_ROLE,
    ZONE_VIEWERS,
    ZONES,
)
from gamedef.kernel.network import (
    GUESS_COUNT,
    PART_END,
    PART_FEATURES,
    SUBJECT_STAMP,
    TAPE_END,
    close_part,
    feature,
    open_part,
)
from gamedef.kernel.repetition import blend
from gamedef.kernel.subset import Buffer, Cards, State, get_set, has, size
from gamedef.kernel.view_features import (
    GUESS_CARDS,
    GUESS_SET,
    GUESS_ZONE,
    HIDDEN_POOL,
    VIEW_FAMILIES,
    describe_amount,
    describe_card,
    describe_marks,
    describe_value,
    scale,
    with_trait,
)
from gamedef.kernel.zones import top_of

OF_CHOICE = VIEW_FAMILIES
OF_ARGUMENT = VIEW_FAMILIES + 1
OF_SUBJECT = VIEW_FAMILIES + 2
OF_RELATION = VIEW_FAMILIES + 3
OF_BELIEF = VIEW_FAMILIES + 4
OF_MATCH = VIEW_FAMILIES + 5
OF_TARGET = VIEW_FAMILIES + 6
MOVE_FAMILIES = VIEW_FAMILIES + 7

# Cells kept for each subject: the cards by slot, and then the traits.
SUBJECT_SEEN_AT = 0
SUBJECT_PART = 1
SUBJECT_HELD = 2
"""For each player, how many of the subject's hidden cards they are expected to hold."""

WHOLE_CARD = 1 << 12
MOST_RELATED = 6
SMALL_VIEW = 48
"""Features."""


def describe_move(S: State, mind: Buffer, nets: Buffer, view: int, index: int) -> int:
    """Of the move in MOVE. Gives its part of the tape, still open."""
    choice = S[MOVE]
    subject = subject_of(S, choice)
    part = open_part(mind, describe_subject(S, mind, nets, view, subject) if subject >= 0 else view, index)
    family = joined(OF_CHOICE, choice)
    for argument in range(MAX_ARGUMENTS):
        if ARGUMENT_SORT[choice * MAX_ARGUMENTS + argument] == SEAT:
            family = joined(family, seat_from(S[WHO], S[MOVE + 1 + argument]))
    feature(mind, family)
    for argument in range(MAX_ARGUMENTS):
        value = S[MOVE + 1 + argument]
        sort = ARGUMENT_SORT[choice * MAX_ARGUMENTS + argument]
        own = joined(joined(OF_ARGUMENT, choice), argument)
        if sort < 0 or value == NONE:
            continue
        if sort == CARD:
            describe_card_argument(S, mind, own, family, value, CHOICE_NAMED[choice] >> argument & 1)
        elif sort == SEAT:
            describe_target(S, mind, own, value, subject)
        elif sort == ZONE:
            feature(mind, joined(joined(own, ZONE_ROLE[value]), seat_from(S[WHO], ZONE_OWNER[value])))
            describe_pile(S, mind, own, value)
        elif sort == AMOUNT:
            describe_amount(mind, own, value)
        else:
            feature(mind, own + (S[GROUP_AT + value] if sort == GROUP else value))
    return part


def cross_with_view(mind: Buffer, view: int, part: int) -> None:
    """Pairs the move with each feature of the view, and with all of them together.

    The hidden layer is slow to find that one move suits one position, and small games are made of little else.
    """
    move = 0
    for at in range(part + PART_FEATURES, mind[TAPE_END]):
        move += mind[at]
    whole = 0
    for at in range(view + PART_FEATURES, mind[view + PART_END]):
        feature(mind, blend(move << 24, mind[at]))
        whole += blend(0, mind[at]) >> 16
    feature(mind, blend(move << 24, whole))


def subject_of(S: State, choice: int) -> int:
    """-1 if the move has none."""
    for argument in range(MAX_ARGUMENTS):
        value = S[MOVE + 1 + argument]
        if ARGUMENT_SORT[choice * MAX_ARGUMENTS + argument] == CARD and value >= 0:
            if CHOICE_NAMED[choice] >> argument & 1 or sees(S, S[WHO], value):
                return value
    for argument in range(MAX_ARGUMENTS):
        field = ARGUMENT_FIELD[choice * MAX_ARGUMENTS + argument]
        value = S[MOVE + 1 + argument]
        if field >= 0 and value != NONE:
            if ARGUMENT_SORT[choice * MAX_ARGUMENTS + argument] == GROUP:
                value = S[GROUP_AT + value]
            if trait_of(field, value) >= 0:
                return SLOTS + trait_of(field, value)
    return -1


def subject_at(subject: int) -> int:
    return SUBJECTS + subject * (SUBJECT_HELD + PLAYERS)


def subject_cards(S: State, mind: Buffer, subject: int) -> Cards:
    return twins_of(S, subject) if subject < SLOTS else with_trait(mind, subject - SLOTS)


def describe_subject(S: State, mind: Buffer, nets: Buffer, view: int, subject: int) -> int:
    kept = subject_at(subject)
    # A value may mean one thing to one choice and another to the next, as in "is it 3?" and "is it above 3?".
    stamp = mind[SUBJECT_STAMP] * CHOICES + (S[MOVE] if subject >= SLOTS else 0)
    if mind[kept + SUBJECT_SEEN_AT] == stamp:
        return mind[kept + SUBJECT_PART]
    mind[kept + SUBJECT_SEEN_AT] = stamp
    mind[kept + SUBJECT_PART] = open_part(mind, view, -1)
    family = joined(OF_BELIEF, -1)
    if subject < SLOTS:
        describe_card(S, mind, joined(OF_SUBJECT, 0), subject, 1)
        relate_card(S, mind, subject, OF_RELATION)
    else:
        family = joined(OF_BELIEF, S[MOVE])
        relate(mind, joined(family, -1), with_trait(mind, subject - SLOTS))
        if FIELD_IS_ORDERED[TRAIT_FIELD[subject - SLOTS]]:
            locate(S, mind, joined(family, -2), above_trait(mind, subject - SLOTS), kept)
    locate(S, mind, family, subject_cards(S, mind, subject), kept)
    # What is learned of asking for one sort of value holds for the others too.
    if subject >= SLOTS and not FIELD_IS_ORDERED[TRAIT_FIELD[subject - SLOTS]]:
        locate(S, mind, joined(OF_BELIEF, -2), subject_cards(S, mind, subject), kept)
    close_part(mind, nets)
    return mind[kept + SUBJECT_PART]


def above_trait(mind: Buffer, trait: int) -> Cards:
    return get_set(mind, ABOVE_TRAIT + trait * WORDS)


def related_end(kind: int) -> int:
    """A kind's traits in the fields that cards are compared by come first."""
    return min(KIND_TRAITS_START[kind + 1], KIND_TRAITS_START[kind] + RELATED_FIELDS)


def relate_card(S: State, mind: Buffer, card: int, role: int) -> None:
    """To the cards that share a field with it, that outrank it, or that do the one and the other."""
    kind = card_kind(S, card)
    for at in range(KIND_TRAITS_START[kind], related_end(kind)):
        trait = KIND_TRAITS[at]
        family = joined(role, TRAIT_FIELD[trait])
        relate(mind, family, with_trait(mind, trait))
        if FIELD_IS_ORDERED[TRAIT_FIELD[trait]]:
            relate(mind, joined(family, -1), above_trait(mind, trait))
            for other in range(KIND_TRAITS_START[kind], related_end(kind)):
                alike = with_trait(mind, KIND_TRAITS[other])
                if FIELD_IS_ORDERED[TRAIT_FIELD[KIND_TRAITS[other]]] == 0:
                    both = joined(family, TRAIT_FIELD[KIND_TRAITS[other]])
                    relate(mind, both, alike & above_trait(mind, trait))
                    describe_neighbours(S, mind, joined(both, 0), trait, alike)
        for fact in range(len(MATCHED_FACTS)):
            match_fact(S, mind, MATCHED_FACTS[fact], trait)


def describe_neighbours(S: State, mind: Buffer, family: int, trait: int, alike: Cards) -> None:
    """Which of the two values on either side the player holds, as for a run."""
    mine = held_by(S, S[WHO]) & get_set(mind, KNOWN_CARDS) & alike
    field = TRAIT_FIELD[trait]
    pattern = 0
    for other in range(max(trait - 2, FIELD_START[field]), min(trait + 3, FIELD_START[field + 1])):
        pattern |= (other != trait and mine & with_trait(mind, other) != 0) << other - trait + 2
    feature(mind, family + pattern)


def match_fact(S: State, mind: Buffer, fact: int, trait: int) -> None:
    """As a card's suit may be the one led, or its cost within a player's means."""
    if FACT_FIELD[fact] == TRAIT_FIELD[trait] and FACT_VIEWERS[fact] >> S[WHO] & 1:
        if FACT_OWNER[fact] < 0 or FACT_OWNER[fact] == S[WHO]:
            gap = TRAIT_VALUE[trait] - S[FACT_CELL[fact]]
            if S[FACT_CELL[fact]] != NONE:
                sign = max(min(gap, 2), -2) if FIELD_IS_ORDERED[FACT_FIELD[fact]] else gap == 0
                feature(mind, joined(OF_MATCH, FACT_ROLE[fact]) + sign)


def describe_named_traits(S: State, mind: Buffer) -> None:
    """For the view: where the cards are that have a value which a variable holds, such as the trumps."""
    for number in range(len(MATCHED_FACTS)):
        fact = MATCHED_FACTS[number]
        if FACT_SORT[fact] == PLAIN and FACT_VIEWERS[fact] >> S[WHO] & 1 and not FACT_IS_LIST[fact]:
            trait = trait_of(FACT_FIELD[fact], S[FACT_CELL[fact]])
            if trait >= 0:
                whose = joined(FACT_ROLE[fact], seat_from(S[WHO], FACT_OWNER[fact]))
                relate(mind, joined(OF_MATCH, whose), with_trait(mind, trait))


def trait_of(field: int, value: int) -> int:
    """-1 if no card has it."""
    for trait in range(FIELD_START[field], FIELD_START[field + 1]):
        if TRAIT_VALUE[trait] == value:
            return trait
    return -1


def relate(mind: Buffer, family: int, cards: Cards) -> None:
    """A pool with none of the cards is written and then overwritten, which is cheaper than a branch."""
    end = mind[TAPE_END]
    for pool in range(POOLS):
        count = size(cards & get_set(mind, POOL_SETS + pool * WORDS))
        mind[end] = family + pool * MOST_RELATED + min(count, MOST_RELATED)
        end += count != 0
    mind[TAPE_END] = end


def locate(S: State, mind: Buffer, family: int, cards: Cards, kept: int) -> None:
    """How many of these cards each zone may be hiding. Each hidden card is shared among its possible places."""
    hidden = get_set(mind, POOL_SETS + HIDDEN_POOL * WORDS)
    for player in range(PLAYERS):
        mind[kept + SUBJECT_HELD + player] = 0
    if not cards & hidden:
        return
    for zone in range(ZONES):
        mind[EXPECTED + zone] = 0
    total = 1
    for number in range(mind[GUESS_COUNT]):
        guess = GUESSES + number * (GUESS_SET + WORDS)
        could = get_set(mind, guess + GUESS_SET) & hidden
        if could & cards:
            if ZONE_OWNER[mind[guess + GUESS_ZONE]] == S[WHO] and mind[guess + GUESS_CARDS] == 1:
                split = min(size(could & cards), MOST_RELATED) * 8 + min(size(could & ~cards), 7)
                feature(mind, joined(family, -3) + split)
            weight = WHOLE_CARD * size(could & cards) // size(could) * mind[guess + GUESS_CARDS]
            mind[EXPECTED + mind[guess + GUESS_ZONE]] += weight
            total += weight
    for zone in range(ZONES):
        if mind[EXPECTED + zone]:
            expected = mind[EXPECTED + zone] * size(cards & hidden) * WHOLE_CARD // total + 1
            if ZONE_OWNER[zone] >= 0:
                mind[kept + SUBJECT_HELD + ZONE_OWNER[zone]] += expected
            if ZONE_OWNER[zone] < 0 or ZONE_OWNER[zone] == S[WHO]:
                feature(mind, joined(family, ZONE_ROLE[zone]) + tenths(expected))


def tenths(expected: int) -> int:
    """0 only for none at all."""
    return min((expected * 10 + WHOLE_CARD // 2) // WHOLE_CARD + (expected > 0), 24)


def describe_card_argument(S: State, mind: Buffer, own: int, aimed: int, card: int, by_name: int) -> None:
    """`aimed` stands for the choice together with the seats that it is aimed at."""
    me = S[WHO]
    if by_name or sees(S, me, card):
        describe_card(S, mind, own, card, 0)
        describe_card(S, mind, joined(aimed, own), card, 1)
    if by_name:
        return
    zone = S[WHERE + card]
    place = joined(joined(own, ZONE_ROLE[zone]), seat_from(me, ZONE_OWNER[zone]))
    feature(mind, place)
    if sees(S, me, card):
        describe_marks(S, mind, own, card)
        return
    if ZONE_VIEWERS[zone] >> me & 1 and not card_face_up(S, card):
        feature(mind, joined(own, -1) + KIND_BACK[card_kind(S, card)])
    if zone < ORDERED_ZONES:
        if has(get_set(mind, KNOWN_CARDS), card):
            describe_card(S, mind, joined(own, -2), card, 1)
        depth = 0
        while S[ABOVE + card] < SLOTS:
            card = S[ABOVE + card]
            depth += 1
        feature(mind, joined(place, 0) + scale(depth))


def describe_target(S: State, mind: Buffer, own: int, player: int, subject: int) -> None:
    """What the player has, and what that has to do with the move's subject."""
    known = get_set(mind, KNOWN_CARDS)
    family = joined(joined(OF_TARGET, own), player == S[WHO])
    for index in range(OWN_ZONES):
        describe_pile(S, mind, joined(family, index), OWN_ZONE[index] + player)
    for fact in range(FACTS):
        if FACT_OWNER[fact] == player and FACT_VIEWERS[fact] >> S[WHO] & 1 and not FACT_IS_LIST[fact]:
            describe_value(S, mind, joined(joined(family, -4), FACT_ROLE[fact]), fact, S[FACT_CELL[fact]])
    if subject < 0:
        return
    theirs = held_by(S, player) & known
    surely = size(theirs & subject_cards(S, mind, subject))
    feature(mind, joined(family, -1) + tenths(mind[subject_at(subject) + SUBJECT_HELD + player]))
    feature(mind, joined(family, -2) + min(surely, MOST_RELATED))
    if subject < SLOTS:
        kind = card_kind(S, subject)
        for at in range(KIND_TRAITS_START[kind], related_end(kind)):
            alike = with_trait(mind, KIND_TRAITS[at])
            named = get_set(S, NAMED + player * WORDS) & alike != 0
            related = joined(joined(family, -3), TRAIT_FIELD[KIND_TRAITS[at]])
            feature(mind, related + min(size(theirs & alike), MOST_RELATED) * 2 + named)


def describe_pile(S: State, mind: Buffer, family: int, zone: int) -> None:
    """Of a zone that a move is aimed at."""
    feature(mind, family + scale(size(cards_in(S, zone))))
    if zone < ORDERED_ZONES and cards_in(S, zone) and sees(S, S[WHO], top_of(S, zone)):
        feature(mind, joined(family, 0) + KIND_LOOK[card_kind(S, top_of(S, zone))])
