"""Loads an earlier version of a table, from another file or from git."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from gamedef.definitions.files.headers import file_kind, named_files, shipped_file
from gamedef.definitions.files.sources import is_path
from gamedef.definitions.loading import load_definition
from gamedef.definitions.model import Definition
from gamedef.playtest.running.revisions import checkout_of, write_revision
from gamedef.runtime.content import accepted_lists
from gamedef.source.diagnostics import GameError, UsageError
from gamedef.source.folders import real, shipped_folder

Named = str | Path
MOST_LISTS_NAMED = 4


@dataclass(frozen=True)
class Files:
    """What a table is made from, as the user named it."""

    game: Named
    packs: tuple[Named, ...]
    deck: Named | None
    decklists: tuple[Named, ...]

    def words(self) -> list[str]:
        """As a command line names them. Many deck lists go by their folder, if it has no others like them."""
        lists = self.decklists
        folders = {Path(each).parent if os.path.isfile(each) else None for each in lists}
        if len(lists) > MOST_LISTS_NAMED and len(folders) == 1 and (folder := folders.pop()):
            suffixes = {Path(each).suffix for each in lists}
            lists = (folder,) if sum(x.suffix in suffixes for x in folder.iterdir()) == len(lists) else lists
        flags = {"--pack": self.packs, "--deck": (self.deck,) if self.deck else (), "--decklist": lists}
        return [
            str(self.game),
            *(word for flag, named in flags.items() for each in named for word in (flag, str(each))),
        ]

    def load(self, players: int | None, options: Mapping[str, object] | None = None) -> Definition:
        return load_definition(
            self.game,
            packs=self.packs,
            deck=self.deck,
            decklists=self.decklists,
            players=players,
            options=options,
            judge=accepted_lists,
        )


def load_baseline(baseline: str, now: Files, players: int | None) -> Definition:
    """`baseline` is `git:REV`, or an earlier copy of one of the files. Any failure is a `UsageError`."""
    with TemporaryDirectory() as name:
        folder = real(Path(name))
        is_revision = baseline.startswith("git:")
        files = _at_revision(baseline[4:], now, folder) if is_revision else _with_copy(baseline, now)
        try:
            return files.load(players)
        except (GameError, UsageError) as error:
            reason = str(error.diagnostics[0] if isinstance(error, GameError) else error)
            reason = reason.replace(f"{folder}{os.sep}", "").replace(f"{folder.name}{os.sep}", "")
            raise UsageError(f"The baseline `{baseline}` can't be played: {reason}") from None


def _with_copy(baseline: str, now: Files) -> Files:
    path = _game_file(baseline)
    if not os.path.isfile(path):
        revision = "main" if baseline.lower().endswith((".yaml", ".yml", ".txt")) else baseline
        hint = f"Name an earlier copy of the game or pack, or a revision, as in git:{revision}."
        raise UsageError(f"There is no file `{baseline}` to be the baseline.", hint)
    today = (_game_file(now.game), *now.packs, *now.decklists, now.deck)
    if any(real(Path(each)) == real(path) for each in today if each):
        hint = "Name an earlier copy of it, or use git:HEAD for the last commit."
        raise UsageError(f"`{baseline}` is today's version, so it would be compared with itself.", hint)
    match file_kind(path):
        case "game" if file_kind(_game_file(now.game)) == "deck":
            return replace(now, game=path, deck=now.game)
        case "game":
            return replace(now, game=path)
        case "deck" if file_kind(_game_file(now.game)) == "deck":
            return replace(now, game=path)
        case "deck":
            return replace(now, deck=path)
        case "pack":
            return replace(now, packs=_in_place_of(path, now.packs, "pack"))
        case "decklist":
            return replace(now, decklists=_in_place_of(path, now.decklists, "decklist"))
    hint = "For an earlier sheet or part, name the game or pack that reads it, or use git:REV."
    raise UsageError(f"The baseline `{baseline}` is not a game, a pack, a deck or a deck list.", hint)


def _in_place_of(copy: Path, given: tuple[Named, ...], kind: str) -> tuple[Named, ...]:
    def name(path: Named) -> str:
        return next(named_files([Path(path)], kind), (Path(path).stem,))[0].casefold()

    same = [each for each in given if name(each) == name(copy)] or given
    if len(same) != 1:
        hint = f"Give it the same name as one --{kind}." if given else f"Name today's version with --{kind}."
        raise UsageError(f"Which {kind} is `{copy}` an earlier version of?", hint)
    return tuple(copy if each == same[0] else each for each in given)


def _game_file(game: Named) -> Path:
    is_file = os.path.isfile(game) or is_path(str(game))
    return Path(game) if is_file else shipped_file(str(game)) or Path(game)


def _at_revision(revision: str, now: Files, folder: Path) -> Files:
    """What lies outside the checkout, such as a shipped game, stays as it is today."""
    game, shipped = _game_file(now.game), real(shipped_folder("games"))
    given = (*now.packs, *now.decklists, now.deck, game)
    named = [real(Path(each)) for each in given if each and os.path.isfile(each)]
    top = checkout_of(min(named, key=lambda path: path.is_relative_to(shipped)))
    write_revision(top, revision, folder)

    def earlier(each: Named) -> Named | None:
        if not os.path.isfile(each) or not (path := real(Path(each))).is_relative_to(top):
            return each
        if (then := folder / path.relative_to(top)).exists():
            return then
        return each if path.is_relative_to(shipped) else None  # gamedef may be installed inside the checkout

    def required(each: Named) -> Named:
        if (then := earlier(each)) is None:
            hint = (
                "If it is new, leave out --baseline. If it was renamed, name a copy of the old file instead."
            )
            raise UsageError(f"`{each}` did not exist at `{revision}`.", hint)
        return then

    # A folder of deck lists may have grown.
    lists = tuple(filter(None, map(earlier, now.decklists))) or tuple(map(required, now.decklists))
    then = Files(required(game), tuple(map(required, now.packs)), now.deck and required(now.deck), lists)
    if then == replace(now, game=game):
        hint = "Compare a game or a pack of your own, which git keeps."
        raise UsageError(f"None of this table's files is in `{revision}` of {top}.", hint)
    return then
