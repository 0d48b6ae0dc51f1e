"""Wires abilities and lasting effects into what they hook.

In: every other script, checked, with a stand-in for each statement that was postponed. Out: the same functions, in
which a hooked one offers its event to the listeners around its old body. What nothing hooks is left as it was, and
costs nothing.
"""

from __future__ import annotations

from gamedef.definitions import model
from gamedef.definitions.types import NOTHING, PLAYER
from gamedef.kernel.subset.constants import NONE
from gamedef.language.checking.abilities import declared, records
from gamedef.language.checking.abilities.at_once import AtOnce
from gamedef.language.checking.abilities.building import call, rewritten
from gamedef.language.checking.abilities.hooks import Finder, Hook, Hooks
from gamedef.language.checking.abilities.lasting import Lasting
from gamedef.language.checking.abilities.listeners import Event, Snapshot, first_rank, offer
from gamedef.language.checking.abilities.never import never_firing
from gamedef.language.checking.abilities.variables import Setters
from gamedef.language.checking.names import Names
from gamedef.language.typed.operations import Command
from gamedef.language.typed.tree import (
    Act,
    Block,
    Do,
    Evaluate,
    Expr,
    Function,
    Let,
    Return,
    Stmt,
    Variable,
    const,
    local,
)


def wire(names: Names, find: Finder) -> None:
    Wiring(names, find).run()


class Wiring:
    def __init__(self, names: Names, find: Finder) -> None:
        self.names, self.setters = names, Setters(names)
        self.hooks = Hooks(names, find, self.setters.of)
        self.lasting = Lasting(self.hooks, self.expand)
        self.blocks: list[AtOnce] = []
        self.checked: dict[Stmt, Block] = {}

    def run(self) -> None:
        names = self.names
        listeners = declared.listen(self.hooks)
        for statement in list(names.postponed):
            self.postponed(statement)
        lapse = self.around_turns()

        def finished(statement: Stmt) -> Block | None:
            if lapse and isinstance(statement, Act):
                (act,) = rewritten((statement,), lambda each: None if each is statement else finished(each))
                return Evaluate(act.span, call(lapse, act.span, const(PLAYER, act.span, NONE))), act
            return self.setters.rewrite(statement)

        for function in names.functions if names.postponed or self.setters.made else ():
            function.body = rewritten(self.expand(function.body), finished)
        for hook in (hook for block in self.blocks for hook in block.hooked()):
            hook.happens_at_once = True
        if not names.report.failed:
            names.report.add(*never_firing(names, listeners))
        for listener in listeners:
            declared.write_gate(names, listener)
        for hook in self.hooks.of.values():
            _rewire(names, hook)
        for block in self.blocks:
            block.write()

    def expand(self, block: Block) -> Block:
        return rewritten(block, self.postponed)

    def postponed(self, statement: Stmt) -> Block | None:
        if statement in self.names.postponed and statement not in self.checked:
            scope, node = self.names.postponed[statement]
            if node.kind == "at_once":
                self.blocks.append(block := AtOnce(self.hooks, scope, node))
                self.checked[statement] = self.expand(block.block)
            else:
                self.checked[statement] = self.lasting.statement(scope, node)
        return self.checked.get(statement)

    def around_turns(self) -> Function | None:
        """Ends the effects whose time is up. Gives the procedure that ends those whose `while` has failed."""
        names, span, lapse = self.names, self.names.definition.flow.span, None
        if "begins" in names.around_turn:
            begins, ends = names.around_turn["begins"], names.around_turn["ends"]
            begins.body = (Do(span, Command.BEGIN_TURN, (local(begins.params[0]),)),)
            ends.body = (Do(span, Command.END_TURN),)
            if self.lasting.lapses:
                lapse = names.function("while", span, "wiring")
                lapse.body = records.each_standing(span, self.lasting.lapses)
                ends.body = (Evaluate(span, call(lapse, span, local(ends.params[0]))), *ends.body)
        return lapse


def _rewire(names: Names, hook: Hook) -> None:
    function, chain, span = hook.function, hook.chain, hook.function.span
    actor, *args = (local(param) for param in function.params)
    began = Snapshot(names, hook, ("before", "after"))

    def tell(timing: model.Timing, *extra: Expr) -> Block:
        return offer(Event(names, hook, timing, actor, args, began, extra))

    if function.returns != NOTHING:
        value = Variable("value", function.returns, span, assigned=True)
        plain = Let(span, value, call(hook.base, span, actor, *args))
        function.body = (plain, *tell("modify", local(value)), Return(span, local(value)))
        return
    through_chain = Evaluate(span, call(chain, span, actor, *args, *first_rank(hook, span)))
    function.body = (*began.taking, *tell("before"), through_chain, *tell("after"))

    given, count = [local(param) for param in chain.params], len(function.params)
    now = Snapshot(names, hook, ("instead_of",))
    replacing = offer(Event(names, hook, "instead_of", given[0], given[1:count], now, given[count:]))
    chain.body = (*now.taking, *replacing, Evaluate(span, call(hook.base, span, *given[:count])))
