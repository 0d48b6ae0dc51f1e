"""The settings of training, in fixed point: UNIT stands for 1."""

from __future__ import annotations

from gamedef.kernel.subset.prelude import *


class Hyperparameters(Record):
    """Each training has its own, so `benchmarks/learner.py --set` tries others without compiling again."""

    # Its length.
    most_work: int = UNIT * 11 // 4
    """As a multiple of the usual work, for a game that has been played too little by then."""
    decisions_per_game: int = 110
    """The most that one game counts for, in judging whether enough has been played."""
    games_without_a_choice: int = 10_000
    """After so many, there is nothing to learn."""
    first_games: int = 32
    """Nothing is learned from these, which show how far apart scores are."""

    # Rewards and advantages.
    trace_decay: int = UNIT * 17 // 20
    """The λ of generalised advantage estimation. Rewards are not discounted."""
    lead_left: int = UNIT // 4
    """What a lead counts for by the end, against a win, so that no win is risked for a larger score."""
    lately: int = 256
    """The games over which the usual score and lead are averaged."""
    short_game: int = 8 * 256
    """Each player's decisions, in 256ths. Below this, a game whose scores add up to 0 is played for stakes."""

    # The optimiser.
    rate: int = UNIT * 3 // 2000
    """How far a weight moves at a usual step, at first."""
    batch: int = 128
    """The fewest decisions that a step is taken for."""
    memory: int = 64
    """The steps over which a row's mean square is taken."""
    epsilon: int = 512
    """Added to a row's usual gradient, so that one of nothing but rounding takes no whole step."""
    weight_decay: int = UNIT // 32
    head_rate: int = UNIT // 4
    """As a part of the rows' rate. Every decision goes by the heads."""
    value_weight: int = UNIT // 4
    """Of the critic's objective, against the policy's, in the rows that they share."""
    warming_up: int = 10
    """The rate is reached after one part in this many, when the critic has something to say."""

    # Regularisers.
    first_entropy: int = UNIT // 25
    last_entropy: int = UNIT // 160
    """The weight of the entropy bonus."""
    evenness: int = UNIT // 2
    """Of the pull towards even odds, as a part of that."""
    magnet_weight: int = UNIT // 8
    magnet_lags: int = 8
    """The magnet lags by one part in this many of the training."""

    # Sharpening the policy for play.
    tolerable_regret: int = UNIT // 100
    """A game's. Sampling loses a little at each near-tie, but where play must be mixed, sharpening gains nothing."""
    most_sharpness: int = 8 * 16
    """In sixteenths."""
