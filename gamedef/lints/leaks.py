"""Finds rules and messages that give hidden cards away without `announce`.

Players would learn from them and bots would not. This follows cards from hidden zones through
expressions, and keeps quiet wherever the script may have brought them into view.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gamedef.definitions.files.authorship import Authorship
from gamedef.definitions.model import Zone
from gamedef.definitions.types import CARD, CARDS, NUMBER, ZONE
from gamedef.kernel.subset.constants import TURNED_DOWN
from gamedef.language.analysis.effects import inverse, reach
from gamedef.language.typed.operations import Command, KernelOp, ListOp, ValueOp
from gamedef.language.typed.program import Program
from gamedef.language.typed.tree import (
    Act,
    Apply,
    Assign,
    Bind,
    Block,
    Call,
    Choose,
    Const,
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
    Variable,
    mentions,
    parts,
    statements,
    walk,
)
from gamedef.source.diagnostics import Diagnostic, warning


@dataclass(frozen=True)
class _Hidden:
    """Cards that lie in a hidden zone; or, with `faces`, a value that depends on what they are."""

    zone: str
    faces: bool = False
    is_variable: bool = False
    """Whether `zone` names a secret variable instead, on which the value depends."""


_VIEWER = "the player who is looking"
_Fact = _Hidden | str | None
_Facts = dict[Variable, _Fact]
_MAX_DEPTH = 12
_SHOWING = (Command.SHOW, Command.SHOW_SECRETLY, Command.FLIP, Command.END)
_OTHER_SEATS = (KernelOp.LEFT, KernelOp.RIGHT, KernelOp.NEXT, KernelOp.SEAT)


def leaks(program: Program, own: Authorship) -> Iterator[Diagnostic]:
    finder = _Finder(program)
    for found in (*finder.in_actions(), *finder.in_choices(), *finder.in_messages(), *finder.in_commands()):
        if found.span and own.wrote(found.span):
            yield found


def _leak(what: str, expr: Expr, fact: _Fact, hint: str) -> Iterator[Diagnostic]:
    if isinstance(fact, _Hidden) and fact.faces:
        secret = "the secret variable" if fact.is_variable else "the hidden cards in"
        message = f"{what} gives away something about {secret} `{fact.zone}`."
        if fact.is_variable:
            hint = "A player sees which moves are on offer. Allow them all, and test afterwards."
        yield warning("gives-away", message, expr.span, hint)


def _held(statement: Stmt) -> Iterator[Expr]:
    return walk(*parts(statement)[0])


def _callees(statement: Stmt) -> list[Function]:
    return [e.target for e in _held(statement) if isinstance(e, Call) and isinstance(e.target, Function)]


def _shows(statement: Stmt) -> bool:
    """Whether hidden cards may be known from here on, or no longer matter."""
    if isinstance(statement, Do) and statement.command in _SHOWING:
        return True
    return any(expr.is_op(ValueOp.ANNOUNCE) for expr in _held(statement))


def _lays_open(statement: Stmt) -> bool:
    match statement:
        case Do(command=Command.MOVE | Command.DRAW, args=(*_, to, Const(value=side), _)):
            hidden = isinstance(to, Read) and isinstance(to.source, Zone) and to.source.seen_by != "everyone"
            return not hidden and side != TURNED_DOWN
    return isinstance(statement, Do) and statement.command is Command.SWAP


class _Finder:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.results: dict[tuple[object, ...], _Fact] = {}
        self.bodies = {function: list(statements(function.body)) for function in program.functions}
        self.callees = {each: _callees(each) for body in self.bodies.values() for each in body}
        calls = {
            f: [callee for each in body for callee in self.callees[each]] for f, body in self.bodies.items()
        }
        callers = inverse(calls)
        self.showing = reach((f for f, body in self.bodies.items() if any(map(_shows, body))), callers)
        self.opening = reach((f for f, body in self.bodies.items() if any(map(_lays_open, body))), callers)
        late: list[Function] = []
        for function, body in self.bodies.items():
            first = next((n for n, each in enumerate(body) if self.shows(each)), len(body))
            last_decision = max((n for n, each in enumerate(body) if self.decides(each)), default=-1)
            if function is program.flow:
                first = min(first, last_decision + 1)
            late += [callee for statement in body[first:] for callee in self.callees[statement]]
        self.after_showing = reach(late, calls)

    def shows(self, statement: Stmt) -> bool:
        return _shows(statement) or not self.showing.isdisjoint(self.callees[statement])

    def opens(self, statement: Stmt) -> bool:
        return _lays_open(statement) or not self.opening.isdisjoint(self.callees[statement])

    def decides(self, statement: Stmt) -> bool:
        pausing = not self.program.effects.pauses.isdisjoint(self.callees[statement])
        return pausing or isinstance(statement, Act | Choose)

    def in_actions(self) -> Iterator[Diagnostic]:
        hint = (
            "A player sees which moves are legal. Allow the move, and test with `announce(...)` in its `do`."
        )
        for action in self.program.choices:
            if action.me is None:
                continue
            facts: _Facts = {action.me: _VIEWER}
            for param, options in zip(action.params, action.options, strict=True):
                fact = self.fact(options, facts)
                yield from _leak("This list of options", options, fact, hint)
                facts[param] = None if isinstance(fact, _Hidden) and fact.faces else fact
            for rule, why in action.rules:
                found = list(_leak("This rule", rule, self.fact(rule, facts), hint))
                yield from found or self.in_words(why.values, facts)
            yield from self.in_words(action.label.values, facts)

    def in_choices(self) -> Iterator[Diagnostic]:
        hint = "The player sees which options there are. `show` them the cards first, or let them pick blind."
        for function, body in self.bodies.items():
            for statement in () if function in self.after_showing else body:
                if self.shows(statement):
                    break
                if isinstance(statement, Choose) and isinstance(statement.player, Local):
                    options = statement.choice.options[0]
                    fact = self.fact(options, {statement.player.variable: _VIEWER})
                    yield from _leak("This list of options", options, fact, hint)

    def in_messages(self) -> Iterator[Diagnostic]:
        """What `score` says is shown only once the game is over, as is what `flow` says after its last move."""
        hint = "If players are meant to learn this, write `if announce(...)`, so that bots learn it too."
        actions = {action.do.span: action for action in self.program.choices if action.do}
        for function, body in self.bodies.items():
            if function.must_be_pure or function.role == "wiring" or function in self.after_showing:
                continue
            if function is self.program.flow:
                body = body[: max((n + 1 for n, each in enumerate(body) if self.decides(each)), default=0)]
            if any(map(self.shows, body)):
                continue
            facts: _Facts = {}
            last_opening = max((n for n, each in enumerate(body) if self.opens(each)), default=-1)
            if last_opening < 0 and function.role == "action":
                action = actions[function.span]
                for chosen, param, options in zip(
                    action.params, function.params[1:], action.options, strict=False
                ):
                    facts[chosen] = facts[param] = self.picked(chosen, options, facts)
                # Everyone is told a move's label.
                yield from self.in_words(action.label.values, facts)
            for statement in body[last_opening + 1 :]:
                self.learn(statement, facts)
                if isinstance(statement, Say):
                    yield from self.in_words(statement.template.values, facts)
                elif isinstance(statement, If) and (branches := (*statement.body, *statement.otherwise)):
                    if all(isinstance(inner, Say) for inner in branches):
                        fact = self.fact(statement.condition, facts)
                        yield from _leak("What is said under this condition", statement.condition, fact, hint)

    def in_commands(self) -> Iterator[Diagnostic]:
        """Everyone is told how many cards moved."""
        for statement in (statement for body in self.bodies.values() for statement in body):
            match statement:
                case Choose(choice=choice, variable=secret) if (
                    choice.secret and not choice.together and secret.type == NUMBER
                ):
                    yield from _counted_out(secret, statement.body)

    def in_words(self, values: Sequence[Expr], facts: _Facts) -> Iterator[Diagnostic]:
        hint = "Name the card itself, which reads `a card` to those who don't know it; or `show` it first."
        for value in values:
            fact = self.fact(value, facts)
            # A variable reads "a secret" to those who don't see it.
            if value.type != CARD and not (isinstance(fact, _Hidden) and fact.is_variable):
                yield from _leak("This message", value, fact, hint)

    def learn(self, statement: Stmt, facts: _Facts, depth: int = 0) -> None:
        match statement:
            case Let(variable=variable, value=value) | Assign(target=Local(variable=variable), value=value):
                facts[variable] = self.fact(value, facts, depth)
            case For(variable=variable, items=items):
                facts[variable] = self.fact(items, facts, depth)
            case Choose(variable=variable, choice=choice):
                facts[variable] = self.picked(variable, choice.options[0], facts, depth)

    def picked(self, variable: Variable, options: Expr, facts: _Facts, depth: int = 0) -> _Fact:
        """A choice is public, but a card that is chosen stays as hidden as it was."""
        fact = self.fact(options, facts, depth) if variable.type in (CARD, CARDS) else None
        named = self.program.provenance.is_named(options)
        return _Hidden(fact.zone) if isinstance(fact, _Hidden) and not named else None

    def fact(self, expr: Expr, facts: _Facts, depth: int = 0) -> _Fact:
        match expr:
            case Local(variable=variable):
                return facts.get(variable)
            case Apply(op=ValueOp.ANNOUNCE):
                return None
            case Bind(args=(source, body), variable=variable):
                items = self.fact(source, facts, depth)
                each = self.fact(body, {**facts, variable: items}, depth)
                return _telling([items, each]) or (each if expr.op is ListOp.MAP else items)
        args = [self.fact(arg, facts, depth) for arg in expr.args]
        if telling := _telling(args):
            return telling
        hidden = [arg for arg in args if isinstance(arg, _Hidden)]
        match expr:
            case Read(source=Zone(seen_by=seen_by) as zone):
                seen = _is_seen(seen_by, expr.args, args, _VIEWER in facts.values())
                return None if seen or zone is self.program.zones[0] else _Hidden(zone.name.value)
            case Read(source=GameVariable(per="game" | "player", seen_by=seen_by) as stored) if (
                _VIEWER in facts.values() and not _is_seen(seen_by, expr.args[:1], args, True)
            ):
                return _Hidden(stored.name, faces=True, is_variable=True)
            case Call(target=Function() as target):
                return None if target in self.program.effects.changes else self.result(target, args, depth)
            case Read(source=FixedField()) | Apply(op=KernelOp.CARD_GROUP | KernelOp.CARD_OWNER) | Call() if (
                hidden
            ):
                return _Hidden(hidden[0].zone, faces=True)
            case Apply(op=ValueOp.IN) if len(hidden) == 1 and expr.args[0].type == CARD:
                return _Hidden(hidden[0].zone, faces=True) if _names_cards(expr, args) else None
        return hidden[0] if hidden and expr.type in (CARD, CARDS, ZONE) else None

    def result(self, function: Function, args: list[_Fact], depth: int) -> _Fact:
        key = (function, *args)
        if key not in self.results and depth < _MAX_DEPTH:
            self.results[key] = None
            facts: _Facts = dict(zip(function.params, args, strict=True))
            found: list[_Fact] = []
            for statement in self.bodies[function]:
                self.learn(statement, facts, depth + 1)
                if isinstance(statement, Return) and statement.value:
                    found.append(self.fact(statement.value, facts, depth + 1))
                elif isinstance(statement, If):
                    found.append(_telling([self.fact(statement.condition, facts, depth + 1)]))
            self.results[key] = _telling(found) or next(filter(None, found), None)
        return self.results.get(key)


def _counted_out(secret: Variable, body: Block) -> Iterator[Diagnostic]:
    """Cards that are put back where they came from, after a secret number of them was counted off."""
    secrets, sources = [secret], list[object]()
    for statement in statements(body):
        if not any(mentions(expr, each) for expr in parts(statement)[0] for each in secrets):
            continue
        zones = [e.source for e in _held(statement) if isinstance(e, Read) and isinstance(e.source, Zone)]
        if isinstance(statement, Let):
            secrets.append(statement.variable)
            sources += zones
        elif isinstance(statement, Do) and statement.command in (Command.MOVE, Command.DRAW):
            if len(set(zones)) < len(zones) or not set(zones).isdisjoint(sources):
                hint = "Everyone sees how many cards move. Write `secretly move CARD into ZONE at DEPTH`."
                message = f"This gives away the secret choice of `{secret.name}`."
                yield warning("gives-away", message, statement.span, hint)


def _telling(facts: Sequence[_Fact]) -> _Fact:
    return next((fact for fact in facts if isinstance(fact, _Hidden) and fact.faces), None)


def _is_seen(seen_by: str, owner: Sequence[Expr], facts: Sequence[_Fact], has_viewer: bool) -> bool:
    """Without a viewer, everyone must see it. An owner such as `turn`, who may well be the viewer, passes."""
    if not has_viewer or seen_by in ("everyone", "nobody"):
        return seen_by == "everyone"
    if _VIEWER in facts:
        return seen_by == "owner"
    is_other = any(isinstance(each, Local) or each.is_op(*_OTHER_SEATS) for each in owner)
    return seen_by == "others" or not is_other


def _names_cards(test: Expr, args: Sequence[_Fact]) -> bool:
    """`card in HIDDEN` asks which cards those are; `HIDDEN in zone` only asks where one lies."""
    return args[0] is None or not test.args[1].is_op(ListOp.CARDS_IN)
