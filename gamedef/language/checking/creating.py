"""Checks the statements that bring cards into play by what they are: `create`, and `move 7 "Penny"`."""

from __future__ import annotations

from gamedef.definitions.types import CARD, CARDS, NUMBER, PLAYER, TRUTH, ZONE
from gamedef.kernel.subset.constants import NONE
from gamedef.language.analysis.copies import kinds_named
from gamedef.language.checking.builtins import copies_named
from gamedef.language.checking.conversions import failed
from gamedef.language.checking.expressions import expect
from gamedef.language.checking.names import Scope
from gamedef.language.syntax.nodes import Node
from gamedef.language.typed.operations import Command, KernelOp, ValueOp
from gamedef.language.typed.tree import Block, Do, Expr, Kinds, Let, Variable, among, apply, const, local


def create(scope: Scope, node: Node) -> Block:
    """With `as`, the name stands for what was made: a card, or a list if the statement says how many."""
    span, alias = node.span, node.part("alias")
    *amount, what, zone = (child for child in node.children if child is not alias)
    count = expect(scope, amount[0], NUMBER) if amount else const(NUMBER, span, 1)
    is_copy = any(word.endswith("of") for word in node.words)
    command, source, *more = _copied(scope, what) if is_copy else _created(scope, what)
    me = local(scope.me, span) if scope.has_me else const(PLAYER, span, NONE)
    statement = Do(span, command, (count, source, expect(scope, zone, ZONE), me, *more))
    if alias is None:
        return (statement,)
    name, made = alias.children[0], apply(KernelOp.CREATED, CARDS, span)
    value = made if amount else apply(ValueOp.FIRST, CARD, span, made)
    variable = scope.variables[name.source] = Variable(name.source, value.type, name.span, assignable=True)
    return statement, Let(span, variable, value)


def _first(copies: Expr) -> Expr:
    """As `card("NAME", 1)`: which copy is meant makes no difference."""
    return failed(copies) or apply(KernelOp.NTH, CARD, copies.span, copies, const(NUMBER, copies.span, 1))


def _copied(scope: Scope, what: Node) -> tuple[Command, Expr, Expr]:
    model = copies_named(scope, what) if what.kind == "string" else expect(scope, what, CARD)
    named = model if what.kind == "string" else kinds_named(model)
    return Command.COPY, _first(named) if named else model, const(TRUTH, what.span, named is not None)


def _created(scope: Scope, what: Node) -> tuple[Command, Expr] | tuple[Command, Expr, Expr]:
    if what.kind == "string":
        tokens = copies_named(scope, what)
        if isinstance(tokens, Kinds) and not any(kind.is_token for kind in tokens.kinds):
            if what.text.is_from_phrases:  # One phrase serves for any card that a text names.
                return _copied(scope, what)
            hint = (
                f"Give it a `supply` in place of `copies`; or write `create copy of {what.source}` for a new "
                f"one, or `move 1 {what.source}` for one that is out of play."
            )
            scope.names.mistake("wrong-type", f"{what.source} is not a token.", what.span, hint)
        return Command.CREATE, tokens
    model = expect(scope, what, CARD)
    if kinds_named(model):
        return Command.CREATE, apply(KernelOp.COPIES, CARDS, what.span, model)
    return Command.CREATE_LIKE, model


def some_named(scope: Scope, node: Node) -> Expr:
    """So many cards of one name: the topmost of a zone, or else from out of play."""
    amount, name, *source = node.children
    count, copies = expect(scope, amount, NUMBER), copies_named(scope, name)
    if not source:
        return failed(count, copies) or apply(KernelOp.SPARE, CARDS, node.span, copies, count)
    cards = expect(scope, source[0], CARDS)
    return failed(count, copies, cards) or apply(
        KernelOp.TOP_FEW, CARDS, node.span, among(cards, copies, node.span), count
    )
