"""What happened in a game as a seat saw it, with all that it may not know left out."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice, takewhile
from operator import attrgetter
from typing import TypeGuard

from gamedef.compiled import events as raw
from gamedef.compiled.manifest import NONE
from gamedef.compiled.world import World, each
from gamedef.definitions.types import CARD
from gamedef.runtime.pieces import OUT_OF_PLAY, Card, Phrase, Term, ZoneId, spaced, text_of
from gamedef.runtime.questions import is_telling, lacking
from gamedef.runtime.sight import Sight

MANY_CARDS = 13
"""More than this are not worth naming."""
_ANY_HIDDEN = -1
"""Stands for a chosen card that the seat can't tell from any other."""
_ZONE = attrgetter("zone")
_CELL = attrgetter("cell", "card")
_ROUTE = attrgetter("source", "face_down")


@dataclass(frozen=True)
class Cards:
    """Some cards of a zone. The known are sorted, since their order among the unknown could give those away."""

    zone: ZoneId | None
    """None where they came from three zones or more."""
    known: tuple[Card, ...]
    count: int


@dataclass(frozen=True)
class NewTurn:
    seat: int
    type: str = field(default="turn", init=False)


@dataclass(frozen=True)
class MoveMade:
    """It doesn't name the action, since two may share a label so that one can pass for the other."""

    seat: int
    phrase: Phrase | None
    """None for a secret choice."""
    type: str = field(default="move", init=False)


@dataclass(frozen=True)
class Remark:
    """The game's own words."""

    phrase: Phrase
    type: str = field(default="say", init=False)


@dataclass(frozen=True)
class CardsMoved:
    cards: Cards
    to: ZoneId
    face_down: bool
    is_draw: bool
    is_routine: bool
    """Whether a player would hardly need telling, as of the deal or the card just played."""
    type: str = field(default="moved", init=False)


@dataclass(frozen=True)
class CardsFlipped:
    cards: tuple[Cards, ...]
    face_down: bool
    type: str = field(default="flipped", init=False)


@dataclass(frozen=True)
class CardsShown:
    cards: Cards
    seats: tuple[int, ...] | None
    """None for everyone."""
    type: str = field(default="shown", init=False)


@dataclass(frozen=True)
class ZoneShuffled:
    zone: ZoneId
    type: str = field(default="shuffled", init=False)


@dataclass(frozen=True)
class NumberChanged:
    """An open variable of a seat, of a card, or with neither, of the table."""

    name: str
    seat: int | None
    card: Card | None
    before: int
    after: int
    type: str = field(default="changed", init=False)


@dataclass(frozen=True)
class Moment:
    """What lay in the zones that linger as they are swept, and the cards that were shown since the last move."""

    cards: tuple[Cards, ...]
    type: str = field(default="moment", init=False)


SeatEvent = (
    NewTurn
    | MoveMade
    | Remark
    | CardsMoved
    | CardsFlipped
    | CardsShown
    | ZoneShuffled
    | NumberChanged
    | Moment
)


