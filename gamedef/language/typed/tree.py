"""The typed tree: every name resolved, every conversion spelled out, every node located."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, TypeGuard

from msgspec import Struct
from msgspec.structs import replace

from gamedef.compiled.manifest import Role
from gamedef.definitions import model
from gamedef.definitions.types import CARD, NOTHING, NUMBER, TRUTH, Type, list_of
from gamedef.language.typed.operations import Command, ListOp, Op, ValueOp
from gamedef.source.positions import Span


class Variable(Struct, eq=False):
    """A parameter or a local."""

    name: str
    type: Type
    span: Span
    assignable: bool = False
    assigned: bool = False


class GameVariable(Struct, eq=False):
    """A declared variable: one value for the game, each player or each card."""

    name: str
    type: Type
    per: Literal["game", "player", "card"]
    default: tuple[int, ...]
    """The starting value, or a list's starting items."""
    seen_by: model.SeenBy = "everyone"
    min: int | None = None
    max: int | None = None
    declared: model.DeclaredVariable | None = None
    """Nothing for those that `take turns` brings."""
    assigned: bool = False

    @property
    def is_open_number(self) -> bool:
        return bool(self.declared) and self.type == NUMBER and self.seen_by == "everyone"


class Remembered(GameVariable, eq=False):
    """A value that each lasting effect of one kind holds. It is read with the place of the effect's record."""

    column: int = 0


class Members(Struct, frozen=True):
    """Of a family of zones or variables."""

    index: Type
    """NUMBER where they are counted from 1; else the enum that has a value for each."""
    names: tuple[str, ...]


class FixedField(Struct, frozen=True, eq=False):
    """Something fixed that each kind of card, or each group, has: a field's values as numbers."""

    name: str
    type: Type
    of_cards: bool
    values: Mapping[model.Card | model.Group, tuple[int, ...]]
    """One number, or a list's items. What is missing is `none`."""


class Function(Struct, eq=False):
    name: str
    span: Span
    role: Role
    params: tuple[Variable, ...]
    """`me` first."""
    returns: Type = NOTHING
    body: tuple[Stmt, ...] = ()
    must_be_pure: str = ""
    """What to call this function when telling a designer that it may change nothing."""
    holder: model.Card | model.Group | None = None
    """The card or group whose script or ability this is."""
    hooks: str | None = None
    """The name of what an ability hooks."""
    is_discreet: bool = False
    """Whether the fact that it runs may be a secret, so that what leads to it must be traced."""

    @property
    def expression(self) -> Expr | None:
        match self.body:
            case (Return(value=Expr() as value),):
                return value
        return None


class Dispatch(Struct, eq=False):
    """A function for each kind of card or each group. The subject is the second argument, after `me`."""

    name: str
    of_cards: bool
    params: tuple[Variable, ...]
    returns: Type
    modifies: bool = False
    """Whether the last argument is the result where there is no function."""
    presence: FixedField | None = None
    """Of a script field: which cards or groups have one."""
    cases: dict[model.Card | model.Group, Function] = {}


class Expr(Struct, frozen=True, eq=False):
    type: Type
    span: Span
    args: tuple[Expr, ...]

    def is_op(self, *ops: Op) -> bool:
        return isinstance(self, Apply) and self.op in ops

    def is_local(self, variable: Variable | None) -> bool:
        return isinstance(self, Local) and self.variable is variable


class Const(Expr, frozen=True):
    value: int


class Quoted(Const, frozen=True):
    """A text that the script spells out."""


class OpenOption(Expr, frozen=True):
    """One that is read from the state. It is never `none`, and stays the same all game."""

    number: int
    field: model.Field


class Local(Expr, frozen=True):
    variable: Variable


class Apply(Expr, frozen=True):
    """An operator or a built-in function."""

    op: Op


class Bind(Apply, frozen=True):
    """One whose `args[1]` is worked out for each item of `args[0]`, as that of `where` is."""

    variable: Variable


class Read(Expr, frozen=True):
    """A field, a variable or a zone, of `args[0]` where it belongs to something.

    Of a family, the last argument says which member, from 0.
    """

    source: FixedField | GameVariable | model.Zone


class Kinds(Expr, frozen=True):
    """Every card in the game that is of one of these kinds."""

    kinds: frozenset[model.Card]


class Call(Expr, frozen=True):
    target: Function | Dispatch

    @property
    def functions(self) -> list[Function]:
        """Those that it may run."""
        target = self.target
        return [target] if isinstance(target, Function) else list(dict.fromkeys(target.cases.values()))


class Inlined(Expr, frozen=True):
    """A call that gives a list, written out as `args[0]`. The list keeps the provenance of the call's."""

    call: Call


