"""Plays a game for `run --try`, and notes the best decisions at which a player could use the card that is tried.

Its players hold on to that card, take it where they can, and otherwise follow a taste that differs from game to game.
They only make legal moves, so the deal and the moves' numbers give the same position again.
"""

from __future__ import annotations

from gamedef.kernel.rules.attributes import card_holder, card_kind, card_owner, cards_in, one_of_each
from gamedef.kernel.rules.coverage import MAX_WORK, cards_of_moves, rank_after, rank_of_move, work_done
from gamedef.kernel.rules.knowledge import seen_in, sees
from gamedef.kernel.rules.muting import mute
from gamedef.kernel.rules.outcomes import judge
from gamedef.kernel.rules.play import advance, apply, deal
from gamedef.kernel.rules.zones import relocate
from gamedef.kernel.subset.generated import all_cards
from gamedef.kernel.subset.prelude import *

# How near a player comes to playing a card.
NEAR_SEEN = 1
NEAR_TURNS_UP = 2
"""Their move brings it into their sight."""
NEAR_HELD = 3
NEAR_TAKEN = 4
"""It is not theirs, and a move names it, as buying does."""
NEAR_SPENT = 5
"""An action that names no card takes it from their hand, and leaves other cards there."""
NEAR_HAS_ACTED = 6
"""Its rules have run since their last decision."""
NEAR_SET_OFF = 7
"""Their move makes its rules run."""
NEAR_USED = 8
"""It lies open before them, and a move names it."""
NEAR_PLAYED = 9
"""From their hand."""

# What else makes one sighting better than another, in order.
IT_MOVES = 1
FOR_A_PERSON = 2
IT_TELLS = 4
"""The game goes otherwise than if its rules were muted; or, if it is held, the scores do without it."""
IT_HAS_OPTIONS = 8
"""None of its choices is empty."""
IT_RUNS = 16
IT_WORKS = IT_RUNS | IT_HAS_OPTIONS | IT_TELLS

IS_TRIED = 1
IS_MAKER = 2
"""Of a kind whose rules may bring the card that is tried into play."""
MOST_CHANGES = 24
"""Cells of the state. A card that changes more is no better tried."""


class Sighting(Record):
    nearness: int
    marks: int
    merit: int
    game: int
    decision: int
    player: int
    move: int


class Tryout(Record):
    seed: int
    people: int
    """A bit for each seat that a person is to have."""
    has_rules: int
    game: int
    work: int
    tried: Cards
    makers: Cards
    part_of: Annotated[Array[int], KINDS]
    price_of: Annotated[Array[int], KINDS]
    is_hand: Annotated[Array[int], ZONES]
    is_cards_choice: Annotated[Array[int], CHOICES]
    """Whether some card's script asks it. To be picked there is not to be played."""
    nearest_any: Annotated[Array[int], CHOICES]
    """The nearness of any card that it has offered."""
    is_picky: Annotated[Array[int], CHOICES]
    """Whether it has offered only some of a zone's cards."""


class TryoutTable(Context):
    tryout: Tryout
    sightings: Array[Sighting]
    """The best for each choice, and then for each nearness at which no move names the card."""
    picks: Buffer
    moves: Buffer
    outcome: State
    muted_outcome: State


