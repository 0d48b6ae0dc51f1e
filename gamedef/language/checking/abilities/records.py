"""Makes and reads the records of `kernel/rules/lasting.py`: what a running script leaves behind for later."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from gamedef.definitions.types import NUMBER, NUMBERS, TRUTH, Type
from gamedef.kernel.rules import lasting
from gamedef.kernel.subset.constants import NONE
from gamedef.language.checking.abilities.building import number, test, until_none
from gamedef.language.checking.names import Names
from gamedef.language.typed.operations import Command, KernelOp, ListOp, ValueOp
from gamedef.language.typed.tree import (
    Assign,
    Block,
    Do,
    Expr,
    For,
    If,
    Let,
    Read,
    Remembered,
    Stmt,
    Variable,
    apply,
    local,
)
from gamedef.source.positions import Span

_MADE = Remembered("", NUMBER, "game", (0,), column=lasting.MADE_AT)


class Kind:
    """One line of a script that makes records, and what they hold."""

    def __init__(self, names: Names, span: Span) -> None:
        self.span, self.columns = span, list[Remembered]()
        names.effect_kinds.append(self.columns)
        self.number, self._free = len(names.effect_kinds), lasting.FIRST_VALUE

    def column(self, type: Type, fixed: int | None = None) -> Remembered:
        self.columns.append(Remembered("", type, "game", (NONE,), column=fixed or self._free))
        self._free += fixed is None
        return self.columns[-1]

    def making(self, values: Mapping[Remembered, Expr], ends: int = lasting.NEVER) -> Block:
        """Each value is worked out more than once."""
        span = self.span
        latest = apply(KernelOp.LATEST_EFFECT, NUMBER, span)
        return (
            Do(span, Command.MAKE_EFFECT, (number(span, self.number), number(span, ends), *values.values())),
            *(Assign(span, read(column, latest), value) for column, value in values.items()),
        )


def read(column: Remembered, effect: Expr) -> Read:
    return Read(column.type, effect.span, (effect,), column)


def stands(effect: Expr) -> Expr:
    """Always true. What runs under this test is traced as known only to those who know of the effect."""
    return test(ValueOp.NONZERO, read(_MADE, effect))


def ending(effect: Expr) -> Stmt:
    return Do(effect.span, Command.END_EFFECT, (effect,))


def clock(span: Span) -> Expr:
    return apply(KernelOp.EFFECT_CLOCK, NUMBER, span)


def is_kept(kind: Kind, key: Expr) -> Expr:
    """Whether there is a record of this kind with this first value."""
    return apply(KernelOp.HAS_EFFECT, TRUTH, key.span, number(key.span, kind.number), key)


Case = tuple[int, Callable[[Expr, Expr], Block]]
"""A kind, and what to do with one of its records, given its place and when it was made."""


def each_made(after: Expr, until: Expr, cases: Iterable[Case]) -> Block:
    """Goes through those made between two times, oldest first. A place holds only until a script has run."""
    span = until.span
    made, effect = Variable("", NUMBER, span, assigned=True), Variable("", NUMBER, span)
    finding = Let(span, effect, apply(KernelOp.NEXT_EFFECT, NUMBER, span, local(made), until))
    note = Assign(span, local(made), apply(KernelOp.EFFECT_MADE, NUMBER, span, local(effect)))
    kind = apply(KernelOp.EFFECT_KIND, NUMBER, span, local(effect))
    body = (note, *_by_kind(kind, local(effect), local(made), cases))
    return Let(span, made, after), until_none(span, (finding,), test(ValueOp.PRESENT, local(effect)), body)


def each_standing(span: Span, cases: Iterable[Case]) -> Block:
    """The same for all that hold now, where no record is made on the way."""
    effect = Variable("", NUMBER, span)
    places = apply(ListOp.RANGE, NUMBERS, span, number(span, 0), apply(KernelOp.LATEST_EFFECT, NUMBER, span))
    kind = apply(KernelOp.STANDING_KIND, NUMBER, span, local(effect))
    return (For(span, effect, places, _by_kind(kind, local(effect), number(span, 0), cases)),)


def _by_kind(found: Expr, effect: Expr, made: Expr, cases: Iterable[Case]) -> Block:
    span, kind = found.span, Variable("", NUMBER, found.span)
    tests = (
        If(span, test(ValueOp.EQUAL, local(kind), number(span, n)), use(effect, made)) for n, use in cases
    )
    return Let(span, kind, found), *tests
