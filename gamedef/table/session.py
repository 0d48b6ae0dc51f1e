"""One game with its players: who sits where, whose decision it is, and what can be taken back."""

from __future__ import annotations

import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from gamedef.bots.bot import Bot
from gamedef.bots.plans import can_play_here, without_league
from gamedef.bots.roster import bot_named
from gamedef.compiled.faults import PlayError
from gamedef.pipeline import saved_game, saved_rules
from gamedef.runtime.game import Backend, Game, IllegalMove, State, View
from gamedef.runtime.pieces import Move
from gamedef.runtime.saves import Save, replay
from gamedef.runtime.seat_events import has_learned
from gamedef.runtime.seeds import check_seed, secret_seed
from gamedef.runtime.stored_moves import StoredMove, stored_move
from gamedef.source.diagnostics import GameError, UsageError
from gamedef.table.catalogue import Catalogue
from gamedef.table.matching import Matcher, Reading
from gamedef.table.saving import Saver, check_target, read_save, stamp_of

HUMAN = "human"
SMART = "smart"
_KEPT_STATES = 32
"""An undo that reaches further back plays the game again, so that a long game takes little memory."""


class Session:
    """It never waits for a person: call `step` until it is false, then `submit` the `pending` seat's move.

    A shallow copy is a snapshot, which later moves leave as it was.
    """

    def __init__(
        self,
        game: Game,
        seats: Sequence[str] = (),
        *,
        seed: int | None = None,
        pick: Sequence[str | None] = (),
        index: int = 0,
        save_to: str | Path | None = None,
        moves: Sequence[StoredMove] = (),
    ) -> None:
        """Without `seats`, a human plays seat 1 against smart bots. The game goes on from the `moves`."""
        seats = check_seats(game, seats or [HUMAN, *[SMART] * (game.players - 1)])
        seed = secret_seed() if seed is None and HUMAN in seats else check_seed(seed)
        game.picks(pick)
        names, index = tuple(name or "" for name in pick), check_seed(index, "the index of a game")
        save = Save(seed, index, names, seats, False, tuple(moves), saved_rules(game.definition))
        self._open(game, save, save_to)

    @classmethod
    def resume(
        cls,
        path: str | Path,
        *,
        seats: Sequence[str] = (),
        stand_in: str = HUMAN,
        save_to: str | Path | None = None,
        backend: Backend = "auto",
        keep: bool = True,
    ) -> Session:
        """`stand_in` takes the humans' seats. A game with humans in it goes on being saved to `path`, if `keep`."""
        stamp, save, session = stamp_of(path), read_save(path), cls.__new__(cls)
        game = saved_game(save.definition, backend)
        absent = [] if seats else [name for name in save.seats if not can_play_here(name)]
        stand_ins = {HUMAN: stand_in} | dict.fromkeys(absent, "search")
        seats = check_seats(game, seats) if seats else [stand_ins.get(name, name) for name in save.seats]
        session._open(game, save, save_to or (path if keep and HUMAN in seats else None), tuple(seats))
        session._saver.owns(path, save, stamp)
        if absent:
            session.notices.append(f"`search` stands in for `{absent[0]}`, which needs native code.")
        return session

    def _open(self, game: Game, save: Save, save_to: str | Path | None, seats: tuple[str, ...] = ()) -> None:
        if save_to is not None:
            check_target(save_to)
        self.game, self.seats, self.peeked, self._save = game, seats or save.seats, save.peeked, save
        self.notices: list[str] = []
        """What the people should be told about their files. It only grows."""
        self._saver = Saver(game.name, save_to, self.notices.append)
        self._bots: dict[str, Bot] = {}
        self._seated = [self.bot(name) for name in self.seats if name != HUMAN]
        self._preparing: threading.Thread | None = None
        humans = self.humans
        self._decisions = tuple(number for number, move in enumerate(save.moves) if move.seat in humans)
        """The numbers of the moves that can be taken back, from 0."""
        self._earlier: dict[int, State] = {}
        """The game before each of the last few."""
        self.state = self._replayed(len(save.moves))
        """With nothing hidden: for the host, and not for a player."""
        self.position = _new_position()
        """Changes with every move and undo, and says nothing else."""

    def bot(self, name: str) -> Bot:
        """The session's own bot of this name."""
        if name not in self._bots:
            seated = without_league(self.game, name) if self.humans else name
            self._bots[name] = bot_named(self.game, seated, self._save.seed)
        return self._bots[name]

    def _replayed(self, moves: int) -> State:
        """The game after so many moves. The last decisions on the way are kept."""
        wanted, earlier = set([n for n in self._decisions if n < moves][-_KEPT_STATES:]), {}
        for number, state in enumerate(islice(replay(self._save, self.game), moves + 1)):
            if number in wanted:
                earlier[number] = state.copy()
        self._earlier = earlier
        return state

    @property
    def humans(self) -> tuple[int, ...]:
        return tuple(seat for seat, name in enumerate(self.seats, 1) if name == HUMAN)

    @property
    def pending(self) -> int | None:
        """The human's seat that the game is waiting for."""
        return self.state.to_move if self.state.to_move in self.humans else None

    @property
    def path(self) -> Path | None:
        """The file that is kept up to date."""
        return self._saver.path

    def view(self, seat: int) -> View:
        return self.state.view(self.game.check_seat(seat))

    def submit(self, seat: int, move: Move | str, position: str | None = None) -> bool:
        """Makes the seat's move, and saves a human's. Does nothing, and is false, if `position` has passed."""
        if position not in (None, self.position):
            return False
        self._require_turn(seat)
        before = self.state
        move = before.find_move(str(move))
        # On a copy, so that Ctrl-C never finds the game halfway through a move.
        after, save = before.copy(), replace(self._save, moves=(*self._save.moves, stored_move(before, move)))
        try:
            after.apply(move)
        except PlayError:
            self.state, self._save, self.position = (
                after,
                save,
                _new_position(),
            )  # so that a save shows the fault
            raise
        self.state, self._save, self.position = after, save, _new_position()
        if seat in self.humans:
            number = len(before.history)
            self._decisions = (*self._decisions, number)
            self._earlier = dict([*self._earlier.items(), (number, before)][-_KEPT_STATES:])
        if seat in self.humans or (self.humans and after.is_over):
            self._autosave()
        return True

    def step(self) -> bool:
        """Makes one bot's move. If a human is to move, or the game is over, it saves and is false."""
        seat = self.state.to_move
        if seat is None or seat in self.humans:
            self._autosave()
            return False
        return self.submit(seat, self.bot(self.seats[seat - 1]).choose(self.view(seat)))

    def reseat(self, seat: int, name: str) -> None:
        """Gives a seat to `human` or to a bot, from the next move on."""
        seats = list(self.seats)
        seats[self.game.check_seat(seat) - 1] = name
        self.seats = check_seats(self.game, seats)
        self._autosave()

    def prepare_bots(self) -> None:
        """Compiles the bots in another thread, while a human thinks."""

        def prepare() -> None:
            # Whatever goes wrong here does so again, in the open, at the bot's move.
            with suppress(Exception):
                for bot in self._seated:
                    bot.prepare(self.game)

        if self._preparing is None:
            self._preparing = threading.Thread(target=prepare)
            self._preparing.start()

    def wait_for_bots(self) -> None:
        if self._preparing:
            self._preparing.join()

    def hint(self, seat: int) -> list[Move]:
        """The moves as the smart bot ranks them from this seat, best first."""
        self._require_turn(seat)
        return [move for move, _ in self.bot(SMART).rank(self.view(seat))]

    def read(self, seat: int, text: str) -> Reading:
        """The moves that loosely typed words could mean, and the forbidden ones that fit as well."""
        view = self.view(seat)
        return Matcher(view, Catalogue(view)).read(text, view.moves)

    def undo(self, seat: int) -> tuple[str, bool]:
        """Goes back to this human's last decision. Gives the move made there, and whether that was peeking."""
        own = self._decisions_of(self.game.check_seat(seat))
        if not own:
            raise IllegalMove("You have made no move to take back.")
        number, after = own[-1], self.state
        before = self._earlier.get(number) or self._replayed(number)
        learned = any(has_learned(human - 1, before.world, after.world) for human in self.humans)
        self.peeked |= learned
        save = replace(self._save, moves=self._save.moves[:number])
        self.state, self._save, self.position = before, save, _new_position()
        self._decisions = tuple(each for each in self._decisions if each < number)
        self._earlier = {each: state for each, state in self._earlier.items() if each < number}
        self._autosave()
        return after.history[number][1], learned

    def undoable(self, seat: int) -> int:
        """How many of this seat's moves can be taken back."""
        return len(self._decisions_of(seat))

    def limit_undo(self, moves: int) -> None:
        """Leaves only each seat's last few moves to be taken back."""
        kept = (self._decisions_of(seat)[-moves:] for seat in range(1, self.game.players + 1))
        self._decisions = tuple(sorted(number for own in kept for number in own))
        self._earlier = {each: state for each, state in self._earlier.items() if each in self._decisions}

    def _decisions_of(self, seat: int) -> list[int]:
        return [number for number in self._decisions if self._save.moves[number].seat == seat]

    def as_save(self) -> Save:
        return replace(self._save, seats=self.seats, peeked=self.peeked)

    def save(self, path: str | Path | None = None) -> Path:
        """To `path`, once. Without one: to the game's own file, or else to a new one that becomes its own."""
        save = self.as_save()
        return self._saver.write_somewhere(save) if path is None else self._saver.write(Path(path), save)

    def _autosave(self) -> None:
        try:
            if self.path:
                self.save(self.path)
        except GameError as error:
            self.notices.append(error.diagnostics[0].message)

    def _require_turn(self, seat: int) -> None:
        if self.game.check_seat(seat) != self.state.to_move:
            raise IllegalMove(
                "The game is over." if self.state.is_over else f"It is not seat {seat}'s decision."
            )


def check_seats(game: Game, names: Sequence[str]) -> tuple[str, ...]:
    """A name for every seat. One name fills them all."""
    names = (names,) if isinstance(names, str) else tuple(names)
    if len(names) not in (1, game.players):
        hint = f"Name one player, or all {game.players}; or change the size of the table, as with --players."
        raise UsageError(f"{len(names)} players are named for {game.players} seats.", hint)
    for name in names:
        if not isinstance(name, str):
            hint = (
                "A save keeps each seat by name. Seat a bot of your own as `human`, and `submit` its moves."
            )
            raise UsageError(f"A seat takes `human` or a bot's name, not a {type(name).__name__}.", hint)
        if name != HUMAN:
            bot_named(game, name)
    return names * (game.players // len(names))


def _new_position() -> str:
    """Random, since anything made from the moves could be tried against the secret ones."""
    return os.urandom(8).hex()
