"""Bots by the names that `--seats` takes."""

from __future__ import annotations

from gamedef.bots.bot import Bot, RandomBot
from gamedef.bots.plans import Plan, plan_named
from gamedef.bots.thinker import ThinkingBot
from gamedef.runtime.game import Game


def bot_named(game: Game, name: str) -> Bot:
    """`random`, `search`, `search:N`, `smart` or a strategy. Raises `UsageError` for any other name.

    Nothing is compiled until the bot first has a choice to make, or is told to `prepare`.
    """
    return RandomBot() if plan_named(game, name) == Plan() else ThinkingBot(name)
