"""Offers one event to those who listen for it.

Lasting effects come first, oldest first; then the game's abilities, the packs' (by pack name), the groups' (in seat
order), and the cards' (as declared, unless they are `ordered_by` something). A card or group with several abilities on
one hook fires its second after everyone's first.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import prod

from msgspec import Struct

from gamedef.definitions import model
from gamedef.definitions.types import CARD, CARDS, MAX_NUMBER, NUMBER, PLAYER, TRUTH, ZONE, list_of
from gamedef.language.checking import choosing
from gamedef.language.checking.abilities import records
from gamedef.language.checking.abilities.building import (
    all_of,
    any_of,
    call,
    card_list,
    joined,
    no_card,
    number,
    test,
    until_none,
)
from gamedef.language.checking.abilities.hooks import Hook, Layer, Place
from gamedef.language.checking.conversions import negate
from gamedef.language.checking.names import Names
from gamedef.language.checking.silence import is_heard
from gamedef.language.typed.operations import KernelOp, ListOp, ValueOp
from gamedef.language.typed.tree import (
    Assign,
    Bind,
    Block,
    Dispatch,
    Evaluate,
    Expr,
    For,
    Function,
    If,
    Kinds,
    Let,
    Local,
    Read,
    Return,
    Stmt,
    Variable,
    among,
    apply,
    const,
    local,
    where,
)
from gamedef.source.positions import Span

_RANK_STEP = 2048
"""More than there can be cards or groups in a game, so that each listener has a rank of its own."""
_LOWEST_RANK = -MAX_NUMBER
"""A lasting effect's rank is this, and the time at which it was made."""


def first_rank(hook: Hook, span: Span) -> list[Expr]:
    """The last arguments of a chain that has been offered to nobody yet."""
    done = [card_list(span)] if "instead_of" in hook.orderers else []
    return [*done, number(span, _LOWEST_RANK if "instead_of" in hook.lasting else 0)]


def _extent(names: Names, zone: model.Zone, span: Span) -> tuple[Expr, Expr]:
    """The first zone of this name, and how many there are."""
    members, first = names.members.get(zone), number(span, 0)
    counts = ([names.definition.players] if zone.per_player else []) + (
        [len(members.names)] if members else []
    )
    return Read(ZONE, span, tuple(first for _ in counts), zone), number(span, prod(counts))


def _cards_in(names: Names, zone: model.Zone, span: Span) -> Expr:
    return apply(KernelOp.CARDS_IN_ANY, CARDS, span, *_extent(names, zone, span))


def works_in(names: Names, zones: Iterable[model.Zone], card: Expr) -> Expr:
    span = card.span
    places = (apply(KernelOp.LIES_IN, TRUTH, span, card, *_extent(names, zone, span)) for zone in zones)
    return all_of(span, [any_of(span, places), *is_heard(names, card)])


def is_held(names: Names, zones: Iterable[model.Zone], me: Expr, card: Expr, actor: Expr) -> Expr:
    """For a trace: `works_in`, looking only at the places where the card's `me` would be this player."""
    span, other = card.span, Variable("it", CARD, card.span)
    lying = joined(span, (_cards_in(names, zone, span) for zone in zones))
    own = where(lying, other, test(ValueOp.EQUAL, _holder_or(local(other), actor), me), span)
    return all_of(span, [apply(KernelOp.IS_FOUND, TRUTH, span, card, own), *is_heard(names, card)])


def _holder_or(this: Expr, actor: Expr) -> Expr:
    owner = KernelOp.HOLDER if this.type == CARD else KernelOp.GROUP_OWNER
    return apply(ValueOp.OR_ELSE, PLAYER, this.span, apply(owner, PLAYER, this.span, this), actor)


