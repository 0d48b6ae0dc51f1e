"""Finds scripts that are allowed, but seldom do what they seem to. Saves rely on what they do, so it stays."""

from __future__ import annotations

from collections.abc import Iterator

from gamedef.definitions.authorship import Authorship
from gamedef.definitions.types import CARD, TRUTH, ZONE
from gamedef.language.families import index_type
from gamedef.language.lessons import lesson_of
from gamedef.language.operations import Command, ListOp, ValueOp
from gamedef.language.program import Program
from gamedef.language.tree import (
    Apply,
    Call,
    Do,
    Expr,
    Function,
    Kinds,
    Let,
    Local,
    Variable,
    choice_expressions,
    expressions,
    statements,
    walk,
)
from gamedef.source.diagnostics import Diagnostic, warning


def pitfalls(program: Program, own: Authorship) -> Iterator[Diagnostic]:
    found = [*_labels(program), *(each for function in program.functions for each in _in_function(function))]
    held = [expr for choice in program.choices for expr in walk(*choice_expressions(choice))]
    for expr in (*held, *(expr for function in program.functions for expr in expressions(function.body))):
        found += _in_expression(expr)
    return (each for each in found if each.span and own.wrote(each.span))


def silent_announcements(inlined: Program, own: Authorship) -> Iterator[Diagnostic]:
    for expr in (expr for function in inlined.functions for expr in expressions(function.body)):
        if isinstance(expr, Apply) and expr.op is ValueOp.ANNOUNCE and own.wrote(expr.span):
            if lesson_of(inlined.provenance, expr.args[0]) is None:
                hint = (
                    "Ask about one card's fields, or whether a zone holds `any` such card. "
                    "Work out the rest of the test first, with `let`."
                )
                yield warning(
                    "teaches-nothing", "Players and bots can learn nothing from this.", expr.span, hint
                )


def _labels(program: Program) -> Iterator[Diagnostic]:
    for choice in program.choices:
        for value in choice.label.values:
            match value:
                case Apply(op=ListOp.CARDS_IN, args=(Local(variable=zone),)) if zone in choice.params:
                    hint = f"Two empty zones then look the same. For its name, write `{{name({zone.name})}}`."
                    yield warning("zone-in-label", "This shows the cards in the zone.", value.span, hint)


def _in_expression(expr: Expr) -> Iterator[Diagnostic]:
    match expr:
        case Apply(op=ValueOp.ANY, args=(family,)) if index_type(family) and family.type.item != TRUTH:
            written = family.span.source
            better = f"{written}.cards" if family.type.item == ZONE else f"any({written} where it)"
            hint = f"Write `{better}`."
            yield warning("whole-family", "This asks only whether the family has members.", family.span, hint)
        case Call(target=Function() as target):
            for param, arg in zip(target.params, expr.args, strict=True):
                if _is_matched(param, target):
                    yield from _one_copy(arg)


def _in_function(function: Function) -> Iterator[Diagnostic]:
    for statement in statements(function.body):
        match statement:
            case Let(variable=variable, value=value) if _is_matched(variable, function):
                yield from _one_copy(value)
            case Do(command=Command.MOVE, args=(Apply(op=ListOp.LITERAL, args=cards), *_)):
                yield from (found for card in cards for found in _one_copy(card))


def _one_copy(expr: Expr) -> Iterator[Diagnostic]:
    match expr:
        case Apply(op=ValueOp.FIRST, args=(Kinds(kinds=kinds),)) if any(kind.copies > 1 for kind in kinds):
            hint = (
                "It stands for any copy only beside `==` or `in`. To bring in a new one each time, use `create`; "
                "to match them all, compare `it.name`."
            )
            yield warning("one-copy", "This is always the same one of its copies.", expr.span, hint)


def _is_matched(variable: Variable, function: Function) -> bool:
    """Whether the function compares this card with others."""
    return variable.type == CARD and any(
        isinstance(expr, Apply)
        and expr.op in (ValueOp.EQUAL, ValueOp.IN)
        and any(isinstance(arg, Local) and arg.variable is variable for arg in expr.args)
        for expr in expressions(function.body)
    )
