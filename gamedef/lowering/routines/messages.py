"""Lowers messages. Only numbers are told; the words go in the manifest, so no text enters generated code."""

from __future__ import annotations

from gamedef.definitions.types import CARD
from gamedef.ir.values import name
from gamedef.kernel.rules import knowledge
from gamedef.kernel.subset import primitives
from gamedef.language.typed.tree import Discreet, Expr, Template
from gamedef.lowering.builder import Builder
from gamedef.lowering.routines import lists, tracing


def tell(out: Builder, template: Template, about: tuple[Expr, ...] = ()) -> None:
    """Tells SAID, the message's number, then each value: a list as its length and items, a card with who knows it.

    A value that may read a secret variable comes after the players who may be told it.
    """
    messages = out.unit.messages
    number, told = messages.setdefault(template, (len(messages), (*template.values, *about)))
    with out.scoped():
        # Everything is worked out first, so that a fault or a `say` inside can't split the event.
        ready = [lists.listed(out, expr) if expr.type.is_list else out.once(out.value(expr)) for expr in told]
        veiled, is_in_menu = out.secrecy.veiled_in(template), template in out.secrecy.in_menus
        outsiders = {
            expr: tracing.outsiders(out, [expr])
            if isinstance(template, Discreet) and not out.secrecy.tells_side(expr)
            else tracing.not_to_be_told(out, expr, is_in_menu)
            for expr in veiled
        }
        out.run(primitives.tell, name("SAID"))
        out.run(primitives.tell, number)
        for expr, value in zip(told, ready, strict=True):
            if expr in outsiders:
                out.run(primitives.tell, ~outsiders[expr])
            if expr.type.is_list:
                out.run(knowledge.tell_list, value, expr.type.item == CARD)
            else:
                out.run(knowledge.tell_card if expr.type == CARD else primitives.tell, value)
