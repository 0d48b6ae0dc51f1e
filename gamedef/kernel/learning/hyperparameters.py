"""Every setting of the learner that was chosen by hand, in fixed point: UNIT stands for 1.

Those of training are a record. Those that say what a network is told, and how it plays, are compiled in, and follow it.
"""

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

    # Rewards and advantages.
    trace_decay: int = UNIT * 3 // 4
    """The λ of generalised advantage estimation. Rewards are not discounted."""
    lead_left: int = UNIT // 8
    """What a lead counts for by the end, against a win, so that no win is risked for a larger score."""
    peak_weight: int = UNIT * 3 // 4
    """What points that were won and lost again count for at first, if every game ends alike. It fades to nothing."""
    lately: int = 256
    """The games over which the usual score and lead are averaged."""
    short_game: int = 8 * 256
    """Each player's decisions, in 256ths. Below this, a game whose scores add up to 0 is played for stakes."""

    # The optimiser.
    rate: int = UNIT * 3 // 2000
    """How far a weight moves at a usual step, at first."""
    usual_features: int = 500
    """A decision's, with all its moves'. More would overshoot together, so the rate falls in proportion."""
    warming_up: int = 10
    """The rate is reached after one part in this many, when the critic has something to say."""
    batch: int = 256
    """The fewest decisions that a step is taken for."""
    fewest_steps: int = 1000
    """A training too brief for so many has smaller batches."""
    memory: int = 64
    """The steps over which a row's mean square is taken."""
    epsilon: int = 128
    """Added to a row's usual gradient, so that one of nothing but rounding takes no whole step."""
    weight_decay: int = UNIT // 16

    # Exploring.
    first_entropy: int = UNIT * 3 // 20
    last_entropy: int = UNIT // 64
    """The weight of the entropy bonus, for a game of one decision each. It is divided by the root of their number."""
    evenness: int = UNIT * 2 // 5
    """Of the pull towards even odds, as a part of that."""

    # Tabled positions: those of small views, if they are few enough to be learned one by one.
    few_positions: int = 800
    """A move in a position counts as one. With more, training is longer in proportion, up to the usual work."""
    most_positions: int = 8192
    """If warming up meets so many, none is tabled."""
    position_weight: int = 4 * 16
    """Of a position's own feature, in sixteenths. The many that it shares with others would drown it."""
    damping: int = UNIT // 10
    """Added to the odds that a move's advantage is divided by."""
    magnet_weight: int = UNIT // 6
    magnet_lags: int = 24
    """The magnet lags by one part in this many of the training."""

    # Sharpening the policy for play.
    tolerable_regret: int = UNIT // 100
    """A game's. Sampling loses a little at each near-tie, but where play must be mixed, sharpening gains nothing."""
    most_sharpness: int = 8 * 16
    """In sixteenths."""


# The network.
FIT_HALVINGS = 2
HEAD_PLACES = 19
ROW_PLACES = 14
"""The binary places of the weights that training starts from."""
MOST_LEAD = 6 * UNIT
"""In usual leads. No more is rewarded."""

# Play.
SECRET_SHARPNESS = 24
"""At most. A secret choice is often one that must not be guessed, which a trial against itself can't show."""
RULED_OUT = 4 * UNIT
"""A move this far below the best, one in 55 against it, is a leftover of exploring."""

# What it is told of a view.
SMALL_VIEW = 48
"""Features."""
FEW_CARDS = 3
"""In another's zone or a shared one with more than this many, cards are described without their traits."""
MANY_CARDS = 12
"""With more than this, they count only as a stock, and in how they relate to a move's card."""
LONGEST_LIST = 32
COMPARED_FACTS = 3
MOST_KIND_TRAITS = 16
MEAN_WEIGHT = 4
"""Most cards have little of a field, so its mean is seldom near its largest value."""

# What it is told of a move.
MOST_RELATED = 6
MOST_RELATED_FIELDS = 4
FEWEST_RANKS = 5
"""An enum with fewer values, such as the suits, is taken to have no order."""
MOST_TRIED = 32
"""With more moves on offer than this, none is tried."""
MOST_FOLLOW_UPS = 6
"""Of the answers to a `choose` that the move leads straight to, so many are tried."""
MOST_TERMS = 12
STEPS_PER_TERM = 4000
"""A term that takes longer has no value, like one that faults."""

# What training counts as work. A unit is four steps of the rules, or about two thirds of a feature.
WORK_PER_MOVE = 60
WORK_PER_TRY = 20
WORK_PER_PART = 12
