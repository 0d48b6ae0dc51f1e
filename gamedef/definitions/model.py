"""A game with its packs and deck merged in: everything the compiler needs, scripts still as text.

Whatever holds a `Text` can be pointed at in an error. Values have been checked against their
field's type, defaults are filled in, and `for_each`, `include` and deck entries are expanded.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypedDict

from gamedef.source.diagnostics import Diagnostic
from gamedef.source.nodes import MapNode
from gamedef.source.positions import Span, Text

Scalar = int | bool | str
Value = Scalar | tuple[Scalar, ...] | Text | None
"""A number, a truth, an enum value as `one_of` spells it, a label, a list of those, a script, or nothing."""

SeenBy = Literal["everyone", "owner", "others", "nobody"]
Timing = Literal["before", "after", "instead_of", "modify"]

SENTENCE = "sentence"
"""The sort of a phrase that has no `is`."""
BOTS = ("random", "search", "smart", "learned")
"""The bots that every game has. No strategy may take one of these names."""


@dataclass(frozen=True, eq=False)
class LookUp:
    by: str
    table: Mapping[Value, Value]
    has_default: bool


@dataclass(frozen=True, eq=False)
class Field:
    """The declared type of a card field, a group field, an option or a variable."""

    name: Text
    type: Text
    """`number`, `truth`, `text`, `enum` (see `one_of`) or `script`. A variable may name any other type."""
    one_of: tuple[str, ...] = ()
    min: int | None = None
    max: int | None = None
    is_list: bool = False
    optional: bool = False
    default: Value = None
    takes: tuple[Text, ...] = ()
    """A script's parameters, each as written: `player`, `n as number`."""
    gives: Text | None = None
    """The type of a script's answer. Such a script only computes; it changes nothing."""
    help: str = ""
    look_up: LookUp | None = None
    is_price: bool | None = None
    """Whether it is what a card costs, or a part of that. None leaves it to be found from the rules."""
    added_values: int = 0
    """How many of the last of `one_of` are from packs."""
    source: str = ""
    """`from`: `text` or `targets`, for a script that phrases make."""
    allows_prose: bool = False
    """`prose`: the text of a pack that uses no phrases is for people."""
    spec: MapNode | None = field(default=None, compare=False, repr=False)

    @property
    def is_required(self) -> bool:
        return self.default is None and not self.optional


@dataclass(frozen=True, eq=False)
class Option:
    field: Field
    value: Value
    open_as: int | None = None
    """Its number among the options that are read from the state, and not compiled in. `value` is then unset."""


@dataclass(frozen=True, eq=False)
class DeclaredVariable:
    field: Field
    per: Literal["game", "player", "card"] = "game"
    seen_by: SeenBy = "everyone"
    index: Text | None = None
    count: int | None = None
    """As for a zone."""
    resets: bool = False
    """As each turn ends."""
    resets_by_moving: bool = False
    is_unshown: bool = False
    logged: bool | None = None
    """Whether its changes are told. None leaves that to how the scripts change it."""
    tells_apart: bool = True
    """Whether copies of a card that differ in it make different moves."""


@dataclass(frozen=True, eq=False)
class Zone:
    name: Text
    per_player: bool = False
    seen_by: SeenBy = "everyone"
    ordered: bool = True
    keeps_facing: bool = False
    help: str = ""
    index: Text | None = None
    count: int | None = None
    """With either, this is a family: one zone for each value of that type, or this many."""
    row_length: int | None = None
    """How a table draws it: 0 for a pile, else spread in rows of this many. None leaves that to the table."""
    refuses_tokens: bool = False
    layout: str = ""
    """`column` or `heap`, which `row_length` can't say."""
    in_middle: bool = False
    under: Text | None = None
    beside: Text | None = None
    stays: bool | None = None
    """Whether its empty place is drawn. None leaves that to the table."""
    lingers: bool = False
    sort: tuple[Text, ...] = ()


