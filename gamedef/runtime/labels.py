"""Makes `Move`s, each labelled differently and in an order that shows nothing hidden, and finds them by label."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from gamedef.compiled.events import Chose
from gamedef.compiled.manifest import Told
from gamedef.definitions.types import CARD
from gamedef.runtime.pieces import UNKNOWN_CARD, Card, Move, Phrase, Term, Value, spaced, text_of, value_text
from gamedef.runtime.sight import Sight
from gamedef.source.nodes import fold

_PLAIN, _WITH_GROUP, _WITH_PLACE = range(3)
"""How fully cards are named."""


def is_label(text: str, move: Move) -> bool:
    return fold(text) == fold(move.label)


def is_alias(text: str, move: Move) -> bool:
    """A closing bracket, such as a price, may be left off: `play Crow` is then not `play Tattling Crow (1 gold)`."""
    labels = (move.label, *move.aliases)
    return fold(text) in map(fold, (*labels, *(re.sub(r" \([^()]*\)$", "", each) for each in labels)))


def is_shortened(text: str, move: Move) -> bool:
    """Not of a move with a die, where `Die 2` must never mean `Die #2`."""
    return not any(map(face_of, move.cards)) and _has_words(move.label, text)


def is_described(text: str, move: Move) -> bool:
    """Whether it is short for the label with its notes: `Die 6`, or `put ace on left pile`."""
    noted = "".join(f"{part} {part.note} " if isinstance(part, Term) else part for part in move.phrase)
    return any(_has_words(re.sub(r" #\d+", "", each), text) for each in (noted, move.caption))


def face_of(card: Card) -> str:
    """What a die shows. Nothing for any other card."""
    face = card.variables.get("face") if card.is_die else None
    return "" if face is None else str(face)


def _has_words(whole: str, text: str) -> bool:
    wanted, words = (re.findall(r"-?\w+", fold(each)) for each in (text, whole))
    remaining = iter(words)
    return bool(wanted) and all(word in remaining for word in wanted)


def make_moves(sight: Sight, offered: Sequence[Chose]) -> list[tuple[Move, int]]:
    """Each move with its number in `offered`, which its chooser must never learn."""
    drafts = sorted((_Draft(sight, event, n) for n, event in enumerate(offered)), key=_Draft.order)
    clashes = Counter(draft.key() for draft in drafts)
    for detail in (_WITH_GROUP, _WITH_PLACE):
        alike = [draft for draft in drafts if clashes[draft.key()] > 1]
        variety = Counter(old for old, _ in {(draft.key(), draft.label(detail)) for draft in alike})
        for draft in alike:
            draft.detail = detail if variety[draft.key()] > 1 else draft.detail
        clashes = Counter(draft.key() for draft in drafts)
    taken, moves = set(clashes), []
    varying = _varying([draft for draft in drafts if clashes[draft.key()] > 1])
    for index, draft in enumerate(drafts):
        mark = ""
        if clashes[draft.key()] > 1:
            label = draft.label(draft.detail)
            mark = next(f" #{n}" for n in count(1) if fold(f"{label} #{n}") not in taken)
            taken.add(fold(label + mark))
        moves.append((draft.move(index, mark, varying.get(draft.key(), set())), draft.number))
    return moves


def _varying(twins: Sequence[_Draft]) -> dict[str, set[tuple[int, str]]]:
    """For each label that is shared: the cards' variables that differ, each with its argument's place."""
    first: dict[object, Value] = {}
    found: dict[str, set[tuple[int, str]]] = {}
    for draft in twins:
        for place, term in enumerate(draft.terms()):
            for name, value in term.value.variables.items() if isinstance(term.value, Card) else ():
                if first.setdefault((draft.key(), place, name), value) != value:
                    found.setdefault(draft.key(), set()).add((place, name))
    return found


class _Draft:
    """A move whose label is not settled yet."""

    def __init__(self, sight: Sight, event: Chose, number: int) -> None:
        self.sight, self.world, self.event, self.number = sight, sight.world, event, number
        self.args = list(zip(event.choice.params, event.args, strict=True))
        self.placed = {arg for param, arg in self.args if param.type == CARD and param.by_place}
        self.detail = _PLAIN
        self._said: dict[int, tuple[Phrase, str]] = {}

    def label(self, detail: int) -> str:
        if detail not in self._said:
            phrase = self.sight.phrase(self.event.label, lambda card, to: self._mention(card, to, detail))
            self._said[detail] = phrase, text_of(phrase)
        return self._said[detail][1]

    def key(self) -> str:
        return fold(self.label(self.detail))

    def order(self) -> tuple[object, ...]:
        keys = [
            (1, self.world.zone_of(arg), self._depth(arg), self._back(arg))
            if self._is_blind(param, arg)
            else (0, arg)
            for param, arg in self.args
        ]
        # Cards that look alike are offered in the order declared, which would tell a blind picker which is which.
        ranks = [self.world.hidden_rank(arg) for param, arg in self.args if self._is_blind(param, arg)]
        return (self.sight.manifest.choices.index(self.event.choice), *keys, ranks)

    def terms(self) -> list[Term]:
        return [
            self._card(param, arg)
            if param.type == CARD
            else replace(self.sight.term(param.type, arg), name=param.name)
            for param, arg in self.args
        ]

    def move(self, index: int, mark: str, varying: set[tuple[int, str]]) -> Move:
        terms = [
            replace(term, note=note) if (note := self._note(place, term, varying)) else term
            for place, term in enumerate(self.terms())
        ]
        cards = tuple(term.value for term in terms if isinstance(term.value, Card))
        return Move(
            self.label(self.detail) + mark,
            self.event.choice.name,
            cards,
            (self.label(_WITH_GROUP), self.label(_PLAIN)) if cards else (),
            index,
            tuple(terms),
            (*self._linked(terms), *filter(None, [mark])),
            self.event.choice.together,
        )

    def _note(self, place: int, term: Term, varying: set[tuple[int, str]]) -> str:
        if term.kind == "zone":
            # A label's `{pile}` stands for the cards in it, which may be none.
            return "" if term.text in self.label(self.detail) else term.text
        if not isinstance(card := term.value, Card) or not (varying or card.is_die):
            return ""
        names = [name for name in card.variables if (place, name) in varying]
        names = [name for name in names if name not in self.sight.manifest.showing.unshown] or names
        told = [
            f"{spaced(n)} {value_text(card.variables[n])}" for n in names if not (card.is_die and n == "face")
        ]
        return ", ".join(filter(None, [face_of(card), *told]))

    def _linked(self, terms: list[Term]) -> list[str | Term]:
        """The label's phrase, with the arguments in place of the values that stand for them."""
        parts, left = list(self._said[self.detail][0]), list(terms)
        for at, part in enumerate(parts):
            if isinstance(part, Term):
                same = (
                    t for t in left if t.name == part.name or (t.kind, t.value) == (part.kind, part.value)
                )
                if argument := next(same, None):
                    left.remove(argument)
                    parts[at] = argument if argument.text == part.text else replace(argument, text=part.text)
        return parts

    def _card(self, param: Told, number: int) -> Term:
        name = param.name
        if not param.by_place:
            return Term("card", self.sight.by_name(number), self._name(number, True, self.detail), name)
        depth, seen = self._depth(number), self.sight.sees(number)
        card = self.sight.card(number) if seen or depth else Card(None, seen=False)
        text, zone = self._name(number, bool(card.name), self.detail), self.world.zone_of(number)
        return Term("card", card, text, name, self.sight.zone_id(zone), 0 if seen else depth)

    def _mention(self, card: int, known_to: int, detail: int) -> Term:
        card %= self.sight.manifest.slots  # a copy's number in an event is more than its slot
        is_known = bool(known_to >> self.event.player & 1)
        # A card asked for by name may be the very one picked blind, and then the two must not be linked.
        is_blind = card in self.placed and not self.sight.sees(card)
        same = (param for param, arg in self.args if param.type == CARD and arg == card)
        name = next((param.name for param in same if is_known != (param.by_place and is_blind)), "")
        value = self.sight.by_name(card) if is_known else Card(None, seen=False)
        return Term("card", value, self._name(card, is_known, detail), name)

    def _name(self, card: int, is_known: bool, detail: int) -> str:
        kind = self.world.cards[card]
        if is_known and detail == _PLAIN:
            return kind.name
        zone = self.sight.zone_id(self.world.zone_of(card))
        if is_known:
            own = self.sight.full_name(card) if kind.group is not None or detail == _WITH_GROUP else kind.name
            return f"{own} in {zone}" if detail == _WITH_PLACE and self._is_located(card) else own
        if card not in self.placed:
            return UNKNOWN_CARD
        what = f"card {depth}" if (depth := self._depth(card)) else UNKNOWN_CARD
        return f"{what} ({back}) of {zone}" if (back := self._back(card)) else f"{what} of {zone}"

    def _is_blind(self, param: Told, card: int) -> bool:
        return param.type == CARD and param.by_place and not self.sight.sees(card)

    def _is_located(self, card: int) -> bool:
        """Whether it is picked by its place, and the seat knows which card lies there."""
        return card in self.placed and (
            self.sight.sees(card) or bool(self._depth(card) and self.sight.card(card).name)
        )

    def _depth(self, card: int) -> int:
        """From the top, where the chooser can tell places apart. The writer of a scenario knows every hand's order."""
        zone = self.world.zone_of(card)
        is_ordered = self.world.is_scenario and self.sight.manifest.zones[zone].ordered
        return (
            self.world.in_zone(zone)[::-1].index(card) + 1 if is_ordered or self.sight.has_places(zone) else 0
        )

    def _back(self, card: int) -> str:
        in_sight = self.sight.manifest.zones[self.world.zone_of(card)].is_seen_by(self.event.player)
        return self.world.cards[card].back if in_sight else ""
