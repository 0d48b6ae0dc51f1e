"""What a training keeps from one call to the next, how far it has got, and the size of its steps there."""

from __future__ import annotations

from gamedef.kernel.learning.hyperparameters import *
from gamedef.kernel.learning.network import FEATURE_ROWS
from gamedef.kernel.learning.rewards import ScoreHistory
from gamedef.kernel.subset.prelude import *


class Trainer(Record):
    seed: int
    usual_work: int
    usual_decisions: int
    """The caller sets these three. `progress_of` says how they make the training's length."""
    progress: int
    """Up to UNIT, at which training is over."""
    work_done: int
    games_begun: int
    is_playing: int
    decisions_learned: int
    small_views: int
    policy_rate: int
    value_rate: int
    entropy_weight: int
    regret: int
    regret_count: int
    """Late in training: what always making the likeliest move would have gained, and over how many decisions."""
    scores: ScoreHistory
    returns: Annotated[Array[int], PLAYERS]
    """Each player's reward; and then, going back through the tape, their λ-return."""
    row_uses: Annotated[Array[int], FEATURE_ROWS]


def progress_of(trainer: Trainer, work_used: int) -> int:
    """A small game is learned long before the work is done. One that has been played too little by then gets more."""
    small = (trainer.small_views + trainer.games_begun) * UNIT // trainer.usual_decisions
    decisions = min(trainer.decisions_learned * 4 // 3, trainer.games_begun * DECISIONS_PER_GAME)
    seen = decisions * UNIT // trainer.usual_decisions
    return max(max(small, min(work_used, seen)), work_used * UNIT // MOST_WORK)


def game_length(trainer: Trainer) -> int:
    """Each player's decisions, in 256ths, and at least one."""
    return max(trainer.decisions_learned * 256 // max(trainer.games_begun * PLAYERS, 1), 256)


def anneal(trainer: Trainer) -> None:
    """The rates fall to nothing, so that the last weights are an average and not the last game's luck."""
    left = max(UNIT - trainer.progress, 0)
    trainer.value_rate = FIRST_VALUE_RATE * left // UNIT
    # A longer game spreads its reward over more decisions, so each one's advantage is smaller.
    rate = min(FIRST_POLICY_RATE * game_length(trainer) // 512, MOST_POLICY_RATE)
    trainer.policy_rate = rate * left // UNIT * min(trainer.progress * WARMING_UP, UNIT) // UNIT
    entropy = LAST_ENTROPY + (FIRST_ENTROPY - LAST_ENTROPY) * left // UNIT * left // UNIT
    trainer.entropy_weight = LEAST_ENTROPY + entropy * 16 // isqrt(game_length(trainer))
