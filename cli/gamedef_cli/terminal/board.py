"""The table as one seat sees it: every seat's zones and variables, the shared ones, and the seat's own cards."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import Literal

from rich.text import Text

from gamedef.runtime.game import View
from gamedef.runtime.pieces import Card, Value, Zone, ZoneId, spaced
from gamedef.table.catalogue import facts, in_a_line, value_text
from gamedef.table.clues import Clues
from gamedef.table.figures import listed_variables
from gamedef.table.news import recent_events
from gamedef_cli.terminal import spreads
from gamedef_cli.terminal.layout import clipped, packed, padded
from gamedef_cli.terminal.paint import Painter

Extent = Literal["full", "counts", "grid"]
"""How much is said of the zones that the grid has no room for."""

_LISTED = 6
"""More different cards than this in a seat's zone are counted, not named."""
_TABLEAU = 9
"""Unless the game says how it is `shown`, a zone that keeps its cards' facing is laid out up to this size."""
_SHORT_CLUE = 24
_COMMA = Text(", ")


class Board:
    def __init__(self, painter: Painter, view: View, seats: Sequence[str]) -> None:
        self.painter, self.view, self.seats = painter, view, seats
        self.window, self.catalogue = painter.window, painter.catalogue
        self.declared = {zone.name: zone for zone in view.game.manifest.zones}
        own = (zone for zone in view.zones if zone.seat and zone.seat == view.seat and zone.cards)
        self.hands = [zone for zone in own if self.declared[zone.name].seen_by == "owner"]
        self.blind = [zone for zone in view.zones if zone.seat == view.seat and self._is_held_out(zone)]
        self.clues, self.variables = Clues(view.game.manifest, view.zones, view.groups[None]), _by_seat(view)
        self.recent_events = recent_events(view)
        self.seat_rows, self.shared_rows = cache(self._grid), cache(self._shared)

    def _is_held_out(self, zone: Zone) -> bool:
        """Whether it is a hand that only the others see. Moves and hints number such cards from the top."""
        return self.declared[zone.name].seen_by == "others" and zone.ordered and len(zone.cards) > 1

    def contents(self, zone: Zone, listed: int) -> Text:
        """Cards are named if there are no more than `listed` different ones, and otherwise counted."""
        cards, painter, count = zone.cards, self.painter, len(zone.cards)
        is_for_others = self.declared[zone.name].seen_by == "others"
        if not cards:
            return Text("-")
        if zone in self.hands or not any(card.seen or card.back for card in cards):
            if count == 1 and is_for_others:
                return Text(f"? ({cards[0].name or f'one of {len(cards[0].could_be)}'})")
            clue = self.clues.of_zone(zone) if zone.seat and listed and zone not in self.blind else ""
            return Text(f"{count} ({clue})" if 0 < len(clue) <= _SHORT_CLUE else str(count))
        if count == 1 and (listed or zone.ordered):
            return painter.name(cards[0], tagged=is_for_others)
        if self._is_held_out(zone):
            # Its holder relies on the others to see it, so without room only the notes go.
            held = cards if listed else [replace(card, variables={}, shown={}) for card in cards]
            return Text("  ").join(_place(n, painter.short(c)) for n, c in enumerate(reversed(held), 1))
        keeps_facing = self.declared[zone.name].keeps_facing
        is_small = count <= _TABLEAU or bool(zone.member)
        is_tableau = zone.shown in ("spread", "rows") or (not zone.shown and keeps_facing and is_small)
        if listed and zone.ordered and is_tableau:
            return _COMMA.join(spreads.in_order(painter, cards))
        stacked = (
            zone.shown == "pile" or zone.layout == "heap" or keeps_facing or (zone.seat is None and count > 4)
        )
        listed = count if listed and zone.shown == "spread" else listed
        cards = cards if zone.ordered else tuple(self.catalogue.sort(cards, zone.sort))
        names = painter.names(cards)
        if zone.ordered and (stacked or (len(names) > listed and names[1:])):
            down = f", {n} down" if (n := sum(not card.face_up for card in cards)) else ""
            return painter.name(cards[-1]) + f" (top of {count}{down})"
        if zone.ordered and zone.seat is None and names[1:]:
            return _COMMA.join(map(painter.name, cards)) + " (last)"
        if listed and (sets := self.catalogue.whole_sets(cards)):
            return Text(", ".join(sets))
        if len(names) > listed:
            return Text(f"{count} cards" if listed else str(count))
        short = None if zone.ordered else painter.by_symbol(cards)
        return Text(" ").join(short) if short else _COMMA.join(names)

    def family(self, zones: Sequence[Zone]) -> list[Text]:
        """A piece for each member that has cards, or is a pile. `red 2, red 5` in the red one is written `red 2 5`."""
        pieces = []
        for zone in (zone for zone in zones if zone.cards or zone.shown == "pile"):
            contents, member = self.contents(zone, _LISTED * 3), spaced(zone.member)
            names = [card.name or "" for card in zone.cards]
            if (
                member.isdecimal()
                or not names
                or not all(
                    card.seen and member in name.split() for card, name in zip(zone.cards, names, strict=True)
                )
            ):
                contents = _labelled(spaced(zone.name) if member.isdecimal() else member, contents)
            elif contents.plain == ", ".join(names) and all(name.startswith(f"{member} ") for name in names):
                rest = (name.removeprefix(member) for name in names)
                contents = Text(member + "".join(rest), self.painter.style(zone.cards[0]))
            pieces.append(contents)
        return pieces

    def _family_rows(self, zones: Sequence[Zone], margin: str) -> list[Text]:
        lead = "" if zones[0].member.isdecimal() else f"{spaced(zones[0].family)}: "
        pieces = self.family(zones)
        return packed(self.window, pieces, Text(margin + lead, "dim")) if pieces else []

    def who(self, seat: int, brief: bool) -> Text:
        view = self.view
        # That a seat is asked out of turn may be a secret: it may hold a card that can react.
        moving = view.to_move if view.seat in (None, view.to_move) else view.turn
        name = " ".join([f"{'>' if seat == moving else ' '}{seat}", *view.groups[seat]])
        player = "you" if seat == view.seat else self.seats[seat - 1]
        name += "" if brief and seat != view.seat else f" ({player})"
        return Text.assemble((name, "bold" if seat == view.seat else ""))

    def _grid(self, own: Extent, others: Extent) -> list[Text]:
        """A row for each seat. What is too wide for the grid follows it."""
        view, width, seats = self.view, self.window.width, range(1, self.view.game.players + 1)
        grid: dict[str, list[Text]] = {}
        counts: dict[str, list[Text]] = {}
        if any(view.sides):
            grid["side"] = [Text(spaced(side or "?")) for side in view.sides]
        owned = [zone for zone in view.zones if zone.seat]
        grids = [zone for zone in owned if _is_grid(zone) and others == "full"]
        plain = (zone for zone in owned if not zone.member and not (_is_grid(zone) and grids))
        for name, run in groupby(plain, lambda zone: zone.name):
            zones = list(run)
            if any(zone.cards for zone in zones):
                is_opened = view.seat is None and self.declared[name].seen_by == "owner"
                grid[name] = [
                    self.contents(zone, len(zone.cards) if is_opened else _LISTED) for zone in zones
                ]
                counts[name] = [self.contents(zone, 0) for zone in zones]
        for name in dict.fromkeys(name for seat in seats for name in self.variables[seat]):
            values = [self.variables[seat].get(name, "?") for seat in seats]
            if name in view.shown[view.seat or 1] or any(_is_set(name, v) and v != "?" for v in values):
                grid[name] = [self.painter.paint(value_text(v) if facts({name: v}) else "-") for v in values]
        widths = {
            name: max(len(name), *(cell.cell_len for cell in cells)) + 2 for name, cells in grid.items()
        }
        who = [self.who(seat, brief=False) for seat in seats]
        if max(text.cell_len for text in who) + sum(widths.values()) > width:
            who = [self.who(seat, brief=True) for seat in seats]
        first, spilled = max(9, *(text.cell_len for text in who)), []
        while widths and first + sum(widths.values()) > width:
            # The column that frees most room for the fewest rows that it takes.
            used = {name: sum(cell.plain != "-" for cell in grid[name]) or 1 for name in widths}
            spilled.append(max(widths, key=lambda name: widths[name] ** 2 / used[name]))
            del widths[spilled[-1]]
        order = sorted(widths, key=lambda name: widths[name] > 16)

        def row(lead: Text, cells: list[Text]) -> Text:
            fitted = (padded(cell, widths[name] - 2) for name, cell in zip(order, cells, strict=True))
            return Text("  ").join([padded(lead, first), *fitted])

        titles = [Text(spaced(name), "dim") for name in order]
        rows = [row(Text(" seat", "dim"), titles)]
        for index, lead in enumerate(who):
            rows.append(row(lead, [grid[name][index] for name in order]))
            extent = own if index + 1 == view.seat else others
            cells = grid if extent == "full" else grid | counts
            rest = [
                _labelled(n, cells[n][index]) for n in grid if n in spilled and grid[n][index].plain != "-"
            ]
            families = _families([z for z in owned if z.seat == index + 1 and z not in self.hands])
            below = [line for zones in families for line in self._family_rows(zones, "    ")]
            if (rest or below) and extent == "grid":
                rows[0] = row(Text(" seat [more: look]" if first > 17 else " seat ...", "dim"), titles)
            else:
                rows += (packed(self.window, rest, Text("    ")) if rest else []) + below
        is_bare = len(rows) == 2 and not order and not view.groups[1]
        return ([] if is_bare else rows) + self._grids(grids)

    def _grids(self, zones: Sequence[Zone]) -> list[Text]:
        def title(zone: Zone) -> Text:
            is_own = zone.seat and zone.seat == self.view.seat
            return Text(f"your {spaced(zone.name)}" if is_own else str(ZoneId(zone.name, zone.seat)), "dim")

        blocks = [[title(z), *spreads.grid(self.painter, z, z.row_length or 1)] for z in zones if z.cards]
        return spreads.side_by_side(blocks, self.window.width)

    def _shared(self, has_room: bool) -> list[Text]:
        """Without room, columns and grids become rows."""
        view = self.view
        zones = [zone for zone in view.zones if zone.seat is None]
        grids = [zone for zone in zones if _is_grid(zone) and has_room]
        pieces = [
            _labelled(zone.name, self.contents(zone, 20))
            for zone in zones
            if zone.cards and not zone.member and zone not in grids
        ]
        pieces += [
            Text(spaced(name)) if value is True else _labelled(name, self.painter.paint(value_text(value)))
            for name, value in self.variables[None].items()
            if _is_set(name, value) or name in view.shown[None]
        ]
        if view.variables[None].get("clockwise") is False:
            pieces.append(Text("counter-clockwise"))
        rows = packed(self.window, pieces, Text(" ")) if pieces else []
        for family in _families(zones):
            first = family[0]
            is_tableau = first.shown == "spread" or (
                not first.shown and self.declared[first.name].keeps_facing
            )
            in_columns = is_tableau and first.ordered and first.seen and any(zone.cards for zone in family)
            columns = spreads.columns(self.painter, family) if in_columns and has_room else None
            rows += columns or self._family_rows(family, " ")
        return rows + self._grids(grids)

    def hand_rows(self, text_rows: int, offered: bool, brief: bool) -> list[Text]:
        """With up to `text_rows` rows for the text of each card held and, if `offered`, each that a move could use."""
        rows, painter = [], self.painter
        for zone in self.hands:
            cards = self.catalogue.sort(zone.cards, zone.sort)
            lead = Text.assemble((f"Your {spaced(zone.name)}: ", "bold"))
            if all(card.group in self.catalogue.sets and not card.text for card in cards):
                rows += packed(self.window, self._by_set(cards, brief), lead)
            elif short := painter.by_symbol(cards):
                rows += packed(self.window, short, lead)
            else:
                names = painter.names(cards, tagged=lambda card: not (card.text and text_rows))
                rows += packed(self.window, names, lead, ", ")
        for zone in self.blind:
            known = [card.name or self.clues.of_card(card) or "?" for card in reversed(zone.cards)]
            lead = Text.assemble((f"Your {spaced(zone.name)}: ", "bold"))
            rows += packed(self.window, (_place(n, painter.paint(k)) for n, k in enumerate(known, 1)), lead)
        return rows + (self._texts(text_rows, offered) if text_rows else [])

    def _by_set(self, cards: list[Card], brief: bool) -> list[Text]:
        """If `brief`, a card goes by its place in its group alone."""

        def member(card: Card) -> Text:
            place = " ".join(self.catalogue.place_in_group(card))
            return Text(place) if brief and place else Text(f"{place} ".lstrip()) + self.painter.name(card)

        runs = groupby(cards, lambda card: card.group)
        return [_labelled(group or "", _COMMA.join(map(member, run))) for group, run in runs]

    def _texts(self, rows_each: int, offered: bool) -> list[Text]:
        cards = [card for zone in self.hands for card in self.catalogue.sort(zone.cards, zone.sort)]
        cards += [card for move in self.view.moves for card in move.cards if card.seen and offered]
        texts: dict[str, dict[str | None, str]] = {}
        for card in (card for card in cards if card.text):
            texts.setdefault(card.text, {})[card.name] = self.painter.name(card, tagged=True).plain
        told = (f"{', '.join(names.values())}: {in_a_line(text)}" for text, names in texts.items())
        lines = (Text("  ") + self.painter.paint(text) for text in told)
        width = self.window.width
        return [row for line in lines for row in clipped(self.window.wrap(line, 4), rows_each, width)]


