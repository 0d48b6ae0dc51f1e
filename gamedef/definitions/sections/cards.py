"""Reads cards: gives their fields types and defaults, expands `for_each` and fills in `{...}`."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import product

from gamedef.definitions.files.sources import Sources
from gamedef.definitions.model import Card, Field, Value
from gamedef.definitions.option_text import BLANK, OPTION, as_text, worded
from gamedef.definitions.sections.derived_fields import read_looked_up, with_looked_up
from gamedef.definitions.sections.fields import read_field
from gamedef.definitions.sections.layouts import is_picture
from gamedef.definitions.sections.rules import read_abilities
from gamedef.definitions.values import is_nothing, spread, stand_in, typed_value
from gamedef.source import limits
from gamedef.source.diagnostics import GameError, Report, did_you_mean, mistake, nearest, suggest
from gamedef.source.nodes import BadNode, MapNode, ScalarNode, as_map, fold, fold_key, listed, quoted, tidy
from gamedef.source.positions import Span, Text

_FIELD_COST = 5
"""The characters that one field of one card counts as, toward the limit on a table's size."""

Written = tuple[str, str, int, str]
"""A card or a group in every reading of the same files: its file's path and text, its place there, and its name."""
Changes = Mapping[Written, Mapping[str, Value]]
"""Values that stand in for those written."""


def written_as(spec: MapNode | None, name: str) -> Written:
    assert spec
    return spec.span.file.path, spec.span.file.text, spec.span.start, name


@dataclass(frozen=True)
class Author:
    """The module that some content belongs to."""

    module: str
    borrowed: bool = False
    """Whether it was written for another game, whose scripts mean nothing here."""


@dataclass(frozen=True)
class Form:
    """The fields that each card, or each group of a family, fills in."""

    fields: dict[str, Field]
    ignored: frozenset[str]
    """Fields whose values are not looked at: another game's scripts, and those declared wrongly."""

    @classmethod
    def read(cls, section: MapNode, borrowed: set[str], report: Report) -> Form:
        fields = {}
        for name, entry in section.entries.items():
            if name == "name":
                report.error(
                    "bad-name", "`name` is built in and cannot be a field.", entry.key.span, "Remove it."
                )
            elif "by" in as_map(entry.value):
                continue
            elif (field := read_field(entry, "field", report)) and not (
                name in borrowed and _is_script(field)
            ):
                fields[name] = field
        plain = dict(fields)
        for name, entry in section.entries.items():
            if "by" in as_map(entry.value) and (field := read_looked_up(entry, plain, report)):
                fields[name] = field
        return cls(fields, frozenset(section.entries.keys() - fields.keys() - {"name"}))

    def built_in(self, spec: MapNode) -> MapNode:
        """The keys that no field shadows."""
        keys = spec.entries.keys() - self.fields.keys() - self.ignored
        return MapNode({key: spec.entries[key] for key in keys}, spec.span)

    def values(
        self, spec: MapNode, name: Text, author: Author, report: Report, supplied: Mapping[str, object] = {}
    ) -> dict[str, Value]:
        values, missing = {}, []
        for key, field in self.fields.items():
            node = None if author.borrowed and _is_script(field) else spec.get(key)
            if node is not None and not is_nothing(field, node):
                values[key] = typed_value(field, node, report)
                continue
            values[key] = stand_in(field)
            if isinstance(node, ScalarNode) and node.text.value and field.optional and not field.is_list:
                values[key] = None
            if field.is_required and key not in supplied and not field.look_up:
                missing.append(key)
        if missing and not spec.doubtful:
            first = self.fields[missing[0]]
            hint = f"Fill in `{first.name}` with {_wanted(first)}. {first.help}".strip()
            report.error("missing-key", f"{quoted(name.value)} has no {listed(missing)}.", name.span, hint)
        return values if supplied or missing else self.looked_up(values, spec, (), report)

    def looked_up(
        self, values: dict[str, Value], spec: MapNode, varied: Iterable[str], report: Report
    ) -> dict[str, Value]:
        given = [key for key, field in self.fields.items() if not is_nothing(field, spec.get(key))]
        return with_looked_up(self.fields, values, {*given, *varied}, report)

    def changed(
        self, values: Mapping[str, Value], new: Mapping[str, Value], spec: MapNode, report: Report
    ) -> dict[str, Value]:
        """Fields that are looked up from the `new` ones follow them."""
        kept = [
            key
            for key, field in self.fields.items()
            if key in new or not (field.look_up and field.look_up.by in new)
        ]
        return self.looked_up({key: new.get(key, old) for key, old in values.items()}, spec, kept, report)


@dataclass(frozen=True, eq=False)
class Draft:
    """A card that does not know its group yet, and so lacks the words that may speak of it."""

    card: Card
    name: Text
    text: Text | None
    back: Text | None
    blanks: Mapping[str, Value]
    """What `{...}` can name: the fields, and the other keys of `for_each`."""


