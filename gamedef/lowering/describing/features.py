"""The tables from which the kernel describes any game to a learner."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import accumulate

from gamedef.backends.machine import Constant
from gamedef.compiled.manifest import is_visible
from gamedef.definitions import model
from gamedef.definitions.types import CARD, NUMBER, Type
from gamedef.kernel.learning import view_features
from gamedef.kernel.rules import history
from gamedef.kernel.subset.constants import NONE
from gamedef.language.typed.program import Program
from gamedef.language.typed.tree import (
    Apply,
    Call,
    Choice,
    Do,
    Expr,
    FixedField,
    GameVariable,
    Local,
    Read,
    Variable,
    choice_expressions,
    expressions,
    walk,
)
from gamedef.lowering.describing.terms import MOST_TERMS, SORTS, rules_of, term_tables
from gamedef.lowering.layout import Layout
from gamedef.source.positions import Text

MOST_RELATED_FIELDS = 4
MOST_KIND_TRAITS = 16
FEWEST_RANKS = 5
"""An enum with fewer values, such as the suits, is taken to have no order."""


@dataclass(frozen=True)
class _Field:
    """A trait is one value of one of these."""

    name: str
    type: Type
    values_of: Mapping[model.Card, tuple[int, ...]]

    @property
    def values(self) -> list[int]:
        return sorted({value for values in self.values_of.values() for value in values} - {NONE})

    @property
    def is_ordered(self) -> bool:
        return self.type == NUMBER or len(self.type.values) >= FEWEST_RANKS


def feature_tables(layout: Layout) -> dict[str, Constant]:
    """For a layout that is finished."""
    fields = _fields(layout)
    tables = _traits(layout, fields) | _zones(layout) | _facts(layout, fields) | _arguments(layout, fields)
    tables |= term_tables(layout.program) | {"NAMES_SEATS": int(_names_seats(layout.program))}
    counts = {name: value for name, value in tables.items() if isinstance(value, int)}
    return tables | {"TAPE_OVERRUN": _overrun(layout, counts)}


def _numbered(keys: Iterable[Hashable]) -> tuple[int, ...]:
    numbers: dict[Hashable, int] = {}
    return tuple(numbers.setdefault(key, len(numbers)) for key in keys)


def _fields(layout: Layout) -> list[_Field]:
    """Those that tell cards apart, lists last. A group that is no player's, such as a clan, counts as one."""
    slots, found = layout.slots, []
    for family in layout.program.definition.families:
        if not family.per_player:
            groups = {card: (slots.pool.index(group),) for group in family.pool for card in group.cards}
            found.append(_Field(family.each.value, Type("group", family.each.value), groups))
    for field in layout.program.fields:
        if field.of_cards:
            values = {kind: field.values.get(kind, ()) for kind in slots.kinds}
            found.append(_Field(field.name, field.type, values))
    telling = [f for f in found if len({f.values_of.get(kind, ()) for kind in slots.kinds}) > 1]
    return sorted(telling, key=lambda field: field.type.is_list)


def _look(kind: model.Card) -> Hashable:
    """Cards that read the same are learned as one, whichever groups they are in."""
    fields = tuple(value.value if isinstance(value, Text) else value for value in kind.fields.values())
    return kind.name, fields, tuple((each.target.value, each.script.value) for each in kind.abilities)


def _traits(layout: Layout, fields: list[_Field]) -> dict[str, Constant]:
    traits = [(number, value) for number, field in enumerate(fields) for value in field.values]
    numbers = {trait: number for number, trait in enumerate(traits)}
    of_kinds = [
        [
            numbers[number, value]
            for number, field in enumerate(fields)
            for value in field.values_of.get(kind, ())
            if value != NONE
        ][:MOST_KIND_TRAITS]
        for kind in layout.slots.kinds
    ]
    return {
        "TRAITS": len(traits),
        "TRAIT_FIELD": tuple(field for field, _ in traits),
        "TRAIT_VALUE": tuple(value for _, value in traits),
        "FIELD_START": (0, *accumulate(len(field.values) for field in fields)),
        "FIELD_IS_ORDERED": tuple(int(field.is_ordered) for field in fields),
        "RELATED_FIELDS": min(sum(not field.type.is_list for field in fields), MOST_RELATED_FIELDS),
        "KIND_LOOK": _numbered(map(_look, layout.slots.kinds)),
        "KIND_TRAITS": tuple(trait for each in of_kinds for trait in each),
        "KIND_TRAITS_START": (0, *accumulate(map(len, of_kinds))),
    }


def _zones(layout: Layout) -> dict[str, Constant]:
    """A zone has the same role as the other players' like it, and one pool with all of its family.

    The viewer's own have the pool after the other players'.
    """
    zones = layout.slots.zones
    places = [sum(other.owner == zone.owner for other in zones[:n]) for n, zone in enumerate(zones)]
    roles = _numbered((zone.owner is None, place) for zone, place in zip(zones, places, strict=True))
    widths = {each.zone: 1 if each.owner is None else 2 for each in zones}
    *starts, pools = accumulate(widths.values(), initial=view_features.ZONE_POOLS)
    pool_of = dict(zip(widths, starts, strict=True))
    return {"ZONE_ROLE": roles, "ZONE_POOL": tuple(pool_of[each.zone] for each in zones), "POOLS": pools}


