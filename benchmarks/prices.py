"""How well a playtest finds mispriced cards. Usage: python benchmarks/prices.py plants|twins|belfry|growth [RUNS] [BOT]

plants  In games made at random: how many planted cards and combos are named, and how many others.
twins   In games whose cards of one price differ only by name: how many runs tell any apart, or find a combo.
belfry  What is named in Belfry, with other trainings each time.
growth  The time for ten times the kinds of card, and the precision.

Only the cards' experiments are played, as they would be for a playtest of 20,000 games.
"""

import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from gamedef.playtest.pricing.appraisal import RISK, appraise
from gamedef.playtest.pricing.appraiser import Appraiser
from gamedef.playtest.report import plan_study
from gamedef.playtest.running.bot_selection import prepare

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from planted_games import SHAPES, planted

BELFRY = Path(__file__).parent / "games/belfry/belfry.yaml"


def laboratory(path, bot, seed):
    study, _ = prepare(plan_study(path, seats=[bot]), seed, 1, lambda step, done: None)
    return Appraiser(seed).laboratory(study.settings[0].lineup)


def named(appraisal):
    names = [kind.name for kind in appraisal.market.manifest.kinds]
    found = {(each.standing, names[kind]) for kind, each in appraisal.values.items() if each.standing}
    return found | {("combo", *sorted(names[kind] for kind in pair)) for pair in appraisal.combos}


def plants(folder, runs, bot):
    counts = Counter()
    for seed in range(1, runs + 1):
        game = planted(folder, shape := SHAPES[seed % len(SHAPES)], 100 + seed)
        found = named(appraise(laboratory(game.path, bot, seed), 20_000))
        truth = {("strong", *game.strong), ("weak", *game.weak), ("combo", *game.combo)}
        counts.update([each[0] for each in found & truth] + ["other"] * len(found - truth))
        print(f"{shape:7} missed {sorted(truth - found)}, also named {sorted(found - truth)}", flush=True)
    print(f"Of {runs} of each, and others: {dict(counts)}")


def twins(folder, runs, bot):
    alarms = 0
    for seed in range(1, runs + 1):
        game = planted(folder, shape := SHAPES[seed % len(SHAPES)], 0, plants=(), twins=True)
        appraisal = appraise(laboratory(game.path, bot, seed), 20_000, ())
        market, alike = appraisal.market, {}
        for kind, strength in appraisal.strengths.items():
            card = market.manifest.kinds[kind]
            copies = market.manifest.pool[card.group].kinds.count(kind) if card.group is not None else 0
            key = card.group, copies, repr(card.fields)
            alike.setdefault(key, []).append(strength.interval(RISK / len(market.taken_by)))
        apart = [key for key, each in alike.items() if max(x.low for x in each) > min(x.high for x in each)]
        alarms += bool(apart or named(appraisal))
        print(f"{shape:7} named {sorted(named(appraisal))}, strengths apart {apart}", flush=True)
    print(f"{alarms} of {runs} runs told twins apart or named anything.")


def belfry(folder, runs, bot):
    for seed in range(1, runs + 1):
        lab, began = laboratory(BELFRY, bot, seed), time.process_time()
        found = sorted(named(appraise(lab, 20_000)))
        print(f"{time.process_time() - began:.0f} s:", "; ".join(map(" ".join, found)), flush=True)


def growth(folder, runs, bot):
    seconds = []
    for kinds in (21, 210):
        game, began = planted(folder, "market", 1, kinds=kinds), time.process_time()
        lab, trained = laboratory(game.path, bot, 1), time.process_time()
        appraisal = appraise(lab, 30_000)
        seconds.append((time.process_time() - trained, time.process_time() - began))
        strength = median(each.error for each in appraisal.strengths.values())
        value = median(each.excess.error for each in appraisal.values.values())
        print(
            f"{kinds} kinds: {appraisal.games:,} games in {seconds[-1][0]:.1f} s, {seconds[-1][1]:.1f} s with "
            f"compiling and training. Standard errors: strength {100 * strength:.2f} points, "
            f"a copy's value {100 * value:.2f}. Named {sorted(named(appraisal))}; "
            f"planted {game.strong}, {game.weak}, {game.combo}."
        )
    print(
        "Times the time: {:.1f}, and {:.1f} in all.".format(*(b / a for a, b in zip(*seconds, strict=True)))
    )


if __name__ == "__main__":
    check, runs, bot = [*sys.argv[1:], *["plants", "10", "learned"][len(sys.argv) - 1 :]]
    with TemporaryDirectory() as temporary:
        {each.__name__: each for each in (plants, twins, belfry, growth)}[check](temporary, int(runs), bot)
