"""Finds what a file declares and no script mentions."""

from __future__ import annotations

import re
from collections.abc import Iterator

from gamedef.definitions.assembly.list_tables import words_in_reserve
from gamedef.definitions.files.authorship import Authorship, library_texts
from gamedef.definitions.model import all_fields
from gamedef.language.checking.declarations import define_name
from gamedef.language.typed.program import Program
from gamedef.language.typed.tree import Dispatch, GameVariable
from gamedef.lints.watchlist import offered_actions
from gamedef.source.diagnostics import Diagnostic, warning
from gamedef.source.positions import Text


def unused(program: Program, own: Authorship) -> Iterator[Diagnostic]:
    """A card's plain fields are never reported: they may be there for people, or for another game."""
    if (module := own.module) is None:
        return
    definition = program.definition
    used = {each.declared if isinstance(each, GameVariable) else each for each in program.used}
    offered = {action.span for action in offered_actions(program)}
    run = {each.name for each in used if isinstance(each, Dispatch)}
    unrun = [f.name for f in all_fields(definition) if f.type.value == "script" and f.name.value not in run]
    remove = "Use it in a script, or remove it."
    offer = "Name it in an `act`, give it `offered_with`, or remove it."
    idle: list[tuple[str, Text, str]] = [
        *(("option", each.field.name, remove) for each in module.options if each not in used),
        *(("zone", each.name, remove) for each in module.zones if each not in used),
        *(("variable", each.field.name, remove) for each in module.variables if each not in used),
        *(("`define`", define_name(each), remove) for each in module.defines if each not in used),
        *(("action", each.name, offer) for each in module.actions if each.name.span not in offered),
        *(
            ("script field", name, f"Run it from a rule, as in `run card.{name}`, or remove it.")
            for name in unrun
        ),
    ]
    # A game may declare something for its library packs, and any file for its tests, or for a phrase that no card uses.
    texts = library_texts(definition) if idle and module is definition.modules[0] else []
    texts += [step.text.value for test in module.tests for step in test.steps if step.kind == "expect"]
    texts += [script for phrase in module.phrases for script in phrase.meaning.values()]
    elsewhere = {word for text in texts for word in re.findall(r"\w+", text)}
    elsewhere |= words_in_reserve(definition) if idle else set()
    for what, name, hint in idle:
        if own.wrote(name.span) and name.value not in elsewhere:
            yield warning("unused", f"The {what} `{name}` is never used.", name.span, hint)
