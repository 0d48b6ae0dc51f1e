"""Runs the subset on CPython, as it stands."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from types import CodeType, FunctionType
from typing import Any

from gamedef.backends.machine import Cells, Machine, constants_of, kernel_modules
from gamedef.kernel import constants, subset
from gamedef.lowering.lower import Lowered
from gamedef.lowering.writer import too_complex

_GENERATED = "<game>"


@cache
def _kernel() -> dict[str, CodeType]:
    return {
        name: value.__code__
        for module in (subset, *kernel_modules())
        for name, value in vars(module).items()
        if isinstance(value, FunctionType) and value.__module__ == module.__name__
    }


class Interpreter(Machine):
    name = "interpreter"

    def __init__(self, lowered: Lowered) -> None:
        super().__init__(lowered)
        names: dict[str, Any] = {**vars(subset), **constants_of(lowered)}
        names |= {name: FunctionType(code, names) for name, code in _kernel().items()}
        names["get_set"], names["put_set"] = subset.set_access(lowered.number("WORDS"))
        names["tell"] = self._told.append
        try:
            # The source holds only numbers and names of the compiler's own making.
            exec(compile(lowered.source, _GENERATED, "exec"), names)
        except (RecursionError, MemoryError):
            raise too_complex(
                "The rules are nested too deeply to compile.", lowered.program.definition.span
            ) from None
        self._names = names

    def buffer(self, size: int) -> Cells:
        return [0] * size

    def worlds(self, count: int) -> Sequence[Cells]:
        return [self.state() for _ in range(count)]

    def copy(self, cells: Cells) -> Cells:
        return cells[:]

    def call(self, function: str, *args: object) -> int:
        try:
            return int(self._names[function](*args) or 0)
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
