"""Two facts about cards that their types don't say, followed through variables, calls and results.

A list of cards is a *set* when nothing gives it an order. A card is *named* when it was picked from
`cards` by what it is, and *placed* when it was picked by where it lies. Anyone may be told a named
card, and it means the same card in a sampled world; a placed one is neither.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from gamedef.definitions import model
from gamedef.definitions.types import CARDS, SUBSETS
from gamedef.language.typed.operations import ListOp
from gamedef.language.typed.tree import (
    Apply,
    Assign,
    Bind,
    Call,
    Choice,
    Choose,
    Const,
    Dispatch,
    Expr,
    For,
    Function,
    GameVariable,
    Inlined,
    Kinds,
    Let,
    Local,
    OpenOption,
    Read,
    Return,
    choice_expressions,
    expressions,
    local,
    statements,
    walk,
)

Flow = tuple[object, Expr]
"""A holder (a variable, or a function for its result) and a value that it may take."""


@dataclass
class Provenance:
    ordered: set[object] = field(default_factory=set)
    placed: set[object] = field(default_factory=set)

    def trace(
        self,
        targets: Iterable[Function | Dispatch],
        choices: Sequence[Choice],
        strategies: Iterable[Mapping[Choice, Function]],
    ) -> None:
        flows = [flow for flow in all_flows(targets, choices, list(strategies)) if flow[1].type.holds_cards]
        settled = -1
        while settled != len(self.ordered) + len(self.placed):
            settled = len(self.ordered) + len(self.placed)
            for holder, value in flows:
                self.note(holder, value)

    def note(self, holder: object, value: Expr) -> None:
        if value.type == CARDS and not self.is_set(value):
            self.ordered.add(holder)
        if not self.is_named(value):
            self.placed.add(holder)

    def is_set(self, expr: Expr) -> bool:
        if expr.type != CARDS:
            return False
        match expr:
            case Apply(op=ListOp.CARDS_IN, args=(Read(source=model.Zone(ordered=ordered)),)):
                return not ordered
            case Apply(op=ListOp.LITERAL, args=items):
                return len(items) <= 1
            case Bind(op=ListOp.MAP, args=(_, body)):
                return self.is_set(body)
            case Bind(args=(source, _)) if source.type == SUBSETS:
                return True
            case Apply(op=op, args=args):
                return op.record.keeps_order and all(self.is_set(arg) for arg in args if arg.type.is_list)
            case Local(variable=holder):
                return holder not in self.ordered
            case Call(target=target) | Inlined(call=Call(target=target)):
                return target not in self.ordered
        return isinstance(expr, Kinds)

    def is_named(self, expr: Expr, bound: frozenset[object] = frozenset()) -> bool:
        """`bound` holds the variables of enclosing comprehensions over placed cards."""
        match expr:
            case Bind(op=ListOp.MAP, args=(source, body), variable=variable):
                return self.is_named(body, bound if self.is_named(source, bound) else bound | {variable})
            case Apply(op=op, args=args):
                cards = (arg for arg in args if arg.type.holds_cards)
                return op.record.keeps_naming and all(self.is_named(arg, bound) for arg in cards)
            case Local(variable=holder):
                return holder not in self.placed and holder not in bound
            case Read(source=GameVariable() as variable):
                return variable not in self.placed
            case Call(target=target) | Inlined(call=Call(target=target)):
                return target not in self.placed
        return isinstance(expr, Kinds | Const | OpenOption)


def all_flows(
    targets: Iterable[Function | Dispatch],
    choices: Sequence[Choice],
    strategies: Sequence[Mapping[Choice, Function]],
) -> Iterator[Flow]:
    held = [expr for choice in choices for expr in walk(*choice_expressions(choice))]
    for choice in choices:
        yield from zip(choice.params, choice.options, strict=True)
        for function in filter(None, (choice.do, *(scores.get(choice) for scores in strategies))):
            yield from zip(function.params[1:], map(local, choice.params), strict=True)
    for target in targets:
        if isinstance(target, Dispatch):
            yield from _shared(target)
            continue
        held += expressions(target.body)
        for statement in statements(target.body):
            match statement:
                case Let(variable=variable, value=value) | For(variable=variable, items=value):
                    yield variable, value
                case Assign(target=assigned, value=value):
                    yield assigned.variable if isinstance(assigned, Local) else assigned.source, value
                case Return(value=Expr() as value):
                    yield target, value
                case Choose():
                    yield statement.variable, statement.choice.options[0]
    for expr in held:
        if isinstance(expr, Bind):
            yield expr.variable, expr.args[0]
        elif isinstance(expr, Call):
            yield from zip(expr.target.params, expr.args, strict=True)


def _shared(dispatch: Dispatch) -> Iterator[Flow]:
    """A dispatch passes its arguments and results straight on, so its cases must agree with it."""
    for case in dict.fromkeys(dispatch.cases.values()):
        for one, other in ((case, dispatch), (dispatch, case)):
            yield from zip(one.params, map(local, other.params), strict=True)
            yield one, Call(other.returns, case.span, (), other)
