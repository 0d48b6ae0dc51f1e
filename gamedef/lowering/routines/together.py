"""Lowers `together choose`: each player chooses in secret, and only then does the body run for each.

Meanwhile the frame holds a list of picks for each of them, in the order of their asking.
"""

from __future__ import annotations

from gamedef.definitions.types import CARD
from gamedef.ir import values as ir
from gamedef.ir.instructions import Body, Run
from gamedef.ir.values import Value, cell, kernel
from gamedef.ir.writer import Refitter
from gamedef.kernel.rules import knowledge, sampling
from gamedef.kernel.rules.lists import append, as_set
from gamedef.kernel.subset import primitives
from gamedef.language.typed.tree import Choose, Const, local
from gamedef.lowering.builder import Builder
from gamedef.lowering.routines import decisions, discreet, lists, offers


def choose_together(out: Builder, statement: Choose) -> None:
    chooser, variable, options = statement.together, statement.variable, statement.choice.options[0]
    assert chooser is not None
    room = out.room(variable.type) if statement.amount else 1
    if statement.amount and isinstance(most := statement.amount[-1], Const):
        room = min(max(most.value, 0), room)
    who = lists.listed(out, offers.without_repeats(statement.player))
    unknowing = discreet.asking_together(out, statement)
    count, answers = out.let(lists.length(who)), out.let(0)
    first, players = out.reserve((room + 1) * out.layout.slots.players), out.layout.slots.players
    is_placed = options.type.item == CARD and not out.provenance.is_named(options)

    def picks(index: ir.Operand) -> Value:
        return first + ir.number(index) * (room + 1)

    for place in map(picks, range(players)):
        out.assign(lists.length(place), 0)
        if is_placed:
            out.refit([Run(out.span, kernel(sampling.remap_list, place))])
    with out.scoped(), out.over(ir.builtin("range", count), most=players) as index:
        out.bind(chooser, player := out.let(cell("STACK", who + 1 + index)))
        if not (is_placed and statement.amount):
            out.refit(_guesses(out, statement, who, first, room, index))
        made, chosen = decisions.ask(out, statement, player, _own_refitter(out, statement, player))
        with out.when(made):
            out.assign(answers, ir.binary("<<", 1, index), "|=")
            if statement.amount:
                lists.fill(out, picks(index), room, local(variable))
            else:
                out.run(append, picks(index), room, chosen)
    out.run(knowledge.note_all_chose)
    with out.over(ir.builtin("range", count), most=players) as index:
        out.bind(chooser, player := out.let(cell("STACK", who + 1 + index)))
        discreet.revealing_pick(out, statement, player, unknowing)
        with out.when(
            kernel(primitives.has, answers, index) if statement.amount else lists.length(picks(index))
        ):
            if not statement.amount:
                out.bind(variable, out.declare(variable, cell("STACK", picks(index) + 1)))
            else:
                is_set = out.holds_set(variable, variable.type)
                out.declare(variable, kernel(as_set, picks(index)) if is_set else picks(index))
            out.block(statement.body)
        with out.otherwise():
            out.block(statement.otherwise or ())


def _own_refitter(out: Builder, statement: Choose, player: Value) -> Refitter | None:
    """Of the items that the player now choosing has picked so far."""
    secret = decisions.secret_refitter(out, statement, player) if statement.amount else None
    return secret or out.refitter_of(statement.variable)


def _guesses(out: Builder, statement: Choose, who: Value, first: Value, room: int, asked: Value) -> Body:
    """In a world sampled for someone else, each pick made so far is drawn again from what that world offers.

    A routine of its own does it, above the paused frames, which must not be disturbed.
    """
    assert statement.together is not None
    options, chooser = statement.choice.options[0], statement.together
    out.env.pop(statement.variable, None)

    def guess(inner: Builder) -> Value:
        players, picks, count = inner.param(), inner.param(), inner.param()
        with inner.over(ir.builtin("range", count), passes=0) as index:
            inner.bind(chooser, player := inner.let(cell("STACK", players + 1 + index)))
            with inner.when(cell("RESAMPLING").differs(player + 1)):
                kept, own = decisions.options_at_first(inner, statement), picks + index * (room + 1)
                if statement.amount:
                    inner.run(sampling.guess_list, own, kept)
                else:
                    inner.run(sampling.guess_or_pass, own, kept, statement.may)
        return ir.number(0)

    name, args = out.lifted([options], guess)
    out.routine.calls.add(name)
    return [
        Run(out.span, ir.Call(False, (ir.STATE, cell("FRAME_TOP"), *args.values(), who, first, asked), name))
    ]
