"""How winners play: the best short plan, if it comes near the judge, and whether it beats every other."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import msgspec

from gamedef import cache
from gamedef.bots.agendas.naming import PREFIX, agenda_named
from gamedef.bots.agendas.scripting import strategy_of
from gamedef.bots.agendas.search import find_rival
from gamedef.bots.agendas.wording import text_of
from gamedef.compiled.vocabulary import distinct
from gamedef.playtest.results import Judge, Trial, WinningPlan
from gamedef.playtest.running.challenges import is_quick, search_seed
from gamedef.playtest.running.matches import Lineup
from gamedef.playtest.running.study import Study
from gamedef.playtest.running.trainings import Progress
from gamedef.playtest.running.trials import Hosts, is_ahead, trial_table, win_share_in
from gamedef.source.diagnostics import UsageError

NEAR = 2 / 3
"""Of the way from random play to the judge. A plan that gets less far is not how winners play."""
LEVEL, BEATEN = 0.05, 0.1
"""Of the hosts' own win share: how little a plan may trail the judge, and how far its rival must trail it."""
GAMES_ELSEWHERE = 400
NAMES = ("winning_plan", "other_plan")


def winning_plans(
    study: Study, judge: Judge | None, seed: int, jobs: int, progress: Progress
) -> list[tuple[WinningPlan, ...]]:
    """For each setting. They are found at the first, and only tried at the rest."""
    first, *rest = (trial_table(each.lineup) for each in study.settings)
    if not judge or judge.weak:
        return [()] * len(study.settings)
    seed = search_seed(seed)
    key = cache.key("plans", first.game.engine.fingerprint, repr([judge, first.casts, _taken(first), seed]))
    held = cache.remembered(
        key, lambda: msgspec.json.encode(list(_found(first, judge, seed, jobs, progress)))
    )
    found = msgspec.json.decode(held, type=tuple[WinningPlan, ...])
    return [found, *(tuple(_tried(each, found, jobs, progress)) for each in rest)]


def _found(table: Lineup, judge: Judge, seed: int, jobs: int, progress: Progress) -> Iterator[WinningPlan]:
    is_plan = judge.bot.startswith(PREFIX)
    against, trials = (
        (judge.bot, judge.rematches) if judge.rematches and not is_plan else ("learned", judge.trials)
    )
    leads = {"random": 0.0, judge.bot: 0.0} | {each.bot: each.lead.value for each in trials}

    def is_near(trial: Trial) -> bool:
        return trial.lead.value - leads["random"] >= NEAR * (leads[judge.bot] - leads["random"])

    plans = [each for each in trials if each.plan and (each.bot == judge.bot or not is_plan)]
    best = max(plans, key=lambda each: each.lead.value, default=None)
    if not best or not is_near(best):
        return
    plan = _plan(table, best, against, 0)
    is_level = best.lead.value - leads[judge.bot] >= -LEVEL * best.learned
    hosts = Hosts(table.with_bots(best.bot), jobs, progress)
    if not (is_level and plan.win_share and hosts.is_contest):
        yield plan
        return
    name = find_rival(
        table.game, best.bot, seed=seed, progress=lambda done: progress("Looking for another plan", done)
    )
    if not name or not (rival := hosts.trial(name, hosts.games)):
        yield plan
        return
    strategies = (each.name for each in table.game.manifest.strategies)
    is_beaten = rival.lead.high < -BEATEN * rival.learned
    dominates = is_beaten and not any(
        is_ahead(hosts.trial(each, hosts.games_for(each))) for each in strategies
    )
    yield replace(plan, dominates=dominates, rival=rival.result)
    if not is_beaten and is_quick(table.game, judge.bot) and (against == judge.bot or is_plan):
        other = rival if is_plan else Hosts(table, jobs, progress).trial(name, hosts.games)
        if other and other.result >= NEAR * other.learned:
            yield _plan(table, other, judge.bot, 1)


def _tried(
    table: Lineup, plans: tuple[WinningPlan, ...], jobs: int, progress: Progress
) -> Iterator[WinningPlan]:
    """Those that can be followed at this table too, and still win enough."""
    judge = table.seats[0]
    for number, plan in enumerate(plans):
        if plan.against == judge and is_quick(table.game, judge):
            with suppress(UsageError):
                agenda_named(table.game.manifest, plan.bot)
                hosts = Hosts(table, jobs, progress)
                trial = hosts.trial(plan.bot, min(hosts.games, GAMES_ELSEWHERE))
                if trial and trial.measure == "win_share" and trial.result >= NEAR * trial.learned > 0:
                    yield _plan(table, trial, judge, number)


def _taken(table: Lineup) -> list[str]:
    return [each.name.casefold() for each in table.game.manifest.strategies]


def _plan(table: Lineup, trial: Trial, against: str, number: int) -> WinningPlan:
    manifest, by_wins = table.game.manifest, trial.measure == "win_share"
    agenda, name = agenda_named(manifest, trial.bot), distinct([*_taken(table), NAMES[number]])[-1]
    rules = text_of(manifest, agenda)
    return WinningPlan(
        text="; ".join(rules),
        rules=rules,
        bot=trial.bot,
        strategy=strategy_of(manifest, agenda, name, "A plan that a playtest found."),
        against=against,
        games=trial.games,
        win_share=win_share_in(trial) if by_wins else None,
        score=None if by_wins else trial.result,
        usual=trial.learned,
    )
