"""Everything that a script can do, one record each. The checker, the analyses and the lowering read these.

The enums differ in who lowers them: `lowering/routines/values.py`, `lists.py` and `statements.py` each match every
member of one. A `KernelOp` needs no lowering of its own, since `lowering/routines/kernel_calls.py` serves them all.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal

from gamedef.definitions.types import (
    CARD,
    CARDS,
    NUMBER,
    NUMBERS,
    PLAYER,
    PLAYERS,
    TRUTH,
    ZONE,
    ZONE_NAME,
    Type,
    list_of,
)
from gamedef.kernel.rules import attributes, knowledge, lasting, lists, secrecy, tokens
from gamedef.kernel.subset import generated


class Wild(Enum):
    """Stands in a signature for a type that depends on the list given."""

    LIST = auto()
    """Any list; as a result, a list of the same type."""
    ANY_LIST = auto()
    """The same, or `subsets`."""
    ITEM = auto()
    KEY = auto()
    """A number or a rank, worked out for each item of the list as `it`."""
    LONG_KEY = auto()
    """The same, or a list of them."""


LIST, ANY_LIST, ITEM, KEY, LONG_KEY = Wild


@dataclass(frozen=True, eq=False)
class Record:
    name: str
    takes: Mapping[str, Type | Wild] = field(default_factory=dict)
    gives: Type | Wild | None = None
    """With this, scripts can call it by name. The rest come from syntax of their own, or from the compiler."""
    is_attribute: bool = False
    """Whether it is written after a dot, with its one argument before."""
    kernel: Callable[..., object] | None = None
    may_be_none: bool = True
    """A truth never is."""
    faults: Literal["never", "on none", "may"] = "may"
    """`may` also covers what can take long. Only what can't fault is worked out before it is needed."""
    chancy: bool = False
    """Whether it rolls dice or tells players something, and so must run exactly once."""
    keeps_order: bool = False
    """Whether it adds no order of its own, so that it gives a set of cards when it is given sets."""
    keeps_naming: bool = False
    """Whether its cards are picked by name when those that it is given are."""
    bound: Literal["players", "groups", "arguments", "range", "its list", "none"] = "none"
    """What limits the length of the list that it gives."""
    repeats: Literal["never", "if its list does", "may"] = "may"
    """Whether that list can hold an item twice."""


class _Records(Enum):
    @property
    def record(self) -> Record:
        record: Record = self._value_
        return record


class ValueOp(_Records):
    """Gives one value."""

    ADD = Record("+", may_be_none=False)
    SUBTRACT = Record("-", may_be_none=False)
    MULTIPLY = Record("*", may_be_none=False)
    DIVIDE = Record("//", may_be_none=False)
    REMAINDER = Record("%", may_be_none=False)
    ABS = Record("abs", {"number": NUMBER}, NUMBER, may_be_none=False, faults="on none")
    EQUAL = Record("==", faults="never")
    LESS = Record("<", faults="on none")
    AT_MOST = Record("<=", faults="on none")
    GREATER = Record(">", faults="on none")
    AT_LEAST = Record(">=", faults="on none")
    AND = Record("and", faults="never")
    OR = Record("or", faults="never")
    NOT = Record("not", faults="never")
    IF = Record("if", keeps_naming=True)
    IN = Record("in", faults="never")
    ANY = Record("any", faults="never")
    PRESENT = Record("present", faults="never")
    NONZERO = Record("nonzero", faults="never")
    OR_ELSE = Record("or_else")
    AS_NUMBER = Record("as_number")
    FIRING = Record("firing", may_be_none=False)
    TRACING = Record("tracing", faults="never")
    """Whether this is being worked out a second time, to note the hidden things that it reads."""
    NAME = Record("name", {"zone": ZONE}, ZONE_NAME)
    COUNT = Record("count", {"list": ANY_LIST}, NUMBER, may_be_none=False, faults="never")
    SUM = Record("sum", {"numbers": NUMBERS}, NUMBER, may_be_none=False)
    MIN = Record("min")
    MAX = Record("max")
    TOP = Record("top", {"list": LIST}, ITEM, faults="never", keeps_naming=True)
    FIRST = Record("first", {"list": LIST}, ITEM, faults="never", keeps_naming=True)
    HIGHEST = Record("highest", {"list": ANY_LIST, "key": LONG_KEY}, ITEM, keeps_naming=True)
    LOWEST = Record("lowest", {"list": ANY_LIST, "key": LONG_KEY}, ITEM, keeps_naming=True)
    RANDOM = Record("random", {"list": LIST}, ITEM, chancy=True)
    ANNOUNCE = Record("announce", {"condition": TRUTH}, TRUTH, chancy=True)
    CHANCE = Record("chance", {"condition": TRUTH}, NUMBER, may_be_none=False)