class Template(Struct, frozen=True, eq=False):
    parts: tuple[str | Expr, ...]
    span: Span

    @property
    def values(self) -> tuple[Expr, ...]:
        return tuple(part for part in self.parts if isinstance(part, Expr))


class Discreet(Template, frozen=True):
    """One whose values are told only to the players who could have worked them out."""


class Question(Discreet, frozen=True):
    """What a `choose` asks."""


class Stmt(Struct, frozen=True, eq=False):
    span: Span


Block = tuple[Stmt, ...]


class Let(Stmt, frozen=True):
    variable: Variable
    value: Expr


class Assign(Stmt, frozen=True):
    target: Local | Read
    value: Expr


class Evaluate(Stmt, frozen=True):
    value: Expr


class Return(Stmt, frozen=True):
    value: Expr | None


class Do(Stmt, frozen=True):
    command: Command
    args: tuple[Expr, ...] = ()


class Say(Stmt, frozen=True):
    template: Template
    about: tuple[Expr, ...] = ()
    """What a failed check was looking at."""


class If(Stmt, frozen=True):
    condition: Expr
    body: Block
    otherwise: Block = ()


class For(Stmt, frozen=True):
    variable: Variable
    items: Expr
    body: Block


class While(Stmt, frozen=True):
    condition: Expr
    body: Block


class Turns(Stmt, frozen=True):
    me: Variable
    first: Expr
    until: Expr | None
    body: Block


class Choice(Struct, eq=False):
    """One sort of move: an action, or the answer to one `choose`. Its arguments are `params`."""

    name: str
    span: Span
    label: Template
    params: tuple[Variable, ...] = ()
    options: tuple[Expr, ...] = ()
    """For each parameter, what it may be. These, `rules` and `label` see `me` and the parameters."""
    rules: tuple[tuple[Expr, Template], ...] = ()
    me: Variable | None = None
    do: Function | None = None
    """Nothing for a `choose`, and for declining one."""
    secret: bool = False
    together: bool = False
    question: Question | None = None


class Choose(Stmt, frozen=True):
    player: Expr
    variable: Variable
    choice: Choice
    decline: Choice
    amount: tuple[Expr, ...]
    """Where several are chosen: how many, or else the fewest and the most."""
    enough: Expr | None
    """Where a subset is chosen: whether the cards chosen so far make one."""
    needs_fewest: bool
    """Whether no item is offered unless the fewest can be reached."""
    lookahead: tuple[Variable, Expr] | None
    """Where one pick can rule out another: how many are still needed, and the items that can lead to so many."""
    may: bool
    body: Block
    otherwise: Block | None
    together: Variable | None
    """Where `player` is a list of them, who all choose at once: the variable that stands for each."""


class Act(Stmt, frozen=True):
    player: Expr
    actions: tuple[Choice, ...]
    decline: Choice | None
    otherwise: Block | None


class Firing(Stmt, frozen=True):
    """Runs `body` marked as the work of one ability, or of none, so that no ability sets itself off."""

    ability: Expr
    card: Expr
    """The card whose ability it is, or none."""
    body: Block


def parts(statement: Stmt) -> tuple[tuple[Expr, ...], tuple[Block, ...]]:
    """The expressions that a statement holds itself, and the blocks inside it."""
    match statement:
        case Let(value=value) | Evaluate(value=value):
            return (value,), ()
        case Return(value=result):
            return ((result,) if result else ()), ()
        case Assign(target=target, value=value):
            return (target, value), ()
        case Do(args=args):
            return args, ()
        case Say(template=template, about=about):
            return template.values + about, ()
        case If(condition=condition, body=body, otherwise=otherwise):
            return (condition,), (body, otherwise)
        case For(items=head, body=body) | While(condition=head, body=body):
            return (head,), (body,)
        case Firing():
            return (statement.ability, statement.card), (statement.body,)
        case Turns(first=first, until=until, body=body):
            return ((first, until) if until else (first,)), (body,)
        case Choose():
            tests = filter(None, [statement.enough, statement.lookahead and statement.lookahead[1]])
            held = (statement.player, *statement.choice.options, *statement.amount, *tests)
            return held, (statement.body, statement.otherwise or ())
        case Act():
            return (statement.player,), (statement.otherwise or (),)
    raise AssertionError(statement)


def statements(block: Block) -> Iterator[Stmt]:
    for statement in block:
        yield statement
        for inner in parts(statement)[1]:
            yield from statements(inner)


def walk(*roots: Expr) -> Iterator[Expr]:
    pending = list(reversed(roots))
    while pending:
        expr = pending.pop()
        yield expr
        pending.extend(reversed(expr.args))


