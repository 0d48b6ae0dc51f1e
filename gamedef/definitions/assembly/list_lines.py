"""Tells the cards of a text list from its headings, totals and sideboard.

A heading looks just like a card that the pool lacks. So a line is passed over in silence only on evidence.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection as Names
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import pairwise, takewhile

from gamedef.definitions.assembly.collection import Collection
from gamedef.definitions.assembly.sideboards import MARK_IT
from gamedef.source.diagnostics import Report
from gamedef.source.nodes import fold, quoted
from gamedef.source.positions import Span, Text
from gamedef.source.typed_lists import IN_WORDS, Reading, TypedLine, likeliest

_SIDEBOARD = r"side[ -]?(board|deck)|maybe[ -]?board|réserve|reserva|banquillo|サイドボード"
_ASIDE = re.compile(
    rf"(?i)\W*(\d+ )?(({_SIDEBOARD})\b.*|(side|sb|maybe|considering|companion)[\W\d]*(cards?[\W\d]*)?)"
)
_MAIN = re.compile(r"(?i)\W*(deck[ -]?(list)?|main[ -]?(deck|board)?|commander)[\W\d]*(cards?\W*)?")
_SIDE_MARK = re.compile(r"(?i)sb:\s*(?=\S)")
_SIDE_TAG = re.compile(rf"(?i)[\[,] ?({_SIDEBOARD})[\],{{]|\{{noDeck\}}")
_TOTAL = re.compile(
    r"(?i)\W*(\d+ cards?( total| in all)?( \(.*\))?|(total( cards)?|cards)\W+\d+( cards)?)\W*"
)
_SORTS = ("creature", "spell", "land", "pokémon", "pokemon", "trainer", "energy", "monster")


def _is_mark(line: TypedLine) -> bool:
    text = line.whole.value
    return text.isalpha() and bool(_MAIN.fullmatch(text) or _ASIDE.fullmatch(text))


def _speaks_of_sideboard(words: str) -> bool:
    is_slip = get_close_matches(fold(words).strip(":()0123456789 "), ["sideboard", "maybeboard"], cutoff=0.8)
    return bool(is_slip or re.search(f"(?i){_SIDEBOARD}", words))


class ListLines:
    """`lines` are those that are no settings, each with the card that it names. `sorts` are cards' types."""

    def __init__(
        self,
        lines: Sequence[tuple[TypedLine, Reading | None]],
        pool: Collection,
        sorts: Names[str],
        report: Report,
    ) -> None:
        if all(card.count and card.printing for line, card in lines if card and not _is_mark(line)):
            # An export gives each card its count and set, so a bare `Commander` is none, even if a card is called so.
            is_export = any(card and not _is_mark(line) for line, card in lines)
            lines = [(line, None if is_export and _is_mark(line) else card) for line, card in lines]
        self._lines, self._pool, self._sorts, self._report = lines, pool, {*sorts, *_SORTS}, report
        self._spoken = [(line, card) for line, card in lines if card or not line.is_comment]
        self._styles = Counter(card.style for _, card in lines if card)
        tail = list(takewhile(lambda each: not each[1], reversed(self._spoken)))
        has_total = any(_TOTAL.fullmatch(line.text.value) for line, _ in tail)
        self._footer = {line for line, _ in tail if has_total}
        openers = [card for line, card in self._spoken if line.opens_block]
        headings = sum(bool(card and not above) for (_, above), (_, card) in pairwise(self._spoken))
        self._is_all_headed = not any(openers) and has_total + headings > 1
        self.blocks: list[tuple[Span | None, int]] = []
        """Where each block of the deck starts, unless it has a heading, and the number of entries before it."""
        self.has_sideboard = False

    def cards(self, is_ydk: bool) -> Iterator[tuple[Reading | Text, bool]]:
        """Each card, or line that should have been one, and whether it plays."""
        aside: TypedLine | None = None
        """The line that opened the sideboard, while it lasts."""
        above: list[TypedLine] = []
        """The headings and comments since the last card."""
        entries, place = 0, -1
        for line, card in self._lines:
            text, place = line.text, place + bool(card or not line.is_comment)
            opens_aside = _ASIDE.fullmatch(text.value) or (is_ydk and fold(text.value) == "extra")
            if not card and (opens_aside or _MAIN.fullmatch(text.value)):
                aside, above = line if opens_aside else None, [line]
                self.has_sideboard |= bool(aside)
            elif not card and not line.is_comment and (mark := _SIDE_MARK.match(text.value)):
                self.has_sideboard = True
                yield text.part(mark.end(), len(text.value)), False
            elif not card and self._is_passed_over(line, place):
                above.append(line)
            elif aside or (card and _SIDE_TAG.search(card.before + card.after)):
                if aside and aside not in above:
                    self._doubt_sideboard(line, above, aside)
                self.has_sideboard, above = True, []
                yield card or line.whole, False
            else:
                if line.opens_block or any(not each.is_comment for each in above):
                    self.blocks.append((None if above else text.span, entries))
                self._doubt_card(line, card, above if entries else [], place)
                entries, above = entries + 1, []
                yield card or line.whole, True
        self._check_total()

    def _check_total(self) -> None:
        """A total may leave out a commander or a sideboard, but one that is too high means that cards are lost."""
        held = sum(card.count or 1 for _, card in self._lines if card)
        for line in (line for line, _ in self._spoken if line in self._footer):
            stated = _TOTAL.fullmatch(line.text.value) and re.search(r"\d{1,9}", line.text.value)
            if stated and int(stated[0]) > held and not (self.has_sideboard or self._report.failed):
                message = f"The cards above add up to {held:,}, not {stated[0]}."
                self._report.warn(
                    "bad-value", message, line.text.span, "Add what is missing, or mend the total."
                )

    def _doubt_card(
        self, line: TypedLine, card: Reading | None, above: Sequence[TypedLine], place: int
    ) -> None:
        words = [(each, each.text.value) for each in above] + (
            [(line, card.before + card.after)] if card else []
        )
        if mention := next((each for each, said in words if _speaks_of_sideboard(said)), None):
            message, hint = "This speaks of a sideboard, but does not mark one.", "Then remove these words."
            self._report.error("unmarked-sideboard", message, mention.text.span, f"{MARK_IT} {hint}")
        if card and line.opens_block and (self._gives_total(card, place) or self._heads(line, card, place)):
            message = f"This is read as the card {quoted(card.name.value)}, but may be a heading."
            hint = "Start a heading with `//`, and a card with its count."
            self._report.warn("ambiguous-name", message, line.text.span, hint)

    def _heads(self, line: TypedLine, card: Reading, place: int) -> bool:
        """As a bare name does right above cards that have counts, or a title above an identity that has none."""
        if card.count is not None or self._is_like_cards(card) or not self._below(place):
            return False
        next_line, next_card = self._spoken[place + 1]
        if next_line.opens_block:
            return place == 0 and bool(next_card and next_card.count is None)
        return card.name.value == line.whole.value

    def _doubt_sideboard(self, line: TypedLine, above: Sequence[TypedLine], aside: TypedLine) -> None:
        hint = "Put the line `Deck` above to play them, or the line `Sideboard` again."
        if heading := next((each for each in above if not each.is_comment), None):
            message = "This heading follows the sideboard, so its cards may be in it or in the deck."
            self._report.error("unmarked-sideboard", message, heading.text.span, hint)
        elif line.opens_block or (above and aside.is_comment):
            message = "The cards from here on stand apart from the sideboard, but are left out with it."
            self._report.warn("unmarked-sideboard", message, [*above, line][0].whole.span, hint)

    def _is_passed_over(self, line: TypedLine, place: int) -> bool:
        """Whether a line that names no card is a comment, a heading or a total. Warns if that is a guess."""
        text = line.text.value
        if line.is_comment:
            return not self._pool.is_like_longer_name("", line.whole.value)  # `#1 Fna`
        if text.endswith(":") or _TOTAL.fullmatch(text) or re.match(r"[^\d\[]*https?://", text):
            return True
        if line in self._footer and len(text.split()) > 2 and not re.match(r"\d+ ?([x×]|[A-Z])", text):
            return True
        meant = likeliest(line.text)
        if meant.style == "counted" or re.match(r"\W*\d[\W\d]*( |$)", text):
            return False
        if self._pool.has(re.sub(rf"^{IN_WORDS} | *[(\[].*", "", text)):  # `four Wolf`, `Wolf (2 or 3)`
            return False
        name = fold(re.sub(r"^\W+|[\W\d]+( cards?\W*)?$", "", meant.name.value))
        below, is_like_cards = self._below(place), self._is_like_cards(meant)
        if self._gives_total(meant, place) or (line.opens_block and name.removesuffix("s") in self._sorts):
            return True
        if not line.opens_block or self._pool.nearest(name):
            return False
        is_title = place == 0 and not below and meant.count is None
        is_likely = is_title or (below and (self._is_all_headed or name.endswith(("s", "deck", "list"))))
        if not is_likely and (is_like_cards or (below and meant.count is not None)):
            return False
        if is_like_cards or not is_likely:
            message = f"There is no card called {quoted(meant.name.value)}, so this is read as a heading."
            self._report.warn("unknown-name", message, line.text.span, "If it is one, end it with a colon.")
        return True

    def _below(self, place: int) -> int:
        """The number of cards down to the next heading."""
        cards = takewhile(bool, (self._spoken[at][1] for at in range(place + 1, len(self._spoken))))
        return sum(1 if card.count is None else card.count for card in cards if card)

    def _is_like_cards(self, meant: Reading) -> bool:
        return 2 * self._styles[meant.style] >= self._styles.total()

    def _gives_total(self, meant: Reading, place: int) -> bool:
        """As `Spells (6)` does above six cards that have their counts in front."""
        has_form = meant.style == "numbered" and re.search(r"[(\[:]", meant.after)
        return bool(has_form) and not self._is_like_cards(meant) and meant.count == self._below(place) > 0
