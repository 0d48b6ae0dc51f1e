"""Search and strategies, one decision at a time. The kernel code is the same that plays whole matches."""

from __future__ import annotations

import os
import threading

from gamedef.bots.bot import Bot, require_moves
from gamedef.bots.plans import plan_named, settled
from gamedef.compiled.league import League
from gamedef.compiled.thinking import Plan, Workspace
from gamedef.runtime.game import Game, View, state_behind
from gamedef.runtime.pieces import Move


class ThinkingBot(Bot):
    """Made by `bot_named`. It remembers nothing itself, so one can play any number of seats and games."""

    def __init__(self, name: str, seed: int | None = None) -> None:
        self._name, self._seed = name, seed
        self._ready: tuple[Game, Workspace, Plan] | None = None
        self._busy = threading.Lock()

    @property
    def name(self) -> str:
        return self._name

    def prepare(self, game: Game) -> None:
        with self._busy:
            self._workspace(game)

    def choose(self, view: View) -> Move:
        return self.rank(view)[0][0]

    def rank(self, view: View) -> list[tuple[Move, float]]:
        """A move's figure is its strategy's mean score, or else the share of the simulations that it drew."""
        require_moves(view)
        if len(view.moves) == 1:
            return [(view.moves[0], 1.0)]
        state = state_behind(view)
        with self._busy:
            workspace, plan = self._workspace(view.game)
            chosen, worths = workspace.think(state.world, plan)
        ranked = [(move, worths[state.number_of(move)]) for move in view.moves]
        return sorted(ranked, key=lambda pair: (state.number_of(pair[0]) != chosen, -pair[1]))

    def __reduce__(self) -> tuple[object, ...]:
        return ThinkingBot, (self._name, self._seed)

    def _workspace(self, game: Game) -> tuple[Workspace, Plan]:
        if self._ready is None or self._ready[0] is not game:
            plan = settled(plan_named(game, self._name), League(game.engine, os.cpu_count() or 1), self._seed)
            self._ready = game, Workspace(game.engine, [plan], threading.Event()), plan
        return self._ready[1:]
