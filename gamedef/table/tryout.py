"""A game in which a person can play one card now.

The position is reached by a real deal and legal moves, so it is saved, replayed and undone like any other.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gamedef.compiled.tryouts import Nearness, Sighting
from gamedef.runtime.game import Backend, Game, State
from gamedef.runtime.seeds import check_seed, secret_seed
from gamedef.runtime.stored_moves import StoredMove, stored_move
from gamedef.source.nodes import counted
from gamedef.table.session import HUMAN, SMART, Session, check_seats
from gamedef.table.tryout_search import best_sighting
from gamedef.table.tryout_tables import TryoutTable, table_for

_WAYS = {
    Nearness.PLAYED: "To try {card}: `{move}`.",
    Nearness.USED: "To try {card}: `{move}`.",
    Nearness.SET_OFF: "{card} acts when you choose `{move}`.",
    Nearness.HAS_ACTED: "No move plays {card}, but it has just acted.",
    Nearness.SPENT: "No move names {card}, but `{move}` uses it.",
    Nearness.TAKEN: "To try {card}: `{move}`.",
    Nearness.HELD: "No move plays {card}, but you hold it.",
    Nearness.TURNS_UP: "No move plays {card}, but `{move}` turns it up.",
    Nearness.SEEN: "No move plays {card}, but it is in sight.",
}


@dataclass(frozen=True)
class Position:
    game: Game
    card: str
    seats: tuple[str, ...]
    """Those asked for, with a person moved to `seat` if need be."""
    seat: int
    seed: int
    index: int
    pick: tuple[str, ...]
    moves: tuple[StoredMove, ...]
    nearness: Nearness
    move: str | None
    """The label of the one that plays the card, or makes it act."""
    note: str
    """For that seat alone."""

    def session(self, save_to: str | Path | None = None) -> Session:
        deal: dict[str, Any] = {"seed": self.seed, "pick": self.pick, "index": self.index}
        return Session(self.game, self.seats, **deal, save_to=save_to, moves=self.moves)


def find_position(
    card: str,
    files: Mapping[str, Any],
    seats: Sequence[str] = (),
    pick: Sequence[str] = (),
    seed: int | None = None,
    backend: Backend = "auto",
) -> Position:
    """`files` are the arguments of `load_definition`. Raises `Unplayable` if there is none to be found."""
    people = [seat for seat, name in enumerate(seats, 1) if name == HUMAN] or [1]
    table = table_for(card, files, pick, people[0], backend)
    game = table.game
    names = list(check_seats(game, seats or [HUMAN, *[SMART] * (game.players - 1)]))
    seed = secret_seed() if seed is None and HUMAN in names else check_seed(seed)
    people = [seat for seat, name in enumerate(names, 1) if name == HUMAN]
    best, numbers = best_sighting(table, people or [1], seed)
    if (seat := best.player + 1) not in people and people:
        names[people[0] - 1], names[seat - 1] = names[seat - 1], HUMAN
    state, moves = game.start(seed, table.pick, best.game), []
    for number in numbers:
        moves.append(stored_move(state, move := state.move_numbered(number)))
        state.apply(move)
    label = state.move_numbered(best.move).label if "{move}" in _WAYS[best.nearness] else None
    note = " ".join([*_story(state, best, table, label), *table.changes])
    deal = seed, best.game, table.pick, tuple(moves)
    return Position(game, table.card.name, tuple(names), seat, *deal, best.nearness, label, note)


def _story(state: State, best: Sighting, table: TryoutTable, label: str | None) -> Iterator[str]:
    """It counts only the seat's own moves, since others may have been secret."""
    seat = best.player + 1
    groups = "".join(f", {name}" for name in state.view(seat).groups[seat])
    own = sum(mover == seat for mover, _ in state.history)
    way = f"after a bot made {counted(own, 'move')} for you" if own else "at your first decision"
    yield f"You are seat {seat}{groups}, {way}."
    if label == table.card.name:
        yield f"You can choose {label} now."
    else:
        yield _WAYS[best.nearness].format(card=table.card.name, move=label)
    if table.has_effect and best.choice is not None and best.runs and not best.has_options:
        yield "In no game did it have something to choose."
