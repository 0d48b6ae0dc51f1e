"""The moves on offer, kept as rows, and the picking of one.

A row is a choice and its arguments. One argument may run over a set, so that a hand of legal cards
is one row, and a random move comes straight from the set.
"""

from gamedef.kernel.rules.attributes import cards_in, one_of_each, repeats
from gamedef.kernel.rules.coverage import watch
from gamedef.kernel.rules.knowledge import (
    aware_of_ability,
    outward,
    seen_in,
    sees,
    tracking,
    unseen,
    watching,
)
from gamedef.kernel.rules.lasting import is_remembered
from gamedef.kernel.rules.rng import roll_move
from gamedef.kernel.rules.secrecy import note_decision
from gamedef.kernel.rules.zones import random_card
from gamedef.kernel.subset.generated import later_twins, tell_label
from gamedef.kernel.subset.prelude import *

FEW_ROWS = 8


def clear_offer(S: State) -> None:
    S[ROW_COUNT] = 0
    S[MOVE_COUNT] = 0
    if CAN_PAUSE:
        S[MOST_LEFT] = 0


def keeps_empty_rows() -> int:
    """Each row then has a place that LLVM knows. Only random batches may: whatever else reads rows expects moves."""
    return MAX_ROWS <= FEW_ROWS and not CAN_PAUSE and not CAN_WATCH


def offer(S: State, choice: int, values: Cards, a: int, b: int, c: int, d: int) -> None:
    """An empty row is written and then overwritten, which is cheaper than a branch that can't be predicted."""
    if S[ROW_COUNT] < 0 or S[ROW_COUNT] >= MAX_ROWS:  # both ends, so that LLVM can drop the checks below
        fail(TOO_MANY_MOVES)
    row = S[ROW_COUNT] * ROW_SIZE
    S[ROWS + row + ROW_CHOICE] = choice
    S[ROWS + row + ROW_MOVES] = size(values)
    S[ROWS + row + ROW_ARGS] = a
    if MAX_ARGUMENTS > 1:
        S[ROWS + row + ROW_ARGS + 1] = b
    if MAX_ARGUMENTS > 2:
        S[ROWS + row + ROW_ARGS + 2] = c
        S[ROWS + row + ROW_ARGS + 3] = d
    put_set(S, ROWS + row + ROW_SET, values)
    S[ROW_COUNT] += 1 if keeps_empty_rows() else values != 0
    S[MOVE_COUNT] += size(values)


def without_twins(S: State, player: int, cards: Cards, by_name: int) -> Cards:
    """Copies of one card that the player sees in one zone, or asks for by name, make one move."""
    return drop_twins(S, player, cards, by_name) if has_twins(S, cards) else cards


def has_twins(S: State, cards: Cards) -> int:
    return HAS_TWINS and repeats(cards, later_twins(S)) != 0


def drop_twins(S: State, player: int, cards: Cards, by_name: int) -> Cards:
    if by_name:
        return one_of_each(S, cards)
    left = cards
    while has_twins(S, left):
        zone = S[WHERE + lowest(left)]
        seen = left & seen_in(S, player, zone)
        left &= ~cards_in(S, zone) & left - 1
        copies = repeats(seen, later_twins(S))
        cards &= ~(
            marked_alike(S, copies, seen) if CARD_VARIABLE_COUNT or OWNS_TOKENS or EFFECT_ROOM else copies
        )
    return cards


def marked_alike(S: State, copies: Cards, among: Cards) -> Cards:
    """Those of `copies` whose variables are the same as an earlier copy's."""
    alike = copies
    for card in each(copies):
        twin = highest(among & bit(card) - 1)
        while not has_same_marks(S, card, twin):
            if not has(copies, twin):
                alike &= ~bit(card)
                break
            twin = highest(among & bit(twin) - 1)
    return alike


