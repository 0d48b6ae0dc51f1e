"""Finds the files that a table is made from."""

from __future__ import annotations

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from gamedef.definitions.files.headers import (
    YAML_SUFFIXES,
    by_name,
    named_files,
    peek,
    shipped,
    shipped_games,
)
from gamedef.source import limits
from gamedef.source.csv_reader import with_markdown_noted
from gamedef.source.diagnostics import Diagnostic, GameError, Report, mistake, suggest
from gamedef.source.folders import SHEET_SUFFIXES, Folders, read_file, real, shown
from gamedef.source.nodes import ScalarNode, as_list, listed, quoted
from gamedef.source.positions import SourceFile, Span, Tab, Text
from gamedef.source.typed_lists import SUFFIXES as LIST_SUFFIXES
from gamedef.source.yaml_reader import read_yaml

Wanted = Literal["game", "part", "pack", "csv", "list"]
_MISSING_TOLD = 9


@dataclass(frozen=True)
class Request:
    """The files that a table is made from, besides those that they name."""

    game: SourceFile
    packs: tuple[SourceFile | str, ...] = ()
    """A file, or the name of a library pack."""
    deck: SourceFile | None = None
    decklists: tuple[SourceFile, ...] = ()


def is_path(written: str) -> bool:
    return "/" in written or "\\" in written or written.strip().lower().endswith(YAML_SUFFIXES)


class Sources(ABC):
    def __init__(self) -> None:
        self.links: dict[SourceFile, dict[str, SourceFile]] = {}
        """What each file's references have led to."""
        self.guesses: list[Diagnostic] = []
        """A warning for each file whose encoding had to be guessed."""
        self.sideboards: dict[SourceFile, bool] = {}
        """For each deck list that ends in a block with no heading: whether that was taken for a sideboard."""

    def follow(self, reference: Text, wanted: Wanted) -> SourceFile:
        """The file that another file names."""
        links = self.links.setdefault(reference.span.file, {})
        key = f"{wanted} {reference.value.strip()}"
        if key not in links:
            links[key] = self._find(reference, wanted)
        return links[key]

    @abstractmethod
    def _find(self, reference: Text, wanted: Wanted) -> SourceFile: ...

    @abstractmethod
    def picture(self, reference: Text, report: Report, noun: str = "picture") -> str | None: ...

    @abstractmethod
    def rank(self, file: SourceFile) -> tuple[Any, ...]:
        """Orders files by what they are, not by when they were named."""


