"""What `gamedef build` found, in words."""

from __future__ import annotations

from collections.abc import Iterator

from gamedef.building.results import BuildReport, Counter
from gamedef.definitions.option_text import as_text
from gamedef.playtest.analysis.wording import share_text
from gamedef.playtest.statistics.intervals import Estimate


def build_text(report: BuildReport, path: str | None) -> str:
    return "\n".join(_lines(report, path))


def _lines(report: BuildReport, path: str | None) -> Iterator[str]:
    if not report.games:
        yield "Stopped before any game was played. The search began from this list:"
    else:
        yield "Stopped. The best list so far:" if report.stopped else "The strongest list found:"
    yield from (f"  {each}" for each in _contents(report))
    yield ""
    if report.win_share:
        yield f"On fresh games it wins {_percent(report.win_share)}:"
        yield from (f"  {_percent(each.win_share)} against {each.name}" for each in report.against)
        yield ""
    for counter in report.counters:
        won = _percent(counter.win_share)
        yield f"The best answer to {counter.target} is {counter.name}, which wins {won} against it:"
        yield f"  {', '.join(_contents(counter))}"
    yield _verdict(report)
    yield ""
    if fault := report.first_fault:
        yield f"The rules broke down in {report.faults:,} games, which count as not won. The first time:"
        yield f"  {fault.place}: {fault.message} {fault.hint}".rstrip()
        yield f"  The list was {', '.join(f'{count} {name}' for name, count in fault.cards.items())}."
        yield ""
    written = f" The list is in {path}." if path else " No file was written; -o FILE keeps a find."
    yield f"{report.games:,} games by {report.bot}, seed {report.seed}.{written}"


def _contents(found: BuildReport | Counter) -> list[str]:
    fields = [f"{key}: {as_text(value)}" for key, value in found.fields.items()]
    return [*fields, *(f"{count} {name}" for name, count in found.cards.items())]


def _percent(share: Estimate) -> str:
    return share_text(share, places=0)


def _verdict(report: BuildReport) -> str:
    match report.verdict:
        case "rules":
            return "One deck rules: no list was found that clearly beats the find."
        case "outdone":
            ruler = report.counters[-1].target
            return (
                f"One deck rules, but it is {ruler}: no list was found that clearly beats that.\n"
                "The find is still the better against the lists that it was built to beat."
            )
        case "chase":
            first, *others = report.circle
            return f"Several decks chase each other: {first} beats {', which beats '.join([*others, first])}."
    if report.stopped:
        return "Whether one deck rules was not settled." if report.win_share else "It has not been measured."
    return "It is not settled whether one deck rules or several chase each other. More --games may tell."
