"""Plays a game at one setting of its numbers, for just as long as the figures need."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial, reduce
from operator import add
from threading import Event

from gamedef.batches.runner import run_batches
from gamedef.compiled.learning import learn, with_networks_of
from gamedef.compiled.totals import Totals
from gamedef.definitions.assembly.seating import with_table
from gamedef.definitions.model import Definition
from gamedef.pipeline import build
from gamedef.playtest.running.game_measures import measured
from gamedef.playtest.running.matches import Lineup
from gamedef.playtest.running.opponents import ALWAYS, is_divided
from gamedef.playtest.running.trainings import FEWEST_TRAININGS, USUAL_TRAININGS
from gamedef.runtime.game import Game
from gamedef.source.diagnostics import GameError, UsageError
from gamedef.tuning.edits import edited
from gamedef.tuning.goals import SURE, Figure, Goal, figures_of, read_goals
from gamedef.tuning.numbers import Number
from gamedef.tuning.search import Result, Setting

FIRST_GAMES = 480
MOST_GAMES = 200_000
MORE_UNFINISHED = 0.01
"""A setting is ruled out if it leaves this much more of the games unfinished."""
_MEASURES = ("unfinished", "turns", "won", "seat_wins", "side_wins", "side_even", "group_wins")
MOST_TRAININGS = 16
"""Of a confirmation. The first are those of a playtest."""
_SEARCH_TRAININGS = (MOST_TRAININGS,)
"""Kept apart, so that a confirmation's are fresh."""


@dataclass(frozen=True)
class _Bots:
    lineups: Sequence[Lineup]
    teachers: Sequence[Game]
    """For each table, the game whose networks play there."""
    setting: Setting
    """That of those games."""
    trainings: tuple[int, ...]


@dataclass
class _Tally:
    """Of one setting, by table and then by training."""

    totals: list[dict[int, Totals]]
    games: int = 0


