"""What both back ends offer: arrays, and calls to the kernel's functions by name."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from types import ModuleType
from typing import Any, Protocol, overload

from gamedef import kernel
from gamedef.kernel import constants, subset

Constant = int | tuple[int, ...]
LINE_SHIFT = 8
"""In native code a fault is one word: its code and, this far above it, its line."""


@dataclass(frozen=True)
class Code:
    """One game in the subset: all that a back end needs of it."""

    source: str
    constants: Mapping[str, Constant]
    set_tables: tuple[str, ...]
    """The constants that are tables of card sets, which native code holds at their full width."""
    regions: Mapping[str, tuple[int, int]]
    hot: tuple[str, ...]
    """The functions that run at every decision."""

    def number(self, name: str) -> int:
        """One of the sizes in `kernel/layout_names.py`, or the first cell of a region."""
        value = self.constants[name]
        assert isinstance(value, int)
        return value

    @property
    def initial(self) -> tuple[int, ...]:
        """The cells that each deal starts from. Machine code is given them when it is loaded."""
        cells = self.constants["INITIAL"]
        assert isinstance(cells, tuple)
        return cells

    def starting_from(self, cells: Sequence[int], at: int = 0) -> Code:
        initial = (*self.initial[:at], *cells, *self.initial[at + len(cells) :])
        return replace(self, constants={**self.constants, "INITIAL": initial})


class Cells(Protocol):
    """A state or a buffer, as its machine holds it."""

    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: int, /) -> int: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[int]: ...
    def __setitem__(self, index: Any, value: Any, /) -> None: ...


@dataclass(frozen=True)
class Build:
    """The kernel functions to export, and what they will never do: leaving that out is faster in both senses."""

    exports: tuple[str, ...]
    pause: bool = True
    track: bool = True
    narrate: bool = True
    watch: bool = False
    """For trial games. Nobody listens to those, so the build tells nothing."""
    quick: bool = False
    """Whether it will run so briefly that compiling soon matters more than running fast."""
    learn: bool = False


WHOLE_KERNEL = Build((), watch=True, learn=True)


def kernel_modules() -> Iterator[ModuleType]:
    return (import_module(f"{kernel.__name__}.{name}") for name in kernel.MODULES)


def constants_of(code: Code, build: Build) -> dict[str, Constant]:
    """Every upper-case name that the subset may use."""
    found: dict[str, Constant] = {}
    for module in (constants, *kernel_modules()):
        found |= {
            name: v for name, v in vars(module).items() if name.isupper() and isinstance(v, int | tuple)
        }
    can = {
        "CAN_PAUSE": build.pause,
        "CAN_TRACK": build.track,
        "CAN_NARRATE": build.narrate,
        "CAN_WATCH": build.watch,
        "CAN_LEARN": build.learn,
        "CAN_MUTE": build is WHOLE_KERNEL or "play_orders" in build.exports,
    }
    return {**found, **code.constants, **can}


class Machine(ABC):
    name: str

    def __init__(self, code: Code) -> None:
        self.number = code.number
        self.state_size = code.number("STATE_SIZE")
        self._get_set = subset.set_access(code.number("WORDS"))[0]
        self._told: list[int] = []
        self._listening = threading.Lock()

    @abstractmethod
    def buffer(self, size: int) -> Cells:
        """An array of zeros."""

    @abstractmethod
    def worlds(self, count: int) -> Sequence[Cells]:
        """That many states, to pass as `Worlds`."""

    @abstractmethod
    def call(self, function: str, *args: object) -> int:
        """Runs a kernel function. Raises `Fault`. Native calls release the interpreter lock."""

    @abstractmethod
    def copy(self, cells: Cells) -> Cells:
        """Of a state or buffer of either back end."""

    @abstractmethod
    def from_bytes(self, data: bytes) -> Cells:
        """A buffer, from the bytes of a native one."""

    def state(self) -> Cells:
        return self.buffer(self.state_size)

    def get_set(self, cells: Any, at: int) -> int:
        return self._get_set(cells, at)

    def listen(self, told: list[int], function: str, *args: object) -> int:
        """Like `call`, adding to `told` the numbers of the events, even if it then faults."""
        with self._listening:
            try:
                return self.call(function, *args)
            finally:
                told += map(int, self._told)
                self._told.clear()
