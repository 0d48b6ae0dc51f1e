"""The `table` message: who sits where, what they will play, and what they are agreeing on."""

from __future__ import annotations

from collections.abc import Collection
from typing import Protocol

from gamedef.bots.plans import bot_names
from gamedef.server import lineup
from gamedef.server.requests import Json
from gamedef.server.seating import is_alone, is_laid_open, owned_seat
from gamedef.server.table import Table, explained

_OPEN_FACTS = ("player", "name", "group", "wants_rematch", "wants_back")


class Visitor(Protocol):
    token: str
    is_host: bool
    link: str
    is_local: bool


def may_keep_tests(table: Table, reader: Visitor, everyone: Collection[Visitor]) -> bool:
    """A test holds hidden cards, so it is only for a host who plays with nobody else at the table, or watching."""
    seat = table.seat_of(reader.token)
    is_watched = any(not each.is_host and each.token != reader.token for each in everyone)
    is_playing = reader.is_host and table.phase in ("playing", "over")
    return bool(seat and is_playing and not is_watched and is_alone(table.record, seat))


def roster(table: Table, reader: Visitor, everyone: Collection[Visitor]) -> Json:
    record, proposal, you = table.record, table.record.proposal, table.seat_of(reader.token)
    tokens, problem = {each.token for each in everyone}, None
    if table.fault:
        problem = explained(table.fault) if reader.is_host else "The rules broke down. The host can see why."
    is_picking = table.phase != "playing" and not record.tryout
    definition = table.edition.definition if table.edition and is_picking else None
    groups = lineup.planned(record, definition) if definition else [""] * len(record.chairs)
    return {
        "type": "table",
        "id": record.id,
        "link": reader.link,
        "is_local": reader.is_local,
        "title": record.title,
        "phase": table.phase,
        "game": record.game,
        "you": you,
        "lent": None if you else owned_seat(record, reader.token),
        "is_host": reader.is_host,
        "has_host": any(each.is_host for each in everyone),
        "seats": [
            {"seat": seat, "connected": chair.token in tokens, "planned": group}
            | {"decklist": chair.decklist and {"name": chair.decklist.name, "plays": chair.decklist.plays}}
            | {name: getattr(chair, name) for name in _OPEN_FACTS}
            for seat, (chair, group) in enumerate(zip(record.chairs, groups, strict=True), 1)
        ],
        "pickable": lineup.pickable(record, definition) if definition else [],
        "takes_lists": bool(definition and definition.lists),
        "spectators": len(tokens - {record.chairs[seat - 1].token for seat in table.people}),
        "bots": bot_names(table.game) if table.game else [],
        "undo": proposal
        and {
            "seat": proposal.seat,
            "agreed": proposal.agreed,
            "waiting": [seat for seat in table.people if seat not in proposal.agreed],
        },
        "last_vote": record.last_vote,
        "problem": problem,
        "tryout": _tryout(table, reader, you),
        "keeps_tests": may_keep_tests(table, reader, everyone),
        "is_laid_open": is_laid_open(record),
        "save": table.save_path if reader.is_host else None,
    }


def _tryout(table: Table, reader: Visitor, you: int | None) -> Json | None:
    """Its note names a card of one seat's, so only that seat is told, until it has moved on."""
    tryout, match = table.record.tryout, table.match
    if not (tryout and match and you == tryout.seat):
        return None
    note = tryout.note if match.count(you) == tryout.count else ""
    return {"note": note, "may_try_again": reader.is_host and table.may_try_again}
