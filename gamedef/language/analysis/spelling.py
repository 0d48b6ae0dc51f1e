"""Finds a text that is compared with something which can never equal it: a name, a die's face or a choice."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches

from gamedef.definitions.model import all_kinds
from gamedef.language.analysis.origins import Origins
from gamedef.language.typed.operations import ListOp, ValueOp
from gamedef.language.typed.program import Program
from gamedef.language.typed.tree import (
    Call,
    Choose,
    Const,
    Expr,
    FixedField,
    Local,
    Quoted,
    Read,
)
from gamedef.source.diagnostics import Diagnostic, suggest, warning
from gamedef.source.nodes import fold

_SLIP = 0.8
"""How like a known name a text must be, to be taken for a slip rather than for a card from elsewhere."""


def never_equal(program: Program) -> Iterator[Diagnostic]:
    if pairs := [pair for expr in program.expressions() for pair in _compared(expr)]:
        finder = _Finder(program)
        yield from filter(None, (finder.mistake(text, other) for text, other in pairs))


def _compared(expr: Expr) -> Iterator[tuple[Quoted, Expr]]:
    if expr.is_op(ValueOp.EQUAL, ValueOp.IN):
        for one, other in (expr.args, expr.args[::-1]):
            items = one.args if one.is_op(ListOp.LITERAL) else (one,)
            yield from ((item, other) for item in items if isinstance(item, Quoted))


class _Finder:
    def __init__(self, program: Program) -> None:
        self.program, self.definition, self.origins = program, program.definition, Origins(program)
        self.chosen = {each.variable for each in program.statements(Choose)}
        self.chosen.update(param for choice in program.choices for param in choice.params)
        callable = {each.name for each in program.functions if each.role in ("define", "script", "strategy")}
        hooked = (each for each in program.functions if each.name in callable and each.role != "action")
        self.open = {param for function in hooked for param in function.params}
        """A pack that is not here may give these any text, as it may a game's variable."""

    def mistake(self, text: Quoted, other: Expr) -> Diagnostic | None:
        trail = list(self.origins.trail([other], self._is_open))
        ends = [expr for expr, is_end in trail if is_end and not _is_nothing(expr)]
        if ends and all(isinstance(end, Quoted) for end in ends):
            is_choice = any(isinstance(expr, Local) and expr.variable in self.chosen for expr, _ in trail)
            return self._among_choices(text, ends) if is_choice else None
        sources = {end.source if isinstance(end, Read) else None for end in ends}
        match list(sources):
            case [FixedField(name="name") as field]:
                lists = self.definition.lists
                families = (
                    each for each in self.definition.families if lists and each.name.value == lists.family
                )
                if not any(group in field.values for family in families for group in family.pool):
                    return self._among_names(text, [each.name for each in field.values], "Nothing is called")
            case [source] if source and source is self.program.turn_variables.get("face"):
                faces = [face for kind in all_kinds(self.definition) for face in kind.faces]
                return self._among_names(text, faces, "No die has the face")
        return None

    def _is_open(self, expr: Expr) -> bool:
        return isinstance(expr, Call | Read) or (isinstance(expr, Local) and expr.variable in self.open)

    def _among_choices(self, text: Quoted, options: list[Expr]) -> Diagnostic | None:
        labels = self.program.labels
        known = [
            labels[number] for number in sorted({each.value for each in options if isinstance(each, Quoted)})
        ]
        if (written := labels[text.value]) in known:
            return None
        hint = suggest(written, known, f"The choices are: {', '.join(known)}.")
        return Diagnostic("unknown-name", f"`{written}` is not among the texts chosen from.", text.span, hint)

    def _among_names(self, text: Quoted, known: list[str], nothing: str) -> Diagnostic | None:
        """A pack, a part or a sheet may be naming a card of a file that is not here, which is only worth a warning."""
        written, known = self.program.labels[text.value], [*known, *self.definition.left_out]
        if fold(written) in map(fold, known):
            return None
        is_slip = get_close_matches(fold(written), list(map(fold, known)), 1, _SLIP)
        advice = "It can never match. If it is in another pack, list that under the game's `library`."
        found = warning("unknown-name", f"{nothing} {written}.", text.span, suggest(written, known, advice))
        return (
            replace(found, severity="error")
            if is_slip or text.span.file is self.definition.span.file
            else found
        )


def _is_nothing(expr: Expr) -> bool:
    """`none`, or an empty list."""
    return (isinstance(expr, Const) and expr.value < 0) or expr.is_op(ListOp.LITERAL)
