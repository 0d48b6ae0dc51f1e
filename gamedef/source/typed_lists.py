"""Reads the lines of a deck list, as players type them and as deck builders export them.

A card's name is looked for first. Around it may stand one count, and decoration: brackets, signs, a set's code
with its number, a remark. Plain words never are decoration, as `Wolf Pack` is no Wolf.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from gamedef.source.nodes import stripped
from gamedef.source.positions import SourceFile, Span, Text

TYPED = (".txt", ".dec")
"""The forms that are written as well as read."""
SUFFIXES = (*TYPED, ".ydk", ".dek", ".cod", ".mwdeck", ".dck", ".o8d")
IN_WORDS = "(?i:one|two|three|four|five|six|seven|eight|nine|ten)"
_LONGEST_LINE = 400
_COMMENT = r"(?://+|#+)"
_REMARK = re.compile(rf"\s{_COMMENT}.*")
_SETTING = re.compile(r"(?P<key>\w[\w -]*?)\s*:\s*(?P<value>\S.*)")
_PLAIN_COUNT = re.compile(r"(?:\d{1,3} ?[x×]? +[^\W\d]|.*\w [x×] ?\d{1,3}$)", re.IGNORECASE)
# The sign belongs to the count in `2xWolf`, `2 x Ray` and `7 ×2`.
_EDGE = re.compile(
    r"(?!(?<=\d )x [A-Z]|(?<= [×*])\d)(?:(?<![^\W_])|(?![^\W_])|(?<=\d[xX])|(?<=\d x)(?=[A-Z]))"
)
_TAG = (
    r"(?![(\[][xX×]? ?\d{1,3}[xX×]?[)\]])"
    r"(?:\([^()]*\)|\[[^][]*\]|<[^<>]*>|\{[^{}]*\}|\*\w+\*|\^[^^]*\^|\b[A-Z]\w+-[A-Z]*\d{3}\b)"
)
_GAP = r"(?:\s*[,;:|]\s*|\s+[-–]\s+|\s+)"
_BEFORE = re.compile(
    rf"(?:[-*•–|]\s+)?(?:[(\[]?[xX×]?(\d{{1,9}})(?:\s*[xX×*]\s*|[xX×]?[)\]]\s+|{_GAP}))?(?:{_TAG}\s*)*[\"“\[*_]*"
)
_COUNT_AFTER = re.compile(
    r"(?<!\w)(?:[x×*]\s*(\d{1,9})|(\d{1,9})\s*[x×])(?!\w)|[(\[](\d{1,3})[)\]]"
    rf"|(?:^[\"”]?{_GAP}|[,;:|]\s*|\s-\s+)(\d{{1,9}})(?![\w.-]|,\d| [x×](?!\w))",
    re.IGNORECASE,
)
_PRINTING = re.compile(
    r"(?:\(\)|\b[A-Z][A-Z\d-]{1,9}(?=\s+[\w★-]{0,9}\d))\s+\w[\w★/-]*(?: [A-Z]{1,3}\b)?|[$€£][\d.,]+"
)


@dataclass(frozen=True)
class Reading:
    name: Text
    count: int | None = None
    printing: str = ""
    """A set's code, as in `4 Bolt (M10) 146`."""
    before: str = ""
    after: str = ""

    @property
    def style(self) -> str:
        """A heading may be `bare`, or `numbered` as in `Spells (6)`. Only a card is `counted`."""
        if self.count is None:
            return "bare"
        is_marked = re.search(r"\d", self.before) or re.search(r"(?i)[x×*]\s*\d|\d\s*[x×]", self.after)
        return "counted" if is_marked else "numbered"


@dataclass(frozen=True)
class TypedLine:
    whole: Text
    text: Text
    """Without the mark of a comment."""
    opens_block: bool
    """Whether only comments stand between it and a blank line, or the top of the file."""

    @property
    def is_comment(self) -> bool:
        return self.text is not self.whole

    def setting(self) -> tuple[Text, Text] | None:
        """As in `for: duel`."""
        found = _SETTING.fullmatch(_REMARK.sub("", self.text.value).rstrip())
        return (self.text.part(*found.span("key")), self.text.part(*found.span("value"))) if found else None


