"""Checks what a game asks its tables to show: `shows`, where zones lie, and actions' questions."""

from __future__ import annotations

from gamedef.definitions import model
from gamedef.definitions.types import CARD, ERROR, PLAYER, ZONE
from gamedef.language.checking.conversions import as_list
from gamedef.language.checking.expressions import from_text
from gamedef.language.checking.names import Names, Scope
from gamedef.language.typed.operations import KernelOp
from gamedef.language.typed.tree import (
    Block,
    Discreet,
    FixedField,
    Function,
    Let,
    Say,
    Variable,
    apply,
    local,
    mentions,
)
from gamedef.source.diagnostics import suggest
from gamedef.source.positions import Text


def figures(names: Names) -> list[Function]:
    """One for each entry of `shows`, which says its value. It takes the player or the card, and nothing else."""
    modules = names.definition.modules
    return [_figure(names, each, module.name) for module in modules for each in module.shows]


def _figure(names: Names, figure: model.Figure, module: str) -> Function:
    name, span = figure.name.value, figure.value.span
    function = names.function(name, span, "check", pure="A shown value")
    me, first = function.params[0], list[Let]()
    scope = Scope.of(names, function, module, has_me=figure.per != "table")
    if figure.per == "player":
        scope = Scope(names, module, me, variables={"player": me}, function=function)
    elif figure.per == "card":
        function.params = (card := Variable("card", CARD, span),)
        scope = scope.inside(card)
        first.append(Let(span, me, apply(KernelOp.HOLDER, PLAYER, span, local(card))))
    value = from_text(scope, figure.value)
    printed = names.fields[CARD].get(name) if figure.per == "card" else None
    if isinstance(printed, FixedField) and value.type not in (printed.type, ERROR):
        message = f"A card's `{name}` is {printed.type}, so {value.type} can't be shown in its place."
        names.mistake("wrong-type", message, span, "Give this another name, and it is shown as well.")
    say: Block = (Say(span, Discreet((as_list(names, value) if value.type == ZONE else value,), span)),)
    function.body = (*first, *say) if mentions(value, me) else say
    return function


def check_placings(names: Names) -> None:
    for module in names.definition.modules:
        zones = {
            key: each for key, each in names.visible(module.name).items() if isinstance(each, model.Zone)
        }
        for zone in module.zones:
            _check_zone(names, zone, zones)
        for action in module.actions:
            if action.tap:
                _zone_named(names, action.tap, zones)
            params = [name.value for name, _ in action.choose]
            for name in (name for name, _ in action.ask if name.value not in params):
                hint = suggest(name.value, params, "Each question is for a parameter under `choose`.")
                names.mistake("unknown-name", f"`{action.name}` chooses no `{name}`.", name.span, hint)


def _zone_named(names: Names, name: Text, zones: dict[str, model.Zone]) -> model.Zone | None:
    if name.value not in zones:
        message = f"There is no zone called `{name}`."
        names.unknown(message, name.value, name.span, zones, "Name one that is under `zones`.")
    return zones.get(name.value)


def _check_zone(names: Names, zone: model.Zone, zones: dict[str, model.Zone]) -> None:
    fields = ["name", *(field.name.value for field in names.definition.card_fields)]
    for text in (text for text in zone.sort if text.value not in fields):
        hint = "Sort by fields declared under `card`."
        names.unknown(f"A card has no field `{text}`.", text.value, text.span, fields, hint)
    name = zone.under or zone.beside
    if not name or not (other := _zone_named(names, name, zones)):
        return
    if zone.under and zone.beside:
        message, hint = "A zone can't lie both `under` one zone and `beside` another.", "Keep one of them."
    elif other.under or other.beside:
        message, hint = f"`{name}` itself lies by a zone.", "Name one that has a place of its own."
    elif other.per_player and not zone.per_player:
        message, hint = f"Every seat has a `{name}`, but `{zone.name}` is shared.", "Name a shared zone."
    elif other in names.members and names.members.get(zone) != names.members[other]:
        message, hint = f"There are several of `{name}`.", f"Give `{zone.name}` the same `count` or `per`."
    else:
        return
    names.mistake("bad-value", message, name.span, hint)
