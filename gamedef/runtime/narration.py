"""Events in words, as one player may hear them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Literal

from gamedef.language.types import CARD
from gamedef.runtime.events import Chose, Event, Flipped, Moved, Revealed, Said, Shuffled, Told, TurnBegan
from gamedef.runtime.table import Table


@dataclass(frozen=True)
class Line:
    kind: Literal["turn", "move", "say", "cards", "detail"]
    """`cards` tells where cards went. `detail` does too, where a player would hardly need telling."""
    text: str
    seat: int | None = None
    """Whose turn or move it is."""


def listing(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]])) or "nothing"


def _unknown(count: int) -> list[str]:
    return [] if count == 0 else ["a card" if count == 1 else f"{count} cards"]


def speak(table: Table, said: Said, name_card: Callable[[int, int], str | None]) -> str:
    """`name_card` takes a card and the players who know it, and gives nothing for one that must stay hidden."""

    def words(told: Told) -> str:
        item = told.type.item if told.type.is_list else told.type
        named = [
            name_card(v, known) if item == CARD and v >= 0 else table.word(item, v) for v, known in told.items
        ]
        return listing([name for name in named if name is not None] + _unknown(named.count(None)))

    values = iter(said.values)
    return " ".join(
        "".join(p if isinstance(p, str) else words(next(values)) for p in said.template.parts).split()
    )


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


class Narrator:
    """`player` counts from 0. With none, everything is told."""

    def __init__(self, table: Table, player: int | None) -> None:
        self.table, self.player = table, player

    def among(self, players: int) -> bool:
        return self.player is None or bool(players >> self.player & 1)

    def name(self, card: int, known_to: int) -> str | None:
        return self.table.word(CARD, card) if self.among(known_to) else None

    def say(self, said: Said) -> str:
        return speak(self.table, said, self.name)

    def lines(self, events: Sequence[Event]) -> Iterator[Line]:
        chosen: tuple[int, ...] = ()
        for _, run in groupby(enumerate(events), lambda pair: self._run(*pair)):
            (index, event), *others = run
            batch = [event, *(other for _, other in others)]
            match event:
                case TurnBegan(player=player):
                    chosen = ()
                    yield Line("turn", f"Seat {player + 1}'s turn", player + 1)
                case Chose(player=player):
                    params = zip(event.args, event.choice.params, strict=True)
                    chosen = tuple(arg for arg, param in params if param.type == CARD and event.choice.do)
                    yield Line("move", self._choice(event, islice(events, index + 1, None)), player + 1)
                case Said():
                    yield Line("say", _sentence(self.say(event)))
                case Shuffled(zone=zone):
                    yield Line("detail", _sentence(f"{self.table.zone_name(zone)} is shuffled"))
                case Moved():
                    yield self._moved([each for each in batch if isinstance(each, Moved)], chosen)
                    chosen = ()
                case Flipped(card=card, zone=zone):
                    what = f"{self.name(card, event.known_to) or 'a card'} in {self.table.zone_name(zone)}"
                    yield Line("cards", f"Turned face {'down' if event.face_down else 'up'}: {what}")
                case Revealed():
                    yield self._revealed([each for each in batch if isinstance(each, Revealed)])

    def _run(self, index: int, event: Event) -> object:
        """Neighbouring events with the same key make one line."""
        match event:
            case Moved():
                return event.source, event.to, event.face_down
            case Revealed():
                return event.zone, event.shown_to
        return index

    def _choice(self, event: Chose, later: Iterator[Event]) -> str:
        if event.choice.secret and not self.among(1 << event.player):
            return "a secret choice"
        # A card is named if it comes into view as a result, as a card played from a hand does.
        seen: dict[int, int] = {}
        for following in later:
            if isinstance(following, TurnBegan | Chose):
                break
            if isinstance(following, Moved | Flipped | Revealed):
                seen.setdefault(
                    following.card,
                    following.shown_to if isinstance(following, Revealed) else following.known_to,
                )
        label = speak(self.table, event.label, lambda card, known: self.name(card, known | seen.get(card, 0)))
        return label if event.choice.do or not event.choice.params else f"choose {label}"

    def _cards(self, cards: list[tuple[int, int]]) -> str:
        """Known cards are sorted, since their order among the unknown could give those away."""
        known = [self.table.word(CARD, card) for card, players in sorted(cards) if self.among(players)]
        if len(known) > 13:
            known = []
        return listing(known + _unknown(len(cards) - len(known)))

    def _moved(self, moves: list[Moved], chosen: tuple[int, ...]) -> Line:
        first, table = moves[0], self.table
        cards = self._cards([(move.card, move.known_to) for move in moves])
        dealt = first.source == table.lowered.number("OUT_OF_PLAY")
        source = "" if dealt else f" from {table.zone_name(first.source)}"
        text = f"To {table.zone_name(first.to)}{source}: {cards}{', face down' * first.face_down}"
        expected = (dealt and len(moves) > 1) or (len(moves) == 1 and first.card in chosen)
        return Line("detail" if expected else "cards", text)

    def _revealed(self, shown: list[Revealed]) -> Line:
        first, players = shown[0], self.table.slots.players
        seats = [f"seat {player + 1}" for player in range(players) if first.shown_to >> player & 1]
        audience = "everyone" if len(seats) == players else listing(seats)
        cards = self._cards([(each.card, each.shown_to) for each in shown])
        return Line("cards", f"Shown to {audience} from {self.table.zone_name(first.zone)}: {cards}")
