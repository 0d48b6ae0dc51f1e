"""From files on disk, or a bundle of their text, to a `Definition`.

A mistake in a file raises `GameError`, with every independent mistake; a bad argument raises `UsageError`.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from gamedef.definitions.assembly.assembler import Assembly
from gamedef.definitions.assembly.decklists import ListReader, stated_for
from gamedef.definitions.assembly.numbers import is_field
from gamedef.definitions.assembly.seating import with_noted, with_table
from gamedef.definitions.assembly.sideboards import Judge
from gamedef.definitions.files.bundles import Bundle
from gamedef.definitions.files.headers import (
    by_name,
    file_kind,
    kind_of,
    open_document,
    peek,
    peek_text,
    shipped_file,
    shipped_games,
    shipped_names,
)
from gamedef.definitions.files.schema_check import check_document
from gamedef.definitions.files.schemas import KINDS
from gamedef.definitions.files.sources import Disk, Request, Sources, is_path
from gamedef.definitions.model import Definition
from gamedef.definitions.sheets.infer_game import Guess, guess_cards
from gamedef.definitions.sheets.spreadsheets import GUESSED
from gamedef.source.diagnostics import Diagnostic, GameError, Report, UsageError, mistake, suggest
from gamedef.source.folders import names_in, real, unsaved_text
from gamedef.source.nodes import ScalarNode, as_list
from gamedef.source.positions import SourceFile, Span, Text
from gamedef.source.yaml_reader import Document


def load_definition(
    game: str | Path,
    *,
    packs: Iterable[str | Path] = (),
    deck: str | Path | None = None,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    decklists: Iterable[str | Path] = (),
    may_wait: bool = False,
    judge: Judge | None = None,
) -> Definition:
    """`game` is a game or a deck: a file, or a shipped one's name. A pack is a file or a library name.

    With `may_wait`, a game that is played with deck lists needs none: it can be looked at, but not played.
    Without a `judge`, a list that may end in a sideboard needs a heading.
    """
    return Assembly(*_request(game, packs, deck, decklists), may_wait, judge=judge).finished(players, options)


def load_for_lists(
    game: str | Path,
    *,
    packs: Iterable[str | Path] = (),
    deck: str | Path | None = None,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    decklists: Iterable[str | Path] = (),
    judge: Judge | None = None,
) -> tuple[Definition, ListReader]:
    """A game or deck, read once for any number of deck lists."""
    return _for_lists(*_request(game, packs, deck, decklists), players, options, judge)


def bundle_for_lists(bundle: Mapping[str, Any]) -> tuple[Definition, ListReader]:
    """The same again, from the `bundle` of that definition."""
    sources = Bundle(bundle)
    return _for_lists(sources.request, sources, bundle["players"], bundle["options"], None)


def _for_lists(
    request: Request,
    sources: Sources,
    players: int | None,
    options: Mapping[str, object] | None,
    judge: Judge | None,
) -> tuple[Definition, ListReader]:
    assembly = Assembly(request, sources, may_wait=True, expects_lists=True, judge=judge)
    definition = assembly.finished(players, options)
    assert assembly.lists
    return definition, assembly.lists.reader


def game_named_by(path: Path) -> Path:
    """The file of the game that a pack or a deck list says it is for."""
    disk = Disk([path])
    file = disk.open(path)
    if file_kind(path) == "pack":
        return Path(_game_of(open_document(file, "pack"), disk).path)
    return Path(_followed(stated_for(file), file, "deck list", disk).path)


def packs_named_by(game: Path) -> list[Path]:
    """A game's `packs` and `library`. What can't be read is left out, since loading the game reports it."""
    disk, found = Disk([game]), []
    with suppress(GameError):
        root = open_document(disk.open(game), "game").root
        for entry in (*as_list(peek(root, "packs")), *as_list(peek(root, "library"))):
            if isinstance(entry, ScalarNode):
                with suppress(GameError):
                    found.append(Path(disk.follow(entry.text, "pack").path))
    return found


def _request(
    game: str | Path, packs: Iterable[str | Path], deck: str | Path | None, decklists: Iterable[str | Path]
) -> tuple[Request, Disk]:
    path = _game_path(game)
    lists = [_list(each, path) for each in ([decklists] if isinstance(decklists, str | Path) else decklists)]
    deck_path = None if deck is None else _existing(deck)
    wanted = [_pack(pack) for pack in ([packs] if isinstance(packs, str | Path) else packs)]
    disk = Disk(each for each in (path, deck_path, *wanted, *lists) if isinstance(each, Path))
    unread = Report()

    def opened(path: Path) -> SourceFile | None:
        with unread.catching():
            return disk.open(path)
        return None

    file, deck_file = disk.open(path), opened(deck_path) if deck_path else None
    pack_files = tuple(filter(None, (opened(pack) if isinstance(pack, Path) else pack for pack in wanted)))
    list_files = tuple(filter(None, map(opened, lists)))
    unread.stop_if_failed()
    if file_kind(path) == "decklist":
        raise UsageError(f"`{game}` is a deck list.", f"Name its game, and add `--decklist {game}`.")
    document = open_document(file, *KINDS)
    if (kind := kind_of(document)) in ("pack", "part"):
        hint = (
            f"Name its game, and add `--pack {game}`." if kind == "pack" else "Name a game that includes it."
        )
        raise UsageError(f"`{game}` is a {kind}, not a game or a deck.", hint)
    if kind == "deck":
        if deck_file not in (None, file):
            raise UsageError(
                "A table has one deck, and two were given.", "Name the game in place of the first."
            )
        file, deck_file = _game_of(document, disk), file
    return Request(file, pack_files, deck_file, list_files), disk


def load_file(path: str | Path) -> Definition:
    """A game, a deck, or a pack together with the game that it is `for`."""
    path = _existing(path)
    if file_kind(path) == "decklist":
        raise UsageError(f"`{path}` is a deck list, which only plays in a game.")
    disk = Disk([path])
    file = disk.open(path)
    document = open_document(file, *KINDS)
    match kind_of(document):
        case "pack":
            request = Request(_game_of(document, disk), packs=(file,))
        case "deck":
            request = Request(_game_of(document, disk), deck=file)
        case "part":
            raise UsageError(f"`{path}` is a part, which only plays in a game that includes it.")
        case _:
            request = Request(file)
    return Assembly(request, disk, may_wait=True).finished()


def guess_sheet(
    path: str | Path, tabs: Sequence[str] = (), columns: Mapping[str, str] | None = None
) -> Guess:
    """How a sheet would be read, whether or not its cards have mistakes."""
    path = _existing(path)
    return guess_cards(Disk([path]).open(path), real(path).name, tabs, columns or {})


def load_sheet(
    path: str | Path, tabs: Sequence[str] = (), columns: Mapping[str, str] | None = None
) -> tuple[Definition, Guess]:
    """A sheet by itself, as the cards of a game in which nothing happens."""
    path = _existing(path)
    disk = Disk([path])
    guess = guess_cards(disk.open(path), real(path).name, tabs, columns or {})
    if guess.errors:
        raise GameError(*guess.errors)
    game = {"gamedef": 1, "game": guess.title, "players": 1, "flow": "end game", "score": 0} | guess.keys
    file = disk.invent(real(path).with_suffix(GUESSED), json.dumps(game, ensure_ascii=False, indent=1))
    return Assembly(Request(file), disk).finished(), guess


def check_part(path: str | Path) -> tuple[Diagnostic, ...]:
    """The mistakes of form in a file for including. The rest show in a game that includes it."""
    path = _existing(path)
    disk = Disk([path])
    with (report := Report()).catching():
        check_document(open_document(disk.open(path), "part"), "part", None).reported(report)
    return (*disk.guesses, *report.diagnostics)


def load_bundle(bundle: Mapping[str, Any]) -> Definition:
    """Builds a definition again from its `bundle`, reading no game file. Cards come back without `art`."""
    sources = Bundle(bundle)
    definition = Assembly(sources.request, sources).finished(bundle["players"], bundle["options"])
    if "strategies_of" in bundle:
        lender, names = bundle["strategies_of"]
        return with_strategies_of(definition, load_bundle(lender), names)
    return definition


def with_values(definition: Definition, players: int | None, options: Mapping[str, object]) -> Definition:
    """As `with_table`, but it takes cards' fields too, for which the bundle is read again."""
    fields = {name: value for name, value in options.items() if is_field(name)}
    table = with_table(definition, players, {name: options[name] for name in options if name not in fields})
    if not fields:
        return table
    return replace(load_bundle(with_noted(table, fields).bundle), warnings=table.warnings)


