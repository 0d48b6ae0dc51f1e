"""What an agenda can speak of in one game: its verbs, and the gauges that a player can read.

It has nothing that a strategy in the game's file could not say, so that every agenda can be written as one.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from msgspec import structs

from gamedef.compiled.manifest import NONE, ChoiceInfo, Manifest, VariableInfo, ZoneInfo, is_visible
from gamedef.definitions.types import Type
from gamedef.kernel.search import agendas as kernel
from gamedef.kernel.subset.constants import DECISIONS

CLOCK_GAUGE, NAME_GAUGE, HELD_GAUGE = range(3)
"""Every game's first: the decisions so far, the name of the move's card, and how many of it the player holds.

No rule goes by the clock, as no script could. It shows which gauges tell how late it is.
"""
FEWEST_IN_A_PILE = 5
OWN_CARDS = "my_cards"
"""In a gauge's script, the value of `own_cards`."""
CARD = "\0"
ANY_NUMBER = 499_000
"""The reach of a number that has no known bound."""
_AMOUNTS = {
    "": "the number of %s is {}",
    "my ": "I have {} %s",
    "its ": "it has {} %s",
    "the rival's ": "the rival has {} %s",
    "the rivals' highest ": "the rival with most has {} %s",
}
"""The words for a number with a name such as `coins`, by whose it is."""


@dataclass(frozen=True)
class Gauge:
    key: str
    """What a bot's name calls it."""
    words: str
    """For a condition, with `{}` where the amount goes."""
    script: str
    """Its value in the language. `CARD` stands for the move's card."""
    sort: int
    place: int = 0
    stride: int = 0
    card: int = -1
    """These four are the kernel's."""
    values: tuple[str, ...] = ()
    """The words for its readings, unless they are plain numbers."""
    kind: str = "number"
    """Of its script's type."""
    may_be_none: bool = False
    reach: int = ANY_NUMBER
    """No reading is further from 0."""
    is_of_move: bool = False

    @property
    def is_ordered(self) -> bool:
        return self.kind in ("number", "enum")

    @property
    def is_count(self) -> bool:
        return self.sort in (kernel.HELD_GAUGE, kernel.PILE_GAUGE, kernel.ZONE_GAUGE)

    @property
    def is_argument(self) -> bool:
        return self.sort in (kernel.ARGUMENT_GAUGE, kernel.SEAT_GAUGE)

    @property
    def is_printed(self) -> bool:
        """Whether the name of the move's card settles it."""
        return self.sort == kernel.FIELD_GAUGE


@dataclass(frozen=True)
class Verb:
    """The choices of one name, which a strategy scores with one script."""

    key: str
    name: str
    words: str
    """With `{}` where its card goes."""
    is_action: bool
    gauges: tuple[int, ...]
    """Those that its moves can be read by."""
    card: str = ""
    """What a script calls the move's card."""


class Vocabulary:
    def __init__(self, manifest: Manifest) -> None:
        names = tuple(dict.fromkeys(kind.name for kind in manifest.kinds))
        fields = _telling_fields(manifest)
        held = f"count({OWN_CARDS} where it.name == {CARD}.name)"
        of_cards = [
            Gauge("name", "it is {}", f"{CARD}.name", kernel.FIELD_GAUGE, values=names, kind="label"),
            Gauge("held", "holding {}", held, kernel.HELD_GAUGE, reach=manifest.slots),
            *(_field(manifest, name, type, number) for number, (name, type) in enumerate(fields, 1)),
            *_marks(manifest),
        ]
        gauges = [Gauge("_clock", "", "", kernel.CELL_GAUGE, DECISIONS)]
        gauges += [replace(gauge, is_of_move=True) for gauge in of_cards]
        gauges += [*_variables(manifest), *_zones(manifest)]
        of_any = [number for number, gauge in enumerate(gauges) if gauge.script and not gauge.is_of_move]
        verbs: dict[Verb, int] = {}
        self.verb_of: list[int] = []
        """By choice."""
        choices = _as_named(manifest.choices)
        for choice in choices:
            own, place = [*_arguments(manifest, choice)], _card_argument(choice)
            gauges += [gauge for gauge in own if gauge not in gauges]
            of_card = range(NAME_GAUGE, NAME_GAUGE + len(of_cards)) if place >= 0 else ()
            usable = (*of_any, *of_card, *map(gauges.index, own))
            card = choice.params[place].name if of_card else ""
            verb = Verb(key_of(choice.name), choice.name, _verb_words(choice), choice.is_action, usable, card)
            self.verb_of.append(verbs.setdefault(verb, len(verbs)))
        self.gauges = [
            replace(g, key=key) for g, key in zip(gauges, distinct(g.key for g in gauges), strict=True)
        ]
        self.verbs = [
            replace(v, key=key) for v, key in zip(verbs, distinct(v.key for v in verbs), strict=True)
        ]
        self.card_arguments = [*map(_card_argument, choices)]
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


