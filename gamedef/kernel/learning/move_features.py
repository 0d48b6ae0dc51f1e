"""Describes a move as a learner's features, once `describe_view` has run.

A move's subject is the first card that it names, or else a value that cards have, such as a rank. How the
subject stands to the other cards, and where it may be, is worked out once for all the moves about it.
"""

from gamedef.kernel.learning.holding_features import root_of
from gamedef.kernel.learning.hyperparameters import MOST_RELATED
from gamedef.kernel.learning.network import Network, close_part
from gamedef.kernel.learning.scratch import Scratch, Subject, feature, weighted
from gamedef.kernel.learning.tape import NOT_A_MOVE, WHOLE, Part, open_part
from gamedef.kernel.learning.view_features import (
    HIDDEN_POOL,
    VIEW_FAMILIES,
    describe_amount,
    describe_card,
    describe_marks,
    describe_value,
    scale,
)
from gamedef.kernel.rules.attributes import card_face_up, card_kind, cards_in, held_by
from gamedef.kernel.rules.history import AMOUNT, CARD, GROUP, PLAIN, SEAT, ZONE, joined, seat_from
from gamedef.kernel.rules.holdings import known_holding
from gamedef.kernel.rules.knowledge import is_heap, sees, twins_of
from gamedef.kernel.rules.repetition import blend
from gamedef.kernel.rules.zones import top_of
from gamedef.kernel.subset.prelude import *

OF_CHOICE = VIEW_FAMILIES
OF_ARGUMENT = VIEW_FAMILIES + 1
OF_SUBJECT = VIEW_FAMILIES + 2
OF_RELATION = VIEW_FAMILIES + 3
OF_BELIEF = VIEW_FAMILIES + 4
OF_MATCH = VIEW_FAMILIES + 5
OF_TARGET = VIEW_FAMILIES + 6
OF_HELD = VIEW_FAMILIES + 7
MOVE_FAMILIES = VIEW_FAMILIES + 8

WHOLE_CARD = 1 << 12


def describe_move(S: State, scratch: Scratch, network: Network, view: Part, index: int) -> Part:
    """Of the move in MOVE. Gives its part of the tape, still open."""
    choice = S[MOVE]
    subject = subject_of(S, choice)
    parent = view.number
    if subject >= 0 and not BUILDS_DECKS:
        parent = describe_subject(S, scratch, network, view, subject)
    part = open_part(scratch.tape, parent, index)
    family = joined(OF_CHOICE, choice)
    for argument in range(MAX_ARGUMENTS):
        if ARGUMENT_SORT[choice * MAX_ARGUMENTS + argument] == SEAT:
            family = joined(family, seat_from(S[WHO], S[MOVE + 1 + argument]))
    feature(scratch, family)
    for argument in range(MAX_ARGUMENTS):
        value = S[MOVE + 1 + argument]
        sort = ARGUMENT_SORT[choice * MAX_ARGUMENTS + argument]
        own = joined(joined(OF_ARGUMENT, choice), argument)
        if sort < 0 or value == NONE:
            continue
        if sort == CARD:
            describe_card_argument(S, scratch, own, family, value, CHOICE_NAMED[choice] >> argument & 1)
        elif sort == SEAT:
            describe_target(S, scratch, own, value, subject)
        elif sort == ZONE:
            feature(scratch, joined(joined(own, ZONE_ROLE[value]), seat_from(S[WHO], ZONE_OWNER[value])))
            describe_pile(S, scratch, own, value)
        elif sort == AMOUNT:
            describe_amount(scratch, own, value)
        else:
            feature(scratch, own + (S[GROUP_AT + value] if sort == GROUP else value))
    if HAS_BLIND_PILES and subject >= 0 and subject < SLOTS:
        relate_to_holding(S, scratch, joined(OF_HELD, choice), subject)
    return part


