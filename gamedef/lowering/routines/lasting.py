"""Lowers the making of a lasting effect, with the note of who can know of it."""

from __future__ import annotations

from gamedef.definitions.types import CARD
from gamedef.ir.values import kernel
from gamedef.kernel.rules import lasting, secrecy
from gamedef.language.typed.tree import Do
from gamedef.lowering.builder import Builder
from gamedef.lowering.routines import tracing


def make_effect(out: Builder, statement: Do) -> None:
    kind, ends, *values = statement.args
    out.run(lasting.make_effect, out.value(kind), out.value(ends))
    outsiders = tracing.outsiders(out, values)
    with out.if_tracking():
        for this in out.function.params[1:2] if out.function and out.function.role == "script" else ():
            if this.type == CARD and this in out.provenance.placed:  # the effect would tell what the card is
                out.assign(outsiders, kernel(secrecy.unknowing, out.env[this]), "|=")
        unseeing = out.let(0)
        for card in (out.value(each) for each in values if each.type == CARD):
            with out.when(card >= 0):
                out.assign(unseeing, kernel(secrecy.unknowing, card), "|=")
        out.run(lasting.hide_latest_effect, outsiders | kernel(secrecy.off_path), unseeing)
