"""Saves in format 1, which held the text of the game's files and the label of each move."""

from __future__ import annotations

from typing import Annotated, Any

from msgspec import Meta, Raw, Struct

from gamedef.compiled.faults import PlayError
from gamedef.definitions.model import Definition
from gamedef.migrate import files_1, scripts_1, secrets_1
from gamedef.migrate.labels_1 import move_labelled
from gamedef.pipeline import saved_game, saved_rules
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
    seats = tuple(scripts_1.seat_name(definition, name) for name in old.seats)
    rules, moves, runs_out = _played(old, definition := scripts_1.rewritten(definition))
    # A `say` took no steps then. A game that now runs out of them is played without its remarks, if that helps.
    if runs_out and not (quiet := _played(old, scripts_1.without_remarks(definition)))[2]:
        rules, moves, _ = quiet
    return Save(old.seed, old.index, old.pick, seats, old.peeked, moves, rules)


def _played(old: _Save, definition: Definition) -> tuple[Raw, tuple[StoredMove, ...], bool]:
    """And whether it runs out of steps. A save that ends in a fault of the rules keeps the move that shows it."""
    rules, moves = saved_rules(definition), []
    game = secrets_1.knowing_places(saved_game(rules, "interpreter"))
    try:
        state = dealt(old, game)
        for number, made in enumerate(old.moves, 1):
            move = move_labelled(state, made.move, old.wording) if made.seat == state.to_move else None
            if not move:
                raise mismatch(number, made.seat, state)
            moves.append(stored_move(state, move))
            state.apply(move)
    except PlayError as error:
        return rules, tuple(moves), error.diagnostics[0].code == "endless-loop"
    return rules, tuple(moves), False
