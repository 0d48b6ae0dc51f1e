"""`at once:` holds back the procedures that its block calls, and then has them happen together.

Each call is kept as a record. All the `before` abilities fire, then the `instead_of` ones; then what was not
replaced takes place; then the `after` abilities fire.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from gamedef.definitions import model
from gamedef.definitions.types import NOTHING, NUMBER, TRUTH
from gamedef.kernel.rules import lasting
from gamedef.language.analysis.dependence import jumps
from gamedef.language.checking import statements
from gamedef.language.checking.abilities import records
from gamedef.language.checking.abilities.building import call, fresh, number, rewritten, test
from gamedef.language.checking.abilities.hooks import Hook, Hooks
from gamedef.language.checking.abilities.listeners import Event, Snapshot, first_rank, offer
from gamedef.language.checking.conversions import negate
from gamedef.language.checking.names import Scope
from gamedef.language.syntax.nodes import Node
from gamedef.language.typed.operations import KernelOp, ValueOp
from gamedef.language.typed.tree import (
    Assign,
    Block,
    Call,
    Evaluate,
    Expr,
    Function,
    If,
    Let,
    Remembered,
    Return,
    Stmt,
    Variable,
    apply,
    const,
    local,
)


class _Held(Struct, frozen=True):
    """One call in the block."""

    procedure: Function
    kind: records.Kind
    args: list[Remembered]
    is_replaced: Remembered


class AtOnce:
    def __init__(self, hooks: Hooks, scope: Scope, node: Node) -> None:
        self.hooks, self.held = hooks, list[_Held]()
        self.span = span = node.text.at(node.start, node.children[0].start)
        start = Variable("", NUMBER, span)
        self.release = hooks.names.function("at once", span, "wiring", [start])
        body = statements.block(replace(scope, ending_pass=(), ending_all=()), node.part("block") or node)
        for statement in filter(jumps, body):
            hint = "Use `if` to pass over the rest of it."
            hooks.names.mistake(
                "misplaced", "This would leave `at once` before anything happens.", statement.span, hint
            )
        release = Evaluate(span, call(self.release, span, local(scope.me), local(start)))
        self.block = (Let(span, start, records.clock(span)), *rewritten(body, self._hold), release)
        if not self.held:
            self.block = body

    def _hold(self, statement: Stmt) -> Block | None:
        if not (isinstance(statement, Evaluate) and isinstance(statement.value, Call)):
            return None
        procedure, args = statement.value.target, statement.value.args
        if not isinstance(procedure, Function) or procedure.returns != NOTHING:
            return None
        if (self.hooks.of[procedure].base if procedure in self.hooks.of else procedure).role != "define":
            return None
        span = statement.span
        for arg in (arg for arg in args if arg.type.is_list):
            hint = "Call a procedure for each item, in a `for`."
            self.hooks.names.mistake("wrong-type", "`at once` can't hold a list back.", arg.span, hint)
        kind = records.Kind(self.hooks.names, span)
        lets = [Let(span, Variable("", arg.type, arg.span), arg) for arg in args]
        columns = [kind.column(arg.type, lasting.MADE_BY if arg is args[0] else None) for arg in args]
        self.held.append(held := _Held(procedure, kind, columns, kind.column(TRUTH)))
        values = {column: local(each.variable) for column, each in zip(columns, lets, strict=True)}
        return *lets, *kind.making({**values, held.is_replaced: const(TRUTH, span, 0)})

    def hooked(self) -> list[Hook]:
        return [
            self.hooks.of[each]
            for each in dict.fromkeys(held.procedure for held in self.held)
            if each in self.hooks.of
        ]

    def write(self) -> None:
        """Once every listener is known."""
        names, span, hooks = self.hooks.names, self.span, self.hooked()
        began = {hook: Snapshot(names, hook, ("before", "after")) for hook in hooks}
        before = {hook: Snapshot(names, hook, ("after",), with_holders=False) for hook in hooks}
        after = {hook: Snapshot(names, hook, ("after",), with_holders=False) for hook in hooks}
        end = Variable("", NUMBER, span)

        def each_event(step: Callable[[_Held, list[Expr], Expr, Expr], Block]) -> Block:
            """`step` is given each call that is held: its arguments, its record, and when that was made."""

            def case(held: _Held, effect: Expr, made: Expr) -> Block:
                lets = [
                    Let(span, Variable("", each.type, span), records.read(each, effect)) for each in held.args
                ]
                body = step(held, [local(each.variable) for each in lets], effect, made)
                return (If(span, records.stands(effect), (*lets, *body)),) if body else ()

            cases = [(held.kind.number, partial(case, held)) for held in self.held]
            return records.each_made(local(self.release.params[1]), local(end), cases)

        def tell(timing: model.Timing, held: _Held, args: list[Expr], effect: Expr, made: Expr) -> Block:
            last = (records.ending(effect),) if timing == "after" else ()
            if (hook := self.hooks.of.get(held.procedure)) is None:
                return last
            around = (before[hook], after[hook]) if timing == "after" else None
            event = Event(names, hook, timing, args[0], args[1:], began[hook], is_at_once=True, around=around)
            return *last, *offer(event)

        def taking(snapshots: dict[Hook, Snapshot]) -> Block:
            return tuple(statement for each in snapshots.values() for statement in each.taking)

        def is_heard(timing: model.Timing) -> bool:
            return any(timing in hook.layers or timing in hook.lasting for hook in hooks)

        self.release.body = (
            Let(span, end, records.clock(span)),
            *taking(began),
            *(each_event(partial(tell, "before")) if is_heard("before") else ()),
            *taking(before),
            *(each_event(self._replace) if is_heard("instead_of") else ()),
            *each_event(self._carry_out),
            *taking(after),
            *each_event(partial(tell, "after")),
        )

    def _replace(self, held: _Held, args: list[Expr], effect: Expr, made: Expr) -> Block:
        names, span, hook = self.hooks.names, self.span, self.hooks.of.get(held.procedure)
        if hook is None:
            return ()
        replaces = Function(hook.function.name, span, "wiring", fresh(hook.chain.params), TRUTH)
        names.functions.append(replaces)
        actor, *given = (local(param) for param in replaces.params)
        began, count = Snapshot(names, hook, ("instead_of",)), len(args) - 1
        event = Event(names, hook, "instead_of", actor, given[:count], began, given[count:], is_at_once=True)
        replaces.body = (*began.taking, *offer(event), Return(span, const(TRUTH, span, 0)))
        # The scripts that have just run may have moved the record; and a sampled world may have dropped it.
        again = Variable("", NUMBER, span)
        just_before = apply(ValueOp.SUBTRACT, NUMBER, span, made, number(span, 1))
        note = Assign(span, records.read(held.is_replaced, local(again)), const(TRUTH, span, 1))
        noting = (
            Let(span, again, apply(KernelOp.NEXT_EFFECT, NUMBER, span, just_before, made)),
            If(span, test(ValueOp.PRESENT, local(again)), (note,)),
        )
        return (If(span, call(replaces, span, *args, *first_rank(hook, span)), noting),)

    def _carry_out(self, held: _Held, args: list[Expr], effect: Expr, made: Expr) -> Block:
        span, hook = held.kind.span, self.hooks.of.get(held.procedure)
        run = Evaluate(span, call(hook.base if hook else held.procedure, span, *args))
        return (If(span, negate(records.read(held.is_replaced, effect)), (run,)),)
