"""Information-set Monte Carlo tree search.

Each simulation takes a freshly sampled world, goes down the tree while every move on offer has been
tried, adds one node, and plays out at random. Every player has a tree of their own, keyed by the moves
as that player saw them, so nobody is imagined to answer a secret that they could not know.
"""

from gamedef.kernel.rules.outcomes import judge, win_share
from gamedef.kernel.rules.play import apply
from gamedef.kernel.rules.repetition import blend
from gamedef.kernel.rules.rng import roll
from gamedef.kernel.search.search_tree import (
    MAX_TRAIL,
    Margins,
    Simulation,
    Tree,
    argument_key,
    find_node,
    imagine,
    list_moves,
)
from gamedef.kernel.subset.prelude import *

FULL_REWARD = 4096
"""Half is for winning, and half for the margin, which still guides when a game is all but settled."""
EXPLORATION = 150_000
"""UCB1's constant, squared, on the scale of FULL_REWARD and `log_16`."""
UNTRIED = 1 << 40
MOST_FAULTS = 8
"""A simulation that faults counts for nothing. An untried move's total counts them, down to this many."""
WORK_PER_SIMULATION = 50_000
"""In steps, on average. A search of a game that drags on stops early rather than hang."""
WORK_PER_DECISION = 50


def search(world: State, S: State, tree: Tree, simulations: int) -> None:
    """S is surveyed, and the tree has a node for each of its moves."""
    work = simulations * WORK_PER_SIMULATION + 4 * STEPS_PER_DECISION
    simulation = tree.simulation
    for count in range(simulations):
        simulation.length = 0
        for player in range(PLAYERS):
            simulation.paths[player] = 0
        played = attempt(simulate_once, world, S, tree, count) == 1
        for depth in range(simulation.length):
            step = simulation.trail[depth]
            node = tree.nodes[step.node]
            if played:
                node.visits += 1
                node.total += simulation.rewards[step.mover]
            elif not node.visits:
                node.total -= 1
        work -= world[STEPS_SPENT] - S[STEPS_SPENT] + STEPS_PER_DECISION - world[STEPS]
        work -= (world[DECISIONS] - S[DECISIONS]) * WORK_PER_DECISION
        if work < 0:
            return


def simulate_once(world: State, S: State, tree: Tree, count: int) -> int:
    if not imagine(world, S, count):
        return 0
    simulation = tree.simulation
    paths = simulation.paths
    for depth in range(MAX_TRAIL):
        if not pass_secret_choices(world, S[WHO]):
            break
        mover = world[WHO]
        list_moves(world, tree, paths[mover])
        index = most_promising(world, tree)
        if index < 0:
            return 0
        key = tree.keys[index]
        step = simulation.trail[depth]
        step.node = find_node(tree, key)
        step.mover = mover
        simulation.length = depth + 1
        node = tree.nodes[step.node]
        node.key = key
        is_leaf = node.visits == 0 or depth == MAX_TRAIL - 1
        world[MODE] = AUTOMATIC if is_leaf else 0
        apply(world, index)
        if world[STATUS] != WAITING:
            break
        for player in range(PLAYERS):
            paths[player] = key if player == mover else witness(world, player, paths[player] + mover)
    reward_players(world, tree.margins, simulation)
    return 1


def pass_secret_choices(world: State, searcher: int) -> int:
    """Makes others' secret choices at random, as sampling does for those who were asked before the searcher.

    Expecting more of those who are asked later would favour some seats. 1 if a decision is still to be made.
    """
    while world[STATUS] == WAITING and world[WHO] != searcher and CHOICE_SECRET[world[ROWS + ROW_CHOICE]]:
        apply(world, roll(world, world[WHO] + 1, world[MOVE_COUNT]))
    return world[STATUS] == WAITING


def most_promising(world: State, tree: Tree) -> int:
    """By UCB1, untried moves first. At the root, only moves that the real game offers; -1 if none is."""
    salt = roll(world, world[WHO] + 1, 1 << 30)
    chosen = -1
    best = -1
    for index in range(world[MOVE_COUNT]):
        key = tree.keys[index]
        node = tree.nodes[find_node(tree, key)]
        if node.key:
            node.offers += 1
        elif tree.simulation.length == 0:
            continue
        visits = node.visits
        if visits:
            doubt = isqrt(EXPLORATION * log_16(node.offers + 1) // visits)
            promise = node.total // visits + doubt
        elif node.total <= -MOST_FAULTS:
            promise = 0
        else:
            promise = UNTRIED + (blend(key, salt) >> 33)
        if promise > best:
            best = promise
            chosen = index
    return chosen


def log_16(number: int) -> int:
    """About 16 times the logarithm to base 2."""
    return (highest(number) - 1 << 4) + (number << 4 >> highest(number))


def witness(world: State, player: int, path: int) -> int:
    """The path, extended by the move just made as another player saw it."""
    path = blend(path, world[MOVE])
    if not CHOICE_SECRET[world[MOVE]]:
        for argument in range(MAX_ARGUMENTS):
            path = blend(path, argument_key(world, player, world[MOVE], argument, world[MOVE + 1 + argument]))
    return path


def reward_players(world: State, margins: Margins, simulation: Simulation) -> None:
    """Margins are from the mean score, so that partners, whose scores are equal, are rewarded alike.

    While all have always scored alike, as in solo and co-operative games, they are from what is usual instead.
    """
    winners = judge(world)
    total = 0
    low = world[SCORES]
    high = low
    for player in range(PLAYERS):
        total += world[SCORES + player]
        low = min(low, world[SCORES + player])
        high = max(high, world[SCORES + player])
    margins.spread += high - low - (margins.spread >> 4) if margins.spread else (high - low) * 16
    mean = total * 16
    spread = margins.spread * PLAYERS
    if not spread:
        margins.shared_games += 1
        margins.shared_total += mean
        mean = margins.shared_total // margins.shared_games
        margins.shared_reach = max(margins.shared_reach, abs(total * 16 - mean))
        spread = margins.shared_reach
    share = FULL_REWARD // 2 * win_share(world, winners) // WHOLE_WIN if world[STATUS] == OVER else 0
    weight = margin_weight(world, winners, high if HIGHEST_WINS else low)
    for player in range(PLAYERS):
        margin = (world[SCORES + player] * PLAYERS * 16 - mean) * (2 if HIGHEST_WINS else -2)
        squashed = weight * margin // (abs(margin) + spread + 1)
        simulation.rewards[player] = share * (winners >> player & 1) + FULL_REWARD // 4 + squashed


def margin_weight(world: State, winners: int, best: int) -> int:
    """Where `wins` and the score disagree, the score only settles what wins leave equal."""
    if HAS_WINS:
        for player in range(PLAYERS):
            if (world[SCORES + player] == best) != winners >> player & 1:
                return FULL_REWARD // 128
    return FULL_REWARD // 4
