"""What the parts of the lowering share: the game being lowered, and the routine being written for it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field

from gamedef.definitions import model
from gamedef.definitions.types import CARD, CARDS, NUMBER, TRUTH, Type
from gamedef.ir import values as ir
from gamedef.ir.instructions import Assign, Body, Jump, Return, Routine, Run
from gamedef.ir.values import Value
from gamedef.ir.writer import Refitter, Writer
from gamedef.kernel.rules import knowledge, sampling
from gamedef.kernel.subset.constants import NONE
from gamedef.language.typed.program import Program
from gamedef.language.typed.tree import (
    Apply,
    Block,
    Choice,
    Const,
    Dispatch,
    Expr,
    FixedField,
    Function,
    Local,
    OpenOption,
    Read,
    Template,
    Variable,
    free_in,
)
from gamedef.lowering.layout import Layout
from gamedef.source.positions import Span


@dataclass(eq=False)
class Unit:
    """The routines of one game, and the things that they refer to by number."""

    program: Program
    layout: Layout
    routines: dict[object, Routine] = field(default_factory=dict)
    pending: list[tuple[Routine, Callable[[Builder], None]]] = field(default_factory=list)
    messages: dict[Template, tuple[int, tuple[Expr, ...]]] = field(default_factory=dict)
    """Each with its number and the values that it tells."""
    scripts: dict[Function | Dispatch, int] = field(default_factory=dict)
    points: dict[tuple[Choice, ...], int] = field(default_factory=dict)
    """The sets of actions that are offered together, numbered as in POINT."""
    mutable: set[model.Card | model.Group] = field(default_factory=set)
    """Those with rules that a playtest can mute."""

    def routine(self, key: object, stem: str, span: Span | None, write: Callable[[Builder], None]) -> str:
        """The name of the routine that `write` fills. It is written once, later, and only if asked for."""
        if key not in self.routines:
            self.routines[key] = Routine(stem if key == stem else f"{stem}_{len(self.routines)}", span)
            self.pending.append((self.routines[key], write))
        return self.routines[key].name

    def script_number(self, target: Function | Dispatch) -> int:
        return self.scripts.setdefault(target, len(self.scripts))


class Builder(Writer, ABC):
    """Expressions and statements hold one another, so each part of the lowering reaches the others through this."""

    def __init__(self, unit: Unit, routine: Routine) -> None:
        super().__init__(routine)
        self.unit, self.layout = unit, unit.layout
        self.effects, self.provenance = unit.program.effects, unit.program.provenance
        self.secrecy = unit.layout.secrecy
        self.function: Function | None = None
        self.is_tracing = False
        """Whether the functions that this calls must note the hidden things that they read."""
        self.env: dict[Variable, Value] = {}
        self.items: set[Variable] = set()
        """Variables that stand for an item of a list, and so are never `none`."""
        self.homes: dict[Variable, model.Zone | None] = {}
        """For the variable of a `where`, the one zone that its cards can be in."""
        self.remembered: dict[Value, tuple[Value, Value]] = {}
        """While moves are worked out, nothing changes. For each call then: its result, and whether it is known."""
        self.list_room = unit.layout.list_room
        self.can_stop = False
        """Whether a `break` would leave the loop over the list being read."""
        self.give: Callable[[Expr | None], None] | None = None
        """Writes a `return`."""
        self.cleanups: Body = []
        """What every `return` must do first."""

    @abstractmethod
    def value(self, expr: Expr) -> Value:
        """A single value, after any instructions that it needs. A call's list comes as the callee holds it."""

    @abstractmethod
    def card_set(self, expr: Expr) -> Value:
        """A list of cards, without its order."""

    @abstractmethod
    def block(self, body: Block) -> None: ...

    def may_be_none(self, expr: Expr) -> bool:
        match expr:
            case Const(value=number):
                return number == NONE
            case Apply(op=op) if not op.record.may_be_none:
                return False
            case Read(source=FixedField(values=values)):
                return (NONE,) in values.values()
            case Read(source=model.Zone()) | OpenOption():
                return False
            case Local(variable=variable):
                return variable not in self.items
        return expr.type != TRUTH

    def required(self, expr: Expr) -> Value:
        """The value, having faulted if it is `none`."""
        value = self.value(expr)
        if self.may_be_none(expr):
            value = self.once(value)
            self.guard(value.equals(ir.NONE) if expr.type == NUMBER else value < 0, "NO_VALUE", expr.span)
        return value

    def holds_set(self, holder: object, type: Type) -> bool:
        return type == CARDS and holder not in self.provenance.ordered

    def refitter(self, type: Type, placed: bool, is_set: bool) -> Refitter | None:
        """A reference to a placed card follows its place. A list's items are fitted by the frame that holds them."""
        if not (placed and (type == CARD or is_set)):
            return None
        remap = sampling.remap_set if is_set else sampling.remap
        return lambda local: [Assign(self.routine.span, local, ir.kernel(remap, local))]

    def refitter_of(self, variable: Variable) -> Refitter | None:
        placed = variable in self.provenance.placed
        return self.refitter(variable.type, placed, self.holds_set(variable, variable.type))

    def declare(self, variable: Variable, value: Value) -> Value:
        self.env[variable] = self.let(value, self.refitter_of(variable))
        return self.env[variable]

    def receive(self, variable: Variable) -> Value:
        self.env[variable] = self.param(self.holds_set(variable, variable.type), self.refitter_of(variable))
        return self.env[variable]

    def bind(self, variable: Variable, item: Value) -> None:
        self.env[variable] = item
        self.items.add(variable)

    def room(self, type: Type) -> int:
        """The most items that a list of this type can hold."""
        return self.layout.slots.count if type == CARDS else self.list_room

    def new_list(self, like: Expr, room: int) -> Value:
        def remap(place: Value) -> Body:
            return [Run(self.routine.span, ir.kernel(sampling.remap_list, place))]

        return self.empty_list(
            room, remap if like.type == CARDS and not self.provenance.is_named(like) else None
        )

    def call(self, name: str, *args: Value, gives_set: bool = False, state: Value = ir.STATE) -> Value:
        """Of another routine, whose frame starts where this one's ends."""
        self.routine.calls.add(name)
        return ir.Call(gives_set, (state, ir.FRAME_END, *args), name)

    def attempt(self, name: str, *args: Value) -> Value:
        """A call that a fault ends without stopping the game."""
        return ir.builtin("attempt", ir.name(name), *self.call(name, *args).args)

    def lifted(
        self, exprs: list[Expr], write: Callable[[Builder], Value]
    ) -> tuple[str, dict[Variable, Value]]:
        """A new routine that can see the locals these expressions use; and the arguments to call it with."""
        captured = {variable: self.env[variable] for variable in free_in(*exprs) if variable in self.env}

        def fill(inner: Builder) -> None:
            inner.routine.gives = "int"
            for variable in captured:
                inner.receive(variable)
            inner.add(Return(inner.span, write(inner)))

        return self.unit.routine(object(), "part", self.span, fill), captured

    def choice_number(self, choice: Choice) -> int:
        return self.unit.program.choices.index(choice)

    def if_tracking(self) -> AbstractContextManager[None]:
        """For what runs only where the players' knowledge is kept."""
        return self.when(ir.kernel(knowledge.tracking))

    def if_narrating(self) -> AbstractContextManager[None]:
        """For what runs only where the game's events are told."""
        return self.when(ir.kernel(knowledge.narrating))

    @contextmanager
    def restoring(self, *cells: str) -> Iterator[None]:
        """These cells of the state get their values back after the block."""
        before = {name: self.let(ir.cell(name)) for name in cells}
        yield
        for name, value in before.items():
            self.assign(ir.cell(name), value)

    @contextmanager
    def stoppable(self, can_stop: bool = True) -> Iterator[None]:
        outer, self.can_stop = self.can_stop, can_stop
        yield
        self.can_stop = outer

    def stop(self) -> None:
        """The answer is known; the rest of the list need not be read."""
        if self.can_stop:
            self.add(Jump(self.span, "break"))

    def aside(self, lower: Callable[[Expr], Value], expr: Expr) -> tuple[Body, Value]:
        """A value that may not be needed, and what to run first if it is."""
        body: Body = []
        with self.into(body):
            return body, lower(expr)

    def either(self, expr: Expr, lower: Callable[[Expr], Value]) -> Value:
        """`a if condition else b`, with only the chosen side worked out."""
        condition = self.value(expr.args[0])
        (first, yes), (second, no) = (self.aside(lower, side) for side in expr.args[1:])
        if not first and not second:
            return ir.choice(condition, yes, no)
        result = self.let(ir.NO_CARDS if yes.is_set else 0)
        with self.when(condition):
            self.body += [*first, Assign(self.span, result, yes)]
        with self.otherwise():
            self.body += [*second, Assign(self.span, result, no)]
        return result