def relate_to_holding(S: State, scratch: Scratch, family: int, card: int) -> None:
    """How many copies of the card the player holds, and how many cards of its sort."""
    held = known_holding(S, S[WHO], S[WHO])
    kind = card_kind(S, card)
    feature(scratch, joined(family, KIND_LOOK[kind]) + min(size(held & scratch.copies[card]), MOST_RELATED))
    for at in range(KIND_TRAITS_START[kind], KIND_TRAITS_START[kind + 1]):
        trait = KIND_TRAITS[at]
        if not FIELD_IS_ORDERED[TRAIT_FIELD[trait]]:
            weighted(scratch, family + trait, root_of(size(held & scratch.with_trait[trait])) >> 1)


def cross_with_view(scratch: Scratch, view: Part, part: Part, position_weight: int) -> None:
    """Pairs the move with each feature of the view, and with all of them together.

    The hidden layer is slow to find that one move suits one position, and small games are made of little else.
    """
    move = 0
    for at in range(part.first_feature, scratch.tape.feature_count):
        move += scratch.tape.features[at]
    whole = 0
    for at in range(view.first_feature, view.end_feature):
        weighted(scratch, blend(move << 24, scratch.tape.features[at]), scratch.tape.amounts[at])
        whole += blend(scratch.tape.amounts[at] << 32, scratch.tape.features[at]) >> 16
    weighted(scratch, blend(move << 24, whole), position_weight)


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


def subject_cards(S: State, scratch: Scratch, subject: int) -> Cards:
    return twins_of(S, subject) if subject < SLOTS else scratch.with_trait[subject - SLOTS]


def describe_subject(S: State, scratch: Scratch, network: Network, view: Part, subject: int) -> int:
    """Gives the number of its part."""
    kept = scratch.subjects[subject]
    # A value may mean one thing to one choice and another to the next, as in "is it 3?" and "is it above 3?".
    stamp = scratch.subject_stamp * CHOICES + (S[MOVE] if subject >= SLOTS else 0)
    if kept.stamp == stamp:
        return kept.part
    kept.stamp = stamp
    part = open_part(scratch.tape, view.number, NOT_A_MOVE)
    kept.part = part.number
    family = joined(OF_BELIEF, -1)
    if subject < SLOTS:
        describe_card(S, scratch, joined(OF_SUBJECT, 0), subject, 1)
        relate_card(S, scratch, subject, OF_RELATION)
    else:
        family = joined(OF_BELIEF, S[MOVE])
        relate(scratch, joined(family, -1), scratch.with_trait[subject - SLOTS])
        if FIELD_IS_ORDERED[TRAIT_FIELD[subject - SLOTS]]:
            locate(S, scratch, joined(family, -2), scratch.above_trait[subject - SLOTS], kept)
    locate(S, scratch, family, subject_cards(S, scratch, subject), kept)
    # What is learned of asking for one sort of value holds for the others too.
    if subject >= SLOTS and not FIELD_IS_ORDERED[TRAIT_FIELD[subject - SLOTS]]:
        locate(S, scratch, joined(OF_BELIEF, -2), subject_cards(S, scratch, subject), kept)
    close_part(scratch.tape, network, part)
    return kept.part


def related_end(kind: int) -> int:
    """A kind's traits in the fields that cards are compared by come first."""
    return min(KIND_TRAITS_START[kind + 1], KIND_TRAITS_START[kind] + RELATED_FIELDS)


def relate_card(S: State, scratch: Scratch, card: int, role: int) -> None:
    """To the cards that share a field with it, that outrank it, or that do the one and the other."""
    kind = card_kind(S, card)
    for at in range(KIND_TRAITS_START[kind], related_end(kind)):
        trait = KIND_TRAITS[at]
        family = joined(role, TRAIT_FIELD[trait])
        relate(scratch, family, scratch.with_trait[trait])
        if FIELD_IS_ORDERED[TRAIT_FIELD[trait]]:
            relate(scratch, joined(family, -1), scratch.above_trait[trait])
            for other in range(KIND_TRAITS_START[kind], related_end(kind)):
                alike = scratch.with_trait[KIND_TRAITS[other]]
                if FIELD_IS_ORDERED[TRAIT_FIELD[KIND_TRAITS[other]]] == 0:
                    both = joined(family, TRAIT_FIELD[KIND_TRAITS[other]])
                    relate(scratch, both, alike & scratch.above_trait[trait])
                    describe_neighbours(S, scratch, joined(both, 0), trait, alike)
        for fact in range(len(MATCHED_FACTS)):
            match_fact(S, scratch, MATCHED_FACTS[fact], trait)


