"""Finds the packs of a table, and gives each a name of its own."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from gamedef.definitions.files.headers import open_document, own_name, peek, peek_text
from gamedef.definitions.files.includes import GameTree
from gamedef.definitions.files.schema_check import check_document
from gamedef.definitions.files.schemas import Vocabulary
from gamedef.definitions.files.sources import Request, Sources, is_path
from gamedef.definitions.sections.cards import Author, checked_name
from gamedef.source import limits
from gamedef.source.diagnostics import GameError, Report, UsageError, mistake, suggest
from gamedef.source.nodes import MapNode, as_map, fold, fold_key, listed, quoted
from gamedef.source.positions import SourceFile, Span, Text
from gamedef.source.yaml_reader import Document


class Reason(IntEnum):
    """Why a pack is at the table. Of several reasons, the highest counts."""

    LIBRARY = 0
    ADDED = 1
    """By `--pack`. All of it plays, even beside a deck that lists its groups."""
    GAME = 2
    DECK = 3


@dataclass(frozen=True, eq=False)
class Pack:
    author: Author
    root: MapNode
    span: Span
    reason: Reason
    sound: bool
    named_at: Span | None
    """Where the deck names it."""

    @property
    def rules(self) -> MapNode:
        """Those of a pack for another game mean nothing here."""
        return MapNode({}, self.span) if self.author.borrowed else self.root


def is_borrowed(document: Document, game: GameTree, sources: Sources) -> bool:
    """Whether a pack or deck is for the game that this one takes content from. Refuses any other game's."""
    written = peek_text(document.root, "for")
    if written is None:
        return False
    name = written.value
    if is_path(name):
        name = own_name(open_document(sources.follow(written, "game"), "game", asked_at=written.span))
    names = [each.name for each in game.lineage if each.name]
    if game.name and fold(name) not in map(fold, names):
        message = f"This file is for {quoted(name)}, but the game is {quoted(game.name)}."
        hint = suggest(name, names, "Use it with its own game, or change `for`.")
        raise mistake("wrong-game", message, written.span, hint)
    return bool(game.name) and fold(name) != fold(game.name)


class Shelf:
    """Every pack of a table. The order in which they were named makes no difference."""

    def __init__(
        self, game: GameTree, deck: MapNode, request: Request, sources: Sources, report: Report
    ) -> None:
        self.game = game
        self.sources = sources
        self.report = report
        self.complete = game.sound
        self.added: list[SourceFile] = []
        self._documents: dict[SourceFile, tuple[Document, bool]] = {}
        self._reasons: dict[SourceFile, Reason] = {}
        self._named_at: dict[SourceFile, Span] = {}
        for tree in game.lineage:
            for key, reason in (("packs", Reason.GAME), ("library", Reason.LIBRARY)):
                for reference in tree.root.texts(key):
                    self._add(reference, reason)
        self._own = {file: own_name(document) for file, (document, _) in self._documents.items()}
        for reference in deck.texts("packs"):
            if is_path(reference.value):
                self._add(reference, Reason.DECK)
            elif file := self._by_name(reference.value):
                self._add(file, Reason.DECK, reference.span)
            elif self.complete:
                self.complete = False
                message = f"The game has no pack called {quoted(reference.value)}."
                report.error("unknown-name", message, reference.span, self._hint(reference.value))
        for pack in request.packs:
            if file := self._by_name(pack) if isinstance(pack, str) else pack:
                self.added.append(file)
                self._add(file, Reason.ADDED)
            elif self.complete:
                raise UsageError(f"There is no pack file or library pack `{pack}`.", self._hint(str(pack)))

    def packs(self) -> list[Pack]:
        """The game's own packs first. Where two have one name, the later gets a number after it."""

        def rank(file: SourceFile) -> tuple[object, ...]:
            return file not in self._own, fold(own_name(self._documents[file][0])), self.sources.rank(file)

        written = {fold(own_name(document)) for document, _ in self._documents.values()}
        taken = {fold(self.game.name)}
        packs, vocabulary = [], self._vocabulary()
        for file in sorted(self._documents, key=rank):
            document, borrowed = self._documents[file]
            checked = check_document(document, "pack", vocabulary)
            self.complete &= checked.sound
            title = checked.reported(self.report).text("pack") or Text("pack", document.root.span)
            name = base = checked_name(title.value, title.span, self.report)
            number = 1
            while fold(name) in taken or (number > 1 and fold(name) in written):
                number += 1
                name = f"{base}-{number}"
            taken.add(fold(name))
            author, reason = Author(name, borrowed), self._reasons[file]
            packs.append(
                Pack(author, checked.root, title.span, reason, checked.sound, self._named_at.get(file))
            )
        return packs

    def game_with(self, packs: Sequence[Pack]) -> GameTree:
        """With the fields that these add to its cards."""
        in_order = sorted(packs, key=lambda pack: (pack.reason is not Reason.GAME, fold(pack.author.module)))
        added = (
            (entry, p.author.borrowed) for p in in_order for entry in p.root.map("card").entries.values()
        )
        return replace(self.game, vocabulary=self._vocabulary(), added_fields=tuple(added))

    def _vocabulary(self) -> Vocabulary:
        own = self.game.vocabulary
        known, added = set(map(fold_key, own.card_fields)), set[str]()
        for document, _ in self._documents.values():
            for name, entry in as_map(
                peek(document.root, "card") or MapNode({}, document.root.span)
            ).entries.items():
                added |= set() if fold_key(name) in known else {name}
                if len(known) + len(added) > limits.FIELDS:
                    message = f"A card may have {limits.FIELDS} fields."
                    raise mistake("file-limit", message, entry.key.span, "Declare fewer.")
        return replace(own, card_fields=(*own.card_fields, *sorted(added)))

    def _add(self, pack: Text | SourceFile, reason: Reason, span: Span | None = None) -> None:
        try:
            file, span = (
                (self.sources.follow(pack, "pack"), pack.span) if isinstance(pack, Text) else (pack, span)
            )
            document = open_document(file, "pack", asked_at=span)
            self._documents[file] = document, is_borrowed(document, self.game, self.sources)
        except GameError as error:
            self.report.add(*error.diagnostics)
            self.complete = False
            return
        self._reasons[file] = max(reason, self._reasons.get(file, reason))
        if reason is Reason.DECK and span:
            self._named_at[file] = span

    def _by_name(self, name: str) -> SourceFile | None:
        return next((file for file, own in self._own.items() if fold(own) == fold(name)), None)

    def _hint(self, name: str) -> str:
        names = list(self._own.values())
        known = f" The game's own packs are {listed(names, 'and')}." if names else ""
        return suggest(name, names, f"Give the path of a `.yaml` file.{known}")
