"""The whole table in words, to show beside a test that failed."""

from __future__ import annotations

from gamedef.runtime.game import State
from gamedef.runtime.sight import Sight

_SHOWN_CARDS = 24


def describe_table(state: State) -> str:
    """Every zone, bottom first, and every variable, with nothing hidden."""
    world, sight = state.world, Sight(state.world)

    def card(slot: int) -> str:
        variables = sight.variables("card", slot, None)
        notes = ", ".join(f"{name}: {value}" for name, value in variables.items() if value)
        name = world.cards[slot].name
        return _noted(f"{name} face down" if world.is_face_down(slot) else name, notes)

    def shown(value: object) -> str:
        if isinstance(value, tuple):
            return f"[{', '.join(map(shown, value))}]"
        return str(value).lower() if value is None or isinstance(value, bool) else str(value)

    lines = []
    for player in (None, *range(state.game.players)):
        groups = ", ".join(group.name for group in world.groups_of(player))
        lines.append(_noted("shared" if player is None else f"seat {player + 1}", groups))
        for number, zone in enumerate(world.manifest.zones):
            if zone.owner == player and number != world.manifest.out_of_play:
                cards = list(map(card, world.in_zone(number)))
                if len(cards) > _SHOWN_CARDS:
                    cards[:-_SHOWN_CARDS] = [f"... {len(cards) - _SHOWN_CARDS} more"]
                lines.append(f"  {zone.name}: [{', '.join(cards)}]")
        variables = sight.variables("game" if player is None else "player", player or 0, player)
        lines += [f"  {name}: {shown(value)}" for name, value in variables.items()]
    return "\n".join(lines)


def _noted(name: str, notes: str) -> str:
    return f"{name} ({notes})" if notes else name
