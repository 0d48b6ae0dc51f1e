"""Games in which players are barred from some cards and given others, to see what each card is worth.

A *taking* is a move that buys, drafts or plays a card, by one of the choices that the `Market` names.
"""

from __future__ import annotations

from gamedef.kernel.matches.bot_decision import Bot, think
from gamedef.kernel.matches.deviations import worth_to_bot
from gamedef.kernel.matches.takings import (
    Market,
    count_offers,
    find_spare,
    spare_cards,
    take_instead,
    taken_card,
)
from gamedef.kernel.rules.attributes import card_kind
from gamedef.kernel.rules.play import apply, luck
from gamedef.kernel.rules.repetition import blend
from gamedef.kernel.search.plans import Seating
from gamedef.kernel.subset.generated import all_cards
from gamedef.kernel.subset.prelude import *

EARLY_TAKINGS = 8
"""Of a player's. Only these can be gifts, and only these are written down."""
KINDS_IN_A_CELL = 60


class CardTrial(Record):
    """One game's handicaps, and then what was taken in it. Arrays have a stretch for each player."""

    barred: Annotated[Array[int], PLAYERS * (KINDS // KINDS_IN_A_CELL + 1)]
    """A bit for each kind."""
    gifts: Annotated[Array[int], PLAYERS * EARLY_TAKINGS]
    """For each taking, the kind to have in place of the card chosen and at its price, or -1."""
    takings: Annotated[Array[int], PLAYERS]
    taken: Annotated[Array[int], PLAYERS * EARLY_TAKINGS]
    """Their kinds."""
    given: Annotated[Array[int], PLAYERS]
    """A bit for each gift that could be made."""


def play_card_trial(
    S: State, bot: Bot, seating: Seating, market: Market, trial: CardTrial, most_decisions: int, effort: int
) -> int:
    """As `play_match`, but it takes no notes."""
    while S[STATUS] == WAITING and S[DECISIONS] < most_decisions:
        if effort < 0:
            return effort
        plan = seating.plans[S[WHO]]
        if S[POINT] >= 0:
            S[GIFT] = 0
        index = think(S, bot, plan) if plan.thinks else luck(S) * S[MOVE_COUNT] >> 32
        effort -= 1 + (bot.tree.room // 2 if plan.thinks else 0)
        if is_barred(S, trial, taken_card(S, market, index)):
            index = next_best(S, bot, market, trial, plan.thinks, index)
        if len(market.offers):
            count_offers(S, market, index)
        card = taken_card(S, market, index)
        if card >= 0:
            index = make_taking(S, market, trial, card, index)
        apply(S, index)
    S[GIFT] = 0
    return max(effort, 0)


def is_barred(S: State, trial: CardTrial, card: int) -> int:
    if card < 0:
        return 0
    kind = card_kind(S, card)
    cell = S[WHO] * (KINDS // KINDS_IN_A_CELL + 1) + kind // KINDS_IN_A_CELL
    return trial.barred[cell] >> kind % KINDS_IN_A_CELL & 1


def next_best(S: State, bot: Bot, market: Market, trial: CardTrial, has_thought: int, chosen: int) -> int:
    """The move that the bot likes best among those that aren't barred; `chosen` if all are. Ties go by luck."""
    best = -1
    most = 0
    alike = 0
    for index in range(S[MOVE_COUNT]):
        if not is_barred(S, trial, taken_card(S, market, index)):
            liking = worth_to_bot(bot.tree, has_thought, index)
            if best < 0 or liking > most:
                most = liking
                alike = 0
            if liking == most:
                alike += 1
                if (blend(luck(S), index) >> 31) * alike >> 32 == 0:
                    best = index
    return chosen if best < 0 else best


def make_taking(S: State, market: Market, trial: CardTrial, card: int, index: int) -> int:
    """Of the move in MOVE. Gives the number of the move to make, which is another if the card is exchanged."""
    me = S[WHO]
    count = trial.takings[me]
    trial.takings[me] += 1
    S[GIFT] = 0
    other = -1
    if count < EARLY_TAKINGS and trial.gifts[me * EARLY_TAKINGS + count] >= 0:
        other = find_spare(S, market, card, trial.gifts[me * EARLY_TAKINGS + count])
        trial.given[me] |= (other >= 0) << count
    if other < 0 and is_barred(S, trial, card):
        other = any_allowed(S, market, trial, card)
    if count < EARLY_TAKINGS:
        trial.taken[me * EARLY_TAKINGS + count] = card_kind(S, card if other < 0 else other)
    if other < 0 or other == card:
        return index
    take_instead(S, market, card, other)
    return 0


def any_allowed(S: State, market: Market, trial: CardTrial, card: int) -> int:
    """For a player who must take a barred card: another at random, as if that had been dealt; or -1."""
    allowed = spare_cards(S, card) & all_cards(S)
    for other in each(allowed):
        if is_barred(S, trial, other) or market.taken_by[card_kind(S, other)] != S[MOVE]:
            allowed &= ~bit(other)
    return nth_card(allowed, (blend(luck(S), card) >> 31) * size(allowed) >> 32) if allowed else -1
