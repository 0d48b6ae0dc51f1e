"""The checks that run none of a file's scripts: `validate` starts with them, and an editor has only them."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from gamedef.bots.plans import plan_named
from gamedef.checking.decklists import reserve_mistakes
from gamedef.checking.discovery import own_module
from gamedef.checking.expectations import conditions_of, is_script
from gamedef.checking.own_tables import usual_tests
from gamedef.compiled.engine import Engine
from gamedef.compiler import Review, compile_game
from gamedef.definitions.assembly.assembler import ContentError, FlawedDefinition
from gamedef.definitions.assembly.list_tables import with_tested
from gamedef.definitions.files.authorship import Authorship
from gamedef.definitions.loading import check_part, load_file
from gamedef.definitions.model import Definition, Module
from gamedef.runtime.game import Game
from gamedef.source.diagnostics import Diagnostic, GameError, Report, UsageError
from gamedef.source.positions import Text


@dataclass
class Examined:
    """What was found in a file, and as much as could be made of it."""

    diagnostics: list[Diagnostic] = field(default_factory=list)
    definition: Definition | None = None
    module: Module | None = None
    review: Review | None = None

    @property
    def failed(self) -> bool:
        return any(each.severity == "error" for each in self.diagnostics)


def examined(path: Path) -> Examined:
    """The form of a game, pack, deck or part, and then the names and types of its scripts."""
    found = Examined()
    try:
        found.definition = load_file(path)
    except UsageError:
        return Examined(list(check_part(path)))  # the one kind of file that can't be loaded by itself
    except FlawedDefinition as error:
        found = Examined(list(error.diagnostics), error.definition, own_module(error.definition, path))
        if isinstance(error, ContentError):
            _add_script_mistakes(found, error.definition)
        return found
    except GameError as error:
        return Examined(list(error.diagnostics))
    module = found.module = own_module(found.definition, path)
    with (report := Report()).catching():
        tested = with_tested(found.definition, usual_tests(module) if module else ())
        found.review = Review(tested, _expectations(module), Authorship(module))
        report.add(*found.review.diagnostics)
    found.diagnostics += [*found.definition.warnings, *report.diagnostics]
    return found


def late_mistakes(found: Examined) -> tuple[Diagnostic, ...]:
    """Those that only compiling finds. `validate` meets them as it builds its trial games."""
    report = Report()
    if found.definition and found.review and not found.failed:
        with report.catching():
            game: Game = Game(found.definition, Engine(*found.review.lowered(), "interpreter"), lambda: game)
            report.add(*bot_mistakes(game), *reserve_mistakes(found.definition, found.module, compile_game))
    return report.diagnostics


def bot_mistakes(game: Game) -> tuple[Diagnostic, ...]:
    with (report := Report()).catching():
        plan_named(game, "smart")
    return report.diagnostics


def identity(found: Diagnostic) -> tuple[str, str, str]:
    """What is the same when one mistake in a game is met again through each of its packs."""
    return found.code, str(found.span), "" if found.code == "endless-game" else found.message


def _expectations(module: Module | None) -> list[tuple[Text, str]]:
    if module is None:
        return []
    conditions = (text for test in usual_tests(module) for text in conditions_of(test))
    return [(text, module.name) for text in conditions if is_script(text)]


def _add_script_mistakes(found: Examined, definition: Definition) -> None:
    """A wrong card doesn't stop the scripts from being checked in the same run."""
    with (later := Report()).catching():
        found.review = Review(definition, _expectations(found.module), Authorship(None))
        later.add(*found.review.diagnostics if found.review.failed else ())
    # What the loader refused on a line is very likely what the checker would miss or refuse there too.
    lines = {(each.span.file, each.span.line) for each in found.diagnostics if each.span}
    found.diagnostics += [
        each
        for each in later.diagnostics
        if each.span
        and (each.span.file, each.span.line) not in lines
        # A name in quotes may well be that of a card which failed to load.
        and not (each.code == "unknown-name" and each.span.source.startswith(("'", '"')))
    ]
