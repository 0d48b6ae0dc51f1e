"""What a compiled game has at one table, as plain data that converts to JSON and back.

An engine speaks in numbers, and each number is an index into one of the manifest's tuples. Players
count from 0 here, and a set of players or cards is a number with a bit for each.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

import msgspec
from msgspec import Struct

from gamedef.compiled.showing import Showing
from gamedef.definitions.model import Scalar, SeenBy
from gamedef.definitions.types import Type
from gamedef.kernel.subset.constants import NONE as NONE
from gamedef.source.positions import SourceFile, Span

Place = tuple[int, int, int]
"""A `Span` as numbers: the file, the first character and the end."""
Role = Literal["define", "action", "script", "ability", "rule", "strategy", "check", "wiring"]
"""Why a function exists. `wiring` is what the compiler adds."""


def is_visible(seen_by: SeenBy, owner: int | None, player: int | None) -> bool:
    """The meaning of `seen_by`. A `player` of None is an onlooker, who sees only what everyone does."""
    if seen_by == "everyone" or player is None:
        return seen_by == "everyone"
    return (seen_by == "owner" and owner == player) or (seen_by == "others" and owner != player)


def is_heap(ordered: bool, seen_by: SeenBy, row_length: int | None, is_own: bool) -> bool:
    """Whether places in a zone mean nothing to a player.

    What only its owner sees is a hand, which they may rearrange unseen, unless it is `shown` as lying on the table.
    """
    return not ordered or (seen_by == "owner" and row_length is None and not is_own)


class KindInfo(Struct, frozen=True, eq=False):
    """One kind of card, with all its copies."""

    name: str
    group: int | None
    module: str
    path: tuple[str, ...]
    """Its pack, its group if it has one, and its name."""
    text: str
    back: str
    fields: Mapping[str, Scalar | tuple[Scalar, ...]]
    """Those that are set, without scripts."""
    place: Place
    faces: tuple[str, ...]


class GroupInfo(Struct, frozen=True, eq=False):
    """A group of the pool."""

    name: str
    family: int
    module: str
    kinds: tuple[int, ...]
    """Of its cards, once for each copy."""
    place: Place


class FamilyInfo(Struct, frozen=True, eq=False):
    each: str
    is_drawn: bool
    pool: tuple[int, ...]
    positions: tuple[int, ...]


class GroupRoom(Struct, frozen=True, eq=False):
    """The room for one group in a game. A value of a group type is the number of its position."""

    family: int
    owner: int | None
    start: int
    """The slot of the group's first card."""
    room: int
    candidates: tuple[int, ...]


class ZoneInfo(Struct, frozen=True, eq=False):
    """A shared zone, or one player's."""

    name: str
    owner: int | None
    ordered: bool
    seen_by: SeenBy
    module: str
    """Empty for `out_of_play`."""
    family: str
    """The name that it is declared under: `column`, for `column 3`."""
    keeps_facing: bool
    row_length: int | None
    """As in `model.Zone`."""
    member: str
    """`3`, for `column 3`; empty if it is of no family."""

    def is_seen_by(self, player: int | None) -> bool:
        return is_visible(self.seen_by, self.owner, player)

    def is_heap_to(self, player: int | None) -> bool:
        return is_heap(self.ordered, self.seen_by, self.row_length, player == self.owner)


class VariableInfo(Struct, frozen=True, eq=False):
    name: str
    type: Type
    per: Literal["game", "player", "card"]
    seen_by: SeenBy
    min: int | None
    max: int | None
    module: str
    """Empty for those that `take turns` brings."""
    is_shown: bool
    """Whether a view has it: the built-in ones appear only where the game sets them."""
    by_place: bool
    """Whether it may hold a card that was picked by where it lies, which only those who see it may be told."""
    tells_side: bool
    """Whether a player who saw it change would learn another's secret side."""
    cell: int
    width: int
    """The cells of each owner. A list is kept as its length and its items."""
    family: str
    member: str
    """These two are as for a zone."""
    starts_as_none: bool


