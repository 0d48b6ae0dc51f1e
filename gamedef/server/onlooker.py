"""What a spectator sees: only what lies open to everyone."""

from __future__ import annotations

from gamedef.compiled.world import World
from gamedef.runtime.pieces import Card
from gamedef.runtime.sight import Sight


class Onlooker(Sight):
    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._shown = [variable for variable in self._shown if variable.seen_by == "everyone"]
        self._hearers = (1 << max(2, self.manifest.players)) - 1  # what a lone player knows is not open

    def sees(self, card: int) -> bool:
        world, players = self.world, range(self.manifest.players)
        if self._sees_into(world.zone_of(card)) and not world.is_face_down(card):
            return True
        return len(players) > 1 and all(world.sees(player, card) for player in players)

    def card(self, card: int) -> Card:
        whole = super().card(card)
        return whole if whole.seen else Card(None, face_up=whole.face_up, seen=False, back=whole.back)

    def has_places(self, zone: int) -> bool:
        return not self.manifest.zones[zone].is_heap_to(None)

    def sides(self) -> tuple[str | None, ...]:
        """Those that every player knows."""
        known = [Sight(self.world, player).sides() for player in range(self.manifest.players)]
        return tuple(sides[0] if None not in sides else None for sides in zip(*known, strict=True))

    def _sees_into(self, zone: int) -> bool:
        return self.manifest.zones[zone].is_seen_by(None)

    def _visible_order(self, card: int) -> tuple[int, int, bool]:
        if self.sees(card):
            return 0, card, False
        back, backs = self.card(card).back, sorted({kind.back for kind in self.manifest.kinds})
        return 1, -1 if back is None else backs.index(back), self.world.is_face_down(card)
