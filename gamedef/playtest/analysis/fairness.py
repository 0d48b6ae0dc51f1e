"""The win shares that say whether a game is fair, each beside what would be fair for it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from gamedef.playtest.analysis import wording as w
from gamedef.playtest.results import Measures
from gamedef.playtest.statistics.intervals import Estimate

MOST_UNFINISHED = 0.01
"""With more of the games left out, the rest can't speak for them."""


@dataclass(frozen=True)
class Share:
    kind: Literal["side", "group", "seat"]
    name: str
    noun: str
    """Its kind, or what the game calls such a group."""
    games: int
    wins: Estimate
    fair: float

    @property
    def title(self) -> str:
        return f"the side {self.name}" if self.kind == "side" else self.name

    @property
    def lead(self) -> float:
        return self.wins.value - self.fair

    @property
    def furthest(self) -> float:
        """The most that it could be from fair."""
        return max(self.wins.high - self.fair, self.fair - self.wins.low)


def compared_shares(m: Measures, packs: Sequence[str] = ()) -> list[Share]:
    """If `packs` are named, their groups alone. A share that could not differ from its fair one is left out."""
    if not m.has_winners:
        return []
    groups = [
        Share("group", group.name, group.family, group.games, group.win_share, m.fair_share)
        for group in m.groups
        if (group.pack in packs or not packs) and not (m.together and group.games == m.finished)
    ]
    if packs or m.together:
        return groups
    sides = [
        Share("side", each.name, "side", each.games, each.win_share, each.fair_share) for each in m.sides
    ]
    # A seat that always wins with one side is judged with it.
    sided = {seat for side in m.sides for seat in side.seats if m.seats[seat - 1].win_share == side.win_share}
    seats = [
        Share("seat", f"Seat {each.seat}", "seat", m.finished, each.win_share, m.fair_share)
        for each in m.seats
        if each.seat not in sided
    ]
    return [*sides, *groups, *seats]


def nouns(shares: Sequence[Share], packs: Sequence[str]) -> str:
    """As in `hero and seat`, or `hero of giants`."""
    kinds = w.joined(list(dict.fromkeys(share.noun for share in shares)))
    return f"{kinds} of {w.joined(packs)}" if packs else kinds
