"""Checks a whole definition.

In: a merged `Definition`. Out: a `Program` in which every name is resolved, every type agrees,
abilities are wired into what they hook, nothing that must be pure changes anything, and each card is
known to be picked by name or by place. The program's diagnostics hold every independent mistake.
"""

from __future__ import annotations

from collections.abc import Sequence

from gamedef.definitions import model
from gamedef.definitions.model import all_fields, all_kinds
from gamedef.definitions.types import ABSENT, CARD, ERROR, NOTHING, NUMBER, TRUTH, Type, list_of
from gamedef.kernel.subset.constants import NONE
from gamedef.language.analysis import effects
from gamedef.language.analysis.copies import doubtful_copies
from gamedef.language.analysis.spelling import never_equal
from gamedef.language.checking import statements
from gamedef.language.checking.abilities.wiring import wire
from gamedef.language.checking.actions import asking_first, check_moves
from gamedef.language.checking.bounds import hold_within
from gamedef.language.checking.conversions import as_list, as_verdict, negate
from gamedef.language.checking.declarations import declare
from gamedef.language.checking.expressions import from_text, loop, template
from gamedef.language.checking.names import Names, Scope
from gamedef.language.checking.postponed import EffectsLast
from gamedef.language.checking.scoring import explained
from gamedef.language.checking.shows import check_placings, figures
from gamedef.language.checking.strategies import check_strategies
from gamedef.language.syntax.nodes import Node
from gamedef.language.typed.operations import ValueOp
from gamedef.language.typed.program import Program
from gamedef.language.typed.tree import (
    Block,
    Choice,
    Dispatch,
    Expr,
    FixedField,
    For,
    Function,
    GameVariable,
    If,
    Return,
    Say,
    Template,
    apply,
    const,
    local,
    plain_choice,
)
from gamedef.source.diagnostics import Report, mistake, suggest
from gamedef.source.positions import Span, Text

MAX_CHAIN = 20
"""How many `define`s may wait on one another for their types."""


def check(definition: model.Definition, questions: Sequence[tuple[Text, str]] = ()) -> Program:
    """`questions` are further expressions to compile, each with the module whose names it may use."""
    return examine(definition, questions)[1]


def examine(definition: model.Definition, questions: Sequence[tuple[Text, str]]) -> tuple[Checker, Program]:
    """With the checker, which still knows every name."""
    try:
        try:
            return (checker := Checker(definition)), checker.program(questions, effects_last=False)
        except EffectsLast:
            return (checker := Checker(definition)), checker.program(questions, effects_last=True)
    except RecursionError:
        message = "The rules are nested too deeply to check."
        hint = "Declare the `define`s that others use first."
        raise mistake("too-complex", message, definition.span, hint) from None


