"""The policy's update: for one decision on the tape, the gradient of

    advantage * log p(chosen) + entropy_weight * (entropy + evenness * mean(log p))

Entropy alone can't bring back a move that is all but ruled out, so `mean(log p)` draws each towards even odds.
A tabled position takes a step of magnetic mirror descent in its place.
"""

from gamedef.kernel.learning.gradients import backpropagate, clipped, push_logit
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
            if decision.is_tabled:
                slope = mirror_gradient(tape, trainer, decision, part, advantage)
            else:
                slope = logit_gradient(trainer, decision, part, advantage)
            push_logit(network, trainer.optimiser, part, view, clipped(slope))
        backpropagate(tape, trainer.optimiser, part)


def logit_gradient(trainer: Trainer, decision: Decision, move: Part, advantage: int) -> int:
    """Of the objective above, with respect to this move's logit."""
    log_chosen = (move.number == decision.chosen) * UNIT - move.probability
    entropy = -((move.logit - decision.mean_logit) * move.probability // UNIT)
    evenness = (UNIT // decision.move_count - move.probability) * trainer.settings.evenness // UNIT
    return (advantage * log_chosen + trainer.entropy_weight * (entropy + evenness)) // UNIT


def mirror_gradient(tape: Tape, trainer: Trainer, decision: Decision, move: Part, advantage: int) -> int:
    """In a tabled position. The plain gradient shrinks with a move's odds, so a rare bluff would be slow to return."""
    worth = advantage * UNIT // (tape.parts[decision.chosen].probability + trainer.settings.damping)
    gain = worth * ((move.number == decision.chosen) * UNIT - UNIT // decision.move_count)
    pull = trainer.entropy_weight * move.centred + trainer.settings.magnet_weight * move.stray
    return (gain - pull) // (4 * UNIT)
