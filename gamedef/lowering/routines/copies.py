"""Finds the tests that can't tell one copy of a card from another in the same zone, so that one may answer for all."""

from __future__ import annotations

from gamedef.language.analysis.effects import reach
from gamedef.language.typed.operations import KernelOp, ValueOp
from gamedef.language.typed.tree import (
    Apply,
    Block,
    Call,
    Dispatch,
    Expr,
    FixedField,
    Function,
    Kinds,
    Read,
    Say,
    Variable,
    expressions,
    statements,
    walk,
)
from gamedef.lowering.builder import Builder

MANY_COPIES = 4
"""Of the average kind. With fewer, finding a card's copies takes longer than testing them."""
_ALIKE = (KernelOp.HOLDER, KernelOp.CARD_OWNER, KernelOp.ZONE_OF, KernelOp.CARD_GROUP, KernelOp.LIES_IN)


def one_answers_for_all(out: Builder, test: Expr, card: Variable) -> bool:
    kinds = out.layout.slots.kinds
    if sum(kind.copies for kind in kinds) < MANY_COPIES * len(kinds):
        return False
    if out.layout.slots.owns_tokens and _asks_for_owners(out, test):
        return False
    is_silent = out.effects.is_pure(test) and not out.is_tracing and not _says(out, test)
    return is_silent and _treats_alike(list(walk(test)), card, set())


def _bodies_called(out: Builder, test: Expr) -> list[Block]:
    called = reach((expr.target for expr in walk(test) if isinstance(expr, Call)), out.effects.calls)
    return [each.body for each in called if isinstance(each, Function)]


def _says(out: Builder, test: Expr) -> bool:
    return any(isinstance(each, Say) for body in _bodies_called(out, test) for each in statements(body))


def _asks_for_owners(out: Builder, test: Expr) -> bool:
    exprs = [*walk(test), *(expr for body in _bodies_called(out, test) for expr in expressions(body))]
    return any(expr.is_op(KernelOp.CARD_OWNER) for expr in exprs)


def _treats_alike(exprs: list[Expr], card: Variable, followed: set[tuple[Function, int]]) -> bool:
    """Whether every mention of the card is an argument of something that does."""
    uses = [(expr, place) for expr in exprs for place, arg in enumerate(expr.args) if arg.is_local(card)]
    mentions = sum(expr.is_local(card) for expr in exprs)
    return len(uses) == mentions and all(_is_alike(*use, followed) for use in uses)


def _is_alike(use: Expr, place: int, followed: set[tuple[Function, int]]) -> bool:
    match use:
        case Read(source=FixedField()) | Apply(op=ValueOp.IN, args=(_, Kinds())):
            return True
        case Apply(op=op):
            return op in _ALIKE
        case Call(target=Function() as function):
            return _takes_alike(function, place, followed)
        case Call(target=Dispatch(cases=cases)) if place != 1:  # a script is noted as its own card's
            return all(_takes_alike(function, place, followed) for function in cases.values())
    return False


def _takes_alike(function: Function, place: int, followed: set[tuple[Function, int]]) -> bool:
    if (function, place) in followed:
        return True
    followed.add((function, place))
    return _treats_alike(list(expressions(function.body)), function.params[place], followed)
