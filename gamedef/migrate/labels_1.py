"""The words by which format 1 saves name their moves, frozen. Nothing here follows today's labels."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import count

from gamedef.compiled.events import Chose
from gamedef.compiled.manifest import NONE
from gamedef.compiled.world import World, each
from gamedef.definitions.types import CARD, Type
from gamedef.runtime.game import State
from gamedef.runtime.pieces import Move
from gamedef.source.nodes import fold

_PLAIN, _WITH_GROUP, _WITH_PLACE = range(3)
"""How fully cards are named. Moves that would share a label go up a level, and in the end get `#1`, `#2`."""


def move_labelled(state: State, label: str, wording: int) -> Move | None:
    """Wording 1 differs from 2 only where a move names the very card that it also picks blind."""
    drafts = [_Draft(state.world, event, number, wording) for number, event in enumerate(state.offered)]
    numbers = dict(_labels(sorted(drafts, key=_Draft.order)))
    return state.move_numbered(numbers[fold(label)]) if fold(label) in numbers else None


def _labels(drafts: list[_Draft]) -> Iterator[tuple[str, int]]:
    labels = {draft: draft.label(_PLAIN) for draft in drafts}
    for detail in (_WITH_GROUP, _WITH_PLACE):
        clashes = Counter(map(fold, labels.values()))
        fuller = {draft: draft.label(detail) for draft in drafts if clashes[fold(labels[draft])] > 1}
        variety = Counter(old for old, _ in {(fold(labels[draft]), new) for draft, new in fuller.items()})
        labels |= {draft: new for draft, new in fuller.items() if variety[fold(labels[draft])] > 1}
    clashes = Counter(map(fold, labels.values()))
    taken = set(clashes)
    for draft, label in labels.items():
        key = fold(label)
        if clashes[key] > 1:
            key = next(marked for n in count(1) if (marked := fold(f"{label} #{n}")) not in taken)
            taken.add(key)
        yield key, draft.number


class _Draft:
    def __init__(self, world: World, event: Chose, number: int, wording: int) -> None:
        self.world, self.manifest, self.event, self.number = world, world.manifest, event, number
        self.wording = wording
        self.args = list(zip(event.choice.params, event.args, strict=True))
        self.placed = {arg for param, arg in self.args if param.type == CARD and param.by_place}

    def order(self) -> tuple[object, ...]:
        def is_blind(by_place: bool, card: int) -> bool:
            return (card in self.placed if self.wording == 1 else by_place) and not self._sees(card)

        keys = [
            (1, self.world.zone_of(arg), self._depth(arg), self._back(arg))
            if param.type == CARD and is_blind(param.by_place, arg)
            else (0, arg)
            for param, arg in self.args
        ]
        return (self.manifest.choices.index(self.event.choice), *keys)

    def label(self, detail: int) -> str:
        values, parts = iter(self.event.label.values), []
        for words in self.event.label.message.parts:
            if words is None:
                value = next(values)
                said = [self._word(value.type.single, n, known_to, detail) for n, known_to in value.items]
                *others, last = [word for word in said if word] or ["nothing"]
                words = f"{', '.join(others)} and {last}" if others else last
            parts.append(words)
        return " ".join("".join(parts).split())

    def _word(self, type: Type, number: int, known_to: int, detail: int) -> str:
        match type.kind:
            case _ if number == NONE:
                return "none"
            case "card":
                return self._card(number, bool(known_to >> self.event.player & 1), detail)
            case "player":
                return f"seat {number + 1}"
            case "zone":
                return self._zone(number)
            case "truth":
                return "yes" if number else "no"
            case "group":
                return self.world.groups[number].name
            case "enum":
                return type.values[number]
            case "label":
                return self.manifest.texts[number]
        return str(number)

    def _card(self, card: int, is_known: bool, detail: int) -> str:
        kind, zone = self.world.cards[card], self._zone(self.world.zone_of(card))
        if is_known:
            is_full = detail == _WITH_GROUP or (detail == _WITH_PLACE and kind.group is not None)
            name = self._full_name(card) if is_full else kind.name
            return f"{name} in {zone}" if detail == _WITH_PLACE and self._is_located(card) else name
        if card not in self.placed:
            return "a card"
        what = f"card {depth}" if (depth := self._depth(card)) else "a card"
        return f"{what} ({back}) of {zone}" if (back := self._back(card)) else f"{what} of {zone}"

    def _zone(self, number: int) -> str:
        zone = self.manifest.zones[number]
        name = zone.name.replace("_", " ")
        if zone.owner is not None:
            return f"seat {zone.owner + 1}'s {name}"
        return (
            name if zone.name == "out_of_play" or zone.name.rpartition(" ")[2].isdecimal() else f"the {name}"
        )

    def _full_name(self, card: int) -> str:
        kind = self.world.cards[card]
        return f"{kind.module if kind.group is None else self.manifest.pool[kind.group].name}/{kind.name}"

    def _is_located(self, card: int) -> bool:
        if card not in self.placed:
            return False
        if self.wording == 1 or self._sees(card):
            return True
        could_be = each(self.world.could_be(self.event.player, card))
        return bool(self._depth(card)) and len(set(map(self._full_name, could_be))) == 1

    def _sees(self, card: int) -> bool:
        return self.world.sees(self.event.player, card)

    def _depth(self, card: int) -> int:
        zone = self.world.zone_of(card)
        return self.world.in_zone(zone)[::-1].index(card) + 1 if self.manifest.zones[zone].ordered else 0

    def _back(self, card: int) -> str:
        in_sight = self.manifest.zones[self.world.zone_of(card)].is_seen_by(self.event.player)
        return self.world.cards[card].back if in_sight else ""
