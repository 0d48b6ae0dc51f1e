"""Declare a card game in YAML; check it, play it and balance it.

docs/python.md describes these names. Each is imported when first used, so that the command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gamedef.bots.bot import Bot, RandomBot
    from gamedef.bots.roster import bot_named
    from gamedef.pipeline import load
    from gamedef.playtest.simulation import Summary, simulate
    from gamedef.runtime.faults import PlayError
    from gamedef.runtime.game import Game
    from gamedef.runtime.narration import Line
    from gamedef.runtime.state import IllegalMove, State
    from gamedef.runtime.view import Card, Move, Refusal, View, Zone
    from gamedef.source.diagnostics import Diagnostic, GameError, UsageError

__all__ = [
    "Bot",
    "Card",
    "Diagnostic",
    "Game",
    "GameError",
    "IllegalMove",
    "Line",
    "Move",
    "PlayError",
    "RandomBot",
    "Refusal",
    "State",
    "Summary",
    "UsageError",
    "View",
    "Zone",
    "bot_named",
    "load",
    "simulate",
]

_HOMES = (
    "source.diagnostics",
    "runtime.faults",
    "runtime.view",
    "runtime.state",
    "pipeline",
    "bots.bot",
    "bots.roster",
    "playtest.simulation",
)


def __getattr__(name: str) -> object:
    if name in __all__:
        for home in _HOMES:
            if found := getattr(import_module(f"{__name__}.{home}"), name, None):
                return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
