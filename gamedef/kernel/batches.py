"""Many games at once, summed in whole numbers so that totals don't depend on how a batch is split."""

from gamedef.kernel.constants import AUTOMATIC, DECISIONS, OFFERED, OVER, STATUS, WHOLE_WIN
from gamedef.kernel.play import advance, deal, judge
from gamedef.kernel.shape import GROUP_AT, GROUP_OWNER, GROUPS, PLAYERS, SCORES
from gamedef.kernel.subset import Buffer, State, size

# Cells of the totals. A line for each seat follows, then one for each group of the pool.
TOTAL_GAMES = 0
TOTAL_UNFINISHED = 1
TOTAL_DECISIONS = 2
TOTAL_DECISIONS_SQUARED = 3
TOTAL_OFFERED = 4
TOTAL_LINES = 5
LINE_GAMES = 0
LINE_WINS = 1
LINE_SCORE = 2
LINE_SCORE_SQUARED = 3
LINE_SIZE = 4


def play_random_games(S: State, totals: Buffer, picks: Buffer, seed: int, first: int, count: int) -> None:
    for index in range(first, first + count):
        deal(S, picks, seed, index, AUTOMATIC)
        advance(S)
        add_game(S, totals)


def add_game(S: State, totals: Buffer) -> None:
    """A game that was stopped counts towards the decisions, but has no scores and no winner."""
    winners = judge(S) if S[STATUS] == OVER else 0
    totals[TOTAL_GAMES] += 1
    totals[TOTAL_DECISIONS] += S[DECISIONS]
    totals[TOTAL_DECISIONS_SQUARED] += S[DECISIONS] * S[DECISIONS]
    totals[TOTAL_OFFERED] += S[OFFERED]
    if not winners:
        totals[TOTAL_UNFINISHED] += 1
        return
    share = WHOLE_WIN // size(winners)
    for player in range(PLAYERS):
        add_result(totals, player, share * (winners >> player & 1), S[SCORES + player])
    for position in range(GROUPS):
        player = GROUP_OWNER[position]
        if player >= 0:
            add_result(
                totals, PLAYERS + S[GROUP_AT + position], share * (winners >> player & 1), S[SCORES + player]
            )


def add_result(totals: Buffer, line: int, wins: int, score: int) -> None:
    at = TOTAL_LINES + line * LINE_SIZE
    totals[at + LINE_GAMES] += 1
    totals[at + LINE_WINS] += wins
    totals[at + LINE_SCORE] += score
    totals[at + LINE_SCORE_SQUARED] += score * score
