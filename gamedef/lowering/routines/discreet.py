"""Lowers what keeps a statement from the players who are not in on its secret."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from gamedef.definitions.types import CARDS
from gamedef.ir import values as ir
from gamedef.ir.values import Value, kernel
from gamedef.kernel.rules import secrecy
from gamedef.kernel.rules.attributes import cards_in
from gamedef.kernel.subset import constants as k
from gamedef.language.analysis.dependence import deciding
from gamedef.language.analysis.secrecy import destination
from gamedef.language.typed.operations import Command, ListOp
from gamedef.language.typed.tree import Choose, Do, Expr, apply
from gamedef.lowering.builder import Builder
from gamedef.lowering.routines import tracing


def _off_path(out: Builder, *exprs: Expr) -> Value:
    """Those who can't tell that this line runs, or can't work out these values."""
    found = tracing.outsiders(out, exprs)
    with out.if_tracking():
        out.assign(found, kernel(secrecy.off_path), "|=")
    return found


def witnesses(out: Builder, show: Do, audience: Value) -> Value:
    """Of a `show`: the players who are told of it."""
    if show not in out.secrecy.discreet:
        return ir.number(-1)
    found = _off_path(out, *show.args)
    with out.if_tracking():
        out.assign(found, kernel(secrecy.keep_from, found, audience))
    return found


@contextmanager
def moving(out: Builder, move: Do) -> Iterator[None]:
    """Around a move that is seen, but whose places in a hidden pile are not."""
    if move not in out.secrecy.discreet:
        yield
        return
    cards, to = move.args[0], destination(move)
    if move.command is Command.INSERT:
        cards = apply(ListOp.LITERAL, CARDS, cards.span, cards)
    picking = tracing.outsiders(out, [cards] if cards.type == CARDS else [])
    depth = move.args[2:3] if move.command is Command.INSERT else ()
    placing = _off_path(out, *depth) if move in out.secrecy.placings else ir.number(0)
    if cards.type == CARDS and out.secrecy.is_secret(cards) and out.effects.is_pure(cards):
        with out.when(picking):
            out.run(secrecy.mix_piles_of, out.card_set(cards), picking)
    zone, before = out.let(-1), out.let(ir.NO_CARDS)
    if out.effects.is_pure(to):
        with out.when(picking | placing):
            out.assign(zone, out.required(to))
            out.assign(before, kernel(cards_in, zone))
    yield
    with out.when(zone >= 0):
        out.run(secrecy.mix_pile, zone, kernel(cards_in, zone) & ~before, picking)
        out.run(secrecy.mix_pile, zone, kernel(cards_in, zone), placing)


@contextmanager
def asking(out: Builder, choose: Choose, player: Value) -> Iterator[None]:
    """Around a `secretly choose`. Those who know that it is reached, and for whom, are told so afterwards."""
    if not choose.choice.secret:
        yield
        return
    unknowing = _off_path(out, choose.player)
    unsure = out.let(unknowing | _unsure_of_options(out, choose))
    with out.if_tracking():
        out.assign(tracing.mask(k.ASKED_SECRETLY), unknowing if choose.may else unsure)
    yield
    out.run(secrecy.note_secret_choice, player, unknowing)
    _answered(out, choose, player, unsure)


def asking_together(out: Builder, choose: Choose) -> Value:
    """Before the questions, of which nobody else is told. Gives those who can't work out who is asked."""
    unknowing = _off_path(out, choose.player)
    with out.if_tracking():
        out.assign(tracing.mask(k.ASKED_SECRETLY), unknowing)
    if choose in out.secrecy.branches:
        tracing.branch(out, choose, unknowing)
    return unknowing


def revealing_pick(out: Builder, choose: Choose, player: Value, unknowing: Value) -> None:
    """Before the body of a `together choose` runs for one player."""
    tracing.hold(out, choose.together, unknowing & ~ir.binary("<<", 1, player))
    is_traced = choose in out.secrecy.branches
    _answered(out, choose, player, _unsure_of_options(out, choose) if is_traced else ir.number(0))


def _unsure_of_options(out: Builder, choose: Choose) -> Value:
    if choose.amount:
        is_set = out.holds_set(choose.variable, choose.variable.type)
        out.env[choose.variable] = ir.NO_CARDS if is_set else out.empty_list(0)
    return tracing.outsiders(out, deciding(choose)[1:])


def _answered(out: Builder, choose: Choose, player: Value, unsure: Value) -> None:
    others = ~ir.binary("<<", 1, player)
    tracing.hold(out, choose.variable, others)
    if choose in out.secrecy.branches:
        tracing.branch(out, choose, others if choose.may else unsure & others)
