"""Chooses how each value is held, and writes the IR.

In: a checked program. Out: a `Unit` with a routine for everything that the kernel can reach. Cards with no
order are bit sets, tests of their fixed fields are masks, and other lists are loops or lie in the stack.
"""

from __future__ import annotations

from gamedef.ir.values import Value
from gamedef.language.typed.program import Program
from gamedef.language.typed.tree import Block, Expr
from gamedef.lowering.builder import Builder, Unit
from gamedef.lowering.layout import Layout
from gamedef.lowering.routines import entries, sets, statements, values


class _Lowering(Builder):
    def value(self, expr: Expr) -> Value:
        return values.value(self, expr)

    def card_set(self, expr: Expr) -> Value:
        return sets.card_set(self, expr)

    def block(self, body: Block) -> None:
        statements.block(self, body)


def represent(program: Program) -> Unit:
    unit = Unit(program, Layout(program))
    for request in (entries.request, entries.request_queries):
        request(unit)
        while unit.pending:
            routine, write = unit.pending.pop()
            write(_Lowering(unit, routine))
    return unit
