"""Writes small `define`s in place of their calls, where the lowering can do more with an expression than a call.

In and out: a checked program. Those places are a test of cards, which may become a mask; a list, which then
need not be built; and what is announced, which players can learn from only if its form can be seen.
"""

from __future__ import annotations

from itertools import islice
from typing import Any

from msgspec.structs import astuple, replace

from gamedef.definitions.types import CARD, CARDS, TRUTH
from gamedef.language.typed.operations import ListOp, ValueOp
from gamedef.language.typed.program import Program
from gamedef.language.typed.tree import (
    Apply,
    Bind,
    Call,
    Choice,
    Expr,
    Function,
    Inlined,
    Stmt,
    Template,
    Variable,
    mentions,
    set_parameter,
    walk,
    written_out,
)

MAX_INLINED = 150
"""Nodes in an expression written in place of a call."""
BUDGET = 3000
"""Nodes inlined into one function or choice, so that helpers built on helpers can't multiply without end."""


def inline(program: Program) -> None:
    # Nothing is stored until the end, so that every call is replaced by its callee as it was written.
    bodies = [_Inliner(program).within(function.body) for function in program.functions]
    for choice in program.choices:
        _Inliner(program).choice(choice)
    for function, body in zip(program.functions, bodies, strict=True):
        function.body = body


class _Inliner:
    def __init__(self, program: Program) -> None:
        self.program, self.spent = program, 0

    def choice(self, choice: Choice) -> None:
        whole = set_parameter(choice)
        card = choice.params[whole] if whole >= 0 and choice.params[whole].type == CARD else None
        choice.rules = tuple((self.test(rule, card) if card else rule, why) for rule, why in choice.rules)
        choice.options, choice.rules, choice.label = self.within((choice.options, choice.rules, choice.label))

    def within(self, part: Any) -> Any:
        """Statements, templates and tuples of them, with each expression that they hold rewritten."""
        if isinstance(part, Expr):
            return self.expression(part)
        if isinstance(part, tuple):
            return tuple([self.within(each) for each in part])
        if isinstance(part, Stmt | Template):
            return type(part)(*self.within(astuple(part)))
        return part

    def expression(self, expr: Expr) -> Expr:
        match expr:
            case Apply(op=ValueOp.ANNOUNCE, args=(condition,)):
                return replace(expr, args=(self.everywhere(condition),))
            case Bind(op=ListOp.WHERE, args=(source, test)) if expr.type == CARDS:
                expr = replace(expr, args=(source, self.test(test, expr.variable)))
            case Call(target=Function()) if expr.type.is_list and not self.program.provenance.is_set(expr):
                if body := self.opened(expr):
                    return Inlined(expr.type, expr.span, (self.expression(body),), expr)
        return replace(expr, args=tuple([self.expression(arg) for arg in expr.args])) if expr.args else expr

    def everywhere(self, expr: Expr) -> Expr:
        if isinstance(expr, Call) and (body := self.opened(expr)):
            return self.everywhere(body)
        return replace(expr, args=tuple([self.everywhere(arg) for arg in expr.args]))

    def test(self, test: Expr, card: Variable) -> Expr:
        """Follows the forms that `masks.py` can apply to a whole set of cards."""
        if not mentions(test, card):
            return test
        match test:
            case Call() if body := self.opened(test):
                return self.test(body, card)
            case Apply(op=ValueOp.NOT | ValueOp.AND | ValueOp.OR | ValueOp.IF, args=args):
                return replace(test, args=tuple([self.test(arg, card) for arg in args]))
            case Apply(op=ValueOp.ANY, args=(Bind(op=ListOp.WHERE, args=(items, inner)) as search,)):
                if not mentions(items, card):
                    return replace(test, args=(replace(search, args=(items, self.test(inner, card))),))
            case Apply(op=op, args=(left, right)) if test.type == TRUTH and not op.record.name.isidentifier():
                if mentions(left, card) != mentions(right, card):
                    return replace(test, args=(self.test(left, card), self.test(right, card)))
        return test

    def opened(self, call: Call) -> Expr | None:
        """The callee's expression with the arguments put in, if it is small and nothing in it has an effect."""
        effects = self.program.effects
        if call.target in effects.recursive or self.spent >= BUDGET or not effects.is_pure(call):
            return None
        body = written_out(call)
        size = len(list(islice(walk(body), MAX_INLINED + 1))) if body else 0
        if size > MAX_INLINED or self.spent + size > BUDGET:
            return None
        self.spent += size
        return body
