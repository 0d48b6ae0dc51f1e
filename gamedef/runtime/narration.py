"""A seat's events in words."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Literal, assert_never

from gamedef.runtime import seat_events as e
from gamedef.runtime.pieces import OUT_OF_PLAY, ZoneId, spaced, text_of, unknown_cards
from gamedef.runtime.pieces import listing as listing

SECRET = "a secret choice"


@dataclass(frozen=True)
class Line:
    kind: Literal["turn", "move", "say", "cards", "detail", "change", "moment"]
    """`cards` tells where cards went. `detail` does too, where a player would hardly need telling."""
    text: str
    seat: int | None = None
    """Whose turn or move it is."""
    reveals: bool = False
    """Whether it names cards that are drawn or shown, which the game's own words may leave out."""


def narrate(event: e.SeatEvent, you: int | None = None) -> Line:
    """The seat `you` is spoken to, as in "your hand"."""
    match event:
        case e.NewTurn(seat=seat):
            return Line("turn", f"Seat {seat}'s turn", seat)
        case e.MoveMade(seat=seat, phrase=phrase):
            return Line("move", SECRET if phrase is None else text_of(phrase), seat)
        case e.Remark(phrase=phrase):
            return Line("say", _sentence(text_of(phrase)))
        case e.NumberChanged(seat=seat, card=card, before=before, after=after):
            whose = (
                f"{card.name}'s "
                if card
                else ""
                if not seat
                else "your "
                if seat == you
                else f"seat {seat}'s "
            )
            text = f"{whose}{spaced(event.name)} {after - before:+} (now {after})"
            return Line("change", text if card else _sentence(text))
        case e.Moment(cards=parts):
            places = "; ".join(f"{_cards(cards)} in {_zone(cards.zone, you)}" for cards in parts)
            return Line("moment", f"On view: {places}")
        case e.ZoneShuffled(zone=zone):
            return Line("detail", f"Shuffled: {_zone(zone, you)}")
        case e.CardsMoved():
            text = _drawn(event, you) if event.is_draw else _moved(event, you)
            reveals = event.is_draw and bool(event.cards.known)
            return Line("detail" if event.is_routine else "cards", text, reveals=reveals)
        case e.CardsFlipped(cards=parts, face_down=down):
            places = ", ".join(f"{_cards(cards)} in {_zone(cards.zone, you)}" for cards in parts)
            return Line("cards", f"Turned face {'down' if down else 'up'}: {places}")
        case e.CardsShown(cards=cards, seats=seats):
            audience = "everyone" if seats is None else listing([f"seat {seat}" for seat in seats])
            return Line(
                "cards", f"Shown to {audience} from {_zone(cards.zone, you)}: {_cards(cards)}", None, True
            )
    assert_never(event)


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _zone(zone: ZoneId | None, you: int | None) -> str:
    return f"your {spaced(zone.name)}" if zone and you and zone.seat == you else str(zone)


def _cards(cards: e.Cards) -> str:
    known = Counter(card.name for card in cards.known if len(cards.known) <= e.MANY_CARDS)
    counted = [f"{copies} x {name}" if copies > 1 else str(name) for name, copies in known.items()]
    return listing(counted + unknown_cards(cards.count - known.total()))


def _drawn(event: e.CardsMoved, you: int | None) -> str:
    seat, source, cards = event.to.seat, event.cards.zone, _cards(event.cards)
    assert source
    if seat == you and source.seat in (None, you):
        return f"You draw {cards}"
    origin = f"their {spaced(source.name)}" if source.seat == seat else _zone(source, you)
    return f"Seat {seat} draws {cards} from {origin}"


def _moved(event: e.CardsMoved, you: int | None) -> str:
    cards = event.cards
    place = str(OUT_OF_PLAY) if event.to == OUT_OF_PLAY else f"to {_zone(event.to, you)}"
    if cards.zone is None:
        return f"{_cards(cards)} go {place}"
    origin = "" if cards.zone == OUT_OF_PLAY else f" from {_zone(cards.zone, you)}"
    if you and cards.zone == event.to:
        origin, place = "", f"to another place in {_zone(event.to, you)}"
    facing = ", face down" if event.face_down else ""
    text = f"{_cards(cards)} {'go' if cards.count > 1 else 'goes'}{origin} {place}{facing}"
    return text if cards.known else _sentence(text)
