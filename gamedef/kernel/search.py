"""Information-set Monte Carlo tree search.

Each simulation takes a freshly sampled world, goes down the tree while every move on offer has been
tried, adds one node, and plays out at random. Every player has a tree of their own, keyed by the moves
as that player saw them, so nobody is imagined to answer a secret that they could not know.
"""

from gamedef.kernel.constants import (
    AUTOMATIC,
    DECISIONS,
    MODE,
    MOVE_COUNT,
    OVER,
    STATUS,
    STEPS,
    STEPS_PER_DECISION,
    STEPS_SPENT,
    WAITING,
    WHO,
)
from gamedef.kernel.dice import roll
from gamedef.kernel.play import apply, judge
from gamedef.kernel.repetition import blend
from gamedef.kernel.shape import CHOICE_SECRET, HIGHEST_WINS, MAX_ARGUMENTS, MOVE, PLAYERS, SCORES
from gamedef.kernel.subset import Buffer, State, attempt, highest, isqrt, size
from gamedef.kernel.tallies import (
    MAX_TRAIL,
    NODE_KEY,
    NODE_OFFERS,
    NODE_TOTAL,
    NODE_VISITS,
    PATHS,
    REWARDS,
    SPREAD,
    TRAIL,
    TRAIL_LENGTH,
    argument_key,
    find_node,
    imagine,
    list_moves,
)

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


def search(T: State, S: State, keys: Buffer, table: Buffer, simulations: int) -> None:
    """S is surveyed, and the table has a node for each of its moves."""
    work = simulations * WORK_PER_SIMULATION + 4 * STEPS_PER_DECISION
    for count in range(simulations):
        table[TRAIL_LENGTH] = 0
        for player in range(PLAYERS):
            table[PATHS + player] = 0
        played = attempt(simulate_once, T, S, keys, table, count) == 1
        for step in range(table[TRAIL_LENGTH]):
            node = table[TRAIL + 2 * step]
            if played:
                table[node + NODE_VISITS] += 1
                table[node + NODE_TOTAL] += table[REWARDS + table[TRAIL + 2 * step + 1]]
            elif not table[node + NODE_VISITS]:
                table[node + NODE_TOTAL] -= 1
        work -= T[STEPS_SPENT] - S[STEPS_SPENT] + STEPS_PER_DECISION - T[STEPS]
        work -= (T[DECISIONS] - S[DECISIONS]) * WORK_PER_DECISION
        if work < 0:
            return


def simulate_once(T: State, S: State, keys: Buffer, table: Buffer, count: int) -> int:
    if not imagine(T, S, count):
        return 0
    first = S[MOVE_COUNT]
    for step in range(MAX_TRAIL):
        mover = T[WHO]
        list_moves(T, keys, first, table[PATHS + mover])
        index = most_promising(T, keys, first, table)
        if index < 0:
            return 0
        node = find_node(table, keys[first + index])
        table[node + NODE_KEY] = keys[first + index]
        table[TRAIL + 2 * step] = node
        table[TRAIL + 2 * step + 1] = mover
        table[TRAIL_LENGTH] = step + 1
        is_leaf = table[node + NODE_VISITS] == 0 or step == MAX_TRAIL - 1
        T[MODE] = AUTOMATIC if is_leaf else 0
        apply(T, index)
        if T[STATUS] != WAITING:
            break
        for player in range(PLAYERS):
            table[PATHS + player] = (
                table[node + NODE_KEY]
                if player == mover
                else witness(T, player, table[PATHS + player] + mover)
            )
    reward(T, table)
    return 1


def most_promising(T: State, keys: Buffer, first: int, table: Buffer) -> int:
    """By UCB1, untried moves first. At the root, only moves that the real game offers; -1 if none is."""
    salt = roll(T, T[WHO] + 1, 1 << 30)
    chosen = -1
    best = -1
    for index in range(T[MOVE_COUNT]):
        node = find_node(table, keys[first + index])
        if table[node + NODE_KEY]:
            table[node + NODE_OFFERS] += 1
        elif table[TRAIL_LENGTH] == 0:
            continue
        visits = table[node + NODE_VISITS]
        if visits:
            doubt = isqrt(EXPLORATION * log_16(table[node + NODE_OFFERS] + 1) // visits)
            promise = table[node + NODE_TOTAL] // visits + doubt
        elif table[node + NODE_TOTAL] <= -MOST_FAULTS:
            promise = 0
        else:
            promise = UNTRIED + (blend(keys[first + index], salt) >> 33)
        if promise > best:
            best = promise
            chosen = index
    return chosen


def log_16(number: int) -> int:
    """About 16 times the logarithm to base 2."""
    return (highest(number) - 1 << 4) + (number << 4 >> highest(number))


def witness(T: State, player: int, path: int) -> int:
    """The path, extended by the move just made as another player saw it."""
    path = blend(path, T[MOVE])
    if not CHOICE_SECRET[T[MOVE]]:
        for argument in range(MAX_ARGUMENTS):
            path = blend(path, argument_key(T, player, T[MOVE], argument, T[MOVE + 1 + argument]))
    return path


def reward(T: State, table: Buffer) -> None:
    """Margins are from the mean score, so that partners, whose scores are equal, are rewarded alike."""
    winners = judge(T)
    total = 0
    low = T[SCORES]
    high = low
    for player in range(PLAYERS):
        total += T[SCORES + player]
        low = min(low, T[SCORES + player])
        high = max(high, T[SCORES + player])
    table[SPREAD] += high - low - (table[SPREAD] >> 4) if table[SPREAD] else (high - low) * 16
    share = FULL_REWARD // 2 // size(winners) if T[STATUS] == OVER else 0
    for player in range(PLAYERS):
        margin = (T[SCORES + player] * PLAYERS - total) * (32 if HIGHEST_WINS else -32)
        squashed = FULL_REWARD // 4 * margin // (abs(margin) + table[SPREAD] * PLAYERS + 1)
        table[REWARDS + player] = share * (winners >> player & 1) + FULL_REWARD // 4 + squashed
