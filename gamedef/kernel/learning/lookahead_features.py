"""Tries a move in an imagined world, and describes what it changed there as a learner's features.

A card's script is then understood by what it does now, and not only by how often it has paid before.
"""

from __future__ import annotations

from gamedef.kernel.learning.hyperparameters import MOST_FOLLOW_UPS, MOST_TRIED, WORK_PER_TRY
from gamedef.kernel.learning.move_features import relate_card, subject_of
from gamedef.kernel.learning.scratch import Scratch, feature
from gamedef.kernel.learning.term_features import (
    TERM_FAMILIES,
    describe_card_terms,
    describe_gain,
    describe_new_terms,
    describe_shares,
    describe_terms,
)
from gamedef.kernel.learning.view_features import describe_card, describe_level, scale
from gamedef.kernel.rules.attributes import card_holder, cards_in, held_by, wrap
from gamedef.kernel.rules.history import AMOUNT, CARD, PLAIN, SEAT, joined, seat_from
from gamedef.kernel.rules.knowledge import could_be, is_heap, sees
from gamedef.kernel.rules.outcomes import judge
from gamedef.kernel.rules.play import advance, apply, copy_game, luck
from gamedef.kernel.rules.rng import mix, roll
from gamedef.kernel.rules.sampling import counterpart, list_places, match_places, sample
from gamedef.kernel.rules.zones import relocate
from gamedef.kernel.subset.prelude import *

OF_GAIN = TERM_FAMILIES
OF_SEQUEL = TERM_FAMILIES + 1
OF_CHANGE = TERM_FAMILIES + 2
OF_FLOW = TERM_FAMILIES + 3
OF_MARGIN = TERM_FAMILIES + 4
LOOKAHEAD_FAMILIES = TERM_FAMILIES + 5


class Lookahead(Context):
    world: State
    """Imagined from the view, once for each decision."""
    after: State
    """A copy of that, in which one move is tried."""


def is_tried(choice: int) -> int:
    """Trying takes longer than all the rest of a decision, so a move that speaks for itself is spared it."""
    return TERMS if CHOICE_SECRET[choice] else MEASURES_ZONES or not CHOICE_IS_PLAIN[choice]


def prepare_lookahead(S: State, world: State, scratch: Scratch) -> None:
    """Makes the one world in which this decision's moves are tried, if any is to be, and describes it."""
    wanted = 0
    for row in range(S[ROW_COUNT] if S[MOVE_COUNT] <= MOST_TRIED else 0):
        wanted |= is_tried(S[ROWS + row * ROW_SIZE + ROW_CHOICE])
    if not wanted:
        return
    steps = S[STEPS]
    dice = S[DICE + S[WHO] + 1]
    S[DICE + S[WHO] + 1] = mix(luck(S))
    scratch.has_world = attempt(imagine_now, world, S, scratch) == 1
    S[DICE + S[WHO] + 1] = dice
    S[STEPS] = steps
    scratch.tape.work += SLOTS * (WORDS + 1)
    if scratch.has_world:
        describe_terms(world, scratch)
        describe_level(scratch, joined(OF_MARGIN, 0), 2 * scale(margin_in(world, S[WHO])))
        if not CHOICE_PLACED[S[ROWS + ROW_CHOICE]]:
            describe_hand(S, world, scratch, 0)


def describe_hand(S: State, world: State, scratch: Scratch, family: int) -> None:
    """For a decision that is about no one card, such as a bid."""
    for card in each(held_by(S, S[WHO])):
        if sees(S, S[WHO], card) and ZONE_VIEWERS[S[WHERE + card]] != (1 << PLAYERS) - 1:
            describe_card_terms(world, scratch, joined(family, ZONE_ROLE[S[WHERE + card]]), card)


