"""How each seat's bot plays."""

from __future__ import annotations

from gamedef.kernel.search.agendas import Agenda
from gamedef.kernel.subset.prelude import *


class Plan(Record):
    """With all zeros, a bot is `random`."""

    thinks: int
    simulations: int
    """For the decisions that are left to search."""
    strategy: int
    asks_chance: int
    has_network: int
    network: int
    takes_choice: Annotated[Array[int], CHOICES]
    """Whether the strategy takes the decisions that offer it."""
    agenda: Agenda


class Seating(Record):
    plans: Annotated[Array[Plan], PLAYERS]