def with_strategies_of(definition: Definition, lender: Definition, names: Sequence[str]) -> Definition:
    """The definition with these strategies, and their helpers, of the packs that only `lender` has."""
    own, wanted = {module.name for module in definition.modules}, {n.casefold().split("/")[-1] for n in names}
    lent = []
    for module in lender.modules:
        strategies = tuple(
            s for s in module.strategies if s.name.value.casefold() in wanted and not s.extends
        )
        if strategies and module.name not in own:
            lent.append(replace(module, strategies=strategies, actions=(), abilities=(), checks=(), tests=()))
    bundle = {**definition.bundle, "strategies_of": [lender.bundle, list(names)]}
    return replace(definition, modules=(*definition.modules, *lent), bundle=bundle)


def _game_of(document: Document, disk: Disk) -> SourceFile:
    try:
        return _followed(peek_text(document.root, "for"), document.file, kind_of(document) or "pack", disk)
    except GameError as error:
        raise GameError(*document.diagnostics, *error.diagnostics) from None


def _followed(reference: Text | None, asker: SourceFile, kind: str, disk: Disk) -> SourceFile:
    if reference is None:
        message = f"This {kind} does not say which game it is for."
        hint = "Add `for:` with the game's name or the path of its file."
        if kind == "deck list":
            hint = f"{hint} Or check it with `--for GAME`."
        raise mistake("missing-key", message, Span(asker, 0, 1), hint)
    file = disk.follow(reference, "game")
    open_document(file, "game", asked_at=reference.span)
    return file


