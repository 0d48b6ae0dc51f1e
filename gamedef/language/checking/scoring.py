"""Makes a `score` script say what made the score, where its designer has not."""

from __future__ import annotations

from gamedef.definitions.types import CARDS, NUMBER, NUMBERS, TRUTH
from gamedef.language.typed.operations import KernelOp, ListOp, ValueOp
from gamedef.language.typed.tree import (
    Apply,
    Bind,
    Block,
    Call,
    Const,
    Expr,
    FixedField,
    For,
    Function,
    If,
    Let,
    Local,
    OpenOption,
    Read,
    Return,
    Say,
    Stmt,
    Template,
    apply,
    const,
    local,
    statements,
    substitute,
    walk,
    where,
)


def explained(score: Function) -> Block:
    """The script with a `say` for each `let` at its top level and each term of its result."""
    if _speaks(score):
        return score.body
    body: list[Stmt] = []
    for statement in score.body:
        match statement:
            case Let(variable=variable) if not variable.assigned:
                body += [statement, _named(statement)]
            case Return(value=Expr() as value):
                narrating = apply(KernelOp.NARRATING, TRUTH, value.span)
                body += [If(value.span, narrating, _terms(substitute(value, {}), False)), statement]
            case _:
                body.append(statement)
    return tuple(body)


def _named(let: Let) -> Stmt:
    """Numbers that are not points say what they are, or "worthless: 3" would read as three cards."""
    name, value = _spaced(let.variable.name), local(let.variable)
    if value.type == NUMBERS and not name.endswith("s"):
        name += " numbers"
    return _unless_zero(value, _say(let.value, f"{name}: ", value))


def _unless_zero(value: Expr, say: Stmt) -> Stmt:
    if value.type != NUMBER:
        return say
    return If(value.span, apply(ValueOp.NONZERO, TRUTH, value.span, substitute(value, {})), (say,))


def _speaks(function: Function) -> bool:
    return any(isinstance(statement, Say) for statement in statements(function.body))


def _say(about: Expr, *parts: str | Expr) -> Stmt:
    return Say(about.span, Template(parts, about.span))


def _spaced(name: object) -> str:
    return str(name).replace("_", " ")


def _terms(value: Expr, subtracted: bool) -> Block:
    def signed(term: Expr) -> Expr:
        zero = const(NUMBER, term.span, 0)
        return apply(ValueOp.SUBTRACT, NUMBER, term.span, zero, term) if subtracted else term

    match value:
        case Apply(op=ValueOp.ADD | ValueOp.SUBTRACT as op, args=(left, right)):
            return _terms(left, subtracted) + _terms(right, subtracted != (op is ValueOp.SUBTRACT))
        case Apply(op=ValueOp.IF, args=(condition, yes, no)):
            return (If(value.span, condition, _terms(yes, subtracted), _terms(no, subtracted)),)
        case Apply(op=ValueOp.SUM, args=(Bind(op=ListOp.MAP, args=(source, term), variable=each),)) if (
            term.type == NUMBER
        ):
            counts = apply(ValueOp.NONZERO, TRUTH, term.span, term)
            if source.type != CARDS:
                told = If(value.span, counts, (_say(term, local(each), ": ", signed(term)),))
                return (For(value.span, each, source, (told,)),)
            scoring = where(source, each, counts, value.span)
            any_score = apply(ValueOp.ANY, TRUTH, value.span, scoring)
            return (If(value.span, any_score, (_say(value, "points for ", scoring, ": ", signed(value)),)),)
        case Apply(op=ValueOp.COUNT, args=(items,)):
            return (_say(value, "minus one each for: " if subtracted else "one each for: ", items),)
        case Const(value=0):
            return ()
        case OpenOption():
            counts = apply(ValueOp.NONZERO, TRUTH, value.span, value)
            return (If(value.span, counts, (_say(value, "points: ", signed(value)),)),)
        case Local(variable=variable) if not variable.assigned and not subtracted:
            return ()  # its `let` has said it
        case Call(target=Function() as target) if _speaks(target):
            return ()
    return (_unless_zero(value, _say(value, f"{_subject(value)}: ", signed(value))),)


def _subject(term: Expr) -> str:
    """What the designer called the things that a term depends on."""
    names: list[object] = []
    for expr in walk(term):
        match expr:
            case Read(source=source) if not isinstance(source, FixedField):
                names.append(source.name)
            case Call(target=Function(name="side", role="rule")):
                pass  # `me.points`, where each side has `points`
            case Call(target=target):
                names.append(target.name)
            case Local(variable=variable) if variable.assignable:
                names.append(variable.name)
    return " and ".join(dict.fromkeys(map(_spaced, names))) or "points"
