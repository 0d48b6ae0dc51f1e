"""What happened in a game, with nothing hidden, read from the numbers that the kernel tells."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from gamedef.compiled.manifest import ChoiceInfo, Manifest, Message, Told
from gamedef.definitions.types import CARD, Type
from gamedef.kernel.subset import constants as k

EVERYONE = -1


class Items(Struct, frozen=True):
    """One value of a message."""

    type: Type
    items: tuple[tuple[int, int], ...]
    """Each item, with the players who may be told it."""
    witnesses: int = EVERYONE
    """The players who see every variable that it was worked out from. The rest may be told nothing of it."""


class Said(Struct, frozen=True):
    message: Message
    values: tuple[Items, ...]

    @property
    def witnesses(self) -> int:
        return self.values[0].witnesses if self.message.is_private else EVERYONE


class Chose(Struct, frozen=True):
    player: int
    choice: ChoiceInfo
    args: tuple[int, ...]
    label: Said
    witnesses: int
    """The players who may know that it happened at all, as for the other events that have this."""


class Moved(Struct, frozen=True):
    card: int
    source: int
    to: int
    face_down: int
    known_to: int


class Shuffled(Struct, frozen=True):
    zone: int


class Flipped(Struct, frozen=True):
    card: int
    zone: int
    face_down: int
    known_to: int


class Revealed(Struct, frozen=True):
    card: int
    zone: int
    known_to: int
    witnesses: int


class TurnBegan(Struct, frozen=True):
    player: int


class ScriptBegan(Struct, frozen=True):
    """One of a card or a group, or an ability. What moves after it is told apart from what moved before."""

    witnesses: int


class AllChose(Struct, frozen=True):
    """The last answer to a `together choose` is in."""


class Confided(Struct, frozen=True):
    """A `secretly choose` is over. Its answers, if it had any, are told only to its player."""

    player: int
    witnesses: int


class Changed(Struct, frozen=True):
    """An open number was set."""

    cell: int
    before: int
    after: int
    is_reset: int
    """Whether the script gave it a fixed value."""
    card: int
    witnesses: int


class NoOptions(Struct, frozen=True):
    """A card's `choose` had nothing to offer."""

    choice: int
    witnesses: int


_Numbers = (
    AllChose
    | Changed
    | Confided
    | Flipped
    | Moved
    | NoOptions
    | Revealed
    | ScriptBegan
    | Shuffled
    | TurnBegan
)
Event = Said | Chose | _Numbers

_PLAIN: dict[int, type[_Numbers]] = {
    k.CHANGED: Changed,
    k.NO_OPTIONS: NoOptions,
    k.MOVED: Moved,
    k.SHUFFLED: Shuffled,
    k.FLIPPED: Flipped,
    k.REVEALED: Revealed,
    k.TURN_BEGAN: TurnBegan,
    k.SCRIPT_BEGAN: ScriptBegan,
    k.ALL_CHOSE: AllChose,
    k.CONFIDED: Confided,
}


def read_events(manifest: Manifest, told: list[int]) -> list[Event]:
    """Changes in a row are merged at once, or a loop that counts would fill the memory of every later state."""
    events: list[Event] = []
    for kind, run in groupby(_each_event(manifest, iter(told)), type):
        if kind is Changed:
            events += merged(each for each in run if isinstance(each, Changed))
        else:
            events += run
    return events


def merged(changes: Iterable[Changed]) -> list[Changed]:
    """One for each number, from its first value to its last."""
    found: dict[tuple[int, int], Changed] = {}
    for change in changes:
        number = change.cell, change.card
        found[number] = replace(change, before=found.get(number, change).before)
    return list(found.values())


def _each_event(manifest: Manifest, numbers: Iterator[int]) -> Iterator[Event]:
    """One that a fault cut short is left out."""
    with suppress(StopIteration):
        for code in numbers:
            yield _event(manifest, code, numbers)


def _event(manifest: Manifest, code: int, numbers: Iterator[int]) -> Event:
    if code == k.SAID:
        message = manifest.messages[next(numbers)]
        return Said(message, tuple([_items(value, numbers) for value in message.values]))
    if code == k.CHOSE:
        player, choice = next(numbers), manifest.choices[next(numbers)]
        *args, witnesses = [next(numbers) for _ in range(5)]
        # What a function that the label calls says, or runs, is not part of the game.
        while True:
            label = _event(manifest, next(numbers), numbers)
            if isinstance(label, Said) and label.message is manifest.messages[choice.label]:
                return Chose(player, choice, tuple(args[: len(choice.params)]), label, witnesses)
    return _PLAIN[code](*[next(numbers) for _ in _PLAIN[code].__match_args__])


def _items(told: Told, numbers: Iterator[int]) -> Items:
    items, witnesses = [], next(numbers) if told.is_veiled else EVERYONE
    for _ in range(next(numbers) if told.type.is_list else 1):
        value = next(numbers)
        known_to = next(numbers) if told.type.single == CARD else EVERYONE
        items.append((value, known_to if told.by_place and value >= 0 else EVERYONE))
    return Items(told.type, tuple(items), witnesses)
