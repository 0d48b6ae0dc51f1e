"""Finds the card that someone wants to try, and lays a table that has it: with its pack, its group or a deck list."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, product
from pathlib import Path
from typing import Any

from gamedef.definitions.assembly.list_tables import (
    completed,
    in_reserve,
    list_family,
    lists_of,
    only_lists,
    quoted_in,
    scripts_of,
    with_lists,
    with_named,
    with_pool,
)
from gamedef.definitions.loading import bundle_for_lists, load_definition
from gamedef.definitions.model import Card, Definition, Group, all_groups, all_kinds
from gamedef.definitions.naming import card_path, find_group, name_key, spellings
from gamedef.definitions.stored import stored
from gamedef.pipeline import build
from gamedef.runtime.content import LISTS_AT_ONCE, accepted_lists
from gamedef.runtime.game import Backend, Game
from gamedef.runtime.sample_lists import sample_list
from gamedef.source.diagnostics import Diagnostic, GameError, UsageError, nearest, suggest
from gamedef.source.nodes import fold, listed, quoted
from gamedef.source.positions import Text
from gamedef.table.catalogue import tokens
from gamedef.table.picking import names_starting, picked_family, seat_groups, with_picks

_MOST_NAMED = 8
_MOST_COMPANIONS = 2

_Entry = tuple[Group | None, Card]


class Unplayable(GameError):
    """No position was found for the card."""

    def __init__(self, card: Card, message: str, hint: str) -> None:
        super().__init__(Diagnostic("never-playable", message, card.span, hint))


@dataclass(frozen=True)
class TryoutTable:
    game: Game
    card: Card
    kinds: frozenset[int]
    """Those that are the card: it may be in several groups."""
    makers: frozenset[int]
    """Those whose rules name it, if it is a token."""
    pick: tuple[str, ...]
    changes: tuple[str, ...]
    """A sentence for each thing that was brought to the table unasked."""

    @property
    def has_effect(self) -> bool:
        """Whether the card has a script that does something, as against one that gives a value."""
        fields = (field.name.value for field in self.game.definition.card_fields if not field.gives)
        return any(isinstance(self.card.fields[name], Text) for name in fields)


def table_for(
    written: str, files: Mapping[str, Any], pick: Sequence[str], seat: int, backend: Backend
) -> TryoutTable:
    """`files` are the arguments of `load_definition`. The card's group goes to `seat`, if that is free."""
    definition, changes = _loaded(written, files)
    entries = _meant(definition, written, files["packs"])
    card = entries[0][1]
    makers = _makers(definition, card) if card.is_token else []
    groups = [group for group, _ in entries if group]
    if card.is_token and not groups:
        groups = [g for g in all_groups(definition) if any(each in makers for each in (g, *g.cards))]
    wanted = [each for each in makers if isinstance(each, Card) and not each.is_token] if makers else [card]
    fixed = [find_group(definition, name)[1] for name in pick if name]
    game = None
    if (lists := definition.lists) and (lists.waiting or (wanted and not wanted[0].is_token)):
        given = [group for group in (*fixed, *lists.seated) if group in list_family(definition).pool]
        if lists.waiting or all(g.is_list and given and g not in given for g in groups):
            bases = [*given[seat - 1 : seat], *given] or list_family(definition).pool
            needs = [each for each in wanted[:1] if not each.is_token]
            game, groups, change = _with_a_list(definition, card, needs, bases, backend)
            changes += change
    game = game or build(with_named(definition, [fold(card.name)]) if lists else definition, backend)
    kinds = all_kinds(game.definition)
    own = {card for _, card in entries}
    made = {each.name for each in makers if isinstance(each, Card)}
    return TryoutTable(
        game,
        card,
        frozenset(n for n, each in enumerate(kinds) if each in own or (lists and _is_same(each, card))),
        frozenset(n for n, each in enumerate(kinds) if each.name in made),
        _with_group(game.definition, groups, tuple(pick), seat),
        changes,
    )


# The name.


