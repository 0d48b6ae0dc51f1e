"""What a tuning reports. `dataclasses.asdict` of a `TuneReport` is its JSON; shares run from 0 to 1."""

from __future__ import annotations

from dataclasses import dataclass, field

from gamedef.playtest.results import Judge


@dataclass(frozen=True)
class Reading:
    goal: str
    name: str
    """A group, a side, a seat, `Turns` or `Games won`; or a card, whose value is the price that it plays like."""
    players: int
    value: float
    low: float
    high: float
    """The ends of its 95% interval."""
    wanted: tuple[float, float]
    met: bool
    is_share: bool


@dataclass(frozen=True)
class Outcome:
    """Of one setting, on games and trainings that had no part in choosing it."""

    values: dict[str, int]
    met: bool
    games: int
    """At each size of table."""
    trainings: int
    figures: tuple[Reading, ...]


@dataclass(frozen=True)
class Point:
    at: int
    value: float


@dataclass(frozen=True)
class Chart:
    """The figure of a goal that a number moves most, with the others at their best. It is an estimate."""

    goal: str
    number: str
    name: str
    players: int
    is_share: bool
    wanted: tuple[float, float]
    points: tuple[Point, ...]


@dataclass(frozen=True)
class TuneReport:
    game: str
    title: str
    packs: tuple[str, ...]
    goals: tuple[str, ...]
    ranges: dict[str, tuple[int, int]]
    best: dict[str, int]
    """If the goals are not `met`, the nearest to them that was found."""
    met: bool
    before: Outcome
    after: Outcome
    charts: tuple[Chart, ...]
    bots: tuple[str, ...]
    judge: Judge | None
    settings: int
    """How many were played."""
    grid: int
    """How many there are."""
    games: int
    seed: int
    seconds: float
    notes: tuple[str, ...]
    written: tuple[str, ...] = ()
    """The files that were changed."""
    left: dict[str, str] = field(default_factory=dict)
    """For `cards`: those that are not shown to be in line, each with the reason."""
    combos: tuple[tuple[str, ...], ...] = ()
    """For `cards`: the pairs that combine at the last prices played."""
    interrupted: bool = False
    """For `cards`: whether Ctrl-C stopped it. `best` has then not been played."""
