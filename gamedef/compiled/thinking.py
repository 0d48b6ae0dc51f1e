"""The built-in bots' way into the kernel: their plans, and the memory in which they think."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from threading import Event

from gamedef.backends.machine import Build
from gamedef.compiled.agendas import Agenda, write_rules, write_vocabulary
from gamedef.compiled.engine import Engine
from gamedef.compiled.faults import explain
from gamedef.compiled.learning import LEARNERS, Training, networks
from gamedef.compiled.manifest import StrategyInfo
from gamedef.compiled.vocabulary import vocabulary_of
from gamedef.compiled.world import World
from gamedef.kernel.learning.hyperparameters import RULED_OUT
from gamedef.kernel.learning.lookahead_features import Lookahead
from gamedef.kernel.learning.network import Network
from gamedef.kernel.learning.scratch import Scratch
from gamedef.kernel.matches.bot_decision import BY_LEARNING, BY_SEARCH, Bot
from gamedef.kernel.search.plans import Seating
from gamedef.kernel.search.search_tree import Tree
from gamedef.kernel.subset.lanes import UNIT
from gamedef.kernel.subset.primitives import Fault
from gamedef.kernel.subset.records import Array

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
    agenda: Agenda = ()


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
        self._trainings = trainings = tuple(sorted({plan.training for plan in plans if plan.training}))
        base, world = machine.state(), machine.state()
        self.bot = Bot(
            base,
            world,
            machine.worlds(CHANCE_WORLDS if asks_chance else 1),
            machine.record(Tree, 2 * nodes),
            Lookahead(world, base),
            machine.array(Network, networks(engine, trainings, stop) if trainings else 0),
            machine.array(Scratch, 1 if trainings else 0),
        )
        self._seated: dict[Plan, Seating] = {}

    def seatings(self, seatings: Sequence[Sequence[Plan]]) -> Array[Seating]:
        """The kernel's form of these, each a plan for every seat."""
        made = self.machine.array(Seating, len(seatings))
        for plans, seating in zip(seatings, made, strict=True):
            for plan, seat in zip(plans, seating.plans, strict=True):
                seat.thinks, seat.simulations = plan != Plan(), plan.simulations
                if plan.training:
                    seat.has_network, seat.network = True, self._trainings.index(plan.training)
                if plan.agenda:
                    write_vocabulary(seat.agenda, vocabulary_of(self.manifest))
                    write_rules(seat.agenda, vocabulary_of(self.manifest), plan.agenda)
                if strategy := self._strategy(plan):
                    seat.strategy = self.manifest.strategies.index(strategy)
                    seat.asks_chance = strategy.asks_chance
                    for choice in strategy.choices:
                        seat.takes_choice[choice] = True
        return made

    def think(self, world: World, plan: Plan) -> tuple[int, list[float]]:
        """The number of the move chosen, and a figure for each move on offer.

        That is its strategy's mean score, a learner's odds of making it, or its share of the simulations.
        """
        if plan not in self._seated:
            self._seated[plan] = self.seatings([[plan] * self.manifest.players])[0]
        cells, tree = self.machine.copy(world.cells), self.bot.tree
        try:
            chosen = self.machine.call("think", cells, self.bot, self._seated[plan].plans[0])
        except Fault as fault:
            raise explain(self.manifest, fault, cells, 0, 0) from None
        roots = [tree.roots[index] for index in range(world.move_count)]
        nodes = [tree.nodes[root] for root in roots]
        if tree.method == BY_LEARNING:
            logits = [node.logit for node in nodes]
            least = max(logits) - RULED_OUT
            odds = [math.exp((logit - least) / UNIT) if logit > least else 0 for logit in logits]
            total = sum(odds)
            return chosen, [each / total for each in odds]
        if tree.method == BY_SEARCH:
            simulations = max(sum(tree.nodes[root].visits for root in set(roots)), 1)
            return chosen, [node.visits / simulations for node in nodes]
        return chosen, [node.total / max(node.visits, 1) for node in nodes]

    def _strategy(self, plan: Plan) -> StrategyInfo | None:
        return next((each for each in self.manifest.strategies if each.name == plan.strategy), None)
