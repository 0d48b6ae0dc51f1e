"""Saves in format 1, which held the text of the game's files and the label of each move."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any

from msgspec import Meta, Struct

from gamedef.compiled.faults import PlayError
from gamedef.migrate import files_1, scripts_1, secrets_1
from gamedef.migrate.labels_1 import move_labelled
from gamedef.pipeline import saved_game, saved_rules
from gamedef.runtime.game import Game
from gamedef.runtime.saves import Deal, Number, Save, SaveFile, dealt, mismatch
from gamedef.runtime.stored_moves import StoredMove, stored_move


class _Move(Struct):
    seat: Number
    move: str


class _Save(Deal, frozen=True):
    moves: tuple[_Move, ...]
    definition: dict[str, Any]
    wording: Annotated[int, Meta(ge=1, le=2)] = 1


def migrated(file: SaveFile) -> Save:
    """Its rules are made to say their old meaning outright, and it is played once to see what its labels meant."""
    old = file.read_as(_Save)
    definition = secrets_1.rewritten(files_1.definition_of(old.definition))
    rules = saved_rules(scripts_1.rewritten(definition))
    seats = tuple(scripts_1.seat_name(definition, name) for name in old.seats)
    moves = tuple(_moves(old, secrets_1.knowing_places(saved_game(rules, "interpreter"))))
    return Save(old.seed, old.index, old.pick, seats, old.peeked, moves, rules)


def _moves(old: _Save, game: Game) -> Iterator[StoredMove]:
    """A save that ends in a fault of the rules keeps the move that shows it."""
    with suppress(PlayError):
        state = dealt(old, game)
        for number, made in enumerate(old.moves, 1):
            move = move_labelled(state, made.move, old.wording) if made.seat == state.to_move else None
            if not move:
                raise mismatch(number, made.seat, state)
            yield stored_move(state, move)
            state.apply(move)