def play_tryout(S: State, table: TryoutTable, game: int, most_decisions: int) -> None:
    tryout = table.tryout
    deal(S, table.picks, tryout.seed, game, NARRATING | WATCHING)
    tryout.game = game
    tryout.tried = with_part(S, tryout, IS_TRIED)
    tryout.makers = with_part(S, tryout, IS_MAKER)
    put_set(S, HAVE_ACTED, 0)
    advance(S)
    untold = acted_for(S, tryout)
    most_work = tryout.work + MAX_WORK
    while S[STATUS] == WAITING and S[DECISIONS] < most_decisions and tryout.work + work_done(S) < most_work:
        who = S[WHO]
        in_sight = tried_in_sight(S, tryout, who)
        if untold >> who & 1:
            note_unnamed(S, table, NEAR_HAS_ACTED, IT_RUNS, 0)
        hand = look_at_cards(S, table, in_sight)
        look_at_moves(S, table)
        move = lead_in_move(S, tryout)
        table.moves[S[DECISIONS]] = move
        tryout.work += 4 * S[MOVE_COUNT]
        put_set(S, HAVE_ACTED, 0)
        copy_cells(table.outcome, 0, S, 0, DICE)  # who decided, and when
        apply(S, move)
        untold = untold & ~(1 << who) | acted_for(S, tryout)
        if acted_for(S, tryout) >> who & 1:
            note_unnamed(table.outcome, table, NEAR_SET_OFF, IT_RUNS, move)
        if tried_in_sight(S, tryout, who) & ~in_sight:
            note_unnamed(table.outcome, table, NEAR_TURNS_UP, 0, move)
        if hand and table.outcome[POINT] >= 0 and is_spent(S, tryout, who, hand):
            note_unnamed(table.outcome, table, NEAR_SPENT, 0, move)
    tryout.work += work_done(S)


def with_part(S: State, tryout: Tryout, part: int) -> Cards:
    cards: Cards = 0
    for card in each(all_cards(S)):
        if tryout.part_of[card_kind(S, card)] == part:
            cards |= bit(card)
    return cards


def tried_in_sight(S: State, tryout: Tryout, player: int) -> Cards:
    seen: Cards = 0
    left = tryout.tried
    while left:
        zone = S[WHERE + lowest(left)]
        seen |= left & seen_in(S, player, zone)
        left &= ~cards_in(S, zone) & left - 1
    return seen


def acted_for(S: State, tryout: Tryout) -> int:
    """A bit for the holder of each copy whose rules have just run; for everyone, if it has none."""
    players = 0
    for card in each(get_set(S, HAVE_ACTED) & tryout.tried):
        players |= 1 << card_holder(S, card) if card_holder(S, card) >= 0 else (1 << PLAYERS) - 1
    return players


def is_spent(S: State, tryout: Tryout, player: int, hand: Cards) -> int:
    """`hand` is as it was before their move. What some card's rules did to it doesn't count."""
    if CHOICE_PLACED[S[MOVE]] or CHOICE_NAMED[S[MOVE]] or get_set(S, HAVE_ACTED):
        return 0
    kept: Cards = 0
    for card in each(hand):
        if tryout.is_hand[S[WHERE + card]]:
            kept |= bit(card)
    return kept != 0 and tried_in_sight(S, tryout, player) & hand & ~kept != 0


def nearness_of(S: State, tryout: Tryout, choice: int, card: int) -> int:
    """Of a card that a move names. 0 if the player picks it blind, unless by its place among their own."""
    is_own = card_holder(S, card) == S[WHO]
    if not sees(S, S[WHO], card):
        if CHOICE_NAMED[choice]:
            return NEAR_TAKEN
        if not is_own or S[WHERE + card] >= ORDERED_ZONES:
            return 0
    return NEAR_TAKEN if not is_own else NEAR_PLAYED if tryout.is_hand[S[WHERE + card]] else NEAR_USED


# Noting.


def look_at_cards(S: State, table: TryoutTable, in_sight: Cards) -> Cards:
    """Gives the player's hand, if the card is in it."""
    tryout = table.tryout
    hand: Cards = 0
    if in_sight:
        note_unnamed(S, table, NEAR_SEEN, 0, 0)
    for card in each(in_sight):
        if card_holder(S, card) == S[WHO] and tryout.is_hand[S[WHERE + card]]:
            hand |= cards_in(S, S[WHERE + card])
    if hand:
        counts = tryout.game % 8 == 1 and counts_in_score(S, table, lowest(hand & in_sight))
        note_unnamed(S, table, NEAR_HELD, IT_TELLS if counts else 0, 0)
    asker = S[FIRING_CARD]
    if S[POINT] < 0 and asker >= 0 and has(in_sight, asker) and card_holder(S, asker) == S[WHO]:
        choice = S[ROWS + ROW_CHOICE]
        merit = merit_of(S, tryout, nearness_of(S, tryout, choice, asker), IT_WORKS, 0)
        note_sighting(S, tryout, table.sightings[choice], merit, 0)
    return hand


