"""Finds what may depend on a secret, and so must be traced in play to learn who can know of it.

A secret is a secret choice, a secret variable, a mark on a hidden card, or what a hidden card is. It passes
into locals, parameters and results, and from a condition to all that runs under it. `announce` and open
variables make it public. In doubt this says too much, which costs only a trace.

A *discreet* statement is one that can be kept from the players who are not in on its secret: a secret `choose`,
a `show` to some players, and a move that chooses a place in a hidden pile. Only what can reach one is traced.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from gamedef.compiled.manifest import is_heap
from gamedef.definitions.model import Zone
from gamedef.definitions.types import ZONE
from gamedef.kernel.constants import TURNED_DOWN
from gamedef.language.effects import inverse, reach
from gamedef.language.operations import Command, KernelOp, ListOp, ValueOp
from gamedef.language.program import Program
from gamedef.language.tree import (
    Apply,
    Assign,
    Block,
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
    Return,
    Say,
    Stmt,
    Template,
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
        if not (isinstance(inner, Apply) and inner.op is ValueOp.ANNOUNCE):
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


def destination(move: Do) -> Expr:
    return move.args[2 if move.command is Command.DRAW else 1]


class Secrecy:
    def __init__(self, program: Program) -> None:
        self._program, self._changes = program, program.effects.changes
        self._bodies = {f: list(statements(f.body)) for f in program.functions if f in self._changes}
        self._has_facing = any(_turns_down(each) for body in self._bodies.values() for each in body)
        self._sources: dict[object, list[Expr]] = defaultdict(list)
        """For each holder, the values that it may take; for a function that changes nothing, all that it reads."""
        self._steers: dict[Stmt, list[object]] = {}
        """For each statement that decides what runs, the holders whose values hang on that."""
        self._gather()
        self._mentions = {holder: _holders(exprs) for holder, exprs in self._sources.items()}

        self.is_veiled = self._spread(_reads_secret_variable, self._is_formula)
        """Whether it reads a secret variable or a mark, itself or through a `define`."""
        self._looks = self._spread(_looks_at_card, self._is_formula)
        self._is_hidden = self._spread(self._names_hidden_cards, self._carries_cards)
        self._is_piled = self._spread(_names_pile, self._carries_cards)
        self._secret: set[object] = set()
        self._secret = self._secret_holders()

        self.discreet: set[Stmt] = set()
        self.placings: set[Stmt] = set()
        """The discreet moves whose end of the pile, or depth in it, may be a secret."""
        self.branches: dict[Stmt, list[object]] = {}
        """The conditions and loops to trace, each with the watched holders that it steers."""
        self.watched: dict[object, int] = {}
        """The holders whose outsiders are kept, numbered."""
        self._find_discreet()
        self._find_watched()
        self._told_in_play = set(self._messages())
        self.tell_sides = set(self._variables_of_secret_sides())
        """Open variables that each side has, where which one changed would tell a player's secret side."""

    def is_secret(self, expr: Expr) -> bool:
        holds_one = any(holder_of(inner) in self._secret for inner in unannounced(expr))
        return holds_one or self.is_veiled(expr) or (self._looks(expr) and self._is_hidden(expr))

    def reads_secrets(self, expr: Expr) -> bool:
        """Whether working it out again could note anything."""
        return self.is_veiled(expr) or self._looks(expr)

    def veiled_in(self, message: Template) -> list[Expr]:
        return list(filter(self.is_veiled, message.values)) if message in self._told_in_play else []

    def watched_in(self, exprs: Iterable[Expr]) -> list[int]:
        """A result is traced before the calls in it are made, so their own results count as well."""
        found, pending = dict[object, int](), list(_holders(exprs))
        while pending:
            if (holder := pending.pop()) in self.watched and holder not in found:
                found[holder] = self.watched[holder]
                if isinstance(holder, Function):
                    pending += (each for each in self._mentions[holder] if isinstance(each, Function))
        return sorted(found.values())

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
                for params in parameters_of(call) if call.target in self._changes else ():
                    for param, arg in zip(params, call.args, strict=True):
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
        return isinstance(expr, Apply) and expr.op in PLACE_OPS

    def _secret_holders(self) -> set[object]:
        origins: list[object] = []
        users: dict[object, list[object]] = defaultdict(list)

        def flow(exprs: Iterable[Expr], holders: list[object]) -> None:
            origins.extend(holders if holders and any(map(self.is_secret, exprs)) else ())
            for used in _holders(exprs):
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

    def _find_discreet(self) -> None:
        for body in self._bodies.values():
            moves = [each for each in body if isinstance(each, Do) and self._lands_in_pile(each)]
            # `if ...: move c to deck` is half of a choice only where another line puts a card elsewhere in it.
            if any(each.command is Command.INSERT or _is(each.args[-1], 1) for each in moves):
                self.placings.update(moves)
            self.discreet.update(filter(self._is_discreet, body))

    def _lands_in_pile(self, move: Do) -> bool:
        is_move = move.command in (Command.MOVE, Command.DRAW, Command.INSERT)
        return is_move and (self._is_piled(destination(move)) or _turns_down(move))

    def _is_discreet(self, statement: Stmt) -> bool:
        match statement:
            case Choose(choice=choice):
                return choice.secret
            case Do(command=Command.SHOW, args=(_, audience)):
                return not (isinstance(audience, Apply) and audience.op is ListOp.PLAYERS)
            case Do() if statement in self.placings:
                return True
            case Do(command=Command.MOVE, args=(cards, *_)):
                return (self._lands_in_pile(statement) or self._is_piled(cards)) and self.is_secret(cards)
            case Do(command=Command.INSERT | Command.SWAP, args=args):
                return any(map(self._is_piled, args)) and any(map(self.is_secret, args))
        return False

    def _find_watched(self) -> None:
        on_path = {e for e in self.discreet if e in self.placings or not _only_picks(e)}
        holding = [f for f, body in self._bodies.items() if not on_path.isdisjoint(body)]
        leading = reach(holding, inverse(self._program.effects.calls))

        def leads_on(block: Block) -> bool:
            calls = (each.target for each in expressions(block) if isinstance(each, Call))
            return not on_path.isdisjoint(statements(block)) or not leading.isdisjoint(calls)

        secret = {
            each: function
            for function, body in self._bodies.items()
            for each in body
            if each in self._steers and (isinstance(each, Choose) or any(map(self.is_secret, deciding(each))))
        }
        traced = [e for e, f in secret.items() if f in leading and leads_on(f.body if jumps(e) else (e,))]
        needs: dict[object, list[object]] = defaultdict(list)
        for holder in self._secret:
            needs[holder] += self._mentions.get(holder, ())
        for statement in secret:
            needs[statement] += _holders(deciding(statement))
            for holder in self._steers[statement]:
                needs[holder].append(statement)
        start = [*traced, *_holders(expr for each in self.discreet for expr in parts(each)[0])]
        needed = reach(start, needs)
        self.watched = {holder: n for n, holder in enumerate(self._in_order(needed & self._secret))}
        self.branches = {e: [h for h in self._steers[e] if h in self.watched] for e in secret if e in needed}

    def _in_order(self, holders: set[object]) -> list[object]:
        """As they are written, so that a game always compiles to the same code."""
        chosen = (v for e in self._steers if isinstance(e, Choose) for v in (e.variable, e.together))
        return [holder for holder in dict.fromkeys([*self._sources, *chosen]) if holder in holders]

    def _messages(self) -> Iterator[Template]:
        """What `score` says is told only at the end, when nothing is hidden."""
        for function in self._program.functions:
            if (
                function in self._changes
                or function.role not in ("rule", "check")
                or not function.must_be_pure
            ):
                yield from (each.template for each in statements(function.body) if isinstance(each, Say))
        for choice in self._program.choices:
            yield from (choice.label, *(why for _, why in choice.rules))

    def _variables_of_secret_sides(self) -> Iterator[GameVariable]:
        side, members = self._program.side, self._program.members
        for statement in (each for body in self._bodies.values() for each in body if side):
            match statement:
                case Assign(target=Read(source=GameVariable() as stored, args=(*_, index))) if (
                    side and stored in members and members[stored].index == side.returns
                ):
                    yield from [stored] if self.is_secret(index) else ()


