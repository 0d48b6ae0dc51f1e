"""Numbers the cards, groups and zones of one table.

Cards get slots per game, not per pool, so a hundred groups to draw from make the state no larger.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from gamedef.compiled.manifest import GroupRoom, is_heap, is_visible
from gamedef.definitions import model
from gamedef.definitions.model import all_groups, all_kinds
from gamedef.language.typed.operations import Command
from gamedef.language.typed.program import Program
from gamedef.language.typed.tree import Do
from gamedef.source import limits
from gamedef.source.diagnostics import mistake


@dataclass(frozen=True)
class ZoneInstance:
    zone: model.Zone
    owner: int | None
    member: str | None

    def is_seen_by(self, player: int) -> bool:
        return is_visible(self.zone.seen_by, self.owner, player)

    def is_heap_to(self, player: int) -> bool:
        return is_heap(self.zone.ordered, self.zone.seen_by, self.zone.row_length, player == self.owner)


def copies(cards: tuple[model.Card, ...]) -> list[model.Card]:
    return [card for card in cards for _ in range(card.copies)]


def _copy_slots(program: Program) -> int:
    if not any(each.command in (Command.COPY, Command.CREATE_LIKE) for each in program.statements(Do)):
        return 0
    return program.definition.max_copies or limits.USUAL_COPIES


class Slots:
    def __init__(self, program: Program) -> None:
        definition = program.definition
        self.players = definition.players
        self.kinds = all_kinds(definition)
        self.kind_number = {kind: number for number, kind in enumerate(self.kinds)}
        self.pool = all_groups(definition)
        self.group_number = {group: number for number, group in enumerate(self.pool)}
        self.loose = copies(definition.cards)
        self.cards_of = [copies(group.cards) for group in self.pool]
        self.positions: list[GroupRoom] = []
        self.family_start = [0]
        self.count = len(self.loose)
        for number, family in enumerate(definition.families):
            self._place(number, family)
            self.family_start.append(len(self.positions))
        if self.count > limits.CARDS:
            message = f"A game of {self.players} needs {self.count} cards; the limit is {limits.CARDS}."
            hint = "Use fewer copies, or a deck that leaves some groups out."
            raise mistake("too-complex", message, definition.players_span, hint)
        self.for_copies = _copy_slots(program)
        """So many of the last slots take on the kind of whatever is copied."""
        self.count += self.for_copies
        self.words = self.count // 64 + 1
        self.is_drawn = [family.is_drawn for family in definition.families]
        self.kinds_vary = any(self.is_drawn) or bool(self.for_copies)
        self.owns_tokens = any(zone.refuses_tokens for zone in definition.modules[0].zones)

        self.zones: list[ZoneInstance] = []
        self.zone_number: dict[model.Zone, int] = {}
        for zone in sorted(program.zones, key=lambda zone: not zone.ordered):
            self.zone_number[zone] = len(self.zones)
            owners = range(self.players) if zone.per_player else [None]
            members = program.members[zone].names if zone in program.members else [None]
            self.zones += [ZoneInstance(zone, owner, member) for member in members for owner in owners]

    def _place(self, number: int, family: model.Family) -> None:
        drawn = self.players if family.per_player else family.draw
        pool = tuple(self.group_number[group] for group in family.pool)
        for index, candidates in enumerate([(g,) for g in pool] if drawn is None else [pool] * drawn):
            room = max((len(self.cards_of[group]) for group in candidates), default=0)
            self.positions.append(
                GroupRoom(number, index if family.per_player else None, self.count, room, candidates)
            )
            self.count += room

    def fixed(self, value_of: Callable[[model.Card], int]) -> list[int] | None:
        """The value in each slot, if that is the same whichever groups are drawn and cards are copied."""
        if self.for_copies:
            return None
        values = [value_of(card) for card in self.loose]
        for position in self.positions:
            rows = {tuple(map(value_of, self.cards_of[group])) for group in position.candidates}
            longest = max(rows, key=len, default=())
            if any(row != longest[: len(row)] for row in rows):
                return None
            values += longest
        return values
