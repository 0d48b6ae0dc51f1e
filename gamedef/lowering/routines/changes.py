"""Lowers the telling of changes to open numbers. Only a game that is narrated does any of it."""

from __future__ import annotations

from gamedef.ir.values import Value, kernel
from gamedef.kernel.rules import knowledge, secrecy
from gamedef.language.typed.tree import Const, Expr, GameVariable
from gamedef.lowering.builder import Builder


def tell(out: Builder, stored: GameVariable, owner: Value, new: Value, value: Expr) -> None:
    """Before the variable takes its `new` value, which was written as `value`."""
    if stored.is_open_number:
        with out.when(kernel(knowledge.narrating)):
            card, is_reset = owner if stored.per == "card" else -1, int(isinstance(value, Const))
            out.run(secrecy.note_change, out.layout.address(stored, owner), new, is_reset, card)
