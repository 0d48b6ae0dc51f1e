"""Finds the strongest bot to judge a playtest with, by trying each among learners."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from operator import add
from statistics import fmean
from threading import Event

import msgspec

from gamedef import cache
from gamedef.batches.runner import Run, run_batches
from gamedef.bots.plans import SIMULATIONS, name_of, plan_named
from gamedef.compiled.batches import Record
from gamedef.compiled.engine import why_no_native_code
from gamedef.compiled.totals import WHOLE_WIN, PairSums, Sums
from gamedef.playtest.results import Judge, Trial
from gamedef.playtest.running.matches import Lineup
from gamedef.playtest.running.study import Setting, Study
from gamedef.playtest.running.trainings import Progress, trained
from gamedef.playtest.statistics.intervals import ENOUGH, difference

TRIAL_SEED = 0
TRIAL_RISK = 0.02
TRIAL_GAMES = 1200
TRIAL_DECISIONS = 100_000
"""What one trial may spend. A strategy that asks `chance` takes ten times as long over each."""
TRIAL_PLAYOUT_DECISIONS = 12_000_000
CLEAR_LEAD = 0.01
"""In win share, beyond doubt."""


def prepare(study: Study, seed: int, jobs: int, progress: Progress) -> tuple[Study, Judge | None]:
    """The study as it is to be played; and, if no bots were named, what was chosen and why."""
    if not study.needs_judge:
        return trained(study, seed, jobs, progress), None
    first = study.settings[0].lineup
    if first.game.backend == "interpreter" or why_no_native_code():
        note = "No bot was trained or tried against `smart`, as that needs native code."
        return replace(study, notes=(*study.notes, note)), None
    alone = replace(study, settings=tuple(_judged_by(setting, "learned") for setting in study.settings))
    learning = trained(alone, seed, jobs, progress)
    # Picks move round the table with the bots, so a rival would always hold the same group.
    judge = _best_judge(replace(learning.settings[0].lineup, pick=(), witnesses=()), jobs, progress)
    if judge.bot != "learned":
        settings = tuple(_judged_by(setting, judge.bot) for setting in study.settings)
        return replace(study, settings=settings), judge
    return learning, with_league(judge, learning.settings[0].lineup)


def with_league(judge: Judge, lineup: Lineup) -> Judge:
    """With the trainings that this table has, if the judge is a learner."""
    unbeaten = tuple(name_of(training) for cast in lineup.casts for training in cast.values())
    if not unbeaten:
        return judge
    return replace(judge, trainings=lineup.trainings, entrants=lineup.entrants, unbeaten=unbeaten)


def _seated(lineup: Lineup, bot: str, others: str = "") -> Lineup:
    return replace(lineup, seats=(bot, *[others or bot] * (lineup.game.players - 1)))


def _judged_by(setting: Setting, bot: str) -> Setting:
    """Casual play is by the game's own strategy, where that is quick and not the judge; or else at random."""
    game, without = setting.lineup.game, setting.without_packs
    smart = plan_named(game, "smart").strategy
    is_quick = any(each.name == smart and not each.asks_chance for each in game.manifest.strategies)
    casual = _seated(setting.lineup, "smart" if is_quick and bot != "smart" else "random")
    return replace(
        setting,
        lineup=_seated(setting.lineup, bot),
        without_packs=without and _seated(without, bot),
        casual=casual,
    )


def _best_judge(learners: Lineup, jobs: int, progress: Progress) -> Judge:
    game, picks = learners.game, [learners.picks_in(index) for index in range(TRIAL_GAMES)]
    key = cache.key(
        "judge", game.engine.fingerprint, repr([plan_named(game, "smart"), learners.casts, picks])
    )
    held = cache.remembered(key, lambda: msgspec.json.encode(_hold_trials(learners, jobs, progress)))
    return msgspec.json.decode(held, type=Judge)


