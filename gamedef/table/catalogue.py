"""The cards in play, and how they are sorted and written, following the game's `display` hints."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence

from gamedef.definitions import model
from gamedef.definitions.option_text import with_reminders
from gamedef.runtime.game import View
from gamedef.runtime.labels import face_of
from gamedef.runtime.pieces import Card, Value, ZoneId, printed_fields, spaced
from gamedef.runtime.pieces import value_text as value_text
from gamedef.source.nodes import fold
from gamedef.table.figures import listed_variables

_EMPHASIS = re.compile(
    r"(?:(\*\*|(?<![\w/*\\])\*)(?![\s*/])|<(b|strong|i|em)>)(?P<words>.{1,2000}?)(?:(?<![\s\\])\1|</\2>)",
    re.IGNORECASE,
)
_ICON = re.compile(r"(?<![\w\\]):(?P<words>[^\W\d][\w-]{,40}):")
_BREAK = re.compile(r"\\n|<br ?/?>", re.IGNORECASE)


def tokens(text: str) -> list[str]:
    """Words without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", fold(text))
    bare = "".join(letter for letter in letters if unicodedata.category(letter) != "Mn")
    return re.findall(r"(?<!\w)-\d+|[^\W_]+", re.sub("['\u2019]", "", bare))


def facts(values: Mapping[str, Value]) -> list[str]:
    """Each as `name value`, leaving out those that are unset, false or empty."""
    return [
        spaced(name) if value is True else f"{spaced(name)} {value_text(value)}"
        for name, value in values.items()
        if value is not None and value is not False and value not in ((), "")
    ]


def figures(card: Card) -> list[str]:
    """Those that say more than the print. A star marks a field that has changed."""
    changed = [f"{spaced(name)} {value_text(card.shown[name])}*" for name in card.changed]
    return changed + facts({name: value for name, value in card.shown.items() if name not in card.fields})


def notes(items: Iterable[str], gap: str = ", ") -> str:
    return f" ({text})" if (text := gap.join(items)) else ""


def in_a_line(text: str) -> str:
    """A card's text for a terminal: without its bold and italics, and with icons as their names."""
    for markup in (_EMPHASIS, _EMPHASIS, _ICON):
        text = markup.sub(lambda found: found["words"], text)
    *lines, last = (line.strip() for line in _BREAK.split(text))
    closed = (line + "." * line[-1].isalnum() for line in lines if line)
    return " ".join(" ".join([*closed, last]).split())


def with_text(name: str, text: str) -> str:
    return f"{name}: {in_a_line(text)}" if text.strip() else name


def times(name: str, copies: int) -> str:
    return f"{name} x{copies}" if copies > 1 else name


def unsaid_fields(card: Card) -> dict[str, Value]:
    """Those that its name doesn't give, as "Pebble 1" and "red queen" do. "Pony Ride" only happens to hold its type."""
    name = set(tokens(card.name or ""))
    said = {field: words for field, v in card.fields.items() if (words := set(tokens(value_text(v)))) <= name}
    is_made_of_them = 2 * len(set[str]().union(*said.values())) > len(name)
    return {
        field: v
        for field, v in card.fields.items()
        if field not in said or not (is_made_of_them or type(v) is int)
    }


def as_card(kind: model.Card, group: model.Group | None) -> Card:
    return Card(kind.name, group.name if group else None, with_reminders(kind), printed_fields(kind.fields))


