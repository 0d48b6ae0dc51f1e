"""The three experiments: barring cards, giving them, and giving two together.

Each plays a deal several times over, with other handicaps each time, and sets a seat's games against each other.
That takes out the luck of the deal, of the seat and of the groups.
"""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from itertools import combinations
from operator import add
from threading import Event
from typing import Protocol

from gamedef.batches.runner import Run, run_batches
from gamedef.compiled.card_trials import NO_GIFT, Deal, Handicap, Outcome
from gamedef.compiled.totals import Key, Sums, Totals
from gamedef.playtest.pricing.market import Market
from gamedef.playtest.running.trainings import Progress

REPLAYS = 8
"""Of each deal."""
DEALS_AT_ONCE = 32
GIFT_CHANCE = 0.5
"""For each of a player's first takings."""
SUSPECT_SHARE, SUSPECTS_SHARE = 0.1, 0.5
"""Of the gifts, the most that go to each suspect and to them all."""
ANYONE = -1
"""In a key, in place of a group."""

Pair = tuple[int, int]
Games = Sequence[tuple[Handicap, Outcome]]
"""One seat's, of one deal."""
Observation = tuple[Key, int]


class Experiment(Protocol):
    def handicaps(self, market: Market, kinds: list[int], dice: random.Random) -> list[Handicap]:
        """For each replay, of a seat that could take these kinds."""

    def observe(self, market: Market, kinds: list[int], games: Games) -> Iterator[Observation]:
        """Games with a fault are missing."""


@dataclass(frozen=True)
class Bars:
    """Each kind is barred in one replay; or, if it is in focus, in more, as far as that leaves players a choice."""

    focus: Collection[int] = ()

    def handicaps(self, market: Market, kinds: list[int], dice: random.Random) -> list[Handicap]:
        crowd = len(self.focus) / len(market.taken_by)
        often, barred = (
            4 if crowd <= 1 / 8 else 2 if crowd <= 1 / 2 else 1,
            [list[int]() for _ in range(REPLAYS)],
        )
        for kind in kinds:
            for replay in _some(dice, often) if kind in self.focus else [int(dice.random() * REPLAYS)]:
                barred[replay].append(kind)
        return list(map(Handicap, barred))

    def observe(self, market: Market, kinds: list[int], games: Games) -> Iterator[Observation]:
        without, total = defaultdict[int, list[int]](list), sum(outcome.won for _, outcome in games)
        for handicap, outcome in games:
            for kind in handicap.barred:
                without[kind].append(outcome.won)
        for kind, wins in without.items():
            if others := len(games) - len(wins):
                yield ("barred", kind), (total - sum(wins)) // others - sum(wins) // len(wins)


@dataclass(frozen=True)
class Gifts:
    """About half of a player's first takings are of a kind drawn by lot, whatever they chose."""

    suspects: Collection[int] = ()
    withheld: Sequence[int] = ()
    """Nobody may take these but as gifts."""

    def handicaps(self, market: Market, kinds: list[int], dice: random.Random) -> list[Handicap]:
        suspects = [kind for kind in kinds if kind in self.suspects]
        share = min(SUSPECT_SHARE * len(suspects), SUSPECTS_SHARE)

        def gift() -> int:
            if not kinds or (lot := dice.random() / GIFT_CHANCE) >= 1:
                return NO_GIFT
            among = suspects if lot < share else kinds
            return among[int(dice.random() * len(among))]

        return [Handicap(self.withheld, [gift() for _ in range(market.gifts)]) for _ in range(REPLAYS)]

    def observe(self, market: Market, kinds: list[int], games: Games) -> Iterator[Observation]:
        """A gift counts whether or not it could be made, which may depend on how the game was going."""
        total, owners = sum(outcome.won for _, outcome in games), _owners(market, kinds)
        for handicap, outcome in games if len(games) > 1 else ():
            lead = outcome.won - (total - outcome.won) // (len(games) - 1)
            for number, kind in enumerate(handicap.gifts):
                if kind == NO_GIFT:
                    yield from ((("no_gift", owner), lead) for owner in owners)
                else:
                    yield ("gift", kind), lead
                    yield ("given", kind), outcome.given >> number & 1


