"""Plays random games to find what types can't: faults, dead ends and games that don't end.

Work is counted in steps, never in seconds, so a file gets the same verdict on every machine.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import ceil

from gamedef.bots.roster import bot_named
from gamedef.compiled.faults import PlayError
from gamedef.compiled.trials import TrialTable
from gamedef.definitions.model import Group
from gamedef.runtime.game import Game
from gamedef.source.diagnostics import Diagnostic, warning
from gamedef.source.nodes import counted, listed
from gamedef.source.shell import command_line, repeated

SEED = 1
FAILING_WORK = 2_000_000
"""Steps after which a fault has been met often enough to have a short example."""
CONVINCING = 3
"""How many games must all run too long before that is blamed on the rules."""
_STRATEGY_DECISIONS = 4
_ASKING_WHY = "when the player asked why a move was refused"
_WITH_TASTES = "with players who kept to their favourite moves"

Forced = list[tuple[Sequence[int], list[tuple[Group, int]]]]
"""For each family that is drawn: its positions, and the numbered groups to bring in."""


@dataclass(eq=False)
class Variant:
    """One table at which trials are played."""

    game: Game
    arguments: tuple[str, ...]
    """What `gamedef run` needs, to load the same game."""
    options: Mapping[str, str] = field(default_factory=dict)
    played: int = 0
    finished: int = 0
    overran: int = 0
    """Of the finished games, those that needed more than `max_decisions`."""

    @cached_property
    def table(self) -> TrialTable:
        return TrialTable(self.game.engine)

    @property
    def is_in_doubt(self) -> bool:
        """Whether no game has ended in time, and too few were played to say that none will."""
        return self.finished == self.overran and self.played < CONVINCING


@dataclass(frozen=True)
class _Failure:
    diagnostic: Diagnostic
    decisions: int
    variant: Variant
    command: str
    circumstance: str = ""
    """What to say where no command shows it again."""


class Trials:
    def __init__(self) -> None:
        self.games = self.work = 0
        self._faults: dict[object, _Failure] = {}
        self._endless: list[_Failure] = []
        self._long: dict[Variant, str] = {}

    @property
    def failed(self) -> bool:
        return bool(self._faults or self._endless)

    @property
    def hopeless(self) -> bool:
        """Whether more trials would only take long to fail in the same ways."""
        return (
            any(map(self._cannot_end, self._endless))
            or len(self._endless) > 2 * CONVINCING
            or (bool(self._faults) and self.work > FAILING_WORK)
        )

    def _cannot_end(self, failure: _Failure) -> bool:
        variant = failure.variant
        limit = variant.game.definition.max_decisions
        alike = sum(each.variant is variant and each.decisions > limit for each in self._endless)
        return not variant.finished and alike >= CONVINCING

    def play(self, variant: Variant, forced: Forced) -> None:
        """The variant's next game, with as many of `forced` in it as fit. Its moves are the `random` bot's."""
        index, limit = variant.played, variant.game.definition.max_decisions
        picks, names = _picks(variant.game, forced, index)
        trial = variant.table.play(picks, SEED, index)
        variant.played += 1
        self.games += 1
        self.work += trial.work
        if trial.finished:
            variant.finished += 1
            if trial.decisions > limit:
                variant.overran += 1
                self._long[variant] = self._long.get(variant) or _command(variant, names, index)
        elif not trial.fault:
            self._gave_up(variant, trial.decisions, _command(variant, names, index))
        elif trial.decisions <= limit:  # past that, no real game goes
            command = "" if trial.asked_why else _command(variant, names, index)
            self._keep(variant, trial.fault, trial.decisions, command, _ASKING_WHY)

    def pursue(self, variant: Variant, forced: Forced) -> None:
        """A game whose players keep to a taste of their own. If it doesn't end, that is their doing."""
        self.games += 1
        trial = variant.table.play(_picks(variant.game, forced, self.games)[0], SEED, self.games, self.games)
        self.work += trial.work
        if trial.fault:
            self._keep(variant, trial.fault, trial.decisions, "", _WITH_TASTES)

    def try_strategy(self, game: Game, variant: Variant, name: str) -> None:
        """Only a game's opening, where piles are empty: a strategy is slow on the interpreter."""
        bot, state = bot_named(game, name), game.start(SEED)
        try:
            while (seat := state.to_move) and len(state.history) < _STRATEGY_DECISIONS:
                state.apply(bot.choose(state.view(seat)))
        except PlayError as error:
            self._keep(variant, error.diagnostics[0], len(state.history), _command(variant, (), 0, name))

    def _keep(
        self, variant: Variant, found: Diagnostic, decisions: int, command: str, circumstance: str = ""
    ) -> None:
        """Of each fault, the best example: one that a command shows again, and then the shortest."""
        # Where in an endless loop the steps run out is chance, so its place tells nothing apart.
        key = found.code if found.code == "endless-loop" else (found.code, found.span)
        known = self._faults.get(key)
        if known is None or (not command, decisions) < (not known.command, known.decisions):
            self._faults[key] = _Failure(found, decisions, variant, command, circumstance)

    def _gave_up(self, variant: Variant, decisions: int, command: str) -> None:
        definition, names = variant.game.definition, sorted(variant.table.recent_moves())
        hint = "Make sure that play always moves towards what ends the game."
        if names:
            hint = f"By then the only moves being made were {listed(names, 'and')}. {hint}"
        message = f"A trial game had not ended after {decisions:,} decisions."
        first_line = definition.flow.at(0, len(definition.flow.value.split("\n")[0]))
        found = warning("endless-game", message, first_line, hint)
        self._endless.append(_Failure(found, decisions, variant, command))

    def diagnostics(self) -> list[Diagnostic]:
        found = [_with_command(failure) for failure in self._faults.values()]
        if self._endless:
            certain = list(filter(self._cannot_end, self._endless))
            failure = (certain or self._endless)[0]
            hint = f"{failure.diagnostic.hint}\nTo see it: {failure.command}"
            found.append(replace(failure.diagnostic, hint=hint, severity="error" if certain else "warning"))
        for variant, command in self._long.items():
            if variant.overran == variant.played >= CONVINCING and not found:
                definition = variant.game.definition
                limit = f"the limit of {definition.max_decisions:,} decisions"
                message = f"With {definition.players} players, every trial game ran past {limit}."
                hint = f"They do end. Raise `max_decisions`, or shorten the game.\nTo see one: {command}"
                found.append(warning("long-game", message, definition.span, hint))
        return found


