"""What a bot is, and the simplest one."""

from __future__ import annotations

from abc import ABC, abstractmethod

from gamedef.runtime.view import Move, View


class Bot(ABC):
    @abstractmethod
    def choose(self, view: View) -> Move:
        """One of `view.moves`. Draw any randomness from `view.luck`, and games will repeat from their seeds."""


class RandomBot(Bot):
    """Picks uniformly, exactly as in a batch of random games."""

    def choose(self, view: View) -> Move:
        index = view.luck * len(view.moves) >> 32
        return next(move for move in view.moves if move.index == index)
