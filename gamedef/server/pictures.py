"""What one seat, or a spectator, is sent of a game. All of it comes from that seat's own sight and events."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import is_dataclass, replace
from typing import Any

import msgspec

from gamedef.runtime.game import State, shown_as_json
from gamedef.runtime.narration import narrate
from gamedef.runtime.pieces import Card, Move, Refusal, Term, Zone, seat_number
from gamedef.runtime.seat_events import Witness
from gamedef.runtime.sight import Sight
from gamedef.server.onlooker import Onlooker
from gamedef.server.requests import Json
from gamedef.table.catalogue import Catalogue
from gamedef.table.clues import Clues
from gamedef.table.figures import listed_variables
from gamedef.table.results import ranked, verdict

MAX_REFUSALS = 2000


class Log:
    """A seat's events, each put in words once. Every state given to it must follow from the one before."""

    def __init__(self, seat: int | None) -> None:
        self._seat, self._read = seat, 0
        self.events: list[bytes] = []

    def catch_up(self, state: State) -> None:
        world, seats = state.world, [self._seat] if self._seat else range(1, state.game.players + 1)
        for event in Witness(world, seats).events(world.events[self._read :]):
            line = narrate(event, self._seat)
            self.events.append(msgspec.json.encode(_plain(event) | {"text": line.text, "kind": line.kind}))
        self._read = len(world.events)


class Board:
    """The cards, groups and variables, as one seat sees them in one game. Only a zone that changes is drawn again."""

    def __init__(self, state: State, seat: int | None) -> None:
        view = state.view(seat or 1)
        self._seat, self._groups, self._catalogue = seat, view.groups, Catalogue(view)
        self._players = [seat - 1] if seat else range(state.game.players)
        self._drawn: dict[int, tuple[object, Zone, Json]] = {}

    def at(self, state: State) -> Json:
        world, seat = state.world, self._seat
        sight = Sight(world, seat - 1) if seat else Onlooker(world)
        zones = [self._zone(sight, number) for number in world.manifest.zone_order]
        shown = sight.shown()
        variables = {
            at: listed_variables(
                world.manifest,
                sight.variables("player", at - 1, at - 1) if at else sight.variables("game", 0, None),
                shown[at],
            )
            for at in self._groups
        }
        turn, sides = None if state.is_over else seat_number(world.turn), sight.sides()
        clues = Clues(world.manifest, (zone for zone, _ in zones), self._groups[None])
        shared, *seats = ({"groups": self._groups[at], "variables": variables[at]} for at in self._groups)
        return {
            "turn": turn,
            "zones": [
                told | self._clues(sight, number, zone, told, clues)
                for number, (zone, told) in zip(world.manifest.zone_order, zones, strict=True)
            ],
            "shown": shown_as_json(shown),
            "shared": shared,
            "seats": [
                {"seat": at, **each, "side": sides[at - 1] if sides else None}
                for at, each in enumerate(seats, 1)
            ],
            "sets": sorted(self._catalogue.sets),
            "result": _result(state, seat) if state.is_over else None,
        }

    def _zone(self, sight: Sight, number: int) -> tuple[Zone, Json]:
        info, outlook = sight.manifest.zones[number], sight.world.outlook(number, self._players)
        has_figures = any(figure.per == "card" for figure in sight.manifest.showing.figures)
        if has_figures or number not in self._drawn or self._drawn[number][0] != outlook:
            zone = sight.zone(number)
            if not zone.ordered or (zone.seat == self._seat and info.seen_by == "owner" and not zone.shown):
                zone = replace(zone, cards=tuple(self._catalogue.sort(zone.cards, zone.sort)))
            cards = [_card(card) | _unlisted(sight, card) for card in zone.cards]
            self._drawn[number] = outlook, zone, vars(zone) | {"cards": cards}
        return self._drawn[number][1:]

    def _clues(self, sight: Sight, number: int, zone: Zone, told: Json, clues: Clues) -> Json:
        if zone.seat and zone.seat == self._seat and sight.manifest.zones[number].seen_by == "others":
            world = sight.world
            unseen = Counter(sight.full_name(card) for card in world.cards if not sight.sees(card))
            cards = [
                each | {"clue": clues.of_card(card), "could_be": _suspects(sight, card, unseen)}
                for card, each in zip(zone.cards, told["cards"], strict=True)
            ]
            if world.is_finished:
                truths = map(sight.by_name, world.in_zone(number))
                cards = [each | _card(truth) for each, truth in zip(cards, truths, strict=True)]
            return {"cards": cards, "clue": ""}
        return {
            "clue": clues.of_zone(zone) if zone.seat and zone.seat != self._seat and not zone.seen else ""
        }


