"""One decision of the bot `learned`: the view and each move become features, and the network gives their logits."""

import math

from gamedef.kernel.learning.hyperparameters import RULED_OUT, SECRET_SHARPNESS, SMALL_VIEW
from gamedef.kernel.learning.lookahead_features import Lookahead, describe_lookahead, prepare_lookahead
from gamedef.kernel.learning.move_features import (
    cross_with_view,
    describe_move,
    describe_named_traits,
)
from gamedef.kernel.learning.network import Network, close_part, logit_of
from gamedef.kernel.learning.scratch import Scratch
from gamedef.kernel.learning.tape import TAPE_ROOM, Part, rewind_to, room_used, wipe_tape
from gamedef.kernel.learning.view_features import describe_quantities, describe_view
from gamedef.kernel.rules.moves import load_move
from gamedef.kernel.rules.play import luck
from gamedef.kernel.rules.repetition import blend
from gamedef.kernel.search.search_tree import Tree
from gamedef.kernel.subset.prelude import *

GUMBEL = tuple(round(-math.log(-math.log((n + 0.5) / 1024)) * 256) for n in range(1024))
"""Quantiles, in 256ths. With one added to each logit at random, the highest is a draw from the policy."""


def embed_view(S: State, lookahead: Lookahead, scratch: Scratch, network: Network) -> Part:
    """Puts the view's features on the tape, and sums them."""
    view = describe_view(S, scratch)
    if not BUILDS_DECKS:
        describe_named_traits(S, scratch)
    scratch.is_small = not BUILDS_DECKS and scratch.tape.feature_count - view.first_feature <= SMALL_VIEW
    scratch.is_tabled = scratch.is_small and network.position_weight > 0
    describe_quantities(S, scratch)
    if not BUILDS_DECKS and (not scratch.is_small or TERMS and not scratch.is_tabled):
        prepare_lookahead(S, lookahead.world, scratch)
    close_part(scratch.tape, network, view)
    return view


def score_move(
    S: State, lookahead: Lookahead, scratch: Scratch, network: Network, view: Part, index: int
) -> int:
    """Puts the move's features on the tape, and gives its logit."""
    load_move(S, index)
    move = describe_move(S, scratch, network, view, index)
    if scratch.is_small:
        cross_with_view(scratch, view, move, network.position_weight)
    describe_lookahead(S, lookahead.world, lookahead.after, scratch)
    close_part(scratch.tape, network, move)
    move.logit = logit_of(network, move, view)
    return move.logit


def score_moves(S: State, lookahead: Lookahead, scratch: Scratch, network: Network, tree: Tree) -> None:
    """In play. Gives each move's node its logit, and a `total` that is highest for the move to make.

    The noise goes by the moves' keys, as their order would give away where hidden cards lie.
    """
    wipe_tape(scratch.tape)
    view = embed_view(S, lookahead, scratch, network)
    sharpness = 16 if scratch.is_tabled else network.sharpness
    if CHOICE_SECRET[S[ROWS + ROW_CHOICE]]:
        sharpness = min(sharpness, SECRET_SHARPNESS)
    best = -(1 << 60)
    for index in range(S[MOVE_COUNT]):
        if room_used(scratch.tape) > TAPE_ROOM:
            rewind_to(scratch.tape, view)
            scratch.subject_stamp += 1
        logit = score_move(S, lookahead, scratch, network, view, index) * sharpness >> 4
        tree.nodes[tree.roots[index]].logit = logit
        best = max(best, logit)
    for index in range(S[MOVE_COUNT]):
        node = tree.nodes[tree.roots[index]]
        noise = GUMBEL[blend(node.key, luck(S) + node.visits) >> 53] * (UNIT >> 8)
        noisy = node.logit + noise if node.logit > best - RULED_OUT else node.logit - 8 * UNIT
        node.total = max(noisy, node.total) if node.visits else noisy
        node.visits += 1
