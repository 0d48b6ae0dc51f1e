"""Who has which seat. It stays its owner's, even while a bot plays it, until they stand up or the host frees it."""

from __future__ import annotations

import re
import unicodedata

from gamedef.server.requests import Refused
from gamedef.server.store import Chair, Record, is_same
from gamedef.source.characters import UNSAFE
from gamedef.table.session import HUMAN

MAX_NAME = 24
_TABLES_WORDS = re.compile(r"you|your|me|free seat|(bot|seat) ?\d+")


def people(record: Record) -> list[int]:
    """The seats at which a person is playing."""
    return [seat for seat, chair in enumerate(record.chairs, 1) if chair.token and chair.player == HUMAN]


def owned_seat(record: Record, token: str | None) -> int | None:
    return next((seat for seat, chair in enumerate(record.chairs, 1) if is_same(token, chair.token)), None)


def name_at(record: Record, seat: int) -> str | None:
    """Of whoever plays the seat, as the page writes it."""
    chair = record.chairs[seat - 1]
    return chair.name if chair.player == HUMAN else f"Bot {seat}"


def is_alone(record: Record, seat: int) -> bool:
    """Whether no other seat has been a person's in this game, nor is being held for one."""
    others = [chair for at, chair in enumerate(record.chairs, 1) if at != seat]
    own = record.chairs[seat - 1].name
    have_left = [each for each in record.handovers if each.name not in (own, f"Bot {each.seat}")]
    return not have_left and not any(chair.token for chair in others)


def is_laid_open(record: Record) -> bool:
    """Whether the host has seen the hidden cards of the game under way, so that nobody may sit down."""
    return record.phase == "playing" and record.laid_open == record.game


def sit(record: Record, token: str, name: str, wanted: int | None, has_begun: bool) -> None:
    chairs, own = record.chairs, owned_seat(record, token)
    name = _checked(name, [chair.name for at, chair in enumerate(chairs, 1) if chair.name and at != own])
    if own and own not in people(record):
        # They give up the seat that a bot plays for them, and take their pick along.
        lent, own = chairs[own - 1], None
    else:
        lent = None
    free = [seat for seat, chair in enumerate(chairs, 1) if chair.player == HUMAN and not chair.token]
    seat = wanted or own or next(iter(free), None)
    if seat is None or (seat != own and seat not in free):
        raise Refused(
            "illegal", "That seat is not free." if seat else "Every seat is taken.", "You can watch."
        )
    if seat != own and is_laid_open(record):
        raise Refused("illegal", "The host has seen this game's hidden cards.", "You can sit at the next.")
    if own and seat != own:
        if has_begun:
            raise Refused("illegal", "You can't change seats once the game has begun.")
        chairs[own - 1], chairs[seat - 1] = chairs[seat - 1], chairs[own - 1]
    chair = chairs[seat - 1]
    chair.name, chair.token = name, token
    if lent:
        chair.group, chair.decklist = lent.group, lent.decklist
        chairs[chairs.index(lent)] = Chair(lent.player, retractions=lent.retractions)


def _checked(typed: str, taken: list[str]) -> str:
    name = " ".join(typed.split())
    if not 1 <= len(name) <= MAX_NAME or UNSAFE.search(name) or not _look(name):
        raise Refused("illegal", f"A name has from 1 to {MAX_NAME} ordinary characters.")
    if _TABLES_WORDS.fullmatch(_look(name)):
        raise Refused("illegal", f"The table has its own use for “{name}”.", "Choose another name.")
    if _look(name) in map(_look, taken):
        raise Refused("illegal", f"Someone here is called {name} already.")
    return name


def _look(name: str) -> str:
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in letters if unicodedata.category(each) != "Cf").strip()
