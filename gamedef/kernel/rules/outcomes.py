"""How a game stands: the scores, who wins, and how much of a win that is."""

from gamedef.kernel.rules.lists import prepare_query
from gamedef.kernel.subset.generated import run_score, run_side, run_wins
from gamedef.kernel.subset.prelude import *


def score_of(S: State, player: int) -> int:
    prepare_query(S)
    return run_score(S, S[FRAME_TOP], player)


def side_of(S: State, player: int) -> int:
    prepare_query(S)
    return run_side(S, S[FRAME_TOP], player) if SIDES else -1


def judge(S: State) -> int:
    """Fills SCORES and SIDE_OF as the game stands, and gives a bit for each winner. With `wins`, there may be none."""
    best = 0
    winners = 0
    for player in range(PLAYERS):
        S[SCORES + player] = score_of(S, player)
        if SIDES:
            S[SIDE_OF + player] = run_side(S, S[FRAME_TOP], player)
        standing = S[SCORES + player] if HIGHEST_WINS else -S[SCORES + player]
        if HAS_WINS:
            winners |= run_wins(S, S[FRAME_TOP], player) << player
        elif player == 0 or standing > best:
            best = standing
            winners = 1 << player
        elif standing == best:
            winners |= 1 << player
    if SIDES and not HAS_WINS:
        for player in each(winners):
            winners |= allies(S, player)
    return winners


def on_side(S: State, side: int) -> int:
    """Its players, once the game is judged."""
    players = 0
    for player in range(PLAYERS):
        players |= (S[SIDE_OF + player] == side) << player
    return players


def allies(S: State, player: int) -> int:
    """The player and all on their side, once the game is judged."""
    return on_side(S, S[SIDE_OF + player]) if SIDES and S[SIDE_OF + player] >= 0 else 1 << player


def win_share(S: State, winners: int) -> int:
    """What each winner gets of WHOLE_WIN. By `wins`, all of it; by score, sides that tie share it."""
    if HAS_WINS or not winners:
        return WHOLE_WIN
    if not SIDES:
        return WHOLE_WIN // size(winners)
    tied = 0
    for player in each(winners):
        tied += not allies(S, player) & (1 << player) - 1
    return WHOLE_WIN // tied
