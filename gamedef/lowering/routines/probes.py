"""Rewrites a script that changes nothing, so that it notes each hidden thing that it reads."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from msgspec.structs import astuple, replace

from gamedef.compiled.manifest import is_visible
from gamedef.definitions.types import CARD
from gamedef.kernel.rules import secrecy
from gamedef.kernel.subset.constants import NONE
from gamedef.language.analysis.dependence import FACE_OPS, PLACE_OPS
from gamedef.language.typed.operations import ValueOp
from gamedef.language.typed.provenance import Provenance
from gamedef.language.typed.tree import (
    Apply,
    Bind,
    Call,
    Const,
    Dispatch,
    Expr,
    FixedField,
    GameVariable,
    Read,
    Remembered,
    Say,
    Stmt,
    Variable,
    const,
    local,
    mapping,
)


class Probe(Expr, frozen=True):
    """Gives `args[-1]`, having passed `args[0]` and then `details` to `note`."""

    note: Callable[..., None]
    details: tuple[int, ...] = ()


def probed(provenance: Provenance, part: Any, placed: frozenset[object] = frozenset()) -> Any:
    """Of an expression, a statement or a block. `placed` is as `bound` is in `Provenance.is_named`."""
    if isinstance(part, tuple):
        return tuple([probed(provenance, each, placed) for each in part if not isinstance(each, Say)])
    if isinstance(part, Stmt):
        return type(part)(*(probed(provenance, each, placed) for each in astuple(part)))
    if not isinstance(part, Expr) or not part.args:
        return _of_table(part)
    is_placed = isinstance(part, Bind) and not provenance.is_named(part.args[0], placed)
    inside = placed | {part.variable} if isinstance(part, Bind) and is_placed else placed
    args = [probed(provenance, arg, inside) for arg in part.args]

    def is_named(index: int) -> bool:
        return provenance.is_named(part.args[index], placed)

    match part:
        case Read(source=Remembered()):
            args[0] = Probe(args[0].type, part.span, (args[0],), secrecy.note_effect)
        case Read(source=GameVariable(per="game")):
            return _of_table(replace(part, args=tuple(args)))
        case Read(source=GameVariable() as stored) if stored.per == "card" or stored.seen_by != "everyone":
            note = secrecy.note_mark if stored.per == "card" else secrecy.note_variable
            seeing = tuple(int(is_visible(stored.seen_by, 0, player)) for player in (0, 1))
            args[0] = Probe(args[0].type, part.span, (args[0],), note, seeing)
        case Read(source=FixedField(of_cards=True)) if not is_named(0):
            args[0] = _looked_at(args[0])
        case Apply(op=op) if op in (PLACE_OPS if part.args[0].type == CARD and is_named(0) else FACE_OPS):
            args[0] = _looked_at(args[0])
        case Call(target=Dispatch(of_cards=True)) if not is_named(1):
            args[1] = _looked_at(args[1])
        case Apply(op=ValueOp.EQUAL | ValueOp.IN, args=(left, right)) if left.type == CARD:
            if is_named(0) != is_named(1) and not isinstance(left, Const) and not isinstance(right, Const):
                args[is_named(0)] = _looked_at(args[is_named(0)])
    return replace(part, args=tuple(args))


def _of_table(part: Any) -> Any:
    match part:
        case Read(source=GameVariable(per="game", seen_by=seen_by)) if seen_by != "everyone":
            nobody = const(part.type, part.span, NONE)
            return Probe(part.type, part.span, (nobody, part), secrecy.note_variable, (0, 0))
    return part


def _looked_at(cards: Expr) -> Expr:
    if cards.type == CARD:
        return Probe(CARD, cards.span, (cards,), secrecy.note_face)
    each = Variable("", CARD, cards.span)
    return mapping(cards, each, _looked_at(local(each)), cards.span)
