"""The games that the host may choose from. Only the command line names files; a browser names what is here."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from textwrap import shorten
from typing import Any

from msgspec import Struct, structs

from gamedef.bots.plans import bot_names
from gamedef.definitions.files.game_index import Extra, Listing, extras_beside, shipped_listings
from gamedef.definitions.files.headers import file_kind
from gamedef.definitions.loading import load_definition
from gamedef.definitions.model import Definition
from gamedef.pipeline import build
from gamedef.runtime.content import accepted_lists
from gamedef.runtime.game import Game
from gamedef.server.requests import Json, Refused, Setup
from gamedef.source.diagnostics import GameError, UsageError
from gamedef.table.manual import rules_of

_MOST_REMEDIES = 8


class Files(Struct, frozen=True):
    """What a table's games are loaded from, afresh for each game."""

    game: str
    packs: tuple[str, ...] = ()
    deck: str | None = None
    decklists: tuple[str, ...] = ()
    players: int | None = None
    options: dict[str, str | int | bool] = {}

    def load(self, may_wait: bool = False) -> Definition:
        return load_definition(
            self.game,
            packs=self.packs,
            deck=self.deck,
            players=self.players,
            options=self.options,
            decklists=self.decklists,
            judge=accepted_lists,
            may_wait=may_wait,
        )


class GameMenu:
    def __init__(self, own: Files | None = None) -> None:
        """`own` is what the command line names."""
        self._own = own
        self._definition: Definition | None = None
        for files in (own, Files(own.game)) if own else ():
            with suppress(GameError, UsageError):
                self._definition = self._definition or files.load(may_wait=True)

    def games(self) -> list[Json]:
        own = list(filter(None, [self._own_listing()]))
        others = [each for each in self._shipped.values() if not own or each.name != own[0].name]
        return [
            {
                "name": each.name,
                "title": each.title,
                "description": shorten(re.split(r"(?<=[.!?])\s", each.rules)[0], 200, placeholder="..."),
                "players": each.players,
                "packs": [{"name": pack.name, "title": pack.title} for pack in _optional(each)],
                "decks": [{"name": deck.name, "title": deck.title} for deck in each.decks],
                "is_own": each in own,
            }
            for each in (*own, *others)
        ]

    def default(self) -> Setup | None:
        own, listing = self._own, self._own_listing()
        if not own or not listing:
            return None
        packs = tuple(pack.name for pack in listing.packs if pack.path in own.packs)
        deck = next((deck.name for deck in listing.decks if deck.path == own.deck), None)
        return Setup(listing.name, packs, deck, own.players, own.options)

    def files(self, setup: Setup) -> Files:
        listing, own = self._listing(setup.game), self._own_listing()
        decklists = self._own.decklists if self._own and listing == own else ()
        packs = tuple(_path(listing.packs, name, "pack") for name in setup.packs)
        deck = None if setup.deck is None else _path(listing.decks, setup.deck, "deck")
        return Files(listing.path, packs, deck, decklists, setup.players, setup.options)

    def remedies(self, setup: Setup) -> list[Setup]:
        """For a table that its cards don't fit: the same with one more pack, or else all, or with another deck."""
        listing = self._listing(setup.game)
        unused = [pack.name for pack in _optional(listing) if pack.name not in setup.packs]

        def sound(changes: Sequence[dict[str, Any]]) -> list[Setup]:
            found = []
            for each in (structs.replace(setup, **change) for change in changes[:_MOST_REMEDIES]):
                with suppress(GameError, UsageError):
                    build(self.files(each).load(may_wait=True), "interpreter")
                    found.append(each)
            return found

        packs = sound([{"packs": (*setup.packs, name)} for name in unused])
        decks = sound([{"deck": deck.name} for deck in listing.decks])
        return (packs or sound([{"packs": (*setup.packs, *unused)}])) + decks

    def _listing(self, game: str) -> Listing:
        if (own := self._own_listing()) and game == own.name:
            return own
        if game not in self._shipped:
            raise Refused("bad-game", f"There is no game called `{game}` here.")
        return self._shipped[game]

    def _own_listing(self) -> Listing | None:
        """With the packs and decks that the command line names, and those that lie beside the game today."""
        own, definition = self._own, self._definition
        if not own:
            return None
        if not definition:
            name, players = Path(own.game).stem, {"min": own.players or 1, "max": own.players or 1}
            packs, decks = _with_named((), own.packs), _with_named((), [own.deck] if own.deck else [])
            return Listing(name, name, players, own.game, packs, decks, "")
        if not Path(own.game).is_file() and (shipped := self._shipped.get(definition.name)):
            packs, decks = shipped.packs, shipped.decks
        else:
            path = Path(definition.span.file.path)
            packs, decks = (extras_beside(path, definition.name, kind) for kind in ("pack", "deck"))
            decks = () if file_kind(own.game) == "deck" else decks
        players = {"min": definition.min_players, "max": definition.max_players}
        packs, decks = _with_named(packs, own.packs), _with_named(decks, [own.deck] if own.deck else [])
        return Listing(definition.name, definition.title, players, own.game, packs, decks, definition.rules)

    @cached_property
    def _shipped(self) -> dict[str, Listing]:
        return {listing.name: listing for listing in shipped_listings()}


def form_of(game: Game) -> Json:
    """What the host may set."""
    definition = game.definition
    options = [(option.field, option.value) for module in definition.modules for option in module.options]
    return {
        "title": game.title,
        "rules": rules_of(definition)[2:],
        "players": {"min": definition.min_players, "max": definition.max_players, "default": game.players},
        "options": [
            {"name": field.name.value, "type": field.type.value, "value": value, "values": field.one_of}
            | {"min": field.min, "max": field.max, "help": field.help}
            for field, value in options
        ],
        "bots": bot_names(game),
    }


def _with_named(found: Sequence[Extra], named: Sequence[str]) -> tuple[Extra, ...]:
    extras = {extra.name: extra for extra in found}
    for written in named:
        same = (e for e in found if written == e.name or Path(written).resolve() == Path(e.path))
        name = written if Path(written).stem in extras else Path(written).stem
        extra = replace(next(same, Extra(name, name, "")), path=written)
        extras[extra.name] = extra
    return tuple(extras.values())


def _optional(listing: Listing) -> Sequence[Extra]:
    """Without the packs that always play."""
    if listing.packs:
        with suppress(GameError, UsageError):
            always = {module.name for module in load_definition(listing.path, may_wait=True).modules}
            return [pack for pack in listing.packs if pack.name not in always]
    return listing.packs


def _path(extras: Sequence[Extra], name: str, kind: str) -> str:
    for extra in extras:
        if extra.name == name:
            return extra.path
    raise Refused("bad-game", f"This game has no {kind} called `{name}`.")
