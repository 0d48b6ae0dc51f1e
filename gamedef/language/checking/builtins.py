"""Checks calls of built-in functions: by their records, or by rewriting them as other operations."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from gamedef.definitions.model import all_kinds
from gamedef.definitions.types import CARD, CARDS, NUMBER, PLAYER, SUBSETS, TRUTH, Type, list_of
from gamedef.language.checking.conversions import (
    as_list,
    convert,
    failed,
    may_be_empty,
    mismatch,
    negate,
    unify,
)
from gamedef.language.checking.lookup import wrong_arguments
from gamedef.language.checking.names import Scope
from gamedef.language.checking.ranges import range_ends
from gamedef.language.syntax.nodes import Node
from gamedef.language.typed.operations import (
    ANY_LIST,
    ITEM,
    KEY,
    LIST,
    LONG_KEY,
    OPS,
    KernelOp,
    ListOp,
    Op,
    ValueOp,
)
from gamedef.language.typed.tree import Bind, Call, Expr, Kinds, Variable, apply, const, every, local, where
from gamedef.source import limits

FUNCTIONS = [op for op in OPS if op.record.gives and not op.record.is_attribute]
_MOST_ARGUMENTS = {"min": 99, "max": 99, "subsets": 2, "card": 2}
_FROM_ELSEWHERE = {"len": "count", "size": "count", "last": "top", "bottom": "first"}


@dataclass(frozen=True)
class BuiltinCall:
    scope: Scope
    node: Node
    check: Callable[[Scope, Node, Type | None], Expr]

    @property
    def name(self) -> str:
        return self.node.children[0].source

    @property
    def args(self) -> tuple[Node, ...]:
        return self.node.children[1:]

    def value(self, index: int, wanted: Type | None = None) -> Expr:
        found = self.check(self.scope, self.args[index], wanted)
        return convert(self.scope.names, found, wanted) if wanted else found

    def items(self, index: int = 0, or_subsets: bool = False) -> Expr:
        return as_list(self.scope.names, self.value(index), or_subsets)

    def result(self, op: Op, type: Type, *args: Expr) -> Expr:
        return failed(*args) or apply(op, type, self.node.span, *args)

    def ordered(self, expr: Expr, type: Type) -> Expr:
        if type == NUMBER or type.kind == "enum":
            return expr
        hint = "Only numbers and ranks have an order. For the best card, write `highest(CARDS, it.FIELD)`."
        return mismatch(self.scope.names, expr, "a number or a rank", hint)


def check_call(call: BuiltinCall) -> Expr:
    scope, name, callee = call.scope, call.name, call.node.children[0]
    if name in REWRITTEN:
        rewrite, wanted = REWRITTEN[name]
        fits = 1 <= len(call.args) <= _MOST_ARGUMENTS.get(name, 1)
        return rewrite(call) if fits else wrong_arguments(scope, name, [wanted], call.node)
    if versions := [op for op in FUNCTIONS if op.record.name == name]:
        op = next((op for op in versions if len(op.record.takes) == len(call.args)), None)
        if op is None:
            return wrong_arguments(scope, name, list(versions[0].record.takes), call.node)
        if op is ValueOp.CHANCE and not (scope.function and scope.function.role == "strategy"):
            hint = "The rules can look at any card: write the condition alone."
            return scope.names.mistake(
                "misplaced", "Only a strategy can ask for a `chance`.", callee.span, hint
            )
        return _by_record(call, op)
    if name in scope.variables or scope.names.find(name, scope.module):
        return scope.names.mistake(
            "not-callable", f"`{name}` is not a function.", callee.span, "Remove the brackets."
        )
    known = [*REWRITTEN, *(op.record.name for op in FUNCTIONS), *scope.names.visible(scope.module)]
    what = f"There is no function called `{name}`."
    return scope.names.unknown(
        what, _FROM_ELSEWHERE.get(name, name), callee.span, known, "Declare it under `define`."
    )


def _by_record(call: BuiltinCall, op: Op) -> Expr:
    span, gives = call.node.span, op.record.gives
    args: list[Expr] = []
    each = None
    for index, wanted in enumerate(op.record.takes.values()):
        if wanted in (LIST, ANY_LIST):
            args.append(call.items(index, wanted is ANY_LIST))
        elif wanted in (KEY, LONG_KEY):
            each = Variable("it", args[0].type.item, span)
            key = call.check(call.scope.inside(each), call.args[index], None)
            args.append(call.ordered(key, key.type.single if wanted is LONG_KEY else key.type))
        else:
            args.append(call.value(index, wanted if isinstance(wanted, Type) else args[0].type.item))
    type = gives if isinstance(gives, Type) else args[0].type if gives is LIST else args[0].type.item
    result = failed(*args) or (
        Bind(type, span, tuple(args), op, each) if each else apply(op, type, span, *args)
    )
    if gives is ITEM and result.type == TRUTH:
        # A truth is never `none`: one picked from an empty list is false.
        return apply(ValueOp.EQUAL, TRUTH, span, result, const(TRUTH, span, 1))
    return result


def _those(items: Expr, keep: Callable[[Expr], Expr]) -> Expr:
    """The items of a list of truths that pass `keep`; those of `TEST for x in XS` are found among `XS`."""
    if isinstance(items, Bind) and items.op is ListOp.MAP and items.args[1].type == TRUTH:
        return where(items.args[0], items.variable, keep(items.args[1]), items.span)
    each = Variable("it", TRUTH, items.span)
    return where(items, each, keep(local(each)), items.span)


def _any(call: BuiltinCall) -> Expr:
    items = call.items(or_subsets=True)
    if items.type.item == TRUTH:
        return call.result(ValueOp.ANY, TRUTH, _those(items, lambda test: test))
    return call.result(ValueOp.ANY, TRUTH, may_be_empty(call.scope.names, items))


def _all(call: BuiltinCall) -> Expr:
    items = call.items(or_subsets=True)
    if items.type.item == TRUTH:
        failing = _those(items, negate)
    elif isinstance(items, Bind) and items.op is ListOp.WHERE:
        failing = replace(items, args=(items.args[0], negate(items.args[1])))
    else:
        return mismatch(call.scope.names, items, "a test", "Write `all(LIST where CONDITION)`.")
    return negate(call.result(ValueOp.ANY, TRUTH, failing))


def _distinct(call: BuiltinCall) -> Expr:
    items = call.items()
    return items if items.type == CARDS else call.result(ListOp.DISTINCT, items.type, items)


def _extreme(call: BuiltinCall) -> Expr:
    if len(call.args) == 1:
        items = call.items()
    else:
        values, type = unify(call.scope.names, [call.value(index) for index in range(len(call.args))])
        items = call.result(ListOp.LITERAL, list_of(type), *values)
        if type.is_list:
            return mismatch(call.scope.names, values[0], "a single value", "Join lists with `+`.")
    op = ValueOp.MIN if call.name == "min" else ValueOp.MAX
    return call.result(op, items.type.item, call.ordered(items, items.type.item))


def _subsets(call: BuiltinCall) -> Expr:
    span, sizes = call.node.span, call.args[1:] and range_ends(call.scope.names, call.args[1])
    ends = [convert(call.scope.names, call.check(call.scope, size, NUMBER), NUMBER) for size in sizes]
    ends = ends or [const(NUMBER, span, 1), const(NUMBER, span, limits.CARDS)]
    return call.result(
        ListOp.SUBSETS, SUBSETS, call.value(0, CARDS), ends[0], ends[-1], apply(ListOp.LITERAL, CARDS, span)
    )


def _position(call: BuiltinCall) -> Expr:
    value = call.value(0)
    if value.type.kind != "enum":
        return mismatch(
            call.scope.names, value, "a value from a `one_of` list", "For a player, write `p.seat`."
        )
    number = apply(ValueOp.AS_NUMBER, NUMBER, value.span, value)
    return call.result(ValueOp.ADD, NUMBER, const(NUMBER, value.span, 1), number)


def _every(call: BuiltinCall) -> Expr:
    node = call.args[0]
    enums = {name: type for name, type in call.scope.names.types.items() if type.kind == "enum"}
    if node.source not in enums:
        what = f"`{node.source}` is not declared with `one_of`."
        return call.scope.names.unknown(
            what, node.source, node.span, enums, "Name a field that lists its values."
        )
    enum = enums[node.source]
    return replace(every(enum, node.span, len(enum.values)), span=call.node.span)


def _card(call: BuiltinCall) -> Expr:
    names, node = call.scope.names, call.args[0]
    if node.kind != "string":
        return names.mistake(
            "wrong-type", "A card's name is needed here.", node.span, 'Write `card("NAME")`.'
        )
    copies = copies_named(call.scope, node)
    if call.args[1:]:
        return call.result(KernelOp.NTH, CARD, copies, call.value(1, NUMBER))
    return call.result(ValueOp.FIRST, CARD, copies)


def copies_named(scope: Scope, node: Node) -> Expr:
    name = node.unquoted().value
    if kinds := scope.names.cards_named(name):
        return Kinds(CARDS, node.span, (), kinds)
    known = [card.name for card in all_kinds(scope.names.definition)]
    return scope.names.unknown(f"No card is called {name}.", name, node.span, known, "Is its pack in play?")


def _score(call: BuiltinCall) -> Expr:
    score = call.scope.names.score
    assert score is not None
    return Call(NUMBER, call.node.span, (call.value(0, PLAYER),), score)


REWRITTEN: dict[str, tuple[Callable[[BuiltinCall], Expr], str]] = {
    "any": (_any, "list"),
    "all": (_all, "list where condition"),
    "distinct": (_distinct, "list"),
    "min": (_extreme, "list"),
    "max": (_extreme, "list"),
    "subsets": (_subsets, "cards"),
    "position": (_position, "value"),
    "every": (_every, "field"),
    "card": (_card, '"name"'),
    "score": (_score, "player"),
}
"""Functions that are shorthand for other operations, each with what it takes."""
