"""Times tree search on the first trick of Hearts, here and in OpenSpiel, alternately on one core.

    python benchmarks/search.py [--rounds N] [--simulations N]

A round is a new deal, played at random up to the first trick. Each side then searches for every play of that
trick that offers a choice: gamedef through `Bot.choose`, OpenSpiel through its C++ `ISMCTSBot` with one random
rollout a simulation. Each round gives one ratio of CPU times, and the median is reported.
"""

from __future__ import annotations

import argparse
import random
import time
from statistics import median

import pyspiel
from versus_openspiel import DECKS, processor

from gamedef.bots.bot import RandomBot
from gamedef.bots.roster import bot_named
from gamedef.pipeline import load
from gamedef.runtime.game import Game

TRICK = 4


def gamedef_rate(game: Game, simulations: int, seed: int) -> float:
    bot, state = bot_named(game, f"search:{simulations}"), game.start(seed)
    bot.prepare(game)
    while state.legal_moves[0].action != "play":
        state.apply(RandomBot().choose(state.view(state.to_move)))
    searches, seconds = 0, 0.0
    for _ in range(TRICK):
        view, began = state.view(state.to_move), time.process_time()
        move = bot.choose(view)
        if len(view.moves) > 1:
            searches, seconds = searches + 1, seconds + time.process_time() - began
        state.apply(move)
    return searches * simulations / seconds if searches else 0.0


def openspiel_rate(simulations: int, seed: int) -> float:
    bot = pyspiel.ISMCTSBot(seed, pyspiel.RandomRolloutEvaluator(1, seed), 10.0, simulations)
    state, dice = pyspiel.load_game("hearts").new_initial_state(), random.Random(seed)
    # The first action picks where to pass, and 0 is not to pass at all. Then come the deal and the gifts.
    state.apply_action(direction := dice.randrange(4))
    for _ in range(52 + (12 if direction else 0)):
        state.apply_action(dice.choice(state.legal_actions()))
    searches, seconds = 0, 0.0
    for _ in range(TRICK):
        began = time.process_time()
        action = bot.step(state)
        if len(state.legal_actions()) > 1:
            searches, seconds = searches + 1, seconds + time.process_time() - began
        state.apply_action(action)
    return searches * simulations / seconds if searches else 0.0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=15, help="15 by default")
    parser.add_argument("--simulations", type=int, default=1000, help="for each decision; 1000 by default")
    args = parser.parse_args()
    if args.rounds < 3 or not 10 <= args.simulations <= 100_000:
        parser.error("--rounds must be 3 or more, and --simulations from 10 to 100000")
    game = load(DECKS / "hearts.yaml")
    rates = [
        (gamedef_rate(game, args.simulations, seed), openspiel_rate(args.simulations, seed))
        for seed in range(1, args.rounds + 1)
    ]
    pairs = [pair for pair in rates if all(pair)]
    here, there = map(median, zip(*pairs, strict=True))
    ratios = [one / other for one, other in pairs]
    print(f"Simulations a second on one core of {processor()}")
    print(f"gamedef    {here:10,.0f}\nOpenSpiel  {there:10,.0f}")
    print(
        f"Ratio      {median(ratios):10.1f}  ({min(ratios):.1f} to {max(ratios):.1f} in {len(pairs)} rounds)"
    )


if __name__ == "__main__":
    main()
