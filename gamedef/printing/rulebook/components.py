"""Sorts the cards that `print` makes into the lots that a rulebook counts and lists."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gamedef.definitions.model import Definition, Family, Group, Module
from gamedef.printing.faces import Face, caption
from gamedef.source.nodes import counted


@dataclass(frozen=True)
class Lot:
    name: str
    faces: Sequence[Face]
    family: Family | None = None
    group: Group | None = None

    @property
    def is_list(self) -> bool:
        return bool(self.group and self.group.is_list)


def title_of(module: Module) -> str:
    return module.title or " ".join(map(caption, re.split("[-_]", module.name)))


def lots_of(definition: Definition, faces: Sequence[Face]) -> list[Lot]:
    """Each face is in one: its group's, or else that of the game or pack that brings it."""
    loose, grouped = defaultdict[str, list[Face]](list), defaultdict[Group, list[Face]](list)
    for face in faces:
        (grouped[face.holder] if face.holder else loose[face.pack]).append(face)
    titles = {module.name: title_of(module) for module in definition.modules}
    titles[definition.name] = definition.title
    lots = [Lot(titles.get(pack, caption(pack)), own) for pack, own in loose.items()]
    for family in definition.families:
        own = [Lot(group.name, grouped[group], family, group) for group in family.pool if grouped[group]]
        # Where each is a pile of the card that it is named after, a heading for each would only repeat it.
        if own and all([face.name for face in lot.faces] == [lot.name] for lot in own):
            own = [Lot(caption(family.name.value), [lot.faces[0] for lot in own], family)]
        lots += own
    return lots


def sort_of(face: Face) -> str:
    card = face.card
    return "rules card" if not card else "die" if card.faces else "token" if card.is_token else "card"


def tally(faces: Iterable[Face]) -> str:
    """Such as "20 cards, 2 tokens, 1 die"."""
    counts = Counter(dict.fromkeys(("card", "token", "die", "rules card"), 0))
    for face in faces:
        counts[sort_of(face)] += face.copies
    return ", ".join(counted(count, noun).replace("dies", "dice") for noun, count in counts.items() if count)


def how_dealt(family: Family) -> str:
    if family.per_player:
        return "one for each player"
    return (
        f"{family.draw} of the {len(family.pool)} are drawn"
        if 0 < (family.draw or 0) < len(family.pool)
        else ""
    )


def shared_cards(lots: Sequence[Lot], game: str) -> set[str]:
    """The names of the cards that the game gives, alike, to every one of these groups."""
    given = [
        {
            (face.name, face.copies, (side := face.front).text, side.corner, side.stats, side.facts)
            for face in lot.faces
            if face.card and face.card.module == game
        }
        for lot in lots
        if lot.group and not lot.is_list
    ]
    return {name for name, *_ in set.intersection(*given)} if len(given) == len(lots) > 1 else set()


def samples(faces: Sequence[Face], most: int) -> list[Face]:
    """A few cards to show, as unlike as can be: with art if any have it, and from all through the set."""
    cards = [face for face in faces if face.card and not face.is_token]
    by_name = {face.name: face for face in cards if face.front.art} or {face.name: face for face in cards}
    rest, chosen = list(by_name.values()), list[Face]()
    while rest and len(chosen) < most:
        start = len(rest) * (2 * len(chosen) + 1) // (2 * most)
        used = [face.front.color for face in chosen]
        chosen.append(min(rest[start:] + rest[:start], key=lambda face: used.count(face.front.color)))
        rest.remove(chosen[-1])
    return chosen
