"""Stored tables in version 1, which held the answers that wait to be played as labels."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec

from gamedef.migrate.labels_1 import move_labelled
from gamedef.runtime.game import State
from gamedef.runtime.stored_moves import stored_move
from gamedef.source.diagnostics import GameError, UsageError

_LOOK_AHEAD = 5_000
"""Decisions, within which every seat has been asked all of one round's questions."""


def migrated(record: dict[str, Any], state_of: Callable[[str], State]) -> dict[str, Any]:
    """`state_of` replays the save that the record names.

    The game is played on, with any move for a seat that has not answered, to see what each label meant.
    """
    labels = msgspec.convert(record.get("early", {}), dict[int, dict[int, str]], str_keys=True)
    early: dict[int, dict[int, object]] = {}
    # A save that can't be opened is reported when someone comes back to the table.
    with suppress(GameError, UsageError):
        if any(labels.values()):
            _find(labels, state_of(str(record.get("save"))), early)
    return record | {"early": early, "version": 2}


def _find(labels: dict[int, dict[int, str]], state: State, early: dict[int, dict[int, object]]) -> None:
    played = Counter(seat for seat, _ in state.history)
    for _ in range(_LOOK_AHEAD):
        seat = state.to_move
        if not seat or all(number < played[each] for each, own in labels.items() for number in own):
            return
        label = labels.get(seat, {}).get(played[seat])
        move = move_labelled(state, label, wording=2) if label else None
        if move:
            early.setdefault(seat, {})[played[seat]] = {"label": move.label, "move": stored_move(state, move)}
        elif label:
            del labels[seat]  # the seat is asked again
        state.apply(move or state.legal_moves[0])
        played[seat] += 1