def _by_seat(view: View) -> dict[int | None, dict[str, Value]]:
    """The figures and the variables, with each side's given to its seats where all the sides are known."""
    found = {
        seat: {**view.shown[seat], **listed_variables(view.game.manifest, variables, view.shown[seat])}
        for seat, variables in view.variables.items()
    }
    listed = set(found[None])
    for seat, side in enumerate(view.sides if all(view.sides) else (), 1):
        for name, value in view.variables[None].items():
            if name.startswith(f"{side} ") and name in listed:
                found[seat][name.partition(" ")[2]] = value
                found[None].pop(name, None)
    return found


def _is_grid(zone: Zone) -> bool:
    return zone.shown == "rows" and zone.seen and zone.ordered and not zone.member


def _families(zones: Sequence[Zone]) -> list[list[Zone]]:
    return [list(run) for _, run in groupby((z for z in zones if z.member), lambda zone: zone.family)]


def _is_set(name: str, value: Value) -> bool:
    """The members of a family, whose names have a space, may be many: those at 0 are left out."""
    return bool(facts({name: value})) and not (value == 0 and " " in name)


def _place(number: int, card: Text) -> Text:
    return Text.assemble((f"#{number} ", "dim"), card)


def _labelled(name: str, contents: Text) -> Text:
    return Text.assemble((f"{spaced(name)}: ", "dim"), contents)
