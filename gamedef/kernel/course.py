"""What a training keeps from one call to the next, how far it has got, and the size of its steps there."""

from gamedef.kernel.lanes import UNIT
from gamedef.kernel.layout_names import PLAYERS
from gamedef.kernel.rewards import REWARDS_END
from gamedef.kernel.subset import Buffer, highest, isqrt

# Cells of `course`, which holds all that lasts from one call of `train` to the next.
WORK_DONE = REWARDS_END
GAMES_BEGUN = WORK_DONE + 1
IS_PLAYING = WORK_DONE + 2
TURNS_TAPED = WORK_DONE + 3
LEARNED_FROM = WORK_DONE + 4
"""Decisions."""
PROGRESS = WORK_DONE + 5
"""Up to UNIT, at which training is over."""
POLICY_RATE = WORK_DONE + 6
VALUE_RATE = WORK_DONE + 7
ENTROPY = WORK_DONE + 8
SMALL_VIEWS = WORK_DONE + 9
REGRET = WORK_DONE + 10
"""Late in training: what always making the likeliest move would have gained, and over how many decisions."""
REGRETTED = WORK_DONE + 11
TAPED = WORK_DONE + 12

# Cells of a decision on the tape.
TAPED_WHO = 0
TAPED_VIEW = 1
TAPED_LAST = 2
TAPED_MOVES = 3
TAPED_CHOSEN = 4
TAPED_VALUE = 5
TAPED_LEAD = 6
TAPED_MEAN_LOGIT = 7
TAPED_BEST = 8
TAPED_TRUTH = 9
"""The part from which the critic reads."""
TAPED_SIZE = 10
MOST_TAPED = 1024
COURSE_SIZE = TAPED + MOST_TAPED * TAPED_SIZE

MOST_POLICY_RATE = UNIT // 10
FIRST_POLICY_RATE = UNIT // 100
FIRST_VALUE_RATE = UNIT // 100
WARMING_UP = 10
"""The policy's rate is reached after one part in this many of the training, when the critic has something to say."""
FIRST_ENTROPY = UNIT // 5
LAST_ENTROPY = UNIT // 36
"""These and the policy's rate are for a game of one decision each."""
LEAST_ENTROPY = UNIT // 600
"""Added for any game, or a long one would settle before it had tried enough."""
RARE_HALVINGS = 5
"""A feature of fewer decisions than one in 2 ** this takes whole steps."""
MOST_WORK = UNIT * 11 // 4
DECISIONS_PER_GAME = 110


def progress_of(course: Buffer, work_used: int, decisions: int) -> int:
    """A small game is learned long before the work is done. One that has been played too little by then gets more."""
    small = (course[SMALL_VIEWS] + course[GAMES_BEGUN]) * UNIT // decisions
    seen = min(course[LEARNED_FROM] * 4 // 3, course[GAMES_BEGUN] * DECISIONS_PER_GAME) * UNIT // decisions
    return max(max(small, min(work_used, seen)), work_used * UNIT // MOST_WORK)


def game_length(course: Buffer) -> int:
    """Each player's decisions, in 256ths, and at least one."""
    return max(course[LEARNED_FROM] * 256 // max(course[GAMES_BEGUN] * PLAYERS, 1), 256)


def set_rates(course: Buffer) -> None:
    """They fall to nothing, so that the last weights are an average and not the last game's luck."""
    left = max(UNIT - course[PROGRESS], 0)
    course[VALUE_RATE] = FIRST_VALUE_RATE * left // UNIT
    # A longer game spreads its reward over more decisions, so each one's advantage is smaller.
    thinness = isqrt(game_length(course))
    rate = min(FIRST_POLICY_RATE * game_length(course) // 512, MOST_POLICY_RATE)
    course[POLICY_RATE] = rate * left // UNIT * min(course[PROGRESS] * WARMING_UP, UNIT) // UNIT
    course[ENTROPY] = LEAST_ENTROPY + (
        (LAST_ENTROPY + (FIRST_ENTROPY - LAST_ENTROPY) * left // UNIT * left // UNIT) * 16 // thinness
    )


def rare_below(course: Buffer) -> int:
    return highest(course[LEARNED_FROM] + 4096) - RARE_HALVINGS


def bounded(error: int) -> int:
    return max(min(error, 2 * UNIT), -2 * UNIT)
