"""Checks a phrase's keys, and spells out the ways to say it."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise, product

from gamedef.definitions.model import SENTENCE, Field, Phrase
from gamedef.definitions.phrases.exclusions import check_exclusions
from gamedef.definitions.phrases.words import plain_words
from gamedef.source.diagnostics import Report, mistake, suggest
from gamedef.source.nodes import MapNode, fold_key, listed, quoted
from gamedef.source.positions import Text

SENTENCES = "sentences"
VALUE_KEYS = ("means", "from", "each")
"""A phrase with one of these stands for something. Any other does something."""
MAX_SPELLINGS = 256
MAX_CHARACTERS = 500

BLANK = re.compile(r"(?<!\{)\{ *([^\W\d]\w*)(?: +as +(\w+))? *\}")
CHOICE = re.compile(r"\(([^()]*)\)")
_ON_CARD = ("sets", "abilities", "into")


@dataclass(frozen=True)
class Spelling:
    """One way to say a phrase: plain words, with a blank between each two."""

    words: tuple[str, ...]
    sorts: tuple[str, ...]
    names: tuple[str, ...]
    spaces: tuple[tuple[bool, bool], ...]
    """For each blank, whether a space stands before it, and after it. No word runs on across one."""


def spec_of(phrase: Phrase) -> MapNode:
    assert phrase.spec
    return phrase.spec


def can_be_nested(phrase: Phrase) -> bool:
    """A keyword or a trigger is about the card, and so can't be a part of another sentence."""
    return phrase.meaning.keys().isdisjoint(_ON_CARD)


def without_blanks(text: str) -> str:
    return BLANK.sub(" ", text)


def spellings(phrase: Phrase, sorts: Collection[str]) -> Iterator[Spelling]:
    """Raises `GameError` for a mistake in what it says."""
    wanted = None
    for says in phrase.says:
        if len(says.value) > MAX_CHARACTERS:
            message = f"A phrase may have {MAX_CHARACTERS} characters."
            raise mistake("file-limit", message, says.span, "Make several phrases of it.")
        blanks = list(BLANK.finditer(says.value))
        names = tuple(found[1] for found in blanks)
        own = tuple(_sort_of(says, found, sorts) for found in blanks)
        wanted = set(names) if wanted is None else wanted
        if len(set(names)) < len(names) or set(names) != wanted:
            hint = "Give each blank a name of its own, and each wording the same blanks."
            raise mistake("bad-phrase", "The blanks of this phrase don't agree.", says.span, hint)
        pieces = [_choices(piece, says) for piece in BLANK.split(says.value)[::3]]
        if math.prod(len(choice) for piece in pieces for choice in piece) > MAX_SPELLINGS:
            message = f"This phrase can be said in more than {MAX_SPELLINGS} ways."
            raise mistake(
                "file-limit", message, says.span, "Make a phrase with `is` of the part that varies."
            )
        said = [dict.fromkeys(_edged("".join(each)) for each in product(*piece)) for piece in pieces]
        for way in product(*said):
            words = [plain for _, plain, _ in way]
            words[-1] = words[-1].rstrip(".")
            if not any(words) and own in ((), (phrase.sort,), (SENTENCES,)):
                raise mistake("bad-phrase", "This phrase needs a word of its own.", says.span, "Add one.")
            yield Spelling(tuple(words), own, names, tuple((a[2], b[0]) for a, b in pairwise(way)))


def _edged(piece: str) -> tuple[bool, str, bool]:
    """Its plain words, between whether it starts with a space and whether it ends with one."""
    return piece[:1].isspace(), plain_words(piece), piece[-1:].isspace()


def _sort_of(says: Text, blank: re.Match[str], sorts: Collection[str]) -> str:
    sort = fold_key(blank[2] or blank[1])
    if sort in sorts:
        return sort
    if blank[2]:
        hint = f"Use {listed(list(sorts))}; declare a phrase with `is: {sort}`; or give a field `{sort}` its `one_of`."
        hint = suggest(sort, sorts, hint)
        raise mistake("unknown-name", f"No phrase is {quoted(sort)}.", says.at(*blank.span(2)), hint)
    hint = f"Say what, as in `{{{blank[1]} as number}}`. For a symbol, write `{{{blank[0]}}}`."
    raise mistake("bad-phrase", f"What fills {quoted(blank[0])}?", says.at(*blank.span()), hint)