def describe_lookahead(S: State, world: State, after: State, scratch: Scratch) -> None:
    """Of the move in MOVE. A secret one is not tried: only the last seat to be asked would see how it turns out."""
    if scratch.has_world and is_tried(S[MOVE]) and not picks_blind(S):
        for argument in range(MAX_ARGUMENTS):
            if CHOICE_PLACED[S[MOVE]] >> argument & 1 and S[MOVE + 1 + argument] >= 0:
                describe_card_terms(world, scratch, argument, counterpart(world, S, S[MOVE + 1 + argument]))
            describe_shares(world, scratch, S[MOVE], cards_meant(S, scratch, argument))
        if MEASURES_ZONES and CHOICE_PLACED[S[MOVE]] & 1 and (CHOICE_SECRET[S[MOVE]] or S[MOST_LEFT] > 1):
            attempt(describe_without_card, S, world, after, scratch)
        elif not CHOICE_SECRET[S[MOVE]]:
            attempt(describe_outcome, S, world, after, scratch)


def cards_meant(S: State, scratch: Scratch, argument: int) -> Cards:
    """What an unseen card could be; or a player's cards in sight that have the value which the move names."""
    value = S[MOVE + 1 + argument]
    meant: Cards = 0
    if CHOICE_PLACED[S[MOVE]] >> argument & 1 and value >= 0 and not sees(S, S[WHO], value):
        meant = could_be(S, S[WHO], value) & ~scratch.seen
    elif ARGUMENT_SORT[S[MOVE] * MAX_ARGUMENTS + argument] == SEAT and value >= 0:
        subject = subject_of(S, S[MOVE])
        if subject >= SLOTS:
            meant = held_by(S, value) & scratch.seen & scratch.with_trait[subject - SLOTS]
    return meant


def describe_without_card(S: State, world: State, after: State, scratch: Scratch) -> int:
    """For a card of the player's own that is picked to be used later: how their zone measures without it."""
    card = S[MOVE + 1]
    if card >= 0 and card_holder(S, card) == S[WHO] and sees(S, S[WHO], card):
        copy_game(after, world)
        relocate(after, card, S[WHERE + card], OUT_OF_PLAY, 0, 0)
        scratch.tape.work += STACK // 16
        describe_new_terms(world, after, scratch)
    return 0


def picks_blind(S: State) -> int:
    """Unseen cards in a heap are offered in slot order, so nothing may tell their moves apart."""
    for argument in range(MAX_ARGUMENTS):
        card = S[MOVE + 1 + argument]
        if CHOICE_PLACED[S[MOVE]] >> argument & 1 and card >= 0:
            if is_heap(S, S[WHO], S[WHERE + card]) and not sees(S, S[WHO], card):
                return 1
    return 0


def imagine_now(world: State, S: State, scratch: Scratch) -> int:
    """1 if the player has the same decision to make there. A world that can't be scored yet has scores of 0."""
    list_places(S, S[WHO])
    match_places(S, S[WHO])
    sample(world, S, S[WHO])
    if world[STATUS] != WAITING or world[WHO] != S[WHO] or world[DECISIONS] != S[DECISIONS]:
        return NONE
    standing(world, scratch)
    return 1


def standing(world: State, scratch: Scratch) -> int:
    """Scores the world, and gives its winners."""
    winners = attempt(judge, world)
    scratch.tape.work += (STEPS_PER_DECISION - world[STEPS]) * PLAYERS >> 2
    if winners == NONE:
        for player in range(PLAYERS):
            world[SCORES + player] = 0
    return max(winners, 0)


def lead_in(world: State, me: int) -> int:
    lead = world[SCORES + me] * PLAYERS
    for player in range(PLAYERS):
        lead -= world[SCORES + player]
    return (lead if PLAYERS > 1 else world[SCORES]) * (1 if HIGHEST_WINS else -1)


def margin_in(world: State, me: int) -> int:
    """Over the best of the others. A player alone has only a score."""
    sign = 1 if HIGHEST_WINS else -1
    best = world[SCORES + wrap(me + 1)] * sign if PLAYERS > 1 else 0
    for player in range(PLAYERS):
        if player != me:
            best = max(best, world[SCORES + player] * sign)
    return world[SCORES + me] * sign - best


