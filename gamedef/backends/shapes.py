"""Lays out the kernel's records for one game, and lets Python read and write them in a buffer."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, partial
from inspect import get_annotations
from operator import getitem, setitem
from typing import Annotated, Any, TypeVar, get_args, get_origin

from msgspec import Struct, structs

from gamedef.backends.namespace import kernel_names
from gamedef.kernel.subset.lanes import LANE_CELLS, Lanes, get_lanes, put_lanes
from gamedef.kernel.subset.primitives import Buffer, Cards, State, Worlds, set_access
from gamedef.kernel.subset.records import Array, Context

T = TypeVar("T")


class Shape(Struct, eq=False):
    """A type of the subset, in one game."""

    kind: str
    size: int = 1
    """In cells, not counting an array without a length."""
    read: Callable[[Any, int], Any] = getitem
    """From these cells, at this place. For a record, it is the class of its views."""
    write: Callable[[Any, int, Any], None] | None = None
    alignment: int = 1
    fields: dict[str, tuple[int, Shape]] = {}
    """Each with its first cell. Native code holds a context as a cell for the address of each field."""
    item: Shape | None = None
    length: int | None = None
    start: int = 0
    """Of an array without a length: the cells of its buffer that come before it."""

    @property
    def open_end(self) -> Shape | None:
        """The items that fill the rest of its buffer, if any do."""
        if self.kind == "record":
            return [*self.fields.values()][-1][1].open_end
        return self.item if self.length is None else None


class _View:
    """A record in a buffer."""

    def __init__(self, cells: Any, at: int) -> None:
        self.cells, self.at = cells, at


class Items(Array[T]):
    """An array in a buffer. Its columns are slices, so a batch of short games isn't held up by Python."""

    def __init__(self, item: Shape, length: int | None, cells: Any, at: int) -> None:
        self.cells, self.at, self.item = cells, at, item
        self._length = (len(cells) - at) // item.size if length is None else length
        self._size, self._read = item.size, item.read
        self._write: Any = item.write

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int) -> T:
        return self._read(self.cells, self._place(index))  # type: ignore[no-any-return]

    def __setitem__(self, index: int, value: T) -> None:
        self._write(self.cells, self._place(index), value)

    def column(self, name: str, rows: range) -> Iterable[Any]:
        cells = [self.cells[each] for each in self._slices(name, rows)]
        if not self.item.fields[name][1].item:
            return cells[0]  # type: ignore[no-any-return]
        return zip(*cells, strict=True) if cells else [()] * len(rows)

    def set_columns(self, **fields: Iterable[Any]) -> None:
        for name, values in fields.items():
            columns = zip(*values, strict=True) if self.item.fields[name][1].item else [values]
            for each, column in zip(self._slices(name, range(self._length)), columns, strict=True):
                self.cells[each] = column

    def _place(self, index: int) -> int:
        if not 0 <= index < self._length:
            raise IndexError(index)
        return self.at + index * self._size

    def _slices(self, name: str, rows: range) -> list[slice]:
        offset, field = self.item.fields[name]
        first, end = self.at + rows.start * self._size + offset, self.at + rows.stop * self._size
        return [slice(first + cell, end, self._size) for cell in range(field.size)]


class Shapes:
    def __init__(self, constants: Mapping[str, Any]) -> None:
        self._names, words = {**kernel_names(), **constants}, constants["WORDS"]
        self._known: dict[object, Shape] = {
            int: Shape("int", 1, getitem, setitem),
            Cards: Shape("set", words, *set_access(words)),
            Lanes: Shape("lanes", LANE_CELLS, get_lanes, put_lanes, LANE_CELLS),  # on whole cache lines
            State: Shape("state"),
            Buffer: Shape("buffer"),
            Worlds: Shape("worlds"),
        }

    def of(self, annotation: Any) -> Shape:
        """Of a type, or of the text of one. The same type always gives the same object."""
        if annotation not in self._known:
            self._known.setdefault(annotation, self._new(annotation))
        return self._known[annotation]

    def _new(self, annotation: Any) -> Shape:
        if isinstance(annotation, str):
            return self.of(eval(annotation, self._names))  # the kernel's own text, never a game's
        array, length = get_args(annotation) if get_origin(annotation) is Annotated else (annotation, None)
        if get_origin(array) is Array:
            item = self._inner(get_args(array)[0])
            size, read = item.size * (length or 0), partial(Items, item, length)
            return Shape("array", size, read, alignment=item.alignment, item=item, length=length)
        texts = get_annotations(annotation)
        if not all(isinstance(text, str) for text in texts.values()):
            raise TypeError(f"{annotation.__module__} needs `from __future__ import annotations`")
        if issubclass(annotation, Context):
            return Shape("context", fields={name: (n, self.of(texts[name])) for n, name in enumerate(texts)})
        return self._record(annotation, texts)

    def _inner(self, annotation: Any) -> Shape:
        shape = self.of(annotation)
        if shape.open_end or shape.kind in ("state", "buffer", "worlds", "context"):
            raise TypeError(f"{annotation} can't lie inside a record or an array")
        return shape

    def _record(self, record: type, texts: dict[str, str]) -> Shape:
        fields: dict[str, tuple[int, Shape]] = {}
        size = 0
        for name, text in texts.items():
            is_open_end = len(fields) == len(texts) - 1 and text.startswith("Array[")
            shape = self.of(text) if is_open_end else self._inner(text)
            size += -size % shape.alignment
            fields[name] = size, structs.replace(shape, start=size) if is_open_end else shape
            size += shape.size
        alignment = max(shape.alignment for _, shape in fields.values())
        size += -size % alignment
        members = {name: _accessor(*field) for name, field in fields.items()}
        view = type(record.__name__, (_View, record), {**members, "field_names": tuple(fields)})
        return Shape("record", size, view, alignment=alignment, fields=fields)


def _accessor(offset: int, shape: Shape) -> object:
    read, write = shape.read, shape.write
    if write is None:
        return cached_property(lambda record: read(record.cells, record.at + offset))
    return property(
        lambda record: read(record.cells, record.at + offset),
        lambda record, value: write(record.cells, record.at + offset, value),
    )
