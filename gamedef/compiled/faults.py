"""Turns a fault in a running game into a diagnostic that points at the YAML."""

from __future__ import annotations

from gamedef.backends.machine import Cells
from gamedef.compiled.manifest import Manifest
from gamedef.definitions.types import MAX_NUMBER
from gamedef.kernel.subset import constants as k
from gamedef.kernel.subset.primitives import Fault
from gamedef.source import limits
from gamedef.source.diagnostics import Diagnostic, GameError

_FAULTS = {
    k.INTERNAL: (
        "internal",
        "gamedef went wrong here.",
        "The mistake is not in your file. Please report it.",
    ),
    k.NO_VALUE: (
        "no-value",
        "This is `none` here, but a value is needed.",
        "An empty pile has no top card, and an optional field may be unset. Test for it first with `if`.",
    ),
    k.DIVISION_BY_ZERO: ("division-by-zero", "This divides by zero.", "Test the divisor first with `if`."),
    k.TOO_LARGE: (
        "number-range",
        "This number has grown too large.",
        f"Numbers stay within ±{MAX_NUMBER:,}.",
    ),
    k.OUT_OF_RANGE: (
        "number-range",
        "This variable is set outside its `min` and `max`.",
        "Widen the range, or limit the value with `min(...)` and `max(...)`.",
    ),
    k.LIST_TOO_LONG: ("list-too-long", "This list has grown too long.", "Count or total the items instead."),
    k.TOO_MANY_STEPS: (
        "endless-loop",
        f"The rules take more than {k.STEPS_PER_DECISION:,} steps here without anyone getting to decide.",
        "Make sure that every loop comes to an end, and that every turn asks for a move or changes something. "
        f"A pass of a loop takes a step, and a `say`, `show` or `shuffle` takes {limits.STEPS_PER_EVENT}.",
    ),
    k.TOO_DEEP: ("endless-calls", "", "Give one of them a condition that stops the chain."),
    k.NO_MOVE: (
        "no-legal-move",
        "The player must act here, but has no legal move.",
        "Add an action that is always allowed, write `may act`, or say what happens with `act ... else:`.",
    ),
    k.TOO_MANY_MOVES: (
        "too-many-moves",
        "This offers too many different moves.",
        "Ask for one thing at a time, with `choose`.",
    ),
    k.NO_SUCH_SEAT: ("no-such-seat", "Nobody has this seat.", "Seats run from 1 to `count(players)`."),
    k.NO_SUCH_MEMBER: (
        "no-such-member",
        "The family has no member with this number.",
        "A family is numbered from 1 to its `count`.",
    ),
    k.TOO_MANY_SUBSETS: (
        "too-many-subsets",
        f"These cards have more than {k.MAX_SUBSETS:,} such subsets.",
        "Give a size, as in `subsets(hand, 3..4)`, or first leave out the cards that can't be in one.",
    ),
    k.NO_SUPPLY: (
        "no-supply",
        "Too few of these cards are out of play.",
        "Raise their `copies`, or deal them first. To take as many as there are, add `from out_of_play`.",
    ),
    k.TOO_MANY_COPIES: (
        "no-supply",
        "Too many copies are in play at once.",
        "Give the zones where used cards end up `holds_tokens: false`, or raise the game's `max_copies`.",
    ),
    k.TOO_MANY_EFFECTS: (
        "too-many-effects",
        "Too many effects are lasting at once.",
        "Give them an end, as with `until end of turn:`, or count them in a variable that one ability reads.",
    ),
    k.SCORE_RANGE: ("number-range", "This score is too large.", f"Scores stay within ±{k.MAX_SCORE:,}."),
}


class PlayError(GameError):
    """The rules broke down in play. Game `index` of `seed` shows it again."""

    def __init__(self, diagnostic: Diagnostic, seed: int = 0, index: int = 0, decisions: int = 0) -> None:
        super().__init__(diagnostic)
        self.args = (diagnostic, seed, index, decisions)
        self.seed, self.index, self.decisions = seed, index, decisions


def explain(manifest: Manifest, fault: Fault, cells: Cells, seed: int, index: int) -> PlayError:
    code, message, hint = _FAULTS[fault.code]
    line = cells[k.LONG_LOOP] if fault.code == k.TOO_MANY_STEPS and cells[k.LONG_LOOP] else fault.line
    place = manifest.lines[line - 1] if line else None
    span = manifest.span(place or manifest.place)
    if fault.code == k.TOO_MANY_STEPS and cells[k.STEPS_SPENT] >= k.STEPS_PER_GAME:
        message = f"The rules have taken more than {k.STEPS_PER_GAME:,} steps, the limit for a whole game."
        hint = "Make sure that the game comes to an end, or have its loops do less between decisions."
    elif fault.code == k.TOO_MANY_STEPS and cells[k.DEPTH]:
        script = manifest.scripts[cells[manifest.offsets["CALLED"][0] + cells[k.DEPTH] - 1]]
        if (script.name, script.role) == ("choose", "wiring"):
            code, span = "partial-choice", manifest.span(script.place)
            message = (
                f"It takes more than {k.STEPS_PER_DECISION:,} steps to find the picks that can be completed."
            )
            hint = "Test the whole set: `choose NAME in subsets(CARDS, SIZE) where TEST:`."
    elif fault.code == k.NO_VALUE and span.source.endswith(".owner"):
        hint = (
            "A card's owner is the player whose group it is of. Tokens have owners too, once a zone of the game "
            "has `holds_tokens: false`. Otherwise test for it with `if`, or use `holder`."
        )
    elif fault.code == k.TOO_DEEP:
        called, depth = manifest.offsets["CALLED"][0], cells[k.DEPTH]
        chain = (manifest.scripts[number] for number in set(cells[called + depth // 2 : called + depth]))
        written = [each for each in chain if each.role != "wiring"]
        loop = [each for each in written if each.role == "ability"] or written
        names = " and ".join(sorted({f"`{each.name}`" for each in loop})) or "This"
        if len(loop) > 1:
            message = f"{names} set each other off without end."
        else:
            message, hint = f"{names} calls itself without end.", "Give it a case in which it stops."
        spans = (manifest.span(each.place) for each in loop)
        span = min(spans, key=lambda at: (at.file.path, at.start), default=span)
    return PlayError(Diagnostic(code, message, span, hint), seed, index, cells[k.DECISIONS])
