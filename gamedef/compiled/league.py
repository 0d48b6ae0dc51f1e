"""Has a game's trainings play each other, as they settle on different ways to play and some are much worse.

Its games are fixed in number and in seed, so it ends alike on any machine and with any number of threads.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from statistics import fmean, pstdev
from threading import Event, Lock

import msgspec

from gamedef import cache
from gamedef.compiled.batches import Matches, Record
from gamedef.compiled.engine import Engine
from gamedef.compiled.learning import (
    Progress,
    Training,
    give_up,
    in_native_code,
    in_threads,
    key_of,
    learn,
    trained,
)
from gamedef.compiled.thinking import Plan
from gamedef.kernel.learning.hyperparameters import Hyperparameters

ENTRANTS = 4
FINALISTS = 2
HEAT = 0.5
"""The part of their training after which the finalists are picked."""
OPPONENTS = 3
"""The most at whose tables each training sits, to be ranked."""
GAMES_TRAINED = 16
"""A round has one game for each entrant, for every so many that it trained on."""
FEWEST_GAMES = 60
MOST_GAMES = 2000
CLEAR_LEAD = 0.05
"""Of the standard deviation of a game's result: 2.5 points between two players."""
BEYOND_DOUBT = 2.33
"""Standard errors, for 99%."""

_held = defaultdict[str, Lock](Lock)
_Table = tuple[Training, Training]
"""One seat's training, and that of all the others."""


