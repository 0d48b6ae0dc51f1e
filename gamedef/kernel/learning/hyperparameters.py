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
    trace_decay: int = UNIT * 3 // 4
    """The λ of generalised advantage estimation. Rewards are not discounted."""
    lead_left: int = UNIT // 4
    """What a lead counts for by the end, against a win, so that no win is risked for a larger score."""
    lately: int = 256
    """The games over which the usual score and lead are averaged."""
    short_game: int = 8 * 256
    """Each player's decisions, in 256ths. Below this, a game whose scores add up to 0 is played for stakes."""

    # Learning rates.
    policy_rate: int = UNIT // 100
    """At first, for a game of two decisions each. It grows with the game's length, up to `most_policy_rate`."""
    most_policy_rate: int = UNIT // 10
    value_rate: int = UNIT // 100
    warming_up: int = 10
    """The policy's rate is reached after one part in this many, when the critic has something to say."""
    policy_sensitivity: int = 4 * UNIT
    value_sensitivity: int = 3 * UNIT
    """Past these, steps shrink. Otherwise they would overshoot, the weights would grow for that, and so on."""
    rare_halvings: int = 5
    """A feature of fewer decisions than one in 2 ** this takes whole steps."""

    # Regularisers.
    first_entropy: int = UNIT // 5
    last_entropy: int = UNIT // 36
    """The weight of the entropy bonus, for a game of one decision each."""
    least_entropy: int = UNIT // 600
    """Added for any game, or a long one would settle before it had tried enough."""
    drift_halvings: int = 9
    """Of the pull on a decision's mean logit towards 0. Play doesn't depend on that mean, so nothing else holds it."""

    # Sharpening the policy for play.
    tolerable_regret: int = UNIT // 100
    """A game's. Sampling loses a little at each near-tie, but where play must be mixed, sharpening gains nothing."""
    most_sharpness: int = 8 * 16
    """In sixteenths."""
