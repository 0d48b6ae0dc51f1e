"""Decides which groups and cards play, from the packs at the table and what the deck says."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, TypeVar

from gamedef.definitions.assembly.content import ContentReader, Offer
from gamedef.definitions.assembly.packs import Reason
from gamedef.definitions.model import Card, Family, Group
from gamedef.definitions.naming import card_path, name_key, spellings
from gamedef.definitions.sections.cards import Author, Draft
from gamedef.source import limits
from gamedef.source.diagnostics import suggest
from gamedef.source.nodes import MapNode, Node, ScalarNode, as_map, fold, listed, quoted, text_in
from gamedef.source.positions import Text

T = TypeVar("T")


@dataclass(frozen=True)
class Supply:
    """What the game, or one pack, brings to the table."""

    module: str
    reason: Reason
    offers: Sequence[Offer]
    cards: Mapping[Card, Draft | None]
    """The cards in no group. A pack's come with the drafts from which a deck can build them into one."""


@dataclass(frozen=True)
class _Named(Generic[T]):
    path: tuple[str, ...]
    thing: T
    in_play: bool = True


class _Index(Generic[T]):
    def __init__(self, things: Iterable[_Named[T]]) -> None:
        self.things = list(things)
        self._by_name: dict[str, list[_Named[T]]] = {}
        for named in self.things:
            for spelling in spellings(named.path):
                self._by_name.setdefault(name_key(spelling), []).append(named)

    def find(self, name: str) -> list[_Named[T]]:
        """A name that fits both a pack in play and a library pack means the one in play."""
        found = self._by_name.get(name_key(name), [])
        return [named for named in found if named.in_play] or found


