"""Lowers lists. Most are never built: the code that wants the items is written inside the loop that finds them.

A list holds no `none`, and a list of cards holds no card twice.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import assert_never

from gamedef.definitions.types import CARDS
from gamedef.ir import values as ir
from gamedef.ir.values import Operand, Value, cell, kernel
from gamedef.kernel.rules import attributes, subsets, zones
from gamedef.kernel.rules import lists as stack
from gamedef.kernel.subset import primitives
from gamedef.language.typed.operations import ListOp
from gamedef.language.typed.tree import (
    Apply,
    Bind,
    Const,
    Expr,
    FixedField,
    GameVariable,
    Inlined,
    Local,
    OpenOption,
    Read,
    Variable,
)
from gamedef.lowering.builder import Builder

Visit = Callable[[Value], None]


def bound(out: Builder, expr: Expr) -> int:
    """The most items that the list can have, up to the room for its type."""
    slots, room = out.layout.slots, out.room(expr.type)
    if isinstance(expr, Inlined):
        return bound(out, expr.args[0])
    if not isinstance(expr, Apply) or (expr.op is ListOp.MAP and expr.args[1].type.is_list):
        return room
    match limit := expr.op.record.bound:
        case "players":
            return slots.players
        case "groups":
            return len(slots.positions)
        case "arguments":
            return len(expr.args)
        case "range":
            low, high = _extremes(expr.args[0])[0], _extremes(expr.args[1])[1]
            return room if low is None or high is None else min(max(high - low + 1, 0), room)
        case "its list":
            return min(bound(out, expr.args[0]), room)
        case "none":
            return room
        case _:
            assert_never(limit)


def _extremes(number: Expr) -> tuple[int | None, int | None]:
    if isinstance(number, OpenOption):
        return number.field.min, number.field.max
    return (number.value, number.value) if isinstance(number, Const) else (None, None)


def is_distinct(expr: Expr) -> bool:
    match expr:
        case Apply(op=ListOp.LITERAL, args=items) if all(isinstance(item, Const) for item in items):
            return len({item.value for item in items if isinstance(item, Const)}) == len(items)
        case Apply(op=op) if op.record.repeats != "may":
            return op.record.repeats == "never" or is_distinct(expr.args[0])
    return expr.type == CARDS


def listed(out: Builder, expr: Expr) -> Value:
    """The place in the stack of a list that will not change while this block runs."""
    if isinstance(expr, Local) and not expr.variable.assigned and not out.provenance.is_set(expr):
        return out.env[expr.variable]
    room = bound(out, expr)
    place = out.new_list(expr, room)
    fill(out, place, room, expr)
    return place


def held_as(out: Builder, variable: Variable, expr: Expr) -> Value:
    """The value in the form that this variable takes: a number, a set, or the place of a list."""
    if out.holds_set(variable, variable.type):
        return out.card_set(expr)
    return listed(out, expr) if variable.type.is_list else out.value(expr)


def fill(out: Builder, place: Value, room: int, expr: Expr) -> None:
    with out.scoped(), out.at(expr.span):
        _items(out, expr, lambda item: out.run(stack.append, place, room, item), repeatable=True)


def each(out: Builder, expr: Expr, body: Visit, any_order: bool = False) -> None:
    """Writes `body` once, to run for each item. It may call `out.stop()`."""
    with out.stoppable(False), out.scoped():
        _items(out, expr, body, any_order)


def over_range(out: Builder, low: Operand, end: Operand, body: Visit) -> None:
    low, end = out.once(ir.number(low)), out.once(ir.number(end))
    count = end - low
    most = max(count.value, 0) if isinstance(count, ir.Number) else None
    passes = ir.builtin("max", count, 0) if most is None else most
    with out.over(ir.builtin("range", low, end), passes, most) as index, out.stoppable():
        body(index)


def over_set(out: Builder, cards: Value, body: Visit) -> None:
    cards = out.once(cards)
    passes, most = kernel(primitives.size, cards), out.layout.slots.count
    with out.over(kernel(primitives.each, cards), passes, most) as card, out.stoppable():
        body(card)


def _over_cells(out: Builder, array: Value, start: Value, body: Visit) -> None:
    """A list kept as its length and then its items."""
    end = ir.element(array, start) + 1
    over_range(out, 1, end, lambda index: body(out.let(ir.element(array, start + index))))


def in_stack(out: Builder, place: Value, body: Visit) -> None:
    _over_cells(out, ir.STATE, ir.address("STACK", place), body)


def seats(out: Builder, expr: Expr) -> tuple[int, Callable[[Value], Value]] | None:
    """For a list of players round the table: how many, and the player at each index."""
    players = out.layout.slots.players
    match expr:
        case Apply(op=ListOp.PLAYERS):
            return players, lambda index: index
        case Apply(op=ListOp.NEIGHBORS, args=(me,)):
            start = out.let(out.required(me))
            left, right = (kernel(side, start) for side in (attributes.player_left, attributes.player_right))
            return min(players - 1, 2), lambda index: ir.choice(index, right, left)
        case Apply(op=ListOp.PLAYERS_FROM | ListOp.OPPONENTS, args=(first,)):
            start, skip = out.let(out.required(first)), int(expr.op is ListOp.OPPONENTS)
            return players - skip, lambda index: kernel(attributes.wrap, start + skip + index)
    return None


def _present(out: Builder, expr: Expr, body: Visit) -> None:
    item = out.once(out.value(expr))
    if out.may_be_none(expr):
        with out.when(item.differs(ir.NONE)):
            body(item)
    else:
        body(item)


def _unless_seen(out: Builder, body: Visit) -> Visit:
    seen = out.let(ir.NO_CARDS)

    def fresh(card: Value) -> None:
        with out.when(ir.negation(kernel(primitives.has, seen, card))):
            out.assign(seen, kernel(primitives.bit, card), "|=")
            body(card)

    return fresh


def _items(out: Builder, expr: Expr, body: Visit, any_order: bool = False, repeatable: bool = False) -> None:
    """`repeatable` says that `body` is short enough to be written in several places."""
    if out.provenance.is_set(expr) or (any_order and expr.type == CARDS):
        over_set(out, out.card_set(expr), body)
    elif isinstance(expr, Inlined):
        _items(out, expr.args[0], body, any_order, repeatable)
    elif isinstance(expr, Read):
        _stored(out, expr, body)
    elif isinstance(expr, Apply) and isinstance(expr.op, ListOp):
        _operation(out, expr.op, expr, body, any_order, repeatable)
    else:
        in_stack(out, out.value(expr), body)


def _operation(out: Builder, op: ListOp, expr: Apply, body: Visit, any_order: bool, repeatable: bool) -> None:
    args = expr.args
    if op in (ListOp.LITERAL, ListOp.JOIN, ListOp.IF) and not repeatable:
        in_stack(out, listed(out, expr), body)
        return
    if op in (ListOp.LITERAL, ListOp.JOIN, ListOp.MAP) and expr.type == CARDS:
        body = _unless_seen(out, body)

    def part(inner: Expr) -> None:
        if inner.type.is_list:
            _items(out, inner, body, any_order, repeatable)
        else:
            _present(out, inner, body)

    def visit(item: Value) -> None:
        assert isinstance(expr, Bind)
        out.bind(expr.variable, item)
        if op is ListOp.MAP:
            part(args[1])
        else:
            with out.when(out.value(args[1])):
                body(item)

    match op:
        case ListOp.WHERE | ListOp.MAP:
            _items(out, args[0], visit, any_order)
        case ListOp.LITERAL | ListOp.JOIN:
            for inner in args:
                part(inner)
        case ListOp.IF:
            with out.when(out.value(args[0])):
                part(args[1])
            with out.otherwise():
                part(args[2])
        case ListOp.PLAYERS | ListOp.PLAYERS_FROM | ListOp.OPPONENTS | ListOp.NEIGHBORS:
            round_the_table = seats(out, expr)
            assert round_the_table
            over_range(out, 0, round_the_table[0], lambda index: body(out.once(round_the_table[1](index))))
        case ListOp.RANGE:
            over_range(out, out.required(args[0]), out.required(args[1]) + 1, body)
        case ListOp.GROUPS:
            family, start = args[0], out.layout.slots.family_start
            assert isinstance(family, Const)
            over_range(out, start[family.value], start[family.value + 1], body)
        case ListOp.CARDS_IN:
            _from_the_bottom(out, out.once(out.required(args[0])), body)
        case ListOp.SUBSETS:
            _subsets(out, *args, body=body)
        case ListOp.DISTINCT:
            _distinct(out, args[0], body)
        case _:
            assert_never(op)


def field_of_cards(items: Expr) -> tuple[Expr, FixedField] | None:
    """The parts of `CARDS.FIELD`, where the field is fixed and no list."""
    match items:
        case Bind(
            op=ListOp.MAP,
            args=(cards, Read(source=FixedField() as field, args=(Local(variable=card),))),
            variable=variable,
        ) if card is variable and cards.type == CARDS and not field.type.is_list:
            return cards, field
    return None


def _distinct(out: Builder, items: Expr, body: Visit) -> None:
    fresh = _unless_seen(out, body) if items.type.item.is_small else _unless_listed(out, items, body)
    if not (field_of_cards(items) and out.provenance.is_set(items.args[0])):
        _items(out, items, fresh)
        return

    def visit(card: Value) -> None:
        assert isinstance(items, Bind)
        out.bind(items.variable, card)
        _present(out, items.args[1], fresh)

    over_set(out, kernel(attributes.one_of_each, out.card_set(items.args[0])), visit)


def _subsets(out: Builder, cards: Expr, fewest: Expr, most: Expr, including: Expr, *, body: Visit) -> None:
    held = out.let(out.card_set(including))
    rest = out.let(out.card_set(cards) & ~held)
    low, high = (out.let(out.required(end) - kernel(primitives.size, held)) for end in (fewest, most))
    with out.at(cards.span):
        count = out.let(kernel(subsets.count_subsets, kernel(primitives.size, rest), low, high))
    upcoming = out.let(kernel(subsets.first_cards, rest, low))

    def visit(_: Value) -> None:
        item = out.let(upcoming | held)
        out.assign(upcoming, kernel(subsets.next_subset, rest, upcoming))
        body(item)

    over_range(out, 0, count, visit)


def _from_the_bottom(out: Builder, zone: Value, body: Visit) -> None:
    upcoming = out.let(kernel(zones.bottom_of, zone))
    passes = kernel(primitives.size, kernel(attributes.cards_in, zone))
    with out.repeat(upcoming >= 0, passes, out.layout.slots.count), out.stoppable():
        card = out.let(upcoming)
        out.assign(upcoming, kernel(zones.card_above, zone, card))
        body(card)


def _unless_listed(out: Builder, source: Expr, body: Visit) -> Visit:
    room = bound(out, source)
    seen = out.empty_list(room)

    def fresh(item: Value) -> None:
        with out.when(ir.negation(kernel(stack.contains, seen, item))):
            out.run(stack.append, seen, room, item)
            body(item)

    return fresh


def _stored(out: Builder, expr: Read, body: Visit) -> None:
    """A list in a variable of the game, or in a field."""
    owner = [out.once(out.required(arg)) for arg in expr.args]
    if isinstance(expr.source, GameVariable):
        _over_cells(out, ir.STATE, out.layout.address(expr.source, out.layout.instance(owner)), body)
        return
    field = expr.source
    assert isinstance(field, FixedField)
    flat: list[int] = []
    starts: dict[tuple[int, ...], int] = {}
    for items in field.values.values():
        if items not in starts:
            starts[items] = len(flat)
            flat += (len(items), *items)
    start = out.layout.look_up(
        field.of_cards, owner[0], lambda holder: starts.get(field.values.get(holder, ()), 0)
    )
    _over_cells(out, out.layout.table(flat), out.let(start), body)


def length(place: Value) -> Value:
    return cell("STACK", place)
