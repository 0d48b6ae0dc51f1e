"""Lowers expressions whose value is one number."""

from __future__ import annotations

from typing import assert_never, cast

from gamedef.definitions.types import CARD, CARDS, MAX_NUMBER
from gamedef.ir import values as ir
from gamedef.ir.instructions import Assign
from gamedef.ir.values import NONE, Value, kernel
from gamedef.kernel.rules import rng, sampling, zones
from gamedef.kernel.rules.lists import compare_lists
from gamedef.kernel.subset import primitives
from gamedef.language.typed.operations import KernelOp, ListOp, ValueOp
from gamedef.language.typed.tree import Apply, Bind, Call, Const, Expr, Inlined, Local, OpenOption, Read
from gamedef.lowering.builder import Builder
from gamedef.lowering.routines import calls, lists, secrets, totals, variables
from gamedef.lowering.routines.kernel_calls import call_kernel
from gamedef.lowering.routines.probes import Probe


def value(out: Builder, expr: Expr) -> Value:
    match expr:
        case Const(value=number):
            return ir.number(number)
        case OpenOption(number=number):
            return ir.cell("OPTIONS", number)
        case Local(variable=variable):
            return out.env[variable]
        case Probe(args=args, note=note, details=details):
            found = [out.let(value(out, arg)) for arg in args]
            out.run(note, found[0], *details)
            return found[-1]
        case Read():
            return variables.read(out, expr)
        case Call():
            return calls.call(out, expr)
        case Inlined():
            return lists.listed(out, expr)
        case Apply(op=KernelOp()):
            return call_kernel(out, expr)
        case Apply(op=ValueOp() as op):
            return _operation(out, op, expr)
    raise AssertionError(f"{expr} is a list")


def _operation(out: Builder, op: ValueOp, expr: Apply) -> Value:
    args, symbol = expr.args, cast(ir.Arithmetic | ir.Comparison, op.record.name)
    match op:
        case ValueOp.ADD | ValueOp.SUBTRACT | ValueOp.MULTIPLY:
            return _in_range(out, ir.binary(symbol, *map(out.required, args)), expr)
        case ValueOp.DIVIDE | ValueOp.REMAINDER:
            left, right = out.required(args[0]), out.once(out.required(args[1]))
            out.guard(right.equals(0), "DIVISION_BY_ZERO", expr.span)
            return ir.binary(symbol, left, right)
        case ValueOp.LESS | ValueOp.AT_MOST | ValueOp.GREATER | ValueOp.AT_LEAST:
            return ir.binary(symbol, *map(out.required, args))
        case ValueOp.ABS:
            return ir.builtin("abs", out.required(args[0]))
        case ValueOp.EQUAL:
            return value(out, args[0]).equals(value(out, args[1]))
        case ValueOp.AND | ValueOp.OR:
            return _logic(out, op is ValueOp.AND, *args)
        case ValueOp.NOT:
            return ir.negation(value(out, args[0]))
        case ValueOp.IF:
            return out.either(expr, out.value)
        case ValueOp.PRESENT:
            return value(out, args[0]) >= 0
        case ValueOp.NONZERO:
            number = out.once(value(out, args[0]))
            return ir.both(number.differs(0), number.differs(NONE))
        case ValueOp.OR_ELSE:
            first = out.once(value(out, args[0]))
            return ir.choice(first >= 0, first, value(out, args[1]))
        case ValueOp.AS_NUMBER | ValueOp.NAME:
            return value(out, args[0])
        case ValueOp.FIRING:
            return ir.cell("FIRING")
        case ValueOp.TRACING:
            return ir.number(int(out.is_tracing))
        case ValueOp.IN:
            return _in(out, *args)
        case ValueOp.ANY:
            return _any(out, args[0])
        case ValueOp.COUNT if args[0].type == CARDS:
            return kernel(primitives.size, out.card_set(args[0]))
        case ValueOp.COUNT:
            return totals.count(out, args[0])
        case ValueOp.SUM:
            return _in_range(out, totals.total(out, args[0]), expr)
        case ValueOp.TOP | ValueOp.FIRST:
            return _end(out, op is ValueOp.TOP, args[0])
        case ValueOp.MIN | ValueOp.MAX | ValueOp.HIGHEST | ValueOp.LOWEST:
            return _best(out, op in (ValueOp.MAX, ValueOp.HIGHEST), expr)
        case ValueOp.RANDOM:
            return out.let(_random(out, args[0]))
        case ValueOp.ANNOUNCE:
            return secrets.announce(out, args[0])
        case ValueOp.CHANCE:
            return secrets.chance(out, args[0])
        case _:
            assert_never(op)


