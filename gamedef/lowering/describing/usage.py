"""How much the rules use each thing that a game declares, so that a learner's view never goes by their order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import permutations

from gamedef.language.analysis.effects import reach
from gamedef.language.typed.program import Program
from gamedef.language.typed.tree import (
    Call,
    Expr,
    Function,
    GameVariable,
    Inlined,
    Read,
    choice_expressions,
    parts,
    statements,
    walk,
)


def rules_of(program: Program) -> list[Function]:
    """The functions that a game may run, which leaves out checks, tests and strategies."""
    roots = [program.setup, program.flow, program.score, *filter(None, [program.wins, program.side])]
    reached = reach(roots, program.effects.calls)
    return [each for each in program.functions if each in reached]


class Usage:
    def __init__(self, program: Program) -> None:
        held = [parts(each)[0] for rule in rules_of(program) for each in statements(rule.body)]
        held += [(each,) for choice in program.choices for each in choice_expressions(choice)]
        self.mentions: Counter[object] = Counter()
        """For each field, variable, zone and function, the statements and conditions that mention it."""
        self.together: Counter[tuple[GameVariable, ...]] = Counter()
        """The same for each pair of variables."""
        for expressions in held:
            named = set(_named(expressions))
            self.mentions.update(named)
            self.together.update(permutations((n for n in named if isinstance(n, GameVariable)), 2))

    def rank(self, declared: object, name: str) -> tuple[int, str]:
        """A key that sorts the most used first."""
        return -self.mentions[declared], name


def _named(expressions: Iterable[Expr]) -> Iterable[object]:
    for part in walk(*expressions):
        if isinstance(part, Read):
            yield part.source
        elif isinstance(part, Call | Inlined):
            yield part.target if isinstance(part, Call) else part.call.target
