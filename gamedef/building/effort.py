"""Chooses the bot and the number of games, so that a search takes about as long at any game.

The work is reckoned from a few random games, never from a clock, so a seed finds the same list on any machine.
"""

from __future__ import annotations

import math
from statistics import fmean

from gamedef.bots.plans import plan_named
from gamedef.playtest.running.matches import play_matches
from gamedef.runtime.game import Game

GAMES, USUAL_POOL, MOST_GAMES = 12_000, 20, 50_000
"""A search's games for a pool of that many cards. They grow with the root of a larger one."""
FEWEST_GAMES, CHEAP = 3_000, 4
"""Long games are played less often, down to this number; short ones up to this many times as often."""
FEWEST_SIMULATIONS, MOST_SIMULATIONS = 8, 32
WORK = 600_000_000
"""The decisions that a search's bots may imagine."""
LONGEST_PLAYOUT = 1000
TRIALS = 6


def usual_effort(game: Game, cards: int) -> tuple[str, int]:
    """For a table of the rivals, and a pool of so many cards."""
    trials = play_matches(game, ["random"], seed=0, first=0, count=TRIALS)
    playouts = fmean(each.real_choices * min(each.decisions / 2, LONGEST_PLAYOUT) for each in trials)
    affordable = WORK / max(playouts * (game.manifest.slots // 64 + 1), 1)
    wanted = min(GAMES * math.sqrt(max(cards / USUAL_POOL, 1)), MOST_GAMES)
    simulations = min(max(int(affordable / wanted), FEWEST_SIMULATIONS), MOST_SIMULATIONS)
    games = int(round(min(max(affordable / simulations, FEWEST_GAMES), CHEAP * wanted), -3))
    return "smart" if plan_named(game, "smart").strategy else f"search:{simulations}", games
