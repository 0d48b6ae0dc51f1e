"""Lowers statements."""

from __future__ import annotations

from collections.abc import Callable
from typing import assert_never

from gamedef.definitions import model
from gamedef.definitions.types import CARDS
from gamedef.ir import instructions as ir_code
from gamedef.ir import values as ir
from gamedef.ir.values import Value, cell, kernel
from gamedef.kernel.rules import attributes, lasting, tokens, zones
from gamedef.kernel.rules.lists import spend
from gamedef.kernel.subset import primitives
from gamedef.kernel.subset.constants import TURNED_DOWN
from gamedef.language.analysis.dependence import holder_of
from gamedef.language.typed.operations import Command, ListOp
from gamedef.language.typed.tree import (
    Act,
    Apply,
    Assign,
    Block,
    Choose,
    Const,
    Do,
    Evaluate,
    Expr,
    Firing,
    For,
    GameVariable,
    If,
    Let,
    Read,
    Remembered,
    Return,
    Say,
    Stmt,
    Turns,
    Variable,
    While,
)
from gamedef.lowering.builder import Builder
from gamedef.lowering.routines import decisions, discreet, lists, messages, together, tracing, variables
from gamedef.lowering.routines.lasting import make_effect
from gamedef.source import limits


def block(out: Builder, body: Block) -> None:
    for statement in body:
        with out.at(statement.span):
            if isinstance(statement, Let):
                with tracing.giving(out, statement.variable, statement.value, "="):
                    variables.declare(out, statement.variable, statement.value)
            else:
                with out.scoped(), tracing.rejoining(out, statement):
                    _statement(out, statement)


def _statement(out: Builder, statement: Stmt) -> None:
    match statement:
        case Assign(target=target, value=value):
            with tracing.giving(out, holder_of(target), value, "|="):
                variables.assign(out, target, value)
            match target:
                case Read(source=Remembered()):
                    pass
                case Read(source=GameVariable(seen_by="everyone", per="game" | "player")):
                    tracing.publish(out, [value])
        case Evaluate(value=value):
            out.value(value)
        case Return(value=result):
            assert out.give is not None
            if result and out.function in out.secrecy.watched:
                tracing.hold(out, out.function, tracing.outsiders(out, [result]), "|=")
            out.give(result)
        case Say():
            with out.if_narrating():
                out.run(spend, limits.STEPS_PER_EVENT)
                messages.tell(out, statement.template, statement.about)
            tracing.publish(out, statement.template.values)
        case If(condition=condition, body=body, otherwise=otherwise):
            with out.when(tracing.tested(out, statement, condition)):
                block(out, body)
            with out.otherwise():
                block(out, otherwise)
        case While(condition=condition, body=body):
            with out.repeat():
                with out.scoped():
                    out.leave_if(ir.negation(tracing.tested(out, statement, condition)))
                block(out, body)
        case For():
            _for(out, statement)
        case Turns():
            _turns(out, statement)
        case Choose(together=Variable()):
            together.choose_together(out, statement)
        case Choose():
            decisions.choose(out, statement)
        case Act():
            decisions.act(out, statement)
        case Firing(ability=ability, card=card, body=body):
            with out.restoring("FIRING", "FIRING_CARD"):
                out.assign(cell("FIRING"), out.value(ability))
                out.assign(cell("FIRING_CARD"), out.value(card))
                block(out, body)
        case Do(command=Command.MOVE | Command.DRAW | Command.INSERT):
            with discreet.moving(out, statement):
                _command(out, statement)
        case Do():
            _command(out, statement)
        case _:
            raise AssertionError(statement)


def _for(out: Builder, loop: For) -> None:
    """The list is fixed before the first pass, so the body may move its cards."""
    items, is_traced = loop.items, loop in out.secrecy.branches or loop.variable in out.secrecy.watched
    outsiders = tracing.outsiders(out, [items]) if is_traced else ir.number(0)
    if loop in out.secrecy.branches:
        tracing.branch(out, loop, outsiders)

    def body(item: Value) -> None:
        tracing.hold(out, loop.variable, outsiders)
        out.bind(loop.variable, out.declare(loop.variable, item))
        block(out, loop.body)

    if out.provenance.is_set(items):
        refit = out.refitter(CARDS, not out.provenance.is_named(items), is_set=True)
        lists.over_set(out, out.let(out.card_set(items), refit), body)
        return
    item_at: Callable[[Value], Value]
    most: int | None = lists.bound(out, items)
    if round_the_table := lists.seats(out, items):
        count, item_at = ir.number(round_the_table[0]), round_the_table[1]
    elif items.is_op(ListOp.RANGE):
        low = out.let(out.required(items.args[0]))
        count, item_at = out.let(out.required(items.args[1]) - low + 1), low.__add__
        most = None if most == out.list_room else most
    else:
        place = lists.listed(out, items)
        count, item_at = out.let(lists.length(place)), lambda index: cell("STACK", place + 1 + index)
    with out.over(ir.builtin("range", count), most=most) as index:
        body(item_at(index))


