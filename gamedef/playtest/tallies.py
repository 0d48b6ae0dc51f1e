"""Folds games into sums of whole numbers, which are the same however a batch is split and stay small."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from gamedef.kernel.constants import WHOLE_WIN
from gamedef.playtest.matches import Record

Key = tuple[str | int, ...]
"""A measure's name, then what it is measured of: `("seat_wins", 0)`."""
Sums = dict[Key, list[int]]

CHOICE_UNIT = 1000
"""Choices per turn are kept in thousandths."""
USES = ("playable", "played", "fired")


@dataclass
class Tally:
    """The games of one table."""

    sums: Sums = field(default_factory=dict)
    """For each measure: the games that had it, its total, and the total of its squares."""
    paired: Sums = field(default_factory=dict)
    """Over the games that had a measure both here and at the table compared with: n, x, y and x times y."""
    counts: Counter[Key] = field(default_factory=Counter)

    def __add__(self, other: Tally) -> Tally:
        return Tally(
            _added(self.sums, other.sums), _added(self.paired, other.paired), self.counts + other.counts
        )

    def games(self, *key: str | int) -> int:
        return self.sums[key][0] if key in self.sums else 0

    def histogram(self, name: str) -> dict[int, int]:
        return dict(sorted((int(key[1]), count) for key, count in self.counts.items() if key[0] == name))


def _added(first: Sums, second: Sums) -> Sums:
    both = {
        key: [a + b for a, b in zip(first[key], second[key], strict=True)] for key in first.keys() & second
    }
    return first | second | both


def measured(record: Record, highest_wins: bool) -> dict[Key, int]:
    """One game's measures. A game that was stopped has a length and nothing else."""
    values: dict[Key, int] = {("unfinished",): not record.finished, ("decisions",): record.decisions}
    if not record.finished:
        return values
    scores, players = record.scores, len(record.scores)
    points = scores if highest_wins else [-score for score in scores]
    ranked = sorted(points, reverse=True)
    values["scores",] = sum(scores)
    values["lead_changes",] = record.lead_changes
    if record.turns:
        values["turns",] = record.turns
        values["choices",] = CHOICE_UNIT * record.real_choices // record.turns
    if highest_wins and players > 1:
        values["shut_out",] = _is_shut_out(record)
    # Only a whole batch shows whether players win as partners, so each possible size of side is measured.
    for side in range(1, players):
        if players % side == 0:
            values["margin", side] = ranked[0] - ranked[side]
            values["tie", side] = len(record.winners) > side
    for seat, (bot, groups) in enumerate(zip(record.bots, record.groups, strict=True)):
        wins = WHOLE_WIN // len(record.winners) if seat + 1 in record.winners else 0
        values["seat_wins", seat], values["seat_score", seat] = wins, scores[seat]
        values["bot_wins", bot] = values.get(("bot_wins", bot), 0) + wins
        for family, group in enumerate(groups):
            values["group_wins", family, group], values["group_score", family, group] = wins, scores[seat]
    for family, groups in enumerate(zip(*record.groups, strict=True)):
        for (one, mine), (other, theirs) in combinations(sorted(zip(groups, points, strict=True)), 2):
            values["ahead", family, one, other] = (mine > theirs) + (mine >= theirs)
    for group in record.table_groups:
        values["on_table", group] = record.decisions
    return values


def _is_shut_out(record: Record) -> bool:
    """Where the winner scores 1 and the rest 0, the score only says who won."""
    losers = len(record.scores) - len(record.winners)
    return max(record.scores) > 1 and 0 < losers == record.scores.count(0)


def fold(records: Sequence[Record], highest_wins: bool, against: Sequence[Record] = ()) -> Tally:
    """`against` holds the games of the same seeds at the table that this one is compared with."""
    tally = Tally()
    for number, record in enumerate(records):
        values = measured(record, highest_wins)
        for key, value in values.items():
            sums = tally.sums.get(key) or tally.sums.setdefault(key, [0, 0, 0])
            sums[0] += 1
            sums[1] += value
            sums[2] += value * value
        if against:
            _pair(tally.paired, values, measured(against[number], highest_wins))
        tally.counts["length", record.decisions] += 1
        tally.counts["offered",] += record.offered
        if record.finished:
            tally.counts.update(("score", score) for score in record.scores)
            tally.counts["equal_scores", math.gcd(*Counter(record.scores).values())] += 1
            tally.counts.update((f"margin_{key[1]}", values[key]) for key in values if key[0] == "margin")
            if values.get(("shut_out",)):
                tally.counts["shut_out_score", max(record.scores)] += 1
    _count_cards(tally.counts, [record for record in records if record.finished])
    return tally


def _pair(paired: Sums, these: Mapping[Key, int], those: Mapping[Key, int]) -> None:
    for key in these.keys() & those.keys():
        sums, x, y = paired.setdefault(key, [0, 0, 0, 0]), these[key], those[key]
        sums[0] += 1
        sums[1] += x
        sums[2] += y
        sums[3] += x * y


def _count_cards(counts: Counter[Key], records: Sequence[Record]) -> None:
    """By kind of card: the games in which anyone used it, the seats that did, and those seats' wins."""

    def add(use: str, what: str, found: Iterable[tuple[int, int]]) -> None:
        for kind, count in found:
            counts[use, what, kind] += count

    for use in USES:
        games: Counter[int] = Counter()
        seats: Counter[int] = Counter()
        winners: dict[int, Counter[int]] = {}
        for record in records:
            by_seat = getattr(record, use)
            games.update(set().union(*by_seat))
            for kinds in by_seat:
                seats.update(kinds)
            for seat in record.winners:
                winners.setdefault(len(record.winners), Counter()).update(by_seat[seat - 1])
        add(use, "games", games.items())
        add(use, "seats", seats.items())
        for sharing, won in winners.items():
            add(use, "wins", ((kind, count * (WHOLE_WIN // sharing)) for kind, count in won.items()))
    used: Counter[int] = Counter()
    for record in records:
        used.update(set().union(*record.played, *record.fired))
    add("used", "games", used.items())
