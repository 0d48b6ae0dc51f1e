"""One game in progress."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from gamedef.backends.machine import Cells, Machine
from gamedef.kernel import constants as k
from gamedef.kernel.subset import Fault
from gamedef.language.names import fold
from gamedef.runtime import faults
from gamedef.runtime.events import Chose, Event, Said, read_events
from gamedef.runtime.labels import in_order, make_moves
from gamedef.runtime.narration import Line, Narrator
from gamedef.runtime.table import Table
from gamedef.runtime.view import Looker, Move, Refusal, View
from gamedef.source.diagnostics import UsageError, suggest

if TYPE_CHECKING:
    from gamedef.runtime.game import Game

EXPORTS = (
    "deal",
    "advance",
    "apply",
    "luck",
    "label_move",
    "ask",
    "judge",
    "score_of",
    "sample_with_knowledge",
)
"""The kernel functions that a `State` calls."""


class IllegalMove(UsageError):
    """The move is not on offer. The game is as it was."""


class State:
    """Made by `Game.start`. Whatever runs the rules may raise `PlayError`."""

    def __init__(self, game: Game, machine: Machine, cells: Cells, seed: int, index: int = 0) -> None:
        self.game, self.seed, self.index = game, seed, index
        self.history: list[tuple[int, str]] = []
        """The seat and label of each move so far."""
        self._table = Table(machine, cells)
        self._events: list[Event] = []
        self._moves: tuple[Move, ...] | None = None

    @property
    def to_move(self) -> int | None:
        """The seat that must decide; None once the game is over."""
        return self._table.cell("WHO") + 1 if self._table.cell("STATUS") == k.WAITING else None

    @property
    def is_over(self) -> bool:
        return self.to_move is None

    @property
    def is_unfinished(self) -> bool:
        """Whether it was stopped at its limit of decisions. Nobody wins such a game."""
        return self._table.cell("STATUS") == k.UNFINISHED

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        if self._moves is None:
            count = self._table.cell("MOVE_COUNT") if self.to_move else 0
            events = self._ask(*(("label_move", index) for index in range(count)))
            offered = [event for event in events if isinstance(event, Chose)]
            looker = Looker(self._table, self._table.cell("WHO"))
            self._moves = in_order(looker, offered, make_moves(looker, offered))
        return self._moves

    def find_move(self, label: str) -> Move:
        """The legal move with this label, in any case. A name that several cards share means the seat's own.

        Words may be left out of the label, so long as only one move is meant.
        """
        seat = self.to_move
        if seat is None:
            raise IllegalMove("The game is over.")
        own = {group.name for group in self._table.groups_of(seat - 1)}
        for fits in (_is_label, _is_alias, _is_shortened):
            close = [move for move in self.legal_moves if fits(label, move)]
            close = [
                move for move in close if move.cards and all(c.group in own for c in move.cards)
            ] or close
            if len(close) == 1:
                return close[0]
            if close:
                raise IllegalMove(f"`{label}` could be several moves.", f"Say which: {_some(close)}")
            if fits is not _is_label and (refused := [r for r in self.refusals() if fits(label, r.move)]):
                raise IllegalMove(f"Seat {seat} can't {label}.", refused[0].why)
        hint = suggest(label, map(str, self.legal_moves), f"The moves are: {_some(self.legal_moves)}")
        raise IllegalMove(f"Seat {seat} has no move `{label}`.", hint)

    def apply(self, move: Move | str) -> None:
        """Makes a move, given as itself or by its label. Raises `IllegalMove` if it isn't legal."""
        chosen = (
            move
            if isinstance(move, Move) and any(move is m for m in self.legal_moves)
            else self.find_move(str(move))
        )
        self.history.append((self._table.cell("WHO") + 1, chosen.label))
        self._run("apply", chosen.index)

    def copy(self) -> State:
        table = self._table
        copy = State(self.game, table.machine, table.machine.copy(table.cells), self.seed, self.index)
        copy.history, copy._events, copy._moves = list(self.history), list(self._events), self._moves
        return copy

    def view(self, seat: int | None) -> View:
        """What this seat knows now; with None, everything. Later moves don't change it."""
        if seat is not None and not 1 <= seat <= self.game.players:
            raise UsageError(f"There is no seat {seat}.", f"Seats run from 1 to {self.game.players}.")
        deciding = self.to_move is not None and seat in (None, self.to_move)
        moves = self.legal_moves if deciding else ()
        frozen = self.copy()
        table, players = frozen._table, range(self.game.players)
        looker = Looker(table, None if seat is None else seat - 1)
        turn, most = table.cell("TURN"), table.cell("MOST_LEFT")
        return View(
            seat,
            self.to_move,
            turn + 1 if turn >= 0 and self.to_move else None,
            looker.zones(),
            {
                None if p is None else p + 1: tuple(group.name for group in table.groups_of(p))
                for p in (None, *players)
            },
            {
                None: looker.variables("game", 0, None),
                **{p + 1: looker.variables("player", p, p) for p in players},
            },
            moves,
            (table.cell("FEWEST_LEFT"), most) if deciding and most else None,
            self.game,
            table.machine.call("luck", table.cells) if deciding else 0,
            partial(frozen.log, seat),
            frozen.refusals if deciding else tuple,
            partial(frozen._sample, seat),
            table,
        )

    def log(self, seat: int | None = None) -> tuple[Line, ...]:
        """The game so far as this seat saw it; with None, with nothing hidden."""
        return tuple(Narrator(self._table, None if seat is None else seat - 1).lines(self._events))

    def refusals(self) -> tuple[Refusal, ...]:
        point, program = self._table.cell("POINT"), self._table.lowered.program
        if self.to_move is None or point < 0:
            return ()
        player = self.to_move - 1
        told = self._ask(("ask", len(program.checks) + len(program.questions) + point, player))
        whys = {
            why for actions in self._table.lowered.points for action in actions for _, why in action.rules
        }
        refused = [event for event in told if isinstance(event, Chose)]
        reasons = [event for event in told if isinstance(event, Said) and event.template in whys]
        looker, narrator = Looker(self._table, player), Narrator(self._table, player)
        moves = in_order(looker, refused, make_moves(looker, refused))
        return tuple(Refusal(move, narrator.say(reasons[move.index])) for move in moves)

    def scores(self) -> tuple[int, ...]:
        """By seat, as the game stands."""
        table = self._judged()[0]
        return tuple(table.cell("SCORES", player) for player in range(self.game.players))

    def winners(self) -> tuple[int, ...]:
        """The seats that share the win; none until the game has ended by its rules."""
        winners = self._judged()[1] if self._table.cell("STATUS") == k.OVER else 0
        return tuple(player + 1 for player in range(self.game.players) if winners >> player & 1)

    def explain_score(self, seat: int) -> tuple[str, ...]:
        """What made this seat's score. It may name hidden cards, so show it once the game is over."""
        narrator = Narrator(self._table, None)
        return tuple(
            narrator.say(event) for event in self._ask(("score_of", seat - 1)) if isinstance(event, Said)
        )

    def _run(self, function: str, *args: object) -> int:
        told: list[int] = []
        table, self._moves = self._table, None
        try:
            return table.machine.listen(told, function, table.cells, *args)
        except Fault as fault:
            raise faults.explain(table.lowered, fault, table.cells, self.seed, self.index) from None
        finally:
            self._events += read_events(table.lowered, told)

    def _scratch(self) -> State:
        """Questions are put to a copy, so that asking can never change the game."""
        machine = self._table.machine
        return State(self.game, machine, machine.copy(self._table.cells), self.seed, self.index)

    def _ask(self, *calls: Sequence[object]) -> list[Event]:
        scratch = self._scratch()
        for function, *args in calls:
            scratch._run(str(function), *args)
        return scratch._events

    def _judged(self) -> tuple[Table, int]:
        scratch = self._scratch()
        return scratch._table, scratch._run("judge")

    def _sample(self, seat: int | None, seed: int) -> State:
        if seat is None:
            return self.copy()
        machine = self._table.machine
        world = State(self.game, machine, machine.state(), seed)
        world._run("sample_with_knowledge", self._scratch()._table.cells, seat - 1, seed % 2**63)
        world._events.clear()
        return world


def _is_label(text: str, move: Move) -> bool:
    return fold(text) == fold(move.label)


def _is_alias(text: str, move: Move) -> bool:
    return fold(text) in map(fold, (move.label, *move.aliases))


def _is_shortened(text: str, move: Move) -> bool:
    wanted, words = (re.findall(r"-?\w+", fold(each)) for each in (text, move.label))
    remaining = iter(words)
    return bool(wanted) and all(word in remaining for word in wanted)


def _some(moves: Sequence[Move]) -> str:
    return ", ".join(map(str, moves[:12])) + (", ..." if moves[12:] else ".")
