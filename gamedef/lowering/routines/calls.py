"""Lowers calls of a game's own functions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext

from gamedef.ir import values as ir
from gamedef.ir.instructions import Run, Suspend
from gamedef.ir.values import Value, cell, kernel
from gamedef.kernel.rules.lists import descend
from gamedef.kernel.subset.primitives import get_set
from gamedef.language.analysis.effects import Target
from gamedef.language.typed.tree import Call, Dispatch
from gamedef.lowering.builder import Builder
from gamedef.lowering.routines import lists, tracing
from gamedef.lowering.routines.functions import gives_value, routine_for


def call(out: Builder, expr: Call, as_set: bool = False) -> Value:
    """The result: a number, a set, or the place of a list."""
    args = [lists.held_as(out, param, arg) for param, arg in zip(expr.target.params, expr.args, strict=True)]
    if isinstance(expr.target, Dispatch):
        args[1] = out.once(args[1])
        out.guard(args[1] < 0, "NO_VALUE", expr.args[1].span)
    as_set = as_set or out.holds_set(expr.target, expr.type)
    place = out.new_list(expr, out.room(expr.type)) if expr.type.is_list and not as_set else None
    tracing.before_call(out, expr)
    with out.at(expr.span), _silenced(out) if expr.target is out.unit.program.score else nullcontext():
        result = invoke(out, expr.target, [*args, place] if place else args, as_set)
    return place or result


@contextmanager
def _silenced(out: Builder) -> Iterator[None]:
    """What `score` says explains it once the game is over. Said in play, it could name hidden cards."""
    with out.restoring("MODE"):
        out.assign(cell("MODE"), ~ir.name("NARRATING"), "&=")
        yield


def invoke(out: Builder, target: Target, args: Sequence[Value], as_set: bool = False) -> Value:
    name, gives = routine_for(out.unit, target, as_set, out.is_tracing), gives_value(target, as_set)
    recursive, result = target in out.effects.recursive, ir.NONE

    def enter() -> None:
        if recursive:
            out.run(descend, ir.FRAME_END, out.unit.script_number(target))

    if target in out.effects.pauses:
        args = [out.once(arg) for arg in args]
        with out.pause():
            enter()
            with out.when(out.call(name, ir.RESUMING_AT, *args)):
                out.add(Suspend(out.span))
            out.assign(ir.RESUMING_AT, 0)
        if gives:
            result = out.let(kernel(get_set, ir.STATE, ir.address("RESULT")) if as_set else cell("RESULT"))
    else:
        made = out.call(name, *args, gives_set=as_set)
        if gives and not recursive and out.routine.offers_moves and set(args) <= set(out.routine.params):
            return _remembered(out, made)
        enter()
        if gives:
            result = out.let(made)
        else:
            out.add(Run(out.span, made))
    if recursive:
        out.assign(cell("DEPTH"), -1, "+=")
    return result


def _remembered(out: Builder, made: Value) -> Value:
    if made not in out.remembered:
        out.remembered[made] = out.routine.fresh(made.is_set), out.routine.fresh()
    result, is_known = out.remembered[made]
    with out.when(ir.negation(is_known)):
        out.assign(result, made)
        out.assign(is_known, 1)
    return result
