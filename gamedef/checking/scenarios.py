"""Runs the `tests` of a game, a pack or a deck."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from gamedef.checking.discovery import own_module
from gamedef.checking.expectations import Examiner, conditions_of, is_script
from gamedef.checking.given import lay_out
from gamedef.checking.own_tables import table_for, usual_tests
from gamedef.checking.skipping import decision_at
from gamedef.checking.steps import failed_checks, failed_move
from gamedef.checking.table_text import describe_table
from gamedef.compiler import parts_of
from gamedef.definitions.assembly.list_tables import with_tested
from gamedef.definitions.assembly.scenarios import read_scenarios
from gamedef.definitions.assembly.seating import with_table
from gamedef.definitions.files.headers import open_document
from gamedef.definitions.files.schema_check import check_document
from gamedef.definitions.loading import load_definition, load_file
from gamedef.definitions.model import Definition, Module, Scenario
from gamedef.pipeline import build
from gamedef.runtime.game import Game, State, check_seed
from gamedef.source.diagnostics import Diagnostic, GameError, Report, UsageError, mistake
from gamedef.source.folders import as_edited, real
from gamedef.source.positions import SourceFile

Watcher = Callable[[State], None]
"""Is shown a test's game at its end."""


@dataclass(frozen=True)
class Outcome:
    name: str
    failures: tuple[Diagnostic, ...]
    """Empty if the test passed."""
    table: str = ""
    """Everything on the table when it failed."""
    seconds: float = 0.0


def run_file(
    path: Path, warn: Callable[[Iterable[Diagnostic]], None] = lambda warnings: None, game: Path | None = None
) -> list[Outcome]:
    """A file's own tests, those of a pack in `game` if that is given. Raises `GameError` if it can't be loaded."""
    try:
        definition = load_definition(game, packs=[path], may_wait=True) if game else load_file(path)
    except UsageError:
        return []  # a part, which holds no tests
    warn(definition.warnings)
    module = own_module(definition, path)
    if not module:
        return []
    usual = replace(module, tests=usual_tests(module))
    outcomes = dict(zip(usual.tests, run_tests(definition, usual), strict=True))
    return [outcomes.get(test) or _run_alone(definition, path, n) for n, test in enumerate(module.tests)]


def run_pasted(path: Path, text: str) -> Outcome:
    """The first test of a file, as if the file held this text."""
    try:
        with as_edited({real(path): text}):
            return _run_alone(load_file(path), path, 0)
    except GameError as error:
        return Outcome("The file loads", error.diagnostics)


def run_text(definition: Definition, module: Module, entry: str) -> Outcome:
    """One entry of `tests`, as if it were this module's, at a table that has its packs and lists already."""
    file, report = SourceFile("test.yaml", f"gamedef: 1\npack: test\nfor: game\ntests:\n{entry}"), Report()
    root = check_document(open_document(file, "pack"), "pack", None).reported(report)
    seats = range(definition.min_players, definition.max_players + 1)
    tests = read_scenarios(root, definition.modules, module, seats, report)
    if report.failed:
        return Outcome("The test is read", tuple(report.diagnostics))
    return run_tests(definition, replace(module, tests=tests))[0]


def _run_alone(definition: Definition, path: Path, number: int) -> Outcome:
    """With the packs and the deck lists that it names."""
    test = _tests_of(definition, path).tests[number]
    try:
        table = table_for(definition, path, test)
    except GameError as error:
        return Outcome(test.name.value, error.diagnostics)
    module = _tests_of(table, path)
    return run_tests(table, replace(module, tests=module.tests[number : number + 1]))[0]


def _tests_of(definition: Definition, path: Path) -> Module:
    module = own_module(definition, path)
    assert module
    return module


def run_tests(definition: Definition, module: Module, watch: Watcher | None = None) -> list[Outcome]:
    """In the order written. The game is compiled once for each table that the tests ask for."""
    tables: dict[object, list[Scenario]] = {}
    for test in module.tests:
        tables.setdefault((_seats(definition, test), *sorted(test.options.items())), []).append(test)
    outcomes: dict[Scenario, Outcome] = {}
    for tests in tables.values():
        outcomes |= _run_table(definition, module, tests, watch or (lambda state: None))
    return [outcomes[test] for test in module.tests]


