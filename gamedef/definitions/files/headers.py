"""Tells what a file is from its first keys, and finds games and parts by name."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from gamedef.definitions.files.schemas import KINDS
from gamedef.source import limits
from gamedef.source.diagnostics import Diagnostic, GameError, mistake, suggest
from gamedef.source.folders import SHEET_SUFFIXES, Folders, read_file, real, shipped_folder, shown
from gamedef.source.json_reader import refuse_save
from gamedef.source.nodes import (
    BadNode,
    Entry,
    ListNode,
    MapNode,
    Node,
    ScalarNode,
    as_map,
    fold,
    fold_key,
    tidy,
    whole_number,
)
from gamedef.source.positions import SourceFile, Span, Text
from gamedef.source.typed_lists import SUFFIXES as LIST_SUFFIXES
from gamedef.source.typed_lists import looks_like_list
from gamedef.source.yaml_reader import Document, read_yaml

FORMAT = 1
YAML_SUFFIXES = (".yaml", ".yml")
_TOP_KEY = re.compile(r"""^["']?(\w+)["']? *:[ \t]*(.*)""", re.MULTILINE)


def peek(node: Node | None, key: str) -> Node | None:
    """A value from a tree that has not been checked yet, whose keys may be in any case or misspelt."""
    entries = node.entries if isinstance(node, MapNode) else {}
    found = entries.get(key) or next((e for name, e in entries.items() if fold_key(name) == key), None)
    return found.value if found else None


def peek_text(node: Node | None, key: str) -> Text | None:
    value = peek(node, key)
    return value.text if isinstance(value, ScalarNode) and value.text.value.strip() else None


def peek_names(node: Node | None, key: str) -> dict[str, Entry]:
    """The names declared under a key. A misspelt key counts, lest every use of them be an error too."""
    value = peek(node, key)
    if value is None and isinstance(node, MapNode):
        near = (entry.value for name, entry in node.entries.items() if suggest(name, [key]))
        value = next((section for section in near if isinstance(section, MapNode)), None)
    return as_map(value).entries if value else {}


def kind_of(document: Document) -> str | None:
    return next((kind for kind in KINDS if peek(document.root, kind) is not None), None)


def own_name(document: Document) -> str:
    name = peek_text(document.root, kind_of(document) or "game")
    return tidy(name.value) if name else ""


def open_document(file: SourceFile, *kinds: str, asked_at: Span | None = None) -> Document:
    """Reads a file of one of these kinds, in a format that this version knows."""
    refuse_save(file)
    document = read_yaml(file)
    if file.path.lower().endswith(SHEET_SUFFIXES) and peek(document.root, "gamedef") is None:
        message = "This is a sheet of cards, which is read only through the game or pack that names it."
        hint = (
            f"Give the YAML file that has `cards: {Path(file.path).name}`, or that names it under a family of groups."
            "\nIf there is none yet, `gamedef new game --from FILE` or `gamedef new pack my-pack.yaml --for GAME` "
            "starts one. A player's deck list is given with `--decklist`."
        )
        raise mistake("wrong-kind", message, asked_at or Span(file, 0, 1), hint)
    if isinstance(document.root, BadNode):
        raise GameError(*document.diagnostics)
    version = peek_text(document.root, "gamedef")
    if version and (whole_number(version.value) or 0) > FORMAT:
        message = f"This file is in format {version.value}, and this gamedef reads format {FORMAT}."
        raise mistake("newer-format", message, version.span, "Upgrade gamedef.")
    kind = kind_of(document)
    if kind is None and _is_loose_test(document.root):
        hint = "Paste it under `tests:` in the game, pack or deck that it tests, and name that file instead."
        raise mistake("wrong-kind", "This is a test, which can't be run alone.", Span(file, 0, 1), hint)
    if kind is None:
        starts = " or ".join(f"`{wanted}: NAME`" for wanted in kinds)
        hint = f"Start it with `gamedef: {FORMAT}` and, on the next line, {starts}."
        message = "This file does not say what it is." if file.text.strip() else "This file is empty."
        raise GameError(*document.diagnostics, Diagnostic("wrong-kind", message, Span(file, 0, 1), hint))
    if kind not in kinds:
        message = f"`{file.path}` is a {kind}, and a {kinds[0]} is needed here."
        hint = f"Name a file that has `{kinds[0]}: NAME` at its top."
        raise mistake("wrong-kind", message, asked_at or Span(file, 0, 1), hint)
    return document


def _is_loose_test(root: Node | None) -> bool:
    """As `save test` writes one."""
    return isinstance(root, ListNode) and any(
        peek(each, "moves") and peek(each, "expect") for each in root.items
    )


def file_kind(path: str | Path) -> str | None:
    """One of `KINDS`; nothing for a file that isn't ours.

    A broken file that looks like ours has a kind, so that loading it will say what is wrong.
    """
    path = Path(path)
    if not Folders([path]).allows(real(path)) or (os.path.isfile(path) and not os.access(path, os.R_OK)):
        return "pack"  # Not opened, and not passed over in silence: loading it gives the reason.
    if path.suffix.lower() in LIST_SUFFIXES:
        return "decklist" if looks_like_list(_contents(path)) else None
    keys = _top_keys(path)
    kind = next((kind for kind in KINDS if kind in keys), None)
    if "gamedef" in keys:
        return kind or ("pack" if "for" in keys else "game")
    is_ours = "for" in keys or {"decklist", "cards"} <= keys.keys() or {"flow", "zones"} & keys.keys()
    return kind if is_ours else None


def shipped_games() -> dict[str, Path]:
    folders = [shipped_folder("games") / name for name in ("", "classics", "modern")]
    paths = [path for folder in folders for path in sorted(folder.glob("*.yaml"))]
    return dict(named_files(paths, "game"))


def shipped(kind: str) -> dict[str, Path]:
    """The parts, the packs or the decks."""
    return dict(named_files(sorted(shipped_folder("games").rglob("*.yaml")), kind))


def shipped_file(name: str) -> Path | None:
    """A game, a pack or a deck. No two of those have one name."""
    return by_name(shipped_games(), name) or by_name(shipped("pack") | shipped("deck"), name)


def shipped_names() -> list[str]:
    return [*shipped_games(), *shipped("pack"), *shipped("deck")]


def named_files(paths: Iterable[Path], kind: str) -> Iterator[tuple[str, Path]]:
    for path in paths:
        if name := _top_keys(path).get(kind):
            yield name, path


def by_name(files: dict[str, Path], name: str) -> Path | None:
    return next((path for known, path in files.items() if fold(known) == fold(name)), None)


def _contents(path: Path) -> SourceFile:
    try:
        return read_file(path, path.name, Text.typed("", shown(path)).span)[0]
    except GameError:
        return SourceFile(path.name, _beginning(path))


def _top_keys(path: Path) -> dict[str, str]:
    """The unindented keys with the rest of their lines, found without parsing."""
    return _top_keys_of(_contents(path))


@lru_cache(maxsize=128)
def _top_keys_of(file: SourceFile) -> dict[str, str]:
    keys = {key.lower(): value for key, value in reversed(_TOP_KEY.findall(file.text))}
    if "gamedef" not in keys and re.search(r"""gamedef["']? *:""", file.text):
        # The whole file may be indented, or written as JSON.
        root = as_map(read_yaml(file).root)
        keys = {key.lower(): root.string(key) for key in root.entries} or keys
    return {key: tidy(value.partition(" #")[0]).strip("\"'") for key, value in keys.items()}


def _beginning(path: Path) -> str:
    """Enough of a file that is too large, or in an unknown encoding, to see whether it is ours."""
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as stream:
            return stream.read(limits.TEXT_CHARACTERS).decode("ascii", errors="ignore").replace("\0", "")
    except OSError:
        return ""
