"""The policy's update: for one decision on the tape, the gradient of

    advantage * log p(chosen) + entropy_weight * (entropy + evenness * mean(log p)) - magnet_weight * KL(p, magnet)

Entropy alone can't bring back a move that is all but ruled out, so `mean(log p)` draws each towards even odds.
"""

from gamedef.kernel.learning.gradients import backpropagate, push_logit
from gamedef.kernel.learning.network import Network
from gamedef.kernel.learning.tape import NOT_A_MOVE, Decision, Part, Tape
from gamedef.kernel.learning.training_state import Trainer
from gamedef.kernel.subset.prelude import *


def update_policy(tape: Tape, network: Network, trainer: Trainer, decision: Decision, advantage: int) -> None:
    """The view's gradient is left in its part, so that `update_value` goes through those rows once for both."""
    view = tape.parts[decision.view]
    for number in reversed(range(decision.critic + 1, decision.end)):
        part = tape.parts[number]
        if part.move != NOT_A_MOVE:
            push_logit(
                network, trainer.optimiser, part, view, logit_gradient(trainer, decision, part, advantage)
            )
        backpropagate(tape, trainer.optimiser, part)


def logit_gradient(trainer: Trainer, decision: Decision, move: Part, advantage: int) -> int:
    """Of the objective above, with respect to this move's logit."""
    log_chosen = (move.number == decision.chosen) * UNIT - move.probability
    entropy = -((move.logit - decision.mean_logit) * move.probability // UNIT)
    evenness = (UNIT // decision.move_count - move.probability) * trainer.settings.evenness // UNIT
    pull = (decision.mean_stray - move.stray) * move.probability // UNIT * trainer.settings.magnet_weight
    return (advantage * log_chosen + trainer.entropy_weight * (entropy + evenness) + pull) // UNIT
