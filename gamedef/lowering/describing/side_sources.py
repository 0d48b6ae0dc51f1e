"""Finds what each player's side depends on, so that a table tells it only to those who could work it out."""

from __future__ import annotations

from collections.abc import Iterator

from gamedef.compiled.manifest import SideSource, is_visible
from gamedef.definitions import model
from gamedef.definitions.types import ZONE
from gamedef.language.analysis.dependence import PLACE_OPS
from gamedef.language.typed.tree import (
    Call,
    Expr,
    Function,
    GameVariable,
    Local,
    Read,
    Variable,
    expressions,
)
from gamedef.lowering.builder import Unit


def side_sources(unit: Unit) -> Iterator[SideSource]:
    """For each player. In doubt, it names too much."""
    side, slots = unit.program.side, unit.layout.slots
    if side is None:
        return
    reads, players = list(_reads(side, frozenset(side.params), set())), range(slots.players)
    for player in players:
        zones, viewers = set[int](), set(players)
        for expr, is_own in reads:
            source = expr.source if isinstance(expr, Read) else None
            if isinstance(source, model.Zone):
                zones |= {
                    number
                    for number, each in enumerate(slots.zones)
                    if each.zone is source and (each.owner in (None, player) or not is_own)
                }
            if isinstance(source, GameVariable):
                owners = [player] if is_own else [*players] if source.per == "player" else [*players, None]
                viewers &= {v for v in players if all(is_visible(source.seen_by, o, v) for o in owners)}
            if _may_read_any_card(unit, expr):
                zones |= set(range(len(slots.zones)))
        yield SideSource(tuple(sorted(zones)), tuple(sorted(viewers)))


def _may_read_any_card(unit: Unit, expr: Expr) -> bool:
    match expr:
        case Read(source=GameVariable() as variable):
            return variable.type.single == ZONE or variable in unit.program.provenance.placed
    return expr.is_op(*PLACE_OPS)


def _reads(function: Function, own: frozenset[Variable], seen: set[object]) -> Iterator[tuple[Expr, bool]]:
    """Every expression that may run, and whether it is of the player whom the variables in `own` hold."""

    def is_own(expr: Expr) -> bool:
        return isinstance(expr, Local) and expr.variable in own and not expr.variable.assigned

    if (function, own) in seen:
        return
    seen.add((function, own))
    for expr in expressions(function.body):
        yield expr, any(map(is_own, expr.args[:1]))
        if isinstance(expr, Call):
            for target in expr.functions:
                passed = zip(target.params, expr.args, strict=False)
                yield from _reads(target, frozenset(param for param, arg in passed if is_own(arg)), seen)
