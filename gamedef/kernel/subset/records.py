"""The subset's compound types. Python makes them, with `Machine.record` and `Machine.array`; the kernel can't.

Each game has its own layout of them, so a module that declares one needs `from __future__ import annotations`.
`backends/shapes.py` works that layout out.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

T = TypeVar("T")


class Record:
    """Named fields, which start as zeros. Each is an `int`, `Cards`, `Lanes`, a record or an array.

    A field that is a record lies inside this one. To refer to one that lies elsewhere, keep its index.
    """

    field_names: ClassVar[tuple[str, ...]]


class Array(Generic[T]):
    """As a record's field it is written with its length, as in `Annotated[Array[int], PLAYERS]`.

    Without one, it takes the rest of its buffer: so it may be a parameter, or the last field of an outermost record.
    The subset has only its length and its items. The other methods are for callers.
    """

    def __len__(self) -> int:
        raise NotImplementedError

    def __getitem__(self, index: int) -> T:
        raise NotImplementedError

    def __setitem__(self, index: int, value: T) -> None:
        raise NotImplementedError

    def __iter__(self) -> Iterator[T]:
        return map(self.__getitem__, range(len(self)))

    def column(self, name: str, rows: range) -> Iterable[Any]:
        """One field of many records: numbers, or tuples for an array of numbers."""
        values = (getattr(self[row], name) for row in rows)
        return [value if isinstance(value, int) else tuple(value) for value in values]

    def set_columns(self, **fields: Iterable[Any]) -> None:
        """Each with a value for every record."""
        for name, values in fields.items():
            for record, value in zip(self, values, strict=True):
                setattr(record, name, value if isinstance(value, int) else list(value))


class Context(Struct):
    """Passes several states, buffers, records, arrays or contexts as one argument. Its fields are never assigned."""


def clear(record: Record) -> None:
    """Of a record that holds only numbers."""
    for name in record.field_names:
        setattr(record, name, 0)


def set_defaults(record: Record, declared: type[Record]) -> None:
    """For callers: gives each field the value that its class declares."""
    for name in record.field_names:
        setattr(record, name, getattr(declared, name))