def _is_plural(name: str) -> bool:
    return bool(re.search(r"\w[^\Wsuiao]s$", name))


def _is_readable(type: Type) -> bool:
    return type.kind in ("number", "truth", "enum")


def quoted(text: str) -> str:
    """As a text of the language."""
    mark = "'" if '"' in text else '"'
    return mark + text.replace("{", "{{").replace("}", "}}") + mark


def own_cards(manifest: Manifest) -> str:
    """A script for all that a player holds. `cards` leaves out tokens, so zones are named where they can be."""
    zones = [zone for zone in manifest.zones if zone.owner == 0]
    if not zones or any(zone.module != manifest.module for zone in zones):
        return "cards where it.holder == me"
    return " + ".join(dict.fromkeys(f"me.{z.family}.cards" if z.member else f"me.{z.family}" for z in zones))


def _member(each: VariableInfo | ZoneInfo) -> str:
    index = each.member if each.member.isdecimal() else quoted(each.member)
    return f"{each.family}[{index}]" if each.member else each.family


def _gauge(manifest: Manifest, name: str, whose: str, script: str, type: Type, *where: int) -> Gauge:
    """`where` is its sort, place and stride."""
    key = f"rival.{key_of(name)}" if where[0] == kernel.RIVAL_GAUGE else key_of(name)
    seats = ("me", *(f"{count} to my left" for count in range(1, manifest.players)))
    values = {"truth": ("false", "true"), "label": manifest.texts, "player": seats}.get(
        type.kind, type.values
    )
    words, (sort, place, stride) = f"{whose}{_spoken(name)} is {{}}", (*where, 0)[:3]
    if _is_plural(name):
        words = (
            _AMOUNTS[whose] % _spoken(name) if type.kind == "number" else words.replace(" is {}", " are {}")
        )
    return Gauge(
        key, words, script, sort, place, stride, -1, values, type.kind, reach=len(values) or ANY_NUMBER
    )


def _field(manifest: Manifest, name: str, type: Type, place: int) -> Gauge:
    gauge = _gauge(manifest, name, "its ", f"{CARD}.{name}", type, kernel.FIELD_GAUGE, place)
    numbers = {_as_number(kind.fields.get(name), type) for kind in manifest.kinds}
    return replace(gauge, may_be_none=NONE in numbers, reach=max(map(abs, numbers - {NONE})) + 1)


def _variable(manifest: Manifest, each: VariableInfo, whose: str, script: str, *where: int) -> Gauge:
    gauge = _gauge(manifest, each.name, whose, script, each.type, *where)
    return replace(gauge, may_be_none=each.starts_as_none)


def _readable_variables(manifest: Manifest) -> Iterator[VariableInfo]:
    for each in manifest.variables:
        if each.module in ("", manifest.module) and _is_readable(each.type) and not each.tells_side:
            yield each


def _telling_fields(manifest: Manifest) -> list[tuple[str, Type]]:
    return [
        (name, type)
        for name, type in manifest.field_types.items()
        if _is_readable(type) and len({kind.fields.get(name) for kind in manifest.kinds}) > 1
    ][: kernel.MOST_FIELDS - 1]


def _as_number(value: object, type: Type) -> int:
    if type.kind == "enum" and value is not None:
        return type.values.index(str(value))
    return int(value) if isinstance(value, int) else 0 if type.kind == "truth" else NONE


