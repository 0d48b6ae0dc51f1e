"""Lowers the working out of legal moves, and of the reasons why others are refused."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import takewhile
from math import prod

from gamedef.definitions.types import CARD, CARDS
from gamedef.ir import values as ir
from gamedef.ir.instructions import Assign
from gamedef.ir.values import Operand, Value, kernel
from gamedef.kernel.rules import moves
from gamedef.kernel.subset import primitives
from gamedef.language.typed.operations import ListOp
from gamedef.language.typed.program import MAX_PARAMETERS
from gamedef.language.typed.tree import Choice, Expr, apply, local, mentions, set_parameter
from gamedef.lowering.builder import Builder
from gamedef.lowering.routines import lists, masks, messages

MAX_ROWS = 2048
MAX_BRANCHING_RULES = 4
"""An early rule that doesn't look at the card is a branch round all that follows."""


@contextmanager
def room_for_options(out: Builder) -> Iterator[None]:
    """Options can be as many as the moves on offer, which is more than an ordinary list holds."""
    usual, out.list_room = out.list_room, MAX_ROWS + 1
    yield
    out.list_room = usual


def make_room(out: Builder, choices: tuple[Choice, ...]) -> None:
    """For the rows that these choices can fill, with one more for declining."""
    with room_for_options(out):
        rows = sum(
            prod(
                lists.bound(out, options)
                for n, options in enumerate(each.options)
                if n != set_parameter(each)
            )
            for each in choices
        )
    out.layout.rows = max(out.layout.rows, min(1 + rows, MAX_ROWS))


def without_repeats(options: Expr) -> Expr:
    return (
        options if lists.is_distinct(options) else apply(ListOp.DISTINCT, options.type, options.span, options)
    )


def _each_option(out: Builder, player: Value, options: Expr, body: lists.Visit) -> None:
    if options.type == CARDS:
        by_name = out.provenance.is_named(options)
        lists.over_set(out, kernel(moves.without_twins, player, out.card_set(options), by_name), body)
    else:
        with room_for_options(out):
            lists.each(out, without_repeats(options), body)


def _padded(args: list[Operand]) -> list[Operand]:
    return args + [0] * (MAX_PARAMETERS - len(args))


def offer(out: Builder, choice: Choice, player: Value, options: tuple[Expr, ...]) -> None:
    """Adds the rows for every legal way to make this choice."""
    rows = _Rows(out, choice, player, options)
    with out.scoped(), out.at(choice.span):
        rows.loop_from(0, lambda: rows.if_allowed(rows.add))


