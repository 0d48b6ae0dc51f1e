"""Mistakes in a designer's files, as data."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Literal

from gamedef.source.positions import Span


@dataclass(frozen=True)
class Diagnostic:
    code: str
    """Stable, in lower case with hyphens; `gamedef explain` knows each one."""
    message: str
    span: Span | None
    hint: str = ""
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        place = f"{self.span}: " if self.span else ""
        return f"{place}{self.severity}[{self.code}]: {self.message}"


class GameError(Exception):
    """A game, pack, deck or save is wrong. Holds every independent mistake found."""

    partial: Any = None
    """The `Definition` as far as it loaded, when only cards, groups, tests or the deck are wrong."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class UsageError(ValueError):
    """The files are fine, but what was asked of them is not: an unknown option, too many players."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message, hint)
        self.message = message
        self.hint = hint

    def __str__(self) -> str:
        return f"{self.message} {self.hint}".strip()


class Report:
    """Collects diagnostics so that one run can show them all, each once."""

    def __init__(self) -> None:
        self._found: dict[Diagnostic, None] = {}

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        return tuple(self._found)

    @property
    def failed(self) -> bool:
        return any(found.severity == "error" for found in self._found)

    def add(self, *diagnostics: Diagnostic) -> None:
        self._found.update(dict.fromkeys(diagnostics))

    def error(self, code: str, message: str, span: Span | None, hint: str = "") -> None:
        self.add(Diagnostic(code, message, span, hint))

    def warn(self, code: str, message: str, span: Span | None, hint: str = "") -> None:
        self.add(Diagnostic(code, message, span, hint, "warning"))

    def stop_if_failed(self) -> None:
        if self.failed:
            raise GameError(*self._found)


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known word that `name` is most likely a slip for."""
    by_folded = {word.casefold(): word for word in known}
    close = get_close_matches(name.casefold(), by_folded, n=1, cutoff=0.7)
    return by_folded[close[0]] if close else None


def suggest(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """A hint naming the known word nearest to `name`, or `otherwise` when none is near."""
    return otherwise if (meant := nearest(name, known)) is None else f"Did you mean `{meant}`?"
