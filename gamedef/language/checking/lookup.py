"""Resolves a bare name or an attribute to what it stands for."""

from __future__ import annotations

from gamedef.definitions import model
from gamedef.definitions.types import (
    ABSENT,
    CARD,
    CARDS,
    ERROR,
    NOTHING,
    NUMBER,
    PLAYER,
    PLAYERS,
    TRUTH,
    ZONE,
    Type,
    list_of,
)
from gamedef.kernel.subset.constants import NONE
from gamedef.language.checking import families, sides
from gamedef.language.checking.card_text import text_of
from gamedef.language.checking.conversions import as_list, as_value, convert, failed
from gamedef.language.checking.names import Declaration, Scope
from gamedef.language.checking.pieces import without_tokens
from gamedef.language.checking.silence import silenced
from gamedef.language.syntax.nodes import Node
from gamedef.language.typed.operations import OPS, KernelOp, ListOp, Op
from gamedef.language.typed.tree import (
    Call,
    Dispatch,
    Expr,
    FixedField,
    Function,
    GameVariable,
    OpenOption,
    Read,
    Variable,
    apply,
    const,
    literal,
    local,
    mapping,
)
from gamedef.source.diagnostics import rewrite
from gamedef.source.nodes import fold
from gamedef.source.positions import Span

CONSTANTS = {"true": (TRUTH, 1), "false": (TRUTH, 0), "none": (ABSENT, NONE)}
LISTS: dict[str, tuple[Op, Type]] = {
    "players": (ListOp.PLAYERS, PLAYERS),
    "cards": (KernelOp.DECLARED_CARDS, CARDS),
}
ABOUT_ME = {"me": None, "opponents": ListOp.OPPONENTS, "neighbors": ListOp.NEIGHBORS}
ATTRIBUTES = {
    (subject.kind, op.record.name): (op, op.record.gives)
    for op in OPS
    for subject in op.record.takes.values()
    if op.record.is_attribute and isinstance(subject, Type) and isinstance(op.record.gives, Type)
}

_ELSEWHERE = {
    "it": "`it` is the item being tested after `where`. After `for p in ...` or `choose c in ...`, use that name.",
    "this": "`this` is the card or group whose own script or ability is running.",
    "actor": "`actor` is known only in an ability.",
    "value": "`value` is known only in an ability that has `modify`.",
}


def enum_value(hint: Type | None, text: str, span: Span) -> Expr | None:
    enum = hint.item if hint and hint.is_list else hint
    if enum is None or enum.kind != "enum":
        return None
    spellings = [fold(value).replace(" ", "_") for value in enum.values]
    wanted = fold(text).replace(" ", "_")
    return const(enum, span, spellings.index(wanted)) if wanted in spellings else None


def name(scope: Scope, node: Node, hint: Type | None) -> Expr:
    names, word, span = scope.names, node.source, node.span
    variable, declared = scope.variables.get(word), names.find(word, scope.module)
    value = enum_value(hint, word, span)
    if variable and not (value and variable.type != value.type):
        return local(variable, span)
    if value:
        return value
    if declared:
        return _declared(scope, declared, node)
    values = [each for enum in names.enums() if (each := enum_value(enum, word, span))]
    if word in CONSTANTS:
        return const(CONSTANTS[word][0], span, CONSTANTS[word][1])
    if word in LISTS:
        found = apply(*LISTS[word], span)
        return without_tokens(names, found) if found.type == CARDS else found
    if word in ABOUT_ME:
        me, op = who_am_i(scope, span), ABOUT_ME[word]
        return me if op is None else failed(me) or apply(op, PLAYERS, span, me)
    if len(values) == 1 or (values and hint == ERROR):
        return values[0]
    if values:
        sorts = " or ".join(str(value.type) for value in values)
        return names.mistake(
            "ambiguous-name", f"`{word}` could be {sorts}.", span, "Compare it with a field."
        )
    is_any_value = any(enum_value(type, word, span) for type in names.types.values())
    if hint == ERROR and word not in _ELSEWHERE and is_any_value:
        return const(ERROR, span, 0)
    known = [*scope.variables, *names.visible(scope.module), *CONSTANTS, *LISTS, *ABOUT_ME]
    known += [value for enum in names.enums() for value in enum.values]
    advice = _ELSEWHERE.get(word, "Declare it, or put it in quotes if it is text.")
    if word in names.fields[CARD]:
        advice = f"Say whose: `it.{word}`, `card.{word}`."
    elif hint and hint.kind == "enum":
        advice = f"{str(hint).capitalize()} is one of: {', '.join(hint.values)}."
    nearby = () if word in _ELSEWHERE or word in names.fields[CARD] else known
    return scope.names.unknown(f"Nothing here is called `{word}`.", word, span, nearby, advice)


