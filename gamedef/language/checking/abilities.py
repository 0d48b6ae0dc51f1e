"""Wires abilities into what they hook, as ordinary functions of the typed tree.

A hooked function keeps its identity, so every call already checked reaches the abilities; its old
body moves to a new function. What nothing hooks is left as it was and costs nothing.

Abilities on one hook fire in this order: the game's, the packs' (by pack name), the groups' (in seat
order), then the cards' (in the order declared). A card or group with several abilities on one hook
fires its second after everyone's first.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial, reduce
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from gamedef.definitions import model
from gamedef.definitions.model import all_kinds
from gamedef.definitions.types import CARD, CARDS, NOTHING, NUMBER, PLAYER, TRUTH, ZONE, Type, list_of
from gamedef.kernel.subset.constants import NONE
from gamedef.language.checking import statements
from gamedef.language.checking.conversions import negate
from gamedef.language.checking.expressions import from_text
from gamedef.language.checking.names import Names, Scope
from gamedef.language.typed.operations import KernelOp, ListOp, ValueOp
from gamedef.language.typed.tree import (
    Assign,
    Block,
    Call,
    Dispatch,
    Evaluate,
    Expr,
    Firing,
    For,
    Function,
    If,
    Kinds,
    Let,
    Read,
    Return,
    Say,
    Stmt,
    Template,
    Variable,
    among,
    apply,
    const,
    local,
)
from gamedef.source.positions import Span

_RANK_STEP = 2048
"""More than there can be cards or groups in a game, so that each listener has a rank of its own."""


class _Layer(Struct):
    """Abilities that are offered an event together: one of a pack's, or one for each card or group."""

    subject: Type | None
    target: Function | Dispatch
    zones: dict[model.Zone, None] = {}


class _Hook(Struct):
    function: Function
    base: Function
    chain: Function
    """Offers the event to the `instead_of` abilities above a rank, then runs `base`."""
    layers: dict[model.Timing, dict[tuple[object, ...], _Layer]] = {}


def wire(names: Names, target_named: Callable[[model.Ability], Function | None]) -> None:
    hooks: dict[Function, _Hook] = {}
    made: dict[tuple[Span, Function], Function] = {}
    numbers: dict[Span, int] = {}
    for holder, subject, held in _holders(names):
        depth: dict[tuple[Function, str], int] = {}
        for ability in held:
            target = target_named(ability)
            if target is None or not _suits(names, ability, target):
                continue
            hook = hooks[target] = hooks.get(target) or _split(names, target)
            zones = _zones(names, ability)
            span = ability.script.span
            if (span, target) not in made:
                number = numbers.setdefault(span, len(numbers) + 1)
                made[span, target] = _ability(names, hook, ability, holder, subject, zones, number)
            function = made[span, target]
            layers = hook.layers.setdefault(ability.timing, {})
            if holder is None:
                layers[(function,)] = _Layer(None, function)
                continue
            place = depth[target, ability.timing] = depth.get((target, ability.timing), 0) + 1
            dispatch = Dispatch(
                target.name, subject == CARD, function.params, function.returns, ability.timing == "modify"
            )
            layer = layers.setdefault((subject, place), _Layer(subject, dispatch))
            assert isinstance(layer.target, Dispatch)
            layer.target.cases[holder] = function
            layer.zones.update(dict.fromkeys(zones))
    for hook in hooks.values():
        _rewire(names, hook)


def _holders(
    names: Names,
) -> Iterator[tuple[model.Card | model.Group | None, Type, tuple[model.Ability, ...]]]:
    for module in names.definition.modules:
        yield None, CARD, module.abilities
    for family in names.definition.families:
        for group in family.pool:
            yield group, names.types[family.each.value], group.abilities
    for card in all_kinds(names.definition):
        yield card, CARD, card.abilities


def _suits(names: Names, ability: model.Ability, target: Function) -> bool:
    if target.returns.kind == "error":
        return False
    if (ability.timing == "modify") == (target.returns != NOTHING):
        return True
    if ability.timing == "modify":
        message, hint = "gives no value to modify", "Use `before`, `after` or `instead_of`, with `do`."
    else:
        message, hint = "works out a value, so nothing happens around it", "Use `modify`, with `to`."
    names.mistake("wrong-hook", f"`{ability.target}` {message}.", ability.target.span, hint)
    return False


