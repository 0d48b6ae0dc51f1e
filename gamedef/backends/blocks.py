"""LLVM IR as text: values, basic blocks and guards for one function.

Text is written directly because building llvmlite's IR objects takes longer than optimising them.
Every function returns its result with a fault word: 0, or a fault's code and, above it, a line.
"""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from gamedef.backends.shapes import Shape
from gamedef.kernel.subset.constants import INTERNAL
from gamedef.kernel.subset.lanes import LANES

Kind = Literal[
    "int", "bool", "set", "lanes", "state", "buffer", "worlds", "table", "set_table", "shaped", "none"
]
"""What is `shaped` is the address of a record, a context, an array, or a member of one."""

LANES_TYPE = f"<{LANES} x i32>"
UNLIKELY = ", !prof !0"
METADATA = ['!0 = !{!"branch_weights", i32 1, i32 100000}', "!1 = !{}", '!2 = !{!"gamedef"}']


class Register(Struct, frozen=True):
    kind: Kind
    text: str
    constant: int | None = None
    length: int = 0
    """Of a table."""
    shape: Shape | None = None


def number(value: int) -> Register:
    return Register("int", str(int(value)), int(value))


class BasicBlock(Struct, eq=False):
    label: str
    lines: list[str] = []
    ended: bool = False
    reached: bool = False


class BlockWriter:
    def __init__(self, bits: int, returns: Kind) -> None:
        self.bits = bits
        """The width of a card set."""
        self._types = {"int": "i64", "none": "i64", "bool": "i1", "set": f"i{bits}", "lanes": LANES_TYPE}
        self.returns = returns
        self.count = 0
        self.variables: list[str] = []
        self.blocks = [BasicBlock("start", reached=True)]
        self.here = self.blocks[0]
        self._exits: list[tuple[str, str, str]] = []
        """Each block that returns, with its result and its fault word."""
        self._broken: BasicBlock | None = None

    def type(self, kind: Kind) -> str:
        return self._types.get(kind, "ptr")

    def result_type(self, kind: Kind) -> str:
        return f"{{{self.type(kind)}, i64}}"

    def typed(self, value: Register) -> str:
        return f"{self.type(value.kind)} {value.text}"

    def do(self, instruction: str) -> None:
        self.here.lines.append(instruction)

    def make(self, kind: Kind, instruction: str, shape: Shape | None = None) -> Register:
        self.count += 1
        self.here.lines.append(f"%t{self.count} = {instruction}")
        return Register(kind, f"%t{self.count}", shape=shape)

    def variable(self, kind: Kind, shape: Shape | None = None) -> Register:
        self.count += 1
        self.variables.append(f"%t{self.count} = alloca {self.type(kind)}")
        return Register(kind, f"%t{self.count}", shape=shape)

    def load(self, variable: Register) -> Register:
        return self.make(
            variable.kind, f"load {self.type(variable.kind)}, ptr {variable.text}", variable.shape
        )

    def store(self, variable: Register, value: Register) -> None:
        self.do(
            f"store {self.typed(self.convert(value, variable.kind, variable.shape))}, ptr {variable.text}"
        )

    def block(self) -> BasicBlock:
        self.blocks.append(BasicBlock(f"b{len(self.blocks)}"))
        return self.blocks[-1]

    @property
    def live(self) -> bool:
        return self.here.reached and not self.here.ended

    def end(self, instruction: str, *targets: BasicBlock) -> None:
        if self.live:
            self.do(instruction)
            self.here.ended = True
            for target in targets:
                target.reached = True

    def jump(self, target: BasicBlock) -> None:
        self.end(f"br label %{target.label}", target)

    def branch(self, test: Register, yes: BasicBlock, no: BasicBlock, weights: str = "") -> None:
        if test.constant is not None:
            self.jump(yes if test.constant else no)
        else:
            condition = self.convert(test, "bool").text
            self.end(f"br i1 {condition}, label %{yes.label}, label %{no.label}{weights}", yes, no)

    def convert(self, value: Register, kind: Kind, shape: Shape | None = None) -> Register:
        if value.shape is not shape:
            raise TypeError("a record or an array is used as one of another type")
        if value.kind == kind:
            return value
        if kind == "bool":
            return self.make(kind, f"icmp ne {self.typed(value)}, 0")
        if value.kind not in ("int", "bool") or kind not in ("int", "set"):
            raise TypeError(f"a {value.kind} is used as a {kind}")
        if value.constant is not None or self.type(kind) == self.type(value.kind):
            return Register(kind, value.text, value.constant)
        return self.make(kind, f"zext {self.typed(value)} to {self.type(kind)}")

    def give(self, value: Register, shape: Shape | None = None) -> None:
        self._leave(self.convert(value, "int" if self.returns == "none" else self.returns, shape).text, "0")

    def fault(self, word: str) -> None:
        self._leave("poison", word)

    def _leave(self, result: str, fault: str) -> None:
        if self.live:
            self._exits.append((self.here.label, result, fault))
            self.end("br label %exit")

    def _exit(self) -> list[str]:
        """One way out, where the pair is put together. Once inlined, LLVM then sees which paths can't fault."""
        if not self._exits:
            return []
        type, pair = self.type(self.returns), self.result_type(self.returns)
        return [
            "exit:",
            f"%result = phi {type} {', '.join(f'[{result}, %{label}]' for label, result, _ in self._exits)}",
            f"%fault = phi i64 {', '.join(f'[{fault}, %{label}]' for label, _, fault in self._exits)}",
            f"%half = insertvalue {pair} poison, {type} %result, 0",
            f"%pair = insertvalue {pair} %half, i64 %fault, 1",
            f"ret {pair} %pair",
        ]

    def guard(self, failure: Register) -> None:
        """Faults if `failure`. Only a mistake in the compiler gets here, so no line is recorded."""
        here = self.here
        if self._broken is None:
            self.here = self._broken = self.block()
            self.here.reached = True
            self.fault(str(INTERNAL))
            self.here = here
        onward = self.block()
        self.branch(failure, self._broken, onward, UNLIKELY)
        self.here = onward

    def guard_below(self, value: Register, limit: Register) -> None:
        """Faults unless 0 <= value < limit."""
        if value.constant is None or limit.constant is None or not 0 <= value.constant < limit.constant:
            self.guard(self.make("bool", f"icmp uge {self.typed(value)}, {limit.text}"))

    def body(self) -> list[str]:
        lines = ["entry:", *self.variables, "br label %start"]
        for block in self.blocks:
            if block.reached:
                lines += [f"{block.label}:", *block.lines, *([] if block.ended else ["unreachable"])]
        return lines + self._exit()
