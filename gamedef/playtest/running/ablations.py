"""Plays some of a playtest's games a second time with one thing left out, and counts the difference."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from statistics import fmean
from typing import Literal

from gamedef.compiled.batches import Matches, Order, Record
from gamedef.compiled.totals import Key, Sums, Totals
from gamedef.definitions.model import all_groups, all_kinds
from gamedef.playtest.running.matches import Lineup

REPLAYS = 1 / 3
"""For each ordinary game, which makes a quarter of them all."""
FULL_REPLAYS = 12_000
LATER = 1 / 3
"""After so many games, there are only this part as many, and the time goes to the win shares."""
FOCUS = 2
"""The packs under test, and cuts from deck lists, get at least this many for each that all the rest get."""
PATIENCE = 10
"""A replay that takes this many times as long as its game is given up: what was left out may be what ends it."""
_SEATINGS = 240
"""Enough games to see how often each group is seated."""


@dataclass(frozen=True)
class Omission:
    how: Literal["mute", "cut"]
    """Rules are muted; a card is cut from its deck list."""
    number: int
    """A kind of card or, counting on from those, a group of the pool."""
    chance: float
    """That a game which has it is replayed without it."""

    def order(self, record: Record) -> Order:
        order = Order(record.index, PATIENCE * (record.decisions + 10))
        return order._replace(muted=self.number) if self.how == "mute" else order._replace(cut=self.number)


Omissions = dict[int | None, tuple[Omission, ...]]
"""By the player's group that must be in the game. Under None are the cards that belong to nobody."""


def plan_omissions(lineup: Lineup, packs: Collection[str]) -> Omissions:
    found = list(_candidates(lineup, packs))
    seated = _seated(lineup)
    focused, others = (sum(seated[each[0]] for each in found if each[-1] == way) for way in (True, False))
    weight = max(FOCUS * others / (focused or 1), 1)
    planned: Omissions = {}
    for group, how, number, in_focus in found:
        chance = REPLAYS * (weight if in_focus else 1) / (weight * focused + others or 1)
        planned[group] = (*planned.get(group, ()), Omission(how, number, min(chance, 1)))
    return planned


def _candidates(
    lineup: Lineup, packs: Collection[str]
) -> Iterator[tuple[int | None, Literal["mute", "cut"], int, bool]]:
    manifest, definition = lineup.game.manifest, lineup.game.definition
    groups, mutable = all_groups(definition), set(manifest.mutable)
    owned = {n for n, group in enumerate(manifest.pool) if definition.families[group.family].per_player}
    pooled = set(definition.lists.collection if definition.lists else ())
    for number, (card, kind) in enumerate(zip(all_kinds(definition), manifest.kinds, strict=True)):
        owner = kind.group if kind.group in owned else None
        if number in mutable and (owner is not None or card not in pooled or card.is_token):
            yield owner, "mute", number, card.module in packs
        if owner is not None and groups[owner].is_list:
            yield owner, "cut", number, True
    for owner in sorted(owned):
        if (number := len(manifest.kinds) + owner) in mutable:
            yield owner, "mute", number, groups[owner].module in packs


def _seated(lineup: Lineup) -> dict[int | None, float]:
    """The share of games that each group is in."""
    manifest, seatings = lineup.game.manifest, [lineup.picks_in(index) for index in range(_SEATINGS)]
    shares: dict[int | None, float] = {None: 1}
    for family in manifest.families:
        tables = [[picks[position] for position in family.positions] for picks in seatings]
        drawn = fmean(
            table.count(-1) / max(len(family.pool) - len(table) + table.count(-1), 1) for table in tables
        )
        for group in family.pool:
            picked = sum(group in table for table in tables) / _SEATINGS
            shares[group] = picked + (1 - picked) * drawn
    return shares


def replay(
    matches: Matches, omissions: Omissions, owners: Sequence[int | None], records: Sequence[Record]
) -> Totals:
    """What the players won for having each thing. `owners` has a seat by position."""
    due = [(each, *found) for each in records if each.finished for found in _due(omissions, owners, each)]
    counts, values = Counter[Key](), defaultdict[Key, list[int]](list)
    replays = matches.replays(omission.order(record) for record, omission, _ in due)
    for (record, omission, seat), again in zip(due, replays, strict=True):
        key = omission.how, omission.number
        counts["replays", *key] += 1
        if again is None:
            counts["broken", *key] += 1
            continue
        counts["missed", *key] += bool(again.muted_for)
        counts["changed", *key] += again.record != record
        if seat is None and len(again.muted_for) == 1:
            (seat,) = again.muted_for
        if seat is not None:
            with_it, without = (each.share * (seat + 1 in each.winners) for each in (record, again.record))
            values[key].append(with_it - without)
            if omission.how == "cut":
                values["cut_wins", omission.number].append(without)
    return Totals({key: Sums.of(each) for key, each in values.items()}, counts)


def _due(
    omissions: Omissions, owners: Sequence[int | None], record: Record
) -> Iterator[tuple[Omission, int | None]]:
    """Laid end to end, the chances are hit at every whole step from a random start.

    So each has just its own chance, whatever else is in the game and however that went.
    """
    ahead = int.from_bytes(blake2b(b"%d" % record.index, digest_size=4).digest()) / 2**32
    for group, seat in ((None, None), *zip(record.groups, owners, strict=True)):
        for omission in omissions.get(group, ()):
            ahead -= omission.chance * (1 if record.index < FULL_REPLAYS else LATER)
            if ahead < 0:
                ahead += 1
                yield omission, seat
