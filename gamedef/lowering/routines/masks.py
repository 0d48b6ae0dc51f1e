"""Lowers a test of one card to operations on a whole set at once.

`hand where it.suit == led` becomes one `&` with a mask made at compile time. A test is only ever
applied to the cards that would reach it one by one, so it faults exactly when a loop would.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, reduce

from gamedef.definitions import model
from gamedef.definitions.types import CARDS, TRUTH
from gamedef.ir import values as ir
from gamedef.ir.values import NO_CARDS, Value, kernel
from gamedef.kernel.rules import attributes
from gamedef.kernel.rules.knowledge import twins_of
from gamedef.kernel.rules.lists import just, shifted
from gamedef.kernel.subset.constants import NONE
from gamedef.kernel.subset.primitives import bit, lowest, size
from gamedef.language.typed.operations import KernelOp, ListOp, ValueOp
from gamedef.language.typed.tree import (
    Apply,
    Bind,
    Const,
    Expr,
    FixedField,
    Kinds,
    Local,
    OpenOption,
    Read,
    Variable,
    apply,
    local,
    mentions,
    substitute,
    walk,
    where,
)
from gamedef.lowering.builder import Builder
from gamedef.lowering.routines import copies, lists

MAX_MASKS = 128
"""A field with more different values than this is tested card by card."""
MAX_RUNS = 8

_MIRROR = {
    ValueOp.EQUAL: ValueOp.EQUAL,
    ValueOp.LESS: ValueOp.GREATER,
    ValueOp.AT_MOST: ValueOp.AT_LEAST,
    ValueOp.GREATER: ValueOp.LESS,
    ValueOp.AT_LEAST: ValueOp.AT_MOST,
}


def union(out: Builder, parts: list[Value]) -> Value:
    if len(parts) <= 20:
        return reduce(Value.__or__, parts) if parts else NO_CARDS
    found = out.let(NO_CARDS)
    for part in parts:
        out.assign(found, part, "|=")
    return found


def passing(out: Builder, test: Expr, card: Variable, among: Value) -> Value:
    """Those of `among` for which `test` holds when they are `card`."""
    if not mentions(test, card):
        return _guarded(out, among, test, lambda: ir.choice(out.value(test), among, NO_CARDS))
    if found := _all_at_once(out, test, card, among):
        return out.once(found)
    passed = out.let(NO_CARDS)

    def one_by_one(item: Value) -> None:
        out.bind(card, item)
        out.assign(passed, ir.choice(out.value(test), kernel(bit, item), NO_CARDS), "|=")

    with out.scoped():
        if trait := _only_trait(out, test, card):
            _sort_by_sort(out, test, card, partial(_with_trait, out, trait, card), among, passed)
        elif copies.one_answers_for_all(out, test, card):
            _sort_by_sort(out, test, card, _copies_beside, among, passed)
        else:
            lists.over_set(out, among, one_by_one)
    return passed


def _only_trait(out: Builder, test: Expr, card: Variable) -> Expr | None:
    """The card's group, or a field that many cards share, if that is all that the test asks of it."""
    if not out.effects.is_pure(test):
        return None
    uses = [e for e in walk(test) if any(arg.is_local(card) for arg in e.args)]
    sorts: set[object] = set()
    for use in uses:
        match use:
            case Apply(op=KernelOp.CARD_GROUP, args=(_, Const(value=family))):
                sorts.add(family)
            case Read(source=FixedField() as field) if 0 < 2 * len(field.type.values) <= len(field.values):
                sorts.add(field if not field.type.is_list and len(field.type.values) <= MAX_MASKS else None)
            case _:
                return None
    return uses[0] if len(sorts) == 1 and None not in sorts else None


def _with_trait(out: Builder, trait: Expr, card: Variable, first: Value, among: Value) -> Value:
    example = Variable("", card.type, card.span)
    out.bind(example, first)
    is_alike = apply(ValueOp.EQUAL, TRUTH, trait.span, trait, substitute(trait, {card: local(example)}))
    return passing(out, is_alike, card, among)


def _copies_beside(first: Value, among: Value) -> Value:
    return among & kernel(twins_of, first) & kernel(attributes.cards_in, kernel(attributes.card_zone, first))


def _sort_by_sort(
    out: Builder,
    test: Expr,
    card: Variable,
    like: Callable[[Value, Value], Value],
    among: Value,
    passed: Value,
) -> None:
    """Tests the first card of each sort, which answers for the rest. `like` finds a card's sort in a set."""
    left = out.let(among)
    with out.repeat(left, kernel(size, left), out.layout.slots.count):
        first = out.let(kernel(lowest, left))
        alike = out.let(like(first, left) | kernel(bit, first))
        out.bind(card, first)
        out.assign(passed, ir.choice(out.value(test), alike, NO_CARDS), "|=")
        out.assign(left, ~alike, "&=")


