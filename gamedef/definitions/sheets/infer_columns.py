"""Works out what each column of a sheet holds, from its header and its values, when no game says."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping

from gamedef.definitions.sheets import counts, rows
from gamedef.definitions.sheets.columns import (
    BUILT_IN,
    NOTES,
    SYNONYMS,
    Columns,
    by_letter,
    loose_key,
    pattern_source,
)
from gamedef.definitions.sheets.counts import STATS, Odds
from gamedef.source.nodes import fold, fold_key
from gamedef.source.positions import Text
from gamedef.source.tables import Row, Table, cell_at, count_in, follows_a_gap, header_text, words_of

USUAL = Columns(BUILT_IN, SYNONYMS)
BOOKKEEPING = re.compile(r"(.*_)?(id|uuid|url|link|status)|no|nr|index")
_NAMES = re.compile("(^|_)(name|title)($|_)")
_FIGURES = re.compile(r"\W*\d[\W\d]*")
_FLAVOUR = re.compile("flavou?r|lore|quote|story|(^|_)(art|image|illustration)(_|$)")
_KINDS = re.compile(
    r"(word|term|question|prompt|item|spell|monster|character|role|type|kind|class|faction|colou?r|suit)s?|category"
)


class GuessedTable:
    """One table, with the header that gives each key. `chosen` has the user's own; an empty one means none."""

    def __init__(self, table: Table, chosen: Mapping[str, str]) -> None:
        self.table, self.chosen = table, chosen
        self._written = [header_text(cell) for cell in table.header]
        self._columns = rows.by_column(table)
        self.places: dict[str, int] = {}
        self._take_by_header()
        self._take_by_values()
        self._take_counts()
        self._take_fields()
        name, copies = self.places.get("name"), self.places.get("copies")
        self.headers = {key: self.header_of(at) for key, at in self.places.items()}
        if self.counts_in_names == Odds.SURE:
            self.headers["copies"] = self.headers["name"]
        self.skipped = [self._written[at] for at in self._spare()]
        body = rows.without_totals(rows.with_numbers(rows.body(table, name), [copies]), name, copies)
        self.headings = rows.headings(body, name, copies)
        self.rows = [
            row
            for number, row in enumerate(body)
            if number not in self.headings
            and any(cell_at(row, at) for at in (self.places.values() if name is None else [name]))
            and count_in(cell_at(row, copies)) != 0
        ]
        self.cards = [self._card(row) for row in self.rows]
        self.unsure_rows = [] if name is None or copies is None else self._unsure_rows(body, name, copies)

    def header_of(self, at: int) -> str:
        return self._written[at] or by_letter(self.table, at)

    def _card(self, row: Row) -> dict[str, str]:
        card = {key: row[at].value for key, at in self.places.items() if cell_at(row, at)}
        if self.counts_in_names == Odds.SURE:
            card["name"] = rows.name_and_count(row[self.places["name"]])[0].value
        return card | {"tab": self.table.name}

    def _unsure_rows(self, body: list[Row], name: int, copies: int) -> list[Text]:
        """Names without a count: amid a list of just names and counts, or set apart below cards that all have one."""
        is_apart = [at > 0 and follows_a_gap(body[at - 1], row) for at, row in enumerate(body)]
        if len(self.places) == 2 and 0 not in self.headings:
            lone = (at for at in self.headings if not (is_apart[at] or words_of(body[at])[1:]))
            return rows.cells_in([body[at] for at in lone if not rows.is_plainly_heading(body[at])], name)
        uncounted = [
            at for at, row in enumerate(body) if at not in self.headings and not cell_at(row, copies)
        ]
        end = min(uncounted, default=0)
        is_footer = end > 1 and is_apart[end] and not rows.cells_in(body[end:], copies)
        return rows.cells_in(body[end : end + 1], name) if is_footer else []

    def _spare(self) -> list[int]:
        return [at for at, header in enumerate(self._written) if header and at not in self.places.values()]

    def _free(self) -> dict[int, str]:
        """The spare columns that are not the designer's notes, by their headers' words."""
        headers = self._written
        return {
            at: loose_key(headers[at]) for at in self._spare() if not NOTES.fullmatch(fold_key(headers[at]))
        }

    def _take(self, key: str, likely: Iterable[int | None]) -> None:
        if key not in self.places and self.chosen.get(key) != "":
            at = next((at for at in likely if at is not None and at not in self.places.values()), None)
            self.places |= {} if at is None else {key: at}

    def _take_by_header(self) -> None:
        self.counts_in_names = Odds.NO
        for key, header in self.chosen.items():
            at = rows.column_of(pattern_source(header, self.table)) if header else None
            may_be_names = key == "copies" and fold(self.chosen.get("name", header)) == fold(header)
            if may_be_names and any(map(rows.has_count, rows.cells_in(self.table.rows, at))):
                key, self.counts_in_names = "name", Odds.SURE
            self._take(key, [at])
        for key, source in USUAL.sources(self.table).items():
            self._take(key, [rows.column_of(source)])
        named = [at for at, key in self._free().items() if _NAMES.search(key) and self._are_names(at, 0)]
        self._take("name", named)
        self.is_named = "name" in self.places

    def _take_by_values(self) -> None:
        places, free = self.places, self._free()
        bare = [at for at, header in enumerate(self._written) if re.fullmatch(r"(Unnamed: \d+)?", header)]
        names = [at for at in (*bare, *free) if not BOOKKEEPING.fullmatch(free.get(at, ""))]
        names = sorted(at for at in names if self._are_names(at, 0.9) and not self._are_sentences(at))
        # Under `Text`, a few words on each card are its title.
        may_be_title = "text" in places and not (self.is_named or self.chosen.keys() & {"name", "text"})
        if may_be_title and places["text"] < min(names, default=999) and self._are_titles(places["text"]):
            places["name"] = places.pop("text")
        self._take("name", names)
        called = {at for at, key in free.items() if {*key.split("_")} & {"text", *SYNONYMS["text"]}}
        texts = [
            at for at in free if self._are_sentences(at) or self._length(at) >= (2 if at in called else 4)
        ]
        texts = [at for at in texts if not _FLAVOUR.search(free[at])]
        self._take("text", sorted(texts, key=lambda at: (at not in called, -self._length(at))))

    def _take_counts(self) -> None:
        """The user must say what the `likely_counts` and the `switches` are."""
        name, columns = self.places.get("name"), self._columns
        self.switches = [at for at in self._free() if counts.is_switch(self._written[at], columns[at])]
        self.likely_counts, self.unlikely_counts = list[int](), list[int]()
        if "copies" in self.chosen:
            return
        spare = [at for at in range(len(columns)) if at not in (*self.places.values(), *self.switches)]
        odds = {at: counts.odds_of_counts(self.table, columns, at, name) for at in spare}
        sure = [at for at in spare if odds[at] == Odds.SURE]
        called = [at for at in sure if counts.odds_by_header(self._written[at], columns[at])] or sure
        self._take("copies", called if all(columns[at] == columns[called[0]] for at in called) else [])
        if (copies := self.places.get("copies")) is None:
            self.likely_counts = [at for at in spare if odds[at] >= Odds.DOUBT]
            self.unlikely_counts = [at for at in spare if odds[at] and not self.likely_counts]
            self.counts_in_names = counts.odds_in_names(rows.cells_in(self.table.rows, name))
        elif name is not None and self._is_summary(copies, name):
            self.likely_counts = [self.places.pop("copies")]
        else:
            self.unlikely_counts = [at for at in sure if columns[at] != columns[copies]]

    def _is_summary(self, at: int, name: int) -> bool:
        """Counts that lie aside, and are filled in on the same rows as the labels on their left."""
        left, own = ([*map(bool, self._columns[each])] for each in (at - 1, at))
        return at > 0 and self._lies_aside(at, name) and left == own

    def _take_fields(self) -> None:
        # A game has no use for those in doubt, and so asks about them in its turn.
        doubtful = {*self.likely_counts, *self.switches}
        free = {at: key for at, key in self._free().items() if at not in doubtful}
        aside = {at for at in free if self._lies_aside(at, self.places.get("name", 0))}
        # Beside the cards, a label and a figure in the header's row start a summary: `Deck size, 40`.
        for at in (at for at in aside if at - 1 in aside and _FIGURES.fullmatch(self._written[at])):
            if not _FIGURES.fullmatch(self._written[at - 1]):
                del free[at - 1], free[at]
        for at, words in free.items():
            symbol = loose_key(unicodedata.name(self._written[at][0], ""))
            key = "_".join(re.findall(r"\w+", words) or [symbol])[:60]
            if not key.isidentifier():
                key = f"n_{key}" if key and f"n_{key}".isidentifier() else f"column_{at + 1}"
            while key in (*self.places, *BUILT_IN, "tab", "for_each"):
                key += "_2"
            self.places[key] = at

    @property
    def has_sure_header(self) -> bool:
        """In any language, a header differs from what stands below it: numbers, phrases, small letters, repeats."""
        if self.is_named or USUAL.score(self.table.header):
            return True
        return any(
            any(map(str.isdigit, cells))
            or STATS.fullmatch(loose_key(header))
            or _KINDS.fullmatch(loose_key(header))
            or (re.fullmatch(r"\w+( \w+)?", header) and self._length(at) >= len(header.split()) + 2)
            or (header[0].isupper() and all(map(str.islower, cells)))
            or (header not in cells and 2 * len({*cells}) <= len(cells))
            for at, (header, cells) in enumerate(zip(self._written, self._columns, strict=True))
            if header
        )

    def sums_up(self, other: GuessedTable) -> bool:
        """As a tab does that lists the factions of another's cards, or works something out from them."""
        if not self.is_named:
            key = loose_key(self.headers.get("name", ""))
            if key in other.headers and len(self.headers) < len(other.headers):
                return True
        own = self.headers.keys() - {"name", "copies"}
        is_like_it = other is self or 2 * len(own & other.headers.keys()) > len(own)
        if "text" in own or is_like_it or len(other.headers) < 2:
            return False
        names = {fold(card.get("name", "")) for card in self.cards}
        kinds = ({fold(card.get(key, "")) for card in other.cards} for key in other.headers.keys() - {"name"})
        has_failed = any(rows.has_failed(cell) for row in self.rows for cell in row)
        return (has_failed and "text" in other.headers and "copies" not in self.headers) or any(
            "" not in values and 2 * len(names & values) > max(len(names), len(values)) for values in kinds
        )

    def _lies_aside(self, at: int, name: int) -> bool:
        """As a summary does that stands beside the cards, beyond an empty column."""
        return not all(self._written[min(at, name) + 1 : max(at, name)]) and not all(self._columns[at])

    def _are_names(self, at: int, distinct: float) -> bool:
        """A few rows may be unfinished."""
        values = [value for value in self._columns[at] if value]
        are_words = all(len(value) <= 60 and not _FIGURES.fullmatch(value) for value in values)
        are_words = are_words and counts.odds_by_header(self._written[at], values) < Odds.SURE  # `3x`
        is_filled = 3 * len(values) >= 2 * len(self._columns[at]) > 0
        return is_filled and are_words and len(set(values)) >= distinct * len(values)

    def _are_titles(self, at: int) -> bool:
        is_short = all(re.fullmatch(r"[^.!?:。\n]{0,32}", value) for value in self._columns[at])
        return is_short and self._length(at) <= 3.5 and self._are_names(at, 0.9)

    def _are_sentences(self, at: int) -> bool:
        values = [value for value in self._columns[at] if value]
        ended = sum(value.endswith((".", "!", "?", "。")) for value in values)
        return self._length(at) >= 6 or (2 * ended > len(values) and self._length(at) >= 2)

    def _length(self, at: int) -> float:
        """In words, on average. Two Chinese or Japanese characters count as one."""
        words = [len(re.findall(r"[\u3040-\u9fff]{2}|\S+", value)) for value in self._columns[at] if value]
        return sum(words) / max(len(words), 1)
