"""Who plays against whom: as the rules declare it or, where they don't, as the scores suggest."""

from __future__ import annotations

import math
from dataclasses import dataclass

from gamedef.compiled.manifest import Manifest
from gamedef.compiled.totals import WHOLE_WIN, Totals
from gamedef.playtest.statistics.intervals import ENOUGH

ALWAYS = 10
"""What held in every one of this many games is taken for a rule."""


@dataclass(frozen=True)
class Contest:
    together: bool
    """Whether there is one player, or all had the same result in every game."""
    has_winners: bool
    """False where players who are together have only a score."""
    side_size: int
    hidden_teams: bool
    """Whether several won every game, in teams that the rules don't declare and the scores don't reveal."""
    fair_share: float


def is_divided(manifest: Manifest, totals: Totals) -> bool:
    """Whether some game had both winners and losers."""
    return any(0 < winners < manifest.players for winners in totals.histogram("winners"))


def contest_of(manifest: Manifest, totals: Totals, divided: bool = False) -> Contest:
    """`divided` says that other settings of the game showed it to be a contest."""
    players, finished = manifest.players, totals.of("scores").games
    winners = set(totals.histogram("winners"))
    alike = not (divided or is_divided(manifest, totals)) and finished >= ALWAYS
    together = players == 1 or alike
    declared = manifest.has_wins or bool(manifest.sides)
    side = _declared_size(manifest, totals) if declared else _guessed_size(players, totals)
    wins = sum(totals.of("seat_wins", seat).total for seat in range(players)) / WHOLE_WIN
    return Contest(
        together=together,
        has_winners=manifest.has_wins or not together,
        side_size=side,
        hidden_teams=not (declared or together)
        and side == 1
        and finished >= ENOUGH
        and 1 < min(winners) < players,
        fair_share=(wins / finished if declared and finished else 1) / players,
    )


def _declared_size(manifest: Manifest, totals: Totals) -> int:
    sizes = {size for side in manifest.sides for size in totals.histogram("side_size", side)}
    return sizes.pop() if len(sizes) == 1 else 1


def _guessed_size(players: int, totals: Totals) -> int:
    """Partners win by having the same score, so they show as scores that come in twos in every game."""
    side = math.gcd(*totals.histogram("equal_scores"))
    if not 0 < side < players or totals.of("scores").games < ENOUGH:
        return 1
    # Two against four come in twos as well, but never as three pairs.
    apart = players // side in totals.histogram("different_scores")
    return side if apart or set(totals.histogram("winners")) == {side} else 1
