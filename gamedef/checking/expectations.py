"""A test's `expect` lines: what to compile for them, and why one does not hold."""

from __future__ import annotations

import re
from collections.abc import Sequence

from gamedef.compiled.events import Items
from gamedef.compiled.faults import PlayError
from gamedef.compiled.manifest import NONE
from gamedef.definitions.model import Scenario
from gamedef.runtime.game import State
from gamedef.runtime.narration import listing
from gamedef.runtime.sight import Sight
from gamedef.source.nodes import fold
from gamedef.source.positions import Text

# What scripts have no word for, because they never look at a game from outside. None of these parses as one.
_STANDING = re.compile(r"game over|nobody wins|everyone wins|seat (\d{1,2}) (to .+|wins|loses)")
NOTHING_ELSE = "nothing else changes"


def conditions_of(test: Scenario) -> list[Text]:
    return [*test.at, *(step.text for step in test.steps if step.kind == "expect")]


def is_script(expected: Text) -> bool:
    return not _STANDING.fullmatch(fold(expected.value)) and fold(expected.value) != NOTHING_ELSE


class Examiner:
    """`questions` are those that the game was built with, in order."""

    def __init__(self, questions: Sequence[Text], parts: dict[Text, list[Text]]) -> None:
        self.numbers = {text: number for number, text in enumerate(questions)}
        self.parts = parts

    def holds(self, state: State, condition: Text) -> bool:
        if standing := _STANDING.fullmatch(fold(condition.value)):
            return _stands(state, int(standing[1] or 0), standing[2] or standing[0])
        return is_script(condition) and _is_true(self.answer(state, condition))

    def objection(self, state: State, expected: Text) -> str | None:
        """What was found instead, or nothing if the condition holds."""
        if self.holds(state, expected):
            return None
        if not is_script(expected):
            return describe_standing(state)
        found = {}
        for part in self.parts.get(expected, ()):
            try:
                found[" ".join(part.value.split())] = _in_words(state, self.answer(state, part))
            except PlayError:
                continue  # a part that `and` or `or` would have skipped
        return "\n".join(f"`{part}` is {value}." for part, value in found.items()) or "It is false."

    def answer(self, state: State, question: Text) -> Items:
        return state.world.answer(self.numbers[question], (state.to_move or 1) - 1)


def describe_standing(state: State) -> str:
    if state.to_move:
        return f"Seat {state.to_move} is to move."
    if state.is_unfinished:
        return "The game was stopped at its limit of decisions."
    winners = listing([f"seat {seat}" for seat in state.winners()] or ["nobody"])
    scores = f" The scores are {listing(list(map(str, state.scores())))}."
    return f"The game is over, won by {winners}.{scores if state.game.manifest.has_score else ''}"


def _stands(state: State, seat: int, claim: str) -> bool:
    if claim.startswith("to "):
        asked = (fold(choice.name) for choice in state.world.choices_on_offer)
        wanted = claim.removeprefix("to ").removeprefix("choose ")
        return state.to_move == seat and (claim == "to move" or wanted in asked)
    if not state.is_over or state.is_unfinished:
        return False
    if claim in ("wins", "loses"):
        return 1 <= seat <= state.game.players and (seat in state.winners()) == (claim == "wins")
    return claim == "game over" or len(state.winners()) == (
        0 if claim == "nobody wins" else state.game.players
    )


def _is_true(told: Items) -> bool:
    if told.type.is_list:
        return bool(told.items)
    value = told.items[0][0]
    return value != NONE and (value != 0 or told.type.kind not in ("truth", "number"))


def _in_words(state: State, told: Items) -> str:
    item = told.type.single
    words = [
        str(bool(value)).lower() if item.kind == "truth" else Sight(state.world).term(item, value).text
        for value, _ in told.items
    ]
    return f"[{', '.join(words)}]" if told.type.is_list else words[0]
