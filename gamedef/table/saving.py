"""Opens and writes the files of saves. No unfinished game is ever lost to one."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from gamedef.pipeline import saved_game
from gamedef.runtime.saves import FORMAT, Save, read_save_file, replay
from gamedef.source.diagnostics import GameError, UsageError, mistake
from gamedef.source.outputs import FileKind, WrongFile, check_output, write_file
from gamedef.source.shell import command_line


def read_save(path: str | Path) -> Save:
    """In today's format, whichever the file has. The file is left as it is."""
    file = read_save_file(path)
    if file.format == FORMAT:
        return file.read_as(Save)
    from gamedef.migrate.save_1 import migrated  # it needs the compiler, which is slow to import

    return migrated(file)


def _is_save(path: Path) -> bool:
    try:
        return bool(read_save(path))
    except GameError:
        return False


_SAVE = FileKind("a saved game", "game.save.json", _is_save, streams=False)
_CHECKED = replace(_SAVE, may_replace=lambda path: True)


@contextmanager
def _as_diagnostics(path: str | Path) -> Iterator[None]:
    try:
        yield
    except UsageError as error:
        code = "not-a-save" if isinstance(error, WrongFile) else "unwritable-save"
        raise mistake(code, error.message, None, error.hint) from None
    except OSError as error:
        message = f"The game can't be saved as `{path}`: {error.strerror}."
        raise mistake("unwritable-save", message, None, "Choose another place.") from None


def check_target(path: str | Path) -> None:
    """Raises `GameError` unless a save may go here: to a new file, or over another save."""
    with _as_diagnostics(path):
        check_output(path, _SAVE)


def write_save(path: str | Path, save: Save, is_private: bool = False) -> None:
    """Whatever the file holds is replaced unread."""
    with _as_diagnostics(path):
        write_file(path, save.to_bytes(), replace(_CHECKED, is_private=is_private))


def how_to_resume(path: Path) -> str:
    return f"To play on: {command_line('gamedef', 'run', '--resume', path)}"


def file_name_for(game: str) -> str:
    return re.sub(r"[^\w-]+", "-", game).strip("-")[:60] or "game"


class Saver:
    """Chooses where one session's saves go."""

    def __init__(self, game: str, path: str | Path | None, notify: Callable[[str], None]) -> None:
        self.path, self._notify = None if path is None else Path(path), notify
        self._name = file_name_for(game)
        self._last: tuple[Path, Save] | None = None
        self._own: dict[str, tuple[Save, object]] = {}
        """What this session last read from, or wrote to, each file, and the file's stamp just then."""

    def owns(self, path: str | Path, save: Save, stamp: object) -> None:
        self._own[os.path.realpath(path)] = save, stamp

    def write(self, path: Path, save: Save) -> Path:
        """Gives the file that was written, which is another if a second session has taken over this one."""
        own, stamp = self._own.get(os.path.realpath(path), (None, None))
        is_untouched = stamp is not None and stamp == stamp_of(path)
        if not is_untouched:
            path = self._cleared(path, own, save)
        if not (is_untouched and own == save):
            write_save(path, save)
            self.owns(path, save, stamp_of(path))
        self._last = path, save
        return path

    def _cleared(self, path: Path, own: Save | None, save: Save) -> Path:
        """A place for the save at which no other unfinished game is lost."""
        check_target(path)
        if not path.exists():
            return path
        old = read_save(path)
        if _goes_on_from(old, own or save) or _goes_on_from(old, save) or _is_over(old):
            return path
        other = _unused(path)
        if own and path == self.path:
            # Were each to set the other's game aside, there would be a new copy at every move.
            self._notify(f"Another game is being saved to {path}, so this one goes on in {other}.")
            self.path = other
            return other
        with _as_diagnostics(other):
            write_file(other, path.read_bytes(), _SAVE)
        self.owns(path, old, stamp_of(path))
        self._notify(f"The unfinished game that was in {path} is kept as {other}. {how_to_resume(other)}")
        return path

    def write_somewhere(self, save: Save) -> Path:
        """To the game's own file; failing that, to a new one here or among the user's data."""
        from platformdirs import user_data_path

        if not self.path and self._last and self._last[1] == save:
            return self.write(*self._last)
        name = f"{self._name}.save.json"
        for path in filter(None, (self.path, _unused(Path(name)))):
            with suppress(GameError):
                self.path = self.write(path, save)
                return self.path
        self.path = self.write(_unused(user_data_path("gamedef", ensure_exists=True) / name), save)
        return self.path


def stamp_of(path: str | Path) -> object:
    """What changes when anyone writes the file; None if there is none."""
    with suppress(OSError, ValueError):
        status = os.stat(path)
        return status.st_ino, status.st_size, status.st_mtime_ns
    return None


def _goes_on_from(old: Save, new: Save) -> bool:
    is_same_deal = (old.seed, old.index, old.pick, old.definition) == (
        new.seed,
        new.index,
        new.pick,
        new.definition,
    )
    return is_same_deal and new.moves[: len(old.moves)] == old.moves


def _is_over(save: Save) -> bool:
    """One that can't be replayed is not, since it may yet be mended."""
    try:
        *_, state = replay(save, saved_game(save.definition, "interpreter"))
    except GameError:
        return False
    return state.is_over


def _unused(path: Path) -> Path:
    """`a.save.json`, or else `a-2.save.json` and so on."""
    ending = ".save.json" if path.name.endswith(".save.json") or path.suffix != ".json" else ".json"
    others = (path.with_name(f"{path.name.removesuffix(ending)}-{n}{ending}") for n in count(2))
    return next(each for each in others if not os.path.lexists(each)) if os.path.lexists(path) else path