class Snapshot:
    """Which cards lay in some zones at one moment, leaving out the silenced; who held them; and the effects' clock."""

    def __init__(
        self, names: Names, hook: Hook, timings: Sequence[model.Timing], with_holders: bool = True
    ) -> None:
        span, self.taking = hook.function.span, list[Stmt]()
        places = [p for t in timings for layer in hook.layers.get(t, {}).values() for p in layer.places]
        zones = [zone for p in places for zone in (*p.before, *(p.now if hook.happens_at_once else ()))]
        self.cards: dict[model.Zone, Expr] = {}
        for zone in dict.fromkeys(zones):
            card, cards = Variable("it", CARD, span), _cards_in(names, zone, span)
            heard = is_heard(names, local(card))
            self.cards[zone] = self._keep(where(cards, card, heard[0], span) if heard else cards)
        self.held: list[Expr] = []
        for seat in range(names.definition.players if with_holders and self.cards else 0):
            card = Variable("it", CARD, span)
            holds = test(
                ValueOp.EQUAL, apply(KernelOp.HOLDER, PLAYER, span, local(card)), const(PLAYER, span, seat)
            )
            self.held.append(self._keep(where(joined(span, self.cards.values()), card, holds, span)))
        self.time = self._keep(records.clock(span)) if any(map(hook.lasting.get, timings)) else None

    def _keep(self, value: Expr) -> Expr:
        kept = Variable("", value.type, value.span)
        self.taking.append(Let(value.span, kept, value))
        return local(kept)

    def had(self, zones: Iterable[model.Zone], card: Expr) -> Expr:
        return any_of(card.span, (test(ValueOp.IN, card, self.cards[zone]) for zone in zones))

    def holder(self, card: Expr, otherwise: Expr) -> Expr:
        for seat, held in enumerate(self.held):
            seated = const(PLAYER, card.span, seat)
            otherwise = apply(ValueOp.IF, PLAYER, card.span, test(ValueOp.IN, card, held), seated, otherwise)
        return otherwise


class Event(Struct, frozen=True):
    names: Names
    hook: Hook
    timing: model.Timing
    actor: Expr
    args: Sequence[Expr]
    began: Snapshot
    extra: Sequence[Expr] = ()
    """For `modify`, the local that holds the value. For `instead_of`, what the chain was given after `args`."""
    is_at_once: bool = False
    around: tuple[Snapshot, Snapshot] | None = None
    """After events that happened at once: the table just before them, and just after."""

    @property
    def span(self) -> Span:
        return self.hook.function.span


def offer(event: Event) -> Block:
    """For `instead_of`, it returns from its function as soon as one has fired."""
    block = list(_to_effects(event))
    for index, layer in enumerate(event.hook.layers.get(event.timing, {}).values(), 1):
        rank = number(event.span, index * _RANK_STEP)
        if layer.subject is None:
            block += _fire(event, layer.target, (event.actor, no_card(event.span)), rank)
        elif layer.applies:
            block += _in_chosen_order(event, layer, index * _RANK_STEP)
        elif layer.subject == CARD and (key := event.hook.key(event.timing)):
            block += _by_key(event, layer, key, index * _RANK_STEP)
        else:
            each = _to_each(event, layer, _listeners(event, layer), rank)
            if event.timing == "modify" and any(place.is_hidden for place in layer.places):
                tracing = apply(ValueOp.TRACING, TRUTH, event.span)
                each = If(event.span, tracing, (_wherever_they_lie(event, layer, rank),), (each,))
            block.append(each)
    return tuple(block)


def _fire(event: Event, gate: Function | Dispatch, whose: Sequence[Expr], rank: Expr, *done: Expr) -> Block:
    """`whose` is `me` and `this`."""
    span = event.span
    fire = partial(call, gate, span, *whose, event.actor, *event.args)
    if event.timing == "modify":
        (value,) = event.extra
        assert isinstance(value, Local)
        return (Assign(span, value, fire(value)),)
    if event.timing != "instead_of":
        return (Evaluate(span, fire(number(span, 0))),)
    fired, stop = Variable("", TRUTH, span), Return(span, const(TRUTH, span, 1) if event.is_at_once else None)
    attempt = (Let(span, fired, fire(*(done or event.extra[:-1]), rank)), If(span, local(fired), (stop,)))
    return attempt if done else (If(span, test(ValueOp.GREATER, rank, event.extra[-1]), attempt),)


def _to_effects(event: Event) -> Block:
    span = event.span

    def fire(gate: Function, effect: Expr, made: Expr) -> Block:
        rank = apply(ValueOp.ADD, NUMBER, span, number(span, _LOWEST_RANK), made)
        return _fire(event, gate, (event.actor, effect), rank)

    cases = [(kind, partial(fire, gate)) for kind, gate in event.hook.lasting.get(event.timing, ())]
    if event.timing == "modify" and cases:
        return records.each_standing(span, cases)
    return records.each_made(number(span, 0), event.began.time, cases) if cases and event.began.time else ()


