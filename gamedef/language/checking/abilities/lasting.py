"""Lasting effects: abilities that a running script makes, as in `until end of turn: modify price to value - 2`.

Each such line is a kind of record, which holds `me` and the locals that the line uses. Its scripts become functions
of those, and its gate reads them from one record.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from gamedef.definitions import model
from gamedef.definitions.types import CARD, NUMBER, PLAYER, TRUTH
from gamedef.kernel.rules import lasting
from gamedef.language.checking import lookup, statements
from gamedef.language.checking.abilities import records
from gamedef.language.checking.abilities.building import all_of, call, fresh, no_card, number, test
from gamedef.language.checking.abilities.hooks import (
    Hook,
    Hooks,
    condition_function,
    firing,
    nobody,
    proceeding,
    script_function,
)
from gamedef.language.checking.conversions import negate
from gamedef.language.checking.expressions import expect
from gamedef.language.checking.names import Scope
from gamedef.language.checking.postponed import makes_effects
from gamedef.language.syntax.nodes import Node
from gamedef.language.typed.operations import ValueOp
from gamedef.language.typed.tree import (
    Block,
    Expr,
    Firing,
    Function,
    If,
    Let,
    Local,
    Remembered,
    Return,
    Stmt,
    Variable,
    apply,
    const,
    expressions,
    local,
)
from gamedef.source.positions import Span, Text

MAX_REMEMBERED = 16


class _Terms(Struct, frozen=True):
    """How long the effects in a block last."""

    ends: int = lasting.NEVER
    whose: Expr | None = None
    """The player whose turn ends them."""
    on: Expr | None = None
    fires_once: bool = False
    holds: tuple[Node, ...] = ()
    """The conditions of `while`."""
    enders: tuple[Node, ...] = ()
    """The events of `until next`."""


class _Event(Struct, frozen=True):
    """What one listener of an effect waits for."""

    hook: Hook
    timing: model.Timing
    name: Text
    wanted: dict[int, Remembered]
    """For a parameter of the listener, what it must be."""
    condition: Node | None = None


class Lasting:
    def __init__(self, hooks: Hooks, expand: Callable[[Block], Block]) -> None:
        """`expand` checks the effects that an effect's own script makes."""
        self.hooks, self.names, self.expand = hooks, hooks.names, expand
        self.lapses: list[records.Case] = []
        """For each kind with a `while`, what ends a record for which that no longer holds."""

    def statement(self, scope: Scope, node: Node, terms: _Terms | None = None) -> Block:
        terms, lets = terms or _Terms(), list[Stmt]()
        if node.kind not in ("lasting", "while"):
            return _Effect(self, scope, node, terms).making()
        *header, block = node.children
        for term in header:
            terms = self._with(scope, terms, term, lets)
        for line in block.children:
            if makes_effects(line):
                lets += self.statement(scope, line, terms)
            elif line.kind != "unreadable":
                hint = (
                    "Here go `modify NAME to VALUE`, and `before`, `after` or `instead_of NAME:`. "
                    "To do something later, write `at end of turn:` or `at start of my next turn:`."
                )
                self.names.mistake("misplaced", "This happens once, so it can't last.", line.span, hint)
        return tuple(lets)

    def _with(self, scope: Scope, terms: _Terms, term: Node, lets: list[Stmt]) -> _Terms:
        match term.kind:
            case "next_time":
                return replace(terms, fires_once=True)
            case "on":
                self._refuse_second(terms.on, term, "An effect can be `on` only one card.")
                return replace(terms, on=kept(expect(scope, term.children[0], CARD), lets))
            case "limit":
                terms = replace(terms, enders=(*terms.enders, *term.parts("event")))
                if (moment := term.part("moment")) is None:
                    return terms
                self._refuse_second(terms.ends, moment, "An effect can end with only one turn.")
                ends, whose = when(scope, moment)
                return replace(terms, ends=ends, whose=whose and kept(whose, lets))
        return replace(terms, holds=(*terms.holds, term.children[0] if term.kind == "holding" else term))

    def _refuse_second(self, first: object, second: Node, message: str) -> None:
        if first:
            self.names.mistake("misplaced", message, second.span, "Leave one of the two out.")


def kept(value: Expr, lets: list[Stmt]) -> Expr:
    """Works it out once, as the effect is made."""
    lets.append(Let(value.span, variable := Variable("", value.type, value.span), value))
    return local(variable)


def when(scope: Scope, moment: Node) -> tuple[int, Expr | None]:
    """One of the kernel's ends, and whose turn it is of."""
    if not moment.children and "my" not in moment.words:
        return lasting.TURN_ENDS, None
    whose = (
        expect(scope, moment.children[0], PLAYER) if moment.children else lookup.who_am_i(scope, moment.span)
    )
    return lasting.NEXT_TURN_ENDS if "end" in moment.words else lasting.NEXT_TURN_BEGINS, whose


