"""The numbers from which games are dealt."""

from __future__ import annotations

from numbers import Integral
from random import SystemRandom

from gamedef.source.diagnostics import UsageError

MAX_SEED = 2**63 - 1
_SHORT = range(730_000_000, 731_000_000)
_SECRET = range(2**52, 2**53)
"""The seeds that are made up lie apart from those that people choose."""


def secret_seed() -> int:
    """Too long for a player to find by trying seeds against their hand, yet exact in any reader of JSON."""
    return SystemRandom().choice(_SECRET)


def is_made_up(seed: int) -> bool:
    """Learners are trained afresh for a chosen seed. Not for these, so that giving one back repeats its run."""
    return seed in _SHORT or seed in _SECRET


def check_seed(seed: int | None, what: str = "a seed") -> int:
    """For None, a new one that is short enough to type again."""
    if seed is None:
        return SystemRandom().choice(_SHORT)
    if not isinstance(seed, (int, Integral)) or not 0 <= seed <= MAX_SEED:
        raise UsageError(f"{seed!r} can't be {what}.", f"Use a whole number from 0 to {MAX_SEED}.")
    return int(seed)
