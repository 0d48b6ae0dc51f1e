"""Tries to beat the learners: with every strategy in the files, with search, and with the best short plan."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from operator import add
from statistics import fmean
from threading import Event

from gamedef.batches.runner import Run, run_batches
from gamedef.bots.agendas.search import Find, find_agenda
from gamedef.bots.plans import SIMULATIONS, plan_named
from gamedef.compiled.batches import Record
from gamedef.compiled.totals import WHOLE_WIN, PairSums, Sums
from gamedef.playtest.results import Judge, Trial
from gamedef.playtest.running.matches import Lineup
from gamedef.playtest.running.trainings import Progress
from gamedef.playtest.statistics.intervals import ENOUGH, difference
from gamedef.runtime.game import Game

TRIAL_SEED = 0
TRIAL_RISK = 0.02
TRIAL_GAMES = 1200
TRIAL_DECISIONS = 100_000
"""What one trial may spend. A strategy that asks `chance` takes ten times as long over each."""
TRIAL_PLAYOUT_DECISIONS = 12_000_000
SECOND_LOOK = 4
"""A challenger that is ahead, but not clearly, plays this many times the games."""
FEWEST_SIMULATIONS = 10
"""Where the usual search would take too long, a shallower one is tried, on a third of its work."""
CLEAR_LEAD = 0.01
"""In win share, beyond doubt."""


def best_judge(learners: Lineup, jobs: int, progress: Progress) -> Judge:
    """The learner judges unless it is clearly beaten: it is the quickest, and the only one that mixes its play."""
    hosts, stop = _Hosts(learners, jobs, progress), Event()
    with ThreadPoolExecutor(1) as beside:
        try:
            planning = beside.submit(find_agenda, learners.game, learners.plans()[:1], stop=stop)
            if jobs == 1:
                planning.result()
            found = {name: hosts.trial(name, games) for name, games in hosts.challengers()}
            progress("Looking for a plan", 0)
            planned = hosts.trial_of(planning.result())
        finally:
            stop.set()
    trials = tuple(filter(None, [*found.values(), planned]))
    untried = tuple(name for name, trial in found.items() if not trial and name != "random")
    judge = Judge("learned", 0, False, trials, untried)
    if better := [each for each in trials if _wins(each) and each.bot != "random"]:
        best = max(better, key=lambda each: each.lead.value)
        counter = _counter(best, hosts)
        return replace(judge, counter=counter) if counter else replace(judge, bot=best.bot)
    # Two tests, as a learner gains nothing among random partners, nor a random player loses among mixed strategies.
    if (at_random := found["random"]) and at_random.lead.high < -_clear_lead(at_random):
        return judge
    if _wins(hosts.like("random").trial("learned", hosts.games)):
        return judge
    return replace(judge, bot="smart" if "search" in untried else "learned", weak=True)


def _counter(winner: Trial, learners: _Hosts) -> Trial | None:
    """A plan that beats the winner by far more than that beat the learners, and yet doesn't beat them.

    Where play must be mixed, any fixed way to play that leans on a learner's slight bias has such a counter.
    """
    game = learners.lineup.game
    if not learners.is_contest or (plan := plan_named(game, winner.bot)).simulations >= FEWEST_SIMULATIONS:
        return None
    find = find_agenda(game, [plan], progress=lambda done: learners.progress("Looking for a plan", done))
    counter = learners.like(winner.bot).trial_of(find)
    is_crushed = counter and counter.lead.low > 2 * winner.lead.high
    return counter if is_crushed and not _wins(learners.trial_of(find)) else None


class _Hosts:
    """A table of one bot. Each challenger takes a seat there, on the deals that this bot had in it."""

    def __init__(self, lineup: Lineup, jobs: int, progress: Progress) -> None:
        self.lineup, self._jobs, self.progress = lineup, jobs, progress
        self._own = self._play(lineup, range(ENOUGH))
        self._dealt = ENOUGH
        sample = [*self._play(lineup.with_bots("random"), range(ENOUGH)), *self._own]
        self._length = max(fmean([record.decisions for record in sample] or [1]), 1)
        self.games = max(ENOUGH * lineup.game.players, min(TRIAL_GAMES, int(TRIAL_DECISIONS / self._length)))

    def like(self, bot: str) -> _Hosts:
        return _Hosts(self.lineup.with_bots(bot), self._jobs, self.progress)

    @property
    def is_contest(self) -> bool:
        return any(0 < len(each.winners) < len(each.scores) for each in self._own)

    def challengers(self) -> Iterator[tuple[str, int]]:
        """Each with the games that it can be given."""
        game = self.lineup.game
        playouts = TRIAL_PLAYOUT_DECISIONS * 2 * game.players / self._length**2
        for name in _named_bots(game):
            plan = plan_named(game, name)
            if plan.simulations >= SIMULATIONS:
                yield name, min(self.games, int(playouts / plan.simulations))
            elif any(each.name == plan.strategy and each.asks_chance for each in game.manifest.strategies):
                yield name, max(self.games // 5, ENOUGH * game.players)
            else:
                yield name, self.games
        if (
            playouts / SIMULATIONS < ENOUGH
            and (simulations := int(playouts / 3 / ENOUGH)) >= FEWEST_SIMULATIONS
        ):
            yield f"search:{simulations}", ENOUGH

    def trial_of(self, find: Find) -> Trial | None:
        trial = self.trial(find.name, self.games)
        return trial and replace(trial, plan=find.text)

    def trial(self, bot: str, games: int) -> Trial | None:
        """None if there are too few games to tell anything."""
        if games < ENOUGH:
            return None
        table = self.lineup.with_bots(bot, self.lineup.seats[0])
        found = self._compared(bot, tried := self._play(table, range(games)), games)
        if found and found.lead.value > _clear_lead(found) and not _wins(found) and games == self.games:
            tried += self._play(table, range(games, SECOND_LOOK * games))
            return self._compared(bot, tried, SECOND_LOOK * games)
        return found

    def _compared(self, bot: str, tried: list[Record], games: int) -> Trial | None:
        if games > self._dealt:
            self._own += self._play(self.lineup, range(self._dealt, games))
            self._dealt = games
        return _trial(bot, self.lineup.game, self._own, tried)

    def _play(self, lineup: Lineup, games: range) -> list[Record]:
        def work(batch: range, stop: Event) -> list[Record]:
            shares = lineup.shared_out(games[batch.start : batch.stop]).items()
            return [
                each for n, own in shares for each in lineup.matches(TRIAL_SEED, stop, n).records(own, [])
            ]

        run: Run[list[Record]] = run_batches(
            work,
            add,
            len(games),
            jobs=self._jobs,
            progress=lambda _, done: self.progress("Trying the bots", done),
        )
        if run.stopped_by == "interrupt":
            raise KeyboardInterrupt
        return run.result


def _named_bots(game: Game) -> list[str]:
    """`smart` is among them unless it plays just as one of the others does."""
    smart, strategies = plan_named(game, "smart"), game.manifest.strategies
    names = [*(each.name for each in strategies), "search", "random"]
    whole = [each.name for each in strategies if len(each.choices) == len(game.manifest.choices)]
    is_copy = smart.strategy in whole or smart in [plan_named(game, name) for name in (*names, "learned")]
    return names if is_copy else ["smart", *names]


def _wins(trial: Trial | None) -> bool:
    return trial is not None and trial.lead.low > _clear_lead(trial)


def _clear_lead(trial: Trial) -> float:
    return CLEAR_LEAD * (1 if trial.measure == "win_share" else abs(trial.learned))


def _trial(bot: str, game: Game, usual: list[Record], tried: list[Record]) -> Trial | None:
    """By wins; or by score where wins tell nothing, as when all always win together."""
    before = {record.index: record for record in usual}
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
