"""The phrases that one game's or one pack's cards may use, ready for matching."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from gamedef.definitions.model import SENTENCE, Field, Phrase
from gamedef.definitions.phrases.matching import Grammar
from gamedef.definitions.phrases.patterns import SENTENCES, Spelling, check_keys, spellings, without_blanks
from gamedef.definitions.phrases.scripts import Dialect
from gamedef.definitions.phrases.words import NUMBER_WORDS, gist
from gamedef.definitions.sections.phrases import read_phrases
from gamedef.source.diagnostics import Report, mistake
from gamedef.source.nodes import MapNode, fold, fold_key

MAX_CHARACTERS = 1_000_000
"""Of all the ways to say all the phrases of one table."""


@dataclass
class Phrasebook:
    phrases: Sequence[Phrase]
    grammar: Grammar
    dialect: Dialect
    reminders: Collection[str]
    """The `gist` of each."""
    values: Mapping[str, Collection[str]]
    """What fills each sort of blank without any phrase."""
    is_sound: bool
    zones: Sequence[str] = ()
    hidden: Mapping[Phrase, str] = field(default_factory=dict)
    """A name of the game's that the phrase uses, where a pack has its own of that name."""


class Binder:
    """Makes the phrasebooks of one table. Mistakes in phrases go to `report`."""

    def __init__(
        self,
        game: MapNode,
        fields: Mapping[str, Field],
        others: Iterable[Field],
        names: Callable[[], Iterable[str]],
        report: Report,
    ) -> None:
        """`others` are the groups' fields, and `names` gives those of all the cards."""
        self.game, self.fields, self.report = game, fields, report
        enums = (each for each in (*others, *fields.values()) if each.one_of)
        self.values: dict[str, Mapping[str, str]] = {
            fold_key(each.name.value): {value: value for value in each.one_of} for each in enums
        }
        self.values["number"] = {word: str(number) for word, number in NUMBER_WORDS.items()}
        self.values["card"] = {}
        self._names, self._room = names, MAX_CHARACTERS
        self._only_values = Grammar()
        self._own = read_phrases(game)
        self._spelled: dict[Phrase, list[Spelling] | None] = {}
        self._games = self._bound(self._own)

    def book(self, pack: MapNode | None = None) -> Phrasebook:
        """The game's; or a pack's, whose own phrases replace those of the game's that say the same."""
        shared, own = self._games, read_phrases(pack) if pack else ()
        replaced = set(map(_identity, own))
        kept = [phrase for phrase in self._own if not own or _identity(phrase) not in replaced]
        book = self._bound([*kept, *own]) if own else Phrasebook(**vars(shared))
        book.zones = [name for root in (self.game, pack) if root for name in root.map("zones").entries]
        if pack and (clashes := _declared(pack) & _declared(self.game)):
            words = {phrase: re.findall(r"\w+", " ".join(phrase.meaning.values())) for phrase in kept}
            book.hidden = {phrase: word for phrase in kept for word in words[phrase] if word in clashes}
        return book

    def _bound(self, phrases: Sequence[Phrase]) -> Phrasebook:
        grammar, declared = Grammar(), dict.fromkeys(phrase.sort for phrase in phrases)
        sorts = {**dict.fromkeys([SENTENCE, SENTENCES, *self.values]), **declared}
        wanted: set[str] = set()
        for phrase in phrases:
            for spelling in self._spellings(phrase, sorts):
                wanted.update(spelling.sorts)
                self._spend(20 + sum(map(len, spelling.words)), phrase)
                grammar.add(phrase, spelling)
        if "card" in wanted and not self.values["card"]:
            self.values["card"] = {name: name for name in self._names()}
        for sort in wanted & self.values.keys():
            if sort in declared:
                self._spend(sum(map(len, self.values[sort])), phrases[-1])
                self._add_values(grammar, sort)
                continue
            if sort not in self._only_values.roots:
                self._add_values(self._only_values, sort)
            grammar.roots[sort] = self._only_values.roots[sort]
        targets = {each.sort for each in phrases if "from" in each.meaning or "each" in each.meaning}
        reminders = {gist(without_blanks(phrase.reminder)) for phrase in phrases if phrase.reminder}
        is_sound = all(self._spelled[phrase] is not None for phrase in phrases)
        return Phrasebook(phrases, grammar, Dialect(targets), reminders, self.values, is_sound)

    def _spellings(self, phrase: Phrase, sorts: Collection[str]) -> list[Spelling]:
        if phrase not in self._spelled:
            found, spelled = Report(), []
            check_keys(phrase, self.fields, found)
            with found.catching():
                spelled = list(spellings(phrase, sorts))
            self.report.add(*found.diagnostics)
            self._spelled[phrase] = None if found.failed else spelled
        return self._spelled[phrase] or []

    def _add_values(self, grammar: Grammar, sort: str) -> None:
        for words, value in self.values[sort].items():
            grammar.add_value(sort, words, value)

    def _spend(self, characters: int, phrase: Phrase) -> None:
        self._room -= characters
        if self._room < 0:
            message = (
                f"The phrases of one table may be said in {MAX_CHARACTERS:,} characters, all ways counted."
            )
            raise mistake("file-limit", message, phrase.says[0].span, "Give them fewer choices in brackets.")


def _identity(phrase: Phrase) -> tuple[str, str]:
    return phrase.sort, fold(phrase.says[0].value).rstrip(".")


def _declared(root: MapNode) -> set[str]:
    sections = ("options", "zones", "variables", "define")
    return {
        name.partition("(")[0].split(" as ")[0].strip() for key in sections for name in root.map(key).entries
    }
