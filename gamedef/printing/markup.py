"""Splits a designer's words into runs of one style. The words are only ever data to the renderer."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from xml.etree import ElementTree

from markdown_it import MarkdownIt
from markdown_it.rules_inline.state_inline import Delimiter, StateInline

_LONG_WORD = re.compile(r"[!-~\xc0-\u052f]{22,}")
_STARS = re.compile(r"\*+")
# Stricter than Markdown for one star, which on a card is often `2*3*4` or `*/*`; looser for `**Cost:**5`.
_OPENS = re.compile(r"(?:\*{2,3}|(?:(?<![\w/])|(?<=\\n))\*(?![/,;)]))(?=[^\s*])")
_CLOSES = re.compile(r"(?<=\S)(?:\*{2,3}|(?<!/)\*(?!\w))(?!\*)")
_TAGGED = re.compile(r"<(b|strong|i|em)>(.{,2000}?)</\1>", re.DOTALL | re.IGNORECASE)
_SPECIAL = re.compile(
    r"\\(?P<escaped>[*:<\\])|(?P<line>\\n|<br ?/?>)"
    r"|(?:(?<![^\W\d])|(?<=\\n)):(?P<icon>[^\W\d][\w-]{,40}):|\{(?P<symbol>[\w/-]{1,40})\}",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Run:
    text: str = ""
    bold: bool = False
    italic: bool = False
    picture: str | None = None
    """An icon that is a file."""
    outline: tuple[str, str] | None = None
    """A built-in icon: its colour and its SVG path."""


Words = tuple[Run, ...]
IconFinder = Callable[[str, bool], Run | None]
"""Is given a name, and whether it stood between colons."""


def plain(text: str) -> Words:
    return (Run(text),) if text else ()


def marked_up(text: str, icon: IconFinder, style: Run = Run()) -> Words:  # noqa: B008
    runs, depth = [], {"strong": int(style.bold), "em": int(style.italic)}
    env = {"is_nested": {"**", "***"} <= set(_STARS.findall(text))}
    for token in _parser().inline.parse(text, _parser(), env, []):
        if token.nesting:
            depth[token.tag] += token.nesting
        elif token.content:
            found = token.type == "icon" and icon(token.content[1:-1], token.content[0] == ":")
            runs.append(found or Run(token.content, depth["strong"] > 0, depth["em"] > 0))
    return tuple(run for run in runs if run.text)


@cache
def _parser() -> MarkdownIt:
    """Of Markdown it has only the pairing of stars. Underscores, entities, links and the rest are text."""
    parser = MarkdownIt("zero").enable("emphasis")
    parser.inline.ruler.at("emphasis", _stars)
    parser.inline.ruler.push("tagged", _tagged)
    parser.inline.ruler.push("special", _special)
    return parser


def _stars(state: StateInline, silent: bool) -> bool:
    stars, opens, closes = (
        each.match(state.src, state.pos, state.posMax) for each in (_STARS, _OPENS, _CLOSES)
    )
    if not stars:
        return False
    # Except as in `**a *b***`, a lone star pairs only with another: `*` and `**` may mark two footnotes.
    marker = ord("_" if stars[0] == "*" and not state.env["is_nested"] else "*")
    for star in stars[0]:
        state.push("text", "", 0).content = star
        token = len(state.tokens) - 1
        state.delimiters.append(Delimiter(marker, len(stars[0]), token, -1, bool(opens), bool(closes)))
    state.pos = stars.end()
    return True


def _tagged(state: StateInline, silent: bool) -> bool:
    if not (found := _TAGGED.match(state.src, state.pos, end := state.posMax)):
        return False
    tag = "strong" if found[1].lower() in ("b", "strong") else "em"
    state.push(f"{tag}_open", tag, 1)
    state.pos, state.posMax = found.span(2)
    state.md.inline.tokenize(state)
    state.push(f"{tag}_close", tag, -1)
    state.pos, state.posMax = found.end(), end
    return True


def _special(state: StateInline, silent: bool) -> bool:
    if not (found := _SPECIAL.match(state.src, state.pos, state.posMax)):
        return False
    if found["icon"] or found["symbol"]:
        state.push("icon", "", 0).content = found[0]
    else:
        state.push("text_special", "", 0).content = found["escaped"] or "\n"
    state.pos = found.end()
    return True


def spoken(words: Words) -> str:
    return "".join(run.text for run in words)


def breakable(text: str, letters: int = 40) -> str:
    """Typst never breaks a word, so one as long as an address is given places to break.

    So many `letters` stay together, with their punctuation: `parts.typ` breaks those only if they don't fit.
    """
    piece = rf"[^\w/]?[^\W\d_]{{1,{letters}}}[^\w/]{{0,2}}|."
    return _LONG_WORD.sub(lambda word: "\u200b".join(re.findall(piece, word[0])), text.replace("\t", " "))


def is_right_to_left(text: str) -> bool:
    directions = (each for each in map(unicodedata.bidirectional, text) if each in ("L", "R", "AL"))
    return next(directions, "L") != "L"


@cache
def built_in_icons() -> dict[str, Run]:
    shapes = ElementTree.fromstring(files(__package__).joinpath("icons.svg").read_bytes())
    return {
        name: Run(name, outline=(shape.attrib["fill"], shape.attrib["d"]))
        for shape in shapes
        for name in (shape.attrib["id"], *shape.get("class", "").split())
    }
