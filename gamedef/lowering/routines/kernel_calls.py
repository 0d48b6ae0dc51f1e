"""Lowers every `KernelOp`, from its record and the annotations of its kernel function.

After the state, the function is passed each argument in order. A single value is never `none`. A list is
its place in the stack, or a set if the parameter is `Cards`. A key is the place of a list with one for each
item. A function that gives a list, unless as `Cards`, is last passed the place of an empty one to fill.
"""

from __future__ import annotations

from gamedef.ir import values as ir
from gamedef.ir.values import Value
from gamedef.kernel.rules.lists import append
from gamedef.kernel.subset.primitives import Cards
from gamedef.language.typed.tree import Apply, Bind
from gamedef.lowering.builder import Builder
from gamedef.lowering.routines import lists


def call_kernel(out: Builder, expr: Apply) -> Value:
    """The result: a number, a set, or the place of a list."""
    record = expr.op.record
    assert record.kernel is not None
    takes, gives_set = ir.signature(record.kernel)
    args: list[Value] = []
    for arg, wanted in zip(expr.args, takes[1:], strict=False):
        if isinstance(expr, Bind) and len(args) == 1:
            args.append(_keys(out, expr, args[0]))
        elif arg.type.is_list:
            args.append(out.card_set(arg) if wanted == Cards else lists.listed(out, arg))
        else:
            args.append(out.required(arg))
    with out.at(expr.span):
        if expr.type.is_list and not gives_set:
            place = out.new_list(expr, lists.bound(out, expr))
            out.run(record.kernel, *args, place)
            return place
        result = ir.kernel(record.kernel, *args)
        return out.let(result) if record.faults == "may" else result


def _keys(out: Builder, expr: Bind, items: Value) -> Value:
    room = lists.bound(out, expr.args[0])
    keys = out.empty_list(room)

    def add(item: Value) -> None:
        out.bind(expr.variable, item)
        out.run(append, keys, room, out.required(expr.args[1]))

    lists.in_stack(out, items, add)
    return keys
