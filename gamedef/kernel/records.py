"""The subset's compound types. Python makes them, with `Machine.record` and `Machine.array`; the kernel can't.

Each game has its own layout of them, so a module that declares one needs `from __future__ import annotations`.
`backends/shapes.py` works that layout out.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

T = TypeVar("T")


class Record:
    """Names a run of cells, which start as zeros. A field is an `int`, `Cards`, `Lanes`, a record or an array.

    A field that is a record lies inside this one. To refer to one that lies elsewhere, keep its index.
    """

    cell_count: ClassVar[int]

    def __init__(self, cells: Any, at: int) -> None:
        self.cells, self.at = cells, at


class Array(Generic[T]):
    """As a record's field it is written with its length, as in `Annotated[Array[int], PLAYERS]`.

    Without one, it takes the rest of its buffer: so it may be a parameter, or the last field of an outermost record.
    """

    def __len__(self) -> int:
        raise NotImplementedError

    def __iter__(self) -> Iterator[T]:
        """Not in the subset."""
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> T:
        raise NotImplementedError

    def __setitem__(self, index: int, value: T) -> None:
        raise NotImplementedError


class Context(Struct):
    """Passes several states, buffers, records, arrays or contexts as one argument. Its fields are never assigned."""


def clear(record: Record) -> None:
    record.cells[record.at : record.at + record.cell_count] = [0] * record.cell_count
