"""What `gamedef build` found, as data."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from gamedef.definitions.model import Value
from gamedef.playtest.statistics.intervals import Estimate

Verdict = Literal["rules", "chase", "outdone", "undecided"]


@dataclass(frozen=True)
class MatchUp:
    name: str
    """Of the other list."""
    win_share: Estimate
    games: int


@dataclass(frozen=True)
class Counter:
    """The best list that was found against the one before it."""

    name: str
    cards: dict[str, int]
    fields: dict[str, Value]
    target: str
    win_share: Estimate
    """Against that target."""
    beats_target: bool
    against: tuple[MatchUp, ...]


@dataclass(frozen=True)
class Fault:
    """The rules broke down in a game of this list."""

    place: str
    message: str
    hint: str
    cards: dict[str, int]


@dataclass(frozen=True)
class BuildReport:
    game: str
    seed: int
    bot: str
    cards: dict[str, int]
    fields: dict[str, Value]
    win_share: Estimate | None = None
    """On games that had no part in the search. None if it was stopped before those."""
    against: tuple[MatchUp, ...] = ()
    counters: tuple[Counter, ...] = ()
    verdict: Verdict = "undecided"
    circle: tuple[str, ...] = ()
    """For a chase: each of these beats the next, and the last beats the first."""
    games: int = 0
    stopped: bool = False
    faults: int = 0
    """The games in which the rules broke down."""
    first_fault: Fault | None = None