def who_am_i(scope: Scope, span: Span) -> Expr:
    if scope.has_me:
        return local(scope.me, span)
    hint = "Put this inside `take turns`, or name a player, as in `for p in players`."
    if "it" in scope.variables and scope.variables["it"].type == PLAYER:
        hint = "For each of the players, write `it`."
    return scope.names.mistake("no-player", "It is nobody's turn here, so there is no `me`.", span, hint)


def _declared(scope: Scope, declared: Declaration, node: Node) -> Expr:
    names, word, span = scope.names, node.source, node.span
    names.used.add(declared)
    match declared:
        case model.Zone(per_player=False) | GameVariable(per="game"):
            return families.read(names, declared, span)
        case model.Side():
            return sides.named(scope.names, declared, span)
        case model.Zone() | GameVariable():
            per = belongs_to(declared)
            owner = "me" if per == "player" else "card"
            hint = f"Say whose: `{owner}.{word}`."
            if scope.has_me if per == "player" else owner in scope.variables:
                hint = rewrite(hint, span, f"{owner}.{word}")
            return names.mistake("whose", f"Each {per} has their own `{word}`.", span, hint)
        case model.Option(open_as=int() as number):
            return OpenOption(names.field_types[declared.field], span, (), number, declared.field)
        case model.Option():
            type = names.field_types[declared.field]
            return literal(type, span, names.encode(declared.value, type, span))
        case model.Family():
            index = const(NUMBER, span, names.definition.families.index(declared))
            return apply(ListOp.GROUPS, list_of(Type("group", declared.each.value)), span, index)
    function = names.function_of(declared, span)
    if function is None:
        return const(ERROR, span, 0)
    if len(function.params) > 1:
        return wrong_arguments(scope, word, [param.name for param in function.params[1:]], node)
    return Call(result_of(scope, function), span, (local(scope.me, span),), function)


def callable_named(scope: Scope, node: Node) -> Function | Expr | None:
    """The `define` of this name, a stand-in for one with a mistake, or nothing if the name is free."""
    declared = scope.names.find(node.source, scope.module)
    if not isinstance(declared, model.Define):
        return None
    scope.names.used.add(declared)
    return scope.names.function_of(declared, node.span) or const(ERROR, node.span, 0)


def result_of(scope: Scope, target: Function | Dispatch) -> Type:
    """A function that calls itself is taken to give what it has given so far."""
    if isinstance(target, Function) and target in scope.names.unfinished:
        scope.names.guessed.add(target)
        if target.returns == ABSENT:
            target.returns = NUMBER
    return target.returns


def wrong_arguments(scope: Scope, name: str, wanted: list[str], node: Node) -> Expr:
    amount = {0: "no values", 1: "one value"}.get(len(wanted), f"{len(wanted)} values")
    hint = f"Write `{name}({', '.join(wanted)})`." if wanted else f"Write just `{name}`."
    if node.kind == "call" and not wanted:
        hint = rewrite(hint, node.span, node.children[0].span.source)
    return scope.names.mistake("wrong-arguments", f"`{name}` takes {amount}.", node.span, hint)


def mapped(scope: Scope, source: Expr, variable: Variable, body: Expr, span: Span) -> Expr:
    body = as_value(scope.names, as_list(scope.names, body) if body.type == ZONE else body)
    return failed(source, body) or mapping(source, variable, body, span)


