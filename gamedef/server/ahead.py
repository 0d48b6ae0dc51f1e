"""Looks ahead on copies of a game, for questions that can be answered before the rules come to them."""

from __future__ import annotations

from contextlib import suppress
from itertools import takewhile

from gamedef.compiled.events import AllChose, Chose, Confided, Event, Moved, ScriptBegan
from gamedef.compiled.faults import PlayError
from gamedef.compiled.manifest import Place
from gamedef.runtime.game import State
from gamedef.runtime.seat_events import CardsMoved, MoveMade, Witness
from gamedef.runtime.sight import Sight


def all_chose(before: State, after: State) -> bool:
    return after.is_over or AllChose() in _since(before, after)


def asked_together(state: State) -> dict[int, State]:
    """For each seat still to be asked in a `together choose`, the game at its first question.

    The seats before it have chosen anything, which changes nothing until all have chosen.
    """
    asked: dict[int, State] = {}
    ahead: State | None = state
    while ahead and ahead.to_move and not all_chose(state, ahead):
        asked.setdefault(ahead.to_move, ahead)
        ahead = _tried(ahead, ahead.legal_moves[0].label)
    return asked


def secret_place(state: State) -> Place | None:
    """Where the `secretly choose` that is being answered stands in the rules, if it is one."""
    actions = {move.action for move in state.legal_moves}
    if any(choice.secret and choice.name in actions for choice in state.game.manifest.choices):
        choice = state.world.offered()[0].choice
        return choice.place if choice.secret and not choice.together else None
    return None


def asked_later(state: State, seat: int, place: Place) -> State | None:
    """The game at this seat's question, if the same `secretly choose` will come to it with no news on the way.

    That is how `for p in players: p secretly choose` goes. Its body runs after each answer, so the look ahead is
    on a sample, which can tell the seat nothing that it doesn't know.
    """
    run = takewhile(
        lambda event: isinstance(event, Chose | Confided | Moved | ScriptBegan), reversed(state.world.events)
    )
    if any(isinstance(e, Chose) and e.choice.place == place and e.player == seat - 1 for e in run):
        return None
    passed = {state.to_move}
    with suppress(PlayError):
        ahead = state.view(seat).sample(0)
        while ahead.to_move != seat:
            after = _tried(ahead, ahead.legal_moves[0].label) if ahead.legal_moves else None
            if not after or secret_place(after) != place or has_news(ahead, after, seat):
                return None
            if after.to_move in passed and not _goes_on(ahead, after):
                return None
            passed.add((ahead := after).to_move)
        return ahead
    return None


def has_news(before: State, after: State, seat: int) -> bool:
    """Whether the seat has learned more than that others chose, and moved cards of their own unseen."""
    for event in Witness(after.world, [seat]).events(_since(before, after)):
        if isinstance(event, CardsMoved):
            if event.cards.known or not event.cards.zone or seat in (event.to.seat, event.cards.zone.seat):
                return True
        elif not isinstance(event, MoveMade):
            return True
    return _variables(before, seat) != _variables(after, seat)


def next_pick(decision: State, label: str) -> State | None:
    """The game after this pick, if the same seat is then to pick another item of the same `choose`."""
    after = _tried(decision, label)
    return after if after and _goes_on(decision, after) else None


def preview(decision: State, labels: tuple[str, ...]) -> State | None:
    """Where these picks would lead within a `choose` of several items; nothing if they would end it."""
    state: State | None = decision
    for label in labels:
        move = next((move for move in state.legal_moves if move.label == label), None) if state else None
        # What follows a blind pick could depend on the card.
        if not state or not move or not move.typed_args or not all(card.name for card in move.cards):
            return None
        state = next_pick(state, label)
    return state


def _goes_on(before: State, after: State) -> bool:
    was, left = before.world.left_to_choose, after.world.left_to_choose
    if not (was and left and left[1] == was[1] - 1 and after.to_move == before.to_move):
        return False
    is_same = {move.action for move in after.legal_moves} - {"done"} <= {m.action for m in before.legal_moves}
    return is_same and all(isinstance(event, Chose | ScriptBegan) for event in _since(before, after))


def _tried(state: State, label: str) -> State | None:
    after = state.copy()
    with suppress(PlayError):  # perhaps from answers that nobody gave; the real ones will show any fault
        after.apply(label)
        return after
    return None


def _since(before: State, after: State) -> list[Event]:
    return after.world.events[len(before.world.events) :]


def _variables(state: State, seat: int) -> list[object]:
    sight = Sight(state.world, seat - 1)
    return [
        sight.variables("game", 0, None),
        *(sight.variables("player", p, p) for p in range(state.game.players)),
    ]
