"""Lowers `act` and `choose`: pausing for the answer, and carrying it out."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from itertools import takewhile

from gamedef.definitions.types import CARDS, NUMBER
from gamedef.ir import values as ir
from gamedef.ir.instructions import Assign, Body, If, Instruction, Run, Suspend
from gamedef.ir.values import Value, cell, kernel
from gamedef.ir.writer import Refitter
from gamedef.kernel.rules import knowledge, moves, sampling, secrecy, zones
from gamedef.kernel.rules.lists import append
from gamedef.kernel.subset import generated, primitives
from gamedef.language.analysis.dependence import jumps
from gamedef.language.typed.operations import ValueOp
from gamedef.language.typed.tree import Act, Choose, Expr, among, apply, local
from gamedef.lowering.builder import Builder
from gamedef.lowering.routines import calls, discreet, lists, messages, offers


def _decide(out: Builder, player: Value, offer: Callable[[], None]) -> Value:
    """Gives a flag: whether there was any move, and so one is now in MOVE."""
    with out.pause():
        answered = out.let(ir.choice(ir.RESUMING_AT, kernel(moves.take_answer), 0))
        out.assign(ir.RESUMING_AT, 0)
        with out.when(ir.negation(answered)):
            out.run(moves.clear_offer)
            offer()
            with out.when(cell("MOVE_COUNT")):
                with out.when(ir.negation(kernel(moves.decide, ir.FRAME_END, player))):
                    out.add(Suspend(out.span))
                out.assign(answered, 1)
    with out.when(ir.both(kernel(knowledge.narrating), answered)):
        out.routine.calls.add("tell_label")
        out.run(moves.tell_choice, ir.FRAME_END)
    return answered


def act(out: Builder, statement: Act) -> None:
    unit, actions = out.unit, statement.actions
    player = out.let(out.required(statement.player))
    name = unit.routine(actions, "offer", statement.span, partial(offers.write_offer, actions))
    offers.make_room(out, actions)
    out.run(zones.put_away, kernel(generated.all_cards))

    def offer() -> None:
        out.add(Run(out.span, out.call(name, player)))
        if statement.decline:
            offers.decline(out, statement.decline)
        out.assign(cell("POINT"), unit.points.setdefault(actions, len(unit.points)))

    answered = _decide(out, player, offer)
    if statement.otherwise is None:
        out.guard(ir.negation(answered), "NO_MOVE", statement.span)
    chosen = out.let(ir.choice(answered, cell("MOVE"), -1))
    for action in actions:
        assert action.do is not None
        with out.when(chosen.equals(out.choice_number(action))):
            args = [out.declare(param, cell("MOVE", index)) for index, param in enumerate(action.params, 1)]
            calls.invoke(out, action.do, [player, *args])
    if statement.otherwise:
        declined = chosen.equals(out.choice_number(statement.decline)) if statement.decline else ir.number(0)
        with out.when(ir.either(declined, chosen < 0)):
            out.block(statement.otherwise)


def choose(out: Builder, statement: Choose) -> None:
    player, variable = out.let(out.required(statement.player)), statement.variable
    refit = secret_refitter(out, statement, player) or out.refitter_of(variable)
    with discreet.asking(out, statement, player):
        made, chosen = ask(out, statement, player, refit)
    if _is_expected(out, statement):
        with out.when(ir.both(kernel(knowledge.narrating), ir.negation(ir.either(made, cell("MOVE_COUNT"))))):
            out.run(secrecy.note_no_options, player, out.choice_number(statement.choice))
    with out.when(made):
        if not statement.amount:
            out.bind(variable, out.let(chosen, refit))
        out.block(statement.body)
    with out.otherwise():
        out.block(statement.otherwise or ())


def _is_expected(out: Builder, statement: Choose) -> bool:
    """Whether whoever plays the card counts on being asked, and the script has no word of its own if they aren't."""
    function = out.function
    if not function or function.role != "script" or statement.otherwise or statement.choice.secret:
        return False
    before = takewhile(lambda each: each is not statement, function.body)
    is_own = statement.player.is_local(function.params[0])
    return is_own and statement in function.body and not any(map(jumps, before))


