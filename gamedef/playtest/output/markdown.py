"""A report's digest in GitHub's Markdown, for a pull request."""

from __future__ import annotations

import re
from collections.abc import Iterator

from gamedef.playtest.output import digest, players, sections
from gamedef.playtest.output.sections import Section
from gamedef.playtest.results import PlaytestReport

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#]|(?<=www)\.|:(?=//)", re.IGNORECASE)
_LIST_MARK = re.compile(r"^(\d*)([-+.)])(?= |-|$)")
_LOOKED_UP = re.compile(r"(?<=[@#])(?=\w)|(?<=:)(?=[\w+-]+:)|(?<=\bGH-)(?=\d)", re.IGNORECASE)
"""Mentions, references and emoji are found after escapes are undone, so a word joiner breaks those up."""


def report_markdown(report: PlaytestReport, page: str = digest.NO_PAGE) -> str:
    blocks = [f"## {_text('Playtest of ' + sections.heading(report))}"]
    blocks += [f"**{_text(line)}**" for line in sections.lead(report)]
    blocks += map(_text, sections.since_baseline(report))
    if found := [*digest.findings(report, page), *(f"Note: {note}" for note in report.notes)]:
        blocks += ["### Findings", "\n".join(f"- {_text(line)}" for line in found)]
    blocks += ["### What to do next"] if report.next_steps else []
    for step in report.next_steps:
        blocks += [_text(step.text), *([_code(step.command)] if step.command else [])]
    for plan in players.plans(report):
        rules = "\n".join(f"{number}. {_text(rule)}" for number, rule in enumerate(plan.rules, 1))
        strategy = "\n".join(f"    {line}" for line in plan.strategy.splitlines())
        blocks += [f"### {_text(plan.title)}", _text(plan.about), rules]
        blocks += [f"<details><summary>{players.TO_PASTE}</summary>", strategy, "</details>"]
    for table in digest.tables(report, page):
        blocks += [
            f"### {_text(table.title)}",
            _text(table.about),
            "\n".join(_table(table)) if table.rows else "",
            _text(table.rest),
        ]
    return "\n\n".join(filter(None, [*blocks, "---", _text(" ".join(digest.closing(report, page)))])) + "\n"


def _text(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", _LOOKED_UP.sub("\u2060", " ".join(text.split())))
    return _LIST_MARK.sub(r"\1\\\2", text)


def _code(command: str) -> str:
    return "    " + " ".join(command.splitlines())


def _table(table: Section) -> Iterator[str]:
    flags = [""] if any(row.flag for row in table.rows) else []
    yield _row([*map(_text, table.columns), *flags])
    yield _row([":--", *["--:"] * (len(table.columns) - 1), *(":--" for _ in flags)])
    for row in table.rows:
        yield _row([*map(_text, row.cells), *(row.flag and f"**{row.flag}**" for _ in flags)])


def _row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"
