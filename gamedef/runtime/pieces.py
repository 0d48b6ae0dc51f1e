"""Cards, zones and moves as one seat knows them. They are plain data, and seats count from 1."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any, Literal

from gamedef.definitions import model
from gamedef.source.positions import Text

Plain = int | bool | str | None
Value = Plain | tuple[Plain, ...]
"""A variable or field. Players, cards and enum values appear as their names."""
TermKind = Literal["card", "seat", "group", "zone", "number", "truth", "text"]
UNKNOWN_CARD = "a card"


@dataclass(frozen=True)
class Card:
    """Where it isn't known, `name` is None and `could_be` says what it may be."""

    name: str | None
    group: str | None = None
    text: str = ""
    fields: Mapping[str, Value] = field(default_factory=dict, hash=False)
    variables: Mapping[str, Value] = field(default_factory=dict, hash=False)
    face_up: bool = True
    seen: bool = True
    """False for a card that is out of sight, even if it is remembered."""
    back: str | None = None
    """Of a face-down card in a zone that the seat sees into."""
    could_be: frozenset[str] = frozenset()
    """Each as `group/card`."""
    is_die: bool = False
    """Its variable `face` is then what it shows."""
    shown: Mapping[str, Value] = field(default_factory=dict, compare=False)
    """Its figures, for a card in a zone. One that is named after a field takes that field's place."""
    is_copy: bool = False
    """Whether the rules made it as a copy of another card. It is told only of a card in sight."""

    @property
    def changed(self) -> list[str]:
        """The fields that are not now what is printed."""
        return [name for name, value in self.shown.items() if self.fields.get(name, value) != value]


@dataclass(frozen=True)
class Zone:
    name: str
    seat: int | None
    """Whose it is; None if it is shared."""
    cards: tuple[Card, ...]
    """Bottom first, if the zone is ordered."""
    ordered: bool
    seen: bool
    family: str = ""
    """The name that it is declared under: `column`, for `column 3`."""
    member: str = ""
    """`3`, for `column 3`; empty if it is of no family."""
    shown: str | None = None
    """How the game wants it drawn: as a `pile`, a `spread`, or in `rows` of `row_length`."""
    row_length: int | None = None
    layout: str = "spread"
    """How to draw it now: as a `hand`, `pile`, `spread`, `column` or `heap`, or in `rows`."""
    place: Literal["seat", "middle"] = "middle"
    under: ZoneId | None = None
    beside: ZoneId | None = None
    stays: bool = False
    """Whether its empty place is drawn."""
    sort: tuple[str, ...] = ()
    """The fields to sort it by, where they are not those of `display`."""


@dataclass(frozen=True)
class ZoneId:
    name: str
    seat: int | None = None

    def __str__(self) -> str:
        if self.seat:
            return f"seat {self.seat}'s {spaced(self.name)}"
        return (
            spaced(self.name)
            if self == OUT_OF_PLAY or self.name.rpartition(" ")[2].isdecimal()
            else f"the {spaced(self.name)}"
        )


OUT_OF_PLAY = ZoneId("out_of_play")


@dataclass(frozen=True)
class Term:
    """A value that is spoken of: an argument of a move, or part of a label or a message."""

    kind: TermKind
    value: Card | ZoneId | Plain
    text: str
    name: str = ""
    """The parameter, for an argument of a move on offer."""
    zone: ZoneId | None = None
    """Where a card lies, for an argument that picks it by its place and not by its name."""
    depth: int = 0
    """Of such a card in an ordered zone, if it is picked blind; the top is 1."""
    note: str = ""
    """Of an argument: what the label leaves out and the chooser needs, such as a die's face."""

    def __str__(self) -> str:
        return self.text


Phrase = tuple[str | Term, ...]


@dataclass(frozen=True)
class Move:
    label: str
    """No two moves on offer have the same one."""
    action: str
    """The action's name, or that of the variable being chosen, or `pass` or `done`."""
    args: tuple[tuple[str, str], ...] = field(init=False)
    """Each parameter's name, and its value in words."""
    cards: tuple[Card, ...] = ()
    """The arguments that are cards."""
    aliases: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """Other spellings: with every card's group, and with none."""
    index: int = field(default=-1, compare=False, repr=False)
    """Its place among the moves, or the refusals, as they are listed."""
    typed_args: tuple[Term, ...] = field(default=(), compare=False, repr=False)
    phrase: Phrase = field(default=(), compare=False, repr=False)
    """What the label was made from."""
    together: bool = field(default=False, compare=False, repr=False)
    """Whether several players choose at once, each in secret."""

    def __post_init__(self) -> None:
        vars(self)["args"] = tuple((term.name, term.text) for term in self.typed_args)

    @property
    def caption(self) -> str:
        """For a menu: the label, and its arguments' notes."""
        notes = "; ".join(term.note for term in self.typed_args if term.note)
        return f"{self.label} ({notes})" if notes else self.label

    def __str__(self) -> str:
        return self.label


@dataclass(frozen=True)
class Refusal:
    move: Move
    why: str


def printed_fields(values: Mapping[str, model.Value]) -> dict[str, Value]:
    """All but scripts."""
    return {name: v for name, v in values.items() if v is not None and not isinstance(v, Text)}


def seat_number(player: int | None) -> int | None:
    """Below the runtime, players count from 0."""
    return None if player is None else player + 1


def spaced(name: str) -> str:
    return name.replace("_", " ")


def value_text(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(value_text, value))
    return "none" if value is None else ("yes" if value else "no") if isinstance(value, bool) else str(value)


def text_of(phrase: Iterable[str | Term]) -> str:
    return " ".join("".join(map(str, phrase)).split())


def listed(items: Sequence[str | Term]) -> Phrase:
    """`a, b and c`."""
    parts = [part for item in items if str(item) for part in (", ", item)][1:]
    if len(parts) > 1:
        parts[-2] = " and "
    return tuple(parts) or ("nothing",)


def listing(words: Sequence[str]) -> str:
    return "".join(map(str, listed(words)))


def unknown_cards(count: int) -> list[str]:
    return [] if count == 0 else [UNKNOWN_CARD if count == 1 else f"{count} cards"]


def as_json(data: Any) -> Any:
    """Any of these, or an event, as lists and mappings."""
    if is_dataclass(data):
        return {each.name: as_json(getattr(data, each.name)) for each in fields(data)}
    if isinstance(data, Mapping):
        return {name: as_json(value) for name, value in data.items()}
    if isinstance(data, frozenset):
        return sorted(data)
    return list(map(as_json, data)) if isinstance(data, tuple) else data
