"""The subset of Python that games are lowered to, and its few primitives.

A function takes and gives whole numbers, card sets, flat arrays and the types of `kernel/subset/records.py`, each
annotated. It may use assignment, `if`, `while`, `for` over `range`, `reversed(range)` or `each`, `match` on numbers,
`break`, `continue`, `return`, calls, comparisons, `and`, `or`, `not`, `min`, `max`, `abs` and integer operators.
A local has the type of its first assignment, so an empty set is written `found: Cards = 0`.

Native numbers are 64 bits and wrap, while Python's grow, so code here stays in range or masks.
Write `S[REGION + offset]` with the region's name first: native code then checks the index against
that region, and LLVM knows that regions never overlap.

What follows is the meaning of each primitive; `backends/primitives.py` has its native form.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, NoReturn, TypeAlias

from gamedef.kernel.subset.constants import NONE

State: TypeAlias = Annotated[list[int], "state"]
"""One whole game."""
Buffer: TypeAlias = list[int]
"""Whole numbers, as many as it was made with."""
Worlds: TypeAlias = list[State]
Cards: TypeAlias = Annotated[int, "set"]
"""A set of card slots, one bit each, `WORDS` cells wide when stored. The result of `~` must end up under an `&`."""

_WORD = 2**64 - 1


class Fault(Exception):
    """Raised by `fail`. `line` is the innermost line of generated code that was running, or 0."""

    def __init__(self, code: int, line: int = 0) -> None:
        super().__init__(code, line)
        self.code = code
        self.line = line


def fail(code: int) -> NoReturn:
    raise Fault(code)


def attempt(function: Callable[..., int], *args: Any) -> int:
    """The function's result, or `NONE` if it faults."""
    try:
        return function(*args)
    except Fault:
        return NONE


def tell(value: int) -> None:
    """Passes one number of an event to whoever is listening. Each machine supplies its own."""
    raise NotImplementedError


def bit(card: int) -> Cards:
    return 1 << card


def has(cards: Cards, card: int) -> int:
    return cards >> card & 1


def size(cards: Cards) -> int:
    return cards.bit_count()


def lowest(cards: Cards) -> int:
    """Of a set that is not empty, as for `highest` and `nth_card`."""
    return (cards & -cards).bit_length() - 1


def highest(cards: Cards) -> int:
    return cards.bit_length() - 1


def nth_card(cards: Cards, index: int) -> int:
    for _ in range(index):
        cards &= cards - 1
    return (cards & -cards).bit_length() - 1


def each(cards: Cards) -> Iterator[int]:
    while cards:
        low = cards & -cards
        yield low.bit_length() - 1
        cards ^= low


def isqrt(number: int) -> int:
    """Of a number from 0 to 2**52."""
    return math.isqrt(number)


def get_set(S: Sequence[int], at: int) -> Cards:
    """Each machine supplies this and `put_set` from `set_access`, for its own width."""
    raise NotImplementedError


def put_set(S: State, at: int, cards: Cards) -> None:
    raise NotImplementedError


def copy_cells(to: State | Buffer, to_at: int, source: Sequence[int], at: int, count: int) -> None:
    """The source may also be a table."""
    to[to_at : to_at + count] = source[at : at + count]


def set_access(
    words: int,
) -> tuple[Callable[[Sequence[int], int], Cards], Callable[[State, int, Cards], None]]:
    """`get_set` and `put_set` for sets of this many cells, lowest cell first."""

    def get_two(S: Sequence[int], at: int) -> Cards:
        return S[at] & _WORD | S[at + 1] << 64

    def put_two(S: State, at: int, cards: Cards) -> None:
        S[at] = cards & _WORD
        S[at + 1] = cards >> 64

    def get_many(S: Sequence[int], at: int) -> Cards:
        cards = 0
        for cell in reversed(S[at : at + words]):
            cards = cards << 64 | cell & _WORD
        return cards

    def put_many(S: State, at: int, cards: Cards) -> None:
        for index in range(words):
            S[at + index] = cards >> 64 * index & _WORD

    if words == 1:
        from operator import getitem, setitem

        return getitem, setitem
    return (get_two, put_two) if words == 2 else (get_many, put_many)
