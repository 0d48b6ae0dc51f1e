"""When a seat changes hands, what was done before stays under the name of whoever did it."""

from __future__ import annotations

import re

import msgspec

from gamedef.runtime.saves import replay
from gamedef.server.pictures import Log
from gamedef.server.seating import name_at
from gamedef.server.table import Table


def with_earlier_names(log: Log, table: Table) -> Log:
    """Brings a new log up to the last handover. An earlier player's move has their name as `by`."""
    if not table.record.handovers or not table.match:
        return log
    session, named = table.match.session, dict[int, int]()
    states = replay(session.as_save(), session.game)
    state = next(states)
    for handover in table.record.handovers:
        while len(state.history) < handover.moves and (later := next(states, None)):
            state = later
        log.catch_up(state)
        start, named[handover.seat] = named.get(handover.seat, 0), len(log.events)
        if handover.name != name_at(table.record, handover.seat):
            log.events[start:] = [_named(each, handover.seat, handover.name) for each in log.events[start:]]
    return log


def _named(encoded: bytes, seat: int, name: str) -> bytes:
    event = msgspec.json.decode(encoded)
    event["text"] = re.sub(rf"(?i)\bseat {seat}\b", lambda _: name, event["text"])
    if event["kind"] == "move" and event["seat"] == seat:
        event["by"] = name
    return msgspec.json.encode(event)
