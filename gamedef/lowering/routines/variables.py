"""Lowers the reading and setting of variables, fields and zones."""

from __future__ import annotations

from functools import reduce

from gamedef.definitions import model
from gamedef.ir import values as ir
from gamedef.ir.values import Value
from gamedef.kernel.rules import knowledge, muting, secrecy
from gamedef.kernel.subset.constants import NONE
from gamedef.kernel.subset.primitives import copy_cells
from gamedef.language.typed.tree import Call, Const, Expr, GameVariable, Local, Read, Variable, local
from gamedef.lowering.builder import Builder
from gamedef.lowering.routines import lists


def read(out: Builder, expr: Read) -> Value:
    owner = [out.required(arg) for arg in expr.args]
    match expr.source:
        case model.Zone() as zone:
            return out.layout.instance(owner) + out.layout.slots.zone_number[zone]
        case GameVariable() as variable:
            return ir.element(ir.STATE, out.layout.address(variable, out.layout.instance(owner)))
        case field:
            if field.of_cards and field.name in out.layout.prices.fields and out.layout.prices.choices:
                owner = [ir.kernel(muting.priced_as, owner[0])]
            return out.layout.look_up(
                field.of_cards, owner[0], lambda holder: field.values.get(holder, (NONE,))[0]
            )


def settled(out: Builder, expr: Expr) -> Expr:
    """A list that a procedure gives is fetched before any loop over it begins, since it may pause."""
    if not (isinstance(expr, Call) and expr.type.is_list and expr.target in out.effects.changes):
        return expr
    holder = Variable("", expr.type, expr.span)
    out.provenance.note(holder, expr)
    out.declare(holder, out.value(expr))
    return local(holder)


def declare(out: Builder, variable: Variable, value: Expr) -> None:
    value = settled(out, value)
    if variable.assigned and variable.type.is_list and not out.holds_set(variable, variable.type):
        place = out.new_list(local(variable), out.room(variable.type))
        lists.fill(out, place, out.room(variable.type), value)
        out.declare(variable, place)
    else:
        out.declare(variable, lists.held_as(out, variable, value))


def assign(out: Builder, target: Local | Read, value: Expr) -> None:
    value = settled(out, value)
    if isinstance(target, Local):
        variable, new = target.variable, lists.held_as(out, target.variable, value)
        if variable.type.is_list and not new.is_set:
            copy_list(out, ir.address("STACK", out.env[variable]), new)
        else:
            out.assign(out.env[variable], new)
        return
    stored = target.source
    assert isinstance(stored, GameVariable)
    new = lists.listed(out, value) if stored.type.is_list else out.once(out.value(value))
    owner = out.layout.instance([out.required(arg) for arg in target.args])
    if stored.per == "card" and stored.declared and not out.provenance.is_named(target.args[0]):
        owner = out.once(owner)
        with out.if_tracking():
            out.run(knowledge.observe_mark, out.layout.card_variables.index(stored), owner)
    owner = out.once(owner) if stored.is_open_number else owner
    address = out.layout.address(stored, owner)
    if stored.type.is_list:
        copy_list(out, address, new)
        return
    outside = [] if stored.min is None else [new < stored.min]
    outside += [] if stored.max is None else [new > stored.max]
    if outside:
        out.guard(ir.both(new.differs(ir.NONE), reduce(ir.either, outside)), "OUT_OF_RANGE", target.span)
    if stored.is_open_number:
        with out.if_narrating():
            card, is_reset = owner if stored.per == "card" else -1, int(isinstance(value, Const))
            out.run(secrecy.note_change, address, new, is_reset, card)
    out.assign(ir.element(ir.STATE, address), new)


def copy_list(out: Builder, to: Value, place: Value) -> None:
    out.run(copy_cells, ir.STATE, to, ir.STATE, ir.address("STACK", place), lists.length(place) + 1)
