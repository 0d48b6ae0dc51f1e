"""Saved games: the resolved rules, the seed and the moves, as versioned JSON."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from gamedef.runtime.game import Game, State
from gamedef.runtime.seeds import MAX_SEED
from gamedef.runtime.stored_moves import StoredMove, find_stored
from gamedef.source.diagnostics import GameError, UsageError, mistake

FORMAT = 2
MAX_BYTES = 100_000_000
_START = re.compile(rb'\s*\{\s*"gamedef_save"\s*:')
Number = Annotated[int, Meta(ge=0, le=MAX_SEED)]
Shape = TypeVar("Shape")


class Deal(Struct, frozen=True):
    """Which game of its rules a save holds, and who plays it."""

    seed: Number
    index: Number
    pick: tuple[str, ...]
    """Groups by seat; an empty name was left to chance."""
    seats: tuple[str, ...]
    peeked: bool
    """Whether someone took back a move after learning about hidden cards."""


class Save(Deal, frozen=True):
    moves: tuple[StoredMove, ...]
    definition: Raw
    """The JSON of `definitions.stored`. It is the same all game long, so it is encoded once."""

    def to_bytes(self) -> bytes:
        """With a line for each move, so that a person can cut a game short."""
        deal = {"gamedef_save": FORMAT} | {name: getattr(self, name) for name in Deal.__struct_fields__}
        moves = msgspec.json.Encoder().encode_lines(self.moves).rstrip().replace(b"\n", b",\n")
        start = msgspec.json.format(msgspec.json.encode(deal), indent=0).removesuffix(b"}")
        return b'%b,\n"moves": [\n%b\n],\n"definition": %b}\n' % (start, moves, bytes(self.definition))


@dataclass(frozen=True)
class SaveFile:
    """A file that says it is a save, in this format or an earlier one."""

    name: str
    format: int
    keys: Mapping[str, Raw]

    def read_as(self, shape: type[Shape]) -> Shape:
        try:
            return msgspec.json.decode(msgspec.json.encode(self.keys), type=shape)
        except (ValueError, RecursionError) as error:
            key = re.search(r"`\$\.(\w+)|field `(\w+)`$", str(error))
            raise damaged(
                f"`{key[1] or key[2]}` is missing or wrong" if key else "it is garbled", self.name
            ) from None


def read_save_file(path: str | Path) -> SaveFile:
    name = f"`{path}`"
    if not os.path.exists(path):
        raise UsageError(f"There is no file {name}.")
    if not os.path.isfile(path) or os.path.getsize(path) > MAX_BYTES:
        raise _not_ours(name)
    data = Path(path).read_bytes().removeprefix(codecs.BOM_UTF8)
    try:
        keys = msgspec.json.decode(data, type=dict[str, Raw])
        format: Any = msgspec.json.decode(keys["gamedef_save"])
    except (ValueError, KeyError, RecursionError):
        raise (
            damaged("it is cut short or garbled", name) if _START.match(data) else _not_ours(name)
        ) from None
    if type(format) is not int or format < 1:
        raise damaged("`gamedef_save` is wrong", name)
    if format > FORMAT:
        message = f"{name} is a save in format {format}, and this gamedef reads formats up to {FORMAT}."
        raise mistake("newer-format", message, None, "Upgrade gamedef.")
    return SaveFile(name, format, keys)


def dealt(deal: Deal, game: Game) -> State:
    if len(deal.seats) != game.players:
        raise damaged(f"it has {len(deal.seats)} seats for {game.players} players")
    try:
        return game.start(deal.seed, deal.pick, deal.index)
    except UsageError as error:
        raise damaged(error.message.rstrip(".")) from None


def replay(save: Save, game: Game) -> Iterator[State]:
    """One state, given before the first move and again after each. `game` is built from `save.definition`."""
    yield (state := dealt(save, game))
    for number, stored in enumerate(save.moves, 1):
        if not (move := find_stored(state, stored)):
            raise mismatch(number, stored.seat, state)
        state.apply(move)
        yield state


def mismatch(number: int, seat: int, state: State) -> GameError:
    reason = (
        f"Seat {seat} has no such move." if seat == state.to_move else f"It is not seat {seat}'s decision."
    )
    hint = "Use an earlier copy, or delete that move and all after it from the file."
    return mistake("save-mismatch", f"Move {number} of this save can't be played again. {reason}", None, hint)


def damaged(reason: str, name: str = "This save") -> GameError:
    hint = "Use an earlier copy, or start a new game."
    return mistake("damaged-save", f"{name} is damaged: {reason}.", None, hint)


def _not_ours(name: str) -> GameError:
    hint = "Name a file that `gamedef run --save` wrote."
    return mistake("damaged-save", f"{name} is not a saved game.", None, hint)
