"""A checked game: what the checker gives to the lowering."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from gamedef.definitions import model
from gamedef.language.typed.provenance import Provenance
from gamedef.language.typed.tree import (
    Call,
    Choice,
    Dispatch,
    Expr,
    FixedField,
    Function,
    GameVariable,
    Members,
    Remembered,
    Stmt,
    choice_expressions,
    expressions,
    is_chancy,
    statements,
    walk,
)
from gamedef.source.diagnostics import Diagnostic

MAX_PARAMETERS = 4
"""Of an action."""
S = TypeVar("S", bound=Stmt)


@dataclass
class Effects:
    """What each function may do, counting everything it calls."""

    changes: set[Function | Dispatch] = field(default_factory=set)
    """Moves cards, sets a variable, decides or ends the game."""
    impure: set[Function | Dispatch] = field(default_factory=set)
    """Changes something, or at least uses chance or announces."""
    pauses: set[Function | Dispatch] = field(default_factory=set)
    """Reaches a decision or ends the game."""
    recursive: set[Function | Dispatch] = field(default_factory=set)
    height: dict[Function | Dispatch, int] = field(default_factory=dict)
    """The longest chain of calls that starts here. A call that can recurse counts as one."""
    calls: dict[Function | Dispatch, list[Function | Dispatch]] = field(default_factory=dict)

    def is_pure(self, expr: Expr) -> bool:
        return not any(e.target in self.impure if isinstance(e, Call) else is_chancy(e) for e in walk(expr))


@dataclass(eq=False)
class Program:
    definition: model.Definition
    setup: Function
    flow: Function
    score: Function
    side: Function | None
    wins: Function | None
    functions: list[Function]
    choices: list[Choice]
    zones: list[model.Zone]
    """The first is where cards are while out of play."""
    variables: list[GameVariable]
    turn_variables: dict[str, GameVariable]
    members: dict[object, Members]
    """Of each zone and variable that is a family."""
    fields: list[FixedField]
    """The cards' fields."""
    labels: list[str]
    """Every text that scripts can hold, by its number."""
    checks: list[Function]
    strategies: dict[str, dict[Choice, Function]]
    questions: list[Function]
    """The extra expressions that the caller asked to have compiled, and then the entries of `shows`."""
    used: set[object]
    """The declarations that some script mentions."""
    effect_kinds: list[list[Remembered]] = field(default_factory=list)
    """What each kind of lasting effect holds. They are numbered from 1."""
    effects: Effects = field(default_factory=Effects)
    provenance: Provenance = field(default_factory=Provenance)
    diagnostics: tuple[Diagnostic, ...] = ()
    """If one is an error, the expressions concerned have the type ERROR, and the program can't be lowered."""

    @property
    def failed(self) -> bool:
        return any(found.severity == "error" for found in self.diagnostics)

    def statements(self, kind: type[S]) -> Iterator[S]:
        """Those of this kind, in every function and at any depth."""
        for function in self.functions:
            yield from (each for each in statements(function.body) if isinstance(each, kind))

    def expressions(self) -> list[Expr]:
        """Those of every choice and function, with all their parts."""
        held = [expr for choice in self.choices for expr in walk(*choice_expressions(choice))]
        return held + [expr for function in self.functions for expr in expressions(function.body)]
