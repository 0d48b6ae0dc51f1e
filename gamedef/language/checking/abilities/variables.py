"""Makes the change of a variable an event: where one is hooked, scripts set it through a procedure."""

from __future__ import annotations

from gamedef.definitions import model
from gamedef.definitions.types import CARD, NUMBER, PLAYER
from gamedef.language.checking.abilities.building import call, test
from gamedef.language.checking.conversions import negate
from gamedef.language.checking.names import Names
from gamedef.language.typed.operations import ValueOp
from gamedef.language.typed.tree import (
    Assign,
    Block,
    Evaluate,
    Expr,
    Function,
    GameVariable,
    If,
    Let,
    Read,
    Stmt,
    Variable,
    apply,
    local,
)
from gamedef.source.positions import Span, Text


class Setters:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.made: dict[object, tuple[Function, Function]] = {}
        """For each variable, the procedure that scripts call, and the one that it calls to make the change."""

    def of(self, stored: GameVariable, name: Text, timing: model.Timing) -> Function | None:
        """`after` hooks the second, and so is told of the change that the other abilities let through."""
        if stored.type.is_list:
            message = f"`{name}` is a list, whose changes can't be hooked."
            self.names.mistake("wrong-hook", message, name.span, "Change it in a procedure, and hook that.")
            return None
        if stored not in self.made:
            span = stored.declared.field.name.span if stored.declared else name.span
            (asks, old, new), (sets, target, value) = (self._procedure(stored, span) for _ in range(2))
            make = Evaluate(span, call(sets, span, *map(local, asks.params)))
            asks.body = (If(span, negate(test(ValueOp.EQUAL, new, old)), (make,)),)
            sets.body = (Assign(span, target, value),)
            self.made[stored] = asks, sets
            self.names.used.add(stored)
        return self.made[stored][timing == "after"]

    def _procedure(self, stored: GameVariable, span: Span) -> tuple[Function, Read, Expr]:
        """Of the `player` or `card`, the member of a family, and the `change` or the new `value`.

        With it come the variable and its new value, as it sees them.
        """
        owners = [Variable(stored.per, type, span) for type in (PLAYER, CARD) if type.kind == stored.per]
        if members := self.names.members.get(stored):
            owners.append(Variable(members.index.name, members.index, span))
        last = Variable("change" if _counts(stored) else "value", stored.type, span)
        procedure = self.names.function(stored.name, span, "wiring", [*owners, last])
        procedure.is_discreet = stored.seen_by != "everyone" or stored.per == "card"
        *whose, given = (local(param) for param in procedure.params[1:])
        old = Read(stored.type, span, tuple(whose), stored)
        return procedure, old, apply(ValueOp.ADD, NUMBER, span, old, given) if _counts(stored) else given

    def rewrite(self, statement: Stmt) -> Block | None:
        """An assignment that leaves the variable as it was is no event."""
        if statement not in self.names.assigners or not isinstance(statement, Assign):
            return None
        span, target = statement.span, statement.target
        if not isinstance(target, Read) or target.source not in self.made:
            return None
        assert isinstance(target.source, GameVariable)
        lets = [
            Let(span, Variable("", each.type, each.span), each) for each in (statement.value, *target.args)
        ]
        new, *whose = (local(each.variable) for each in lets)
        old = Read(target.type, target.span, tuple(whose), target.source)
        given = apply(ValueOp.SUBTRACT, NUMBER, span, new, old) if _counts(target.source) else new
        me = local(self.names.assigners[statement], span)
        change = Evaluate(span, call(self.made[target.source][0], span, me, *whose, given))
        return *lets, If(span, negate(test(ValueOp.EQUAL, new, old)), (change,))


def _counts(stored: GameVariable) -> bool:
    """Whether it always holds a number, so that a change has a size."""
    return stored.type == NUMBER and not (stored.declared and stored.declared.field.optional)