def _choices(piece: str, says: Text) -> list[list[str]]:
    """`card(s)` may lack its `s`; `cop(y|ies)` has one of its endings."""
    parts = CHOICE.split(re.sub(r"\{(\{[^{}]*\})\}", r"\1", piece))
    if re.search(r"\{[^{}]* as [^{}]*\}", piece):
        hint = "A blank has a name and a sort, one word each: `{n as number}`."
        raise mistake("bad-phrase", "This blank can't be read.", says.span, hint)
    if any("|" in part for part in parts[::2]):
        hint = "Put choices in brackets, as in `(gain|get)`. If they hold a blank, give `says` a list of wordings."
        raise mistake("bad-phrase", "This `|` is not between words in brackets.", says.span, hint)
    return [
        [part] if at % 2 == 0 else part.split("|") if "|" in part else [part, ""]
        for at, part in enumerate(parts)
    ]


def check_keys(phrase: Phrase, fields: Mapping[str, Field], report: Report) -> None:
    spec, has_home = spec_of(phrase), any(field.source == "text" for field in fields.values())

    def refuse(key: str, message: str, hint: str) -> None:
        report.error("bad-phrase", message, spec.entries[key].key.span, hint)

    values = [key for key in VALUE_KEYS if key in spec]
    others = [key for key in (*values[1:], "does", "if", "that", "asking") if key in spec]
    if phrase.sort == SENTENCES:
        refuse("is", "A phrase is one sentence.", "Remove `is`.")
    elif values and phrase.sort == SENTENCE:
        hint = "Add what it is, such as `is: target`. A whole sentence has `does`."
        refuse(values[0], f"A phrase with `{values[0]}` is part of a sentence.", hint)
    elif "count" in spec and "from" not in spec:
        refuse("count", "`count` says how many are chosen, and this phrase has no `from`.", "Add one.")
    elif values and others:
        refuse(others[0], f"A phrase can't have both `{values[0]}` and `{others[0]}`.", "Keep one.")
    elif phrase.sort != SENTENCE and (odd := [key for key in (*_ON_CARD, "not_for") if key in spec]):
        refuse(odd[0], f"Only a whole sentence has `{odd[0]}`.", "Remove it, or `is`.")
    elif phrase.sort != SENTENCE and not values and "does" not in spec and not spec.doubtful:
        refuse("is", "This phrase doesn't say what it stands for.", f"Add {listed([*VALUE_KEYS, 'does'])}.")
    elif phrase.sort == SENTENCE and "does" in spec and "into" not in spec and not has_home:
        hint = (
            "Under `card`, declare `effect: {type: script, from: text}`; or name a script field with `into`."
        )
        refuse("does", "No field of a card takes its script from the text.", hint)
    elif "why" in spec and "not_for" not in spec:
        refuse("why", "`why` is told to a card that this phrase is `not_for`, and it has none.", "Add one.")
    check_exclusions(spec, fields, report)
    scripts = [name for name, field in fields.items() if field.type.value == "script"]
    if (into := spec.text("into")) and into.value.strip() not in scripts:
        hint = suggest(into.value, scripts, "Declare it under `card`, with `type: script`.")
        report.error("unknown-name", f"A card has no script {quoted(into.value)}.", into.span, hint)
    for name, entry in spec.map("sets").entries.items():
        if name not in fields or name in scripts:
            hint = suggest(
                name, fields.keys() - scripts, "Declare it under `card`. For a script, use `into`."
            )
            report.error("unknown-name", f"A card has no field {quoted(name)} to set.", entry.key.span, hint)
        elif fields[name].is_required and not fields[name].look_up:
            message = f"Every card must give its own `{name}`, so a phrase can't set it."
            report.error(
                "bad-phrase", message, entry.key.span, "Give the field a `default`, or `optional: true`."
            )
