"""The moves on offer as a short list or, where they are many, as one step towards a move."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from os.path import commonprefix

from gamedef.runtime.pieces import Card, Move, Term, spaced, text_of
from gamedef.table.catalogue import Catalogue, figures, value_text

MOST = 15
"""More moves than this are chosen step by step."""
_MOST_CARDS = 10

_Heading = tuple[str, int | None]
"""The text of an item, and the seat if it stands for one."""


@dataclass(frozen=True)
class MenuItem:
    text: str
    seat: int | None
    moves: tuple[Move, ...]

    @property
    def number(self) -> int | None:
        """What it looks like to someone about to type a number, whatever its type."""
        return int(self.text) if self.text.removeprefix("-").isdecimal() and len(self.text) < 20 else None


@dataclass(frozen=True)
class Menu:
    question: str
    items: tuple[MenuItem, ...]

    @property
    def is_numbered(self) -> bool:
        """Where the items are numbers themselves, a second set would only mislead."""
        return all(item.number is None for item in self.items)

    def pick(self, typed: str) -> MenuItem | None:
        for number, item in enumerate(self.items, 1):
            if typed.casefold() == item.text.casefold() or (typed == str(number) and self.is_numbered):
                return item
        return next((item for item in self.items if item.seat and str(item.seat) == typed), None)


def named_card(term: Term) -> Card | None:
    return term.value if isinstance(term.value, Card) and term.value.name else None


def seat_of(term: Term) -> int | None:
    return term.value if term.kind == "seat" and isinstance(term.value, int) else None


def build_menu(catalogue: Catalogue, moves: Sequence[Move], fits: Callable[[Menu], bool]) -> Menu:
    """`fits` says whether the front end has room for a menu that lists every move."""
    ranks = {card: rank for rank, card in enumerate(catalogue.sort(c for move in moves for c in move.cards))}
    actions = list(dict.fromkeys(move.action for move in moves))
    moves = sorted(moves, key=lambda move: (actions.index(move.action), [ranks[c] for c in move.cards[:1]]))
    whole = _whole(catalogue, moves)
    if len(moves) <= MOST and fits(whole):
        return whole
    for question, heading in _steps(catalogue, moves):
        if 1 < len(items := _items(moves, heading)) < len(moves):
            return Menu(question, items)
    return whole


def _items(moves: Sequence[Move], heading: Callable[[Move], _Heading]) -> tuple[MenuItem, ...]:
    parts: dict[_Heading, list[Move]] = {}
    for move in moves:
        parts.setdefault(heading(move), []).append(move)
    items = [MenuItem(text, seat, tuple(part)) for (text, seat), part in parts.items()]
    if not all(item.seat for item in items):
        return tuple(items)
    # In a list of seats, `2` must not mean seat 3.
    by_seat = {item.seat: item for item in items}
    placed = [by_seat.pop(number, None) for number in range(1, len(items) + 1)]
    rest = iter(by_seat.values())
    return tuple(item or next(rest) for item in placed)


def _varying(moves: Sequence[Move]) -> list[int]:
    places = range(min(len(move.args) for move in moves))
    return [
        place for place in places if len({(m.args[place][1], m.typed_args[place].note) for m in moves}) > 1
    ]


def _whole(catalogue: Catalogue, moves: Sequence[Move]) -> Menu:
    """Moves that differ in one argument are listed by that alone."""
    first, varying = moves[0], _varying(moves)
    is_noted = any(term.note for move in moves for term in move.typed_args if term.kind == "card")
    if len({(move.action, len(move.args)) for move in moves}) == 1 and len(varying) == 1 and not is_noted:
        if len(items := _items(moves, partial(_argument, catalogue, varying[0]))) == len(moves):
            return Menu(_question(catalogue, moves, first.args[varying[0]][0]), items)
    question = _question(catalogue, moves, first.action) if _is_answer(first) else "Your move:"
    seats = (seat_of(move.typed_args[0]) if _is_answer(move) else None for move in moves)
    return Menu(
        question, tuple(MenuItem(m.caption, seat, (m,)) for m, seat in zip(moves, seats, strict=True))
    )


def _is_answer(move: Move) -> bool:
    """Whether it answers a `choose`, whose one argument has the choice's name."""
    return [term.name for term in move.typed_args] == [move.action]


def _argument(catalogue: Catalogue, place: int, move: Move) -> _Heading:
    term = move.typed_args[place]
    card = catalogue.current(named, term.zone) if (named := named_card(term)) else None
    tag = [*catalogue.tag(card), *figures(card), *filter(None, [term.note])] if card else []
    return f"{term.text} ({', '.join(tag)})" if tag else term.text, seat_of(term)


def _opening(moves: Sequence[Move]) -> list[str]:
    """What all the labels start with: whole parts, and then any first words of a card's name."""
    shared: list[str] = []
    for parts in zip(*(move.phrase for move in moves), strict=False):
        if len(set(map(str, parts))) > 1:
            names = [part.text.split() for part in parts if isinstance(part, Term) and named_card(part)]
            return [*shared, " ".join(commonprefix(names))] if len(names) == len(parts) else shared
        shared.append(str(parts[0]))
    return shared


def _stem(moves: Sequence[Move]) -> str:
    stem = text_of(_opening(moves)).rstrip(" ([")
    if any(term.kind == "zone" and term.note for term in moves[0].typed_args):
        stem = stem.removesuffix(" nothing")  # what a label calls an empty zone
    return stem or spaced(moves[0].action)


def _question(catalogue: Catalogue, moves: Sequence[Move], name: str) -> str:
    if written := catalogue.questions.get((moves[0].action, name)):
        return written
    name = spaced(name) if name[1:] else "one"
    if _is_answer(moves[0]):
        return f"Choose {name}:"
    varying, said = _varying(moves), _opening(moves)
    fixed = [text for at, (_, text) in enumerate(moves[0].args) if at not in varying and text not in said]
    stem = " ... ".join([_stem(moves), *fixed])
    return f"{stem[:1].upper()}{stem[1:]}: which {name}?"


def _steps(catalogue: Catalogue, moves: Sequence[Move]) -> Iterator[tuple[str, Callable[[Move], _Heading]]]:
    """Ways to part the moves, the most natural first. Each is used before the next is made."""
    actions = {move.action: [each for each in moves if each.action == move.action] for move in moves}
    if len(actions) > 1:
        stems = {action: _stem(part) for action, part in actions.items()}
        stems = stems if len(set(stems.values())) == len(stems) else {name: spaced(name) for name in stems}
        yield "Your move:", lambda m: (f"{stems[m.action]} ..." if actions[m.action][1:] else m.caption, None)
        return
    for place in _varying(moves):
        cards = {move: card for move in moves if (card := named_card(move.typed_args[place]))}
        if len(cards) == len(moves) and len({card.name for card in cards.values()}) > _MOST_CARDS:
            if all(card.group in catalogue.sets for card in cards.values()):
                each = next(f.each.value for f in catalogue.definition.families if not f.per_player)
                yield (
                    _question(catalogue, moves, each),
                    {m: (c.group or "", None) for m, c in cards.items()}.__getitem__,
                )
            for name in catalogue.display.sort:
                values = {move: (value_text(card.fields.get(name)), None) for move, card in cards.items()}
                yield _question(catalogue, moves, name), values.__getitem__
        yield _question(catalogue, moves, moves[0].args[place][0]), partial(_argument, catalogue, place)
