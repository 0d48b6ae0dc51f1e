"""One game among people on different screens: who may move now, and which moment each of them is shown.

The rules ask one seat at a time, and whom they ask can be a secret. So:

- While it is a secret who is asked, or whether anyone is, the others stay at the last open moment.
- In a `together choose`, each chooser answers on a copy of the game. The answers are kept, and played in the
  rules' order once every person has finished, so that nothing shows who is asked or who is slow.
- Where a `secretly choose` goes round the table, a seat may answer early in the same way. Its answer is played
  when its turn comes, or dropped if it has learned something meanwhile.
"""

from __future__ import annotations

from collections import Counter

from msgspec import Struct

from gamedef.compiled.manifest import Place
from gamedef.runtime.game import IllegalMove, State
from gamedef.runtime.saves import replay
from gamedef.runtime.stored_moves import StoredMove, find_stored, stored_move
from gamedef.server import ahead
from gamedef.table.session import Session

UNDO_DEPTH = 8


class Answer(Struct, frozen=True):
    move: StoredMove
    label: str
    """Only for showing to the seat that gave it."""


Early = dict[int, dict[int, Answer]]
"""By seat, the answers that wait to be played, each under its number among that seat's moves."""


class Match:
    """Its attributes are replaced and never changed, so that a shallow copy is a snapshot."""

    def __init__(self, session: Session, early: Early | None = None) -> None:
        self.session, self.early = session, early or {}
        self._choosers: dict[int, State | None] = {}
        """Each person who is asked in a simultaneous choice, with their next decision until they have finished."""
        self._restart()

    def moment(self, seat: int | None) -> State:
        """What this seat, or a spectator, is shown."""
        return self._aside.get(seat, self._open)

    def decision(self, seat: int | None) -> State | None:
        """The game in which this seat has a move to make, if it has one."""
        if seat not in self.session.humans:
            return None
        if self.is_together or seat in self._choosers:
            return self._choosers.get(seat)
        return self.session.state if self.session.state.to_move == seat else None

    def waiting_for(self, seat: int | None) -> int | None:
        """Who is deciding at the moment that this seat is shown, unless that is a secret from it."""
        moment = self.moment(seat)
        if moment.world.is_together:
            return None
        # A game that opens with a secret question has no earlier moment to show.
        return (
            None if not moment.history and moment.to_move != seat and _is_secret(moment) else moment.to_move
        )

    def is_held(self, seat: int | None) -> bool:
        """Whether the seat must be told nothing new, because another is being asked in secret."""
        return self._is_secret and seat not in (self.session.state.to_move, *self._choosers)

    @property
    def is_open(self) -> bool:
        """Whether everyone knows who is deciding."""
        return not (self._is_secret or self.is_together)

    def is_simultaneous(self, seat: int | None) -> bool:
        return self.moment(seat).world.is_together or seat in self._choosers

    def submitted(self, seat: int) -> list[str]:
        """The seat's answers in the simultaneous choice that is open."""
        return [answer.label for answer in self._waiting(seat)]

    def _waiting(self, seat: int) -> list[Answer]:
        return [answer for number, answer in self.early.get(seat, {}).items() if number >= self.played[seat]]

    def count(self, seat: int) -> int:
        """Of the seat's own moves, which is all that it may count."""
        return self.played[seat] + len(self.submitted(seat))

    def move(self, seat: int, label: str) -> None:
        """A person's."""
        decision = self.decision(seat)
        if decision is None:
            raise IllegalMove("It is not your decision.")
        move = decision.find_move(label)
        if seat in self._choosers:
            answer = Answer(stored_move(decision, move), move.label)
            self.early = {**self.early, seat: {**self.early.get(seat, {}), self.count(seat): answer}}
            self._choosers = {**self._choosers, seat: ahead.next_pick(decision, move.label)}
        else:
            self._play(move.label)
        self._play_early()

    def move_bot(self, label: str) -> None:
        self._play(label)
        self._play_early()

    def reseat(self, seat: int, player: str) -> None:
        self.session.reseat(seat, player)
        self.retract(seat)

    def retract(self, seat: int) -> None:
        """Drops answers that nobody has seen."""
        self.early = {other: answers for other, answers in self.early.items() if other != seat}
        self._ask_choosers()
        self._play_early()

    def undo(self, seat: int, count: int) -> None:
        """Goes back to before the seat's move with this number, or as near as it can."""
        for _ in range(min(self.played[seat] - count + 1, self.session.undoable(seat))):
            self.session.undo(seat)
        self.early = {}
        self._restart()

    def _restart(self) -> None:
        self.played = Counter(seat for seat, _ in self.session.state.history)
        self._aside: dict[int | None, State] = {}
        self._open = self.session.state
        """The game at the last moment that everyone may know of."""
        if _is_secret(self._open):
            for state in replay(self.session.as_save(), self.session.game):
                if not state.history or not _is_secret(state):
                    self._open = state.copy()
        self._settle()
        self._play_early()

    def _play(self, label: str) -> None:
        before = self.session.state
        assert before.to_move
        self.session.submit(before.to_move, label)
        self.session.limit_undo(UNDO_DEPTH)
        self.played = self.played + Counter([before.to_move])
        after = self.session.state
        if self.is_together and not ahead.all_chose(before, after):
            return
        goes_round = self.early and self._place and ahead.secret_place(after) == self._place
        self.early = {
            seat: answers
            for seat, answers in self.early.items()
            if goes_round
            and self.submitted(seat)
            and (seat == before.to_move or not ahead.has_news(before, after, seat))
        }
        self._settle()

    def _settle(self) -> None:
        state = self.session.state
        self.is_together: bool = state.world.is_together
        self._is_secret: bool = _is_secret(state)
        self._place: Place | None = None if self._is_secret else ahead.secret_place(state)
        self._ask_choosers()
        if self._is_secret:
            self._aside = self._aside | dict.fromkeys([state.to_move, *self._choosers], state)
        else:
            self._open, self._aside = state, {}

    def _ask_choosers(self) -> None:
        state, humans, self._choosers = self.session.state, self.session.humans, {}
        asked = ahead.asked_together(state) if self.is_together else {}
        for seat in humans:
            own = asked.get(seat)
            if self._place and seat != state.to_move:
                own = ahead.asked_later(state, seat, self._place)
            if own:
                for answer in self._waiting(seat):
                    move = own and find_stored(own, answer.move)
                    own = ahead.next_pick(own, move.label) if own and move else None
                self._choosers[seat] = own

    def _play_early(self) -> None:
        while (seat := self.session.pending) and not (self.is_together and any(self._choosers.values())):
            answers = self._waiting(seat)
            if not answers and not self.is_together:
                return
            if not answers or not (move := find_stored(self.session.state, answers[0].move)):
                self.retract(seat)  # the copy offered something else, so the seat is asked again
                return
            self._play(move.label)


def _is_secret(state: State) -> bool:
    return bool(state.world.unaware)