def _seats(definition: Definition, test: Scenario) -> int:
    return test.players or definition.players


def _run_table(
    definition: Definition, module: Module, tests: Sequence[Scenario], watch: Watcher
) -> dict[Scenario, Outcome]:
    try:
        game, examiner = _compile(definition, module, tests)
    except GameError as error:
        # A mistake in one test's `expect` must not fail the others.
        own = {test: _own_mistakes(test, error) for test in tests}
        broken = {test: found for test, found in own.items() if found}
        broken = broken or dict.fromkeys(tests, error.diagnostics)
        rest = [test for test in tests if test not in broken]
        failed = {test: Outcome(test.name.value, found) for test, found in broken.items()}
        return failed | (_run_table(definition, module, rest, watch) if rest else {})
    return {test: _run(game, module, test, examiner, watch) for test in tests}


def _own_mistakes(test: Scenario, error: GameError) -> tuple[Diagnostic, ...]:
    spans = [text.span for text in conditions_of(test)]
    return tuple(
        found
        for found in error.diagnostics
        if (at := found.span) and any(s.file is at.file and s.start <= at.start <= s.end for s in spans)
    )


def _compile(definition: Definition, module: Module, tests: Sequence[Scenario]) -> tuple[Game, Examiner]:
    try:
        table = with_table(with_tested(definition, tests), _seats(definition, tests[0]), tests[0].options)
    except UsageError as error:
        raise mistake("bad-value", error.message, tests[0].name.span, error.hint) from None
    expected = [text for test in tests for text in conditions_of(test) if is_script(text)]
    parts = {text: parts_of(text, (definition.modules[0], module)) for text in expected}
    questions = list(dict.fromkeys([*expected, *(part for each in parts.values() for part in each)]))
    try:
        game = build(table, "interpreter", [(text, module.name) for text in questions])
    except GameError:
        # A part may make no sense alone; only the mistakes of whole conditions are the designer's.
        questions, parts = list(dict.fromkeys(expected)), {}
        game = build(table, "interpreter", [(text, module.name) for text in questions])
    return game, Examiner(questions, parts)


def _run(game: Game, module: Module, test: Scenario, examiner: Examiner, watch: Watcher) -> Outcome:
    began, state = time.perf_counter(), None
    failures: list[Diagnostic] = []
    try:
        if test.mistakes:
            raise GameError(*test.mistakes)
        state = set_up(game, _picks(game, test), test.seed)
        _begin(state, test, module, examiner)
        before = state.world.copy()
        for is_moving, steps in groupby(test.steps, lambda step: step.kind == "move"):
            if is_moving:
                for step in steps:
                    failures = failures or list(failed_move(state, step))
                if failures:
                    break
            elif checks := list(steps):
                failures += failed_checks(state, before, checks, examiner)
                before = state.world.copy() if any(step.kind == "expect" for step in checks) else before
    except GameError as error:
        failures += error.diagnostics
    if state:
        watch(state)
    played = any(found.code not in ("bad-given", "unknown-name", "ambiguous-name") for found in failures)
    table = describe_table(state) if state and played else ""
    return Outcome(test.name.value, tuple(failures), table, time.perf_counter() - began)


def _picks(game: Game, test: Scenario) -> list[int]:
    at = test.name
    try:
        check_seed(test.seed)
        picks = game.picks()
        for count, at in enumerate(test.pick, 1):  # noqa: B007 - `at` says where a mistake is
            picks = game.picks([name.value for name in test.pick[:count]])
    except UsageError as error:
        raise mistake("bad-value", error.message, at.span, error.hint) from None
    return picks


def set_up(game: Game, picks: Sequence[int], seed: int, index: int = 0) -> State:
    """The game as its `setup` leaves it."""
    state = State(game, game.engine.deal(picks, seed, index, for_scenario=True))
    state.world.advance()
    while state.to_move:
        state.world.apply_at_random()
    return state


def _begin(state: State, test: Scenario, module: Module, examiner: Examiner) -> None:
    if not state.world.is_set_up:
        hint = "Try another `seed`, or look for `end game` in `setup`."
        raise mistake("test-failed", "The game ended during `setup`.", test.name.span, hint)
    lay_out(state, test.given, module, bool(test.at))
    if test.at:
        state.world.go_on_from(decision_at(state, test.at, examiner))
    else:
        state.world.advance()
