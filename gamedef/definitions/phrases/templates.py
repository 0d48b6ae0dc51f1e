"""Cuts a phrase's script into lines and names, so that its blanks can be filled in without parsing it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from gamedef.source.positions import Span, Text

_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_HIDDEN = re.compile(rf"{_STRING}|#.*")
_FILLABLE = re.compile(rf"""({_STRING}|(?<!\w)(?<![^.]\.)(?<!\bas )[^\W\d]\w*(?![\w(]))""")
_RUN = re.compile(r"\brun +(\w+) *(:|$)")
_BOUND = re.compile(r"\b(let|create\b[^:\n]* as) +(\w+)|\b(?:for|choose)\b[^:\n]{,80}?(\w+) +in\b")
_LATER = re.compile(r"(?:^|:) *(?:before|after|instead_of|at +(?:the +)?(?:start|end)) +\w[^:]*: *$")
_THAT = re.compile(r"that *=(?!=) *")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^][]*\]")
_OPERATOR = re.compile(r"[-+*/%<>=]|\.\.|\b(?:where|for|if|and|or|not|in)\b")
INDENT = 2


@dataclass(frozen=True)
class Run:
    """`[if] [PLAYER] [may] run BLANK`."""

    blank: str
    who: tuple[str, ...]
    may: bool
    is_tested: bool


@dataclass(frozen=True)
class Line:
    indent: int
    span: Span
    parts: tuple[str, ...]
    """Fixed code, with a name or a string between each two."""
    run: Run | None = None
    is_later: bool = False
    """Whether its block is a lasting effect's, which runs some other time."""
    gives_that: bool = False
    """Whether it is `that = ...`. Its parts are then only the right side."""


@dataclass(frozen=True)
class Template:
    lines: tuple[Line, ...]
    names: frozenset[str]
    """All that it mentions, and all in the braces of its strings."""
    lets: tuple[str, ...]
    loops: tuple[str, ...]

    @classmethod
    def of(cls, script: Text, runnable: Collection[str]) -> Template:
        """`runnable` are the blanks that `run` may name."""
        lines, code = list[Line](), masked(script.value)
        for row in re.finditer(r"(?m)^([\t ]*)(\S.*)", code):
            indent, end = len(row[1].expandtabs(4)), row.start(2) + len(row[2].rstrip())
            lines += _statements(script.part(row.start(2), end), row[2].rstrip(), indent, runnable)
        words = [word for line in lines for word in (*line.parts[1::2], *(line.run.who if line.run else ()))]
        names = {name for word in words for name in re.findall(r"\{ *(\w+)", word) or [word]}
        bound = _BOUND.findall(code)
        lets = tuple(name for is_let, name, _ in bound if is_let)
        return cls(tuple(lines), frozenset(names), lets, tuple(name for _, _, name in bound if name))


def masked(code: str) -> str:
    """Of the same length, without its comments or what its strings hold."""
    return _HIDDEN.sub(lambda found: (" " if found[0][0] == "#" else '"') * len(found[0]), code)


def needs_brackets(expression: str) -> bool:
    code, count = masked(expression), 1
    while count and _OPERATOR.search(code):
        code, count = _BRACKETS.subn("", code)
    return not count


def _plain(text: Text, code: str, indent: int) -> Line:
    return Line(indent, text.span, tuple(_FILLABLE.split(text.value)), is_later=bool(_LATER.search(code)))


def _statements(text: Text, code: str, indent: int, runnable: Collection[str]) -> Iterator[Line]:
    """A `run` of a blank gets a line of its own, since it may become several."""
    found = next((each for each in _RUN.finditer(code) if each[1] in runnable), None)
    if that := _THAT.match(code):
        yield Line(indent, text.span, tuple(_FILLABLE.split(text.value[that.end() :])), gives_that=True)
        return
    if found is None:
        yield _plain(text, code, indent)
        return
    if start := code.rfind(":", 0, found.start()) + 1:
        yield _plain(text.part(0, start), code[:start], indent)
        indent += INDENT
    words = text.value[start : found.start()].split()
    is_tested, may = words[:1] == ["if"] and bool(found[2]), words[-1:] == ["may"]
    who = " ".join(words[is_tested : len(words) - may])
    run = Run(found[1], tuple(_FILLABLE.split(who)) if who else (), may, is_tested)
    yield Line(indent, text.at(*found.span()), (), run)
    if rest := code[found.end() :].lstrip():
        yield from _statements(text.part(len(code) - len(rest), len(code)), rest, indent + INDENT, runnable)