def has_same_marks(S: State, card: int, twin: int) -> int:
    if EFFECT_ROOM and (is_remembered(S, card) or is_remembered(S, twin)):
        return 0
    if OWNS_TOKENS and S[OWNER + card] != S[OWNER + twin]:
        return 0
    for variable in range(CARD_VARIABLE_COUNT):
        first = variable * SLOTS
        if TELLS_APART[variable] and S[CARD_VARIABLES + first + card] != S[CARD_VARIABLES + first + twin]:
            return 0
    return 1


def load_move(S: State, index: int) -> int:
    """Puts the move with this number into MOVE, and gives its row."""
    row = 0
    for _ in range(S[ROW_COUNT] - 1):
        if index < S[ROWS + row + ROW_MOVES]:
            break
        index -= S[ROWS + row + ROW_MOVES]
        row += ROW_SIZE
    choice = S[ROWS + row + ROW_CHOICE]
    S[MOVE] = choice
    for argument in range(MAX_ARGUMENTS):
        S[MOVE + 1 + argument] = S[ROWS + row + ROW_ARGS + argument]
    if CHOICE_SET_ARGUMENT[choice] >= 0:
        S[MOVE + 1 + CHOICE_SET_ARGUMENT[choice]] = nth_card(get_set(S, ROWS + row + ROW_SET), index)
    return row


def pick(S: State, index: int) -> None:
    """Settles the decision on the move with this number."""
    row = load_move(S, index)
    whole = CHOICE_SET_ARGUMENT[S[MOVE]]
    if whole >= 0 and CHOICE_PLACED[S[MOVE]] >> whole & 1:
        card = S[MOVE + 1 + whole]
        if not sees(S, S[WHO], card) and S[WHERE + card] >= ORDERED_ZONES:
            S[MOVE + 1 + whole] = pick_blind(S, card, get_set(S, ROWS + row + ROW_SET))
    S[DECISIONS] += 1
    S[OFFERED] += S[MOVE_COUNT]
    S[STEPS_SPENT] += STEPS_PER_DECISION - S[STEPS]
    S[STEPS] = STEPS_PER_DECISION if S[STEPS_SPENT] < STEPS_PER_GAME else 0


def pick_blind(S: State, card: int, options: Cards) -> int:
    """Unseen cards in an unordered zone are offered in slot order, which would give them away."""
    alike = options & cards_in(S, S[WHERE + card]) & outward(S, S[WHO], card, S[WHERE + card], 1)
    return random_card(S, unseen(S, S[WHO], alike))


def decide(S: State, fp: int, player: int) -> int:
    """With moves on offer: 1 if the decision was made at once, 0 if play must pause."""
    S[WHO] = player
    if tracking(S):
        note_decision(S)
    is_trial = watching(S) and S[MODE] & AUTOMATIC
    if watching(S) and watch(S, fp) or not is_trial and S[DECISIONS] >= MAX_DECISIONS:
        S[STATUS] = UNFINISHED
    elif not CAN_PAUSE or S[MODE] & AUTOMATIC:
        pick(S, roll_move(S, player, S[MOVE_COUNT]))
        return 1
    else:
        S[STATUS] = WAITING
    S[FRAME_TOP] = fp
    return 0


def take_answer(S: State) -> int:
    """On coming back to a decision: 1 if it has been made, 0 if its moves are to be offered again."""
    answered = S[ANSWERED]
    S[ANSWERED] = 0
    S[RESAMPLING] = 0
    return answered


def tell_choice(S: State, fp: int) -> None:
    tell_move(S, fp, S[MOVE], S[MOVE + 1], S[MOVE + 2], S[MOVE + 3], S[MOVE + 4])


def tell_move(S: State, fp: int, choice: int, a: int, b: int, c: int, d: int) -> None:
    """Of the deciding player."""
    tell(CHOSE)
    tell(S[WHO])
    tell(choice)
    tell(a)
    tell(b)
    tell(c)
    tell(d)
    others = 0 if CHOICE_SECRET[choice] else aware_of_ability(S) if CHOICE_DECLINES[choice] else -1
    tell(1 << S[WHO] | others)
    tell_label(S, fp, choice, a, b, c, d)
