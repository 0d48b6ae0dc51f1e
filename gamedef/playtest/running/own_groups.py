"""Plays a game without its packs at the packs' own table, where all that they add is groups to draw from.

That takes no second compile and no second training, and the same bots play on both sides of the comparison.
"""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass

from gamedef.definitions.model import Definition, all_groups
from gamedef.playtest.running.matches import Lineup


@dataclass(frozen=True)
class OwnGroups(Lineup):
    """A table that draws only some of its groups."""

    allowed: frozenset[int] = frozenset()
    """By their numbers in the manifest's pool."""

    def picks_in(self, index: int) -> list[int]:
        picks, dice = list(super().picks_in(index)), random.Random(index)
        for info in self.game.manifest.families:
            free = [group for group in info.pool if group in self.allowed and group not in picks]
            for at in info.positions if info.is_drawn else ():
                if picks[at] < 0:
                    picks[at] = free.pop(int(dice.random() * len(free)))
        return picks


def at_the_same_table(lineup: Lineup, base: Definition, pick: Sequence[str | None]) -> OwnGroups | None:
    """Nothing if the packs could change a game that none of their groups is in."""
    table, modules = lineup.game.definition, {module.name for module in base.modules}
    if table.lists or len(table.cards) != len(base.cards):
        return None
    if any(each.abilities or each.actions for each in table.modules if each.name not in modules):
        return None
    families = zip(base.families, table.families, strict=True)
    if any(not new.is_drawn and len(new.pool) != len(old.pool) for old, new in families):
        return None
    paths = {group.path for group in all_groups(base)}
    allowed = frozenset(number for number, group in enumerate(all_groups(table)) if group.path in paths)
    return OwnGroups(lineup.game, lineup.seats, tuple(pick), allowed=allowed)