def _with_command(failure: _Failure) -> Diagnostic:
    count = failure.decisions
    when = "before the first decision" if count == 0 else f"after {counted(count, 'decision')}"
    story = f"The shortest trial game that fails does so {when}:\n{failure.command}"
    if not failure.command:
        story = f"In a trial game it failed {when}, {failure.circumstance}."
    return replace(failure.diagnostic, hint=f"{failure.diagnostic.hint}\n{story}")


def rounds_needed(forced: Forced) -> int:
    """How many games it takes to bring every one of these groups into play."""
    return max((ceil(len(groups) / len(positions)) for positions, groups in forced), default=1) or 1


def forcing(game: Game, groups: Set[Group]) -> Forced:
    """What it takes to bring these groups into play, rather than wait for them to be drawn."""
    return [
        (info.positions, [(g, n) for g, n in zip(family.pool, info.pool, strict=True) if g in groups])
        for family, info in zip(game.definition.families, game.manifest.families, strict=True)
        if info.is_drawn and info.positions
    ]


def _picks(game: Game, forced: Forced, index: int) -> tuple[list[int], list[str]]:
    """The groups take turns, and change seats. Gives the kernel's picks, and the same as `--pick` has them."""
    picks, names = [-1] * len(game.manifest.positions), list[str]()
    for number, (positions, groups) in enumerate(forced):
        room = len(positions)
        # Once all have played, every third game leaves room for the groups that they must get along with.
        alone = index % 3 == 2 and index * room >= len(groups)
        count = min(1 if alone else room, len(groups))
        first = index // 3 if alone else index * count
        chosen: list[tuple[Group | None, int]] = [groups[(first + n) % len(groups)] for n in range(count)]
        # `--pick` can leave a place to chance only in the first family.
        if chosen and number == 0:
            chosen[:0] = [(None, -1)] * ((index // 3 if alone else index) % (room - count + 1))
        for position, (group, pick) in enumerate(chosen, positions[0]):
            picks[position] = pick
            names.append(group.name if group else "")
    return picks, names


def _command(variant: Variant, names: Sequence[str], index: int, bot: str = "random") -> str:
    words = ["gamedef", "run", *variant.arguments, "--players", str(variant.game.players)]
    words += repeated("--set", variant.options)
    words += ["--pick", ",".join(names)] if names else []
    return command_line(*words, "--headless", "--seats", bot, "--seed", str(SEED), "--index", str(index))
