"""Trains a network by self-play: plays the games, and tapes each decision for `hindsight.py`.

Training is counted in work and not in seconds, and is one fixed sequence of whole-number operations, so it
gives the same weights wherever it runs and however often it is paused.
"""

from gamedef.kernel.constants import (
    MOVE_COUNT,
    NONE,
    STATUS,
    STEPS,
    STEPS_PER_DECISION,
    TRACKING,
    WAITING,
    WHO,
)
from gamedef.kernel.course import (
    GAMES_BEGUN,
    IS_PLAYING,
    LEARNED_FROM,
    MOST_TAPED,
    PROGRESS,
    REGRET,
    REGRETTED,
    SMALL_VIEWS,
    TAPED,
    TAPED_BEST,
    TAPED_CHOSEN,
    TAPED_LAST,
    TAPED_LEAD,
    TAPED_MEAN_LOGIT,
    TAPED_MOVES,
    TAPED_SIZE,
    TAPED_TRUTH,
    TAPED_VALUE,
    TAPED_VIEW,
    TAPED_WHO,
    TURNS_TAPED,
    WORK_DONE,
    game_length,
    progress_of,
)
from gamedef.kernel.critic import value_of, weigh_truth
from gamedef.kernel.dice import roll
from gamedef.kernel.hindsight import learn, wipe_tape
from gamedef.kernel.lanes import UNIT
from gamedef.kernel.layout_names import SLOTS, TAPE, WORDS
from gamedef.kernel.learner import weigh_move, weigh_view
from gamedef.kernel.network import (
    IS_SMALL,
    LAST_PART,
    PART_BEFORE,
    PART_CHANCE,
    PART_LOGIT,
    PART_MOVE,
    SHARPNESS,
    TAPE_END,
    TAPE_ROOM,
    WORK_OWED,
    WORK_USED,
)
from gamedef.kernel.play import advance, apply, deal, luck
from gamedef.kernel.rewards import lead_of, settle_rewards
from gamedef.kernel.subset import Buffer, State, attempt
from gamedef.kernel.thinking import LEARNERS_PATIENCE, is_left_to_luck

MOST_SHARPNESS = 8 * 16
TOLERABLE_REGRET = UNIT // 100
"""A game's. Sampling loses a little at each near-tie, but where play must be mixed, sharpening would gain nothing."""
WORK_PER_MOVE = 60
"""A unit of work is four steps of the rules, or about two thirds of a feature."""
SHORT_GAME = 8 * 256
GAMES_WITHOUT_A_CHOICE = 10_000
"""After so many, there is nothing to learn."""


