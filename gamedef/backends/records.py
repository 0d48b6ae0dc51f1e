"""The native form of records, arrays and contexts. Each is an address, so only an index needs a guard."""

from __future__ import annotations

from typing import cast

from gamedef.backends.blocks import BlockWriter, Kind, Register, number
from gamedef.backends.shapes import Shape

_VALUES = ("int", "set", "lanes")


def _shape(holder: Register, kind: str) -> Shape:
    if not holder.shape or holder.shape.kind != kind:
        raise TypeError(f"a {holder.shape.kind if holder.shape else holder.kind} is used as a {kind}")
    return holder.shape


def _after(b: BlockWriter, start: Register, cells: int, shape: Shape | None = None) -> Register:
    return b.make("shaped", f"getelementptr inbounds i64, ptr {start.text}, i64 {cells}", shape)


def field(b: BlockWriter, record: Register, name: str) -> Register:
    return _after(b, record, *_shape(record, "record").fields[name])


def item(b: BlockWriter, array: Register, index: Register) -> Register:
    index, shape = b.convert(index, "int"), cast(Shape, _shape(array, "array").item)
    b.guard_below(index, length(b, array))
    address = f"getelementptr inbounds [{shape.size} x i64], ptr {array.text}, i64 {index.text}"
    return b.make("shaped", address, shape)


def length(b: BlockWriter, array: Register) -> Register:
    """One without a length of its own goes by its buffer's, which is in the cell before that."""
    shape = _shape(array, "array")
    if shape.length is not None:
        return number(shape.length)
    cells = b.make("int", f"load i64, ptr {_after(b, array, -1 - shape.start).text}, !invariant.load !1")
    rest = b.make("int", f"sub i64 {cells.text}, {shape.start}")
    return b.make("int", f"udiv i64 {rest.text}, {cast(Shape, shape.item).size}")


def cell(member: Register, tag: str) -> tuple[Kind, str]:
    """The kind of a field or an item, and the tail of a load or a store of it."""
    if not member.shape or member.shape.kind not in _VALUES:
        raise TypeError("only a number, a set or lanes can be assigned")
    return cast(Kind, member.shape.kind), f"ptr {member.text}, align 8{tag}"


def read(b: BlockWriter, member: Register, tag: str) -> Register:
    if member.shape and member.shape.kind not in _VALUES:
        return member
    kind, tail = cell(member, tag)
    return b.make(kind, f"load {b.type(kind)}, {tail}")


def read_field(b: BlockWriter, holder: Register, name: str, tag: str) -> Register:
    if not holder.shape or holder.shape.kind != "context":
        return read(b, field(b, holder, name), tag)
    at, shape = holder.shape.fields[name]
    load = f"load ptr, ptr {_after(b, holder, at).text}, !invariant.load !1"
    if shape.kind in ("state", "buffer", "worlds"):
        return b.make(cast(Kind, shape.kind), load)
    return b.make("shaped", load, shape)


def clear(b: BlockWriter, record: Register) -> Register:
    fields = _shape(record, "record").fields.values()
    if any(shape.kind != "int" for _, shape in fields):
        raise TypeError("only a record of numbers can be cleared")
    size = 8 * len(fields)
    b.do(f"call void @llvm.memset.p0.i64(ptr align 8 {record.text}, i8 0, i64 {size}, i1 false)")
    return number(0)
