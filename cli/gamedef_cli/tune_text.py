"""A tuning's report for the terminal."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from gamedef.playtest.analysis.wording import bot_names, joined, rounded_up
from gamedef.source.nodes import counted
from gamedef.tuning.results import Chart, Reading, TuneReport

WIDTH = 100
CHART_WIDTH = 44
MOST_ROWS = 24


def tune_text(report: TuneReport, was_to_write: bool, places: list[str]) -> str:
    lines = [*opening(report, verdict(report), was_to_write, places), "", *_table(report)]
    for chart in report.charts:
        lines += ["", *_drawn(chart, report)]
    lines += ["", wrapped(_method(report))]
    if report.judge and report.judge.weak:
        lines.append(wrapped("The verdict is weak: no bot clearly beats random play at this game.", "Note: "))
    return "\n".join([*lines, *(wrapped(note, "Note: ") for note in report.notes)])


def opening(report: TuneReport, outcome: str, was_to_write: bool, places: list[str]) -> list[str]:
    """`places` are where the numbers to change are written."""
    heading = report.title + (f" with {joined(report.packs)}" if report.packs else "")
    lines = [f"Tuning of {heading}", "", wrapped(outcome)]
    if report.written:
        lines.append(
            f"Wrote {joined(report.written)}. If any tests expect the old numbers, change those too."
        )
    elif changes(report) and report.met and not was_to_write:
        again = f"run this again with --write --seed {report.seed}"
        lines.append(f"To make the change, edit {joined(places, 12)}; or {again}.")
    elif was_to_write:
        lines.append("No file was changed.")
    return lines


def verdict(report: TuneReport) -> str:
    goals, edits = joined([f"`{goal}`" for goal in report.goals]), joined(changes(report), 12)
    if report.met:
        return f"Change {edits}. That meets {goals}." if edits else f"It meets {goals} as it is."
    worst = max((figure for figure in report.after.figures if not figure.met), key=_miss, default=None)
    if worst is None:
        return f"Too many games never finish to tell whether it meets {goals}."
    nearest = f"The nearest is to change {edits}" if edits else "The nearest is the game as it is"
    return (
        f"No setting was found that meets {goals}. {nearest}; {name_of(worst, report)} is then at "
        f"{with_reach(worst)}, where {_wanted(worst)} is wanted."
    )


def changes(report: TuneReport) -> list[str]:
    old = report.before.values
    return [f"{name} from {old[name]} to {new}" for name, new in report.best.items() if new != old[name]]


def _method(report: TuneReport) -> str:
    after, bots = report.after, bot_names(report.bots)
    trainings = f" and {after.trainings} fresh trainings" if after.trainings else ""
    return (
        f"{bots} played {counted(report.games, 'game')} at {counted(report.settings, 'setting')}, of a grid of "
        f"{report.grid:,}, in {report.seconds:.0f} s. The result rests on {after.games:,} fresh games{trainings}; "
        f"each ± is a 95% interval. The charts are estimates from all the games. "
        f"To repeat this, use --seed {report.seed}."
    )


def _table(report: TuneReport) -> Iterator[str]:
    pairs = list(zip(report.before.figures, report.after.figures, strict=True))
    kept = sorted(pairs, key=lambda pair: -max(map(_miss, pair)))[:MOST_ROWS]
    has_after = bool(changes(report))
    rows = [["", "Wanted", *(["Before", "After" if report.met else "Nearest"] if has_after else ["Now"]), ""]]
    for old, new in (pair for pair in pairs if pair in kept):
        readings = [with_reach(each) for each in ((old, new) if has_after else (new,))]
        rows.append([name_of(new, report), _wanted(new), *readings, "" if new.met else "not met"])
    yield from aligned(rows)
    if len(pairs) > len(kept):
        yield f"  and {len(pairs) - len(kept):,} more, which --format json lists"


def _drawn(chart: Chart, report: TuneReport) -> Iterator[str]:
    """A row for each value. The goal is met between the brackets."""
    values = [*chart.wanted, *(point.value for point in chart.points)]
    least, most = min(values), max(values)

    def column(value: float) -> int:
        return 1 + round((value - least) / (most - least) * (CHART_WIDTH - 3))

    yield f"`{chart.goal}` against {chart.number}: {name_of(chart, report)}"
    rows = []
    for point in chart.points:
        strip = ["."] * CHART_WIDTH
        left, right = column(chart.wanted[0]) - 1, column(chart.wanted[1]) + 1
        strip[left : right + 1] = "[".ljust(right - left) + "]"
        at = column(point.value)
        if point.value < chart.wanted[0] or point.value > chart.wanted[1]:
            at += 1 if point.value > chart.wanted[1] else -1
        strip[at] = "*"
        marks = ["now"] if point.at == report.before.values[chart.number] else []
        marks += ["best" if report.met else "nearest"] if point.at == report.best[chart.number] else []
        rows.append(["", str(point.at), _figure(point.value, chart), "".join(strip), ", ".join(marks)])
    yield from aligned(rows)


def aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for name, *cells, flag in rows:
        padded = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=False))
        yield "  ".join(["", name.ljust(widths[0] + len(name) - cell_len(name)), *padded, flag]).rstrip()


def _miss(reading: Reading) -> float:
    least, most = reading.wanted
    return abs(2 * reading.value - least - most) / (most - least)


def name_of(figure: Reading | Chart, report: TuneReport) -> str:
    is_alone = all(other.players == figure.players for other in report.after.figures)
    return figure.name if is_alone else f"{figure.name} ({counted(figure.players, 'player')})"


def _figure(value: float, of: Reading | Chart) -> str:
    return f"{value:.1%}" if of.is_share else f"{value:,.1f}"


def with_reach(reading: Reading) -> str:
    reach = max(reading.high - reading.value, reading.value - reading.low)
    return f"{_figure(reading.value, reading)} ± {rounded_up(reach * (100 if reading.is_share else 1), 1)}"


def _wanted(reading: Reading) -> str:
    ends = (min(max(end, 0), 1) if reading.is_share else end for end in reading.wanted)
    return " to ".join(_figure(end, reading).replace(".0", "") for end in ends)


def wrapped(text: str, bullet: str = "") -> str:
    return textwrap.fill(text, WIDTH, initial_indent=bullet, subsequent_indent="".ljust(len(bullet)))
