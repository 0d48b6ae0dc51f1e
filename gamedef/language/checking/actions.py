"""Checks what makes an action's moves: its options, its rules and its label."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from gamedef.definitions import model
from gamedef.definitions.types import NOTHING, PLAYER, SUBSETS, TRUTH
from gamedef.language.checking import choosing
from gamedef.language.checking.conversions import as_list
from gamedef.language.checking.expressions import from_text, template
from gamedef.language.checking.names import Names, Scope
from gamedef.language.typed.operations import ValueOp
from gamedef.language.typed.program import MAX_PARAMETERS
from gamedef.language.typed.tree import (
    Block,
    Call,
    Choice,
    Evaluate,
    Expr,
    Function,
    Template,
    Variable,
    apply,
    local,
    mentions,
    substitute,
    where,
)


class LastSubset(Struct, frozen=True):
    """A last parameter that is a subset. It is no part of the move, but is chosen card by card after it."""

    variable: Variable
    options: Expr
    """Those that pass the rules."""


def check_moves(names: Names, choice: Choice, action: model.Action, module: str) -> LastSubset | None:
    choice.me = Variable("me", PLAYER, choice.span)
    scope = outer = Scope(names, module, choice.me)
    subset = None
    for name, text in action.choose:
        is_last = name is action.choose[-1][0]
        options = as_list(names, from_text(scope, text, or_subsets=is_last), is_last)
        options = choosing.require_some(names, options, text.span)
        param = Variable(name.value, options.type.item, name.span)
        scope = scope.inside(param)
        if options.type == SUBSETS:
            subset = LastSubset(param, options)
        else:
            choice.params, choice.options, outer = (*choice.params, param), (*choice.options, options), scope
    if len(choice.params) > MAX_PARAMETERS:
        hint = "Ask for the others with `choose`, in the action's `do`."
        message = f"An action can choose at most {MAX_PARAMETERS} things."
        names.mistake("too-complex", message, choice.params[MAX_PARAMETERS].span, hint)
    if subset:
        choice.rules = (
            _some(subset, Template((f"There is no {subset.variable.name} to choose.",), choice.span)),
        )
    for rule in action.require:
        test = from_text(scope, rule.rule, TRUTH)
        unexplained = Template((f"The rules require: {' '.join(rule.rule.value.split())}",), rule.rule.span)
        why = template(outer, rule.why) if rule.why else unexplained
        if subset and mentions(test, subset.variable):
            subset = replace(subset, options=where(subset.options, subset.variable, test, test.span))
            choice.rules += (_some(subset, why),)
        else:
            choice.rules += ((test, why),)
    words = [part for param in choice.params for part in (" ", local(param))]
    plain = Template((choice.name.replace("_", " "), *words), choice.span)
    choice.label = template(outer, action.label, is_label=True) if action.label else plain
    return subset


def _some(subset: LastSubset, why: Template) -> tuple[Expr, Template]:
    return apply(ValueOp.ANY, TRUTH, subset.options.span, substitute(subset.options, {})), why


def asking_first(names: Names, choice: Choice, subset: LastSubset, script: Function) -> Block:
    """The body of the action's `do`: it asks for the subset, then runs the designer's script."""
    assert choice.me is not None and choice.do is not None
    given, span = list(map(local, choice.do.params)), subset.variable.span
    chosen = replace(subset.variable)
    options = substitute(subset.options, dict(zip((choice.me, *choice.params), given, strict=True)))
    run = Evaluate(span, Call(NOTHING, span, (*given, local(chosen)), script))
    offer = choosing.offer_of(chosen, options)
    return (choosing.choose(names, span, given[0], offer, (run,)),)