@dataclass(frozen=True, eq=False)
class Figure:
    """One entry of `shows`."""

    per: Literal["table", "player", "card"]
    name: Text
    value: Text


@dataclass(frozen=True, eq=False)
class Side:
    name: Text
    condition: Text


@dataclass(frozen=True, eq=False)
class Ability:
    timing: Timing
    target: Text
    script: Text
    """`do`, or `to` for `modify`."""
    condition: Text | None
    zones: tuple[Text, ...]
    """`in`: where a card must be for its ability to work. Cards need this or `was_in`."""
    text: str
    module: str
    """The name of the module whose names the scripts may use."""
    wording: str = ""
    """Where `text` shows options: that text as it was written."""
    was_in: tuple[Text, ...] = ()
    """Where the card must be as the event begins."""
    once: Literal["", "turn", "game"] = ""
    ordered_by: Text | None = None
    """The player who orders the cards' abilities on this hook. Where that is all it says, `script` is empty."""


@dataclass(frozen=True, eq=False)
class Card:
    """One kind of card, with all its copies."""

    name: str
    span: Span
    copies: int
    fields: Mapping[str, Value]
    """A value for every declared card field."""
    module: str
    """The module that wrote the card: the game's own for the cards that every group is given."""
    text: str = ""
    back: str = ""
    abilities: tuple[Ability, ...] = ()
    art: str | None = None
    """The picture's path, resolved and inside the allowed folders; the file may be missing."""
    is_token: bool = False
    """Whether its copies are a supply, from which only `create` takes."""
    faces: tuple[str, ...] = ()
    back_art: str | None = None
    """The same, where `back` names a picture."""
    wording: tuple[str, ...] = ()
    """Where `text` shows options: its fixed pieces, with an option's name between each two."""
    reminders: tuple[str, ...] = ()
    """What its keywords mean, for each line of `text` up to the last that has any. Each newline in one
    stands for a sentence that is yet to come on that line."""
    spec: MapNode | None = field(default=None, compare=False, repr=False)
    """What was written for it, which says where each of its values stands."""


@dataclass(frozen=True)
class Asset:
    """An icon or a font, by name or as a file."""

    written: Text
    is_file: bool = False
    path: str | None = None
    """Resolved and inside the allowed folders; the file may be missing. A save has none."""


class Layout(TypedDict, total=False):
    """What one `layout` says. A place on the card holds a pattern, such as `{cost}`."""

    design: str
    size: tuple[float, float]
    landscape: bool
    fit: str
    title: str
    corner: str
    subtitle: str
    text: str
    flavor: str
    footer: str
    emblem: str
    stats: tuple[str, ...]
    hide: tuple[str, ...]
    color: str
    color_by: str
    colors: dict[str, str]
    icons: dict[str, Asset]
    font: Asset
    title_font: Asset


@dataclass(frozen=True, eq=False)
class Group:
    name: str
    """The name to show. It is `pack/name` when another group in the pool has the same one."""
    span: Span
    module: str
    fields: Mapping[str, Value]
    cards: tuple[Card, ...]
    """The cards that the family gives to every group, then its own. No `Card` object is in two groups."""
    text: str = ""
    abilities: tuple[Ability, ...] = ()
    path: tuple[str, ...] = ()
    """Its pack (or the deck that built it) and its own name."""
    is_list: bool = False
    """Whether it is a deck list, from a file of its own."""
    layout: Layout = field(default_factory=Layout)
    wording: str = ""
    """As for an ability."""
    spec: MapNode | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, eq=False)
class Family:
    """One entry of `groups`, with the pool of groups that may play."""

    name: Text
    each: Text
    fields: tuple[Field, ...]
    pool: tuple[Group, ...]
    """In an order that does not depend on the order in which packs were given."""
    per_player: bool = False
    draw: int | None = None
    """How many are drawn for each game. Without this or `per_player`, the whole pool plays."""

    @property
    def is_drawn(self) -> bool:
        return self.per_player or self.draw is not None


