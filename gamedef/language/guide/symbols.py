"""The names that the checker knows, each with its type, its help and the place that declares it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from gamedef.definitions import model
from gamedef.definitions.types import CARD, ERROR, NOTHING, Type, list_of
from gamedef.language.checking import builtins, lookup
from gamedef.language.checking.names import Declaration, Names, Scope
from gamedef.language.guide import glossary
from gamedef.language.syntax.nodes import Node
from gamedef.language.typed.operations import ITEM
from gamedef.language.typed.tree import Dispatch, Expr, GameVariable, Read, Variable
from gamedef.source.positions import Span, Text


@dataclass(frozen=True)
class Symbol:
    name: str
    kind: str
    """Such as `zone`, `variable`, `function`, `card` or `keyword`."""
    detail: str = ""
    """Its type, or how it is called."""
    help: str = ""
    span: Span | None = None
    script: str = ""


def local(variable: Variable) -> Symbol:
    place = variable.span if variable.span.source.startswith(variable.name) else None
    return Symbol(variable.name, "local", _told(variable.type), glossary.LOCALS.get(variable.name, ""), place)


def declared(names: Names, name: str, found: Declaration) -> Symbol:
    help = glossary.NAMES.get(name) or glossary.ATTRIBUTES.get(name, "")
    match found:
        case model.Zone() if found in names.built_in.values():
            return Symbol(name, "zone", "a zone", help)
        case model.Zone():
            detail = f"{'a family of zones' if found in names.members else 'a zone'}, seen by {found.seen_by}"
            return Symbol(name, "zone", detail, found.help, found.name.span)
        case GameVariable(declared=model.DeclaredVariable(field=field)):
            type = list_of(found.type) if found in names.members else found.type
            return Symbol(name, "variable", _told(type), field.help, field.name.span)
        case GameVariable():
            return Symbol(name, "variable", _told(found.type), help)
        case model.Option(field=field):
            return Symbol(name, "option", _told(names.field_types[field]), field.help, field.name.span)
        case model.Family():
            return Symbol(name, "group", _told(names.types[name]), "Those that are in play.", found.name.span)
        case model.Side():
            return Symbol(name, "value", "a side", "", found.name.span, found.condition.value)
    function = names.function_of(found, found.signature.span)
    detail = signature(name, function.params[1:], function.returns) if function else ""
    return Symbol(name, "function", detail, "", found.signature.span, found.script.value)


def in_scope(scope: Scope, hint: Type | None) -> Iterator[Symbol]:
    """The likeliest first. Of two with one name, the first is what that name means."""
    names = scope.names
    yield from _values(names, hint.single) if hint else ()
    yield from (local(variable) for variable in reversed(scope.variables.values()) if variable.name)
    for name, found in sorted(
        names.visible(scope.module).items(), key=lambda each: each[0] in names.built_in
    ):
        if lookup.belongs_to(found) in ("", "game") and name.isidentifier():
            yield declared(names, name, found)
    for word in (*(lookup.ABOUT_ME if scope.has_me else ()), *lookup.LISTS, *lookup.CONSTANTS):
        yield Symbol(
            word, "built-in", _told(lookup.name(scope, _word(word), None).type), glossary.NAMES.get(word, "")
        )
    yield from functions()
    yield from (value for enum in names.enums() for value in _values(names, enum))


def functions() -> Iterator[Symbol]:
    for record in (op.record for op in builtins.FUNCTIONS):
        gives = (
            record.gives
            if isinstance(record.gives, Type)
            else "an item"
            if record.gives is ITEM
            else "a list"
        )
        detail = f"{record.name}({', '.join(record.takes)}) gives {gives}"
        yield Symbol(record.name, "function", detail, glossary.FUNCTIONS.get(record.name, ""))
    for name, (_, takes) in builtins.REWRITTEN.items():
        yield Symbol(name, "function", f"{name}({takes})", glossary.FUNCTIONS.get(name, ""))


def attributes(scope: Scope, subject: Expr) -> Iterator[Symbol]:
    """Whatever may follow its dot. That of a list or a zone is each item's."""
    names, item = scope.names, subject.type.single
    item = CARD if item.kind == "zone" else names.types["player"] if item == names.types.get("side") else item
    visible = names.visible(scope.module)
    of_sides = (name for name, found in visible.items() if found in names.members)
    for word in dict.fromkeys([*lookup.attributes_of(scope, item), *of_sides, *glossary.ATTRIBUTES]):
        held, field = names.fields.get(item, {}).get(word), _field(names, item, word)
        if isinstance(held, Dispatch) and field:
            yield Symbol(
                word, "function", signature(word, held.params[2:], held.returns), field.help, field.name.span
            )
            continue
        found = lookup.attribute(scope, subject, _word(word))
        if found.type == ERROR:
            continue
        while found.args and not isinstance(found, Read):  # to what is read of each item
            found = found.args[-1]
        if isinstance(found, Read) and found.source is visible.get(word):
            yield declared(names, word, visible[word])
        else:
            help, span = (field.help, field.name.span) if field else (glossary.ATTRIBUTES.get(word, ""), None)
            yield Symbol(word, "field", _told(lookup.attribute(scope, subject, _word(word)).type), help, span)


def types(names: Names) -> Iterator[Symbol]:
    return (Symbol(name, "type", ", ".join(type.values) or _told(type)) for name, type in names.types.items())


def _values(names: Names, enum: Type) -> Iterator[Symbol]:
    field = next((field for field, type in names.field_types.items() if type.single == enum), None)
    for value in enum.values:
        word = value.replace(" ", "_")
        yield Symbol(
            word if word.isidentifier() or word.isdecimal() else f'"{value}"',
            "value",
            str(enum),
            "",
            field.name.span if field else None,
        )


def _field(names: Names, holder: Type, name: str) -> model.Field | None:
    definition = names.definition
    own = (each.fields for each in definition.families if Type("group", each.each.value) == holder)
    fields = next(own, definition.card_fields if holder == CARD else ())
    return next((field for field in fields if field.name.value == name), None)


def signature(name: str, params: tuple[Variable, ...], returns: Type) -> str:
    """As a `define` is declared, with each type spelled out."""

    def parameter(each: Variable) -> str:
        item = each.type.single.name or each.type.single.kind
        return (
            each.name
            if each.name == item or each.type == ERROR
            else f"{each.name} as {'list of ' * each.type.is_list}{item}"
        )

    call = f"{name}({', '.join(map(parameter, params))})" if params else name
    return call if returns in (NOTHING, ERROR) else f"{call} gives {returns}"


def _told(type: Type) -> str:
    return "" if type == ERROR else str(type)


def _word(word: str) -> Node:
    return Node("name", (), (), Text.typed(word, ""), 0, len(word))
