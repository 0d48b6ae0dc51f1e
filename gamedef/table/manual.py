"""A game's rules, groups and cards in words, for the prompt and for `gamedef show`."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from itertools import groupby, zip_longest
from unicodedata import east_asian_width

from gamedef.definitions import model
from gamedef.definitions.sections.prose import cells_of, prose_lines
from gamedef.runtime.pieces import Card, listing, printed_fields, spaced
from gamedef.table.catalogue import facts, in_a_line, notes, unsaid_fields, value_text, with_text


def section(title: str, lines: Iterable[str]) -> list[str]:
    return ["", title, *lines] if (lines := list(lines)) else []


def rules_of(definition: model.Definition) -> list[str]:
    """The designer's prose, its lines rejoined; without any, what the actions say of themselves."""
    prose = (
        re.sub(r"(?:#+ )?(\S.*)", lambda found: in_a_line(found[1]), each)
        for each in prose_lines(definition.rules)
    )
    lines = list[str]()
    for is_table, run in groupby(prose, lambda line: bool(cells_of(line))):
        own = list(run)
        lines += _table(own) if is_table else own
    lines = lines or [_goal(definition), *actions_of(definition, with_rules=True)]
    always = [ability.text for module in definition.modules for ability in module.abilities if ability.text]
    changed = [
        f"{option.field.name} is {value_text(option.value)}. {option.field.help}"
        for module in definition.modules
        for option in module.options
        if option.value != option.field.default
    ]
    return [
        definition.title,
        "",
        *lines,
        *section("At this table", (f"  {text}" for text in always + changed)),
    ]


def _table(lines: Iterable[str]) -> list[str]:
    """In even columns. The bars stay, so that a row can be read where it is wrapped, and a page can find the cells."""
    columns = []
    for column in zip_longest(*map(cells_of, lines), fillvalue=""):
        widths = [sum(1 + (east_asian_width(char) in "WF") for char in cell) for cell in column]
        columns.append([cell + " " * (max(widths) - own) for cell, own in zip(column, widths, strict=True)])
    return [f"| {' | '.join(row)} |" for row in zip(*columns, strict=True)]


def _goal(definition: model.Definition) -> str:
    sides = listing([spaced(side.name.value) for side in definition.sides])
    told = f"The sides are {sides}. " if definition.sides else ""
    if definition.wins:
        return f"{told}You win if: {' '.join(definition.wins.value.split())}"
    if definition.max_players == 1:
        return f"Play for the {definition.winner} score."
    return f"{told}The {definition.winner} score wins{', for its whole side' if told else ''}."


def actions_of(definition: model.Definition, with_rules: bool = False) -> list[str]:
    lines = []
    for action in (action for module in definition.modules for action in module.actions):
        label = " ".join([spaced(action.name.value), *(f"{{{name}}}" for name, _ in action.choose)])
        lines.append(with_text(f"  {_blanks(action.label.value if action.label else label)}", action.help))
        lines += [
            f"    not if: {_blanks(rule.why.value)}" for rule in action.require if rule.why and with_rules
        ]
    return section("Moves", lines)


def _blanks(template: str) -> str:
    template = re.sub(r"\{name\((\w+)\)\}", r"{\1}", template)
    return re.sub(r"\{(?:\w+\.)*([^{}]*)\}", lambda blank: blank[1].upper(), template)


def card_line(card: Card, sets: Collection[str] = ()) -> str:
    """With its group, if that is one of `sets`, and the fields that its name doesn't give."""
    about = [*([card.group] if card.group and card.group in sets else []), *facts(unsaid_fields(card))]
    return with_text(f"{card.name}{notes(about, '; ')}", card.text)


def group_line(group: model.Group) -> str:
    text = " ".join([group.text, *(ability.text for ability in group.abilities)])
    return with_text(group.name + notes(facts(printed_fields(group.fields)), "; "), text)
