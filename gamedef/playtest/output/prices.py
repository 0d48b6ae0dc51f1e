"""The table of the cards' strengths and prices."""

from __future__ import annotations

from gamedef.playtest.analysis import wording as w
from gamedef.playtest.results import CardUse, Measures


def appraised(m: Measures) -> list[CardUse]:
    """Those that are out of line come first, and then the strongest."""
    cards = [card for card in m.cards if card.strength]
    order = {"strong": 0, "weak": 1}
    return sorted(
        cards, key=lambda c: (order.get(c.standing or "", 2), -c.strength.value if c.strength else 0)
    )


def price_columns(m: Measures) -> tuple[str, ...]:
    likes = ("Plays like",) if any(card.plays_like is not None for card in m.cards) else ()
    return ("", *(("Price", *likes) if m.pricing and m.pricing.fields else ()), "Strength")


def price_cells(card: CardUse, columns: tuple[str, ...]) -> tuple[str, ...]:
    cells = {
        "": w.card_name(card),
        "Price": "-" if card.price is None else str(card.price),
        "Plays like": "-" if card.plays_like is None else str(round(card.plays_like)),
        "Strength": w.points_text(card.strength, "+") if card.strength else "-",
    }
    return tuple(cells[column] for column in columns)