def _turns(out: Builder, turns: Turns) -> None:
    """Turns taken inside a turn, such as a round of bids, leave the outer turn as it was."""
    first = out.let(out.required(turns.first))
    restore = [ir_code.Assign(out.span, cell(name), out.let(cell(name))) for name in ("TURN", "NEXT_TURN")]
    out.cleanups += restore
    out.assign(cell("NEXT_TURN"), first)
    out.bind(turns.me, me := out.declare(turns.me, first))
    with out.repeat():
        out.assign(me, kernel(attributes.next_turn, me))
        out.leave_if(me < 0)
        if turns.until:
            with out.scoped():
                out.leave_if(out.value(turns.until))
        tracing.in_the_open(out)
        with out.if_narrating():
            out.run(primitives.tell, ir.name("TURN_BEGAN"))
            out.run(primitives.tell, me)
        block(out, turns.body)
    del out.cleanups[-2:]
    out.body += restore


def _command(out: Builder, statement: Do) -> None:
    command, args = statement.command, statement.args
    if command in (Command.SHUFFLE, Command.SHOW, Command.SHOW_SECRETLY):
        with out.if_narrating():
            out.run(spend, limits.STEPS_PER_EVENT)
    match command:
        case Command.MOVE:
            _move(out, *args)
        case Command.DRAW:
            out.run(zones.draw, out.required(args[0]), out.required(args[1]), *_landing(out, *args[2:]))
        case Command.SHUFFLE:
            out.run(zones.shuffle, out.required(args[0]))
        case Command.FLIP:
            out.layout.uses_facing = True
            out.run(zones.flip, out.card_set(args[0]))
        case Command.SWAP:
            outsiders = tracing.outsiders(out, args if statement in out.secrecy.discreet else ())
            out.run(zones.swap, *map(out.value, args), outsiders)
        case Command.SHOW | Command.SHOW_SECRETLY:
            _show(out, statement)
        case Command.INSERT:
            card, by_name = out.let(out.value(args[0])), out.provenance.is_named(args[0])
            out.run(zones.insert, card, *map(out.required, args[1:3]), _bit_for_each(out, args[3]), by_name)
        case Command.CREATE:
            out.run(tokens.create, out.required(args[0]), out.card_set(args[1]), *_receiving(out, *args[2:]))
        case Command.CREATE_LIKE:
            out.run(tokens.create_like, *map(out.required, args[:2]), *_receiving(out, *args[2:]))
        case Command.COPY:
            count, model = out.required(args[0]), out.value(args[1])
            out.run(tokens.create_copies, count, model, *_receiving(out, *args[2:4]), out.value(args[4]))
        case Command.MAKE_EFFECT:
            make_effect(out, statement)
        case Command.END_EFFECT:
            out.run(lasting.end_effect, out.value(args[0]))
        case Command.SILENCE:
            out.run(lasting.end_effects_on, out.card_set(args[0]))
        case Command.BEGIN_TURN:
            out.run(lasting.begin_turn_of_effects, out.value(args[0]))
        case Command.END_TURN:
            out.run(lasting.end_turn_of_effects)
        case Command.END:
            out.assign(cell("STATUS"), ir.name("OVER"))
            out.add(ir_code.Return(out.span, ir.number(1)))
        case Command.BREAK:
            out.add(ir_code.Jump(out.span, "break"))
        case Command.CONTINUE:
            out.add(ir_code.Jump(out.span, "continue"))
        case _:
            assert_never(command)


def _show(out: Builder, show: Do) -> None:
    secretly = show.command is Command.SHOW_SECRETLY
    out.layout.uses_show |= not secretly
    audience = _bit_for_each(out, show.args[1])
    witnesses = discreet.witnesses(out, show, audience)
    out.run(zones.show, out.card_set(show.args[0]), audience, secretly, witnesses)


def _bit_for_each(out: Builder, players: Expr) -> Value:
    bits = out.let(0)
    lists.each(out, players, lambda player: out.assign(bits, ir.binary("<<", 1, player), "|="))
    return bits


def _receiving(out: Builder, to: Expr, me: Expr) -> list[Value]:
    return [out.required(to), out.value(me)]


def _landing(out: Builder, to: Expr, side: Expr, under: Expr) -> list[Value]:
    out.layout.uses_facing |= isinstance(side, Const) and side.value == TURNED_DOWN
    return [out.required(to), out.value(side), out.value(under)]


def _move(out: Builder, cards: Expr, *landing: Expr) -> None:
    to = landing[0]
    unordered = isinstance(to, Read) and isinstance(to.source, model.Zone) and not to.source.ordered
    match cards:
        case Apply(op=ListOp.LITERAL, args=(card,)):
            out.run(zones.move_card, out.value(card), *_landing(out, *landing), out.provenance.is_named(card))
        case Apply(op=ListOp.CARDS_IN, args=(zone,)):
            out.run(zones.move_zone, out.required(zone), *_landing(out, *landing))
        case _ if unordered or out.provenance.is_set(cards):
            out.run(zones.move_cards, out.card_set(cards), *_landing(out, *landing))
        case _:
            out.run(zones.move_list, lists.listed(out, cards), *_landing(out, *landing))