def counts_in_score(S: State, table: TryoutTable, card: int) -> int:
    world = table.outcome
    without = table.muted_outcome
    branch_off(world, S)
    branch_off(without, S)
    relocate(without, card, S[WHERE + card], OUT_OF_PLAY, 0, 0)
    is_judged = attempt(judge, world) != NONE and attempt(judge, without) != NONE
    table.tryout.work += 2 * (work_done(world) - work_done(S))
    return is_judged and world[SCORES + S[WHO]] != without[SCORES + S[WHO]]


def look_at_moves(S: State, table: TryoutTable) -> None:
    tryout = table.tryout
    first = 0
    for number in range(S[ROW_COUNT]):
        row = number * ROW_SIZE
        choice = S[ROWS + row + ROW_CHOICE]
        values = get_set(S, ROWS + row + ROW_SET)
        cards = cards_of_moves(S, row, values)
        if cards and not tryout.is_cards_choice[choice] and (S[POINT] >= 0 or S[FIRING_CARD] < 0):
            nearness = nearness_of(S, tryout, choice, lowest(cards))
            tryout.nearest_any[choice] = max(tryout.nearest_any[choice], nearness)
            if not S[MOST_LEFT] and cards & values == values:
                beside = one_of_each(S, cards_in(S, S[WHERE + lowest(cards)]))
                tryout.is_picky[choice] |= size(cards) < size(beside)
            move = first
            for value in each(values if cards & tryout.tried else 0):
                for card in each(cards_of_moves(S, row, bit(value)) & tryout.tried):
                    try_out_move(S, table, choice, card, move)
                move += 1
        first += S[ROWS + row + ROW_MOVES]


def try_out_move(S: State, table: TryoutTable, choice: int, card: int, move: int) -> None:
    """Makes it on a copy of the game. A fault counts as the card's doing, which its designer will want to see."""
    tryout = table.tryout
    world = table.outcome
    nearness = nearness_of(S, tryout, choice, card)
    hope = IT_MOVES | (IT_WORKS if tryout.has_rules else 0)
    if not nearness or merit_of(S, tryout, nearness, hope, MOST_CHANGES) <= table.sightings[choice].merit:
        return
    branch_off(world, S)
    answers = attempt(follow_move, world, move, card, PLAYERS + 2 if tryout.has_rules else 0, 1)
    marks = IT_MOVES if world[WHERE + card] != S[WHERE + card] else 0
    changes = 0
    if has(get_set(world, HAVE_ACTED), card):
        muted = table.muted_outcome
        branch_off(muted, S)
        mute(muted, 1 + card_kind(S, card), -1)
        attempt(follow_move, muted, move, card, max(answers, 0), 0)
        changes = 1 if answers == NONE else min(cells_apart(world, muted), MOST_CHANGES)
        marks |= IT_RUNS | (IT_TELLS if changes else 0) | (0 if world[LACKED_OPTIONS] else IT_HAS_OPTIONS)
    tryout.work += 2 * (work_done(world) - work_done(S)) + STACK // 8
    note_sighting(S, tryout, table.sightings[choice], merit_of(S, tryout, nearness, marks, changes), move)


def branch_off(world: State, S: State) -> None:
    copy_cells(world, 0, S, 0, STATE_SIZE)
    put_set(world, HAVE_ACTED, 0)
    world[LACKED_OPTIONS] = 0


