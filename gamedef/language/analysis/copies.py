"""What `card("NAME")` means where the card has several copies.

Beside `==` or `in` it is any of them, and its fixed fields are those of all. Elsewhere the script must say which.
"""

from __future__ import annotations

from collections.abc import Iterator

from gamedef.definitions.model import Card, Definition
from gamedef.definitions.types import CARDS
from gamedef.language.analysis.origins import Origins
from gamedef.language.typed.operations import KernelOp, ListOp, ValueOp
from gamedef.language.typed.program import Program
from gamedef.language.typed.tree import (
    Apply,
    Bind,
    Const,
    Do,
    Expr,
    GameVariable,
    Kinds,
    Read,
    apply,
    expressions,
)
from gamedef.source.diagnostics import Diagnostic

_ALIKE_FOR_COPIES = (ValueOp.COUNT, ValueOp.ANY, ValueOp.PRESENT, KernelOp.CARD_GROUP, KernelOp.CARD_OWNER)


def kinds_named(expr: Expr) -> Kinds | None:
    """All the copies, if this is `card("NAME")`."""
    if expr.is_op(ValueOp.FIRST) and isinstance(expr.args[0], Kinds):
        return expr.args[0]
    return None


def with_every_copy(items: Expr) -> Expr:
    """A list to look in, with all the copies of each `card("NAME")` that is written in it."""
    if not (items.is_op(ListOp.LITERAL) and any(map(kinds_named, items.args))):
        return items
    kinds = frozenset(kind for named in filter(None, map(kinds_named, items.args)) for kind in named.kinds)
    span, others = items.span, [item for item in items.args if not kinds_named(item)]
    copies = Kinds(CARDS, span, (), kinds)
    return (
        apply(ListOp.JOIN, CARDS, span, copies, apply(ListOp.LITERAL, CARDS, span, *others))
        if others
        else copies
    )


def doubtful_copies(program: Program) -> Iterator[Diagnostic]:
    # A test may ask about the first copy, which is the one that its `given` lays out.
    asked = {expr for question in program.questions for expr in expressions(question.body)}
    exprs = [expr for expr in program.expressions() if expr not in asked]
    doubtful = {
        e for e in exprs if (named := kinds_named(e)) and _most_in_play(program.definition, named.kinds) > 1
    }
    if not doubtful:
        return
    origins = Origins(program)
    handled = [arg for each in program.statements(Do) for arg in each.args]
    handled += [arg for expr in exprs if _tells_copies_apart(expr, origins) for arg in expr.args]
    reached = {expr for expr, _ in origins.trail((e for e in handled if e.type.holds_cards), kinds_named)}
    for expr in (expr for expr in exprs if expr in doubtful and expr in reached):
        name = expr.args[0].span.source
        hint = (
            f"For one from a zone, write `first(ZONE where it == card({name}))`; for a new token, `create {name} in "
            f"ZONE`; to match any copy, compare `.name`; for always the same copy, write `card({name}, 1)`."
        )
        yield Diagnostic("one-copy", "This card has several copies. Which is meant?", expr.span, hint)


def _tells_copies_apart(expr: Expr, origins: Origins) -> bool:
    match expr:
        case Apply(op=ValueOp.EQUAL | ValueOp.IN, args=args) if args[0].type.holds_cards:
            if any(isinstance(arg, Const | Kinds) for arg in args):
                return False
            ends = (end for end, is_end in origins.trail(args, kinds_named) if is_end)
            return not all(isinstance(end, Const) or kinds_named(end) for end in ends)
        case Apply(op=op):
            return not (isinstance(expr, Bind) or expr.type.holds_cards or op in _ALIKE_FOR_COPIES)
    return isinstance(expr, Read) and isinstance(expr.source, GameVariable)


def _most_in_play(definition: Definition, kinds: frozenset[Card]) -> int:
    most = sum(card.copies for card in definition.cards if card in kinds)
    for family in definition.families:
        held = sorted(
            (sum(c.copies for c in group.cards if c in kinds) for group in family.pool), reverse=True
        )
        most += sum(held[: definition.players if family.per_player else family.draw])
    return most
