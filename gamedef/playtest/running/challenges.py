"""Tries to beat the learners: with every strategy in the files, with search, and with the best short plan."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from threading import Event

from gamedef.bots.agendas.search import find_agenda
from gamedef.bots.plans import plan_named
from gamedef.playtest.results import Judge, Trial
from gamedef.playtest.running.matches import Lineup
from gamedef.playtest.running.trainings import Progress
from gamedef.playtest.running.trials import FEWEST_SIMULATIONS, Hosts, clear_lead, is_ahead
from gamedef.runtime.game import Game
from gamedef.runtime.seeds import is_made_up

MOST_CLAIMANTS = 3
"""Of those that beat the learners, how many are challenged in their turn."""


def best_judge(learners: Lineup, jobs: int, progress: Progress, seed: int = 1) -> Judge:
    """The learner judges unless it is clearly beaten: it is the quickest, and the only one that mixes its play."""
    hosts, stop = Hosts(learners, jobs, progress), Event()
    with ThreadPoolExecutor(1) as beside:
        try:
            # Beside the trials, it leaves the telling to them.
            tell = partial(progress, "Looking for a plan") if jobs == 1 else None
            planning = beside.submit(
                find_agenda, learners.game, learners.plans()[:1], seed=seed, stop=stop, progress=tell
            )
            if jobs == 1:
                planning.result()
            found = {name: hosts.trial(name, hosts.games_for(name)) for name in hosts.challengers()}
            progress("Looking for a plan", 0)
            planned = hosts.trial_of(planning.result())
        finally:
            stop.set()
    trials = tuple(filter(None, [*found.values(), planned]))
    untried = tuple(name for name, trial in found.items() if not trial and name != "random")
    judge = Judge("learned", 0, False, trials, untried)
    if _winners(judge):
        return _succeeded(judge, hosts, seed)
    # Two tests, as a learner gains nothing among random partners, nor a random player loses among mixed strategies.
    if (at_random := found["random"]) and at_random.lead.high < -clear_lead(at_random):
        return judge
    if not is_ahead(at_random) and is_ahead(hosts.like("random").trial("learned", hosts.games)):
        return judge
    return replace(judge, bot="smart" if "search" in untried else "learned", weak=True)


def search_seed(seed: int) -> int:
    """Like trainings, searches for plans are made afresh only for a seed that was chosen."""
    return 1 if is_made_up(seed) else seed


def is_quick(game: Game, bot: str) -> bool:
    """Whether it can fill a table for the many games of a trial."""
    return plan_named(game, bot).simulations < FEWEST_SIMULATIONS


def _winners(judge: Judge) -> list[Trial]:
    """Those that beat the learners, the best first."""
    found = (each for each in judge.trials if is_ahead(each) and each.bot != "random")
    return sorted(found, key=lambda each: -each.lead.value)


def _succeeded(judge: Judge, learners: Hosts, seed: int) -> Judge:
    """The best winner is challenged in its turn, and gives way to another winner that beats it.

    It is passed over if a plan that doesn't beat the learners beats it by far more than it beat them. Where play
    must be mixed, any fixed way to play that leans on a learner's slight bias has such a counter.
    """
    claimant: Trial | None = _winners(judge)[0]
    game, challenged = learners.lineup.game, set[str]()
    while claimant and len(challenged) < MOST_CLAIMANTS:
        challenged.add(claimant.bot)
        if not learners.is_contest or not is_quick(game, claimant.bot):
            # It is too slow to fill a table, but can take one seat at that of a counter which is already known.
            known = judge.counter and learners.like(judge.counter.bot).trial_again(claimant)
            if not known or -known.lead.high <= 2 * claimant.lead.high:
                return replace(judge, bot=claimant.bot, rematches=())
            claimant = next((each for each in _winners(judge) if each.bot not in challenged), None)
            continue
        table = learners.like(claimant.bot)
        find = find_agenda(
            game, table.lineup.plans()[:1], seed=seed, progress=partial(table.progress, "Looking for a plan")
        )
        counter, own = table.trial_of(find), learners.trial_of(find)
        if own and is_ahead(own) and own.bot not in {each.bot for each in judge.trials}:
            judge = replace(judge, trials=(*judge.trials, own))
        left = [each for each in _winners(judge) if each.bot not in challenged]
        if counter and counter.lead.low > 2 * claimant.lead.high and not is_ahead(own):
            judge, claimant = replace(judge, counter=judge.counter or counter), next(iter(left), None)
            continue
        again = [each for each in judge.trials if is_quick(game, each.bot) or is_ahead(each)]
        tried = (table.trial_again(each) for each in again if each.bot not in (claimant.bot, find.name))
        rematches = tuple(filter(None, [*tried, counter if find.name != claimant.bot else None]))
        judge = replace(judge, bot=claimant.bot, rematches=rematches)
        victors = {each.bot for each in rematches if is_ahead(each)}
        claimant = next((each for each in left if each.bot in victors), None)
    return judge
