"""Translates the subset to LLVM IR.

In: a lowered game, and the kernel functions to export. Out: one module holding those and what they
reach. Every index, division and shift in it is guarded, so no game can make it touch other memory.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from gamedef.backends.blocks import METADATA
from gamedef.backends.functions import FunctionTranslator
from gamedef.backends.primitives import prelude
from gamedef.backends.unit import Routine, Unit
from gamedef.lowering.layout import Constant
from gamedef.lowering.lower import Lowered

MAX_INLINED_LINES = 1200


def translate(
    lowered: Lowered, constants: Mapping[str, Constant], exports: Sequence[str], has_pdep: bool
) -> str:
    unit = Unit(lowered, constants)
    lines = prelude(64 * unit.words, has_pdep)
    for name in exports:
        lines += _export(name, unit.want(name))
    bodies: dict[str, list[str]] = {}
    calls: dict[str, list[str]] = {}
    for name in unit.wanted:
        function = FunctionTranslator(unit, unit.routines[name])
        bodies[name], calls[name] = function.translate(), function.calls
    apart = _kept_apart({name: len(body) for name, body in bodies.items()}, calls)
    for name, (head, *body) in bodies.items():
        lines += [f"{head} nounwind {'noinline' if name in apart else ''} {{", *body]
    for region, index in unit.tags.items():
        lines += [f'!{index} = !{{!"{region}", !2, i64 0}}', f"!{index + 1} = !{{!{index}, !{index}, i64 0}}"]
    return "\n".join([*unit.globals.values(), *lines, *METADATA, ""])


def _kept_apart(sizes: dict[str, int], calls: dict[str, list[str]]) -> set[str]:
    """The functions too large to inline. LLVM optimises a function again for each caller that it is folded into."""
    apart: set[str] = set()
    total: dict[str, int] = {}

    def measure(name: str) -> int:
        if name not in total:
            total[name] = 0
            total[name] = sizes[name] + sum(map(measure, calls[name]))
            if total[name] > MAX_INLINED_LINES:
                apart.add(name)
        return 0 if name in apart else total[name]

    for name in reversed(sizes):
        measure(name)
    return apart


def _export(name: str, routine: Routine) -> list[str]:
    """A function that ctypes can call: it stores the fault word through a last argument."""
    args = [f"{'i64' if kind == 'int' else 'ptr'} %a{index}" for index, kind in enumerate(routine.params)]
    return [
        f"define i64 @export.{name}({', '.join([*args, 'ptr %fault'])}) {{",
        f"%pair = call fastcc {{i64, i64}} @game.{name}({', '.join(args)})",
        "%word = extractvalue {i64, i64} %pair, 1",
        "store i64 %word, ptr %fault",
        "%value = extractvalue {i64, i64} %pair, 0",
        "%result = freeze i64 %value",
        "ret i64 %result",
        "}",
    ]