class Witness:
    """Is told only what every one of `seats` may know. With no seats, that is everything."""

    def __init__(self, world: World, seats: Iterable[int] = ()) -> None:
        self._sight, self._manifest = Sight(world), world.manifest
        self._players = sum(1 << seat - 1 for seat in set(seats))
        zones = (self._manifest.zones[number] for number in self._manifest.zone_order)
        private = (zone for zone in zones if zone.owner is not None and zone.seen_by == "owner")
        self._hand = next(((zone.module, zone.name) for zone in private), None)
        """Where a card that is "drawn" is taken to go."""

    def hear(self, said: raw.Said) -> str:
        return text_of(self._sight.phrase(said, self._name, self._players))

    def events(self, events: Sequence[raw.Event]) -> Iterator[SeatEvent]:
        events, changes = _without_changes(filter(self._witnesses, events))
        chosen: tuple[int, ...] = ()
        lingered = False
        for _, run in groupby(enumerate(events), lambda pair: _run(*pair)):
            (index, event), *others = run
            batch = [event, *(other for _, other in others)]
            if changes and changes[0][0] <= index and not isinstance(event, raw.ScriptBegan):
                due = []
                while changes and changes[0][0] <= index:
                    due.append(changes.popleft()[1])
                for card, change in self._changed(due):
                    # What then becomes of a card that was hurt is news.
                    chosen = () if card in chosen else chosen
                    yield change
            lingered &= not isinstance(event, raw.Chose)
            if not lingered and any(map(self._is_swept, batch)):
                lingered = True
                yield self._moment(events, index)
            match event:
                case raw.NoOptions(choice=number):
                    yield Remark((lacking(self._manifest.choices[number]),))
                case raw.TurnBegan(player=player):
                    chosen = ()
                    yield NewTurn(player + 1)
                case raw.Confided(player=player) if self._is_anothers(event):
                    chosen = ()
                    yield MoveMade(player + 1, None)
                case raw.Chose(player=player, choice=choice):
                    params = zip(event.args, choice.params, strict=True)
                    chosen = tuple(arg for arg, param in params if param.type == CARD and choice.is_action)
                    phrase = self._choice(event, islice(events, index + 1, None))
                    if chosen and not any(isinstance(part, Term) and part.kind == "card" for part in phrase):
                        chosen += (_ANY_HIDDEN,)
                    yield MoveMade(player + 1, phrase)
                case raw.Said():
                    yield Remark(self._sight.phrase(event, self._name, self._players))
                case raw.Shuffled(zone=zone):
                    yield ZoneShuffled(self._sight.zone_id(zone))
                case raw.Moved():
                    yield from self._gathered([e for e in batch if isinstance(e, raw.Moved)], chosen)
                    chosen = ()
                case raw.Flipped():
                    yield from self._flipped([e for e in batch if isinstance(e, raw.Flipped)])
                case raw.Revealed(known_to=known_to):
                    seats = tuple(p + 1 for p in each(known_to & (1 << self._manifest.players) - 1))
                    shown = sorted((e for e in batch if isinstance(e, raw.Revealed)), key=_ZONE)
                    for zone, part in groupby(shown, _ZONE):
                        is_public = len(seats) == self._manifest.players
                        yield CardsShown(self._cards(zone, list(part)), None if is_public else seats)
        yield from (change for _, change in self._changed([change for _, change in changes]))

    def _changed(self, changes: list[raw.Changed]) -> Iterator[tuple[int | None, NumberChanged]]:
        """With each, its card. Only the outcome is told, since the steps to it may follow a secret."""
        manifest = self._manifest
        owners = {"game": 1, "player": manifest.players, "card": manifest.slots}
        for change in sorted(raw.merged(changes), key=_CELL):
            card, before, after = change.card, change.before, change.after
            if change.is_reset or before == after or NONE in (before, after):
                continue
            for variable in (manifest.variables[number] for number in manifest.showing.logged):
                if 0 <= (owner := change.cell - variable.cell) < owners[variable.per]:
                    seat = owner + 1 if variable.per == "player" else None
                    named = self._sight.by_name(card) if card >= 0 else None
                    yield owner if named else None, NumberChanged(variable.name, seat, named, before, after)

    def _is_swept(self, event: raw.Event) -> TypeGuard[raw.Moved]:
        placings = self._manifest.showing.placings
        return (
            isinstance(event, raw.Moved) and placings[event.source].lingers and not placings[event.to].lingers
        )

    def _moment(self, events: Sequence[raw.Event], index: int) -> Moment:
        def until_a_move(places: range) -> Iterator[raw.Event]:
            return takewhile(lambda event: not isinstance(event, raw.Chose), (events[at] for at in places))

        lying: dict[int, dict[int, raw.Moved | raw.Revealed]] = defaultdict(dict)
        for event in until_a_move(range(index - 1, -1, -1)):
            if isinstance(event, raw.Revealed) and self._is_among(event.known_to):
                lying[event.zone][event.card] = event
        for swept in filter(self._is_swept, until_a_move(range(index, len(events)))):
            lying[swept.source].setdefault(swept.card, swept)
        return Moment(tuple(self._cards(zone, list(lying[zone].values())) for zone in sorted(lying)))

    def _is_among(self, players: int) -> bool:
        return players & self._players == self._players

    def _witnesses(self, event: raw.Event) -> bool:
        """What is not witnessed must not even part two runs of moves."""
        if isinstance(event, raw.Said) and event.message.is_question:
            return False
        if isinstance(event, raw.NoOptions) and not event.witnesses:
            return False
        return not isinstance(event, raw.AllChose) and self._is_among(
            getattr(event, "witnesses", raw.EVERYONE)
        )

    def _is_anothers(self, event: raw.Event) -> bool:
        return isinstance(event, raw.Confided) and not self._is_among(1 << event.player)

    def _name(self, card: int, known_to: int) -> Term | None:
        return self._sight.term(CARD, card) if self._is_among(known_to) else None

    def _choice(self, event: raw.Chose, later: Iterator[raw.Event]) -> Phrase:
        choice = event.choice
        # A card is named if it comes into view as a result, as a card played from a hand does.
        seen: dict[int, int] = {}
        for following in later:
            if isinstance(following, raw.TurnBegan | raw.Chose) or self._is_anothers(following):
                break
            if isinstance(following, raw.Moved | raw.Flipped | raw.Revealed):
                seen.setdefault(following.card, following.known_to)
        label = self._sight.phrase(
            event.label, lambda card, known: self._name(card, known | seen.get(card, 0)), self._players
        )
        if choice.is_action or not choice.params:
            return label
        return (
            f"choose {spaced(choice.name)}: " if is_telling(self._manifest, choice) else "choose ",
            *label,
        )

    def _cards(self, zone: int | None, events: Sequence[raw.Moved | raw.Flipped | raw.Revealed]) -> Cards:
        known = sorted(event.card for event in events if self._is_among(event.known_to))
        where = None if zone is None else self._sight.zone_id(zone)
        return Cards(where, tuple(map(self._sight.by_name, known)), len(events))

    def _gathered(self, moves: list[raw.Moved], chosen: tuple[int, ...]) -> Iterator[CardsMoved]:
        """Told source by source, since the order in which the cards came could place the hidden ones."""
        to, end = self._sight.zone_id(moves[0].to), self._manifest.zones[moves[0].to]
        if len({move.source for move in moves}) > 2:
            face_down = all(move.face_down for move in moves)
            yield CardsMoved(self._cards(None, moves), to, face_down, False, len(moves) > MANY_CARDS)
            return
        for (source, face_down), run in groupby(sorted(moves, key=_ROUTE), _ROUTE):
            cards, start = self._cards(source, part := list(run)), self._manifest.zones[source]
            is_dealt = cards.zone == OUT_OF_PLAY
            is_draw = (end.module, end.name) == self._hand and start.seen_by == "nobody" and not is_dealt
            if is_draw:
                is_routine = not cards.known
            else:
                card = part[0].card % self._manifest.slots if cards.known else _ANY_HIDDEN
                is_routine = is_dealt if part[1:] else card in chosen
                is_routine |= not cards.known and end.owner is not None and end.owner == start.owner
            yield CardsMoved(cards, to, bool(face_down), is_draw, is_routine)

    def _flipped(self, flips: list[raw.Flipped]) -> Iterator[CardsFlipped]:
        # Where a card is turned over twice, the order is the story; otherwise it is kept from telling one.
        if len({flip.card for flip in flips}) == len(flips):
            flips = sorted(flips, key=attrgetter("face_down", "zone"))
        for face_down, run in groupby(flips, attrgetter("face_down")):
            cards = tuple(self._cards(zone, list(part)) for zone, part in groupby(run, _ZONE))
            yield CardsFlipped(cards, bool(face_down))