def describe_neighbours(S: State, scratch: Scratch, family: int, trait: int, alike: Cards) -> None:
    """Which of the two values on either side the player holds, as for a run."""
    mine = held_by(S, S[WHO]) & scratch.known & alike
    field = TRAIT_FIELD[trait]
    pattern = 0
    for other in range(max(trait - 2, FIELD_START[field]), min(trait + 3, FIELD_START[field + 1])):
        pattern |= (other != trait and mine & scratch.with_trait[other] != 0) << other - trait + 2
    feature(scratch, family + pattern)


def match_fact(S: State, scratch: Scratch, fact: int, trait: int) -> None:
    """As a card's suit may be the one led, or its cost within a player's means."""
    if FACT_FIELD[fact] == TRAIT_FIELD[trait] and FACT_VIEWERS[fact] >> S[WHO] & 1:
        if FACT_OWNER[fact] < 0 or FACT_OWNER[fact] == S[WHO]:
            gap = TRAIT_VALUE[trait] - S[FACT_CELL[fact]]
            if S[FACT_CELL[fact]] != NONE:
                sign = max(min(gap, 2), -2) if FIELD_IS_ORDERED[FACT_FIELD[fact]] else gap == 0
                feature(scratch, joined(OF_MATCH, FACT_ROLE[fact]) + sign)


def describe_named_traits(S: State, scratch: Scratch) -> None:
    """For the view: where the cards are that have a value which a variable holds, such as the trumps."""
    for number in range(len(MATCHED_FACTS)):
        fact = MATCHED_FACTS[number]
        if FACT_SORT[fact] == PLAIN and FACT_VIEWERS[fact] >> S[WHO] & 1 and not FACT_IS_LIST[fact]:
            trait = trait_of(FACT_FIELD[fact], S[FACT_CELL[fact]])
            if trait >= 0:
                whose = joined(FACT_ROLE[fact], seat_from(S[WHO], FACT_OWNER[fact]))
                relate(scratch, joined(OF_MATCH, whose), scratch.with_trait[trait])


def trait_of(field: int, value: int) -> int:
    """-1 if no card has it."""
    for trait in range(FIELD_START[field], FIELD_START[field + 1]):
        if TRAIT_VALUE[trait] == value:
            return trait
    return -1


def relate(scratch: Scratch, family: int, cards: Cards) -> None:
    """A pool with none of the cards is written and then overwritten, which is cheaper than a branch."""
    end = scratch.tape.feature_count
    for pool in range(POOLS):
        count = size(cards & scratch.pools[pool])
        scratch.tape.features[end] = family + pool * MOST_RELATED + min(count, MOST_RELATED)
        scratch.tape.amounts[end] = WHOLE
        end += count != 0
    scratch.tape.feature_count = end


def locate(S: State, scratch: Scratch, family: int, cards: Cards, kept: Subject) -> None:
    """How many of these cards each zone may be hiding. Each hidden card is shared among its possible places."""
    hidden = scratch.pools[HIDDEN_POOL]
    for player in range(PLAYERS):
        kept.held[player] = 0
    if not cards & hidden:
        return
    for zone in range(ZONES):
        scratch.expected[zone] = 0
    total = 1
    for number in range(scratch.guess_count):
        guess = scratch.guesses[number]
        could = guess.could_be & hidden
        if could & cards:
            if ZONE_OWNER[guess.zone] == S[WHO] and guess.count == 1:
                split = min(size(could & cards), MOST_RELATED) * 8 + min(size(could & ~cards), 7)
                feature(scratch, joined(family, -3) + split)
            weight = WHOLE_CARD * size(could & cards) // size(could) * guess.count
            scratch.expected[guess.zone] += weight
            total += weight
    for zone in range(ZONES):
        if scratch.expected[zone]:
            expected = scratch.expected[zone] * size(cards & hidden) * WHOLE_CARD // total + 1
            if ZONE_OWNER[zone] >= 0:
                kept.held[ZONE_OWNER[zone]] += expected
            if ZONE_OWNER[zone] < 0 or ZONE_OWNER[zone] == S[WHO]:
                feature(scratch, joined(family, ZONE_ROLE[zone]) + tenths(expected))