def lines_of(file: SourceFile) -> Iterator[TypedLine]:
    """Those that are not blank. A rule of dashes parts blocks as a blank line does."""
    opens = True
    for start, written in zip(file.line_starts, file.text.split("\n"), strict=True):
        text = stripped(Text(written, Span(file, start, start + len(written))))
        if len(text.value) > _LONGEST_LINE:  # It holds no name, and would be slow to read in every way.
            text = text.part(0, _LONGEST_LINE + 1)
        if not written.strip().strip("-=_*,; \t"):
            opens = True
        elif mark := re.match(_COMMENT, text.value):
            yield TypedLine(text, stripped(text.part(mark.end(), len(text.value))), opens)
        else:
            yield TypedLine(text, text, opens)
            opens = False


def readings(line: Text, is_card: Callable[[str], object]) -> Iterator[Reading]:
    """Each way in which the line is a card with its decoration, from the name that reaches furthest."""
    text = line.value if len(line.value) <= _LONGEST_LINE else ""
    edges = [edge.start() for edge in _EDGE.finditer(text)][:60]
    starts = [
        found for at in edges if text[at : at + 1].strip() and (found := _BEFORE.fullmatch(text, 0, at))
    ]
    for end in reversed([at for at in edges if text[at - 1 : at].strip()]):
        for before in starts[:8]:
            if before.end() < end and is_card(text[before.end() : end]):
                yield from _decorated(line.part(before.end(), end), before, text[end:])


def _decorated(name: Text, before: re.Match[str], after: str) -> Iterator[Reading]:
    """Nothing if there are two counts, or words left over, or a sign that makes another name, as in `Strike+`."""
    if name.value.endswith(" Energy"):  # Pokémon TCG Live has a set of that name.
        after = re.sub(r"^ Energy \d+", "", after)
    counts, rest = [before[1]] if before[1] else [], _REMARK.sub("", re.sub(_TAG, "()", after))
    if late := _COUNT_AFTER.search(rest):
        rest = rest.replace(late[0], " ", 1)
        is_serial = counts and len(late[3] or "") == 3  # `2 Wolf (146)`
        counts += [] if is_serial else filter(None, late.groups())
    around = before[0] + _REMARK.sub("", after)
    is_vague = not counts and re.search(rf"[(\[](\d+\b|{IN_WORDS}( copies)?[)\]])", around)  # `Wolf (2 or 3)`
    is_unclear = len(counts) > 1 or is_vague
    if not is_unclear and not re.search(r"^[+?!♀♂'’-]|[^\W_]", _PRINTING.sub(" ", rest)):
        code = re.search(r"(?<=[(\[])(?!x?\d+[)\]])[^()\[\]]+(?=[)\]])|\b[A-Z][A-Z\d]+\b", around)
        yield Reading(name, int(counts[0]) if counts else None, code[0] if code else "", before[0], after)


def likeliest(line: Text) -> Reading:
    """What a line that names no card was meant to say."""
    ways = readings(line, lambda name: re.search(r"[^\W\d_]", name))
    return min(ways, key=lambda way: (way.style != "counted", len(way.name.value)), default=Reading(line))


def stated_game(file: SourceFile) -> Text | None:
    """What a line `for: GAME` says, even in a comment."""
    settings = filter(None, (line.setting() for line in lines_of(file)))
    return next((value for key, value in settings if key.value.lower() == "for"), None)


def looks_like_list(file: SourceFile) -> bool:
    """For when no game is at hand: whether its name says so, it names one, or most lines have a count and a name."""
    if not file.path.lower().endswith(".txt") or re.search(rf"(?m)^{_COMMENT}? *for: *\S+$", file.text):
        return True
    lines = [line.text.value for line in lines_of(file) if not line.is_comment]
    return 2 * sum(bool(_PLAIN_COUNT.match(line)) for line in lines) > len(lines)
