"""What a learner is rewarded for in training: winning, and its lead in the score, which shows the way to that."""

from __future__ import annotations

from gamedef.kernel.learning.hyperparameters import MOST_LEAD
from gamedef.kernel.rules.outcomes import judge, win_share
from gamedef.kernel.subset.prelude import *


class ScoreHistory(Record):
    """What games have shown of the scores, in 256ths of a point."""

    games: int
    usual_total: int
    usual_lead: int
    """Lately, without its sign, and in 256ths again."""
    widest_lead: int
    """The most that has been. It is the unit of a lead, so that noise isn't magnified once play has settled."""
    have_differed: int
    """Whether players have ever fared differently. Until then, the lead is over the usual score."""
    have_summed: int
    """Whether the scores have ever added up to anything but 0. Until then they are stakes."""
    last_total: int
    """In whole points, as is `peak`."""
    sameness: int
    """Of UNIT: how often lately a game has ended with the same total as the one before."""
    peak: int
    """The best total that this game has stood at, negated if the lowest wins."""
    credit: int
    """What `credit_peak` adds to each player's score in this game."""


def begin_scoring(history: ScoreHistory) -> None:
    history.peak = -(1 << 50)
    history.credit = 0


def credit_peak(S: State, history: ScoreHistory, weight: int, lately: int) -> None:
    """Where most games end alike for all, as when mistakes wipe out the score, only its peak shows the way."""
    history.sameness += ((total_score(S) == history.last_total) * UNIT - history.sameness) // lately
    history.last_total = total_score(S)
    if not history.have_differed:
        lost = max(history.peak - oriented(total_score(S)), 0) * 256 // PLAYERS
        history.credit = oriented(lost * (max(2 * history.sameness - UNIT, 0) * weight // UNIT) // UNIT)


def note_scores(S: State, history: ScoreHistory, winners: int, lately: int) -> None:
    """At the end of a game."""
    history.games += 1
    games = min(history.games, lately)
    history.have_summed |= total_score(S) != 0
    history.usual_total += (total_score(S) * 256 + history.credit * PLAYERS - history.usual_total) // games
    leads = 0
    for player in range(PLAYERS):
        history.have_differed |= (winners >> player ^ winners) & 1
        leads += abs(raw_lead(S, history, player))
    history.usual_lead += (leads * 256 // PLAYERS - history.usual_lead) // games
    history.widest_lead = max(history.usual_lead // 256, history.widest_lead if games == lately else 0)


def reward_of(
    S: State, history: ScoreHistory, player: int, winners: int, lead_weight: int, is_short: int
) -> int:
    """A game that was stopped has no winner. A short one for stakes is one hand of many."""
    reward = scaled_lead(S, history, player)
    if is_short and history.have_differed and not (history.have_summed or HAS_WINS or SIDES):
        return reward
    reward = reward * lead_weight // UNIT
    if S[STATUS] == OVER and winners >> player & 1:
        reward += UNIT * win_share(S, winners) // WHOLE_WIN
    return reward


def lead_of(S: State, history: ScoreHistory, player: int) -> int:
    """As the game stands, if it can be scored yet. It may go by hidden cards, so only the critic is told."""
    steps = S[STEPS]
    is_scored = attempt(judge, S) != NONE
    S[STEPS] = steps
    if not is_scored:
        return 0
    history.peak = max(history.peak, oriented(total_score(S)))
    return scaled_lead(S, history, player)


def scaled_lead(S: State, history: ScoreHistory, player: int) -> int:
    lead = raw_lead(S, history, player) * UNIT // (history.widest_lead + 16)
    return max(min(lead, MOST_LEAD), -MOST_LEAD)


def raw_lead(S: State, history: ScoreHistory, player: int) -> int:
    mark = total_score(S) * 256 if history.have_differed else history.usual_total
    return oriented(S[SCORES + player] * 256 + history.credit - mark // PLAYERS)


def oriented(points: int) -> int:
    """So that more is better."""
    return points if HIGHEST_WINS else -points


def total_score(S: State) -> int:
    total = 0
    for player in range(PLAYERS):
        total += S[SCORES + player]
    return total