def ask(out: Builder, statement: Choose, player: Value, refit: Refitter | None) -> tuple[Value, Value]:
    """Whether the player chose anything, and what. A single item must be taken before the next decision."""
    choice = statement.choice
    offers.make_room(out, (choice,))
    if choice.question:
        with out.if_narrating():
            messages.tell(out, choice.question)
    if statement.amount:
        return _choose_several(out, statement, player, refit), out.env[statement.variable]

    def offer() -> None:
        offers.offer(out, choice, player, choice.options)
        if statement.may:
            offers.decline(out, statement.decline)
        out.assign(cell("POINT"), -1)

    made = ir.both(_decide(out, player, offer), cell("MOVE").equals(out.choice_number(choice)))
    return made, cell("MOVE", 1)


def options_at_first(out: Builder, statement: Choose) -> Value:
    """The place of a list of them, as they are before anything is chosen."""
    variable = statement.variable
    if statement.amount:
        out.env[variable] = ir.NO_CARDS if out.holds_set(variable, variable.type) else out.empty_list(0)
    with offers.room_for_options(out):
        return lists.listed(out, offers.without_repeats(statement.choice.options[0]))


def secret_refitter(out: Builder, statement: Choose, player: Value) -> Refitter | None:
    """In a world sampled for someone else, a secret choice could have been any of its options.

    A card picked by its place needs nothing more: the sample deals that place afresh.
    """
    options, span = statement.choice.options[0], out.routine.span
    if not statement.choice.secret or (options.type == CARDS and not out.provenance.is_named(options)):
        return None
    kept = options_at_first(out, statement)

    def guess(chosen: Value) -> Body:
        again: Instruction = Assign(span, chosen, kernel(sampling.guess, kept))
        if chosen.is_set:
            again = Assign(span, chosen, kernel(sampling.guess_set, chosen, kept))
        elif statement.amount:
            again = Run(span, kernel(sampling.guess_list, chosen, kept))
        return [If(span, cell("RESAMPLING").differs(player + 1), [again])]

    return guess


def _choose_several(out: Builder, statement: Choose, player: Value, refit: Refitter | None) -> Value:
    """One decision for each item. Gives whether the body should run."""
    choice, variable, span = statement.choice, statement.variable, statement.span
    options, room = choice.options[0], out.room(variable.type)
    ends = [out.let(out.required(end)) for end in statement.amount]
    fewest, most = ends[0], ends[-1]
    start = ir.NO_CARDS if out.holds_set(variable, variable.type) else out.new_list(options, room)
    chosen = out.env[variable] = out.let(start, refit)
    count, asked = out.let(0), out.let(0)
    fresh = among(options, local(variable), span, is_in=False)

    def offer_items() -> None:
        if statement.lookahead:
            needed, viable = statement.lookahead
            out.bind(needed, out.let(fewest - count))
            offers.offer(out, choice, player, (viable,))
            return
        with out.when(count + _count(out, fresh) >= fewest) if statement.needs_fewest else nullcontext():
            offers.offer(out, choice, player, (fresh,))

    def offer() -> None:
        with out.when(most >= fewest) if statement.needs_fewest and ends[1:] else nullcontext():
            offer_items()
        may_stop = ir.both(cell("MOVE_COUNT"), count >= fewest)
        if statement.enough:
            may_stop = ir.both(may_stop, out.value(statement.enough))
        with out.when(ir.either(may_stop, count.equals(0)) if statement.may else may_stop):
            offers.decline(out, statement.decline)
        out.assign(cell("POINT"), -1)
        with out.when(ir.name("CAN_PAUSE")):
            out.assign(cell("FEWEST_LEFT"), ir.builtin("max", fewest - count, 0))
            out.assign(cell("MOST_LEFT"), most - count)

    with out.repeat(passes=0):
        out.leave_if(count >= most)
        answered = _decide(out, player, offer)
        out.assign(asked, answered, "|=")
        out.leave_if(ir.either(ir.negation(answered), cell("MOVE").differs(out.choice_number(choice))))
        if chosen.is_set:
            out.assign(chosen, kernel(primitives.bit, cell("MOVE", 1)), "|=")
        else:
            out.run(append, chosen, room, cell("MOVE", 1))
        out.assign(count, 1, "+=")
    made: Value = count if statement.may else asked
    if statement.needs_fewest:  # in a sampled world, the options may have run out on the way
        made = ir.both(made, count >= fewest)
    return made if statement.may or ends[1:] else ir.either(made, most < 1)


def _count(out: Builder, options: Expr) -> Value:
    with offers.room_for_options(out):
        return out.value(apply(ValueOp.COUNT, NUMBER, options.span, offers.without_repeats(options)))
