"""The table of a test that names packs or deck lists of its own."""

from __future__ import annotations

from pathlib import Path

from gamedef.definitions.assembly.assembler import Assembly
from gamedef.definitions.files.headers import file_kind
from gamedef.definitions.files.sources import Disk, Request, is_path
from gamedef.definitions.model import Definition, Module, Scenario
from gamedef.source.diagnostics import UsageError, mistake
from gamedef.source.positions import SourceFile, Text


def usual_tests(module: Module) -> tuple[Scenario, ...]:
    """Those that need only what their file loads."""
    return tuple(test for test in module.tests if not (test.packs or test.decklists))


def table_for(definition: Definition, path: Path, test: Scenario) -> Definition:
    """`definition` was loaded for the file at `path`, which holds the test. Raises `GameError`."""
    if not (test.packs or test.decklists):
        return definition
    game, kind = Path(definition.span.file.path), file_kind(path)
    disk = Disk([path, game])
    own = disk.open(path)

    def pack(written: Text) -> SourceFile | str:
        return disk.open(path.parent / written.value, written) if is_path(written.value) else written.value

    def decklist(name: Text, lines: tuple[Text, ...]) -> SourceFile:
        text = "".join(f"{line}\n" for line in (f"name: {name}", *lines))
        return disk.invent(path.with_name("list-in-a-test.txt"), text)

    packs = (*([own] if kind == "pack" else []), *map(pack, test.packs))
    lists = tuple(decklist(*each) for each in test.decklists)
    try:
        request = Request(disk.open(game), packs, own if kind == "deck" else None, lists)
        return Assembly(request, disk, may_wait=True).finished()
    except UsageError as error:
        raise mistake("bad-value", error.message, (*test.packs, test.name)[0].span, error.hint) from None
