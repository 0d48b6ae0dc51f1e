"""The report of `tune --goal cards` for the terminal."""

from __future__ import annotations

from collections.abc import Iterator

from gamedef.playtest.analysis.wording import bot_names, joined
from gamedef.source.nodes import counted
from gamedef.source.shell import command_line, repeated
from gamedef.tuning.results import TuneReport
from gamedef_cli import tune_text as t


def reprice_text(report: TuneReport, was_to_write: bool, places: list[str]) -> str:
    lines = t.opening(report, reprice_verdict(report), was_to_write, places)
    if t.changes(report) and not report.met:
        changed = {name: new for name, new in report.best.items() if new != report.before.values[name]}
        flags = command_line(*repeated("--set", changed))
        lines.append(f"To try these prices, give `gamedef playtest` {flags}")
    told = [f"{name}: {why}" for name, why in report.left.items()]
    told += [
        f"{joined(pair)} are still a combo. No price changes what two cards do together, so the goal leaves "
        "it out. If it isn't meant, limit how often one feeds the other."
        for pair in report.combos
    ]
    if told:
        lines += ["", *(t.wrapped(each, "- ") for each in told)]
    if report.after.figures:
        lines += ["", *_table(report)]
    lines += ["", t.wrapped(_method(report))]
    # A note's flags are to be copied, so they stay on one line.
    notes = (f"Note: {note}" if "--vary" in note else t.wrapped(note, "Note: ") for note in report.notes)
    return "\n".join([*lines, *notes])


def reprice_verdict(report: TuneReport) -> str:
    changes = joined(t.changes(report), t.MOST_ROWS)
    if report.met:
        return f"Change {changes}. That meets `cards`." if changes else "It meets `cards` as it is."
    if report.interrupted:
        best = f" The best so far, which is not confirmed, is to change {changes}." if changes else ""
        return f"Stopped.{best}"
    why = f" for {joined(list(report.left))}" if report.left else ""
    nearest = f" The nearest is to change {changes}." if changes else ""
    return f"`cards` is not met{why}.{nearest}"


def _table(report: TuneReport) -> Iterator[str]:
    rows = [["", "Plays like", "In line from", ""]]
    for each in sorted(report.after.figures, key=lambda each: each.met)[: t.MOST_ROWS]:
        ends = " to ".join(f"{end:,.1f}" for end in each.wanted)
        rows.append([t.name_of(each, report), t.with_reach(each), ends, "" if each.met else "not met"])
    if report.after.values != report.before.values:
        yield "At the new prices:" if report.after.values == report.best else "At the last prices played:"
    yield from t.aligned(rows)
    if (more := len(report.after.figures) - t.MOST_ROWS) > 0:
        yield f"  and {more:,} more, which --format json lists"


def _method(report: TuneReport) -> str:
    after = report.after
    trainings = f" and {after.trainings} trainings" if after.trainings else ""
    return (
        f"{bot_names(report.bots)} played {counted(report.games, 'game')} at {counted(report.settings, 'set')} of "
        f"prices in {report.seconds:.0f} s. The figures rest on {after.games:,} games{trainings} that had no part "
        f"in choosing their prices; each ± is a 95% interval. To repeat this, use --seed {report.seed}."
    )
