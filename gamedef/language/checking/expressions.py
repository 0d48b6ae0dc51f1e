"""Checks expressions: a syntax node in, a typed expression out. A mistake gives one of type ERROR."""

from __future__ import annotations

import re

from gamedef.definitions.model import Side
from gamedef.definitions.types import (
    ABSENT,
    CARDS,
    ERROR,
    LABEL,
    MAX_NUMBER,
    NUMBER,
    NUMBERS,
    SUBSETS,
    TRUTH,
    ZONE,
    Type,
    list_of,
)
from gamedef.language.analysis.copies import kinds_named, with_every_copy
from gamedef.language.checking import builtins, families, lookup
from gamedef.language.checking.card_text import says
from gamedef.language.checking.conversions import (
    as_list,
    as_truth,
    as_value,
    convert,
    failed,
    mismatch,
    negate,
    unify,
)
from gamedef.language.checking.names import Scope
from gamedef.language.checking.ranges import range_ends
from gamedef.language.syntax.nodes import Node
from gamedef.language.syntax.parser import split_template
from gamedef.language.typed.operations import OPERATORS, KernelOp, ListOp, ValueOp
from gamedef.language.typed.tree import (
    Call,
    Const,
    Dispatch,
    Expr,
    Function,
    Quoted,
    Template,
    Variable,
    among,
    apply,
    const,
    index_type,
    local,
    where,
)
from gamedef.source.positions import Text


def check(scope: Scope, node: Node, hint: Type | None = None) -> Expr:
    """`hint` is the type that the surroundings expect; it only helps to read bare enum values."""
    names, span, children = scope.names, node.span, node.children
    if names.onlooker:
        names.onlooker(scope, node, hint)
    match node.kind:
        case "expression" | "parentheses":
            return check(scope, children[0], hint)
        case "name":
            return lookup.name(scope, node, hint)
        case "number" | "string":
            return _literal(scope, node, hint)
        case "attribute":
            return lookup.attribute(scope, check(scope, children[0]), children[1], node)
        case "index":
            return _index(scope, node)
        case "call":
            return _call(scope, node)
        case "list":
            if not children:
                return apply(ListOp.LITERAL, hint if hint and hint.is_list else list_of(ABSENT), span)
            items, type = unify(names, _together(scope, children, hint and hint.item))
            if type.is_list:
                return mismatch(names, items[0], "a single item", "Join lists with `+`.")
            return apply(ListOp.LITERAL, list_of(type), span, *items)
        case "where":
            source = as_list(names, check(scope, children[0], hint), or_subsets=True)
            return filtered(scope, source, Variable("it", source.type.item, span), children[1], node)
        case "map":
            variable, source = loop(scope, children[1], or_subsets=True)
            return lookup.mapped(scope, source, variable, check(scope.inside(variable), children[0]), span)
        case "ternary":
            condition = expect(scope, children[1], TRUTH)
            sides, type = unify(names, _together(scope, (children[0], children[2]), hint))
            return apply(ListOp.IF if type.is_list else ValueOp.IF, type, span, condition, *sides)
        case "or" | "and":
            op = ValueOp.AND if node.kind == "and" else ValueOp.OR
            return apply(op, TRUTH, span, *(expect(scope, child, TRUTH) for child in children))
        case "not":
            return apply(ValueOp.NOT, TRUTH, span, expect(scope, children[0], TRUTH))
        case "comparison":
            return _compare(scope, node)
        case "member":
            found = _member(scope, node)
            return negate(found) if "not" in node.words else found
        case "range":
            return apply(
                ListOp.RANGE,
                NUMBERS,
                span,
                *(expect(scope, child, NUMBER) for child in range_ends(names, node)),
            )
        case "negative":
            value = expect(scope, children[0], NUMBER)
            if isinstance(value, Const) and value.value >= 0:
                return const(value.type, span, -value.value)
            return apply(ValueOp.SUBTRACT, NUMBER, span, const(NUMBER, span, 0), value)
        case "arithmetic":
            return arithmetic(scope, node.words[0], check(scope, children[0], hint), children[1], node)
    raise AssertionError(node.kind)


def expect(scope: Scope, node: Node, wanted: Type) -> Expr:
    return convert(scope.names, check(scope, node, wanted), wanted)


def from_text(scope: Scope, text: Text, wanted: Type | None = None, or_subsets: bool = False) -> Expr:
    node = scope.names.parse(text, "expression")
    if node is None:
        return const(ERROR, text.span, 0)
    if wanted:
        return expect(scope, node, wanted)
    found = check(scope, node)
    return found if or_subsets and found.type == SUBSETS else as_value(scope.names, found)