@dataclass
class Tables:
    """A game at each size of table that it is tuned for."""

    lineups: Sequence[Lineup]
    numbers: Sequence[Number]
    goals: Sequence[Goal]
    groups: Collection[str]
    seeds: random.Random
    """Every batch has a new one, so that no game is played twice."""
    most_games: int
    jobs: int
    cluster: str | None
    progress: Callable[[str], None]
    _trained_bots: list[_Bots] = field(default_factory=list)
    _before: Result | None = None

    @property
    def learns(self) -> bool:
        return any(plan.training for plan in self.lineups[0].plans())

    def as_it_stands(self) -> Result:
        """A fault is raised here. At any other setting it only rules that setting out."""
        setting, ready = tuple(number.value for number in self.numbers), self.lineups[0].trainings
        self._before = self._confirmed(setting, self.lineups, max(ready, FEWEST_TRAININGS))
        return self._before

    def confirm(self, setting: Setting) -> Result:
        return self._tried(setting, self._confirmed)

    def glance(self, setting: Setting) -> Result:
        return self._tried(setting, self._glanced)

    def _tried(self, setting: Setting, play: Callable[[Setting, Sequence[Lineup]], Result]) -> Result:
        assert self._before
        try:
            result = play(setting, [self._at(setting, lineup) for lineup in self.lineups])
        except GameError as error:
            return Result(setting, (), problem=error.diagnostics[0].message)
        if result.unfinished > self._before.unfinished + MORE_UNFINISHED:
            return Result(
                setting, (), result.games, problem=f"{result.unfinished:.0%} of games never finish."
            )
        if lost := set(map(_subject, self._before.figures)) ^ set(map(_subject, result.figures)):
            return Result(setting, (), result.games, problem=f"{min(lost)[0]} can't be compared.")
        return result

    def _at(self, setting: Setting, lineup: Lineup) -> Lineup:
        changes = [(n, value) for n, value in zip(self.numbers, setting, strict=True) if value != n.value]
        definition = lineup.game.definition
        if edits := [number.edit(value) for number, value in changes if not number.option]:
            definition = edited(definition, edits)
        definition = _with_options(definition, {n.option: value for n, value in changes if n.option})
        return replace(lineup, game=build(definition, lineup.game.backend))

    def _glanced(self, setting: Setting, lineups: Sequence[Lineup]) -> Result:
        """With the networks of the nearest setting that has any which fit."""

        def distance(bots: _Bots) -> float:
            pairs = zip(self.numbers, setting, bots.setting, strict=True)
            return sum(abs(one - other) / (number.high - number.low + 1) for number, one, other in pairs)

        games = [lineup.game for lineup in lineups]
        fitting = (
            b for b in sorted(self._trained_bots, key=distance) if all(map(_taught, games, b.teachers))
        )
        bots = replace(
            next(fitting, None) or self._trained(setting, lineups, _SEARCH_TRAININGS), lineups=lineups
        )
        return self._measured(
            setting, bots, lambda figure, off: max(figure.room / 3, off / 6), self.most_games
        )

    def _confirmed(
        self, setting: Setting, lineups: Sequence[Lineup], count: int = FEWEST_TRAININGS
    ) -> Result:
        """While it is in doubt, the games and the `count` of trainings double.

        The fewest trainings agree too often by luck, so they can only rule a setting out.
        """
        bots, tally = self._trained(setting, lineups, tuple(range(count))), _Tally([{} for _ in lineups])
        fewest = USUAL_TRAININGS if self.learns else 0
        most = self.most_games if count >= fewest else math.ceil(self.most_games * count / fewest)
        result = self._measured(
            setting, bots, lambda f, off: min(max(f.room, off) / 6, f.room / 3), most, tally
        )
        allowance = 0.5 if self.learns else 0
        has_hope = all(f.outside <= SURE * f.noise + allowance * f.room for f in result.figures)
        while has_hope and (count < fewest or not result.met) and count < MOST_TRAININGS:
            more = range(count, min(2 * count, MOST_TRAININGS))
            if not (games := min(math.ceil(tally.games * len(more) / count), self.most_games - tally.games)):
                break
            self._play(self._trained(setting, lineups, tuple(more)), games, tally)
            count, result = more.stop, self._result(setting, bots, tally)
            has_hope = all(figure.outside < 0 for figure in result.figures)
        return result

    def _trained(self, setting: Setting, lineups: Sequence[Lineup], trainings: tuple[int, ...]) -> _Bots:
        bots = _Bots(lineups, [lineup.game for lineup in lineups], setting, trainings)
        if not self.learns:
            return replace(bots, trainings=(0,))
        if self.cluster is None:  # whose workers train for themselves
            plans = [(each.game, plan) for each in lineups for n in trainings for plan in each.plans(n)]
            wanted = [(game.engine, plan.training) for game, plan in plans if plan.training]
            learn(wanted, self.jobs, lambda done: self.progress(f"learning, {done:.0%}"))
        self._trained_bots.append(bots)
        return bots

    def _measured(
        self,
        setting: Setting,
        bots: _Bots,
        precision: Callable[[Figure, float], float],
        most_games: int,
        tally: _Tally | None = None,
    ) -> Result:
        """`precision` gives the error that a figure may have, given how far off the setting is in its units."""
        tally, wanted = tally or _Tally([{} for _ in bots.lineups]), FIRST_GAMES
        while True:
            self._play(bots, min(wanted, most_games) - tally.games, tally)
            result = self._result(setting, bots, tally)
            off = max((abs(figure.miss) - 1 for figure in result.figures), default=0)
            short = max((f.noise / precision(f, off * f.room) for f in result.figures), default=0)
            is_broken = self._before and result.unfinished > self._before.unfinished + 10 * MORE_UNFINISHED
            if short <= 1 or tally.games >= most_games or is_broken:
                return result
            wanted = math.ceil(tally.games * min(1.05 * short**2, 8))

    def _play(self, bots: _Bots, games: int, tally: _Tally) -> None:
        run = run_batches(
            partial(_count, bots, self.seeds.randrange(2**62)),
            lambda one, other: {key: one[key] + other[key] for key in one},
            games,
            jobs=self.jobs,
            cluster=self.cluster,
            progress=lambda played, _: self.progress(f"{tally.games + played:,} games"),
        )
        if run.stopped_by == "interrupt":
            raise KeyboardInterrupt
        tally.games += games
        for (table, training), totals in run.result.items():
            tally.totals[table][training] = tally.totals[table].get(training, Totals()) + totals

    def _result(self, setting: Setting, bots: _Bots, tally: _Tally) -> Result:
        figures: list[Figure] = []
        seats: list[Figure] = []
        unfinished = 0.0
        for lineup, by_training in zip(self.lineups, tally.totals, strict=True):
            totals = reduce(add, by_training.values())
            unfinished = max(unfinished, totals.of("unfinished").average().mean)
            own = list(figures_of(self.goals, lineup.game, self.groups, list(by_training.values())))
            if self._before is None:
                _check_measurable(self.goals, lineup.game, own, totals)
            figures += own
            if is_divided(lineup.game.manifest, totals) and not lineup.game.manifest.sides:
                seats += figures_of(read_goals(["seats"]), lineup.game, (), list(by_training.values()))
        trained_at, trainings = (bots.setting, len(tally.totals[0])) if self.learns else (None, 0)
        return Result(
            setting, tuple(figures), tally.games, trained_at, trainings, unfinished, seats=tuple(seats)
        )


