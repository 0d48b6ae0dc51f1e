"""Works out what each function may do, and refuses changes where only a value is wanted."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

from gamedef.language.typed.operations import Command, ValueOp
from gamedef.language.typed.program import Effects, Program
from gamedef.language.typed.tree import (
    Act,
    Assign,
    Bind,
    Call,
    Choose,
    Dispatch,
    Do,
    Evaluate,
    Expr,
    Function,
    If,
    Let,
    Read,
    Return,
    Say,
    Stmt,
    Turns,
    While,
    choice_expressions,
    expressions,
    is_chancy,
    parts,
    statements,
    walk,
)
from gamedef.source.diagnostics import Report

Target = Function | Dispatch
T = TypeVar("T")
MAX_HEIGHT = 100
_IN_ORDER = (ValueOp.AND, ValueOp.OR, ValueOp.NOT, ValueOp.NONZERO, ValueOp.PRESENT)
"""Each part of these is finished before the next begins, so it may change the game."""


def analyse(program: Program, report: Report) -> Effects:
    effects = Effects()
    pending: list[Target] = list(program.functions)
    while pending:
        target = pending.pop()
        if target not in effects.calls:
            effects.calls[target] = list(dict.fromkeys(_callees(target)))
            pending += effects.calls[target]
    callers = inverse(effects.calls)

    functions = program.functions
    effects.pauses = reach((f for f in functions if any(map(_pauses, statements(f.body)))), callers)
    changing = [f for f in functions if any(map(_changes, statements(f.body)))]
    impure = [*changing, *(f for f in functions if any(map(is_chancy, expressions(f.body))))]
    effects.changes, effects.impure = reach(changing, callers), reach(impure, callers)
    effects.recursive = _recursive(effects.calls, callers)
    _measure(effects, report)
    _Purity(effects, impure, report).check(program)
    return effects


def _callees(target: Target) -> Iterator[Target]:
    if isinstance(target, Dispatch):
        yield from target.cases.values()
        return
    held = list(expressions(target.body))
    for statement in statements(target.body):
        if isinstance(statement, Choose) and statement.choice.question:
            held += walk(*statement.choice.question.values)
        if isinstance(statement, Act):
            for action in statement.actions:
                held += walk(*choice_expressions(action))
                if action.do:
                    yield action.do
    yield from (expr.target for expr in held if isinstance(expr, Call))


def inverse(calls: dict[T, list[T]]) -> dict[T, list[T]]:
    callers: dict[T, list[T]] = {target: [] for target in calls}
    for target, called in calls.items():
        for callee in called:
            callers[callee].append(target)
    return callers


def reach(start: Iterable[T], edges: dict[T, list[T]]) -> set[T]:
    found: set[T] = set()
    pending = list(start)
    while pending:
        target = pending.pop()
        if target not in found:
            found.add(target)
            pending += edges[target]
    return found


def _recursive(calls: dict[Target, list[Target]], callers: dict[Target, list[Target]]) -> set[Target]:
    """Everything that can reach itself."""
    found: set[Target] = set()
    while True:
        try:
            TopologicalSorter({t: called for t, called in calls.items() if t not in found}).prepare()
        except CycleError as error:
            member = error.args[1][0]
            found |= reach([member], calls) & reach([member], callers)
        else:
            return found


def _measure(effects: Effects, report: Report) -> None:
    loops = effects.recursive
    plain = {t: [c for c in called if c not in loops] for t, called in effects.calls.items()}
    for target in TopologicalSorter(plain).static_order():
        below = max((effects.height[callee] for callee in plain[target]), default=-1)
        effects.height[target] = max(below + 1, 2 if len(plain[target]) < len(effects.calls[target]) else 0)
        if effects.height[target] == MAX_HEIGHT and isinstance(target, Function):
            message = f"`{target.name}` starts a chain of {MAX_HEIGHT} calls, each inside the last."
            report.error("too-complex", message, target.span, "Use a loop, or fewer `define`s.")


def _pauses(statement: Stmt) -> bool:
    return isinstance(statement, Choose | Act) or (
        isinstance(statement, Do) and statement.command is Command.END
    )


def _changes(statement: Stmt) -> bool:
    match statement:
        case Do(command=command):
            return command not in (Command.BREAK, Command.CONTINUE)
        case Assign(target=target):
            return isinstance(target, Read)
    return isinstance(statement, Choose | Act | Turns)


class _Purity:
    def __init__(self, effects: Effects, impure: list[Function], report: Report) -> None:
        """`impure` are those that are so by what they do themselves."""
        self.effects, self.report = effects, report
        calls = {t: [] if isinstance(t, Function) and t.must_be_pure else c for t, c in effects.calls.items()}
        # These answer for their own mistakes, so their callers are not blamed as well.
        blamed: set[Target] = reach((f for f in impure if not f.must_be_pure), inverse(calls))
        self.answerable = effects.impure - blamed

    def check(self, program: Program) -> None:
        for choice in program.choices:
            for expr in choice_expressions(choice):
                self.expression(expr, "What decides which moves are legal")
        for function in program.functions:
            for statement in statements(function.body):
                self.statement(statement, function.must_be_pure)

    def statement(self, statement: Stmt, pure: str) -> None:
        if pure and _changes(statement):
            self.refuse(pure, "change anything or ask anyone", statement)
            return
        whole = statement.value if isinstance(statement, Let | Assign | Evaluate | Return) else None
        whole = statement.condition if isinstance(statement, If | While) else whole
        for expr in parts(statement)[0]:
            self.expression(expr, pure or ("A message" if isinstance(statement, Say) else ""), expr is whole)

    def expression(self, expr: Expr, pure: str, whole: bool = False) -> None:
        if isinstance(expr, Call) and expr.target not in self.answerable:
            if pure and expr.target in self.effects.impure:
                self.refuse(pure, f"use `{expr.target.name}`, which changes the game", expr)
            elif not whole and expr.target in self.effects.changes:
                hint = f"Give it a line of its own first: `let answer = {expr.span.source}`."
                message = (
                    f"`{expr.target.name}` changes the game, so it can't be part of a larger expression."
                )
                self.report.error("impure", message, expr.span, hint)
        elif pure and is_chancy(expr):
            self.refuse(pure, f"use `{expr.op.record.name}`", expr)
        for index, arg in enumerate(expr.args):
            repeated = isinstance(expr, Bind) and index == 1
            self.expression(
                arg,
                pure or ("What is worked out for each item of a list" if repeated else ""),
                whole and expr.is_op(*_IN_ORDER),
            )

    def refuse(self, what: str, deed: str, at: Stmt | Expr) -> None:
        hint = "It may be worked out any number of times. Do this in an action or an effect, and keep the result."
        self.report.error("impure", f"{what} can't {deed}.", at.span, hint)