def _loaded(written: str, files: Mapping[str, Any]) -> tuple[Definition, tuple[str, ...]]:
    """With a pack of the game's library, if only that has the card."""

    def load(*packs: str) -> Definition:
        with_packs = {**files, "packs": (*files["packs"], *packs)}
        return load_definition(**with_packs, may_wait=True, judge=accepted_lists)

    definition = load()
    if _named(definition, written):
        return definition, ()
    absent = [name for name in definition.left_out if tokens(name) == tokens(written.split("/")[-1])]
    playing = {module.name for module in definition.modules}
    for pack in (name for name in definition.layouts if absent and name not in playing):
        with suppress(GameError):
            if _named(table := load(pack), written):
                return table, (f"The pack {pack} was added.",)
    groups = {group.name: group for group in all_groups(definition)}
    names = list(dict.fromkeys(card.name for _, card in _entries(definition)))
    if close := names_starting(written, names) if tokens(written) else []:
        hint = f"Did you mean {_some(close)}?"
    elif not nearest(written, names) and (group := groups.get(nearest(written, groups) or "")):
        hint = f"{group.name} has {_some([card.name for card in reversed(group.cards)], 'and')}."
    elif absent:
        hint = "The files have something of that name, but a deck file or a pack leaves it out."
    else:
        hint = suggest(written, [*names, *definition.left_out], "`gamedef show` lists the cards.")
    raise UsageError(f"{definition.title} has no card called {quoted(written)}.", hint)


def _some(names: Sequence[str], joiner: str = "or") -> str:
    if len(names) <= _MOST_NAMED:
        return listed(list(names), joiner)
    return f"{', '.join(map(quoted, names[:_MOST_NAMED]))} {joiner} {len(names) - _MOST_NAMED} more"


def _entries(definition: Definition) -> list[_Entry]:
    loose = [*definition.cards, *(in_reserve(definition) if definition.lists else ())]
    return [
        *((group, card) for group in all_groups(definition) for card in group.cards),
        *((None, card) for card in loose),
    ]


def _named(definition: Definition, written: str) -> list[_Entry]:
    """In any case; failing that, without accents and punctuation. A group or a pack may stand before the name."""
    entries = [
        (entry, [*spellings(path := card_path(*entry)), f"{path[0]}/{path[-1]}"])
        for entry in _entries(definition)
    ]
    for key in (name_key, tokens):
        if (wanted := key(written)) and (found := [e for e, names in entries if wanted in map(key, names)]):
            return found
    return []


def _meant(definition: Definition, written: str, packs: Sequence[str | Path]) -> list[_Entry]:
    """One card, in each group that has it. Of several with the name, that of a pack which was asked for."""
    asked = {key for pack in packs for key in (fold(str(pack)), os.path.realpath(pack))}
    own = {m.name for m in definition.modules if asked & {fold(m.name), os.path.realpath(m.span.file.path)}}
    found = _named(definition, written)
    found = [entry for entry in found if entry[1].module in own] or found
    group, card = found[0]
    if not all(_is_same(card, other) for _, other in found):
        paths = ["/".join(card_path(*entry)) for entry in found]
        raise UsageError(f"{quoted(written)} can mean several cards.", f"Write {_some(paths)}.")
    # A card of the pool is also each list's copy of it.
    copies = (entry for entry in _entries(definition) if definition.lists and _is_same(entry[1], card))
    return found if group else [*found, *copies]


def _is_same(card: Card, other: Card) -> bool:
    return (card.name, card.text) == (other.name, other.text) and (
        [*map(str, card.fields.values()), scripts_of(card)]
        == [*map(str, other.fields.values()), scripts_of(other)]
    )


def _makers(definition: Definition, token: Card) -> list[Card | Group]:
    """The cards and groups whose rules name it, or name a token that does."""
    holders: list[Card | Group] = [*(card for _, card in _entries(definition)), *all_groups(definition)]
    quotes = {each: {name.rpartition("/")[2] for name in quoted_in(scripts_of(each))} for each in holders}
    found: list[Card | Group] = [token]
    for made in found:
        if isinstance(made, Card) and made.is_token:
            found += [each for each in holders if fold(made.name) in quotes[each] and each not in found]
    return found[1:]


# Its group.


def _with_group(
    definition: Definition, groups: Sequence[Group], pick: tuple[str, ...], seat: int
) -> tuple[str, ...]:
    """`pick`, with one of these groups unless one is sure to play."""
    fixed = {find_group(definition, name)[1] for name in pick if name}
    fixed.update(definition.lists.seated if definition.lists else ())
    families = [family for family in definition.families if set(groups) & set(family.pool)]
    if fixed & set(groups) or any(not f.is_drawn or set(f.pool) <= set(groups) for f in families):
        return pick
    for family in families[:1]:
        group = next(each for each in groups if each in family.pool)
        if family is not picked_family(definition):
            return (*pick, "/".join(group.path))
        taken = seat_groups(definition, pick, [None] * definition.players)
        for free in (number for number in (seat - 1, *range(len(taken))) if not taken[number]):
            chosen = [group.name if number == free else None for number in range(len(taken))]
            return with_picks(definition, pick, chosen)
        message = f"The card is one of {group.name}'s, and every seat has another {family.each}."
        raise UsageError(message, f"Pick {group.name}, or pick fewer.")
    return pick


