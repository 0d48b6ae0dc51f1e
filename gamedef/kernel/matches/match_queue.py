"""Plays a list of matches and writes down how each went, so that Python is not needed between them."""

from __future__ import annotations

from gamedef.kernel.matches.batches import Totals, add_game
from gamedef.kernel.matches.bot_decision import Bot
from gamedef.kernel.matches.card_trials import CardTrial, play_card_trial
from gamedef.kernel.matches.match import GameNotes, Notes, begin_match, end_match, play_match
from gamedef.kernel.matches.takings import Market
from gamedef.kernel.matches.watching import Watch
from gamedef.kernel.rules.attributes import held_by, with_card_holder
from gamedef.kernel.search.plans import Seating
from gamedef.kernel.subset.prelude import *


class Order(Record):
    """One match. What is asked for comes first, and then what happened."""

    index: int
    most_decisions: int
    muted: int
    cut: int
    habit: int
    subject: int
    answer: int
    chance: int
    """These four are a `Deviation`'s."""
    trial: int
    """Which of the table's it is, or -1."""
    groups: Annotated[Array[int], GROUPS]
    """For each position, a pick that becomes the group which played."""
    finished: int
    decisions: int
    offered: int
    turns: int
    real_choices: int
    lead_changes: int
    winners: int
    share: int
    muted_for: int
    closest: int
    deviator: int
    scores: Annotated[Array[int], PLAYERS]
    sides: Annotated[Array[int], PLAYERS]
    gained: Annotated[Array[int], PLAYERS * WORDS * 2]
    """Each player's cards at the end that nobody held at the first decision, as sets with 32 cards to a cell."""


class Queue(Record):
    seed: int
    is_totalled: int
    next: int
    is_begun: int
    undealt: Cards
    """What nobody held at the first decision of the match in hand."""
    orders: Array[Order]


class Table(Context):
    bot: Bot
    seatings: Array[Seating]
    """Games take these in turn, by their index."""
    picks: Buffer
    totals: Totals
    watch: Watch
    market: Market
    trials: Array[CardTrial]


def play_orders(S: State, table: Table, queue: Queue, notes: Notes, effort: int) -> None:
    """Carries on for `effort` simulations and decisions."""
    while queue.next < len(queue.orders) and effort >= 0:
        order = queue.orders[queue.next]
        if not queue.is_begun:
            queue.is_begun = 1
            for position in range(GROUPS):
                table.picks[position] = order.groups[position]
            begin_match(S, notes, table.picks, queue.seed, order.index, order.muted, order.cut)
            queue.undealt = with_card_holder(S, NONE)
            clear(notes.deviation)
            notes.deviation.habit = order.habit
            notes.deviation.subject = order.subject
            notes.deviation.answer = order.answer
            notes.deviation.chance = order.chance
        seating = table.seatings[order.index % len(table.seatings)]
        if order.trial >= 0:
            trial = table.trials[order.trial]
            effort = play_card_trial(S, table.bot, seating, table.market, trial, order.most_decisions, effort)
        else:
            effort = play_match(S, table.bot, seating, notes, table.watch, order.most_decisions, effort)
        if effort >= 0:
            end_match(S, table.bot.world, notes)
            write_down(S, notes.game, order)
            write_gains(S, queue.undealt, order)
            order.closest = notes.deviation.closest
            order.deviator = notes.deviation.player
            if queue.is_totalled:
                add_game(S, table.totals)
            queue.is_begun = 0
            queue.next += 1
            effort -= 1


def write_gains(S: State, undealt: Cards, order: Order) -> None:
    for player in range(PLAYERS):
        for card in each(held_by(S, player) & undealt):
            order.gained[player * WORDS * 2 + (card >> 5)] |= 1 << (card & 31)


def write_down(S: State, game: GameNotes, order: Order) -> None:
    order.finished = S[STATUS] == OVER
    order.decisions = S[DECISIONS]
    order.offered = S[OFFERED]
    order.turns = game.turns
    order.real_choices = game.real_choices
    order.lead_changes = game.lead_changes
    order.winners = game.winners
    order.share = game.share
    order.muted_for = S[MUTED_FOR]
    for position in range(GROUPS):
        order.groups[position] = S[GROUP_AT + position]
    for player in range(PLAYERS if order.finished else 0):
        order.scores[player] = S[SCORES + player]
        order.sides[player] = S[SIDE_OF + player] if SIDES else -1