class ListOp(_Records):
    """Gives a list, whose items are found one by one where they are wanted."""

    LITERAL = Record("list", faults="never", keeps_naming=True, bound="arguments")
    JOIN = Record("join", faults="never", keeps_order=True, keeps_naming=True)
    IF = Record("if", keeps_order=True, keeps_naming=True)
    WHERE = Record("where", keeps_order=True, keeps_naming=True, bound="its list", repeats="if its list does")
    MAP = Record("map", bound="its list")
    RANGE = Record("range", bound="range", repeats="never")
    DISTINCT = Record("distinct", bound="its list", repeats="never")
    SUBSETS = Record("subsets", keeps_naming=True)
    """Takes the cards, the fewest, the most, and cards that each subset must hold."""
    CARDS_IN = Record("cards_in", faults="on none")
    GROUPS = Record("groups", bound="groups", repeats="never")
    PLAYERS = Record("players", faults="never", bound="players", repeats="never")
    PLAYERS_FROM = Record(
        "players_from", {"player": PLAYER}, list_of(PLAYER), bound="players", repeats="never"
    )
    OPPONENTS = Record("opponents", faults="on none", bound="players", repeats="never")
    NEIGHBORS = Record("neighbors", faults="on none", bound="players", repeats="never")


def _attribute(
    name: str, of: Type, gives: Type, kernel: Callable[..., object], optional: bool = False
) -> Record:
    return Record(
        name,
        {"of": of},
        gives,
        is_attribute=True,
        kernel=kernel,
        may_be_none=optional,
        faults="on none",
        keeps_order=gives == CARDS,
        keeps_naming=gives == CARDS,
    )


def _part(name: str, takes: Mapping[str, Type | Wild], kernel: Callable[..., object]) -> Record:
    """Gives some or all of the items of its list."""
    return Record(
        name, takes, LIST, kernel=kernel, keeps_naming=True, bound="its list", repeats="if its list does"
    )


_GROUP = Type("group")


