"""Decides which column of a sheet gives which key of a card."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import chain

from gamedef.source.diagnostics import Diagnostic, Report, did_you_mean, mistake, nearest, suggest
from gamedef.source.nodes import fold, fold_key, listed, quoted
from gamedef.source.positions import Text, column_letters
from gamedef.source.tables import Row, Table, cell_at, count_in, header_text, span_of

BUILT_IN = ("name", "copies", "text", "back", "art")
RARE = {"replace": ["replace"], "supply": ["token_supply"]}
"""Built-in keys that are read only under these headers, since sheets have columns like them for their own ends."""
_ENGLISH = {
    "name": "card_name title card_title card",
    "copies": (
        "qty quantity count card_count number_of_copies no_of_copies num_copies number_of_cards #_of_copies "
        "#_of_cards #_in_deck"
    ),
    "text": (
        "rules_text card_text rules rule effect card_effect effect_text description card_description effects "
        "ability ability_text what_it_does desc"
    ),
    "art": "image picture artwork illustration img image_file image_path",
    "back": "card_back back_image",
}
FOREIGN = {
    "name": (
        "nom nombre nome naam titel titre título titolo kartenname karte carte carta kaart nazwa namn navn "
        "название имя назва 名前 カード名 名称 名稱 이름 שם الاسم karta název név nimi όνομα карта nama tên"
    ),
    "copies": (
        "anzahl menge stück stückzahl stk anz exemplare kopien quantité quantite qté qte exemplaires cantidad cant "
        "copias ejemplares quantità quantita qtà copie quantidade qtd qtde cópias aantal antal antall ilość ilosc "
        "sztuk szt kopie počet kusů darab darabszám mennyiség määrä kpl lkm lukumäärä adet cantitate količina kiekis "
        "jumlah số_lượng πλήθοσ ποσότητα αντίτυπα количество кол_во копии шт кількість брой 枚数 個数 数量 數量 张数 "
        "張數 수량 매수 개수 장수 จำนวน כמות الكمية العدد تعداد संख्या"
    ),
    "text": (
        "beschreibung effekt texte effet texto efecto descripción testo effetto efeito descrição tekst opis "
        "текст эффект описание 効果 テキスト 效果 描述 효과"
    ),
    "art": "bild imagen",
}
SYNONYMS = {key: f"{words} {FOREIGN.get(key, '')}".split() for key, words in _ENGLISH.items()}
"""The likeliest first."""
NOTES = re.compile(r"#.*|(.*_)?(notes?|comments?|remarks?)|unnamed:_\d+")
_BLANK = re.compile(r"\{([^{}]+)\}")

Source = tuple[int | str, ...]
"""Columns by number, with fixed words between them. `TAB` and `ROW` are columns too."""
TAB, ROW = -1, -2


def loose_key(header: str) -> str:
    """`Bite · Dice` is `bite_dice`."""
    letters = fold(header).replace("\N{VARIATION SELECTOR-16}", "")
    kept = (char if unicodedata.category(char)[0] in "LMN" else " " for char in letters)
    return ("#_" if header.startswith("#") else "") + "_".join("".join(kept).split())


@dataclass(frozen=True)
class Columns:
    keys: Collection[str]
    """All that a row may give."""
    synonyms: Mapping[str, list[str]]
    """For the built-in keys that no field replaces."""
    given: Mapping[str, tuple[Text, ...]] = field(default_factory=dict)
    """What the file's `columns` says: for each key a header or a pattern, or several for different tabs."""

    def score(self, row: Row) -> float:
        cells = [header_text(cell) for cell in row if len(cell.value) < 200]
        exact = len({fold_key(cell) for cell in cells} & {fold_key(key) for key in self.keys})
        named = (word for texts in self.given.values() for text in texts for word in _words_in(text))
        known = {*map(loose_key, (*self.keys, *named)), *chain(*self.synonyms.values())}
        return max(exact, len({*map(loose_key, cells)} & known - {""})) + exact / 1000

    def sources(self, table: Table) -> dict[str, Source]:
        headers = [header_text(cell) for cell in table.header]
        found: dict[str, Source] = {}
        for key, choices in self.given.items():
            if source := next(filter(None, (pattern_source(text.value, table) for text in choices)), None):
                found[key] = source
        taken = {source[0] for source in found.values() if len(source) == 1}
        for same in (fold_key, loose_key):
            keys = {same(key): key for key in self.keys}
            for at, header in enumerate(headers):
                if at not in taken and header and (key := keys.get(same(header), "")) and key not in found:
                    found[key] = (at,)
                    taken.add(at)
        free = {loose_key(header): at for at, header in reversed([*enumerate(headers)]) if at not in taken}
        for key, words in self.synonyms.items():
            places = [free[word] for word in words if word in free]
            if key == "copies":
                places = [at for at in places if _has_counts(table, at)]
            elif free.get("nombre") in places[:-1] and _has_counts(table, free["nombre"]):
                places.remove(free["nombre"])  # A name in Spanish, but a count in French.
            if places and key not in found:
                found[key] = (places[0],)
        return found

    def check_given(self, tables: list[Table]) -> None:
        headers = [header_text(cell) for table in tables for cell in table.header if cell.value]
        for text in (text for texts in self.given.values() for text in texts):
            if not any(pattern_source(text.value, table) for table in tables):
                lacks = (w for w in _words_in(text) if not any(pattern_source(f"{{{w}}}", t) for t in tables))
                word = next(lacks, text.value)
                hint = suggest(
                    word, headers, f"Its columns are {listed(list(dict.fromkeys(headers)), 'and')}."
                )
                raise mistake("unknown-name", f"The sheet has no column {quoted(word)}.", text.span, hint)

    def account_for_the_rest(self, table: Table, found: dict[str, Source], report: Report) -> list[Text]:
        """Reports the columns that nothing reads, and gives them. A misspelt one is read as it was meant."""
        used = {piece for source in found.values() for piece in source}
        named = {fold_key(header_text(cell)) for at, cell in enumerate(table.header) if at in used}
        unused = []
        for at, cell in enumerate(table.header):
            key = fold_key(re.sub(r" \(\d+\)$", "", header_text(cell)))
            if at in used or not key or (NOTES.fullmatch(key) and key not in named):
                continue
            if key in named and key in map(fold_key, self.keys) and key not in self.given:
                report.error(
                    "duplicate-key",
                    f"There are two {quoted(cell.value.removesuffix(' (2)'))} columns.",
                    cell.span,
                    "Keep one.",
                )
            elif not self.given and (
                meant := nearest(key, [each for each in self.keys if each not in found])
            ):
                message = f"This game has no use for a column {quoted(cell.value)}."
                hint = did_you_mean(cell.value, meant)
                report.error("unknown-key", message, cell.span, hint)
                found[meant] = (at,)
            else:
                unused.append(cell)
        if unused:
            which = listed([cell.value for cell in unused], "and")
            which = f"the columns {which}, so they are" if unused[1:] else f"a column {which}, so it is"
            hint = "To keep a column for yourself, call it `notes`, or start its header with `#`."
            report.warn("not-used", f"This game has no use for {which} left out.", unused[0].span, hint)
        return unused


