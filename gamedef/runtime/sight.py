"""Turns a world's numbers into what one player may know of them."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from gamedef.compiled.events import Items, Said
from gamedef.compiled.faults import PlayError
from gamedef.compiled.manifest import NONE, KindInfo, VariableInfo, is_visible
from gamedef.compiled.world import World, each
from gamedef.definitions.types import CARD, Type
from gamedef.runtime.pieces import (
    UNKNOWN_CARD,
    Card,
    Phrase,
    Plain,
    Term,
    TermKind,
    Value,
    Zone,
    ZoneId,
    listed,
    seat_number,
    unknown_cards,
)
from gamedef.source import limits

_KINDS: dict[str, TermKind] = {
    "card": "card",
    "player": "seat",
    "group": "group",
    "zone": "zone",
    "truth": "truth",
    "enum": "text",
    "label": "text",
}
SECRET_VALUE = "a secret"
ON_A_CARD, ON_NO_CARD = "affected by", "in effect"
"""Lasting effects are listed among the variables. No declared name has a space."""
_SHOWN = {None: None, 0: "pile", limits.CARDS: "spread"}
_MOST_SPREAD, _MOST_SPREAD_WITH_FACING = 4, 9
"""Unless the game says how it is shown, an ordered zone with more cards than these is a pile."""
SCORE = "Score"


class Sight:
    """`player` counts from 0. With none, everything is seen."""

    def __init__(self, world: World, player: int | None = None) -> None:
        self.world, self.manifest, self.player = world, world.manifest, player
        self._shown = [variable for variable in self.manifest.variables if variable.is_shown]
        self._effects: dict[tuple[str, int], list[str]] = {}
        for name, maker, card in world.effects(player):
            whose = ("card", card) if card >= 0 else ("player", maker) if maker >= 0 else ("game", 0)
            self._effects.setdefault(whose, []).append(name)
        self._names: dict[int, frozenset[str]] = {}
        self._named: dict[KindInfo, Card] = {}
        self._hearers = 0 if player is None else 1 << player
        """The players who must all be able to work out a figure."""

    def sees(self, card: int) -> bool:
        return self.player is None or self.world.sees(self.player, card)

    def card(self, card: int) -> Card:
        """The card in this place. In a heap, which unseen card carries which belief is not known."""
        world, zone = self.world, self.manifest.zones[self.world.zone_of(card)]
        down, seen = world.is_face_down(card), self.sees(card)
        back = world.cards[card].back if down and self._sees_into(world.zone_of(card)) else None
        variables = self.variables("card", card, zone.owner) if seen else {}
        if self.player is not None and not seen:
            if (possible := world.candidates(self.player, card)) not in self._names:
                self._names[possible] = frozenset(map(self.full_name, each(possible)))
            if len(names := self._names[possible]) > 1:
                return Card(
                    None, variables=variables, face_up=not down, seen=False, back=back, could_be=names
                )
        kind = self.by_name(card)
        return Card(
            kind.name,
            kind.group,
            kind.text,
            kind.fields,
            variables,
            not down,
            seen,
            back,
            is_die=kind.is_die,
            is_copy=seen and card not in world.declared_cards,
        )

    def by_name(self, card: int) -> Card:
        """What the card is, and nothing of where it lies."""
        if (kind := self.world.cards[card]) not in self._named:
            group = None if kind.group is None else self.manifest.pool[kind.group].name
            self._named[kind] = Card(
                kind.name, group, kind.text, dict(kind.fields), seen=False, is_die=bool(kind.faces)
            )
        return self._named[kind]

    def full_name(self, card: int) -> str:
        kind = self.world.cards[card]
        return f"{kind.module if kind.group is None else self.manifest.pool[kind.group].name}/{kind.name}"

    def zone_id(self, zone: int) -> ZoneId:
        return ZoneId(self.manifest.zones[zone].name, seat_number(self.manifest.zones[zone].owner))

    def zones(self) -> tuple[Zone, ...]:
        return tuple(map(self.zone, self.manifest.zone_order))

    def zone(self, number: int) -> Zone:
        info, cards = self.manifest.zones[number], self.world.in_zone(number)
        if not (ordered := self.has_places(number)):
            cards.sort(key=self._visible_order)
        shown = _SHOWN.get(info.row_length, "rows")
        placing = self.manifest.showing.placings[number]
        return Zone(
            info.name,
            seat_number(info.owner),
            tuple(map(self._with_figures, cards)),
            ordered,
            self._sees_into(number),
            info.family,
            info.member,
            shown,
            info.row_length if shown == "rows" else None,
            placing.layout or self._usual_layout(number, len(cards)),
            "middle" if placing.in_middle else "seat",
            None if placing.under is None else self.zone_id(placing.under),
            None if placing.beside is None else self.zone_id(placing.beside),
            placing.stays,
            placing.sort,
        )

    def shown(self) -> dict[int | None, dict[str, Value]]:
        """The figures of each seat; under None, the table's. With no `shows` for either, a public score."""
        found = {None: self._figures("table", NONE)} | {
            player + 1: self._figures("player", player) for player in range(self.manifest.players)
        }
        showing = self.manifest.showing
        if showing.has_public_score and all(figure.per == "card" for figure in showing.figures):
            with suppress(PlayError):  # what it counts has not been dealt yet
                found |= {seat: {SCORE: score} for seat, score in enumerate(self.world.judge()[0], 1)}
        return found

    def _figures(self, per: str, subject: int) -> dict[str, Value]:
        found: dict[str, Value] = {}
        for figure in (f for f in self.manifest.showing.figures if f.per == per):
            value = self.world.figure(figure.query, subject, self._hearers)
            if value and not self._hearers & ~value.witnesses and (items := self._items(value)) != (None,):
                found[figure.name] = items if value.type.is_list else items[0]
            else:
                found.pop(figure.name, None)  # or the game's would stand in for a pack's of that name
        return found

    def _items(self, value: Items) -> tuple[Plain, ...]:
        known = [_plain(self.term(value.type.single, n)) for n, to in value.items if not self._hearers & ~to]
        if len(known) < len(value.items):  # their order among the hidden ones could give those away
            known.sort(key=str)
        return (*known, *[UNKNOWN_CARD] * (len(value.items) - len(known)))

    def _with_figures(self, number: int) -> Card:
        card = self.card(number)
        shown = self._figures("card", number) if card.seen and self.manifest.showing.figures else None
        return replace(card, shown=shown) if shown else card

    def _usual_layout(self, zone: int, count: int) -> str:
        info = self.manifest.zones[zone]
        if not self._sees_into(zone):
            return "pile" if info.seen_by == "nobody" else "heap" if count > 1 else "spread"
        most = _MOST_SPREAD_WITH_FACING if info.keeps_facing else _MOST_SPREAD
        return "pile" if info.ordered and info.seen_by == "everyone" and count > most else "spread"

    def has_places(self, zone: int) -> bool:
        info = self.manifest.zones[zone]
        return info.ordered if self.player is None else not info.is_heap_to(self.player)

    def sides(self) -> tuple[str | None, ...]:
        """By player; None where it isn't known. The end of the game reveals them all."""
        found: list[str | None] = []
        for player, source in enumerate(self.manifest.side_sources):
            cards = (card for zone in source.zones for card in self.world.in_zone(zone))
            is_known = self.player is None or self.world.is_finished
            is_known = is_known or (self.player in source.viewers and all(self.card(c).name for c in cards))
            try:
                found.append(self.world.side_of(player) if is_known else None)
            except PlayError:
                found.append(None)  # what decides it has not been dealt yet
        return tuple(found)

    def variables(self, per: str, owner: int, holder: int | None) -> dict[str, Value]:
        found: dict[str, Value] = {}
        for variable in self._shown:
            if variable.tells_side and variable.per == per and None in self.sides():
                continue
            if variable.per == per and (
                self.player is None or is_visible(variable.seen_by, holder, self.player)
            ):
                values = self._values(variable, owner)
                found[variable.name] = tuple(values) if variable.type.is_list else values[0]
        effects = self._effects.get((per, owner), [])
        if effects or (
            per == "player" and any(of == per for of, _ in self._effects)
        ):  # or it would seem secret
            found[ON_A_CARD if per == "card" else ON_NO_CARD] = tuple(effects)
        return found

    def term(self, type: Type, number: int) -> Term:
        """A value, with the words in which the game would say it. A card is named, whoever may know it."""
        kind = _KINDS.get(type.kind, "number")
        match type.kind:
            case _ if number == NONE:
                return Term(kind, None, "none")
            case "card":
                return Term(kind, self.by_name(number), self.world.cards[number].name)
            case "player":
                return Term(kind, number + 1, f"seat {number + 1}")
            case "zone":
                return Term(kind, zone := self.zone_id(number), str(zone))
            case "truth":
                return Term(kind, bool(number), "yes" if number else "no")
            case "group":
                text = self.world.groups[number].name
            case "enum":
                text = type.values[number]
            case "label":
                text = self.manifest.texts[number]
            case _:
                return Term(kind, number, str(number))
        return Term(kind, text, text)

    def phrase(
        self, said: Said, name_card: Callable[[int, int], Term | None], hearers: int | None = None
    ) -> Phrase:
        """`name_card` takes a card and the players who know it, and gives nothing for one that must stay hidden.
        `hearers` has a bit for each player who is told; without it, that is this sight's own.

        A hidden card melts into the words around it, since a game may disguise one message as another.
        """
        parts: list[str | Term] = []
        values = iter(said.values)
        if hearers is None:
            hearers = 0 if self.player is None else 1 << self.player
        for words in said.message.parts:
            added: Phrase = (SECRET_VALUE if words is None else words,)
            if words is None and not hearers & ~(value := next(values)).witnesses:
                type = value.type.single
                is_card = type.kind == "card"
                terms = [
                    name_card(n, to) if is_card and n >= 0 else self.term(type, n) for n, to in value.items
                ]
                known = [term for term in terms if term]
                added = listed([*known, *unknown_cards(len(terms) - len(known))])
            for part in added:
                if isinstance(part, str) and parts and isinstance(parts[-1], str):
                    parts[-1] += part
                else:
                    parts.append(part)
        return tuple(parts)

    def _sees_into(self, zone: int) -> bool:
        return self.player is None or self.manifest.zones[zone].is_seen_by(self.player)

    def _visible_order(self, card: int) -> tuple[int, int, bool]:
        if self.player is None or self.sees(card):
            return 0, card, False
        return 1, self.world.could_be(self.player, card), self.world.is_face_down(card)

    def _values(self, variable: VariableInfo, owner: int) -> list[Plain]:
        """Hidden cards come last, since their order among the others could give them away."""
        type, numbers = variable.type.single, self.world.value(variable, owner)
        known = [n for n in numbers if n == NONE or not (type == CARD and variable.by_place) or self.sees(n)]
        values = [_plain(self.term(type, number)) for number in known]
        return [*values, *[UNKNOWN_CARD] * (len(numbers) - len(known))]


def _plain(term: Term) -> Plain:
    if term.value is None or (isinstance(term.value, int) and term.kind != "seat"):
        return term.value
    return term.text