class KernelOp(_Records):
    """Is its kernel function. `lowering/routines/kernel_calls.py` says what that is passed."""

    SEAT = Record("seat", {"number": NUMBER}, PLAYER, kernel=attributes.seat, may_be_none=False)
    NTH = Record("nth", {"list": LIST, "number": NUMBER}, ITEM, kernel=lists.item_at, keeps_naming=True)
    TOP_FEW = _part("top", {"list": LIST, "number": NUMBER}, lists.last_few)
    FIRST_FEW = _part("first", {"list": LIST, "number": NUMBER}, lists.first_few)
    SORTED = _part("sorted", {"list": LIST, "key": KEY}, lists.sort_by_keys)
    LEFT = _attribute("left", PLAYER, PLAYER, attributes.player_left)
    RIGHT = _attribute("right", PLAYER, PLAYER, attributes.player_right)
    NEXT = _attribute("next", PLAYER, PLAYER, attributes.player_next, optional=True)
    SEAT_OF = _attribute("seat", PLAYER, NUMBER, attributes.player_seat)
    FACE_UP = _attribute("face_up", CARD, TRUTH, attributes.card_face_up)
    HOLDER = _attribute("holder", CARD, PLAYER, attributes.card_holder, optional=True)
    CARD_OWNER = _attribute("owner", CARD, PLAYER, attributes.card_owner, optional=True)
    GROUP_CARDS = _attribute("cards", _GROUP, CARDS, attributes.group_cards)
    GROUP_OWNER = _attribute("owner", _GROUP, PLAYER, attributes.group_owner, optional=True)
    ZONE_OF = _attribute("zone", CARD, ZONE, attributes.card_zone)
    MEMBER = Record("member", kernel=attributes.member, may_be_none=False)
    PLAYER_GROUP = Record("player_group", kernel=attributes.player_group, may_be_none=False, faults="on none")
    CARD_GROUP = Record("card_group", kernel=attributes.card_group, faults="on none")
    ALL_CARDS = Record(
        "cards", kernel=generated.all_cards, faults="never", keeps_order=True, keeps_naming=True
    )
    DECLARED_CARDS = Record(
        "declared_cards",
        kernel=attributes.declared_cards,
        faults="never",
        keeps_order=True,
        keeps_naming=True,
    )
    """All but the copies that the rules have made."""
    SPARE = Record("spare", kernel=tokens.spare_copies, keeps_order=True, keeps_naming=True)
    CREATED = Record("created", kernel=tokens.created, keeps_order=True)
    """By the statement just before."""
    CARDS_IN_ANY = Record("cards_in_any", kernel=attributes.cards_in_any, faults="on none", keeps_order=True)
    COPIES = Record(
        "copies", kernel=knowledge.twins_of, faults="on none", keeps_order=True, keeps_naming=True
    )
    COMPARE_LISTS = Record("compare", kernel=lists.compare_lists, may_be_none=False)
    LIES_IN = Record("lies_in", kernel=attributes.lies_in, faults="on none")
    IS_FOUND = Record("is_found", kernel=secrecy.is_found)
    EFFECT_CLOCK = Record("effect_clock", kernel=lasting.effect_clock, may_be_none=False)
    LATEST_EFFECT = Record("latest_effect", kernel=lasting.latest_effect, may_be_none=False)
    NEXT_EFFECT = Record("next_effect", kernel=lasting.next_effect)
    EFFECT_KIND = Record("effect_kind", kernel=lasting.effect_kind, may_be_none=False)
    STANDING_KIND = Record("standing_kind", kernel=lasting.standing_kind, may_be_none=False)
    EFFECT_MADE = Record("effect_made", kernel=lasting.effect_made, may_be_none=False)
    HAS_EFFECT = Record("has_effect", kernel=lasting.has_effect)
    NARRATING = Record("narrating", kernel=knowledge.narrating, faults="never")


class Command(_Records):
    """A statement that only takes values. Each is named as its rule in grammar.lark."""

    MOVE = Record("move", {"cards": CARDS, "to": ZONE})
    DRAW = Record("draw", {"number": NUMBER, "from": ZONE, "to": ZONE})
    SHUFFLE = Record("shuffle", {"zone": ZONE})
    FLIP = Record("flip", {"cards": CARDS})
    SWAP = Record("swap", {"card": CARD, "with": CARD})
    SHOW = Record("show", {"cards": CARDS, "to": PLAYERS})
    SHOW_SECRETLY = Record("show_secretly", {"cards": CARDS, "to": PLAYERS})
    INSERT = Record("insert", {"card": CARD, "into": ZONE, "at": NUMBER})
    """Then the players who see where it goes."""
    CREATE = Record("create")
    """Takes how many, the tokens to take them from, the zone, and whose they are if the zone is nobody's."""
    CREATE_LIKE = Record("create_like")
    """The same, with any card in place of the tokens."""
    COPY = Record("copy")
    """The same, and then whether the script names that card."""
    MAKE_EFFECT = Record("make_effect")
    """Takes its kind, when it ends, and the values that it is about to be given."""
    END_EFFECT = Record("end_effect")
    SILENCE = Record("silence")
    BEGIN_TURN = Record("begin_turn")
    END_TURN = Record("end_turn")
    END = Record("end")
    BREAK = Record("break")
    CONTINUE = Record("continue")


Op = ValueOp | ListOp | KernelOp
OPS: tuple[Op, ...] = (*ValueOp, *ListOp, *KernelOp)
OPERATORS = {op.record.name: op for op in ValueOp if not op.record.name.isidentifier()}
COMMANDS = {command.record.name: command for command in Command}
