"""One table: who sits where, the games that they play, and what they agree on. It serves one thread at a time."""

from __future__ import annotations

import copy
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from msgspec.structs import asdict, replace

from gamedef.bots.plans import can_play_here
from gamedef.compiled.faults import PlayError
from gamedef.definitions.model import Definition
from gamedef.pipeline import saved_rules
from gamedef.runtime.game import Game, IllegalMove, State
from gamedef.runtime.seeds import secret_seed
from gamedef.server import lineup, seating
from gamedef.server import requests as ask
from gamedef.server.editions import Edition, Editions
from gamedef.server.guest_lists import CheckedList
from gamedef.server.match import Match
from gamedef.server.requests import Json, Refused
from gamedef.server.store import Chair, ClosedVote, GuestList, Handover, Proposal, Record, Store, Tryout
from gamedef.source.diagnostics import GameError, UsageError
from gamedef.source.render import render
from gamedef.table.saving import write_save
from gamedef.table.session import HUMAN, SMART, Session, check_seats
from gamedef.table.tryout import find_position

_log = logging.getLogger(__name__)


class Table:
    def __init__(self, record: Record, store: Store, editions: Editions) -> None:
        self.record, self._store, self._editions = record, store, editions
        self.match: Match | None = None
        self.edition: Edition | None = None
        self.fault: Exception | None = None
        """Why the game can't go on. It may name hidden cards."""

    def restore(self) -> None:
        """A game under way gets its rules from its save, and not from the files."""
        record = self.record
        try:
            if record.save is None:
                self.edition = self._edition_of(record.files.load(may_wait=True))
                return
            session = Session.resume(
                self._store.folder / record.save, backend=self._editions.backend, keep=False
            )
            self.edition = self._editions.of(session.game.definition)
            # A save has no art, so the files are better while they are the same.
            with suppress(GameError, UsageError):
                if (
                    saved_rules(definition := lineup.files_of(record, self._store).load())
                    == session.as_save().definition
                ):
                    self.edition = self._editions.of(definition)
            for seat, chair in enumerate(record.chairs, 1):
                session.reseat(seat, chair.player if can_play_here(chair.player) else session.seats[seat - 1])
            self.match = Match(session, record.early)
        except (GameError, UsageError, OSError) as error:
            self.break_down(error)

    @property
    def phase(self) -> str:
        if self.fault:
            return "broken"
        return "lobby" if not self.match else "over" if self.match.session.state.is_over else "playing"

    @property
    def game(self) -> Game | None:
        return self.match.session.game if self.match else self.edition.game if self.edition else None

    @property
    def save_path(self) -> str | None:
        return self.record.save and str(self._store.folder / self.record.save)

    @property
    def people(self) -> list[int]:
        return seating.people(self.record)

    @property
    def waiting_bot(self) -> tuple[int, str] | None:
        """The seat and the name of the bot that is to move."""
        seat = self.match.session.state.to_move if self.match and not self.fault else None
        player = self.record.chairs[seat - 1].player if seat else HUMAN
        return (seat, player) if seat and player != HUMAN else None

    @property
    def may_try_again(self) -> bool:
        """Whether a game under way may be set aside: it only tries a card, and is nobody else's."""
        return bool(self.record.tryout) and sum(bool(chair.token) for chair in self.record.chairs) <= 1

    def seat_of(self, token: str | None) -> int | None:
        seat = seating.owned_seat(self.record, token)
        return seat if seat in self.people else None

    def position(self, seat: int | None) -> str:
        """Made of nothing but what the seat did itself, and what everyone knows."""
        record = self.record
        own = (
            f".{record.chairs[seat - 1].retractions}.{self.match.count(seat)}" if seat and self.match else ""
        )
        return f"{record.game}.{record.undos}{own}"

    def decision(self, token: str | None) -> State | None:
        return self.match.decision(self._seat(token)) if self.match and not self.fault else None

    def can_undo(self, seat: int | None) -> bool:
        match = self.match
        return bool(seat and match and (match.submitted(seat) or match.session.undoable(seat)))

    def obey(self, request: ask.Request, token: str) -> Json:
        """Whatever it changes is on disk when it returns. If it raises, nothing has changed.

        To ask for what has just been done, as a double click does, is no mistake.
        """
        with self._all_or_nothing():
            match request:
                case ask.Sit():
                    seating.sit(self.record, token, request.name, request.seat, self.phase != "lobby")
                case ask.Stand():
                    self._require_phase(
                        "lobby", "The game has begun. Ask the host to give your seat to a bot."
                    )
                    self._vacate(self._seat(token))
                case ask.Vacate(seat=seat):
                    self._vacate(seat)
                case ask.Reclaim():
                    chair = self._chair(seating.owned_seat(self.record, token) or self._seat(token))
                    chair.wants_back = chair.player != HUMAN
                case ask.Pick(group=group):
                    self._pick(self._seat(token), group)
                case ask.Seat(seat=seat, player=player):
                    self._reseat(seat, player)
                case ask.Start() if self.phase != "playing" or self.may_try_again:
                    self._deal()
                case ask.Rematch() if self.phase != "playing":
                    self._want_rematch(self._seat(token))
                case ask.Move():
                    if request.position != self.position(self._seat(token)):
                        return {"made": False}
                    self._move(self._seat(token), request.label)
                case ask.Undo():
                    self._propose(self._seat(token))
                case ask.Keep():
                    self.record.laid_open = self.record.game
                case ask.Vote(agree=agree):
                    self._vote(self._seat(token), agree)
        return {"made": True} if isinstance(request, ask.Move) else {}

    def list_bringer(self, token: str) -> int:
        """The seat, if it may bring a deck list now."""
        seat = self._seat(token)
        if self.phase == "playing" or self.record.tryout:
            raise Refused("illegal", "The game has begun.")
        if not self.edition or not self.edition.definition.lists:
            raise Refused("illegal", "This game is not played with deck lists.")
        return seat

    def take_list(self, token: str, checked: CheckedList) -> None:
        with self._all_or_nothing():
            chair = self._chair(self.list_bringer(token))
            with _saving():
                chair.decklist = GuestList(checked.name, self._store.write_list(self.record, checked.file))
            if self.edition and lineup.picks_among_lists(self.edition.definition):
                chair.group = None

    def move_bot(self, label: str) -> None:
        with self._all_or_nothing():
            assert self.match
            self.match.move_bot(label)

    def break_down(self, error: Exception) -> None:
        self.fault = error
        _log.error("The table for %s has stopped.\n%s", self.record.title, explained(error))

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        before = self.record.copy(), copy.copy(self.match), self.edition, self.fault
        record, match = before[:2]
        if match:
            match.session = copy.copy(match.session)
        try:
            try:
                yield
            except PlayError as error:
                self.break_down(error)  # the move is saved, so that `replay` shows the fault
            self._write(record, match)
        except Exception:
            self.record, self.match, self.edition, self.fault = before
            raise

    def _write(self, old_record: Record, old_match: Match | None) -> None:
        """The save comes first: a record that is a step behind it, after a crash, still fits."""
        record, match = self.record, self.match
        record.phase = self.phase
        with _saving():
            if match and record.save:
                record.early, session = match.early, match.session
                old = old_match and (old_match.session.state, old_match.session.seats)
                if old != (session.state, session.seats):
                    if record.undos != old_record.undos:
                        self._store.write(record)  # or a move that was taken back could be repeated
                    write_save(self._store.folder / record.save, session.as_save(), is_private=True)
            if record != old_record:
                self._store.write(record)
        kept = {chair.decklist.path for chair in record.chairs if chair.decklist}
        for chair in old_record.chairs:
            if chair.decklist and chair.decklist.path not in kept:
                self._store.remove_list(record, chair.decklist.path)

    def _edition_of(self, definition: Definition) -> Edition:
        edition = self._editions.of(definition)
        check_seats(edition.game, [chair.player for chair in self.record.chairs])
        return edition

    def _seat(self, token: str | None) -> int:
        if seat := self.seat_of(token):
            return seat
        raise Refused("not-seated", "You have no seat at this table.")

    def _chair(self, seat: int) -> Chair:
        if seat > len(self.record.chairs):
            raise Refused("illegal", f"There is no seat {seat}.")
        return self.record.chairs[seat - 1]

    def _require_phase(self, phase: str, message: str) -> None:
        if self.phase != phase:
            raise Refused("illegal", message)

    def _pick(self, seat: int, group: str | None) -> None:
        if self.phase == "playing" or not self.edition:
            raise Refused("illegal", "The game has begun.")
        own, definition = self._chair(seat), self.edition.definition
        if group is not None:
            if group not in lineup.pickable(self.record, definition):
                raise Refused("illegal", f"`{group}` can't be picked here.")
            if any(chair.group == group for chair in self.record.chairs if chair is not own):
                raise Refused("illegal", f"{group} is taken.")
        own.group = group
        if own.decklist and lineup.picks_among_lists(definition):
            own.decklist.plays = group is None

    def _reseat(self, seat: int, player: str) -> None:
        """Its owner keeps it, and has it back when it next goes to a person."""
        chair = self._chair(seat)
        if self.game:
            check_seats(self.game, [player])
        chair.wants_back = False
        if player != chair.player:
            self._hand_over(seat, replace(chair, player=player, wants_rematch=False))

    def _vacate(self, seat: int) -> None:
        self._hand_over(seat, Chair(HUMAN, retractions=self._chair(seat).retractions))

    def _hand_over(self, seat: int, chair: Chair) -> None:
        record, match = self.record, self.match
        if chair.player == HUMAN and not chair.token and seating.is_laid_open(record):
            message = "A test has shown you this game's hidden cards, so nobody can sit down."
            raise Refused("illegal", message, "Open the seat when the game is over.")
        if match and (name := seating.name_at(record, seat)):
            record.handovers += (Handover(seat, name, len(match.moment(None).history)),)
        record.chairs[seat - 1] = replace(chair, retractions=chair.retractions + 1)
        self._close_vote("overtaken", seat)
        if match and not self.fault:
            match.reseat(seat, chair.player)

    def _want_rematch(self, seat: int) -> None:
        self._require_phase("over", "The game is not over.")
        self._chair(seat).wants_rematch = True
        if all(self._chair(each).wants_rematch for each in self.people):
            self._deal()

    def _deal(self) -> None:
        record = self.record
        for chair in record.chairs:
            chair.player = SMART if chair.player == HUMAN and not chair.token else chair.player
            chair.wants_rematch = False
        try:
            session = self._tried(record.tryout.card) if record.tryout else self._dealt()
            self.match, self.fault = Match(session), None
        except PlayError as error:
            raise GameError(*error.diagnostics) from None  # there is no game yet to break down
        record.game, record.undos, record.proposal, record.handovers = record.game + 1, 0, None, ()
        record.save, record.title = self._store.new_save(session.game.name), session.game.title

    def _dealt(self) -> Session:
        record = self.record
        self.edition = self._edition_of(lineup.loaded(record, self._store))
        lists = self.edition.definition.lists
        record.dealt_lists = (
            tuple(g.name for g in lists.seated[len(record.files.decklists) :]) if lists else ()
        )
        return Session(
            self.edition.game,
            [chair.player for chair in record.chairs],
            seed=secret_seed() if record.seed is None else record.seed,
            pick=lineup.picks(record, self.edition.definition),
            index=0 if record.seed is None else record.game,
        )

    def _tried(self, card: str) -> Session:
        """A person's chair goes to the seat that has the card."""
        record, chairs = self.record, self.record.chairs
        players = [chair.player for chair in chairs]
        found = find_position(card, asdict(record.files), players, (), record.seed, self._editions.backend)
        if self.people and found.seat not in self.people:
            own, other = self.people[0] - 1, found.seat - 1
            chairs[own], chairs[other] = chairs[other], chairs[own]
        self.edition = self._editions.of(found.game.definition)
        record.tryout = Tryout(card, found.seat, sum(m.seat == found.seat for m in found.moves), found.note)
        return found.session()

    def _move(self, seat: int, label: str) -> None:
        if not self.match or self.fault:
            raise IllegalMove("No game is under way.")
        # A move made in secret must not show by ending a vote.
        if self.match.is_open and self.match.session.pending == seat:
            self._close_vote("overtaken", seat)
        self.match.move(seat, label)

    def _propose(self, seat: int) -> None:
        if not self.match or not self.can_undo(seat):
            raise IllegalMove("You have made no move to take back.")
        if self.match.submitted(seat) and not self.fault:
            self._chair(seat).retractions += 1
            self.match.retract(seat)
        elif not self.record.proposal:
            self.record.proposal = Proposal(seat, self.match.played[seat], [])
            self._vote(seat, True)
        elif self.record.proposal.seat != seat:
            raise Refused("illegal", "A vote is open already.")

    def _vote(self, seat: int, agrees: bool) -> None:
        record, proposal = self.record, self.record.proposal
        if not proposal or not self.match:
            return
        proposal.agreed = sorted({*proposal.agreed, seat})
        if not agrees:
            self._close_vote("refused", seat)
        elif set(self.people) <= set(proposal.agreed):
            self.match.undo(proposal.seat, proposal.count)
            self._close_vote("allowed", seat)
            record.undos, self.fault = record.undos + 1, None
            moves = len(self.match.moment(None).history)
            record.handovers = tuple(replace(each, moves=min(each.moves, moves)) for each in record.handovers)
            for chair in record.chairs:
                chair.wants_rematch = False

    def _close_vote(self, outcome: Literal["allowed", "refused", "overtaken"], by: int) -> None:
        record = self.record
        if record.proposal:
            number = record.last_vote.number + 1 if record.last_vote else 1
            record.last_vote, record.proposal = ClosedVote(number, record.proposal.seat, outcome, by), None


@contextmanager
def _saving() -> Iterator[None]:
    try:
        yield
    except (GameError, UsageError, OSError) as error:
        _log.error("%s", explained(error))
        raise Refused("unsaved", "That could not be saved, so it was not done.", "Tell the host.") from None


def explained(error: Exception) -> str:
    if isinstance(error, GameError):
        return "\n".join(map(render, error.diagnostics))
    return str(error) or type(error).__name__
