"""A whole game, or its result, as plain text or JSON."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from gamedef.runtime.narration import Line, listing
from gamedef.runtime.state import State


def story(log: Iterable[Line]) -> list[str]:
    told = []
    for line in log:
        if line.kind == "move":
            told.append(f"Seat {line.seat}: {line.text}")
        elif line.kind != "turn":
            told.append(f"    {line.text}")
    return told


def transcript(state: State, seats: Sequence[str], seat: int | None = None) -> str:
    """The game as `seat` saw it; with None, with nothing hidden."""
    groups, index = state.view(seat).groups, f", game {state.index}" if state.index else ""
    lines = [f"{state.game.title}, seed {state.seed}{index}"]
    for number, name in enumerate(seats, 1):
        lines.append(f"Seat {number} ({name})" + f": {listing(groups[number])}" * bool(groups[number]))
    lines += [f"In play: {listing(groups[None])}"] if groups[None] else []
    return "\n".join([*lines, "", *story(state.log(seat))])


def result(state: State) -> str:
    lines = []
    for seat, score in enumerate(state.scores(), 1):
        lines += [f"Seat {seat} scores {score}", *(f"    {why}" for why in state.explain_score(seat))]
    winners = [str(seat) for seat in state.winners()]
    if state.is_unfinished:
        return "\n".join([*lines, "", "The game reached its limit of decisions, and nobody wins."])
    verdict = f"Seat {winners[0]} wins." if len(winners) == 1 else f"Seats {listing(winners)} share the win."
    return "\n".join([*lines, "", verdict])


def as_json(state: State) -> dict[str, object]:
    return {
        "game": state.game.name,
        "seed": state.seed,
        "moves": [{"seat": seat, "move": move} for seat, move in state.history],
        "scores": state.scores(),
        "winners": state.winners(),
    }
