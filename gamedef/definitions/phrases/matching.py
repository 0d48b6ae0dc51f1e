"""Finds the phrases in a text.

It is Earley's algorithm over a trie of each sort's spellings, so a phrase may start with a blank of its own sort, and
the number of phrases hardly matters. The work is limited by the length of the text.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from gamedef.definitions.model import SENTENCE, Phrase
from gamedef.definitions.option_text import OPTION
from gamedef.definitions.phrases.patterns import SENTENCES, Spelling, can_be_nested
from gamedef.definitions.phrases.words import Gap, Words, plain_words
from gamedef.source.diagnostics import mistake

STEPS_PER_CHARACTER = 10
SPARE_STEPS = 500
MAX_NESTING = 30

_CLAUSES = "sentence,"
"""What a `sentence` blank takes at the end of a phrase: all up to the full stop."""
_RUNS = {_CLAUSES: Gap.COMMA, SENTENCES: Gap.STOP}
_NUMBER = re.compile(rf"(?<!\d)\d{{1,30}}(?!\d)|{OPTION}\w+{OPTION}")


@dataclass(eq=False, slots=True)
class Reading:
    """A stretch of the words as one phrase, as a number or a name, or as a run of sentences."""

    sort: str
    start: int
    end: int
    meaning: Phrase | str | None
    """Nothing for a run, whose `parts` are the run so far, if any, and its last sentence."""
    parts: tuple[Reading, ...] = ()
    names: tuple[str, ...] = ()
    reach: Gap = Gap.NONE
    """The widest gap that its last blank would have crossed, had there been more to take."""
    is_open: bool = False
    """Whether it ends with a blank of its own sort."""
    depth: int = 0
    rival: Reading | None = None

    @property
    def phrase(self) -> Phrase:
        assert isinstance(self.meaning, Phrase)
        return self.meaning

    @property
    def blanks(self) -> dict[str, Reading]:
        return dict(zip(self.names, self.parts, strict=True))

    def sentences(self) -> list[Reading]:
        found, run = [], self
        while run.meaning is None and run.parts[1:]:
            found.append(run.parts[1])
            run = run.parts[0]
        return [run if run.meaning else run.parts[0], *reversed(found)]

    def walk(self) -> Iterator[Reading]:
        waiting = [self]
        while waiting:
            yield (reading := waiting.pop())
            waiting += reversed(reading.parts)


@dataclass(eq=False, slots=True)
class _Branch:
    letters: dict[str, _Branch] = field(default_factory=dict)
    blanks: dict[str, _Branch] = field(default_factory=dict)
    ends: list[tuple[Phrase | str, tuple[str, ...], tuple[tuple[bool, bool], ...]]] = field(
        default_factory=list
    )

    def first_words(self) -> Iterator[str]:
        """Of each way on from here: the letters up to a space, a sign or a blank; or else one sign."""
        waiting = [("", self.letters.get(" ", _Branch())), ("", self)]
        while waiting:
            word, branch = waiting.pop()
            if word and (branch.ends or branch.blanks or not all(map(str.isalpha, branch.letters))):
                yield word
            for letter, after in branch.letters.items():
                if letter.isalpha():
                    waiting.append((word + letter, after))
                elif not word and letter != " ":
                    yield letter


class Grammar:
    def __init__(self) -> None:
        self.roots = defaultdict[str, _Branch](_Branch)

    def add(self, phrase: Phrase, spelling: Spelling) -> None:
        branch = self._along(self.roots[phrase.sort], spelling.words[0])
        for at, (sort, words) in enumerate(zip(spelling.sorts, spelling.words[1:], strict=True), 1):
            is_last = at == len(spelling.sorts) and not words
            key = _CLAUSES if is_last and sort == SENTENCE else sort
            branch = self._along(branch.blanks.setdefault(key, _Branch()), words)
        if (end := (phrase, spelling.names, spelling.spaces)) not in branch.ends:
            branch.ends.append(end)

    def add_value(self, sort: str, words: str, value: str) -> None:
        """A number, a name or a field's value, unless those words are taken."""
        if plain := plain_words(words).rstrip("."):
            branch = self._along(self.roots[sort], plain)
            branch.ends = branch.ends or [(value, (), ())]

    @staticmethod
    def _along(branch: _Branch, words: str) -> _Branch:
        for letter in words:
            if letter not in branch.letters:
                branch.letters[letter] = _Branch()
            branch = branch.letters[letter]
        return branch


_Item = tuple[_Branch | None, str, int, tuple[Reading, ...]]
"""A reading under way: its place in the trie (none for a run), its sort, its start and its blanks so far."""


