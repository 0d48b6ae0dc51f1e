"""Families of zones and variables: `column[3]`, `me.trek[red]`, and the list of them all."""

from __future__ import annotations

from gamedef.definitions import model
from gamedef.definitions.types import ERROR, NUMBER, ZONE
from gamedef.language.checking.conversions import convert
from gamedef.language.checking.names import Names
from gamedef.language.typed.operations import KernelOp
from gamedef.language.typed.tree import (
    Expr,
    FixedField,
    GameVariable,
    Members,
    Read,
    Variable,
    apply,
    const,
    every,
    local,
    mapping,
)
from gamedef.source.diagnostics import suggest
from gamedef.source.positions import Span

Owned = model.Zone | GameVariable


def members_of(names: Names, declared: model.Zone | model.DeclaredVariable) -> Members | None:
    if declared.count is not None:
        return Members(NUMBER, tuple(str(number + 1) for number in range(declared.count)))
    if declared.index is None:
        return None
    enums = {name: type for name, type in names.types.items() if type.kind == "enum"}
    if type := enums.get(declared.index.value):
        return Members(type, type.values)
    index = declared.index
    hint = suggest(index.value, ["player", *enums], "Use `player`, or a field that has `one_of`.")
    if index.value == "side":
        hint = "Declare the game's `sides` first."
    names.mistake("unknown-name", f"There can't be one for each `{index}`.", index.span, hint)
    return Members(ERROR, ("",))


def read(names: Names, declared: Owned, span: Span, *owner: Expr) -> Expr:
    """The zone or the variable; of a family, the list of them."""
    type = declared.type if isinstance(declared, GameVariable) else ZONE
    members = names.members.get(declared)
    if members is None:
        return Read(type, span, owner, declared)
    each = Variable("", members.index, span)
    member = Read(type, span, (*owner, local(each)), declared)
    return mapping(every(members.index, span, len(members.names)), each, member, span)


def member(names: Names, family: Expr, index: Expr, span: Span) -> Expr:
    one = family.args[1]
    assert isinstance(one, Read) and not isinstance(one.source, FixedField)
    members = names.members[one.source]
    index = convert(names, index, members.index)
    if members.index == NUMBER:
        index = apply(KernelOp.MEMBER, NUMBER, index.span, index, const(NUMBER, span, len(members.names)))
    return Read(one.type, span, (*one.args[:-1], index), one.source)
