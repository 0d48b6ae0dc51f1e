"""What a game or a pack declares, in words for players: its actions, keywords, rules, options and counters."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gamedef.definitions.model import (
    Card,
    DeclaredVariable,
    Definition,
    Figure,
    Group,
    Module,
    Phrase,
    Value,
    all_groups,
    all_kinds,
)
from gamedef.definitions.option_text import BLANK, as_text
from gamedef.printing.faces import caption
from gamedef.source.diagnostics import Report
from gamedef.source.nodes import fold, quoted
from gamedef.source.positions import Span, Text

_PHRASE_BLANK = re.compile(r"(?<!\{)\{ *(\w+)(?: +as +(\w+))? *\}")


@dataclass(frozen=True)
class Entry:
    name: str
    meaning: str
    span: Span


def actions(module: Module) -> list[Entry]:
    entries = []
    for action in module.actions:
        # A price that is worked out in play can't be printed.
        label = re.sub(r" *\([^(){}]*\{[^{}]*\}[^(){}]*\)$", "", action.label.value if action.label else "")
        label = re.sub(r"\{[^{}]*\}", "…", label)
        name = _shortened(label) if re.search(r"\w", label) else caption(action.name.value)
        entries.append(Entry(name, action.help, action.name.span))
    return entries


def keywords(module: Module) -> list[Entry]:
    entries = (_keyword(phrase) for phrase in module.phrases if phrase.reminder)
    return sorted(entries, key=lambda entry: fold(entry.name))


def _keyword(phrase: Phrase) -> Entry:
    """A number, or a blank that the reminder names, has the same letter in both."""
    says, reminded = _first_wording(phrase), {found[1] for found in _PHRASE_BLANK.finditer(phrase.reminder)}
    letters, shown = dict.fromkeys("NXYZABCDEFGHIJKLM"), {}
    for name, sort in _PHRASE_BLANK.findall(says):
        is_number = (sort or name) == "number"
        letter = next((each for each in letters if is_number or each != "N"), "…")
        shown[name] = letter if is_number or name in reminded else "…"
        letters.pop(shown[name], None)
    name, meaning = (
        _PHRASE_BLANK.sub(lambda found: shown.get(found[1], found[0]), each)
        for each in (says, phrase.reminder)
    )
    return Entry(_shortened(re.sub(r"\{(\{[^{}]*\})\}", r"\1", name)), meaning, phrase.says[0].span)


def _first_wording(phrase: Phrase) -> str:
    """With its blanks, and the first of each choice. Only what is counted keeps its ending: `{n} card(s)`."""
    says = re.sub(r"\(([^()|]*)\|[^()]*\)", r"\1", phrase.says[0].value)
    says = re.sub(r"(\} \w{2,})\((\w+)\)", r"\1\2", says)
    return re.sub(r"(?<=[\w}])\(\w+\)|[()]", "", says)


def _shortened(words: str) -> str:
    """`play a … on …` is Play, and `Secret: When …` is Secret; `tip off about …` needs all of its words."""
    pattern = r"^(\w+) (?:an? |the )?….*|^([^…:：]+)[:：](?= |…).*….*"
    words = re.sub(pattern, r"\1\2", " ".join(words.split())).rstrip(".。")
    return words[:1].upper() + words[1:]


def rules(module: Module) -> list[Entry]:
    """Its abilities. One that hooks several things says so once."""
    told = {ability.text: ability.target.span for ability in module.abilities if ability.text}
    return [Entry("", text, span) for text, span in told.items()]


def settings(definition: Definition, module: Module) -> list[Entry]:
    """The options whose values no text shows."""
    cards, groups = all_kinds(definition), all_groups(definition)
    holders: tuple[Module | Group | Card, ...] = (*definition.modules, *groups, *cards)
    abilities = [ability for holder in holders for ability in holder.abilities]
    texts = [definition.wording, *(each.wording for each in groups), *(each.wording for each in abilities)]
    shown = {name for text in texts for _, name in BLANK.findall(text)}
    shown |= {name for card in cards for name in card.wording[1::2]}
    entries = []
    for option in module.options:
        if (field := option.field).name.value not in shown:
            usual = "" if option.value == field.default else f", in place of the usual {_said(field.default)}"
            name = f"{caption(field.name.value)}: {_said(option.value)}{usual}."
            entries.append(Entry(name, field.help, field.name.span))
    return entries


def _said(value: Value) -> str:
    return (
        ("yes" if value else "no") if isinstance(value, bool) else as_text(value).replace("_", " ") or "none"
    )


def counters(module: Module) -> dict[str, list[Entry]]:
    """The numbers and marks that a table would show, by its names for them and by whom or what they are kept for."""
    found = defaultdict[str, dict[str, Entry]](dict)
    for variable in module.variables:
        field, kind = variable.field, variable.field.type.value
        # A truth that nobody has explained is usually the script's own bookkeeping.
        if (kind == "number" or (kind == "truth" and field.help)) and variable.seen_by != "nobody":
            for kept, name, meaning in _shown_as(variable, module.shows):
                found[_keeper(kept)].setdefault(
                    fold(name.value), Entry(caption(name.value), meaning, name.span)
                )
    order = sorted(found, key=lambda keeper: ("each player" not in keeper, "each card" not in keeper))
    return {keeper: list(found[keeper].values()) for keeper in order}


def _shown_as(
    variable: DeclaredVariable, shows: Sequence[Figure]
) -> Iterator[tuple[DeclaredVariable, Text, str]]:
    """A figure that is worked out from it is another number, of which its `help` is not true."""
    field = variable.field
    name = re.escape(field.name.value)
    using = [each for each in shows if re.search(rf"\b{name}\b(?!\()", each.value.value)]
    same = [each.name for each in using if re.fullmatch(rf"(\w+\.)?{name}\s*", each.value.value)]
    same += [each.name for each in using if fold(caption(each.name.value)) == fold(caption(name))]
    if not variable.is_unshown or (same and field.type.value == "number"):
        yield variable, (*same, field.name)[0], field.help
    elif field.type.value == "number":
        for each in using:
            yield (
                replace(variable, per="game" if each.per == "table" else each.per, index=None),
                each.name,
                "",
            )


def _keeper(variable: DeclaredVariable) -> str:
    each = [variable.per] * (variable.per != "game") + ([variable.index.value] if variable.index else [])
    secretly = ", in secret" if variable.seen_by == "owner" else ""
    if each:
        return f"For each {' and '.join(each).replace('_', ' ')}{secretly}"
    return "During a turn" if variable.resets else "For the table"


def check_told(pack: Module, report: Report) -> None:
    """A game has its `rules` to say what its scripts do. A pack has only these texts."""
    told = {ability.script.value for ability in pack.abilities if ability.text}
    for ability in pack.abilities:
        if ability.script.value and ability.script.value not in told:
            message = f"The rulebook can't say what this rule of {quoted(pack.name)} does."
            report.warn("unwritten-rule", message, ability.target.span, "Give it a `text`, for players.")
    for action in pack.actions:
        if not action.help:
            message = f"The rulebook can't say what {quoted(action.name.value)} does."
            report.warn("unwritten-rule", message, action.name.span, "Give it a `help`, for players.")
