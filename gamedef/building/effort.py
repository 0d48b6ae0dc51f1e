"""Chooses the bot and the number of games, so that a search takes about as long at any game.

The work is reckoned from a few random games, never from a clock, so a seed finds the same list on any machine.
"""

from __future__ import annotations

import math
from statistics import fmean

from gamedef.bots.plans import can_play_here, plan_named
from gamedef.playtest.running.matches import play_matches
from gamedef.runtime.game import Game

GAMES, USUAL_POOL, MOST_GAMES = 12_000, 20, 50_000
"""A search's games for a pool of that many cards. They grow with the root of a larger one."""
FEWEST_GAMES, CHEAP = 3_000, 4
"""Long games are played less often, down to this number; quick ones up to this many times as often."""
LEARNER, LEARNABLE = "learned#1", 400
"""A larger pool is too much to learn, and to compile for every round."""
LARGE_POOL, BRIEF_LEARNER = 100, "learned:0.5#1"
"""With more cards than this, compiling and training take most of the time, so there is less of both."""
LEARNER_WORK = 16_000_000
"""The moves that it may weigh in a search."""
FEWEST_SIMULATIONS, MOST_SIMULATIONS = 8, 32
SEARCH_WORK = 500_000_000
"""The decisions that a searching bot may imagine."""
LONGEST_PLAYOUT = 1000
TRIALS = 6


def usual_effort(game: Game, cards: int, bot: str | None) -> tuple[str, int]:
    """For a table of the rivals, a pool of so many cards, and the bot that was asked for, if any."""
    trials = play_matches(game, ["random"], seed=0, first=0, count=TRIALS)
    words = game.manifest.slots // 64 + 1
    wanted = min(GAMES * math.sqrt(max(cards / USUAL_POOL, 1)), MOST_GAMES)
    playouts = words * fmean(each.real_choices * min(each.decisions / 2, LONGEST_PLAYOUT) for each in trials)
    searches = SEARCH_WORK / max(playouts, 1)
    simulations = min(max(int(searches / wanted), FEWEST_SIMULATIONS), MOST_SIMULATIONS)
    if not bot and game.manifest.choices and cards <= LEARNABLE and can_play_here(LEARNER):
        bot = BRIEF_LEARNER if cards > LARGE_POOL else LEARNER
    bot = bot or ("smart" if plan_named(game, "smart").strategy else f"search:{simulations}")
    if plan_named(game, bot).training:
        affordable = LEARNER_WORK / max(words * fmean(each.offered for each in trials), 1)
    else:
        affordable = searches / simulations
    return bot, int(round(min(max(affordable, FEWEST_GAMES), CHEAP * wanted), -3))


def usual_challenges(cards: int) -> tuple[int, int]:
    """The most lists that are built to beat the last, and the rounds of each."""
    return (2, 3) if cards > LARGE_POOL else (3, 4)