def _marks(manifest: Manifest) -> Iterator[Gauge]:
    for each in _readable_variables(manifest):
        if each.per == "card" and each.seen_by == "everyone":
            yield _variable(manifest, each, "its ", f"{CARD}.{_member(each)}", kernel.MARK_GAUGE, each.cell)


def _variables(manifest: Manifest) -> Iterator[Gauge]:
    for each in _readable_variables(manifest):
        if each.per == "card" or not each.is_shown:
            continue
        is_own, name = each.per == "player", _member(each)
        where = each.cell, each.width * is_own
        if is_visible(each.seen_by, 0 if is_own else None, 0):
            yield _variable(manifest, each, "my " * is_own, "me." * is_own + name, kernel.CELL_GAUGE, *where)
        if is_own and manifest.players > 1 and is_visible(each.seen_by, 1, 0) and each.type.kind == "number":
            if manifest.players == 2:
                yield _variable(manifest, each, "the rival's ", f"me.left.{name}", kernel.RIVAL_GAUGE, *where)
            elif not each.starts_as_none:
                script = f"max(p.{name} for p in opponents)"
                yield _variable(manifest, each, "the rivals' highest ", script, kernel.RIVAL_GAUGE, *where)


def _zones(manifest: Manifest) -> Iterator[Gauge]:
    """Only cards of no group are counted by name, as only they are in every game."""
    copies = Counter(manifest.loose)
    counted = [(manifest.kinds[k].name, manifest.loose.index(k), n) for k, n in copies.items() if n > 1]
    for name, card, _ in counted:
        script = f"count({OWN_CARDS} where it.name == {quoted(name)})"
        yield Gauge(
            f"held.{key_of(name)}", f"holding {{}} {_spoken(name)}", script, kernel.HELD_GAUGE, card=card
        )
    for number in manifest.zone_order:
        zone = manifest.zones[number]
        if zone.owner or zone.module != manifest.module:
            continue
        is_own, key = zone.owner is not None, key_of(zone.name)
        words = f"{'my ' * is_own}{_spoken(zone.name)} {'have' if _is_plural(zone.name) else 'has'} {{}}"
        cards = "me." * is_own + _member(zone)
        yield Gauge(key, f"{words} cards", f"count({cards})", kernel.ZONE_GAUGE, number, is_own)
        for name, card, count in counted if not is_own and zone.is_seen_by(0) else ():
            if count >= FEWEST_IN_A_PILE:
                script = f"count({cards} where it.name == {quoted(name)}{' and it.face_up' * manifest.uses_facing})"
                said = f"{words} {_spoken(name)}"
                yield Gauge(f"{key}.{key_of(name)}", said, script, kernel.PILE_GAUGE, number, card=card)


def _as_named(choices: Sequence[ChoiceInfo]) -> list[ChoiceInfo]:
    """Each as the first of its name; without arguments, if those of one name differ in them."""
    first: dict[str, ChoiceInfo] = {}
    for choice in choices:
        known = first.setdefault(choice.name, choice)
        if _signature(known) != _signature(choice):
            first[choice.name] = structs.replace(known, params=())
    return [first[choice.name] for choice in choices]


def _signature(choice: ChoiceInfo) -> list[tuple[str, Type]]:
    return [(param.name, param.type) for param in choice.params]


def _arguments(manifest: Manifest, choice: ChoiceInfo) -> Iterator[Gauge]:
    for place, param in enumerate(choice.params):
        if _is_readable(param.type) or param.type.kind in ("player", "label"):
            sort = kernel.SEAT_GAUGE if param.type.kind == "player" else kernel.ARGUMENT_GAUGE
            yield replace(
                _gauge(manifest, param.name, "", param.name, param.type, sort, place), is_of_move=True
            )


def _card_argument(choice: ChoiceInfo) -> int:
    return next((place for place, param in enumerate(choice.params) if param.type.kind == "card"), -1)


def _verb_words(choice: ChoiceInfo) -> str:
    words = _spoken(choice.name)
    if choice.is_action:
        return f"{words} {{}}"
    if _card_argument(choice) >= 0:
        return f"for {words}, choose {{}}"
    return {"pass": "pass", "done": "choose no more"}.get(words, f"choose {words} {{}}")