def train(
    S: State,
    world: State,
    after: State,
    mind: Buffer,
    nets: Buffer,
    course: Buffer,
    picks: Buffer,
    seed: int,
    work: int,
    decisions: int,
    effort: int,
) -> int:
    """Carries on for `effort` more work, and gives the progress. `work` and `decisions` set the training's length."""
    until = course[WORK_DONE] + effort
    while course[WORK_DONE] < until and course[PROGRESS] < UNIT:
        course[WORK_DONE] += WORK_PER_MOVE
        # A fault costs only its game here. Whoever plays with the network will meet it and report it.
        if attempt(train_once, S, world, after, mind, nets, course, picks, seed) == NONE:
            course[IS_PLAYING] = 0
        course[WORK_DONE] += (STEPS_PER_DECISION - S[STEPS]) >> 2
        nets[WORK_USED] = (course[WORK_DONE] >> 10) * UNIT // ((work >> 10) + 1)
        course[PROGRESS] = progress_of(course, nets[WORK_USED], decisions)
        if course[GAMES_BEGUN] > GAMES_WITHOUT_A_CHOICE and not course[LEARNED_FROM]:
            course[PROGRESS] = UNIT
    regret = course[REGRET] // max(course[REGRETTED], 1) * game_length(course) >> 8
    nets[SHARPNESS] = min(max(16 * regret // TOLERABLE_REGRET, 16), MOST_SHARPNESS)
    return course[PROGRESS]


def train_once(
    S: State, world: State, after: State, mind: Buffer, nets: Buffer, course: Buffer, picks: Buffer, seed: int
) -> int:
    if not course[IS_PLAYING]:
        course[IS_PLAYING] = 1
        course[GAMES_BEGUN] += 1
        wipe_tape(mind, course)
        deal(S, picks, seed, course[GAMES_BEGUN], TRACKING)
        advance(S)
    elif S[STATUS] == WAITING:
        if mind[TAPE_END] > TAPE + TAPE_ROOM or course[TURNS_TAPED] == MOST_TAPED:
            learn(mind, nets, course, 0)
        apply(
            S,
            luck(S) * S[MOVE_COUNT] >> 32
            if is_left_to_luck(S, LEARNERS_PATIENCE)
            else explore(S, world, after, mind, nets, course),
        )
    else:
        course[IS_PLAYING] = 0
        settle_rewards(S, course, course[PROGRESS], game_length(course) < SHORT_GAME)
        learn(mind, nets, course, 1)
    return 0


def explore(S: State, world: State, after: State, mind: Buffer, nets: Buffer, course: Buffer) -> int:
    """Draws a move from the policy, and tapes the decision. Of too many moves, it looks at a run of them."""
    taped = TAPED + course[TURNS_TAPED] * TAPED_SIZE
    course[TURNS_TAPED] += 1
    view = weigh_view(S, world, mind, nets)
    course[SMALL_VIEWS] += mind[IS_SMALL]
    lead = lead_of(S, course, S[WHO])
    course[taped + TAPED_WHO] = S[WHO]
    course[taped + TAPED_VIEW] = view
    course[taped + TAPED_MOVES] = S[MOVE_COUNT]
    course[taped + TAPED_LEAD] = lead
    course[taped + TAPED_TRUTH] = weigh_truth(S, mind, nets, view)
    course[taped + TAPED_VALUE] = value_of(mind, nets, course, taped)
    first = roll(S, S[WHO] + 1, S[MOVE_COUNT])
    best = -(1 << 60)
    for count in range(S[MOVE_COUNT]):
        index = first + count - (S[MOVE_COUNT] if first + count >= S[MOVE_COUNT] else 0)
        best = max(best, weigh_move(S, world, after, mind, nets, view, index))
        if mind[TAPE_END] > view + TAPE_ROOM:
            break
    course[taped + TAPED_LAST] = mind[LAST_PART]
    course[WORK_DONE] += mind[WORK_OWED] + SLOTS * (WORDS + 1)
    mind[WORK_OWED] = 0
    return draw_move(S, mind, course, taped, best)


def draw_move(S: State, mind: Buffer, course: Buffer, taped: int, best: int) -> int:
    total = 0
    part = mind[LAST_PART]
    while part != course[taped + TAPED_VIEW]:
        mind[part + PART_CHANCE] = (
            falling(best - mind[part + PART_LOGIT]) if mind[part + PART_MOVE] >= 0 else 0
        )
        total += mind[part + PART_CHANCE]
        part = mind[part + PART_BEFORE]
    left = roll(S, S[WHO] + 1, UNIT) * total // UNIT
    inverse = (UNIT << 20) // total
    mean = 0
    part = mind[LAST_PART]
    while part != course[taped + TAPED_VIEW]:
        if left >= 0:
            course[taped + TAPED_CHOSEN] = part
        if mind[part + PART_MOVE] >= 0 and mind[part + PART_LOGIT] == best:
            course[taped + TAPED_BEST] = part
        left -= mind[part + PART_CHANCE]
        mind[part + PART_CHANCE] = mind[part + PART_CHANCE] * inverse >> 20
        mean += mind[part + PART_CHANCE] * mind[part + PART_LOGIT]
        part = mind[part + PART_BEFORE]
    course[taped + TAPED_MEAN_LOGIT] = mean // UNIT
    return mind[course[taped + TAPED_CHOSEN] + PART_MOVE]


def falling(distance: int) -> int:
    """e to the minus this, to within 0.3%: a power of two, and a parabola between one and the next."""
    halvings = min(distance * 1477 >> 10, 21 * UNIT)
    rest = halvings & UNIT - 1
    return UNIT - (rest * (688 * UNIT - 176 * rest) >> 10) // UNIT >> halvings // UNIT
