"""One training step of the learner in floating point, from the formulas and with none of the kernel's code."""

from dataclasses import dataclass

import numpy as np

LEAK = 1 / 8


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
    """The mean logit is by the probabilities with which the move was drawn, which are held still."""
    logits = logits_of(weights, example)
    log_p = np.log(softmax(logits))
    entropy = -(softmax(logits) @ log_p)
    bonus = example.entropy_weight * (entropy + log_p.mean() / 4)
    return example.advantage * log_p[example.chosen] + bonus - (played_by @ logits) ** 2 / 4096


def value_objective(weights, example):
    return -((example.target - value_of(weights, example)) ** 2) / 2


def logit_gradients(weights, example):
    logits = logits_of(weights, example)
    p = softmax(logits)
    bonus = -p * (logits - p @ logits) + (1 / len(p) - p) / 4
    drift = p * (p @ logits) / 2048
    return example.advantage * (np.eye(len(p))[example.chosen] - p) + example.entropy_weight * bonus - drift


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


def step(weights, example, policy_rate, value_rate, row_uses):
    """How far each weight moves: along the gradients, by the sizes of step in docs/architecture.md."""
    view, critic, moves = sums_of(weights, example)
    likeliest = moves[logits_of(weights, example).argmax()]
    of_head = max(_sensitivity(weights["policy_head"], each) for each in (view, likeliest))
    policy_rate *= 4 / max(4, of_head, ((likeliest - view) ** 2).sum() / 64)
    value_rate *= 3 / max(3, _sensitivity(weights["value_head"], critic))
    policy, value = policy_gradient(weights, example), value_gradient(weights, example)
    policy["rows"][example.view] /= 2 ** max(int(np.log2(len(example.view))) - 4, 0)
    rarity = 0.5 ** (np.maximum(np.log2(row_uses + 1).astype(int) - 7, 0) // 2)
    scales = {"rows": rarity[:, None], "policy_head": 1 / 16, "value_head": 1 / 16, "lead_weight": 1 / 8}
    return {name: scales[name] * (policy_rate * policy[name] + value_rate * value[name]) for name in weights}


def _sensitivity(head, sums):
    return head @ head + leaky(sums) @ leaky(sums) / 16
