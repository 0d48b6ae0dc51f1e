"""Puts a starter on disk, with a schema beside it. No file that was there is ever changed."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from gamedef.bots.bot import RandomBot
from gamedef.definitions.files.headers import YAML_SUFFIXES, named_files, shipped_games
from gamedef.definitions.files.schemas import schema_for
from gamedef.definitions.loading import load_definition, load_file
from gamedef.definitions.model import Definition
from gamedef.definitions.sheets.infer_game import Guess
from gamedef.pipeline import build
from gamedef.source.diagnostics import GameError, UsageError
from gamedef.source.folders import real
from gamedef.source.outputs import SCHEMA, STARTER, check_output, write_file
from gamedef.source.typed_lists import TYPED
from gamedef.starters.decklists import decklist_draft
from gamedef.starters.drafts import Target, deck_drafts, game_drafts, pack_drafts, sheet_drafts

_TRIAL_MOVES = 40


class NeedsMending(GameError):
    """The starter was written, and has these mistakes."""


def create_starter(
    kind: str,
    path: Path,
    game: str | None,
    run_tests: Callable[[Path], None],
    sheet: tuple[Path, Guess] | None = None,
) -> tuple[Path, Path | None]:
    """Gives the paths of the file and of its schema, which a text list lacks.

    `run_tests` raises `GameError` if a file's tests fail. A game from a sheet is kept even so, to be mended:
    `NeedsMending` then has its mistakes."""
    if path.is_dir():
        raise UsageError(f"`{path}` is a folder.", f"Name the new file, as in `{path / f'my-{kind}.yaml'}`.")
    path = path if path.suffix else path.with_suffix(".yaml")
    is_typed = kind == "decklist" and path.suffix.lower() in TYPED
    if not (is_typed or path.suffix.lower() in YAML_SUFFIXES) or not path.name.isprintable():
        raise UsageError(f"`{path}` can't be the name of a {kind} file.", "Use one that ends in `.yaml`.")
    if os.path.lexists(path):
        raise UsageError(f"`{path}` exists already, and was left as it is.", "Choose another name.")
    check_output(path, STARTER)
    if kind == "game":
        if game:
            raise UsageError("A new game is not for another game.", "Leave out `--for`, or make a pack.")
        drafts, schema, schema_name = game_drafts(path.stem, path.name), schema_for(kind), "game"
        if sheet:
            reference = Path(os.path.relpath(real(sheet[0]), real(path.parent))).as_posix()
            drafts = sheet_drafts(path.stem, path.name, reference, sheet[1])
    else:
        target = _target(game := game or _only_game(kind, path.parent), path)
        if kind == "decklist":
            drafts = iter([decklist_draft(path, game, target)])
        else:
            drafts = (pack_drafts if kind == "pack" else deck_drafts)(path.stem, path.name, target)
        schema = schema_for(kind, target.definition)
        schema_name = re.sub(r"[^\w-]+", "-", target.definition.name) + f".{kind}"
    schema_path = path.with_name(f"{schema_name}.schema.json")
    heading = f"# yaml-language-server: $schema=./{schema_path.name}\n"
    if is_typed:
        write_file(path, next(drafts).encode(), STARTER)
        return path, None
    failure = None
    if kind == "decklist":
        write_file(path, (heading + next(drafts)).encode(), STARTER)
    elif failure := _keep_first_that_works(
        (heading + draft for draft in drafts), path, run_tests, bool(sheet)
    ):
        if not sheet:
            raise failure
    if not os.path.lexists(schema_path):
        write_file(schema_path, f"{json.dumps(schema, indent=2)}\n".encode(), SCHEMA)
    if failure:
        raise NeedsMending(*failure.diagnostics)
    return path, schema_path


def _keep_first_that_works(
    drafts: Iterable[str], path: Path, run_tests: Callable[[Path], None], keeps_last: bool
) -> GameError | None:
    """They are tried in place, because the paths in a file start from it. Gives the last one's mistakes."""
    failure, draft = GameError(), ""
    for draft in drafts:
        write_file(path, draft.encode(), STARTER)
        try:
            state = build(load_file(path), "interpreter").start(seed=1)
            while state.to_move and len(state.history) < _TRIAL_MOVES:
                state.apply(RandomBot().choose(state.view(state.to_move)))
            run_tests(path)
            return None
        except BaseException as error:
            path.unlink()
            if not isinstance(error, GameError):
                raise
            failure = error
    if keeps_last:
        write_file(path, draft.encode(), STARTER)
    return failure


def _target(game: str, path: Path) -> Target:
    """`game` may be a deck, which stands for its game."""
    table = load_definition(game, may_wait=True)
    return Target(load_definition(real(Path(table.span.file.path)), may_wait=True), reference_to(table, path))


def reference_to(definition: Definition, path: Path) -> str:
    """What `for:` says in a file at this path."""
    file = real(Path(definition.span.file.path))
    shipped = next((name for name, each in shipped_games().items() if real(each) == file), None)
    return shipped or Path(os.path.relpath(file, real(path.parent))).as_posix()


def _only_game(kind: str, folder: Path) -> str:
    paths = sorted(path for suffix in YAML_SUFFIXES for path in folder.glob(f"*{suffix}"))
    if len(games := list(named_files(paths, "game"))) == 1:
        return str(games[0][1])
    hint = f"Add `--for` with your game's file, or one of {', '.join(shipped_games())}."
    raise UsageError(f"Which game is the {kind} for?", hint)
