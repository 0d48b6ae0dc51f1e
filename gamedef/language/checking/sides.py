"""Sides: the type `side`, the function that says which a player is on, and each side's players."""

from __future__ import annotations

from gamedef.definitions import model
from gamedef.definitions.types import PLAYER, PLAYERS, TRUTH, Type, list_of
from gamedef.language.checking.names import Names
from gamedef.language.typed.operations import ListOp, ValueOp
from gamedef.language.typed.tree import Call, Expr, Function, Variable, apply, const, local, mapping, where
from gamedef.source.positions import Span


def declare_sides(names: Names) -> None:
    sides = names.definition.sides
    if not sides:
        return
    span = sides[0].name.span
    type = Type("enum", "side", tuple(side.name.value for side in sides))
    if "side" in names.types:
        hint = "With `sides`, the word names their type. Rename the other."
        names.mistake("duplicate-name", "Something else is called `side`.", span, hint)
    names.types["side"] = type
    names.side = names.function("side", span, "rule", (), type, "A side's condition")


def side_of(names: Names, player: Expr, span: Span) -> Expr:
    assert names.side is not None
    return Call(names.side.returns, span, (player,), names.side)


def is_side(names: Names, expr: Expr) -> bool:
    return names.side is not None and expr.type == names.side.returns


def named(names: Names, side: model.Side, span: Span) -> Expr:
    return players_on(names.side, const(names.types["side"], span, names.definition.sides.index(side)))


def as_players(names: Names, side: Expr) -> Expr:
    """`side` is worked out once, as the one item of a list."""
    span, each = side.span, Variable("side", side.type, side.span)
    once = apply(ListOp.LITERAL, list_of(side.type), span, side)
    return mapping(once, each, players_on(names.side, local(each)), span)


def players_on(which_side: Function | None, side: Expr) -> Expr:
    assert which_side is not None
    span, each = side.span, Variable("it", PLAYER, side.span)
    is_on = apply(ValueOp.EQUAL, TRUTH, span, Call(side.type, span, (local(each),), which_side), side)
    return where(apply(ListOp.PLAYERS, PLAYERS, span), each, is_on, span)
