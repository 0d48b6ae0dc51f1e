"""Runs the subset on CPython, as it stands."""

from __future__ import annotations

from array import array
from functools import cache
from types import CodeType, FunctionType
from typing import Any

from gamedef import kernel
from gamedef.backends.machine import WHOLE_KERNEL, Cells, Code, Machine, constants_of
from gamedef.backends.namespace import kernel_names
from gamedef.kernel import constants, subset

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
        names["get_set"], names["put_set"] = subset.set_access(code.number("WORDS"))
        names["tell"] = self._told.append
        # The source holds only numbers and names of the compiler's own making.
        exec(compile(code.source, _GENERATED, "exec"), names)
        self._names = names

    def buffer(self, size: int) -> subset.Buffer:
        return [0] * size

    def worlds(self, count: int) -> subset.Worlds:
        return [self.state() for _ in range(count)]

    def copy(self, cells: Cells) -> subset.Buffer:
        return cells[:]

    def from_bytes(self, data: bytes) -> Cells:
        return array("q", data).tolist()

    def call(self, function: str, *args: object) -> int:
        try:
            result = self._names[function](*args)
            return int(result) if isinstance(result, int) else 0
        except subset.Fault as fault:
            raise subset.Fault(fault.code, _line(fault)) from None
        except RecursionError as error:
            raise subset.Fault(constants.TOO_DEEP, _line(error)) from None


def _line(error: BaseException) -> int:
    line, frames = 0, error.__traceback__
    while frames:
        if frames.tb_frame.f_code.co_filename == _GENERATED:
            line = frames.tb_lineno
        frames = frames.tb_next
    return line
