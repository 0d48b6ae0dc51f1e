"""The answers to `help`, `rules`, `card` and `look`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from gamedef.runtime.game import View
from gamedef.runtime.pieces import Card, Zone, listing, spaced
from gamedef.source.diagnostics import suggest
from gamedef.table.catalogue import Catalogue, facts, notes, times, tokens, value_text
from gamedef.table.clues import Clues
from gamedef.table.figures import listed_variables
from gamedef.table.manual import actions_of, card_line, group_line, rules_of, section

COMMANDS = {
    "help": "this page",
    "rules": "how the game is played",
    "card NAME": "a card's text; `card` alone gives those in sight",
    "look [WHAT]": "the whole table; `look me`, `look 2` or a zone adds card text",
    "log": "everything you have seen happen",
    "why [MOVE]": "why a move is not allowed",
    "hint": "what the smart bot would do in your place",
    "undo": "take back your last move",
    "save [FILE]": "save, or keep a copy as FILE, and play on",
    "save test NAME": "keep your last move as a scenario test",
    "quit": "save and leave; so do Ctrl-C and Ctrl-D",
}
_SUSPECTS = 24


def help_page(view: View) -> list[str]:
    return [
        "Type a number from the list, or a move in your own words: any part of it will do, such as a card's "
        f"name, or all of it, as in `{view.moves[0].label}`. Tab completes, and the up arrow repeats.",
        "",
        *(f"  {name:<16}{job}" for name, job in COMMANDS.items()),
        "",
        "On the table, `>` marks who is to move, a bare number counts hidden cards, and [brackets] show the back "
        "of a face-down card. If a move has a command's name, write the command as `/help`.",
        *actions_of(view.game.definition),
    ]


def rules_page(view: View, catalogue: Catalogue) -> list[str]:
    groups = [group_line(group) for group in catalogue.groups if group.text or group.abilities]
    return [
        *rules_of(view.game.definition),
        *section("In play", (f"  {line}" for line in groups)),
    ]


def cards_called(catalogue: Catalogue, text: str) -> list[Card]:
    typed = tokens(text)

    def fits(known: list[str]) -> bool:
        return all(
            word in known or (not word.isdigit() and any(k.startswith(word) for k in known)) for word in typed
        )

    named = [card for card in catalogue.cards if tokens(card.name or "") == typed]
    found = named or [
        card for card in catalogue.cards if fits(tokens(" ".join([card.name or "", *catalogue.tag(card)])))
    ]
    return found if typed else []


def card_page(view: View, catalogue: Catalogue, text: str) -> list[str]:
    """Which cards are in play is public, so asking about one tells nothing of where it is."""
    if not text:
        seen = [card for zone in view.zones for card in zone.cards if card.seen]
        cards = [card for card in seen if card.text] or seen
        return list(dict.fromkeys(card_line(card, catalogue.sets) for card in cards)) or [
            "No card is in sight."
        ]
    lines = [card_line(card, catalogue.sets) for card in cards_called(catalogue, text)]
    for group in catalogue.groups:
        if set(tokens(text)) <= set(tokens(group.name)):
            own = [card for card in catalogue.cards if card.group == group.name]
            own = [card for card in own if card.text] or own
            lines += [group_line(group), *(card_line(card, catalogue.sets) for card in own)]
    hint = suggest(text, [card.name for card in catalogue.cards if card.name])
    return list(dict.fromkeys(lines)) or [f"No card in this game is called `{text}`. {hint}"]


def look_page(view: View, catalogue: Catalogue, text: str) -> list[str]:
    typed, lines = set(tokens(text)) - {"at", "the"}, []
    texts: list[str] = []
    modules = catalogue.definition.modules
    helps = {zone.name.value: zone.help for module in modules for zone in module.zones}
    helps |= {each.field.name.value: each.field.help for module in modules for each in module.variables}
    helps |= {zone.name: helps[zone.family] for zone in view.zones}
    clues = Clues(view.game.manifest, view.zones, view.groups[None])
    for seat in (*range(1, view.game.players + 1), None):
        title = "Shared" if seat is None else f"Seat {seat}"
        title += f" ({spaced(side)})" if seat and view.sides and (side := view.sides[seat - 1]) else ""
        title += f": {listing(view.groups[seat])}" if view.groups[seat] else ""
        known = {*tokens(title), f"{seat}s", *(("me", "my") if seat == view.seat else ())}
        entries = [
            (zone.name, _zone(zone, catalogue, clues, seat == view.seat))
            for zone in view.zones
            if zone.seat == seat
        ]
        values = {
            **view.shown[seat],
            **listed_variables(view.game.manifest, view.variables[seat], view.shown[seat]),
        }
        entries += [(name, value_text(value) or "none") for name, value in values.items()]
        rows = [
            f"  {spaced(name)}: {told}"
            + (f" - {helps[name]}" if helps.get(name) and seat in (None, view.seat) else "")
            for name, told in entries
            if typed <= known | set(tokens(name)) and (told != "empty" or typed & set(tokens(name)))
        ]
        lines += [title, *rows] if rows else []
        zones = [zone for zone in view.zones if zone.seat == seat and typed <= known | set(tokens(zone.name))]
        worded = [card for zone in zones for card in zone.cards if card.seen and card.text] if typed else []
        texts += [f"  {card_line(card, catalogue.sets)}" for card in worded]
    lines += section("Cards", dict.fromkeys(texts))
    return lines or [f"There is no seat or zone called `{text}`. Try `look`, `look 2` or a zone's name."]


def _zone(zone: Zone, catalogue: Catalogue, clues: Clues, own: bool) -> str:
    if not zone.cards:
        return "empty"
    is_laid_out = zone.shown in ("spread", "rows")
    cards = (
        catalogue.sort(zone.cards, zone.sort) if not zone.ordered else zone.cards[:: 1 if is_laid_out else -1]
    )
    if own and len(cards) == 1 and cards[0].name is None and cards[0].face_up:
        names = sorted(name.rpartition("/")[2] for name in cards[0].could_be)
        clue = notes([clues.of_card(cards[0])])
        return f"one of {len(names)} cards" + (f": {', '.join(names)}" if len(names) <= _SUSPECTS else clue)
    written = [_card(card, catalogue) for card in cards]
    if zone.ordered and len({card.could_be for card in cards if card.could_be}) > 1:
        written = [text + notes([clues.of_card(c)]) for text, c in zip(written, cards, strict=True)]
    is_told = zone.ordered and cards[1:] and set(written) != {"?"}
    order = ("in order, " if is_laid_out else "top first, ") if is_told else ""
    return order + ", ".join(_runs(written)) + notes([clues.of_zone(zone)])


def _card(card: Card, catalogue: Catalogue) -> str:
    if card.name and card.face_up and not card.seen:
        return ", ".join(
            [f"{card.name} (remembered)", *facts({k: v for k, v in card.variables.items() if v})]
        )
    face, about = catalogue.describe(card, tagged=True, recalled=True)
    return face + notes(about)


def _runs(names: list[str]) -> Iterator[str]:
    for name, run in groupby(names):
        copies = len(list(run))
        yield f"{copies} unknown" if name == "?" else times(name, copies)
