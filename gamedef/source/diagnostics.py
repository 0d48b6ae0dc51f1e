"""Mistakes in a designer's files, as data."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Literal

from gamedef.source import limits
from gamedef.source.positions import Expansion, Span

Form = Literal["word", "code", "yaml"]


@dataclass(frozen=True)
class Fix:
    """The edit that a hint asks for."""

    span: Span
    text: str
    form: Form
    """A `word` is still to be escaped for the quotes around it. `code` suits them already. `yaml` is final."""


class _Hint(str):
    """One that carries its edit to the diagnostic that it is given to."""

    fix: Fix | None = None
    words: tuple[str, str] | None = None
    """What was written and what was meant, where only the diagnostic will know the place."""


@dataclass(frozen=True)
class Diagnostic:
    code: str
    """Stable, in lower case with hyphens; `gamedef explain` knows each one."""
    message: str
    span: Span | None
    hint: str = ""
    severity: Literal["error", "warning"] = "error"
    fix: Fix | None = field(default=None, compare=False, repr=False)
    in_phrase: Span | None = field(default=None, compare=False, repr=False)
    """Where a phrase's own script has the words that are wrong. `span` is then on a card that says the phrase."""

    def __post_init__(self) -> None:
        """One about a script that phrases made points at the card's words, and its hint at the phrase."""
        if isinstance(hint := self.hint, _Hint):
            fix = _respelling(self.span, *hint.words) if self.span and hint.words else hint.fix
            object.__setattr__(self, "fix", None if fix and isinstance(fix.span.file, Expansion) else fix)
            object.__setattr__(self, "hint", str(hint))
        if self.span and isinstance(script := self.span.file, Expansion):
            _, sentence, phrase = script.origin(self.span.start)
            made = f"The phrase at {phrase} makes this `{script.line_text(self.span.line).strip()[:200]}`."
            object.__setattr__(self, "hint", f"{self.hint}\n{made}".lstrip())
            if words := re.search(rf"(?<!\w){re.escape(self.span.source)}(?!\w)", phrase.source):
                start, end = (phrase.start + at for at in words.span())
                object.__setattr__(self, "in_phrase", Span(phrase.file, start, end))
            object.__setattr__(self, "span", sentence)

    def __str__(self) -> str:
        place = f"{self.span}: " if self.span else ""
        return f"{place}{self.severity}[{self.code}]: {self.message}"


@dataclass(frozen=True)
class _Cutoff(Diagnostic):
    """Stands for the mistakes that are not shown."""

    code: str = "file-limit"
    message: str = f"After {limits.MISTAKES} mistakes, the rest was not checked."
    span: Span | None = None
    hint: str = "Mend these, then check again."


def capped(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """No more errors than anyone would read, and one last that says if there were more."""
    kept, errors, cutoff = [], 0, None
    for found in diagnostics:
        if isinstance(found, _Cutoff) or (found.severity == "error" and errors == limits.MISTAKES):
            cutoff = cutoff or _Cutoff(span=found.span)
        else:
            kept.append(found)
            errors += found.severity == "error"
    return (*kept, cutoff) if cutoff else tuple(kept)


class GameError(Exception):
    """A game, pack, deck or save is wrong. Holds every independent mistake found."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        self.diagnostics = capped(diagnostics)
        super().__init__(*self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def mistake(code: str, message: str, span: Span | None, hint: str = "") -> GameError:
    return GameError(Diagnostic(code, message, span, hint))


def warning(code: str, message: str, span: Span | None, hint: str = "") -> Diagnostic:
    return Diagnostic(code, message, span, hint, "warning")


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
        self.add(warning(code, message, span, hint))

    @contextmanager
    def catching(self) -> Iterator[None]:
        """A `GameError` ends the block, and its mistakes are added."""
        try:
            yield
        except GameError as error:
            self.add(*error.diagnostics)

    def stop_if_failed(self) -> None:
        if self.failed:
            raise GameError(*self._found)


class TooManyMistakes(Exception):
    """A `CappedReport` is full, and says so. Not a `GameError`, so that no stage reads on past it."""


class CappedReport(Report):
    """Stops the reading too, since a file can hold more mistakes than anyone would wait for."""

    _errors = 0

    def add(self, *diagnostics: Diagnostic) -> None:
        for found in diagnostics:
            self._errors += found.severity == "error" and found not in self._found
            if self._errors > limits.MISTAKES:
                super().add(_Cutoff(span=found.span))
                raise TooManyMistakes
            super().add(found)


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known word that `name` is most likely a slip for."""
    by_folded = {word.casefold(): word for word in known}
    close = get_close_matches(name.casefold(), by_folded, n=1, cutoff=0.7)
    return by_folded[close[0]] if close else None


def suggest(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """A hint naming the known word nearest to `name`, or `otherwise` when none is near."""
    return otherwise if (meant := nearest(name, known)) is None else did_you_mean(name, meant)


def did_you_mean(written: str, meant: str, more: str = "") -> str:
    hint = _Hint(f"Did you mean `{meant}`? {more}".rstrip())
    hint.words = written, meant
    return hint


def rewrite(words: str, span: Span, text: str, form: Form = "code") -> str:
    """The hint `words`, which an editor can follow by putting `text` in place of the span."""
    hint = _Hint(words)
    hint.fix = Fix(span, text, form)
    return hint


def _respelling(span: Span, written: str, meant: str) -> Fix | None:
    """Finds the word in the span, whatever has become of its signs; for a script that phrases made, in the phrase."""
    pattern = (
        r"(?<!\w)"
        + re.sub(r"\W+", lambda signs: rf"\W{{{len(signs[0].strip()) or 1},}}?", written.strip())
        + r"(?!\w)"
    )
    if isinstance(span.file, Expansion):
        span = span.file.origin(span.start).phrase
    elif re.fullmatch(r"\w+", span.source):
        pattern = r"\w+"  # It may be another language's word for it.
    found = [*re.finditer(pattern, span.source, re.IGNORECASE)][-1:] if written.strip() else []
    if not found or found[0][0] == meant:
        return None
    return Fix(Span(span.file, *(span.start + at for at in found[0].span())), meant, "word")
