"""The policy's update: for one decision on the tape, a plain gradient step up

    advantage * log p(chosen) + entropy_weight * (entropy + mean(log p) / 4) - mean_logit ** 2 / 4096

Entropy alone can't bring back a move that is all but ruled out, so `mean(log p)` draws each towards even odds.
"""

from gamedef.kernel.learning.gradients import (
    backpropagate,
    clipped,
    fit_sensitivity,
    push_logit,
    step_sensitivity,
)
from gamedef.kernel.learning.network import Network
from gamedef.kernel.learning.tape import NOT_A_MOVE, Decision, Part, Tape
from gamedef.kernel.learning.training_state import Trainer
from gamedef.kernel.subset.prelude import *


def update_policy(tape: Tape, network: Network, trainer: Trainer, decision: Decision, advantage: int) -> None:
    """The view's gradient is left in its part, so that `update_value` moves those rows once for both."""
    view = tape.parts[decision.view]
    # By the likeliest move. A rate that went by the one made would favour some moves.
    rate = damped_policy_rate(network, trainer, tape.parts[decision.likeliest], view)
    for number in reversed(range(decision.critic + 1, decision.end)):
        part = tape.parts[number]
        if part.move != NOT_A_MOVE:
            step = (logit_gradient(trainer, decision, part, advantage) * rate + UNIT // 2) // UNIT
            push_logit(network, part, view, step)
            if not step:
                continue
        backpropagate(tape, network, trainer, part)
    # At full strength, a view's many features would move its value too far.
    view.gradient = halved(view.gradient, max(highest(view.end_feature - view.first_feature) - 4, 0))


def logit_gradient(trainer: Trainer, decision: Decision, move: Part, advantage: int) -> int:
    """Of the objective above, with respect to this move's logit."""
    log_chosen = (move.number == decision.chosen) * UNIT - move.probability
    entropy = -((move.logit - decision.mean_logit) * move.probability // UNIT)
    evenness = UNIT // decision.move_count - move.probability >> 2
    drift = move.probability * clipped(decision.mean_logit >> 2) >> trainer.settings.drift_halvings
    return (advantage * log_chosen + trainer.entropy_weight * (entropy + evenness) - drift) // UNIT


def damped_policy_rate(network: Network, trainer: Trainer, move: Part, view: Part) -> int:
    of_head = max(step_sensitivity(network.policy_head, view), step_sensitivity(network.policy_head, move))
    sensitivity = max(of_head, fit_sensitivity(move, view))
    return (
        trainer.policy_rate
        * trainer.settings.policy_sensitivity
        // max(sensitivity, trainer.settings.policy_sensitivity)
    )
