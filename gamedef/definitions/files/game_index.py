"""Games with their packs and decks, from the heads of the files, since loading every game would take seconds."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gamedef.definitions.files.headers import file_kind, open_document, peek, peek_text, shipped_games
from gamedef.definitions.files.schemas import KINDS
from gamedef.source.diagnostics import GameError
from gamedef.source.folders import read_file, shipped_folder
from gamedef.source.nodes import Node
from gamedef.source.positions import Text


@dataclass(frozen=True)
class Extra:
    """A pack or a deck."""

    name: str
    title: str
    path: str


@dataclass(frozen=True)
class Listing:
    name: str
    title: str
    players: Mapping[str, int]
    """`min` and `max`."""
    path: str
    packs: tuple[Extra, ...]
    decks: tuple[Extra, ...]
    rules: str

    def to_json(self) -> dict[str, Any]:
        extras = {"packs": list(map(vars, self.packs)), "decks": list(map(vars, self.decks))}
        return {"name": self.name, "title": self.title, "players": self.players, "path": self.path, **extras}


def shipped_listings() -> list[Listing]:
    heads = _heads(shipped_folder("games").rglob("*.yaml"))
    return [_listing(name, path, heads) for name, path in shipped_games().items()]


def extras_beside(game: Path, name: str, kind: str) -> tuple[Extra, ...]:
    """The packs or decks for a game that lie in its folder, or under `packs` or `decks` there."""
    paths = [*game.parent.glob("*.yaml"), *game.parent.glob(f"{kind}s/**/*.yaml")]
    return _extras(kind, {name}, game, _heads(path for path in paths if file_kind(path) == kind))


def _heads(paths: Iterable[Path]) -> dict[Path, Node | None]:
    heads: dict[Path, Node | None] = {}
    for path in sorted(paths):
        with suppress(GameError):
            file, _ = read_file(path, path.name, Text.typed("", path.name).span)
            heads[path.resolve()] = open_document(file, *KINDS).root
    return heads


def _listing(name: str, path: Path, heads: Mapping[Path, Node | None]) -> Listing:
    root = heads[path.resolve()]
    players = {
        end: int(_text(peek(root, "players"), end) or _text(root, "players")) for end in ("min", "max")
    }
    packs, decks = (
        _extras(kind, {name, _text(root, "content_from")}, path, heads) for kind in ("pack", "deck")
    )
    return Listing(name, _text(root, "title") or name, players, str(path), packs, decks, _text(root, "rules"))


def _extras(kind: str, names: set[str], game: Path, heads: Mapping[Path, Node | None]) -> tuple[Extra, ...]:
    return tuple(
        Extra(_text(head, kind), _text(head, "title") or _text(head, kind), str(at))
        for at, head in heads.items()
        if _text(head, kind)
        and (_text(head, "for") in names or (at.parent / _text(head, "for")).resolve() == game.resolve())
    )


def _text(node: Node | None, key: str) -> str:
    found = peek_text(node, key)
    return found.value.strip() if found else ""