class Chart:
    """Every reading of one text that has been asked for."""

    def __init__(self, grammar: Grammar, words: Words) -> None:
        self.grammar, self.words = grammar, words
        self.found: dict[tuple[str, int], dict[int, Reading]] = {}
        """By sort and start, and then by end."""
        self._waiting: dict[tuple[str, int], list[_Item]] = {}
        self._tried: list[tuple[_Branch, int]] = []
        self._agenda: list[tuple[_Item, Reading | None]] = []
        self._steps = SPARE_STEPS + STEPS_PER_CHARACTER * len(words.plain)

    def longest(self, start: int) -> Reading | None:
        """Of the sentences that start here and end where a sentence can."""
        self._ask(SENTENCE, start, None)
        while self._agenda:
            self._spend(1, start)
            self._advance(*self._agenda.pop())
        found = self.found[SENTENCE, start]
        return next((found[end] for end in sorted(found, reverse=True) if self.words.gap(end)[0]), None)

    def stuck(self, start: int, end: int) -> tuple[int, list[str], list[str]]:
        """The furthest word that any reading came to, and what could have stood there.

        That is: the words that go on with a phrase, and then those that start what fills a blank.
        """
        plain, roots = self.words.plain, set(self.grammar.roots.values())
        reached = defaultdict[int, dict[_Branch, None]](dict)
        for first, began in self._tried:
            branch: _Branch | None = first
            at = began + plain.startswith(" ", began)
            while branch and start <= at <= end:
                if self.words.is_between_words(at) and not plain.startswith(" ", at):
                    reached[at][branch] = None
                branch, at = branch.letters.get(plain[at : at + 1]), at + 1
        at = max(reached, default=start)
        fresh = [
            each for each in reached[at] if each in roots and each is not self.grammar.roots.get("number")
        ]
        going_on = [word for each in reached[at] if each not in roots for word in each.first_words()]
        # A lone letter is the end of the word before, as in `{c as card}(s)`.
        going_on = [word for word in going_on if word == "a" or not (len(word) == 1 and word.islower())]
        return at, going_on, [word for each in fresh for word in each.first_words()]

    def _spend(self, steps: int, at: int) -> None:
        self._steps -= steps
        if self._steps < 0:
            span = self.words.span(min(at, len(self.words.plain) - 1), len(self.words.plain))
            hint = "Write it as shorter sentences, on lines of their own."
            raise mistake("too-complex", "This text is too tangled to read.", span, hint)

    def _ask(self, sort: str, at: int, item: _Item | None) -> None:
        key = (sort, at := at + self.words.plain.startswith(" ", at))
        if key not in self.found:
            self.found[key], self._waiting[key] = {}, []
            if sort in _RUNS:
                self._ask(SENTENCE, at, (None, sort, at, ()))
            else:
                self._agenda.append(((self.grammar.roots[sort], sort, at, ()), None))
            if sort == "number" and (digits := _NUMBER.match(self.words.plain, at)):
                value = digits[0] if digits[0][0] == OPTION else str(int(digits[0]))
                self._add(Reading(sort, at, digits.end(), value))
        if item:
            self._waiting[key].append(item)
            self._agenda += [(item, reading) for reading in self.found[key].values()]

    def _advance(self, item: _Item, filler: Reading | None) -> None:
        branch, sort, start, parts = item
        if filler:
            if isinstance(filler.meaning, Phrase) and not can_be_nested(filler.meaning):
                return
            # In "if X, A and B" or "enemy creature costing 2", the last blank takes all that it can.
            if branch and filler.is_open and filler.start == start and filler.sort == sort:
                return
            parts = (*parts, filler)
        if branch is None:
            self._extend_run(sort, start, parts)
            return
        plain, at = self.words.plain, filler.end if filler else start
        began = at
        self._tried.append((branch, began))
        while branch:
            for meaning, names, spaces in branch.ends:
                if all(map(self._stands_apart, parts, spaces)):
                    self._add(self._finished(Reading(sort, start, at, meaning, parts, names)))
            for wanted, after in branch.blanks.items():
                self._ask(wanted, at, (after, sort, start, parts))
            if at == began and plain.startswith(" ", at):
                at += 1
            branch = branch.letters.get(plain[at : at + 1])
            at += 1
        self._spend((at - began) // 16, start)

    def _stands_apart(self, part: Reading, spaces: tuple[bool, bool]) -> bool:
        before, after = spaces
        return (not before or self.words.can_part(part.start)) and (
            not after or self.words.can_part(part.end)
        )

    def _finished(self, reading: Reading) -> Reading:
        if reading.parts:
            last = reading.parts[-1]
            reading.depth = 1 + max(part.depth for part in reading.parts)
            if last.end == reading.end:
                reading.reach = max(_RUNS.get(last.sort, Gap.NONE), last.reach)
                reading.is_open = last.sort == reading.sort or last.sort in _RUNS
            if reading.depth > MAX_NESTING:
                self._spend(self._steps + 1, reading.start)
        return reading

    def _extend_run(self, sort: str, start: int, parts: tuple[Reading, ...]) -> None:
        last = parts[-1]
        run = Reading(sort, start, last.end, None, parts, reach=last.reach, depth=max(p.depth for p in parts))
        if known := self.found[sort, start].get(run.end):
            if last.start < known.parts[-1].start:  # One phrase of two sentences comes before two of one.
                known.parts = parts
            return
        self._add(run)
        gap, after = self.words.gap(run.end)
        if last.reach < gap <= _RUNS[sort]:
            self._ask(SENTENCE, after, (None, sort, start, (run,)))

    def _add(self, reading: Reading) -> None:
        key = (reading.sort, reading.start)
        known = self.found[key].setdefault(reading.end, reading)
        self._spend(1, reading.start)
        if known is reading:
            self._agenda += [(item, reading) for item in self._waiting[key]]
        elif (known.meaning, known.parts) != (reading.meaning, reading.parts):
            known.rival = reading