class _Rows:
    """One loop for each parameter but the `whole` one, whose legal values make the row's set."""

    def __init__(self, out: Builder, choice: Choice, player: Value, options: tuple[Expr, ...]) -> None:
        self.out, self.choice, self.player, self.options = out, choice, player, options
        self.whole, self.rules = set_parameter(choice), [rule for rule, _ in choice.rules]

    def loop_from(self, index: int, finish: Callable[[], None]) -> None:
        """Over this parameter and the later ones. `finish` writes what is inside them all."""
        out, choice = self.out, self.choice
        if index == len(choice.params):
            finish()
            return
        param, source = choice.params[index], self.options[index]

        def descend(item: Value) -> None:
            out.bind(param, item)
            self.loop_from(index + 1, finish)

        if index != self.whole:
            if source.is_op(ListOp.PLAYERS) and choice.me:
                # Counted from the actor, tests such as `target == me` go the same way every time round.
                source = apply(ListOp.PLAYERS_FROM, source.type, source.span, local(choice.me))
            _each_option(out, self.player, source, descend)
        elif param.type == CARD:
            cards, narrowed = out.let(out.card_set(source)), out.let(0)
            twins = out.let(kernel(moves.has_twins, cards))
            self.loop_from(index + 1, lambda: self._add_cards(cards, twins, narrowed))
        else:
            self._add_values(source)

    def add(self, legal: Value) -> None:
        out, params = self.out, self.choice.params
        args: list[Operand] = [0 if n == self.whole else out.env[param] for n, param in enumerate(params)]
        out.run(moves.offer, out.choice_number(self.choice), legal, *_padded(args))

    def if_allowed(self, then: lists.Visit) -> None:
        """`then` gets the last rule's verdict as 0 or 1, to use without a branch."""
        out, rules = self.out, self.rules
        with ExitStack() as branches:
            for rule in rules[:-1]:
                branches.enter_context(out.when(out.value(rule)))
            then(out.value(rules[-1]) if rules else ir.number(1))

    def _add_cards(self, cards: Value, twins: Value, narrowed: Value) -> None:
        """Adds the row of those of `cards` that pass the rules."""
        out, (card, *later) = self.out, self.choice.params[self.whole :]
        by_name = out.provenance.is_named(self.options[self.whole])

        def is_early(rule: Expr) -> bool:
            return bool(later) and mentions(rule, card) and not any(mentions(rule, each) for each in later)

        # The first rules may say the same whatever the later parameters are, so they are tested only once.
        if early := list(takewhile(is_early, self.rules)):
            with out.when(ir.negation(narrowed)):
                for rule in early:
                    out.assign(cards, masks.passing(out, rule, card, cards))
                out.assign(narrowed, 1)
        with ExitStack() as branches:
            for place, rule in enumerate(self.rules[len(early) :], len(early)):
                if mentions(rule, card) or place >= MAX_BRANCHING_RULES:
                    cards = masks.passing(out, rule, card, cards)
                else:
                    branches.enter_context(out.when(cards))
                    branches.enter_context(out.when(out.value(rule)))
            self.add(ir.choice(twins, kernel(moves.drop_twins, self.player, cards, by_name), cards))

    def _add_values(self, source: Expr) -> None:
        """Adds the row of a parameter with few values, which has a bit for each that is legal."""
        out, param = self.out, self.choice.params[self.whole]
        legal, about = out.let(ir.NO_CARDS), [rule for rule in self.rules if mentions(rule, param)]
        held = masks.values_held(out, about[0], param) if len(about) == 1 else None

        def test(item: Value) -> None:
            out.bind(param, item)
            if held:
                out.assign(legal, kernel(primitives.bit, item), "|=")
            else:
                self.if_allowed(lambda verdict: out.assign(legal, ir.binary("<<", verdict, item), "|="))

        # A set drops repeats by itself.
        lists.each(out, source.args[0] if source.is_op(ListOp.DISTINCT) else source, test, any_order=True)
        for rule in self.rules if held else ():
            with out.when(legal):
                kept = held() if held and rule is about[0] else ir.choice(out.value(rule), legal, ir.NO_CARDS)
                out.assign(legal, kept, "&=")
        self.add(legal)


def decline(out: Builder, choice: Choice) -> None:
    out.run(moves.offer, out.choice_number(choice), 1, *_padded([]))


def write_offer(actions: tuple[Choice, ...], out: Builder) -> None:
    me, out.routine.offers_moves = out.param(), True
    for action in actions:
        assert action.me is not None
        out.bind(action.me, me)
        offer(out, action, me, action.options)
    out.body[:0] = [Assign(None, each, ir.number(0)) for pair in out.remembered.values() for each in pair]


def write_refusals(actions: tuple[Choice, ...], out: Builder) -> None:
    """Tells each move whose arguments are among its options, but which a rule forbids: its label, then why."""
    me = out.param()
    out.routine.calls.add("tell_label")

    def level(action: Choice, index: int) -> None:
        if index < len(action.params):

            def descend(item: Value) -> None:
                out.bind(action.params[index], item)
                level(action, index + 1)

            _each_option(out, me, action.options[index], descend)
            return
        refused = out.let(0)
        for rule, why in action.rules:
            with out.when(ir.negation(refused)), out.when(ir.negation(out.value(rule))):
                out.assign(refused, 1)
                args = _padded([out.env[param] for param in action.params])
                out.run(moves.tell_move, ir.FRAME_END, out.choice_number(action), *args)
                messages.tell(out, why)

    for action in actions:
        if action.rules and action.me:
            out.bind(action.me, me)
            level(action, 0)