def follow_move(S: State, move: int, card: int, most_answers: int, stops_at_card: int) -> int:
    """Gives how many questions it answered on the way to the card's rules. The last move declines, if any does."""
    apply(S, move)
    for answers in range(most_answers):
        if S[STATUS] != WAITING or S[POINT] >= 0 or stops_at_card and has(get_set(S, HAVE_ACTED), card):
            return answers
        apply(S, S[MOVE_COUNT] - 1)
    return most_answers


def cells_apart(world: State, muted: State) -> int:
    """A question that only one of them asks counts for several, and for more if it has several answers."""
    apart = 0
    if world[STATUS] != muted[STATUS] or world[FRAME_TOP] != muted[FRAME_TOP]:
        apart = 4 + 2 * min(world[MOVE_COUNT], 3)
    for cell in range(TURN, POINT):
        apart += world[cell] != muted[cell]
    for cell in range(OPTIONS, STACK):
        apart += world[cell] != muted[cell]
    return apart or world[MOVE_COUNT] != muted[MOVE_COUNT]


def merit_of(S: State, tryout: Tryout, nearness: int, marks: int, changes: int) -> int:
    """After the nearness and the marks, a position is better the sooner it comes and the more the card changes."""
    marks |= FOR_A_PERSON if tryout.people >> S[WHO] & 1 else 0
    return nearness << 40 | marks << 32 | ((4 + changes) << 20) // (20 + S[DECISIONS])


def note_unnamed(S: State, table: TryoutTable, nearness: int, marks: int, move: int) -> None:
    merit = merit_of(S, table.tryout, nearness, marks, 0)
    note_sighting(S, table.tryout, table.sightings[CHOICES + nearness], merit, move)


def note_sighting(S: State, tryout: Tryout, best: Sighting, merit: int, move: int) -> None:
    if merit > best.merit:
        best.merit = merit
        best.nearness = merit >> 40
        best.marks = merit >> 32 & 255
        best.game = tryout.game
        best.decision = S[DECISIONS]
        best.player = S[WHO]
        best.move = move


# The players.


def lead_in_move(S: State, tryout: Tryout) -> int:
    """In half the games, actions go in the order of the file, as a turn's usually do; in a quarter, cards by price."""
    style = tryout.game
    taste = rank_after(rank_after(tryout.seed, style), S[WHO] if style & 8 else 0)
    luck = rank_after(taste, S[DECISIONS])
    # A taste alone could pass for ever.
    if luck >> 8 & (8 << 2 * (style % 3)) - 1 == 0 and style % 5:
        return (luck >> 31) * S[MOVE_COUNT] >> 32
    best = -1
    chosen = 0
    move = 0
    for number in range(S[ROW_COUNT]):
        row = number * ROW_SIZE
        choice = S[ROWS + row + ROW_CHOICE]
        action = rank_after(luck if style % 8 == 3 else taste, choice) >> 48
        if style % 2 == 0 and S[POINT] >= 0:
            action = CHOICES - choice
        for value in each(get_set(S, ROWS + row + ROW_SET)):
            cards = cards_of_moves(S, row, bit(value))
            rank = (rank_of_move(S, taste, row, value) if style % 4 == 1 else rank_after(luck, move)) >> 43
            if cards and style % 4 == 0:
                rank |= tryout.price_of[card_kind(S, lowest(cards))] << 20
            urge = urge_for(S, tryout, choice, cards) if style % 7 != 6 else 1
            if urge << 56 | action << 36 | rank > best:
                best = urge << 56 | action << 36 | rank
                chosen = move
            move += 1
    return chosen


def urge_for(S: State, tryout: Tryout, choice: int, cards: Cards) -> int:
    """0 for a move that gives the card up or takes it from a person, 2 for one that brings it nearer, else 1."""
    if not cards & (tryout.tried | tryout.makers):
        return 1
    card = lowest(cards & (tryout.tried | tryout.makers))
    if has(tryout.tried, card) and card_holder(S, card) >= 0 and not CHOICE_NAMED[choice]:
        return 0
    return 2 if tryout.people >> S[WHO] & 1 or card_owner(S, card) >= 0 else 0
