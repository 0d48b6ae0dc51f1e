"""Finds a number that a card's text and its own script don't share."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping

from gamedef.definitions.files.authorship import Authorship
from gamedef.definitions.model import Card, Definition, Module, all_kinds
from gamedef.definitions.phrases.templates import masked
from gamedef.definitions.phrases.words import NUMBER_WORDS, Words, plain_words
from gamedef.language.checking.declarations import define_name
from gamedef.source.diagnostics import Diagnostic, warning
from gamedef.source.nodes import whole_number
from gamedef.source.positions import Text

_DIGITS = re.compile(r"(?<![\w.])\d{1,10}(?!\w)|(?<=\.\.)\d{1,10}")
_AMOUNT = re.compile(r"(?:[-+]=|\b(?:draw|repeat|create|choose)|\w\() *1\b(?!\.\.)")
"""Elsewhere a 1 or a 0 is seldom an amount, as in `max(0, n - 1)`."""
_IMPLIED = {
    "twice": 2,
    "double": 2,
    "doubles": 2,
    "doubled": 2,
    "half": 2,
    "both": 2,
    "thrice": 3,
    "triple": 3,
}


def text_differences(definition: Definition, own: Authorship) -> Iterator[Diagnostic]:
    """Each side must have a number that the other lacks. Where text is meant as a script, the text's is enough."""
    modules = {module.name: module for module in definition.modules}
    homes = [field for field in definition.card_fields if field.source == "text"]
    is_strict = any(not field.allows_prose for field in homes)
    defaults = {field.default for field in definition.card_fields}
    for card in all_kinds(definition):
        scripts = [each for each in _scripts(card) if each not in defaults]
        by_hand = [each for each in scripts if not each.is_from_phrases]
        text = card.spec and card.spec.text("text")
        if not (by_hand and text and card.text and own.wrote(card.span, card)):
            continue
        visible = [definition.modules[0], *filter(None, [modules.get(card.module)])]
        stated, implied = _said(card.text, visible)
        said = stated | implied
        unsaid = [(number, script) for script in by_hand for number in _amounts(script) if number not in said]
        undone = stated - _known(card, scripts, visible, every_field=not unsaid)
        if unsaid and (undone or (implied == {1} and not stated and is_strict and len(unsaid) == 1)):
            number, script = unsaid[0]
            message = f"The text of {card.name} says {min(undone or {1})}, but its script has {number}."
            yield warning(
                "text-differs", message, text.span, f"Make them agree. The script is at {script.span}."
            )
        elif undone and is_strict:
            message = f"The text of {card.name} says {min(undone)}, but its script has no such number."
            hint = f"Make them agree. The script is at {by_hand[0].span}."
            yield warning("text-differs", message, text.span, hint)


def _scripts(card: Card) -> Iterator[Text]:
    yield from (value for value in card.fields.values() if isinstance(value, Text))
    yield from (text for each in card.abilities for text in (each.script, each.condition) if text)


def _said(text: str, modules: Iterable[Module]) -> tuple[set[int], set[int]]:
    """The numbers that it states, and those that words such as "a" or "twice" may stand for."""
    spelled = dict(NUMBER_WORDS)
    for phrase in (phrase for module in modules for phrase in module.phrases if phrase.sort == "number"):
        if (number := whole_number(phrase.meaning.get("means", ""))) is not None:
            spelled |= {plain_words(says.value): number for says in phrase.says}
    words = re.findall(r"\d{1,10}|[^\W\d]+", Words.of(Text.typed(text, "")).plain)
    stated = {spelled.get(word, 0) for word in words} - {1}
    stated |= {int(word) for word in words if word.isdecimal()}
    return stated - {0}, {(spelled | _IMPLIED).get(word, 0) for word in words} - {0}


def _amounts(script: Text) -> list[int]:
    code = masked(script.value)
    amounts = [number for number in map(int, _DIGITS.findall(code)) if number > 1]
    return [*amounts, 1] if _AMOUNT.search(code) else amounts


def _known(card: Card, scripts: list[Text], modules: Iterable[Module], every_field: bool) -> set[int]:
    """The numbers in its scripts, in the `define`s that those use, and in the fields and options that they name."""
    defines = {define_name(each).value: each.script for module in modules for each in module.defines}
    values: Mapping[str, object] = {
        **{option.field.name.value: option.value for module in modules for option in module.options},
        **card.fields,
    }
    found: set[object] = set(card.fields.values()) if every_field else set()
    for script in (scripts := list(scripts)):
        found.update(map(int, _DIGITS.findall(script.value)))
        for word in re.findall(r"\w+", script.value):
            scripts += [defines.pop(word)] if word in defines else []
            found.add(values.get(word))
    # "More than 2" and "3 or more" are one test, and a script may do a thing once without saying 1.
    limits = (int(n) for script in scripts for n in re.findall(r"[<>]=? *(\d{1,10})", script.value))
    found.update(near for number in limits for near in (number - 1, number + 1))
    return {each for each in found if isinstance(each, int)} | ({1} if every_field else set())