def _zones(names: Names, ability: model.Ability) -> list[model.Zone]:
    known = {
        name: zone for name, zone in names.visible(ability.module).items() if isinstance(zone, model.Zone)
    }
    for name in ability.zones:
        if name.value not in known:
            hint = f"The zones are: {', '.join(known)}."
            names.unknown(f"There is no zone called `{name}`.", name.value, name.span, known, hint)
    return [known[name.value] for name in ability.zones if name.value in known]


def _fresh(params: tuple[Variable, ...]) -> tuple[Variable, ...]:
    return tuple(replace(param, assigned=False) for param in params)


def _split(names: Names, function: Function) -> _Hook:
    base = replace(function)
    function.params, function.role = _fresh(function.params), "wiring"
    rank = Variable("rank", NUMBER, function.span)
    chain = Function(function.name, function.span, "wiring", (*_fresh(function.params), rank))
    names.functions += [base, chain]
    return _Hook(function, base, chain)


def _call(target: Function | Dispatch, span: Span, *args: Expr) -> Call:
    return Call(target.returns, span, args, target)


def _ability(
    names: Names,
    hook: _Hook,
    ability: model.Ability,
    holder: model.Card | model.Group | None,
    subject: Type,
    zones: list[model.Zone],
    number: int,
) -> Function:
    """A function of (me, this, actor, the hooked parameters, extra) that fires the ability if it applies.

    For `modify` the extra is the value so far and the result is the new one; for `instead_of` the
    extra is the ability's rank and the result says whether it fired.
    """
    span, timing, hooked = ability.script.span, ability.timing, hook.function
    name = holder.name if holder else ability.module
    extra = Variable("value", hooked.returns, span) if timing == "modify" else Variable("", NUMBER, span)
    shape = (
        Variable("me", PLAYER, span),
        Variable("this" if holder else "", subject, span),
        Variable("actor", PLAYER, span),
        *hooked.params[1:],
        extra,
    )
    pure = "`modify`" if timing == "modify" else ""
    title = f"{name} ({timing} {ability.target})"

    def scope(function: Function) -> Scope:
        names.functions.append(function)
        return Scope.of(names, function, ability.module)

    outer = Variable("", NUMBER, span)
    work = Function(
        title, span, "ability", (*_fresh(shape), outer), hooked.returns, (), pure, holder, hooked.name
    )

    def proceed(at: Span) -> Block:
        actor, *args, rank = (local(param, at) for param in work.params[2:-1])
        carry_on = Evaluate(at, _call(hook.chain, at, actor, *args, rank))
        return (Firing(at, local(outer), const(CARD, at, NONE), (carry_on,)),)

    inside = replace(scope(work), proceed=proceed if timing == "instead_of" else None)
    if node := names.parse(ability.script, "script"):
        work.body = statements.script(inside, node)

    gives = hooked.returns if timing == "modify" else TRUTH
    gate = Function(title, span, "wiring", _fresh(shape), gives)
    args = [local(param) for param in gate.params]
    before = Variable("", NUMBER, span)
    own = const(NUMBER, span, number)
    test = negate(apply(ValueOp.EQUAL, TRUTH, span, local(before), own))
    if zones:
        places = (
            apply(KernelOp.LIES_IN, TRUTH, span, args[1], *_extent(names, zone, span)) for zone in zones
        )
        test = apply(ValueOp.AND, TRUTH, span, reduce(partial(apply, ValueOp.OR, TRUTH, span), places), test)
    condition = Function(title, span, "wiring", _fresh(shape), TRUTH, (), "An ability's `if`")
    if ability.condition:
        condition.body = (Return(span, from_text(scope(condition), ability.condition, TRUTH)),)
    result = Variable("", gives, span, assigned=True)
    run = _call(work, span, *args, local(before))
    fire: Block = (Evaluate(span, run), Assign(span, local(result), const(TRUTH, span, 1)))
    if timing == "modify":
        fire = (Assign(span, local(result), run),)
        if hooked is names.score:
            fire += (Say(span, Template((f"{name} makes it ", local(result)), span)),)
    if ability.condition:
        fire = (If(span, _call(condition, span, *args), fire),)
    gate.body = (
        Let(span, before, apply(ValueOp.FIRING, NUMBER, span)),
        Let(span, result, args[-1] if timing == "modify" else const(TRUTH, span, 0)),
        If(span, test, (Firing(span, own, args[1] if zones else const(CARD, span, NONE), fire),)),
        Return(span, local(result)),
    )
    names.functions.append(gate)
    return gate


