"""Says zones, cards and values in the words of scripts."""

from __future__ import annotations

import re

from gamedef.checking.changes import Cell
from gamedef.compiled.manifest import NONE, VariableInfo, ZoneInfo
from gamedef.compiled.world import World
from gamedef.definitions.types import Type
from gamedef.runtime.sight import Sight


def string(text: str) -> str | None:
    """Nothing for a text with both kinds of quote, which no script can hold."""
    return next((f"{quote}{text}{quote}" for quote in "\"'" if quote not in text), None)


def word(text: str) -> str | None:
    """A value of a `one_of` field."""
    return text if re.fullmatch(r"[^\W\d]\w*|\d+", text) else string(text)


def named(thing: ZoneInfo | VariableInfo, player: int | None = None) -> str:
    name = f"{thing.family}[{word(thing.member)}]" if thing.member else thing.family
    return name if player is None else f"seat({player + 1}).{name}"


def zone_named(world: World, zone: int) -> str:
    return named(world.manifest.zones[zone], world.manifest.zones[zone].owner)


def _literal(world: World, type: Type, number: int) -> str | None:
    text = Sight(world).term(type, number).text
    match type.kind:
        case _ if number == NONE:
            return "none"
        case "truth":
            return "true" if number else "false"
        case "player":
            return f"seat({number + 1})"
        case "card":
            return string(text) and f"card({string(text)})"
        case "zone":
            return zone_named(world, number)
        case "enum":
            return word(text)
    return text if type.kind == "number" else string(text)


def equality(world: World, subject: str, type: Type, values: list[int]) -> str | None:
    """A condition that the subject has this value."""
    items = [_literal(world, type.single, number) for number in values]
    if None in items:
        return None
    if type.is_list:
        if not items or type.single.kind == "number":
            return f"{subject} == [{', '.join(map(str, items))}]" if items else f"not {subject}"
        among = f"{subject}.name" if type.single.kind == "group" else subject
        members = (f"{item} in {among}" for item in sorted(set(map(str, items))))
        return " and ".join([f"count({subject}) == {len(items)}", *members])
    if type.kind == "truth":
        return subject if values[0] else f"not {subject}"
    return f"{subject}{'.name' if type.kind == 'group' and values != [NONE] else ''} == {items[0]}"


def variable_is(world: World, cell: Cell) -> str | None:
    """Of a variable of the game or of a seat."""
    variable, owner = cell
    subject = named(variable, owner if variable.per == "player" else None)
    return equality(world, subject, variable.type, world.value(variable, owner))


def card_is(world: World, card: int, measure: str, type: Type, values: dict[int, list[int]]) -> str | None:
    """`measure` has `{}` for the card, and `values` has its value for each card of the same zone."""
    zone, name = zone_named(world, world.zone_of(card)), world.cards[card].name
    if len(values) == 1:
        return equality(world, measure.replace("{}", f"first({zone})"), type, values[card])
    test = equality(world, measure.replace("{}", "it"), type, values[card])
    alike = sum(world.cards[each].name == name and value == values[card] for each, value in values.items())
    if not (test and string(name)):
        return None
    cards = f"{zone} where it.name == {string(name)} and {test}"
    return f"any({cards})" if alike == 1 else f"count({cards}) == {alike}"
