"""Plays games in which some cards are barred and others given. `kernel/matches/card_trials.py` has the rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from threading import Event
from typing import NamedTuple

from gamedef.compiled.batches import Matches, Order, Record
from gamedef.compiled.engine import Engine
from gamedef.compiled.faults import PlayError
from gamedef.compiled.thinking import Plan
from gamedef.compiled.totals import Key
from gamedef.kernel.matches import card_trials
from gamedef.kernel.matches.takings import Market

EARLY_TAKINGS = card_trials.EARLY_TAKINGS
NO_GIFT = -1


class Handicap(NamedTuple):
    """One seat's, in kinds of card."""

    barred: Sequence[int] = ()
    gifts: Sequence[int] = ()
    """In place of its first takings, or `NO_GIFT`."""


class Deal(NamedTuple):
    number: int
    """Games with the same number are shuffled alike, and have the same picks."""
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


class TrialTable(Matches):
    """`arguments` has the card's for each choice that takes one, and `taken_by` each kind's choice."""

    def __init__(
        self,
        engine: Engine,
        seatings: Sequence[Sequence[Plan]],
        arguments: Mapping[int, int],
        taken_by: Mapping[int, int],
        seed: int,
        stop: Event,
        counts_offers: bool = False,
    ) -> None:
        self._dealt: dict[int, Sequence[int]] = {}
        super().__init__(engine, seatings, self._dealt.__getitem__, seed, stop)
        choices, self._kinds = len(engine.manifest.choices), len(engine.manifest.kinds)
        self._table.market = market = self._machine.record(Market, choices * self._kinds * counts_offers)
        for choice in range(choices):
            market.card_argument[choice] = arguments.get(choice, -1)
        for kind in range(self._kinds):
            market.taken_by[kind] = taken_by.get(kind, -1)

    def play(self, deals: Sequence[Deal], most_decisions: int) -> list[list[Outcome] | None]:
        """By game and seat. None for a game with a fault, as a card out of its place can cause."""
        self._dealt.clear()
        self._dealt.update((deal.number, deal.picks) for deal in deals)
        self._table.trials = trials = self._machine.array(card_trials.CardTrial, len(deals))
        trials.set_columns(
            barred=[
                [cell for seat in deal.handicaps for cell in self._cells_of(seat.barred)] for deal in deals
            ],
            gifts=[[kind for seat in deal.handicaps for kind in _padded(seat.gifts)] for deal in deals],
        )
        orders = (Order(deal.number, most_decisions, trial=at) for at, deal in enumerate(deals))
        games = list(self._play(orders, self._unread_notes))
        columns = (trials.column(name, range(len(deals))) for name in ("takings", "taken", "given"))
        return [
            None if isinstance(game, PlayError) else _outcomes(game.record, *row)
            for game, *row in zip(games, *columns, strict=True)
        ]

    def offers(self) -> Counter[Key]:
        """Over the games so far, as in `("offered", choice, kind)`. The kernel's `Offers` says what each is."""
        offers = self._table.market.offers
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
    record: Record, takings: Sequence[int], taken: tuple[int, ...], given: Sequence[int]
) -> list[Outcome]:
    return [
        Outcome(
            record.share * (seat + 1 in record.winners),
            taken[seat * EARLY_TAKINGS : seat * EARLY_TAKINGS + min(count, EARLY_TAKINGS)],
            given[seat],
            record.decisions,
        )
        for seat, count in enumerate(takings)
    ]


def _padded(gifts: Sequence[int]) -> list[int]:
    return [*gifts, *[NO_GIFT] * (EARLY_TAKINGS - len(gifts))]
