"""What can be hooked, who listens to it, and the functions that run one listener's script."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from typing import Protocol

from msgspec import Struct, field
from msgspec.structs import replace

from gamedef.definitions import model
from gamedef.definitions.types import CARD, CARDS, NOTHING, NUMBER, PLAYER, TRUTH, Type
from gamedef.language.checking.abilities.building import call, fresh, no_card
from gamedef.language.checking.names import Names
from gamedef.language.typed.tree import (
    Assign,
    Block,
    Dispatch,
    Evaluate,
    Expr,
    Firing,
    Function,
    GameVariable,
    Say,
    Template,
    Variable,
    const,
    local,
)
from gamedef.source.positions import Span, Text


class Place(Struct, frozen=True):
    """Where a card must be for one of its abilities to work."""

    now: tuple[model.Zone, ...]
    before: tuple[model.Zone, ...]

    @property
    def is_hidden(self) -> bool:
        return any(zone.seen_by != "everyone" for zone in (*self.now, *self.before))


class Layer(Struct):
    """Abilities that are offered an event together: one of a pack's, or one for each card or group."""

    subject: Type | None
    target: Function | Dispatch
    places: dict[Place, list[model.Card]] = {}
    applies: Dispatch | None = None
    """Where a player orders them: whether each would fire."""

    @property
    def zones(self) -> list[model.Zone]:
        return list(dict.fromkeys(zone for place in self.places for zone in (*place.now, *place.before)))


class Hook(Struct, eq=False):
    function: Function
    base: Function
    chain: Function
    """Offers the event to the `instead_of` abilities above a rank, then runs `base`."""
    layers: dict[model.Timing, dict[tuple[object, ...], Layer]] = {}
    lasting: dict[model.Timing, list[tuple[int, Function]]] = {}
    """Each kind of effect that listens, with its gate."""
    orderers: dict[model.Timing, Function] = {}
    """These give the player who orders the cards' abilities; or, of one more parameter, a card's number in line."""
    happens_at_once: bool = False

    @property
    def looks_back(self) -> bool:
        """Whether an ability can fire for a card that has left its zone. Gates then leave that test to their caller."""
        places = (place for each in self.layers.values() for layer in each.values() for place in layer.places)
        return self.happens_at_once or bool(self.orderers) or any(place.before for place in places)

    def key(self, timing: model.Timing) -> Function | None:
        """Where the cards' abilities go by a number, and no player orders them."""
        orderer = self.orderers.get(timing)
        return orderer if orderer and orderer.returns == NUMBER else None

    def shape(self, timing: model.Timing, this: Variable, span: Span) -> tuple[Variable, ...]:
        """The parameters of a listener: me, this, actor, those of the event, and what the timing adds.

        That is the value so far for `modify`, and otherwise the listener's rank. Before the rank come the cards
        that have had their go, where `instead_of` abilities are `ordered_by` something.
        """
        last = (
            Variable("value", self.function.returns, span)
            if timing == "modify"
            else Variable("", NUMBER, span)
        )
        done = [Variable("", CARDS, span)] if timing == "instead_of" and timing in self.orderers else []
        me, actor = Variable("me", PLAYER, span), Variable("actor", PLAYER, span)
        return me, this, actor, *self.function.params[1:], *done, last

    def gives(self, timing: model.Timing) -> Type:
        """What a gate gives: the new value, or whether it fired."""
        return self.function.returns if timing == "modify" else TRUTH


class Finder(Protocol):
    def __call__(self, name: Text, timing: model.Timing, module: str) -> Function | GameVariable | None: ...


class Hooks(Struct, eq=False):
    """Everything that is hooked so far."""

    names: Names
    find: Finder
    setter_of: Callable[[GameVariable, Text, model.Timing], Function | None]
    of: dict[Function, Hook] = {}
    numbers: count[int] = field(default_factory=lambda: count(1))
    """Each ability has one, by which it knows its own work."""

    def named(self, name: Text, timing: model.Timing, module: str) -> Hook | None:
        target = self.find(name, timing, module)
        if isinstance(target, GameVariable) and timing == "modify":
            hint = (
                f"To alter a change to it, use `instead_of: {name}`, as with `do: proceed with change += 1`. "
                "To alter what it counts as, read it through a `define`, and modify that."
            )
            self.names.mistake(
                "wrong-hook", f"`{name}` is a variable, which can't be modified.", name.span, hint
            )
            return None
        function = self.setter_of(target, name, timing) if isinstance(target, GameVariable) else target
        if function is None or not self._suits(name, timing, function):
            return None
        if function not in self.of:
            self.of[function] = self._split(function)
        return self.of[function]

    def _suits(self, name: Text, timing: model.Timing, target: Function) -> bool:
        if target.returns.kind == "error":
            return False
        if (timing == "modify") == (target.returns != NOTHING):
            return True
        if timing == "modify":
            message, hint = "gives no value to modify", "Use `before`, `after` or `instead_of`, with `do`."
        else:
            message, hint = "works out a value, so nothing happens around it", "Use `modify`, with `to`."
        self.names.mistake("wrong-hook", f"`{name}` {message}.", name.span, hint)
        return False

    def _split(self, function: Function) -> Hook:
        """It keeps its identity, so every call already checked reaches the abilities."""
        base = replace(function)
        function.params, function.role, function.body = fresh(function.params), "wiring", ()
        rank = Variable("rank", NUMBER, function.span)
        chain = Function(function.name, function.span, "wiring", (*fresh(function.params), rank))
        self.names.functions += [base, chain]
        return Hook(function, base, chain)


def script_function(hook: Hook, timing: model.Timing, title: str, shape: tuple[Variable, ...]) -> Function:
    """With no body yet. After `shape` it takes the number of the ability that was firing before it."""
    hooked, span, pure = hook.function, shape[0].span, "`modify`" if timing == "modify" else ""
    params = (*fresh(shape), Variable("", NUMBER, span))
    work = Function(title, span, "ability", params, hooked.returns, must_be_pure=pure, hooks=hooked.name)
    work.is_discreet = hooked.is_discreet
    return work


def condition_function(title: str, shape: tuple[Variable, ...]) -> Function:
    return Function(title, shape[0].span, "wiring", fresh(shape), TRUTH, must_be_pure="An ability's `if`")


def proceeding(hook: Hook, timing: model.Timing, work: Function) -> Callable[[Span], Block] | None:
    """What `proceed` means in this script."""
    _, _, *passed, outer = work.params

    def proceed(at: Span) -> Block:
        carry_on = Evaluate(at, call(hook.chain, at, *(local(param, at) for param in passed)))
        return (Firing(at, local(outer), no_card(at), (carry_on,)),)

    return proceed if timing == "instead_of" else None


def firing(names: Names, hook: Hook, name: str, run: Expr, result: Variable) -> Block:
    """Runs a listener's script, and leaves what its gate gives in `result`."""
    span = run.span
    if hook.function.returns == NOTHING:
        return Evaluate(span, run), Assign(span, local(result), const(TRUTH, span, 1))
    told = (
        [Say(span, Template((f"{name} makes it ", local(result)), span))]
        if hook.function is names.score
        else []
    )
    return Assign(span, local(result), run), *told


def nobody(span: Span) -> Variable:
    """Stands for `this` in an ability that belongs to no card or group."""
    return Variable("", CARD, span)
