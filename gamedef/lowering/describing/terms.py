"""A game's terms: the `define`s by which its rules measure a card, a player, a zone or the table.

A learner takes their values as features, so it starts with the words that the rulebook would give a person.
"""

from __future__ import annotations

from gamedef.backends.machine import Constant
from gamedef.definitions.types import CARDS, NUMBER, NUMBERS, PLAYER, PLAYERS, ZONE, Type
from gamedef.ir.instructions import Return
from gamedef.ir.values import number
from gamedef.kernel.learning.hyperparameters import MOST_TERMS
from gamedef.kernel.rules import history
from gamedef.language.checking.sides import players_on
from gamedef.language.typed.operations import ListOp, ValueOp
from gamedef.language.typed.program import Program
from gamedef.language.typed.tree import Call, Expr, Function, Variable, apply, local
from gamedef.lowering.builder import Builder
from gamedef.lowering.describing.usage import Usage, rules_of

SORTS = {
    "number": history.AMOUNT,
    "player": history.SEAT,
    "card": history.CARD,
    "group": history.GROUP,
    "zone": history.ZONE,
}


def terms_of(program: Program) -> list[Function]:
    """The most used. Those that only a strategy uses are left out: a learner is to find its own way to play."""
    usage, pure = Usage(program), (each for each in rules_of(program) if each not in program.effects.impure)
    terms = (each for each in pure if _is_term(program, each))
    return sorted(terms, key=lambda term: usage.rank(term, term.name))[:MOST_TERMS]


def _is_term(program: Program, function: Function) -> bool:
    return (
        function.role == "define"
        and _gives(function).kind in ("number", "truth", "card", "player", "enum")
        and len(function.params) <= 2
        and all(_given(each).kind in ("card", "player", "zone") for each in function.params)
        and (program.side is not None or all(each.type != PLAYERS for each in function.params))
    )


def _gives(term: Function) -> Type:
    """Lists of numbers compare in order, so the first says most."""
    return NUMBER if term.returns == NUMBERS else term.returns


def _given(param: Variable) -> Type:
    """A zone stands for its cards, and a player for their side."""
    return {CARDS: ZONE, PLAYERS: PLAYER}.get(param.type, param.type)


def _argument(program: Program, param: Variable, given: Variable) -> Expr:
    span = given.span
    if param.type == CARDS:
        return apply(ListOp.CARDS_IN, CARDS, span, local(given))
    if param.type == PLAYERS and program.side:
        return players_on(program.side, Call(program.side.returns, span, (local(given),), program.side))
    return local(given)


def term_tables(program: Program) -> dict[str, Constant]:
    terms = terms_of(program)
    return {
        "TERMS": len(terms),
        "TERM_TAKES": tuple(SORTS[_given(t.params[1]).kind] if t.params[1:] else -1 for t in terms),
        "MEASURES_ZONES": int(any(_given(p) == ZONE for t in terms for p in t.params)),
        "TERM_GIVES": tuple(SORTS.get(_gives(t).kind, history.PLAIN) for t in terms),
    }


def write_terms(out: Builder) -> None:
    which, *values = (out.param() for _ in range(3))
    for index, term in enumerate(terms_of(out.unit.program)):
        with out.case(which, index), out.at(term.span), out.scoped():
            args: list[Expr] = []
            for param, value in zip(term.params, values, strict=False):
                out.bind(given := Variable(param.name, _given(param), term.span), value)
                args.append(_argument(out.unit.program, param, given))
            result: Expr = Call(term.returns, term.span, tuple(args), term)
            if term.returns == NUMBERS:
                result = apply(ValueOp.FIRST, NUMBER, term.span, result)
            out.add(Return(term.span, out.value(result)))
    out.routine.gives = "int"
    out.add(Return(out.span, number(0)))
