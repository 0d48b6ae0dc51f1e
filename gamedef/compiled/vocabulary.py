"""What an agenda can speak of in one game: its verbs, and the gauges that a player can read."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from gamedef.compiled.manifest import NONE, ChoiceInfo, Manifest, is_visible
from gamedef.definitions.types import Type
from gamedef.kernel.search import agendas as kernel
from gamedef.kernel.subset.constants import TURNS

TURN_GAUGE, NAME_GAUGE, HELD_GAUGE = range(3)
"""Every game's first: the number of the turn, the name of the move's card, and how many of it the player holds."""
FEWEST_IN_A_PILE = 5


@dataclass(frozen=True)
class Gauge:
    key: str
    """What a bot's name calls it."""
    words: str
    """For a condition, with `{}` where the amount goes."""
    sort: int
    place: int = 0
    stride: int = 0
    card: int = -1
    """These four are the kernel's."""
    values: tuple[str, ...] = ()
    """The words for its readings, unless they are plain numbers."""
    is_ordered: bool = True
    is_of_move: bool = False

    @property
    def is_printed(self) -> bool:
        """Whether the name of the move's card settles it."""
        return self.sort == kernel.FIELD_GAUGE


@dataclass(frozen=True)
class Verb:
    """The choices that read the same."""

    key: str
    words: str
    """With `{}` where its card goes."""
    is_action: bool
    gauges: tuple[int, ...]
    """Those that its moves can be read by."""


class Vocabulary:
    def __init__(self, manifest: Manifest) -> None:
        names = tuple(dict.fromkeys(kind.name for kind in manifest.kinds))
        fields = _telling_fields(manifest)
        of_cards = [
            Gauge("name", "it is {}", kernel.FIELD_GAUGE, values=names, is_ordered=False),
            Gauge("held", "holding {}", kernel.HELD_GAUGE),
            *(
                _gauge(manifest, f, "its ", type, kernel.FIELD_GAUGE, n)
                for n, (f, type) in enumerate(fields, 1)
            ),
            *_marks(manifest),
        ]
        gauges = [Gauge("turn", "the turn is {}", kernel.CELL_GAUGE, TURNS)]
        gauges += [replace(gauge, is_of_move=True) for gauge in of_cards]
        gauges += [*_variables(manifest), *_zones(manifest)]
        of_any = [number for number, gauge in enumerate(gauges) if not gauge.is_of_move]
        verbs: dict[Verb, int] = {}
        self.verb_of: list[int] = []
        """By choice."""
        for choice in manifest.choices:
            own = [*_arguments(manifest, choice)]
            gauges += [gauge for gauge in own if gauge not in gauges]
            of_card = range(NAME_GAUGE, NAME_GAUGE + len(of_cards)) if _card_argument(choice) >= 0 else ()
            usable = (*of_any, *of_card, *map(gauges.index, own))
            verb = Verb(*_verb_words(manifest, choice), choice.is_action, usable)
            self.verb_of.append(verbs.setdefault(verb, len(verbs)))
        self.gauges = [
            replace(g, key=key) for g, key in zip(gauges, distinct(g.key for g in gauges), strict=True)
        ]
        self.verbs = [
            replace(v, key=key) for v, key in zip(verbs, distinct(v.key for v in verbs), strict=True)
        ]
        self.card_arguments = [*map(_card_argument, manifest.choices)]
        self.fields: list[int] = []
        """As the kernel's `Agenda` holds them."""
        numbers = {name: number for number, name in enumerate(names)}
        for kind in manifest.kinds:
            row = [numbers[kind.name], *(_as_number(kind.fields.get(name), type) for name, type in fields)]
            self.fields += row + [NONE] * (kernel.MOST_FIELDS - len(row))


@lru_cache(maxsize=4)
def vocabulary_of(manifest: Manifest) -> Vocabulary:
    return Vocabulary(manifest)


def key_of(name: str) -> str:
    """As one word, which neither a shell nor a list of bots makes anything of."""
    return re.sub(r"\W+", "_", name.casefold()) or "_"


def distinct(keys: Iterable[str]) -> list[str]:
    """With a number after each that is taken."""
    found: dict[str, None] = {}
    for key in keys:
        free, count = key, 1
        while free in found:
            count += 1
            free = f"{key}_{count}"
        found[free] = None
    return list(found)


def _spoken(name: str) -> str:
    return name.replace("_", " ").replace("{", "{{").replace("}", "}}")


def _is_readable(type: Type) -> bool:
    return type.kind in ("number", "truth", "enum")


