"""Runs the subset on CPython, as it stands."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from functools import cache
from types import CodeType, FunctionType
from typing import Any

from gamedef import kernel
from gamedef.backends.machine import WHOLE_KERNEL, Cells, Code, Machine, R, constants_of
from gamedef.backends.namespace import kernel_names
from gamedef.backends.shapes import Shape
from gamedef.kernel.subset import constants, primitives
from gamedef.kernel.subset.lanes import no_lanes
from gamedef.kernel.subset.records import Array

_GENERATED = "<game>"


@cache
def _kernel() -> dict[str, CodeType]:
    return {
        name: value.__code__
        for name, value in kernel_names().items()
        if isinstance(value, FunctionType) and value.__module__.startswith(kernel.__name__)
    }


class Interpreter(Machine):
    name = "interpreter"

    def __init__(self, code: Code) -> None:
        super().__init__(code)
        names: dict[str, Any] = {**kernel_names(), **constants_of(code, WHOLE_KERNEL)}
        names |= {name: FunctionType(body, names) for name, body in _kernel().items()}
        names["get_set"], names["put_set"] = primitives.set_access(code.number("WORDS"))
        names["tell"] = self._told.append
        # The source holds only numbers and names of the compiler's own making.
        exec(compile(code.source, _GENERATED, "exec"), names)
        self._names = names

    def buffer(self, size: int) -> primitives.Buffer:
        return [0] * size

    def worlds(self, count: int) -> primitives.Worlds:
        return [self.state() for _ in range(count)]

    def record(self, record: type[R], items: int = 0) -> R:
        return _maker(self.shapes.of(record), items)()  # type: ignore[no-any-return]

    def copy(self, cells: Cells) -> primitives.Buffer:
        return cells[:]

    def from_bytes(self, data: bytes) -> Cells:
        return array("q", data).tolist()

    def call(self, function: str, *args: object) -> int:
        try:
            result = self._names[function](*args)
            return int(result) if isinstance(result, int) else 0
        except primitives.Fault as fault:
            raise primitives.Fault(fault.code, _line(fault)) from None
        except RecursionError as error:
            raise primitives.Fault(constants.TOO_DEEP, _line(error)) from None


class _Records(list[Any], Array[Any]):
    pass


def _maker(shape: Shape, items: int) -> Callable[[], Any]:
    """Records are plain objects and arrays are lists, which CPython reads several times as fast as views of cells."""
    if shape.item:
        item, length = _maker(shape.item, 0), items if shape.length is None else shape.length
        if shape.item.write:
            return lambda: [item()] * length
        return lambda: _Records([item() for _ in range(length)])
    if shape.write:
        return no_lanes if shape.kind == "lanes" else int
    zeros = {name: _maker(field, 0)() for name, (_, field) in shape.fields.items() if field.write}
    inner = {name: _maker(field, items) for name, (_, field) in shape.fields.items() if not field.write}

    def fill(record: object) -> None:
        for name, make in inner.items():
            setattr(record, name, make())

    members = {**zeros, "field_names": tuple(shape.fields)}
    return type("Record", (), {**members, "__init__": fill} if inner else members)


def _line(error: BaseException) -> int:
    line, frames = 0, error.__traceback__
    while frames:
        if frames.tb_frame.f_code.co_filename == _GENERATED:
            line = frames.tb_lineno
        frames = frames.tb_next
    return line
