"""What has happened since a player last moved, in a sentence or two for each move."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from operator import itemgetter

from gamedef.compiled.events import Chose
from gamedef.runtime.game import View, state_behind
from gamedef.runtime.narration import SECRET, Line, listing, narrate
from gamedef.runtime.seat_events import CardsMoved, CardsShown, MoveMade, NewTurn, Remark, SeatEvent, Witness

YOU = "You: "
_RECENT_MOVES = 12


def recent_events(view: View) -> list[SeatEvent]:
    """The end of `view.events`, from the seat's last few moves on, at a cost that doesn't grow with the game."""
    world = state_behind(view).world
    past = ((at, world.events[at]) for at in reversed(range(len(world.events))))
    own = (at for at, event in past if isinstance(event, Chose) and view.seat in (None, event.player + 1))
    start = next(islice(own, _RECENT_MOVES, None), 0)
    return list(Witness(world, filter(None, [view.seat])).events(world.events[start:]))


def since_last_move(
    events: Sequence[SeatEvent], seat: int | None, whole_run: bool = False
) -> Sequence[SeatEvent]:
    """From the seat's last move on, or its last run of moves. Before its first, all but the deal."""
    movers = {at: event.seat for at, event in enumerate(events) if isinstance(event, MoveMade)}
    own = [at for at, mover in movers.items() if seat in (None, mover)]
    if not own:
        start = min(movers, default=len(events))
        return [
            *(event for event in events[:start] if isinstance(event, Remark | CardsShown)),
            *events[start:],
        ]
    others = [at for at, mover in movers.items() if at < own[-1] and mover != seat]
    return events[next(at for at in own if at > max(others, default=-1)) if whole_run and seat else own[-1] :]


def news(events: Sequence[SeatEvent], you: int | None) -> list[tuple[str, str]]:
    """Who moved, and what came of it. Where the game tells the outcome in its own words, ours are left out."""
    entries: list[tuple[int | None, list[Line]]] = [(None, [])]
    mover = turn = None
    for event in events:
        line = narrate(event, you)
        if isinstance(event, MoveMade):
            mover, turn = event.seat, turn or event.seat
            entries.append((mover, [line]))
            if event.phrase is None:
                entries.append((None, []))  # so that a run of secret choices reads as one
        elif isinstance(event, NewTurn):
            turn = event.seat
            entries.append((None, []))
        elif line.kind in ("say", "cards", "change"):
            # After a reaction, the turn goes on: its player's draw is none of the reactor's doing.
            if isinstance(event, CardsMoved) and event.is_draw and event.to.seat == turn != mover:
                entries.append((None, []))
            entries[-1][1].append(line)
    runs = groupby((who, _sentences(lines)) for who, lines in entries if lines)
    counted = [
        (who, f"{text} ({times} times)" if (times := len(list(run))) > 1 else text)
        for (who, text), run in runs
    ]
    return list(_together(counted, you))


def _together(entries: list[tuple[int | None, str]], you: int | None) -> Iterator[tuple[str, str]]:
    """One entry for the seats that chose in secret one after another."""
    for text, run in groupby(entries, itemgetter(1)):
        seats = [seat for seat, _ in run]
        if text.startswith(SECRET) and seats[1:] and not {None, you} & set(seats):
            yield f"Seats {listing(list(map(str, seats)))}: ", text
        else:
            yield from (
                ("" if not seat else YOU if seat == you else f"Seat {seat}: ", text) for seat in seats
            )


def _sentences(lines: list[Line]) -> str:
    has_words = any(line.kind == "say" for line in lines)
    texts = (line.text for line in lines if line.kind != "cards" or not has_words or line.reveals)
    return " ".join(text if text.endswith((".", "!", "?")) else f"{text}." for text in texts)
