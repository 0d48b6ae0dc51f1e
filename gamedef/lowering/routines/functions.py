"""Writes the routine for each function and each dispatch.

A set is passed and returned as a value. Any other list is passed as its place in the stack, and
returned into a place that the caller gives. A routine that can pause returns 1 if it did, and
leaves its result in RESULT.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext

from gamedef.definitions.types import CARD, CARDS, NOTHING, NUMBER, TRUTH
from gamedef.ir import instructions as ir_code
from gamedef.ir import values as ir
from gamedef.ir.values import Value, cell, kernel
from gamedef.kernel.rules import knowledge, muting
from gamedef.kernel.subset import primitives
from gamedef.language.analysis.effects import Target, reach
from gamedef.language.typed.program import Program
from gamedef.language.typed.tree import Call, Dispatch, Expr, Function, Return, local
from gamedef.lowering.builder import Builder, Unit
from gamedef.lowering.routines import lists, tracing, variables
from gamedef.lowering.routines.probes import probed

FREE_HEIGHT = 1
"""A short function whose calls go no deeper than this costs no step."""

Finish = Callable[[Value | None], None]


def routine_for(unit: Unit, target: Target, as_set: bool = False, is_tracing: bool = False) -> str:
    """With `as_set`, the version that gives its cards as a set; with `is_tracing`, one that notes what it reads."""
    is_tracing = is_tracing and unit.layout.secrecy.reads_secrets(
        Call(NOTHING, unit.program.flow.span, (), target)
    )

    def write(out: Builder) -> None:
        out.is_tracing = is_tracing
        if isinstance(target, Dispatch):
            _write_dispatch(target, as_set, out)
        else:
            _write_function(target, as_set, out)

    stem, span = ("dispatch", None) if isinstance(target, Dispatch) else (target.role, target.span)
    return unit.routine((target, as_set, is_tracing), stem, span, write)


def gives_value(target: Target, as_set: bool) -> bool:
    return as_set or not (target.returns == NOTHING or target.returns.is_list)


def _open(out: Builder, target: Target, as_set: bool) -> tuple[list[Value], Finish]:
    """Writes the signature. Gives the parameters, and a way to return a value that is not a list."""
    routine, pauses = out.routine, target in out.effects.pauses
    params = [out.receive(param) for param in target.params]
    if target.returns.is_list and not as_set:
        params.append(out.param())
    if pauses:
        routine.context, routine.gives = (*routine.context, ir.RESUMING_AT), "int"
        out.reserve(1)
    elif gives_value(target, as_set):
        routine.gives = "Cards" if as_set else "int"

    def finish(result: Value | None) -> None:
        if result and out.cleanups:
            result = out.let(result)
        out.body += reversed(out.cleanups)
        if result and pauses and as_set:
            out.run(primitives.put_set, ir.address("RESULT"), result)
        elif result and pauses:
            out.assign(cell("RESULT"), result)
        out.add(ir_code.Return(out.span, ir.number(0) if pauses else result))

    return params, finish


def _give(out: Builder, result: Expr, as_set: bool, finish: Finish) -> None:
    if result.type.is_list and not as_set:
        lists.fill(out, out.routine.params[-1], out.room(result.type), variables.settled(out, result))
        finish(None)
    else:
        finish(out.card_set(result) if result.type == CARDS else out.value(result))


def _nothing(target: Target, as_set: bool) -> Value | None:
    """What a missing script gives."""
    if not gives_value(target, as_set):
        return None
    return ir.NO_CARDS if as_set else ir.number(0) if target.returns in (TRUTH, NUMBER) else ir.NONE


def _write_function(function: Function, as_set: bool, out: Builder) -> None:
    params, finish = _open(out, function, as_set)
    out.give = lambda result: _give(out, result, as_set, finish) if result else finish(None)
    out.routine.cost = "if long" if out.effects.height[function] <= FREE_HEIGHT else "always"
    if function.role == "ability" or (function.role == "script" and function.returns == NOTHING):
        card = params[1] if function.params[1].type == CARD else -1
        with out.when(ir.either(kernel(knowledge.tracking), kernel(knowledge.narrating))):
            out.run(knowledge.note_script, out.unit.script_number(function), params[0], card)
    for param in function.params:
        if param.assigned and param.type.is_list and not out.holds_set(param, param.type):
            variables.declare(out, param, local(param))
    tracing.enter(out, function)
    out.block(probed(out.provenance, function.body) if out.is_tracing else function.body)
    if not (function.body and isinstance(function.body[-1], Return)):
        finish(_nothing(function, as_set))


def _can_be_muted(program: Program, dispatch: Dispatch) -> bool:
    """Abilities, scripts that do something, and those that give points. A cost or a condition stays as it is."""
    if dispatch.presence is None or dispatch.returns == NOTHING:
        return True
    outcomes: list[Target] = [program.score, *filter(None, [program.wins])]
    return dispatch.returns == NUMBER and dispatch in reach(outcomes, program.effects.calls)


def _write_dispatch(dispatch: Dispatch, as_set: bool, out: Builder) -> None:
    """One `match` over the scripts. A pause inside one comes back through the same case."""
    params, finish = _open(out, dispatch, as_set)
    cases = {function: number for number, function in enumerate(dict.fromkeys(dispatch.cases.values()), 1)}
    numbers = {holder: cases[function] for holder, function in dispatch.cases.items()}
    which = out.let(out.layout.look_up(dispatch.of_cards, params[1], lambda holder: numbers.get(holder, 0)))
    if _can_be_muted(out.unit.program, dispatch):
        out.unit.mutable.update(dispatch.cases)
        is_muted = muting.card_is_muted if dispatch.of_cards else muting.group_is_muted
        with out.when(ir.both(ir.binary("!=", which, 0), kernel(is_muted, params[1], params[0]))):
            out.assign(which, 0)
    pauses = dispatch in out.effects.pauses
    with out.pause() if pauses else nullcontext():
        for function, number in cases.items():
            name = routine_for(out.unit, function, as_set, out.is_tracing)
            with out.case(which, number), out.at(function.span):
                if function in out.effects.recursive:
                    out.assign(cell("CALLED", cell("DEPTH") - 1), out.unit.script_number(function))
                if function in out.effects.pauses:
                    with out.when(ir.negation(out.call(name, ir.RESUMING_AT, *params))):
                        out.add(ir_code.Return(out.span, ir.number(0)))
                elif gives_value(dispatch, as_set):
                    finish(out.call(name, *params, gives_set=as_set))
                else:
                    out.add(ir_code.Run(out.span, out.call(name, *params)))
                    finish(None)
        with out.case(which, None):
            # Without a script, `modify` leaves the value as it was.
            if dispatch.modifies and dispatch.params[-1].type == dispatch.returns:
                _give(out, local(dispatch.params[-1]), as_set, finish)
            else:
                finish(_nothing(dispatch, as_set))
        if pauses:
            out.add(ir_code.Suspend(out.span))
