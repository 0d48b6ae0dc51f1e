"""Chooses where each field goes on the card, wherever the layout doesn't say, and fills those places."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from gamedef.definitions.model import Card, Definition, Family, Group, Layout, Scalar, Value, all_kinds
from gamedef.definitions.option_text import as_text, with_reminders
from gamedef.definitions.sections.layouts import BLANK, COLORS
from gamedef.source.nodes import fold
from gamedef.source.positions import Text

COSTS = ("cost", "price", "mana", "mana_cost", "energy", "gold", "coins")
_RANKS = ("rank", "number", "value", "pips")
_KINDS = ("kind", "type", "card_type", "category", "class", "subtype")
_SUITS = (
    "suit",
    "color",
    "colour",
    "faction",
    "clan",
    "family",
    "element",
    "season",
    "team",
    "group",
    "deck",
)
_RULES = ("effect", "rules", "description", "ability", "rules_text", "card_text")
_FLAVORS = ("flavor", "flavour", "flavor_text", "flavour_text", "quote", "lore")
_BADGES = 4
_HEX = re.compile("#(?:[0-9a-f]{3}){1,2}|[0-9a-f]{6}")


def completed(layout: Layout, definition: Definition) -> Layout:
    """`hide` comes back with every field that has a place, so that what is left is listed under the text."""
    patterns = [value for key, value in layout.items() if isinstance(value, str) and key != "emblem"]
    placed = {*layout.get("hide", ()), *layout.get("stats", ()), *BLANK.findall(" ".join(patterns))}
    fields = {field.name.value: field for field in definition.card_fields if field.type.value != "script"}
    by_word = {name.casefold(): name for name in fields}
    coded = [name for name in fields if _holds_color_codes(name, definition)]
    placed.update(coded)
    numbers = [name for name in fields if name not in placed and _holds_numbers(name, definition)]

    def named(words: Iterable[str]) -> list[str]:
        return [by_word[word] for word in words if word in by_word and by_word[word] not in placed]

    def take(names: list[str], joiner: str = "") -> str:
        placed.update(names)
        return joiner.join(f"{{{name}}}" for name in names)

    chosen = layout.copy()
    if "corner" not in layout:
        likely = [name for name in named((*COSTS, *_RANKS)) if name in numbers]
        sorted_by = [name for name in definition.display.sort if name in numbers]
        corner = (sorted_by or likely or (numbers if len(numbers) == 1 else []))[:1]
        numbers = [name for name in numbers if name not in corner]
        # Anyone knows a cost or a rank by its place; another number is spelt out below as well.
        chosen["corner"] = take([name for name in corner if name in likely]) or "".join(
            f"{{{name}}}" for name in corner
        )
    if "stats" not in layout:
        chosen["stats"] = tuple(numbers[:_BADGES])
        placed.update(chosen["stats"])
    if "subtitle" not in layout:
        chosen["subtitle"] = take(named(_KINDS), " · ")
    if "text" not in layout:
        chosen["text"] = "{text}\n" + take(named(_RULES), "\n")
    if "flavor" not in layout:
        chosen["flavor"] = take(named(_FLAVORS)[:1])
    if not ("color" in layout or "color_by" in layout or definition.display.colors or definition.families):
        named_so = [by_word[word] for word in (*_SUITS, *_KINDS, "tab") if word in by_word]
        chosen["color_by"] = next(iter([*coded, *named_so]), "")
    chosen["hide"] = tuple(placed)
    return chosen


def color_code(label: str) -> str | None:
    """`#f00` and `ff0000` are `#ff0000`."""
    digits = label.removeprefix("#")
    return "#" + "".join(digit * (6 // len(digits)) for digit in digits) if _HEX.fullmatch(label) else None


def _holds_color_codes(name: str, definition: Definition) -> bool:
    """`#001` may be a card's number, and `decade` a word, unless the field is called a colour."""
    labels = labels_of(card.fields.get(name) for card in all_kinds(definition))
    if re.search("colou?r|hex", name.casefold()):
        return any(map(color_code, labels)) and all(color_code(label) or label in COLORS for label in labels)
    are_codes = all(label.startswith("#") and color_code(label) for label in labels)
    return are_codes and any(re.search("[a-f]", label) for label in labels)


def _holds_numbers(name: str, definition: Definition) -> bool:
    """A sheet's costs may be text, for the sake of an `X`, a `$4` or a `2/3` among them."""
    field = next(each for each in definition.card_fields if each.name.value == name)
    if field.is_list or field.type.value != "text":
        return not field.is_list and (field.type.value == "number" or any(map(str.isdigit, field.one_of)))
    values = {as_text(card.fields[name]) for card in all_kinds(definition)}
    return all(len(value) <= 5 for value in values) and any(
        value.lstrip("+-−$€£¥")[:1].isdigit() for value in values
    )


def card_values(card: Card, family: Family | None, group: Group | None) -> dict[str, Value]:
    values: dict[str, Value] = {"text": with_reminders(card, "<i>({})</i>")}
    if family and group:
        each = family.each.value
        values |= {each: group.name} | {f"{each}.{key}": value for key, value in group.fields.items()}
    return values | {**card.fields, "name": card.name}


def filled(pattern: str, values: Mapping[str, Value]) -> str:
    """A line, or a part between dots, whose fields are all empty is left out with its fixed words."""

    def part(pattern: str) -> str:
        pieces = BLANK.split(pattern)
        pieces[1::2] = [as_text(items_of(values.get(name))) for name in pieces[1::2]]
        return "".join(pieces) if any(pieces[1::2]) or len(pieces) == 1 else ""

    lines = (" · ".join(filter(None, map(part, line.split(" · ")))) for line in pattern.split("\n"))
    return "\n".join(filter(None, lines)).strip()


def items_of(value: Value) -> tuple[Scalar, ...]:
    """What there is to show. Sheets have a dash for nothing."""
    if value is None or value is False or value in ("", "-", "–", "—") or isinstance(value, Text):
        return ()
    return value if isinstance(value, tuple) else (value,)


def labels_of(values: Iterable[Value]) -> list[str]:
    return [fold(as_text(item)) for value in values for item in items_of(value)]
