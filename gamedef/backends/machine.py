"""What both back ends offer: arrays, records, and calls to the kernel's functions by name."""

from __future__ import annotations

import threading
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Protocol, TypeVar, overload

from gamedef.backends.namespace import kernel_names
from gamedef.backends.shapes import Items, Shapes
from gamedef.kernel.subset import primitives
from gamedef.kernel.subset.records import Record

R = TypeVar("R", bound=Record)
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
        """One of the sizes in `kernel/subset/game_constants.py`, or the first cell of a region."""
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


def constants_of(code: Code, build: Build) -> dict[str, Constant]:
    """Every upper-case name that the subset may use."""
    found = {name: v for name, v in kernel_names().items() if name.isupper() and isinstance(v, int | tuple)}
    can = {
        "CAN_PAUSE": build.pause,
        "CAN_TRACK": build.track,
        "CAN_NARRATE": build.narrate,
        "CAN_WATCH": build.watch,
        "CAN_LEARN": build.learn,
        "CAN_MUTE": build is WHOLE_KERNEL or not {"play_orders", "play_tryout"}.isdisjoint(build.exports),
    }
    return {**found, **code.constants, **can}


class Machine(ABC):
    name: str

    def __init__(self, code: Code) -> None:
        self.number, self._constants = code.number, code.constants
        self.state_size = code.number("STATE_SIZE")
        self._get_set = primitives.set_access(code.number("WORDS"))[0]
        self._told: list[int] = []
        self._listening = threading.Lock()

    @abstractmethod
    def buffer(self, size: int) -> primitives.Buffer:
        """An array of zeros. A native one is no list, but is indexed and sliced like one."""

    @abstractmethod
    def worlds(self, count: int) -> primitives.Worlds:
        """That many states."""

    @abstractmethod
    def call(self, function: str, *args: object) -> int:
        """Runs a kernel function. Raises `Fault`. Native calls release the interpreter lock."""

    @abstractmethod
    def copy(self, cells: Cells) -> primitives.Buffer:
        """Of a state or buffer of either back end."""

    @abstractmethod
    def from_bytes(self, data: bytes) -> Cells:
        """A buffer, from the bytes of a native one."""

    def state(self) -> primitives.State:
        return self.buffer(self.state_size)

    @cached_property
    def shapes(self) -> Shapes:
        return Shapes(self._constants)

    def record(self, record: type[R], items: int = 0) -> R:
        """All zeros. If it ends in an array without a length, that has this many items."""
        shape = self.shapes.of(record)
        rest = items * shape.open_end.size if shape.open_end else 0
        return shape.read(self.buffer(shape.size + rest), 0)  # type: ignore[no-any-return]

    def array(self, record: type[R], items: int | Cells) -> Items[R]:
        """That many records, all zeros; or those that a buffer holds."""
        shape = self.shapes.of(record)
        return Items(shape, None, self.buffer(items * shape.size) if isinstance(items, int) else items, 0)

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
