"""What a rulebook says, in the order of reading. Nothing here knows about paper."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from gamedef.definitions.model import Module
from gamedef.definitions.sections.prose import prose_lines
from gamedef.printing.faces import Face
from gamedef.printing.looks import Looks
from gamedef.printing.markup import Words, plain, spoken
from gamedef.printing.rulebook import card_lists, glossary
from gamedef.printing.rulebook.blocks import Block, Writer, joined
from gamedef.printing.rulebook.components import lots_of, tally, title_of
from gamedef.printing.rulebook.glossary import Entry
from gamedef.source.nodes import counted, fold

_TERM = re.compile(r"\*\*[^*]{1,40}(:\*\*|\*\*:)")
_LONGEST_LEAD = 400


class Chapters(Writer):
    def __init__(self, looks: Looks, faces: Sequence[Face]) -> None:
        super().__init__(looks)
        self.faces, self.definition = faces, looks.definition
        self.modules = [module for module in self.definition.modules if not module.is_deck]
        self.lines = [line for line in prose_lines(self.definition.rules) if line.strip("|-: ")]
        self.body = body = list(self.prose(self.lines))
        first, *rest = [sum(len(spoken(words)) for words in block.words) for block in body] or [0]
        is_lead = first < min(_LONGEST_LEAD, sum(rest)) and body[0].kind == "paragraph"
        self.lead = body.pop(0).words if is_lead else []

    def blocks(self, is_sheet: bool, reference_cards: int, has_all_reminders: bool) -> Iterator[Block]:
        (game, *packs), lots = self.modules, lots_of(self.definition, self.faces)
        if self.lead:
            yield Block("lead", self.lead, self.rules)
        yield from self.headed("Components", card_lists.counts(self, lots))
        if reference_cards:
            yield self.says("aside", f"At the back: {counted(reference_cards, 'reference card')} to cut out.")
        yield from self.headed("To keep track of", self._counters(game))
        body = self.body or list(self._unwritten(is_sheet))
        yield from body if body[0].kind == "chapter" else self.headed("How to play", body)
        yield from self.headed("At this table", self._house_rules(game))
        if not (self.body and has_all_reminders):
            yield from self.headed("Actions", self.entries(glossary.actions(game), game.name))
        yield from self.headed("Keywords", self.entries(glossary.keywords(game), game.name))
        yield from self.headed("Packs", (block for pack in packs for block in self._pack(pack)))
        yield from self.headed("Reading a card", card_lists.anatomy(self, self.faces))
        yield from card_lists.listings(self, lots)

    def reminders(self) -> Iterator[list[Words]]:
        """What a reference card could say, the most first. A game's keywords may be lines of its `rules`."""
        own = [
            self.entry(entry, module.name).words[0]
            for entries_of in (glossary.actions, glossary.keywords, glossary.rules)
            for module in self.modules
            for entry in entries_of(module)
        ]
        if len(own) < 3:
            body = (
                joined(block.words, " ") for block in self.body if block.kind not in ("chapter", "section")
            )
            yield [*self.lead, *body, *own]
        own += [self.words(line) for line in self.lines[len(self.lead) :] if _TERM.match(line)]
        yield from ([*self.lead, *own], own)

    def _unwritten(self, is_sheet: bool) -> Iterator[Block]:
        yield self.says("aside", "The rules have not been written down yet. Ask the designer how to play.")
        if not (is_sheet or self.definition.wins) and self.definition.max_players > 1:
            yield self.says("paragraph", f"The {self.definition.winner} score wins.")

    def _counters(self, module: Module) -> Iterator[Block]:
        counters, is_game = glossary.counters(module), module is self.modules[0]
        if counters and is_game:
            yield self.says("aside", "Use counters, or pencil and paper.")
        for keeper, entries in counters.items():
            yield self.says("section", keeper if is_game else f"To keep track of, {keeper.lower()}")
            if bare := [entry.name for entry in entries if not entry.meaning]:
                yield self.entry(Entry(", ".join(bare), "", entries[0].span), module.name)
            yield from self.entries((entry for entry in entries if entry.meaning), module.name)

    def _house_rules(self, module: Module) -> Iterator[Block]:
        settings = glossary.settings(self.definition, module)
        yield from self.entries([*glossary.rules(module), *settings], module.name)
        if settings and any(option.value != option.field.default for option in module.options):
            yield self.says("aside", "If the other rules disagree with these, follow these.")

    def _pack(self, pack: Module) -> Iterator[Block]:
        """Nothing for one of which the components have said all."""
        faces, title = [face for face in self.faces if face.pack == pack.name], title_of(pack)
        groups = list(dict.fromkeys(face.group for face in faces if face.group))
        cards = (face.card for face in self.faces if face.card and face.card.module == pack.name)
        replaced = ", ".join(dict.fromkeys(c.name for c in cards if c.spec and c.spec.flag("replace")))
        own = [
            *(
                [self.says("entry", f"In place of the cards of the same name: {replaced}.")]
                if replaced
                else []
            ),
            *self.headed("New rules", self._house_rules(pack), "section"),
            *self.headed("New actions", self.entries(glossary.actions(pack), pack.name), "section"),
            *self.headed("New keywords", self.entries(glossary.keywords(pack), pack.name), "section"),
            *self._counters(pack),
        ]
        if own or groups[1:] or any(fold(title) not in fold(name) for name in groups):
            yield Block("pack", [plain(title), plain(tally(faces))], Entry(pack.name, "", pack.span))
            if groups:
                yield self.says("entry", f"{', '.join(groups)}.")
            yield from own
