"""Makes one player, once in a match, go against a habit, to see what that costs."""

from __future__ import annotations

from gamedef.kernel.matches.bot_decision import worth
from gamedef.kernel.rules.attributes import card_kind
from gamedef.kernel.rules.knowledge import sees
from gamedef.kernel.rules.moves import load_move
from gamedef.kernel.rules.play import luck
from gamedef.kernel.search.search_tree import Tree
from gamedef.kernel.subset.prelude import *

# The habits. With 0, nobody deviates.
ALWAYS_TAKES = 1
NEVER_TAKES = 2
SAME_ANSWER = 3
SHUNS_CARD = 4


class Deviation(Record):
    habit: int
    subject: int
    """A choice, or a kind of card."""
    answer: int
    chance: int
    """Which of the chances to take, from 1; or 0, only to find the closest."""
    chances: int
    """Decisions so far at which a player kept to the habit, and need not have."""
    closest: int
    least_gap: int
    """The chance at which its bot came nearest to doing otherwise, and how near. It is the habit's hardest test."""
    player: int
    """Who deviated."""


def deviate(S: State, deviation: Deviation, tree: Tree, has_thought: int, chosen: int) -> int:
    """The move to make in place of `chosen`. Of those that break the habit, it is the one that its bot likes best."""
    load_move(S, chosen)
    is_elsewhere = deviation.habit == SAME_ANSWER and S[MOVE] != deviation.subject
    if is_elsewhere or breaks_habit(S, deviation):
        return chosen
    best = -1
    most = 0
    for index in range(S[MOVE_COUNT]):
        load_move(S, index)
        liking = worth_to_bot(tree, has_thought, index)
        if breaks_habit(S, deviation) and (best < 0 or liking > most):
            best = index
            most = liking
    if best < 0:
        return chosen
    note_chance(S, deviation, worth_to_bot(tree, has_thought, chosen) - most)
    if deviation.chances != deviation.chance:
        return chosen
    deviation.player = S[WHO]
    return best


def worth_to_bot(tree: Tree, has_thought: int, index: int) -> int:
    return worth(tree.nodes[tree.roots[index]], tree.method) if has_thought else 0


def note_chance(S: State, deviation: Deviation, gap: int) -> None:
    """Ties go by luck."""
    deviation.chances += 1
    is_lucky = luck(S) * deviation.chances >> 32 == 0
    if deviation.chances == 1 or gap < deviation.least_gap or gap == deviation.least_gap and is_lucky:
        deviation.closest = deviation.chances
        deviation.least_gap = gap


def breaks_habit(S: State, deviation: Deviation) -> int:
    """With the move in MOVE."""
    choice = S[MOVE]
    if deviation.habit == ALWAYS_TAKES:
        return choice != deviation.subject
    if deviation.habit == NEVER_TAKES:
        return choice == deviation.subject
    if deviation.habit == SAME_ANSWER:
        return choice == deviation.subject and S[MOVE + 1] != deviation.answer
    for argument in range(MAX_ARGUMENTS):
        card = S[MOVE + 1 + argument]
        is_named = CHOICE_NAMED[choice] >> argument & 1
        if card >= 0 and (is_named or CHOICE_PLACED[choice] >> argument & 1 and sees(S, S[WHO], card)):
            if card_kind(S, card) == deviation.subject:
                return 1
    return 0
