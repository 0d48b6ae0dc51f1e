"""A game as its files stood at one moment, with its cards' faces. Tables that play the same rules share one."""

from __future__ import annotations

import asyncio
import gzip
import hashlib
import json
import logging
import os
import secrets
import threading
from functools import cached_property
from weakref import WeakValueDictionary

import msgspec

from gamedef.definitions.model import Card, Definition, Group, all_groups, all_kinds
from gamedef.pipeline import build
from gamedef.printing.faces import rules_text
from gamedef.printing.markup import Run, marked_up, spoken
from gamedef.printing.printout import card_svgs
from gamedef.runtime.game import Backend, Game
from gamedef.server.requests import Json
from gamedef.server.threads import in_thread
from gamedef.source.diagnostics import GameError, Report, UsageError
from gamedef.table.catalogue import as_card, hint_for
from gamedef.table.manual import rules_of
from gamedef.table.picking import about, picked_family


class Edition:
    def __init__(self, definition: Definition, backend: Backend) -> None:
        self.definition, self._backend = definition, backend
        self.key = secrets.token_urlsafe(9)
        """In the address of each face, which therefore never changes and can't be guessed."""
        self.drawing = Report()
        """What `print` would say of the cards, once `faces` has drawn them."""
        self._faces: asyncio.Future[dict[str, bytes]] | None = None
        self._game: Game | None = None
        self._building = threading.Lock()

    @property
    def game(self) -> Game:
        with self._building:
            self._game = self._game or build(self.definition, self._backend)
            return self._game

    @cached_property
    def kinds(self) -> dict[Card, Json]:
        """Every kind of card that could play, so that neither the list nor a picture tells what does."""
        groups: dict[Card, Group] = {c: group for group in all_groups(self.definition) for c in group.cards}
        display, kinds = self.definition.display, {}
        for number, kind in enumerate(all_kinds(self.definition)):
            card = as_card(kind, groups.get(kind))
            kinds[kind] = {
                **{name: getattr(card, name) for name in ("name", "group", "fields")},
                "text": _in_plain_words(card.text, kind),
                "copies": kind.copies,
                "is_die": bool(kind.faces),
                "color": hint_for(display.colors, card),
                "symbol": hint_for(display.symbols, card),
                "front": f"/faces/{self.key}/{number}.svg",
                "back": f"/faces/{self.key}/{number}-back.svg",
            }
        return kinds

    @cached_property
    def about(self) -> str:
        """The message with all that is the same for everyone, all game long."""
        definition, modules, family = self.definition, self.definition.modules, picked_family(self.definition)
        pickable = family and [{"name": group.name, "text": about(group)} for group in family.pool]
        message = {
            "type": "about",
            "title": definition.title,
            "rules": rules_of(definition)[2:],
            "actions": [
                {"name": a.name.value, "help": a.help, "tap": a.tap and a.tap.value}
                for module in modules
                for a in module.actions
            ],
            "zones": {
                zone.name.value: {
                    "help": zone.help,
                    "seen_by": zone.seen_by,
                    "keeps_facing": zone.keeps_facing,
                }
                for module in modules
                for zone in module.zones
            },
            "variables": {v.field.name.value: v.field.help for module in modules for v in module.variables},
            "display": definition.display,
            "groups": [
                {"name": group.name, "family": each.name.value, "text": about(group, or_cards=False)}
                for each in definition.families
                for group in each.pool
            ],
            "pickable": family and {"each": family.each.value, "groups": pickable},
            "kinds": list(self.kinds.values()),
            "backs": {kind.back: self.kinds[kind]["back"] for kind in reversed(self.kinds)},
        }
        return msgspec.json.encode(message).decode()

    async def faces(self) -> dict[str, bytes]:
        """As gzipped SVG. All are drawn at once, so the time that one takes says nothing of who else has seen it."""
        self._faces = self._faces or in_thread(self._drawn)
        return await asyncio.shield(self._faces)

    def _drawn(self) -> dict[str, bytes]:
        try:
            sides = card_svgs(self.definition, self.drawing)
        except (GameError, UsageError) as error:
            logging.getLogger(__name__).warning(
                "The cards are shown plain, since they can't be drawn. %s", error
            )
            return {}
        packed = {
            svg: gzip.compress(svg.encode(), 6) for svg in {svg for pair in sides.values() for svg in pair}
        }
        return {
            f"{number}{ending}": packed[svg]
            for number, kind in enumerate(self.kinds)
            for ending, svg in zip(("", "-back"), sides.get(kind, ()), strict=False)
        }


class Editions:
    """Each is forgotten once no table or page uses it."""

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self._by_content: WeakValueDictionary[str, Edition] = WeakValueDictionary()
        self.by_key: WeakValueDictionary[str, Edition] = WeakValueDictionary()
        self._adding = threading.Lock()

    def of(self, definition: Definition) -> Edition:
        content = json.dumps([definition.bundle, stamps(pictures_of(definition))], sort_keys=True)
        digest = hashlib.sha256(content.encode()).hexdigest()
        with self._adding:
            edition = self._by_content.setdefault(digest, Edition(definition, self.backend))
            self.by_key[edition.key] = edition
        return edition


def _in_plain_words(text: str, kind: Card) -> str:
    """All that its face says, without the marks of style, and with an icon's name for `:coin:`."""
    face = rules_text(text, kind.abilities)
    return spoken(marked_up(face, lambda name, has_colons: Run(name) if has_colons else None))


def pictures_of(definition: Definition) -> list[str]:
    """The art, icons and fonts, which a bundle leaves out."""
    layouts = [*definition.layouts.values(), *(group.layout for group in all_groups(definition))]
    assets = [
        a
        for each in layouts
        for a in (*each.get("icons", {}).values(), each.get("font"), each.get("title_font"))
    ]
    paths = [path for kind in all_kinds(definition) for path in (kind.art, kind.back_art)]
    return sorted(set(filter(None, [*paths, *(asset.path for asset in assets if asset)])))


def stamps(paths: list[str]) -> list[tuple[str, int, int]]:
    """What changes when one of these files is saved."""
    found = []
    for path in paths:
        try:
            status = os.stat(path)
        except OSError:
            continue
        found.append((path, status.st_mtime_ns, status.st_size))
    return found
