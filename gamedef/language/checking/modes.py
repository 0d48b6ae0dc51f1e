"""Checks `choose one:`, which is a `choose` among its labels, and an `if` for each."""

from __future__ import annotations

from collections.abc import Callable

from gamedef.definitions.types import LABEL, TRUTH, list_of
from gamedef.language.checking.choosing import Offer
from gamedef.language.checking.conversions import negate
from gamedef.language.checking.expressions import expect
from gamedef.language.checking.names import Scope
from gamedef.language.syntax.nodes import Node
from gamedef.language.typed.operations import ListOp, ValueOp
from gamedef.language.typed.tree import Block, Expr, If, Variable, apply, const, local, where
from gamedef.source.positions import Span

NAME = "one"
"""Of the choice, for strategies and in what players are told."""
MAX_MODES = 30


def offer(scope: Scope, node: Node, span: Span) -> Offer:
    names, modes = scope.names, node.parts("mode")[:MAX_MODES]
    if extra := node.parts("mode")[MAX_MODES:]:
        message, hint = f"This has more than {MAX_MODES} options.", "Ask in two steps."
        names.mistake("too-complex", message, extra[0].span, hint)
    seen = set()
    for mode in modes:
        written = mode.children[0]
        if (label := names.label(written.unquoted().value)) in seen or not written.unquoted().value.strip():
            hint = "Players tell the options apart by their words. Give each its own."
            names.mistake("duplicate-name", "This option has no words of its own.", written.span, hint)
        seen.add(label)
    options: Expr = apply(ListOp.LITERAL, list_of(LABEL), span, *(_label(scope, mode) for mode in modes))
    for mode in (mode for mode in modes if "if" in mode.words):
        each = Variable("", LABEL, span)
        is_other, holds = negate(_is(scope, each, mode)), expect(scope, mode.children[1], TRUTH)
        options = where(options, each, apply(ValueOp.OR, TRUTH, span, is_other, holds), span)
    return Offer(Variable(NAME, LABEL, span), options)


def branches(scope: Scope, node: Node, chosen: Variable, block: Callable[[Scope, Node], Block]) -> Block:
    *earlier, (_, chain) = [
        (mode, block(scope, mode.children[-1])) for mode in node.parts("mode")[:MAX_MODES]
    ]
    for mode, body in reversed(earlier):
        chain = (If(mode.children[0].span, _is(scope, chosen, mode), body, chain),)
    return chain


def _label(scope: Scope, mode: Node) -> Expr:
    written = mode.children[0]
    return const(LABEL, written.span, scope.names.label(written.unquoted().value))


def _is(scope: Scope, variable: Variable, mode: Node) -> Expr:
    return apply(ValueOp.EQUAL, TRUTH, mode.children[0].span, local(variable), _label(scope, mode))