class Selection:
    def __init__(
        self, deck: MapNode, supplies: Sequence[Supply], reader: ContentReader, complete: bool
    ) -> None:
        self._deck = deck
        self._reader = reader
        self._report = reader.report
        self._complete = complete
        self._offers = [(supply.reason, offer) for supply in supplies for offer in supply.offers]
        self._supplies = supplies
        self._taken: set[Draft] = set()
        self._pools = {family: self._pool(family) for family in reader.moulds}
        self.cards = [
            card
            for supply in supplies
            for card, draft in supply.cards.items()
            if supply.reason is not Reason.LIBRARY and draft not in self._taken
        ]
        self.chosen = self.modules()
        """The modules of which something was chosen, before `without`."""
        self._leave_out(deck.texts("without"))

    def families(self) -> tuple[Family, ...]:
        families = []
        for name, pool in self._pools.items():
            uses = Counter(fold(group.name) for group in pool)
            shown = (replace(g, name="/".join(g.path)) if uses[fold(g.name)] > 1 else g for g in pool)
            families.append(replace(self._reader.moulds[name].family, pool=tuple(shown)))
        return tuple(families)

    def modules(self) -> set[str]:
        groups = [group for pool in self._pools.values() for group in pool]
        cards = [*self.cards, *(card for group in groups for card in group.cards)]
        return {group.module for group in groups} | {card.module for card in cards}

    def _pool(self, family: str) -> list[Group]:
        offers = [(reason, offer.group) for reason, offer in self._offers if offer.family == family]
        listing = self._deck.get(family)
        if listing is None or (isinstance(listing, ScalarNode) and listing.blank):
            return [group for reason, group in offers if reason is not Reason.LIBRARY]
        index = _Index(_Named(group.path, group, reason is not Reason.LIBRARY) for reason, group in offers)
        each = self._reader.moulds[family].family.each.value
        pool: dict[str, Group] = {}
        for node in self._deck.each(family):
            group = (
                self._one(node.text, index, each)
                if isinstance(node, ScalarNode)
                else self._built(family, node)
            )
            if group is None:
                continue
            if (key := name_key("/".join(group.path))) in pool:
                message = f"{quoted(group.name)} is in this deck twice."
                hint = "Keep one, or build the second card by card under another name."
                self._report.error("duplicate-name", message, node.span, hint)
            pool[key] = group
        added = [group for reason, group in offers if reason is Reason.ADDED]
        return list(dict.fromkeys([*pool.values(), *added]))

    @cached_property
    def _members(self) -> _Index[Draft]:
        return _Index(
            _Named(card_path(offer.group, card), draft, reason is not Reason.LIBRARY)
            for reason, offer in self._offers
            for card, draft in offer.own
        )

    @cached_property
    def _all_cards(self) -> _Index[Draft]:
        loose = (
            _Named(card_path(None, card), draft, supply.reason is not Reason.LIBRARY)
            for supply in self._supplies
            for card, draft in supply.cards.items()
            if draft
        )
        return _Index([*self._members.things, *loose])

    def _card(self, name: Text) -> Draft | None:
        """A card in a group comes first. One in no group leaves the loose cards for the deck's group."""
        draft = self._one(name, self._members if self._members.find(name.value) else self._all_cards, "card")
        self._taken.update(filter(None, [draft]))
        return draft

    def _built(self, family: str, node: Node) -> Group | None:
        mould, spec = self._reader.moulds[family], as_map(node)
        drafts: dict[Draft, Draft] = {}
        for item in mould.form.built_in(spec).each("cards"):
            name = text_in(item, "card")
            if name is None or (draft := self._card(name)) is None:
                continue
            if draft in drafts:
                hint = f"For several, write `{{card: {name.value}, copies: 2}}`."
                self._report.error(
                    "duplicate-name", f"{quoted(name.value)} is listed twice.", name.span, hint
                )
            copies = as_map(item).number("copies") or draft.card.copies
            drafts[draft] = replace(draft, card=replace(draft.card, copies=copies))
        offer = self._reader.offer(mould, spec, list(drafts.values()), Author(self._reader.game.name))
        return replace(offer.group, path=(self._deck.string("deck"), offer.group.name)) if offer else None

    def _leave_out(self, names: Sequence[Text]) -> None:
        if not names:
            return
        groups = [group for pool in self._pools.values() for group in pool]
        named: list[_Named[Group | Card | str]] = [_Named(group.path, group) for group in groups]
        packs = dict.fromkeys([*(group.path[0] for group in groups), *(card.module for card in self.cards)])
        # A pack or a card with a group's name is not what `without` means, so they rank as the library does.
        named += [_Named((pack,), pack, False) for pack in packs]
        named += [_Named(card_path(None, card), card, False) for card in self.cards]
        named += [_Named(card_path(group, card), card, False) for group in groups for card in group.cards]
        index = _Index(named)
        # Deck lists draw on the library's loose cards, so those can be banned too.
        loose = [card for each in self._supplies if each.reason is Reason.LIBRARY for card in each.cards]
        banned = _Index(
            _Named(path, path) for card in loose for path in (card_path(None, card), (card.module,))
        )
        names = [name for name in names if index.find(name.value) or not banned.find(name.value)]
        gone = {self._one(name, index, "group, pack or card in play"): name for name in names}
        self.cards = [card for card in self.cards if card not in gone and card.module not in gone]
        for family, pool in self._pools.items():
            self._pools[family] = [
                # A group that has lost cards is the deck's doing, and is reported there.
                replace(
                    group,
                    cards=tuple(card for card in group.cards if card not in gone),
                    span=next((gone[card].span for card in group.cards if card in gone), group.span),
                )
                for group in pool
                if group not in gone and group.path[0] not in gone
            ]

    def _one(self, name: Text, index: _Index[T], noun: str) -> T | None:
        found = index.find(name.value)
        if len(found) == 1:
            return found[0].thing
        if found:
            hint = f"Write {listed(['/'.join(named.path) for named in found])}."
            self._report.error(
                "ambiguous-name", f"{quoted(name.value)} can mean several things.", name.span, hint
            )
        elif self._complete:
            depth = name.value.count("/") + 1
            names = list(dict.fromkeys("/".join(named.path[-depth:]) for named in index.things))[
                : limits.FILES
            ]
            hint = suggest(name.value, names, self._where_else(name, noun))
            self._report.error(
                "unknown-name", f"There is no {noun} called {quoted(name.value)}.", name.span, hint
            )
        return None

    def _where_else(self, name: Text, noun: str) -> str:
        is_group = any(noun == mould.family.each.value for mould in self._reader.moulds.values())
        if is_group and self._all_cards.find(name.value):
            return "That is a card. A deck takes cards in a group of its own, with `- name:` and `cards:`."
        packs = list(dict.fromkeys(supply.module for supply in self._supplies))
        return f"It is not in {listed(packs)}. Add its pack to `packs`; `gamedef show` lists the names."
