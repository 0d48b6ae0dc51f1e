"""Finds the files to check among the paths that were named."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from gamedef.definitions.files.headers import YAML_SUFFIXES, file_kind, shipped_file, shipped_names
from gamedef.definitions.loading import packs_named_by
from gamedef.definitions.model import Definition, Module
from gamedef.source.diagnostics import UsageError, mistake, suggest
from gamedef.source.folders import names_in, real
from gamedef.source.typed_lists import SUFFIXES as LIST_SUFFIXES


def find_files(
    paths: Sequence[str | Path], is_list: Callable[[Path], bool] = lambda path: False
) -> list[Path]:
    """Each file once. In a folder, what is hidden, installed, ignored by git or not gamedef's is passed over.

    A file that is named is checked whatever it holds. `is_list` says which text files are deck lists.
    """
    found: dict[str, Path] = {}
    for written in paths:
        for file in _meant_by(written, is_list):
            found.setdefault(os.path.realpath(file), file)
    if not found:
        message = f"There is no game, pack or deck in {', '.join(f'`{path}`' for path in map(Path, paths))}."
        hint = "gamedef's files end in .yaml or .yml, and start with `gamedef: 1`."
        raise mistake("nothing-to-check", message, None, hint)
    return list(found.values())


def files_to_test(paths: Sequence[str | Path]) -> dict[Path, Path | None]:
    """As `find_files`, and then each game's packs. One that only its game brought maps to that game."""
    files: dict[Path, Path | None] = dict.fromkeys(find_files(paths))
    seen = set(map(real, files))
    for game in [path for path in files if file_kind(path) == "game"]:
        for pack in packs_named_by(game):
            if real(pack) not in seen:
                seen.add(real(pack))
                files[pack] = game
    return files


def _meant_by(written: str | Path, is_list: Callable[[Path], bool]) -> list[Path]:
    path = Path(written)
    if os.path.exists(path) and not os.path.isdir(path):
        return [path]
    # A folder of something else, such as a game's printed cards, doesn't hide the game.
    if os.path.isdir(path) and (files := list(_below(path, is_list))):
        return files
    if shipped := shipped_file(str(written)):
        return [shipped]
    if os.path.isdir(path):
        return []
    nearby = [*names_in(path.parent), *shipped_names()]
    raise UsageError(f"There is no file or folder `{path}`.", suggest(path.name, nearby))


def _below(top: Path, is_list: Callable[[Path], bool]) -> Iterator[Path]:
    inside = Path(os.path.realpath(top))
    ignored = _ignored_by_git(top)

    def wanted(folder: str, names: list[str]) -> list[Path]:
        paths = (Path(folder, name) for name in sorted(names) if not name.startswith("."))
        return [path for path in paths if path not in ignored]

    for folder, folders, names in os.walk(top):
        folders[:] = [path.name for path in wanted(folder, folders) if not _is_environment(path)]
        for path in wanted(folder, names):
            if path.suffix.lower() not in (*YAML_SUFFIXES, *LIST_SUFFIXES):
                continue
            # Naming a file opens its folder to reading, so a stranger's link must not lead out of this one.
            is_ours = is_list if path.suffix.lower() in LIST_SUFFIXES else file_kind
            if Path(os.path.realpath(path)).is_relative_to(inside) and is_ours(path):
                yield path


def _is_environment(folder: Path) -> bool:
    """It may hold an installed gamedef, with all the shipped games."""
    return any(os.path.exists(folder / mark) for mark in ("pyvenv.cfg", "conda-meta"))


def _ignored_by_git(top: Path) -> set[Path]:
    # The file monitor is a program that a checkout's own settings could name.
    command = "git -c core.fsmonitor=false ls-files -z --others --ignored --exclude-standard --directory"
    try:
        listing = subprocess.run(command.split(), cwd=top, capture_output=True).stdout
    except OSError:
        return set()
    return {top / os.fsdecode(name) for name in listing.split(b"\0")}


def lists_in(paths: Iterable[str | Path], is_list: Callable[[Path], bool]) -> list[str]:
    """Each folder gives way to the deck lists in it."""
    found: list[str] = []
    for path in paths:
        lists = list(filter(is_list, _below(Path(path), is_list))) if os.path.isdir(path) else [Path(path)]
        if not lists:
            raise UsageError(
                f"There is no deck list in `{path}`.", "Lists end in .txt, .yaml, .dec, .dek, .cod or .ydk."
            )
        found += map(str, lists)
    return found


def own_module(definition: Definition, path: Path) -> Module | None:
    """What this file declares. A deck has a module only if it has tests."""
    real = os.path.realpath(path)
    return next((m for m in definition.modules if os.path.realpath(m.span.file.path) == real), None)