def try_move(S: State, world: State, after: State, scratch: Scratch, answer: int) -> int:
    """Makes the move in `after`, and gives this answer to a `choose` that follows. Gives how many that offered."""
    copy_game(after, world)
    after[MOVE] = S[MOVE]
    for argument in range(MAX_ARGUMENTS):
        value = S[MOVE + 1 + argument]
        is_placed = CHOICE_PLACED[S[MOVE]] >> argument & 1
        after[MOVE + 1 + argument] = counterpart(world, S, value) if is_placed else value
    after[STEPS] = STEPS_PER_DECISION
    after[ANSWERED] = 1
    advance(after)
    answers = 0
    if S[POINT] >= 0 and after[STATUS] == WAITING and after[WHO] == S[WHO] and after[POINT] < 0:
        answers = after[MOVE_COUNT]
        apply(after, answer if answers <= MOST_FOLLOW_UPS else roll(after, CHANCE, answers))
    scratch.tape.work += (
        STACK // 16
        + WORK_PER_TRY
        + (after[STEPS_SPENT] - world[STEPS_SPENT] + STEPS_PER_DECISION - after[STEPS] >> 2)
    )
    return answers


def describe_outcome(S: State, world: State, after: State, scratch: Scratch) -> int:
    me = S[WHO]
    answers = try_move(S, world, after, scratch, 0)
    winners = standing(after, scratch)
    lead = lead_in(after, me)
    for answer in range(1, min(answers, MOST_FOLLOW_UPS)):
        try_move(S, world, after, scratch, answer)
        standing(after, scratch)
        lead = max(lead, lead_in(after, me))
    describe_gain(scratch, joined(OF_GAIN, 0), lead - lead_in(world, me))
    if answers > 1:
        return 0
    describe_gain(scratch, joined(OF_GAIN, 1), after[SCORES + me] - world[SCORES + me])
    if PLAYERS > 2:
        describe_gain(scratch, joined(OF_GAIN, 2), margin_in(after, me) - margin_in(world, me))
    if after[STATUS] == WAITING:
        feature(scratch, joined(OF_SEQUEL, S[MOVE]) + seat_from(me, after[WHO]))
    else:
        feature(scratch, joined(OF_SEQUEL, -1) + (winners >> me & 1))
    describe_new_terms(world, after, scratch)
    names_a_trait = 0
    for fact in range(FACTS):
        if FACT_VIEWERS[fact] >> me & 1 and after[FACT_CELL[fact]] != world[FACT_CELL[fact]]:
            describe_change(scratch, me, fact, world[FACT_CELL[fact]], after[FACT_CELL[fact]])
            names_a_trait |= FACT_FIELD[fact] >= 0 and FACT_SORT[fact] == PLAIN
    if names_a_trait and not CHOICE_PLACED[S[MOVE]] and after[STATUS] == WAITING:
        after[WHO] = me  # To name trumps changes what every card is worth.
        describe_hand(S, after, scratch, 1)
    for zone in range(ZONES):
        if cards_in(after, zone) != cards_in(world, zone):
            describe_flow(S, scratch, zone, cards_in(world, zone), cards_in(after, zone))
    return 0


def describe_flow(S: State, scratch: Scratch, zone: int, old: Cards, new: Cards) -> None:
    """With the card that came, if it is a known one that the move doesn't name, as when a pile's top is taken."""
    family = joined(joined(OF_FLOW, ZONE_POOL[zone]), seat_from(S[WHO], ZONE_OWNER[zone]))
    feature(scratch, family + size(new) - size(old))
    if size(new & ~old) == 1:
        card = lowest(new & ~old)
        if sees(S, S[WHO], card) and card != S[MOVE + 1]:
            describe_card(S, scratch, joined(family, 0), card, 1)
            if ZONE_OWNER[zone] == S[WHO]:
                relate_card(S, scratch, card, family)


def describe_change(scratch: Scratch, me: int, fact: int, old: int, new: int) -> None:
    family = joined(joined(OF_CHANGE, FACT_ROLE[fact]), seat_from(me, FACT_OWNER[fact]))
    if new == NONE or FACT_SORT[fact] == CARD and not FACT_IS_LIST[fact]:
        feature(scratch, joined(family, new == NONE))
    elif FACT_SORT[fact] == AMOUNT or FACT_IS_LIST[fact]:
        feature(scratch, family + scale(new - (0 if old == NONE else old)))
    else:
        feature(scratch, family + (seat_from(me, new) if FACT_SORT[fact] == SEAT else new))