def _field_like(fields: list[_Field], name: str, type: Type, *options: Expr) -> int:
    """The field whose values these could be, or -1. One that `options` reads comes first, then one of that name."""
    read = {p.source.name for p in walk(*options) if isinstance(p, Read) and isinstance(p.source, FixedField)}
    fitting = [n for n, field in enumerate(fields) if field.type.single == type and type.kind != "truth"]
    return min(fitting, key=lambda n: (fields[n].name not in read, fields[n].name != name), default=-1)


def _facts(layout: Layout, fields: list[_Field]) -> dict[str, Constant]:
    program, players = layout.program, range(layout.slots.players)
    facts: list[tuple[GameVariable, int]] = [
        (stored, owner)
        for stored in program.variables
        if stored.per != "card" and (stored.declared or stored.assigned or stored.name == "turn")
        for owner in range(layout.instances(stored))
    ]
    owners = [owner % len(players) if stored.per == "player" else NONE for stored, owner in facts]
    matches = [_field_like(fields, stored.name, stored.type) for stored, _ in facts]
    return {
        "FACTS": len(facts),
        "FACT_CELL": tuple(layout.cell_of(*fact) for fact in facts),
        "FACT_OWNER": tuple(owners),
        "FACT_ROLE": _numbered((stored, owner // layout.owners(stored)) for stored, owner in facts),
        "FACT_SORT": tuple(SORTS.get(stored.type.single.kind, history.PLAIN) for stored, _ in facts),
        "FACT_IS_LIST": tuple(int(stored.type.is_list) for stored, _ in facts),
        "FACT_IS_PLACED": tuple(int(stored in program.provenance.placed) for stored, _ in facts),
        "FACT_VIEWERS": tuple(
            sum(is_visible(stored.seen_by, owner, player) << player for player in players)
            * (stored not in layout.secrecy.tell_sides)
            for (stored, _), owner in zip(facts, owners, strict=True)
        ),
        "FACT_FIELD": tuple(matches),
        "MATCHED_FACTS": tuple(number for number, field in enumerate(matches) if field >= 0),
        "CARD_VARIABLE_IS_OPEN": tuple(
            int(stored.seen_by == "everyone" and stored.type != CARD) for stored in layout.card_variables
        ),
    }


def _arguments(layout: Layout, fields: list[_Field]) -> dict[str, Constant]:
    most, choices = layout.constants["MAX_ARGUMENTS"], layout.program.choices
    assert isinstance(most, int)
    params = [(c, c.params[n] if n < len(c.params) else None) for c in choices for n in range(most)]

    def is_told(choice: Choice, param: Variable | None) -> bool:
        return any(isinstance(value, Local) and value.variable is param for value in choice.label.values)

    return {
        "CHOICE_IS_PLAIN": tuple(int(_is_plain(c)) for c in choices),
        # That someone declined a choice can tell of a hidden card, so only they recall it.
        "CHOICE_IS_TOLD": tuple(int(not c.secret and bool(c.do or c.params)) for c in choices),
        "ARGUMENT_IS_TOLD": tuple(int(not c.secret and is_told(c, param)) for c, param in params),
        "ARGUMENT_SORT": tuple(SORTS.get(p.type.kind, history.PLAIN) if p else -1 for _, p in params),
        "ARGUMENT_FIELD": tuple(
            _field_like(fields, p.name, p.type, c.options[c.params.index(p)]) if p else -1 for c, p in params
        ),
    }


def _names_seats(program: Program) -> bool:
    """Whether a rule can tell one seat from another by its number, or by its place in a list of players."""
    found = [part for each in rules_of(program) for part in expressions(each.body)]
    found += [part for choice in program.choices for part in walk(*choice_expressions(choice))]
    return any(
        isinstance(part, Apply)
        and part.op.record.name in ("seat", "first", "top", "nth")
        and "player" in (part.type.single.kind, part.args[0].type.kind)
        for part in found
    )


def _is_plain(choice: Choice) -> bool:
    return (
        choice.do is not None
        and bool(choice.params)
        and all(
            isinstance(each, Do) and not any(isinstance(part, Call) for part in expressions((each,)))
            for each in choice.do.body
        )
    )


def _overrun(layout: Layout, counts: Mapping[str, int]) -> int:
    """More than a view and one move can need, for the decision that begins when the tape is all but full."""
    slots = layout.slots
    per_card = 2 + MOST_KIND_TRAITS + len(layout.card_variables)
    cards = 2 * slots.count + 5 * len(slots.zones) + (view_features.LONGEST_LIST + 6) * counts["FACTS"] + 100
    related = 2 * MOST_RELATED_FIELDS**2 * counts["POOLS"] * len(slots.zones)
    terms = MOST_TERMS * (2 * slots.count + 15 * len(slots.zones))
    return per_card * cards + related + len(slots.positions) + terms + 2000