class _Effect:
    """One line that makes an effect."""

    def __init__(self, owner: Lasting, scope: Scope, node: Node, terms: _Terms) -> None:
        assert scope.function is not None
        self.owner, self.names, self.scope, self.node, self.terms = owner, scope.names, scope, node, terms
        self.span, self.maker = node.text.at(node.start, node.children[0].end), scope.function
        self.kind, self.lets = records.Kind(self.names, self.span), list[Stmt]()
        self.me, self.on = self.kind.column(PLAYER, lasting.MADE_BY), self.kind.column(CARD, lasting.LIES_ON)
        self.values: dict[Remembered, Expr] = {self.me: local(scope.me)}
        self.name = self.maker.name.replace("_", " ").split(" (")[0]
        if self.maker.holder:
            self.name = self.maker.holder.name
        told = number(self.span, 1 + self.names.label(self.name))
        self.values[self.kind.column(NUMBER, lasting.KNOWN_AS)] = told
        if terms.whose:
            self.values[self.kind.column(PLAYER, lasting.ENDS_WITH)] = terms.whose
        if terms.on:
            self.values[self.on] = terms.on
        self.locals: dict[Variable, Remembered] = {}
        self.recalls: dict[Function, list[Remembered]] = {}
        """What each function takes after its usual parameters."""

    def making(self) -> Block:
        node, terms, span = self.node, self.terms, self.span
        holds = [self._while(condition) for condition in terms.holds]
        if holds:
            self.owner.lapses.append((self.kind.number, partial(self._lapse, holds)))
        timing = cast(model.Timing, node.words[0])
        event = (
            self._moment(node.children[0])
            if node.kind == "waiting"
            else self._event(node.children[0], timing, is_own=True)
        )
        if node.kind == "modify" and terms.fires_once:
            hint = "Say what uses it up, as in `until next buy:` or `until end of turn or next buy:`."
            self.names.mistake(
                "misplaced", "A value is worked out many times, so it has no `next time`.", span, hint
            )
        if event:
            self._listen(event, node.children[-1], holds, terms.fires_once or node.kind == "waiting")
        for ender in filter(None, (self._event(each, "after", is_own=False) for each in terms.enders)):
            self._listen(ender, script=None, holds=[], ends=True)
        if len(self.locals) > MAX_REMEMBERED:
            hint = "Work out what it needs first, with `let`."
            self.names.mistake(
                "too-complex", f"An effect can remember {MAX_REMEMBERED} values at most.", span, hint
            )
        made = self.kind.making(self.values, terms.ends)
        if self.on in self.values:
            made = (If(span, test(ValueOp.PRESENT, self.values[self.on]), made),)
        return *self.lets, *made

    def _remember(self, value: Expr, column: Remembered | None = None) -> Remembered:
        column = column or self.kind.column(value.type)
        self.values[column] = kept(value, self.lets)
        return column

    def _event(self, node: Node, timing: model.Timing, is_own: bool) -> _Event | None:
        """The effect is on the first card that its own event names."""
        written, *rest = node.children
        name, condition = node.text.part(written.start, written.end), node.part("condition")
        if (hook := self.owner.hooks.named(name, timing, self.scope.module)) is None:
            return None
        params, args, wanted = hook.function.params[1:], [each for each in rest if each is not condition], {}
        if len(args) > len(params):
            lookup.wrong_arguments(self.scope, name.value, [param.name for param in params], node)
        for index, (arg, param) in enumerate(zip(args, params, strict=False), 3):
            if param.type.is_list:
                self.names.mistake(
                    "wrong-type", "An effect can't wait for a list.", arg.span, "Test it with `if`."
                )
            is_on = is_own and param.type == CARD and self.on not in self.values
            wanted[index] = self._remember(expect(self.scope, arg, param.type), self.on if is_on else None)
        return _Event(hook, timing, name, wanted, condition and condition.children[0])

    def _moment(self, node: Node) -> _Event | None:
        ends, whose = when(self.scope, node)
        if ends == lasting.NEXT_TURN_ENDS:
            hint = f"Write `at {node.source.replace('end', 'start', 1)}: at end of turn: ...`."
            self.names.mistake("misplaced", "`at` can't wait for the end of a later turn.", node.span, hint)
        timing: model.Timing = "before" if whose else "after"
        name = Text("turn", node.span)
        hook = self.owner.hooks.named(name, timing, self.scope.module)
        wanted = {2: self._remember(whose)} if whose else {}
        return _Event(hook, timing, name, wanted) if hook else None

    def _fill(self, function: Function, check: Callable[[Scope], Block]) -> Function:
        """Checks one of the effect's scripts. Each outer local that it uses becomes a parameter."""
        outer = {
            replace(each, assignable=False, assigned=False): each for each in self.scope.variables.values()
        }
        own = {param.name: param for param in function.params[1:] if param.name}
        scope = replace(
            self.scope,
            me=function.params[0],
            has_me=True,
            variables={each.name: each for each in outer} | own,
            function=function,
            in_loop=False,
            ending_pass=(),
            ending_all=(),
            proceed=None,
        )
        self.names.functions.append(function)
        function.body, self.recalls[function] = self.owner.expand(check(scope)), []
        uses = {each.variable: each.span for each in expressions(function.body) if isinstance(each, Local)}
        for variable, span in uses.items():
            hidden = self.scope.variables.get(variable.name)
            if variable in outer:
                function.params += (variable,)
                self.recalls[function].append(self._local(outer[variable], span))
            elif hidden and own.get(variable.name) is variable and hidden not in self.maker.params:
                message = f"`{variable.name}` could be the script's own, or that of what the effect hooks."
                self.names.mistake("ambiguous-name", message, span, "Give the script's own another name.")
        return function

    def _local(self, variable: Variable, used_at: Span) -> Remembered:
        if variable.type.is_list:
            hint = f"Make one for each item, under `for each in {variable.name}:`, or count them first with `let`."
            self.names.mistake("wrong-type", "An effect can't remember a list.", used_at, hint)
        if variable not in self.locals:
            self.locals[variable] = self.kind.column(variable.type)
            self.values[self.locals[variable]] = local(variable, used_at)
        return self.locals[variable]

    def _test(self, function: Function, node: Node) -> Function:
        return self._fill(function, lambda scope: (Return(node.span, expect(scope, node, TRUTH)),))

    def _while(self, node: Node) -> Function:
        me = Variable("me", PLAYER, node.span)
        return self._test(
            Function("while", node.span, "wiring", (me,), TRUTH, (), "An effect's `while`"), node
        )

    def _call(self, function: Function, effect: Expr, *args: Expr) -> Expr:
        return call(
            function, self.span, *args, *(records.read(each, effect) for each in self.recalls[function])
        )

    def _all_hold(self, holds: Iterable[Function], effect: Expr) -> list[Expr]:
        return [self._call(each, effect, records.read(self.me, effect)) for each in holds]

    def _lapse(self, holds: Sequence[Function], effect: Expr, made: Expr) -> Block:
        return (
            If(self.span, all_of(self.span, self._all_hold(holds, effect)), (), (records.ending(effect),)),
        )

    def _script(self, event: _Event, title: str, shape: tuple[Variable, ...], node: Node) -> Function:
        work = script_function(event.hook, event.timing, title, shape)
        work.holder, work.is_discreet = self.maker.holder, True
        proceed = proceeding(event.hook, event.timing, work)
        if event.timing == "modify":
            return self._fill(work, lambda scope: (Return(node.span, expect(scope, node, work.returns)),))
        return self._fill(work, lambda scope: statements.block(replace(scope, proceed=proceed), node))

    def _listen(self, event: _Event, script: Node | None, holds: Sequence[Function], ends: bool) -> None:
        """The gate takes the record's place for `this`. With no script, it only ends the effect."""
        hook, timing, span, names = event.hook, event.timing, self.span, self.names
        title, shape = f"{self.name} ({timing} {event.name})", hook.shape(timing, nobody(span), span)
        params = (*fresh(shape[:1]), Variable("", NUMBER, span), *fresh(shape[2:]))
        names.functions.append(gate := Function(title, span, "wiring", params, hook.gives(timing)))
        hook.lasting.setdefault(timing, []).append((self.kind.number, gate))

        given = [local(param) for param in params]
        effect, own = given[1], number(span, next(self.owner.hooks.numbers))
        me = apply(ValueOp.OR_ELSE, PLAYER, span, records.read(self.me, effect), given[2])
        args = [me, no_card(span), *given[2:]]
        before, result = Variable("", NUMBER, span), Variable("", gate.returns, span, assigned=True)
        tests = [records.stands(effect), negate(test(ValueOp.EQUAL, local(before), own))]
        tests += [
            test(ValueOp.EQUAL, given[n], records.read(column, effect)) for n, column in event.wanted.items()
        ]
        tests += self._all_hold(holds, effect)
        if event.condition:
            tests.append(
                self._call(self._test(condition_function(title, shape), event.condition), effect, *args)
            )
        fire: Block = (records.ending(effect),) if ends and timing != "modify" else ()
        if script:
            run = self._call(self._script(event, title, shape, script), effect, *args, local(before))
            fire += (Firing(span, own, no_card(span), firing(names, hook, self.name, run, result)),)
        gate.body = (
            Let(span, before, apply(ValueOp.FIRING, NUMBER, span)),
            Let(span, result, given[-1] if timing == "modify" else const(TRUTH, span, 0)),
            If(span, all_of(span, tests), fire),
            Return(span, local(result)),
        )
