"""Builds a `choose` from what it offers. A subset is chosen card by card, as several items are."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gamedef.definitions.types import ABSENT, CARD, CARDS, NUMBER, NUMBERS, SUBSETS, TRUTH
from gamedef.language.checking.names import Names, Scope
from gamedef.language.typed.operations import ListOp, ValueOp
from gamedef.language.typed.tree import (
    Bind,
    Block,
    Call,
    Choice,
    Choose,
    Const,
    Expr,
    For,
    Function,
    If,
    Return,
    Template,
    Variable,
    among,
    apply,
    const,
    expressions,
    free_in,
    local,
    mapping,
    mentions,
    plain_choice,
    substitute,
    walk,
    where,
)
from gamedef.source.positions import Span


class Offer(Struct, frozen=True):
    variable: Variable
    options: Expr
    """Where several items are chosen, this may mention `variable`, which holds those chosen so far."""
    amount: tuple[Expr, ...] = ()
    enough: Expr | None = None
    needs_fewest: bool = False
    lookahead: tuple[Variable, Expr] | None = None


def require_some(names: Names, options: Expr, span: Span) -> Expr:
    if options.type.item != ABSENT:
        return options
    return names.mistake("wrong-type", "There is nothing to choose from.", span, "List some options.")


def offer_of(variable: Variable, options: Expr) -> Offer:
    """Of one item; or of one subset, with only the cards that can still lead to one of `options`."""
    if options.type != SUBSETS:
        return Offer(variable, options)
    span, chosen, base = options.span, local(variable), options
    while isinstance(base, Bind):
        base = base.args[0]
    cards, fewest, most, _ = base.args

    def containing_chosen(subsets: Expr, largest: Expr) -> Expr:
        if isinstance(subsets, Bind):
            return replace(subsets, args=(containing_chosen(subsets.args[0], largest), subsets.args[1]))
        return replace(subsets, args=(cards, fewest, largest, chosen))

    each = Variable("it", CARDS, span)
    reachable = mapping(substitute(containing_chosen(options, most), {}), each, local(each), span)
    ends = apply(ListOp.LITERAL, NUMBERS, span, most, apply(ValueOp.COUNT, NUMBER, span, chosen))
    itself = substitute(containing_chosen(options, apply(ValueOp.MIN, NUMBER, span, ends)), {})
    return Offer(variable, reachable, (fewest, most), apply(ValueOp.ANY, TRUTH, span, itself))


def in_full(scope: Scope, variable: Variable, options: Expr, amount: tuple[Expr, ...]) -> Offer:
    """Of several items, with only those that can still lead to the fewest that are asked for."""
    if isinstance(amount[0], Const) and amount[0].value <= 1:
        return Offer(variable, options, amount)
    if not mentions(options, variable):
        return Offer(variable, options, amount, needs_fewest=True)
    span, needed = options.span, Variable("", NUMBER, options.span)
    given = [variable, needed, *(each for each in free_in(options) if each not in (variable, scope.me))]
    search = scope.names.function("choose", span, "wiring", given, TRUTH)
    search.body = _search(search, substitute(options, _standing_for([scope.me, *given], search.params)))
    item = Variable("it", variable.type.item, span)
    viable = where(_unchosen(options, variable), item, _with_one_more(search, [scope.me, *given], item), span)
    return Offer(variable, options, amount, needs_fewest=True, lookahead=(needed, viable))


def _standing_for(outer: Sequence[Variable], inner: Sequence[Variable]) -> dict[Variable, Expr]:
    return dict(zip(outer, map(local, inner), strict=True))


def _unchosen(options: Expr, chosen: Variable) -> Expr:
    return among(substitute(options, {}), local(chosen), options.span, is_in=False)


def _with_one_more(search: Function, given: Sequence[Variable], item: Variable) -> Expr:
    span, (me, chosen, needed, *others) = search.span, map(local, given)
    more = apply(
        ListOp.JOIN, chosen.type, span, chosen, apply(ListOp.LITERAL, chosen.type, span, local(item))
    )
    fewer = apply(ValueOp.SUBTRACT, NUMBER, span, needed, const(NUMBER, span, 1))
    return Call(TRUTH, span, (me, more, fewer, *others), search)


def _search(search: Function, options: Expr) -> Block:
    """The body of a function that says whether `needed` more picks can follow those that are `chosen`."""
    span, (_, chosen, needed, *_) = search.span, search.params
    yes, no = (Return(span, const(TRUTH, span, truth)) for truth in (1, 0))
    left = apply(ValueOp.COUNT, NUMBER, span, _unchosen(options.args[0], chosen))
    item = Variable("it", chosen.type.item, span)
    leads_on = If(span, _with_one_more(search, search.params, item), (yes,))
    return (
        If(span, apply(ValueOp.GREATER, TRUTH, span, const(NUMBER, span, 1), local(needed)), (yes,)),
        If(span, apply(ValueOp.GREATER, TRUTH, span, local(needed), left), (no,)),
        For(span, item, _unchosen(options, chosen), (leads_on,)),
        no,
    )


def choose(
    names: Names,
    span: Span,
    player: Expr,
    offer: Offer,
    body: Block = (),
    *,
    secret: bool = False,
    may: bool = False,
) -> Choose:
    variable, options = offer.variable, offer.options
    item = Variable(variable.name, CARD if offer.enough else options.type.item, variable.span)
    choice = Choice(variable.name, span, Template((local(item),), span), (item,), (options,), secret=secret)
    decline = plain_choice("done" if offer.amount else "pass", span, secret)
    names.choices += [choice, decline]
    several = (offer.amount, offer.enough, offer.needs_fewest, offer.lookahead)
    return Choose(span, player, variable, choice, decline, *several, may, body, None, None)


def refuse_doubtful_me(outer: Scope, choose: Choose, who: str) -> None:
    """`me` is each chooser. One who writes both that and `it` for them seems to mean two players."""

    def uses(exprs: Iterable[Expr], word: str) -> list[Expr]:
        return [expr for expr in exprs if expr.is_local(choose.together) and expr.span.source == word]

    asked = list(walk(*choose.choice.options, *choose.amount))
    done = list(expressions((*choose.body, *(choose.otherwise or ()))))
    # Where the choosers are named from the outer `me`, as `opponents` are, that player is in the writer's mind.
    for part in [asked + done] if mentions(choose.player, outer.me) else [asked, done]:
        for me in uses(part, "me")[:1] if uses(part, "it") else ():
            hint = (
                f"For each chooser, write `it`. To keep `me` for the player who asks them, "
                f"write `{who} as it together`."
            )
            message = "`me` and `it` are the same player here: each one who chooses."
            outer.names.mistake("not-the-chooser", message, me.span, hint)
