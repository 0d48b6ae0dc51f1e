"""Writes one function of the subset: its lines, its frame in the stack, and its way back in after a pause.

A script that can pause takes `at`. When it pauses it stores the number of that point and its live
locals in its frame. Called again, it restores them and walks down to the point, skipping every
statement on the way. Where a build never pauses, `at` is always 0 and all of this folds away.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import accumulate

from gamedef.source.diagnostics import Diagnostic, GameError
from gamedef.source.positions import Span

MAX_LOOPS = 18
MAX_INDENT = 90
MAX_BRACKETS = 90
"""CPython refuses 21 nested loops, 100 levels of indentation and 200 of brackets."""

STEP_LENGTH = 1000
"""Characters of generated code that count as one more step."""

FRAME = "@FRAME"
"""Stands for the size of the frame until that is known."""
SAVE = "@SAVE"


@dataclass(frozen=True)
class Slot:
    """A local, or a list in the frame."""

    name: str
    wide: bool = False
    refit: str = ""
    """A statement that fits it to a sampled world."""
    is_list: bool = False


@dataclass(eq=False)
class Line:
    text: str
    span: Span | None
    body: list[Line] | None = None
    otherwise: list[Line] | None = None
    point: int = 0
    """The last point to pause at in here, or 0."""
    live: tuple[Slot, ...] = ()
    """At a point: the locals in scope."""


def too_complex(what: str, span: Span | None) -> GameError:
    hint = "Split it into smaller `define`s, or simplify it."
    return GameError(Diagnostic("too-complex", what, span, hint))


def _shallow(text: str, span: Span | None) -> str:
    if len(text) > MAX_BRACKETS and max(accumulate((c in "([") - (c in ")]") for c in text)) > MAX_BRACKETS:
        raise too_complex("This is nested too deeply.", span)
    return text


@dataclass
class Writer:
    name: str
    span: Span | None
    words: int
    header: list[str] = field(default_factory=lambda: ["S: State", "fp: int"])
    params: list[str] = field(default_factory=list)
    returns: str = "None"
    pauses: bool = False
    lines: list[Line] = field(default_factory=list)
    scope: list[Slot] = field(default_factory=list)
    used: int = 0
    """Cells of the frame that lists in scope take."""
    frame: int = 0
    calls: set[str] = field(default_factory=set)
    count: int = 0
    points: int = 0
    loops: int = 0
    length: int = 0

    def fresh(self, stem: str = "v") -> str:
        self.count += 1
        return f"{stem}{self.count}"

    def param(self, wide: bool = False, refit: str = "") -> str:
        name = self.fresh()
        self.params.append(f"{name}: {'Cards' if wide else 'int'}")
        self.scope.append(Slot(name, wide, refit.replace("@", name)))
        return name

    def emit(self, text: str, span: Span | None = None) -> None:
        self.lines.append(Line(_shallow(text, self.span), span or self.span))
        self.length += 20 + len(text)

    @contextmanager
    def charged(self, passes: str = "1", free_if_short: bool = False) -> Iterator[None]:
        """Pays in advance for the lines written inside: a step for each pass, or more if they are many."""
        line, lines, start = Line("", self.span), self.lines, self.length
        lines.append(line)
        yield
        extra = (self.length - start) // STEP_LENGTH
        line.text = f"spend(S, {passes} * {1 + extra})" if extra else f"spend(S, {passes})"
        if free_if_short and not extra:
            lines.remove(line)

    def let(self, value: str, wide: bool = False, refit: str = "", span: Span | None = None) -> str:
        """A new local. In `refit`, `@` stands for its name."""
        name = self.fresh()
        self.emit(f"{name}{': Cards' if wide else ''} = {value}", span)
        self.scope.append(Slot(name, wide, refit.replace("@", name)))
        return name

    def pin(self, value: str, wide: bool = False) -> str:
        """The value as something cheap to mention twice."""
        return value if re.fullmatch(r"-?\w+", value) else self.let(value, wide)

    def require(self, failure: str, code: str, span: Span) -> None:
        self.lines.append(Line(f"if {failure}:", span, [Line(f"fail({code})", span)]))

    def reserve(self, room: int, refit: str = "") -> str:
        """An empty list in the frame, which lasts to the end of the enclosing block."""
        place = f"fp + {self.used + self.pauses}"
        self.used += room + 1
        self.frame = max(self.frame, self.used)
        self.scope.append(Slot(place, refit=refit.replace("@", place), is_list=True))
        self.emit(f"S[STACK + {place}] = 0")
        return place

    @contextmanager
    def scoped(self) -> Iterator[None]:
        depth, used = len(self.scope), self.used
        yield
        del self.scope[depth:]
        self.used = used

    @contextmanager
    def into(self, lines: list[Line]) -> Iterator[None]:
        outer, self.lines = self.lines, lines
        with self.scoped():
            yield
        self.lines = outer

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        """`if`, `for`, `while`, `match` or `case`. A loop that holds a pause must be `while True`."""
        line, points = Line(f"{_shallow(header, self.span)}:", self.span, []), self.points
        self.lines.append(line)
        self.length += 20 + len(header)
        is_loop = header.startswith(("for ", "while "))
        self.loops += is_loop
        if self.loops > MAX_LOOPS:
            raise too_complex("Loops and lists are nested too deeply here.", self.span)
        assert line.body is not None
        with self.into(line.body):
            yield
        self.loops -= is_loop
        line.point = self.points if self.points > points else 0

    @contextmanager
    def otherwise(self) -> Iterator[None]:
        line, points = self.lines[-1], self.points
        line.otherwise = []
        with self.into(line.otherwise):
            yield
        line.point = self.points if self.points > points else line.point

    @contextmanager
    def pause(self) -> Iterator[None]:
        """Lines that run on the way through, and again on the way back in. They clear `at`, and hold `SAVE`."""
        self.points += 1
        line = Line("", self.span, [], point=self.points, live=tuple(self.scope))
        self.lines.append(line)
        assert line.body is not None
        with self.into(line.body):
            yield

    def render(self) -> list[tuple[str, Span | None]]:
        return _Renderer(self).function()


class _Renderer:
    def __init__(self, writer: Writer) -> None:
        self.writer = writer
        self.out: list[tuple[str, Span | None]] = []
        self.loops: list[int] = []
        self.saves: list[tuple[Line, int, int, list[int]]] = []
        """Each point, where its lines start, where its SAVE is, and where the loops around it start."""
        self.current: tuple[Line, int] | None = None

    def add(self, depth: int, text: str, span: Span | None) -> None:
        if depth > MAX_INDENT:
            raise too_complex("This is nested too deeply.", span)
        self.out.append(("    " * depth + text, span))

    def function(self) -> list[tuple[str, Span | None]]:
        writer = self.writer
        self.sequence(writer.lines, 1)
        entry = self.save_and_restore() if writer.pauses else []
        params = ", ".join([*writer.header, *(["at: int"] if writer.pauses else []), *writer.params])
        lines = [(f"def {writer.name}({params}) -> {writer.returns}:", writer.span), *entry, *self.out]
        return [
            (part.replace(FRAME, str(writer.frame)), span)
            for text, span in lines
            for part in text.split("\n")
        ]

    def sequence(self, lines: list[Line], depth: int) -> None:
        if not lines:
            self.add(depth, "pass", None)
        last = max((index for index, line in enumerate(lines) if line.point), default=-1)
        skipping = False
        for index, line in enumerate(lines):
            if index < last and (line.point or not skipping):
                self.add(depth, f"if at <= {line.point}:" if line.point else "if not at:", line.span)
            skipping = not line.point
            self.line(line, depth + (index < last))

    def line(self, line: Line, depth: int) -> None:
        if line.body is None:
            if line.text == SAVE and self.current:
                self.saves.append((*self.current, len(self.out), list(self.loops)))
            self.add(depth, line.text, line.span)
        elif not line.text:
            self.current = (line, len(self.out))
            self.sequence(line.body, depth)
        else:
            header = line.text
            if line.point and header.startswith("if "):
                inside = max((inner.point for inner in line.body), default=0)
                header = f"if (at <= {inside} if at else {header[3:-1]}):"
            is_loop = header.startswith("while ")
            self.loops += [len(self.out)] * is_loop
            self.add(depth, header, line.span)
            self.sequence(line.body, depth + 1)
            if is_loop:
                self.loops.pop()
            if line.otherwise:
                self.add(depth, "else:", line.span)
                self.sequence(line.otherwise, depth + 1)

    def save_and_restore(self) -> list[tuple[str, Span | None]]:
        writer = self.writer
        first: dict[str, int] = dict.fromkeys((param.split(":")[0] for param in writer.params), -1)
        last: dict[str, int] = {}
        for index, (text, _) in enumerate(self.out):
            for name in re.findall(r"\bv\d+\b", text):
                first.setdefault(name, index)
                last[name] = index
        base = writer.frame = writer.frame + 1
        entry = ["at = S[STACK + fp] if CAN_PAUSE and at else 0"]
        for line, start, index, loops in self.saves:
            needed = {
                name
                for slot in line.live
                for name in re.findall(r"\bv\d+\b", slot.refit)
                if name != slot.name
            }
            save, restore, refits, cell = [f"S[STACK + fp] = {line.point}"], [], [], base
            for slot in line.live:
                if not slot.is_list:
                    # A loop that began after the local was made can come round to an earlier use of it.
                    again = min((at for at in loops if at > first[slot.name]), default=start)
                    if last.get(slot.name, -1) < again and slot.name not in needed:
                        continue
                    place = f"STACK + fp + {cell}"
                    save.append(
                        f"put_set(S, {place}, {slot.name})" if slot.wide else f"S[{place}] = {slot.name}"
                    )
                    restore.append(
                        f"{slot.name} = " + (f"get_set(S, {place})" if slot.wide else f"S[{place}]")
                    )
                    cell += writer.words if slot.wide else 1
                refits += [f"    {part}" for part in slot.refit.split("\n") if part]
            writer.frame = max(writer.frame, cell)
            indent = self.out[index][0].removesuffix(SAVE)
            self.out[index] = (
                "\n".join([f"{indent}if CAN_PAUSE:", *(f"{indent}    {s}" for s in save)]),
                line.span,
            )
            restore += ["if S[RESAMPLING]:", *refits] if refits else []
            entry += [f"if at == {line.point}:", *(f"    {part}" for part in restore)] if restore else []
        return [(f"    {text}", writer.span) for text in entry]
