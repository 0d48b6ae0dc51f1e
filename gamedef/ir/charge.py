"""Charges steps, so that no script can hang the game.

In: a routine whose loops say how often they run. Out: one that pays for every call and every pass of a
loop, one step or more if the code is long. What is too short to add up to a hang is free.
"""

from __future__ import annotations

from gamedef.ir.instructions import Assign, Body, Guard, Loop, Routine, Run, parts
from gamedef.ir.values import THIS_LINE, Number, cell, kernel, walk
from gamedef.kernel.rules.lists import go_round, spend
from gamedef.source import limits

NODES_PER_STEP = 340
NODES_PER_INSTRUCTION = 6
FREE_PASSES_IN_OFFERS = 2048
"""The moves are worked out once for each decision, so more is free there."""


def charge_steps(routine: Routine) -> None:
    extra = _charge(routine, routine.body, 1) // NODES_PER_STEP
    if routine.cost == "always" or (routine.cost == "if long" and extra):
        routine.body.insert(0, Run(routine.span, kernel(spend, 1 + extra)))


def _charge(routine: Routine, body: Body, repeats: int) -> int:
    """Gives the size of the body. `repeats` is how often the loops over lists around it can run it."""
    total, free = 0, FREE_PASSES_IN_OFFERS if routine.offers_moves else limits.PLAYERS
    for instruction in body[:]:
        values, blocks = parts(instruction)
        if not isinstance(instruction, Guard):
            total += NODES_PER_INSTRUCTION + sum(1 for _ in walk(*values))
        if not isinstance(instruction, Loop) or instruction.passes == Number(False, (), 0):
            total += sum(_charge(routine, block, repeats) for block in blocks)
            continue
        inside = repeats
        if instruction.passes is not None:
            inside *= free + 1 if instruction.most is None else max(instruction.most, 1)
        size = _charge(routine, instruction.body, inside)
        total, price = total + size, 1 + size // NODES_PER_STEP
        if instruction.passes is not None:
            if inside > free or price > 1:
                body.insert(
                    body.index(instruction), Run(instruction.span, kernel(spend, instruction.passes * price))
                )
        elif instruction.most is not None:
            instruction.body.insert(0, Run(instruction.span, kernel(spend, price)))
        else:
            began = routine.fresh()
            body.insert(body.index(instruction), Assign(instruction.span, began, cell("STEPS")))
            instruction.body.insert(0, Run(instruction.span, kernel(go_round, price, began, THIS_LINE)))
    return total
