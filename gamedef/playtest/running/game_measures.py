"""Works out the measures of many games at once. Game by game, that would take as long as playing them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamedef.compiled.batches import Record
from gamedef.compiled.totals import Key, PairSums, Sums
from gamedef.playtest.running.gains import leanings
from gamedef.playtest.running.matches import Lineup

Array = NDArray[Any]
CHOICE_UNIT = 1000
"""Choices per turn are kept in thousandths."""
_NOBODY = -(2**62)


class Column(NamedTuple):
    """One measure: the games that had it, by their indexes, and its value in each."""

    games: Array
    values: Array

    @classmethod
    def joined(cls, parts: Sequence[Column]) -> Column:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def sums(self) -> Sums:
        """In Python's numbers, which can't overflow."""
        return Sums.of(self.values.tolist())

    def paired_with(self, after: Column) -> PairSums:
        _, mine, theirs = np.intersect1d(self.games, after.games, assume_unique=True, return_indices=True)
        return PairSums.of(self.values[mine].tolist(), after.values[theirs].tolist())


Columns = dict[Key, Column]


def measured(lineup: Lineup, records: Sequence[Record]) -> tuple[Columns, Counter[Key]]:
    """The measures, and the counts for histograms. A game that was stopped has a length and nothing else."""
    games, finished = np.array([each.index for each in records]), [each for each in records if each.finished]
    columns: Columns = {
        ("unfinished",): Column(games, np.array([int(not each.finished) for each in records])),
        ("decisions",): Column(games, np.array([each.decisions for each in records])),
    }
    counts = Counter[Key]({("offered",): sum(each.offered for each in records)})
    if finished:
        results = _Results(lineup, finished)
        columns |= results.measures()
        counts += results.counts()
    for key, column in columns.items():
        if key[0] in ("decisions", "margin"):
            counts.update(_tally(key, column.values))
    return {key: column for key, column in columns.items() if len(column.games)}, counts


def _tally(key: Key, values: Array) -> Counter[Key]:
    found, times = np.unique(values, return_counts=True)
    return Counter(
        {(*key, value): count for value, count in zip(found.tolist(), times.tolist(), strict=True)}
    )


class _Results:
    """Of finished games. Each array has a row for each game, and then a place for each seat or position."""

    def __init__(self, lineup: Lineup, records: Sequence[Record]) -> None:
        self.lineup, self.manifest = lineup, lineup.game.manifest
        self.records = records
        self.games, self.scores = self._field("index"), self._field("scores")
        self.seats = np.arange(self.manifest.players)
        winners = np.array([sum(1 << seat for seat in each.winners) for each in records])
        self.won = winners[:, None] >> self.seats + 1 & 1
        self.wins = self.won * self._field("share")[:, None]
        self.sides = np.full(self.scores.shape, -1)
        if self.manifest.sides:
            self.sides[:] = [[-1 if side is None else side for side in each.sides] for each in records]
        alone = np.where(self.sides < 0, -1 - self.seats, self.sides)
        self.allied = alone[:, :, None] == alone[:, None, :]
        self.highest_wins = lineup.game.definition.winner == "highest"
        points = self.scores if self.highest_wins else -self.scores
        self.points = np.where(self.allied, points[:, None, :], _NOBODY).max(axis=2)
        """The best on each player's side."""

    def measures(self) -> Columns:
        return dict([*self._course(), *self._seats(), *self._groups(), *self._leanings()])

    def counts(self) -> Counter[Key]:
        equals = (self.scores[:, :, None] == self.scores[:, None, :]).sum(axis=2)
        counts = _tally(("score",), self.scores) + _tally(("equal_scores",), np.gcd.reduce(equals, axis=1))
        counts += _tally(("different_scores",), 1 + np.count_nonzero(np.diff(np.sort(self.scores)), axis=1))
        counts += _tally(("winners",), self.won.sum(axis=1))
        for number, name in enumerate(self.manifest.sides):
            sizes = (self.sides == number).sum(axis=1)
            counts += _tally(("side_size", name), sizes[sizes > 0])
            counts += _tally(("side_seat", name), np.nonzero(self.sides == number)[1] + 1)
        if (shut_out := self._shut_outs()) is not None:
            counts += _tally(("shut_out_score",), self.scores.max(axis=1)[shut_out])
        return counts

    def _field(self, name: str) -> Array:
        return np.array([getattr(each, name) for each in self.records], dtype=np.int64)

    def _column(self, values: Array, rows: Array | slice = slice(None)) -> Column:
        return Column(self.games[rows], values[rows].astype(np.int64))

    def _course(self) -> Iterator[tuple[Key, Column]]:
        turns, choices = self._field("turns"), self._field("real_choices")
        yield ("scores",), self._column(self.scores.sum(axis=1))
        yield ("lead_changes",), self._column(self._field("lead_changes"))
        yield ("turns",), self._column(turns, turns > 0)
        yield ("choices",), self._column(CHOICE_UNIT * choices // np.maximum(turns, 1), turns > 0)
        if self.manifest.has_wins:
            yield ("won",), self._column(self.won.any(axis=1))
        else:
            yield from self._gaps()
        if (shut_out := self._shut_outs()) is not None:
            yield ("shut_out",), self._column(shut_out)

    def _gaps(self) -> Iterator[tuple[Key, Column]]:
        """Only a whole batch shows whether players win as undeclared partners, so each size of side is measured."""
        is_first_of_side, players = self.allied.argmax(axis=2) == self.seats, self.manifest.players
        ranked = np.sort(np.where(is_first_of_side, self.points, _NOBODY))[:, ::-1]
        for side in range(1, players):
            if side == 1 or (not self.manifest.sides and players % side == 0):
                gap, has_rival = ranked[:, 0] - ranked[:, side], ranked[:, side] != _NOBODY
                yield ("margin", side), self._column(gap, has_rival)
                yield ("tie", side), self._column(gap == 0, has_rival)

    def _shut_outs(self) -> Array | None:
        """Where the winner scores 1 and the rest 0, the score only says who won."""
        if self.manifest.has_wins or not self.highest_wins or self.manifest.players == 1:
            return None
        has_nothing = ((self.scores == 0) | (self.won == 1)).all(axis=1)
        return np.asarray((self.scores.max(axis=1) > 1) & has_nothing & ~self.won.all(axis=1))

    def _sides(self) -> Iterator[tuple[Key, Column]]:
        """`side_even` is the mean win of a game's sides. A player who is on none counts as one."""
        is_first = self.allied.argmax(axis=2) == self.seats
        best = (self.allied * self.wins[:, None, :]).max(axis=2)
        even = (best * is_first).sum(axis=1) // is_first.sum(axis=1)
        for number, name in enumerate(self.manifest.sides):
            is_on = self.sides == number
            yield ("side_wins", name), self._column((self.wins * is_on).max(axis=1), is_on.any(axis=1))
            yield ("side_even", name), self._column(even, is_on.any(axis=1))

    def _seats(self) -> Iterator[tuple[Key, Column]]:
        yield from self._sides() if self.manifest.sides else ()
        for seat in range(self.manifest.players):
            yield ("seat_wins", seat), self._column(self.wins[:, seat])
            yield ("seat_score", seat), self._column(self.scores[:, seat])
        for bot in set(self.lineup.seats):
            turn = [[each == bot for each in self.lineup.bots_in(n)] for n in range(self.manifest.players)]
            yield (
                ("bot_wins", bot),
                self._column((self.wins * np.array(turn)[self.games % len(turn)]).sum(axis=1)),
            )

    def _groups(self) -> Iterator[tuple[Key, Column]]:
        groups, decisions = self._field("groups"), self._field("decisions")
        for number, family in enumerate(self.manifest.families):
            names, ranks = np.unique([self.manifest.pool[n].name for n in family.pool], return_inverse=True)
            seated = ranks[groups[:, list(family.positions)] - min(family.pool, default=0)]
            keys: list[Key] = [(number, name) for name in names.tolist()]
            if any(self.manifest.positions[at].owner is None for at in family.positions):
                yield from self._split("on_table", keys.__getitem__, seated, decisions[:, None])
            elif family.positions:
                yield from self._split("group_wins", keys.__getitem__, seated, self.wins)
                yield from self._split("group_score", keys.__getitem__, seated, self.scores)
                yield from self._match_ups(keys, seated)

    def _leanings(self) -> Iterator[tuple[Key, Column]]:
        """One figure a game, however many players lean one way in it, as only games are independent."""
        for field, value, leaning in leanings(self.manifest, self.records):
            count = leaning.sum(axis=1)
            wins = (self.wins * leaning).sum(axis=1) // np.maximum(count, 1)
            yield ("field_wins", field, value), self._column(wins, count > 0)

    def _match_ups(self, keys: Sequence[Key], seated: Array) -> Iterator[tuple[Key, Column]]:
        """In halves, for the first by name. With `wins`, a winner is ahead of a loser whatever the scores."""
        seat, rival = np.triu_indices(self.manifest.players, 1)
        mine, theirs = seated[:, seat], seated[:, rival]
        by_wins = (self.won[:, seat] - self.won[:, rival]) * self.manifest.has_wins
        ahead = np.where(by_wins, by_wins, np.sign(self.points[:, seat] - self.points[:, rival]))
        pairs = np.minimum(mine, theirs) * len(keys) + np.maximum(mine, theirs)
        return self._split(
            "ahead",
            lambda pair: (*keys[pair // len(keys)], keys[pair % len(keys)][1]),
            np.where(self.allied[:, seat, rival], -1, pairs),
            1 + np.where(mine <= theirs, ahead, -ahead),
        )

    def _split(
        self, name: str, key_of: Callable[[int], Key], subjects: Array, values: Array
    ) -> Iterator[tuple[Key, Column]]:
        """A column for each subject but -1."""
        order = np.argsort(subjects, axis=None, kind="stable")
        games, values = (
            np.broadcast_to(each, subjects.shape).ravel()[order] for each in (self.games[:, None], values)
        )
        found, starts = np.unique(subjects.ravel()[order], return_index=True)
        for subject, (start, end) in zip(
            found.tolist(), pairwise([*starts.tolist(), len(order)]), strict=True
        ):
            if subject >= 0:
                yield (name, *key_of(subject)), Column(games[start:end], values[start:end])
