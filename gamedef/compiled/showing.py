"""What a game asks its tables to show: figures, questions, and where zones lie. None of it changes play."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct


class FigureInfo(Struct, frozen=True, eq=False):
    """One entry of `shows`."""

    name: str
    per: Literal["table", "player", "card"]
    query: int
    """Its number among the extra expressions that were compiled."""


class Placing(Struct, frozen=True, eq=False):
    """How one zone is drawn, and where."""

    layout: str
    """Empty where that goes by who sees it and how many cards it has."""
    in_middle: bool
    under: int | None
    beside: int | None
    stays: bool
    lingers: bool
    sort: tuple[str, ...]
    help: str


class Asking(Struct, frozen=True, eq=False):
    """The words that go with one sort of move."""

    question: int | None
    """The number of the message that a `choose` asks."""
    params: Mapping[str, str]
    """The questions that an action has for its parameters."""
    source: str
    """The name of the card or group whose script or ability asks."""
    rule: str
    """Its text."""


class Showing(Struct, frozen=True, eq=False):
    figures: tuple[FigureInfo, ...]
    has_public_score: bool
    placings: tuple[Placing, ...]
    """By zone."""
    askings: tuple[Asking, ...]
    """By choice."""
    logged: frozenset[int]
    """The variables whose changes players are told of."""
    unshown: frozenset[str]
    """The names of the variables that tables leave out."""