def has_learned(player: int, before: World, after: World) -> bool:
    """Whether the player has seen a hidden card, or been told about one, between two moments of one game."""
    sight = Sight(before, player)
    unknown = {card for card in before.cards if sight.card(card).name is None}
    slots = before.manifest.slots
    for event in after.events[len(before.events) :]:
        if isinstance(event, raw.Moved | raw.Flipped | raw.Revealed):
            card = event.card % slots
            if (card in unknown or card not in before.cards) and event.known_to >> player & 1:
                return True
    return any(
        after.sees(player, card) or before.could_be(player, card) & ~after.could_be(player, card)
        for card in unknown
    )


def _without_changes(events: Iterable[raw.Event]) -> tuple[list[raw.Event], deque[tuple[int, raw.Changed]]]:
    """The changes come apart, each with the place of the next other event, so that none parts a run of moves."""
    rest, changes = list[raw.Event](), deque[tuple[int, raw.Changed]]()
    for event in events:
        if isinstance(event, raw.Changed):
            changes.append((len(rest), event))
        else:
            rest.append(event)
    return rest, changes


def _run(index: int, event: raw.Event) -> object:
    """Neighbouring events with the same key are told together."""
    match event:
        case raw.Moved():
            return "to", event.to
        case raw.Revealed():
            return "shown", event.known_to
        case raw.Flipped():
            return "flipped"
    return index