def _in_range(out: Builder, number: Value, expr: Expr) -> Value:
    number = out.once(number)
    out.guard(ir.either(number > MAX_NUMBER, number < -MAX_NUMBER), "TOO_LARGE", expr.span)
    return number


def _logic(out: Builder, needs_both: bool, left: Expr, right: Expr) -> Value:
    first = value(out, left)
    body, second = out.aside(out.value, right)
    if not body:
        return ir.both(first, second) if needs_both else ir.either(first, second)
    result = out.let(first)
    with out.when(result if needs_both else ir.negation(result)):
        out.body += [*body, Assign(out.span, result, second)]
    return result


def _any(out: Builder, items: Expr) -> Value:
    if items.type == CARDS:
        return out.card_set(items).differs(0)
    found = out.let(0)

    def first(item: Value) -> None:
        out.assign(found, 1)
        out.stop()

    lists.each(out, items, first)
    return found


def _in(out: Builder, sought: Expr, items: Expr) -> Value:
    item = out.once(value(out, sought))
    if items.type == CARDS:
        test = kernel(primitives.has, out.card_set(items), item)
        return ir.both(item >= 0, test) if out.may_be_none(sought) else test
    if items.is_op(ListOp.RANGE):
        low, high = map(out.required, items.args)
        return ir.both(item >= low, high >= item)
    found = out.let(0)
    if items.is_op(ListOp.LITERAL):
        for option in items.args:
            out.assign(found, value(out, option).equals(item), "|=")
        return ir.both(found, item.differs(NONE))
    lists.each(out, items, lambda other: out.assign(found, other.equals(item), "|="), any_order=True)
    return found


def _end(out: Builder, is_top: bool, items: Expr) -> Value:
    if items.is_op(ListOp.CARDS_IN):
        return kernel(zones.top_of if is_top else zones.bottom_of, out.required(items.args[0]))
    if out.provenance.is_set(items):
        cards = out.once(out.card_set(items))
        return ir.choice(cards, kernel(primitives.highest if is_top else primitives.lowest, cards), NONE)
    found = out.let(NONE)

    def first(item: Value) -> None:
        with out.when(found.equals(NONE)):
            out.assign(found, item)
            out.stop()

    lists.each(out, items, (lambda item: out.assign(found, item)) if is_top else first)
    return found


def _best(out: Builder, greatest: bool, expr: Apply) -> Value:
    """The greatest or least item, the first of them if several tie, or `none` of nothing."""
    found = out.let(ir.NO_CARDS if expr.type == CARDS else NONE)
    key = expr.args[1] if isinstance(expr, Bind) else None
    room = lists.bound(out, key) if key and key.type.is_list else None
    best = out.let(NONE if greatest else MAX_NUMBER + 1) if room is None else out.empty_list(room)
    is_first = out.let(1) if room is not None else ir.number(0)

    def weigh(item: Value) -> None:
        item = out.once(item)
        if isinstance(expr, Bind):
            out.bind(expr.variable, item)
        if key is None or room is None:
            weight = out.once(out.required(key)) if key else item
            out.assign(found, ir.choice(weight > best if greatest else weight < best, item, found))
            out.assign(best, ir.builtin("max" if greatest else "min", best, weight))
            return
        place = lists.listed(out, key)
        with out.when(ir.either(is_first, kernel(compare_lists, place, best).equals(1 if greatest else -1))):
            out.assign(found, item)
            out.assign(is_first, 0)
            variables.copy_list(out, ir.address("STACK", best), place)

    lists.each(out, expr.args[0], weigh, any_order=key is None)
    return found


def _random(out: Builder, items: Expr) -> Value:
    if items.type.item == CARD:
        return kernel(zones.random_card, out.card_set(items))
    if items.is_op(ListOp.RANGE):
        low, high = (out.once(out.required(end)) for end in items.args)
        return ir.choice(high >= low, low + kernel(rng.roll, ir.name("CHANCE"), high - low + 1), NONE)
    place = lists.listed(out, items)
    return ir.choice(lists.length(place), kernel(sampling.guess, place), NONE)