class Told(Struct, frozen=True, eq=False):
    """The sort of one value in a message, or of one argument of a move."""

    name: str
    type: Type
    by_place: bool
    is_veiled: bool = False
    """Whether it may read a variable that not everyone sees."""


class Message(Struct, frozen=True, eq=False):
    parts: tuple[str | None, ...]
    """Its words, with None where each value goes."""
    values: tuple[Told, ...]
    """After those in the words come the cards and groups that a failed check was looking at."""
    is_reason: bool
    """Whether it is the `why` of a rule."""
    is_private: bool
    """Whether a player who may not be told its values is not told of it at all."""
    is_question: bool
    """Whether it is what a `choose` asks, which is no part of the game's story."""


class ChoiceInfo(Struct, frozen=True, eq=False):
    """One sort of move: an action, the answer to a `choose`, or declining either."""

    name: str
    params: tuple[Told, ...]
    is_action: bool
    secret: bool
    together: bool
    """Whether several players make it at once. They are asked in turn, and nothing happens until all have been."""
    label: int
    """The number of its message."""
    place: Place


class ScriptInfo(Struct, frozen=True, eq=False):
    """A function that events and faults refer to."""

    name: str
    role: Role
    place: Place


class StrategyInfo(Struct, frozen=True, eq=False):
    name: str
    choices: tuple[int, ...]
    """Those that it scores."""
    asks_chance: bool


class DefineInfo(Struct, frozen=True, eq=False):
    """One of the game's own `define`s, which packs can hook."""

    name: str
    params: tuple[str, ...]
    gives_value: bool


class SideSource(Struct, frozen=True, eq=False):
    """What it takes to know one player's side."""

    zones: tuple[int, ...]
    """Knowing every card in these."""
    viewers: tuple[int, ...]
    """Being one of these players, who see the variables that it depends on."""


class Manifest(Struct, frozen=True, eq=False):
    module: str
    """The game's own, whose names all scripts see."""
    players: int
    files: tuple[SourceFile, ...]
    place: Place
    """Of the game itself."""
    kinds: tuple[KindInfo, ...]
    loose: tuple[int, ...]
    """The kind in each of the first slots, which hold the cards of no group."""
    pool: tuple[GroupInfo, ...]
    families: tuple[FamilyInfo, ...]
    positions: tuple[GroupRoom, ...]
    slots: int
    """Places for cards in one game. A card is the number of its slot."""
    zones: tuple[ZoneInfo, ...]
    zone_order: tuple[int, ...]
    """The zones as the files declare them, without `out_of_play`."""
    out_of_play: int
    variables: tuple[VariableInfo, ...]
    sides: tuple[str, ...]
    side_sources: tuple[SideSource, ...]
    """By player, if there are sides."""
    has_score: bool
    has_wins: bool
    """Whether the rules say who wins, so that all or none may. Otherwise the best score does."""
    field_types: Mapping[str, Type]
    """Of the cards' fields that are not scripts."""
    texts: tuple[str, ...]
    """Every text that a script can hold."""
    choices: tuple[ChoiceInfo, ...]
    messages: tuple[Message, ...]
    scripts: tuple[ScriptInfo, ...]
    defines: tuple[DefineInfo, ...]
    strategies: tuple[StrategyInfo, ...]
    checks: tuple[Place, ...]
    questions: int
    """How many extra expressions were compiled."""
    mutable: tuple[int, ...]
    """The kinds with rules that a match can mute, and then such groups of the pool, numbered on from the kinds."""
    price: tuple[str, ...]
    """The fields whose sum is a card's price."""
    priced_choices: tuple[tuple[int, int], ...]
    """Those at which it is asked, each with the number of the argument that is the card."""
    showing: Showing
    uses_facing: bool
    uses_elimination: bool
    offsets: Mapping[str, tuple[int, int]]
    """The first cell and the size of each region of the state."""
    lines: tuple[Place | None, ...]
    """Where each line of the generated code came from."""

    def span(self, place: Place) -> Span:
        return Span(self.files[place[0]], *place[1:])

    def to_json(self) -> bytes:

        return msgspec.json.encode(self)
