"""Keeps each browser at a table up to date. One is sent a message only when what it may see has changed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import msgspec

from gamedef.compiled.faults import PlayError
from gamedef.runtime.game import State
from gamedef.server import pictures
from gamedef.server.handovers import with_earlier_names
from gamedef.server.requests import Json
from gamedef.server.roster import roster
from gamedef.server.table import Table

_Story = tuple[int, int, int, int | None]
"""Which log: that of this game, after so many undos and handovers, for this seat."""


@dataclass(eq=False)
class Screen:
    """One browser, with what it was last sent."""

    send: Callable[[str], None]
    token: str
    is_host: bool
    link: str
    """To the table, for sharing."""
    is_local: bool
    about: str = ""
    table: str = ""
    story: _Story | None = None
    events: int = 0
    state: object = None
    told: Json | None = None
    """The last state that was sent, without its events."""


@dataclass
class _Viewpoint:
    log: pictures.Log
    board: pictures.Board
    moment: State | None = None
    picture: Json = field(default_factory=dict)


class Screens:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._viewpoints: dict[_Story, _Viewpoint] = {}

    def updates(self, screens: list[Screen]) -> list[tuple[Screen, str]]:
        seats = {screen: self._table.seat_of(screen.token) for screen in screens}
        stories = {self._story(seat) for seat in seats.values()}
        self._viewpoints = {story: each for story, each in self._viewpoints.items() if story in stories}
        states = {}
        try:
            for screen in screens:
                states[screen] = self._state(screen, seats[screen])
        except PlayError as error:
            if not self._table.fault:
                self._table.break_down(error)
        return [
            (screen, message)
            for screen in screens
            for message in self._news(screen, seats, states.get(screen))
        ]

    def _story(self, seat: int | None) -> _Story:
        record = self._table.record
        return record.game, record.undos, len(record.handovers), seat

    def _news(self, screen: Screen, seats: dict[Screen, int | None], state: Json | None) -> Iterator[str]:
        table = self._table
        if table.edition and screen.about != table.edition.key:
            screen.about = table.edition.key
            yield table.edition.about
        if screen.table != (message := _encoded(roster(table, screen, seats))):
            screen.table = message
            yield message
        if state:
            yield _encoded(state)

    def _state(self, screen: Screen, seat: int | None) -> Json | None:
        table, match, story = self._table, self._table.match, self._story(seat)
        if not match or (screen.story == story and match.is_held(seat) and not table.fault):
            return None
        moment, decision = match.moment(seat), None if table.fault else match.decision(seat)
        state = (moment, decision and decision.legal_moves, table.position(seat))
        if (screen.story, screen.state) == (story, state):
            return None
        if story not in self._viewpoints:
            self._viewpoints[story] = _Viewpoint(
                with_earlier_names(pictures.Log(seat), table), pictures.Board(moment, seat)
            )
        viewpoint = self._viewpoints[story]
        if viewpoint.moment is not moment:
            viewpoint.log.catch_up(moment)
            viewpoint.moment, viewpoint.picture = moment, viewpoint.board.at(moment)
        start, events = screen.events if screen.story == story else 0, viewpoint.log.events
        result = viewpoint.picture["result"]
        told = {
            "type": "state",
            "game": table.record.game,
            "seat": seat,
            "position": table.position(seat),
            "waiting_for": match.waiting_for(seat),
            "together": match.is_simultaneous(seat),
            **viewpoint.picture,
            **pictures.offer(decision),
            "submitted": match.submitted(seat) if seat else [],
            "can_undo": table.can_undo(seat),
            "result": result and result | {"peeked": match.session.peeked},
        }
        # A message for each of another seat's secret picks would count them out.
        is_news = (screen.story, screen.events, screen.told) != (story, len(events), told)
        screen.story, screen.state, screen.events, screen.told = story, state, len(events), told
        return (
            told | {"events_from": start, "events": list(map(msgspec.Raw, events[start:]))}
            if is_news
            else None
        )


def _encoded(message: Json) -> str:
    return msgspec.json.encode(message).decode()
