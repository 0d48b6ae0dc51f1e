"""Seats one bot at a table of another, to see whether it does better there."""

from __future__ import annotations

from dataclasses import replace
from operator import add, sub
from statistics import fmean
from threading import Event

from gamedef.batches.runner import Run, run_batches
from gamedef.bots.agendas.search import Find
from gamedef.bots.plans import SIMULATIONS, plan_named
from gamedef.compiled.batches import Record
from gamedef.compiled.league import is_for_stakes
from gamedef.compiled.totals import WHOLE_WIN, PairSums, Sums
from gamedef.playtest.results import Trial
from gamedef.playtest.running.matches import Lineup
from gamedef.playtest.running.trainings import Progress
from gamedef.playtest.statistics.intervals import ENOUGH, Estimate, difference, share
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


def trial_table(lineup: Lineup) -> Lineup:
    """Picks move round the table with the bots, so a challenger would always hold the same group."""
    return replace(lineup, pick=(), witnesses=())


class Hosts:
    """A table of one bot. Each challenger takes a seat there, on the deals that this bot had in it."""

    def __init__(self, lineup: Lineup, jobs: int, progress: Progress) -> None:
        self.lineup, self._jobs, self.progress = lineup, jobs, progress
        self.is_contest = False
        """Whether any game here has had both winners and losers."""
        self._own = self._play(lineup, range(ENOUGH))
        self._dealt = ENOUGH
        at_random = self._play(lineup.with_bots("random"), range(ENOUGH))
        self._by_stakes, sample = is_for_stakes(lineup.game.engine, at_random), [*at_random, *self._own]
        self._length = max(fmean([record.decisions for record in sample] or [1]), 1)
        self.games = max(ENOUGH * lineup.game.players, min(TRIAL_GAMES, int(TRIAL_DECISIONS / self._length)))

    def like(self, bot: str) -> Hosts:
        return Hosts(self.lineup.with_bots(bot), self._jobs, self.progress)

    def challengers(self) -> list[str]:
        names, simulations = _named_bots(self.lineup.game), int(self._playouts / 3 / ENOUGH)
        is_shallow = self.games_for("search") < ENOUGH and simulations >= FEWEST_SIMULATIONS
        return [*names, f"search:{simulations}"] if is_shallow else names

    def games_for(self, bot: str) -> int:
        """Those that its speed allows."""
        game, plan = self.lineup.game, plan_named(self.lineup.game, bot)
        if plan.simulations >= SIMULATIONS:
            return min(self.games, int(self._playouts / plan.simulations))
        if plan.simulations and not plan.strategy:
            return ENOUGH
        if any(each.name == plan.strategy and each.asks_chance for each in game.manifest.strategies):
            return max(self.games // 5, ENOUGH * game.players)
        return self.games

    @property
    def _playouts(self) -> float:
        return TRIAL_PLAYOUT_DECISIONS * 2 * self.lineup.game.players / self._length**2

    def trial_of(self, find: Find) -> Trial | None:
        trial = self.trial(find.name, self.games)
        return trial and replace(trial, plan=find.text)

    def trial_again(self, elsewhere: Trial) -> Trial | None:
        trial = self.trial(elsewhere.bot, self.games_for(elsewhere.bot))
        return trial and replace(trial, plan=elsewhere.plan)

    def trial(self, bot: str, games: int) -> Trial | None:
        """None if there are too few games to tell anything."""
        if games < ENOUGH:
            return None
        table = self.lineup.with_bots(bot, self.lineup.seats[0])
        found = self._compared(bot, tried := self._play(table, range(games)), games)
        if found and found.lead.value > clear_lead(found) and not is_ahead(found) and games == self.games:
            tried += self._play(table, range(games, SECOND_LOOK * games))
            return self._compared(bot, tried, SECOND_LOOK * games)
        return found

    def _compared(self, bot: str, tried: list[Record], games: int) -> Trial | None:
        if games > self._dealt:
            self._own += self._play(self.lineup, range(self._dealt, games))
            self._dealt = games
        return _trial(bot, self.lineup.game, self._own, tried, self._by_stakes)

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
        self.is_contest |= any(0 < len(each.winners) < len(each.scores) for each in run.result)
        return run.result


def _named_bots(game: Game) -> list[str]:
    """`smart` is among them unless it plays just as one of the others does."""
    smart, strategies = plan_named(game, "smart"), game.manifest.strategies
    names = [*(each.name for each in strategies), "search", "random"]
    whole = [each.name for each in strategies if len(each.choices) == len(game.manifest.choices)]
    is_copy = smart.strategy in whole or smart in [plan_named(game, name) for name in (*names, "learned")]
    return names if is_copy else ["smart", *names]


def win_share_in(trial: Trial) -> Estimate:
    return share(trial.result * trial.games, trial.games, TRIAL_RISK)


def is_ahead(trial: Trial | None) -> bool:
    return trial is not None and trial.lead.low > clear_lead(trial)


def clear_lead(trial: Trial) -> float:
    return CLEAR_LEAD * (1 if trial.measure == "win_share" else abs(trial.learned))


def _trial(bot: str, game: Game, usual: list[Record], tried: list[Record], by_stakes: bool) -> Trial | None:
    """By wins; or by score where that is the stakes, or where wins tell nothing, as when all always win together."""
    before = {record.index: record for record in usual}
    pairs = [(before[record.index], record) for record in tried if record.index in before]
    outcomes = {len(record.winners) for pair in pairs for record in pair if record.finished}
    by_score = by_stakes or outcomes in ({0}, {game.players}) and game.manifest.has_score
    if by_score:
        pairs = [pair for pair in pairs if pair[0].finished and pair[1].finished]

    def result(record: Record) -> int:
        seat = record.index % game.players
        return record.scores[seat] if by_score else record.share * (seat + 1 in record.winners)

    old, new = ([result(pair[which]) for pair in pairs] for which in (0, 1))
    hosts = old if by_score else [each.share * len(each.winners) // game.players for each, _ in pairs]
    hosts = [0] * len(pairs) if by_stakes else hosts
    # The mean of the hosts' table is the surer baseline, unless the seat and the deal decide most of a game.
    old = min(old, hosts, key=lambda own: Sums.of(list(map(sub, new, own))).average().sd if pairs else 0)
    sums = [Sums.of(old), Sums.of(new)]
    unit, both = 1 if by_score else WHOLE_WIN, PairSums.of(old, new)
    if (lead := difference(sums[0], sums[1], both, unit, TRIAL_RISK)) is None:
        return None
    if by_score and game.definition.winner != "highest":
        lead = replace(lead, value=-lead.value, low=-lead.high, high=-lead.low)
    result_of, usual_of = (Sums.of(each).average(unit).mean for each in (new, hosts))
    return Trial(bot, len(pairs), "score" if by_score else "win_share", result_of, usual_of, lead)
