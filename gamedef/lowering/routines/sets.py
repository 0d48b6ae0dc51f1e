"""Lowers lists of cards to bit sets, wherever they have no order or it doesn't matter."""

from __future__ import annotations

from gamedef.definitions import model
from gamedef.definitions.types import CARDS
from gamedef.ir.values import NO_CARDS, Value, kernel, signature
from gamedef.kernel.rules.attributes import cards_in, copy_slots
from gamedef.kernel.rules.lists import just
from gamedef.kernel.subset.generated import all_cards
from gamedef.kernel.subset.primitives import bit
from gamedef.language.typed.operations import ListOp, ValueOp
from gamedef.language.typed.tree import Apply, Bind, Call, Expr, Function, Inlined, Kinds, Local, Read
from gamedef.lowering.builder import Builder
from gamedef.lowering.routines import calls, lists, masks
from gamedef.lowering.routines.kernel_calls import call_kernel


def card_set(out: Builder, expr: Expr) -> Value:
    """The cases are shortcuts. Any other list is gathered card by card."""

    def cards(part: Expr) -> Value:
        return card_set(out, part) if part.type == CARDS else kernel(just, out.value(part))

    match expr:
        case Apply(op=ListOp.CARDS_IN, args=(zone,)):
            return kernel(cards_in, out.required(zone))
        case Apply(op=op) if op.record.kernel and signature(op.record.kernel)[1]:
            return call_kernel(out, expr)
        case Kinds(kinds=kinds):
            # A copy that has gone is still of its kind.
            in_use = (
                kernel(all_cards) | kernel(copy_slots) if out.layout.slots.for_copies else kernel(all_cards)
            )
            return out.layout.masks(kinds, [kinds.__contains__]).at(0) & in_use
        case Apply(op=ListOp.LITERAL | ListOp.JOIN, args=parts):
            return masks.union(out, [cards(part) for part in parts])
        case Apply(op=ListOp.IF):
            return out.either(expr, out.card_set)
        case Bind(op=ListOp.WHERE, args=(source, condition), variable=variable):
            out.homes[variable] = _home(source)
            return masks.passing(out, condition, variable, out.once(card_set(out, source)))
        case Bind(op=ListOp.MAP, args=(source, result), variable=variable):
            found = out.let(NO_CARDS)

            def add(item: Value) -> None:
                out.bind(variable, item)
                out.assign(found, cards(result), "|=")

            lists.each(out, source, add, any_order=True)
            return found
        case Bind(op=ValueOp()):
            return out.value(expr)
        case Local(variable=variable) if out.provenance.is_set(expr):
            return out.env[variable]
        case Inlined(call=call) if all(isinstance(arg, Local) and not arg.type.is_list for arg in call.args):
            # A set comes back in a register, and while moves are worked out it may be remembered.
            return calls.call(out, call, as_set=True)
        case Inlined(args=(body,)):
            return card_set(out, body)
        case Call():
            return calls.call(out, expr, as_set=True)
    assert not out.provenance.is_set(expr), "a set needs a case above"
    found = out.let(NO_CARDS)
    lists.each(out, expr, lambda card: out.assign(found, kernel(bit, card), "|="))
    return found


def _home(cards: Expr, depth: int = 4) -> model.Zone | None:
    """The zone, whoever's it is, that these cards have just been read from; looking through this many calls."""
    match cards:
        case Apply(op=ListOp.CARDS_IN, args=(Read(source=model.Zone() as zone),)):
            return zone
        case Bind(op=ListOp.MAP, args=(_, inner)):
            return _home(inner, depth)
        case (
            Apply(op=ValueOp.TOP | ValueOp.FIRST, args=(inner,))
            | Bind(args=(inner, _))
            | Inlined(args=(inner,))
        ):
            return _home(inner, depth)
        case Call(target=Function(expression=Expr() as body)) if depth:
            return _home(body, depth - 1)
    return None
