"""Works out what each column of a sheet holds, from its header and its values, when no game says."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import pairwise

from gamedef.definitions.sheets import rows
from gamedef.definitions.sheets.columns import (
    BUILT_IN,
    NOTES,
    SYNONYMS,
    Columns,
    by_letter,
    holds_counts,
    loose_key,
    pattern_source,
)
from gamedef.source.nodes import fold, fold_key
from gamedef.source.tables import Table, cell_at, count_in, header_text, words_of

USUAL = Columns(BUILT_IN, SYNONYMS)
BOOKKEEPING = re.compile(r"(.*_)?(id|uuid|url|link|status)|no|nr|index")
_NAMES = re.compile("(^|_)(name|title)($|_)")
_ENGLISH = re.compile("(?i)name|title|card|text$|rule|effect|abilit|description|what")
_FIGURES = re.compile(r"\W*\d[\W\d]*")
_FLAVOUR = re.compile("flavou?r|lore|quote|story|(^|_)(art|image|illustration)(_|$)")
_REPEATS = re.compile(r"(.*_)?(dup(es?|s|licat\w+)|repe(ats?|titions?)|multipl(es|icity)|instances|copy)")
_STATS = re.compile(
    r"(.*_)?(#|no|nr|id|number|cost|price|mana|energy|gold|coins?|value|rank|pips|level|tier|age|era|points?|vp|score"
    r"|power|strength|might|attack|atk|damage|defen[cs]e|def|armou?r|health|hp|life|speed|range|players?)(_.*)?"
)


class GuessedTable:
    """One table, with the header that gives each key. `chosen` has the user's own; an empty one means none."""

    def __init__(self, table: Table, chosen: Mapping[str, str]) -> None:
        self.table, self._chosen = table, chosen
        self._written = [header_text(cell) for cell in table.header]
        self._columns = rows.by_column(table)
        self._places: dict[str, int] = {}
        self._take_by_header()
        self._take_by_values()
        self._take_fields()
        places = self._places
        self.headers = {key: self._written[at] or by_letter(table, at) for key, at in places.items()}
        self.skipped = [self._written[at] for at in self._spare()]
        name, copies = places.get("name"), places.get("copies")
        self.has_counts_aside = name is not None and copies is not None and self._lies_aside(copies, name)
        body = rows.without_totals(rows.with_numbers(rows.body(table, name), [copies]), name, copies)
        self.headings = rows.headings(body, name, copies)
        self.rows = [
            row
            for number, row in enumerate(body)
            if number not in self.headings
            and any(cell_at(row, at) for at in (places.values() if name is None else [name]))
            and count_in(cell_at(row, copies)) != 0
        ]
        self.cards = [
            {key: row[at].value for key, at in places.items() if cell_at(row, at)} | {"tab": table.name}
            for row in self.rows
        ]

    def _spare(self) -> list[int]:
        return [at for at, header in enumerate(self._written) if header and at not in self._places.values()]

    def _free(self) -> dict[int, str]:
        """The spare columns that are not the designer's notes, by their headers' words."""
        headers = self._written
        return {
            at: loose_key(headers[at]) for at in self._spare() if not NOTES.fullmatch(fold_key(headers[at]))
        }

    def _take(self, key: str, likely: Iterable[int | None]) -> None:
        if key not in self._places and self._chosen.get(key) != "":
            at = next((at for at in likely if at is not None and at not in self._places.values()), None)
            self._places |= {} if at is None else {key: at}

    def _take_by_header(self) -> None:
        for key, header in self._chosen.items():
            self._take(key, [rows.column_of(pattern_source(header, self.table))])
        for key, source in USUAL.sources(self.table).items():
            self._take(key, [rows.column_of(source)])
        self._take(
            "copies", (at for at in self._spare() if holds_counts(self._written[at], self._columns[at]))
        )
        self._take(
            "name", (at for at, key in self._free().items() if _NAMES.search(key) and self._are_names(at, 0))
        )
        self.is_named = "name" in self._places

    def _take_by_values(self) -> None:
        places, free = self._places, self._free()
        bare = [at for at, header in enumerate(self._written) if re.fullmatch(r"(Unnamed: \d+)?", header)]
        # Under `Text`, a few words on each card are its title.
        is_title = "text" in places and "text" not in self._chosen and self._are_titles(places["text"])
        names = [at for at in (*bare, *free) if not BOOKKEEPING.fullmatch(free.get(at, ""))]
        names = [at for at in names if self._are_names(at, 0.9) and not self._are_sentences(at)]
        if (
            is_title
            and not self.is_named
            and "name" not in self._chosen
            and places["text"] < min(names, default=999)
        ):
            places["name"] = places.pop("text")
        self._take("name", sorted(names))
        is_called_text = {
            at: bool({*key.split("_")} & {"text", *SYNONYMS["text"]}) for at, key in free.items()
        }
        texts = [at for at in free if not _FLAVOUR.search(free[at])]
        texts = [
            at
            for at in texts
            if self._are_sentences(at) or self._length(at) >= (2 if is_called_text[at] else 4)
        ]
        self._take("text", sorted(texts, key=lambda at: (not is_called_text[at], -self._length(at))))
        verdicts = {at: self._holds_counts(at) for at in self._spare()}
        self._take("copies", (at for at, verdict in verdicts.items() if verdict))
        self.may_be_counts = [
            self._written[at]
            for at in self._spare()
            if "copies" not in self._chosen
            and (verdicts[at] or (verdicts[at] is None and "copies" not in places))
        ]

    def _take_fields(self) -> None:
        free = self._free()
        aside = {at for at in free if self._lies_aside(at, self._places.get("name", 0))}
        # Beside the cards, a label and a figure in the header's row start a summary: `Deck size, 40`.
        for at in (at for at in aside if at - 1 in aside and _FIGURES.fullmatch(self._written[at])):
            if not _FIGURES.fullmatch(self._written[at - 1]):
                del free[at - 1], free[at]
        for at, words in free.items():
            symbol = loose_key(unicodedata.name(self._written[at][0], ""))
            key = "_".join(re.findall(r"\w+", words) or [symbol])[:60]
            if not key.isidentifier():
                key = f"n_{key}" if key and f"n_{key}".isidentifier() else f"column_{at + 1}"
            while key in (*self._places, *BUILT_IN, "tab", "for_each"):
                key += "_2"
            self._places[key] = at

    def _holds_counts(self, at: int) -> bool | None:
        """None if it may or may not."""
        header, cells = self._written[at], self._columns[at]
        key = loose_key(header)
        if (verdict := holds_counts(header, cells)) is not False:
            return verdict
        if at not in self._free() or not holds_counts("amount", cells):
            return False
        counts = [count_in(cell) or 0 for cell in cells if cell]
        if _REPEATS.fullmatch(key):
            return True
        if not (self.is_named or USUAL.score(self.table.header) or "".join(self._written).isascii()):
            return None  # Under headers in an unknown language, any small numbers may be the counts.
        if any(holds_counts(word, ["1"]) for upper in self.table.header_rows[:-1] for word in upper):
            return None  # As under `Copies`, with a column for each number of players.
        numbers_rows = counts[2:] and all(after == before + 1 for before, after in pairwise(counts))
        if not key or _STATS.fullmatch(key) or numbers_rows or 0 in counts:
            return False
        # Counts are written `3x`, are added up below, come before the names, and are left out where they are 1.
        last = self.table.rows[-1]
        is_summed = len(rows.without_totals(self.table.rows, self._places.get("name"), at)) < len(
            self.table.rows
        )
        is_summed = is_summed and sum(map(str.isdigit, words_of(last))) == 1
        leads, omits_ones = at < self._places.get("name", 0), not all(cells) and 1 not in counts
        if (
            is_summed
            or (leads and omits_ones)
            or all(re.search(r"^[x×]|copies$", cell) for cell in cells if cell)
        ):
            return True
        is_alone = sum(bool(holds_counts("amount", column)) for column in self._columns) == 1
        return None if leads or ("name" in self._places and (is_alone or self._may_be_foreign())) else False

    def _may_be_foreign(self) -> bool:
        """Only in English can a cost be told from a count by its header."""
        keys = [key for key in self._free().values() if not BOOKKEEPING.fullmatch(key)]
        main = [self._written[at] for key, at in self._places.items() if key in ("name", "text")]
        return not any(map(_STATS.fullmatch, keys)) and not all(map(_ENGLISH.search, filter(None, main)))

    @property
    def has_sure_header(self) -> bool:
        """A word above a column of numbers is a header in any language."""
        values = (value for card in self.cards for value in card.values())
        return self.is_named or USUAL.score(self.table.header) > 0 or any(value.isdigit() for value in values)

    def sums_up(self, other: GuessedTable) -> bool:
        """As a tab does that lists the factions of another's cards, or works something out from them."""
        if not self.is_named:
            key = loose_key(self.headers.get("name", ""))
            if key in other.headers and len(self.headers) < len(other.headers):
                return True
        own = self.headers.keys() - {"name", "copies"}
        if (
            "text" in own
            or other is self
            or 2 * len(own & other.headers.keys()) > len(own)
            or len(other.headers) < 2
        ):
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
