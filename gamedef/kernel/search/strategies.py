"""Runs a designer's strategy. It is shown sampled worlds and never the real one, so it can't cheat."""

from gamedef.kernel.rules.lists import prepare_query
from gamedef.kernel.rules.moves import load_move
from gamedef.kernel.search.plans import Plan
from gamedef.kernel.search.search_tree import Tree, find_node, imagine, list_moves
from gamedef.kernel.subset.generated import run_strategy
from gamedef.kernel.subset.prelude import *

FEWEST_TRIALS = 3
"""Worlds in which moves are scored, if all give the same scores."""
MOST_TRIALS = 16


def follow_strategy(world: State, S: State, worlds: Worlds, tree: Tree, plan: Plan) -> None:
    """Tallies each move's scores. S is surveyed, and the tree has a node for each of its moves."""
    fp = 0
    if plan.asks_chance:
        for count in range(len(worlds)):
            for _ in range(8):
                if attempt(imagine, worlds[count], S, count) == 1:
                    break
            fp = max(fp, worlds[count][FRAME_TOP])
    scored = 0
    varies = 0
    for count in range(MOST_TRIALS):
        if attempt(imagine, world, S, count) == 1:
            top = max(fp, world[FRAME_TOP])
            outcome = attempt(tally_scores, world, top, worlds, tree, plan.strategy)
            if outcome == NONE and not scored and count == MOST_TRIALS - 1:
                # It faults in every world, so the mistake is the strategy's, and its author must hear of it.
                tally_scores(world, top, worlds, tree, plan.strategy)
            scored += outcome != NONE
            varies |= outcome
            if scored >= FEWEST_TRIALS and not varies:
                return


def tally_scores(world: State, fp: int, worlds: Worlds, tree: Tree, strategy: int) -> int:
    """1 if some move scores differently in this world than in the earlier ones."""
    list_moves(world, tree, 0)
    varies = 0
    prepare_query(world)
    for index in range(world[MOVE_COUNT]):
        node = tree.nodes[find_node(tree, tree.keys[index])]
        if node.key:
            load_move(world, index)
            score = run_strategy(world, fp, worlds, strategy)
            varies |= node.total != score * node.visits
            node.visits += 1
            node.total += score
    return varies