class Catalogue:
    """Knows only what is public: the definition, and which groups are in play."""

    def __init__(self, view: View, can_show: Callable[[str], bool] = lambda symbol: True) -> None:
        self.definition = definition = view.game.definition
        self.display, self._manifest = definition.display, view.game.manifest
        playing = {name for names in view.groups.values() for name in names}
        self.groups = [g for family in definition.families for g in family.pool if g.name in playing]
        self.cards = [as_card(kind, None) for kind in definition.cards]
        self.cards += [as_card(kind, group) for group in self.groups for kind in group.cards]
        sizes = {group.name: len(group.cards) for group in self.groups}
        self.sets = {name for name in view.groups[None] if sizes[name] > 1}
        """The groups that cards are known by: those that belong to no player and hold several cards."""
        self._colors = {fold(value): color for value, color in self.display.colors.items()}
        self._symbols = {fold(value): mark for value, mark in self.display.symbols.items() if can_show(mark)}
        self._looked_up = {field.name.value for field in definition.card_fields if field.look_up}
        self._current: dict[tuple[ZoneId, Card], Card] = {}
        actions = (action for module in definition.modules for action in module.actions)
        self.questions = {
            (each.name.value, name.value): words.value for each in actions for name, words in each.ask
        }
        self._ranks = {field.name.value: field.one_of for field in definition.card_fields}

    def follow(self, view: View) -> None:
        """Notes the figures that the cards have now, which those in moves come without."""
        has_figures = any(figure.per == "card" for figure in self._manifest.showing.figures)
        zones = view.zones if has_figures else ()
        self._current = {(ZoneId(zone.name, zone.seat), card): card for zone in zones for card in zone.cards}

    def current(self, card: Card, zone: ZoneId | None) -> Card:
        return self._current.get((zone, card), card) if zone else card

    def color(self, card: Card) -> str:
        return _hint(self._colors, card)

    def symbol(self, card: Card) -> str:
        return _hint(self._symbols, card)

    def has_symbol(self, value: Value) -> bool:
        return fold(value_text(value)) in self._symbols

    def sort(self, cards: Iterable[Card], by: Sequence[str] = ()) -> list[Card]:
        def rank(name: str, value: Value) -> tuple[bool, int, str]:
            order = self._ranks.get(name, ())
            place = order.index(value) if value in order else value if isinstance(value, int) else 0
            return value is None, place, str(value)

        def key(card: Card) -> tuple[object, ...]:
            values = {"name": card.name, **card.fields} if by else card.fields
            fields = (rank(name, values.get(name)) for name in by or self.display.sort)
            return card.name is None, card.group if card.group in self.sets else "", *fields

        return sorted(cards, key=key)

    def whole_sets(self, cards: Sequence[Card]) -> list[str]:
        """The names of the groups, if the cards are exactly those groups."""
        held = list(dict.fromkeys(card.group or "" for card in cards))
        size = sum(kind.copies for group in self.groups if group.name in held for kind in group.cards)
        return held if size == len(cards) and self.sets.issuperset(held) else []

    def tag(self, card: Card) -> list[str]:
        """What a player needs that the name leaves out: its place in its group, or else its numbers."""
        fields = {name: value for name, value in unsaid_fields(card).items() if name not in self._looked_up}
        if card.group in self.sets:
            return [" ".join([card.group, *self.place_in_group(card)])]
        if _hint(self.display.symbols, card):
            return []
        fields = {
            name: value for name, value in fields.items() if name not in card.changed
        }  # `figures` tells those
        return facts({n: v for n, v in fields.items() if type(v) is int and (v or n in self.display.sort)})

    def place_in_group(self, card: Card) -> list[str]:
        fields = unsaid_fields(card)
        return [value_text(fields[name]) for name in self.display.sort if name in fields]

    def describe(self, card: Card, tagged: bool = False, recalled: bool = False) -> tuple[str, list[str]]:
        """What shows, and notes on it. A face-down card shows its back; if `recalled`, also what it is known to be."""
        shows, marks = face_of(card), listed_variables(self._manifest, card.variables, card.shown)
        variables = figures(card) + facts(
            {n: v for n, v in marks.items() if v and not (shows and n == "face")}
        )
        if card.name and (card.face_up or card.seen):
            face = card.name if (symbol := self.symbol(card)) in card.name else f"{symbol} {card.name}"
            face += f" {shows}" if shows else ""
            facing = [] if card.face_up else ["face down"]
            return face, [*(self.tag(card) if tagged else ()), *facing, *variables]
        known = f"{card.name}, " if card.name and recalled else ""
        return "?" if card.face_up else f"[{known}{card.back or 'face down'}]", variables


def hint_for(hints: Mapping[str, str], card: Card) -> str:
    """From the colours or symbols as the game writes them."""
    return _hint({fold(value): hint for value, hint in hints.items()}, card)


def _hint(hints: Mapping[str, str], card: Card) -> str:
    values = (fold(value_text(value)) for value in (*card.fields.values(), card.group))
    return next((hints[value] for value in values if value in hints), "")
