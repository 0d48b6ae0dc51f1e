"""Cards and menus in colour, following the game's `display` hints."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable

from rich.text import Text

from gamedef.runtime.game import View
from gamedef.runtime.pieces import Card
from gamedef.table.catalogue import Catalogue, figures, notes, times, value_text
from gamedef.table.menus import MOST, Menu
from gamedef_cli.terminal.layout import columns, numbered, packed
from gamedef_cli.terminal.window import Window

# Black and white are left as the terminal's own colour, since one of them is its background.
_COLORS = {name: name for name in ("red", "yellow", "green", "cyan")} | {
    "orange": "dark_orange",
    "blue": "bright_blue",
    "purple": "magenta",
    "magenta": "bright_magenta",
    "pink": "hot_pink",
    "brown": "orange4",
    "gray": "bright_black",
    "grey": "bright_black",
}


class Painter:
    BLANK = "[ ]"
    """A face-down card with nothing on its back, among others that are laid out."""

    def __init__(self, window: Window, view: View) -> None:
        self.window = window
        self.catalogue = catalogue = Catalogue(view, window.can_show)
        self._styles = {card.name: _COLORS.get(catalogue.color(card), "") for card in catalogue.cards}
        names = sorted(filter(None, self._styles), key=len, reverse=True)
        self._names = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")

    def paint(self, words: str, style: str = "") -> Text:
        """Colours the names of cards, in a designer's prose as in ours."""
        text = Text.assemble((words, style))
        for found in self._names.finditer(words) if any(self._styles.values()) else ():
            text.stylize(self._styles[found[0]], *found.span())
        return text

    def style(self, card: Card) -> str:
        return self._styles.get(card.name, "")

    def name(self, card: Card, tagged: bool = False) -> Text:
        face, facts = self.catalogue.describe(card, tagged)
        return Text.assemble((face, self.style(card)), notes(facts))

    def names(self, cards: Iterable[Card], tagged: Callable[[Card], bool] = lambda card: False) -> list[Text]:
        """With copies counted."""
        written = [self.name(card, tagged(card)) for card in cards]
        counts = Counter(text.plain for text in written)
        return [
            Text(f"{counts[words]} unknown") if words == "?" else text + times("", counts[words])
            for words, text in {text.plain: text for text in written}.items()
        ]

    def short(self, card: Card) -> Text:
        """`9S` for `9 of S`, where a symbol and one field say it all."""
        if self.name(card).plain == "[face down]":
            return Text(self.BLANK, "dim")
        rank = self._rank(card)
        return Text(rank + self.catalogue.symbol(card), self.style(card)) if rank else self.name(card)

    def by_symbol(self, cards: Iterable[Card]) -> list[Text] | None:
        """`S 2 9 king` for `2 of S, 9 of S, king of S`; nothing unless a symbol and one field say it all."""
        rows: dict[str, Text] = {}
        for card in cards:
            symbol, rank = self.catalogue.symbol(card), self._rank(card)
            if not rank:
                return None
            rows.setdefault(symbol, Text(symbol, self.style(card))).append(f" {rank}")
        return list(rows.values())

    def _rank(self, card: Card) -> str:
        """The one word that tells a card from others with its symbol, if that is all there is to show."""
        plain = (value_text(v) for v in card.fields.values() if not self.catalogue.has_symbol(v))
        rest = set(plain) & set((card.name or "").split())
        is_plain = card.face_up and not any(card.variables.values()) and not figures(card)
        return rest.pop() if len(rest) == 1 and is_plain and self.catalogue.symbol(card) else ""

    def menu(self, menu: Menu) -> list[Text]:
        if menu.is_numbered:
            return columns(self.window, numbered([self.paint(item.text) for item in menu.items]))
        texts = [item.text for item in menu.items]
        run = [item.number for item in menu.items if item.number is not None]
        if len(run) > MOST and run == list(range(run[0], run[0] + len(run))):
            texts = [f"{run[0]} to {run[-1]}", *(item.text for item in menu.items if item.number is None)]
        return packed(self.window, map(self.paint, texts), Text("  "))
