"""From a request to its report: plans a tuning, runs it, and writes what it found."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gamedef.playtest.analysis.fairness import MOST_UNFINISHED
from gamedef.playtest.analysis.wording import joined
from gamedef.playtest.running.bot_selection import prepare
from gamedef.playtest.running.study import Study, plan_study
from gamedef.playtest.running.trainings import FEWEST_TRAININGS, Progress
from gamedef.runtime.seeds import check_seed
from gamedef.source.diagnostics import UsageError
from gamedef.source.nodes import counted
from gamedef.tuning import edits
from gamedef.tuning.goals import SURE, Goal, check_goals, read_goals
from gamedef.tuning.numbers import Number, named_packs, numbers_to_vary
from gamedef.tuning.price_tags import price_tags
from gamedef.tuning.repricing import Repricing, reprice
from gamedef.tuning.results import Chart, Outcome, Point, Reading, TuneReport
from gamedef.tuning.search import Axis, Play, Result, Search, Setting
from gamedef.tuning.tables import MOST_GAMES, Tables

CHART_POINTS = 11


@dataclass(frozen=True)
class Tuning:
    """A request for any goals but `cards`, ready to be run."""

    study: Study
    numbers: tuple[Number, ...]
    goals: tuple[Goal, ...]
    groups: tuple[str, ...]
    """Those that `fair` is about; none for all."""

    def check_writable(self) -> None:
        for number in self.numbers:
            edits.check_writable(number.span.file)

    def changes(self, report: TuneReport) -> list[edits.Edit]:
        """Those that put the best numbers in their files, if they meet the goals."""
        return [
            n.edit(report.best[n.name]) for n in self.numbers if report.met and report.best[n.name] != n.value
        ]

    def write(self, report: TuneReport) -> TuneReport:
        return replace(report, written=tuple(edits.write(self.changes(report))))


def plan_tuning(
    game: str | Path, vary: Sequence[str] = (), goals: Sequence[str] = (), **table: Any
) -> Tuning | Repricing:
    """`vary` and `goals` are written as for the command, and `table` is as for `plan_study`."""
    wanted, study = read_goals(goals), plan_study(game, **table)
    study = replace(study, settings=tuple(replace(s, without_packs=None) for s in study.settings), notes=())
    if wanted[0].kind == "cards":
        return Repricing(study, price_tags(study.settings[0].lineup, vary), bool(vary))
    first = study.settings[0].lineup.game
    check_goals(wanted, first)
    numbers = numbers_to_vary(first.definition, vary)
    # A pack's author can't be asked to mend the game's own groups.
    packs = {module.name for module in named_packs(first.definition)}
    owned = [group for family in first.definition.families if family.per_player for group in family.pool]
    own = [group.name for group in owned if group.module in packs]
    own += [name for number in numbers for name in number.groups if own]
    return Tuning(study, numbers, wanted, tuple(group.name for group in owned if group.name in own))


def tune(
    tuning: Tuning | Repricing,
    games: int | None = None,
    *,
    seed: int | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    progress: Progress = lambda step, done: None,
) -> TuneReport:
    """`games` is the most to play at one setting. No file is changed, and Ctrl-C leaves a report only for `cards`."""
    if games is not None and games < 1:
        raise UsageError("A tuning needs at least one game at each setting.")
    if isinstance(tuning, Repricing):
        return reprice(tuning, games or MOST_GAMES, check_seed(seed), jobs, cluster, progress)
    seed, began, numbers = check_seed(seed), time.perf_counter(), tuning.numbers
    study, judge = prepare(tuning.study, seed, jobs, progress, FEWEST_TRAININGS)
    lineups = [setting.lineup for setting in study.settings]
    step, done = "As it stands", 0.0
    tables = Tables(
        lineups,
        numbers,
        tuning.goals,
        tuning.groups,
        seed,
        games or MOST_GAMES,
        jobs,
        cluster,
        lambda detail: progress(f"{step} ({detail})", done),
    )
    search = Search([Axis(n.value, n.low, n.high, n.is_open) for n in numbers], tables.as_it_stands(), seed)

    def shown(verb: str, play: Play) -> Play:
        def playing(setting: Setting) -> Result:
            nonlocal step, done
            step, done = f"{verb} {_label(numbers, setting)}", min(done + 1 / search.expected, 0.95)
            progress(step, done)
            return play(setting)

        return playing

    search.run(shown("Trying", tables.glance), shown("Confirming", tables.confirm))
    game, after = lineups[0].game, _outcome(numbers, search.best)
    return TuneReport(
        game=game.name,
        title=game.title,
        packs=study.packs,
        goals=tuple(goal.text for goal in tuning.goals),
        ranges={number.name: (number.low, number.high) for number in numbers},
        best=after.values,
        met=after.met,
        before=_outcome(numbers, search.before),
        after=after,
        charts=tuple(_charts(tuning, search)),
        bots=lineups[0].seats,
        judge=judge,
        settings=len({each.setting for each in search.results}),
        grid=math.prod(number.high - number.low + 1 for number in numbers),
        games=len(lineups) * sum(each.games for each in search.results),
        seed=seed,
        seconds=time.perf_counter() - began,
        notes=(*study.notes, *_notes(tuning, search, tables.most_games)),
    )


def _label(numbers: Sequence[Number], setting: Setting) -> str:
    return ", ".join(f"{number.name}={value}" for number, value in zip(numbers, setting, strict=True))


def _outcome(numbers: Sequence[Number], result: Result) -> Outcome:
    readings = []
    for f in result.figures:
        wanted = round(f.least, 6), round(f.most, 6)
        readings.append(Reading(f.goal, f.name, f.players, f.value, f.low, f.high, wanted, f.met, f.is_share))
    values = {number.name: value for number, value in zip(numbers, result.setting, strict=True)}
    return Outcome(values, result.met, result.games, result.trainings, tuple(readings))


def _charts(tuning: Tuning, search: Search) -> Iterator[Chart]:
    best = search.best
    for goal in tuning.goals:
        rows = [row for row, figure in enumerate(best.figures) if figure.goal == goal.text]
        for at, (number, axis) in enumerate(zip(tuning.numbers, search.axes, strict=True)):
            now = [axis.value] if axis.low <= axis.value <= axis.high else []
            values = sorted({*axis.spaced(CHART_POINTS), *now, best.setting[at]})
            line = [(*best.setting[:at], value, *best.setting[at + 1 :]) for value in values]
            line = [setting for setting, works in zip(line, search.is_playable(line), strict=True) if works]
            misses = search.guess(line)[0]
            # Rounded, so that of two seats, which move equally, it is always the first.
            row = max(rows, key=lambda row: round(float(misses[row].max() - misses[row].min()), 4))
            f, points = best.figures[row], []
            for setting, miss in zip(line, misses[row], strict=True):
                value = f.value if setting == best.setting else f.least + (float(miss) + 1) * f.room
                points.append(Point(setting[at], round(min(max(value, 0), 1 if f.is_share else math.inf), 4)))
            wanted = round(f.least, 6), round(f.most, 6)
            yield Chart(goal.text, number.name, f.name, f.players, f.is_share, wanted, tuple(points))


def _notes(tuning: Tuning, search: Search, most_games: int) -> Iterator[str]:
    best, numbers = search.best, tuning.numbers
    if tuning.groups and any(goal.kind == "fair" for goal in tuning.goals):
        yield f"`fair` judges only {joined(tuning.groups)}, and not the game's own groups."
    asked = {figure.name for figure in best.figures}
    if uneven := [f for f in best.seats if f.outside > f.reach and f.name not in asked]:
        worst = max(uneven, key=lambda figure: figure.outside)
        yield f"{worst.name} wins {worst.value:.0%} of games for {worst.players}. To even that, add --goal seats."
    for number in (number for number in numbers if number.twins):
        yield f"{number.name} is written once for {joined(number.twins)} too, so they change together."
    if broken := [each for each in search.results if each.problem]:
        first = f"{_label(numbers, broken[0].setting)}: {broken[0].problem}"
        yield f"{counted(len(broken), 'setting')} could not be played, such as {first}"
    if best.unfinished > MOST_UNFINISHED:
        yield f"{best.unfinished:.1%} of the games never finish. No goal is met while over 1% don't."
    elif best.unfinished:
        yield f"{best.unfinished:.1%} of the games never finish, and are left out."
    unmet = [figure for figure in best.figures if not figure.met]
    is_in_doubt = bool(unmet) and all(figure.outside < figure.reach for figure in unmet)
    if is_in_doubt and all(figure.outside < -SURE * figure.noise for figure in unmet):
        yield (
            f"The bots' {best.trainings} trainings differ too much to show that a goal is met. "
            "Widen the goal, or add --seats learned:4 to have them practise four times as long."
        )
    elif is_in_doubt:
        more = "Allow more with --games, or widen" if best.games >= most_games else "Widen"
        yield f"{counted(best.games, 'game')} at a setting can't show that a goal is met. {more} the goal."
    ends = [
        n.name for n, v in zip(numbers, best.setting, strict=True) if v in (n.low, n.high) and v != n.value
    ]
    if ends and not best.met and not is_in_doubt:
        yield f"The nearest setting is at the end of the range for {joined(ends)}. A wider one might do."
