"""Plays a list of matches and writes down how each went, so that Python is not needed between them."""

from gamedef.kernel.batches import add_game
from gamedef.kernel.constants import DECISIONS, OFFERED, OVER, STATUS
from gamedef.kernel.layout_names import GROUP_AT, GROUPS, MUTED_FOR, PLAYERS, SCORES, SIDE_OF, SIDES
from gamedef.kernel.matches import (
    NOTE_LEAD_CHANGES,
    NOTE_REAL_CHOICES,
    NOTE_SHARE,
    NOTE_TURNS,
    NOTE_WINNERS,
    begin_match,
    play_match,
)
from gamedef.kernel.subset import Buffer, State, Worlds

# The first cells of `orders`.
NEXT_ORDER = 0
"""Where it starts."""
IS_BEGUN = 1
ORDERS_SEED = 2
ORDERS = 3

# Cells of an order. What is asked for comes first, and then what happened.
ORDER_INDEX = 0
ORDER_MUTED = 1
ORDER_CUT = 2
ORDER_MOST_DECISIONS = 3
ORDER_FINISHED = 4
ORDER_DECISIONS = 5
ORDER_OFFERED = 6
ORDER_TURNS = 7
ORDER_REAL_CHOICES = 8
ORDER_LEAD_CHANGES = 9
ORDER_WINNERS = 10
ORDER_SHARE = 11
ORDER_MUTED_FOR = 12
ORDER_GROUPS = 13
"""For each position, a pick that becomes the group which played. Each seat's score follows, and then its side."""


def play_orders(
    S: State,
    base: State,
    world: State,
    worlds: Worlds,
    keys: Buffer,
    tree: Buffer,
    mind: Buffer,
    nets: Buffer,
    plan: Buffer,
    picks: Buffer,
    seatings: Buffer,
    orders: Buffer,
    notes: Buffer,
    totals: Buffer,
    effort: int,
) -> None:
    """Carries on for `effort` simulations and decisions. Games take the plans of `seatings` by their index, in turn."""
    while orders[NEXT_ORDER] < len(orders) and effort >= 0:
        order = orders[NEXT_ORDER]
        if not orders[IS_BEGUN]:
            orders[IS_BEGUN] = 1
            index = orders[order + ORDER_INDEX]
            for cell in range(len(plan)):
                plan[cell] = seatings[index % (len(seatings) // len(plan)) * len(plan) + cell]
            for position in range(GROUPS):
                picks[position] = orders[order + ORDER_GROUPS + position]
            muted = orders[order + ORDER_MUTED]
            begin_match(S, notes, picks, orders[ORDERS_SEED], index, muted, orders[order + ORDER_CUT])
        most = orders[order + ORDER_MOST_DECISIONS]
        effort = play_match(S, base, world, worlds, keys, tree, mind, nets, plan, notes, most, effort)
        if effort >= 0:
            write_down(S, notes, orders, order)
            if len(totals):
                add_game(S, totals)
            orders[IS_BEGUN] = 0
            orders[NEXT_ORDER] += ORDER_GROUPS + GROUPS + 2 * PLAYERS
            effort -= 1


def write_down(S: State, notes: Buffer, orders: Buffer, order: int) -> None:
    is_over = S[STATUS] == OVER
    orders[order + ORDER_FINISHED] = is_over
    orders[order + ORDER_DECISIONS] = S[DECISIONS]
    orders[order + ORDER_OFFERED] = S[OFFERED]
    orders[order + ORDER_TURNS] = notes[NOTE_TURNS]
    orders[order + ORDER_REAL_CHOICES] = notes[NOTE_REAL_CHOICES]
    orders[order + ORDER_LEAD_CHANGES] = notes[NOTE_LEAD_CHANGES]
    orders[order + ORDER_WINNERS] = notes[NOTE_WINNERS]
    orders[order + ORDER_SHARE] = notes[NOTE_SHARE]
    orders[order + ORDER_MUTED_FOR] = S[MUTED_FOR]
    for position in range(GROUPS):
        orders[order + ORDER_GROUPS + position] = S[GROUP_AT + position]
    for player in range(PLAYERS if is_over else 0):
        orders[order + ORDER_GROUPS + GROUPS + player] = S[SCORES + player]
        orders[order + ORDER_GROUPS + GROUPS + PLAYERS + player] = S[SIDE_OF + player] if SIDES else -1
