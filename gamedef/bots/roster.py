"""Bots by the names that `--seats` takes."""

from __future__ import annotations

from gamedef.bots.bot import Bot, RandomBot
from gamedef.runtime.game import Game
from gamedef.source.diagnostics import UsageError


def bot_named(game: Game, name: str) -> Bot:
    if name == "random":
        return RandomBot()
    raise UsageError(f"There is no bot called `{name}`.", "Use random.")
