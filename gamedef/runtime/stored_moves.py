"""A move as a save holds it: an action with typed arguments. Neither its label nor any card's number is in it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from gamedef.compiled.events import Chose
from gamedef.compiled.manifest import NONE, Told
from gamedef.runtime.game import State
from gamedef.runtime.pieces import Move, Plain, seat_number
from gamedef.runtime.sight import Sight


class Piece(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An argument that is a card, a zone, a player or a group."""

    card: str | None = None
    """Its name, unless it is picked blind."""
    group: str | None = None
    zone: str | None = None
    seat: int | None = None
    place: int | None = None
    """In an ordered zone; the top is 1."""
    back: str | None = None


class StoredMove(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    seat: int
    action: str
    args: dict[str, Piece | Plain] = {}
    nth: int = 1
    """Among the moves of which all the rest is true, in the order in which their cards are declared."""


def stored_move(state: State, move: Move) -> StoredMove:
    """Of one of its legal moves."""
    number = state.number_of(move)
    described = _described(state, move.action)
    twins = [other for other, each in described.items() if each == described[number]]
    return replace(described[number], nth=twins.index(number) + 1)


def find_stored(state: State, stored: StoredMove) -> Move | None:
    """The legal move that it stands for."""
    wanted = replace(stored, nth=1)
    twins = [number for number, each in _described(state, stored.action).items() if each == wanted]
    return state.move_numbered(twins[stored.nth - 1]) if 1 <= stored.nth <= len(twins) else None


def _described(state: State, action: str) -> dict[int, StoredMove]:
    """The moves of this action by their numbers, in an order that doesn't depend on how the engine lists them."""
    world, choices = state.world, state.game.manifest.choices
    sight, in_zone = Sight(world, world.to_move), cache(world.in_zone)
    offered = [(number, event) for number, event in enumerate(state.offered) if event.choice.name == action]
    offered.sort(key=lambda pair: (choices.index(pair[1].choice), pair[1].args))

    def described(event: Chose) -> StoredMove:
        args = zip(event.choice.params, event.args, strict=True)
        return StoredMove(
            event.player + 1, action, {p.name: _argument(sight, in_zone, p, n) for p, n in args}
        )

    return {number: described(event) for number, event in offered}


def _argument(sight: Sight, in_zone: Callable[[int], list[int]], param: Told, number: int) -> Piece | Plain:
    world, zones = sight.world, sight.manifest.zones
    match param.type.kind:
        case _ if number == NONE:
            return None
        case "player":
            return Piece(seat=number + 1)
        case "group":
            return Piece(group=world.groups[number].name)
        case "zone":
            return Piece(zone=zones[number].name, seat=seat_number(zones[number].owner))
        case "truth":
            return bool(number)
        case "enum" | "label":
            return sight.term(param.type, number).text
        case "card":
            card = sight.by_name(number)
            if not param.by_place:
                return Piece(card.name, card.group)
            zone, cards = zones[world.zone_of(number)], in_zone(world.zone_of(number))
            place = len(cards) - cards.index(number) if zone.ordered else None
            where = Piece(zone=zone.name, seat=seat_number(zone.owner), place=place)
            if sight.sees(number):
                return replace(where, card=card.name, group=card.group)
            return replace(where, back=zone.is_seen_by(sight.player) and world.cards[number].back or None)
    return number
