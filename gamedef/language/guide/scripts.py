"""Checks one script again, as far as it has been typed, to learn what is in scope at one place in it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from gamedef.definitions import model
from gamedef.definitions.types import ERROR, NOTHING, Type
from gamedef.language.checker import Checker
from gamedef.language.checking import statements
from gamedef.language.checking.abilities.hooks import nobody
from gamedef.language.checking.abilities.wiring import Wiring
from gamedef.language.checking.conversions import as_list
from gamedef.language.checking.expressions import check, from_text, loop
from gamedef.language.checking.names import Scope
from gamedef.language.guide import symbols
from gamedef.language.guide.symbols import Symbol
from gamedef.language.syntax.nodes import Node
from gamedef.language.syntax.unfinished import finished, keywords_after
from gamedef.language.typed.tree import Dispatch, Variable
from gamedef.source.diagnostics import Report
from gamedef.source.positions import Span, Text

_QUOTED = re.compile(r""""[^"\n]*"?|(?<![\w)])'[^'\n]*'?|#.*""")
_OPEN_BRACE = re.compile(r"(?<!\{)\{([^{}]*)\Z")
_ACTION_NEXT = re.compile(r"\bact +(\w+ *, *)*\Z")
_HOOK_NEXT = re.compile(r"\b(before|after|instead_of|modify|(?<!my )(?<!['’]s )next) +\Z")
_TYPE_NEXT = re.compile(r"(\blet +\w+ +as +(list +of +)?|\bevery\( *)\Z")
_ANY_NAME = "unfinished_name"


@dataclass(frozen=True)
class Setting:
    """What stands around a script in its file, and so says what it starts with in scope."""

    module: str
    form: Literal["script", "expression", "loop", "template"] = "script"
    has_me: bool = True
    signature: Text | None = None
    holder: str = ""
    """The type of `this`."""
    holder_field: str = ""
    hook: tuple[model.Timing, Text] | None = None
    move: str = ""
    """The one that a strategy scores."""
    choices: tuple[tuple[Text, Text], ...] = ()
    loops: tuple[Text, ...] = ()
    others: Mapping[Text, str] = field(default_factory=dict)
    """Further names, each with the name of its type."""


class _Visit(NamedTuple):
    """An expression as the checker came to it."""

    node: Node
    hint: Type | None
    scope: Scope
    later: Scope
    """The same, with what the rest of its block declares."""


