"""The kernel's training step, in fixed point and derived by hand, against a model in floating point."""

from dataclasses import replace

import numpy as np
import pytest

import float_model as model
from gamedef.kernel.learning.hyperparameters import Hyperparameters
from gamedef.kernel.learning.network import Network
from gamedef.kernel.learning.scratch import Scratch
from gamedef.kernel.learning.tape import NO_PART, NOT_A_MOVE
from gamedef.kernel.learning.training_state import Trainer
from gamedef.kernel.subset.lanes import LANES, UNIT
from gamedef.kernel.subset.records import set_defaults
from tiny import tiny

VIEW = list(range(36))
PARTS = [
    (NO_PART, NOT_A_MOVE, VIEW),
    (0, NOT_A_MOVE, [36, 37]),  # the critic's input
    (0, NOT_A_MOVE, [38, 39]),  # a subject, and two moves about it
    (2, 0, [40, 41]),
    (2, 1, [42, 43]),
    (0, 2, [44, 41]),
]
ROWS = 45
ROW_USES = np.array([{1: 3000, 38: 600, 42: 3000}.get(row, 0) for row in range(ROWS)])


def rows_of(part):
    parent, _, rows = PARTS[part]
    return rows if parent == NO_PART else rows_of(parent) + rows


EXAMPLE = model.Example(VIEW, rows_of(1), [rows_of(n) for n in (3, 4, 5)], 1, 0.8, 0.3, lead=0.6, target=1.2)


def random_weights(seed, head_size=0.15):
    normal = np.random.default_rng(seed).normal
    return {
        "rows": np.concatenate(
            [normal(0, 0.05, (len(VIEW), LANES)), normal(0, 0.2, (ROWS - len(VIEW), LANES))]
        ),
        "policy_head": normal(0, head_size, LANES),
        "value_head": normal(0, head_size, LANES),
        "lead_weight": np.array([0.4]),
    }


def fixed(numbers):
    return tuple(round(each * UNIT) for each in numbers)


class Kernel:
    """Holds the decision above on its tape, as `explore` would leave it."""

    def __init__(self, machine, weights, example):
        self.machine, self.example = machine, example
        self.network = network = machine.record(Network)
        self.trainer, scratch = machine.record(Trainer), machine.record(Scratch)
        set_defaults(self.trainer.settings, Hyperparameters)
        self.tape = tape = scratch.tape
        network.policy_head, network.value_head = fixed(weights["policy_head"]), fixed(weights["value_head"])
        (network.lead_weight,) = fixed(weights["lead_weight"])
        for row, lanes in enumerate(weights["rows"]):
            network.weights[row], self.trainer.row_uses[row] = fixed(lanes), int(ROW_USES[row])
        for number, (parent, move, rows) in enumerate(PARTS):
            machine.call("open_part", tape, parent, move)
            for row in rows:
                machine.call("feature", scratch, row)
            machine.call("close_part", tape, network, part := tape.parts[number])
            part.logit = machine.call("logit_of", network, part, tape.parts[0])
        self.moves = [tape.parts[number] for number in (3, 4, 5)]
        self.decision = decision = tape.decisions[0]
        decision.critic, decision.end, decision.move_count = 1, len(PARTS), len(self.moves)
        machine.call("sample_softmax", tape, decision, max(move.logit for move in self.moves), 0)
        decision.chosen, decision.lead = self.moves[example.chosen].number, round(example.lead * UNIT)

    def weights(self):
        network = self.network
        found = {
            "rows": [network.weights[row] for row in range(ROWS)],
            "policy_head": network.policy_head,
            "value_head": network.value_head,
            "lead_weight": [network.lead_weight],
        }
        return {name: np.array(each) / UNIT for name, each in found.items()}

    def step(self, policy_rate, value_rate):
        before, trainer, example = self.weights(), self.trainer, self.example
        trainer.policy_rate, trainer.value_rate = fixed([policy_rate, value_rate])
        trainer.entropy_weight, advantage, target = fixed(
            [example.entropy_weight, example.advantage, example.target]
        )
        self.machine.call("update_policy", self.tape, self.network, trainer, self.decision, advantage)
        self.machine.call("update_value", self.tape, self.network, trainer, self.decision, target)
        return {name: each - before[name] for name, each in self.weights().items()}


@pytest.fixture(scope="module")
def machine():
    return tiny().engine.interpreter