@dataclass(frozen=True)
class Pairs:
    """A seat's first two takings are both of a pair, one, the other or neither, and it may take no more of them.

    A card of about the same value stands in for each that is left out. Against anything less, any two good cards
    could seem to interact, as two small leads may win what neither does.
    """

    pairs: Sequence[Pair]
    stand_ins: Mapping[Pair, tuple[Sequence[int], Sequence[int]]]
    """For the first of each pair, and for the second."""
    withheld: Sequence[int] = ()

    def handicaps(self, market: Market, kinds: list[int], dice: random.Random) -> list[Handicap]:
        if not (pairs := [pair for pair in self.pairs if set(pair) <= set(kinds)]):
            return [Handicap(self.withheld)] * REPLAYS
        pair = pairs[int(dice.random() * len(pairs))]
        one, other = (among[int(dice.random() * len(among))] for among in self.stand_ins[pair])
        order = 1 if dice.random() < 0.5 else -1
        return [
            Handicap(
                (*pair, *self.withheld), (pair[0] if arm & 1 else one, pair[1] if arm & 2 else other)[::order]
            )
            for arm in _some(dice, REPLAYS)
        ]

    def observe(self, market: Market, kinds: list[int], games: Games) -> Iterator[Observation]:
        for handicap, outcome in games:
            if handicap.gifts:
                pair = handicap.barred[:2]
                yield ("pair", *pair, *(kind in handicap.gifts for kind in pair)), outcome.won


@dataclass(frozen=True)
class Laboratory:
    """Runs experiments. A name and a number of games give the same totals on any workers."""

    market: Market
    seed: int
    jobs: int = 1
    cluster: str | None = None
    progress: Progress = lambda step, done: None

    def run(self, name: str, experiment: Experiment, games: float) -> Totals:
        """Each key of the sums begins with a training's number. Another `name` has other deals."""
        seed = int.from_bytes(blake2b(f"{self.seed} {name}".encode(), digest_size=6).digest())
        run: Run[Totals] = run_batches(
            partial(_count, self.market, experiment, seed),
            add,
            max(round(games / REPLAYS), 1),
            jobs=self.jobs,
            cluster=self.cluster,
            pace=0.5,
            progress=lambda _, done: self.progress(name, done),
        )
        if run.stopped_by == "interrupt":
            raise KeyboardInterrupt
        return run.result


def _count(market: Market, experiment: Experiment, seed: int, deals: range, stop: Event) -> Totals:
    seen, counts = defaultdict[Key, list[int]](list), Counter[Key]()
    for training, own in market.lineup.shared_out(deals).items():
        if training < len(market.lineup.casts):
            for kinds, games in _play(market, experiment, seed, training, own, stop):
                for key, value in experiment.observe(market, kinds, games):
                    seen[training, *key].append(value)
                _count_holdings(market, kinds, games, counts)
    counts["games",] = REPLAYS * len(deals)
    return Totals({key: Sums.of(values) for key, values in seen.items()}, counts)


def _play(
    market: Market, experiment: Experiment, seed: int, training: int, numbers: list[int], stop: Event
) -> Iterator[tuple[list[int], Games]]:
    """For each deal and seat: the kinds that it could take, and its games."""
    table, seats = market.table(training, seed, stop), range(market.manifest.players)
    for first in range(0, len(numbers), DEALS_AT_ONCE):
        deals, reaches = list[Deal](), list[list[list[int]]]()
        for number in numbers[first : first + DEALS_AT_ONCE]:
            picks = market.draw(number, dice := random.Random(seed << 32 | number))
            reaches.append([market.within_reach(picks, seat) for seat in seats])
            by_seat = [experiment.handicaps(market, kinds, dice) for kinds in reaches[-1]]
            deals += [Deal(number, picks, handicaps) for handicaps in zip(*by_seat, strict=True)]
        played = list(zip(deals, table.play(deals, market.most_decisions), strict=True))
        for at, reach in enumerate(reaches):
            replays = played[at * REPLAYS : (at + 1) * REPLAYS]
            for seat in seats:
                yield reach[seat], [(deal.handicaps[seat], found[seat]) for deal, found in replays if found]


def _count_holdings(market: Market, kinds: list[int], games: Games, counts: Counter[Key]) -> None:
    """Who had which kinds early on, alone and in pairs, and whether they won: the screen for combos."""
    owners = _owners(market, kinds)
    for _, outcome in games:
        taken, has_won = sorted(set(outcome.taken)), outcome.won > 0
        counts.update(("seats", has_won, owner) for owner in owners)
        counts.update(("held", has_won, kind) for kind in taken)
        counts.update(("both", has_won, one, other) for one, other in combinations(taken, 2))


def _owners(market: Market, kinds: list[int]) -> set[int]:
    return {owner_key(market, kind) for kind in kinds} if market.manifest.pool else {ANYONE}


def owner_key(market: Market, kind: int) -> int:
    return ANYONE if (owner := market.owner(kind)) is None else owner


def _some(dice: random.Random, count: int) -> list[int]:
    """Of the replays, in any order. Only `random` itself is sure to give the same in every Python."""
    return sorted(range(REPLAYS), key=lambda _: dice.random())[:count]
