"""Every card that a deck list may hold: the game's, its packs' and its library's."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from gamedef.definitions.assembly.decks import Supply
from gamedef.definitions.assembly.packs import Reason
from gamedef.definitions.model import Card
from gamedef.definitions.naming import card_path, matches, name_key, spellings
from gamedef.definitions.sections.cards import Draft
from gamedef.source.diagnostics import Diagnostic, did_you_mean, nearest
from gamedef.source.nodes import fold_key, listed, quoted
from gamedef.source.positions import Text
from gamedef.source.typed_lists import Reading, readings

BY_ID = "#id"
"""In place of a set's code: the name is a card's id."""
_ID_FIELD = re.compile(r"(card_?|konami_?)?id|pass(code|word)|code")
_WHERE_ELSE = "Check its spelling. For an expansion's card, give `--for` a deck file that has its pack."
_PLAIN_SIGNS = str.maketrans("‘’ʼ´“”–—", "''''\"\"--")
"""Phones and word processors change these as one types."""
_SUFFIX = re.compile("EX|GX|VMAX|VSTAR|V-UNION|BREAK|LEGEND|PRIME|MAX|DX|XL|MK|LV|II|III|IV")
"""Capitals that end a card's name as often as they stand for a set."""
_ENERGIES = dict(
    zip("grwlpfdmy", "grass fire water lightning psychic fighting darkness metal fairy".split(), strict=True)
)


@dataclass(frozen=True)
class _Entry:
    path: tuple[str, ...]
    card: Card
    in_library: bool


