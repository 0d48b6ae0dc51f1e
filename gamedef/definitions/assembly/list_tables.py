"""Seats deck lists at a table, and decides which of the other cards lie on it.

A game holds `limits.CARDS` cards and a pool may have many more. Those that no list holds stay in reserve,
unless a script names one, as it does a token.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from itertools import count

from gamedef.definitions.model import Card, Definition, Family, Group, Lists, Scenario, all_groups
from gamedef.source import limits
from gamedef.source.nodes import fold
from gamedef.source.positions import Span, Text

SMALLEST_POOL = 100
"""Fewer cards than this, in one pack or family, are never taken for a pool that only deck lists draw on."""
_QUOTED = re.compile(r""""([^"\n]+)"|'([^'\n]+)'""")


def lists_of(definition: Definition) -> Lists:
    assert definition.lists
    return definition.lists


def list_family(definition: Definition) -> Family:
    return next(family for family in definition.families if family.name.value == lists_of(definition).family)


def with_pool(definition: Definition, pool: Iterable[Group]) -> Definition:
    """With these as the groups of the lists' family."""
    own, pool = list_family(definition), tuple(pool)
    families = (replace(family, pool=pool) if family is own else family for family in definition.families)
    return replace(definition, families=tuple(families))


def with_lists(definition: Definition, lists: Sequence[Group]) -> Definition:
    """Seats them in order. The family's own groups stay, for any seats that are left, unless a list has the name."""
    seated = named_apart(lists)
    names = {fold(group.name) for group in seated}
    others = [group for group in list_family(definition).pool if fold(group.path[-1]) not in names]
    definition = replace(definition, lists=replace(lists_of(definition), seated=seated))
    return with_pool(definition, [*seated, *others])


def only_lists(definition: Definition, lists: Sequence[Group]) -> Definition:
    """A table with these in place of any lists that it had. None is seated."""
    others = [group for group in list_family(definition).pool if not group.is_list]
    table = replace(definition, lists=replace(lists_of(definition), seated=(), waiting=False))
    return completed(with_pool(table, [*lists, *others]))


def waiting(definition: Definition) -> Definition:
    """A game that has too few lists gets empty ones, so that its scripts can be checked and its tests run."""
    lists = replace(lists_of(definition), waiting=True)
    blanks = named_apart([*lists.seated, *[lists.blank] * definition.max_players])[len(lists.seated) :]
    return with_pool(replace(definition, lists=lists), [*lists.seated, *blanks])


def named_apart(lists: Sequence[Group]) -> tuple[Group, ...]:
    """In a mirror match the second Swarm is `Swarm 2`, and has cards of its own."""
    written, named = {fold(group.name) for group in lists}, dict[str, Group]()
    for group in lists:
        name = group.name
        if fold(name) in named:
            numbered = (f"{name} {number}" for number in count(2))
            name = next(each for each in numbered if fold(each) not in named and fold(each) not in written)
        cards = tuple(map(replace, group.cards))
        named[fold(name)] = replace(group, name=name, path=(*group.path[:-1], name), cards=cards)
    return tuple(named.values())


def completed(definition: Definition) -> Definition:
    """A table that fits, with the cards that its scripts name and the rules of its cards' packs."""
    return with_named(_fitted(definition))


def _size(cards: Iterable[Card]) -> int:
    return sum(card.copies for card in cards)


def cards_too_many(definition: Definition, players: int) -> int:
    def room(family: Family) -> int:
        sizes = [_size(group.cards) for group in family.pool]
        drawn = players if family.per_player else family.draw
        return sum(sizes) if drawn is None else drawn * max(sizes, default=0)

    return max(0, _size(definition.cards) + sum(map(room, definition.families)) - limits.CARDS)


def _fitted(definition: Definition) -> Definition:
    """While there are too many cards, the largest family or pack goes into reserve."""
    if not (excess := cards_too_many(definition, definition.max_players)):
        return definition
    # A script that names a family may be dealing from it, so that must stay whole.
    words = {word for text in _rules(definition) for word in re.findall(r"\w+", text)}
    lots = [
        [card for group in family.pool for card in group.cards]
        for family in definition.families
        if not family.is_drawn and family.name.value not in words
    ]
    packs = dict.fromkeys(card.module for card in definition.cards)
    lots += [[card for card in definition.cards if card.module == pack] for pack in packs]
    # Cards with several copies are likelier to be a supply, such as tokens, than part of the pool.
    singles = [[card for card in lot if card.copies == 1 and not card.is_token] for lot in lots]
    several = [[card for card in lot if card.copies > 1 and not card.is_token] for lot in lots]
    gone: set[Card] = set()
    for lot in sorted([*singles, *several], key=len, reverse=True):
        if excess > 0 and len(lot) >= SMALLEST_POOL:
            gone.update(lot)
            excess -= _size(lot)
    return replace(_without(definition, gone), lists=replace(lists_of(definition), whole=definition))


