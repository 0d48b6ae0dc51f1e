"""Goes through the subsets of a set of cards: the smaller first, and each size in the order of the cards' bits."""

from gamedef.kernel.subset.prelude import *


def count_subsets(cards: int, fewest: int, most: int) -> int:
    """Of this many cards, with sizes from `fewest` to `most`. Too many are refused before any is tried."""
    total = 0
    for wanted in range(max(fewest, 0), min(most, cards) + 1):
        ways = 1
        for taken in range(min(wanted, cards - wanted)):
            ways = min(ways * (cards - taken) // (taken + 1), MAX_SUBSETS + 1)
        total += ways
        if total > MAX_SUBSETS:
            fail(TOO_MANY_SUBSETS)
    return total


def first_cards(cards: Cards, count: int) -> Cards:
    count = max(count, 0)
    return cards if count >= size(cards) else cards & bit(nth_card(cards, count)) - 1


def next_subset(cards: Cards, subset: Cards) -> Cards:
    """The addition carries the lowest run of cards up to the next free one; the rest of the run starts again."""
    carried: Cards = 0
    if subset:
        carried = (subset | ~cards) + bit(lowest(subset)) & cards
    return carried | first_cards(cards, size(subset) - size(carried) + (carried == 0))