ReadText = Callable[["CardReader", Card, Text, Mapping[str, Value], Mapping[str, Value]], tuple[Card, Text]]
"""Is given a card, its text, what `{...}` can name and its `Changes`."""


class CardReader:
    def __init__(self, form: Form, back: Text | None, sources: Sources, report: Report) -> None:
        self.form = form
        self.back = back
        self.sources = sources
        self.report = report
        self.options: set[str] = set()
        """The names of the table's options, which a card's text may show."""
        self.named: set[str] = set()
        """Every name and face that has been read, whether or not its card plays."""
        self.changes: Changes = {}
        self.read_text: ReadText | None = None
        """Where the table has phrases."""
        self._kinds = 0
        self._characters = 0
        self._labels: dict[tuple[str, str], str] = {}

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Mistakes are not reported meanwhile. The cards still count toward the limits."""
        report, self.report = self.report, Report()
        try:
            yield
        finally:
            self.report = report

    def drafts(self, spec: MapNode, author: Author) -> list[Draft]:
        own = self.form.built_in(spec)
        name, art = own.text("name"), own.text("art")
        if name is None or isinstance(own.get("for_each"), BadNode):
            # No card can be made, but its values may hold mistakes of their own.
            self.form.values(spec, Text("", spec.span), author, self.report, supplied=self.form.fields)
            return []
        varied = None
        with self.report.catching():
            varied = self._for_each(spec, own, name)
        if varied is None or not all(varied.values()):
            return []
        values = self.form.values(spec, name, author, self.report, varied)
        for key, value in values.items():
            if isinstance(value, tuple) and self.form.fields[key].type.value == "text":
                # `Flies` in one pack and `flies` in another are one label, spelled as it first was.
                values[key] = tuple(self._labels.setdefault((key, fold(str(x))), str(x)) for x in value)
        abilities = () if author.borrowed else read_abilities(own, author.module, self.report, on_card=True)
        picture = self.sources.picture(art, self.report) if art else None
        faces = self._faces(own)
        if "supply" in own and "copies" in own:
            hint = "A token has a `supply`; any other card has `copies`."
            self.report.error("bad-value", "A card can't have both.", own.entries["supply"].key.span, hint)
        count = math.prod(map(len, varied.values()))
        self.spend(count, count * _FIELD_COST * len(values | varied), name.span)
        drafts, copies = [], 1 if (stated := own.number("supply") or own.number("copies")) is None else stated
        card = Card("", name.span, copies, {}, author.module, abilities=abilities, art=picture, faces=faces)
        for combination in product(*varied.values()):
            blanks = values | dict(zip(varied, combination, strict=True))
            if varied:
                blanks = self.form.looked_up(blanks, spec, varied, self.report)
            each = replace(
                card, fields={key: blanks[key] for key in values}, is_token="supply" in own, spec=spec
            )
            drafts.append(Draft(each, name, own.text("text"), own.text("back"), blanks))
        return drafts

    def make(self, draft: Draft, group: Mapping[str, Value] = {}, back: Text | None = None) -> Card:
        """`group` holds what `{...}` can name about the card's group, and `back` is its family's."""
        self.spend(1, _FIELD_COST * (len(draft.blanks) + len(group)), draft.name.span)
        blanks = {**dict.fromkeys(self.form.ignored), **group, **draft.blanks}
        name = checked_name(self._filled(draft.name, blanks), draft.name.span, self.report)
        if new := self.changes.get(written_as(draft.card.spec, name), {}) if self.changes else {}:
            draft = replace(draft, card=self._changed(draft.card, new))
            blanks |= draft.card.fields
        blanks["name"] = name
        if self.read_text and draft.text:
            card, text = self.read_text(self, draft.card, draft.text, blanks, new)
            draft, blanks = replace(draft, card=card, text=text), blanks | {**card.fields}
        self.named.update((name, *draft.card.faces))
        wording = tuple(self._filled(draft.text, blanks, prose=True).split(OPTION))
        back = draft.back or back or self.back
        back_text = tidy(self._filled(back, blanks))
        picture = Text(back_text, back.span) if back and is_picture(back_text) else None
        return replace(
            draft.card,
            name=name,
            text=worded(wording, {}),
            back=back_text,
            back_art=self.sources.picture(picture, self.report) if picture else None,
            wording=wording if wording[1:] else (),
        )

    def _changed(self, card: Card, new: Mapping[str, Value]) -> Card:
        assert card.spec
        copies = next((value for key, value in new.items() if key not in card.fields), card.copies)
        assert isinstance(copies, int)
        return replace(
            card, copies=copies, fields=self.form.changed(card.fields, new, card.spec, self.report)
        )

    def _faces(self, own: MapNode) -> tuple[str, ...]:
        faces = []
        with self.report.catching():
            faces = [tidy(face.value) for written in own.texts("faces") for face in spread(written)]
        if len(faces) > limits.FACES:
            message = f"A die may have {limits.FACES} faces."
            self.report.error(
                "file-limit", message, own.entries["faces"].key.span, "Use `random(1..1000)` for more."
            )
        return tuple(faces[: limits.FACES])

    def spend(self, kinds: int, characters: int, span: Span) -> None:
        self._kinds += kinds
        self._characters += characters
        # Each card is counted as a draft and again when it is made.
        if self._kinds > 2 * limits.CARD_KINDS or self._characters > limits.SAVED_CHARACTERS:
            message = (
                f"The packs of one table may hold {limits.CARD_KINDS:,} different cards, "
                f"with {limits.SAVED_CHARACTERS:,} characters of text."
            )
            raise mistake("file-limit", message, span, "Play with fewer or smaller packs.")

    def _for_each(self, spec: MapNode, own: MapNode, name: Text) -> dict[str, list[Value]]:
        section = own.map("for_each")
        varied: dict[str, list[Value]] = {}
        for written, entry in section.entries.items():
            key = next((known for known in self.form.fields if fold_key(known) == fold_key(written)), written)
            field = self.form.fields.get(key)
            if (
                field is None
                and key not in self.form.ignored
                and not re.search(rf"\{{ *{re.escape(key)} *\}}", name.value)
            ):
                hint = suggest(
                    key, self.form.fields, f"Declare it under `card`, or use `{{{key}}}` in the name."
                )
                raise mistake("unknown-key", f"A card has no field {quoted(key)}.", entry.key.span, hint)
            if key in varied or (field and key in spec):
                message = f"This card is given {quoted(key)} twice."
                raise mistake("duplicate-key", message, entry.key.span, "Keep one of them.")
            texts: list[Text] = []
            for text in section.texts(written):
                texts += spread(text, field.one_of if field else ())
                if len(texts) * math.prod(map(len, varied.values())) > limits.CARDS:
                    message = f"This makes more than the {limits.CARDS} cards that a game can hold."
                    raise mistake("file-limit", message, entry.key.span, "Use fewer values.")
            if section.each(written) and not texts:
                return {key: []}  # Its mistake of form has been reported.
            if not texts:
                message = f"{quoted(key)} has no values, so no card would be made."
                raise mistake("missing-value", message, entry.key.span, "Give a list or a range.")
            found = Report()
            varied[key] = [
                typed_value(field, ScalarNode(text), found) if field else tidy(text.value) for text in texts
            ]
            if found.failed:
                # A range that overshoots is one mistake, however many of its values are wrong.
                raise GameError(*{each.span: each for each in reversed(found.diagnostics)}.values())
        return varied

    def _filled(self, template: Text | None, blanks: Mapping[str, Value], *, prose: bool = False) -> str:
        if template is None or "{" not in template.value:
            return template.value if template else ""

        def fill(found: re.Match[str]) -> str:
            if found[2] is None:
                return f"{{{found[1]}}}"
            if found[2] in blanks:
                filling = as_text(blanks[found[2]])
                self.spend(0, len(filling) + 20, template.span)
                return filling
            if prose and found[2] in self.options:
                return f"{OPTION}{found[2]}{OPTION}"
            # Rules text has symbols such as `{T}`, so there only a near miss is taken for a mistake.
            self.spend(0, 1000, template.span)
            if (meant := nearest(found[2], blanks)) or not prose:
                hint = f"To show the braces themselves, write `{{{found[0]}}}`."
                hint = did_you_mean(found[2], meant, hint) if meant else hint
                message = f"This card has no {quoted(found[2])} to show."
                self.report.error("unknown-name", message, template.at(*found.span(2)), hint)
            return found[0]

        self.spend(0, len(template.value), template.span)
        return BLANK.sub(fill, template.value)


def checked_name(written: str, span: Span, report: Report) -> str:
    name = tidy(written)
    if not name:
        report.error("missing-value", "This name is empty.", span, "Give it a name.")
    elif len(name) > limits.NAME_CHARACTERS:
        message = f"A name may have {limits.NAME_CHARACTERS} characters."
        report.error("file-limit", message, span, "Shorten it, and put the rest in `text`.")
    return name[: limits.NAME_CHARACTERS]


def refuse_twins(cards: list[Card], report: Report) -> None:
    """Cards that lie together must differ in name, or no player or test could say which is meant."""
    seen: dict[str, Card] = {}
    reported: set[Span] = set()
    for card in cards:
        first = seen.setdefault(fold(card.name), card)
        if first is card or card.span in reported or "{" in card.name:
            continue
        reported.add(card.span)
        if first.span == card.span:
            message = f"Several of these cards are called {quoted(card.name)}."
            hint = 'Use each key of `for_each` in the name, as in "{color} {number}".'
        else:
            message = f"There is already a card called {quoted(card.name)}, at {first.span}."
            hint = "Rename one. For several of the same card, write `copies: 2`."
        report.error("duplicate-name", message, card.span, hint)


def _is_script(field: Field) -> bool:
    return field.type.value == "script"


def _wanted(field: Field) -> str:
    if field.one_of:
        return listed(field.one_of)
    if field.min is not None and field.max is not None:
        return f"a number from {field.min} to {field.max}"
    return {"number": "a number", "script": "a script"}.get(field.type.value, "its text")
