"""What names mean: the declarations of a game and its packs, and the scopes inside scripts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from gamedef.compiled.manifest import Role
from gamedef.definitions import model, types
from gamedef.definitions.model import all_groups, all_kinds
from gamedef.definitions.types import ERROR, LABEL, NOTHING, PLAYER, Type, list_of
from gamedef.kernel.subset.constants import NONE
from gamedef.language.syntax.nodes import Node
from gamedef.language.syntax.parser import parse
from gamedef.language.typed.tree import (
    Block,
    Choice,
    Dispatch,
    Expr,
    FixedField,
    Function,
    GameVariable,
    Members,
    Remembered,
    Stmt,
    Variable,
    const,
)
from gamedef.source.diagnostics import Report, suggest
from gamedef.source.nodes import fold
from gamedef.source.positions import Span, Text

Declaration = model.Zone | GameVariable | model.Option | model.Family | model.Define | model.Side


class Names(Struct, eq=False):
    """Everything declared, and everything the checker has built so far."""

    definition: model.Definition
    report: Report
    function_of: Callable[[model.Define, Span], Function | None]
    """Checks a `define` when it is first needed, since its type comes from its script."""
    actions_named: Callable[[Text, str], list[Choice]]
    """An action, seen from a module, and those offered with it."""
    modules: dict[str, dict[str, Declaration]] = {}
    built_in: dict[str, Declaration] = {}
    types: dict[str, Type] = field(default_factory=lambda: dict(types.BASIC))
    field_types: dict[model.Field, Type] = {}
    fields: dict[Type, dict[str, FixedField | Dispatch]] = {}
    """The fixed attributes of cards, and of each family's groups."""
    labels: dict[str, tuple[int, str]] = {}
    functions: list[Function] = []
    choices: list[Choice] = []
    used: set[object] = set()
    unfinished: set[Function] = set()
    """Functions being checked, whose type is not known yet."""
    guessed: set[Function] = set()
    members: dict[object, Members] = {}
    """Of each zone and variable that is a family."""
    score: Function | None = None
    side: Function | None = None
    card_text: FixedField | None = None
    around_turn: dict[str, Function] = {}
    """Those of `before`, `after` and `resets` that a turn needs; and `begins` and `ends`, where effects last."""
    postponed: dict[Stmt, tuple[Scope, Node]] = {}
    effect_kinds: list[list[Remembered]] = []
    assigners: dict[Stmt, Variable] = {}
    """The `me` of each statement that sets a variable of the game."""
    silenced: GameVariable | None = None
    onlooker: Callable[[Scope, Node, Type | None], None] | None = None
    """Is told of each expression as its check begins."""

    def mistake(self, code: str, message: str, span: Span, hint: str = "") -> Expr:
        self.report.error(code, message, span, hint)
        return const(ERROR, span, 0)

    def unknown(self, what: str, name: str, span: Span, known: Iterable[str], otherwise: str = "") -> Expr:
        return self.mistake("unknown-name", what, span, suggest(name, known, otherwise))

    def function(
        self,
        name: str,
        span: Span,
        role: Role,
        params: Sequence[Variable] = (),
        returns: Type = NOTHING,
        pure: str = "",
    ) -> Function:
        """A new one, of `me` and copies of `params`, with no body yet."""
        own = [replace(param, assignable=param.name != "this", assigned=False) for param in params]
        self.functions.append(
            Function(name, span, role, (Variable("me", PLAYER, span), *own), returns, (), pure)
        )
        return self.functions[-1]

    def parse(self, text: Text, start: str) -> Node | None:
        node, mistakes = parse(text, start)
        self.report.add(*mistakes)
        return node

    def visible(self, module: str) -> dict[str, Declaration]:
        return self.built_in | self.modules[self.definition.name] | self.modules.get(module, {})

    def find(self, name: str, module: str) -> Declaration | None:
        tables = (self.modules.get(module, {}), self.modules[self.definition.name], self.built_in)
        return next((table[name] for table in tables if name in table), None)

    def label(self, text: str) -> int:
        return self.labels.setdefault(fold(text), (len(self.labels), text))[0]

    def enums(self) -> list[Type]:
        items = (type.single for type in self.field_types.values())
        return list(dict.fromkeys(type for type in items if type.kind == "enum"))

    def type_named(self, name: str, span: Span) -> Type:
        if name in self.types:
            return self.types[name]
        hint = f"The types here are {', '.join(self.types)}."
        return self.unknown(f"There is no type called `{name}`.", name, span, self.types, hint).type

    def type_from(self, node: Node) -> Type:
        name = node.children[0]
        found = self.type_named(name.source, name.span)
        return list_of(found) if node.words else found

    def parameter(self, node: Node) -> Variable:
        name = node.children[0].source
        if annotation := node.part("annotation"):
            type = self.type_from(annotation.children[0])
        elif name in self.types:
            type = self.types[name]
        else:
            hint = f"Write `{name} as number` (or card, player, ...), or name it after its type."
            type = self.mistake("missing-type", f"What sort of value is `{name}`?", node.span, hint).type
        return Variable(name, type, node.span, assignable=True)

    def encode(self, value: model.Value, type: Type, span: Span) -> tuple[int, ...]:
        """A declared value as the numbers that stand for it."""
        if type.is_list:
            items = value if isinstance(value, tuple) else () if value is None else (value,)
            return tuple(number for item in items for number in self.encode(item, type.item, span))
        if value is None or type == ERROR:
            return (0 if type == types.TRUTH else NONE,)
        if type == LABEL:
            return (self.label(str(value)),)
        if type.kind == "enum" and fold(str(value)) in map(fold, type.values):
            return (list(map(fold, type.values)).index(fold(str(value))),)
        if type in (types.NUMBER, types.TRUTH) and isinstance(value, int):
            return (int(value),)
        hint = suggest(str(value), type.values, "Leave the default out, and set it in `setup`.")
        self.mistake("wrong-type", f"This holds {type}, so it can't start as `{value}`.", span, hint)
        return (NONE,)

    def cards_named(self, name: str) -> frozenset[model.Card]:
        """The kinds that `card`, `group/card` or `pack/group/card` could mean."""
        wanted = fold(name)
        found = {card for card in all_kinds(self.definition) if fold(card.name) == wanted}
        if "/" in wanted:
            owned = [(card, card.module) for card in self.definition.cards]
            for group in all_groups(self.definition):
                short = group.name.removeprefix(f"{group.module}/")
                prefixes = (short, group.module, f"{group.module}/{short}")
                owned += [(card, prefix) for card in group.cards for prefix in prefixes]
            found |= {card for card, prefix in owned if fold(f"{prefix}/{card.name}") == wanted}
        return frozenset(found)


class Scope(Struct, frozen=True):
    """Where in a script the checker is."""

    names: Names
    module: str
    me: Variable
    has_me: bool = True
    """False in `setup` and `flow` until `take turns` says whose turn it is."""
    variables: dict[str, Variable] = {}
    function: Function | None = None
    in_loop: bool = False
    ending_pass: Block = ()
    ending_all: Block = ()
    """What ends the turn, before a `break` or `continue` of `take turns`; and before a `return` from inside it."""
    proceed: Callable[[Span], Block] | None = None

    def inside(self, *variables: Variable, loop: bool = False) -> Scope:
        added = {variable.name: variable for variable in variables}
        inner = replace(self, variables={**self.variables, **added})
        return replace(inner, in_loop=True, ending_pass=()) if loop else inner

    @staticmethod
    def of(names: Names, function: Function, module: str, has_me: bool = True) -> Scope:
        me, *params = function.params
        return Scope(names, module, me, has_me, function=function).inside(*params)
