"""Has deck lists meet in every pairing, each in every seat."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass
from itertools import combinations

from gamedef.definitions.assembly.list_tables import list_family, lists_of
from gamedef.playtest.running.matches import Lineup
from gamedef.runtime.game import Game
from gamedef.source.diagnostics import UsageError

MOST_PAIRINGS = 200_000


@dataclass(frozen=True)
class RoundRobin(Lineup):
    """A round plays each pairing once from each seat. From round to round, the lists change bots."""

    pairings: tuple[tuple[int, ...], ...] = ()
    """The groups that meet, by their numbers in the manifest's pool."""

    @property
    def round(self) -> int:
        return len(self.pairings) * self.game.players

    def picks_in(self, index: int) -> list[int]:
        game, picks = self.game, [-1] * len(self.game.manifest.positions)
        rounds, pairing = divmod(index // game.players, len(self.pairings))
        positions = game.manifest.families[
            game.definition.families.index(list_family(game.definition))
        ].positions
        for seat, position in enumerate(positions):
            picks[position] = self.pairings[pairing][(seat - index - rounds) % game.players]
        return picks


def round_robin(game: Game, seats: tuple[str, ...]) -> RoundRobin:
    """Lists too few to fill the table meet each of the game's own groups."""
    family, given = list_family(game.definition), lists_of(game.definition).seated
    numbers = game.manifest.families[game.definition.families.index(family)].pool
    own, others = tuple(numbers[: len(given)]), numbers[len(given) :]
    fixed, drawn = (own, others) if len(own) < game.players else ((), own)
    if (count := math.comb(len(drawn), game.players - len(fixed))) > MOST_PAIRINGS:
        raise UsageError(
            f"That makes {count:,} pairings; the limit is {MOST_PAIRINGS:,}.", "Name fewer lists."
        )
    pairings = [(*fixed, *rest) for rest in combinations(drawn, game.players - len(fixed))]
    # Mixed, so that a run which stops in mid-round has favoured no list.
    mixing = random.Random(0)
    return RoundRobin(game, seats, pairings=tuple(sorted(pairings, key=lambda _: mixing.random())))
