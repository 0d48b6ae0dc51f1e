"""The memory in which a learner describes a decision: what it has worked out about the cards, and the tape."""

from __future__ import annotations

from gamedef.kernel.learning.tape import WHOLE, Tape
from gamedef.kernel.subset.prelude import *


class Guess(Record):
    """A run of hidden cards in one zone that could all be the same things."""

    zone: int
    count: int
    could_be: Cards


class Subject(Record):
    """A card, or a value that cards have, which moves are about."""

    stamp: int
    """Tells whether it has been described at this decision."""
    part: int
    held: Annotated[Array[int], PLAYERS]
    """How many of its hidden cards each player is expected to hold."""


class Term(Record):
    values: Annotated[Array[int], OWN_ZONES + 2]
    """In the imagined world, before any move: one for each of a player's zones, or two for the sides."""
    asked: Cards
    holds: Cards
    """For a term about a card: those that it has been asked of there, and those of which it is true."""


class Holding(Record):
    """What one player last knew another to hold, and what was worked out from that."""

    cards: Cards
    means: Annotated[Array[int], len(FIELD_REACH)]


class Scratch(Record):
    is_small: int
    """Whether the view has so few features that every move is paired with each."""
    is_tabled: int
    """Whether, besides, the game has so few positions that each is learned by itself."""
    is_sealed: int
    """Whether the choice is a secret one, at which nothing may show who has been asked already."""
    has_world: int
    """Whether one has been imagined for this decision."""
    seen: Cards
    known: Cards
    """Those that the player can place."""
    pools: Annotated[Array[Cards], POOLS]
    """The sets that a move's card is compared with."""
    guess_count: int
    guesses: Annotated[Array[Guess], SLOTS]
    sorted_groups: int
    """A key for the groups that were playing when the next four were made."""
    copies: Annotated[Array[Cards], SLOTS]
    holdings: Annotated[Array[Holding], PLAYERS * PLAYERS]
    with_trait: Annotated[Array[Cards], TRAITS]
    above_trait: Annotated[Array[Cards], TRAITS]
    subject_stamp: int
    subjects: Annotated[Array[Subject], SLOTS + TRAITS]
    """The cards by slot, and then the traits."""
    expected: Annotated[Array[int], ZONES]
    """How much of the subject in hand each zone may be hiding."""
    terms: Annotated[Array[Term], TERMS]
    tape: Tape


def feature(scratch: Scratch, number: int) -> None:
    """Adds one to the part of the tape that is open."""
    weighted(scratch, number, WHOLE)


def weighted(scratch: Scratch, number: int, weight: int) -> None:
    """A feature whose row counts `weight / WHOLE` times."""
    tape = scratch.tape
    count = tape.feature_count
    tape.features[count] = number
    tape.amounts[count] = weight
    tape.feature_count = count + 1
