"""Loads a game's machine code, from the cache or freshly compiled, and calls it through ctypes."""

from __future__ import annotations

import ctypes
import json
from array import array
from collections.abc import Callable
from functools import partial
from typing import Any

from gamedef import cache
from gamedef.backends.machine import LINE_SHIFT, Build, Cells, Code, Machine
from gamedef.backends.processor import LLVM_LOCK, Processor, this_processor
from gamedef.backends.shapes import Items, Shape
from gamedef.kernel.subset.primitives import Buffer, Fault, Worlds

_WORD = 2**64 - 1


def machine_code(code: Code, build: Build) -> bytes:
    processor, blank = this_processor(), code.starting_from([0] * len(code.initial))
    key = cache.key("machine code", json.dumps([vars(blank), vars(build), processor], sort_keys=True))
    return cache.remembered(key, lambda: _compiled(blank, build, processor))


def _compiled(code: Code, build: Build, processor: Processor) -> bytes:
    """A line with the types of each export's parameters, and then an object file."""
    from ast import unparse

    from gamedef.backends.llvm_module import kernel_functions
    from gamedef.backends.object_code import object_code

    params = {name: [*map(unparse, kernel_functions()[name].annotations)] for name in build.exports}
    return json.dumps(params).encode() + b"\n" + object_code(code, build, processor)


class Native(Machine):
    name = "native"

    def __init__(self, code: Code, build: Build, compiled: bytes | None = None) -> None:
        """`compiled` is what `machine_code` gave, if another process has done that work."""
        import llvmlite.binding as llvm

        super().__init__(code)
        params, _, image = (compiled or machine_code(code, build)).partition(b"\n")
        with LLVM_LOCK:
            # The engine owns the code, so it must live as long as the functions below.
            self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), this_processor().target(0))
            self._engine.add_object_file(llvm.ObjectFileRef.from_data(image))
            self._engine.finalize_object()
        self._image = image  # LLVM reads it in place
        initial = array("q", code.initial).tobytes()
        ctypes.memmove(self._engine.get_global_value_address("INITIAL"), initial, len(initial))
        # A method written in C runs no bytecode, so Ctrl-C can't be raised inside the callback and lost.
        self._listener = ctypes.CFUNCTYPE(None, ctypes.c_int64)(self._told.append)
        listener = ctypes.c_void_p.from_address(self._engine.get_global_value_address("listener"))
        listener.value = ctypes.cast(self._listener, ctypes.c_void_p).value
        self._functions = {name: self._export(name, types) for name, types in json.loads(params).items()}

    def _export(self, name: str, types: list[str]) -> Callable[..., int]:
        """ctypes refuses a state of the wrong size, and `_pointer` checks the rest, so only what fits gets in."""
        plain: dict[str, Any] = {"int": ctypes.c_int64, "State": ctypes.c_int64 * self.state_size}
        params = [
            plain.get(each)
            or type(each, (), {"from_param": partial(_pointer, self.shapes.of(each), self.state_size)})
            for each in types
        ]
        signature = ctypes.CFUNCTYPE(ctypes.c_int64, *params, ctypes.POINTER(ctypes.c_int64))
        return signature(self._engine.get_function_address(f"export.{name}"))

    def buffer(self, size: int) -> Buffer:
        return _counted(ctypes.c_int64, size)

    def worlds(self, count: int) -> Worlds:
        return _counted(ctypes.c_int64 * self.state_size, count)

    def copy(self, cells: Cells) -> Buffer:
        source: Any = array("Q", [cell & _WORD for cell in cells]) if isinstance(cells, list) else cells
        return self.from_bytes(bytes(source))

    def from_bytes(self, data: bytes) -> Buffer:
        cells: Any = self.buffer(len(data) // 8)
        ctypes.memmove(cells, data, len(data))
        return cells  # type: ignore[no-any-return]

    def call(self, function: str, *args: object) -> int:
        fault = ctypes.c_int64()
        result = self._functions[function](*args, fault)
        if fault.value:
            raise Fault(fault.value & (1 << LINE_SHIFT) - 1, fault.value >> LINE_SHIFT)
        return result


def _counted(item: Any, count: int) -> list[Any]:
    """An array whose length is in the cell before it, where native code looks when it checks an index."""
    block = (ctypes.c_int64 * (8 + count * ctypes.sizeof(item) // 8))()
    start = 64 - ctypes.addressof(block) % 64  # on a cache line, which a row of weights then fills
    block[start // 8 - 1] = count
    cells: list[Any] = (item * count).from_buffer(block, start)
    return cells


def _pointer(shape: Shape, state_size: int, value: Any) -> Any:
    """A ctypes object that starts where the value does, and keeps it alive."""
    if shape.kind == "context":
        parts = [_pointer(part, state_size, getattr(value, name)) for name, (_, part) in shape.fields.items()]
        table = (ctypes.c_void_p * len(parts))(*map(ctypes.addressof, parts))
        table.parts = parts  # type: ignore[attr-defined]
        return table
    cells, at = (value.cells, value.at) if shape.kind in ("record", "array") else (value, 0)
    if shape.kind == "record":
        fits = type(value) is shape.read
    elif shape.kind == "array":
        fits = isinstance(value, Items) and value.item is shape.item and not at
    else:
        fits = shape.kind != "state" or len(value) == state_size
    if not (fits and isinstance(cells, ctypes.Array) and cells._objects):
        raise TypeError(f"pass a {shape.kind} of the right type, which this machine made")
    return (ctypes.c_int64 * 0).from_buffer(cells, 8 * at) if at else cells
