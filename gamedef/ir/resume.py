"""Makes a routine resumable.

In: a routine with `Pause` and `Suspend`. Out: one with neither. To suspend, it stores the number of the
pause and its live locals in its frame. Called again with `at` set, it restores them and walks down to
the pause, skipping everything on the way. In a build that never pauses, `at` is 0 and all this folds away.
"""

from __future__ import annotations

from dataclasses import dataclass

from gamedef.ir.instructions import (
    Assign,
    Body,
    If,
    Instruction,
    Jump,
    Loop,
    Pause,
    Return,
    Routine,
    Run,
    Suspend,
    every_instruction,
    parts,
)
from gamedef.ir.values import (
    FRAME,
    RESUMING_AT,
    STATE,
    Call,
    Local,
    address,
    binary,
    both,
    cell,
    choice,
    kernel,
    name,
    negation,
    number,
    walk,
)
from gamedef.kernel.subset import primitives


def make_resumable(routine: Routine, words: int) -> None:
    """`words` is the number of cells that a set takes."""
    if not _pauses(routine.body):
        return
    _count_by_hand(routine.body)
    uses, base = _Uses(routine), routine.frame
    where = cell("STACK", FRAME)
    entry: Body = [Assign(routine.span, RESUMING_AT, choice(both(name("CAN_PAUSE"), RESUMING_AT), where, 0))]
    for pause, point in uses.points.items():
        live, span = uses.live(point), pause.span
        save: Body = [Assign(span, where, number(point.number))]
        restore: Body = []
        offset = base
        for local in live:
            if local.is_set:
                place = address("STACK", FRAME + offset)
                save.append(Run(span, kernel(primitives.put_set, place, local)))
                restore.append(Assign(routine.span, local, kernel(primitives.get_set, STATE, place)))
            else:
                save.append(Assign(span, cell("STACK", FRAME + offset), local))
                restore.append(Assign(routine.span, local, cell("STACK", FRAME + offset)))
            offset += words if local.is_set else 1
        routine.frame = max(routine.frame, offset)
        _replace_suspend(pause.body, [If(span, name("CAN_PAUSE"), save), Return(span, number(1))])
        if refits := [
            instruction for each in pause.refits if each.local in (None, *live) for instruction in each.body
        ]:
            restore.append(If(routine.span, cell("RESAMPLING"), refits))
        if restore:
            entry.append(If(routine.span, RESUMING_AT.equals(point.number), restore))
    routine.body = entry + _skipping(routine.body, uses)


def _pauses(body: Body) -> list[Pause]:
    return [instruction for instruction in every_instruction(body) if isinstance(instruction, Pause)]


def _count_by_hand(body: Body) -> None:
    """A `for` can't be entered in the middle, so one that holds a pause becomes a `while`."""
    for loop in body[:]:
        for block in parts(loop)[1]:
            _count_by_hand(block)
        if not (isinstance(loop, Loop) and loop.variable and _pauses(loop.body)):
            continue
        item, span, stop = loop.variable, loop.span, list[Instruction]([Jump(loop.span, "break")])
        assert isinstance(loop.head, Call)
        if loop.head.name == "each":
            rest = loop.head.args[0]
            take = Assign(span, item, kernel(primitives.lowest, rest))
            loop.body[:0] = [If(span, negation(rest), stop), take, Assign(span, rest, rest - 1, "&=")]
        else:
            body.insert(body.index(loop), Assign(span, item, number(-1)))
            loop.body[:0] = [Assign(span, item, number(1), "+="), If(span, item >= loop.head.args[0], stop)]
        loop.variable, loop.head = None, number(1)


@dataclass(frozen=True)
class _Point:
    number: int
    position: int
    loops: tuple[int, ...]
    """The positions of the loops around it, outermost first."""


class _Uses:
    """Where each local is first and last mentioned, counting instructions in the order written."""

    def __init__(self, routine: Routine) -> None:
        self.first = dict.fromkeys(routine.params, 0)
        self.last: dict[Local, int] = {}
        self.points: dict[Pause, _Point] = {}
        self._position = 0
        self._visit(routine.body, ())

    def _visit(self, body: Body, loops: tuple[int, ...]) -> None:
        for instruction in body:
            self._position += 1
            values, blocks = parts(instruction)
            mentioned = list(walk(*values))
            if isinstance(instruction, Pause):
                self.points[instruction] = _Point(len(self.points) + 1, self._position, loops)
                for refit in instruction.refits:
                    held = (
                        value for inner in every_instruction(refit.body) for value in walk(*parts(inner)[0])
                    )
                    mentioned += (value for value in held if value != refit.local)
            for local in mentioned:
                if isinstance(local, Local):
                    self.first.setdefault(local, self._position)
                    self.last[local] = self._position
            inside = (*loops, self._position) if isinstance(instruction, Loop) else loops
            for block in blocks:
                self._visit(block, inside)

    def live(self, point: _Point) -> list[Local]:
        # A loop that began after the local was made can come round to an earlier use of it.
        return [
            local
            for local, first in self.first.items()
            if first < point.position
            and self.last.get(local, 0)
            >= next((loop for loop in point.loops if loop > first), point.position)
        ]

    def last_point(self, body: Body) -> int:
        return max((self.points[pause].number for pause in _pauses(body)), default=0)


def _replace_suspend(body: Body, leave: Body) -> None:
    for instruction in body[:]:
        if isinstance(instruction, Suspend):
            body[body.index(instruction) :] = leave
        for block in parts(instruction)[1]:
            _replace_suspend(block, leave)


def _skipping(body: Body, uses: _Uses) -> Body:
    """The body, with what comes before the last pause passed over on the way back to a later one."""
    points = [uses.last_point([instruction]) for instruction in body]
    last = max((index for index, point in enumerate(points) if point), default=-1)
    result: Body = []
    skipped: Body = []
    for index, (instruction, point) in enumerate(zip(body, points, strict=True)):
        entered = _entered(instruction, uses) if point else [instruction]
        if index >= last:
            result += entered
        elif point:
            result.append(If(instruction.span, binary("<=", RESUMING_AT, point), entered))
            skipped = []
        else:
            if not skipped:
                result.append(If(instruction.span, negation(RESUMING_AT), skipped))
            skipped.append(instruction)
    return result


def _entered(instruction: Instruction, uses: _Uses) -> Body:
    """An instruction that holds a pause, made to lead there."""
    if isinstance(instruction, Pause):
        return instruction.body
    if isinstance(instruction, If):
        instruction.test = choice(
            RESUMING_AT, binary("<=", RESUMING_AT, uses.last_point(instruction.body)), instruction.test
        )
    for block in parts(instruction)[1]:
        block[:] = _skipping(block, uses)
    return [instruction]