def _extent(names: Names, zone: model.Zone, span: Span) -> tuple[Expr, Expr]:
    """The first zone of this name, and how many there are."""
    members, first = names.members.get(zone), const(NUMBER, span, 0)
    counts = ([names.definition.players] if zone.per_player else []) + (
        [len(members.names)] if members else []
    )
    return Read(ZONE, span, tuple(first for _ in counts), zone), const(NUMBER, span, prod(counts))


def _offer(
    names: Names,
    hook: _Hook,
    timing: model.Timing,
    host: Function,
    extra: Expr | None,
    use: Callable[[Call], Block],
) -> Block:
    """Offers the event to each listener in turn. `use` gets the call, whose last argument is `extra` or the rank."""
    span = host.span
    actor, *args = (local(param) for param in host.params[: len(hook.function.params)])
    block: list[Stmt] = []
    for index, layer in enumerate(hook.layers.get(timing, {}).values(), 1):
        rank: Expr = const(NUMBER, span, index * _RANK_STEP)
        me: Expr = actor
        this: Expr = const(CARD, span, NONE)
        each = Variable("this", layer.subject or CARD, span)
        if layer.subject:
            this = local(each)
            owner = KernelOp.HOLDER if layer.subject == CARD else KernelOp.GROUP_OWNER
            me = apply(ValueOp.OR_ELSE, PLAYER, span, apply(owner, PLAYER, span, this), actor)
            rank = apply(ValueOp.ADD, NUMBER, span, rank, apply(ValueOp.AS_NUMBER, NUMBER, span, this))
        body = use(_call(layer.target, span, me, this, actor, *args, extra or rank))
        block += [For(span, each, _listeners(names, layer, span), body)] if layer.subject else body
    return tuple(block)


def _listeners(names: Names, layer: _Layer, span: Span) -> Expr:
    assert layer.subject is not None and isinstance(layer.target, Dispatch)
    if layer.subject != CARD:
        index = [family.each.value for family in names.definition.families].index(layer.subject.name)
        return apply(ListOp.GROUPS, list_of(layer.subject), span, const(NUMBER, span, index))
    kinds = Kinds(
        CARDS, span, (), frozenset(kind for kind in layer.target.cases if isinstance(kind, model.Card))
    )
    lying = (apply(KernelOp.CARDS_IN_ANY, CARDS, span, *_extent(names, zone, span)) for zone in layer.zones)
    anywhere = reduce(partial(apply, ListOp.JOIN, CARDS, span), lying, apply(ListOp.LITERAL, CARDS, span))
    return among(kinds, anywhere, span)


def _rewire(names: Names, hook: _Hook) -> None:
    function, chain, span = hook.function, hook.chain, hook.function.span
    args = [local(param) for param in function.params]
    if function.returns != NOTHING:
        value = Variable("value", function.returns, span, assigned=True)
        changes = _offer(
            names, hook, "modify", function, local(value), lambda call: (Assign(span, local(value), call),)
        )
        function.body = (
            Let(span, value, _call(hook.base, span, *args)),
            *changes,
            Return(span, local(value)),
        )
        return

    def notify(timing: model.Timing) -> Block:
        return _offer(names, hook, timing, function, zero, lambda call: (Evaluate(span, call),))

    def replace_event(call: Call) -> Block:
        fired, rank = Variable("", TRUTH, span), call.args[-1]
        attempt = (Let(span, fired, call), If(span, local(fired), (Return(span, None),)))
        return (If(span, apply(ValueOp.GREATER, TRUTH, span, rank, local(chain.params[-1])), attempt),)

    zero = const(NUMBER, span, 0)
    plain = Evaluate(span, _call(hook.base, span, *(local(param) for param in chain.params[:-1])))
    chain.body = (*_offer(names, hook, "instead_of", chain, None, replace_event), plain)
    function.body = (*notify("before"), Evaluate(span, _call(chain, span, *args, zero)), *notify("after"))
