"""What a rulebook says, as blocks in the order of reading. Nothing here knows about paper."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import filterfalse, groupby

from gamedef.definitions.model import Definition, Group, Module
from gamedef.definitions.sections.layouts import BLANK
from gamedef.definitions.sections.prose import APART, ITEM, heading_in, prose_lines
from gamedef.printing.faces import Face, caption, group_facts, rules_text
from gamedef.printing.looks import Looks, Owner, icon
from gamedef.printing.markup import Run, Words, plain, spoken
from gamedef.printing.rulebook import components, glossary
from gamedef.printing.rulebook.components import Lot, tally, title_of
from gamedef.printing.rulebook.glossary import Entry
from gamedef.source.nodes import counted, fold
from gamedef.source.positions import Span

_TERM = re.compile(r"\*\*[^*]{1,40}(:\*\*|\*\*:)")
_ROW = re.compile(r" *\|([^|]*\|){2,8}")
_PLAIN_TERM = re.compile(r"^[^\W\d][\w-]*(?: [\w-]+)?:(?= )")


@dataclass(frozen=True)
class Block:
    kind: str
    """The name of what draws it in `rulebook.typ`, which is given the `words` in order."""
    words: Sequence[Words]
    owner: Owner
    color: str = ""
    card: Face | None = None


class Chapters:
    def __init__(self, looks: Looks, faces: Sequence[Face]) -> None:
        self.looks, self.faces, self.definition = looks, faces, looks.definition
        self.game, *self.packs = (module for module in self.definition.modules if not module.is_deck)
        self.lots = components.lots_of(self.definition, faces)
        self.rules = Entry("rules", self.definition.rules, _rules_span(self.definition))
        self.lines = lines = [each for each in prose_lines(self.definition.rules) if each.strip("|-: ")]
        is_lead = lines[1:] and len(lines[0]) < 400 and not heading_in(lines[0]) and not APART.match(lines[0])
        self.lead = [self._words(lines[0])] if is_lead else []

    def blocks(self, is_sheet: bool, reference_cards: int, has_all_reminders: bool) -> Iterator[Block]:
        lines, game = self.lines[len(self.lead) :], self.game
        yield from [Block("lead", self.lead, self.rules)] if self.lead else []
        yield from self._chapter("Components", self._components(reference_cards))
        yield from self._chapter("To keep track of", self._counters(game))
        prose = list(self._prose(lines) if lines else self._unwritten(is_sheet))
        yield from prose if prose[0].kind == "chapter" else self._chapter("How to play", prose)
        yield from self._chapter("At this table", self._house_rules(game))
        if not (lines and has_all_reminders):
            yield from self._chapter("Actions", self._entries(glossary.actions(game), game))
        yield from self._chapter("Keywords", self._entries(glossary.keywords(game), game))
        yield from self._chapter("Packs", (block for pack in self.packs for block in self._pack(pack)))
        yield from self._chapter("Reading a card", self._anatomy())
        yield from self._card_lists()

    def reminders(self) -> Iterator[list[Words]]:
        """What a reference card could say, the most first. A game's keywords may be lines of its `rules`."""

        def of(*sorts: Callable[[Module], list[Entry]]) -> list[Words]:
            modules = [self.game, *self.packs]
            return [self._entry(entry, each) for sort in sorts for each in modules for entry in sort(each)]

        own = of(glossary.actions, glossary.keywords, glossary.rules)
        if len(own) < 3:
            yield [*(self._words(line) for line in self.lines if not heading_in(line)), *own]
        own += [self._words(line) for line in self.lines[len(self.lead) :] if _TERM.match(line)]
        yield from ([*self.lead, *own], own)

    def _chapter(self, title: str, blocks: Iterable[Block], kind: str = "chapter") -> list[Block]:
        return [self._says(kind, title), *blocks] if (blocks := list(blocks)) else []

    def _says(self, kind: str, *texts: str) -> Block:
        return Block(kind, list(map(plain, texts)), self.rules)

    def _words(self, text: str) -> Words:
        return self.looks.words(text, self.looks.layout(self.game.name), self.rules)

    def _entry(self, entry: Entry, module: Module) -> Words:
        layout, owner = self.looks.layout(module.name), replace(entry, name=entry.name or module.name)
        name, meaning = (
            self.looks.words(" ".join(each.split()), layout, owner) for each in (entry.name, entry.meaning)
        )
        return _joined([_bold(name), meaning], "\u2002")

    def _entries(self, entries: Iterable[Entry], module: Module) -> Iterator[Block]:
        for entry in entries:
            yield Block("entry", [self._entry(entry, module)], replace(entry, name=entry.name or module.name))

    def _prose(self, lines: Sequence[str]) -> Iterator[Block]:
        for is_list, run in groupby(lines, lambda line: bool(ITEM.match(line))):
            own = list(run)
            yield from self._items(own) if is_list else map(self._paragraph, own)

    def _paragraph(self, line: str) -> Block:
        if (heading := heading_in(line)) and line != self.lines[-1]:
            return Block(
                "section" if line.startswith("###") else "chapter", [self._words(heading)], self.rules
            )
        if _ROW.fullmatch(line):
            return Block("row", [self._words(cell.strip()) for cell in line.split("|")[1:-1]], self.rules)
        return Block("paragraph", [self._words(line.strip())], self.rules)

    def _items(self, lines: Sequence[str]) -> Iterator[Block]:
        """If each starts with a name and a colon, those are bold."""
        items = [ITEM.split(line, maxsplit=1)[1:] for line in lines]
        are_named = all(_PLAIN_TERM.match(text) for _, _, text in items)
        for indent, marker, text in items:
            words = self._words(_PLAIN_TERM.sub(r"**\g<0>**", text) if are_named else text)
            kind = "subitem" if len(indent) > len(items[0][0]) else "item"
            yield Block(kind, [plain(marker if marker[0].isdigit() else "•"), words], self.rules)

    def _unwritten(self, is_sheet: bool) -> Iterator[Block]:
        yield self._says("aside", "The rules have not been written down yet. Ask the designer how to play.")
        if not (is_sheet or self.definition.wins) and self.definition.max_players > 1:
            yield self._says("paragraph", f"The {self.definition.winner} score wins.")

    def _components(self, reference_cards: int) -> Iterator[Block]:
        for family, lots in groupby(self.lots, lambda lot: lot.family):
            for number, lot in enumerate(lots):
                how = components.how_dealt(family) if family else ""
                if family and lot.group and not number:
                    yield self._says("section", caption(family.name.value), how)
                name = f"{lot.name} ({how})" if how and not lot.group else lot.name
                yield self._about(lot, "count", plain(name), plain(tally(lot.faces)))
        if len(self.lots) > 1 or not all(face.card and not face.is_token for face in self.faces):
            yield self._says(
                "total", "In all", counted(sum(face.copies for face in self.faces), "printed card")
            )
        if any(face.card and face.card.faces for face in self.faces):
            yield self._says(
                "aside", "A die is printed as a card that lists its faces. Roll a real one for it."
            )
        if reference_cards:
            yield self._says(
                "aside", f"At the back: {counted(reference_cards, 'reference card')} to cut out."
            )

    def _about(self, lot: Lot, kind: str, *words: Words) -> Block:
        """With the lot's colour and icon."""
        if not (group := lot.group):
            return Block(kind, [(), *words], lot.faces[0])
        layout = self.looks.layout(group.module, group)
        mark = icon(layout, group.path[-1]) if fold(group.path[-1]) in layout["icons"] else ()
        return Block(kind, [mark, *words], group, self.looks.group_colors[group.name])

    def _counters(self, module: Module) -> Iterator[Block]:
        counters = glossary.counters(module)
        if counters and module is self.game:
            yield self._says("aside", "Use counters, or pencil and paper.")
        for keeper, entries in counters.items():
            yield self._says(
                "section", keeper if module is self.game else f"To keep track of, {keeper.lower()}"
            )
            if bare := [entry.name for entry in entries if not entry.meaning]:
                yield from self._entries([Entry(", ".join(bare), "", entries[0].span)], module)
            yield from self._entries((entry for entry in entries if entry.meaning), module)

    def _house_rules(self, module: Module) -> Iterator[Block]:
        yield from self._entries(glossary.rules(module), module)
        yield from self._entries(settings := glossary.settings(self.definition, module), module)
        if settings and any(option.value != option.field.default for option in module.options):
            yield self._says("aside", "If the other rules disagree with these, follow these.")

    def _pack(self, pack: Module) -> Iterator[Block]:
        """Nothing for one of which the components have said all."""
        faces, title = [face for face in self.faces if face.pack == pack.name], title_of(pack)
        groups = list(dict.fromkeys(face.group for face in faces if face.group))
        own = [
            *self._chapter("New rules", self._house_rules(pack), "section"),
            *self._chapter("New actions", self._entries(glossary.actions(pack), pack), "section"),
            *self._chapter("New keywords", self._entries(glossary.keywords(pack), pack), "section"),
            *self._counters(pack),
        ]
        if own or groups[1:] or any(fold(title) not in fold(name) for name in groups):
            yield Block("pack", [plain(title), plain(tally(faces))], Entry(pack.name, "", pack.span))
            yield from [self._says("entry", f"{', '.join(groups)}.")] if groups else []
            yield from own

    def _anatomy(self) -> Iterator[Block]:
        """A card that has as many of its places filled as any, and what each means."""
        cards = [
            face
            for face in self.faces
            if face.front.design == "rules" and face.front.corner + face.front.stats
        ]
        if not cards:
            return
        card = max(cards, key=lambda f: 2 * bool(f.front.corner) + len(f.front.stats) + bool(f.front.text))
        layout, lines = self.looks.layout(card.pack, card.holder), []
        places = {name: "In the corner." for name in BLANK.findall(layout["corner"]) if card.front.corner}
        for field in self.definition.card_fields:
            name = field.name.value
            is_shown = name not in layout["hide"] or name in (
                *layout["stats"],
                *BLANK.findall(layout["subtitle"]),
            )
            if name in places or (is_shown and field.help and field.type.value != "script"):
                entry = Entry(caption(name), f"{places.get(name, '')} {field.help}", field.name.span)
                mark = icon(layout, name) if name in layout["stats"] else ()
                lines.append(_joined([mark, self._entry(entry, self.game)], " "))
        if lines and any(field.help for field in self.definition.card_fields):
            yield Block("figure", lines, card, card=card)

    def _card_lists(self) -> Iterator[Block]:
        for family, own in groupby(self.lots, lambda lot: lot.family):
            lots = list(own)
            yield self._says("chapter", caption(family.name.value) if family else "The cards")
            shared = components.shared_cards(lots, self.game.name)
            if family and shared:
                yield self._says("section", f"Every {caption(family.each.value).lower()} has")
                yield from self._cards([face for face in lots[0].faces if face.name in shared])
            for lot in lots:
                if lot.group or lots[1:]:
                    yield self._about(lot, "band", plain(lot.name), plain(tally(lot.faces)))
                if family and lot.group:
                    yield from self._powers(lot.group, family.each.value)
                faces = [face for face in lot.faces if face.card and face.name not in shared]
                yield from _names(faces) if lot.is_list else self._cards(faces)
        # A deck list only names its cards, and no other lot need have them.
        listed = {f.name: f for lot in self.lots if lot.is_list for f in lot.faces if f.card and _is_wordy(f)}
        described = {face.name for lot in self.lots if not lot.is_list for face in lot.faces}
        rest = [replace(face, copies=1) for name, face in listed.items() if name not in described]
        yield from self._chapter("The cards in these lists", self._cards(rest))

    def _powers(self, group: Group, each: str) -> Iterator[Block]:
        layout = self.looks.layout(group.module, group)
        for text in (rules_text("", (group, *group.abilities)), " · ".join(group_facts(group, each, layout))):
            if text:
                yield Block("entry", [self.looks.words(text, layout, group)], group)

    def _cards(self, faces: Sequence[Face]) -> Iterator[Block]:
        for face in filter(_is_wordy, faces):
            side, sort = face.front, components.sort_of(face).capitalize()
            stats = (_joined([name, value], "\u00a0") for _, value, name in side.stats)
            facts = tuple(replace(run, text=run.text.replace("\n", " · "), bold=False) for run in side.facts)
            subtitle = side.subtitle if spoken(side.subtitle) != face.group else ()
            about = [
                subtitle,
                plain(sort) * (sort != "Card"),
                *stats,
                facts,
                () if side.text else side.flavor,
            ]
            name = _copies(face) + _bold(plain(face.name))
            yield Block("card", [side.corner, name, _joined(about, " · "), side.text], face, side.color)
        suits = defaultdict(list)
        for face in filterfalse(_is_wordy, faces):
            suits[face.front.color, face.front.suit].append(face)
        for suit in suits.values():
            yield from _names(suit)


def _is_wordy(face: Face) -> bool:
    """Whether there is more to say of it than its name."""
    side = face.front
    return bool(side.text or side.flavor) or side.design == "rules" or components.sort_of(face) != "card"


def _names(faces: Sequence[Face]) -> Iterator[Block]:
    if faces:
        yield Block("names", [_joined((_copies(face) + plain(face.name) for face in faces), ", ")], faces[0])


def _copies(face: Face) -> Words:
    return plain(f"{face.copies}\u00a0×\u00a0" if face.copies > 1 else "")


def _rules_span(definition: Definition) -> Span:
    file = definition.span.file
    found = re.search(r"^rules(?= *:)", file.text, re.MULTILINE | re.IGNORECASE)
    return Span(file, *found.span()) if found else definition.span


def _bold(words: Words) -> Words:
    return tuple(replace(run, bold=True) for run in words)


def _joined(parts: Iterable[Words], gap: str) -> Words:
    return tuple(run for part in parts if part for run in (Run(gap), *part))[1:]
