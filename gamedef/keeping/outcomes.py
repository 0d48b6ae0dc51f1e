"""What a play changed: to tell whether it does the same on another table, and as a test's conditions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from gamedef.checking.changes import cells, changed_cells, changed_zones, contents, unmentioned
from gamedef.checking.expectations import NOTHING_ELSE
from gamedef.compiled.events import Event, Moved, Shuffled
from gamedef.compiled.world import World
from gamedef.keeping.gauges import Gauge
from gamedef.keeping.scripting import card_is, equality, named, string, variable_is, zone_named
from gamedef.runtime.sight import Sight

Key = tuple[object, ...]
"""One aspect of an outcome. Its first item is its sort."""
_MOST_NAMED = 3
"""Of the cards that came to a zone or left it. Where there are more, the count says enough."""
_MOST_GAUGED = 3
"""Of the cards for which one gauge changed."""


class Watched(NamedTuple):
    """A gauge that a play changed, for the cards of this name in this zone if it is of cards."""

    gauge: Gauge
    zone: int | None = None
    name: str = ""


def changed_gauges(
    gauges: Sequence[Gauge], before: World, after: World, first: Collection[int]
) -> dict[Watched, int | None]:
    """Each with such a card. Unless a modifier came or went, only the numbers of the cards among `first` count."""
    found: dict[Watched, int | None] = {}
    stirred = {after.cards[card].name for card in after.cards if card in first}
    for zone in changed_zones(before, after):
        had, has = (Counter(contents(world, zone)) for world in (before, after))
        stirred.update(name for name, _ in (had - has) + (has - had))
    effects_differ = list(before.effects(None)) != list(after.effects(None))

    def remoteness(card: int | None) -> tuple[bool, bool]:
        return card not in first, card is not None and after.manifest.zones[
            after.zone_of(card)
        ].seen_by == "nobody"

    for gauge in gauges:
        old, new = (gauge.read(world, after.to_move or 0) for world in (before, after))
        changed = (
            [card for card, value in new[1].items() if old[1].get(card, value) != value]
            if old and new
            else []
        )
        is_number = new and new[0].kind == "number"
        own = {
            Watched(gauge)
            if card is None
            else Watched(gauge, after.zone_of(card), after.cards[card].name): card
            for card in sorted(changed, key=remoteness)
            if card is None or (card in first and is_number) or effects_differ or stirred & gauge.auras
        }
        found |= list(own.items())[:_MOST_GAUGED]
    return found


def shuffled_zones(events: Sequence[Event]) -> set[int]:
    return {event.zone for event in events if isinstance(event, Shuffled)}


def mixed_zones(events: Sequence[Event]) -> set[int]:
    """Those that were shuffled or swept up to be, or that got a card from a shuffle."""
    shuffled, dealt = shuffled_zones(events), set[int]()
    swept = set()
    for event in events:
        match event:
            case Shuffled(zone=zone):
                dealt.add(zone)
            case Moved(source=source, to=to) if source in dealt:
                dealt.add(to)
            case Moved(source=source, to=to) if to in shuffled:
                swept.add(source)
    return dealt | swept


class Outcome:
    def __init__(self, before: World, after: World, watched: Collection[Watched]) -> None:
        self.before, self.after = before, after
        self.aspects: dict[Key, object] = {("standing",): self._standing()}
        """The same for two plays only if they did the same, however many other cards lay about."""
        self._conditions: dict[Key, list[str | None]] = {}
        self._arrivals: set[str] = set()
        for zone in changed_zones(before, after):
            self._note_zone(zone)
        self._note_variables()
        for each in watched:
            self._note_gauge(each)

    def is_like(self, other: Outcome, lucky: Collection[Key]) -> bool:
        """Where a shuffle took a zone's cards, it is enough that it ends with as many."""

        def agrees(key: Key) -> bool:
            if key in lucky or self.aspects.get(key) == other.aspects.get(key):
                return True
            match key:
                case ("count", int(zone)) if ("cards", zone) in lucky:
                    return len(self.after.in_zone(zone)) == len(other.after.in_zone(zone))
            return False

        return all(map(agrees, {*self.aspects, *other.aspects}))

    def conditions(
        self,
        stated: Collection[int],
        lucky: Collection[Key],
        modules: Collection[str],
        answerers: Collection[int] = (),
    ) -> list[str]:
        """`stated` has the zones that the test lays out, and `modules` those whose names it can use.

        An answer often prevents a change. So if `nothing else changes` can't be said, the answerers' variables are.
        """
        manifest, found = self.after.manifest, list[str | None]()
        for zone in changed_zones(self.before, self.after):
            if manifest.zones[zone].module in modules:
                found += self._about_zone(zone, zone in stated, lucky)
        for key, said in self._conditions.items():
            found += said if key not in lucky and key[1] in ("", *modules) else []
        conditions = list(dict.fromkeys(filter(None, found)))
        counted = {("cards", zone) for zone in changed_zones(self.before, self.after)}
        is_whole = counted.issuperset(lucky) and not unmentioned(self.before, self.after, conditions)
        for variable, owner in () if is_whole else cells(self.after):
            is_sure = ("variable", variable.module, variable, owner) not in {*lucky, *self.aspects}
            if variable.per == "player" and owner in answerers and variable.module in modules and is_sure:
                conditions += filter(None, [variable_is(self.after, (variable, owner))])
        standing = [] if ("standing",) in lucky else self._standing()
        return [*conditions, *standing, *([NOTHING_ELSE] if is_whole else [])]

    def _standing(self) -> list[str]:
        after = self.after
        if not after.is_finished:
            return [] if after.to_move is None else [f"seat {after.to_move + 1} to move"]
        scores, winners = after.judge()
        return [
            f"seat {player + 1} {'wins' if player in winners else 'loses'}" for player in range(len(scores))
        ]

    def _note_zone(self, zone: int) -> None:
        old, new = contents(self.before, zone), contents(self.after, zone)
        if len(new) != len(old):
            self.aspects["count", zone] = len(new) - len(old)
        came, went = Counter(new) - Counter(old), Counter(old) - Counter(new)
        self._arrivals.update(name for name, _ in came)
        self.aspects["cards", zone] = came, went, self._new_top(zone)

    def _new_top(self, zone: int) -> str | None:
        """A card that the play put on top of an ordered zone. It goes by names, since copies may change places."""
        old, new = ([name for name, _ in contents(world, zone)] for world in (self.before, self.after))
        if not new or not self.after.manifest.zones[zone].ordered:
            return None
        has_come = new.count(new[-1]) > old.count(new[-1])
        return (
            new[-1] if has_come or (new[-1] != old[-1] and new.count(old[-1]) >= old.count(old[-1])) else None
        )

    def _about_zone(self, zone: int, is_stated: bool, lucky: Collection[Key]) -> Iterator[str]:
        place = zone_named(self.after, zone)
        old, new = contents(self.before, zone), contents(self.after, zone)
        if ("count", zone) not in lucky and (is_stated or not old):
            yield f"count({place}) == {len(new)}" if new else f"not {place}"
        if ("cards", zone) in lucky or not new:
            return
        if (top := self._new_top(zone)) and string(top):
            yield f"top({place}) == card({string(top)})"
        had, has = Counter(name for name, _ in old), Counter(name for name, _ in new)
        # A card that is expected somewhere else needn't be missed here too.
        gone = [name for name in had - has if not is_stated or name not in self._arrivals]
        names = [*(has - had), *gone]
        for name in names[:1] if names[_MOST_NAMED:] else names:
            if not string(name) or (name == top and has[name] == 1):
                continue
            if has[name] + had[name] == 1:
                yield f"card({string(name)}) {'in' if has[name] else 'not in'} {place}"
            else:
                yield f"count({place} where it.name == {string(name)}) == {has[name]}"
        if any(down for _, down in Counter(new) - Counter(old)) or (
            had == has and Counter(old) != Counter(new)
        ):
            yield f"count({place} where it.face_up) == {sum(not down for _, down in new)}"

    def _note_variables(self) -> None:
        after, sight = self.after, Sight(self.after)
        for variable, owner in changed_cells(self.before, after):
            value = [sight.term(variable.type.single, number).text for number in after.value(variable, owner)]
            if variable.per != "card":
                key: Key = ("variable", variable.module, variable, owner)
                self.aspects[key] = sorted(value)
                self._conditions[key] = [variable_is(after, (variable, owner))]
            else:
                key = ("marks", variable.module, variable, zone := after.zone_of(owner))
                marks = self.aspects.setdefault(key, Counter())
                assert isinstance(marks, Counter)
                marks[after.cards[owner].name, *value] += 1
                values = {card: after.value(variable, card) for card in after.in_zone(zone)}
                said = card_is(after, owner, f"{{}}.{named(variable)}", variable.type, values)
                self._conditions[key] = sorted([*self._conditions.get(key, []), said], key=str)

    def _note_gauge(self, watched: Watched) -> None:
        after, (gauge, zone, name) = self.after, watched
        key = ("gauge", "", *watched)
        if not (reading := gauge.read(after, after.to_move or 0)):
            return
        type, values = reading
        if zone is None:
            self.aspects[key] = [Sight(after).term(type.single, number).text for number in values[None]]
            self._conditions[key] = [equality(after, gauge.call, type, values[None])]
            return
        old = gauge.read(self.before, after.to_move or 0)
        near = {card: values[card] for card in after.in_zone(zone)}
        changed = [c for c in near if after.cards[c].name == name and old and old[1].get(c) != near[c]]
        self.aspects[key] = {Sight(after).term(type, near[card][0]).text for card in changed}
        self._conditions[key] = sorted(
            (card_is(after, card, gauge.call, type, near) for card in changed), key=str
        )
