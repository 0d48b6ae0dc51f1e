"""Plays one agenda against others, for the search that evolves them. Nothing is noted that it doesn't need."""

from __future__ import annotations

from gamedef.kernel.rules.attributes import card_kind, held_by
from gamedef.kernel.rules.knowledge import seen_in
from gamedef.kernel.rules.outcomes import judge, win_share
from gamedef.kernel.rules.play import advance, apply, deal
from gamedef.kernel.rules.repetition import blend
from gamedef.kernel.search.agendas import Agenda, Gauge, Shortlist, agenda_move, card_of_move, read_gauge
from gamedef.kernel.subset.prelude import *

GLIMPSES = 512
GLIMPSE_HEAD = 3
"""A glimpse is a move that was on offer: how many it stands for, its verb, the rule that made that decision, and
then each gauge's reading."""
GLIMPSES_OF_A_CARD = 5
GLIMPSES_OF_A_VERB = 40


class RoundOrders(Record):
    seed: int
    most_decisions: int
    rival_count: int
    takes_glimpses: int
    """If not 0, it also settles which of them share a slot."""
    decisions: int
    steps: int
    seen: Annotated[Array[Cards], PLAYERS]
    """The cards that each has had in sight at a decision of this game."""


class Arena(Context):
    orders: RoundOrders
    agendas: Array[Agenda]
    """The one on trial, and then its rivals, which take the rounds in turn."""
    shortlist: Shortlist
    picks: Buffer
    gauges: Array[Gauge]
    glimpses: Buffer
    results: Buffer
    """For each game, its share of the win, or NONE if the game has no proper end, and then every score."""


def play_rounds(S: State, arena: Arena, first: int, count: int) -> None:
    """A round is one deal, played once from each seat."""
    at = 0
    for number in range(first, first + count):
        for player in range(PLAYERS):
            arena.results[at] = attempt(play_from_seat, S, arena, number, player)
            copy_cells(arena.results, at + 1, S, SCORES, PLAYERS)
            at += PLAYERS + 1
            arena.orders.decisions += S[DECISIONS]
            arena.orders.steps += S[STEPS_SPENT] + STEPS_PER_DECISION - S[STEPS]


def play_from_seat(S: State, arena: Arena, number: int, player: int) -> int:
    orders = arena.orders
    rival = 1 + number % orders.rival_count
    deal(S, arena.picks, orders.seed, number, 0)
    for each_player in range(PLAYERS):
        orders.seen[each_player] = 0
    advance(S)
    while S[STATUS] == WAITING and S[DECISIONS] < orders.most_decisions:
        index = 0
        if S[MOVE_COUNT] > 1:
            recall_holding(S, orders)
            agenda = arena.agendas[0 if S[WHO] == player else rival]
            index = agenda_move(S, agenda, arena.shortlist)
            if arena.shortlist.count:
                agenda.rules[arena.shortlist.rule].uses += 1
            if orders.takes_glimpses and S[WHO] == player:
                take_glimpses(S, arena, number)
        apply(S, index)
    if S[STATUS] != OVER:
        return NONE
    winners = judge(S)
    return win_share(S, winners) * (winners >> player & 1)


def recall_holding(S: State, orders: RoundOrders) -> None:
    """Stands in for the knowledge that these games don't keep: a player knows of holding the cards that it has seen."""
    me = S[WHO]
    for zone in range(ZONES):
        orders.seen[me] |= seen_in(S, me, zone)
    put_set(S, HOLDINGS + (me * PLAYERS + me) * WORDS, held_by(S, me) & orders.seen[me])


def take_glimpses(S: State, arena: Arena, number: int) -> None:
    """Each verb and card has a few slots, sampled by reservoir, so that one which is seldom on offer is not lost."""
    agenda = arena.agendas[0]
    chance = blend(number, S[DECISIONS])
    for row in range(S[ROW_COUNT]):
        verb = agenda.verbs[S[ROWS + row * ROW_SIZE + ROW_CHOICE]]
        for value in each(get_set(S, ROWS + row * ROW_SIZE + ROW_SET)):
            chance = blend(chance >> 8, value)
            card = card_of_move(S, agenda, row * ROW_SIZE, value)
            which = chance % GLIMPSES_OF_A_VERB
            if card >= 0:
                which = (
                    GLIMPSES_OF_A_VERB + card_kind(S, card) * GLIMPSES_OF_A_CARD + chance % GLIMPSES_OF_A_CARD
                )
            at = (
                blend(blend(arena.orders.takes_glimpses, verb) >> 8, which)
                % GLIMPSES
                * (GLIMPSE_HEAD + len(arena.gauges))
            )
            arena.glimpses[at] += 1
            if (chance >> 16) % arena.glimpses[at] == 0:
                arena.glimpses[at + 1] = verb
                arena.glimpses[at + 2] = arena.shortlist.rule
                for gauge in range(len(arena.gauges)):
                    reading = read_gauge(S, agenda, arena.gauges[gauge], row * ROW_SIZE, value)
                    arena.glimpses[at + GLIMPSE_HEAD + gauge] = reading
