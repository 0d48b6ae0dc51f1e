"""The table of the cards' strengths and prices."""

from __future__ import annotations

from collections.abc import Sequence

from gamedef.playtest.analysis import wording as w
from gamedef.playtest.results import CardUse, Measures

LIKE, STRENGTH = "Plays like", "Wins lost without it"
UNTOLD = "can't tell"
NEAR = "near enough"
MOST_NAMED = 12
_WHY_UNTOLD = (
    "A card is judged by giving it to players early in a game. "
    "That can't tell for one that is better later or at the right moment, or has few like it."
)


def appraised(m: Measures) -> list[CardUse]:
    """Those that are out of line come first; then those furthest from their price, or else the strongest."""

    def place(card: CardUse) -> tuple[int, float, float]:
        off = -1 if card.plays_like is None else abs(card.plays_like - (card.price or 0))
        strength = card.strength.value if card.strength else 0
        return {"strong": 0, "weak": 1}.get(card.standing or "", 2), -off, -strength

    return sorted((card for card in m.cards if card.strength), key=place)


def price_flag(m: Measures, card: CardUse) -> str:
    """One that plays like another price, but is in line, must not be taken for a fault."""
    is_off = card.plays_like is not None and round(card.plays_like) != (card.price or 0)
    return card.standing or NEAR * bool(is_off and m.pricing and not m.pricing.games_wanted)


def price_columns(m: Measures, is_brief: bool) -> tuple[str, ...]:
    """Where cards play like prices, a brief table has those alone: strengths don't compare one card with another."""
    price = ("Price",) if m.pricing and m.pricing.fields else ()
    like = (LIKE,) if price and any(card.plays_like is not None for card in m.cards) else ()
    return ("", *price, *like, *(() if like and is_brief else ("Copies", STRENGTH)))


def price_cells(card: CardUse, columns: tuple[str, ...]) -> tuple[str, ...]:
    cells = {
        "": w.card_name(card),
        "Price": "none" if card.price is None else str(card.price),
        LIKE: UNTOLD if card.plays_like is None else str(round(card.plays_like)),
        "Copies": str(card.copies),
        STRENGTH: w.points_text(card.strength) if card.strength else UNTOLD,
    }
    return tuple(cells[column] for column in columns)


def about_prices(verb: str, columns: tuple[str, ...], cards: Sequence[CardUse]) -> str:
    told = []
    if LIKE in columns:
        told.append("A card plays like the price of those that are as good to have.")
        if any(card.plays_like is None for card in cards):
            told.append(_WHY_UNTOLD)
    elif "Price" in columns:
        told.append("These games don't show that dearer cards are better, so none plays like a price.")
    if STRENGTH in columns:
        told.append(
            f"Wins lost are those in 100 games, by a player who can't {verb} the card. "
            "They grow with its copies, so they don't say that it is too strong."
        )
    return " ".join(told)


def the_rest(m: Measures, left_out: Sequence[CardUse], whole: str) -> str:
    """Of the cards that a brief table leaves out. `whole` is where they are."""
    odd = sum(card.standing in ("strong", "weak") for card in left_out)
    wanted = m.pricing and m.pricing.games_wanted
    untold = [w.card_name(card) for card in left_out if not card.per_copy]
    unsure = len(left_out) - odd if wanted else len(untold)
    counts = {"out of line": odd, "in line": len(left_out) - odd - unsure, "not judged": unsure}
    told = [f"{count:,} {'is' if count == 1 else 'are'} {how}" for how, count in counts.items() if count]
    the = "the" if len(left_out) == len(appraised(m)) else "the other"
    how = f"Of {the} {len(left_out):,}, {w.joined(told)}" if told[1:] else f"{the.capitalize()} {told[0]}"
    if wanted:
        return f"{how}, which takes about --games {wanted}; {whole} lists them all."
    why = f" Not judged: {w.joined(untold, MOST_NAMED)}. {_WHY_UNTOLD}" * bool(untold)
    return f"{how}; {whole} lists them all.{why}"
