"""Checks a file in layers: its form, its scripts, the game's `checks`, then trial games."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from gamedef.batches.processes import worker_processes
from gamedef.checking.coverage import Unseen
from gamedef.checking.decklists import reserve_mistakes, sample_table
from gamedef.checking.scenarios import run_tests
from gamedef.checking.static import bot_mistakes, examined, identity
from gamedef.checking.trials import Trials, Variant, forcing, rounds_needed
from gamedef.compiled.engine import Backend
from gamedef.compiled.trials import TRIALS, Seen
from gamedef.compiler import Watchlist
from gamedef.definitions.assembly.seating import with_table
from gamedef.definitions.files.headers import shipped_games
from gamedef.definitions.model import Definition, Group, Module, all_groups
from gamedef.pipeline import build
from gamedef.source.diagnostics import Diagnostic, GameError, capped
from gamedef.source.shell import command_line

GAMES = 2_500
WORK = 20_000_000
"""Each table gets this many trial games, unless they take this many steps first.

So many miss a fault that strikes one game in 500 less than once in a hundred times.
"""
LEAST_WORK, MOST_WORK = 40_000_000, 120_000_000
"""For all of a file's tables together, however few or many they are. They share it equally."""
MORE_GAMES = 3_000
MORE_WORK = 20_000_000
"""Further trials to look for what has not been seen yet, before warning that it never happens."""
PURSUING_WORK = 100_000_000
"""Then as many games again, or this many steps, with players who keep to a plan, such as saving up."""
FEW_GAMES = 5
"""So few are interpreted sooner than they are compiled."""
MAX_OPTION_CHANGES = 8
"""Tables with one option changed."""


@dataclass(frozen=True)
class Verdict:
    diagnostics: tuple[Diagnostic, ...]
    games: int = 0
    """How many trial games were played."""


def validate_files(
    paths: Sequence[Path], games: int | None = None, jobs: int = 1
) -> Generator[Verdict, None, None]:
    """In order. The cores share out the files or, if there is only one, its tables."""
    if len(paths) == 1:
        yield validate_file(paths[0], games, jobs)
        return
    with worker_processes(min(jobs, len(paths))) as workers:
        yield from (workers.map if workers else map)(partial(validate_file, games=games), paths)


def validate_file(path: Path, games: int | None = None, jobs: int = 1) -> Verdict:
    """`games` is how many trials to play at each table, in place of the usual budget."""
    read = examined(path)
    if read.failed or not (read.definition and read.review):
        return _verdict(read.diagnostics)
    definition, module, watched = read.definition, read.module, read.review.watchlist()
    try:
        usual = build(definition, _backend_for(games), for_trials=True)
        variants = [Variant(usual, _arguments(definition, module, path))]
        found = [*read.diagnostics, *bot_mistakes(usual)]
        found += reserve_mistakes(definition, module, lambda table: build(table, "interpreter"))
        if games == 0:
            return _verdict(found)
        if definition.lists and definition.lists.waiting:
            return _sampled(definition, module, path, found, games)
        variants += _other_variants(variants[0], module, found)
        sizes = [each.game for each in variants if not each.options and each.game.backend != "interpreter"]
        with worker_processes(min(jobs, len(sizes))) as workers:
            for game in sizes:
                if workers:
                    game.engine.compile_ahead(TRIALS, workers)
            trials, unseen = _play(variants, module, watched, games)
    except GameError as error:
        return _verdict([*definition.warnings, *error.diagnostics])
    # Games that broke off early say nothing about what never happens.
    found += [*trials.diagnostics(), *(() if trials.failed else unseen.warnings(trials.games))]
    return _verdict(found, trials.games)


def _backend_for(games: int | None) -> Backend:
    return "interpreter" if games and games <= FEW_GAMES else "auto"


def _sampled(
    definition: Definition, module: Module | None, path: Path, found: list[Diagnostic], games: int | None
) -> Verdict:
    """A game that waits for deck lists is tried with a made-up one, which says nothing of what never happens."""
    if module is not definition.modules[0] or not (table := sample_table(path)):
        return _verdict(found)
    game = build(table, _backend_for(games), for_trials=True)
    variant = Variant(game, (str(path), *("--decklist", "sample.txt") * table.players))
    trials, _ = _play([variant], None, Watchlist({}, {}, {}), games)
    first = f"First write its deck list: {command_line('gamedef', 'new', 'decklist', 'sample.txt', '--for', str(path))}"
    faults = [replace(each, hint=f"{each.hint}\n{first}") for each in trials.diagnostics()]
    return _verdict([*found, *faults], trials.games)


def _verdict(found: Iterable[Diagnostic], games: int = 0) -> Verdict:
    distinct: dict[object, Diagnostic] = {}
    files: dict[str, int] = {}
    for each in found:
        distinct.setdefault(identity(each), each)
        files.setdefault(each.span.file.path if each.span else "", len(files))

    def place(each: Diagnostic) -> tuple[int, int]:
        return (files[each.span.file.path], each.span.start) if each.span else (-1, 0)

    return Verdict(capped(_gathered(sorted(distinct.values(), key=place))), games)