def _game_path(game: str | Path) -> Path:
    if os.path.isfile(game) or is_path(str(game)):
        return _existing(game)
    if path := shipped_file(str(game)):
        return path
    nearby = [name for name in names_in(Path()) if is_path(name)]
    games = f"The shipped games are {', '.join(shipped_games())}."
    hint = suggest(str(game), [*shipped_names(), *nearby], games)
    raise UsageError(f"There is no game file or shipped game `{game}`.", hint)


def _pack(pack: str | Path) -> str | Path:
    return _existing(pack) if os.path.isfile(pack) or is_path(str(pack)) else str(pack)


def _list(written: str | Path, game: Path) -> Path:
    """A file, or the name of one in `lists/GAME/` beside the game."""
    folder = game.parent / "lists" / game.stem
    if os.path.exists(written) or is_path(str(written)) or not folder.is_dir():
        return _existing(written)
    own = {Path(name).stem: folder / name for name in sorted(names_in(folder))}
    if path := by_name(own, str(written)):
        return path
    hint = suggest(str(written), [*own, *names_in(Path())], f"The game's lists are {', '.join(own)}.")
    raise UsageError(f"There is no file or deck list `{written}`.", hint)


def _existing(written: str | Path) -> Path:
    path = Path(written)
    if not os.path.exists(path) and unsaved_text(path) is None:
        raise UsageError(f"There is no file `{written}`.", suggest(path.name, names_in(path.parent)))
    return path
