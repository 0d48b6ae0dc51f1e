"""A moment of a game in the terms of a test's `given`, and the same with some of it left out."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from gamedef.checking.changes import Cell, cells, contents, is_blank
from gamedef.compiled.manifest import NONE
from gamedef.compiled.world import World
from gamedef.definitions import model
from gamedef.runtime.sight import Sight
from gamedef.source.positions import Text
from gamedef.starters.yaml_text import Data

Detail = tuple[str, int] | Cell
"""What can be left out: `("zone", n)`, `("card", n)` or a variable."""


@dataclass(frozen=True)
class Position:
    world: World
    zones: dict[int, list[int]]
    variables: list[Cell]

    @classmethod
    def of(cls, world: World, deals: Sequence[World], used: Collection[int]) -> Position:
        """The cards of these zones, and all in which it differs from any of these tables, as set up."""
        variables = [
            (variable, owner)
            for variable, owner in cells(world)
            if any(deal.value(variable, owner) != world.value(variable, owner) for deal in deals)
            or (variable.per == "card" and not is_blank(world.value(variable, owner)))
        ]
        marked = {world.zone_of(owner) for variable, owner in variables if variable.per == "card"}
        marked.update(zone for zone in used if world.in_zone(zone))
        zones = {
            zone: world.in_zone(zone)
            for zone in world.manifest.zone_order
            if zone in marked or any(contents(deal, zone) != contents(world, zone) for deal in deals)
        }
        return cls(world, zones, variables)

    def without(self, details: Collection[Detail]) -> Position:
        gone = set(details)
        zones = {
            zone: [card for card in cards if ("card", card) not in gone]
            for zone, cards in self.zones.items()
            if ("zone", zone) not in gone
        }
        kept = {card for cards in zones.values() for card in cards}
        variables = [
            (variable, owner)
            for variable, owner in self.variables
            if (variable, owner) not in gone and (variable.per != "card" or owner in kept)
        ]
        return replace(self, zones=zones, variables=variables)

    def as_data(self) -> dict[str, Data]:
        """What stands under `given`: the shared things first."""
        manifest = self.world.manifest
        holders: dict[int | None, dict[str, Data]] = {each: {} for each in (None, *range(manifest.players))}
        for zone, cards in self.zones.items():
            info = manifest.zones[zone]
            holders[info.owner][info.name] = [self._listed(card, info.owner) for card in cards]
        for variable, owner in self.variables:
            if variable.per != "card":
                player = owner if variable.per == "player" else None
                holders[player][variable.name] = self._value((variable, owner), player)
        shared = holders.pop(None)
        return shared | {f"seat {(player or 0) + 1}": own for player, own in holders.items() if own}

    def as_given(self) -> list[model.Given]:
        """As reading `as_data` from a file would give it."""
        return list(_given(self.as_data(), None))

    def _listed(self, card: int, player: int | None) -> Data:
        world, name = self.world, self._name(card, player)
        marks = {
            variable.name: self._value((variable, card), None)
            for variable, owner in self.variables
            if variable.per == "card" and owner == card
        }
        name = name if card in world.declared_cards else f"copy of {name}"
        name += (
            f" showing {marks.pop('face')}"
            if world.cards[card].faces and marks.get("face", "none") != "none"
            else ""
        )
        name += " face down" if world.is_face_down(card) else ""
        return {name: marks} if marks else name

    def _name(self, card: int, player: int | None) -> str:
        """With its group only where that is needed."""
        world, kind = self.world, self.world.cards[card]
        name = kind.name.casefold()
        namesakes = [each for each in set(world.declared_cards.values()) if each.name.casefold() == name]
        own = (
            [] if player is None else [world.manifest.pool.index(group) for group in world.groups_of(player)]
        )
        meant = [each for each in namesakes if each.group in own] or namesakes
        return kind.name if {each.path for each in meant} == {kind.path} else Sight(world).full_name(card)

    def _value(self, cell: Cell, player: int | None) -> Data:
        type = cell[0].type

        def written(number: int) -> str:
            if type.single.kind == "card" and number != NONE:
                return self._name(number, player)
            if type.single.kind == "truth":
                return "true" if number else "false"
            text = Sight(self.world).term(type.single, number).text
            return text.removeprefix("the ") if type.single.kind == "zone" else text

        values = self.world.value(*cell)
        return [written(number) for number in values] if type.is_list else written(values[0])


def _given(data: dict[str, Data], owner: Text | None) -> Iterator[model.Given]:
    def text(value: Data) -> Text:
        return Text.typed(next(iter(value)) if isinstance(value, dict) else str(value), "a test")

    for name, value in data.items():
        if isinstance(value, dict):
            yield from _given(value, text(name))
        elif isinstance(value, str):
            yield model.Given(owner, text(name), text(value))
        else:
            yield model.Given(owner, text(name), cards := tuple(map(text, value)))
            for card, item in zip(cards, value, strict=True):
                marks = item[card.value] if isinstance(item, dict) else {}
                assert isinstance(marks, dict)
                yield from _given(marks, card)