class Guide:
    """It goes on checking with the names of a finished check, whose program is of no more use after that."""

    def __init__(self, checker: Checker) -> None:
        self._checker, self._names = checker, checker.names
        self._moves = list(checker.names.choices)
        for stage in ("begins", "before", "after"):  # The script may be the first whose effects last.
            self._names.around_turn.setdefault(
                stage, self._names.function("turn", self._names.definition.span, "wiring")
            )

    def declared(self, module: str) -> list[Symbol]:
        return [symbols.declared(self._names, *each) for each in self._names.visible(module).items()]

    def types(self) -> list[Symbol]:
        return list(symbols.types(self._names))

    def actions(self, module: str) -> list[Symbol]:
        written = {each.name.span: each for own in self._names.definition.modules for each in own.actions}
        return [
            Symbol(
                name,
                "action",
                symbols.signature(name, choice.params, NOTHING),
                written[choice.span].help,
                choice.span,
            )
            for name, choice in self._checker.visible_actions(module).items()
        ]

    def moves(self, module: str) -> list[Symbol]:
        """Actions, and the answers to `choose`."""
        return [*self.actions(module), *(Symbol(each.name, "action", span=each.span) for each in self._moves)]

    def hooks(self, module: str, timing: str) -> list[Symbol]:
        """`modify` suits what gives a value, and the other timings suit all else."""
        known, found = {each.name: each for each in (*self.declared(module), *self.actions(module))}, []
        scripts, variables = self._checker.hookable(module)
        for name in scripts:
            target = self._checker.hook_target(Text.typed(name, ""), "before", module)
            gives = getattr(target, "returns", NOTHING)
            if gives == ERROR or (gives != NOTHING) == (timing == "modify"):
                rule = Symbol(name, "function", "a hook that every game has")
                found += [rule] * (timing != "instead_of") if name == "turn" else [known.get(name, rule)]
        return found + [known[name] for name in variables if timing != "modify"]

    def offers(self, script: Text, at: int, setting: Setting) -> list[Symbol] | None:
        """What can stand in place of the word that ends here. Nothing at all in a string, where any words can."""
        start, end = _word_around(script.value, at)
        source = script.value[:start] + _ANY_NAME + script.value[end:]
        return self._symbols(Text.typed(source, ""), start, start + len(_ANY_NAME), setting)

    def meanings(self, script: Text, at: int, setting: Setting) -> list[Symbol] | None:
        """The same, for a word that is there already."""
        own = Text.typed(script.value, "")
        found = self._symbols(own, *_word_around(script.value, at), setting)
        return found and [
            replace(each, span=script.at(span.start, span.end))
            if (span := each.span) and not span.file.path
            else each
            for each in found
        ]

    def _symbols(self, script: Text, start: int, end: int, setting: Setting) -> list[Symbol] | None:
        source, form, string = script.value, setting.form, _string_around(script.value, start)
        if form == "template":
            if not (brace := _OPEN_BRACE.search(source, 0, start)):
                return None
            source, form, string = (
                " " * brace.start(1) + source[brace.start(1) :].partition("}")[0],
                "expression",
                None,
            )
        elif string and string[0].startswith("#"):
            return []
        elif string and not _OPEN_BRACE.search(source, string.start(), start):
            return None
        if form != "script":
            source = source.replace("\n", " ")
        before = source[:start]
        if _ACTION_NEXT.search(before):
            return self.actions(setting.module)
        if _TYPE_NEXT.search(before):
            return self.types()
        if hooked := _HOOK_NEXT.search(before):
            return self.hooks(setting.module, hooked[1])
        visits, here = self._reach(source, start, end, form, setting)
        if _is_after_dot(before):
            return list(symbols.attributes(here.scope, check(here.scope, here.node))) if here else []
        words = [] if string else keywords_after(before, form)
        named_here = (
            variable
            for visit in visits
            for variable in visit.later.variables.values()
            if variable.name == source[start:end] != _ANY_NAME
            and variable.span.start == start
            and not variable.span.file.path
        )
        found = [*map(symbols.local, named_here), *(symbols.in_scope(here.scope, here.hint) if here else ())]
        if source[end:].startswith("("):
            found.sort(key=lambda each: each.kind != "function")
        return found + [Symbol(word, "keyword") for word in words]

    def _reach(
        self, source: str, start: int, end: int, form: str, setting: Setting
    ) -> tuple[list[_Visit], _Visit | None]:
        """The checker's way through the script, and where it met the word, or what stands before its dot."""
        visits: list[_Visit] = []
        dot = len(source[:start].rstrip()) - 1 if _is_after_dot(source[:start]) else None
        for attempt in _attempts(source, start, end, form):
            visits = self._visits(Text.typed(attempt, ""), form, setting)
            for visit in reversed(visits):
                span = visit.node.span
                if span.end == dot if dot else span.start == start and visit.node.kind in ("name", "call"):
                    return visits, visit
            if all(each.code != "syntax" for each in self._names.report.diagnostics):
                break  # All of it was read, and the word is no value.
        return visits, None

    def _visits(self, script: Text, form: str, setting: Setting) -> list[_Visit]:
        names, visits = self._names, list[_Visit]()
        names.report, names.postponed, names.onlooker = Report(), {}, None
        wiring = Wiring(names, self._checker.hook_target)
        scope = self._entry(setting, wiring, script.span)
        names.onlooker = lambda scope, node, hint: visits.append(_Visit(node, hint, scope.inside(), scope))
        if node := names.parse(script, form):
            if form == "script":
                wiring.expand(statements.block(scope, node))
            else:
                (loop if form == "loop" else check)(scope, node)
        for visit in visits:  # The checker doesn't look at the arguments of a call that has too few.
            for argument in visit.node.children[1:] if visit.node.kind == "call" else ():
                if not any(each.node is argument for each in visits):
                    check(visit.scope, argument)
        names.onlooker = None
        return visits

    def _entry(self, setting: Setting, wiring: Wiring, span: Span) -> Scope:
        names, type = self._names, self._names.types.get(setting.holder)
        this = Variable("this", type, span) if type else nobody(span)
        params: Iterable[Variable] = [this]
        if setting.hook and (hook := wiring.hooks.named(setting.hook[1], setting.hook[0], setting.module)):
            params = hook.shape(setting.hook[0], this, span)[1:]
        elif type and isinstance(script := names.fields.get(type, {}).get(setting.holder_field), Dispatch):
            params = script.params[1:]
        elif setting.signature and (node := names.parse(setting.signature, "signature")):
            params = map(names.parameter, node.parts("parameter"))
        elif move := next((each for each in self._moves if each.name == setting.move), None):
            params = move.params
        others = (
            Variable(name.value, names.types.get(sort, ERROR), name.span)
            for name, sort in setting.others.items()
        )
        function = names.function("", span, "strategy", [*params, *others], ERROR)
        scope = Scope.of(names, function, setting.module, setting.has_me)
        for name, options in setting.choices:
            items = as_list(names, from_text(scope, options, or_subsets=True), or_subsets=True)
            scope = scope.inside(Variable(name.value, items.type.item, name.span))
        for node in filter(None, (names.parse(text, "loop") for text in setting.loops)):
            scope = scope.inside(loop(scope, node)[0])
        return scope


def _attempts(source: str, start: int, end: int, form: str) -> Iterator[str]:
    """Ever less of the script, with each character in its place. A `for` may name a variable after its use."""
    yield source
    yield finished(source[:end] + source[end:].partition("\n")[0], form)
    source = source[:end]
    if (string := _string_around(source, start)) and (brace := _OPEN_BRACE.search(source)):
        source = f"{source[: brace.start(1)]}{finished(brace[1], 'expression')}}}{string[0][0]}"
        yield finished(f"{source}:", form)  # A question is one only with its colon.
    yield finished(source, form)
    line = source.rpartition("\n")[2].lstrip()
    yield finished(line.rjust(len(source), "\n"), form)


def _is_after_dot(before: str) -> bool:
    return before.rstrip(" ").endswith(".") and not before.rstrip(" ").endswith("..")


def _string_around(source: str, at: int) -> re.Match[str] | None:
    """Or the comment."""
    last = [None, *_QUOTED.finditer(source, source.rfind("\n", 0, at) + 1, at)][-1]
    is_closed = last and len(last[0]) > 1 and last[0][0] == last[0][-1] != "#"
    return last if last and last.end() == at and not is_closed else None


def _word_around(source: str, at: int) -> tuple[int, int]:
    word = next((each for each in re.finditer(r"\w+", source) if each.start() <= at <= each.end()), None)
    return word.span() if word else (at, at)
