"""Enters what the YAML declares into the table of names: types, fields, zones, variables."""

from __future__ import annotations

import re
from collections.abc import Sequence

from gamedef.definitions import model
from gamedef.definitions.model import all_fields, all_kinds
from gamedef.definitions.types import CARD, ERROR, LABEL, NOTHING, PLAYER, SCRIPT, TRUTH, Type, list_of
from gamedef.kernel.subset.constants import NONE
from gamedef.language.checking.families import members_of
from gamedef.language.checking.names import Declaration, Names
from gamedef.language.checking.pieces import declare_pieces
from gamedef.language.checking.sides import declare_sides
from gamedef.language.checking.turns import declare_turn
from gamedef.language.typed.tree import Dispatch, FixedField, GameVariable, Variable
from gamedef.source.positions import Text

RESERVED = frozenset(
    "act and break choose continue draw elif else end flip for if in let may move not or proceed repeat "
    "return run say secretly show shuffle swap take where while".split()
)
"""Words that start a statement or join an expression, and so can't stand alone as a name."""


def declare(names: Names, effects_last: bool) -> tuple[list[model.Zone], list[GameVariable]]:
    definition = names.definition
    for family in definition.families:
        group = Type("group", family.each.value)
        names.types[family.each.value] = group
        names.types[family.name.value] = list_of(group)
    _declare_types(names)
    names.fields[CARD] = _fields(names, CARD, definition.card_fields, all_kinds(definition))
    for family in definition.families:
        group = names.types[family.each.value]
        names.fields[group] = _fields(names, group, family.fields, family.pool)

    out_of_play = model.Zone(Text("out_of_play", definition.span), seen_by="nobody", ordered=False)
    variables = [
        GameVariable("turn", PLAYER, "game", (NONE,)),
        GameVariable("next_turn", PLAYER, "game", (NONE,)),
        GameVariable("clockwise", TRUTH, "game", (1,)),
        GameVariable("eliminated", TRUTH, "player", (0,)),
    ]
    names.built_in = {"out_of_play": out_of_play, **{stored.name: stored for stored in variables}}
    zones = [out_of_play]
    for module in definition.modules:
        own = [_game_variable(names, variable) for variable in module.variables]
        names.members |= {zone: found for zone in module.zones if (found := members_of(names, zone))}
        names.members |= {
            each: found for each in own if each.declared and (found := members_of(names, each.declared))
        }
        entries: list[tuple[Text, Declaration]] = [
            *((side.name, side) for side in definition.sides if module is definition.modules[0]),
            *((family.name, family) for family in definition.families if module is definition.modules[0]),
            *((option.field.name, option) for option in module.options),
            *((zone.name, zone) for zone in module.zones),
            *((variable.field.name, stored) for variable, stored in zip(module.variables, own, strict=True)),
            *((define_name(define), define) for define in module.defines),
        ]
        names.modules[module.name] = _table(names, entries)
        _refuse_built_in_hooks(names, module)
        zones += module.zones
        variables += own
    variables += declare_pieces(names)
    declare_turn(names, variables, effects_last)
    return zones, variables


def define_name(define: model.Define) -> Text:
    found = re.match(r"\s*(\w*)", define.signature.value)
    assert found is not None
    return define.signature.part(*found.span(1))


def _refuse_built_in_hooks(names: Names, module: model.Module) -> None:
    """An ability that named one could mean either."""
    for name in (*(action.name for action in module.actions), *map(define_name, module.defines)):
        if name.value in ("turn", "wins"):
            hint = f"Choose another name, such as `my_{name}`, here and wherever it is used."
            names.mistake("reserved-word", f"`{name}` is a hook that every game has.", name.span, hint)


def _table(names: Names, entries: list[tuple[Text, Declaration]]) -> dict[str, Declaration]:
    table: dict[str, Declaration] = {}
    places: dict[str, Text] = {}
    for name, declared in entries:
        after_dot = getattr(declared, "per_player", False) or getattr(declared, "per", "game") != "game"
        if name.value in table:
            hint = f"The other is on line {places[name.value].span.line}. Rename one of them."
            names.mistake("duplicate-name", f"Two things are called `{name}`.", name.span, hint)
            continue
        if name.value in RESERVED and (not after_dot or isinstance(declared, model.Family)):
            names.mistake(
                "reserved-word", f"`{name}` is a word of the language.", name.span, "Choose another name."
            )
        table[name.value], places[name.value] = declared, name
    return table


def _declare_types(names: Names) -> None:
    """Each `one_of` makes a type named after its field. Fields with the same values share the type."""
    definition = names.definition
    fields = all_fields(definition)
    for module in definition.modules:
        fields += [option.field for option in module.options]
        fields += [variable.field for variable in module.variables]
    # What a pack adds to one field, those that shared its type get too.
    widened = {field.one_of[: -field.added_values]: field.one_of for field in fields if field.added_values}
    for field in fields:
        if field.one_of:
            values = widened.get(field.one_of, field.one_of)
            known = [enum for enum in names.enums() if enum.values == values]
            names.field_types[field] = known[0] if known else Type("enum", field.name.value, values)
            names.types.setdefault(field.name.value, names.field_types[field])
    declare_sides(names)
    items = dict(names.field_types)
    for field in fields:
        if field.type.value != "script":
            item = items.get(field) or names.type_named(field.type.value, field.type.span)
            names.field_types[field] = list_of(item) if field.is_list else item


def _fields(
    names: Names, subject: Type, fields: Sequence[model.Field], holders: Sequence[model.Card | model.Group]
) -> dict[str, FixedField | Dispatch]:
    of_cards = subject == CARD
    called = {holder: (names.label(holder.name),) for holder in holders}
    found: dict[str, FixedField | Dispatch] = {"name": FixedField("name", LABEL, of_cards, called)}
    for field in fields:
        name, span = field.name.value, field.name.span
        if field.type.value == "script":
            taken = [
                names.parameter(node) for text in field.takes if (node := names.parse(text, "parameter"))
            ]
            gives = field.gives and names.parse(field.gives, "type")
            returns = names.type_from(gives) if gives else ERROR if field.gives else NOTHING
            params = (Variable("me", PLAYER, span), Variable("this", subject, span), *taken)
            held = {holder: (0 if holder.fields.get(name) else NONE,) for holder in holders}
            found[name] = Dispatch(
                name, of_cards, params, returns, presence=FixedField(name, SCRIPT, of_cards, held)
            )
        else:
            type = names.field_types[field]
            values = {holder: names.encode(holder.fields.get(name), type, holder.span) for holder in holders}
            found[name] = FixedField(name, type, of_cards, values)
    return found


def _game_variable(names: Names, variable: model.DeclaredVariable) -> GameVariable:
    field = variable.field
    name, span = field.name.value, field.name.span
    type = names.field_types.get(field) or names.type_named(field.type.value, field.type.span)
    if type.is_list and variable.per == "card":
        names.mistake("wrong-type", "A variable on cards can't be a list.", span, "Use a zone, or a number.")
    is_bounded = None not in (field.min, field.max)
    countable = is_bounded or type.kind in ("truth", "enum", "player", "card", "error")
    if variable.seen_by != "everyone" and (type.is_list or not countable):
        hint = "Bots must guess its value: give it `min` and `max`, or `one_of`. Keep secret cards in a zone."
        names.mistake("wrong-type", f"The secret `{name}` needs a fixed set of values.", span, hint)
    start = names.encode(field.default, type, span)
    return GameVariable(name, type, variable.per, start, variable.seen_by, field.min, field.max, variable)
