"""The abilities that files declare: a game's or a pack's, a group's and a card's."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from gamedef.definitions import model
from gamedef.definitions.model import all_kinds
from gamedef.definitions.types import CARD, CARDS, NUMBER, PLAYER, TRUTH, Type
from gamedef.kernel.rules import lasting
from gamedef.language.checking import statements
from gamedef.language.checking.abilities import records
from gamedef.language.checking.abilities.building import all_of, any_of, call, fresh, no_card, number, test
from gamedef.language.checking.abilities.hooks import (
    Hook,
    Hooks,
    Layer,
    Place,
    condition_function,
    firing,
    nobody,
    proceeding,
    script_function,
)
from gamedef.language.checking.abilities.listeners import is_held, works_in
from gamedef.language.checking.conversions import negate
from gamedef.language.checking.expressions import from_text
from gamedef.language.checking.names import Names, Scope
from gamedef.language.typed.operations import ValueOp
from gamedef.language.typed.tree import (
    Dispatch,
    Expr,
    Firing,
    Function,
    If,
    Let,
    Return,
    Variable,
    apply,
    const,
    local,
)
from gamedef.source.positions import Span, Text

Holder = model.Card | model.Group | None


class Listener(Struct, eq=False):
    """One ability on one hook, for all the cards or groups that share its script."""

    hook: Hook
    ability: model.Ability
    name: str
    number: int
    place: Place
    work: Function
    condition: Function | None
    gate: Function
    """Fires the ability if it applies. Its body waits until every script has been checked."""
    applies: Function | None
    fired: records.Kind | None
    """With `once`, the record that it has."""


def listen(hooks: Hooks) -> list[Listener]:
    """Checks each ability, and enters it in what it hooks."""
    held = list(_holders(hooks.names))
    _find_orderers(hooks, (ability for *_, abilities in held for ability in abilities))
    made: dict[tuple[Span, Hook], Listener] = {}
    first: dict[Span, Listener] = {}
    for holder, subject, abilities in held:
        depth: dict[tuple[Hook, str], int] = {}
        for ability in (each for each in abilities if each.script.value or not each.ordered_by):
            if (hook := hooks.named(ability.target, ability.timing, ability.module)) is None:
                continue
            key = ability.script.span, hook
            if key not in made:
                made[key] = _listener(hooks, hook, ability, holder, subject, first.get(key[0]))
                first.setdefault(key[0], made[key])
            listener, layers = made[key], hook.layers.setdefault(ability.timing, {})
            if holder is None:
                layers[(listener.gate,)] = Layer(None, listener.gate)
                continue
            nth = depth[hook, ability.timing] = depth.get((hook, ability.timing), 0) + 1
            if (subject, nth) not in layers:
                layers[subject, nth] = _layer(listener, subject)
            layer = layers[subject, nth]
            assert isinstance(layer.target, Dispatch)
            layer.target.cases[holder] = listener.gate
            if isinstance(holder, model.Card):
                layer.places.setdefault(listener.place, []).append(holder)
            if layer.applies and listener.applies:
                layer.applies.cases[holder] = listener.applies
    return list(made.values())


def _holders(names: Names) -> Iterator[tuple[Holder, Type, tuple[model.Ability, ...]]]:
    for module in names.definition.modules:
        yield None, CARD, module.abilities
    for family in names.definition.families:
        for group in family.pool:
            yield group, names.types[family.each.value], group.abilities
    for card in all_kinds(names.definition):
        yield card, CARD, card.abilities


def _find_orderers(hooks: Hooks, abilities: Iterator[model.Ability]) -> None:
    names, written = hooks.names, dict[Function, Text]()
    for ability in abilities:
        if not (text := ability.ordered_by) or not (
            hook := hooks.named(ability.target, ability.timing, ability.module)
        ):
            continue
        if earlier := hook.orderers.get(ability.timing):
            if written[earlier].value.split() != text.value.split():
                message = f"Another ability says that `{written[earlier]}` orders these."
                names.mistake(
                    "bad-ability", message, text.span, "Say it once, in the game's own `abilities`."
                )
            continue
        actor, *params = fresh(hook.function.params)
        is_key = bool(re.search(r"\bthis\b", text.value))
        params += [Variable("this", CARD, text.span)] if is_key else []
        gives = NUMBER if is_key else PLAYER
        orderer = Function("ordered_by", text.span, "wiring", (actor, *params), gives, (), "`ordered_by`")
        scope = Scope.of(names, orderer, ability.module)
        scope.variables["actor"] = actor
        orderer.body = (Return(text.span, from_text(scope, text, gives)),)
        names.functions.append(orderer)
        hook.orderers[ability.timing], written[orderer] = orderer, text
        if ability.timing == "instead_of":
            *given, rank = hook.chain.params
            hook.chain.params = (*given, Variable("", CARDS, text.span), rank)


def _layer(listener: Listener, subject: Type) -> Layer:
    name, gate, modifies = listener.hook.function.name, listener.gate, listener.ability.timing == "modify"
    applies = Dispatch(name, True, listener.applies.params, TRUTH) if listener.applies else None
    return Layer(subject, Dispatch(name, subject == CARD, gate.params, gate.returns, modifies), {}, applies)


def _zones(names: Names, written: tuple[Text, ...], module: str) -> tuple[model.Zone, ...]:
    known = {name: zone for name, zone in names.visible(module).items() if isinstance(zone, model.Zone)}
    for name in written:
        if name.value not in known:
            hint = f"The zones are: {', '.join(known)}."
            names.unknown(f"There is no zone called `{name}`.", name.value, name.span, known, hint)
    return tuple(known[name.value] for name in written if name.value in known)


def _listener(
    hooks: Hooks, hook: Hook, ability: model.Ability, holder: Holder, subject: Type, twin: Listener | None
) -> Listener:
    """`twin` is the same ability on another hook."""
    names, span, timing, module = hooks.names, ability.script.span, ability.timing, ability.module
    place = Place(_zones(names, ability.zones, module), _zones(names, ability.was_in, module))
    name = holder.name if holder else module
    title = f"{name} ({timing} {ability.target})"
    shape = hook.shape(timing, Variable("this", subject, span) if holder else nobody(span), span)

    work = script_function(hook, timing, title, shape)
    work.holder = holder
    names.functions.append(work)
    if node := names.parse(ability.script, "script"):
        scope = replace(Scope.of(names, work, module), proceed=proceeding(hook, timing, work))
        work.body = statements.script(scope, node)
    condition = applies = None
    if ability.condition:
        names.functions.append(condition := condition_function(title, shape))
        condition.body = (
            Return(span, from_text(Scope.of(names, condition, module), ability.condition, TRUTH)),
        )
    names.functions.append(gate := Function(title, span, "wiring", fresh(shape), hook.gives(timing)))
    if timing in hook.orderers and not hook.key(timing) and isinstance(holder, model.Card):
        names.functions.append(applies := Function(title, span, "wiring", fresh(shape), TRUTH))
    fired = twin.fired if twin else records.Kind(names, span) if ability.once else None
    if fired and not twin:
        fired.column(CARD if isinstance(holder, model.Card) else NUMBER)
    own = twin.number if twin else next(hooks.numbers)
    return Listener(hook, ability, name, own, place, work, condition, gate, applies, fired)


def _key(this: Expr) -> Expr:
    """What `once` counts by."""
    as_number = apply(ValueOp.AS_NUMBER, NUMBER, this.span, this)
    return apply(ValueOp.OR_ELSE, NUMBER, this.span, as_number, number(this.span, 0))


def _is_free(listener: Listener, firing_now: Expr, this: Expr) -> list[Expr]:
    is_at_work = test(ValueOp.EQUAL, firing_now, number(this.span, listener.number))
    spent = [records.is_kept(listener.fired, _key(this))] if listener.fired else []
    return [negate(each) for each in (is_at_work, *spent)]


def write_gate(names: Names, listener: Listener) -> None:
    hook, gate, span, place = listener.hook, listener.gate, listener.gate.span, listener.place
    args = [local(param) for param in gate.params]
    this, firing_now = args[1], apply(ValueOp.FIRING, NUMBER, span)
    before, result = Variable("", NUMBER, span), Variable("", gate.returns, span, assigned=True)
    fire = firing(names, hook, listener.name, call(listener.work, span, *args, local(before)), result)
    if listener.fired:
        (column,) = listener.fired.columns
        ends = lasting.TURN_ENDS if listener.ability.once == "turn" else lasting.NEVER
        fire = (*listener.fired.making({column: this if column.type == CARD else _key(this)}, ends), *fire)
    is_there = [works_in(names, place.now, this)] if place.now and not hook.looks_back else []
    if listener.ability.timing == "modify" and place.is_hidden:
        # In a trace the condition comes first, so that nothing hidden is looked at in vain.
        tracing = apply(ValueOp.TRACING, TRUTH, span)
        is_there = [any_of(span, [tracing, *is_there])]
        fire = (If(span, any_of(span, [negate(tracing), is_held(names, place.now, *args[:3])]), fire),)
    if listener.condition:
        fire = (If(span, call(listener.condition, span, *args), fire),)
    marked = Firing(
        span, number(span, listener.number), this if place.now or place.before else no_card(span), fire
    )
    gate.body = (
        Let(span, before, firing_now),
        Let(span, result, args[-1] if listener.ability.timing == "modify" else const(TRUTH, span, 0)),
        If(span, all_of(span, [*is_there, *_is_free(listener, local(before), this)]), (marked,)),
        Return(span, local(result)),
    )
    if applies := listener.applies:
        args = [local(param) for param in applies.params]
        holds = [call(listener.condition, span, *args)] if listener.condition else []
        applies.body = (Return(span, all_of(span, [*_is_free(listener, firing_now, args[1]), *holds])),)
