"""What each seat plays in the next game: its own deck list, its pick, what the command line gave it, or chance."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from gamedef.definitions.assembly.list_tables import list_family
from gamedef.definitions.model import Definition
from gamedef.server.game_menu import Files
from gamedef.server.requests import Refused
from gamedef.server.store import GuestList, Record, Store
from gamedef.source.diagnostics import GameError, UsageError
from gamedef.table.picking import picked_family, seat_groups, with_picks


def guest_lists(record: Record) -> dict[int, GuestList]:
    """By seat, those that are to play."""
    lists = {seat: chair.decklist for seat, chair in enumerate(record.chairs, 1)}
    return {seat: each for seat, each in lists.items() if each and each.plays}


def files_of(record: Record, store: Store) -> Files:
    """With the guests' lists after the host's."""
    own = (str(store.lists_of(record.id) / each.path) for each in guest_lists(record).values())
    return replace(record.files, decklists=(*record.files.decklists, *own))


def loaded(record: Record, store: Store) -> Definition:
    """For the deal. The mistakes of a guest's list are not for the host to read."""
    try:
        return files_of(record, store).load()
    except GameError as error:
        errors = [each for each in error.diagnostics if each.severity == "error"]
        folders = {Path(each.span.file.path).parent.name for each in errors if each.span}
        for seat, own in guest_lists(record).items():
            if Path(own.path).parent.name in folders:
                message = f"{record.chairs[seat - 1].name}’s deck list no longer fits the game."
                raise Refused("bad-list", message, "They can send it again, to see why.") from None
        if errors[0].code == "too-few-groups" and record.files.load(may_wait=True).lists:
            hint = "Each person can bring one. For a bot's, start the server with --decklist."
            raise Refused("bad-list", "Every seat needs a deck list.", hint) from None
        raise


def picks_among_lists(definition: Definition) -> bool:
    """Whether a pick takes the place of a deck list, or is of something else, such as a hero."""
    return bool(definition.lists) and picked_family(definition) is list_family(definition)


def pickable(record: Record, definition: Definition) -> list[str]:
    """Neither a guest's list, nor an empty one that stands in for it."""
    family, lists = picked_family(definition), definition.lists
    pool = family.pool if family else ()
    if lists and lists.waiting and picks_among_lists(definition):
        pool = lists.seated
    return [group.name for group in pool if group.name not in record.dealt_lists]


def planned(record: Record, definition: Definition) -> list[str]:
    """By seat, the name of the group that it will be dealt; none where that is left to chance."""
    own = {seat: each.name for seat, each in guest_lists(record).items()}
    with suppress(
        UsageError
    ):  # the files have lost a group that the command line picks, as the deal will say
        if picked_family(definition):
            return seat_groups(definition, record.pick, _chosen(record, definition, own), record.dealt_lists)
    return [""] * len(record.chairs)


def picks(record: Record, definition: Definition) -> tuple[str, ...]:
    """For the deal. `definition` has the guests' lists, which are the record's `dealt_lists`."""
    own = dict(zip(guest_lists(record), record.dealt_lists, strict=True))
    names = with_picks(definition, record.pick, _chosen(record, definition, own))
    if not own or picks_among_lists(definition):
        return names
    # Only one family's picks can leave a seat to chance, so the seats before a guest's are filled in order.
    pool = [group.name for group in list_family(definition).pool]
    spare = (
        name for name in dict.fromkeys([*record.pick, *pool]) if name in pool and name not in own.values()
    )
    lists = [own.get(seat) or next(spare) for seat in range(1, max(own) + 1)]
    return (*(name for name in names if name not in lists), *lists)


def _chosen(record: Record, definition: Definition, own: dict[int, str]) -> list[str | None]:
    offered, own = pickable(record, definition), own if picks_among_lists(definition) else {}
    return [
        own.get(seat) or (chair.group if chair.group in offered else None)
        for seat, chair in enumerate(record.chairs, 1)
    ]