def _to_each(event: Event, layer: Layer, listeners: Expr, first: Expr) -> Stmt:
    span, each = event.span, Variable("this", listeners.type.item, event.span)
    this = local(each)
    rank = apply(ValueOp.ADD, NUMBER, span, first, apply(ValueOp.AS_NUMBER, NUMBER, span, this))
    body = _fire(event, layer.target, (_whose(event, layer, this), this), rank)
    if layer.subject == CARD and event.hook.looks_back:
        body = (If(span, _by_place(layer, this, partial(_works, event)), body),)
    return For(span, each, listeners, body)


def _wherever_they_lie(event: Event, layer: Layer, rank: Expr) -> Stmt:
    """A `modify` as it is traced. To find the listeners first would look into every hand, and so all would be secret.

    A card that works unseen is tried as each player's instead, and its gate looks for it only if its `if` holds.
    """
    span, actor = event.span, event.actor
    each, player = Variable("this", CARD, span), Variable("me", PLAYER, span)
    this, places = local(each), layer.places.items()

    def fire(me: Expr) -> Block:
        return _fire(event, layer.target, (me, this), rank)

    unseen: Block = (For(span, player, apply(ListOp.PLAYERS, list_of(PLAYER), span), fire(local(player))),)
    if not all(zone.per_player for zone in layer.zones):
        unseen += (If(span, test(ValueOp.PRESENT, actor), (), fire(actor)),)
    in_sight = joined(span, (_cards_in(event.names, z, span) for z in layer.zones if z.seen_by == "everyone"))
    seen = If(span, test(ValueOp.IN, this, in_sight), fire(_whose(event, layer, this)))
    hidden = Kinds(CARDS, span, (), frozenset(kind for at, kinds in places if at.is_hidden for kind in kinds))
    return For(span, each, _kinds(layer, span), (If(span, test(ValueOp.IN, this, hidden), unseen, (seen,)),))


def _by_key(event: Event, layer: Layer, key: Function, first: int) -> Block:
    """From the lowest key up. A key may change meanwhile, so `proceed` goes by who has had their go."""
    span, rank = event.span, number(event.span, first - 1)

    def in_line(cards: Expr) -> Expr:
        card = Variable("it", CARD, span)
        keys = call(key, span, event.actor, *event.args, local(card))
        return Bind(CARDS, span, (cards, keys), KernelOp.SORTED, card)

    if event.timing != "instead_of":
        return (_to_each(event, layer, in_line(_listeners(event, layer)), rank),)
    this, done = Variable("this", CARD, span), _had_their_go(event, rank)
    after_it = joined(span, [done, card_list(span, local(this))])
    fire = _fire(event, layer.target, (_whose(event, layer, local(this)), local(this)), rank, after_it)
    waiting = in_line(among(_listeners(event, layer), done, span, is_in=False))
    each = For(span, this, waiting, (If(span, _by_place(layer, local(this), partial(_works, event)), fire),))
    return (If(span, test(ValueOp.AT_MOST, event.extra[-1], rank), (each,)),)


def _had_their_go(event: Event, rank: Expr) -> Expr:
    """Of the cards in the layer of this rank, for `instead_of`."""
    is_begun = test(ValueOp.EQUAL, event.extra[-1], rank)
    return apply(ListOp.IF, CARDS, event.span, is_begun, event.extra[0], card_list(event.span))


def _listeners(event: Event, layer: Layer) -> Expr:
    names, span = event.names, event.span
    assert layer.subject is not None
    if layer.subject != CARD:
        index = [family.each.value for family in names.definition.families].index(layer.subject.name)
        return apply(ListOp.GROUPS, list_of(layer.subject), span, number(span, index))
    return among(_kinds(layer, span), _lying(event, layer), span)


def _kinds(layer: Layer, span: Span) -> Expr:
    return Kinds(CARDS, span, (), frozenset(kind for kinds in layer.places.values() for kind in kinds))


def _lying(event: Event, layer: Layer) -> Expr:
    """All the cards that are, or were, where one of the layer's abilities works."""
    lying = [_cards_in(event.names, zone, event.span) for zone in layer.zones]
    earlier = [event.began, *(event.around or ())[:1]]
    lying += [each.cards[zone] for each in earlier for zone in layer.zones if zone in each.cards]
    return joined(event.span, lying)


