"""Learns from the decisions on the tape: actor-critic, with an entropy bonus and plain gradient steps."""

from gamedef.kernel.course import (
    ENTROPY,
    GAMES_BEGUN,
    LEARNED_FROM,
    POLICY_RATE,
    PROGRESS,
    REGRET,
    REGRETTED,
    TAPED,
    TAPED_BEST,
    TAPED_CHOSEN,
    TAPED_LAST,
    TAPED_MEAN_LOGIT,
    TAPED_MOVES,
    TAPED_SIZE,
    TAPED_VALUE,
    TAPED_VIEW,
    TAPED_WHO,
    TURNS_TAPED,
    bounded,
    rare_below,
    set_rates,
)
from gamedef.kernel.critic import learn_value
from gamedef.kernel.lanes import UNIT, get_lanes, halved, put_lanes
from gamedef.kernel.layout_names import PLAYERS, TAPE
from gamedef.kernel.network import (
    PART_BEFORE,
    PART_CHANCE,
    PART_END,
    PART_FEATURES,
    PART_LOGIT,
    PART_MOVE,
    PART_SLOPE,
    POLICY_HEAD,
    TAPE_END,
    fit_leverage,
    leverage,
    push_logit,
    settle_part,
)
from gamedef.kernel.rewards import REWARD_OF
from gamedef.kernel.subset import Buffer, highest

LAMBDA = UNIT * 3 // 4
POLICY_LEVERAGE = 4 * UNIT
"""As for the critic."""
DRIFT_HALVINGS = 9
"""Of the pull on a decision's mean logit towards 0. Play doesn't depend on that mean, so nothing else holds it."""
FIRST_GAMES = 32
"""Nothing is learned from these, which show how far apart scores are."""


def learn(mind: Buffer, nets: Buffer, course: Buffer, has_ended: int) -> None:
    """Goes back through the tape. In a game that isn't over, each player's last value stands for the reward."""
    set_rates(course)
    awaited = 0 if has_ended else (1 << PLAYERS) - 1
    is_ready = course[GAMES_BEGUN] > FIRST_GAMES or course[PROGRESS] > UNIT // 100 and course[GAMES_BEGUN] > 1
    for count in range(course[TURNS_TAPED] if is_ready else 0):
        taped = TAPED + (course[TURNS_TAPED] - 1 - count) * TAPED_SIZE
        who = course[taped + TAPED_WHO]
        value = course[taped + TAPED_VALUE]
        if awaited >> who & 1:
            awaited &= ~(1 << who)
            course[REWARD_OF + who] = value
            continue
        course[LEARNED_FROM] += 1
        learn_policy(mind, nets, course, taped, bounded(course[REWARD_OF + who] - value))
        if course[PROGRESS] > UNIT * 3 // 4:
            note_regret(mind, course, taped, bounded(course[REWARD_OF + who] - value))
        learn_value(mind, nets, course, taped, course[REWARD_OF + who])
        course[REWARD_OF + who] = value + (course[REWARD_OF + who] - value) * LAMBDA // UNIT
    wipe_tape(mind, course)


def note_regret(mind: Buffer, course: Buffer, taped: int, advantage: int) -> None:
    """By importance sampling, so the trial of sharper play takes no games of its own."""
    best = course[taped + TAPED_BEST]
    if best == course[taped + TAPED_CHOSEN]:
        course[REGRET] += advantage * UNIT // max(mind[best + PART_CHANCE], 1)
    course[REGRET] -= advantage
    course[REGRETTED] += 1


def learn_policy(mind: Buffer, nets: Buffer, course: Buffer, taped: int, advantage: int) -> None:
    """Entropy alone can't bring back a move that is all but ruled out, so each is also drawn towards even odds."""
    view = course[taped + TAPED_VIEW]
    part = course[taped + TAPED_LAST]
    even = UNIT // course[taped + TAPED_MOVES]
    # By the likeliest move. A rate that went by the one made would favour some moves.
    best = course[taped + TAPED_BEST]
    reach = max(leverage(mind, nets, view, POLICY_HEAD), leverage(mind, nets, best, POLICY_HEAD))
    reach = max(reach, fit_leverage(mind, best, view))
    rate = course[POLICY_RATE] * POLICY_LEVERAGE // max(reach, POLICY_LEVERAGE)
    while part != view:
        step = 1
        if mind[part + PART_MOVE] >= 0:
            chance = mind[part + PART_CHANCE]
            surplus = mind[part + PART_LOGIT] - course[taped + TAPED_MEAN_LOGIT]
            slope = advantage * ((part == course[taped + TAPED_CHOSEN]) * UNIT - chance)
            slope += course[ENTROPY] * ((even - chance >> 2) - surplus * chance // UNIT)
            slope -= chance * bounded(course[taped + TAPED_MEAN_LOGIT] >> 2) >> DRIFT_HALVINGS
            step = (slope // UNIT * rate + UNIT // 2) // UNIT
            push_logit(mind, nets, part, view, step)
        if step:
            settle_part(mind, nets, course, part, rare_below(course))
        part = mind[part + PART_BEFORE]
    # At full strength, a view's many features would move its value too far.
    halvings = max(highest(mind[view + PART_END] - view - PART_FEATURES) - 4, 0)
    put_lanes(mind, view + PART_SLOPE, halved(get_lanes(mind, view + PART_SLOPE), halvings))


def wipe_tape(mind: Buffer, course: Buffer) -> None:
    mind[TAPE_END] = TAPE
    course[TURNS_TAPED] = 0