def expressions(block: Block) -> Iterator[Expr]:
    for statement in statements(block):
        yield from walk(*parts(statement)[0])


def choice_expressions(choice: Choice) -> Iterator[Expr]:
    yield from choice.options
    for rule, why in choice.rules:
        yield rule
        yield from why.values
    yield from choice.label.values
    yield from choice.question.values if choice.question else ()


def set_parameter(choice: Choice) -> int:
    """The parameter whose legal values are found all at once, as a set; or -1.

    That is the last card that no other parameter depends on, else a last parameter with few values.
    """
    for index in reversed(range(len(choice.params))):
        param = choice.params[index]
        if param.type == CARD and not any(mentions(later, param) for later in choice.options[index + 1 :]):
            return index
    return len(choice.params) - 1 if choice.params and choice.params[-1].type.is_small else -1


def plain_choice(name: str, span: Span, secret: bool = False) -> Choice:
    """One that is labelled with its name, and so far has no parameters."""
    return Choice(name, span, Template((name,), span), secret=secret)


def index_type(family: Expr) -> Type | None:
    """What picks a member, if this is a whole family as `families.read` gives it."""
    is_family = isinstance(family, Bind) and not family.variable.name and isinstance(family.args[1], Read)
    return family.args[0].type.item if is_family else None


def is_chancy(expr: Expr) -> TypeGuard[Apply]:
    return isinstance(expr, Apply) and expr.op.record.chancy


def mentions(expr: Expr, variable: Variable) -> bool:
    return any(inner.is_local(variable) for inner in walk(expr))


def bound_in(*exprs: Expr) -> set[Variable]:
    return {inner.variable for inner in walk(*exprs) if isinstance(inner, Bind)}


def free_in(*exprs: Expr) -> list[Variable]:
    """The variables that these take from outside themselves, in the order met."""
    bound, used = bound_in(*exprs), (inner.variable for inner in walk(*exprs) if isinstance(inner, Local))
    return [variable for variable in dict.fromkeys(used) if variable not in bound]


def substitute(expr: Expr, values: Mapping[Variable, Expr]) -> Expr:
    """`expr` with `values` put for variables. Bound variables are renewed, so copies can nest."""
    if isinstance(expr, Local):
        return values.get(expr.variable, expr)
    if isinstance(expr, Inlined):
        call = replace(expr.call, args=tuple(substitute(arg, values) for arg in expr.call.args))
        expr = replace(expr, call=call)
    if isinstance(expr, Bind):
        fresh = replace(expr.variable)
        body = substitute(expr.args[1], {**values, expr.variable: local(fresh, expr.span)})
        return replace(expr, variable=fresh, args=(substitute(expr.args[0], values), body))
    return replace(expr, args=tuple(substitute(arg, values) for arg in expr.args)) if expr.args else expr


def written_out(call: Call) -> Expr | None:
    """The callee's expression with the arguments put in, if it is only an expression."""
    if isinstance(call.target, Function) and call.target.expression:
        return substitute(call.target.expression, dict(zip(call.target.params, call.args, strict=True)))
    return None


def local(variable: Variable, span: Span | None = None) -> Local:
    return Local(variable.type, span or variable.span, (), variable)


def const(type: Type, span: Span, value: int) -> Const:
    return Const(type, span, (), value)


def apply(op: Op, type: Type, span: Span, *args: Expr) -> Apply:
    return Apply(type, span, args, op)


def where(source: Expr, variable: Variable, test: Expr, span: Span) -> Bind:
    return Bind(source.type, span, (source, test), ListOp.WHERE, variable)


def among(source: Expr, others: Expr, span: Span, is_in: bool = True) -> Bind:
    """The items of `source` that are in `others`, or else those that are not."""
    each = Variable("it", source.type.item, span)
    test = apply(ValueOp.IN, TRUTH, span, local(each), others)
    return where(source, each, test if is_in else apply(ValueOp.NOT, TRUTH, span, test), span)


def mapping(source: Expr, variable: Variable, body: Expr, span: Span) -> Bind:
    return Bind(list_of(body.type), span, (source, body), ListOp.MAP, variable)


def literal(type: Type, span: Span, numbers: Sequence[int]) -> Expr:
    """A declared value: its one number, or a list's items."""
    items = [const(type.single, span, number) for number in numbers]
    return apply(ListOp.LITERAL, type, span, *items) if type.is_list else items[0]


def every(type: Type, span: Span, count: int) -> Expr:
    """The list of the values from 0 up to `count`."""
    return apply(ListOp.RANGE, list_of(type), span, const(NUMBER, span, 0), const(NUMBER, span, count - 1))
