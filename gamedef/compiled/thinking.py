"""The built-in bots' way into the kernel: their plans, and the memory in which they think."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from threading import Event

from gamedef.backends.machine import Build, Cells
from gamedef.compiled.engine import Engine
from gamedef.compiled.faults import explain
from gamedef.compiled.learning import LEARNERS, Training, networks
from gamedef.compiled.manifest import StrategyInfo
from gamedef.compiled.world import World
from gamedef.kernel import search_tree
from gamedef.kernel.lanes import UNIT
from gamedef.kernel.learner import RULED_OUT
from gamedef.kernel.network import NETWORK_SIZE
from gamedef.kernel.subset import Fault
from gamedef.kernel.thinking import BY_LEARNING, BY_SEARCH

BOTS = Build(("think", "play_orders"), narrate=False)
"""One build serves single decisions and whole matches, so a game compiles it once."""
CHANCE_WORLDS = 100


@dataclass(frozen=True)
class Plan:
    """With a strategy, search takes only the decisions where it scores no move. With neither, play is random."""

    strategy: str | None = None
    simulations: int = 0
    training: Training | None = None
    """Of the network that makes every decision."""

    def later(self, trainings: int) -> Plan:
        """With the training that is this many after its own, if it has one."""
        own = self.training
        return replace(self, training=own._replace(number=own.number + trainings)) if own else self


def build_for(plans: Sequence[Plan]) -> Build:
    return LEARNERS if any(plan.training for plan in plans) else BOTS


class Workspace:
    """Memory for bots with these plans. It holds nothing between decisions, and serves one thread."""

    def __init__(self, engine: Engine, plans: Sequence[Plan], stop: Event) -> None:
        """Learners that need it are trained now. Setting `stop` raises `CancelledError` in that."""
        self.manifest = manifest = engine.manifest
        self.machine = machine = engine.machine(build_for(plans))
        most_moves = machine.number("MAX_ROWS") * max(manifest.slots, 64)
        nodes = most_moves + max(plan.simulations for plan in plans)
        asks_chance = any(strategy.asks_chance for strategy in filter(None, map(self._strategy, plans)))
        self._keys = machine.buffer(2 * most_moves)
        self._tree = machine.buffer(search_tree.NODES + 2 * nodes * search_tree.NODE_SIZE)
        worlds = machine.worlds(CHANCE_WORLDS if asks_chance else 1)
        self._trainings = trainings = tuple(sorted({plan.training for plan in plans if plan.training}))
        mind = machine.buffer(machine.number("MIND_SIZE") if trainings else 0)
        nets = networks(engine, trainings, stop) if trainings else mind
        self.arguments = (machine.state(), machine.state(), worlds, self._keys, self._tree, mind, nets)

    def seating(self, plans: Sequence[Plan]) -> Cells:
        """A plan for each seat, as `kernel/plans.py` lays them out."""
        cells = []
        for plan in plans:
            strategy = self._strategy(plan)
            number = self.manifest.strategies.index(strategy) if strategy else 0
            cells += [plan != Plan(), plan.simulations, number, bool(strategy and strategy.asks_chance)]
            cells += [1 + self._trainings.index(plan.training) * NETWORK_SIZE if plan.training else 0]
            cells += [bool(strategy and n in strategy.choices) for n in range(len(self.manifest.choices))]
        return self.machine.copy(list(map(int, cells)))

    def think(self, world: World, plan: Plan) -> tuple[int, list[float]]:
        """The number of the move chosen, and a figure for each move on offer.

        That is its strategy's mean score, a learner's odds of making it, or its share of the simulations.
        """
        cells, tree = self.machine.copy(world.cells), self._tree
        try:
            chosen = self.machine.call(
                "think", cells, *self.arguments, self.seating([plan] * self.manifest.players)
            )
        except Fault as fault:
            raise explain(self.manifest, fault, cells, 0, 0) from None
        nodes = self._keys[: world.move_count]
        visits = {node: tree[node + search_tree.NODE_VISITS] for node in nodes}
        if tree[search_tree.METHOD] == BY_LEARNING:
            logits = [tree[node + search_tree.NODE_OFFERS] for node in nodes]
            least = max(logits) - RULED_OUT
            odds = [math.exp((logit - least) / UNIT) if logit > least else 0 for logit in logits]
            total = sum(odds)
            return chosen, [each / total for each in odds]
        if tree[search_tree.METHOD] == BY_SEARCH:
            simulations = max(sum(visits.values()), 1)
            return chosen, [visits[node] / simulations for node in nodes]
        return chosen, [tree[node + search_tree.NODE_TOTAL] / max(visits[node], 1) for node in nodes]

    def _strategy(self, plan: Plan) -> StrategyInfo | None:
        return next((each for each in self.manifest.strategies if each.name == plan.strategy), None)
