"""Search and strategies, one decision at a time. The kernel code is the same that plays whole matches."""

from __future__ import annotations

import threading

from gamedef.backends.machine import Cells
from gamedef.bots.bot import Bot, require_moves
from gamedef.bots.plans import Mind, plan_cells, plan_named
from gamedef.kernel import tallies
from gamedef.kernel.subset import Fault
from gamedef.kernel.thinking import BY_SEARCH
from gamedef.runtime import faults
from gamedef.runtime.game import Game
from gamedef.runtime.view import Move, View


class ThinkingBot(Bot):
    """Made by `bot_named`. It remembers nothing itself, so one can play any number of seats and games."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._ready: tuple[Game, Mind, Cells] | None = None
        self._busy = threading.Lock()

    @property
    def name(self) -> str:
        return self._name

    def prepare(self, game: Game) -> None:
        with self._busy:
            self._mind(game)

    def choose(self, view: View) -> Move:
        return self.rank(view)[0][0]

    def rank(self, view: View) -> list[tuple[Move, float]]:
        """A move's figure is its strategy's mean score, or else the share of the simulations that it drew."""
        require_moves(view)
        if len(view.moves) == 1:
            return [(view.moves[0], 1.0)]
        with self._busy:
            mind, plan = self._mind(view.game)
            cells = mind.machine.copy(view._table.cells)
            try:
                chosen = mind.machine.call("think", cells, *mind.arguments, plan)
            except Fault as fault:
                raise faults.explain(view.game.lowered, fault, cells, 0, 0) from None
            worths = _worths(mind.table, mind.keys[: len(view.moves)])
        ranked = sorted(view.moves, key=lambda move: (move.index != chosen, -worths[move.index]))
        return [(move, worths[move.index]) for move in ranked]

    def _mind(self, game: Game) -> tuple[Mind, Cells]:
        if self._ready is None or self._ready[0] is not game:
            plan = plan_named(game, self._name)
            mind = Mind(game, [plan])
            self._ready = game, mind, mind.machine.copy(plan_cells(game, plan) * game.players)
        return self._ready[1:]


def _worths(table: Cells, nodes: list[int]) -> list[float]:
    visits = {node: table[node + tallies.NODE_VISITS] for node in nodes}
    if table[tallies.METHOD] == BY_SEARCH:
        simulations = max(sum(visits.values()), 1)
        return [visits[node] / simulations for node in nodes]
    return [table[node + tallies.NODE_TOTAL] / max(visits[node], 1) for node in nodes]
