"""The file that a test belongs in, and what the test must then say of its table."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gamedef.checking.discovery import own_module
from gamedef.compiled.world import World
from gamedef.definitions import model
from gamedef.definitions.files.headers import named_files
from gamedef.definitions.loading import load_file, packs_named_by
from gamedef.source.diagnostics import GameError, UsageError
from gamedef.source.folders import is_shipped, real, shipped_folder
from gamedef.source.positions import Span
from gamedef.starters.yaml_text import Data, as_data

_TESTS = re.compile(r"^tests:[ \t]*(?:\[\])?[ \t]*(?:#.*)?\n(?=(?:\s*#.*\n|\s*\n)*( *- )?)", re.MULTILINE)


@dataclass(frozen=True)
class Home:
    name: str
    """Of the file, to show."""
    module: model.Module
    """Whose names the test may use."""
    path: Path | None = None
    """Unset if it can't be found or loaded, as may be after a game is resumed."""
    table: model.Definition | None = None
    """What the file's tests are played with, unless they say more."""
    text: str = "tests:\n"

    @property
    def has_tests(self) -> bool:
        return bool(_TESTS.search(self.text))

    @property
    def indent(self) -> str:
        """That of the tests which it has."""
        found = _TESTS.search(self.text)
        return found[1].removesuffix("- ") if found and found[1] else "  "

    def with_test(self, test: str) -> str:
        """Its text, with this as the first of its tests."""
        found = _TESTS.search(self.text)
        if not found:
            return f"{self.text}\ntests:\n{test}"
        return f"{self.text[: found.start()]}tests:\n{test}{self.text[found.end() :]}"


def home_for(definition: model.Definition, authors: list[str]) -> Home:
    """The deck; or else a file of the designer's own, preferably of one of these modules."""
    game = definition.modules[0]
    if span := definition.deck_span:
        choices = [(_file_of(definition, span, "deck"), game, span)]
    else:
        modules = sorted(definition.modules, key=lambda module: module.name not in authors)
        choices = [(_module_file(definition, module), module, module.span) for module in modules]
        choices.sort(key=lambda choice: bool(choice[0] and is_shipped(choice[0])))
    for path, module, span in choices:
        if path is None:
            return Home(span.file.path, module)
        with suppress(GameError, UsageError):
            if (table := load_file(path)).name == definition.name:
                own = own_module(table, path)
                file = (own.span if own else table.deck_span or table.span).file
                return Home(file.path, module, path, table, file.text + "\n")
    return Home(choices[0][2].file.path, choices[0][1])


def _module_file(definition: model.Definition, module: model.Module) -> Path | None:
    return _file_of(
        definition, module.span, "game" if module is definition.modules[0] else "pack", module.name
    )


def _file_of(definition: model.Definition, span: Span, kind: str, name: str = "") -> Path | None:
    """A save has only the file's name, so it is looked for in and below the current folder."""
    if "stored" not in definition.bundle:
        return Path(span.file.path)
    wanted = re.sub(r" \(\d+\)$", "", span.file.path)

    def near() -> Iterator[Path]:
        for top, depth in ((Path(), 3), (shipped_folder("games"), 4)):
            for level in range(depth + 1):
                folders = top.glob("[!.]*/" * level) if level else [top]
                yield from (folder / wanted for folder in sorted(folders) if os.path.isfile(folder / wanted))

    for path in near():
        if any(name in ("", own) for own, _ in named_files([path], kind)):
            return path
    return None


def table_keys(definition: model.Definition, world: World, home: Home) -> dict[str, Data]:
    """`players`, `packs`, `decklists`, `pick` and `options`, where they are needed."""
    drawn = [family.positions for family in world.manifest.families if family.is_drawn]
    seated = definition.lists.seated if definition.lists else ()
    picks = [world.groups[position].name for positions in drawn for position in positions]
    keys: dict[str, Data] = {
        "players": str(definition.players) if definition.min_players < definition.max_players else "",
        "packs": list(_packs(definition, home)),
        "decklists": {group.name: _lines(definition, group) for group in seated},
        "pick": [] if picks == [group.name for group in seated] else [*picks],
        "options": dict(_options(definition, home)),
    }
    return {key: value for key, value in keys.items() if value}


def _packs(definition: model.Definition, home: Home) -> Iterator[str]:
    game, *packs = definition.modules
    present = {home.module.name, *(module.name for module in (home.table.modules if home.table else ()))}
    if definition.lists:
        lists = (home.table and home.table.lists) or definition.lists
        present.update(module.name for module in lists.library)
    game_file = _module_file(definition, game)
    library = set(map(real, packs_named_by(game_file))) if game_file else set()
    for module in (each for each in packs if not each.is_deck and each.name not in present):
        path = _module_file(definition, module)
        if path and home.path and real(path) not in library:
            yield Path(os.path.relpath(real(path), real(home.path).parent)).as_posix()
        else:
            yield module.name if path or not game_file else module.span.file.path


def _lines(definition: model.Definition, group: model.Group) -> list[Data]:
    """A deck list is written out, so that the test outlasts changes to it."""
    assert definition.lists
    blank, pool = definition.lists.blank, definition.lists.collection
    settings = (
        f"{name}: {', '.join(map(str, value)) if isinstance(value, tuple) else as_data(value)}"
        for name, value in group.fields.items()
        if value != blank.fields[name] or isinstance(value, str) and value
    )
    cards = (
        f"{card.copies} {f'{card.module}/' if sum(each.name == card.name for each in pool) > 1 else ''}{card.name}"
        for card in group.cards[len(blank.cards) :]
    )
    return [*settings, *cards]


def _options(definition: model.Definition, home: Home) -> Iterator[tuple[str, Data]]:
    modules = home.table.modules if home.table else ()
    usual = {
        (each.name, option.field.name.value): option.value for each in modules for option in each.options
    }
    for module in definition.modules:
        for option in module.options:
            name = option.field.name.value
            if option.value != usual.get((module.name, name), option.field.default):
                full = name if module is definition.modules[0] else f"{module.name}/{name}"
                yield full, "" if option.value is None else as_data(option.value)
