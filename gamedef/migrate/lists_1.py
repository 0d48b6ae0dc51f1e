"""Reads the typed lines of a deck list in a format 1 save. Frozen.

Such a list was read without a mistake, so a line that names no card is a setting or a heading.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator

from gamedef.source.nodes import fold, fold_key, stripped
from gamedef.source.positions import SourceFile, Span, Text

Line = tuple[Text, int, str]
"""A card's name, its count, and the code of its set."""
_COMMENT = r"(?://+|#+)"
_REMARK = re.compile(rf"\s+{_COMMENT}")
_BULLET = re.compile(r"[-*•–]\s+")
_COUNT = r"(?P<count>\d{1,9})"
_COUNTED = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_COUNT}\s*[x×*]\s+(?P<name>.+)",
        rf"[x×]?{_COUNT}(?:\s*[,;:|]\s*|\s+-\s+|\s+)(?P<name>.+)",
        rf"{_COUNT}\s*[x×](?P<name>.+)",
        rf"(?P<name>.+?)[\s,:]*[\s(][x×*]\s*{_COUNT}\)?",
        rf"(?P<name>.+?)\s+{_COUNT}\s*[x×]",
        rf"(?P<name>.+?)\s*\({_COUNT}\)",
        rf"(?P<name>.+?)(?:\s*[,;:|]\s*|\s+-\s+|\s+){_COUNT}",
    )
)
_PRINTINGS = (
    re.compile(r"(?P<name>.+?)\s+[(\[](?P<set>(?!x?\d+[)\]])[^()\[\]]+)[)\]](?:\s+[\w★-]+)??(?:\s+\*\w+\*)*"),
    re.compile(r"\[(?P<set>[^\[\]]*)\]\s*(?P<name>.+)"),
)
_SETTING = re.compile(r"(?P<key>\w[\w -]*?)\s*:\s*(?P<value>\S.*)")
_SIDEBOARD = r"side[ -]?(board|deck)|maybe[ -]?board|réserve|reserva|banquillo|サイドボード"
_ASIDE = re.compile(
    rf"\W*(\d+ )?(({_SIDEBOARD})\b.*|(side|sb|maybe|considering|companion)[\W\d]*(cards?[\W\d]*)?)",
    re.IGNORECASE,
)
_MAIN = re.compile(
    r"\W*(deck[ -]?(list)?|main[ -]?(deck|board)?|commander)[\W\d]*(cards?\W*)?", re.IGNORECASE
)
_LONGEST_LINE = 400


def typed_list(
    file: SourceFile, is_card: Callable[[str], bool], fields: Collection[str]
) -> tuple[dict[str, Text], list[Line]]:
    """The list's `name` and `fields`, by folded key, and the cards that play."""
    settings: dict[str, Text] = {}
    cards, aside, previous = [], False, ""
    for start, written in zip(file.line_starts, file.text.split("\n"), strict=True):
        text = stripped(Text(written, Span(file, start, start + len(written))))
        if not text.value.strip("-=_*,; \t"):
            continue
        if comment := re.match(_COMMENT, text.value):
            text = stripped(text.part(comment.end(), len(text.value)))
        setting = _SETTING.fullmatch(_REMARK.split(text.value[:_LONGEST_LINE])[0])
        key = fold_key(setting["key"]) if setting else ""
        if not comment and (card := card_on(text, is_card)):
            cards += [] if aside else [card]
        elif previous == "about" and text.value.startswith("Name "):
            settings["name"] = stripped(text.part(5, len(text.value)))
        elif setting and key in (*fields, "name", "decklist"):
            settings[key if key in fields else "name"] = text.part(*setting.span("value"))
        elif _ASIDE.fullmatch(text.value) or _MAIN.fullmatch(text.value):
            aside = bool(_ASIDE.fullmatch(text.value))
        previous = fold(text.value)
    return settings, cards


def card_on(line: Text, is_card: Callable[[str], bool]) -> Line | None:
    """The most literal reading that names a card."""
    ways = [(line, 1, "")] if len(line.value) > _LONGEST_LINE else _readings(line)
    return next((way for way in ways if is_card(way[0].value)), None)


def _readings(line: Text) -> Iterator[Line]:
    if bullet := _BULLET.match(line.value):
        line = line.part(bullet.end(), len(line.value))
    for end in [len(line.value), *reversed([remark.start() for remark in _REMARK.finditer(line.value)])]:
        part = line.part(0, end)
        yield from _printings(part, None)
        for found in filter(None, (pattern.fullmatch(part.value) for pattern in _COUNTED)):
            yield from _printings(part.part(*found.span("name")), int(found["count"]))


def _printings(name: Text, count: int | None) -> Iterator[Line]:
    copies = 1 if count is None else count
    yield name, copies, ""
    if len(name.value) > 2 and name.value[0] == name.value[-1] == '"':
        yield name.part(1, len(name.value) - 1), copies, ""
    if count is not None or not re.search(r"\s[x×]\d+$", name.value, re.IGNORECASE):
        for found in filter(None, (pattern.fullmatch(name.value) for pattern in _PRINTINGS)):
            yield name.part(*found.span("name")), copies, found["set"]
