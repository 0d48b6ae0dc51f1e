"""Lowers `count` and `sum`. Of a fixed field of some cards, they are worked out from the sizes of sets."""

from __future__ import annotations

from gamedef.ir.values import Value, kernel
from gamedef.kernel.rules.attributes import one_of_each
from gamedef.kernel.subset.constants import NONE
from gamedef.kernel.subset.primitives import size
from gamedef.language.typed.operations import ListOp, ValueOp
from gamedef.language.typed.tree import Expr, FixedField
from gamedef.lowering.builder import Builder
from gamedef.lowering.routines import lists, masks

MAX_ADDENDS = 8
"""A field with more different values than this, besides 0, is added up card by card."""


def count(out: Builder, items: Expr) -> Value:
    if items.is_op(ListOp.DISTINCT):
        if (parts := lists.field_of_cards(items.args[0])) and _tells_kinds_apart(out, parts[1]):
            return kernel(size, kernel(one_of_each, out.card_set(parts[0])))
    found = out.let(0)
    lists.each(out, items, lambda item: out.assign(found, 1, "+="))
    return found


def _tells_kinds_apart(out: Builder, field: FixedField) -> bool:
    """Whether every kind in a game has a value of its own. Two seats may pick one group, so no drawn card has."""
    slots = out.layout.slots
    values = [field.values[kind] for kind in slots.kinds]
    drawn = [each for each in slots.positions if each.room and slots.is_drawn[each.family]]
    return not drawn and not slots.for_copies and (NONE,) not in values and len(set(values)) == len(values)


def total(out: Builder, items: Expr) -> Value:
    """The step budget keeps it far inside 64 bits until it is checked."""
    found = out.let(0)
    if parts := lists.field_of_cards(items):
        cards, field = parts
        addends = sorted({value for (value,) in field.values.values()} - {0, NONE})
        if len(addends) <= MAX_ADDENDS:
            held = out.let(out.card_set(cards))
            for value in addends:
                worth_that = held & masks.by_field(out, field, ValueOp.EQUAL, value)
                out.assign(found, kernel(size, worth_that) * value, "+=")
            return found
    lists.each(out, items, lambda item: out.assign(found, item, "+="), any_order=True)
    return found