def _of_side(scope: Scope, subject: Expr, word: str, span: Span) -> Expr | None:
    """A player's `side`, or a zone or variable that each side has."""
    names, declared = scope.names, scope.names.find(word, scope.module)
    side = sides.side_of(names, subject, span) if subject.type == PLAYER and names.side else subject
    if not sides.is_side(names, side):
        return None
    if isinstance(declared, families.Owned):
        members = names.members.get(declared)
        if members and members.index == side.type:
            names.used.add(declared)
            return families.member(names, families.read(names, declared, span), side, span)
    return side if word == "side" and side is not subject else None


def attribute(scope: Scope, subject: Expr, node: Node, whole: Node | None = None) -> Expr:
    """`node` is the name after the dot, and `whole` has the subject as it was written too."""
    names, word = scope.names, node.source
    span = Span(node.span.file, min(subject.span.start, node.span.start), node.span.end)
    if subject.type == ERROR:
        return subject
    if found := _of_side(scope, subject, word, span):
        return found
    if subject.type.is_list or subject.type == ZONE or sides.is_side(names, subject):
        source = as_list(names, subject)
        if word == "cards" and subject.type.single == ZONE and word not in names.fields[CARD]:
            return convert(names, subject, CARDS)
        if word in ("count", "size", "length", "top") and word not in names.fields[CARD]:
            written = whole.children[0] if whole else subject
            better = f"{'top' if word == 'top' else 'count'}({written.span.source})"
            hint = f"Write `{better}`."
            hint = rewrite(hint, whole.span, better) if whole else hint
            return names.mistake("unknown-name", f"A list has no `{word}`.", node.span, hint)
        each = Variable("it", source.type.item, subject.span)
        return mapped(scope, source, each, attribute(scope, local(each), node), span)
    kind = subject.type.kind
    field = names.fields.get(subject.type, {}).get(word)
    declared = names.find(word, scope.module)
    if isinstance(declared, model.Zone | GameVariable) and belongs_to(declared) == kind:
        if not (field and declared in names.built_in.values()):
            names.used.add(declared)
            return families.read(names, declared, span, subject)
    if isinstance(field, FixedField):
        names.used.add(field)
        return Read(field.type, span, (subject,), field)
    if isinstance(field, Dispatch):
        names.used.add(field)
        if field.returns == NOTHING and field.presence:
            return Read(field.presence.type, span, (subject,), field.presence)
        if len(field.params) > 2:
            return wrong_arguments(scope, word, [param.name for param in field.params[2:]], node)
        return Call(field.returns, span, (local(scope.me, span), subject), field)
    if word in (groups := _families_of(scope, kind)):
        op = KernelOp.CARD_GROUP if kind == "card" else KernelOp.PLAYER_GROUP
        return apply(op, Type("group", word), span, subject, const(NUMBER, span, groups[word]))
    if (kind, word) == ("card", "text"):
        return text_of(names, subject, span)
    if (kind, word) in ATTRIBUTES:
        found = apply(*ATTRIBUTES[kind, word], span, subject)
        return without_tokens(names, found) if found.type == CARDS else found
    if (kind, word) == ("card", "silenced"):
        return silenced(names, subject, span)
    known = attributes_of(scope, subject.type)
    advice = f"It has: {', '.join(known)}." if known else "Only cards, players and groups have attributes."
    if declared and belongs_to(declared) == "game":
        known, advice = [], f"`{word}` is shared: write it without anything before it."
    return scope.names.unknown(
        f"{str(subject.type).capitalize()} has no `{word}`.", word, node.span, known, advice
    )


def attributes_of(scope: Scope, type: Type) -> list[str]:
    names, kind = scope.names, type.kind
    known = [
        *names.fields.get(type, {}),
        *_families_of(scope, kind),
        *(name for of, name in ATTRIBUTES if of == kind),
    ]
    return known + [key for key, value in names.visible(scope.module).items() if belongs_to(value) == kind]


def _families_of(scope: Scope, kind: str) -> dict[str, int]:
    """Those of which a card or a player can have a group."""
    return {
        family.each.value: index
        for index, family in enumerate(scope.names.definition.families)
        if kind == "card" or (kind == "player" and family.per_player)
    }


def belongs_to(declared: Declaration) -> str:
    match declared:
        case model.Zone():
            return "player" if declared.per_player else "game"
        case GameVariable():
            return declared.per
    return ""
