"""What happens as each turn begins and ends: the abilities that hook `turn`, and variables that reset.

Both are procedures that the outermost `take turns` calls. A game with neither has no such calls.
"""

from __future__ import annotations

from gamedef.definitions.model import Card, Group, Module, all_groups, all_kinds
from gamedef.definitions.types import CARDS, PLAYERS
from gamedef.language.checking import families
from gamedef.language.checking.names import Names
from gamedef.language.typed.operations import KernelOp, ListOp
from gamedef.language.typed.tree import (
    Assign,
    Bind,
    Expr,
    For,
    GameVariable,
    Read,
    Stmt,
    Variable,
    apply,
    literal,
    local,
)


def declare_turn(names: Names, variables: list[GameVariable]) -> None:
    definition, span = names.definition, names.definition.flow.span
    holders: list[Module | Group | Card] = [
        *definition.modules,
        *all_groups(definition),
        *all_kinds(definition),
    ]
    hooks = {each.timing for holder in holders for each in holder.abilities if each.target.value == "turn"}
    resets = tuple(_reset(names, each) for each in variables if each.declared and each.declared.resets)
    for timing in ("before", "after"):
        if timing in hooks:
            names.around_turn[timing] = names.function("turn", span, "wiring")
    if resets:
        names.around_turn["resets"] = names.function("turn", span, "wiring")
        names.around_turn["resets"].body = resets


def _reset(names: Names, variable: GameVariable) -> Stmt:
    assert variable.declared is not None
    span = variable.declared.field.name.span
    owners = {"player": apply(ListOp.PLAYERS, PLAYERS, span), "card": apply(KernelOp.ALL_CARDS, CARDS, span)}
    named: list[tuple[Variable, Expr]] = []
    if items := owners.get(variable.per):
        named.append((Variable("owner", items.type.item, span), items))
    target = families.read(names, variable, span, *(local(each) for each, _ in named))
    if isinstance(target, Bind):
        named.append((target.variable, target.args[0]))
        target = target.args[1]
    assert isinstance(target, Read)
    statement: Stmt = Assign(span, target, literal(variable.type, span, variable.default))
    for each, over in named:
        statement = For(span, each, over, (statement,))
    return statement