class Collection:
    def __init__(self, supplies: Sequence[Supply], without: Sequence[Text]) -> None:
        self._without = without
        self._entries: list[_Entry] = []
        self._drafts: dict[Card, Draft | None] = {}
        for supply in supplies:
            members = [(offer.group, *own) for offer in supply.offers for own in offer.own]
            for group, card, draft in [*members, *((None, *own) for own in supply.cards.items())]:
                path = card_path(group, card) if group else (supply.module, card.name)  # even if replaced
                self._entries.append(_Entry(path, card, supply.reason is Reason.LIBRARY))
                self._drafts[card] = draft
        self._nearest: dict[str, str | None] = {}
        self.banned_at: set[str] = set()
        """Where a list has named a card that the deck file leaves out."""

    @property
    def cards(self) -> list[Card]:
        return [entry.card for entry in self._entries if not self._left_out(entry)]

    def by_shortest_name(self) -> dict[str, Card]:
        """Every card that a list can name, without its reprints."""
        named = dict[str, Card]()
        for entry in self._entries:
            for name in reversed(spellings(entry.path)):
                meant = self.card(Text(name, entry.card.span))
                if isinstance(meant, Card) and _printed(meant) == _printed(entry.card):
                    named.setdefault(name, meant)
                    break
        return named

    @cached_property
    def _by_name(self) -> dict[str, list[_Entry]]:
        found: dict[str, list[_Entry]] = {}
        for entry in self._entries:
            for spelling in dict.fromkeys([*spellings(entry.path), f"{entry.path[0]}/{entry.path[-1]}"]):
                found.setdefault(_key(spelling), []).append(entry)
        return found

    def has(self, name: str) -> bool:
        return _key(name) in self._by_name

    @cached_property
    def _by_alias(self) -> dict[str, list[_Entry]]:
        """By id, which may be padded to eight digits; `Ebb // Flow` with any number of slashes; `Basic {W} Energy`."""
        found: dict[str, list[_Entry]] = {}
        for entry in self._entries:
            name, fields = entry.card.name, entry.card.fields
            ids = [str(fields[key]) for key in fields if _ID_FIELD.fullmatch(fold_key(key))]
            aliases = [f"{BY_ID}/{form}" for each in ids for form in (each, each.lstrip("0"), each.zfill(8))]
            aliases += [re.sub("/+", "/" * slashes, name) for slashes in (1, 2, 3) if "/" in name]
            for letter, word in _ENERGIES.items() if name.lower().endswith(" energy") else ():
                plain = _key(name).removeprefix("basic ")
                if (signed := plain.replace(word, f"{{{letter}}}")) != plain:
                    aliases += [plain, signed, f"basic {plain}", f"basic {signed}"]
            for alias in set(map(_key, aliases)):
                found.setdefault(alias, []).append(entry)
        return found

    def _named(self, name: str) -> list[_Entry]:
        key = _key(name)
        may_be_alias = "/" in key or key.endswith(" energy")
        return self._by_name.get(key) or (may_be_alias and self._by_alias.get(key)) or []

    def card_on(self, line: Text) -> Reading | None:
        """Nothing if the line may as well be another card, as `Fire // Ice` and `7 x 2` may."""
        ways = readings(line, self._named)
        way = next((w for w in ways if not self.is_like_longer_name(w.name.value, w.after)), None)
        if way and self.has_suffix(way):  # With a card `Crab EX`, the 12 of `4 Crab EX 12` is its number.
            end = len(way.before) + len(way.name.value) + way.after.index(way.printing) + len(way.printing)
            return next(readings(line.part(0, end), self._named), None) if way.before else None
        if way and re.fullmatch(r"\d+( ?)[xX×*]\1\d+", line.value) and way.before:
            return None if self.has(str(way.count)) and str(way.count) != way.name.value else way
        half = way and re.match(r"\s*//+\s*(.+)", way.after)
        other = half and next(readings(Text(half[1], line.span), self._named), None)
        return None if other and not other.before else way

    def has_suffix(self, way: Reading) -> bool:
        """Whether what passes for a set's code may be the end of the name, as in `4 Crab EX 12`."""
        code = way.printing
        if not code or way.after.split()[:1] != [code] or self.has(f"{code}/{way.name}"):
            return False
        return bool(_SUFFIX.fullmatch(code)) or code in self._last_words or self.has(f"{way.name} {code}")

    @cached_property
    def _last_words(self) -> set[str]:
        names = (entry.card.name for entry in self._entries)
        return {name.rpartition(" ")[2] for name in names if " " in name and not name.isupper()}

    @cached_property
    def has_split_cards(self) -> bool:
        return any("//" in entry.card.name for entry in self._entries)

    def is_like_longer_name(self, name: str, after: str) -> bool:
        """As `Agent 48` is like `Agent 47`, and so is no count of `Agent`."""
        endings = self._endings.get(key := _key(name), ()) if after else ()
        ending = re.sub(r"\d+", "0", _key(name + after)[len(key) :]) if endings else ""
        return any(nearest(ending[: len(each)], [each]) for each in endings)

    @cached_property
    def _endings(self) -> dict[str, set[str]]:
        """Those ends of names that look like decoration, by what comes before them."""
        found: dict[str, set[str]] = {}
        for key in {_key(entry.card.name) for entry in self._entries}:
            for mark in re.finditer(r" [(\[#\d]|^#|//", key):
                found.setdefault(key[: mark.start()], set()).add(re.sub(r"\d+", "0", key[mark.start() :]))
        return found

    def card(self, name: Text, printing: str = "") -> Card | Diagnostic:
        """`printing` settles a name that several packs or groups have, if it is the name of one."""
        found = (printing and self._named(f"{printing}/{name}")) or self._named(name.value)
        if not found and printing == BY_ID:
            hint = "This list names cards by number. Give each card its number in a field `id`."
            return Diagnostic("unknown-name", f"No card has the id {quoted(name.value)}.", name.span, hint)
        if not found:
            return self.unknown(name)
        allowed = [entry for entry in found if not self._left_out(entry)]
        if not allowed:
            self.banned_at.add(str(name.span))
            hint = f"The deck file leaves it out, at {self._left_out(found[0])[0].span}."
            return Diagnostic("unknown-name", f"{quoted(name.value)} is not in play.", name.span, hint)
        if not (allowed := [entry for entry in allowed if not entry.card.is_token]):
            message = f"{quoted(name.value)} is a token, which no list can hold."
            return Diagnostic("bad-value", message, name.span, "Remove it. The rules bring tokens into play.")
        allowed = [entry for entry in allowed if not entry.in_library] or allowed
        if len({_printed(entry.card) for entry in allowed}) > 1:
            hint = f"Write {listed(['/'.join(entry.path) for entry in allowed])}."
            return Diagnostic(
                "ambiguous-name", f"{quoted(name.value)} can mean several cards.", name.span, hint
            )
        return allowed[0].card

    def unknown(self, name: Text) -> Diagnostic:
        hint = did_you_mean(name.value, meant) if (meant := self.nearest(name.value)) else _WHERE_ELSE
        return Diagnostic("unknown-name", f"There is no card called {quoted(name.value)}.", name.span, hint)

    def is_plain(self, card: Card) -> bool:
        """Whether its name alone means it."""
        return self.card(Text(card.name, card.span)) is card

    def nearest(self, name: str) -> str | None:
        if name not in self._nearest:
            names = [entry.card.name for entry in self._entries]
            whole = (each for each in names if " // " in each and _key(name) in map(_key, each.split(" // ")))
            self._nearest[name] = next(whole, None) or nearest(name, names)
        return self._nearest[name]

    def stand_in(self, card: Card) -> Draft:
        """A draft from which a family can work out this card's back."""
        draft = self._drafts[card]
        name, back = (
            Text(re.sub(r"\{[^{}]*\}", r"{\g<0>}", text), card.span) for text in (card.name, card.back)
        )
        return Draft(card, name, None, back if draft and draft.back else None, card.fields)

    def _left_out(self, entry: _Entry) -> list[Text]:
        paths = [entry.path[:end] for end in range(1, len(entry.path) + 1)]
        return [name for name in self._without if any(matches(name.value, path) for path in paths)]


def _key(name: str) -> str:
    return name_key(name.translate(_PLAIN_SIGNS))


def _printed(card: Card) -> tuple[object, ...]:
    """The same for a card and its reprint. A script's words may mean something else in another pack."""
    scripts = [value for value in card.fields.values() if isinstance(value, Text)]
    scripts += [
        text
        for each in card.abilities
        for text in (each.target, each.script, each.condition, *each.was_in, each.ordered_by)
        if text
    ]
    return card.module if scripts else "", *map(str, (*card.fields.values(), *scripts))
