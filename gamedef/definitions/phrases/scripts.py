"""Writes the script that some readings stand for.

Of a card's own text only three things enter it: numbers, the names of cards and values in quotes, and words inside a
string that the phrase wrote.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gamedef.definitions.model import SENTENCE
from gamedef.definitions.option_text import OPTION
from gamedef.definitions.phrases.matching import Reading
from gamedef.definitions.phrases.patterns import VALUE_KEYS, spec_of
from gamedef.definitions.phrases.templates import INDENT, Line, Template, needs_brackets
from gamedef.definitions.phrases.words import Words
from gamedef.source import limits
from gamedef.source.diagnostics import GameError, mistake
from gamedef.source.nodes import quoted
from gamedef.source.positions import Expansion, Span, Text

_NAMED_CARD = re.compile(r"""card\(("[^"]*"|'[^']*')\)""")
_IN_STRING = str.maketrans("\"'{}", "”’()")


class Piece(NamedTuple):
    code: str
    cell: Span
    phrase: Span


@dataclass(frozen=True)
class Filled:
    reading: Reading
    code: Sequence[Piece] | None
    """Nothing for what can only be `run`."""


Blanks = Mapping[str, Filled]
_NO_BLANKS: Blanks = {}


@dataclass
class Dialect:
    """What the writer needs to know of all the phrases."""

    target_sorts: Collection[str]
    templates: dict[tuple[Text, tuple[str, ...]], Template] = field(default_factory=dict)

    def template(self, script: Text, reading: Reading) -> Template:
        if (key := (script, reading.names)) not in self.templates:
            self.templates[key] = Template.of(*key)
        return self.templates[key]


def write(dialect: Dialect, words: Words, task: Callable[[Writer], None]) -> Writer:
    """A target is remembered only if a later sentence speaks of it, which takes a second writing."""
    task(writer := Writer(dialect, words, {}))
    if writer.spoken_of:
        task(writer := Writer(dialect, words, writer.spoken_of))
    return writer


