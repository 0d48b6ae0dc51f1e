"""Plays games in which some cards are barred and others given. `kernel/matches/card_trials.py` has the rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import CancelledError
from threading import Event
from typing import NamedTuple

from gamedef.compiled.batches import NATIVE_EFFORT
from gamedef.compiled.engine import Engine
from gamedef.compiled.thinking import Plan, Workspace
from gamedef.compiled.totals import Key
from gamedef.kernel.matches import card_trials
from gamedef.kernel.matches.takings import Market
from gamedef.kernel.subset.primitives import Fault

EARLY_TAKINGS = card_trials.EARLY_TAKINGS
NO_GIFT = -1


class Handicap(NamedTuple):
    """One seat's, in kinds of card."""

    barred: Sequence[int] = ()
    gifts: Sequence[int] = ()
    """In place of its first takings, or `NO_GIFT`."""


class Deal(NamedTuple):
    number: int
    """Games with the same number are shuffled alike."""
    picks: Sequence[int]
    handicaps: Sequence[Handicap]


class Outcome(NamedTuple):
    """One seat's."""

    won: int
    """Its part of `WHOLE_WIN`."""
    taken: tuple[int, ...]
    """The kinds of its early takings."""
    given: int
    """A bit for each gift that could be made."""
    decisions: int
    """Those of all seats."""


class TrialTable:
    """For one thread. `arguments` has the card's for each choice that takes one, and `taken_by` each kind's choice."""

    def __init__(
        self,
        engine: Engine,
        seatings: Sequence[Sequence[Plan]],
        arguments: Mapping[int, int],
        taken_by: Mapping[int, int],
        stop: Event,
        counts_offers: bool = False,
    ) -> None:
        manifest, workspace = engine.manifest, Workspace(engine, seatings[0], stop)
        self._machine = machine = workspace.machine
        self._players, self._kinds, self._stop = manifest.players, len(manifest.kinds), stop
        self._cells, picks = machine.state(), machine.buffer(len(manifest.positions))
        self._table = card_trials.TrialSeats(workspace.bot, workspace.seatings(seatings), picks)
        self._market = machine.record(Market, len(manifest.choices) * self._kinds * counts_offers)
        for choice in range(len(manifest.choices)):
            self._market.card_argument[choice] = arguments.get(choice, -1)
        for kind in range(self._kinds):
            self._market.taken_by[kind] = taken_by.get(kind, -1)

    def play(self, deals: Sequence[Deal], seed: int, most_decisions: int) -> list[list[Outcome] | None]:
        """By game and seat. None for a game with a fault, as a card out of its place can cause."""
        queue, faulty = self._machine.record(card_trials.CardTrials, len(deals)), set()
        queue.seed, queue.most_decisions = seed, most_decisions
        queue.trials.set_columns(
            index=[deal.number for deal in deals],
            groups=[deal.picks for deal in deals],
            barred=[
                [cell for seat in deal.handicaps for cell in self._cells_of(seat.barred)] for deal in deals
            ],
            gifts=[[kind for seat in deal.handicaps for kind in _padded(seat.gifts)] for deal in deals],
        )
        effort = NATIVE_EFFORT if self._machine.name == "native" else 0
        while queue.next < len(deals):
            if self._stop.is_set():
                raise CancelledError
            try:
                self._machine.call("play_card_trials", self._cells, self._table, self._market, queue, effort)
            except Fault:
                faulty.add(queue.next)
                queue.next += 1
                queue.is_begun = False
        names = ("winners", "share", "takings", "taken", "given", "decisions")
        rows = zip(*(queue.trials.column(name, range(len(deals))) for name in names), strict=True)
        return [None if number in faulty else self._outcomes(*row) for number, row in enumerate(rows)]

    def offers(self) -> Counter[Key]:
        """Over the games so far, as in `("offered", choice, kind)`. The kernel's `Offers` says what each is."""
        offers = self._market.offers
        return Counter(
            {
                (name, *divmod(at, self._kinds)): count
                for name in ("beside", "offered", "taken")
                for at, count in enumerate(offers.column(name, range(len(offers))))
                if count
            }
        )

    def _cells_of(self, kinds: Sequence[int]) -> list[int]:
        cells = [0] * (self._kinds // card_trials.KINDS_IN_A_CELL + 1)
        for kind in kinds:
            cells[kind // card_trials.KINDS_IN_A_CELL] |= 1 << kind % card_trials.KINDS_IN_A_CELL
        return cells

    def _outcomes(
        self,
        winners: int,
        share: int,
        takings: Sequence[int],
        taken: tuple[int, ...],
        given: Sequence[int],
        decisions: int,
    ) -> list[Outcome]:
        return [
            Outcome(
                share * (winners >> seat & 1),
                taken[seat * EARLY_TAKINGS : seat * EARLY_TAKINGS + min(takings[seat], EARLY_TAKINGS)],
                given[seat],
                decisions,
            )
            for seat in range(self._players)
        ]


def _padded(gifts: Sequence[int]) -> list[int]:
    return [*gifts, *[NO_GIFT] * (EARLY_TAKINGS - len(gifts))]
