"""Works out what players can learn from an `announce`.

They learn from a question about one hidden card's fixed fields, or about whether a zone holds any card
with certain fixed fields. Any other is an error: bots would learn nothing from it.
"""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import asdict, replace

from gamedef.definitions.types import CARD, CARDS, TRUTH
from gamedef.language.analysis.effects import inverse, reach
from gamedef.language.typed.operations import KernelOp, ListOp, ValueOp
from gamedef.language.typed.program import Program
from gamedef.language.typed.provenance import Provenance
from gamedef.language.typed.tree import (
    Apply,
    Bind,
    Call,
    Const,
    Expr,
    FixedField,
    GameVariable,
    Kinds,
    Local,
    Read,
    Variable,
    apply,
    bound_in,
    expressions,
    free_in,
    is_chancy,
    local,
    mentions,
    walk,
)
from gamedef.source.diagnostics import Diagnostic
from gamedef.source.positions import Span


class Lesson(Struct, frozen=True):
    subject: Expr
    """What was asked about: a card or a zone."""
    card: Variable
    test: Expr
    """Of `card`, which stands for the subject or for each of its cards."""
    needed: list[Expr]
    """The other cards in the test. Only a player who sees them learns anything."""


def modified_announcements(program: Program) -> set[Span]:
    """Those that ask through a `define` which an ability modifies. A pack could not mend the game's own."""
    abilities = (function for function in program.functions if function.role == "ability")
    callers = inverse(program.effects.calls)
    modified = reach((function for function in abilities if function in program.effects.calls), callers)
    return {
        expr.span.written
        for expr in _announcements(program)
        if any(isinstance(inner, Call) and inner.target in modified for inner in walk(expr))
    }


def _announcements(program: Program) -> Iterator[Expr]:
    found = (expr for function in program.functions for expr in expressions(function.body))
    return (expr for expr in found if expr.is_op(ValueOp.ANNOUNCE))


def silent_announcements(inlined: Program) -> Iterator[Diagnostic]:
    for expr in _announcements(inlined):
        if lesson_of(inlined.provenance, expr.args[0]) is None:
            hint = (
                "Ask about one card's fields, or whether a zone holds `any` such card, and work out the rest of "
                f"the test first, with `let`. For the answer alone, write `{expr.args[0].span.source}`."
            )
            yield Diagnostic("teaches-nothing", "Bots can learn nothing from this.", expr.span, hint)


def lesson_of(provenance: Provenance, condition: Expr) -> Lesson | None:
    while condition.is_op(ValueOp.NOT):
        condition = condition.args[0]
    card = Variable("it", CARD, condition.span)
    match condition:
        case Apply(op=ValueOp.ANY, args=(Bind(op=ListOp.WHERE) as search,)) if zone := _zone_of(
            search.args[0]
        ):
            subject, card, test = zone, search.variable, search.args[1]
        case Apply(op=ValueOp.IN, args=(sought, cards)) if (zone := _zone_of(cards)) and provenance.is_named(
            sought
        ):
            subject, test = zone, apply(ValueOp.EQUAL, TRUTH, condition.span, local(card), sought)
        case _:
            placed = [
                inner for inner in walk(condition) if inner.type == CARD and not provenance.is_named(inner)
            ]
            if not placed:
                return None
            subject = placed[0]
            test = _put(condition, subject, local(card))
    needed: list[Expr] = []
    if not _is_fixed(provenance, test, card, needed) or any(map(is_chancy, walk(condition))):
        return None
    if not bound_in(condition).isdisjoint(free_in(subject, *needed)):
        return None
    return Lesson(subject, card, test, needed)


def _zone_of(cards: Expr) -> Expr | None:
    return cards.args[0] if cards.is_op(ListOp.CARDS_IN) else None


def _same(one: Expr, other: Expr) -> bool:
    is_alike = asdict(replace(one, span=other.span, args=other.args)) == asdict(other)
    return is_alike and len(one.args) == len(other.args) and all(map(_same, one.args, other.args))


def _put(expr: Expr, old: Expr, new: Expr) -> Expr:
    return new if _same(expr, old) else replace(expr, args=tuple(_put(arg, old, new) for arg in expr.args))


def _is_fixed(provenance: Provenance, expr: Expr, card: Variable, needed: list[Expr]) -> bool:
    """Whether this depends on nothing but what the card is, what is public, and the cards put in `needed`."""

    def is_name(inner: Expr) -> bool:
        return isinstance(inner, Const | Kinds | Local) and provenance.is_named(inner)

    match expr:
        case (
            Read(source=FixedField(of_cards=True), args=(subject,))
            | Apply(op=KernelOp.CARD_GROUP | KernelOp.CARD_OWNER, args=(subject, *_))
        ):
            if not subject.is_local(card) and not is_name(subject):
                needed.append(subject)
                return not mentions(subject, card)
            return True
        case Apply(op=ValueOp.EQUAL | ValueOp.IN, args=(left, right)) if left.is_local(card):
            return is_name(right)
        case Apply(op=ValueOp.EQUAL | ValueOp.IN, args=(left, right)) if right.is_local(card):
            return is_name(left)
        case Read(source=GameVariable(seen_by=seen_by)) if seen_by != "everyone":
            return False
        case Call():
            return False
    if expr.type in (CARD, CARDS):
        return not expr.is_local(card) and is_name(expr)
    return all(_is_fixed(provenance, arg, card, needed) for arg in expr.args)
