"""The native form of the subset's operators and primitives. Each agrees with Python or faults."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable
from functools import partial

from gamedef.backends import lanes
from gamedef.backends.blocks import BlockWriter, Kind, Register, number

WIDE = 3
"""Words, in a set that is too long for the processor's own shifts."""

_PLAIN: dict[type, tuple[str, Callable[[int, int], int]]] = {
    ast.Add: ("add", operator.add),
    ast.Sub: ("sub", operator.sub),
    ast.Mult: ("mul", operator.mul),
    ast.BitAnd: ("and", operator.and_),
    ast.BitOr: ("or", operator.or_),
    ast.BitXor: ("xor", operator.xor),
}
_COMPARISONS: dict[type, tuple[str, Callable[[int, int], bool]]] = {
    ast.Eq: ("eq", operator.eq),
    ast.NotEq: ("ne", operator.ne),
    ast.Lt: ("lt", operator.lt),
    ast.LtE: ("le", operator.le),
    ast.Gt: ("gt", operator.gt),
    ast.GtE: ("ge", operator.ge),
}


def _alike(b: BlockWriter, left: Register, right: Register) -> tuple[Kind, Register, Register]:
    kind: Kind = "set" if "set" in (left.kind, right.kind) else "int"
    return kind, b.convert(left, kind), b.convert(right, kind)


def binary(b: BlockWriter, op: ast.operator, left: Register, right: Register) -> Register:
    if isinstance(op, ast.LShift | ast.RShift):
        return _shift(b, isinstance(op, ast.LShift), left, b.convert(right, "int"))
    kind, left, right = _alike(b, left, right)
    if isinstance(op, ast.FloorDiv | ast.Mod):
        return _divide(b, isinstance(op, ast.Mod), b.convert(left, "int"), b.convert(right, "int"))
    name, fold = _PLAIN[type(op)]
    if left.constant is not None and right.constant is not None and kind == "int":
        if abs(result := fold(left.constant, right.constant)) < 2**63:
            return number(result)
    return b.make(kind, f"{name} {b.typed(left)}, {right.text}")


def _shift(b: BlockWriter, up: bool, value: Register, places: Register) -> Register:
    kind: Kind = "set" if value.kind == "set" else "int"
    b.guard_below(places, number(b.bits if kind == "set" else 64))
    name = "shl" if up else "lshr" if kind == "set" else "ashr"
    return b.make(kind, f"{name} {b.typed(b.convert(value, kind))}, {b.convert(places, kind).text}")


def _divide(b: BlockWriter, remainder: bool, left: Register, right: Register) -> Register:
    """LLVM rounds towards zero and Python down; and LLVM dies on the one quotient that overflows."""
    b.guard(b.make("bool", f"icmp eq i64 {right.text}, 0"))
    b.guard(b.make("bool", f"icmp eq i64 {left.text}, {-(2**63)}"))
    rest = b.make("int", f"srem i64 {left.text}, {right.text}")
    inexact = b.make("bool", f"icmp ne i64 {rest.text}, 0")
    opposed = b.make("bool", f"icmp slt i64 {b.make('int', f'xor i64 {rest.text}, {right.text}').text}, 0")
    adjust = b.make("bool", f"and i1 {inexact.text}, {opposed.text}")
    rough = rest if remainder else b.make("int", f"sdiv i64 {left.text}, {right.text}")
    step = b.make("int", f"select i1 {adjust.text}, i64 {right.text if remainder else -1}, i64 0")
    return b.make("int", f"add i64 {rough.text}, {step.text}")


def compare(b: BlockWriter, op: ast.cmpop, left: Register, right: Register) -> Register:
    name, fold = _COMPARISONS[type(op)]
    if left.constant is not None and right.constant is not None:
        return number(fold(left.constant, right.constant))
    kind, left, right = _alike(b, left, right)
    sign = "" if name in ("eq", "ne") else "u" if kind == "set" else "s"
    return b.make("bool", f"icmp {sign}{name} {b.typed(left)}, {right.text}")


def unary(b: BlockWriter, op: ast.unaryop, value: Register) -> Register:
    if isinstance(op, ast.Not):
        return compare(b, ast.Eq(), value, number(0))
    if isinstance(op, ast.USub):
        return binary(b, ast.Sub(), number(0), value)
    return binary(b, ast.BitXor(), value, number(-1))


def _narrow(b: BlockWriter, value: Register) -> Register:
    return Register("int", value.text) if b.bits == 64 else b.make("int", f"trunc {b.typed(value)} to i64")


def _count(b: BlockWriter, intrinsic: str, cards: Register) -> Register:
    wide, flag = f"i{b.bits}", "" if intrinsic == "ctpop" else ", i1 false"
    return _narrow(
        b, b.make("set", f"call {wide} @llvm.{intrinsic}.{wide}({b.typed(b.convert(cards, 'set'))}{flag})")
    )


def _bit(b: BlockWriter, card: Register) -> Register:
    """A wide set is read from a table: LLVM shifts one through memory, in a way that stalls the processor."""
    card, words = b.convert(card, "int"), b.bits // 64
    if words < WIDE:
        return _shift(b, True, Register("set", "1"), card)
    b.guard_below(card, number(b.bits))
    row = binary(b, ast.Mult(), binary(b, ast.BitAnd(), card, number(63)), number(words))
    word = b.make("int", f"lshr i64 {card.text}, 6")
    start = binary(b, ast.Sub(), binary(b, ast.Add(), row, number(words - 1)), word)
    place = b.make("none", f"getelementptr inbounds i64, ptr @single.bits, i64 {start.text}")
    return b.make("set", f"load i{b.bits}, ptr {place.text}, align 8")


