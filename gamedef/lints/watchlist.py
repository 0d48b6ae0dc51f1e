"""Lists the scripts, actions and cards of one file that trial games should see at work."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from gamedef.definitions.files.authorship import Authorship
from gamedef.definitions.model import Card, Group, all_kinds
from gamedef.definitions.types import CARD, NOTHING
from gamedef.kernel.subset.constants import NONE
from gamedef.language.typed.operations import ListOp, ValueOp
from gamedef.language.typed.program import Program
from gamedef.language.typed.tree import (
    Act,
    Apply,
    Bind,
    Call,
    Choice,
    Const,
    Dispatch,
    Expr,
    FixedField,
    Kinds,
    Local,
    Read,
    Variable,
    written_out,
)
from gamedef.source.positions import Span


@dataclass(frozen=True)
class WatchedScript:
    name: str
    holder: Card | Group | None
    hooks: str | None
    """What it hooks, if it is an ability."""


@dataclass(frozen=True)
class Watchlist:
    scripts: dict[Span, WatchedScript]
    actions: dict[Span, str]
    takers: dict[int, dict[Span, str]]
    """For each of the file's kinds of card, the actions that take cards of its sort."""


def offered_actions(program: Program) -> list[Choice]:
    """Those that some `act` names."""
    return list(dict.fromkeys(action for act in program.statements(Act) for action in act.actions))


def watchlist(program: Program, own: Authorship) -> Watchlist:
    fields = (field for field in program.used if isinstance(field, Dispatch) and field.returns == NOTHING)
    called, actions = {case for field in fields for case in field.cases.values()}, offered_actions(program)
    return Watchlist(
        {
            each.span: WatchedScript(each.name, each.holder, each.hooks)
            for each in program.functions
            if (each.role == "ability" or each in called) and own.wrote(each.span, each.holder)
        },
        {action.span: action.name for action in actions if own.wrote(action.span)},
        {
            kind: {action.span: action.name for action in actions if _takes(action, card)}
            for kind, card in enumerate(all_kinds(program.definition))
            if own.wrote(card.span, card)
        },
    )


def _takes(action: Choice, card: Card) -> bool:
    """False if the action leaves out this sort of card on purpose, as `where it.kind == spell` does a monster."""
    for param, options in zip(action.params, action.options, strict=True):
        if param.type == CARD:
            tests = [*_filters(options), *((rule, param) for rule, _ in action.rules)]
            if all(_fixed(test, {variable: card}) != 0 for test, variable in tests):
                return True
    return False


def _filters(options: Expr | None, depth: int = 0) -> Iterator[tuple[Expr, Variable]]:
    match options:
        case Bind(op=ListOp.WHERE, args=(source, test), variable=variable):
            yield test, variable
            yield from _filters(source, depth)
        case Call() if depth < 3:
            yield from _filters(written_out(options), depth + 1)


def _fixed(test: Expr | None, cards: Mapping[Variable, Card], depth: int = 0) -> int | None:
    """The value of a test of what sort of card this is; nothing if it weighs amounts or looks at the table."""

    def value(expr: Expr) -> int | None:
        return _fixed(expr, cards, depth)

    match test:
        case Const(value=number):
            return number
        case Call() if depth < 3:
            return _fixed(written_out(test), cards, depth + 1)
        case Read(source=FixedField() as field, args=(Local(variable=it),)) if it in cards:
            return None if field.type.is_list else field.values.get(cards[it], (NONE,))[0]
        case Apply(op=ValueOp.IN, args=(Local(variable=it), Kinds(kinds=kinds))) if it in cards:
            return int(cards[it] in kinds)
        case Apply(
            op=ValueOp.IN, args=(item, Read(source=FixedField() as field, args=(Local(variable=it),)))
        ):
            wanted = value(item)
            return (
                int(wanted in field.values.get(cards[it], ())) if it in cards and wanted is not None else None
            )
        case Apply(op=ValueOp.IN, args=(item, Apply(op=ListOp.LITERAL, args=items))):
            values = list(map(value, (item, *items)))
            return None if None in values else int(values[0] in values[1:])
        case Apply(op=ValueOp.AND | ValueOp.OR as op, args=args):
            values, decisive = list(map(value, args)), int(op is ValueOp.OR)
            return decisive if decisive in values else None if None in values else 1 - decisive
        case Apply(op=ValueOp.EQUAL | ValueOp.NOT | ValueOp.NONZERO | ValueOp.PRESENT as op, args=args):
            values = list(map(value, args))
            if None in values:
                return None
            one = values[0]
            answers = {
                ValueOp.EQUAL: one == values[-1],
                ValueOp.NOT: not one,
                ValueOp.NONZERO: one not in (0, NONE),
            }
            return int(answers.get(op, one != NONE))
    return None
