"""The page of all a game's cards, with its mistakes in place, sent again whenever one of its files is saved."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NoReturn

import msgspec

from gamedef.checking.static import identity
from gamedef.checking.validation import validate_file
from gamedef.definitions.assembly.assembler import ContentError
from gamedef.definitions.assembly.list_tables import in_reserve
from gamedef.definitions.model import Card, Definition, all_kinds
from gamedef.server.editions import Edition, Editions, stamps
from gamedef.server.game_menu import Files
from gamedef.server.requests import diagnostic_json
from gamedef.server.threads import in_thread
from gamedef.source.diagnostics import Diagnostic, GameError, UsageError
from gamedef.source.folders import is_shipped, paths_asked_for
from gamedef.source.positions import Span

POLL_SECONDS = 0.3
MOST_IN_RESERVE = 1_000
"""Cards that no list holds. A pool may have too many to draw at each save."""
_PAGES_KEPT = 8


class CardsPage:
    def __init__(self, files: Files, editions: Editions, last: dict[str, Edition]) -> None:
        """`last` is shared by all such pages."""
        self._files, self._editions, self._last = files, editions, last
        self._key = repr((files.game, files.packs, files.deck, files.decklists))
        self._edition = last.get(self._key)
        """The last that loaded."""

    async def follow(self, send: Callable[[str], None]) -> NoReturn:
        paths: list[str] = []
        while True:
            before, began = stamps(paths), time.time_ns()
            definition, found, is_stale, asked = await in_thread(self._read)
            self._remember()
            send(await in_thread(partial(self._message, definition, found, is_stale)))
            if self._edition and not is_stale:
                # Drawing takes a while, and the other mistakes need not wait for it.
                await self._edition.faces()
                if drawn := self._edition.drawing.diagnostics:
                    send(await in_thread(partial(self._message, definition, [*found, *drawn], is_stale)))
            # A file may have been saved again while it was being read.
            if asked != paths:
                paths, before = asked, stamps(asked)
                if any(began <= saved <= time.time_ns() for _, saved, _ in before):
                    continue
            while stamps(paths) == before:
                await asyncio.sleep(POLL_SECONDS)

    def _remember(self) -> None:
        if self._edition:
            self._last.pop(self._key, None)
            self._last[self._key] = self._edition
        for key in list(self._last)[:-_PAGES_KEPT]:
            del self._last[key]

    def _read(self) -> tuple[Definition | None, list[Diagnostic], bool, list[str]]:
        """As much as could be read, its mistakes, whether they keep it from loading, and the files it came from."""
        files, is_stale, definition = self._files, True, None
        named = [Path(each) for each in (files.game, *files.packs, files.deck) if each]
        with paths_asked_for() as paths:
            try:
                definition = files.load(may_wait=True)
                self._edition, is_stale = self._editions.of(_with_pool(definition)), False
                found = list(definition.warnings)
            except GameError as error:
                definition = error.definition if isinstance(error, ContentError) else None
                found = list(error.diagnostics)
            except UsageError as error:
                found = [Diagnostic("unreadable-file", error.message, None, error.hint)]
            library = definition.lists.library if definition and definition.lists else ()
            for path in [*named, *(Path(pack.span.file.path) for pack in library)] if definition else ():
                if path.is_file() and not is_shipped(path):
                    found += validate_file(path, games=0).diagnostics
        return definition, found, is_stale, sorted(map(str, {*paths, *named}))

    def _message(self, definition: Definition | None, found: list[Diagnostic], is_stale: bool) -> str:
        found = list({identity(each): each for each in found}.values())
        places, kinds = _places(definition, found), self._edition.kinds if self._edition else {}
        message = {
            "type": "cards",
            "title": self._edition.definition.title if self._edition else Path(self._files.game).name,
            "cards": [
                kinds[kind]
                | {"diagnostics": places.get((kind.module, kind.name), [])}
                | {"path": f"{kinds[kind]['group'] or kind.module}/{kind.name}"}
                for kind in sorted(kinds, key=lambda kind: is_shipped(Path(kind.span.file.path)))
            ],
            "diagnostics": list(map(diagnostic_json, found)),
            "is_stale": is_stale,
            "left_out": max(0, len(_reserve(definition)) - MOST_IN_RESERVE),
        }
        return msgspec.json.encode(message).decode()


def _reserve(definition: Definition | None) -> list[Card]:
    return in_reserve(definition) if definition and definition.lists else []


def _with_pool(definition: Definition) -> Definition:
    """With the cards that deck lists draw on, the designer's own first."""
    if not definition.lists:
        return definition
    pool = sorted(_reserve(definition), key=lambda card: is_shipped(Path(card.span.file.path)))
    return replace(
        definition,
        cards=(*definition.cards, *pool[:MOST_IN_RESERVE]),
        bundle={**definition.bundle, "with_pool": True},
    )


def _places(definition: Definition | None, found: list[Diagnostic]) -> dict[tuple[str, str], list[int]]:
    """By module and name, the numbers of the mistakes in each card."""
    places: dict[tuple[str, str], set[int]] = {}
    for kind in [*all_kinds(definition), *_reserve(definition)] if definition else ():
        own = {number for number, each in enumerate(found) if each.span and _is_within(each.span, kind.span)}
        places.setdefault((kind.module, kind.name), set()).update(own)
    return {card: sorted(numbers) for card, numbers in places.items()}


def _is_within(span: Span, card: Span) -> bool:
    """On the card's line, or on one that is indented under it."""
    if (span.file.path, span.file.text) != (card.file.path, card.file.text) or span.line < card.line:
        return False
    lines = (span.file.line_text(number) for number in range(card.line, span.line + 1))
    depths = (len(line) - len(line.lstrip()) for line in lines if line.strip())
    first = next(depths, 0)
    return all(depth > first for depth in depths)