@dataclass(frozen=True)
class League:
    engine: Engine
    jobs: int = 1
    progress: Progress | None = None
    stop: Event | None = None

    def champion(self, first: Training) -> Training:
        """The best of this training and those after it. Only the finalists are trained to the end."""

        def hold() -> list[Training]:
            entrants = [first._replace(number=first.number + n, part=HEAT) for n in range(ENTRANTS)]
            try:
                heat = self._during(0, 2 / 3)._ranked(entrants)[0]
                return self._during(2 / 3, 1)._ranked([e._replace(part=1) for e in heat[:FINALISTS]])[0]
            finally:
                give_up(self.engine, entrants)

        with _held[key := key_of(self.engine, "champion", first)]:
            held = cache.remembered(key, lambda: msgspec.json.encode(hold()[0]))
        return msgspec.json.decode(held, type=Training)

    def standings(self, entrants: Sequence[Training]) -> tuple[list[Training], list[Training]]:
        """Those that the leader doesn't clearly beat on fresh deals, and the rest; each with the best first."""
        key = key_of(self.engine, "standings", *entrants)
        held = cache.remembered(key, lambda: msgspec.json.encode(self._standings(entrants)))
        return msgspec.json.decode(held, type=tuple[list[Training], list[Training]])

    def _during(self, start: float, end: float) -> League:
        tell = self.progress
        part = (lambda done: tell(start + done * (end - start))) if tell else None
        return League(self.engine, self.jobs, part, self.stop)

    def _standings(self, entrants: Sequence[Training]) -> tuple[list[Training], list[Training]]:
        (leader, *rest), is_contest = self._ranked(entrants)
        tables = (
            [(leader, each) for each in rest] if is_contest else [(each, each) for each in (leader, *rest)]
        )
        played = self._play(tables, self._games(leader), seed=1)
        if is_contest:
            leads = results = self._leads(played)
        else:
            own, *others = self._results(played)
            leads = [[own[game] - each[game] for game in own if game in each] for each in others]
            results = [list(own.values())] * len(rest)
        beaten = [each for each, *found in zip(rest, leads, results, strict=True) if _is_clear(*found)]
        return [leader, *(each for each in rest if each not in beaten)], beaten

    def _ranked(self, entrants: Sequence[Training]) -> tuple[list[Training], bool]:
        """The best first; and whether players are against each other. If not, each has a table to itself."""
        learn([(self.engine, each) for each in entrants], self.jobs, self.progress, self.stop)
        games, count = self._games(entrants[0]), len(entrants)
        steps = range(1, min(count, OPPONENTS + 1)) if self.engine.manifest.players > 1 else range(0)
        tables = [(each, entrants[(n + step) % count]) for n, each in enumerate(entrants) for step in steps]
        played, ratings = (
            self._play(tables, games // max(len(steps), 1), seed=0),
            dict.fromkeys(entrants, 0.0),
        )
        is_contest = any(0 < len(each.winners) < len(each.scores) for records in played for each in records)
        if is_contest:
            for (guest, host), leads in zip(tables, self._leads(played), strict=True):
                ratings[guest] += (lead := fmean(leads or [0]))
                ratings[host] -= lead
        else:
            results = self._results(self._play([(each, each) for each in entrants], games, seed=0))
            for each, own in zip(entrants, results, strict=True):
                ratings[each] = fmean(own.values()) if own else -math.inf
        return sorted(entrants, key=lambda each: -ratings[each]), is_contest

    def _games(self, entrant: Training) -> int:
        return max(FEWEST_GAMES, min(trained(self.engine, entrant).games // GAMES_TRAINED, MOST_GAMES))

    def _play(self, tables: Sequence[_Table], games: int, seed: int) -> list[list[Record]]:
        """The lone seat goes round the table, a whole number of times."""
        engine, players = in_native_code(self.engine), self.engine.manifest.players
        picks = [-1] * len(engine.manifest.positions)

        def play(guest: Training, host: Training, stop: Event, _: Progress) -> list[Record]:
            seats = range(players)
            seatings = [[Plan(training=guest if n == seat else host) for n in seats] for seat in seats]
            matches = Matches(engine, seatings, lambda index: picks, seed, stop)
            return list(matches.records(range(math.ceil(games / players) * players), faults=[]))

        return in_threads([partial(play, *table) for table in tables], self.jobs, stop=self.stop)

    @property
    def _sign(self) -> int:
        return 1 if self.engine.code.number("HIGHEST_WINS") else -1

    def _leads(self, played: Sequence[Sequence[Record]]) -> list[list[float]]:
        """By table and game: what the lone seat won beyond the mean of the table, in wins or in stakes."""
        players, by_stakes = self.engine.manifest.players, is_for_stakes(self.engine, chain(*played))

        def lead(game: Record) -> float:
            seat = game.index % players
            if by_stakes:
                return self._sign * game.scores[seat]
            return game.share * ((seat + 1 in game.winners) - len(game.winners) / players)

        return [list(map(lead, records)) for records in played]

    def _results(self, played: Sequence[Sequence[Record]]) -> list[dict[int, int]]:
        """By table and game: whether it was won; or the score, where all games end alike."""
        if len({len(each.winners) for records in played for each in records if each.finished}) > 1:
            return [{each.index: len(each.winners) for each in records} for records in played]
        return [{r.index: self._sign * sum(r.scores) for r in records if r.finished} for records in played]


def is_for_stakes(engine: Engine, records: Iterable[Record]) -> bool:
    """Whether a game is one hand of many, so that how much is won counts, and not how often.

    It is so where `kernel/learning/rewards.py` rewards the score alone, unless every win is of one size.
    """
    ended = [each for each in records if each.finished]
    if engine.code.number("HAS_WINS") or engine.manifest.sides or any(sum(each.scores) for each in ended):
        return False
    if len({max(each.scores) for each in ended if len(each.winners) == 1}) < 2:
        return False
    return (
        256 * fmean(each.decisions for each in ended) < Hyperparameters.short_game * engine.manifest.players
    )


def _is_clear(leads: Sequence[float], results: Sequence[float]) -> bool:
    if not leads:
        return False
    return fmean(leads) - BEYOND_DOUBT * pstdev(leads) / math.sqrt(len(leads)) > CLEAR_LEAD * pstdev(results)