class Disk(Sources):
    def __init__(self, named: Iterable[Path]) -> None:
        super().__init__()
        self._folders = Folders(named)
        self._files: dict[Path, SourceFile] = {}
        self._paths: dict[SourceFile, Path] = {}
        self._missing: dict[Span, int] = {}
        self._characters = 0

    def open(self, path: Path, reference: Text | None = None) -> SourceFile:
        written = reference.value.strip() if reference else str(path)
        span = reference.span if reference else Span(SourceFile(shown(path.absolute()), ""), 0, 0)
        target = self._folders.resolve(path, written, span)
        if target not in self._files:
            if len(self._files) >= limits.FILES or self._characters > limits.SAVED_CHARACTERS:
                message = f"A table may use {limits.FILES:,} files, {limits.SAVED_CHARACTERS:,} characters."
                raise mistake("file-limit", message, span, "Play with fewer packs.")
            file, guess = read_file(target, written, span)
            self.guesses += [guess] if guess else []
            file = with_markdown_noted(file)
            self._files[target] = file
            self._paths[file] = target
            self._characters += len(file.text)
        return self._files[target]

    def invent(self, path: Path, text: str) -> SourceFile:
        """A file that is not on disk, but names others as if it lay at `path`."""
        file = SourceFile(shown(path), text)
        self._paths[file] = path
        return file

    def _path(self, reference: Text) -> Path:
        file = reference.span.file
        home = self._paths[file.book if isinstance(file, Tab) else file]
        return home.parent / reference.value.strip().replace("\\", "/")

    def _find(self, reference: Text, wanted: Wanted) -> SourceFile:
        written = reference.value.strip()
        if wanted in ("game", "part") and not is_path(written):
            return self.open(self._named(reference, wanted), reference)
        path = self._path(reference)
        suffixes = SHEET_SUFFIXES if wanted == "csv" else YAML_SUFFIXES
        # Judged by where a link leads, so that no other kind of file can be quoted in a message.
        suffix = self._folders.resolve(path, written, reference.span).suffix.lower()
        if suffix not in suffixes and not (wanted == "list" and suffix in LIST_SUFFIXES):
            form = "sheet" if wanted == "csv" else "YAML file"
            hint = f"Name a file that ends in {listed(suffixes)}."
            if wanted == "csv":
                hint = "Give a list, each entry starting with `- name:`, or the path of a file that ends in "
                hint += f"{listed(suffixes)}."
            raise mistake("unreadable-file", f"{quoted(written)} is not a {form}.", reference.span, hint)
        return self.open(path, reference)

    def _in_folder(self, folder: Path, kind: str, name: str) -> dict[str, Path]:
        """A file named after what it holds is tried first, so that a folder of packs isn't read once for each."""
        if not self._folders.allows(folder):
            return {}

        def named(paths: Iterable[Path]) -> dict[str, Path]:
            readable = (path for path in paths if self._folders.allows(real(path)) and path.is_file())
            return dict(named_files(readable, kind))

        found = named(
            folder / f"{name}{suffix}" for suffix in YAML_SUFFIXES if re.fullmatch(r"[\w-]{1,100}", name)
        )
        if by_name(found, name):
            return found
        return named(sorted(path for suffix in YAML_SUFFIXES for path in folder.glob(f"*{suffix}")))

    def _named(self, reference: Text, kind: str) -> Path:
        """The nearest game or part of that name: beside the file that names it, or above; or else a shipped one."""
        home, known = self._paths[reference.span.file], dict[str, Path]()
        for folder in (*home.parents, real(Path.cwd())):
            if not by_name(known, reference.value):
                known = self._in_folder(folder, kind, reference.value) | known
        our_own = shipped_games() if kind == "game" else shipped(kind)
        near, ours = by_name(known, reference.value), by_name(our_own, reference.value)
        if path := ours if ours and (not near or self._is_stray(near, reference)) else near:
            return path
        hint = suggest(
            reference.value, our_own | known, f"Give the path of the {kind}'s file, starting from this file."
        )
        message = f"No {kind} called {quoted(reference.value)} was found."
        raise mistake("unknown-name", message, reference.span, hint)

    def _is_stray(self, game: Path, reference: Text) -> bool:
        """Whether it was copied without any of the packs that it names, and so can't be played."""
        packs = as_list(peek(read_yaml(self.open(game, reference)).root, "packs"))
        paths = [
            game.parent / pack.text.value.strip().replace("\\", "/")
            for pack in packs
            if isinstance(pack, ScalarNode)
        ]
        return bool(paths) and not any(self._exists(path, reference) for path in paths)

    def _exists(self, path: Path, reference: Text) -> bool:
        with suppress(GameError):
            return os.path.exists(self._folders.resolve(path, reference.value, reference.span))
        return False

    def picture(self, reference: Text, report: Report, noun: str = "picture") -> str | None:
        try:
            target = self._folders.resolve(self._path(reference), reference.value, reference.span)
        except GameError as error:
            report.add(*error.diagnostics)
            return None
        if os.path.isfile(target):
            return str(target)
        hint = "A path starts from the file that holds it."
        if "://" in reference.value:
            hint = "Nothing is downloaded. Save it beside this file, and give its name."
        message = f"There is no {noun} {quoted(reference.value)}."
        # A sheet may name a missing picture on each of its thousand rows.
        if reference.span not in self._missing and len(self._missing) <= _MISSING_TOLD:
            self._missing[reference.span] = len(self._missing)
        if self._missing.get(reference.span) == _MISSING_TOLD:
            message += " Any others that are missing are not listed."
        if reference.span in self._missing:
            report.warn("unreadable-file", message, reference.span, hint)
        return str(target)  # the card shows a placeholder with its name

    def rank(self, file: SourceFile) -> tuple[Any, ...]:
        return self._paths[file].name, file.text, str(self._paths[file])