def tenths(expected: int) -> int:
    """0 only for none at all."""
    return min((expected * 10 + WHOLE_CARD // 2) // WHOLE_CARD + (expected > 0), 24)


def describe_card_argument(S: State, scratch: Scratch, own: int, aimed: int, card: int, by_name: int) -> None:
    """`aimed` stands for the choice together with the seats that it is aimed at."""
    me = S[WHO]
    if by_name or sees(S, me, card):
        if aimed != joined(OF_CHOICE, S[MOVE]) or not BUILDS_DECKS:
            describe_card(S, scratch, own, card, 0)
        describe_card(S, scratch, joined(aimed, own), card, 1)
    if by_name:
        return
    zone = S[WHERE + card]
    place = joined(joined(own, ZONE_ROLE[zone]), seat_from(me, ZONE_OWNER[zone]))
    feature(scratch, place)
    if sees(S, me, card):
        describe_marks(S, scratch, own, card)
        return
    if ZONE_VIEWERS[zone] >> me & 1 and not card_face_up(S, card):
        feature(scratch, joined(own, -1) + KIND_BACK[card_kind(S, card)])
    if not is_heap(S, me, zone):
        if has(scratch.known, card):
            describe_card(S, scratch, joined(own, -2), card, 1)
        depth = 0
        while S[ABOVE + card] < SLOTS:
            card = S[ABOVE + card]
            depth += 1
        feature(scratch, joined(place, 0) + scale(depth))


def describe_target(S: State, scratch: Scratch, own: int, player: int, subject: int) -> None:
    """What the player has, and what that has to do with the move's subject."""
    known = scratch.known
    family = joined(joined(OF_TARGET, own), player == S[WHO])
    for index in range(OWN_ZONES):
        describe_pile(S, scratch, joined(family, ZONE_ROLE[OWN_ZONE[index]]), OWN_ZONE[index] + player)
    for fact in range(FACTS):
        if FACT_OWNER[fact] == player and FACT_VIEWERS[fact] >> S[WHO] & 1 and not FACT_IS_LIST[fact]:
            describe_value(S, scratch, joined(joined(family, -4), FACT_ROLE[fact]), fact, S[FACT_CELL[fact]])
    if subject < 0:
        return
    theirs = held_by(S, player) & known
    surely = size(theirs & subject_cards(S, scratch, subject))
    feature(scratch, joined(family, -1) + tenths(scratch.subjects[subject].held[player]))
    feature(scratch, joined(family, -2) + min(surely, MOST_RELATED))
    if subject < SLOTS:
        kind = card_kind(S, subject)
        for at in range(KIND_TRAITS_START[kind], related_end(kind)):
            alike = scratch.with_trait[KIND_TRAITS[at]]
            named = get_set(S, NAMED + player * WORDS) & alike != 0
            related = joined(joined(family, -3), TRAIT_FIELD[KIND_TRAITS[at]])
            feature(scratch, related + min(size(theirs & alike), MOST_RELATED) * 2 + named)


def describe_pile(S: State, scratch: Scratch, family: int, zone: int) -> None:
    """Of a zone that a move is aimed at."""
    feature(scratch, family + scale(size(cards_in(S, zone))))
    if not is_heap(S, S[WHO], zone) and cards_in(S, zone) and sees(S, S[WHO], top_of(S, zone)):
        feature(scratch, joined(family, 0) + KIND_LOOK[card_kind(S, top_of(S, zone))])
