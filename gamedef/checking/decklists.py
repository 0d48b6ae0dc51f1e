"""Checks deck lists, each alone against its game's `checks`, and the cards of a pool that no list holds.

A game is read once however many lists are for it, and many lists share one compile. No list is played.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from gamedef.compiled.faults import PlayError
from gamedef.definitions.assembly.decklists import stated_for
from gamedef.definitions.assembly.list_tables import (
    completed,
    in_reserve,
    lists_of,
    only_lists,
    with_lists,
    with_named,
)
from gamedef.definitions.assembly.sideboards import chosen_readings
from gamedef.definitions.files.headers import YAML_SUFFIXES, file_kind
from gamedef.definitions.files.sources import Disk
from gamedef.definitions.loading import game_named_by, load_for_lists
from gamedef.definitions.model import Definition, Group, Module
from gamedef.runtime.content import LISTS_AT_ONCE, accepted_lists, check_lists
from gamedef.runtime.sample_lists import sample_list
from gamedef.source.diagnostics import Diagnostic, GameError, Report, UsageError
from gamedef.source.positions import SourceFile, Span
from gamedef.source.typed_lists import SUFFIXES as LIST_SUFFIXES

CARDS_AT_ONCE = 250
_PROSE = ("readme", "licence", "license", "copying", "changelog", "notes", "requirements")


def is_list(path: Path, game: str | None) -> bool:
    """Once a game is named, any file but YAML is taken for a list, so that a broken one isn't passed over."""
    if game and path.suffix.lower() not in YAML_SUFFIXES and not path.stem.lower().startswith(_PROSE):
        return True
    return file_kind(path) == "decklist"


def validate_lists(paths: Iterable[Path], game: str | None, named: Sequence[str] = ()) -> list[Diagnostic]:
    """`game` stands in for each list's own `for`. A text list with neither is an error only if it is `named`."""
    report, by_game = Report(), dict[str, list[Path]]()
    known: dict[tuple[Path, str], str] = {}
    for path in paths:
        try:
            by_game.setdefault(game or _game_of(path, known), []).append(path)
        except GameError as error:
            passing = path.suffix.lower() in LIST_SUFFIXES and path not in map(Path, named)
            for found in error.diagnostics:
                is_mild = passing and found.code == "missing-key"
                report.add(replace(found, severity="warning") if is_mild else found)
    for own, lists in by_game.items():
        try:
            with report.catching():
                _check(own, lists, report)
        except UsageError as error:
            if game:
                raise
            for path in lists:
                report.error("wrong-game", error.message, Span(SourceFile(str(path), ""), 0, 0), error.hint)
    return sorted(report.diagnostics, key=lambda d: (d.span.file.path, d.span.start) if d.span else ("", 0))


def _game_of(path: Path, known: dict[tuple[Path, str], str]) -> str:
    """Finding a game by name reads many files, so the lists of one folder share the answer."""
    key = path.parent, str(stated_for(Disk([path]).open(path)) or path.name)
    if key not in known:
        known[key] = os.path.realpath(game_named_by(path))
    return known[key]


def _check(game: str, paths: Sequence[Path], report: Report) -> None:
    definition, reader = load_for_lists(game)
    read = {os.path.realpath(card.span.file.path) for card in lists_of(definition).collection}
    ruling = {each.name for each in lists_of(definition).library if each.checks or each.abilities}
    tables: dict[frozenset[str], list[Group]] = {}
    readings = []
    for path in (path for path in paths if os.path.realpath(path) not in read):  # a sheet may end in .txt
        disk = Disk([path])
        with report.catching():
            readings.append(reader.readings(disk.open(path), report, disk))
        report.add(*disk.guesses)
    for group in chosen_readings(readings, {}, partial(accepted_lists, definition), report):
        # A library pack's checks are only for the lists that take from it.
        tables.setdefault(frozenset(ruling & {card.module for card in group.cards}), []).append(group)
    for lists in tables.values():
        for start in range(0, len(lists), LISTS_AT_ONCE):
            report.add(*mistakes_of_lists(definition, lists[start : start + LISTS_AT_ONCE]))


def mistakes_of_lists(definition: Definition, lists: Sequence[Group]) -> list[Diagnostic]:
    table = only_lists(definition, lists)
    try:
        return check_lists(table, lists)
    except GameError as error:
        if not isinstance(error, PlayError) and error.diagnostics[0].code != "too-complex":
            return list(error.diagnostics)
        if len(lists) == 1:
            return [
                replace(each, span=lists[0].span, hint=f"{each.hint}\nSee {each.span}.")
                for each in error.diagnostics
            ]
    # One list that can't be laid out must not cost the others their verdicts.
    half = len(lists) // 2
    return [*mistakes_of_lists(definition, lists[:half]), *mistakes_of_lists(definition, lists[half:])]


def sample_table(path: Path) -> Definition | None:
    """For the trial games of a game that has no lists yet: a mirror match of its starter list, if it has one."""
    definition, reader = load_for_lists(path)
    sample, players = sample_list(definition, reader), definition.players
    if sample.mistakes or not sample.group:
        return None
    table = completed(with_lists(only_lists(definition, []), [sample.group] * players))
    return replace(table, min_players=players, max_players=players)


def reserve_mistakes(
    definition: Definition, module: Module | None, compile: Callable[[Definition], object]
) -> Iterator[Diagnostic]:
    """The scripts and checks of a file's cards that are off the table, a tableful at a time."""
    if not definition.lists or not module:
        return
    authors = {each.name for each in (definition.modules if module is definition.modules[0] else [module])}
    cards = [replace(card, copies=1) for card in in_reserve(definition) if card.module in authors]
    for start in range(0, len(cards), CARDS_AT_ONCE):
        table = replace(definition, cards=(*definition.cards, *cards[start : start + CARDS_AT_ONCE]))
        try:
            compile(with_named(table))
        except GameError as error:
            yield from (found for found in error.diagnostics if found.code != "too-complex")