# Its deck list.


def _with_a_list(
    definition: Definition, card: Card, needs: Sequence[Card], bases: Sequence[Group], backend: Backend
) -> tuple[Game, list[Group], tuple[str, ...]]:
    """A game with a list that holds the cards that it `needs`; that list; and what was changed.

    It is one of the `bases` with a few cards exchanged, if the game's checks accept one, and else a new list.
    """

    def built(table: Definition) -> Game:
        table = with_named(completed(table), [fold(card.name)])
        return build(replace(table, bundle={"stored": stored(table)}), backend)

    def exchanged(base: Group, new: Group) -> tuple[Game, list[Group], tuple[str, ...]]:
        def put(groups: Sequence[Group]) -> tuple[Group, ...]:
            return tuple(new if each is base else each for each in groups)

        table = replace(definition, lists=replace(lists, seated=put(lists.seated)))
        came = [each.name for each in new.cards if each.name not in (old.name for old in base.cards)]
        went = [each.name for each in base.cards if each not in new.cards]
        change = f"{base.name} has {' and '.join(came)} in place of {' and '.join(went)}."
        table = with_pool(table, put(list_family(table).pool))
        if (
            came[1:] and not lists.seated
        ):  # It may be the other players who must have the sort that it speaks of.
            table = with_lists(table, [new] * table.players)
            return built(table), list(lists_of(table).seated), (change,)
        return built(table), [new], (change,)

    lists = lists_of(definition)
    bases = [] if lists.waiting else [base for base in dict.fromkeys(bases) if base.is_list]
    tries = list(islice(_exchanges(definition, needs, bases), LISTS_AT_ONCE))
    if tries:
        # Most games take the first, which is then all that is compiled.
        with suppress(GameError):
            return exchanged(*tries[0])
        verdicts = accepted_lists(definition, [new for _, new in tries])
        for each in (each for each, is_legal in zip(tries, verdicts, strict=True) if is_legal):
            return exchanged(*each)
    pool, reader = bundle_for_lists(definition.bundle)
    wanted = [each for need in needs for each in lists_of(pool).collection if _is_same(each, need)][:1]
    sample = sample_list(pool, reader, wanted)
    if not sample.mistakes and sample.group:
        seated = [sample.group, *lists.seated[not lists.waiting :], *[sample.group] * definition.players]
        table = only_lists(definition, []) if lists.waiting else definition
        count = definition.players if lists.waiting else max(len(lists.seated), 1)
        game = built(with_lists(table, seated[:count]))
        return game, [lists_of(game.definition).seated[0]], ("A deck list was made up for it.",)
    if card in definition.cards and not (lists.waiting or any(m.name == card.module for m in lists.library)):
        return build(definition, backend), [], ()  # It may be one that the rules deal themselves.
    hint = f"The nearest was refused: {sample.mistakes[0].message}\nWrite one, and name it with --decklist."
    raise Unplayable(card, f"No deck list was found that has {quoted(card.name)} and is legal.", hint)


def _exchanges(
    definition: Definition, needs: Sequence[Card], bases: Sequence[Group]
) -> Iterator[tuple[Group, Group]]:
    """Each list, and the same with the cards in place of all copies, or of one, of some of its last."""
    given = len(lists_of(definition).blank.cards)
    for skip, base, is_alone, is_single in product(range(4), bases, (False, True), (False, True)):
        cards = [*needs, *([] if is_alone else _companions(definition, needs[0], base))]
        leaving = dict(zip(base.cards[given:][::-1][skip:], cards, strict=False))
        kept: list[Card] = []
        for old in base.cards:
            copies = 0 if old not in leaving else 1 if is_single else old.copies
            kept += [replace(old, copies=old.copies - copies) if copies else old]
            kept += [replace(leaving[old], copies=copies, back=old.back)] if copies else []
        if leaving:
            yield base, replace(base, cards=tuple(each for each in kept if each.copies))


def _companions(definition: Definition, card: Card, base: Group) -> list[Card]:
    """For a card that speaks of a sort, such as Beasts, of which the list has none: one of that sort."""
    words, found = f"{card.text}\n{scripts_of(card)}", list[Card]()
    pool = [each for each in lists_of(definition).collection if not each.is_token and each.name != card.name]
    for field in definition.card_fields:
        for value in field.one_of:
            if re.search(rf"(?i)\b{re.escape(value)}s?\b", words):
                alike = (
                    each for each in (*base.cards, *found, *pool) if each.fields[field.name.value] == value
                )
                found += [each for each in islice(alike, 1) if each not in (*base.cards, *found)]
    return found[:_MOST_COMPANIONS]
