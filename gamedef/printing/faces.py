"""What is printed on each card, in words. Nothing here knows about paper."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from gamedef.definitions.model import Ability, Card, Definition, Family, Field, Group, Scalar, Value
from gamedef.printing.colors import COLORS
from gamedef.source.positions import Span, Text


@dataclass(frozen=True)
class Face:
    name: str
    span: Span
    copies: int = 1
    index: tuple[str, ...] = ()
    """Short marks for the corner, such as a rank and a suit, that show when cards are fanned."""
    facts: tuple[str, ...] = ()
    text: str = ""
    footer: str = ""
    color: str | None = None
    back: str = ""
    art: str | None = None

    @property
    def words(self) -> str:
        return " ".join((self.name, *self.index, *self.facts, self.text, self.footer, self.back))


def faces_of(definition: Definition, pack: str | None = None) -> list[Face]:
    """Every card that could play, or only those that one pack brings."""
    faces = [_card(definition, card, None) for card in definition.cards if pack in (None, card.module)]
    for family in definition.families:
        for group in family.pool:
            if pack in (None, group.module):
                faces += _reference_card(family, group)
                faces += [_card(definition, card, group) for card in group.cards]
    return faces


def _card(definition: Definition, card: Card, group: Group | None) -> Face:
    display, values = definition.display, _printable(card.fields)
    symbols = {word.casefold(): symbol for word, symbol in display.symbols.items()}
    colors = {word: word for word in COLORS} | {
        word.casefold(): color for word, color in display.colors.items()
    }
    words = [str(item).casefold() for items in values.values() for item in items]
    rank = _rank_field(definition)

    marks: list[str] = []
    facts = {}
    for field in definition.card_fields:
        if (items := values.get(field.name.value)) is None:
            continue
        word = ", ".join(map(str, items))
        # The 2 in a name such as "Level 2" could be any of several numbers, so those are spelt out.
        is_named = (field is rank or not word.isdigit()) and re.search(
            rf"(?<!\w){re.escape(word)}(?!\w)", card.name, re.IGNORECASE
        )
        if field is rank:
            marks.insert(0, symbols.get(word.casefold()) or _abbreviated(word, field))
        elif word.casefold() in symbols:
            marks.append(symbols[word.casefold()])
        if not is_named and (field is rank or not (word == "0" and field.default == 0)):
            facts[field.name.value] = items
    return Face(
        card.name,
        card.span,
        card.copies,
        tuple(marks[:3]),
        _facts(facts),
        _rules_text(card.text, card.abilities),
        group.name if group else definition.title,
        next((colors[word] for word in words if word in colors), None),
        card.back,
        card.art,
    )


def _rank_field(definition: Definition) -> Field | None:
    """The number for the corner: the first that hands are sorted by, or the only one there is."""
    numeric = {
        field.name.value: field
        for field in definition.card_fields
        if not field.is_list and (field.type.value == "number" or any(map(str.isdigit, field.one_of)))
    }
    names = [name for name in definition.display.sort if name in numeric]
    return numeric[names[0]] if names else next(iter(numeric.values())) if len(numeric) == 1 else None


def _abbreviated(word: str, field: Field) -> str:
    """`queen` is Q, unless another rank starts with that letter."""
    initials = [other[:1].casefold() for other in field.one_of]
    return word[0].upper() if word[0].isalpha() and initials.count(word[0].casefold()) == 1 else word


def _reference_card(family: Family, group: Group) -> Iterator[Face]:
    """A group's own rules have to be on the table too."""
    if text := _rules_text(group.text, group.abilities):
        footer = f"{_caption(family.each.value)}: keep this card in view"
        facts = _facts(_printable(group.fields))
        yield Face(group.name, group.span, facts=facts, text=text, footer=footer, back=group.name)


def _printable(fields: Mapping[str, Value]) -> dict[str, tuple[Scalar, ...]]:
    return {
        name: value if isinstance(value, tuple) else (value,)
        for name, value in fields.items()
        if not (value is None or value is False or isinstance(value, Text) or value in ("", ()))
    }


def _facts(values: Mapping[str, tuple[Scalar, ...]]) -> tuple[str, ...]:
    return tuple(
        _caption(name) if items[0] is True else f"{_caption(name)}: {', '.join(map(str, items))}"
        for name, items in values.items()
    )


def _caption(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")


def _rules_text(text: str, abilities: tuple[Ability, ...]) -> str:
    more = dict.fromkeys(ability.text.strip() for ability in abilities if ability.text.strip() not in text)
    return "\n".join(filter(None, [text.strip(), *more]))
