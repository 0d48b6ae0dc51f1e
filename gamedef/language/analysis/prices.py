"""Finds a card's price: the number on it that the rules hold against a player's means, or make the player pay."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from gamedef.definitions import model
from gamedef.definitions.types import CARD, NUMBER
from gamedef.language.typed.operations import ListOp, ValueOp
from gamedef.language.typed.program import Program
from gamedef.language.typed.tree import (
    Apply,
    Assign,
    Bind,
    Block,
    Call,
    Choice,
    Choose,
    Const,
    Dispatch,
    Expr,
    FixedField,
    Function,
    GameVariable,
    Let,
    Local,
    OpenOption,
    Read,
    Return,
    Variable,
    parts,
    statements,
    walk,
)

USUAL_NAMES = ("cost", "price")
ENOUGH_SIGNS = 2
"""One alone could as well be a rank that must be beaten, or damage that is dealt."""

_Sources = frozenset[str]
"""The fields of the chosen card that a value is worked out from."""
_THE_CARD: _Sources = frozenset([""])
_NONE: _Sources = frozenset()


@dataclass(frozen=True)
class Prices:
    fields: tuple[str, ...]
    """A card's price is their sum."""
    choices: Mapping[Choice, int]
    """Those at which it is asked, each with the number of the argument that is the card."""


def find_prices(program: Program) -> Prices:
    stated = {each.name.value: each.is_price for each in program.definition.card_fields}
    numbers = [each for each in program.fields if each.type == NUMBER and stated.get(each.name) is not False]
    uses = [_Use(program, *each) for each in _card_choices(program)]
    names = [each.name for each in numbers if stated.get(each.name)]
    found = [[field for field in numbers if use.signs(field.name) >= ENOUGH_SIGNS] for use in uses]
    if not names and any(found):
        _, best = max(zip(uses, found, strict=True), key=lambda each: _likelihood(*each))
        names = [field.name for field in best]
    names = names or [each.name for each in numbers if each.name.lower() in USUAL_NAMES][:1]
    asking = [use for use in uses if set(names) & (use.compared | use.paid)]
    asking = asking or [use for use in uses if set(names) & use.read]
    return Prices(tuple(names), {use.choice: use.argument for use in reversed(asking)})


def _likelihood(use: _Use, fields: Sequence[FixedField]) -> tuple[int, int]:
    """By the signs, and then by how many cards have one."""
    priced = {card for field in fields for card, value in field.values.items() if value[0] > 0}
    return max((use.signs(field.name) for field in fields), default=0), len(priced)


def _card_choices(program: Program) -> Iterator[tuple[Choice, int, Variable | None, Block]]:
    """Each argument that is a card, with the variable that then holds it and the script that follows."""
    for choice in program.choices:
        for number, param in enumerate(choice.params):
            if choice.do and param.type == CARD:
                yield choice, number, choice.do.params[number + 1], choice.do.body
    for function in program.functions:
        for each in statements(function.body):
            if isinstance(each, Choose) and [param.type for param in each.choice.params] == [CARD]:
                yield each.choice, 0, each.variable if each.variable.type == CARD else None, each.body


class _Use:
    """What one choice does with the numbers of its card, through whatever `define`s."""

    def __init__(
        self, program: Program, choice: Choice, argument: int, holder: Variable | None, script: Block
    ) -> None:
        self.choice, self.argument, self._recursive = choice, argument, program.effects.recursive
        self.read, self.compared, self.paid = set[str](), set[str](), set[str]()
        self._zones: list[model.Zone] = []
        self._results: dict[tuple[Function, tuple[_Sources, ...]], _Sources] = {}
        self._is_a_rule = True
        self._options(choice.options[argument])
        for rule, _ in choice.rules:
            self._value(rule, {choice.params[argument]: _THE_CARD})
        self._is_a_rule = False
        self._results.clear()
        if holder:
            self._script(script, {holder: _THE_CARD})

    def signs(self, field: str) -> int:
        is_for_all = bool(self._zones) and not any(zone.per_player for zone in self._zones)
        is_named = field in self.read and any(word in field.lower() for word in USUAL_NAMES)
        return (field in self.compared) * (1 + is_for_all) + (field in self.paid) + 2 * is_named

    def _options(self, options: Expr) -> None:
        match options:
            case Bind(op=ListOp.WHERE, args=(source, test)):
                self._value(test, {options.variable: _THE_CARD})
                self._options(source)
            case Read(source=model.Zone() as zone):
                self._zones.append(zone)
            case Call(target=Function(expression=Expr() as body)) if options.target not in self._recursive:
                self._options(body)
            case _:
                for each in options.args:
                    self._options(each)

    def _script(self, script: Block, known: dict[Variable, _Sources]) -> _Sources:
        """Gives the sources of its result."""
        result = _NONE
        for statement in statements(script):
            match statement:
                case (
                    Let(variable=variable, value=value) | Assign(target=Local(variable=variable), value=value)
                ):
                    known[variable] = known.get(variable, _NONE) | self._value(value, known)
                case Return(value=Expr() as value):
                    result |= self._value(value, known)
                case Assign(target=Read() as purse, value=value) if _is_own(purse):
                    for part in walk(value):
                        if part.is_op(ValueOp.SUBTRACT):
                            self.paid |= self._value(part.args[1], known)
                    self._value(value, known)
                case _:
                    for each in parts(statement)[0]:
                        self._value(each, known)
        return result

    def _value(self, expr: Expr, known: dict[Variable, _Sources]) -> _Sources:
        args = tuple(self._value(each, known) for each in expr.args)
        match expr:
            case Local(variable=variable):
                return known.get(variable, _NONE)
            case Read(source=FixedField(name=name)) if args == (_THE_CARD,) and expr.type == NUMBER:
                self.read.add(name)
                return frozenset([name])
            case Call(target=Function() as target) if any(args):
                if (target, args) not in self._results:
                    self._results[target, args] = _NONE
                    given = dict(zip(target.params, args, strict=True))
                    self._results[target, args] = self._script(target.body, given)
                return self._results[target, args]
            case Call(target=Dispatch(modifies=True)):
                return args[-1]
            case Apply(op=ValueOp.LESS | ValueOp.AT_MOST):
                self._compare(args[0] - args[1], expr.args[1])
            case Apply(op=ValueOp.GREATER | ValueOp.AT_LEAST):
                self._compare(args[1] - args[0], expr.args[0])
            case Apply() if expr.type.single == NUMBER:
                return _NONE.union(*args) - _THE_CARD
        return _NONE

    def _compare(self, fields: _Sources, means: Expr) -> None:
        """A fixed limit is nobody's means, nor is the same field of another card."""
        is_rank = (
            isinstance(means, Read) and isinstance(means.source, FixedField) and means.source.name in fields
        )
        if self._is_a_rule and not is_rank and not isinstance(means, Const | OpenOption):
            self.compared |= fields


def _is_own(target: Read) -> bool:
    """Whether it is a variable of the game's, or of the player who acts."""
    if not isinstance(target.source, GameVariable) or target.source.per == "card":
        return False
    return target.source.per == "game" or (
        isinstance(owner := target.args[0], Local) and owner.variable.name == "me"
    )
