"""Seats the strongest bot at every table of a playtest."""

from __future__ import annotations

from dataclasses import replace

import msgspec

from gamedef import cache
from gamedef.bots.plans import name_of, plan_named
from gamedef.compiled.engine import why_no_native_code
from gamedef.playtest.results import Judge
from gamedef.playtest.running.challenges import best_judge, search_seed
from gamedef.playtest.running.matches import Lineup
from gamedef.playtest.running.study import Setting, Study, with_borrowed_bot
from gamedef.playtest.running.trainings import MOST_TRAININGS, Progress, trained
from gamedef.playtest.running.trials import TRIAL_GAMES, trial_table
from gamedef.source.diagnostics import GameError, UsageError


def prepare(
    study: Study, seed: int, jobs: int, progress: Progress, most_trainings: int = MOST_TRAININGS
) -> tuple[Study, Judge | None]:
    """The study as it is to be played; and, if no bots were named, what was chosen and why."""
    if not study.needs_judge:
        return trained(study, seed, jobs, progress, most_trainings), None
    first = study.settings[0].lineup
    if first.game.backend == "interpreter" or why_no_native_code():
        note = "No bot was trained or tried against `smart`, as that needs native code."
        return replace(study, notes=(*study.notes, note)), None
    learning = trained(_judged_by(study, "learned"), seed, jobs, progress, most_trainings)
    learners = learning.settings[0].lineup
    judge = _challenged(trial_table(learners), search_seed(seed), jobs, progress)
    if judge.bot == "learned":
        return learning, with_league(judge, learners)
    return trained(_judged_by(study, judge.bot), seed, jobs, progress, most_trainings), judge


def with_league(judge: Judge, lineup: Lineup) -> Judge:
    """With the trainings that this table has, if the judge is a learner."""
    unbeaten = tuple(name_of(training) for cast in lineup.casts for training in cast.values())
    if not unbeaten:
        return judge
    return replace(judge, trainings=lineup.trainings, entrants=lineup.entrants, unbeaten=unbeaten)


def _challenged(learners: Lineup, seed: int, jobs: int, progress: Progress) -> Judge:
    game, picks = learners.game, [learners.picks_in(index) for index in range(TRIAL_GAMES)]
    names = [each.name for each in game.manifest.strategies]
    key = cache.key(
        "judge",
        game.engine.fingerprint,
        repr([plan_named(game, "smart"), names, learners.casts, picks, seed]),
    )
    held = cache.remembered(key, lambda: msgspec.json.encode(best_judge(learners, jobs, progress, seed)))
    return msgspec.json.decode(held, type=Judge)


def _judged_by(study: Study, bot: str) -> Study:
    """A table for comparison is left out if the judge goes by something that it lacks."""
    settings = [_with_judge(setting, bot) for setting in study.settings]
    if any(
        old.without_packs and not new.without_packs for old, new in zip(study.settings, settings, strict=True)
    ):
        what = f"the baseline `{study.baseline.name}`" if study.baseline else "the game without its packs"
        note = f"Nothing is compared with {what}, as the judge can't play there. To compare, use --seats learned."
        settings = [replace(each, without_packs=None) for each in settings]
        study = replace(study, baseline=None, notes=(*study.notes, note))
    return replace(study, settings=tuple(settings))


def _with_judge(setting: Setting, bot: str) -> Setting:
    """Casual play is by the game's own strategy, where that is quick and not the judge; or else at random."""
    lineup, game = setting.lineup, setting.lineup.game
    smart = plan_named(game, "smart").strategy
    is_quick = any(each.name == smart and not each.asks_chance for each in game.manifest.strategies)
    casual = lineup.with_bots("smart" if is_quick and bot not in ("smart", smart) else "random")
    try:
        without = setting.without_packs and with_borrowed_bot(setting.without_packs, bot, game)
    except (GameError, UsageError):
        without = None
    return replace(setting, lineup=lineup.with_bots(bot), without_packs=without, casual=casual)