def _has(b: BlockWriter, cards: Register, card: Register) -> Register:
    cards, card, words = b.convert(cards, "set"), b.convert(card, "int"), b.bits // 64
    if words < WIDE:
        return b.make("bool", f"trunc {b.typed(_shift(b, False, cards, card))} to i1")
    return b.convert(binary(b, ast.BitAnd(), cards, _bit(b, card)), "bool")


def _extreme(fold: Callable[[int, int], int], b: BlockWriter, left: Register, right: Register) -> Register:
    if left.constant is not None and right.constant is not None:
        return number(fold(left.constant, right.constant))
    left, right = b.convert(left, "int"), b.convert(right, "int")
    return b.make("int", f"call i64 @llvm.s{fold.__name__}.i64({b.typed(left)}, {b.typed(right)})")


def _isqrt(b: BlockWriter, value: Register) -> Register:
    """A double's square root of a number up to 2**52 never rounds up to the next whole number."""
    b.guard_below(value, number(2**52))
    exact = b.make("none", f"sitofp i64 {value.text} to double")
    root = b.make("none", f"call double @llvm.sqrt.f64(double {exact.text})")
    return b.make("int", f"fptosi double {root.text} to i64")


def _tell(b: BlockWriter, value: Register) -> Register:
    b.do(f"call void {b.make('none', 'load ptr, ptr @listener').text}({b.typed(b.convert(value, 'int'))})")
    return number(0)


FUNCTIONS: dict[str, Callable[..., Register]] = {
    "bit": _bit,
    "has": _has,
    "size": lambda b, cards: _count(b, "ctpop", cards),
    "lowest": lambda b, cards: _count(b, "cttz", cards),
    "highest": lambda b, cards: binary(b, ast.Sub(), number(b.bits - 1), _count(b, "ctlz", cards)),
    "nth_card": lambda b, cards, n: b.make(
        "int", f"call i64 @nth.set({b.typed(b.convert(cards, 'set'))}, i64 {n.text})"
    ),
    "min": partial(_extreme, min),
    "max": partial(_extreme, max),
    "abs": lambda b, v: b.make("int", f"call i64 @llvm.abs.i64({b.typed(b.convert(v, 'int'))}, i1 false)"),
    "isqrt": _isqrt,
    "tell": _tell,
    **lanes.FUNCTIONS,
}


def prelude(bits: int, has_pdep: bool) -> list[str]:
    """The listener, `_bit`'s table, and the search for a set's nth member: an instruction a word with `pdep`."""
    lines = ["@listener = global ptr null", "define internal i64 @nth.word(i64 %word, i64 %n) alwaysinline {"]
    if has_pdep:
        lines += [
            "%place = and i64 %n, 63",
            "%bit = shl i64 1, %place",
            "%left = call i64 @llvm.x86.bmi.pdep.64(i64 %bit, i64 %word)",
        ]
    else:
        lines += [
            "start: br label %test",
            "test: %left = phi i64 [%word, %start], [%fewer, %drop]",
            "%todo = phi i64 [%n, %start], [%less, %drop]",
            "%more = icmp sgt i64 %todo, 0",
            "br i1 %more, label %drop, label %done",
            "drop: %below = sub i64 %left, 1",
            "%fewer = and i64 %left, %below",
            "%less = sub i64 %todo, 1",
            "br label %test",
            "done:",
        ]
    lines += ["%found = call i64 @llvm.cttz.i64(i64 %left, i1 false)", "ret i64 %found", "}"]
    if (words := bits // 64) >= WIDE:
        cells = [0] * (words - 1) + [cell for place in range(64) for cell in (1 << place, *[0] * (words - 1))]
        items = ", ".join(f"i64 {cell}" for cell in cells)
        lines.append(f"@single.bits = private unnamed_addr constant [{len(cells)} x i64] [{items}]")

    b = BlockWriter(bits, "int")
    cards, index, start = Register("set", "%cards"), Register("int", "%index"), number(0)
    word = _narrow(b, cards)
    for offset in range(64, bits, 64):
        held = b.make("int", f"call i64 @llvm.ctpop.i64(i64 {word.text})")
        beyond = b.make("bool", f"icmp sge i64 {index.text}, {held.text}").text
        later = b.make("int", f"sub i64 {index.text}, {held.text}")
        upper = _narrow(b, b.make("set", f"lshr {b.typed(cards)}, {offset}"))
        word, index, start = (
            b.make("int", f"select i1 {beyond}, i64 {yes.text}, i64 {no.text}")
            for yes, no in ((upper, word), (later, index), (number(offset), start))
        )
    found = b.make("int", f"call i64 @nth.word(i64 {word.text}, i64 {index.text})")
    b.end(f"ret i64 {b.make('int', f'add i64 {found.text}, {start.text}').text}")
    return [*lines, f"define internal i64 @nth.set(i{bits} %cards, i64 %index) {{", *b.body(), "}"]
