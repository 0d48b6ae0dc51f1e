"""The passes from a checked program to code.

In: a `Program`. Out: its `Manifest`, and `Code`: source in the subset, with the constants that it and the
kernel need. No text from a file is in the code.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from gamedef.backends.machine import Code
from gamedef.compiled.manifest import Manifest
from gamedef.ir.charge import charge_steps
from gamedef.ir.instructions import Routine, too_complex
from gamedef.ir.printer import Listing, print_routine
from gamedef.ir.resume import make_resumable
from gamedef.language.analysis.announcements import modified_announcements, silent_announcements
from gamedef.language.typed.program import Program
from gamedef.lowering.builder import Unit
from gamedef.lowering.describing.describe import describe
from gamedef.lowering.describing.features import feature_tables
from gamedef.lowering.inline import inline
from gamedef.lowering.routines.represent import represent
from gamedef.source.diagnostics import GameError, mistake

MAX_LINES = 80_000
MAX_STATE = 2_000_000
RECURSION_ROOM = 20_000
"""Cells of the stack, at most, for the lists of scripts that call each other."""


def passes(program: Program) -> Iterator[tuple[str, Program | Unit]]:
    """Runs them in order, giving the name of each stage with the game as it then is."""
    modified = modified_announcements(program)
    inline(program)
    if silent := {each: None for each in silent_announcements(program) if each.span not in modified}:
        raise GameError(*silent)
    yield "inlined", program
    unit = represent(program)
    yield "ir", unit
    for routine in unit.routines.values():
        charge_steps(routine)
    yield "charged", unit
    for routine in unit.routines.values():
        make_resumable(routine, unit.layout.slots.words)
    yield "lowered", unit


def lower(program: Program) -> tuple[Manifest, Code]:
    try:
        *_, (_, unit) = passes(program)
        assert isinstance(unit, Unit)
        listing = print_unit(unit)
    except RecursionError:
        raise too_complex("The rules are nested too deeply to compile.", program.definition.span) from None
    layout, recursive = unit.layout, bool(program.effects.recursive)
    chain = _longest_chain(unit.routines.values())
    # Questions run on top of a paused game, and so may need as much again.
    limit = 2 * chain + (min(50 * chain, RECURSION_ROOM) if recursive else 0)
    layout.finish(limit, chain if recursive else 1, len(unit.scripts))
    code = Code(
        "\n".join(text for text, _ in listing),
        layout.constants | feature_tables(layout),
        tuple(layout.set_tables),
        layout.regions,
        tuple(routine.name for routine in unit.routines.values() if routine.offers_moves),
    )
    if code.number("STATE_SIZE") > MAX_STATE:
        raise too_complex("One game's state would be too large.", program.definition.span)
    return describe(unit, listing), code


def print_unit(unit: Unit) -> Listing:
    listing: Listing = []
    for routine in unit.routines.values():
        print_routine(routine, listing)
        if len(listing) > MAX_LINES:
            message, hint = "The game and its packs are too large to compile.", "Play with fewer packs."
            raise mistake("too-complex", message, unit.program.definition.span, hint)
    return listing


def _longest_chain(all_routines: Iterable[Routine]) -> int:
    """The most stack that a chain of calls needs, going round no loop."""
    routines = {routine.name: routine for routine in all_routines}
    need: dict[str, int] = {}
    for root in routines:
        path = [(root, iter(sorted(routines[root].calls)))]
        need.setdefault(root, 0)
        while path:
            name, callees = path[-1]
            if (callee := next((each for each in callees if each not in need), None)) is not None:
                need[callee] = 0
                path.append((callee, iter(sorted(routines[callee].calls))))
            else:
                path.pop()
                need[name] = routines[name].frame + max(
                    (need[each] for each in routines[name].calls), default=0
                )
    return max(need.values())