def _subject(figure: Figure) -> tuple[str, str, int]:
    return figure.name, figure.goal, figure.players


def _check_measurable(goals: Sequence[Goal], game: Game, figures: Sequence[Figure], totals: Totals) -> None:
    if not totals.of("seat_wins", 0).games:
        hint = "Mend that first: `gamedef validate` says more."
        raise UsageError(f"No game of {game.title} finishes as it stands, so nothing can be measured.", hint)
    for goal in goals:
        names = [figure.name for figure in figures if figure.goal == goal.text]
        if not names:
            raise UsageError(
                f"No game of {game.title} gave a figure for `{goal.text}`.", "Choose another goal."
            )
        # Where players are together but can lose, their groups can still be compared.
        compares = goal.kind in ("fair", "seats") and ("Seat 1" in names or not game.manifest.has_wins)
        if compares and not is_divided(game.manifest, totals) and totals.of("seat_wins", 0).games >= ALWAYS:
            raise UsageError(
                f"`{goal.text}` compares the players, but no game of {game.title} had both a winner and a loser.",
                "For solo and co-op games, use --goal win=40% or --goal turns=20..30.",
            )


def _with_options(definition: Definition, options: dict[str, int]) -> Definition:
    """Texts keep the old values: nobody reads them here, and new ones would mean compiling again."""
    new = with_table(definition, options=options)
    modules = (
        replace(old, options=now.options) for old, now in zip(definition.modules, new.modules, strict=True)
    )
    return replace(definition, modules=tuple(modules), bundle=new.bundle)


@lru_cache(maxsize=16)
def _taught(game: Game, teacher: Game) -> Game | None:
    """Made where the games are played, as only bundles travel to a cluster."""
    if game is teacher:
        return game
    engine = with_networks_of(game.engine, teacher.engine)
    return Game(game.definition, engine, lambda: game) if engine else None


def _count(bots: _Bots, seed: int, games: range, stop: Event) -> dict[tuple[int, int], Totals]:
    found = {}
    for table, (lineup, teacher) in enumerate(zip(bots.lineups, bots.teachers, strict=True)):
        game = _taught(lineup.game, teacher) or lineup.game
        lineup = replace(lineup, game=game, trainings=len(bots.trainings))
        shares = lineup.shared_out(games)
        for turn, training in enumerate(bots.trainings):
            records = (
                list(lineup.matches(seed, stop, training).records(shares[turn])) if turn in shares else []
            )
            columns, counts = measured(lineup, records)
            sums = {key: column.sums() for key, column in columns.items() if key[0] in _MEASURES}
            found[table, training] = Totals(
                sums, Counter({k: n for k, n in counts.items() if k[0] == "winners"})
            )
    return found
