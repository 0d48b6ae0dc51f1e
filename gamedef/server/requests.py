"""What a browser may ask, and how it is refused."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from gamedef.source.diagnostics import Diagnostic
from gamedef.source.render import render, to_json

MAX_BYTES = 8192
Json = dict[str, Any]
_Word = Annotated[str, Meta(max_length=200)]
_Line = Annotated[str, Meta(max_length=2000)]
_Count = Annotated[int, Meta(ge=1, le=1000)]


class Refused(Exception):
    """Its text is for whoever asked, and tells nothing that they may not know."""

    def __init__(self, code: str, message: str, hint: str = "", mistakes: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.answer: Json = {"type": "refused", "code": code, "message": message, "hint": hint}
        if mistakes:
            self.answer["diagnostics"] = list(map(diagnostic_json, mistakes))


def diagnostic_json(diagnostic: Diagnostic) -> Json:
    return {**to_json(diagnostic), "excerpt": render(diagnostic)}


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    """The host's form. It holds names from the menu of games, never paths."""

    game: _Word
    packs: tuple[_Word, ...] = ()
    deck: _Word | None = None
    players: _Count | None = None
    options: dict[_Word, _Word | int | bool] = {}


def _tag(name: str) -> str:
    return "watch_cards" if name == "WatchCards" else name.lower()


class Request(Struct, tag=_tag, kw_only=True, forbid_unknown_fields=True):
    id: int | None = None


class Hello(Request):
    table: _Word | None = None
    token: _Word | None = None
    host: _Word | None = None


class Ping(Request):
    """Is answered at once, ahead of whatever waits."""


class HostRequest(Request):
    """Only the host may make these."""


class Games(HostRequest): ...


class Describe(HostRequest):
    setup: Setup


class Remedies(HostRequest):
    setup: Setup


class Create(HostRequest):
    setup: Setup
    seats: tuple[_Word, ...] = ()


class Close(HostRequest):
    table: _Word


class WatchCards(HostRequest):
    setup: Setup | _Word
    """Or the id of a table."""


class Try(HostRequest):
    """Asks for a new table at which the host can play this card now."""

    setup: Setup | _Word
    card: _Line
    name: _Word


class Start(HostRequest): ...


class Seat(HostRequest):
    seat: _Count
    player: _Word


class Vacate(HostRequest):
    seat: _Count


class Keep(HostRequest):
    """Asks for the host's last move as a scenario test."""

    name: _Word


class Reclaim(Request):
    """Asks the host for the seat that a bot plays."""


class Sit(Request):
    name: _Word
    seat: _Count | None = None


class Stand(Request): ...


class Pick(Request):
    group: _Word | None


class Rematch(Request): ...


class Move(Request):
    label: _Line
    position: _Word


class Undo(Request): ...


class Vote(Request):
    agree: bool


class Read(Request):
    text: _Line


class Preview(Request):
    labels: Annotated[tuple[_Line, ...], Meta(max_length=60)]


class Why(Request): ...


class Hint(Request): ...


_HOSTS = Games | Describe | Remedies | Create | Close | WatchCards | Try | Start | Seat | Vacate | Keep
_GUESTS = Hello | Ping | Sit | Stand | Reclaim | Pick | Rematch
_PLAYERS = Move | Undo | Vote | Read | Preview | Why | Hint
_DECODER = msgspec.json.Decoder(_HOSTS | _GUESTS | _PLAYERS)


class _Numbered(Struct):
    id: int | None = None


def read_request(data: str | bytes) -> Request:
    if len(data.encode() if isinstance(data, str) else data) > MAX_BYTES:
        raise Refused("too-large", f"A message may have {MAX_BYTES:,} bytes.")
    try:
        request: Request = _DECODER.decode(data)
    except (ValueError, RecursionError) as error:
        raise Refused("malformed", f"That message can't be read: {str(error)[:200]}") from None
    return request


def id_of(data: str | bytes) -> int | None:
    """Of a request that may be wrong in every other way, so that its refusal can be matched to it."""
    try:
        return msgspec.json.decode(data, type=_Numbered).id
    except (ValueError, RecursionError):
        return None
