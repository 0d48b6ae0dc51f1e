"""Lowers the tracing of secrets: who can't know a value, and who can't know that a line runs.

`language/analysis/secrecy.py` says where. All of it runs only where knowledge is kept, and changes nothing in the game.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from typing import Literal

from gamedef.definitions.types import SUBSETS
from gamedef.ir import values as ir
from gamedef.ir.instructions import Assign, Body, If
from gamedef.ir.values import Operand, Value, cell, kernel
from gamedef.kernel.rules import knowledge, secrecy
from gamedef.kernel.subset import constants as k
from gamedef.language.analysis.dependence import jumps
from gamedef.language.typed.operations import ValueOp
from gamedef.language.typed.tree import (
    Call,
    Expr,
    For,
    Function,
    Local,
    Stmt,
    Turns,
    While,
    free_in,
    statements,
)
from gamedef.lowering.builder import Builder
from gamedef.lowering.routines import lists
from gamedef.lowering.routines.probes import probed

_PUT_BACK = ("DEPTH", "MODE", "STEPS", "LONG_LOOP", "FIRING", "FIRING_CARD")
"""Cells that a trace must leave as they were, even if it faults."""


def mask(number: int) -> Value:
    return cell("OUTSIDERS", number)


def mask_of(out: Builder, holder: object) -> Value:
    return mask(k.FIRST_HOLDER + out.secrecy.watched[holder])


def outsiders(out: Builder, exprs: Sequence[Expr]) -> Value:
    """Of all these values together."""
    found = out.let(0)
    if secret := [expr for expr in exprs if out.secrecy.is_secret(expr)]:
        with out.if_tracking():
            masks = [mask(k.FIRST_HOLDER + number) for number in out.secrecy.watched_in(secret)]
            masks += [mask(k.TRACED_CARDS), mask(k.TRACED_VALUES)] if _trace(out, secret) else []
            out.assign(found, reduce(Value.__or__, masks, ir.number(0)))
    return found


def not_to_be_told(out: Builder, expr: Expr, is_in_menu: bool) -> Value:
    """Those who don't see some variable that a message reads. A menu also keeps hidden cards from its chooser."""
    if out.secrecy.tells_side(expr):
        return out.let(-1)
    if not _trace(out, [expr]):
        return out.let(0)
    return out.let(kernel(secrecy.kept_from_menu) if is_in_menu else mask(k.TRACED_VALUES))


def _trace(out: Builder, exprs: Sequence[Expr]) -> bool:
    """False if there was nothing to note."""
    pure = [part for expr in exprs for part in _pure_parts(out, expr) if out.secrecy.reads_secrets(part)]
    if not pure:
        return False

    def work_out(inner: Builder) -> Value:
        inner.is_tracing = True
        for expr in probed(inner.provenance, tuple(pure)):
            with inner.scoped():
                if expr.type.is_list:
                    lists.each(inner, expr, lambda item: inner.assign(cell("SCRATCH"), 0))
                else:
                    inner.let(inner.value(expr))
        return ir.number(0)

    name, args = out.lifted(pure, work_out)
    with out.restoring(*_PUT_BACK):
        out.run(secrecy.begin_trace)
        out.run(secrecy.end_trace, out.let(out.attempt(name, *args.values())))
    return True


def _pure_parts(out: Builder, expr: Expr) -> Iterator[Expr]:
    """The largest that can be worked out again. What is announced is no secret."""
    if out.effects.is_pure(expr) and expr.type != SUBSETS:
        yield from [expr] if all(variable in out.env for variable in free_in(expr)) else ()
    elif not expr.is_op(ValueOp.ANNOUNCE):
        for arg in expr.args:
            yield from _pure_parts(out, arg)


def hold(out: Builder, holder: object, value: Operand, symbol: Literal["=", "|="] = "=") -> None:
    if holder in out.secrecy.watched:
        with out.if_tracking():
            out.assign(mask_of(out, holder), value, symbol)


@contextmanager
def giving(out: Builder, holder: object, value: Expr, symbol: Literal["=", "|="]) -> Iterator[None]:
    """Around the giving of a value to a local. What a procedure returns is traced as it returns."""
    is_watched, is_pure = holder in out.secrecy.watched, out.effects.is_pure(value)
    if is_watched and is_pure:
        hold(out, holder, outsiders(out, [value]), symbol)
    yield
    if is_watched and not is_pure:
        hold(out, holder, outsiders(out, [value]), symbol)


def publish(out: Builder, values: Sequence[Expr]) -> None:
    """A local that everyone is told is a secret no more. A hidden card is not told."""
    for value in values:
        if isinstance(value, Local) and not value.type.holds_cards:
            hold(out, value.variable, 0)


def before_call(out: Builder, call: Call) -> None:
    if call.target not in out.effects.changes:
        return
    passed = []
    for arg, *params in zip(call.args, *(each.params for each in call.functions), strict=True):
        if watched := [param for param in params if param in out.secrecy.watched]:
            passed.append((watched, outsiders(out, [arg])))
    for watched, found in passed:
        for param in watched:
            hold(out, param, found)
    hold(out, call.target, 0)


def branch(out: Builder, statement: Stmt, found: Value) -> None:
    """These players can't tell which way the statement goes, nor what it does to the locals that it steers."""
    with out.if_tracking():
        for steered in (mask(k.OFF_PATH), *(mask_of(out, each) for each in out.secrecy.branches[statement])):
            out.assign(steered, found, "|=")


def tested(out: Builder, statement: Stmt, condition: Expr) -> Value:
    """The value of the condition of an `if` or a `while`."""
    value = out.value(condition)
    if statement in out.secrecy.branches:
        value = out.let(value)
        branch(out, statement, outsiders(out, [condition]))
    return value


def in_the_open(out: Builder) -> None:
    """Everyone has been told of something, and so knows where the rules are."""
    if out.secrecy.branches:
        with out.if_tracking():
            out.assign(mask(k.OFF_PATH), 0)


@contextmanager
def rejoining(out: Builder, statement: Stmt) -> Iterator[None]:
    """Whichever way the secret branches in a statement went, the rules come to the line after it."""
    branches, is_loop = out.secrecy.branches, isinstance(statement, For | While | Turns)
    has_some = statement in branches or (
        is_loop and any(each in branches and jumps(each) for each in statements((statement,)))
    )
    rejoin = _rejoin(out) if has_some and not jumps(statement) else []
    yield
    out.body += rejoin


def enter(out: Builder, function: Function) -> None:
    """A secret branch that may return lasts until the function does."""
    out.function = function
    if any(each in out.secrecy.branches and jumps(each) for each in statements(function.body)):
        out.cleanups += _rejoin(out)


def _rejoin(out: Builder) -> Body:
    before = out.let(ir.choice(ir.name("CAN_TRACK"), mask(k.OFF_PATH), 0))
    return [If(out.span, kernel(knowledge.tracking), [Assign(out.span, mask(k.OFF_PATH), before, "&=")])]
