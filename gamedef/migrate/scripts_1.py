"""Makes the scripts and the bots' names of a format 1 save say outright what they meant when it was written."""

from __future__ import annotations

from dataclasses import replace
from itertools import count

from gamedef.definitions.model import BOTS, Definition
from gamedef.definitions.types import ERROR, ZONE
from gamedef.language.analysis.announcements import silent_announcements
from gamedef.language.analysis.spelling import never_equal
from gamedef.language.checker import check
from gamedef.language.checking.declarations import define_name
from gamedef.language.checking.ranges import is_backwards
from gamedef.language.syntax.nodes import Node
from gamedef.language.typed.tree import Evaluate
from gamedef.lowering.inline import inline
from gamedef.migrate.rewriting import Characters, between, with_scripts
from gamedef.source.positions import Span, Text


def rewritten(definition: Definition) -> Definition:
    definition = _with_strategies_renamed(definition)
    definition = with_scripts(definition, _ByForm(definition).rewrite)
    by_type = _ByType(definition)
    return with_scripts(definition, by_type.rewrite) if by_type.has_work else definition


def without_remarks(definition: Definition) -> Definition:
    def rewrite(node: Node, outer: tuple[Node, ...], text: Characters) -> Characters:
        return [(letter, text[0][1]) for letter in "let _said = 0"] if node.kind == "say" else text

    return with_scripts(definition, rewrite)


def seat_name(old: Definition, name: str) -> str:
    """What a seat that was saved with the rules `old` is called with the rewritten ones."""
    is_recommended = name.strip().casefold() == "smart" and old.smart
    return name if name == "human" or is_recommended else _strategy_name(old, name)


def _strategy_name(old: Definition, name: str) -> str:
    """A strategy could have the name of a bot, and then hid it. A pack's may be called `pack/name`."""
    pack, slash, own = name.strip().rpartition("/")
    taken = {each.name.value.casefold() for module in old.modules for each in module.strategies}
    if own.casefold() not in taken.intersection((*BOTS, "human")):
        return name
    free = ("my_" * times + own for times in count(1))
    return pack + slash + next(each for each in free if each.casefold() not in taken)


def _with_strategies_renamed(old: Definition) -> Definition:
    def renamed(name: Text) -> Text:
        new = _strategy_name(old, name.value)
        return name if new == name.value else Text(new, name.span, [name.span.start] * len(new))

    modules = (
        replace(
            module, strategies=tuple(replace(each, name=renamed(each.name)) for each in module.strategies)
        )
        for module in old.modules
    )
    return replace(old, modules=tuple(modules), smart=old.smart and renamed(old.smart))


class _ByForm:
    """The changes that the syntax alone calls for."""

    def __init__(self, definition: Definition) -> None:
        defines = (define_name(each).value for module in definition.modules for each in module.defines)
        self.is_card_built_in = "card" not in defines

    def rewrite(self, node: Node, outer: tuple[Node, ...], text: Characters) -> Characters:
        if not outer:
            return text
        parent = outer[-1]
        match node.kind:
            # A `choose` of several ended early when nothing was left.
            case "loop" if parent.part("amount"):
                return between("", text, ", or as many as possible")
            # One number stood for both ends, and was worked out for each. For 0, the `else` ran.
            case "amount" if node.children[0].kind != "range" and not _is_positive(node):
                return between("", text, "..") + text
            # `me` was never the chooser.
            case "who" if "together" in parent.words:
                return between("", text, " as it")
            case "number" | "negative" if is_backwards(parent):
                return between("(", text, ")")
            # Braces stood as they were written.
            case "string" if not (parent.kind == "create" or self._names_a_card(parent)):
                return [each for each in text for _ in range(1 + (each[0] in "{}"))]
            # It was the first copy, unless it was compared.
            case "string" if self._names_a_card(parent) and not _is_compared(outer):
                return between("", text, ", 1")
        return text

    def _names_a_card(self, node: Node) -> bool:
        return self.is_card_built_in and node.kind == "call" and node.children[0].source == "card"


def _is_positive(node: Node) -> bool:
    return node.source.isdecimal() and bool(node.source.strip("0"))


def _is_compared(path: tuple[Node, ...]) -> bool:
    """Whether the last of these nodes is a side of a comparison, or is looked for with `in`."""
    *_, parent, node = path
    if parent.kind == "parentheses":
        return _is_compared(path[:-1])
    return parent.kind == "comparison" or (parent.kind == "member" and node is parent.children[0])


class _ByType:
    """The changes that need today's checker, to find what it refuses or reads in another way."""

    def __init__(self, definition: Definition) -> None:
        program = check(definition)
        self.families = {_end(each.span) for each in program.diagnostics if each.code == "whole-family"}
        shown = (value for choice in program.choices if choice.do for value in choice.label.values)
        self.zones = {_end(value.span) for value in shown if value.type == ZONE}
        self.statements = {each.value.span for each in program.statements(Evaluate)}
        self.texts: set[Span | None] = set()
        self.announcements: set[Span | None] = set()
        # A mistake that leaves the types whole may be for another migration to mend.
        if not any(expr.type == ERROR for expr in program.expressions()):
            self.texts = {each.span for each in never_equal(program)}
            program.provenance.trace(program.effects.calls, program.choices, program.strategies.values())
            inline(program)
            self.announcements = {each.span for each in silent_announcements(program)}
        self.has_work = bool(self.families or self.zones or self.texts or self.announcements)

    def rewrite(self, node: Node, outer: tuple[Node, ...], text: Characters) -> Characters:
        match node.kind:
            # A label showed a zone's cards.
            case "expression" if _end(_without_brackets(node.children[0]).span) in self.zones:
                return between("(", text, ") where 1")
            # A family was true, as it has members.
            case "name" | "attribute" if _end(node.span) in self.families and not _is_after_a_dot(
                node, outer
            ):
                return between("(", text, " where 1)")
            # A text that nothing could equal was just unequal.
            case "string" if node.span in self.texts:
                return between("(", text, " if 1 else ") + between("", text, ")")
            # An `announce` that taught nothing only gave its answer.
            case "call" if node.span in self.announcements:
                return between("(not not ", text[len("announce") :], ")")
            case "evaluate" if (
                _without_brackets(node.children[0]).span in self.announcements & self.statements
            ):
                return between("let _announced = ", text)
        return text


def _end(span: Span | None) -> object:
    """An expression's span may leave out a bracket at its start, so its end is what marks it."""
    return span and (span.file, span.end)


def _without_brackets(node: Node) -> Node:
    return _without_brackets(node.children[0]) if node.kind == "parentheses" else node


def _is_after_a_dot(node: Node, outer: tuple[Node, ...]) -> bool:
    return outer[-1].kind == "attribute" and node is outer[-1].children[1]