def template(scope: Scope, text: Text, is_label: bool = False) -> Template:
    """A zone shows its cards; in the label of a move, its name."""
    pieces = []
    with scope.names.report.catching():
        pieces = split_template(text)

    def shown(piece: Text) -> Expr:
        value = from_text(scope, piece)
        return as_list(scope.names, value) if value.type == ZONE and not is_label else value

    return Template(tuple(piece if isinstance(piece, str) else shown(piece) for piece in pieces), text.span)


def loop(scope: Scope, node: Node, or_subsets: bool = False) -> tuple[Variable, Expr]:
    """`name in LIST [where CONDITION]`: the variable, and the list with its filter applied."""
    name = node.children[0]
    source = as_list(scope.names, check(scope, node.children[1]), or_subsets)
    if condition := node.part("filter"):
        source = filtered(scope, source, Variable(name.source, source.type.item, name.span), condition, node)
    return Variable(name.source, source.type.item, name.span), source


def filtered(scope: Scope, source: Expr, variable: Variable, filter: Node, node: Node) -> Expr:
    condition = as_truth(scope.names, check(scope.inside(variable), filter.children[0]))
    return where(source, variable, condition, node.span)


def arithmetic(scope: Scope, symbol: str, left: Expr, right: Node, node: Node) -> Expr:
    names = scope.names
    if symbol in "+-" and (left.type.is_list or left.type == ZONE):
        left = as_list(names, left)
        other = as_value(names, check(scope, right, left.type))
        if left.type.item == ABSENT:
            left = convert(names, left, CARDS if other.type == ZONE else list_of(other.type))
        other = convert(names, other, left.type)
        if symbol == "+":
            return failed(left, other) or apply(ListOp.JOIN, left.type, node.span, left, other)
        return failed(left, other) or among(left, other, node.span, is_in=False)
    left = convert(names, left, NUMBER)
    other = check(scope, right) if left.type == ERROR else expect(scope, right, NUMBER)
    return failed(left, other) or apply(OPERATORS[symbol], NUMBER, node.span, left, other)


def _index(scope: Scope, node: Node) -> Expr:
    family = check(scope, node.children[0])
    if type := index_type(family):
        return families.member(scope.names, family, check(scope, node.children[1], type), node.span)
    hint = "Square brackets pick from a family of zones or variables. For a list, write `nth(LIST, n)`."
    return mismatch(scope.names, family, "a family", hint)


def _plain_text(scope: Scope, text: Text) -> str:
    """A doubled brace is a brace. Those round a word that means nothing here, such as `{T}`, stand as they are."""

    def read(found: re.Match[str]) -> str:
        word, is_call = found.groups()
        if word is None:
            return found[0][0]
        is_built_in = word in lookup.ABOUT_ME or word in lookup.LISTS
        if is_call or is_built_in or word in scope.variables or scope.names.find(word, scope.module):
            message = "Braces are filled in only in a `say`, a `why` or a `label`."
            hint = f'Put the words there, as in `say "{text}"`. For the braces themselves, write `{{{found[0]}}}`.'
            scope.names.mistake("plain-braces", message, text.at(*found.span()), hint)
        return found[0]

    return re.sub(r"\{\{|\}\}|\{ *([^\W\d]\w*)(\(?)[^{}]*\}", read, text.value)


def _literal(scope: Scope, node: Node, hint: Type | None) -> Expr:
    text = node.source if node.kind == "number" else node.unquoted().value
    if value := lookup.enum_value(hint, text, node.span):
        return value
    if node.kind == "string":
        text = _plain_text(scope, node.unquoted())
        return lookup.enum_value(hint, text, node.span) or Quoted(
            LABEL, node.span, (), scope.names.label(text)
        )
    if len(text) > 12 or int(text) > MAX_NUMBER:
        advice = f"Numbers run from -{MAX_NUMBER:,} to {MAX_NUMBER:,}."
        return scope.names.mistake("number-range", "This number is too large.", node.span, advice)
    return const(NUMBER, node.span, int(text))


def _takes_hint(scope: Scope, node: Node) -> bool:
    if node.kind == "name":
        declared = scope.names.find(node.source, scope.module)
        return node.source not in scope.variables and (not declared or isinstance(declared, Side))
    return node.kind in ("number", "string") or (node.kind == "list" and not node.children)