@dataclass(frozen=True, eq=False)
class Define:
    signature: Text
    """The key as written: `fits(card, player)`."""
    script: Text


@dataclass(frozen=True, eq=False)
class Phrase:
    """Words that cards may use. The cards of a `Definition` already have the scripts that these made."""

    says: tuple[Text, ...]
    sort: str = SENTENCE
    """`is`."""
    reminder: str = ""
    meaning: Mapping[str, str] = field(default_factory=dict)
    """Its other keys, as they were written."""
    spec: MapNode | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, eq=False)
class Rule:
    rule: Text
    why: Text | None


@dataclass(frozen=True, eq=False)
class Action:
    name: Text
    choose: tuple[tuple[Text, Text], ...] = ()
    """Each parameter's name and options."""
    require: tuple[Rule, ...] = ()
    do: Text | None = None
    label: Text | None = None
    offered_with: tuple[Text, ...] = ()
    help: str = ""
    ask: tuple[tuple[Text, Text], ...] = ()
    """A parameter's name, and the question for it."""
    tap: Text | None = None
    """The zone that a player taps to take it."""


@dataclass(frozen=True, eq=False)
class Check:
    loops: tuple[Text, ...]
    """`for`, outermost first, each as `name in LIST`."""
    require: Text
    why: Text


@dataclass(frozen=True, eq=False)
class Strategy:
    name: Text
    scores: tuple[tuple[Text, Text], ...]
    """A script for each action, or each `choose` by the name of its variable."""
    help: str = ""
    extends: bool = False
    """Whether it is no strategy of its own, but teaches the one of its name the moves that its pack brings."""


@dataclass(frozen=True, eq=False)
class Given:
    """One zone's cards (bottom first) or one variable's value, as the test wrote them."""

    owner: Text | None
    """`seat 2` or a card's name; nothing for a shared zone or a variable of the game."""
    name: Text
    value: Text | tuple[Text, ...]


@dataclass(frozen=True, eq=False)
class Step:
    """One entry of a test's `moves`: a move, a move that must be refused, or a condition that must hold."""

    kind: Literal["move", "refused", "expect"]
    text: Text
    why: Text | None = None


@dataclass(frozen=True, eq=False)
class Scenario:
    name: Text
    steps: tuple[Step, ...]
    """`moves`, then `refused`, then `expect`."""
    given: tuple[Given, ...] = ()
    players: int | None = None
    pick: tuple[Text, ...] = ()
    options: Mapping[str, Value] = field(default_factory=dict)
    seed: int = 1
    at: tuple[Text, ...] = ()
    """What holds at the decision where it begins. With nothing here, it begins at the top of `flow`."""
    packs: tuple[Text, ...] = ()
    decklists: tuple[tuple[Text, tuple[Text, ...]], ...] = ()
    """The name and the lines of each."""
    mistakes: tuple[Diagnostic, ...] = ()
    """In its `options`, which count only once its `packs` are at the table."""


@dataclass(frozen=True, eq=False)
class Module:
    """What one game (with all it includes) or one pack declares. A pack's names are its own."""

    name: str
    """Unique among a definition's modules."""
    span: Span
    options: tuple[Option, ...] = ()
    zones: tuple[Zone, ...] = ()
    variables: tuple[DeclaredVariable, ...] = ()
    defines: tuple[Define, ...] = ()
    actions: tuple[Action, ...] = ()
    abilities: tuple[Ability, ...] = ()
    checks: tuple[Check, ...] = ()
    strategies: tuple[Strategy, ...] = ()
    phrases: tuple[Phrase, ...] = ()
    tests: tuple[Scenario, ...] = ()
    is_deck: bool = False
    """It only holds a deck's tests."""
    shows: tuple[Figure, ...] = ()
    title: str = ""
    """A pack's, if it has one."""


