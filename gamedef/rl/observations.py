"""A view as a fixed row of numbers, which holds nothing that its seat doesn't know."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from gamedef.compiled.features import FEATURE_ROWS, FeatureReader
from gamedef.compiled.manifest import VariableInfo
from gamedef.rl.vocabulary import Vocabulary, kind_name
from gamedef.runtime.game import Game, View, state_behind
from gamedef.runtime.pieces import Card, Value, Zone
from gamedef.runtime.sight import ON_A_CARD, ON_NO_CARD


class Observer:
    def __init__(self, words: Vocabulary, actions: Sequence[str]) -> None:
        self._words = words
        self.names: list[str] = []
        """What each number stands for."""
        self._starts: dict[Hashable, int] = {}
        self._places: dict[Hashable, dict[str, int]] = {}
        manifest, seats = words.manifest, range(1, len(words.seats) + 1)
        for key in ("I am", "to move", "turn"):
            self._add(key, key, words.seats)
        self._add("chosen", "chosen so far", actions)
        for seat in (None, *seats):
            self._add(("groups", seat), _whose(seat, "plays"), words.groups)
        for number in manifest.zone_order:
            name, seat = words.zones[number].name, words.zones[number].seat
            self._add((name, seat, "count"), _whose(seat, name), ["cards", "face down", "unknown"])
            for part in ("holds", "may hold", "nearness to top")[: 2 + manifest.zones[number].ordered]:
                self._add((name, seat, part), _whose(seat, f"{name} {part}"), words.kinds)
        for variable in manifest.variables:
            if variable.per == "card":
                for kind in words.kinds:
                    self._add((variable.name, kind), f"{kind} {variable.name}", self._parts(variable))
            else:
                for seat in seats if variable.per == "player" else [None]:
                    self._add((variable.name, seat), _whose(seat, variable.name), self._parts(variable))
        if manifest.offsets["LASTING"][1]:
            for kind in words.kinds:
                self._add((ON_A_CARD, kind), f"{kind} {ON_A_CARD}", ["(known)", "(count)"])
            for seat in (None, *seats):
                self._add(
                    (ON_NO_CARD, seat), _whose(seat, ON_NO_CARD), ["(known)", "(count)", *manifest.texts]
                )

    def observe(self, view: View, chosen: Iterable[int]) -> NDArray[np.float32]:
        row = np.zeros(len(self.names), np.float32)
        for place, amount in self._entries(view):
            row[place] += amount
        for action in chosen:
            row[self._starts["chosen"] + action] += 1
        return row

    def _add(self, key: Hashable, title: str, parts: Iterable[str]) -> None:
        if key not in self._starts:
            self._starts[key] = len(self.names)
            self._places[key] = {part: n for n, part in enumerate(dict.fromkeys(parts), len(self.names))}
            self.names += [f"{title}: {part}" for part in self._places[key]]

    def _parts(self, variable: VariableInfo) -> list[str]:
        item = variable.type.single
        return [
            "(known)",
            "(count)",
            *(["(value)"] if item.kind in ("number", "truth") else self._words.of(item)),
        ]

    def _entries(self, view: View) -> Iterator[tuple[int, float]]:
        for key, seat in (("I am", view.seat), ("to move", view.to_move), ("turn", view.turn)):
            if seat is not None:
                yield self._starts[key] + seat - 1, 1
        for seat, groups in view.groups.items():
            yield from ((self._places["groups", seat][group], 1) for group in groups)
        for seat, variables in view.variables.items():
            yield from self._variables(variables, seat)
        for zone in view.zones:
            yield from self._zone(zone)

    def _zone(self, zone: Zone) -> Iterator[tuple[int, float]]:
        def start(part: str) -> int:
            return self._starts[zone.name, zone.seat, part]

        yield start("count"), len(zone.cards)
        yield start("count") + 1, sum(not card.face_up for card in zone.cards)
        yield start("count") + 2, sum(card.name is None for card in zone.cards)
        possible = frozenset[str]().union(*{card.could_be for card in zone.cards})
        yield from (
            (start("may hold") + k, 1) for k in {self._words.kind_of_possibility[n] for n in possible}
        )
        known: list[tuple[int, Card]] = [each for each in enumerate(reversed(zone.cards), 1) if each[1].name]
        for depth, card in known:
            kind = self._words.kinds[kind_name(card)]
            yield start("holds") + kind, 1
            if zone.ordered:
                yield start("nearness to top") + kind, 1 / depth
            yield from self._variables(card.variables, kind_name(card))

    def _variables(self, variables: Mapping[str, Value], owner: Hashable) -> Iterator[tuple[int, float]]:
        for name, value in variables.items():
            places = self._places[name, owner]
            items = [item for item in (value if isinstance(value, tuple) else [value]) if item is not None]
            yield places["(known)"], 1
            yield places["(count)"], len(items)
            for item in items:
                if (place := places.get(item if isinstance(item, str) else "(value)")) is not None:
                    yield place, 1 if isinstance(item, str) else item


class FeatureObserver:
    """Adds up the features that the bot `learned` has of a view, and then the actions chosen so far."""

    def __init__(self, game: Game, actions: Sequence[str]) -> None:
        self._game, self._actions = game, actions
        self._reader = FeatureReader(game.engine)
        self.names = [f"feature {row}" for row in range(FEATURE_ROWS)]
        self.names += [f"chosen so far: {action}" for action in actions]

    def observe(self, view: View, chosen: Iterable[int]) -> NDArray[np.float32]:
        assert view.seat
        rows = self._reader.rows(state_behind(view).world, view.seat - 1, bool(view.moves))
        places, amounts = zip(*rows, *((FEATURE_ROWS + action, 1) for action in chosen), strict=True)
        return np.bincount(places, amounts, minlength=len(self.names)).astype(np.float32)

    def __reduce__(self) -> tuple[object, ...]:
        return FeatureObserver, (self._game, self._actions)


def _whose(seat: int | None, name: str) -> str:
    return f"seat {seat} {name}" if seat else f"table {name}"
