"""Plays trial games inside the kernel, and reads what it saw of them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress, product

from gamedef.backends.machine import Build, Cells, Machine
from gamedef.compiled.engine import Engine
from gamedef.compiled.faults import explain
from gamedef.compiled.manifest import Manifest
from gamedef.compiled.world import World
from gamedef.kernel.subset import constants as k
from gamedef.kernel.subset.primitives import Fault
from gamedef.source.diagnostics import Diagnostic
from gamedef.source.positions import Span

TRIALS = Build(("play_trial", "gather_seen", "work_done"), pause=False, track=False, watch=True, quick=True)
RECENT = 500
"""The last decisions of an endless game whose moves are named in the warning."""


@dataclass
class Seen:
    """Scripts and choices go by their places in the files, since each table numbers them anew."""

    scripts: set[Span] = field(default_factory=set)
    choices: set[Span] = field(default_factory=set)
    kinds: set[int] = field(default_factory=set)
    """Those that were in a move on offer."""
    beside: set[tuple[Span, int]] = field(default_factory=set)
    """Each choice, with each kind that lay in one zone with a card that it offered."""

    def note(self, world: World) -> None:
        """Of a game that was dealt for a scenario."""
        flags = _new_flags(world.manifest, world.machine)
        world.machine.call("gather_seen", world.cells, flags)
        self.add(world.manifest, flags)

    def add(self, manifest: Manifest, cells: Cells) -> None:
        """As `kernel/rules/coverage.py` lays them out. Each step takes as many flags as it has things."""
        flags, kinds = iter(cells[:]), range(len(manifest.kinds))
        choices = [manifest.span(choice.place) for choice in manifest.choices]
        self.scripts.update(compress([manifest.span(script.place) for script in manifest.scripts], flags))
        self.choices.update(compress(choices, flags))
        self.kinds.update(compress(kinds, flags))
        self.beside.update(compress(product(choices, kinds), flags))


@dataclass(frozen=True)
class Trial:
    decisions: int
    work: int
    """In steps."""
    finished: bool
    fault: Diagnostic | None = None
    asked_why: bool = False
    """Whether the fault came in explaining a refusal."""


class TrialTable:
    def __init__(self, engine: Engine) -> None:
        self._manifest, self._machine = engine.manifest, engine.machine(TRIALS)
        self._picks = self._machine.buffer(len(engine.manifest.positions))
        self._cells, self._flags = self._machine.state(), _new_flags(engine.manifest, self._machine)

    def play(self, picks: Sequence[int], seed: int, index: int, taste: int = 0) -> Trial:
        machine, cells, fault = self._machine, self._cells, None
        self._picks[:] = picks
        try:
            machine.listen([], "play_trial", cells, self._picks, seed, index, taste)
        except Fault as error:
            fault = explain(self._manifest, error, cells, seed, index).diagnostics[0]
        machine.call("gather_seen", cells, self._flags)
        finished, asked_why = cells[k.STATUS] == k.OVER and not fault, bool(cells[k.MODE] & k.ASKING_WHY)
        return Trial(cells[k.DECISIONS], machine.call("work_done", cells), finished, fault, asked_why)

    def recent_moves(self) -> set[str]:
        """The names of those made towards the end of the last game, past its `max_decisions`."""
        machine, cells = self._machine, self._cells
        since = max(cells[k.DECISIONS] - RECENT, machine.number("MAX_DECISIONS"))
        first = machine.number("LAST_MADE")
        return {choice.name for n, choice in enumerate(self._manifest.choices) if cells[first + n] > since}

    def report(self, seen: Seen) -> None:
        seen.add(self._manifest, self._flags)


def _new_flags(manifest: Manifest, machine: Machine) -> Cells:
    choices = len(manifest.choices)
    return machine.buffer(len(manifest.scripts) + choices + (1 + choices) * len(manifest.kinds))
