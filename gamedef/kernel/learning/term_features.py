"""Describes an imagined world in the game's own terms, which `lowering/describing/terms.py` finds."""

from gamedef.kernel.learning.hyperparameters import STEPS_PER_TERM
from gamedef.kernel.learning.move_features import MOVE_FAMILIES
from gamedef.kernel.learning.scratch import Scratch, feature
from gamedef.kernel.learning.view_features import describe_amount, scale
from gamedef.kernel.rules.attributes import card_holder, cards_in, wrap
from gamedef.kernel.rules.history import AMOUNT, CARD, PLAIN, SEAT, ZONE, joined, seat_from
from gamedef.kernel.subset.generated import run_term
from gamedef.kernel.subset.prelude import *

OF_TERM = MOVE_FAMILIES
TERM_FAMILIES = MOVE_FAMILIES + 1


def term_value(world: State, scratch: Scratch, term: int, me: int, about: int) -> int:
    """A card stands for the seat that holds it, and seats are counted from `me`."""
    world[STEPS] = STEPS_PER_TERM
    world[DEPTH] = 0
    value = attempt(run_term, world, world[FRAME_TOP], term, me, about)
    scratch.tape.work += 3 + (STEPS_PER_TERM - world[STEPS] >> 1)
    if value == NONE or TERM_GIVES[term] != CARD and TERM_GIVES[term] != SEAT:
        return value
    return seat_from(me, card_holder(world, value) if TERM_GIVES[term] == CARD else value)


def describe_term(scratch: Scratch, family: int, term: int, value: int) -> None:
    if value != NONE and TERM_GIVES[term] == AMOUNT:
        describe_amount(scratch, family, value)
    else:
        feature(scratch, family + max(value, -2))


def describe_terms(world: State, scratch: Scratch) -> None:
    """Of the table, the deciding player and that player's zones. The values are kept in `scratch.terms`."""
    me = world[WHO]
    for term in range(TERMS):
        scratch.terms[term].asked = 0
        scratch.terms[term].holds = 0
        for index in range(uses_of(term)):
            value = NONE
            about = subject_of_term(term, index, me)
            if TERM_TAKES[term] != ZONE or cards_in(world, about):
                value = term_value(world, scratch, term, me, about)
            scratch.terms[term].values[index] = value
            if value != NONE:
                role = ZONE_ROLE[about] if TERM_TAKES[term] == ZONE else index
                describe_term(scratch, joined(joined(OF_TERM, term), role), term, value)


def uses_of(term: int) -> int:
    if TERM_TAKES[term] == SEAT and SIDES:
        return 2
    return OWN_ZONES if TERM_TAKES[term] == ZONE else TERM_TAKES[term] != CARD


def subject_of_term(term: int, index: int, me: int) -> int:
    """One of the player's zones; or the player and then, where there are sides, their neighbour."""
    return OWN_ZONE[index] + me if TERM_TAKES[term] == ZONE else wrap(me + index)


def describe_card_terms(world: State, scratch: Scratch, family: int, card: int) -> None:
    for term in range(TERMS):
        if TERM_TAKES[term] == CARD:
            value = term_value(world, scratch, term, world[WHO], card)
            describe_term(scratch, joined(joined(OF_TERM, family), -1 - term), term, value)


def describe_shares(world: State, scratch: Scratch, choice: int, cards: Cards) -> None:
    """Of how many of these cards each term is true, in quarters, with none and all apart. One world tells little."""
    for term in range(TERMS if cards else 0):
        if TERM_TAKES[term] == CARD and TERM_GIVES[term] == PLAIN:
            kept = scratch.terms[term]
            for card in each(cards & ~kept.asked):
                if term_value(world, scratch, term, world[WHO], card) > 0:
                    kept.holds |= bit(card)
            kept.asked |= cards
            count = size(cards & kept.holds)
            share = 4 * count // size(cards) + (count > 0)
            feature(scratch, joined(joined(joined(OF_TERM, choice), term), -2) + share)


def describe_new_terms(world: State, after: State, scratch: Scratch) -> None:
    """Those that a move has changed."""
    me = world[WHO]
    for term in range(TERMS):
        for index in range(uses_of(term)):
            about = subject_of_term(term, index, me)
            if TERM_TAKES[term] == ZONE and cards_in(after, about) == cards_in(world, about):
                continue
            old = scratch.terms[term].values[index]
            new = term_value(after, scratch, term, me, about)
            family = joined(
                joined(joined(OF_TERM, term), ZONE_POOL[about] if TERM_TAKES[term] == ZONE else index), -1
            )
            if new != old:
                describe_term(scratch, family, term, new)
            if TERM_GIVES[term] == AMOUNT and new != NONE:
                describe_gain(scratch, joined(family, 1), new - (0 if old == NONE else old))


def describe_gain(scratch: Scratch, family: int, gain: int) -> None:
    """Exactly, and by each power of two that it reaches, so that more of a good thing is known to be better."""
    feature(scratch, family + scale(gain))
    for power in range(min(highest(abs(gain)) + 1, 8) if gain else 0):
        feature(scratch, joined(family, gain > 0) + power)
