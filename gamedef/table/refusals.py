"""Why a player can't do something: by a rule's own reason, or because it is not among the options at all."""

from __future__ import annotations

from collections.abc import Iterator

from gamedef.runtime.game import View, state_behind
from gamedef.runtime.pieces import Card, Move, Refusal, Term, ZoneId, listing, spaced
from gamedef.runtime.questions import asked_choice
from gamedef.table.catalogue import in_a_line

_MOST_NAMED = 4


def all_refusals(view: View) -> tuple[Refusal, ...]:
    """`view.refusals`, and one for each seat or card in sight that a player might try in vain."""
    if not view.moves:
        return ()
    manifest = view.game.manifest
    if (choice := asked_choice(manifest, state_behind(view).offered)) is None:
        return (*view.refusals, *_unusable(view))
    asking = manifest.showing.askings[manifest.choices.index(choice)]
    options = [term for move in view.moves for term in move.typed_args]
    why = (
        f"{asking.source}: {in_a_line(asking.rule)}"
        if asking.rule
        else _only("choose", [t.text for t in options])
    )
    taken = {_identity(term) for term in (*options, *view.chosen)}
    if choice.params[0].type.kind == "player":
        others = [Term("seat", n, f"seat {n}", choice.name) for n in range(1, view.game.players + 1)]
    else:
        is_placed = any(term.zone for term in options) if options else choice.params[0].type.kind == "card"
        others = list(_in_sight(view, choice.name)) if is_placed else []
    return tuple(Refusal(_move(choice.name, "choose", t), why) for t in others if _identity(t) not in taken)


def _unusable(view: View) -> Iterator[Refusal]:
    """The seat's hand, while it may use only cards that lie in another of its zones."""
    tried = [*view.moves, *(refusal.move for refusal in view.refusals)]
    terms = [(move, term) for move in tried for term in move.typed_args if term.zone]
    own = [(move, term) for move, term in terms if term.zone and term.zone.seat == view.seat]
    hand = next((z for z in view.zones if z.layout == "hand" and z.seat == view.seat), None)
    if not hand or not own or any(term.zone and term.zone.name == hand.name for _, term in own):
        return
    (move, term), manifest = own[0], view.game.manifest
    placings = zip(manifest.zones, manifest.showing.placings, strict=True)
    reason = next(placing.help for zone, placing in placings if term.zone and zone.name == term.zone.name)
    usable = [each.text for offered in view.moves for each in offered.typed_args if each.zone == term.zone]
    why = f"{_only('use', usable)} {reason}".strip()
    for each in _in_sight(view, term.name):
        if each.zone == ZoneId(hand.name, hand.seat):
            yield Refusal(_move(move.action, spaced(move.action), each), why)


def _only(verb: str, options: list[str]) -> str:
    names = list(dict.fromkeys(options))
    if not 0 < len(names) <= _MOST_NAMED:
        return "It is not among the options."
    return f"Just now you can {verb} only {listing(names).replace(' and ', ' or ')}."


def _in_sight(view: View, name: str) -> Iterator[Term]:
    for zone in view.zones:
        cards = zone.cards[-1:] if zone.layout == "pile" else zone.cards
        for card in {card.name: card for card in cards if card.seen}.values():
            yield Term("card", card, card.name or "", name, ZoneId(zone.name, zone.seat))


def _identity(term: Term) -> object:
    return (term.value.name, term.zone) if isinstance(term.value, Card) else term.value


def _move(action: str, verb: str, term: Term) -> Move:
    cards = (term.value,) if isinstance(term.value, Card) else ()
    return Move(f"{verb} {term.text}", action, cards, typed_args=(term,), phrase=(f"{verb} ", term))
