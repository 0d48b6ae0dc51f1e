"""Follows a value back through variables, calls and lists, to the expressions that it can have come from."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from gamedef.language.analysis.dependence import holder_of
from gamedef.language.typed.operations import KernelOp, ListOp
from gamedef.language.typed.program import Program
from gamedef.language.typed.provenance import all_flows
from gamedef.language.typed.tree import (
    Apply,
    Bind,
    Expr,
)


class Origins:
    def __init__(self, program: Program) -> None:
        self._values: dict[object, list[Expr]] = defaultdict(list)
        for holder, value in all_flows(
            program.effects.calls, program.choices, [*program.strategies.values()]
        ):
            self._values[holder].append(value)

    def trail(self, roots: Iterable[Expr], stops: Callable[[Expr], object]) -> Iterator[tuple[Expr, bool]]:
        """Each expression on the way back from `roots`, and whether the way ends there."""
        pending, seen = list(roots), set()
        while pending:
            if (expr := pending.pop()) not in seen:
                seen.add(expr)
                earlier = [] if stops(expr) else self._before(expr)
                pending += earlier
                yield expr, not earlier

    def _before(self, expr: Expr) -> list[Expr]:
        if holder := holder_of(expr):
            return self._values[holder]
        match expr:
            case Bind(op=op, args=(source, body)):
                return [body if op is ListOp.MAP else source]
            case Apply(op=op, args=args) if op is not KernelOp.COPIES:
                return [arg for arg in args if arg.type.single.single == expr.type.single.single]
        return []
