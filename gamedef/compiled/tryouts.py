"""Plays the games of `run --try` inside the kernel, and reads what it saw of the card."""

from __future__ import annotations

from collections.abc import Sequence, Set
from dataclasses import dataclass
from enum import IntEnum

from gamedef.backends.machine import Build
from gamedef.compiled.engine import Engine
from gamedef.compiled.faults import PlayError, explain
from gamedef.compiled.manifest import ChoiceInfo, Manifest
from gamedef.definitions.types import CARD
from gamedef.kernel.matches import tryouts as kernel
from gamedef.kernel.subset.primitives import Fault

TRYOUTS = Build(("play_tryout", "work_done"), track=False, watch=True, quick=True)
MOST_DECISIONS = 10_000
_PLAYING = ("play", "cast", "summon")


class Nearness(IntEnum):
    """How near a player comes to playing a card, as the kernel explains."""

    SEEN = kernel.NEAR_SEEN
    TURNS_UP = kernel.NEAR_TURNS_UP
    HELD = kernel.NEAR_HELD
    TAKEN = kernel.NEAR_TAKEN
    SPENT = kernel.NEAR_SPENT
    HAS_ACTED = kernel.NEAR_HAS_ACTED
    SET_OFF = kernel.NEAR_SET_OFF
    USED = kernel.NEAR_USED
    PLAYED = kernel.NEAR_PLAYED


@dataclass(frozen=True)
class Sighting:
    """A decision in one of the games."""

    nearness: Nearness
    game: int
    decision: int
    player: int
    move: int
    choice: int | None
    """That of the move, if it names the card."""
    is_picky: bool
    """Whether that choice takes only some cards."""
    runs: bool
    """Whether the card's own rules do."""
    moves: bool
    tells: bool
    """Whether they change the game or, if it is only held, whether it counts in the score."""
    has_options: bool
    is_for_a_person: bool


class Tryouts:
    def __init__(self, engine: Engine, is_native: bool, picks: Sequence[int], seed: int) -> None:
        self._manifest = manifest = engine.manifest
        self._machine = machine = engine.native(TRYOUTS) if is_native else engine.interpreter
        self._state, self._tryout = machine.state(), machine.record(kernel.Tryout)
        self._table = kernel.TryoutTable(
            self._tryout,
            machine.array(kernel.Sighting, len(manifest.choices) + max(Nearness) + 1),
            machine.copy(list(picks)),
            machine.buffer(MOST_DECISIONS),
            machine.state(),
            machine.state(),
        )
        self.games = 0
        self.fault: PlayError | None = None
        """The first that cut a game short."""
        self._tryout.seed = seed
        for number, kind in enumerate(manifest.kinds):
            price = sum(each for name in manifest.price if isinstance(each := kind.fields.get(name), int))
            self._tryout.price_of[number] = min(max(price, 0), 1000)
        for number, zone in enumerate(manifest.zones):
            self._tryout.is_hand[number] = zone.owner is not None and zone.seen_by != "everyone"
        for number, choice in enumerate(manifest.choices):
            self._tryout.is_cards_choice[number] = _is_in_a_script(manifest, choice)

    def look_for(self, kinds: Set[int], makers: Set[int], has_rules: bool, players: Set[int]) -> None:
        """The card is wanted in the seats of these `players`."""
        self._tryout.has_rules, self._tryout.people = has_rules, sum(1 << player for player in players)
        for kind in (*makers, *kinds):
            self._tryout.part_of[kind] = kernel.IS_TRIED if kind in kinds else kernel.IS_MAKER

    @property
    def work(self) -> int:
        """In steps."""
        return self._tryout.work

    def play(self, most_decisions: int) -> None:
        """The next game."""
        self._play(self.games, most_decisions)
        self.games += 1

    def moves_of(self, game: int, most_decisions: int) -> list[int]:
        """By their numbers."""
        self._table.moves[:] = [-1] * MOST_DECISIONS
        self._play(game, most_decisions)
        return [move for move in self._table.moves[:] if move >= 0]

    def _play(self, game: int, most_decisions: int) -> None:
        machine, state = self._machine, self._state
        try:
            machine.listen([], "play_tryout", state, self._table, game, min(most_decisions, MOST_DECISIONS))
        except Fault as fault:
            self._tryout.work += machine.call("work_done", state)
            self.fault = self.fault or explain(self._manifest, fault, state, 0, 0)

    def sightings(self) -> list[Sighting]:
        """The best at each choice, and at each nearness at which no move names the card."""
        choices = len(self._manifest.choices)
        marks = kernel.IT_RUNS, kernel.IT_MOVES, kernel.IT_TELLS, kernel.IT_HAS_OPTIONS, kernel.FOR_A_PERSON
        return [
            Sighting(
                Nearness(each.nearness),
                each.game,
                each.decision,
                each.player,
                each.move,
                number if number < choices else None,
                number < choices and bool(self._tryout.is_picky[number]),
                *(bool(each.marks & mark) for mark in marks),
            )
            for number, each in enumerate(self._table.sightings)
            if each.merit
        ]

    def usual_way(self) -> tuple[int, int | None]:
        """How near any card comes to being played, and the first choice at which one does.

        Actions go before other choices, and one with a name such as `play` before the rest.
        An action for cards that has yet to be offered may be for playing them.
        """
        ways = [
            (
                nearest or choice.is_action * Nearness.PLAYED,
                choice.is_action,
                choice.name in _PLAYING,
                -number,
            )
            for number, choice in enumerate(self._manifest.choices)
            for nearest in [self._tryout.nearest_any[number]]
            if any(param.type == CARD for param in choice.params)
        ]
        nearness, _, _, choice = max(ways, default=(0, False, False, 0))
        return nearness, -choice if nearness else None


def _is_in_a_script(manifest: Manifest, choice: ChoiceInfo) -> bool:
    file, start, _ = choice.place
    places = (each.place for each in manifest.scripts if each.role in ("script", "ability"))
    return not choice.is_action and any(file == f and first <= start < end for f, first, end in places)
