"""Finds the moves that loosely typed words could mean: `red 3`, `ask 2 witches 4`, `qs`.

Each argument of a move has a bag of words: for a card, its name, group and fields. Every typed word must
come from some bag, or from the rest of the label; the reading that takes fewest liberties wins.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from gamedef.runtime.game import View
from gamedef.runtime.labels import face_of
from gamedef.runtime.pieces import Card, Move, Refusal, Term
from gamedef.source.nodes import fold
from gamedef.table.catalogue import Catalogue, tokens, value_text
from gamedef.table.menus import named_card, seat_of
from gamedef.table.refusals import all_refusals

_FILLER = frozenset({"a", "an", "the", "to", "for", "on", "of", "from", "with", "at"})
_MOST_WORDS = 30
_PARTIAL, _ALIAS, _SHORTENED, _OUT_OF_ORDER = 1, 2, 4, 8
"""What each liberty costs."""


@dataclass(frozen=True)
class _Bag:
    name: tuple[str, ...]
    others: tuple[str, ...] = ()
    """Whole words only, if they start with `=`."""


@dataclass(frozen=True)
class Reading:
    moves: tuple[Move, ...] = ()
    refusals: tuple[Refusal, ...] = ()
    """Forbidden moves that fit the words as well as `moves` do."""


def _card_bag(card: Card) -> _Bag:
    name = tokens(card.name or "")
    fields = [value for value in card.fields.values() if not isinstance(value, tuple | bool)]
    others = [word for value in (card.group or "", *fields) for word in tokens(value_text(value))]
    main = [word for word in name if word not in _FILLER]
    initials = ["=" + "".join(word if word.isdigit() else word[0] for word in main)] if main[1:] else []
    return _Bag(tuple(name), (*(word for word in others if word not in name), *initials))


def _cost(typed: str, word: str) -> int | None:
    if word.startswith("="):
        return _SHORTENED if typed == word[1:] else None
    return 0 if typed == word else _SHORTENED if word.startswith(typed) and not typed.isdigit() else None


def _best(typed: str, bag: _Bag, used: frozenset[int]) -> tuple[int, int] | None:
    """The cost and the place of the unused word that fits best."""
    fits = [
        (cost + _ALIAS * (place >= len(bag.name)), place)
        for place, word in enumerate(bag.name + bag.others)
        if place not in used and (cost := _cost(typed, word)) is not None
    ]
    return min(fits, default=None)


class Matcher:
    def __init__(self, view: View, catalogue: Catalogue) -> None:
        self.view, self._catalogue = view, catalogue
        self._known_bags: dict[Move, list[_Bag]] = {}

    @cached_property
    def refusals(self) -> tuple[Refusal, ...]:
        return all_refusals(self.view)

    @cached_property
    def _cards(self) -> list[_Bag]:
        return [_card_bag(card) for card in self._catalogue.cards]

    def read(self, text: str, among: Sequence[Move]) -> Reading:
        """A refusal is the answer only when it fits better than every move `among` those given."""
        exact = [move for move in among if fold(move.label) == fold(text)]
        typed = tokens(text)
        if exact or not typed or typed[_MOST_WORDS:]:
            return Reading(tuple(exact))
        joined = self._joined(typed)
        costs = {move: cost for move in among if (cost := self._fit(typed, joined, move)) is not None}
        refused = {
            refusal: cost
            for refusal in self.refusals
            if (cost := self._fit(typed, joined, refusal.move)) is not None
        }
        least = min([*costs.values(), *refused.values()], default=0)
        return Reading(
            tuple(move for move, cost in costs.items() if cost == least),
            tuple(refusal for refusal, cost in refused.items() if cost == least),
        )

    def completions(self, text: str, among: Sequence[Move]) -> list[str]:
        starting = [move.label for move in among if fold(move.label).startswith(fold(text))]
        typed = tokens(text)[:_MOST_WORDS]
        joined = self._joined(typed)
        return starting or [move.label for move in among if self._fit(typed, joined, move) is not None]

    def corrected(self, text: str, commands: Iterable[str]) -> str | None:
        """The text with each unknown word put right, if it then means something."""
        moves = [*self.view.moves, *(refusal.move for refusal in self.refusals)]
        known = {word for move in moves for bag in self._bags(move) for word in bag.name + bag.others}
        typed, commands = tokens(text)[:_MOST_WORDS], list(commands)
        known = {word for word in known if not word.startswith("=")} | set(commands)
        better = [
            word
            if word in known or word.isdigit()
            else (get_close_matches(word, sorted(known), 1, 0.6) or [word])[0]
            for word in typed
        ]
        if better == typed:
            return None
        reading = self.read(" ".join(better), self.view.moves)
        return " ".join(better) if reading.moves or reading.refusals or better[0] in commands else None

    def _joined(self, typed: list[str]) -> list[bool]:
        """Whether each word must go with the one before.

        Otherwise `red 3`, typed without that card in hand, would play some other red card on seat 3.
        """

        def name_a_card(first: str, second: str) -> bool:
            return any(
                (one := _best(first, bag, frozenset())) and _best(second, bag, frozenset([one[1]]))
                for bag in self._cards
            )

        return [False] + [
            second.isdigit() and not first.isdigit() and (first == "seat" or name_a_card(first, second))
            for first, second in zip(typed, typed[1:], strict=False)
        ]

    def _bag(self, term: Term) -> _Bag:
        if card := named_card(term):
            bag = _card_bag(card)
            more = (word for word in tokens(f"{term.text} {term.note}") if word not in bag.name + bag.others)
            return _Bag(bag.name, (*bag.others, *more))
        if seat := seat_of(term):
            own = ("=me", "=myself", "=my", "=mine", "=you") if seat == self.view.seat else ()
            return _Bag((str(seat),), ("=seat", *tokens(" ".join(self.view.groups[seat])), *own))
        return _Bag(tuple(tokens(term.text)))

    def _bags(self, move: Move) -> list[_Bag]:
        if move not in self._known_bags:
            self._known_bags[move] = self._bags_of(move)
        return self._known_bags[move]

    def _bags_of(self, move: Move) -> list[_Bag]:
        """The label's own words, then the arguments in the order in which it gives them."""
        names = [part.name if isinstance(part, Term) else "" for part in move.phrase]
        terms = sorted(move.typed_args, key=lambda term: names.index(term.name) if term.name in names else -1)
        bags = list(map(self._bag, terms))
        rest = "".join(" " if name else str(part) for name, part in zip(names, move.phrase, strict=True))
        if any(map(face_of, move.cards)):
            rest = re.sub(r" #\d+$", "", rest)  # so that `die 2` means the die that shows 2
        # A label may repeat an argument's fields, as in `(Pirates 3)`; those words stay the argument's.
        described = {word for bag in bags for word in bag.others} - set(tokens(move.action))
        verb = [word for word in tokens(rest) if word not in described]
        others = [word for word in tokens(move.action) if word not in verb]
        return [_Bag(tuple(verb), tuple(others)), *bags]

    def _fit(self, typed: list[str], joined: list[bool], move: Move) -> int | None:
        bags = self._bags(move)

        def rest(at: int, last: int, used: tuple[frozenset[int], ...]) -> int | None:
            if at == len(typed):
                return _partial_cost(bags, used) if any(used) else None
            costs = []
            for number, bag in enumerate(bags):
                left_behind = number and number != last and used[number]
                if left_behind or (joined[at] and number != last and last):
                    continue
                if found := _best(typed[at], bag, used[number]):
                    now = (*used[:number], used[number] | {found[1]}, *used[number + 1 :])
                    backwards = number and any(used[number + 1 :])
                    if (after := rest(at + 1, number, now)) is not None:
                        costs.append(found[0] + _OUT_OF_ORDER * bool(backwards) + after)
            if not costs and typed[at] in _FILLER and (after := rest(at + 1, last, used)) is not None:
                costs.append(after + _SHORTENED)
            return min(costs, default=None)

        return rest(0, 0, (frozenset(),) * len(bags))


def _partial_cost(bags: list[_Bag], used: tuple[frozenset[int], ...]) -> int:
    """So that `copper` means Copper rather than Copper Mine."""
    return sum(
        _PARTIAL
        for bag, places in zip(bags[1:], used[1:], strict=True)
        if places and any(word not in _FILLER and at not in places for at, word in enumerate(bag.name))
    )
