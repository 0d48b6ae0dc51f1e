"""The network's backward pass, by hand. `tests/bots/test_gradients.py` holds it to a model in floating point.

A `slope` is the objective's gradient with respect to a logit or a value. What follows from it gathers in each part's
`gradient`, until `backpropagate` hands that to the optimiser for the rows of its features.
"""

from gamedef.kernel.learning.hyperparameters import FIT_HALVINGS
from gamedef.kernel.learning.network import Network, hidden, row_of
from gamedef.kernel.learning.optimiser import POLICY_HEAD, VALUE_HEAD, Optimiser
from gamedef.kernel.learning.tape import NO_PART, Part, Tape
from gamedef.kernel.subset.prelude import *

SLOPE_HALVINGS = 6
"""These keep products, and a batch's sums, within a lane. The optimiser doesn't go by their scale."""


def push_logit(network: Network, optimiser: Optimiser, move: Part, view: Part, slope: int) -> None:
    """The fit doesn't go by the view's share of the move's sum, so what the move will hand on is taken back."""
    push_head(optimiser, POLICY_HEAD, network.policy_head, move, shrunk(slope, SLOPE_HALVINGS))
    slope = shrunk(slope, SLOPE_HALVINGS + FIT_HALVINGS)
    of_move = scaled(hidden(view), slope)
    move.gradient = plus(move.gradient, of_move)
    of_view = scaled(gated(view.sum, minus(move.sum, view.sum)), slope)
    view.gradient = plus(view.gradient, minus(of_view, of_move))


def push_value(network: Network, optimiser: Optimiser, critic: Part, slope: int) -> None:
    push_head(optimiser, VALUE_HEAD, network.value_head, critic, shrunk(slope, SLOPE_HALVINGS))


def push_head(optimiser: Optimiser, place: int, head: Lanes, part: Part, slope: int) -> None:
    part.gradient = plus(part.gradient, scaled(gated(part.sum, head), slope))
    optimiser.gradients[place] = plus(optimiser.gradients[place], scaled(hidden(part), slope))


def backpropagate(tape: Tape, optimiser: Optimiser, part: Part) -> None:
    """Gives the part's gradient to its features' rows, and hands it on to its parent."""
    gradient = part.gradient
    listed = optimiser.listed_count
    for index in range(part.first_feature, part.end_feature):
        row = row_of(tape.features[index])
        optimiser.gradients[row] = plus(optimiser.gradients[row], multiplied(gradient, tape.amounts[index]))
        optimiser.listed[listed] = row  # overwritten if it is listed already, which is cheaper than a branch
        listed += 1 - optimiser.is_listed[row]
        optimiser.is_listed[row] = 1
    optimiser.listed_count = listed
    if part.parent != NO_PART:
        parent = tape.parts[part.parent]
        parent.gradient = plus(parent.gradient, gradient)


def shrunk(slope: int, halvings: int) -> int:
    """Halves round away from zero: over millions of steps, any leaning would move the weights."""
    return slope + (1 << halvings - 1) - (slope < 0) >> halvings


def clipped(error: int) -> int:
    return max(min(error, 8 * UNIT), -8 * UNIT)