def _hold_trials(learners: Lineup, jobs: int, progress: Progress) -> Judge:
    """Each rival takes one seat among learners, on the deals that a learner had there.

    The learner judges unless it is clearly beaten: it is the quickest, and the only one that mixes its play.
    """
    game, play = learners.game, partial(_play, jobs, progress)
    sample = [*play(_seated(learners, "random"), ENOUGH), *play(learners, ENOUGH)]
    length = max(fmean([record.decisions for record in sample] or [1]), 1)
    games = max(ENOUGH * game.players, min(TRIAL_GAMES, int(TRIAL_DECISIONS / length)))
    own = play(learners, games)
    rivals = {plan_named(game, name): name for name in ("smart", "search", "random")}
    trials, untried = [], []
    for plan, name in rivals.items():
        count = games
        if plan.simulations >= SIMULATIONS:
            count = min(count, int(TRIAL_PLAYOUT_DECISIONS * 2 * game.players / plan.simulations / length**2))
        elif any(each.name == plan.strategy and each.asks_chance for each in game.manifest.strategies):
            count = max(count // 5, ENOUGH * game.players)
        if count >= ENOUGH and (
            found := _trial(name, learners, own, play(_seated(learners, name, "learned"), count))
        ):
            trials.append(found)
        elif name != "random":
            untried.append(name)
    if better := [each for each in trials if each.lead.low > _clear_lead(each) and each.bot != "random"]:
        return Judge(
            max(better, key=lambda each: each.lead.value).bot, 0, False, tuple(trials), tuple(untried)
        )
    # Two tests, as a learner gains nothing among random partners, nor a random player loses among mixed strategies.
    is_skilled = any(each.bot == "random" and each.lead.high < -_clear_lead(each) for each in trials)
    if not is_skilled:
        at_random = play(_seated(learners, "random"), games)
        alone = _trial("learned", learners, at_random, play(_seated(learners, "learned", "random"), games))
        is_skilled = alone is not None and alone.lead.low > _clear_lead(alone)
    bot = "smart" if untried and not is_skilled else "learned"
    return Judge(bot, 0, not is_skilled, tuple(trials), tuple(untried))


def _clear_lead(trial: Trial) -> float:
    return CLEAR_LEAD * (1 if trial.measure == "win_share" else abs(trial.learned))


def _play(jobs: int, progress: Progress, lineup: Lineup, games: int) -> list[Record]:
    def work(batch: range, stop: Event) -> list[Record]:
        shares = lineup.shared_out(batch).items()
        return [each for n, own in shares for each in lineup.matches(TRIAL_SEED, stop, n).records(own, [])]

    run: Run[list[Record]] = run_batches(
        work, add, games, jobs=jobs, progress=lambda _, done: progress("Trying the bots", done)
    )
    if run.stopped_by == "interrupt":
        raise KeyboardInterrupt
    return run.result


def _trial(bot: str, lineup: Lineup, usual: list[Record], tried: list[Record]) -> Trial | None:
    """By wins; or by score where wins tell nothing, as when all always win together."""
    game, before = lineup.game, {record.index: record for record in usual}
    pairs = [(before[record.index], record) for record in tried if record.index in before]
    outcomes = {len(record.winners) for pair in pairs for record in pair if record.finished}
    by_score = outcomes in ({0}, {game.players}) and game.manifest.has_score
    if by_score:
        pairs = [pair for pair in pairs if pair[0].finished and pair[1].finished]

    def result(record: Record) -> int:
        seat = record.index % game.players
        return record.scores[seat] if by_score else record.share * (seat + 1 in record.winners)

    old, new = ([result(pair[which]) for pair in pairs] for which in (0, 1))
    sums = [Sums.of(old), Sums.of(new)]
    unit, both = 1 if by_score else WHOLE_WIN, PairSums.of(old, new)
    if (lead := difference(sums[0], sums[1], both, unit, TRIAL_RISK)) is None:
        return None
    if by_score and game.definition.winner != "highest":
        lead = replace(lead, value=-lead.value, low=-lead.high, high=-lead.low)
    means = [each.average(unit).mean for each in sums]
    return Trial(bot, len(pairs), "score" if by_score else "win_share", means[1], means[0], lead)
