"""Finds out whether a game is played with deck lists, and brings them to its table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from gamedef.definitions.assembly.collection import Collection
from gamedef.definitions.assembly.content import ContentReader, Offer
from gamedef.definitions.assembly.decklists import ListReader
from gamedef.definitions.assembly.decks import Supply
from gamedef.definitions.assembly.list_tables import (
    cards_too_many,
    completed,
    list_family,
    named_apart,
    waiting,
    with_lists,
)
from gamedef.definitions.assembly.packs import Reason
from gamedef.definitions.model import Definition, Group, Lists, Module
from gamedef.source.diagnostics import Report, UsageError
from gamedef.source.nodes import MapNode
from gamedef.source.positions import SourceFile


def list_seats(
    reader: ContentReader,
    supplies: Sequence[Supply],
    deck: MapNode,
    game: SourceFile,
    wanted: bool,
    list_reader: type[ListReader],
) -> ListSeats | None:
    """Lists fill the `per: player` family that has `lists`, else one that no pack fills, else the first.

    In the last case the game is played with lists only when some are `wanted`.
    """
    specs, collection = reader.game.root.map("groups"), Collection(supplies, deck.texts("without"))
    own = [name for name, mould in reader.moulds.items() if mould.family.per_player]
    filled = {offer.family for supply in supplies for offer in supply.offers}
    marked = [name for name in reader.moulds if "lists" in specs.map(name)]
    for name in marked:
        if name not in own or name != marked[0]:
            message = "Deck lists fill one family, which must be `per: player`."
            span = specs.map(name).entries["lists"].key.span
            reader.report.error("bad-value", message, span, "Keep `lists` in that family alone.")
    empty = [name for name in own if name not in filled and collection.cards]
    if not (families := [name for name in marked if name in own] or empty or (own if wanted else [])):
        if wanted:
            hint = "They fill a family under `groups` that has `per: player`."
            raise UsageError(f"`{reader.game.name}` is not played with deck lists.", hint)
        return None
    return ListSeats(
        list_reader(reader, reader.moulds[families[0]], collection, game), bool(marked) or wanted
    )


class ListSeats:
    def __init__(self, lists: ListReader, expected: bool) -> None:
        self.reader, self._content, self._expected = lists, lists.content, expected
        self._family = lists.mould.family.name.value

    def ready_made(self) -> Supply:
        """The lists that come with the game, which play as a pack's groups do."""
        groups, report = [], Report()
        for reference in self._content.game.root.map("groups").map(self._family).texts("lists"):
            with report.catching():
                groups.append(self.reader.read(self._content.sources.follow(reference, "list"), report))
        # One that holds a banned card just doesn't play.
        banned = self.reader.collection.banned_at
        self._content.report.add(*(each for each in report.diagnostics if str(each.span) not in banned))
        offers = [Offer(self._family, group, ()) for group in named_apart(list(filter(None, groups)))]
        return Supply(self._content.game.name, Reason.GAME, offers, {})

    def table(
        self, definition: Definition, library: Sequence[Module], given: Sequence[Group], may_wait: bool
    ) -> Definition:
        blank, cards = self.reader.blank(), tuple(self.reader.collection.cards)
        table = replace(
            definition, lists=Lists(self._family, blank, cards, tuple(library), definition.players)
        )
        if given:
            table = with_lists(table, given)
            is_short = len(given) < table.min_players and len(list_family(table).pool) < table.players
            return completed(waiting(table) if may_wait and is_short else table)
        if not list_family(table).pool:
            return completed(waiting(table)) if may_wait else table
        # A deck file that builds its own groups plays as it always has, if it fits.
        return completed(table) if self._expected or cards_too_many(table, table.min_players) else definition