class Checker:
    def __init__(self, definition: model.Definition) -> None:
        self.definition = definition
        self.game = definition.modules[0].name
        self.names = Names(definition, Report(), self.define, self.actions_named)
        self.defines: dict[model.Define, Function | None] = {}
        self.actions: dict[str, dict[str, Choice]] = {}
        self.offered_with: dict[Choice, list[Choice]] = {}
        self.home = {define: module.name for module in definition.modules for define in module.defines}
        self.hooked: dict[Choice, Function] = {}
        """Each action's own script, which is not its `do` if it must first ask for a subset."""
        self.rules: dict[str, Function] = {}
        """The game's own scripts that can be hooked."""
        self.bounded: list[tuple[Function, list[Node], str]] = []
        self.depth = 0

    def program(self, questions: Sequence[tuple[Text, str]], effects_last: bool) -> Program:
        definition, names = self.definition, self.names
        zones, variables = declare(names, effects_last)
        setup = names.function("setup", (definition.setup or definition.flow).span, "rule")
        flow = names.function("flow", definition.flow.span, "rule")
        span = (definition.score or definition.flow).span
        score = names.score = names.function("score", span, "rule", (), NUMBER, "`score`")

        written = self.declare_actions()
        for choice, action, module in written:
            self.action(choice, action, module)
        for define in self.home:
            self.define(define, define.signature.span)
        self.fill(setup, definition.setup, self.game, has_me=False)
        self.fill(flow, definition.flow, self.game, has_me=False)
        self.fill(score, definition.score, self.game)
        score.body = explained(score) if definition.score else (Return(span, const(NUMBER, span, 0)),)
        self.sides()
        self.script_fields()
        hooks = self.rules = {"setup": setup, "score": score}
        if definition.wins:
            hooks["wins"] = self.names.function("wins", definition.wins.span, "rule", (), TRUTH, "`wins`")
            self.fill(hooks["wins"], definition.wins, self.game)
        wire(names, self.hook_target)
        for function, bounds, home in self.bounded:
            hold_within(names, function, bounds, home)

        checks = [
            self.content_check(each, module.name) for module in definition.modules for each in module.checks
        ]
        strategies = check_strategies(names)
        asked = [self.question(text, module) for text, module in questions] + figures(names)
        check_placings(names)
        program = Program(
            definition=definition,
            setup=setup,
            flow=flow,
            score=score,
            side=names.side,
            wins=hooks.get("wins"),
            functions=names.functions,
            choices=names.choices,
            zones=zones,
            variables=[*variables, *filter(None, [names.silenced])],
            turn_variables={name: v for name, v in names.built_in.items() if isinstance(v, GameVariable)},
            members=names.members,
            fields=[field for field in names.fields[CARD].values() if isinstance(field, FixedField)],
            labels=[text for _, text in names.labels.values()],
            checks=checks,
            strategies=strategies,
            questions=asked,
            used=names.used,
            effect_kinds=names.effect_kinds,
        )
        program.effects = effects.analyse(program, names.report)
        if not names.report.failed:
            program.provenance.trace(program.effects.calls, program.choices, strategies.values())
            names.report.add(*doubtful_copies(program), *never_equal(program))
        program.diagnostics = names.report.diagnostics
        return program

    def fill(self, function: Function, text: Text | None, module: str, has_me: bool = True) -> None:
        if text is not None and (node := self.names.parse(text, "script")):
            function.body = statements.script(Scope.of(self.names, function, module, has_me), node)

    def define(self, define: model.Define, used_at: Span) -> Function | None:
        if define in self.defines:
            return self.defines[define]
        names = self.names
        if self.depth >= MAX_CHAIN:
            hint = "Declare the ones that others use first."
            names.mistake(
                "too-complex", f"More than {MAX_CHAIN} `define`s are waiting on each other.", used_at, hint
            )
            return None
        self.defines[define] = None
        signature, node = names.parse(define.signature, "signature"), names.parse(define.script, "script")
        if signature is None or node is None:
            return None
        params = [names.parameter(each) for each in signature.parts("parameter")]
        self.distinct([Text(param.name, param.span) for param in params])
        function = self.defines[define] = self.names.function(
            signature.children[0].source, signature.span, "define", params
        )
        if annotation := signature.part("annotation"):
            function.returns = names.type_from(annotation.children[0])
        elif statements.gives_value(node):
            function.returns = ABSENT
            names.unfinished.add(function)
        if bounds := signature.parts("bound"):
            self.bounded.append((function, bounds, self.home[define]))
        self.depth += 1
        function.body = statements.script(Scope.of(self.names, function, self.home[define]), node)
        self.depth -= 1
        names.unfinished.discard(function)
        if function.returns in (ABSENT, list_of(ABSENT)):
            hint = f"Add its type to its name, as in `{define.signature} as cards`."
            names.mistake(
                "missing-type", f"What sort of value does `{function.name}` give?", signature.span, hint
            )
            function.returns = ERROR
        return function

    def distinct(self, params: list[Text]) -> None:
        for index, param in enumerate(params):
            if param.value in [earlier.value for earlier in params[:index]] or param.value == "me":
                hint = "Give it another name, as in `other as card`."
                self.names.mistake("duplicate-name", f"The name `{param}` is taken.", param.span, hint)

    def declare_actions(self) -> list[tuple[Choice, model.Action, str]]:
        written = []
        for module in self.definition.modules:
            table = self.actions[module.name] = {}
            for action in module.actions:
                choice = table[action.name.value] = plain_choice(action.name.value, action.name.span)
                self.names.choices.append(choice)
                written.append((choice, action, module.name))
        for choice, action, home in written:
            for name in action.offered_with:
                for host in self.actions_named(name, home)[:1]:
                    self.offered_with.setdefault(host, []).append(choice)
        return written

    def visible_actions(self, module: str) -> dict[str, Choice]:
        return {**self.actions[self.game], **self.actions.get(module, {})}

    def actions_named(self, name: Text, module: str) -> list[Choice]:
        known = self.visible_actions(module)
        if name.value not in known:
            hint = suggest(name.value, known, "Declare it under `actions`.")
            self.names.mistake("unknown-name", f"There is no action called `{name}`.", name.span, hint)
            return []
        found = [known[name.value]]
        for action in found:
            found += [other for other in self.offered_with.get(action, []) if other not in found]
        return found

    def action(self, choice: Choice, action: model.Action, module: str) -> None:
        self.distinct([name for name, _ in action.choose])
        subsets = check_moves(self.names, choice, action, module)
        params = (*choice.params, subsets.variable) if subsets else choice.params
        choice.do = self.hooked[choice] = self.names.function(choice.name, choice.span, "action", params)
        self.fill(choice.do, action.do, module)
        if subsets:
            choice.do = self.names.function(choice.name, choice.span, "action", choice.params)
            choice.do.body = asking_first(self.names, choice, subsets, self.hooked[choice])

    def sides(self) -> None:
        if side := self.names.side:
            scope, span = Scope.of(self.names, side, self.game), side.span
            found: Expr = const(side.returns, span, NONE)
            for number, each in reversed(list(enumerate(self.definition.sides))):
                test = as_verdict(self.names, from_text(scope, each.condition))
                value = const(side.returns, span, number)
                found = apply(ValueOp.IF, side.returns, test.span, test, value, found)
            side.body = (Return(span, found),)

    def script_fields(self) -> None:
        holders: dict[Type, Sequence[model.Card | model.Group]] = {CARD: all_kinds(self.definition)}
        holders |= {self.names.types[family.each.value]: family.pool for family in self.definition.families}
        for type, fields in self.names.fields.items():
            for field in fields.values():
                if not isinstance(field, Dispatch):
                    continue
                # Cards made by `for_each`, or given to every group, share one script.
                shared: dict[Span, Function] = {}
                pure = "" if field.returns == NOTHING else "A script that `gives` a value"
                for holder in holders[type]:
                    if isinstance(text := holder.fields.get(field.name), Text):
                        if text.span not in shared:
                            function = shared[text.span] = self.names.function(
                                holder.name, text.span, "script", field.params[1:], field.returns, pure
                            )
                            function.holder = holder
                            self.fill(function, text, self.author(holder, text))
                        field.cases[holder] = shared[text.span]

    def author(self, holder: model.Card | model.Group, text: Text) -> str:
        """A field's default script belongs to whoever declared the field, whichever card falls back on it."""
        if all(field.default != text for field in all_fields(self.definition)):
            return holder.module
        return next(
            (each.name for each in self.definition.modules if each.span.file is text.span.file), self.game
        )

    def hook_target(self, name: Text, timing: model.Timing, module: str) -> Function | GameVariable | None:
        """A pack's own names come first, then the game's, then those that are built in."""
        for home in (module, self.game):
            if action := self.actions.get(home, {}).get(name.value):
                return self.hooked[action]
            if isinstance(declared := self.names.modules.get(home, {}).get(name.value), model.Define):
                return self.defines[declared]
        if name.value == "turn":
            if timing not in ("before", "after"):
                hint = "Use `before: turn` or `after: turn`. To skip a player's turn, set `next_turn`."
                self.names.mistake("wrong-hook", f"A turn has no `{timing}`.", name.span, hint)
            return self.names.around_turn.get(timing)
        rule, stored = self.rules.get(name.value), self.names.find(name.value, module)
        suits_rule = rule and (timing == "modify") == (rule.returns != NOTHING)
        if isinstance(stored, GameVariable) and not suits_rule:
            return stored
        if rule is None:
            known, variables = self.hookable(module)
            message = f"There is no action, `define` or variable called `{name}`."
            hint = f"An ability can hook: {', '.join(known)}; or a variable."
            self.names.unknown(message, name.value, name.span, [*known, *variables], hint)
        return rule

    def hookable(self, module: str) -> tuple[list[str], list[str]]:
        """The names of scripts, and those of variables."""
        visible = self.names.visible(module).items()
        defines = [key for key, each in visible if isinstance(each, model.Define)]
        variables = [key for key, each in visible if isinstance(each, GameVariable) and each.declared]
        return [*self.visible_actions(module), *defines, *self.rules, "turn"], variables

    def content_check(self, check: model.Check, module: str) -> Function:
        function = self.names.function("check", check.require.span, "check", pure="A check")
        scope = Scope.of(self.names, function, module, has_me=False)
        loops = []
        for text in check.loops:
            if (node := self.names.parse(text, "loop")) is None:
                return function
            loops.append(loop(scope, node))
            scope = scope.inside(loops[-1][0])
        about = tuple(local(variable) for variable, _ in loops if variable.type.kind in ("card", "group"))
        broken = negate(from_text(scope, check.require, TRUTH))
        body: Block = (If(function.span, broken, (Say(function.span, template(scope, check.why), about),)),)
        for variable, items in reversed(loops):
            body = (For(items.span, variable, items, body),)
        function.body = body
        return function

    def question(self, text: Text, module: str) -> Function:
        function = self.names.function(text.value, text.span, "check", pure="An expectation")
        value = from_text(Scope.of(self.names, function, module), text)
        told = as_list(self.names, value) if value.type.kind == "zone" else value
        function.body = (Say(text.span, Template((told,), text.span)),)
        return function
