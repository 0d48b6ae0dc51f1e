"""Plays a game at one setting of its numbers, for just as long as the figures need."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial, reduce
from operator import add
from threading import Event

from gamedef.batches.runner import run_batches
from gamedef.compiled.learning import Training, learn, with_networks_of
from gamedef.compiled.totals import Totals
from gamedef.definitions.assembly.seating import with_table
from gamedef.definitions.model import Definition
from gamedef.pipeline import build
from gamedef.playtest.running.game_measures import measured
from gamedef.playtest.running.matches import Lineup
from gamedef.playtest.running.opponents import ALWAYS, is_divided
from gamedef.playtest.running.trainings import FEWEST_TRAININGS, cast, entered, learners_at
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
"""The most that one confirmation rests on, not counting restarts."""
_SEARCH_TRAINING = 99
_CONFIRMING = 100
"""A change is confirmed by trainings from this one on, which neither the search nor a later playtest uses."""
_Trainings = tuple[Training, ...]
"""One for each learner at a table."""


@dataclass(frozen=True)
class _Bots:
    lineups: Sequence[Lineup]
    teachers: Sequence[Game]
    """For each table, the game whose networks play there."""
    setting: Setting
    """The one at which those networks were trained."""


@dataclass
class _Tally:
    """The games played at one setting, by table and then by training."""

    totals: list[dict[_Trainings, Totals]]
    witnesses: list[dict[_Trainings, Totals]]
    games: int = 0

    @classmethod
    def of(cls, lineups: Sequence[Lineup]) -> _Tally:
        return cls([{} for _ in lineups], [{} for _ in lineups])


@dataclass
class Tables:
    """A game at each size of table that it is tuned for."""

    lineups: Sequence[Lineup]
    numbers: Sequence[Number]
    goals: Sequence[Goal]
    groups: Collection[str]
    seed: int
    most_games: int
    jobs: int
    cluster: str | None
    progress: Callable[[str], None]
    _trained_bots: list[_Bots] = field(default_factory=list)
    _before: Result | None = None

    @cached_property
    def seeds(self) -> random.Random:
        """Every batch has a new one, so that no game is played twice."""
        return random.Random(self.seed)

    @property
    def learns(self) -> bool:
        return any(plan.training for plan in self.lineups[0].plans())

    def as_it_stands(self) -> Result:
        """A fault is raised here. At any other setting it only rules that setting out."""
        setting = tuple(number.value for number in self.numbers)
        self._trained_bots.append(bots := _Bots(self.lineups, [each.game for each in self.lineups], setting))
        self._before = self._settled(bots, max(self.lineups[0].entrants, FEWEST_TRAININGS))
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
        usual = self._before.unfinished
        noise = math.sqrt(usual * (1 - usual) * (1 / result.games + 1 / self._before.games))
        if result.unfinished > usual + MORE_UNFINISHED + SURE * noise:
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
        """A rough measure, with networks borrowed from the nearest setting that has any which fit."""

        def distance(bots: _Bots) -> float:
            pairs = zip(self.numbers, setting, bots.setting, strict=True)
            return sum(abs(one - other) / (number.high - number.low + 1) for number, one, other in pairs)

        games = [lineup.game for lineup in lineups]
        fitting = (
            b for b in sorted(self._trained_bots, key=distance) if all(map(_taught, games, b.teachers))
        )
        bots = next(fitting, None) or self._trained_once(setting, lineups)
        tables = [replace(each, game=game) for each, game in zip(bots.lineups, games, strict=True)]
        bots = replace(bots, lineups=tables)
        return self._measured(setting, bots, lambda figure, off: max(figure.room / 3, off / 6))

    def _confirmed(self, setting: Setting, lineups: Sequence[Lineup]) -> Result:
        return self._settled(self._trained(setting, lineups, 0, FEWEST_TRAININGS), FEWEST_TRAININGS)

    def _settled(self, bots: _Bots, count: int) -> Result:
        """A measure to rely on. While a goal is in doubt, the games and the `count` of trainings double."""
        setting, tally = bots.setting, _Tally.of(bots.lineups)
        result = self._measured(setting, bots, lambda f, off: min(max(f.room, off) / 6, f.room / 3), tally)
        allowance = 0.5 if self.learns else 0
        has_hope = all(f.outside <= SURE * f.noise + allowance * f.room for f in result.figures)
        while has_hope and not result.met and count < MOST_TRAININGS:
            more = min(count, max(MOST_TRAININGS - count, FEWEST_TRAININGS))
            if not (games := min(math.ceil(tally.games * more / count), self.most_games - tally.games)):
                break
            # Twice the count, which leaves room for the numbers of restarts.
            self._play(self._trained(setting, bots.lineups, 2 * count, more), games, tally)
            count, result = count + more, self._result(setting, bots, tally)
            has_hope = all(figure.outside < 0 for figure in result.figures)
        return result

    def _trained(self, setting: Setting, lineups: Sequence[Lineup], skipped: int, count: int) -> _Bots:
        """Bots from `count` new trainings at this setting: those that a league among them leaves unbeaten."""
        if self.learns:
            numbers = range(_CONFIRMING + skipped, _CONFIRMING + skipped + count)
            lineups = cast(lineups, numbers, self.seed, self.jobs, lambda _, done: self._learning(done))
        self._trained_bots.append(bots := _Bots(lineups, [each.game for each in lineups], setting))
        return bots

    def _trained_once(self, setting: Setting, lineups: Sequence[Lineup]) -> _Bots:
        numbers = range(_SEARCH_TRAINING, _SEARCH_TRAINING + 1)
        only = {each: entered(each, numbers, self.seed)[0] for each in learners_at(lineups[0])}
        if self.cluster is None:  # whose workers train for themselves
            wanted = [(each.game.engine, one) for each in lineups for one in only.values()]
            learn(wanted, self.jobs, self._learning)
        tables = [replace(each, casts=(only,), witnesses=()) for each in lineups]
        self._trained_bots.append(bots := _Bots(tables, [each.game for each in lineups], setting))
        return bots

    def _learning(self, _done: float) -> None:
        self.progress("learning")

    def _measured(
        self,
        setting: Setting,
        bots: _Bots,
        precision: Callable[[Figure, float], float],
        tally: _Tally | None = None,
    ) -> Result:
        """Plays until no figure's error is over its `precision`, which is told how far off the setting is."""
        tally, wanted = tally or _Tally.of(bots.lineups), FIRST_GAMES
        while True:
            self._play(bots, min(wanted, self.most_games) - tally.games, tally)
            result = self._result(setting, bots, tally)
            off = max((abs(figure.miss) - 1 for figure in result.figures), default=0)
            short = max((f.noise / precision(f, off * f.room) for f in result.figures), default=0)
            is_broken = self._before and result.unfinished > self._before.unfinished + 10 * MORE_UNFINISHED
            if short <= 1 or tally.games >= self.most_games or is_broken:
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
            lineup = bots.lineups[table]
            kept = (tally.totals if training < len(lineup.casts) else tally.witnesses)[table]
            who = tuple((*lineup.casts, *lineup.witnesses)[training].values())
            kept[who] = kept.get(who, Totals()) + totals

    def _result(self, setting: Setting, bots: _Bots, tally: _Tally) -> Result:
        figures: list[Figure] = []
        seats: list[Figure] = []
        unfinished = 0.0
        for lineup, judged, witnessed in zip(self.lineups, tally.totals, tally.witnesses, strict=True):
            judges = list(judged.values())
            witnesses = list(witnessed.values())[: max(FEWEST_TRAININGS - len(judges), 0)]
            totals = reduce(add, judges)
            unfinished = max(unfinished, totals.of("unfinished").average().mean)
            own = list(figures_of(self.goals, lineup.game, self.groups, judges, witnesses))
            if self._before is None:
                _check_measurable(self.goals, lineup.game, own, totals)
            figures += own
            if is_divided(lineup.game.manifest, totals) and not lineup.game.manifest.sides:
                seats += figures_of(read_goals(["seats"]), lineup.game, (), judges, witnesses)
        judging, witnessing = len(tally.totals[0]), len(tally.witnesses[0])
        count = max(judging, min(judging + witnessing, FEWEST_TRAININGS))
        trained_at, trainings = (bots.setting, count) if self.learns else (None, 0)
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
        lineup = replace(lineup, game=game)
        shares = lineup.shared_out(games)
        for training in range(lineup.trainings):
            own = shares.get(training)
            records = list(lineup.matches(seed, stop, training).records(own)) if own else []
            columns, counts = measured(lineup, records)
            sums = {key: column.sums() for key, column in columns.items() if key[0] in _MEASURES}
            winners = Counter({key: count for key, count in counts.items() if key[0] == "winners"})
            found[table, training] = Totals(sums, winners)
    return found