class Writer:
    def __init__(self, dialect: Dialect, words: Words, remembered: Mapping[int, str]) -> None:
        self.dialect, self.words, self.remembered = dialect, words, remembered
        self.spoken_of: dict[int, str] = {}
        """The type of each target that `that` stands for, by its number."""
        self.first_choices: list[Sequence[Piece]] = []
        """What is chosen from outside any condition or loop."""
        self._lines: list[tuple[int, Sequence[Piece]]] = []
        self._indent = self._size = 0
        self._targets: list[str] = []
        self._locals: set[str] = set()
        self._chosen: list[str] = []
        self._scope = 0
        """The line at which the script starts, or the lasting effect that is being written."""
        self._scopes: dict[int, int] = {}
        """That of each target, where its memory is declared: an effect can't use a list from outside."""
        self._offer: Reading | None = None
        """What the player has yet to be asked whether to do."""

    def text(self) -> Text | None:
        if not self._lines:
            return None
        lines = list(self._lines)
        for number in sorted(self.remembered, key=self._scopes.__getitem__, reverse=True):
            indent, (origin, *_) = self._lines[at := self._scopes[number]]
            let = origin._replace(code=f"let that_{number} as {self.remembered[number]} = []")
            lines.insert(at, (indent, [let]))
        pieces: list[Piece] = []
        for indent, line in lines:
            pieces += [line[0]._replace(code="\n" * bool(pieces) + " " * indent), *line]
        return Expansion.joined(pieces)

    def sentence(
        self, reading: Reading, script: Text | None, outer: Blanks = _NO_BLANKS, done: str = ""
    ) -> None:
        """`script` is the phrase's `does`, or the `do` of one of its abilities."""
        spec, indent, chosen = spec_of(reading.phrase), self._indent, len(self._chosen)
        here = Piece("", self._cell(reading), (script or reading.phrase.says[0]).span)
        is_ability = script is not spec.text("does")
        wanted = self.dialect.template(script, reading).names if script and is_ability else reading.names
        blanks = {**outer, **self._fill_blanks(reading, wanted, outer)}
        if (condition := spec.text("if")) and not is_ability:
            self._open(here, "if ", self._expression(condition, reading, blanks), ":")
        self._ask(here)
        if that := spec.text("that"):
            self._remember("", here, self._expression(that, reading, blanks))
        if done:
            self._line(here, f"{done} = true")
        if script:
            self._script(self.dialect.template(script, reading), reading, blanks, here.cell)
        self._close(here, indent)
        del self._chosen[chosen:]

    def formula(self, reading: Reading, script: Text) -> None:
        """An ability's `if`, or the like. Nobody chooses there, so a target stands for all that it could be."""
        template = self.dialect.template(script, reading)
        blanks = self._fill_blanks(reading, template.names, {}, as_lists=True)
        self._script(template, reading, blanks, self._cell(reading))

    def _cell(self, reading: Reading) -> Span:
        return self.words.span(reading.start, reading.end)

    def _line(self, here: Piece, *parts: str | Sequence[Piece], indent: int = 0) -> None:
        self._lines.append((self._indent + indent, line := _joined(here, *parts)))
        self._count(self._indent + sum(len(piece.code) for piece in line), here.cell)

    def _count(self, characters: int, cell: Span) -> None:
        self._size += characters + 1
        if self._size > limits.TEXT_CHARACTERS:
            raise mistake("too-complex", "This text makes too long a script.", cell, "Simplify it.")

    def _open(self, here: Piece, *parts: str | Sequence[Piece]) -> None:
        self._line(here, *parts)
        self._indent += INDENT

    def _close(self, here: Piece, indent: int) -> None:
        if self._lines and self._lines[-1][1][-1].code.endswith(":"):
            self._line(here, "let nothing_more = 0")  # A block can't be empty.
        self._indent = indent

    def _ask(self, here: Piece) -> None:
        if offer := self._offer:
            self._offer = None
            self._open(here, f'may choose option in ["{self._label(offer)}"]:')

    def _label(self, reading: Reading) -> str:
        return self.words.typed(reading.start, reading.end).translate(_IN_STRING)

    def _fill_blanks(
        self, reading: Reading, wanted: Collection[str], outer: Blanks, as_lists: bool = False
    ) -> dict[str, Filled]:
        """Opens a block for each target. What is not `wanted` can at most be run."""
        return {
            name: Filled(part, self._value(name, part, reading, outer, as_lists) if name in wanted else None)
            for name, part in reading.blanks.items()
        }

    def _value(
        self, name: str, reading: Reading, host: Reading, outer: Blanks, as_lists: bool
    ) -> Sequence[Piece] | None:
        if isinstance(reading.meaning, str):
            return [Piece(self._constant(reading), self._cell(host), host.phrase.says[0].span)]
        spec = spec_of(reading.meaning) if reading.meaning else None
        how = next((key for key in VALUE_KEYS if spec and spec.text(key)), "")
        if not (spec and (script := spec.text(how))):
            return None
        here = Piece("", self._cell(reading), script.span)
        blanks = {**outer, **self._fill_blanks(reading, reading.names, outer, as_lists)}
        code = self._expression(script, reading, blanks)
        if needs_brackets("".join(piece.code for piece in code)):
            code = _joined(here, "(", code, ")")
        is_target = reading.sort in self.dialect.target_sorts
        if as_lists:
            return _joined(here, "[", code, "]") if is_target and how == "means" else code
        if how == "means":
            if is_target:
                self._remember(reading.sort, here, code)
            return code
        variable, count = self._variable(name), self._how_many(reading, blanks)
        if how == "each":
            self._ask(here)
        elif not (
            self._indent
            or self._offer
            or _is_range(count)
            or re.search(r"\bthat_\d", "".join(each.code for each in code))
        ):
            self.first_choices.append(code)
        verb = "for" if how == "each" else "may choose" if self._offer else "choose"
        # What a player may do is done in full or not at all, since it is often a price.
        tail = ", or as many as possible" if count and not self._offer and not _is_range(count) else ""
        self._offer = None
        # "It" is no new target: the next "it" is the same, even where this one is in a branch.
        memory = "" if script.value.strip() == "that" else self._new_target(reading.sort, here)
        question = self._question(host) if how == "from" else ""
        self._open(here, f"{verb} ", count, " " * bool(count), f"{variable} in ", code, f"{tail}{question}:")
        if count:
            variable, picks = self._variable(name), variable
            self._open(here, f"for {variable} in {picks}:")
        if memory:
            self._line(here, f"{memory} += {variable}")
        return _joined(here, variable)

    def _variable(self, name: str) -> str:
        self._chosen.append(variable := _unused(name, self._chosen))
        self._locals.add(variable)
        return variable

    def _how_many(self, reading: Reading, blanks: Blanks) -> Sequence[Piece]:
        """Nothing where one is chosen."""
        count = spec_of(reading.phrase).text("count")
        code = self._expression(count, reading, blanks) if count else ()
        return () if "".join(piece.code for piece in code) == "1" else code

    def _question(self, reading: Reading) -> str:
        """In its braces a blank shows its words."""
        question = spec_of(reading.phrase).string("asking")
        parts = re.split(r"\{ *(\w+) *\}", " ".join(question.split()))
        for at in range(1, len(parts), 2):
            parts[at] = self._label(blank) if (blank := reading.blanks.get(parts[at])) else parts[at]
        return f' asking "{"".join(parts).translate(_IN_STRING)}"' if question else ""

    def _constant(self, reading: Reading) -> str:
        value = str(reading.meaning)
        if reading.sort == "number":
            return value.strip(OPTION)
        if '"' in value and "'" in value:
            hint = "Rename it, with quotes of one sort or with curly ones."
            raise mistake("bad-name", f"No script can name {quoted(value)}.", self._cell(reading), hint)
        string = f"'{value}'" if '"' in value else f'"{value}"'
        return f"card({string})" if reading.sort == "card" else string

    def _new_target(self, sort: str, here: Piece) -> str:
        """The variable that remembers it, if any does."""
        self._targets.append(sort)
        self._scopes[len(self._targets)] = self._scope
        if len(self._targets) not in self.remembered:
            return ""
        if self._indent:
            self._line(here, f"that_{len(self._targets)} = []")
        return f"that_{len(self._targets)}"

    def _remember(self, sort: str, here: Piece, code: Sequence[Piece]) -> None:
        if memory := self._new_target(sort, here):
            self._line(here, f"{memory} += ", code)

    def _that(self, reading: Reading) -> str:
        """The last target; for a phrase that is a target itself, the last of its sort."""
        own = reading.sort if reading.sort in self.dialect.target_sorts else ""
        for number, sort in reversed([*enumerate(self._targets, 1)]):
            if sort in (own, "") if own else sort != "player":
                self.spoken_of[number] = "players" if (sort or own) == "player" else "cards"
                return f"that_{number}"
        message = f"{quoted(self._label(reading))} speaks of an earlier target, but there is none."
        hint = (
            "Say which you mean. A trigger's phrase can say what its sentences speak of, as in `that: card`."
        )
        raise mistake("no-target", message, self._cell(reading), hint)

    def _script(self, template: Template, reading: Reading, blanks: Blanks, cell: Span) -> None:
        # Two sentences may each have a `let` of one name.
        renamed = {name: _unused(name, self._locals) for name in template.lets if name in self._locals}
        self._locals.update(template.lets, template.loops, renamed.values())
        base, scope = self._indent, self._scope
        effects: list[tuple[int, int]] = []
        """The indent of each lasting effect that the line is in, and where its block starts."""
        for line in template.lines:
            effects = [each for each in effects if each[0] < line.indent]
            self._scope = effects[-1][1] if effects else scope
            here = Piece("", cell, line.span)
            own = {**blanks, **{old: Filled(reading, _joined(here, new)) for old, new in renamed.items()}}
            self._indent = base + line.indent
            if line.run:
                self._run(line, reading, own, here)
            elif line.gives_that:
                self._remember("", here, self._filled(line.parts, reading, own, here))
            else:
                *parts, last = line.parts
                if parts[-1:] == ["as"] and (alias := renamed.get(last.strip())):
                    last = f" {alias}"
                self._line(here, self._filled([*parts, last], reading, own, here))
            effects += [(line.indent, len(self._lines))] if line.is_later else []
        self._indent, self._scope = base, scope

    def _run(self, line: Line, reading: Reading, blanks: Blanks, here: Piece) -> None:
        run, indent = line.run, self._indent
        assert run
        nested = blanks[run.blank].reading
        if isinstance(nested.meaning, str) or blanks[run.blank].code:
            raise self._misused(f"`{run.blank}` stands for a value, which can't be run.", here)
        done = _unused("happened", self._locals) if run.is_tested else ""
        if done:
            self._locals.add(done)
            self._line(here, f"let {done} = false")
        if run.who:
            self._open(here, self._filled(run.who, reading, blanks, here), " run:")
        first, *others = nested.sentences()
        self._offer = nested if run.may else None
        if others:
            self._ask(here)
        # A part of a sentence, such as "+2 power", may use the blanks of the sentence that it is in.
        outer = {} if first.sort == SENTENCE else blanks
        for each in (first, *others):
            self.sentence(each, spec_of(each.phrase).text("does"), outer, done if each is first else "")
        self._close(here, indent)
        if done:
            self._line(here, f"if {done}:")

    def _expression(self, script: Text, reading: Reading, blanks: Blanks) -> list[Piece]:
        code: list[Piece] = []
        for line in self.dialect.template(script, reading).lines:
            here = Piece("", self._cell(reading), line.span)
            code += _joined(here, " " * bool(code), self._filled(line.parts, reading, blanks, here))
            self._count(sum(len(piece.code) for piece in code) // 4, here.cell)
        return code

    def _filled(self, parts: Sequence[str], reading: Reading, blanks: Blanks, here: Piece) -> list[Piece]:
        code: list[str | Sequence[Piece]] = list(parts)
        for at in range(1, len(parts), 2):
            word = parts[at]
            if word[0] in "\"'":
                code[at] = self._string(word, blanks)
            elif word in blanks:
                if not (value := blanks[word].code):
                    raise self._misused(f"`{word}` stands for something to do, so write `run {word}`.", here)
                is_created = (
                    "create" in parts[:at] and parts[at - 2] != "of" and "in" in parts[at + 2 : at + 3]
                )
                named = _NAMED_CARD.fullmatch("".join(piece.code for piece in value)) if is_created else None
                code[at] = named[1] if named else value
                self._count(len(value), here.cell)
            elif word == "that":
                code[at] = self._that(reading)
        return _joined(here, *code)

    def _string(self, string: str, blanks: Blanks) -> str:
        """In braces a blank shows its words, or its value where that is only known in play."""

        def shown(found: re.Match[str]) -> str:
            if (blank := blanks.get(found[1])) is None:
                return found[0]
            code, meaning = "".join(piece.code for piece in blank.code or ()), blank.reading.meaning
            is_fixed = isinstance(meaning, str) and not meaning.startswith(OPTION)
            if not code or is_fixed or code.isdecimal() or code != code.translate(_IN_STRING):
                return self._label(blank.reading)
            return f"{{{code}}}"

        def within(found: re.Match[str]) -> str:
            return re.sub(r"(?<![\w.])\w+", lambda name: plain(name[0]), found[0])

        def plain(name: str) -> str:
            code = "".join(piece.code for piece in blanks[name].code or ()) if name in blanks else name
            return code if code and string[0] not in code and "{" not in code and "}" not in code else name

        lone = re.compile(r"\{ *(\w+) *\}")
        return re.sub(
            r"\{\{|\{[^{}]*\}",
            lambda found: shown(name) if (name := lone.fullmatch(found[0])) else within(found),
            string,
        )

    @staticmethod
    def _misused(message: str, here: Piece) -> GameError:
        return mistake("bad-phrase", message, here.phrase, f"The phrase is used at {here.cell}.")


def any_of_each(choices: Sequence[Sequence[Piece]]) -> Text:
    """A test that each of these has something to choose."""
    pieces: list[Piece] = []
    for code in choices:
        pieces += _joined(code[0], " and " * bool(pieces), "any(", code, ")")
    return Expansion.joined(pieces)


def _joined(here: Piece, *parts: str | Sequence[Piece]) -> list[Piece]:
    pieces: list[Piece] = []
    for part in parts:
        if not isinstance(part, str):
            pieces += part
        elif part:
            pieces.append(Piece(part, here.cell, here.phrase))
    return pieces


def _is_range(code: Sequence[Piece]) -> bool:
    return any(".." in piece.code for piece in code)


def _unused(name: str, taken: Collection[str]) -> str:
    found, number = name, 1
    while found in taken:
        number += 1
        found = f"{name}_{number}"
    return found
