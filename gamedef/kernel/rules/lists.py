"""Lists, each held in the stack as its length and then its items; and the budget of steps."""

from gamedef.kernel.subset.prelude import *


def spend(S: State, steps: int) -> None:
    S[STEPS] -= steps
    if S[STEPS] < 0:
        fail(TOO_MANY_STEPS)


def prepare_query(S: State) -> None:
    """Questions asked of a paused game have a budget of their own. Ask them of a copy where that matters."""
    S[STEPS] = STEPS_PER_DECISION
    S[DEPTH] = 0


def go_round(S: State, steps: int, began: int, line: int) -> None:
    """A pass of a loop that might never end. `began` is what was left of STEPS at its start.

    The steps usually run out in something that such a loop calls, which is not to blame.
    """
    if S[STEPS] < STEPS_PER_DECISION // 4 and began > STEPS_PER_DECISION // 2:
        S[LONG_LOOP] = line
    spend(S, steps)


def descend(S: State, fp: int, function: int) -> None:
    """Before a call that could lead back to its caller."""
    if S[DEPTH] >= MAX_DEPTH or fp > STACK_LIMIT:
        fail(TOO_DEEP)
    S[CALLED + S[DEPTH]] = function
    S[DEPTH] += 1


def append(S: State, items: int, room: int, item: int) -> None:
    count = S[STACK + items] + 1
    if count > room:
        fail(LIST_TOO_LONG)
    S[STACK + items + count] = item
    S[STACK + items] = count


def contains(S: State, items: int, item: int) -> int:
    spend(S, S[STACK + items] >> 2)
    for index in range(1, S[STACK + items] + 1):
        if S[STACK + items + index] == item:
            return 1
    return 0


def item_at(S: State, items: int, position: int) -> int:
    return S[STACK + items + position] if position >= 1 and position <= S[STACK + items] else NONE


def first_few(S: State, items: int, count: int, result: int) -> None:
    count = max(min(count, S[STACK + items]), 0)
    S[STACK + result] = count
    copy_cells(S, STACK + result + 1, S, STACK + items + 1, count)


def last_few(S: State, items: int, count: int, result: int) -> None:
    count = max(min(count, S[STACK + items]), 0)
    S[STACK + result] = count
    copy_cells(S, STACK + result + 1, S, STACK + items + 1 + S[STACK + items] - count, count)


def sort_by_keys(S: State, items: int, keys: int, result: int) -> None:
    """Each item goes after those with a lower key, and after the earlier ones with the same key."""
    count = S[STACK + items]
    spend(S, count * count >> 4)
    S[STACK + result] = count
    for index in range(1, count + 1):
        place = 1
        for other in range(1, count + 1):
            place += S[STACK + keys + other] < S[STACK + keys + index] + (other < index)
        S[STACK + result + place] = S[STACK + items + index]


def compare_lists(S: State, one: int, other: int) -> int:
    """-1, 0 or 1, by the first items that differ. A list that runs out first is the lower."""
    for index in range(1, min(S[STACK + one], S[STACK + other]) + 1):
        if S[STACK + one + index] != S[STACK + other + index]:
            return 1 if S[STACK + one + index] > S[STACK + other + index] else -1
    return min(max(S[STACK + one] - S[STACK + other], -1), 1)


def as_set(S: State, cards: int) -> Cards:
    found: Cards = 0
    for index in range(1, S[STACK + cards] + 1):
        found |= bit(S[STACK + cards + index])
    return found


def just(card: int) -> Cards:
    """The set of this card, which may be none."""
    found: Cards = 0
    if card >= 0:
        found = bit(card)
    return found


def shifted(cards: Cards, places: int) -> Cards:
    return cards >> places
