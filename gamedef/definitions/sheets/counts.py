"""How likely a column is to say how many there are of each card, by its header and its values."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from itertools import pairwise

from gamedef.definitions.sheets import rows
from gamedef.definitions.sheets.columns import FOREIGN, NOTES, SYNONYMS, loose_key
from gamedef.source.nodes import fold, fold_key
from gamedef.source.positions import Text
from gamedef.source.tables import Table, count_in, header_text, words_of

_MOST_COPIES = 50
_COUNTS = re.compile(r"(.*_)?(qty|quantity|copies|how_many|(in|per)_deck|to_print)(_.*)?|#_(count|cards)")
_COUNTS_OR_SUMS = re.compile(
    r"amount|amt|num|freq(uency)?|occurrences|x|(deck|print)_count|(no|num|total)_(of_)?cards|(#|number)_of"
    r"|nombre|nbr?e?|liczba"
)
_REPEATS = re.compile(r"(.*_)?(dup(es?|s|licat\w+)|repe(ats?|titions?)|multipl(es|icity)|instances|copy)")
_DECKS = re.compile(r"deck|player|\dp|(^|_)(set|pack|box|base)")
_FOREIGN_STATS = (
    "kosten preis wert punkte siegpunkte stärke angriff verteidigung leben schaden stufe coût cout prix valeur "
    "attaque défense vie niveau dégâts coste costo precio puntos fuerza ataque defensa vida nivel daño poder prezzo "
    "valore punti forza attacco difesa vita livello custo preço pontos força defesa nível dano waarde punten kracht "
    "aanval koszt cena wartość punkty siła atak obrona życie poziom kostnad värde poäng стоимость цена очки сила "
    "атака защита здоровье уровень урон κόστοσ コスト 攻撃 攻撃力 防御 防御力 体力 パワー 点数 レベル "
    "费用 攻击 攻击力 生命 비용 공격력 체력"
).split()
STATS = re.compile(
    r"(.*_)?(#|no|nr|id|number|cost|price|mana|energy|gold|coins?|value|rank|pips|level|tier|age|era|points?|vp|score"
    r"|power|strength|might|attack|atk|damage|defen[cs]e|def|armou?r|health|hp|life|speed|range|players?"
    r"|round|act|phase|stage|season|day|year|chapter|floor|page|order|priority|initiative|weight"
    rf"|force|valor|rang|pv|{'|'.join(_FOREIGN_STATS)})(_.*)?"
)
_NOT_ENGLISH = {*_FOREIGN_STATS, *" ".join(FOREIGN.values()).split()}
_SWITCH = re.compile(r"included?|excluded?|print|enabled|disabled|active|skip|cut|in_deck|use")
_TICKS = {"yes", "no", "y", "n", "true", "false", "x", "✓", "✔", "1", "0", ""}


class Odds(IntEnum):
    NO = 0
    FAINT = 1
    """Small numbers that nothing marks as counts. They are a field, and that is told."""
    DOUBT = 2
    """Either reading may be wrong, so the owner must say."""
    SURE = 3


def _few(cells: list[str]) -> list[int]:
    """Its numbers, if it has only small ones."""
    numbers = []
    for count in map(count_in, filter(None, cells)):
        if count is None or not 0 <= count <= _MOST_COPIES:
            return []
        numbers.append(count)
    return numbers


def odds_by_header(header: str, cells: list[str]) -> Odds:
    key, counts = loose_key(header), [count_in(cell) for cell in cells if cell]
    numbers, few = [count for count in counts if count is not None and count >= 0], _few(cells)
    if counts and (_COUNTS.fullmatch(key) or key in SYNONYMS["copies"]):
        return Odds.SURE if 2 * len(numbers) > len(counts) else Odds.DOUBT
    if numbers and _COUNTS_OR_SUMS.fullmatch(key):
        are_mostly_few = 2 * sum(number <= _MOST_COPIES for number in numbers) > len(numbers)
        return Odds.SURE if few else Odds.DOUBT if are_mostly_few else Odds.FAINT
    if numbers and key in ("total", "cards", "print"):
        return Odds.DOUBT if key != "total" and all(cells) and few and all(few) else Odds.FAINT
    # These as often number the rows, from 1 in each section, or are a rank.
    steps = [after - before for before, after in pairwise(few)]
    is_serial = all(step > 0 for step in steps) or 2 * steps.count(1) > len(steps)
    is_serial |= len({*few}) == len(few) and (len(few) > 5 or max(few, default=0) == len(few))
    if is_serial or (header and key not in ("#_", "no", "nr", "number")):
        return Odds.NO
    return Odds.SURE if key == "#_" and len(set(few)) < len(few) else Odds.DOUBT


def odds_of_counts(table: Table, columns: list[list[str]], at: int, name: int | None) -> Odds:
    """`columns` are the table's cells, and `name` is the column of names."""
    keys = [loose_key(header_text(cell)) for cell in table.header]
    header, key, cells = header_text(table.header[at]), keys[at], columns[at]
    counts = _few(cells)
    is_alone = bool(counts) and not any(_few(other) for other in columns if other is not cells)
    if counts and key == "total" and (is_alone or any(map(_DECKS.search, keys))):
        return Odds.DOUBT
    if counts and name is not None and all(map(str.__contains__, columns[name], cells)):
        return odds_by_header(header, cells) if key not in ("", "no", "nr", "number") else Odds.NO  # `Red 3`
    if (odds := odds_by_header(header, cells)) or not (counts and key) or NOTES.fullmatch(fold_key(header)):
        return odds if header or all(cells) else Odds.NO
    if _REPEATS.fullmatch(key):
        return Odds.SURE
    if any(odds_by_header(word, ["1"]) == Odds.SURE for row in table.halves[:-1] for word in words_of(row)):
        return Odds.DOUBT  # As under `Copies`, with a column for each number of players.
    if STATS.fullmatch(key) or (counts[3:] and all(b == a + 1 for a, b in pairwise(counts))):
        return Odds.NO
    # Only in English are the words for a count known well enough to say that a header is none of them.
    is_foreign = not key.isascii() or not _NOT_ENGLISH.isdisjoint("_".join(keys).split("_"))
    if 0 in counts:
        return Odds.FAINT if is_foreign else Odds.NO
    # Counts are added up below, come before the names, are left out where they are 1, and are written `3x`.
    is_summed = len(rows.without_totals(table.rows, name, at)) < len(table.rows)
    leads = at < (name or 0)
    if (
        (is_summed and sum(map(str.isdigit, words_of(table.rows[-1]))) == 1)
        or (leads and not all(cells) and 1 not in counts)
        or all(re.search(r"^[x×]|copies$", cell) for cell in cells if cell)
    ):
        return Odds.SURE
    if is_foreign or (leads and counts != sorted(counts)):
        return Odds.DOUBT
    is_unknown = not any(STATS.fullmatch(each) or each in ("name", *SYNONYMS["name"]) for each in keys)
    return Odds.FAINT if leads or (name is not None and (is_alone or is_unknown)) else Odds.NO


def odds_in_names(names: Iterable[Text]) -> Odds:
    """Whether `Gull x2` is two Gulls. `Bonus x2` beside `Bonus x3` is a name."""
    parts = [(fold(name.value), count_in(count.value)) for name, count in map(rows.name_and_count, names)]
    stems = Counter(stem for stem, _ in {*parts} if stem)
    counted = {stem: count for stem, count in parts if count is not None and stems[stem] == 1}
    if not counted or 2 * len(counted) < stems.total():
        return Odds.FAINT if counted else Odds.NO
    are_plainly_counts = len({*counted.values()}) > 1 or len(counted) == len(stems) > 2
    return Odds.SURE if are_plainly_counts and len(stems) == stems.total() else Odds.DOUBT


def is_switch(header: str, cells: list[str]) -> bool:
    """Whether a column seems to say which rows are in the deck."""
    values = {*map(fold, cells)}
    return bool(_SWITCH.fullmatch(loose_key(header))) and len(values) > 1 and values <= _TICKS