def assert_close(found, expected):
    """Each row to 3% of its length. A head gets 6%, as its step sees the hidden layer rounded to 64ths."""
    for name in expected:
        share = 0.06 if name.endswith("head") else 0.03
        pairs = zip(np.atleast_2d(found[name]), np.atleast_2d(expected[name]), strict=True)
        for number, (one, other) in enumerate(pairs):
            assert np.linalg.norm(one - other) <= share * np.linalg.norm(other) + 8 / UNIT, (name, number)


@pytest.mark.parametrize("head", ["policy", "value"])
def test_the_models_gradients_are_its_finite_differences(head):
    weights, nudge = random_weights(1), 1e-6
    played_by = model.softmax(model.logits_of(weights, EXAMPLE))
    objective, gradient = {
        "policy": (lambda: model.policy_objective(weights, EXAMPLE, played_by), model.policy_gradient),
        "value": (lambda: model.value_objective(weights, EXAMPLE), model.value_gradient),
    }[head]
    for name, expected in gradient(weights, EXAMPLE).items():
        for index in np.ndindex(expected.shape):
            weights[name][index] += nudge
            above = objective()
            weights[name][index] -= 2 * nudge
            below = objective()
            weights[name][index] += nudge
            assert (above - below) / (2 * nudge) == pytest.approx(expected[index], abs=1e-8)


def test_the_forward_pass_is_the_models(machine):
    kernel = Kernel(machine, weights := random_weights(1), EXAMPLE)
    logits = model.logits_of(weights, EXAMPLE)
    assert [move.logit / UNIT for move in kernel.moves] == pytest.approx(logits, abs=0.005)
    assert [move.probability / UNIT for move in kernel.moves] == pytest.approx(
        model.softmax(logits), abs=0.005
    )
    value = machine.call("value_of", kernel.network, kernel.tape.parts[1], kernel.decision.lead)
    assert value / UNIT == pytest.approx(model.value_of(weights, EXAMPLE), abs=0.005)


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize(
    "changes, rates, head_size",
    [
        pytest.param({"entropy_weight": 0}, (0.05, 0), 0.15, id="advantage"),
        pytest.param({"advantage": 0, "entropy_weight": 2}, (0.05, 0), 0.15, id="entropy"),
        pytest.param({}, (0, 0.05), 0.15, id="value"),
        pytest.param({"advantage": -1.1, "chosen": 2, "target": -0.3}, (0.05, 0.02), 0.15, id="all together"),
        pytest.param({"target": 0}, (0.05, 0.05), 0.5, id="damped by large weights"),
    ],
)
def test_a_step_is_the_models(machine, seed, changes, rates, head_size):
    weights, example = random_weights(seed, head_size), replace(EXAMPLE, **changes)
    expected = model.step(weights, example, *rates, ROW_USES)
    assert np.abs(expected["rows"]).max() > 500 / UNIT
    assert_close(Kernel(machine, weights, example).step(*rates), expected)


def test_the_pull_on_the_mean_logit_is_the_models(machine):
    """It is tiny, so it is seen only alone and at a huge rate. Its steps don't add up to 0 over the moves."""
    weights, example = random_weights(1), replace(EXAMPLE, advantage=0, entropy_weight=0)
    weights["policy_head"] += 0.2
    expected = model.step(weights, example, 20, 0, ROW_USES)
    assert np.abs(expected["rows"]).max() > 500 / UNIT
    assert_close(Kernel(machine, weights, example).step(20, 0), expected)


@pytest.mark.parametrize("has_ended", [True, False])
def test_each_player_learns_from_their_own_lambda_return(has_ended):
    machine, taught = tiny().engine.interpreter, []
    machine._names["update_policy"] = lambda *args: taught.append(args[-1] / UNIT)
    machine._names["update_value"] = lambda *args: taught.append(args[-1] / UNIT)
    tape, trainer = machine.record(Scratch).tape, machine.record(Trainer)
    set_defaults(trainer.settings, Hyperparameters)
    tape.decision_count, trainer.games_begun, trainer.returns[0], trainer.returns[1] = 4, 100, UNIT, -UNIT
    for decision, player, value in zip(tape.decisions, (0, 1, 0, 0), (0.25, 0.125, 0.5, -0.5), strict=False):
        decision.player, decision.value = player, round(value * UNIT)
    machine.call("learn", tape, machine.record(Network), trainer, has_ended)
    # Newest first, each advantage and then its target: the next value, plus 3/4 of the next advantage.
    ended = [1.5, 1, 0.125, 0.625, -1.125, -1, 0.34375, 0.59375]
    assert taught == (ended if has_ended else [-1, -0.5, -0.5, -0.25])
