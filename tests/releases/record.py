"""Stores the outcome of each save that is named, as the gamedef that this Python imports plays it.

    gamedef run games/classics/NAME.yaml --headless --seed 1 --save tests/releases/N/saves/NAME.json
    python tests/releases/record.py tests/releases/N/saves/NAME.json

N is the release that wrote the save. Nothing is ever replaced: a stored file stands for those that players hold.
"""

import hashlib
import json
import sys
from pathlib import Path

import gamedef


def outcome_path(save):
    return save.parents[1] / "outcomes" / save.name


def replayed(save, backend):
    if hasattr(gamedef, "Session"):
        return gamedef.Session.resume(save, backend=backend, stand_in="random").state
    # Release 1 documents no way to open a save.
    from gamedef.definitions.loading import load_bundle
    from gamedef.pipeline import build
    from gamedef.runtime.saves import read_save, replay

    *_, state = replay(read_save(save), build(load_bundle(read_save(save).definition), backend))
    return state


def outcome_of(save, backend="interpreter"):
    """The moves, the scores, and for each seat and the table a hash of its cards at every move. No label is in it."""
    played = replayed(save, backend)
    state = played.game.start(played.seed, json.loads(save.read_text("utf-8"))["pick"], played.index)
    hashes = {seat: hashlib.sha256() for seat in (None, *range(1, played.game.players + 1))}

    def note_cards():
        for zone in state.view(None).zones:
            cards = [[card.name, card.face_up] for card in zone.cards]
            hashes[zone.seat].update(json.dumps(cards).encode())

    moves = []
    note_cards()
    for seat, label in played.history:
        move = state.find_move(label)
        # Which cards a move took shows in the hashes.
        action = move.action.rstrip("_")  # The migration adds underscores to a reserved name.
        moves.append(" ".join([str(seat), action, *(() if move.cards else dict(move.args).values())]))
        state.apply(move)
        note_cards()
    return {
        "scores": list(state.scores()),
        "winners": list(state.winners()),
        "cards": {str(seat or "table"): each.hexdigest()[:16] for seat, each in hashes.items()},
        "moves": moves,
    }


if __name__ == "__main__":
    for save in map(Path, sys.argv[1:]):
        if not (path := outcome_path(save)).exists():
            path.parent.mkdir(exist_ok=True)
            lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in outcome_of(save).items())
            path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
            print(path)
