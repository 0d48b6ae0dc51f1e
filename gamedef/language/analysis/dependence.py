"""Finds what may depend on a secret: a secret choice, a secret variable, a hidden mark, or what a hidden card is.

A secret passes into locals, parameters and results, and from a condition to the locals set under it. `announce`
and open variables make it public. In doubt this says too much; play then traces who really could know.
A *holder* is a variable, or a function standing for its result.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from gamedef.compiled.manifest import is_heap
from gamedef.definitions.model import Zone
from gamedef.definitions.types import ZONE
from gamedef.kernel.subset.constants import TURNED_DOWN
from gamedef.language.analysis.effects import reach
from gamedef.language.typed.operations import Command, KernelOp, ValueOp
from gamedef.language.typed.program import Program
from gamedef.language.typed.tree import (
    Apply,
    Assign,
    Call,
    Choose,
    Const,
    Dispatch,
    Do,
    Expr,
    FixedField,
    For,
    Function,
    GameVariable,
    If,
    Let,
    Local,
    Read,
    Remembered,
    Return,
    Stmt,
    Turns,
    Variable,
    While,
    expressions,
    parts,
    statements,
)

Test = Callable[[Expr], bool]
FACE_OPS = (KernelOp.CARD_GROUP, KernelOp.CARD_OWNER, KernelOp.COPIES)
"""These ask what the card in their first argument is."""
PLACE_OPS = (KernelOp.HOLDER, KernelOp.ZONE_OF, KernelOp.FACE_UP, KernelOp.LIES_IN)
"""And these, where it lies."""


def unannounced(expr: Expr) -> Iterator[Expr]:
    pending = [expr]
    while pending:
        yield (inner := pending.pop())
        if not inner.is_op(ValueOp.ANNOUNCE):
            pending += inner.args


def holder_of(expr: Expr) -> object:
    """The variable that it reads, or the function whose result it is."""
    match expr:
        case Local(variable=holder) | Read(source=GameVariable() as holder) | Call(target=holder):
            return holder
    return None


def deciding(statement: Stmt) -> tuple[Expr, ...]:
    """What decides whether the blocks inside it run. A new turn is announced, so what led to it is no secret."""
    is_secret_choice = isinstance(statement, Choose) and statement.choice.secret
    return parts(statement)[0] if is_secret_choice or isinstance(statement, If | While | For) else ()


def jumps(statement: Stmt, in_loop: bool = False) -> bool:
    """Whether it can skip what comes after it."""
    if isinstance(statement, Do):
        return not in_loop and statement.command in (Command.BREAK, Command.CONTINUE)
    in_loop = in_loop or isinstance(statement, For | While | Turns)
    inside = (inner for block in parts(statement)[1] for inner in block)
    return isinstance(statement, Return) or any(jumps(inner, in_loop) for inner in inside)


class Dependence:
    def __init__(self, program: Program) -> None:
        self._program, self._changes = program, program.effects.changes
        self._bodies = {f: list(statements(f.body)) for f in program.functions if f in self._changes}
        self._has_facing = any(turns_down(each) for body in self._bodies.values() for each in body)
        self._sources: dict[object, list[Expr]] = defaultdict(list)
        """For each holder, the values that it may take; for a function that changes nothing, all that it reads."""
        self._steers: dict[Stmt, list[object]] = {}
        """For each statement that decides what runs, the holders whose values hang on that."""
        self._gather()
        self._mentions = {holder: holders_in(exprs) for holder, exprs in self._sources.items()}

        self.is_veiled = self._spread(_reads_secret_variable, self._is_formula)
        """Whether it reads a secret variable or a mark, itself or through a `define`."""
        self._looks = self._spread(_looks_at_card, self._is_formula)
        self._is_hidden = self._spread(self._names_hidden_cards, self._carries_cards)
        self._is_piled = self._spread(_names_pile, self._carries_cards)
        self._secret: set[object] = set()
        self._secret = self._secret_holders()

    def is_secret(self, expr: Expr) -> bool:
        holds_one = any(holder_of(inner) in self._secret for inner in unannounced(expr))
        return holds_one or self.is_veiled(expr) or (self._looks(expr) and self._is_hidden(expr))

    def reads_secrets(self, expr: Expr) -> bool:
        """Whether working it out again could note anything."""
        return self.is_veiled(expr) or self._looks(expr)

    def _gather(self) -> None:
        sources = self._sources
        for target in self._program.effects.calls:
            if isinstance(target, Dispatch):
                sources[target] += (Call(f.returns, f.span, (), f) for f in target.cases.values())
            elif target not in self._changes:
                sources[target] += (e for each in statements(target.body) for e in parts(each)[0])
        for choice in self._program.choices:
            for param, options in zip(
                choice.do.params[1:] if choice.do else (), choice.options, strict=False
            ):
                sources[_Cards(param)].append(options)
        for function, body in self._bodies.items():
            for statement in body:
                self._note_flow(function, statement)
            for call in (each for each in expressions(function.body) if isinstance(each, Call)):
                for callee in call.functions if call.target in self._changes else ():
                    for param, arg in zip(callee.params, call.args, strict=True):
                        sources[param].append(arg)

    def _note_flow(self, function: Function, statement: Stmt) -> None:
        match statement:
            case Let(variable=variable, value=value) | For(variable=variable, items=value):
                self._sources[variable].append(value)
            case Assign(target=target, value=value):
                self._sources[holder_of(target)].append(value)
            case Return(value=Expr() as value):
                self._sources[function].append(value)
            case Choose():
                self._sources[_Cards(statement.variable)].append(statement.choice.options[0])
        # Which cards an ability is offered to is no secret from whoever knows of the card.
        if deciding(statement) and not (function.role == "wiring" and isinstance(statement, For)):
            after = self._bodies[function] if jumps(statement) else list(statements((statement,)))
            assigned = (holder_of(each.target) for each in after if isinstance(each, Assign))
            steered: list[object] = [each for each in assigned if isinstance(each, Variable)]
            self._steers[statement] = [*dict.fromkeys(steered), *([function] if jumps(statement) else [])]

    def _is_formula(self, holder: object) -> bool:
        return isinstance(holder, Function | Dispatch) and holder not in self._changes

    def _carries_cards(self, holder: object) -> bool:
        if not isinstance(holder, Variable | GameVariable | _Cards):
            return True
        return holder.type.holds_cards or holder.type.single == ZONE

    def _spread(self, is_origin: Test, carries: Callable[[object], bool]) -> Test:
        """A test of whether an expression holds an origin, or mentions a holder that one reaches."""
        held = {holder: exprs for holder, exprs in self._sources.items() if carries(holder)}
        users: dict[object, list[object]] = defaultdict(list)
        for holder in held:
            for used in self._mentions[holder]:
                users[used].append(holder.variable if isinstance(holder, _Cards) else holder)
        origins = (
            holder.variable if isinstance(holder, _Cards) else holder
            for holder, exprs in held.items()
            if any(is_origin(inner) for expr in exprs for inner in unannounced(expr))
        )
        reached = reach(origins, users)
        return lambda expr: any(is_origin(e) or holder_of(e) in reached for e in unannounced(expr))

    def _names_hidden_cards(self, expr: Expr) -> bool:
        match expr:
            case Read(source=Zone(seen_by=seen_by)):
                return seen_by != "everyone" or self._has_facing
        return expr.is_op(*PLACE_OPS)

    def _secret_holders(self) -> set[object]:
        origins: list[object] = []
        users: dict[object, list[object]] = defaultdict(list)

        def flow(exprs: Iterable[Expr], holders: list[object]) -> None:
            origins.extend(holders if holders and any(map(self.is_secret, exprs)) else ())
            for used in holders_in(exprs):
                users[used] += holders

        for holder, exprs in self._sources.items():
            if isinstance(holder, Variable) or holder in self._bodies:
                flow(exprs, [holder])
        for statement, steered in self._steers.items():
            flow(deciding(statement), steered)
            if isinstance(statement, Choose):
                origins += [statement.variable, *(steered if statement.may else ())]
                flow([statement.player], [statement.together] if statement.together else [])
        return reach(origins, users)


class _Cards:
    """Stands for a variable that is chosen: its cards come from its options, but their secret does not."""

    def __init__(self, variable: Variable) -> None:
        self.variable, self.type = variable, variable.type


def holders_in(exprs: Iterable[Expr]) -> list[object]:
    found = dict.fromkeys(holder_of(inner) for expr in exprs for inner in unannounced(expr))
    return [holder for holder in found if holder is not None]


def is_constant(expr: Expr, value: int) -> bool:
    return isinstance(expr, Const) and expr.value == value


def turns_down(statement: Stmt) -> bool:
    match statement:
        case Do(command=Command.MOVE | Command.DRAW, args=(*_, side, _)):
            return is_constant(side, TURNED_DOWN)
    return isinstance(statement, Do) and statement.command is Command.FLIP


def _reads_secret_variable(expr: Expr) -> bool:
    match expr:
        case Read(source=Remembered()):
            return True
        case Read(source=GameVariable(per=per, seen_by=seen_by)):
            return seen_by != "everyone" or per == "card"
    return False


def _looks_at_card(expr: Expr) -> bool:
    match expr:
        case Read(source=FixedField(of_cards=of_cards)) | Call(target=Dispatch(of_cards=of_cards)):
            return of_cards
        case Apply(op=ValueOp.EQUAL | ValueOp.IN, args=(left, right)):
            return left.type.holds_cards and not isinstance(right, Const)
    return expr.is_op(*FACE_OPS, *PLACE_OPS)


def _names_pile(expr: Expr) -> bool:
    """A zone that someone can't see into, but in which they follow the places."""
    match expr:
        case Read(source=Zone() as zone):
            is_mixed = is_heap(zone.ordered, zone.seen_by, zone.row_length, is_own=False)
            return zone.seen_by != "everyone" and not is_mixed
    return expr.is_op(KernelOp.ZONE_OF)
