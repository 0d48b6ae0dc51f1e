"""The kernel's training step, in fixed point and derived by hand, against a model in floating point."""

from dataclasses import replace

import numpy as np
import pytest

import float_model as model
from gamedef.kernel.learning.gradients import SLOPE_HALVINGS
from gamedef.kernel.learning.hyperparameters import Hyperparameters
from gamedef.kernel.learning.network import Network
from gamedef.kernel.learning.optimiser import POLICY_HEAD, VALUE_HEAD
from gamedef.kernel.learning.scratch import Scratch
from gamedef.kernel.learning.tape import NO_PART, NOT_A_MOVE, WHOLE
from gamedef.kernel.learning.training_state import Trainer
from gamedef.kernel.subset.lanes import LANES, UNIT
from gamedef.kernel.subset.records import set_defaults
from tiny import tiny

VIEW = list(range(36))
PARTS = [
    (NO_PART, NOT_A_MOVE, VIEW),
    (0, NOT_A_MOVE, [36, 37]),  # the critic's input
    (0, NOT_A_MOVE, [38, 39]),  # a subject, and two moves about it
    (2, 0, [41, 40]),
    (2, 1, [42, 43]),
    (0, 2, [41, 44]),
]
ROWS = 45


def rows_of(part):
    parent, _, rows = PARTS[part]
    return rows if parent == NO_PART else rows_of(parent) + rows


EXAMPLE = model.Example(VIEW, rows_of(1), [rows_of(n) for n in (3, 4, 5)], 1, 0.8, 0.3, lead=0.6, target=1.2)
MAGNET = (3, -4, 1)


def random_weights(seed):
    normal = np.random.default_rng(seed).normal
    return {
        "rows": np.concatenate(
            [normal(0, 0.05, (len(VIEW), LANES)), normal(0, 0.2, (ROWS - len(VIEW), LANES))]
        ),
        "policy_head": normal(0, 0.15, LANES),
        "value_head": normal(0, 0.15, LANES),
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
            network.weights[row] = fixed(lanes)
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
        if example.magnet:
            decision.is_tabled = 1
            for move, lagged in zip(self.moves, fixed(example.magnet), strict=True):
                key = tape.features[move.end_feature - 1]
                kept = self.trainer.magnet.moves[key]
                kept.key, kept.logit = key, lagged
            machine.call("measure_strays", tape, self.trainer.magnet, decision, 0)

    def gradients(self):
        trainer, example, call = self.trainer, self.example, self.machine.call
        trainer.entropy_weight, advantage, target = fixed(
            [example.entropy_weight, example.advantage, example.target]
        )
        error = target - call("value_of", self.network, self.tape.parts[1], self.decision.lead)
        call("update_policy", self.tape, self.network, trainer, self.decision, advantage)
        call("update_value", self.tape, self.network, trainer, self.decision, error)
        gathered = trainer.optimiser.gradients
        found = {
            "rows": np.array([gathered[row] for row in range(ROWS)]) / WHOLE,
            "policy_head": np.array(gathered[POLICY_HEAD]),
            "value_head": np.array(gathered[VALUE_HEAD]),
        }
        return {name: each * 2**SLOPE_HALVINGS / UNIT for name, each in found.items()}


@pytest.fixture(scope="module")
def machine():
    return tiny().engine.interpreter


def assert_close(found, expected):
    """Each row to 3% of its length, and two of the last places that a lane of a gradient has."""
    rounding = 2 * LANES**0.5 * 2**SLOPE_HALVINGS / UNIT
    for number, (one, other) in enumerate(zip(np.atleast_2d(found), np.atleast_2d(expected), strict=True)):
        assert np.linalg.norm(one - other) <= 0.03 * np.linalg.norm(other) + rounding, number


@pytest.mark.parametrize("head", ["policy", "tabled policy", "value"])
def test_the_models_gradients_are_its_finite_differences(head):
    weights, nudge = random_weights(1), 1e-6
    example = replace(EXAMPLE, magnet=MAGNET if head == "tabled policy" else ())
    played_by = model.softmax(model.logits_of(weights, example))
    objective, gradient = {
        "policy": (lambda: model.policy_objective(weights, example, played_by), model.policy_gradient),
        "value": (lambda: model.value_objective(weights, example), model.value_gradient),
    }[head.split()[-1]]
    for name, expected in gradient(weights, example).items():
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
    "changes",
    [
        pytest.param({"entropy_weight": 0}, id="advantage"),
        pytest.param({"advantage": 0, "entropy_weight": 4}, id="entropy"),
        pytest.param({"advantage": 0, "entropy_weight": 0, "magnet": MAGNET}, id="magnet"),
        pytest.param({"entropy_weight": 2, "magnet": MAGNET}, id="mirror descent"),
        pytest.param({"advantage": -1.1, "chosen": 2, "target": -0.9}, id="all together"),
    ],
)
def test_the_gradients_are_the_models(machine, seed, changes):
    weights, example = random_weights(seed), replace(EXAMPLE, **changes)
    policy, value = model.policy_gradient(weights, example), model.value_gradient(weights, example)
    for name, found in Kernel(machine, weights, example).gradients().items():
        assert_close(found, policy[name] + value[name])


@pytest.mark.parametrize("size", [0.1, 2])
def test_the_optimisers_steps_are_the_models(machine, size):
    """Seventy batches, of gradients that grow. Row 1 is in none of them."""
    kernel, rate = Kernel(machine, weights := random_weights(1), EXAMPLE), 0.01
    network, optimiser = kernel.network, kernel.trainer.optimiser
    batches = np.random.default_rng(1).normal(0, size, (70, LANES)) * np.linspace(1, 3, 70)[:, None]
    for gradient in batches:
        optimiser.gradients[0] = optimiser.gradients[POLICY_HEAD] = fixed(gradient)
        optimiser.listed_count = 1
        machine.call("take_step", optimiser, network, round(rate * UNIT), kernel.trainer.settings)
    for before, after in (
        (weights["rows"][0], network.weights[0]),
        (weights["policy_head"], network.policy_head),
    ):
        assert_close(np.array(after) / UNIT - before, model.after_steps(before, batches, rate) - before)
    assert network.weights[1] == fixed(weights["rows"][1])


@pytest.mark.parametrize("has_ended", [True, False])
def test_each_player_learns_from_their_own_lambda_return(has_ended):
    machine, taught = tiny().engine.interpreter, []
    machine._names["update_policy"] = lambda *args: taught.append(args[-1] / UNIT)
    machine._names["update_value"] = lambda *args: taught.append((args[-2].value + args[-1]) / UNIT)
    tape, trainer = machine.record(Scratch).tape, machine.record(Trainer)
    set_defaults(trainer.settings, Hyperparameters)
    tape.decision_count, trainer.returns[0], trainer.returns[1] = 4, UNIT, -UNIT
    for decision, player, value in zip(tape.decisions, (0, 1, 0, 0), (0.25, 0.125, 0.5, -0.5), strict=False):
        decision.player, decision.value = player, round(value * UNIT)
    machine.call("learn", tape, machine.record(Network), trainer, has_ended)
    # Newest first, each advantage and then its target: the next value, plus 3/4 of the next advantage.
    ended = [1.5, 1, 0.125, 0.625, -1.125, -1, 0.34375, 0.59375]
    assert taught == (ended if has_ended else [-1, -0.5, -0.5, -0.25])
