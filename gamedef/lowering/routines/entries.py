"""Writes the routines that `kernel/subset/generated.py` declares: the ways in from the kernel to a game's scripts."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from gamedef.definitions import model
from gamedef.ir import values as ir
from gamedef.ir.instructions import Return, Run
from gamedef.kernel.rules.attributes import live_copies
from gamedef.language.typed.program import MAX_PARAMETERS
from gamedef.language.typed.tree import Function
from gamedef.lowering.builder import Builder, Unit
from gamedef.lowering.describing.terms import write_terms
from gamedef.lowering.routines import calls, messages, offers, secrets
from gamedef.lowering.routines.functions import routine_for
from gamedef.lowering.slots import copies

_WITH_WORLDS = (ir.STATE, ir.FRAME, ir.name("worlds"))


def request(unit: Unit) -> None:
    """Asks for all but `run_query`, which must wait until every `act` has been met."""
    writers: dict[str, Callable[[Builder], None]] = {
        "run_setup": partial(_stage, unit.program.setup),
        "run_flow": partial(_stage, unit.program.flow),
        "run_score": _score,
        "run_side": partial(_about_player, unit.program.side),
        "run_wins": partial(_about_player, unit.program.wins),
        "run_strategy": _strategies,
        "run_term": write_terms,
        "tell_label": _labels,
        "resample_variables": secrets.write_resampling,
        "all_cards": _all_cards,
        "later_twins": partial(_fixed_set, lambda cards: [n for card in cards for n in range(card.copies)]),
    }
    for name, write in writers.items():
        unit.routine(name, name, None, write)


def request_queries(unit: Unit) -> None:
    unit.routine("run_query", "run_query", None, _queries)


def _give(out: Builder, value: ir.Operand) -> None:
    value = ir.number(value)
    out.routine.gives = "Cards" if value.is_set else "int"
    out.add(Return(out.span, value))


def _stage(function: Function, out: Builder) -> None:
    out.routine.context = (ir.STATE, ir.RESUMING_AT)
    name, pauses = routine_for(out.unit, function), function in out.effects.pauses
    out.routine.calls.add(name)
    call = ir.Call(False, (ir.STATE, ir.number(0), *([ir.RESUMING_AT] if pauses else []), ir.NONE), name)
    if not pauses:
        out.add(Run(None, call))
    _give(out, call if pauses else 0)


def _score(out: Builder) -> None:
    score = out.unit.program.score
    with out.at(score.span):
        result = calls.invoke(out, score, [out.param()])
    out.guard(result.equals(ir.NONE), "NO_VALUE", score.span)
    out.guard(ir.builtin("abs", result) > ir.name("MAX_SCORE"), "SCORE_RANGE", score.span)
    _give(out, result)


def _about_player(function: Function | None, out: Builder) -> None:
    player = out.param()
    _give(out, calls.invoke(out, function, [player]) if function else 0)


def _queries(out: Builder) -> None:
    """Numbered: the checks, the questions, then the refusals of each set of actions."""
    unit, query, me = out.unit, out.param(), out.param()
    names = [routine_for(unit, each) for each in (*unit.program.checks, *unit.program.questions)]
    for actions in unit.points:
        names.append(
            unit.routine((actions, "refusals"), "refusals", None, partial(offers.write_refusals, actions))
        )
    for number, name in enumerate(names):
        with out.case(query, number):
            out.add(Run(None, out.call(name, me)))
    _give(out, 0)


def _labels(out: Builder) -> None:
    which, *args = (out.param() for _ in range(1 + MAX_PARAMETERS))
    me = out.let(ir.cell("WHO"))
    for number, choice in enumerate(out.unit.program.choices):
        with out.case(which, number), out.at(choice.span):
            for param, arg in zip(choice.params, args, strict=False):
                out.bind(param, arg)
            if choice.me:
                out.bind(choice.me, me)
            messages.tell(out, choice.label)


def _strategies(out: Builder) -> None:
    program, out.routine.context = out.unit.program, _WITH_WORLDS
    subject = out.let(out.param() * len(program.choices) + ir.cell("MOVE"))
    args = [ir.cell("WHO"), *(ir.cell("MOVE", 1 + index) for index in range(MAX_PARAMETERS))]
    for index, scores in enumerate(program.strategies.values()):
        for choice, function in scores.items():
            name = out.unit.routine(function, "strategy", function.span, partial(_strategy, function))
            with out.case(subject, index * len(program.choices) + out.choice_number(choice)):
                _give(out, out.call(name, ir.name("worlds"), *args[: len(function.params)]))
    _give(out, 0)


def _strategy(function: Function, out: Builder) -> None:
    out.routine.context = _WITH_WORLDS
    for param in function.params:
        out.receive(param)
    out.give = lambda result: _give(out, out.required(result) if result else 0)
    out.block(function.body)
    _give(out, 0)


def _all_cards(out: Builder) -> None:
    out.routine.context = (ir.STATE,)
    declared = out.layout.by_place(lambda cards: [1] * len(copies(cards)))
    _give(out, declared | ir.kernel(live_copies) if out.layout.slots.for_copies else declared)


def _fixed_set(flags_of: Callable[[tuple[model.Card, ...]], list[int]], out: Builder) -> None:
    out.routine.context = (ir.STATE,)
    _give(out, out.layout.by_place(flags_of))