def _together(scope: Scope, nodes: tuple[Node, ...], hint: Type | None) -> list[Expr]:
    """Checks values that must share a type, the ones that can stand alone first."""
    done: dict[Node, Expr] = {}
    for node in sorted(nodes, key=lambda node: _takes_hint(scope, node)):
        done[node] = check(scope, node, hint)
        if hint is None or hint == ERROR and done[node].type != ABSENT:
            hint = done[node].type
    return [done[node] for node in nodes]


def _compare(scope: Scope, node: Node) -> Expr:
    names, symbol = scope.names, node.words[0]
    sides = _together(scope, node.children, None)
    if NUMBER in (sides[0].type, sides[1].type):
        for side in sides:
            if side.type == ZONE or side.type.is_list:
                return convert(names, side, NUMBER)
    (left, right), type = unify(names, sides)
    if type == ERROR:
        return const(ERROR, node.span, 0)
    if type.is_list and (type.item == NUMBER or type.item.kind == "enum"):
        left = apply(KernelOp.COMPARE_LISTS, NUMBER, node.span, left, right)
        right, type = const(NUMBER, node.span, 0), NUMBER
    if type.is_list:
        return mismatch(names, left, "a single value", "Compare `count(...)`, or use `in`, `any` or `all`.")
    if symbol not in ("==", "!="):
        if type != NUMBER and type.kind != "enum":
            return mismatch(
                names, left, "a number or a rank", "Only those have an order. Compare one of its fields."
            )
        return apply(OPERATORS[symbol], TRUTH, node.span, left, right)
    same: Expr = apply(ValueOp.EQUAL, TRUTH, node.span, left, right)
    for one, other in ((left, right), (right, left)):
        if kinds := kinds_named(one):
            same = apply(ValueOp.IN, TRUTH, node.span, other, kinds)
    return same if symbol == "==" else apply(ValueOp.NOT, TRUTH, node.span, same)


def _member(scope: Scope, node: Node) -> Expr:
    names, (first, second) = scope.names, node.children
    if _takes_hint(scope, first):
        items = check(scope, second)
        if first.kind == "string" and (test := says(names, items, first.unquoted().value, node.span)):
            return test
        items = as_list(names, items)
        item = check(scope, first, items.type.item)
    else:
        item = check(scope, first)
        items = as_list(names, check(scope, second, list_of(item.type)))
    if item.type.is_list or (item.type == ZONE and items.type.item != ZONE):
        return mismatch(names, item, "a single value", "Write `any(LIST where it in ...)`.")
    if items.type.item == ABSENT:
        items = convert(names, items, list_of(item.type))
    item = convert(names, item, items.type.item)
    items = with_every_copy(items)
    if kinds := kinds_named(item):
        return failed(items) or apply(ValueOp.ANY, TRUTH, node.span, among(items, kinds, node.span))
    return failed(item, items) or apply(ValueOp.IN, TRUTH, node.span, item, items)


def _call(scope: Scope, node: Node) -> Expr:
    callee, *args = node.children
    if callee.kind == "attribute":
        return script_call(scope, callee, args, node, None)
    if callee.kind != "name":
        return scope.names.mistake(
            "not-callable", "This is not a function.", callee.span, "Remove the brackets."
        )
    found = lookup.callable_named(scope, callee)
    if isinstance(found, Function):
        return call(scope, found, [local(scope.me, node.span)], args, node)
    return found or builtins.check_call(builtins.BuiltinCall(scope, node, check))


def script_call(scope: Scope, attribute: Node, args: list[Node], node: Node, me: Expr | None) -> Expr:
    """`card.effect(...)`: whichever script this card or group has in that field."""
    subject, name = check(scope, attribute.children[0]), attribute.children[1]
    fields = scope.names.fields.get(subject.type, {})
    script = fields.get(name.source)
    if not isinstance(script, Dispatch):
        scripts = [key for key, value in fields.items() if isinstance(value, Dispatch)]
        what = f"{str(subject.type).capitalize()} has no script called `{name.source}`."
        advice = "A script is a field declared with `type: script`."
        return failed(subject) or scope.names.unknown(what, name.source, name.span, scripts, advice)
    scope.names.used.add(script)
    return call(scope, script, [me or local(scope.me, node.span), subject], args, node)


def call(scope: Scope, target: Function | Dispatch, given: list[Expr], args: list[Node], node: Node) -> Expr:
    wanted = target.params[len(given) :]
    if len(args) != len(wanted):
        return lookup.wrong_arguments(scope, target.name, [param.name for param in wanted], node)
    values = [expect(scope, arg, param.type) for arg, param in zip(args, wanted, strict=True)]
    return Call(lookup.result_of(scope, target), node.span, (*given, *values), target)
