"""What a training keeps from one call to the next, how far it has got, and the size of its steps there."""

from __future__ import annotations

from gamedef.kernel.learning.hyperparameters import Hyperparameters
from gamedef.kernel.learning.magnet import Magnet
from gamedef.kernel.learning.optimiser import Optimiser
from gamedef.kernel.learning.rewards import ScoreHistory
from gamedef.kernel.subset.prelude import *


class Trainer(Record):
    settings: Hyperparameters
    seed: int
    usual_work: int
    usual_decisions: int
    """The caller sets these four. `progress_of` says how they make the training's length."""
    progress: int
    """Up to UNIT, at which training is over."""
    work_done: int
    games_begun: int
    is_playing: int
    decisions_learned: int
    features_learned: int
    small_views: int
    rate: int
    entropy_weight: int
    regret: int
    regret_count: int
    """Late in training: what always making the likeliest move would have gained, and over how many decisions."""
    scores: ScoreHistory
    returns: Annotated[Array[int], PLAYERS]
    """Each player's reward; and then, going back through the tape, their λ-return."""
    magnet: Magnet
    optimiser: Optimiser


def progress_of(trainer: Trainer, work_used: int) -> int:
    """A small game is learned long before the work is done. One that has been played too little by then gets more."""
    small = (trainer.small_views + trainer.games_begun) * UNIT // trainer.usual_decisions
    if trainer.settings.few_positions < trainer.magnet.filled and has_few_positions(trainer):
        small = small * trainer.settings.few_positions // trainer.magnet.filled
    decisions = min(
        trainer.decisions_learned * 4 // 3, trainer.games_begun * trainer.settings.decisions_per_game
    )
    seen = decisions * UNIT // trainer.usual_decisions
    return max(max(small, min(work_used, seen)), work_used * UNIT // trainer.settings.most_work)


def has_few_positions(trainer: Trainer) -> int:
    return trainer.magnet.filled < trainer.settings.most_positions


def game_length(trainer: Trainer) -> int:
    """Each player's decisions, in 256ths, and at least one."""
    return max(trainer.decisions_learned * 256 // max(trainer.games_begun * PLAYERS, 1), 256)


def lead_reward(trainer: Trainer) -> int:
    """What a lead in the score counts for, against a win."""
    return UNIT - (UNIT - trainer.settings.lead_left) * trainer.progress // UNIT


def anneal(trainer: Trainer) -> None:
    """The rates fall to nothing, so that the last weights are an average and not the last game's luck."""
    settings = trainer.settings
    left = max(UNIT - trainer.progress, 0)
    features = max(trainer.features_learned // max(trainer.decisions_learned, 1), settings.usual_features)
    rate = settings.rate * settings.usual_features // features
    trainer.rate = rate * left // UNIT * min(trainer.progress * settings.warming_up, UNIT) // UNIT
    fading = (settings.first_entropy - settings.last_entropy) * left // UNIT * left // UNIT
    trainer.entropy_weight = (settings.last_entropy + fading) * 16 // isqrt(game_length(trainer))
