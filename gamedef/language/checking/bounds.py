"""Holds a `define` within the bounds in its name, as `price(card) at least 0`, whatever abilities make of it."""

from __future__ import annotations

from msgspec.structs import replace

from gamedef.definitions.types import ERROR, NUMBER, NUMBERS
from gamedef.language.checking.expressions import expect
from gamedef.language.checking.names import Names, Scope
from gamedef.language.syntax.nodes import Node
from gamedef.language.typed.operations import ListOp, ValueOp
from gamedef.language.typed.tree import Call, Const, Expr, Function, Return, apply, local


def hold_within(names: Names, function: Function, bounds: list[Node], module: str) -> None:
    """Once abilities are wired in. The function keeps its identity, and its body moves to a new one."""
    span = bounds[0].span
    if function.returns != NUMBER:
        if function.returns != ERROR:
            message = f"`{function.name}` gives no number, so it can't have bounds."
            names.mistake("wrong-type", message, span, "Remove them.")
        return
    names.functions.append(unbounded := replace(function))
    function.role = "wiring"
    function.params = tuple(replace(param, assigned=False) for param in function.params)
    scope = Scope.of(names, function, module)
    limits = {bound.words[-1]: expect(scope, bound.children[0], NUMBER) for bound in bounds}
    least, most = limits.get("least"), limits.get("most")
    if len(limits) < len(bounds) or (
        isinstance(least, Const) and isinstance(most, Const) and least.value > most.value
    ):
        hint = "Give the lowest and the highest value, as in `at least 0 and at most 9`."
        names.mistake("bad-value", "These bounds disagree.", bounds[-1].span, hint)
    value: Expr = Call(NUMBER, span, tuple(map(local, function.params)), unbounded)
    for op, limit in ((ValueOp.MIN, most), (ValueOp.MAX, least)):
        if limit and limit.type != ERROR:
            value = apply(op, NUMBER, span, apply(ListOp.LITERAL, NUMBERS, span, value, limit))
    function.body = (Return(span, value),)
