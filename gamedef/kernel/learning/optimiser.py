"""RMSProp on batches of whole games, with one mean square for each row of weights.

A row's step is as long whatever the size of its gradients, so common and rare features, heads, short and long games
and large and small rewards all learn at one rate. A row that a batch doesn't use is left alone.
"""

from __future__ import annotations

from gamedef.kernel.learning.hyperparameters import Hyperparameters
from gamedef.kernel.learning.network import FEATURE_ROWS, Network
from gamedef.kernel.subset.prelude import *

POLICY_HEAD = FEATURE_ROWS
VALUE_HEAD = FEATURE_ROWS + 1
"""Their places among the rows' gradients."""


class RowHistory(Record):
    steps: int
    mean_square: int


class Optimiser(Record):
    decisions: int
    """In the batch so far."""
    listed_count: int
    listed: Annotated[Array[int], FEATURE_ROWS + 1]
    """The rows that the batch has used."""
    is_listed: Annotated[Array[int], FEATURE_ROWS]
    histories: Annotated[Array[RowHistory], FEATURE_ROWS + 2]
    gradients: Annotated[Array[Lanes], FEATURE_ROWS + 2]


def take_step(optimiser: Optimiser, network: Network, rate: int, settings: Hyperparameters) -> None:
    for index in range(optimiser.listed_count):
        row = optimiser.listed[index]
        optimiser.is_listed[row] = 0
        network.weights[row] = stepped(optimiser, row, network.weights[row], rate, settings)
    network.policy_head = stepped(optimiser, POLICY_HEAD, network.policy_head, rate, settings)
    network.value_head = stepped(optimiser, VALUE_HEAD, network.value_head, rate, settings)
    optimiser.listed_count = 0
    optimiser.decisions = 0


def stepped(optimiser: Optimiser, row: int, weights: Lanes, rate: int, settings: Hyperparameters) -> Lanes:
    """Uses up the row's gradient. Its size is the mean of its lanes', without their signs."""
    gradient = optimiser.gradients[row]
    optimiser.gradients[row] = no_lanes()
    history = optimiser.histories[row]
    history.steps += 1
    length = min(magnitude(gradient), 1 << 24)
    history.mean_square += (length * length - history.mean_square) // min(history.steps, settings.memory)
    usual = isqrt(history.mean_square) + settings.epsilon
    spare = max(highest(usual) - 10, 0)  # places that the product has no room for
    step = halved(multiplied(halved(gradient, spare), (rate << 8) // (usual >> spare)), 8)
    return minus(plus(weights, step), scaled(weights, rate * settings.weight_decay // UNIT))