def _gathered(found: list[Diagnostic]) -> Iterator[Diagnostic]:
    """A name that is unknown again and again is one mistake: its declaration is missing or misspelt."""
    repeats: dict[object, list[Diagnostic]] = {}
    for each in found:
        unknown = each.code in ("unknown-name", "unknown-key")
        repeats.setdefault((each.message, each.span.file) if unknown and each.span else each, []).append(each)
    for first, *others in repeats.values():
        if others:
            lines = list(dict.fromkeys(str(each.span.line) for each in others if each.span))
            more = f"{', '.join(lines[:12])}{', ...' if lines[12:] else '.'}"
            noun = "lines" if lines[1:] else "line"
            yield replace(first, hint=f"{first.hint}\nIt is also on {noun} {more}")
        else:
            yield first


def _is_pack(definition: Definition, module: Module | None) -> bool:
    return module is not None and module is not definition.modules[0] and not module.is_deck


def _arguments(definition: Definition, module: Module | None, path: Path) -> tuple[str, ...]:
    if not _is_pack(definition, module):
        return (str(path),)
    game, shipped = definition.span.file.path, shipped_games().get(definition.name)
    if shipped and os.path.realpath(shipped) == os.path.realpath(game):
        game = definition.name
    return game, "--pack", str(path)


def _other_variants(usual: Variant, module: Module | None, found: list[Diagnostic]) -> Iterator[Variant]:
    """Every other size of table, unless a deck fixes it; then each other value of the file's own options."""
    definition = usual.game.definition
    fixed = definition.range_span not in (None, definition.players_span)
    sizes = () if fixed else range(definition.min_players, definition.max_players + 1)
    tables: list[tuple[int, Mapping[str, str]]] = [(n, {}) for n in sizes if n != definition.players]
    tables += [
        (definition.players, changed) for changed in _option_changes(definition, module)[:MAX_OPTION_CHANGES]
    ]
    for players, options in tables:
        try:
            game = build(with_table(definition, players, options), usual.game.backend, for_trials=True)
        except GameError as error:
            # A table that the game's own checks refuse is one that the file does not allow.
            found += [
                each for each in error.diagnostics if each.code not in ("failed-check", "too-few-groups")
            ]
        else:
            yield Variant(game, usual.arguments, options)


def _option_changes(definition: Definition, module: Module | None) -> list[dict[str, str]]:
    found = []
    for option in module.options if module else ():
        field = option.field
        prefix = f"{module.name}/" if module and _is_pack(definition, module) else ""
        values = [str(not option.value).lower()] if field.type.value == "truth" else field.one_of
        found += [{f"{prefix}{field.name}": value} for value in values if value != option.value]
    return found


def _play(
    variants: list[Variant], module: Module | None, watched: Watchlist, games: int | None
) -> tuple[Trials, Unseen]:
    """The usual trials and the strategies' openings; then the file's tests and more trials, for what is unseen."""
    definition, trials, seen = variants[0].game.definition, Trials(), Seen()
    groups = set(all_groups(definition))
    if module and _is_pack(definition, module):
        groups = {group for group in groups if group.module == module.name}

    def unseen() -> Unseen:
        for variant in variants:
            if variant.played:
                variant.table.report(seen)
        return Unseen(definition, watched, seen)

    _play_budget(trials, variants, groups, games)
    for strategy in module.strategies if module and not trials.failed else ():
        trials.try_strategy(
            build(definition, "interpreter", for_trials=True), variants[0], strategy.name.value
        )
    if module and unseen() and not trials.failed:
        run_tests(definition, module, lambda state: seen.note(state.world))
    for play, most_work in ((trials.play, MORE_WORK), (trials.pursue, PURSUING_WORK)):
        work, played = trials.work, trials.games
        while (missing := unseen()) and not trials.failed:
            if trials.work - work >= most_work or trials.games - played >= MORE_GAMES:
                break
            wanted = [(variant, forcing(variant.game, missing.groups() or groups)) for variant in variants]
            for _ in range(100):
                if not trials.failed and trials.work - work < most_work:
                    play(*wanted[trials.games % len(variants)])
    return trials, missing


def _play_budget(trials: Trials, variants: list[Variant], groups: set[Group], games: int | None) -> None:
    """At each table, `games` or else its share of the work; and in any case enough to bring every group in."""
    allowed = min(max(LEAST_WORK, WORK * len(variants)), MOST_WORK) // len(variants)
    for variant in variants:
        forced = forcing(variant.game, groups)
        fewest, began = max(games or 0, rounds_needed(forced)), trials.work
        while not trials.hopeless and (
            variant.played < fewest
            or variant.is_in_doubt
            or (not games and variant.played < GAMES and trials.work - began < allowed)
        ):
            trials.play(variant, forced)
