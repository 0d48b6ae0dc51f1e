"""What a learner is told of a seat's view, for learners that live outside the kernel."""

from __future__ import annotations

from gamedef.compiled.engine import Engine
from gamedef.compiled.world import World
from gamedef.kernel.learning.network import FEATURE_ROWS as FEATURE_ROWS
from gamedef.kernel.learning.scratch import Scratch
from gamedef.kernel.learning.tape import WHOLE
from gamedef.kernel.subset import constants as k

NO_DECISION = -2


class FeatureReader:
    """It keeps its working memory from one view to the next, so it serves one game's worlds on one thread."""

    def __init__(self, engine: Engine) -> None:
        self._machine = engine.interpreter
        self._scratch = self._machine.record(Scratch)

    def rows(self, world: World, player: int, is_deciding: bool) -> list[tuple[int, float]]:
        """The row of each feature of the player's view, and its amount. One may come several times."""
        machine, tape = self._machine, self._scratch.tape
        cells = machine.copy(world.cells)
        cells[k.WHO] = player
        if not is_deciding:
            cells[k.POINT], cells[k.MOST_LEFT] = NO_DECISION, 0
            cells[machine.number("ROWS") + k.ROW_CHOICE] = 0
        machine.call("wipe_tape", tape)
        machine.call("describe_view", cells, self._scratch)
        machine.call("describe_quantities", cells, self._scratch)
        return [
            (tape.features[at] % FEATURE_ROWS, tape.amounts[at] / WHOLE) for at in range(tape.feature_count)
        ]
