"""One table: who sits where, the games that they play, and what they agree on. It serves one thread at a time."""

from __future__ import annotations

import copy
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from gamedef.bots.plans import can_play_here
from gamedef.compiled.faults import PlayError
from gamedef.pipeline import saved_rules
from gamedef.runtime.game import Game, IllegalMove, State
from gamedef.runtime.seeds import secret_seed
from gamedef.server import requests as ask
from gamedef.server.editions import Edition, Editions
from gamedef.server.match import Match
from gamedef.server.requests import Json, Refused
from gamedef.server.store import Chair, Proposal, Record, Store, is_same
from gamedef.source.characters import UNSAFE
from gamedef.source.diagnostics import GameError, UsageError
from gamedef.source.render import render
from gamedef.table.picking import picked_family, with_picks
from gamedef.table.saving import write_save
from gamedef.table.session import HUMAN, SMART, Session, check_seats

MAX_NAME = 24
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
                self.edition = self._load()
                return
            session = Session.resume(
                self._store.folder / record.save, backend=self._editions.backend, keep=False
            )
            self.edition = self._editions.of(session.game.definition)
            # A save has no art, so the files are better while they are the same.
            with suppress(GameError, UsageError):
                if saved_rules(definition := record.files.load()) == session.as_save().definition:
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
        return [seat for seat, chair in enumerate(self.record.chairs, 1) if chair.token]

    @property
    def waiting_bot(self) -> tuple[int, str] | None:
        """The seat and the name of the bot that is to move."""
        seat = self.match.session.state.to_move if self.match and not self.fault else None
        player = self.record.chairs[seat - 1].player if seat else HUMAN
        return (seat, player) if seat and player != HUMAN else None

    def seat_of(self, token: str | None) -> int | None:
        return next(
            (seat for seat in self.people if is_same(token, self.record.chairs[seat - 1].token)), None
        )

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
        """Whatever it changes is on disk when it returns. If it raises, nothing has changed."""
        with self._all_or_nothing():
            match request:
                case ask.Sit():
                    self._sit(request, token)
                case ask.Stand():
                    self._require_phase(
                        "lobby", "The game has begun. Ask the host to give your seat to a bot."
                    )
                    self.record.chairs[self._seat(token) - 1] = Chair(HUMAN)
                case ask.Pick(group=group):
                    self._pick(self._seat(token), group)
                case ask.Seat(seat=seat, player=player):
                    self._reseat(seat, player)
                case ask.Start():
                    self._deal()
                case ask.Rematch():
                    self._want_rematch(self._seat(token))
                case ask.Move():
                    if request.position != self.position(self._seat(token)):
                        return {"made": False}
                    self._move(self._seat(token), request.label)
                case ask.Undo():
                    self._propose(self._seat(token))
                case ask.Vote(agree=agree):
                    self._vote(self._seat(token), agree)
        return {"made": True} if isinstance(request, ask.Move) else {}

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
        try:
            if match and record.save:
                record.early, session = match.early, match.session
                old = old_match and (old_match.session.state, old_match.session.seats)
                if old != (session.state, session.seats):
                    if record.undos != old_record.undos:
                        self._store.write(record)  # or a move that was taken back could be repeated
                    write_save(self._store.folder / record.save, session.as_save(), is_private=True)
            if record != old_record:
                self._store.write(record)
        except (GameError, UsageError, OSError) as error:
            _log.error("%s", explained(error))
            raise Refused(
                "unsaved", "That could not be saved, so it was not done.", "Tell the host."
            ) from None

    def _load(self) -> Edition:
        edition = self._editions.of(self.record.files.load())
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

    def _sit(self, request: ask.Sit, token: str) -> None:
        chairs, own, name = self.record.chairs, self.seat_of(token), " ".join(request.name.split())
        if not 1 <= len(name) <= MAX_NAME or UNSAFE.search(name):
            raise Refused("illegal", f"A name has from 1 to {MAX_NAME} ordinary characters.")
        if any(name.casefold() == (c.name or "").casefold() for at, c in enumerate(chairs, 1) if at != own):
            raise Refused("illegal", f"Someone here is called {name} already.")
        free = [seat for seat, chair in enumerate(chairs, 1) if chair.player == HUMAN and not chair.token]
        seat = request.seat or own or next(iter(free), None)
        if seat is None or (seat != own and seat not in free):
            raise Refused(
                "illegal", "That seat is not free." if seat else "Every seat is taken.", "You can watch."
            )
        if own and seat != own:
            self._require_phase("lobby", "You can't change seats once the game has begun.")
            chairs[own - 1], chairs[seat - 1] = chairs[seat - 1], chairs[own - 1]
        chairs[seat - 1].name, chairs[seat - 1].token = name, token

    def _pick(self, seat: int, group: str | None) -> None:
        if self.phase == "playing":
            raise Refused("illegal", "The game has begun.")
        if group is not None:
            if group not in self._pickable():
                raise Refused("illegal", f"`{group}` can't be picked here.")
            if any(chair.group == group for chair in self.record.chairs if chair is not self._chair(seat)):
                raise Refused("illegal", f"{group} is taken.")
        self._chair(seat).group = group

    def _pickable(self) -> list[str]:
        family = self.edition and picked_family(self.edition.definition)
        return [group.name for group in family.pool] if family else []

    def _reseat(self, seat: int, player: str) -> None:
        chair = self._chair(seat)
        if self.game:
            check_seats(self.game, [player])
        self.record.chairs[seat - 1] = Chair(player, group=chair.group, retractions=chair.retractions + 1)
        self.record.proposal = None
        if self.match and not self.fault:
            self.match.reseat(seat, player)

    def _want_rematch(self, seat: int) -> None:
        self._require_phase("over", "The game is not over.")
        self._chair(seat).wants_rematch = True
        if all(self._chair(each).wants_rematch for each in self.people):
            self._deal()

    def _deal(self) -> None:
        if self.phase == "playing":
            raise Refused("illegal", "A game is under way.")
        record = self.record
        for chair in record.chairs:
            chair.player = SMART if chair.player == HUMAN and not chair.token else chair.player
            chair.wants_rematch = False
        self.edition = self._load()
        pickable = self._pickable()
        chosen = [chair.group if chair.group in pickable else None for chair in record.chairs]
        try:
            session = Session(
                self.edition.game,
                [chair.player for chair in record.chairs],
                seed=secret_seed() if record.seed is None else record.seed,
                pick=with_picks(self.edition.definition, record.pick, chosen),
                index=0 if record.seed is None else record.game,
            )
            self.match, self.fault = Match(session), None
        except PlayError as error:
            raise GameError(*error.diagnostics) from None  # there is no game yet to break down
        record.game, record.undos, record.proposal = record.game + 1, 0, None
        record.save, record.title = self._store.new_save(session.game.name), session.game.title

    def _move(self, seat: int, label: str) -> None:
        if not self.match or self.fault:
            raise IllegalMove("No game is under way.")
        # A move made in secret must not show by ending a vote.
        if self.match.is_open and self.match.session.pending == seat:
            self.record.proposal = None
        self.match.move(seat, label)

    def _propose(self, seat: int) -> None:
        if not self.match or not self.can_undo(seat):
            raise IllegalMove("You have made no move to take back.")
        if self.match.submitted(seat) and not self.fault:
            self._chair(seat).retractions += 1
            self.match.retract(seat)
        elif self.record.proposal:
            raise Refused("illegal", "A vote is open already.")
        else:
            self.record.proposal = Proposal(seat, self.match.played[seat], [])
            self._vote(seat, True)

    def _vote(self, seat: int, agrees: bool) -> None:
        record, proposal = self.record, self.record.proposal
        if not proposal or not self.match:
            raise Refused("illegal", "There is nothing to vote on.")
        proposal.agreed = sorted({*proposal.agreed, seat})
        if not agrees:
            record.proposal = None
        elif set(self.people) <= set(proposal.agreed):
            self.match.undo(proposal.seat, proposal.count)
            record.proposal, record.undos, self.fault = None, record.undos + 1, None
            for chair in record.chairs:
                chair.wants_rematch = False


def explained(error: Exception) -> str:
    if isinstance(error, GameError):
        return "\n".join(map(render, error.diagnostics))
    return str(error) or type(error).__name__