def values_held(out: Builder, test: Expr, value: Variable) -> Callable[[], Value] | None:
    """For `any(CARDS where it.FIELD == value)`: a way to write the set of all the values that pass.

    Where the values rise with the slots, as the ranks of a suit do, one shift lines a run of cards up with theirs.
    """
    match test:
        case Apply(op=ValueOp.ANY, args=(Bind(op=ListOp.WHERE, args=(cards, same), variable=it),)) if (
            cards.type == CARDS and not mentions(cards, value)
        ):
            sides = same.args if same.is_op(ValueOp.EQUAL) else ()
        case _:
            return None
    match sorted(sides, key=lambda side: isinstance(side, Local)):
        case [Read(source=FixedField() as field, args=(Local(variable=one),)), Local(variable=other)] if (
            one is it and other is value
        ):
            by_slot = out.layout.slots.fixed(lambda kind: field.values[kind][0]) or ()
        case _:
            return None
    runs: dict[int, int] = {}
    for slot, number in enumerate(by_slot):
        if number != NONE:
            runs[slot - number] = runs.get(slot - number, 0) | 1 << slot
    if not 0 < len(runs) <= MAX_RUNS or min(runs) < 0:
        return None

    def write() -> Value:
        held, table = out.once(out.card_set(cards)), out.layout.table(list(runs.values()), of_sets=True)
        return union(out, [kernel(shifted, held & ir.element(table, n), by) for n, by in enumerate(runs)])

    return write


def _all_at_once(out: Builder, test: Expr, card: Variable, among: Value) -> Value | None:
    match test:
        case Apply(op=ValueOp.NOT, args=(inner,)):
            return among & ~passing(out, inner, card, among)
        case Apply(op=ValueOp.AND, args=(left, right)):
            return passing(out, right, card, passing(out, left, card, among))
        case Apply(op=ValueOp.OR, args=(left, right)):
            first = passing(out, left, card, among)
            return first | passing(out, right, card, out.let(among & ~first))
        case Apply(op=ValueOp.IF, args=(condition, yes, no)):
            chosen = passing(out, condition, card, among)
            return passing(out, yes, card, chosen) | passing(out, no, card, out.let(among & ~chosen))
        case Apply(op=ValueOp.ANY, args=(Bind(op=ListOp.WHERE) as search,)) if not mentions(
            search.args[0], card
        ):
            return _any_of(out, search, card, among)
        case Apply(op=ValueOp.IN, args=(item, items)) if not mentions(items, card):
            return _member(out, item, items, card, among)
        case Apply(op=ValueOp.IN, args=(item, Read(source=FixedField() as field, args=(Local(),)))):
            if not mentions(item, card) and len(span := _span(field)) <= MAX_MASKS:
                masks = out.layout.masks((field, "has"), [partial(_holds, field, v) for v in (*span, NONE)])
                return _guarded(
                    out, among, item, lambda: among & masks.at(_index(out, item, out.value(item), span))
                )
        case Apply(op=ValueOp() as op, args=(left, right)) if op in _MIRROR:
            if mentions(right, card):
                op, left, right = _MIRROR[op], right, left
            if not mentions(right, card):
                return _compared(out, op, left, right, card, among)
        case Apply(op=KernelOp.FACE_UP, args=(Local(),)):
            return among & ~kernel(attributes.face_down)
        case Read(source=FixedField() as field, args=(Local(),)):
            return among & by_field(out, field, ValueOp.EQUAL, 1)
        case Apply(op=ValueOp.PRESENT, args=(Read(source=FixedField() as field, args=(Local(),)),)):
            return among & ~by_field(out, field, ValueOp.EQUAL, NONE)
    return None


def _guarded(
    out: Builder, among: Value, needs: Expr, lower: Callable[[], Value], required: bool = False
) -> Value:
    """What could fault, or take long, is worked out only if some card reaches it."""
    if all(_harmless(out, inner) for inner in walk(needs)) and not (required and out.may_be_none(needs)):
        return out.let(lower())
    found = out.let(NO_CARDS)
    with out.when(among):
        out.assign(found, lower())
    return found


def _harmless(out: Builder, expr: Expr) -> bool:
    def is_sure(subject: Expr) -> bool:
        return not out.may_be_none(subject) or (isinstance(subject, Local) and subject.variable.name == "me")

    faults = expr.op.record.faults if isinstance(expr, Apply) else "on none"
    if faults == "on none":
        is_plain = isinstance(expr, Const | OpenOption | Local | Kinds | Read | Apply)
        return is_plain and all(map(is_sure, expr.args))
    return faults == "never"


def _holds(field: FixedField, sought: int, kind: model.Card) -> bool:
    return sought in field.values[kind]


def _passes(field: FixedField, op: ValueOp, other: int, kind: model.Card) -> bool:
    return bool(ir.FOLDS[op.record.name](field.values[kind][0], other))


def by_field(out: Builder, field: FixedField, op: ValueOp, other: int) -> Value:
    return out.layout.masks((field, op, other), [partial(_passes, field, op, other)]).at(0)


