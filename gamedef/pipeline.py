"""From files to a game that can be played."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

import msgspec

from gamedef.compiled.engine import Engine
from gamedef.compiled.stored import Compiled, compiled_once
from gamedef.definitions.assembly.seating import with_open_options
from gamedef.definitions.files.authorship import library_texts
from gamedef.definitions.loading import load_bundle, load_definition
from gamedef.definitions.model import Definition, all_groups, all_kinds
from gamedef.definitions.stored import restored, stored
from gamedef.runtime.content import accepted_lists, check_content
from gamedef.runtime.game import Backend, Game
from gamedef.runtime.saves import damaged
from gamedef.source.diagnostics import GameError, UsageError
from gamedef.source.positions import Text


def load(
    game: str | Path,
    *,
    packs: Sequence[str | Path] = (),
    deck: str | Path | None = None,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    backend: Backend = "auto",
    decklists: Sequence[str | Path] = (),
) -> Game:
    """Loads a game file, a deck file, or a shipped game by name. `decklists` are seated in order.

    Raises `GameError` with every mistake found in the files, or `UsageError` for a bad argument.
    """
    if backend not in ("auto", "interpreter", "native"):
        raise UsageError(f"There is no back end called `{backend}`.", "Use auto, interpreter or native.")
    definition = load_definition(
        game,
        packs=packs,
        deck=deck,
        players=players,
        options=options,
        decklists=decklists,
        judge=accepted_lists,
    )
    return build(definition, backend)


def build(
    definition: Definition,
    backend: Backend = "auto",
    questions: Sequence[tuple[Text, str]] = (),
    for_trials: bool = False,
) -> Game:
    """`questions` are expressions to compile too, each with the module it belongs to.

    Games `for_trials` are a little slower, but those that differ only in a truth or an enum share their code.
    """
    rebuild = partial(_unpickled, json.dumps(definition.bundle), backend, tuple(questions))
    general, values = with_open_options(definition, words_too=for_trials)
    manifest, code, warnings = _compiled(general, questions)
    if unheard := [each for each in dict.fromkeys(warnings) if each not in definition.warnings]:
        definition = replace(definition, warnings=(*definition.warnings, *unheard))
    engine = Engine(manifest, code.starting_from(values, code.number("OPTIONS")), backend)
    is_worded = bool(manifest.showing.figures) or any(each.is_question for each in manifest.messages)
    engine.without_strategy_packs = partial(_without_strategy_packs, definition, is_worded)
    game = Game(definition, engine, rebuild)
    check_content(game)
    return game


def _without_strategy_packs(definition: Definition, is_worded: bool) -> Engine | None:
    """Nor has it figures or questions, which no learner reads."""
    game, *packs = definition.modules
    brought = {each.module for each in all_kinds(definition)} | {
        each.module for each in all_groups(definition)
    }
    kept = [
        pack
        for pack in packs
        if not (pack.strategies or pack.shows)
        or pack.name in brought
        or any((pack.options, pack.zones, pack.variables, pack.actions, pack.abilities))
    ]
    if len(kept) == len(packs) and not is_worded:
        return None
    modules = tuple(replace(module, shows=()) for module in (game, *kept))
    try:
        return build(replace(definition, modules=modules, is_unworded=True)).engine
    except GameError:  # another pack needs one of them
        return None


def saved_rules(definition: Definition) -> msgspec.Raw:
    """As a save holds them."""
    return msgspec.Raw(msgspec.json.encode(stored(definition)))


def saved_game(rules: msgspec.Raw, backend: Backend = "auto") -> Game:
    """From the `definition` of a save."""
    try:
        definition = restored(msgspec.json.decode(rules))
    except (ValueError, RecursionError) as error:
        raise damaged(str(error)) from None
    try:
        return build(definition, backend)
    except (LookupError, ValueError, TypeError, AttributeError, AssertionError, StopIteration) as error:
        # The compiler takes on trust what was checked as the files were read, such as that a card has every field.
        raise damaged("the parts of its rules don't fit together") from error


def _compiled(definition: Definition, questions: Sequence[tuple[Text, str]]) -> Compiled:
    def compile() -> Compiled:
        from gamedef.compiler import compile_game  # slow to import, and a warm run needs none of it

        return compile_game(definition, questions)

    # Whether a declaration is unused depends on the files of the library too, which nothing else points into.
    rules = replace(definition, bundle={}, warnings=(), lists=None)
    return compiled_once((rules, library_texts(definition), questions), compile)


@lru_cache(maxsize=128)
def _unpickled(bundle: str, backend: Backend, questions: tuple[tuple[Text, str], ...]) -> Game:
    """A process that is sent many states, or a cluster's many batches, compiles their game once."""
    data = json.loads(bundle)
    return build(restored(data["stored"]) if "stored" in data else load_bundle(data), backend, questions)
