"""A compiled game, ready to be played on either back end."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from gamedef.backends.interpreter import Interpreter
from gamedef.backends.machine import Build, Machine
from gamedef.backends.machine import Code as Code
from gamedef.backends.processor import why_unavailable
from gamedef.compiled.events import Event
from gamedef.compiled.manifest import Manifest
from gamedef.compiled.world import SINGLE_GAME, World
from gamedef.kernel.subset import constants as k
from gamedef.source.diagnostics import UsageError, mistake

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Backend = Literal["auto", "interpreter", "native"]


def why_no_native_code() -> str:
    """Why native code can't run on this machine; empty if it can."""
    return why_unavailable()


class Engine:
    """With the `auto` back end, one game is interpreted, and batches and bots are compiled."""

    def __init__(self, manifest: Manifest, code: Code, backend: Backend) -> None:
        self.manifest, self.backend = manifest, backend
        self.code = code
        self.without_strategy_packs: Callable[[], Engine | None] = lambda: None
        """Compiles the game without the packs that bring nothing but strategies, if it has any."""
        self._builds: dict[Build, Machine] = {}
        self._coming: dict[Build, Future[bytes]] = {}
        self._compiling = threading.Lock()

    @cached_property
    def interpreter(self) -> Machine:
        try:
            return Interpreter(self.code)
        except (RecursionError, MemoryError):
            span, hint = self.manifest.span(self.manifest.place), "Split them into smaller `define`s."
            raise mistake("too-complex", "The rules are nested too deeply to compile.", span, hint) from None

    def impatient(self, steps: int) -> Callable[[World], World]:
        """Makes copies of worlds that allow only so many steps to a decision, so that an endless loop soon stops."""
        machine = Interpreter(
            replace(self.code, constants={**self.code.constants, "STEPS_PER_DECISION": steps})
        )

        def copy(world: World) -> World:
            cells = machine.copy(world.cells)
            cells[k.STEPS] = steps
            return World(self.manifest, machine, cells, world.seed, world.index)

        return copy

    @property
    def _single(self) -> Machine:
        return self.machine(SINGLE_GAME) if self.backend == "native" else self.interpreter

    def machine(self, build: Build) -> Machine:
        """For heavy work: native code, compiled once for each build, unless that is unwanted or impossible."""
        if self.backend == "interpreter":
            return self.interpreter
        if reason := why_no_native_code():
            if self.backend == "native":
                raise UsageError(f"Native code can't run here: {reason}.", "Use the interpreter back end.")
            return self.interpreter
        return self.native(build)

    def native(self, build: Build) -> Machine:
        """Whatever the back end. Ask `why_no_native_code` first."""
        from gamedef.backends.native import Native

        with self._compiling:
            if build not in self._builds:
                coming = self._coming.pop(build, None)
                self._builds[build] = Native(self.code, build, coming.result() if coming else None)
            return self._builds[build]

    def compile_ahead(self, build: Build, workers: Executor) -> None:
        """Has another process start on what `machine` will need. LLVM works on one thread at a time."""
        from gamedef.backends.native import machine_code

        if self.backend != "interpreter" and not why_no_native_code():
            self._coming[build] = workers.submit(machine_code, self.code, build)

    @cached_property
    def fingerprint(self) -> str:
        """The same for two engines only if each can play on from the other's cells."""
        layout = sorted(self.code.constants.items())
        return hashlib.sha256(f"{self.code.source}{layout}".encode()).hexdigest()

    def restore(
        self, fingerprint: str, cells: list[int], seed: int, index: int, events: list[Event]
    ) -> World:
        """A world from another process."""
        if fingerprint != self.fingerprint:
            raise UsageError("This game was pickled by another version of gamedef.", "Keep games as saves.")
        world = World(self.manifest, self._single, self._single.copy(cells), seed, index)
        world.events = events
        return world

    def deal(self, picks: Sequence[int], seed: int, index: int = 0, for_scenario: bool = False) -> World:
        """Game `index` of this seed, before its `setup`. `picks` has a group of the pool, or -1, by position.

        A game for a scenario stops once it is set up, and notes what is seen in it.
        """
        world = World(self.manifest, self._single, self._single.state(), seed, index)
        world.deal(picks, k.TRACKING | k.NARRATING | (k.HOLDING | k.WATCHING if for_scenario else 0))
        return world

    def deal_unwatched(self, picks: Sequence[int], seed: int, index: int) -> World:
        """Quicker to play than one from `deal`, since what the players know is not kept."""
        world = World(self.manifest, self._single, self._single.state(), seed, index)
        world.deal(picks, k.NARRATING)
        return world

    def lay_out(self, picks: Sequence[int]) -> World:
        """These groups' cards, all out of play, for the game's `checks` to look at."""
        world = World(self.manifest, self.interpreter, self.interpreter.state())
        world.deal(picks, k.NARRATING)
        return world
