"""One training step of the learner in floating point, from the formulas and with none of the kernel's code."""

from dataclasses import dataclass

import numpy as np

LEAK = 1 / 8
EVENNESS, DAMPING, MAGNET_WEIGHT = 2 / 5, 1 / 10, 1 / 6
MEMORY, WEIGHT_DECAY = 64, 1 / 16


@dataclass
class Example:
    """A decision. Each part is the list of its features' rows, with those of the parts that it carries on from."""

    view: list
    critic: list
    moves: list
    chosen: int
    advantage: float
    entropy_weight: float
    lead: float
    target: float
    magnet: tuple = ()
    """Its logits, which add up to 0. Only a tabled position has any."""


def leaky(sums):
    return np.where(sums > 0, sums, LEAK * sums)


def slope(sums):
    return np.where(sums > 0, 1, LEAK)


def sums_of(weights, example):
    """Of the view, of the critic's input, and of each move."""
    rows = weights["rows"]
    moves = np.array([rows[move].sum(0) for move in example.moves])
    return rows[example.view].sum(0), rows[example.critic].sum(0), moves


def logits_of(weights, example):
    view, _, moves = sums_of(weights, example)
    return leaky(moves) @ weights["policy_head"] + (moves - view) @ leaky(view) / 4


def softmax(logits):
    return np.exp(logits) / np.exp(logits).sum()


def value_of(weights, example):
    _, critic, _ = sums_of(weights, example)
    return leaky(critic) @ weights["value_head"] + weights["lead_weight"][0] * example.lead


def policy_objective(weights, example, played_by):
    """`played_by` has the odds with which the move was drawn, which are held still."""
    logits = logits_of(weights, example)
    if example.magnet:
        centred = logits - logits.mean()
        gain = example.advantage / (played_by[example.chosen] + DAMPING) * centred[example.chosen]
        pull = example.entropy_weight * centred**2 + MAGNET_WEIGHT * (centred - example.magnet) ** 2
        return (gain - pull.sum() / 2) / 4
    p = softmax(logits)
    bonus = example.entropy_weight * (-p @ np.log(p) + EVENNESS * np.log(p).mean())
    return example.advantage * np.log(p[example.chosen]) + bonus


def value_objective(weights, example):
    return -((example.target - value_of(weights, example)) ** 2) / 2


def logit_gradients(weights, example):
    logits = logits_of(weights, example)
    p = softmax(logits)
    chosen = np.eye(len(p))[example.chosen]
    if example.magnet:
        centred = logits - logits.mean()
        gain = example.advantage / (p[example.chosen] + DAMPING) * (chosen - 1 / len(p))
        return (gain - example.entropy_weight * centred - MAGNET_WEIGHT * (centred - example.magnet)) / 4
    bonus = -p * (logits - p @ logits) + EVENNESS * (1 / len(p) - p)
    return example.advantage * (chosen - p) + example.entropy_weight * bonus


def policy_gradient(weights, example):
    found = {name: np.zeros_like(each) for name, each in weights.items()}
    view, _, moves = sums_of(weights, example)
    for rows, move, step in zip(example.moves, moves, logit_gradients(weights, example), strict=True):
        found["policy_head"] += step * leaky(move)
        found["rows"][rows] += step * (slope(move) * weights["policy_head"] + leaky(view) / 4)
        found["rows"][example.view] += step * (slope(view) * (move - view) - leaky(view)) / 4
    return found


def value_gradient(weights, example):
    found = {name: np.zeros_like(each) for name, each in weights.items()}
    _, critic, _ = sums_of(weights, example)
    error = example.target - value_of(weights, example)
    found["value_head"] += error * leaky(critic)
    found["lead_weight"] += error * example.lead
    found["rows"][example.critic] += error * slope(critic) * weights["value_head"]
    return found


def after_steps(row, gradients, rate):
    """RMSProp, with one mean square for the whole row and weight decay."""
    mean_square = 0
    for count, gradient in enumerate(gradients, start=1):
        mean_square += (np.abs(gradient).mean() ** 2 - mean_square) / min(count, MEMORY)
        row = row + rate * (gradient / np.sqrt(mean_square) - WEIGHT_DECAY * row)
    return row
