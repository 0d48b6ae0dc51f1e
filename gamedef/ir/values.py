"""The IR's expressions. Each is a whole number or a set of cards, and its operators mean what Python's do.

Operations on constants are worked out as they are built.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from functools import cache
from typing import Literal, get_type_hints

from msgspec import Struct

from gamedef.kernel.subset import constants, primitives

Arithmetic = Literal["+", "-", "*", "//", "%", "&", "|", "<<"]
Comparison = Literal["==", "!=", "<", "<=", ">", ">="]
Symbol = Arithmetic | Comparison | Literal["and", "or", "not", "~", "if", "[]"]

FOLDS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Value(Struct, frozen=True):
    is_set: bool
    args: tuple[Value, ...]

    def __add__(self, other: Operand) -> Value:
        return binary("+", self, other)

    def __sub__(self, other: Operand) -> Value:
        return binary("-", self, other)

    def __mul__(self, other: Operand) -> Value:
        return binary("*", self, other)

    def __and__(self, other: Operand) -> Value:
        return binary("&", self, other)

    def __or__(self, other: Operand) -> Value:
        return binary("|", self, other)

    def __invert__(self) -> Value:
        return Operator(self.is_set, (self,), "~")

    def __lt__(self, other: Operand) -> Value:
        return binary("<", self, other)

    def __gt__(self, other: Operand) -> Value:
        return binary(">", self, other)

    def __ge__(self, other: Operand) -> Value:
        return binary(">=", self, other)

    def equals(self, other: Operand) -> Value:
        return binary("==", self, other)

    def differs(self, other: Operand) -> Value:
        return binary("!=", self, other)


Operand = Value | int


class Number(Value, frozen=True):
    value: int


class Name(Value, frozen=True):
    """A constant of the kernel or of the game, or one of the parameters that every function has."""

    name: str


class Local(Value, frozen=True):
    number: int


class Operator(Value, frozen=True):
    symbol: Symbol


class Call(Value, frozen=True):
    name: str


class Late(Value, frozen=True):
    """A number that is known only when the function is printed."""

    what: Literal["frame size", "line"]


def number(value: Operand) -> Value:
    return value if isinstance(value, Value) else Number(False, (), int(value))


def name(text: str, is_set: bool = False) -> Value:
    return Name(is_set, (), text)


STATE = name("S")
FRAME = name("fp")
"""The first cell of the stack that belongs to this call."""
FRAME_END = Operator(False, (FRAME, Late(False, (), "frame size")), "+")
RESUMING_AT = name("at")
"""The pause that the function is on its way back to, or 0."""
THIS_LINE = Late(False, (), "line")
NONE = number(constants.NONE)
NO_CARDS = Number(True, (), 0)


def binary(symbol: Arithmetic | Comparison, left: Operand, right: Operand) -> Value:
    left, right = number(left), number(right)
    if isinstance(right, Number):
        if isinstance(left, Number) and symbol in FOLDS:
            return number(FOLDS[symbol](left.value, right.value))
        if (symbol, right.value) in (("+", 0), ("-", 0), ("*", 1)):
            return left
    return Operator(symbol in ("&", "|", "-") and (left.is_set or right.is_set), (left, right), symbol)


def both(left: Value, right: Value) -> Value:
    if isinstance(left, Number):
        return right if left.value else left
    return Operator(False, (left, right), "and")


def either(left: Value, right: Value) -> Value:
    if isinstance(left, Number):
        return left if left.value else right
    return Operator(False, (left, right), "or")


def negation(test: Value) -> Value:
    return number(not test.value) if isinstance(test, Number) else Operator(False, (test,), "not")


def choice(test: Value, yes: Operand, no: Operand) -> Value:
    yes, no = number(yes), number(no)
    if isinstance(test, Number):
        return yes if test.value else no
    return Operator(yes.is_set or no.is_set, (test, yes, no), "if")


def element(array: Value, index: Operand) -> Value:
    return Operator(array.is_set, (array, number(index)), "[]")


def address(region: str, offset: Operand = 0) -> Value:
    """The region's name comes first, which tells native code what to check the index against."""
    return name(region) + offset


def cell(region: str, offset: Operand = 0) -> Value:
    return element(STATE, address(region, offset))


@cache
def signature(function: Callable[..., object]) -> tuple[list[object], bool]:
    """The types of a kernel function's parameters, and whether it gives a set."""
    types = get_type_hints(function, include_extras=True)
    gives_set = types.pop("return") == primitives.Cards
    return list(types.values()), gives_set


def kernel(function: Callable[..., object], *args: Operand) -> Value:
    """A call of a kernel function. If it takes the state first, and is given none, it gets this function's."""
    takes, gives_set = signature(function)
    given = tuple(map(number, args))
    if len(given) == len(takes) - 1 and takes[0] == primitives.State:
        given = (STATE, *given)
    assert len(given) == len(takes), function
    return Call(gives_set, given, function.__name__)


def builtin(function: Literal["min", "max", "abs", "len", "range", "attempt"], *args: Operand) -> Value:
    return Call(False, tuple(map(number, args)), function)


def walk(*roots: Value) -> Iterator[Value]:
    pending = list(roots)
    while pending:
        value = pending.pop()
        yield value
        pending += value.args