def _gauge(
    manifest: Manifest, name: str, whose: str, type: Type, sort: int, place: int, stride: int = 0
) -> Gauge:
    key = f"rival.{key_of(name)}" if sort == kernel.RIVAL_GAUGE else key_of(name)
    seats = ("me", *(f"{count} to my left" for count in range(1, manifest.players)))
    values = {"truth": ("false", "true"), "label": manifest.texts, "player": seats}.get(
        type.kind, type.values
    )
    words = f"{whose}{_spoken(name)} is {{}}"
    return Gauge(key, words, sort, place, stride, values=values, is_ordered=type.kind in ("number", "enum"))


def _telling_fields(manifest: Manifest) -> list[tuple[str, Type]]:
    return [
        (name, type)
        for name, type in manifest.field_types.items()
        if _is_readable(type) and len({kind.fields.get(name) for kind in manifest.kinds}) > 1
    ][: kernel.MOST_FIELDS - 1]


def _as_number(value: object, type: Type) -> int:
    if type.kind == "enum" and value is not None:
        return type.values.index(str(value))
    return int(value) if isinstance(value, int) else NONE


def _marks(manifest: Manifest) -> Iterator[Gauge]:
    for each in manifest.variables:
        if (
            each.per == "card"
            and each.seen_by == "everyone"
            and _is_readable(each.type)
            and not each.tells_side
        ):
            yield _gauge(manifest, each.name, "its ", each.type, kernel.MARK_GAUGE, each.cell)


def _variables(manifest: Manifest) -> Iterator[Gauge]:
    for each in manifest.variables:
        if each.per == "card" or not each.is_shown or each.tells_side or not _is_readable(each.type):
            continue
        is_own = each.per == "player"
        where = each.cell, each.width * is_own
        if is_visible(each.seen_by, 0 if is_own else None, 0):
            yield _gauge(manifest, each.name, "my " * is_own, each.type, kernel.CELL_GAUGE, *where)
        if is_own and manifest.players > 1 and is_visible(each.seen_by, 1, 0) and each.type.kind == "number":
            whose = "the rival's " if manifest.players == 2 else "the rivals' highest "
            yield _gauge(manifest, each.name, whose, each.type, kernel.RIVAL_GAUGE, *where)


def _zones(manifest: Manifest) -> Iterator[Gauge]:
    """Only cards of no group are counted by name, as only they are in every game."""
    copies = Counter(manifest.loose)
    counted = [(manifest.kinds[k].name, manifest.loose.index(k), n) for k, n in copies.items() if n > 1]
    for name, card, _ in counted:
        yield Gauge(f"held.{key_of(name)}", f"holding {{}} {_spoken(name)}", kernel.HELD_GAUGE, card=card)
    for number in manifest.zone_order:
        zone = manifest.zones[number]
        if zone.owner:
            continue
        is_own, key = zone.owner is not None, key_of(zone.name)
        words = f"{'my ' * is_own}{_spoken(zone.name)} has {{}}"
        yield Gauge(key, f"{words} cards", kernel.ZONE_GAUGE, number, is_own)
        for name, card, count in counted if not is_own and zone.is_seen_by(0) else ():
            if count >= FEWEST_IN_A_PILE:
                yield Gauge(
                    f"{key}.{key_of(name)}", f"{words} {_spoken(name)}", kernel.PILE_GAUGE, number, card=card
                )


def _arguments(manifest: Manifest, choice: ChoiceInfo) -> Iterator[Gauge]:
    for place, param in enumerate(choice.params):
        if _is_readable(param.type) or param.type.kind in ("player", "label"):
            sort = kernel.SEAT_GAUGE if param.type.kind == "player" else kernel.ARGUMENT_GAUGE
            yield replace(_gauge(manifest, param.name, "", param.type, sort, place), is_of_move=True)


def _card_argument(choice: ChoiceInfo) -> int:
    return next((place for place, param in enumerate(choice.params) if param.type.kind == "card"), -1)


def _verb_words(manifest: Manifest, choice: ChoiceInfo) -> tuple[str, str]:
    """Its key and its words. Declining goes by what is declined."""
    key, words = key_of(choice.name), _spoken(choice.name)
    if choice.is_action:
        return key, f"{words} {{}}"
    if choice.params:
        return key, f"for {words}, choose {{}}" if _card_argument(choice) >= 0 else f"choose {words} {{}}"
    asked = (
        each for each in manifest.choices if each.place == choice.place and each.params and not each.is_action
    )
    if declined := next(asked, None):
        return f"no_{key_of(declined.name)}", f"choose no {'more ' * (key == 'done')}{_spoken(declined.name)}"
    return key, words