def _without(definition: Definition, gone: set[Card]) -> Definition:
    def kept(cards: Iterable[Card]) -> tuple[Card, ...]:
        return tuple(card for card in cards if card not in gone)

    families = (
        family
        if family.is_drawn
        else replace(family, pool=tuple(replace(group, cards=kept(group.cards)) for group in family.pool))
        for family in definition.families
    )
    return replace(definition, cards=kept(definition.cards), families=tuple(families))


def with_whole_pool(definition: Definition) -> Definition:
    """For printing, where there is no limit. Given lists, it is only they and what is needed beside them."""
    if not (lists := definition.lists) or not lists.seated:
        return (lists and lists.whole) or definition
    held = {(card.module, card.name) for group in lists.seated for card in group.cards}
    drawn_on = {card.module for card in lists.collection if (card.module, card.name) in held}
    library = {module.name for module in lists.library}
    pool = {
        card
        for card in lists.collection
        if card.module in library or (card.module in drawn_on and not card.is_token)
    }
    return with_named(_without(with_pool(definition, lists.seated), pool))


def in_reserve(definition: Definition) -> list[Card]:
    """The cards that are not on the table, unless as a list's copies."""
    present = {*definition.cards, *(card for group in all_groups(definition) for card in group.cards)}
    return [card for card in lists_of(definition).collection if card not in present]


def with_tested(definition: Definition, tests: Iterable[Scenario]) -> Definition:
    """A test may lay out any card of the pool, so those that no group holds are brought to the table."""
    if not definition.lists:
        return definition
    zones = (each.value for test in tests for each in test.given if isinstance(each.value, tuple))
    names = {fold(card.value).removesuffix(" face down") for zone in zones for card in zone}
    names -= {fold(card.name) for group in all_groups(definition) for card in group.cards}
    return with_named(definition, names) if names else definition


def with_named(definition: Definition, also: Iterable[str] = ()) -> Definition:
    reserve: dict[str, Card] = {}
    for card in in_reserve(definition):
        reserve.setdefault(fold(card.name), card)
    for card in definition.cards:
        reserve.pop(fold(card.name), None)
    while True:
        definition = _with_modules(definition)
        names = sorted({name.rpartition("/")[2] for name in quoted_in_rules(definition)}.union(also))
        if not (named := [reserve.pop(name) for name in names if name in reserve]):
            return definition
        definition = replace(definition, cards=(*definition.cards, *named))


def quoted_in_rules(definition: Definition) -> set[str]:
    """Each text that stands in quotes in a script at the table, folded."""
    return quoted_in("\n".join(_rules(definition)))


def scripts_of(holder: Card | Group) -> str:
    return "\n".join(_texts((holder.fields, holder.abilities)))


def quoted_in(script: str) -> set[str]:
    """Each text that stands in quotes, folded."""
    return {fold(one or other) for one, other in _QUOTED.findall(script)}


def _with_modules(definition: Definition) -> Definition:
    """A library pack's rules hold when one of its cards plays."""
    cards = [*definition.cards, *(card for group in all_groups(definition) for card in group.cards)]
    missing = {card.module for card in cards} - {module.name for module in definition.modules}
    game, *others = definition.modules
    others += [module for module in lists_of(definition).library if module.name in missing]
    return replace(definition, modules=(game, *sorted(others, key=lambda m: (m.is_deck, fold(m.name)))))


def _rules(definition: Definition) -> set[str]:
    """The text of every script at the table. Tests must not change what they test, nor phrases that no card says."""
    modules = tuple(replace(module, tests=(), phrases=()) for module in definition.modules)
    groups = all_groups(definition)
    holders: list[Card | Group] = [
        *definition.cards,
        *groups,
        *(card for group in groups for card in group.cards),
    ]
    rules = replace(
        definition, modules=modules, cards=(), families=(), lists=None, bundle={}, warnings=(), spec=()
    )
    return set(_texts((rules, [(holder.fields, holder.abilities) for holder in holders])))


def words_in_reserve(definition: Definition) -> set[str]:
    """What the scripts of the cards off the table may be using."""
    cards = in_reserve(definition) if definition.lists else []
    return {word for card in cards for word in re.findall(r"\w+", scripts_of(card))}


def _texts(thing: object) -> Iterator[str]:
    if isinstance(thing, Text):
        yield thing.value
    elif isinstance(thing, Mapping):
        yield from _texts(tuple(thing.values()))
    elif isinstance(thing, tuple | list):
        for item in thing:
            if not isinstance(item, str | int | None):
                yield from _texts(item)
    elif is_dataclass(thing) and not isinstance(thing, Span):
        yield from _texts([getattr(thing, each.name) for each in fields(thing)])
