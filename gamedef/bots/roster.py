"""Bots by the names that `--seats` takes."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from gamedef.bots.bot import Bot, RandomBot
from gamedef.bots.plans import Plan, plan_named, settled
from gamedef.bots.thinker import ThinkingBot
from gamedef.compiled.league import League
from gamedef.compiled.learning import learn
from gamedef.runtime.game import Game


def bot_named(game: Game, name: str, seed: int | None = None) -> Bot:
    """`random`, `search`, `search:N`, `smart`, `learned`, `learned:N` or a strategy.

    Any other name raises `UsageError`. Nothing is compiled or learned until the bot first has a choice to make,
    or is told to `prepare`. With a `seed`, a learner is the one that a command with that `--seed` seats.
    """
    return RandomBot() if plan_named(game, name) == Plan() else ThinkingBot(name, seed)


def learn_to_play(
    game: Game,
    names: Iterable[str],
    jobs: int = 1,
    progress: Callable[[float], None] | None = None,
    seed: int | None = None,
) -> None:
    """Trains the learners among these bots now, on `jobs` threads, rather than at their first decisions."""
    plans = [settled(plan_named(game, name), League(game.engine, jobs, progress), seed) for name in names]
    learn([(game.engine, plan.training) for plan in plans if plan.training], jobs, progress)
