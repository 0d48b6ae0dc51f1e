"""What bots were offered in some matches and what they chose, by the gauges of an agenda."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamedef.backends.machine import Machine
from gamedef.compiled.agendas import write_gauges, write_vocabulary
from gamedef.compiled.vocabulary import Vocabulary
from gamedef.kernel.matches.watching import LINE_HEAD, MOST_WATCHED, Watch

MOST_MOVES = 60_000
Numbers = NDArray[Any]


@dataclass(frozen=True)
class Diary:
    """Each array has a place for every move that was on offer beside another, in the order of play."""

    decisions: Numbers
    """Counted from 0."""
    is_made: Numbers
    turns: Numbers
    """Equal for one player's moves in one turn; 0 outside any."""
    verbs: Numbers
    readings: Mapping[int, Numbers]
    """By gauge, of those that were watched."""


class Watcher:
    """Its `watch` keeps a diary of the `Matches` that are given it, in native code."""

    def __init__(self, machine: Machine, vocabulary: Vocabulary) -> None:
        gauges = vocabulary.gauges
        ranked = sorted(range(len(gauges)), key=lambda n: (gauges[n].card >= 0, not gauges[n].is_of_move))
        self._watched = ranked[:MOST_WATCHED]
        self._width = LINE_HEAD + len(self._watched)
        self.watch = watch = machine.record(Watch, MOST_MOVES * self._width)
        watch.gauge_count = len(self._watched)
        write_gauges(list(watch.gauges)[: len(self._watched)], [gauges[n] for n in self._watched])
        write_vocabulary(watch.agenda, vocabulary)

    @property
    def is_full(self) -> bool:
        return self.watch.written > 0.95 * MOST_MOVES * self._width

    def diary(self) -> Diary:
        items: Any = self.watch.diary
        cells = np.frombuffer(items.cells, np.int64)[items.at : items.at + self.watch.written]
        numbers, made, turns, verbs, *readings = cells.reshape(-1, self._width).T
        by_gauge = dict(zip(self._watched, readings, strict=True))
        return Diary(np.cumsum(numbers == 0) - 1, numbers == made, turns, verbs, by_gauge)
