"""Measures the bot `learned`, with the default training.

python benchmarks/learner.py targets     against each game's yardsticks, once for each of --seeds
python benchmarks/learner.py shipped     every shipped game, against `smart` and against `search:200`
python benchmarks/learner.py pokers      exploitability at Kuhn and Leduc poker, computed by OpenSpiel

Names of games may follow. `--single` spares the league, and `--set trace_decay=0.9` tries another hyperparameter.
"""

from __future__ import annotations

import argparse
import math
import time
from collections import Counter
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from statistics import fmean, pvariance

from gamedef.bots.plans import first_training, name_of, plan_named
from gamedef.bots.roster import bot_named
from gamedef.compiled.league import League
from gamedef.compiled.learning import BEST, LEARNERS, learn
from gamedef.compiled.totals import WHOLE_WIN
from gamedef.definitions.files.headers import shipped_games
from gamedef.kernel.learning.hyperparameters import Hyperparameters
from gamedef.kernel.subset.lanes import UNIT
from gamedef.pipeline import load
from gamedef.playtest.running.matches import play_matches
from gamedef.runtime.game import Game, State, View

DECKS = Path(__file__).parent / "openspiel"
GAMES = Path(__file__).parent / "games"
TARGETS = {
    "kingdom": (GAMES / "kingdom.yaml", 2, 1000, {"money": 0.80, "smithy": 0.65, "witch": 0.48}),
    "belfry": (GAMES / "belfry" / "belfry.yaml", 2, 1000, {"veteran": 0.52}),
    "pig": (GAMES / "pig.yaml", 2, 20_000, {"hold_at_20": 0.52}),
    "villains": ("villains", 4, 4000, {"greedy": 0.37}),
    "villain-clans": ("villain-clans", 4, 600, {"good_memory": 0.53}),
    "hearts": (DECKS / "hearts.yaml", 4, 2000, {"search:200": 0.30}),
    "claytown": (GAMES / "held-out" / "claytown.yaml", 3, 900, {"potter": 1 / 3}),
    "gold-pan": (GAMES / "held-out" / "gold-pan.yaml", 2, 4000, {"outfitter": 0.5}),
}
"""The file, the players, the games of a bout, and the least share against each rival. Tune on no held-out game."""
POKER_ACTIONS = {
    "kuhn-poker": {"check": 0, "fold": 0, "bet": 1, "call": 1},
    "leduc-poker": {"fold": 0, "check": 1, "call": 1, "bet": 2, "raise": 2},
}
LEEWAY = 0.02
TOGETHER = ("blackjack", "delve", "klondike", "lanterns")
"""Games in which the players are not against each other."""
RANKS = ["jack", "queen", "king"]


def trained(game: Game, args: argparse.Namespace, seed: int | None = None) -> tuple[str, str]:
    """The name of the bot that plays for this seed, and a line that says what it took."""
    game.engine.native(LEARNERS)
    began, bot, plan = time.process_time(), args.bot, plan_named(game, args.bot)
    if plan.training:
        training = first_training(plan.training, seed)
        if not args.single and plan.training.number == BEST:
            training = League(game.engine).champion(training)
        learn([(game.engine, training)])
        bot = name_of(training)
    return bot, f"{game.name:15} {bot:13} ready in {time.process_time() - began:4.1f} s"


