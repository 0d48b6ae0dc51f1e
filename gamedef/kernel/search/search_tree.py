"""Keys for moves, and the tree in which a bot tallies what it finds out about each.

A key is made only from what one player can see, so it means the same move in every sampled world.
The tree is a hash table of nodes. A node's key covers the moves before it too, which makes a tree.
"""

from __future__ import annotations

from gamedef.kernel.rules.attributes import card_kind, cards_in
from gamedef.kernel.rules.knowledge import is_heap, sees, twins_of
from gamedef.kernel.rules.repetition import blend
from gamedef.kernel.rules.sampling import rematch, sample
from gamedef.kernel.search.agendas import Shortlist
from gamedef.kernel.subset.prelude import *

MAX_TRAIL = 48


class Node(Record):
    key: int
    visits: int
    total: int
    offers: int
    """The simulations in which the move could have been made."""
    logit: int
    """A learner's."""


class Step(Record):
    node: int
    mover: int


class Simulation(Record):
    length: int
    trail: Annotated[Array[Step], MAX_TRAIL]
    """Its moves within the tree."""
    paths: Annotated[Array[int], PLAYERS]
    """For each player, a key for those moves as that player saw them."""
    rewards: Annotated[Array[int], PLAYERS]


class Margins(Record):
    """What a search's simulations have shown of the scores."""

    spread: int
    """How far apart the best and worst scores have been lately, times 16."""
    shared_games: int
    shared_total: int
    shared_reach: int
    """Of simulations in which all scored alike: how many, their total, and the furthest from their mean."""


class Tree(Record):
    method: int
    """What the decision went by."""
    room: int
    """The number of nodes in use for this decision."""
    margins: Margins
    simulation: Simulation
    shortlist: Shortlist
    keys: Annotated[Array[int], MAX_ROWS * max(SLOTS, 64)]
    """From the last `list_moves`."""
    roots: Annotated[Array[int], MAX_ROWS * max(SLOTS, 64)]
    """The node of each move that the real game offers."""
    nodes: Array[Node]


def argument_key(S: State, viewer: int, choice: int, argument: int, value: int) -> int:
    """A card goes by its kind if the viewer can tell that, and otherwise by where it lies."""
    if value < 0 or not (CHOICE_PLACED[choice] | CHOICE_NAMED[choice]) >> argument & 1:
        return value
    kind = card_kind(S, value)
    if CHOICE_NAMED[choice] >> argument & 1:
        return lowest(twins_of(S, value))
    zone = S[WHERE + value]
    place = 0
    if sees(S, viewer, value):
        for twin in each(twins_of(S, value) & cards_in(S, zone) & bit(value) - 1):
            place += sees(S, viewer, twin)
        return ((lowest(twins_of(S, value)) * ZONES + zone) * SLOTS + place) * 2
    while not is_heap(S, viewer, zone) and S[ABOVE + value] < SLOTS:
        value = S[ABOVE + value]
        place += 1
    back = KIND_BACK[kind] if ZONE_VIEWERS[zone] >> viewer & 1 else 0
    return ((back * ZONES + zone) * SLOTS + place) * 2 + 1


def list_moves(S: State, tree: Tree, path: int) -> None:
    """The key of each move on offer, after `path`. Cards that look alike in a heap share one."""
    at = 0
    for row in range(S[ROW_COUNT]):
        choice = S[ROWS + row * ROW_SIZE + ROW_CHOICE]
        whole = CHOICE_SET_ARGUMENT[choice]
        key = blend(path, choice)
        for argument in range(MAX_ARGUMENTS):
            if argument != whole:
                value = S[ROWS + row * ROW_SIZE + ROW_ARGS + argument]
                key = blend(key, argument_key(S, S[WHO], choice, argument, value))
        for value in each(get_set(S, ROWS + row * ROW_SIZE + ROW_SET)):
            last = argument_key(S, S[WHO], choice, whole, value) if whole >= 0 else 0
            tree.keys[at] = blend(key, last) | 1
            at += 1


def find_node(tree: Tree, key: int) -> int:
    """Where the node is, or else where it would go: there its key is still 0."""
    place = (key >> 32) * tree.room >> 31
    found = tree.nodes[place].key
    while found != 0 and found != key:
        place = place + 1 if place + 1 < tree.room else 0
        found = tree.nodes[place].key
    return place


def plant_tree(S: State, tree: Tree, simulations: int) -> None:
    """With a node for each move on offer, and twice the room that it can need, to keep look-ups short."""
    clear(tree.margins)
    tree.room = 2 * (S[MOVE_COUNT] + simulations)
    for place in range(tree.room):
        clear(tree.nodes[place])
    list_moves(S, tree, 0)
    for index in range(S[MOVE_COUNT]):
        tree.roots[index] = find_node(tree, tree.keys[index])
        tree.nodes[tree.roots[index]].key = tree.keys[index]


def imagine(world: State, S: State, count: int) -> int:
    """Makes `world` the deciding player's next world; `count` have been made. 1 if that player must decide there.

    A player who has forgotten something may imagine a world in which the game has moved on, or faults.
    """
    if count & 15 == 15:
        rematch(S, S[WHO])
    sample(world, S, S[WHO])
    return world[STATUS] == WAITING and world[WHO] == S[WHO] and world[DECISIONS] == S[DECISIONS]
