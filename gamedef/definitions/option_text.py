"""Shows the value of an option wherever a text for players names it, as in `Draw {hand_size} cards`."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import cache, partial
from typing import TypeVar

from gamedef.definitions.model import Ability, Card, Definition, Group, Module, Value

BLANK = re.compile(r"\{\{([^{}]*)\}\}|\{ *([^\W\d][\w.]*) *\}")
LINE_BREAK = re.compile(r"\n|\\n|<br ?/?>", re.IGNORECASE)
FULL_STOP = re.compile(r"""[.!।۔。！](?:[*_"”]|</\w+>)*+(?=\s+\S|(?<=[。！])\S)""")
"""Between two sentences of a line, with the markup that it closes."""
OPTION = "\0"
"""Stands on each side of an option's name while a card's text is read. No file can hold it."""
Worded = TypeVar("Worded", Ability, Group)
Holder = TypeVar("Holder", Card, Group, Module)


def as_text(value: Value) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(as_text, value))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def with_reminders(card: Card, form: str = "({})") -> str:
    """Its text as players see it."""
    pieces = (
        re.split(f"({LINE_BREAK.pattern})", card.text, flags=re.IGNORECASE) if card.reminders else [card.text]
    )
    for at, reminders in zip(range(0, len(pieces), 2), card.reminders, strict=False):
        line = pieces[at]
        ends = [*(stop.end() for stop in FULL_STOP.finditer(line)), len(line)]
        for end, reminder in zip(reversed(ends), reversed(reminders.split("\n")), strict=False):
            line = f"{line[:end]} {form.format(reminder)}{line[end:]}" if reminder else line
        pieces[at] = line
    return "".join(pieces)


def option_values(definition: Definition, module: str) -> dict[str, Value]:
    """The game's, and the module's own."""
    modules = [definition.modules[0], *(each for each in definition.modules if each.name == module)]
    return {option.field.name.value: option.value for each in modules for option in each.options}


def worded(wording: tuple[str, ...], values: dict[str, Value]) -> str:
    pieces = list(wording)
    pieces[1::2] = [as_text(values.get(name, f"{{{name}}}")) for name in pieces[1::2]]
    return "".join(pieces).strip()


def with_options_shown(definition: Definition) -> Definition:
    """Its parts are told apart by identity, so each is replaced once, wherever it is held, or not at all."""
    if not any(module.options for module in definition.modules):
        return definition
    values = cache(partial(option_values, definition))

    def shown(written: str, module: str) -> str:
        """Braces round anything but an option's name stay as they are."""
        own = values(module)

        def fill(found: re.Match[str]) -> str:
            if found[1] in own:
                return f"{{{found[1]}}}"
            return as_text(own[found[2]]) if found[2] in own else found[0]

        return BLANK.sub(fill, written)

    def reworded(old: Worded) -> Worded:
        text = shown(written := old.wording or old.text, old.module)
        return old if text == old.text else replace(old, text=text, wording=written)

    def with_abilities(old: Holder) -> Holder:
        abilities = tuple(map(reworded, old.abilities))
        return old if abilities == old.abilities else replace(old, abilities=abilities)

    @cache
    def card(old: Card) -> Card:
        text = worded(old.wording, values(old.module)) if old.wording else old.text
        return with_abilities(old if text == old.text else replace(old, text=text))

    @cache
    def group(old: Group) -> Group:
        cards = tuple(map(card, old.cards))
        return reworded(with_abilities(old if cards == old.cards else replace(old, cards=cards)))

    def table(old: Definition) -> Definition:
        families = tuple(replace(family, pool=tuple(map(group, family.pool))) for family in old.families)
        if lists := old.lists:
            collection, seated = tuple(map(card, lists.collection)), tuple(map(group, lists.seated))
            lists = replace(lists, collection=collection, seated=seated)
        modules = tuple(map(with_abilities, old.modules))
        if (rules := shown(written := old.wording or old.rules, old.name)) != old.rules:
            old = replace(old, rules=rules, wording=written)
        return replace(
            old, cards=tuple(map(card, old.cards)), families=families, lists=lists, modules=modules
        )

    new = table(definition)
    if new.lists and new.lists.whole:
        return replace(new, lists=replace(new.lists, whole=table(new.lists.whole)))
    return new
