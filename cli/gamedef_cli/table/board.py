"""The table as one seat sees it: every seat's zones and variables, the shared ones, and the seat's own cards."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from gamedef.runtime.view import Card, View, Zone
from gamedef_cli.table.layout import clipped, packed, padded
from gamedef_cli.table.terminal import Terminal
from gamedef_cli.table.words import Words, facts, spaced, value_text

_LISTED = 6
"""More different cards than this in a seat's zone are counted, not named."""
_COMMA = Text(", ")


class Board:
    def __init__(self, terminal: Terminal, words: Words, view: View, seats: Sequence[str]) -> None:
        self.terminal, self.words, self.view, self.seats = terminal, words, view, seats
        self.declared = {
            zone.name.value: zone for module in words.definition.modules for zone in module.zones
        }

    def is_hand(self, zone: Zone) -> bool:
        return (
            zone.seat is not None
            and zone.seat == self.view.seat
            and self.declared[zone.name].seen_by == "owner"
        )

    def contents(self, zone: Zone, listed: int) -> Text:
        cards, words, count = zone.cards, self.words, len(zone.cards)
        if not cards:
            return Text("-")
        if self.is_hand(zone) or not any(card.seen or card.back for card in cards):
            return Text("?" if count == 1 and self.declared[zone.name].seen_by == "others" else str(count))
        if count == 1:
            return words.name(cards[0], tagged=self.declared[zone.name].seen_by == "others")
        stacked = self.declared[zone.name].keeps_facing or (zone.seat is None and count > 4)
        names = words.names(cards if zone.ordered else words.sort(cards))
        if zone.ordered and (stacked or len(names) > listed) and names[1:]:
            down = sum(not card.face_up for card in cards)
            return words.name(cards[-1]) + f" (top of {count}{f', {down} face down' * bool(down)})"
        if zone.ordered and zone.seat is None and names[1:]:
            return _COMMA.join(map(words.name, cards)) + " (top)"
        if (sets := self.whole_sets(cards)) is not None:
            return sets
        return _COMMA.join(names) if len(names) <= listed else Text(f"{count} cards")

    def whole_sets(self, cards: Sequence[Card]) -> Text | None:
        """The names of the groups, if the cards are exactly those groups."""
        held = dict.fromkeys(card.group or "" for card in cards)
        size = sum(kind.copies for group in self.words.groups if group.name in held for kind in group.cards)
        return Text(", ".join(held)) if size == len(cards) and held.keys() <= self.words.sets else None

    def who(self, seat: int) -> Text:
        view = self.view
        name = " ".join([f"{'>' if seat == view.to_move else ' '}{seat}", *view.groups[seat]])
        player = "you" if seat == view.seat else self.seats[seat - 1]
        return Text.assemble((f"{name} ({player})", "bold" if seat == view.seat else ""))

    def seat_rows(self, rows_each: int) -> list[Text]:
        """A grid. What is too wide for it follows each seat's row as a list."""
        view, width, seats = self.view, self.terminal.width, range(1, self.view.game.players + 1)
        grid: dict[str, list[Text]] = {}
        for name, run in groupby((zone for zone in view.zones if zone.seat), lambda zone: zone.name):
            zones = list(run)
            if any(zone.cards for zone in zones):
                grid[name] = [self.contents(zone, _LISTED) for zone in zones]
        for name in dict.fromkeys(name for seat in seats for name in view.variables[seat]):
            values = [view.variables[seat].get(name, "?") for seat in seats]
            if any(facts({name: value}) and value != "?" for value in values):
                grid[name] = [self.words.paint(value_text(v) if facts({name: v}) else "-") for v in values]
        who = [self.who(seat) for seat in seats]
        widths = {
            name: max(len(name), *(cell.cell_len for cell in cells)) + 2 for name, cells in grid.items()
        }
        first, spilled = max(text.cell_len for text in who), []
        while widths and first + sum(widths.values()) > width:
            spilled.append(max(widths, key=lambda name: widths[name]))
            del widths[spilled[-1]]
        order = sorted(widths, key=lambda name: widths[name] > 16)

        def row(lead: Text, cells: list[Text]) -> Text:
            fitted = (padded(cell, widths[name] - 2) for name, cell in zip(order, cells, strict=True))
            return Text("  ").join([padded(lead, first), *fitted])

        rows = [row(Text(" seat", "dim"), [Text(spaced(name), "dim") for name in order])]
        for index, lead in enumerate(who):
            rows.append(row(lead, [grid[name][index] for name in order]))
            rest = [
                _labelled(name, grid[name][index])
                for name in grid
                if name in spilled and grid[name][index].plain != "-"
            ]
            if rest and rows_each:
                rows += clipped(packed(self.terminal, rest, Text("    ")), rows_each, width)
        return rows

    def shared_rows(self) -> list[Text]:
        view = self.view
        pieces = [
            _labelled(zone.name, self.contents(zone, 20))
            for zone in view.zones
            if zone.seat is None and zone.cards
        ]
        pieces += [
            Text(spaced(name)) if value is True else _labelled(name, self.words.paint(value_text(value)))
            for name, value in view.variables[None].items()
            if facts({name: value})
        ]
        pieces += [Text("counter-clockwise")] * (view.variables[None].get("clockwise") is False)
        return packed(self.terminal, pieces, Text(" ")) if pieces else []

    def hand_rows(self) -> list[Text]:
        rows, words = [], self.words
        for zone in self.view.zones:
            if not self.is_hand(zone) or not zone.cards:
                continue
            cards = words.sort(zone.cards)
            lead = Text.assemble((f"Your {spaced(zone.name)}: ", "bold"))
            if all(card.group in words.sets and not card.text for card in cards):
                rows += packed(self.terminal, self._by_set(cards), lead)
            elif short := words.by_symbol(cards):
                rows += packed(self.terminal, short, lead)
            else:
                rows += packed(self.terminal, words.names(cards, tagged=True), lead, ", ")
        return rows

    def _by_set(self, cards: list[Card]) -> list[Text]:
        def member(card: Card) -> Text:
            place = self.words.tag(card)[0].removeprefix(card.group or "").strip()
            return Text(f"{place} ".lstrip()) + self.words.name(card)

        runs = groupby(cards, lambda card: card.group)
        return [_labelled(group or "", _COMMA.join(map(member, run))) for group, run in runs]

    def text_rows(self, rows_each: int) -> list[Text]:
        """The text of the cards in hand, and of any others that may be used now."""
        held = [
            card for zone in self.view.zones if self.is_hand(zone) for card in self.words.sort(zone.cards)
        ]
        mine = {card.name for zone in self.view.zones if zone.seat == self.view.seat for card in zone.cards}
        held += [card for move in self.view.moves for card in move.cards if card.seen and card.name in mine]
        texts = {card.name: " ".join(card.text.split()) for card in held if card.text}
        return [
            row
            for name, text in texts.items()
            for row in clipped(
                self.terminal.wrap(Text("  ") + self.words.paint(f"{name}: {text}", "italic"), 4),
                rows_each,
                self.terminal.width,
            )
        ]


def _labelled(name: str, contents: Text) -> Text:
    return Text.assemble((f"{spaced(name)}: ", "dim"), contents)
