"""The prices that may be changed: which cards have each, where it is written, and how far it may go."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gamedef.definitions.assembly.numbers import TableNumber, is_field, numbers_named, numbers_of
from gamedef.definitions.model import Definition, all_groups, all_kinds
from gamedef.definitions.naming import card_path
from gamedef.playtest.analysis.wording import joined
from gamedef.playtest.pricing.market import FEWEST_KINDS, candidates
from gamedef.playtest.running.matches import Lineup
from gamedef.source.diagnostics import UsageError
from gamedef.tuning.numbers import Number, located, named_packs, numbers_to_vary, place_of

DEARER = 1.5
"""Without a `max`, a price may be this many times the game's highest. Far beyond that, nobody could pay it."""

CardKey = tuple[tuple[str, ...], int]
"""A card's path, and how many before it have that path. It is the same at any prices and any size of table."""


@dataclass(frozen=True)
class Part:
    """One of the numbers whose sum is a price."""

    name: str
    found: TableNumber
    low: int
    high: int


@dataclass(frozen=True, eq=False)
class PriceTag:
    """A price as it is written. Several cards have the same one through deck lists, an anchor or `for_each`."""

    definition: Definition
    cards: tuple[CardKey, ...]
    price: int
    parts: tuple[Part, ...]
    """Those that may change, the largest first."""

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(path[-1] for path, _ in self.cards))

    def nearest(self, price: int) -> int:
        """The nearest to this of the prices that its ranges allow."""
        values = self.values(price)
        return self.price + sum(values[part.name] - part.found.value for part in self.parts)

    def values(self, price: int) -> dict[str, int]:
        """Each part takes as much of the change as its range allows."""
        found = {part.name: part.found.value for part in self.parts}
        change = price - self.price
        for part in self.parts if change else ():
            found[part.name] = min(max(part.found.value + change, part.low), part.high)
            change -= found[part.name] - part.found.value
        return found

    @cached_property
    def numbers(self) -> tuple[Number, ...]:
        """Where its parts are written, which is slow to find. Raises `UsageError` if they can't be changed alone."""
        every = list(numbers_of(self.definition))
        numbers = [located(self.definition, p.name, [p.found], (p.low, p.high), every) for p in self.parts]
        for number in numbers:
            if others := [twin for twin in number.twins if twin.rpartition(".")[0] not in self.names]:
                message = f"`{number.name}` is written once for {joined(others)} too."
                raise UsageError(message, "Give it a number of its own.")
        return tuple(numbers)


def card_keys(definition: Definition) -> list[CardKey]:
    """The key of each kind of card, in the manifest's order."""
    paths = [card_path(None, card) for card in definition.cards]
    paths += [card_path(group, card) for group in all_groups(definition) for card in group.cards]
    seen, keys = Counter[tuple[str, ...]](), []
    for path in paths:
        keys.append((path, seen[path]))
        seen[path] += 1
    return keys


def price_tags(lineup: Lineup, vary: Sequence[str]) -> tuple[PriceTag, ...]:
    """Those that `vary` names; or else those of the named packs, or of the whole game, that `--set` doesn't fix."""
    definition, tags = lineup.game.definition, _every_tag(lineup)
    if vary:
        return _named(definition, tags, vary)
    packs, fixed = [module.name for module in named_packs(definition)], definition.bundle["options"]
    assert isinstance(fixed, dict)
    modules = dict(zip(card_keys(definition), (card.module for card in all_kinds(definition)), strict=True))
    free = [
        tag
        for tag in tags
        if (not packs or modules[tag.cards[0]] in packs)
        and not any(part.found.is_named(name) for part in tag.parts for name in filter(is_field, fixed))
    ]
    if not free:
        owner = joined([f"`{pack}`" for pack in packs]) or definition.title
        hint = f"Name a card's price, as in --vary {tags[0].parts[0].name}=LOW..HIGH."
        if definition.lists and packs:
            hint = "Seat lists that hold its cards, with --decklist."
        raise UsageError(f"No card of {owner} is at this table with a price that is free to change.", hint)
    return tuple(free)


def _every_tag(lineup: Lineup) -> list[PriceTag]:
    definition, fields = lineup.game.definition, lineup.game.manifest.price
    if not fields:
        raise UsageError(
            f"`cards` changes prices, and no card of {definition.title} has one.",
            "If a field is the price, declare it with `price: true`. `gamedef playtest` compares cards without any.",
        )
    if not (kinds := candidates(lineup)):
        raise UsageError(
            f"`cards` needs {FEWEST_KINDS} priced cards that players choose, and {definition.title} has fewer.",
            "To try one card's price, use --vary with another goal.",
        )
    every, cards, keys = list(numbers_of(definition)), all_kinds(definition), card_keys(definition)
    prices, specs = defaultdict[int, list[TableNumber]](list), defaultdict[str, set[object]](set)
    for each in every:
        if each.key in fields and each.holder and each.item is None:
            prices[id(each.holder)].append(each)
            specs[each.path[-1]].add(each.spec and each.spec.span)
    values = [each.value for kind in kinds for each in prices[id(cards[kind])]]

    def part(each: TableNumber) -> Part:
        name = each.path[-1] if len(specs[each.path[-1]]) == 1 else "/".join(each.path)
        low = min(0, *values) if each.least is None else each.least
        return Part(name, each, low, math.ceil(DEARER * max(1, *values)) if each.most is None else each.most)

    tags: dict[object, PriceTag] = {}
    for kind in kinds:
        own = sorted(prices[id(cards[kind])], key=lambda each: -each.value)
        place = tuple((place_of(each) or keys[kind], each.value) for each in own)
        new = PriceTag(definition, (), sum(each.value for each in own), tuple(map(part, own)))
        tag = tags.get(place, new)
        tags[place] = replace(tag, cards=(*tag.cards, keys[kind]))
    return list(tags.values())


def _named(definition: Definition, tags: Sequence[PriceTag], vary: Sequence[str]) -> tuple[PriceTag, ...]:
    every, parts = list(numbers_of(definition)), defaultdict[PriceTag, dict[str, Part]](dict)
    owners = {place_of(part.found): (tag, part) for tag in tags for part in tag.parts}
    for number in (number for each in vary for number in numbers_to_vary(definition, [each])):
        if (number.span, number.lead) not in owners:
            raise UsageError(
                f"`cards` changes only the prices of cards that players choose, and `{number.name}` is not one.",
                f"Name one such as {tags[0].parts[0].name}, or leave out --vary.",
            )
        tag, part = owners[number.span, number.lead]
        if other := parts[tag].get(part.name):
            raise UsageError(f"`{other.name}` and `{number.name}` are one number.", "Vary it once.")
        found = numbers_named(number.name, every, "vary")[0]
        parts[tag][part.name] = Part(number.name, found, number.low, number.high)
    return tuple(replace(tag, parts=tuple(own.values())) for tag, own in parts.items())
