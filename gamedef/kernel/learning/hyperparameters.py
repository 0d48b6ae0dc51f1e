"""The settings of training, in fixed point: UNIT stands for 1."""

from gamedef.kernel.subset.prelude import *

# Its length.
MOST_WORK = UNIT * 11 // 4
"""As a multiple of the usual work, for a game that has been played too little by then."""
DECISIONS_PER_GAME = 110
"""The most that one game counts for, in judging whether enough has been played."""
GAMES_WITHOUT_A_CHOICE = 10_000
"""After so many, there is nothing to learn."""
FIRST_GAMES = 32
"""Nothing is learned from these, which show how far apart scores are."""

# Rewards and advantages.
LAMBDA = UNIT * 3 // 4
"""Of generalised advantage estimation. Rewards are not discounted."""
LEAD_LEFT = UNIT // 4
"""What a lead counts for by the end of training, against a win, so that no win is risked for a larger score."""
LATELY = 256
"""The games over which the usual score and lead are averaged."""
SHORT_GAME = 8 * 256
"""Each player's decisions, in 256ths. Below this, a game whose scores add up to 0 is played for stakes."""

# Learning rates.
FIRST_POLICY_RATE = UNIT // 100
"""For a game of two decisions each. It grows with the game's length, up to MOST_POLICY_RATE."""
MOST_POLICY_RATE = UNIT // 10
FIRST_VALUE_RATE = UNIT // 100
WARMING_UP = 10
"""The policy's rate is reached after one part in this many of the training, when the critic has something to say."""
POLICY_SENSITIVITY = 4 * UNIT
VALUE_SENSITIVITY = 3 * UNIT
"""Past these, steps shrink. Otherwise they would overshoot, the weights would grow for that, and so on without end."""
HEAD_HALVINGS = 4
"""Of the heads' steps, as every part moves them."""
RARE_HALVINGS = 5
"""A feature of fewer decisions than one in 2 ** this takes whole steps."""

# Regularisers.
FIRST_ENTROPY = UNIT // 5
LAST_ENTROPY = UNIT // 36
"""The weight of the entropy bonus, for a game of one decision each."""
LEAST_ENTROPY = UNIT // 600
"""Added for any game, or a long one would settle before it had tried enough."""
DRIFT_HALVINGS = 9
"""Of the pull on a decision's mean logit towards 0. Play doesn't depend on that mean, so nothing else holds it."""

# Sharpening the policy for play.
TOLERABLE_REGRET = UNIT // 100
"""A game's. Sampling loses a little at each near-tie, but where play must be mixed, sharpening would gain nothing."""
MOST_SHARPNESS = 8 * 16
"""In sixteenths."""
