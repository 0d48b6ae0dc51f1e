"""Writes down each decision of a match as an agenda would read it, so that one can be fitted to how a bot plays."""

from __future__ import annotations

from gamedef.kernel.search.agendas import Agenda, Gauge, read_gauge
from gamedef.kernel.subset.prelude import *

MOST_WATCHED = 96
LINE_HEAD = 4
"""A line is a move on offer: its number, the number of the one that was made, whose turn of which game it is (0
outside any), its verb, and then each gauge's reading."""


class Watch(Record):
    gauge_count: int
    """With 0, nothing is watched."""
    gauges: Annotated[Array[Gauge], MOST_WATCHED]
    agenda: Agenda
    """Only its vocabulary is used."""
    written: int
    diary: Array[int]


def write_decision(S: State, watch: Watch, game: int, chosen: int) -> None:
    """All of it or, if the diary is too full, none."""
    width = LINE_HEAD + watch.gauge_count
    if S[MOVE_COUNT] < 2 or watch.written + width * S[MOVE_COUNT] > len(watch.diary):
        return
    index = 0
    for row in range(S[ROW_COUNT]):
        for value in each(get_set(S, ROWS + row * ROW_SIZE + ROW_SET)):
            watch.diary[watch.written] = index
            watch.diary[watch.written + 1] = chosen
            watch.diary[watch.written + 2] = (
                (S[TURNS] * PLAYERS + S[WHO] << 12) + (game & 4095) if S[TURNS] else 0
            )
            watch.diary[watch.written + 3] = watch.agenda.verbs[S[ROWS + row * ROW_SIZE + ROW_CHOICE]]
            for gauge in range(watch.gauge_count):
                reading = read_gauge(S, watch.agenda, watch.gauges[gauge], row * ROW_SIZE, value)
                watch.diary[watch.written + LINE_HEAD + gauge] = reading
            watch.written += width
            index += 1
