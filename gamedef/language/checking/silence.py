"""`silence CARDS` ends the effects on them, and stops their own abilities until they change zone."""

from __future__ import annotations

from gamedef.definitions import model
from gamedef.definitions.types import CARD, CARDS, TRUTH
from gamedef.language.checking.conversions import negate
from gamedef.language.checking.names import Names, Scope
from gamedef.language.syntax.nodes import Node
from gamedef.language.typed.operations import Command
from gamedef.language.typed.tree import (
    Assign,
    Block,
    Do,
    Expr,
    For,
    GameVariable,
    Let,
    Read,
    Variable,
    const,
    local,
)
from gamedef.source.positions import Span, Text


def silenced(names: Names, card: Expr, span: Span) -> Read:
    """Cards have this variable only in a game that mentions it."""
    if names.silenced is None:
        field = model.Field(Text("silenced", span), Text("truth", span), default=False)
        declared = model.DeclaredVariable(field, "card", resets_by_moving=True)
        names.silenced = GameVariable("silenced", TRUTH, "card", (0,), declared=declared, assigned=True)
    return Read(TRUTH, span, (card,), names.silenced)


def is_heard(names: Names, card: Expr) -> list[Expr]:
    """The test, if the game needs one."""
    return [negate(silenced(names, card, card.span))] if names.silenced else []


def to_be_silenced(scope: Scope, node: Node) -> Node | None:
    """Before a bracket the word reads as a call, which it is only where a file has taken the name."""
    if node.kind == "evaluate" and node.children[0].kind == "call" and len(node.children[0].children) == 2:
        name, cards = node.children[0].children
        return cards if name.source == "silence" and not scope.names.find("silence", scope.module) else None
    return node.children[0] if node.kind == "silence" else None


def silence(names: Names, cards: Expr, span: Span) -> Block:
    held, card = Variable("", CARDS, span), Variable("", CARD, span)
    mark = Assign(span, silenced(names, local(card), span), const(TRUTH, span, 1))
    return (
        Let(span, held, cards),
        For(span, card, local(held), (mark,)),
        Do(span, Command.SILENCE, (local(held),)),
    )
