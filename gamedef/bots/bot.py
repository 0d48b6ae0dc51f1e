"""What a bot is, and the simplest one."""

from __future__ import annotations

from abc import ABC, abstractmethod

from gamedef.runtime.game import Game, View, state_behind
from gamedef.runtime.pieces import Move
from gamedef.source.diagnostics import UsageError


class Bot(ABC):
    @property
    def name(self) -> str:
        """What results call it."""
        return type(self).__name__

    @abstractmethod
    def choose(self, view: View) -> Move:
        """One of `view.moves`. Draw any randomness from `view.luck`, and games will repeat from their seeds."""

    def rank(self, view: View) -> list[tuple[Move, float]]:
        """Every move with a figure for its worth: first the one that `choose` gives, then the next best."""
        chosen = self.choose(view)
        return [(chosen, 1.0), *((move, 0.0) for move in view.moves if move != chosen)]

    def prepare(self, game: Game) -> None:  # noqa: B027
        """Does now whatever would slow the first decision. It may be called from another thread."""


def require_moves(view: View) -> None:
    if not view.moves:
        raise UsageError("This view has no moves to choose from.", "Use `state.view(state.to_move)`.")


class RandomBot(Bot):
    """Picks uniformly, exactly as in a batch of random games."""

    @property
    def name(self) -> str:
        return "random"

    def choose(self, view: View) -> Move:
        require_moves(view)
        state = state_behind(view)
        number = state.world.luck * len(view.moves) >> 32
        return next(move for move in view.moves if state.number_of(move) == number)
