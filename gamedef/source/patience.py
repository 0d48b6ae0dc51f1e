"""A report that gives up, since a file can hold more mistakes than anyone would wait to hear."""

from __future__ import annotations

from gamedef.source import limits
from gamedef.source.diagnostics import Diagnostic, Report


class GaveUp(Exception):
    """The report is full, and says so. Not a `GameError`, so that no stage reads on past it."""


class CappedReport(Report):
    def __init__(self) -> None:
        super().__init__()
        self._errors = 0

    def add(self, *diagnostics: Diagnostic) -> None:
        for found in diagnostics:
            if found.severity == "error" and found not in self._found:
                self._errors += 1
            if self._errors > limits.MISTAKES:
                message = f"After {limits.MISTAKES} mistakes, the rest was not checked."
                super().add(Diagnostic("file-limit", message, found.span, "Mend these, then check again."))
                raise GaveUp
            super().add(found)
