"""The network's backward pass, by hand. `tests/bots/test_gradients.py` holds it to a model in floating point.

A `step` is the objective's gradient with respect to a logit or a value, times the learning rate. A head is moved at
once. The rest gathers in each part's `gradient`, until `backpropagate` moves the rows of its features.
"""

from gamedef.kernel.learning.network import FIT_HALVINGS, Network, hidden, row_of
from gamedef.kernel.learning.tape import NO_PART, WHOLE_HALVINGS, Part, Tape
from gamedef.kernel.learning.training_state import Trainer
from gamedef.kernel.subset.prelude import *

HEAD_HALVINGS = 4
"""Of the heads' steps, as every part moves them."""


def push_logit(network: Network, move: Part, view: Part, step: int) -> None:
    """The fit doesn't go by the view's share of the move's sum, so what the move will hand on is taken back."""
    network.policy_head = push_head(network.policy_head, move, step)
    step = (abs(step) + (1 << FIT_HALVINGS - 1) >> FIT_HALVINGS) * (1 if step > 0 else -1)
    of_move = scaled(hidden(view), step)
    move.gradient = plus(move.gradient, of_move)
    of_view = scaled(gated(view.sum, minus(move.sum, view.sum)), step)
    view.gradient = plus(view.gradient, minus(of_view, of_move))


def push_value(network: Network, critic: Part, lead: int, step: int) -> None:
    network.value_head = push_head(network.value_head, critic, step)
    network.lead_weight += (step * lead + 4 * UNIT) // (8 * UNIT)


def push_head(head: Lanes, part: Part, step: int) -> Lanes:
    """Gives the head, moved."""
    part.gradient = plus(part.gradient, scaled(gated(part.sum, head), step))
    return plus(head, scaled(halved(hidden(part), HEAD_HALVINGS), step))


def backpropagate(tape: Tape, network: Network, trainer: Trainer, part: Part) -> None:
    """Moves the part's features along its gradient, and hands that on to its parent.

    A common row's steps shrink as the square root of its uses grows, so that the features of every view don't drown
    those of one card.
    """
    gradient = part.gradient
    rare = highest(trainer.decisions_learned + 4096) - trainer.settings.rare_halvings
    for index in range(part.first_feature, part.end_feature):
        row = row_of(tape.features[index])
        trainer.row_uses[row] += 1
        halvings = WHOLE_HALVINGS + (max(highest(trainer.row_uses[row]) - rare, 0) >> 1)
        step = halved(multiplied(gradient, tape.amounts[index]), halvings)
        network.weights[row] = plus(network.weights[row], step)
    if part.parent != NO_PART:
        parent = tape.parts[part.parent]
        parent.gradient = plus(parent.gradient, gradient)


def step_sensitivity(head: Lanes, part: Part) -> int:
    """About how far one step moves what the head reads from this part. It grows with the weights."""
    weights = halved(head, 2)
    sums = halved(hidden(part), 2 + HEAD_HALVINGS // 2)
    return dot(weights, weights) + dot(sums, sums) << 4


def fit_sensitivity(move: Part, view: Part) -> int:
    """The same for the fit, whose factors train each other. About a quarter of the view's lanes are open."""
    own = halved(minus(move.sum, view.sum), 2 + FIT_HALVINGS)
    return dot(own, own) << 2


def clipped(error: int) -> int:
    return max(min(error, 2 * UNIT), -2 * UNIT)
