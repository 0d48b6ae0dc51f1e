"""Checks `strategies`: the scripts by which a game's own bots score each sort of move."""

from __future__ import annotations

import re

from gamedef.definitions import model
from gamedef.definitions.types import NUMBER, Type
from gamedef.language.checking import statements
from gamedef.language.checking.names import Names, Scope
from gamedef.language.typed.tree import Choice, Function
from gamedef.source.diagnostics import suggest
from gamedef.source.positions import Text

Scores = dict[Choice, Function]


def check_strategies(names: Names) -> dict[str, Scores]:
    found: dict[str, Scores] = {}
    written = [(each, module) for module in names.definition.modules for each in module.strategies]
    for strategy, module in sorted(written, key=lambda pair: pair[0].extends):
        name = strategy.name.value
        _refuse_built_in(names, strategy.name)
        if not strategy.extends:
            scores = _scores(names, strategy, module.name, names.choices)
            found[f"{module.name}/{name}" if name in found else name] = scores
        elif name in found:
            found[name] |= _scores(names, strategy, module.name, _own_moves(names, module))
        else:
            hint = suggest(name, found, "Remove `extend`, to make it a strategy of its own.")
            message = f"There is no strategy `{name}` to extend."
            names.mistake("unknown-name", message, strategy.name.span, hint)
    return found


def _refuse_built_in(names: Names, name: Text) -> None:
    if name.value.casefold() in (*model.BOTS, "human"):
        hint = f"Call it `my_{name}`, here and wherever it is named."
        if name.value == "smart":
            hint += " To make it the game's smart bot, add `smart: my_smart`."
        message = f"`{name}` is a player that every game has, so a strategy can't take its name."
        names.mistake("reserved-word", message, name.span, hint)


def _own_moves(names: Names, module: model.Module) -> list[Choice]:
    """A pack extends a strategy only to these, so that two packs may each have a `choose victim`."""
    cards = (card for card in model.all_kinds(names.definition) if card.module == module.name)
    files = {module.span.file, *(card.span.file for card in cards)}
    return [choice for choice in names.choices if choice.span.written.file in files]


def _scores(names: Names, strategy: model.Strategy, module: str, moves: list[Choice]) -> Scores:
    scores: Scores = {}
    known = {choice.name for choice in moves} | _choices_of_phrases(names.definition)
    for name, text in strategy.scores:
        if name.value not in known and strategy.extends:  # a deck may have left out the card that asks
            hint = suggest(name.value, known, "It can teach only its own actions and `choose`s.")
            names.report.warn("not-used", f"This pack has no move `{name}`.", name.span, hint)
        elif name.value not in known:
            hint = suggest(name.value, known, "Name an action, or the variable of a `choose`.")
            names.mistake("unknown-name", f"No move is called `{name}`.", name.span, hint)
        by_types: dict[tuple[Type, ...], Function] = {}
        for choice in moves:
            if choice.name == name.value:
                types = tuple(param.type for param in choice.params)
                if types not in by_types:
                    by_types[types] = _script(names, choice, text, module)
                scores[choice] = by_types[types]
    return scores


def _script(names: Names, choice: Choice, text: Text, module: str) -> Function:
    function = names.function(choice.name, text.span, "strategy", choice.params, NUMBER, "A strategy")
    if node := names.parse(text, "script"):
        function.body = statements.script(Scope.of(names, function, module), node)
    return function


def _choices_of_phrases(definition: model.Definition) -> set[str]:
    """What a strategy may score though no card at this table asks it: a blank, or a phrase's own `choose`."""
    found = set[str]()
    for phrase in (phrase for module in definition.modules for phrase in module.phrases):
        found.update(re.findall(r"\{ *(\w+)", phrase.says[0].value))
        found.update(re.findall(r"\bchoose\b[^:\n]{,80}?(\w+) +in\b", "\n".join(phrase.meaning.values())))
    return found
