"""The few conversions that happen without being asked for."""

from __future__ import annotations

import re

from msgspec.structs import replace

from gamedef.definitions.types import (
    ABSENT,
    CARD,
    CARDS,
    ERROR,
    NOTHING,
    NUMBER,
    PLAYER,
    PLAYERS,
    SUBSETS,
    TRUTH,
    ZONE,
    Type,
    common,
    list_of,
)
from gamedef.language.checking.names import Names
from gamedef.language.checking.sides import as_players, is_side
from gamedef.language.typed.operations import ListOp, ValueOp
from gamedef.language.typed.tree import Const, Expr, Variable, apply, const, index_type, local, mapping
from gamedef.source.diagnostics import rewrite

_FOR_SUBSETS = (
    "Use them at once, in `count`, `any`, `all`, `highest`, `lowest`, `choose` or `VALUE for s in ...`."
)


def _hint(found: Type, wanted: Type) -> str:
    if found == SUBSETS:
        return _FOR_SUBSETS
    if found == NOTHING:
        return "This does something but gives no value; put it on a line of its own."
    if wanted == NUMBER and (found.is_list or found == ZONE):
        return "`count(...)` gives the number of items, and `sum(...)` their total."
    if wanted == NUMBER and found.kind == "enum":
        return "`position(...)` gives its place in the list of values, from 1."
    if wanted == ZONE and found == CARD:
        return "For the cards in a list or family of zones, write `.cards` after it."
    if wanted == ZONE and found.kind == "player":
        return "Say which of the player's zones, as in `me.hand`."
    if (found.is_list and found.item == wanted) or (found == ZONE and wanted.kind == "card"):
        return "Take one of them with `top(...)`, `first(...)`, `random(...)` or `choose`."
    if wanted.kind == "enum":
        return f"Write one of these, without quotes: {', '.join(wanted.values)}."
    if found.kind == "card":
        return "Did you mean one of the card's fields? Write it after a dot."
    return f"Write something that gives {wanted}."


def mismatch(names: Names, expr: Expr, wanted: str, hint: str) -> Expr:
    if expr.type == ERROR:
        return expr
    return names.mistake("wrong-type", f"This is {expr.type}, where {wanted} is needed.", expr.span, hint)


def convert(names: Names, expr: Expr, wanted: Type) -> Expr:
    """`expr` as a value of type `wanted`, or a reported mistake."""
    if expr.type == wanted or ERROR in (expr.type, wanted):
        return expr
    if wanted == TRUTH:
        return as_truth(names, expr)
    if expr.type == ZONE and wanted == CARDS:
        return apply(ListOp.CARDS_IN, CARDS, expr.span, expr)
    if expr.type == list_of(ZONE) and wanted == CARDS:
        each = Variable("it", ZONE, expr.span)
        return mapping(expr, each, convert(names, local(each), CARDS), expr.span)
    if wanted == PLAYERS and is_side(names, expr):
        return as_players(names, expr)
    if common(expr.type, wanted) == wanted:
        is_empty_list = wanted.is_list and not isinstance(expr, Const)
        return apply(ListOp.LITERAL, wanted, expr.span) if is_empty_list else replace(expr, type=wanted)
    if wanted.is_list and expr.type in (wanted.item, ABSENT):
        return apply(ListOp.LITERAL, wanted, expr.span, expr)
    return mismatch(names, expr, str(wanted), _hint(expr.type, wanted))


def as_verdict(names: Names, expr: Expr) -> Expr:
    """A condition on `me`. Naming who it holds for would be true for everyone."""
    written = expr.span.source
    if expr.type == PLAYER or expr.type == PLAYERS:
        better = f"me {'==' if expr.type == PLAYER else 'in'} {written}"
    elif is_side(names, expr):
        better = f"me.side == {written}"
    elif expr.type == list_of(NUMBER) or (expr.type == NUMBER and isinstance(expr, Const)):
        better = f"me.seat {'==' if expr.type == NUMBER else 'in'} {written}"
    else:
        return convert(names, expr, TRUTH)
    hint = f"{'For seats, write' if expr.type.single == NUMBER else 'Write'} `{better}`."
    if not re.search(r"\b(where|for|if)\b", written):  # which would need brackets
        hint = rewrite(hint, expr.span, better)
    return mismatch(names, expr, "a condition that is asked of each player", hint)


def as_truth(names: Names, expr: Expr) -> Expr:
    """Zero, `none` and anything empty are false."""
    if expr.type in (TRUTH, ERROR):
        return expr
    if expr.type == NOTHING:
        return mismatch(names, expr, "a condition", _hint(NOTHING, TRUTH))
    if expr.type == list_of(TRUTH):
        return mismatch(names, expr, "one condition", "Put `any(...)` or `all(...)` around it.")
    if expr.type.is_list or expr.type == ZONE:
        return apply(
            ValueOp.ANY, TRUTH, expr.span, may_be_empty(names, as_list(names, expr, or_subsets=True))
        )
    return apply(ValueOp.NONZERO if expr.type == NUMBER else ValueOp.PRESENT, TRUTH, expr.span, expr)


def may_be_empty(names: Names, items: Expr) -> Expr:
    """A list of which a script asks whether it holds anything. A family always does."""
    if index_type(items):
        written = items.span.source
        better = f"{written}.cards" if items.type.item == ZONE else f"{written} where it"
        message = "This asks only whether the family has members, so it is always true."
        names.mistake(
            "whole-family",
            message,
            items.span,
            rewrite(f"Write `any({better})`.", items.span, f"any({better})"),
        )
    return items


def as_list(names: Names, expr: Expr, or_subsets: bool = False) -> Expr:
    if expr.type == SUBSETS and not or_subsets:
        return as_value(names, expr)
    if expr.type == ZONE:
        return convert(names, expr, CARDS)
    if expr.type.is_list:
        return expr
    if is_side(names, expr):
        return as_players(names, expr)
    return mismatch(names, expr, "a list", "Use a zone, `players`, a range such as `1..3`, or `[a, b]`.")


def as_value(names: Names, expr: Expr) -> Expr:
    if expr.type == SUBSETS:
        return names.mistake("wrong-type", "Subsets can't be kept or used here.", expr.span, _FOR_SUBSETS)
    return mismatch(names, expr, "a value", _hint(NOTHING, ERROR)) if expr.type == NOTHING else expr


def unify(names: Names, items: list[Expr]) -> tuple[list[Expr], Type]:
    """The expressions converted to the one type that they share."""
    shared = items[0].type
    for item in items[1:]:
        shared = common(shared, item.type) or shared
    if shared == TRUTH and (odd := next((item for item in items if item.type not in (TRUTH, ERROR)), None)):
        return items, mismatch(names, odd, str(TRUTH), "Compare it with something.").type
    converted = [convert(names, as_value(names, item), shared) for item in items]
    return converted, ERROR if any(item.type == ERROR for item in converted) else shared


def failed(*exprs: Expr) -> Expr | None:
    """Stands for an expression with a mistake in one of its parts."""
    return next((const(ERROR, expr.span, 0) for expr in exprs if expr.type == ERROR), None)


def negate(expr: Expr) -> Expr:
    if expr.is_op(ValueOp.NOT):
        return expr.args[0]
    return apply(ValueOp.NOT, TRUTH, expr.span, expr)