def _has_counts(table: Table, at: int) -> bool:
    return any(count_in(cell_at(row, at)) is not None for row in table.rows)


def _words_in(given: Text) -> list[str]:
    """The headers that an entry of `columns` names."""
    return _BLANK.findall(given.value) or [given.value]


def by_letter(table: Table, at: int) -> str:
    """What a column is called that has no header."""
    span = table.header[at].span
    letters = span.cell.rpartition("!")[2].rstrip("0123456789") if span.cell else column_letters(at + 1)
    return f"column {letters}"


def pattern_source(written: str, table: Table) -> Source | None:
    """Nothing if the table lacks a column that it names."""

    def place(word: str) -> int | None:
        for same in (str.strip, fold_key, loose_key):
            headers = [same(header_text(cell)) for cell in table.header]
            if same(word) and same(word) in headers:
                return headers.index(same(word))
        places = [fold(by_letter(table, at)) for at in range(len(table.header))]
        return places.index(fold(word)) if fold(word) in places else None

    is_header = any(header_text(cell) == written for cell in table.header)
    if is_header or not _BLANK.search(written):
        return None if (at := place(written)) is None else (at,)
    source: list[int | str] = []
    for number, piece in enumerate(_BLANK.split(written)):
        if number % 2 == 0:
            source += [piece] if piece else []
        elif (at := place(piece)) is not None or (at := {"tab": TAB, "row": ROW}.get(fold(piece))):
            source.append(at)
        else:
            return None
    return tuple(source)


def lacking(table: Table, missing: list[str], unused: list[Text]) -> Diagnostic:
    path = table.header[0].span.file.path.replace("\\", "/").rpartition("/")[2]
    example = header_text(unused[0]) if unused else "ITS HEADER"
    hint = (
        "Add it, with a value on every row. If it goes by another header, say which: "
        f'`{{from: {path}, columns: {{{missing[0]}: "{example}"}}}}`.'
    )
    return Diagnostic(
        "missing-key", f"The header has no column {listed(missing)}.", span_of(table.header), hint
    )
