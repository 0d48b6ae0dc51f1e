"""The `define`s that cards modify. An aura or a lasting effect changes no zone or variable, and shows only in these."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from gamedef.compiled.faults import PlayError
from gamedef.compiled.world import World
from gamedef.definitions import model
from gamedef.definitions.types import Type
from gamedef.keeping.scripting import word
from gamedef.pipeline import build, saved_rules
from gamedef.runtime.game import Game
from gamedef.source.diagnostics import GameError
from gamedef.source.positions import Text

Values = dict[int | None, list[int]]
"""By card; under None, the one value of a gauge that is of no card."""


class Gauge(NamedTuple):
    call: str
    """With `{}` for its card, if it takes one."""
    question: int
    auras: frozenset[str]
    """The names of the cards that have a `modify` ability."""

    def read(self, world: World, me: int) -> tuple[Type, Values] | None:
        with suppress(PlayError):
            told = world.answer(self.question, me)
            values = [value for value, _ in told.items]
            if "{}" not in self.call:
                return told.type, {None: values}
            cards = [card for card, _ in world.answer(0, me).items]
            if len(cards) == len(values):
                return told.type.single, {card: [value] for card, value in zip(cards, values, strict=True)}
        return None


def with_gauges(definition: model.Definition) -> tuple[Game, list[Gauge]]:
    """The game, compiled to answer them."""
    own = definition.modules[0]
    places = " + ".join(
        f"{'players.' if zone.per_player else ''}{zone.name}{'.cards' if zone.index or zone.count else ''}"
        for zone in own.zones
    )
    if calls := list(_calls(definition)):
        asked = [
            f"{call.replace('{}', 'each_card')} for each_card in {places}" if "{}" in call else call
            for call in calls
        ]
        with suppress(GameError):
            questions = [(Text.typed(each, "a test"), own.name) for each in (f"[] + {places}", *asked)]
            game = build(definition, "interpreter", questions)
            kinds = model.all_kinds(definition)
            auras = frozenset(k.name for k in kinds if any(each.timing == "modify" for each in k.abilities))
            return game, [Gauge(call, number, auras) for number, call in enumerate(calls, 1)]
    return build(definition, "interpreter"), []


def _calls(definition: model.Definition) -> Iterator[str]:
    holders: list[model.Module | model.Group | model.Card] = [
        *definition.modules,
        *model.all_groups(definition),
        *model.all_kinds(definition),
    ]
    modified = {
        each.target.value for holder in holders for each in holder.abilities if each.timing == "modify"
    }
    modified.update(re.findall(r"modify +(\w+)", bytes(saved_rules(definition)).decode()))
    seats = [f"seat({seat})" for seat in range(1, definition.players + 1)]
    arguments = {
        field.name.value: list(filter(None, map(word, field.one_of))) for field in definition.card_fields
    }
    arguments |= {"card": ["{}"], "player": seats}
    if "score" in modified and definition.score:
        yield from (f"score({seat})" for seat in seats)
    for define in definition.modules[0].defines:
        signature = re.match(r"\s*(\w+)\s*(?:\(([^)]*)\))?", define.signature.value)
        assert signature
        types = [param.split()[-1] for param in (signature[2] or "").split(",") if param.strip()]
        if signature[1] in modified and types.count("card") <= 1 and len(types) <= 2:
            for args in product(*(arguments.get(each, []) for each in types)):
                yield f"{signature[1]}({', '.join(args)})" if args else signature[1]