def _span(field: FixedField) -> range:
    """The values of a field, with one to spare at each end for whatever lies beyond."""
    if enum := field.type.single.values:
        return range(len(enum))
    held = [number for items in field.values.values() for number in items if number != NONE]
    return range(min(held, default=0) - 1, max(held, default=0) + 2)


def _index(out: Builder, other: Expr, value: Value, span: range) -> Value:
    """Where the mask for this value is, in a run with one for each of `span` and then one for `none`."""
    value = out.once(value)
    index = value - span.start
    field = other.source if isinstance(other, Read) else None
    if not (other.type.values or (isinstance(field, FixedField) and _span(field) == span)):
        index = ir.builtin("min", ir.builtin("max", index, 0), len(span) - 1)
    return ir.choice(value.equals(ir.NONE), len(span), index) if out.may_be_none(other) else index


def _compared(
    out: Builder, op: ValueOp, left: Expr, right: Expr, card: Variable, among: Value
) -> Value | None:
    """`left`, which depends on the card, against `right`, which doesn't."""
    if left.type == TRUTH:
        agrees = passing(out, left, card, among)
        return _guarded(out, among, right, lambda: ir.choice(out.value(right), agrees, among & ~agrees))
    is_order = op is not ValueOp.EQUAL
    match left:
        case Apply(op=ValueOp.IF, args=(condition, yes, no)):
            sides = (apply(op, TRUTH, left.span, side, right) for side in (yes, no))
            return passing(out, apply(ValueOp.IF, TRUTH, left.span, condition, *sides), card, among)
        case Read(source=FixedField() as field, args=(Local(),)):
            span = _span(field)
            if not isinstance(right, Const) and len(span) > MAX_MASKS:
                return None
            if is_order and (NONE,) in field.values.values():
                out.guard(among & by_field(out, field, ValueOp.EQUAL, NONE), "NO_VALUE", left.span)
            if isinstance(right, Const) and not (is_order and right.value == NONE):
                return among & by_field(out, field, op, right.value)
            masks = out.layout.masks((field, op), [partial(_passes, field, op, v) for v in (*span, NONE)])
            value = out.required if is_order else out.value
            return _guarded(
                out, among, right, lambda: among & masks.at(_index(out, right, value(right), span)), is_order
            )
        case Local() if not is_order:
            return _guarded(out, among, right, lambda: among & kernel(just, out.value(right)))
        case Apply(op=KernelOp.HOLDER | KernelOp.CARD_GROUP, args=(Local(), *_)) if not is_order:
            if not (isinstance(right, Const) and right.value == NONE):
                return _guarded(
                    out, among, right, lambda: among & _belonging(out, left, card, out.value(right))
                )
    return None


def _belonging(out: Builder, attribute: Apply, card: Variable, to: Value) -> Value:
    """The cards whose holder, or whose group, is this one."""
    if attribute.op is KernelOp.CARD_GROUP:
        return kernel(attributes.with_card_group, to, out.value(attribute.args[1]))
    if (home := out.homes.get(card)) and home.per_player and home not in out.unit.program.members:
        to = out.once(to)
        return ir.choice(
            to >= 0, kernel(attributes.cards_in, to + out.layout.slots.zone_number[home]), NO_CARDS
        )
    return kernel(attributes.with_card_holder, to)


def _member(out: Builder, item: Expr, items: Expr, card: Variable, among: Value) -> Value | None:
    match item:
        case Local():
            return _guarded(out, among, items, lambda: among & out.card_set(items))
        case Read(source=FixedField(), args=(Local(),)) | Apply(op=KernelOp.CARD_GROUP, args=(Local(), _)):
            equal = partial(apply, ValueOp.EQUAL, TRUTH, item.span, item)
            is_written = items.is_op(ListOp.LITERAL)
            if is_written and all(isinstance(each, Const) and each.value != NONE for each in items.args):
                return union(out, [passing(out, equal(each), card, among) for each in items.args])
            other = Variable("", item.type, item.span)
            return _any_of(out, where(items, other, equal(local(other)), items.span), card, among)
    return None


def _any_of(out: Builder, search: Bind, card: Variable, among: Value) -> Value:
    """`any(XS where TEST)`, where only the test depends on the card."""
    items, test = search.args
    conjuncts = _conjuncts(test)
    while not mentions(conjuncts[0], card):
        items = where(items, search.variable, conjuncts.pop(0), items.span)
    found = out.let(NO_CARDS)

    def add(item: Value) -> None:
        out.bind(search.variable, item)
        rest: Value = out.let(among & ~found)
        for conjunct in conjuncts:
            rest = passing(out, conjunct, card, rest)
        out.assign(found, rest, "|=")

    with out.when(among):
        lists.each(out, items, add, any_order=True)
    return found


def _conjuncts(test: Expr) -> list[Expr]:
    if test.is_op(ValueOp.AND):
        return _conjuncts(test.args[0]) + _conjuncts(test.args[1])
    return [test]
