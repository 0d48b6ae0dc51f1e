"""The tables from which the kernel describes any game to a learner."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from gamedef.backends.machine import Constant
from gamedef.compiled.manifest import is_visible
from gamedef.definitions import model
from gamedef.definitions.types import CARD, NUMBER, TRUTH, Type
from gamedef.kernel.learning import view_features
from gamedef.kernel.learning.hyperparameters import (
    COMPARED_FACTS,
    FEWEST_RANKS,
    LONGEST_LIST,
    MOST_KIND_TRAITS,
    MOST_RELATED_FIELDS,
    MOST_TERMS,
)
from gamedef.kernel.rules import history
from gamedef.kernel.subset.constants import NONE
from gamedef.language.analysis.effects import reach
from gamedef.language.typed.operations import Command
from gamedef.language.typed.program import Program
from gamedef.language.typed.tree import (
    Act,
    Apply,
    Call,
    Choice,
    Choose,
    Do,
    Expr,
    FixedField,
    Function,
    GameVariable,
    Read,
    Variable,
    choice_expressions,
    expressions,
    statements,
    walk,
)
from gamedef.lowering.describing.terms import SORTS, term_tables
from gamedef.lowering.describing.usage import Usage, rules_of
from gamedef.lowering.layout import Layout
from gamedef.source.positions import Text


@dataclass(frozen=True)
class _Field:
    """A trait is one value of one of these."""

    name: str
    type: Type
    values_of: Mapping[model.Card, tuple[int, ...]]
    words: Sequence[str] = ()
    """What its values stand for, where they are numbered only by the order in which they were met."""

    @property
    def values(self) -> list[int]:
        found = {value for values in self.values_of.values() for value in values} - {NONE}
        return sorted(found, key=self.words.__getitem__) if self.words else sorted(found)

    @property
    def reach(self) -> int:
        return max(map(abs, self.values), default=0) if self.type == NUMBER else 0

    @property
    def is_ordered(self) -> bool:
        return self.type == NUMBER or len(self.type.values) >= FEWEST_RANKS


def feature_tables(layout: Layout) -> dict[str, Constant]:
    """For a layout that is finished."""
    usage = Usage(layout.program)
    fields = _fields(layout, usage)
    tables = (
        _traits(layout, fields) | _zones(layout) | _facts(layout, fields, usage) | _arguments(layout, fields)
    )
    tables |= term_tables(layout.program) | {"NAMES_SEATS": int(_names_seats(layout.program))}
    counts = {name: value for name, value in tables.items() if isinstance(value, int)}
    return tables | {"TAPE_OVERRUN": _overrun(layout, counts)}


def _numbered(keys: Iterable[Any]) -> tuple[int, ...]:
    """In sorted order, and not in that of the declarations."""
    listed = list(keys)
    numbers = {key: number for number, key in enumerate(sorted(set(listed)))}
    return tuple(numbers[key] for key in listed)


def _fields(layout: Layout, usage: Usage) -> list[_Field]:
    """Those that tell cards apart, the most used first and lists last. A group that is no player's counts as one."""
    slots, found = layout.slots, []
    for family in sorted(layout.program.definition.families, key=lambda family: family.each.value):
        if not family.per_player:
            groups = {card: (slots.pool.index(group),) for group in family.pool for card in group.cards}
            found.append(_Field(family.each.value, Type("group", family.each.value), groups))
    for field in sorted(layout.program.fields, key=lambda field: usage.rank(field, field.name)):
        if field.of_cards:
            values = {kind: field.values.get(kind, ()) for kind in slots.kinds}
            words = layout.program.labels if field.type.single.kind == "label" else ()
            found.append(_Field(field.name, field.type, values, words))
    telling = [f for f in found if len({f.values_of.get(kind, ()) for kind in slots.kinds}) > 1]
    return sorted(telling, key=lambda field: field.type.is_list)


def _look(kind: model.Card) -> tuple[object, ...]:
    """Cards that read the same are learned as one, whichever groups they are in."""
    fields = {name: value.value if isinstance(value, Text) else value for name, value in kind.fields.items()}
    abilities = tuple((each.target.value, each.script.value) for each in kind.abilities)
    return kind.name, repr(sorted(fields.items())), abilities


def _traits(layout: Layout, fields: list[_Field]) -> dict[str, Constant]:
    """Beyond the fields that cards are compared by, to have none of something is no trait."""
    traits = [(number, value) for number, field in enumerate(fields) for value in field.values]
    numbers = {trait: number for number, trait in enumerate(traits)}
    related = min(sum(not field.type.is_list for field in fields), MOST_RELATED_FIELDS)
    of_kinds = [
        sorted(
            numbers[number, value]
            for number, field in enumerate(fields)
            for value in field.values_of.get(kind, ())
            if value != NONE and (value or number < related or field.type not in (NUMBER, TRUTH))
        )[:MOST_KIND_TRAITS]
        for kind in layout.slots.kinds
    ]
    return {
        "TRAITS": len(traits),
        "TRAIT_FIELD": tuple(field for field, _ in traits),
        "TRAIT_VALUE": tuple(value for _, value in traits),
        "FIELD_START": (0, *accumulate(len(field.values) for field in fields)),
        "FIELD_IS_ORDERED": tuple(int(field.is_ordered) for field in fields),
        "FIELD_REACH": tuple(field.reach for field in fields),
        "RELATED_FIELDS": related,
        "KIND_LOOK": _numbered(map(_look, layout.slots.kinds)),
        "KIND_TRAITS": tuple(trait for each in of_kinds for trait in each),
        "KIND_TRAITS_START": (0, *accumulate(map(len, of_kinds))),
    }


