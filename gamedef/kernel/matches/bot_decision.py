"""One decision of a bot that thinks. All that it goes by is its player's view and luck."""

from __future__ import annotations

from gamedef.kernel.learning.lookahead_features import Lookahead
from gamedef.kernel.learning.network import Network
from gamedef.kernel.learning.policy import score_moves
from gamedef.kernel.learning.scratch import Scratch
from gamedef.kernel.rules.play import luck
from gamedef.kernel.rules.repetition import LEARNERS_PATIENCE, blend, is_left_to_luck
from gamedef.kernel.rules.rng import seed_dice
from gamedef.kernel.rules.sampling import survey
from gamedef.kernel.search.agendas import draw_up_shortlist
from gamedef.kernel.search.mcts import search
from gamedef.kernel.search.plans import Plan
from gamedef.kernel.search.search_tree import Node, Tree, plant_tree
from gamedef.kernel.search.strategies import follow_strategy
from gamedef.kernel.subset.prelude import *

# What a decision went by.
BY_LUCK = 0
BY_STRATEGY = 1
BY_SEARCH = 2
BY_LEARNING = 3
BY_AGENDA = 4


class Bot(Context):
    """The memory in which any seat's bot thinks."""

    base: State
    """A copy of the game whose dice come from the player's luck alone."""
    world: State
    """Each world that is sampled from that, in turn."""
    worlds: Worlds
    """Those that a strategy's `chance` looks at."""
    tree: Tree
    lookahead: Lookahead
    networks: Array[Network]
    scratches: Array[Scratch]
    """One if there are networks, and otherwise none, as it is large."""


def think(S: State, bot: Bot, plan: Plan) -> int:
    """Gives the number of a move, leaving S as it is. The tree then has each move's figures."""
    tree = bot.tree
    tree.method = method_for(S, plan)
    plant_tree(S, tree, plan.simulations if tree.method == BY_SEARCH else 0)
    if CAN_LEARN and tree.method == BY_LEARNING:
        score_moves(S, bot.lookahead, bot.scratches[0], bot.networks[plan.network], tree)
    elif tree.method == BY_AGENDA:
        draw_up_shortlist(S, plan.agenda, tree.shortlist)
        for number in range(tree.shortlist.count):
            node = tree.nodes[tree.roots[tree.shortlist.moves[number]]]
            node.visits = 1
            node.total = 1
    elif tree.method != BY_LUCK:
        copy_cells(bot.base, 0, S, 0, STATE_SIZE)
        seed_dice(bot.base, luck(S), 0)
        survey(bot.base, S[WHO])
        if tree.method == BY_SEARCH:
            search(bot.world, bot.base, tree, plan.simulations)
        else:
            follow_strategy(bot.world, bot.base, bot.worlds, tree, plan)
    return best_move(S, tree)


def method_for(S: State, plan: Plan) -> int:
    if is_left_to_luck(S, LEARNERS_PATIENCE if plan.has_network or plan.agenda.rule_count else 0):
        return BY_LUCK
    if plan.has_network:
        return BY_LEARNING
    if plan.agenda.rule_count:
        return BY_AGENDA
    for row in range(S[ROW_COUNT]):
        if plan.takes_choice[S[ROWS + row * ROW_SIZE + ROW_CHOICE]]:
            return BY_STRATEGY
    return BY_SEARCH if plan.simulations else BY_LUCK


def worth(node: Node, method: int) -> int:
    """A search trusts the move that it tried most; a strategy, the best mean score."""
    if not node.visits:
        return -(1 << 60)
    if method == BY_LEARNING:
        return node.total
    mean = node.total * 256 // node.visits
    return (node.visits << 24) + mean if method == BY_SEARCH else mean


def best_move(S: State, tree: Tree) -> int:
    """Ties go by luck and key. Going by the order of the moves would give away where hidden cards lie."""
    best = tree.roots[0]
    alike = 0
    for index in range(S[MOVE_COUNT]):
        root = tree.roots[index]
        ahead = worth(tree.nodes[root], tree.method) - worth(tree.nodes[best], tree.method)
        if ahead == 0:
            ahead = blend(tree.nodes[root].key, luck(S)) - blend(tree.nodes[best].key, luck(S))
        if ahead > 0:
            best = root
            alike = 0
        alike += root == best
    skip = luck(S) * alike >> 32
    for index in range(S[MOVE_COUNT]):
        skip -= tree.roots[index] == best
        if skip < 0:
            return index
    fail(INTERNAL)
