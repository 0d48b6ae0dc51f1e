"""Lowers what concerns hidden information: `announce`, `chance`, and fitting variables to a sampled world."""

from __future__ import annotations

from functools import partial
from itertools import accumulate

from gamedef.compiled.manifest import is_visible
from gamedef.definitions.types import CARD, CARDS
from gamedef.ir import values as ir
from gamedef.ir.instructions import Run
from gamedef.ir.values import Value, kernel
from gamedef.kernel.rules import attributes, knowledge, rng, sampling
from gamedef.kernel.rules.lists import spend
from gamedef.kernel.subset import primitives
from gamedef.kernel.subset.generated import all_cards
from gamedef.language.analysis.announcements import Lesson, lesson_of
from gamedef.language.typed.operations import ListOp
from gamedef.language.typed.tree import Expr, FixedField, GameVariable, apply
from gamedef.lowering.builder import Builder
from gamedef.lowering.routines import masks


def chance(out: Builder, condition: Expr) -> Value:
    """In how many worlds of a hundred the condition holds."""
    name, args = out.lifted([condition], lambda inner: inner.value(condition))
    hits, worlds = out.let(0), ir.name("worlds")
    with out.over(ir.builtin("range", ir.builtin("len", worlds)), passes=0) as index:
        world = ir.element(worlds, index)
        out.run(sampling.lend_stack, world, ir.STATE, ir.FRAME_END)
        for variable, value in args.items():
            # A card picked by its place is whichever lies there in that world.
            if variable in out.provenance.placed and (value.is_set or variable.type == CARD):
                args[variable] = kernel(
                    sampling.counterparts if value.is_set else sampling.counterpart, world, ir.STATE, value
                )
            elif variable in out.provenance.placed:
                out.run(sampling.list_counterparts, world, ir.STATE, value)
        out.assign(hits, out.call(name, *args.values(), state=world), "+=")
    return ir.binary("//", hits * 100, ir.builtin("len", worlds))


def announce(out: Builder, condition: Expr) -> Value:
    """The answer; and, where knowledge is kept, what everyone can learn from it."""
    answer = out.let(out.value(condition))
    if lesson := lesson_of(out.provenance, condition):
        out.env.pop(lesson.card, None)
        name, args = out.lifted([lesson.subject, lesson.test], partial(_teach, lesson))
        with out.if_tracking():
            # Keeping knowledge must not stop the game with a fault of its own.
            with out.restoring("DEPTH", "MODE"):
                out.run(spend, ir.name("SLOTS"))
                out.add(Run(out.span, out.attempt(name, *args.values())))
    return answer


def _teach(lesson: Lesson, out: Builder) -> Value:
    def sift(inner: Builder) -> Value:
        passed = masks.passing(inner, lesson.test, lesson.card, inner.param(is_set=True))
        inner.run(primitives.put_set, ir.address("RESULT"), passed)
        return ir.number(0)

    name, args = out.lifted([lesson.test], sift)
    passing, result = out.let(ir.NO_CARDS), kernel(primitives.get_set, ir.STATE, ir.address("RESULT"))
    with out.when(out.attempt(name, *args.values(), kernel(all_cards)).equals(0)):
        out.assign(passing, result)
    # A card that lacks a field makes the test fault. It can't be the one asked about, so pass it over.
    with (
        out.otherwise(),
        out.over(kernel(primitives.each, kernel(all_cards)), passes=0) as one,
        out.when(out.attempt(name, *args.values(), kernel(primitives.bit, one)).equals(0)),
    ):
        out.assign(passing, result, "|=")
    seen = out.card_set(apply(ListOp.LITERAL, CARDS, lesson.test.span, *lesson.needed))
    learn = knowledge.learn_of_card if lesson.subject.type == CARD else knowledge.learn_of_zone
    out.run(learn, out.value(lesson.subject), passing, seen)
    return ir.number(0)


def write_resampling(out: Builder) -> None:
    """References to cards follow their places, and each variable that the viewer can't see is guessed."""
    out.routine.context, viewer = (ir.STATE,), out.param()

    def remap(address: Value) -> None:
        out.assign(ir.element(ir.STATE, address), kernel(sampling.remap, ir.element(ir.STATE, address)))

    program = out.unit.program
    if face := program.turn_variables.get("face"):
        _roll_again(
            out, viewer, face, next(each for each in reversed(program.fields) if each.name == "faces")
        )
    for variable in program.variables:
        placed = variable.type.single == CARD and variable in out.provenance.placed
        if not placed and variable.seen_by == "everyone":
            continue
        with out.over(ir.builtin("range", out.layout.instances(variable)), passes=0) as owner:
            address = out.layout.address(variable, owner)
            if variable.type == CARDS:
                with out.over(ir.builtin("range", ir.element(ir.STATE, address)), passes=0) as index:
                    remap(address + 1 + index)
            elif placed:
                remap(address)
            if variable.seen_by != "everyone":
                holder = {
                    "game": ir.NONE,
                    "player": ir.binary("%", owner, out.layout.slots.players),
                    "card": kernel(attributes.card_holder, owner),
                }
                own, others = (not is_visible(variable.seen_by, 0, player) for player in (0, 1))
                with out.when(ir.choice(holder[variable.per].equals(viewer), own, others)):
                    _guess(out, variable, ir.element(ir.STATE, address))


def _roll_again(out: Builder, viewer: Value, face: GameVariable, faces: FixedField) -> None:
    """Each die that has been rolled, and that lies hidden from the viewer."""
    layout = out.layout
    first = dict(zip(faces.values, accumulate(map(len, faces.values.values()), initial=0), strict=False))
    table = layout.table([number for numbers in faces.values.values() for number in numbers])
    with out.over(kernel(primitives.each, kernel(all_cards)), passes=0) as die:
        held = ir.element(ir.STATE, layout.address(face, die))
        sides = out.let(layout.look_up(True, die, lambda kind: len(faces.values[kind])))
        is_rolled = ir.both(sides > 0, held.differs(ir.NONE))
        with out.when(ir.both(is_rolled, ir.negation(kernel(knowledge.sees_marks, viewer, die)))):
            side = layout.look_up(True, die, first.__getitem__) + kernel(rng.roll, ir.name("CHANCE"), sides)
            out.assign(held, ir.element(table, side))


def _guess(out: Builder, variable: GameVariable, held: Value) -> None:
    """Any value of its type. Whether it has been set at all is taken to be public."""
    counts = {"truth": 2, "player": out.layout.slots.players, "enum": len(variable.type.values)}
    low, stream = variable.min or 0, ir.name("CHANCE")
    count = counts.get(variable.type.kind) or (variable.max or 0) - low + 1
    with out.when(held.differs(ir.NONE)):
        if variable.type == CARD:
            out.assign(held, kernel(rng.roll_card, stream, kernel(all_cards)))
        else:
            out.assign(held, kernel(rng.roll, stream, count) + low)
