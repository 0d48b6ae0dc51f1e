"""One training step of the learner in floating point, from the formulas and with none of the kernel's code."""

from dataclasses import dataclass

import numpy as np

LEAK = 1 / 8
EVENNESS, VALUE_WEIGHT = 1 / 2, 1 / 4
MEMORY, WEIGHT_DECAY = 64, 1 / 32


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
    magnet_weight: float = 0
    magnet: tuple = (0, 0, 0)
    """Its logits."""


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


def policy_objective(weights, example):
    p = softmax(logits_of(weights, example))
    bonus = example.entropy_weight * (-p @ np.log(p) + EVENNESS * np.log(p).mean())
    pull = example.magnet_weight * p @ np.log(p / softmax(np.array(example.magnet)))
    return example.advantage * np.log(p[example.chosen]) + bonus - pull


def value_objective(weights, example):
    return -VALUE_WEIGHT * ((example.target - value_of(weights, example)) ** 2) / 2


def logit_gradients(weights, example):
    logits = logits_of(weights, example)
    p = softmax(logits)
    bonus = example.entropy_weight * (-p * (logits - p @ logits) + EVENNESS * (1 / len(p) - p))
    strays = logits - example.magnet
    pull = example.magnet_weight * p * (strays - p @ strays)
    return example.advantage * (np.eye(len(p))[example.chosen] - p) + bonus - pull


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
    error = VALUE_WEIGHT * (example.target - value_of(weights, example))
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
