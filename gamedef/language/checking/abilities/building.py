"""Short ways to write the pieces of typed tree that wiring is made of."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial, reduce

from msgspec.structs import replace

from gamedef.definitions.types import CARD, CARDS, NUMBER, TRUTH
from gamedef.kernel.subset.constants import NONE
from gamedef.language.typed.operations import Command, ListOp, ValueOp
from gamedef.language.typed.tree import (
    Block,
    Call,
    Choose,
    Dispatch,
    Do,
    Expr,
    Firing,
    For,
    Function,
    If,
    Stmt,
    Turns,
    Variable,
    While,
    apply,
    const,
)
from gamedef.source.positions import Span


def fresh(params: Iterable[Variable]) -> tuple[Variable, ...]:
    return tuple(replace(param, assigned=False) for param in params)


def call(target: Function | Dispatch, span: Span, *args: Expr) -> Call:
    return Call(target.returns, span, args, target)


def number(span: Span, value: int) -> Expr:
    return const(NUMBER, span, value)


def no_card(span: Span) -> Expr:
    return const(CARD, span, NONE)


def test(op: ValueOp, *args: Expr) -> Expr:
    return apply(op, TRUTH, args[0].span, *args)


def all_of(span: Span, tests: Iterable[Expr]) -> Expr:
    return reduce(partial(apply, ValueOp.AND, TRUTH, span), list(tests) or [const(TRUTH, span, 1)])


def any_of(span: Span, tests: Iterable[Expr]) -> Expr:
    return reduce(partial(apply, ValueOp.OR, TRUTH, span), list(tests) or [const(TRUTH, span, 0)])


def card_list(span: Span, *cards: Expr) -> Expr:
    return apply(ListOp.LITERAL, CARDS, span, *cards)


def joined(span: Span, lists: Iterable[Expr]) -> Expr:
    return reduce(partial(apply, ListOp.JOIN, CARDS, span), lists, card_list(span))


def until_none(span: Span, finding: Block, is_found: Expr, body: Block) -> Stmt:
    """A loop that runs `body` for as long as `finding` finds something."""
    return While(
        span, const(TRUTH, span, 1), (*finding, If(span, is_found, (), (Do(span, Command.BREAK),)), *body)
    )


def rewritten(block: Block, change: Callable[[Stmt], Block | None]) -> Block:
    """With what `change` gives in place of each statement. Where it gives nothing, the blocks inside are searched."""
    found: list[Stmt] = []
    for statement in block:
        if (new := change(statement)) is not None:
            found += new
            continue
        if isinstance(statement, If | For | While | Turns | Choose | Firing):
            statement = replace(statement, body=rewritten(statement.body, change))
        if otherwise := getattr(statement, "otherwise", None):
            statement = replace(statement, otherwise=rewritten(otherwise, change))
        found.append(statement)
    return tuple(found)