def _unlisted(sight: Sight, card: Card) -> Json:
    """The variables that are not to be written on it. They are still sent, since moves tell cards apart by them."""
    if not card.variables:
        return {}
    listed = listed_variables(sight.manifest, card.variables, card.shown)
    names = [name for name in card.variables if name not in listed]
    return {"unlisted": names} if names else {}


def _suspects(sight: Sight, card: Card, unseen: Counter[str]) -> list[str]:
    """The kinds that a seat's own hidden card may be, less those of which it sees every copy elsewhere."""
    if card.name:
        kinds = ((sight.by_name(slot), sight.full_name(slot)) for slot in sight.world.declared_cards)
        return sorted({name for kind, name in kinds if (kind.name, kind.group) == (card.name, card.group)})
    may_be_copy = sight.manifest.offsets["ORIGINAL"][1]
    return sorted(name for name in card.could_be if may_be_copy or unseen[name])


def offer(decision: State | None) -> Json:
    if decision is None:
        return {"moves": [], "left_to_choose": None, "chosen": [], "question": "", "questions": {}}
    view = decision.view(decision.to_move)
    return {
        "moves": list(map(_move, view.moves)),
        "left_to_choose": view.left_to_choose,
        "chosen": _plain(view.chosen),
        "question": view.question,
        "questions": view.questions,
    }


def refusals(found: Iterable[Refusal]) -> list[Json]:
    return [{"move": _move(each.move), "why": each.why} for each in list(found)[:MAX_REFUSALS]]


def _result(state: State, you: int | None) -> Json:
    scores, winners, sides, has_score = (
        state.scores(),
        state.winners(),
        state.sides(),
        state.game.manifest.has_score,
    )
    return {
        "verdict": verdict(state, you),
        "seats": [
            {
                "seat": seat,
                "score": scores[seat - 1] if has_score else None,
                "won": seat in winners,
                "side": sides[seat - 1] if sides else None,
                "reasons": state.explain_score(seat) if has_score else [],
            }
            for seat in ranked(state)
        ],
    }


def _card(card: Card) -> Json:
    """Without what the list of kinds says of it, and without any key that is at its default."""
    data = {
        "name": card.name,
        "group": card.group,
        "seen": card.seen,
        "back": card.back,
        "is_copy": card.is_copy,
    }
    told: Json = {key: value for key, value in data.items() if value}
    if card.variables:
        told["variables"] = card.variables
    if card.shown:
        told["shown"] = card.shown
    if card.changed:
        told["changed"] = card.changed
    if card.could_be:
        told["could"] = len(card.could_be)
    if not card.face_up:
        told["face_up"] = False
    return told


def _move(move: Move) -> Json:
    return {
        "label": move.label,
        "caption": move.caption,
        "action": move.action,
        "args": _plain(move.typed_args),
        "phrase": _plain(move.phrase),
        "together": move.together,
    }


def _plain(data: Any) -> Any:
    match data:
        case Card():
            return _card(data)
        case Term():
            return {
                key: _plain(value) for key, value in vars(data).items() if value or key in ("value", "text")
            }
        case tuple():
            return list(map(_plain, data))
        case _ if is_dataclass(data):
            return {name: _plain(getattr(data, name)) for name in data.__dataclass_fields__}
    return data
