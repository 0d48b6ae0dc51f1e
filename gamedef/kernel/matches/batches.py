"""Many games at once, summed in whole numbers so that totals don't depend on how a batch is split."""

from __future__ import annotations

from gamedef.kernel.rules.outcomes import judge, on_side, win_share
from gamedef.kernel.rules.play import advance, deal
from gamedef.kernel.subset.prelude import *


class Measure(Record):
    games: int
    total: int
    squares: int


class Result(Record):
    wins: Measure
    score: Measure


class Totals(Record):
    offered: int
    unfinished: Measure
    decisions: Measure
    seats: Annotated[Array[Result], PLAYERS]
    groups: Annotated[Array[Result], POOL]
    side_wins: Annotated[Array[Measure], SIDES]


def play_random_games(S: State, totals: Totals, picks: Buffer, seed: int, first: int, count: int) -> None:
    for index in range(first, first + count):
        deal(S, picks, seed, index, AUTOMATIC)
        advance(S)
        add_game(S, totals)


def add_game(S: State, totals: Totals) -> None:
    """A game that was stopped counts towards the decisions, but has no scores and no winner."""
    winners = judge(S) if S[STATUS] == OVER else 0
    totals.offered += S[OFFERED]
    add_measure(totals.unfinished, S[STATUS] != OVER)
    add_measure(totals.decisions, S[DECISIONS])
    if S[STATUS] != OVER:
        return
    share = win_share(S, winners)
    for player in range(PLAYERS):
        add_result(totals.seats[player], share * (winners >> player & 1), S[SCORES + player])
    for side in range(SIDES):
        if on_side(S, side):
            add_measure(totals.side_wins[side], share if winners & on_side(S, side) else 0)
    for position in range(GROUPS):
        player = GROUP_OWNER[position]
        if player >= 0:
            group = totals.groups[S[GROUP_AT + position]]
            add_result(group, share * (winners >> player & 1), S[SCORES + player])


def add_result(result: Result, wins: int, score: int) -> None:
    add_measure(result.wins, wins)
    add_measure(result.score, score)


def add_measure(measure: Measure, value: int) -> None:
    measure.games += 1
    measure.total += value
    measure.squares += value * value
