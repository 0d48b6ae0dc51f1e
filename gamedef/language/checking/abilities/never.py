"""Finds the abilities that wait for their own card in a zone where it can't be at that moment."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from gamedef.definitions.model import Zone
from gamedef.definitions.types import CARD
from gamedef.language.checking.abilities.declared import Listener
from gamedef.language.checking.names import Names
from gamedef.language.typed.operations import Command, ListOp, ValueOp
from gamedef.language.typed.tree import (
    Act,
    Apply,
    Bind,
    Block,
    Call,
    Dispatch,
    Do,
    Expr,
    Function,
    Local,
    Read,
    Return,
    Variable,
    expressions,
    statements,
    written_out,
)
from gamedef.source.diagnostics import Diagnostic, warning

_MOVES = {Command.MOVE: (0, 1), Command.DRAW: (1, 2), Command.INSERT: (0, 1)}
"""The arguments that say what is taken, and where it goes."""


def never_firing(names: Names, listeners: Sequence[Listener]) -> Iterator[Diagnostic]:
    """Before the hooks are rewired."""
    bases = {each.hook.function: each.hook.base for each in listeners}
    for listener in listeners:
        hook, ability, place = listener.hook, listener.ability, listener.place
        if (index := _own_parameter(listener)) is None:
            continue
        action = next((each for each in names.choices if each.do is hook.function), None)
        source = _zones(action.options[index - 1]) if action else None
        zones, written = (place.before, ability.was_in) if place.before else (place.now, ability.zones)
        if ability.timing != "after" or place.before:
            if source and source.isdisjoint(zones) and (place.before or not _has_company(listener)):
                key = "was_in" if place.before else "in"
                message = f"This never fires: as `{ability.target}` begins, the card is in {_listed(source)}."
                hint = (
                    f"Write `{key}: {_written(source)}`; or use `after` with `in`, for once it has arrived."
                )
                yield warning("never-fires", message, written[0].span, hint)
                continue
        if ability.timing == "after" and place.now and not hook.happens_at_once:
            is_replaced = "instead_of" in hook.layers or "instead_of" in hook.lasting
            ends = None if is_replaced else _ends_in(hook.base, hook.base.params[index], bases)
            if ends and ends.isdisjoint(place.now):
                message = f"This never fires: after `{ability.target}`, the card is in {_listed(ends)}."
                hint = f"Write `was_in: {_written(place.now)}` in place of `in`. That is tested as the event begins."
                yield warning("never-fires", message, ability.zones[0].span, hint)


def _has_company(listener: Listener) -> bool:
    """Whether the card has another ability on this hook, which may move it first."""
    layers = [layer for each in listener.hook.layers.values() for layer in each.values()]
    return sum(any(listener.work.holder in kinds for kinds in each.places.values()) for each in layers) > 1


def _listed(zones: set[Zone]) -> str:
    return " or ".join(sorted(f"`{zone.name}`" for zone in zones))


def _written(zones: set[Zone] | tuple[Zone, ...]) -> str:
    names = sorted(zone.name.value for zone in zones)
    return names[0] if len(names) == 1 else f"[{', '.join(names)}]"


def _own_parameter(listener: Listener) -> int | None:
    """Which of the hooked function's parameters the condition requires to be `this`."""
    if (
        not (condition := listener.condition)
        or condition.params[1].type != CARD
        or not condition.params[1].name
    ):
        return None
    pending, hooked = [condition.expression], condition.params[2 : 2 + len(listener.hook.function.params)]
    while pending:
        match pending.pop():
            case Apply(op=ValueOp.AND, args=args):
                pending += args
            case Apply(op=ValueOp.EQUAL, args=(Local(variable=one), Local(variable=other))):
                for this, param in ((one, other), (other, one)):
                    if this is condition.params[1] and param in hooked:
                        return hooked.index(param)
    return None


def _zones(expr: Expr | None, depth: int = 0) -> set[Zone] | None:
    """The zones that a zone can be, or that cards are taken from; nothing if that isn't plain to see."""
    match expr:
        case Read(source=Zone() as zone):
            return {zone}
        case Bind(op=ListOp.MAP, args=(_, inner)) | Bind(op=ListOp.WHERE, args=(inner, _)):
            return _zones(inner, depth)
        case Apply(
            op=ListOp.CARDS_IN | ListOp.LITERAL | ListOp.JOIN | ValueOp.TOP | ValueOp.FIRST, args=args
        ):
            pass
        case Apply(op=ListOp.IF | ValueOp.IF, args=(_, first, second)):
            args = (first, second)
        case Call() if depth < 3:
            return _zones(written_out(expr), depth + 1)
        case _:
            return None
    found = [_zones(arg, depth) for arg in args]
    return None if None in found else {zone for each in found for zone in each or ()}


def _ends_in(function: Function, card: Variable, bases: dict[Function, Function]) -> set[Zone] | None:
    """Where the procedure leaves the card, if it is sure to move it."""
    for index, statement in enumerate(function.body if not card.assigned else ()):
        match statement:
            case Do(
                command=Command.MOVE, args=(Apply(op=ListOp.LITERAL, args=(Local(variable=moved),)), to, *_)
            ):
                if moved is card:
                    return _spread(_zones(to), list(_later_moves(function.body[index + 1 :], bases)))
        if any(isinstance(each, Return) for each in statements((statement,))):
            break
    return None


def _later_moves(block: Block, bases: dict[Function, Function]) -> Iterator[Do]:
    pending, seen = [block], set[Function]()
    while pending:
        block = pending.pop()
        yield from (each for each in statements(block) if isinstance(each, Do))
        targets = [each.target for each in expressions(block) if isinstance(each, Call)]
        targets += [a.do for each in statements(block) if isinstance(each, Act) for a in each.actions if a.do]
        for target in targets:
            for function in (
                target.cases.values() if isinstance(target, Dispatch) else [bases.get(target, target)]
            ):
                pending += [] if function in seen else [function.body]
                seen.add(function)


def _spread(zones: set[Zone] | None, later: Sequence[Do]) -> set[Zone] | None:
    """With every zone that a later move could take the card on to."""
    if zones is None or any(each.command is Command.SWAP for each in later):
        return None
    routes = [
        [_zones(each.args[n]) for n in _MOVES[each.command]] for each in later if each.command in _MOVES
    ]
    for _ in routes:
        for source, to in routes:
            if source is None or not source.isdisjoint(zones):
                if to is None:
                    return None
                zones |= to
    return zones
