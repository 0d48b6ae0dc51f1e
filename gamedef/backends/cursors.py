"""What a native `for` loop keeps from one pass to the next."""

from __future__ import annotations

import ast

from gamedef.backends.blocks import BlockWriter, Register, number
from gamedef.backends.primitives import FUNCTIONS, binary, compare

MAX_WHOLE_BITS = 256
"""A longer set is gone through faster a word at a time."""


def cursor_over(b: BlockWriter, over: str, args: list[Register]) -> RangeCursor | SetCursor | WordCursor:
    if over == "each":
        return (SetCursor if b.bits <= MAX_WHOLE_BITS else WordCursor)(b, b.convert(args[0], "set"))
    if over not in ("range", "reversed") or len(args) > 2:
        raise SyntaxError("not in the subset: a loop over anything but `each`, or a `range` without a step")
    return RangeCursor(b, args[0] if len(args) == 2 else number(0), args[-1], over == "reversed")


def _without_lowest(b: BlockWriter, bits: Register) -> Register:
    return binary(b, ast.BitAnd(), bits, binary(b, ast.Sub(), bits, number(1)))


class RangeCursor:
    def __init__(self, b: BlockWriter, first: Register, end: Register, is_reversed: bool) -> None:
        self.b, self.first, self.end, self.is_reversed = b, first, end, is_reversed
        self.index = b.variable("int")
        b.store(self.index, first)

    def has_more(self) -> Register:
        return compare(self.b, ast.Lt(), self.b.load(self.index), self.end)

    def take(self) -> Register:
        b, now = self.b, self.b.load(self.index)
        b.store(self.index, b.make("int", f"add nsw i64 {now.text}, 1"))
        if not self.is_reversed:
            return now
        last = binary(b, ast.Sub(), self.end, number(1))
        return binary(b, ast.Sub(), last, binary(b, ast.Sub(), now, self.first))


class SetCursor:
    def __init__(self, b: BlockWriter, cards: Register) -> None:
        self.b, self.left = b, b.variable("set")
        b.store(self.left, cards)

    def has_more(self) -> Register:
        return self.b.load(self.left)

    def take(self) -> Register:
        now = self.b.load(self.left)
        self.b.store(self.left, _without_lowest(self.b, now))
        return FUNCTIONS["lowest"](self.b, now)


class WordCursor(SetCursor):
    """A pass touches one word of a wide set. `busy` has a bit for each word that still holds a card."""

    def __init__(self, b: BlockWriter, cards: Register) -> None:
        super().__init__(b, cards)
        self.busy, count = b.variable("int"), b.bits // 64
        words = b.make("none", f"bitcast {b.typed(cards)} to <{count} x i64>")
        flags = b.make("none", f"icmp ne <{count} x i64> {words.text}, zeroinitializer")
        mask = b.make("none", f"bitcast <{count} x i1> {flags.text} to i{count}")
        b.store(self.busy, b.make("int", f"zext i{count} {mask.text} to i64"))

    def has_more(self) -> Register:
        return self.b.load(self.busy)

    def take(self) -> Register:
        b, busy = self.b, self.b.load(self.busy)
        index = b.make("int", f"call i64 @llvm.cttz.i64({b.typed(busy)}, i1 true)")
        cell = b.make("int", f"getelementptr inbounds i64, ptr {self.left.text}, {b.typed(index)}")
        word = b.load(cell)
        b.store(cell, rest := _without_lowest(b, word))
        stays, later = b.convert(rest, "bool"), _without_lowest(b, busy)
        b.store(self.busy, b.make("int", f"select {b.typed(stays)}, {b.typed(busy)}, {b.typed(later)}"))
        place = b.make("int", f"call i64 @llvm.cttz.i64({b.typed(word)}, i1 true)")
        return binary(b, ast.Add(), binary(b, ast.Mult(), index, number(64)), place)