@dataclass
class Bout:
    """One `bot` at a table of `rival`s, moving round the seats."""

    game: Game
    bot: str
    rival: str
    won: list[float] = field(default_factory=list)
    fair: list[float] = field(default_factory=list)
    """What a player wins on average: at this table or, where all win together, at one of rivals alone."""

    def play_on(self, games: int = 0) -> None:
        players, first = self.game.players, len(self.won)
        count = games or players * (1 + min(first // 8, 500))
        play = partial(play_matches, self.game, seed=1, first=first, count=count)
        records = play([self.bot, *[self.rival] * (players - 1)], rotate=True)
        if self.game.name in POKER_ACTIONS:  # Chips count, not pots: to win or lose an ante is 1 or 0.
            self.won += [(1 + r.scores[r.index % players]) / 2 for r in records]
            self.fair += [1 / 2] * count
            return
        self.won += [r.share / WHOLE_WIN * (1 + r.index % players in r.winners) for r in records]
        usual = play([self.rival]) if self.game.name in TOGETHER else records
        self.fair += [r.share / WHOLE_WIN * len(r.winners) / players for r in usual]

    @property
    def lead(self) -> float:
        return fmean(self.won) - fmean(self.fair)

    @property
    def error(self) -> float:
        """At 95%, and as if one more game had gone the other way."""
        leads = [won - fair for won, fair in zip(self.won, self.fair, strict=True)]
        return 1.96 * math.sqrt((pvariance(leads) + 1 / len(leads)) / len(leads))

    def __str__(self) -> str:
        share = f"{fmean(self.won):.1%} ± {100 * self.error:.1f}"
        return f"{self.rival}: {share} of {len(self.won):,} (fair {fmean(self.fair):.1%})"


def settled(bout: Bout, seconds: float) -> Bout:
    """Plays until it is plain on which side of the leeway the bot is, or the time is up."""
    bout.play_on()
    began = time.process_time()
    while time.process_time() - began < seconds and abs(bout.lead + LEEWAY) < 1.5 * bout.error:
        bout.play_on()
    return bout


def targets(args: argparse.Namespace) -> None:
    for name in args.games or TARGETS:
        path, players, games, wanted = TARGETS[name]
        game, met = load(path, players=players, backend="native"), 0
        for seed in args.seeds:
            bot, ready = trained(game, args, seed)
            bouts = [Bout(game, bot, rival) for rival in wanted]
            for bout in bouts:
                bout.play_on(games)
            met += all(fmean(bout.won) >= wanted[bout.rival] for bout in bouts)
            print(ready, *bouts, sep="; ", flush=True)
        print(f"{name}: {met} of {len(args.seeds)} seeds reach {wanted}")


def verdict_on(bouts: list[Bout]) -> str:
    if any(each.lead < -LEEWAY for each in bouts):
        return "BEHIND" if any(each.lead + each.error < -LEEWAY for each in bouts) else "BEHIND, in doubt"
    return "holds" if all(each.lead - each.error >= -LEEWAY for each in bouts) else "holds, in doubt"


def shipped(args: argparse.Namespace) -> None:
    """Search is tried only where it matters: a bot that is behind `smart` has failed already."""
    names, verdicts = args.games or list(shipped_games()), Counter[str]()
    for name in names:
        game = load(name, backend="native")
        (bot, ready), bouts = trained(game, args), list[Bout]()
        for rival in {plan_named(game, rival): rival for rival in ("smart", "search:200")}.values():
            if all(each.lead >= -LEEWAY for each in bouts):
                bouts.append(settled(Bout(game, bot, rival), args.seconds))
        verdicts[verdict := verdict_on(bouts)] += 1
        print(ready, *bouts, verdict, sep="; ", flush=True)
    held, doubted = verdicts["holds"] + verdicts["holds, in doubt"], verdicts["holds, in doubt"]
    print(f"Within {100 * LEEWAY:.0f} points of a fair share, or better, at {held} of {len(names)} games")
    print(f"At {doubted} of those, the interval reaches further down")


@cache
def information_states(game: Game) -> dict[str, View]:
    """Walks our tree beside OpenSpiel's for every deal, and gives our view for each of their states."""
    import pyspiel

    views: dict[str, View] = {}

    def walk(ours: State, other: pyspiel.State, cards: list[int]) -> None:
        while other.is_chance_node():
            other = other.child(cards[0])
            cards = cards[1:]
        if ours.to_move is None:
            return
        if (key := other.information_state_string()) not in views:
            views[key] = ours.view(ours.to_move)
        for move in ours.legal_moves:
            after = ours.copy()
            after.apply(move)
            walk(after, other.child(POKER_ACTIONS[game.name][move.label.split()[0]]), cards)

    deals = {}
    for index in range(1500):
        state = game.start(1, index=index)
        shown = state.view(None)
        names = [
            zone.cards[-1].name for zone in (shown.zone("hand", 1), shown.zone("hand", 2), shown.zone("deck"))
        ]
        deals[tuple(names)] = state
    deck = sorted({name for names in deals for name in names}, key=lambda n: (RANKS.index(n.split()[0]), n))
    theirs = pyspiel.load_game(game.name.replace("-", "_"))
    for names, state in deals.items():
        walk(state, theirs.new_initial_state(), [deck.index(name) for name in names])
    return views


def exploitability(game: Game, bot: str) -> float:
    """Of the bot's odds, copied into a table of OpenSpiel's. That fails if some deal never came up."""
    import pyspiel

    player, actions = bot_named(game, bot), POKER_ACTIONS[game.name]
    table = {
        key: [(actions[move.label.split()[0]], odds) for move, odds in player.rank(view)]
        for key, view in information_states(game).items()
    }
    return float(pyspiel.exploitability(pyspiel.load_game(game.name.replace("-", "_")), table))


def pokers(args: argparse.Namespace) -> None:
    for name in args.games or POKER_ACTIONS:
        game = load(DECKS / f"{name}.yaml")
        for seed in args.seeds:
            bot, ready = trained(game, args, seed)
            print(ready, f"{exploitability(game, bot):.4f} chips a game", flush=True)


def set_hyperparameter(setting: str) -> None:
    """A value with a point in it is taken as so many UNITs."""
    name, _, value = setting.partition("=")
    getattr(Hyperparameters, name)
    setattr(Hyperparameters, name, round(float(value) * UNIT) if "." in value else int(value))


if __name__ == "__main__":
    checks = {check.__name__: check for check in (targets, shipped, pokers)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("check", choices=checks)
    parser.add_argument("games", nargs="*", help="only these")
    parser.add_argument("--seeds", type=int, nargs="+", default=[None])
    parser.add_argument("--single", action="store_true", help="a seed's first training, with no league")
    parser.add_argument("--set", type=set_hyperparameter, action="append", metavar="NAME=VALUE")
    parser.add_argument("--bot", default="learned")
    parser.add_argument(
        "--seconds", type=float, default=30, help="for `shipped`: the most against each rival"
    )
    arguments = parser.parse_args()
    checks[arguments.check](arguments)
