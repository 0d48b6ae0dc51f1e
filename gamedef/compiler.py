"""The way into the compiler. Whatever lies above it calls these, and gets plain data back."""

from __future__ import annotations

from collections.abc import Sequence

from gamedef.backends.machine import Code
from gamedef.compiled.manifest import Manifest
from gamedef.definitions.files.authorship import Authorship
from gamedef.definitions.model import Definition
from gamedef.language.checker import check, examine
from gamedef.language.checking.conditions import parts_of as parts_of
from gamedef.language.typed.program import Program
from gamedef.lints.card_text import text_differences
from gamedef.lints.leaks import leaks
from gamedef.lints.unused import unused
from gamedef.lints.watchlist import Watchlist as Watchlist
from gamedef.lints.watchlist import watchlist
from gamedef.lowering.lower import lower
from gamedef.source.diagnostics import Diagnostic, GameError
from gamedef.source.positions import Text

Questions = Sequence[tuple[Text, str]]
"""Expressions to compile with a game, each with the module whose names it may use."""


def checked(definition: Definition, questions: Questions = ()) -> Program:
    program = check(definition, questions)
    if program.failed:
        raise GameError(*program.diagnostics)
    return program


def compile_game(
    definition: Definition, questions: Questions = ()
) -> tuple[Manifest, Code, list[Diagnostic]]:
    """With the warnings about its scripts. Raises `GameError` with every mistake in them."""
    program = checked(definition, questions)
    warnings = [*program.diagnostics, *leaks(program, Authorship(None, is_everything=True))]
    # What a deck leaves out, or a deck list doesn't draw on, may be all that uses a declaration.
    library = {module.name for module in definition.lists.library} if definition.lists else set()
    for module in definition.modules:
        if definition.deck_span is None and module.name not in library:
            warnings += unused(program, Authorship(module))
    return *lower(program), warnings


class Review:
    """The scripts of a table, checked. Its warnings are about those that one file wrote."""

    def __init__(self, definition: Definition, questions: Questions, own: Authorship) -> None:
        self.checker, program = examine(definition, questions)
        self._program, self._own = program, own
        self.failed, self.diagnostics = program.failed, list(program.diagnostics)
        if not self.failed:
            self.diagnostics += [
                *unused(program, own),
                *leaks(program, own),
                *text_differences(definition, own),
            ]

    def watchlist(self) -> Watchlist:
        """What of that file's scripts should be seen at work."""
        return watchlist(self._program, self._own)

    def lowered(self) -> tuple[Manifest, Code]:
        """Raises `GameError` for the few mistakes that only lowering finds."""
        return lower(self._program)
