"""Tells the cards of a text list from its headings, totals and sideboard.

A heading looks just like a card that the pool lacks. So a line is passed over only on evidence.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection as Names
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import pairwise, takewhile
from pathlib import PurePath

from gamedef.definitions.assembly.collection import Collection
from gamedef.definitions.assembly.sideboards import MARK_IT
from gamedef.source.diagnostics import Report
from gamedef.source.nodes import fold, fold_key, quoted
from gamedef.source.positions import Span, Text
from gamedef.source.typed_lists import IN_WORDS, Reading, TypedLine, likeliest

_SIDEBOARD = r"side[ -]?(board|deck)|maybe[ -]?board|réserve|reserva|banquillo|サイドボード"
_ASIDE = re.compile(
    rf"(?i)\W*(\d+ (?!comp))?(({_SIDEBOARD})\b.*|(side|sb|maybe|considering|companion)[\W\d]*(cards?[\W\d]*)?)"
)
_CUT = (
    r"cuts?|removed|dropped|rejected|excluded|unused|benched|considered|maybes?|wish[ -]?(list|board)"
    r"|(taken|left) out|not (us(ed|ing)|play(ed|ing)|running|included|in( the)? deck)"
)
_CUTS = re.compile(rf"(?i)\W*(cards )?({_CUT})[\W\d]*(cards?[\W\d]*)?")
_MAYBE_CUTS = re.compile(
    r"(?i)\W*((possible|potential|future|other|more|cards) )?(ideas|options|optional|alternat\w+|swaps|subs|spares?"
    r"|extras?|bench|reserves?|tokens|candidates|considerations|replacements|adds|additions|outs?|old|testing|wants?"
    r"|to (buy|get|add|try|test|remove|consider))( cards| deck)?[\W\d]*"
)
_MAIN = re.compile(r"(?i)\W*(deck[ -]?(list)?|main[ -]?(deck|board)?|commander)[\W\d]*(cards?\W*)?")
_SIDE_MARK = re.compile(r"(?i)sb:\s*(?=\S)")
_SIDE_TAG = re.compile(rf"(?i)[\[,] ?({_SIDEBOARD})[\],{{]|\{{noDeck\}}")
_TOTAL = re.compile(
    r"(?i)\W*(\d+ cards?( total| in all)?( \(.*\))?|(total( cards)?|cards)\W+\d+( cards)?)\W*"
)
_SORTS = (
    "creature spell land pokémon pokemon trainer energy monster removal ramp draw support utility equipment other"
).split()


def _is_mark(line: TypedLine) -> bool:
    text = line.whole.value
    return text.isalpha() and bool(_MAIN.fullmatch(text) or _ASIDE.fullmatch(text))


def _speaks_of_sideboard(words: str) -> bool:
    is_slip = get_close_matches(fold(words).strip(":()0123456789 "), ["sideboard", "maybeboard"], cutoff=0.8)
    return bool(is_slip or re.search(f"(?i){_SIDEBOARD}", words))


def _last_of(blocks: Sequence[tuple[Span | None, int]], counts: Sequence[int]) -> tuple[Span, int] | None:
    """If it may be a sideboard: it has no heading, is smaller than the rest, and blank lines don't part it all."""
    start, before = blocks[-1] if blocks else (None, 0)
    is_few = sum(span is not None for span, _ in blocks) <= 2
    return (start, before) if start and is_few and 0 < sum(counts[before:]) < sum(counts[:before]) else None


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
        headings = sum(
            bool(card and not (above or _ASIDE.fullmatch(line.text.value)))
            for (line, above), (_, card) in pairwise(self._spoken)
        )
        self._is_all_headed = not any(openers) and has_total + headings > 1
        self._has_headings = headings > 0
        self.last_block: tuple[Span, int] | None = None
        """Once the cards are read: where a block starts that may be a sideboard, and the entries before it."""

    def cards(self, is_ydk: bool) -> Iterator[tuple[Reading | Text, bool]]:
        """Each card, or line that should have been one, and whether it plays."""
        aside: TypedLine | None = None
        """The line that opened the sideboard, while it lasts."""
        above: list[TypedLine] = []
        """The headings and comments since the last card."""
        blocks: list[tuple[Span | None, int]] = []
        """Where each block of the deck starts, unless it has a heading, and the number of entries before it."""
        counts, place, has_sideboard = list[int](), -1, False
        for line, card in self._lines:
            text, place = line.text, place + bool(card or not line.is_comment)
            opens_aside = not card and (self._opens_aside(line) or (is_ydk and fold(text.value) == "extra"))
            if opens_aside or (not card and _MAIN.fullmatch(text.value)):
                if self.last_block:
                    self._ask("These cards stand apart from the sideboard above.", self.last_block[0])
                aside, above = line if opens_aside else None, [line]
                has_sideboard |= opens_aside
                continue
            if not card and not line.is_comment and (mark := _SIDE_MARK.match(text.value)):
                has_sideboard = True
                yield text.part(mark.end(), len(text.value)), False
                continue
            follows_aside = aside and aside not in above
            if not card and self._is_passed_over(line, place, bool(follows_aside)):
                above.append(line)
                continue
            if aside and follows_aside:
                if heading := next((each for each in above if not each.is_comment), None):
                    message = "This heading follows the sideboard, so its cards may be in it or in the deck."
                    self._ask(message, heading.text.span)
                elif line.opens_block or (above and aside.is_comment):
                    aside, self.last_block = None, ([*above, line][0].whole.span, len(counts))
            plays = not (aside or (card and _SIDE_TAG.search(card.before + card.after)))
            if plays:
                if line.opens_block or any(not each.is_comment for each in above):
                    blocks.append((None if above else text.span, len(counts)))
                self._doubt_card(line, card, above, place, is_first=not counts)
                counts.append(1 if not card or card.count is None else card.count)
            has_sideboard, above = has_sideboard or not plays, []
            yield card or line.whole, plays
        if not has_sideboard:
            self.last_block = _last_of(blocks, counts)
            self._check_total(sum(counts))

    def _opens_aside(self, line: TypedLine) -> bool:
        """A bare `Cut` among bare names may be a card that the pool lacks."""
        text = line.text.value
        if _CUTS.fullmatch(text) and not _ASIDE.fullmatch(text):
            return line.is_comment or text.endswith(":") or not self._is_like_cards(likeliest(line.text))
        return bool(_ASIDE.fullmatch(text))

    def _ask(self, message: str, span: Span, more: str = "") -> None:
        self._report.error("unmarked-sideboard", message, span, MARK_IT + more)

    def _check_total(self, held: int) -> None:
        """A total may leave out a commander, but one that is too high means that cards are lost."""
        for line in (line for line, _ in self._spoken if line in self._footer):
            stated = _TOTAL.fullmatch(line.text.value) and re.search(r"\d{1,9}", line.text.value)
            if stated and int(stated[0]) > held and not self._report.failed:
                message = f"The cards above add up to {held:,}, not {stated[0]}."
                hint = f"Add the cards that are missing, or make the total {held}."
                self._report.error("bad-value", message, line.text.span, hint)

    def _doubt_card(
        self, line: TypedLine, card: Reading | None, above: Sequence[TypedLine], place: int, is_first: bool
    ) -> None:
        said = [(each, each.text.value) for each in above if not is_first]
        said += [(line, card.before + card.after)] if card else []
        if mention := next((each for each, words in said if _speaks_of_sideboard(words)), None):
            message = "This speaks of a sideboard, but does not mark one."
            self._ask(message, mention.text.span, " Then remove these words.")
        elif heading := next((each for each in above if self._may_be_cuts(each, is_first)), None):
            message = f"The cards under {quoted(heading.text.value)} may be in the deck or out of it."
            self._ask(message, heading.text.span, " Then remove this line.")
        if card and line.opens_block:
            self._doubt_heading(line, card, place)

    def _doubt_heading(self, line: TypedLine, card: Reading, place: int) -> None:
        """A heading may be called as a card is."""
        name, gives_total = card.name.value, self._gives_total(card, place)
        hint = f"If it is the card, write `{card.count or 1} {name}`. If it is a heading, start it with `//`."
        if gives_total or self._heads(line, card, place):
            counted = (fold(each.name.value) for _, each in self._spoken if each and each.count)
            is_heading_word = _is_mark(line) or fold(name).removesuffix("s") in self._sorts
            if gives_total or is_heading_word or self._has_headings or fold(name) in counted:
                message = f"This may be the card {quoted(name)}, or a heading."
                self._report.error("ambiguous-name", message, line.text.span, hint)
            else:
                message = f"This is read as the card {quoted(name)}, though it has no count."
                self._report.warn("ambiguous-name", message, line.text.span, hint)

    def _may_be_cuts(self, line: TypedLine, is_first: bool) -> bool:
        """As `Ideas:` and `Possible cuts:` may. A title or a remark may say anything."""
        text = line.text.value
        if re.sub(r"s?[\W\d]*$", "", fold(text)) in self._sorts or (is_first and not text.endswith(":")):
            return False
        if line.is_comment:
            return line.opens_block and bool(_MAYBE_CUTS.fullmatch(text))
        return bool(_MAYBE_CUTS.fullmatch(text) or re.search(rf"(?i)\b({_CUT})\b", text))

    def _heads(self, line: TypedLine, card: Reading, place: int) -> bool:
        """As a bare name does right above cards that have counts, or a title above an identity that has none."""
        if card.count is not None or self._is_like_cards(card) or not self._below(place):
            return False
        next_line, next_card = self._spoken[place + 1]
        if next_line.opens_block:
            return place == 0 and bool(next_card and next_card.count is None)
        return card.name.value == line.whole.value

    def _is_passed_over(self, line: TypedLine, place: int, follows_aside: bool) -> bool:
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
        if (gives_total := self._gives_total(meant, place)) or not line.opens_block:
            return gives_total
        below, is_like_cards = self._below(place), self._is_like_cards(meant)
        if name.removesuffix("s") in self._sorts:
            return not is_like_cards or (meant.count in (None, below) and (below > 0 or name.endswith("s")))
        is_top = place == 0 and meant.count is None
        if (
            is_top
            and not is_like_cards
            and fold_key(name) == fold_key(PurePath(line.text.span.file.path).stem)
        ):
            return True
        if self._pool.nearest(name):
            return False
        is_plural = re.search("[^siu]s$", name) and not self._styles[meant.style]
        is_headed = below > 0 and (self._is_all_headed or name.endswith(("deck", "list")))
        is_asked_about = below > 0 and (follows_aside or _speaks_of_sideboard(text))
        if not is_like_cards and (is_headed or is_asked_about or (is_plural if below else is_top)):
            return True
        is_title = is_top and (not below or (self._spoken[1][0].opens_block and not is_like_cards))
        if is_likely := is_title or (is_headed and meant.count is None):
            message = f"There is no card called {quoted(meant.name.value)}, so this is read as a heading."
            self._report.warn("unknown-name", message, line.text.span, "If it is one, end it with a colon.")
        return is_likely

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
