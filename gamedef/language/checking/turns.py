"""What happens as each turn begins and ends: abilities that hook `turn`, variables that reset, effects that end.

All are procedures that the outermost `take turns` calls. A game with none has no such calls.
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


def declare_turn(names: Names, variables: list[GameVariable], effects_last: bool) -> None:
    definition, span = names.definition, names.definition.flow.span
    holders: list[Module | Group | Card] = [
        *definition.modules,
        *all_groups(definition),
        *all_kinds(definition),
    ]
    hooks = {each.timing for holder in holders for each in holder.abilities if each.target.value == "turn"}
    resets = tuple(_reset(names, each) for each in variables if each.declared and each.declared.resets)
    for timing in ("before", "after"):
        if timing in hooks or effects_last:
            names.around_turn[timing] = names.function("turn", span, "wiring")
    if effects_last or any(each.once == "turn" for holder in holders for each in holder.abilities):
        names.around_turn |= {stage: names.function("turn", span, "wiring") for stage in ("begins", "ends")}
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
