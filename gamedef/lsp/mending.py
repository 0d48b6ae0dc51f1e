"""Makes half-typed YAML readable. Only the ends of lines change, so what is left keeps its line and column."""

from __future__ import annotations

import re
from typing import Any

import yaml

from gamedef.source.characters import UNSAFE
from gamedef.source.yaml_reader import LOADER

_MOST_REPAIRS = 24
_LEAD = re.compile(r" *(- +)*")
_KEYED = re.compile(r":( |$)")


def mended(text: str) -> str:
    """What is open gets closed, a lone key gets its colon, and anything else that is wrong is cut off."""
    lines, closed = UNSAFE.sub(" ", text).split("\n"), list[int]()
    for _ in range(_MOST_REPAIRS):
        if (fault := _first_fault(lines)) is None:
            break
        line, column, ending = fault
        if ending and closed.count(line) < 4:
            lines[line] += ending
            closed.append(line)
        else:
            lines[line] = lines[line][:column] if lines[line][column:].strip() and not ending else ""
    return "\n".join(lines)


def _first_fault(lines: list[str]) -> tuple[int, int, str] | None:
    """The line, the column, and what the line lacks at its end, if that is known."""
    brackets: list[Any] = []
    run_on: tuple[int, int, str] | None = None
    try:
        for event in yaml.parse("\n".join(lines), Loader=LOADER):
            if isinstance(event, yaml.CollectionStartEvent) and event.flow_style:
                brackets.append(event)
            elif isinstance(event, yaml.CollectionEndEvent) and brackets:
                brackets.pop()
            elif isinstance(event, yaml.ScalarEvent) and event.style in ("'", '"') and not run_on:
                # A quote that is left open runs on to the next one, wherever that is.
                first: Any = event.start_mark
                last: Any = event.end_mark
                if last.line > first.line and last.line > _last_line(lines, first.line):
                    run_on = first.line, 0, event.style
    except yaml.MarkedYAMLError as error:
        if run_on:
            return run_on
        at: Any = error.problem_mark
        opened: Any = error.context_mark or at
        line, context = min(at.line, len(lines) - 1), error.context or ""
        if "quoted scalar" in context and "escape" not in (error.problem or ""):
            return opened.line, 0, lines[opened.line][opened.column : opened.column + 1]
        if "simple key" in context:
            return opened.line, 0, ":"
        if brackets and (end := _last_line(lines, brackets[-1].start_mark.line)) < at.line:
            return end, 0, "}" if isinstance(brackets[-1], yaml.MappingStartEvent) else "]"
        above = next((each for each in reversed(range(line)) if lines[each].strip()), line)
        if "mapping values" in (error.problem or "") and not _KEYED.search(lines[above]):
            return above, 0, ":"
        return (line, at.column, "") if lines[line].strip() else (above, 0, "")
    except yaml.YAMLError:
        pass
    return None


def _last_line(lines: list[str], first: int) -> int:
    """Of those that are indented under this one."""
    lead, last = _LEAD.match(lines[first]), first
    assert lead
    while last + 1 < len(lines) and lines[last + 1].startswith(" " * (lead.end() + 1)):
        last += 1
    return last
