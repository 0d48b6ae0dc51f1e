"""Plays one agenda against others, for the search that evolves them. Nothing is noted that it doesn't need."""

from __future__ import annotations

from gamedef.kernel.rules.outcomes import judge, win_share
from gamedef.kernel.rules.play import advance, apply, deal
from gamedef.kernel.rules.rng import mix
from gamedef.kernel.search.agendas import Agenda, Gauge, Shortlist, agenda_move, read_gauge
from gamedef.kernel.subset.prelude import *

GLIMPSE_HEAD = 2
"""A glimpse is a move that was on offer: its verb, the rule that made that decision, and then each gauge's reading."""


class RoundOrders(Record):
    seed: int
    most_decisions: int
    rival_count: int
    glimpse_room: int
    """How many to keep, out of all the decisions."""
    glimpses_offered: int
    decisions: int
    steps: int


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
    advance(S)
    while S[STATUS] == WAITING and S[DECISIONS] < orders.most_decisions:
        index = 0
        if S[MOVE_COUNT] > 1:
            agenda = arena.agendas[0 if S[WHO] == player else rival]
            index = agenda_move(S, agenda, arena.shortlist)
            if arena.shortlist.count:
                agenda.rules[arena.shortlist.rule].uses += 1
            if orders.glimpse_room and S[WHO] == player:
                take_glimpse(S, arena)
        apply(S, index)
    if S[STATUS] != OVER:
        return NONE
    winners = judge(S)
    return win_share(S, winners) * (winners >> player & 1)


def take_glimpse(S: State, arena: Arena) -> None:
    """By reservoir sampling. Each row is as likely, so that a lone `pass` isn't lost among many cards."""
    orders = arena.orders
    slot = orders.glimpses_offered
    orders.glimpses_offered += 1
    chance = mix(orders.seed + orders.glimpses_offered)
    if slot >= orders.glimpse_room:
        slot = chance % orders.glimpses_offered
    if slot < orders.glimpse_room:
        row = (chance >> 20) % S[ROW_COUNT] * ROW_SIZE
        value = nth_card(get_set(S, ROWS + row + ROW_SET), (chance >> 40) % S[ROWS + row + ROW_MOVES])
        at = slot * (GLIMPSE_HEAD + len(arena.gauges))
        arena.glimpses[at] = arena.agendas[0].verbs[S[ROWS + row + ROW_CHOICE]]
        arena.glimpses[at + 1] = arena.shortlist.rule
        for gauge in range(len(arena.gauges)):
            arena.glimpses[at + GLIMPSE_HEAD + gauge] = read_gauge(
                S, arena.agendas[0], arena.gauges[gauge], row, value
            )