def _zones(layout: Layout) -> dict[str, Constant]:
    """A zone has the same role as the other players' like it, and one pool with all of its family.

    The viewer's own have the pool after the other players'.
    """
    zones = layout.slots.zones
    by_name = sorted(zones, key=lambda each: each.zone.name.value)
    widths = {each.zone: 1 if each.owner is None else 2 for each in by_name}
    *starts, pools = accumulate(widths.values(), initial=view_features.ZONE_POOLS)
    pool_of = dict(zip(widths, starts, strict=True))
    blind = {each.zone for each in zones if each.owner is not None and not each.is_seen_by(each.owner)}
    return {
        "ZONE_ROLE": _numbered((each.zone.name.value, each.member or "") for each in zones),
        "ZONE_POOL": tuple(pool_of[each.zone] for each in zones),
        "POOLS": pools,
        "HAS_BLIND_PILES": int(bool(blind)),
        "BUILDS_DECKS": int(_builds_decks(layout.program, blind)),
    }


def _builds_decks(program: Program, blind: set[model.Zone]) -> bool:
    """By the game's own rules, so that no card of a pack changes how all the others are learned."""
    own_calls: dict[Any, list[Any]] = {
        caller: [each for each in called if isinstance(each, Function) and not each.holder]
        for caller, called in program.effects.calls.items()
    }
    rules = [each for each in reach([program.flow], own_calls) if isinstance(each, Function)]
    steps = [step for rule in rules for step in statements(rule.body)]
    shuffled = [step.args[0] for step in steps if isinstance(step, Do) and step.command is Command.SHUFFLE]
    choices = [choice for step in steps if isinstance(step, Act) for choice in step.actions]
    choices += [step.choice for step in steps if isinstance(step, Choose)]
    offered = _zones_in(option for choice in choices for option in choice.options)
    return bool(_zones_in(shuffled) & blind) and not all(zone.per_player for zone in offered)


def _zones_in(roots: Iterable[Expr]) -> set[model.Zone]:
    return {
        part.source for part in walk(*roots) if isinstance(part, Read) and isinstance(part.source, model.Zone)
    }


def _field_like(fields: list[_Field], name: str, type: Type, *options: Expr) -> int:
    """The field whose values these could be, or -1. One that `options` reads comes first, then one of that name."""
    read = {p.source.name for p in walk(*options) if isinstance(p, Read) and isinstance(p.source, FixedField)}
    fitting = [n for n, field in enumerate(fields) if field.type.single == type and type.kind != "truth"]
    return min(fitting, key=lambda n: (fields[n].name not in read, fields[n].name != name), default=-1)


def _facts(layout: Layout, fields: list[_Field], usage: Usage) -> dict[str, Constant]:
    program, players = layout.program, range(layout.slots.players)
    facts: list[tuple[GameVariable, int]] = [
        (stored, owner)
        for stored in sorted(program.variables, key=lambda stored: stored.name)
        if stored.per != "card" and (stored.declared or stored.assigned or stored.name == "turn")
        for owner in range(layout.instances(stored))
    ]
    owners = [owner % len(players) if stored.per == "player" else NONE for stored, owner in facts]
    matches = [_field_like(fields, stored.name, stored.type) for stored, _ in facts]
    return {
        "FACTS": len(facts),
        "FACT_CELL": tuple(layout.cell_of(*fact) for fact in facts),
        "FACT_OWNER": tuple(owners),
        "FACT_ROLE": _numbered((stored.name, owner // layout.owners(stored)) for stored, owner in facts),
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
        "FACT_PEERS": tuple(peer for at in range(len(facts)) for peer in _peers(facts, owners, at, usage)),
        "CARD_VARIABLE_ROLE": _numbered(stored.name for stored in layout.card_variables),
        "CARD_VARIABLE_IS_OPEN": tuple(
            int(stored.seen_by == "everyone" and stored.type != CARD) for stored in layout.card_variables
        ),
    }


def _peers(facts: list[tuple[GameVariable, int]], owners: list[int], at: int, usage: Usage) -> list[int]:
    """The player's numbers that the rules use most with this one. Of each pair, the later has the earlier."""
    stored, most = facts[at][0], COMPARED_FACTS
    earlier = [
        n for n in reversed(range(at)) if owners[n] == owners[at] != NONE and facts[n][0].type == NUMBER
    ]
    earlier.sort(key=lambda n: (-usage.together[stored, facts[n][0]], -usage.mentions[facts[n][0]]))
    return [*earlier, *[-1] * most][:most]


def _arguments(layout: Layout, fields: list[_Field]) -> dict[str, Constant]:
    most, choices = layout.constants["MAX_ARGUMENTS"], layout.program.choices
    assert isinstance(most, int)
    params = [(c, c.params[n] if n < len(c.params) else None) for c in choices for n in range(most)]

    def is_told(choice: Choice, param: Variable | None) -> bool:
        return any(value.is_local(param) for value in choice.label.values)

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
    cards = 2 * slots.count + 5 * len(slots.zones) + (LONGEST_LIST + 6) * counts["FACTS"] + 100
    related = 2 * MOST_RELATED_FIELDS**2 * counts["POOLS"] * len(slots.zones)
    terms = MOST_TERMS * (2 * slots.count + 15 * len(slots.zones))
    holdings = slots.players * (slots.count + counts["TRAITS"])
    effects = layout.effect_room * 2 * layout.effect_size
    return per_card * cards + effects + related + len(slots.positions) + terms + holdings + 2000