def _by_place(layer: Layer, card: Expr, holds: Callable[[Place, Expr], Expr]) -> Expr:
    """A test of the card that goes by where its own ability in this layer works."""
    span, places = card.span, layer.places.items()
    if len(places) == 1:
        return holds(next(iter(layer.places)), card)
    its = [
        (test(ValueOp.IN, card, Kinds(CARDS, span, (), frozenset(kinds))), place) for place, kinds in places
    ]
    return any_of(span, (all_of(span, [is_its, holds(place, card)]) for is_its, place in its))


def _works(event: Event, place: Place, card: Expr) -> Expr:
    span, tests = card.span, [event.began.had(place.before, card)] if place.before else []
    here = works_in(event.names, place.now, card)
    if event.around:
        before, after = (each.had(place.now, card) for each in event.around)
        here = apply(ValueOp.IF, TRUTH, span, after, here, before)
    elif event.is_at_once and event.timing == "before":
        here = all_of(span, [here, event.began.had(place.now, card)])
    return all_of(span, [*tests, *([here] if place.now else [])])


def _whose(event: Event, layer: Layer, this: Expr) -> Expr:
    """Who `me` is. For a card that may have left, that is who held it as the event began."""
    span, now = event.span, _holder_or(this, event.actor)
    if layer.subject != CARD or not event.began.held:
        return now
    is_there = _by_place(layer, this, lambda place, card: works_in(event.names, place.now, card))
    return apply(ValueOp.IF, PLAYER, span, is_there, now, event.began.holder(this, event.actor))


def _is_open(place: Place, card: Expr) -> Expr:
    if place.is_hidden:
        return const(TRUTH, card.span, 0)
    return apply(KernelOp.FACE_UP, TRUTH, card.span, card)


def _in_chosen_order(event: Event, layer: Layer, first: int) -> Block:
    """Hidden cards follow as declared, since to offer one would show it."""
    assert layer.applies is not None
    span, rank = event.span, number(event.span, first - 1)
    waiting, this = Variable("", CARDS, span, assigned=True), Variable("this", CARD, span, assigned=True)
    hidden, ready = Variable("", CARDS, span), Variable("", CARDS, span)
    one, other, picked = (Variable(name, CARD, span) for name in ("it", "it", "next_ability"))
    done = [_had_their_go(event, rank)] if event.timing == "instead_of" else []

    card = local(other)
    asked = (_whose(event, layer, card), card, event.actor, *event.args, *done, rank)
    would_fire = all_of(
        span, [_by_place(layer, card, partial(_works, event)), call(layer.applies, span, *asked)]
    )
    player = call(event.hook.orderers[event.timing], span, event.actor, *event.args)
    named = among(local(ready), card_list(span, local(picked)), span)
    take = (Assign(span, local(this), apply(ValueOp.FIRST, CARD, span, named)),)
    # They are picked by place, so that copies can be told apart; but `this` is known by name.
    options = among(_lying(event, layer), local(ready), span)
    ask = choosing.choose(event.names, span, player, choosing.Offer(picked, options), take)
    itself = card_list(span, local(this))
    after_it = [joined(span, [each, itself]) for each in done]
    one_by_one = until_none(
        span,
        (Let(span, ready, where(local(waiting), other, would_fire, span)),),
        test(ValueOp.ANY, local(ready)),
        (
            Let(span, this, apply(ValueOp.FIRST, CARD, span, local(ready))),
            If(
                span,
                test(ValueOp.GREATER, apply(ValueOp.COUNT, NUMBER, span, local(ready)), number(span, 1)),
                (ask,),
            ),
            Assign(span, local(waiting), among(local(waiting), itself, span, is_in=False)),
            *_fire(event, layer.target, (_whose(event, layer, local(this)), local(this)), rank, *after_it),
        ),
    )
    is_hidden = negate(_by_place(layer, local(one), _is_open))
    left_out = joined(span, [local(hidden), *done])
    chosen: Block = (
        Let(span, waiting, among(_listeners(event, layer), left_out, span, is_in=False)),
        one_by_one,
    )
    if done:
        chosen = (If(span, test(ValueOp.AT_MOST, event.extra[-1], rank), chosen),)
    return (
        Let(span, hidden, where(_listeners(event, layer), one, is_hidden, span)),
        *chosen,
        _to_each(event, layer, local(hidden), number(span, first)),
    )
