"""What differs between two moments of a game, and which of that a test's conditions leave unmentioned."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from gamedef.compiled.manifest import NONE, VariableInfo
from gamedef.compiled.world import World
from gamedef.runtime.sight import Sight

Cell = tuple[VariableInfo, int]
"""A variable, and the player or the card that has it."""

_STRING = re.compile(r""""[^"]*"|'[^']*'""")


def contents(world: World, zone: int) -> list[tuple[str, bool]]:
    """The name of each card, and whether it is face down; bottom first, if the zone has an order."""
    cards = [(world.cards[card].name, world.is_face_down(card)) for card in world.in_zone(zone)]
    return cards if world.manifest.zones[zone].ordered else sorted(cards)


def cards_in_play(world: World) -> list[int]:
    return [card for zone in world.manifest.zone_order for card in world.in_zone(zone)]


def cells(world: World) -> Iterator[Cell]:
    """Those of cards that are out of play are left out, and so is whose turn it is."""
    owners = {"game": [0], "player": list(range(world.manifest.players)), "card": cards_in_play(world)}
    for variable in world.manifest.variables:
        if variable.module or (variable.name != "turn" and (variable.is_shown or variable.per == "game")):
            yield from ((variable, owner) for owner in owners[variable.per])


def is_blank(values: list[int]) -> bool:
    return values in ([0], [NONE])


def changed_zones(before: World, after: World) -> list[int]:
    return [zone for zone in after.manifest.zone_order if contents(before, zone) != contents(after, zone)]


def changed_cells(before: World, after: World) -> Iterator[Cell]:
    """A card's variable doesn't count if tables don't show it, or if it is cleared as the card moves."""
    for variable, owner in cells(after):
        if variable.per == "card" and variable.family in after.manifest.showing.unshown:
            continue
        value = after.value(variable, owner)
        has_moved = variable.per == "card" and before.zone_of(owner) != after.zone_of(owner)
        if value != before.value(variable, owner) and not (has_moved and is_blank(value)):
            yield variable, owner


def unmentioned(before: World, after: World, conditions: Iterable[str]) -> list[str]:
    """The zones and variables that changed, though no condition names them."""
    text, manifest = " ".join(_STRING.sub("", each) for each in conditions), after.manifest

    def is_named(name: str, player: int | None) -> bool:
        seats = re.findall(rf"(?:seat\((\d+)\)\.)?\b{re.escape(name)}\b", text)
        return any(player is None or seat in ("", str(player + 1)) for seat in seats)

    found = [
        str(Sight(after).zone_id(zone))
        for zone in changed_zones(before, after)
        if not is_named(manifest.zones[zone].family, manifest.zones[zone].owner)
    ]
    for variable, owner in changed_cells(before, after):
        player = owner if variable.per == "player" else None
        if not is_named(variable.family, player):
            whose = after.cards[owner].name if variable.per == "card" else f"seat {owner + 1}"
            found.append(variable.name if variable.per == "game" else f"{whose}'s {variable.name}")
    return list(dict.fromkeys(found))