@dataclass(frozen=True)
class Display:
    """Hints for showing cards; they never change play."""

    sort: tuple[str, ...] = ()
    """Card fields to sort a hand by."""
    colors: Mapping[str, str] = field(default_factory=dict)
    """A colour for the cards that have a field value, by that value."""
    symbols: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Lists:
    """What a table that is played with deck lists needs besides."""

    family: str
    """The one that they fill."""
    blank: Group
    collection: tuple[Card, ...]
    """Every card that a list may hold, whether or not it is on the table."""
    library: tuple[Module, ...]
    """The rules of the packs that play only when one of their cards does."""
    usual_players: int
    """The size of the table before it grew to seat every list."""
    seated: tuple[Group, ...] = ()
    """The lists that were given, from seat 1."""
    waiting: bool = False
    """There are none yet, and empty ones stand in for them."""
    whole: Definition | None = None
    """The table with all of its pool, if that is too large to play."""


@dataclass(frozen=True, eq=False)
class Definition:
    name: str
    title: str
    span: Span
    min_players: int
    max_players: int
    players: int
    """The size of this table."""
    players_span: Span
    """Where that size was set: in the deck if it says, else the game's `players`."""
    modules: tuple[Module, ...]
    """The game first, then its packs by name, then the deck if it has tests."""
    card_fields: tuple[Field, ...]
    cards: tuple[Card, ...]
    """The cards that belong to no group: the game's, then the packs'."""
    families: tuple[Family, ...]
    setup: Text | None
    flow: Text
    score: Text | None
    winner: Literal["highest", "lowest"] = "highest"
    sides: tuple[Side, ...] = ()
    wins: Text | None = None
    rules: str = ""
    """The rules in prose, for players."""
    wording: str = ""
    """Where `rules` shows options: that text as it was written."""
    smart: Text | None = None
    """The recommended bot."""
    max_decisions: int = 10_000
    max_copies: int | None = None
    display: Display = field(default_factory=Display)
    layouts: Mapping[str, Layout] = field(default_factory=dict)
    """By module: the game, the packs that come with it, then the others."""
    bundle: Mapping[str, object] = field(default_factory=dict, repr=False)
    """JSON data from which `load_bundle` builds this definition again without any file."""
    warnings: tuple[Diagnostic, ...] = ()
    range_span: Span | None = None
    """The game's own `players`, whatever the deck says."""
    deck_span: Span | None = None
    """The deck's name, if the table has a deck."""
    lists: Lists | None = None
    left_out: tuple[str, ...] = ()
    """The names and faces of the cards and groups that the files have and this table hasn't. Scripts may name them."""
    is_unworded: bool = False
    """Whether the questions of `choose`s are left out, as they are from the game that identifies a training."""
    spec: tuple[MapNode, ...] = field(default=(), compare=False, repr=False)
    """What was written for the game, and for each pack."""

    def blame(self, *spans: Span) -> Span:
        """Where to report a fault of the table, given the cards and groups it concerns, innermost first.

        That is the deck if it built or changed one of them, or if the fault concerns nothing in particular.
        """
        if self.deck_span is None:
            return (*spans, self.players_span)[0]
        groups = (group for family in self.families for group in family.pool)
        holders = [g.span for g in groups if any(card.span in spans for card in g.cards)]
        suspects = (*spans, *holders) if spans else (self.players_span, self.deck_span)
        return next((span for span in suspects if span.file is self.deck_span.file), suspects[0])


def all_groups(definition: Definition) -> list[Group]:
    return [group for family in definition.families for group in family.pool]


def all_fields(definition: Definition) -> list[Field]:
    """Those of cards, then those of each family's groups."""
    return [*definition.card_fields, *(field for family in definition.families for field in family.fields)]


def all_kinds(definition: Definition) -> list[Card]:
    """Every kind of card that could play, in the order that numbers them."""
    return [*definition.cards, *(card for group in all_groups(definition) for card in group.cards)]
