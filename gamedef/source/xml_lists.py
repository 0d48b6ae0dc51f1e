"""Reads a deck list in XML, as Cockatrice and MTGO save it."""

from __future__ import annotations

import re
from xml.parsers import expat

from gamedef.source.diagnostics import GameError, mistake
from gamedef.source.positions import SourceFile, Span, Text
from gamedef.source.typed_lists import Reading

IS_XML = re.compile(r"\s*<(\?xml|!|\w*deck\b)", re.IGNORECASE)
_ZONES = {"main": True, "side": False, "maybeboard": False, "tokens": False}


def xml_cards(file: SourceFile) -> list[tuple[Reading, bool]]:
    """Each card, and whether it plays."""
    parser, cards, zones = expat.ParserCreate(), list[tuple[Reading, bool]](), ["main"]
    text = file.text.lstrip()
    skipped = file.text.count("\n", 0, len(file.text) - len(text))

    def here() -> Span:
        start = file.line_starts[parser.CurrentLineNumber + skipped - 1] + parser.CurrentColumnNumber
        return Span(file, start, max(start, file.text.find(">", start)) + 1)

    def refusal(problem: str) -> GameError:
        hint = "Of XML, Cockatrice's .cod and MTGO's .dek are read. Export the list again, or as text."
        return mistake("unreadable-file", f"This XML {problem}.", here(), hint)

    def opened(tag: str, attributes: dict[str, str]) -> None:
        said = {key.lower(): value.strip() for key, value in attributes.items()}
        if tag.lower() == "zone":
            zones.append(said.get("name", "").lower())
        elif tag.lower() in ("card", "cards"):
            count = said.get("number", said.get("quantity", ""))
            if not (said.get("name") and re.fullmatch("[0-9]{1,9}", count) and zones[-1] in _ZONES):
                raise refusal("does not give this card's name, its count and whether it is in the deck")
            plays = _ZONES[zones[-1]] and said.get("sideboard", "").lower() not in ("true", "1")
            cards.append(
                (Reading(Text(said["name"], here()), int(count), said.get("setshortname", "")), plays)
            )

    def declared(*_: object) -> None:
        raise refusal("has a DOCTYPE, which can declare entities and name other files")

    parser.StartElementHandler, parser.StartDoctypeDeclHandler = opened, declared
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise refusal(f"is damaged ({expat.ErrorString(error.code)})") from None
    return cards
