"""Looks for the list that does best against some rivals, in rounds: propose, play, and rate the cards again.

Each round takes a compile, so there are few of them, with many lists in each.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean
from typing import NamedTuple

from gamedef.building.arena import Arena, Bout, Rival, Stopped, Tally
from gamedef.building.pool import Candidate
from gamedef.building.proposals import Proposals, Wish
from gamedef.building.ratings import Ratings, Result
from gamedef.playtest.statistics.intervals import share

USUAL_LISTS, MOST_LISTS, FEWEST_LISTS = 48, 300, 8
TURNS = 6
"""The first round has room for each card in about this many lists."""
FEWEST_GAMES, PLENTY = 12, 120
"""The games of one list in one round. Where each would have more than plenty, there are more lists."""
MOST_RIVALS = 6
"""A round is against no more than this many, drawn at random."""
PARENTS, FINALISTS, LAST_FEW = 12, 12, 4
TELLING = 0.12
"""Games whose results vary less than this tell little, and the lists then play each other."""
RISK = 0.1


class Search:
    def __init__(
        self,
        arena: Arena,
        proposals: Proposals,
        starts: Sequence[Candidate],
        rivals: Sequence[Rival],
        earlier: Search | None = None,
    ) -> None:
        """`starts` are legal."""
        self._arena, self._proposals, self._starts, self._rivals = arena, proposals, starts, rivals
        self._random, self._players = proposals.random, arena.pool.definition.players
        size = fmean(sum(copies for _, copies in each.cards) for each in starts)
        self._ratings: Ratings = Ratings(
            proposals.traits, max(size, 1), earlier._ratings if earlier else None
        )
        self._kinds = max(len(each.cards) for each in starts)
        self._tallies: dict[Candidate, Tally] = {}
        """Against the rivals."""
        self._round = 0
        self.leader = starts[0]
        """The best so far."""

    def run(self, games: int, rounds: int, progress: Callable[[str, float], None]) -> Candidate:
        for number in range(rounds):
            step = partial(progress, f"round {number + 1} of {rounds}")
            self._round, is_last = number, number == rounds - 1
            lists = self._play_round(max(games // rounds, 1), is_last, partial(_part, step, number, rounds))
        self.leader = self._ranked(lists)[0]
        return self.leader

    def _play_round(self, games: int, is_last: bool, progress: Callable[[float], None]) -> list[Candidate]:
        """Half the games are against rivals. So is the other half, unless those tell too little."""
        progress(0)
        lists = self._finalists() if is_last else self._next(games) if self._round else self._first(games)
        drawn = self._random.permutation(len(self._rivals))[:MOST_RIVALS]
        table = _Round(lists, [self._rivals[number] for number in sorted(drawn)])
        self._play(table, table.against_rivals(lists), games // 2, partial(_part, progress, 0, 2))
        lists = self._ranked(lists)[: max(LAST_FEW, self._players) if is_last else None]
        is_telling = fmean(self._tallies[each].variance for each in lists) > TELLING
        bouts = [] if is_telling else table.among(lists, self._players)
        self._play(table, bouts or table.against_rivals(lists), games // 2, partial(_part, progress, 1, 2))
        return lists

    def _first(self, games: int) -> list[Candidate]:
        size = _lists_for(games, TURNS * len(self._proposals.traits.names) // self._kinds)
        starts = self._starts[: size // 4]
        wishes = [Wish(each) for each in self._proposals.unlike(starts, size * 2 // 3)]
        wishes += [self._near(starts[number % len(starts)]) for number in range(size // 3)]
        return list(dict.fromkeys([*starts, *self._proposals.made(wishes, self._ratings)]))

    def _next(self, games: int) -> list[Candidate]:
        size = _lists_for(games)
        best = self._ranked(list(self._tallies))[:PARENTS]
        wishes = [self._near(best[int(self._random.random() ** 2 * len(best))]) for _ in range(size - 2)]
        return list(dict.fromkeys([*best[:2], *self._proposals.made(wishes, self._ratings)]))

    def _near(self, parent: Candidate) -> Wish:
        start = self._proposals.resettled(parent) if self._random.random() < 0.2 else parent
        return Wish(start, int(self._random.integers(self._kinds)) + 1, self._random.uniform(0.5, 1))

    def _finalists(self) -> list[Candidate]:
        """The best that have played, and the best that the ratings can make of them."""
        best = self._ranked(list(self._tallies))[:LAST_FEW]
        wishes = [Wish(each, 4 * self._kinds, daring) for each in best for daring in (0, 0.3)]
        return list(dict.fromkeys([*best, *self._proposals.made(wishes, self._ratings)]))[:FINALISTS]

    def _ranked(self, lists: Sequence[Candidate]) -> list[Candidate]:
        """By rating; but those that have clearly done worse against the rivals than another come last."""
        shares = {each: share(*self._tallies[each], RISK / len(lists)) for each in lists}
        bar = max(each.low for each in shares.values())
        return sorted(self._ratings.ranked(lists), key=lambda each: shares[each].high < bar)

    def _play(self, table: _Round, bouts: list[Bout], games: int, progress: Callable[[float], None]) -> None:
        try:
            self._learn(table, bouts, self._arena.play(table.lists, table.rivals, bouts, games, progress))
        except Stopped as stop:
            self._learn(table, bouts, stop.tallies)
            raise

    def _learn(self, table: _Round, bouts: Sequence[Bout], tallies: Sequence[Tally]) -> None:
        results, faced = [], dict[Candidate, Tally]()
        for bout, tally in zip(bouts, tallies, strict=True):
            own = table.lists[bout.own]
            if bout.peers:
                peers = tuple(table.lists[at] for at in bout.peers)
                results.append(Result(own, *tally, self._round, peers=peers))
            elif tally.games:
                faced[own] = faced.get(own, Tally()).plus(tally)
        for own, tally in faced.items():
            results.append(Result(own, *tally, self._round, tuple(table.rivals)))
            self._tallies[own] = self._tallies.get(own, Tally()).plus(tally)
        self._ratings.learn(results)
        self.leader = self._ranked(list(self._tallies))[0]


class _Round(NamedTuple):
    lists: list[Candidate]
    rivals: list[Rival]

    def against_rivals(self, lists: Sequence[Candidate]) -> list[Bout]:
        return [Bout(self.lists.index(each), rival) for each in lists for rival in range(len(self.rivals))]

    def among(self, ranked: Sequence[Candidate], players: int) -> list[Bout]:
        """Each list against those that rank next below it."""
        at = [self.lists.index(each) for each in ranked]
        return [Bout(at[n], peers=tuple(at[n + 1 : n + players])) for n in range(len(at) - players + 1)]


def _lists_for(games: int, wanted: int = 0) -> int:
    wanted = max(wanted, USUAL_LISTS, min(games // PLENTY, 2 * USUAL_LISTS))
    return max(min(wanted, MOST_LISTS, games // FEWEST_GAMES), FEWEST_LISTS)


def _part(progress: Callable[[float], None], part: int, parts: int, done: float) -> None:
    progress((part + done) / parts)