class _Cards:
    """Stands for a variable that is chosen: its cards come from its options, but their secret does not."""

    def __init__(self, variable: Variable) -> None:
        self.variable, self.type = variable, variable.type


def parameters_of(call: Call) -> list[tuple[Variable, ...]]:
    """Of each function that it may run."""
    targets = [call.target] if isinstance(call.target, Function) else call.target.cases.values()
    return [target.params for target in dict.fromkeys(targets)]


def _holders(exprs: Iterable[Expr]) -> list[object]:
    found = dict.fromkeys(holder_of(inner) for expr in exprs for inner in unannounced(expr))
    return [holder for holder in found if holder is not None]


def _is(expr: Expr, value: int) -> bool:
    return isinstance(expr, Const) and expr.value == value


def _turns_down(statement: Stmt) -> bool:
    match statement:
        case Do(command=Command.MOVE | Command.DRAW, args=(*_, side, _)):
            return _is(side, TURNED_DOWN)
    return isinstance(statement, Do) and statement.command is Command.FLIP


def _only_picks(statement: Stmt) -> bool:
    """Everyone sees that it runs, so only which cards it takes can be a secret."""
    return isinstance(statement, Do) and statement.command is not Command.SHOW


def _reads_secret_variable(expr: Expr) -> bool:
    match expr:
        case Read(source=GameVariable(per=per, seen_by=seen_by)):
            return seen_by != "everyone" or per == "card"
    return False


def _looks_at_card(expr: Expr) -> bool:
    match expr:
        case Read(source=FixedField(of_cards=of_cards)) | Call(target=Dispatch(of_cards=of_cards)):
            return of_cards
        case Apply(op=ValueOp.EQUAL | ValueOp.IN, args=(left, right)):
            return left.type.holds_cards and not isinstance(right, Const)
    return isinstance(expr, Apply) and expr.op in (*FACE_OPS, *PLACE_OPS)


def _names_pile(expr: Expr) -> bool:
    """A zone that someone can't see into, but in which they follow the places."""
    match expr:
        case Read(source=Zone() as zone):
            return zone.seen_by != "everyone" and not is_heap(
                zone.ordered, zone.seen_by, zone.row_length, False
            )
    return isinstance(expr, Apply) and expr.op is KernelOp.ZONE_OF
