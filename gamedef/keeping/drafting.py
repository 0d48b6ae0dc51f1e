"""Finds a short test in which a play does what it did in the game.

The position is stated as the play began, or as few plays earlier as will do: `given` has no words for a lasting
effect. Every draft is tried on several deals, so that it leans on nothing that an edit to the cards would shift.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import count, islice, takewhile

from gamedef.checking.changes import cells, changed_cells, contents
from gamedef.checking.given import lay_out
from gamedef.checking.scenarios import set_up
from gamedef.checking.skipping import random_decisions
from gamedef.compiled.events import Flipped, Moved
from gamedef.compiled.manifest import ChoiceInfo
from gamedef.compiled.world import World
from gamedef.definitions.model import Module
from gamedef.keeping.gauges import Gauge
from gamedef.keeping.outcomes import Key, Outcome, changed_gauges, mixed_zones, shuffled_zones
from gamedef.keeping.plays import Play, repeat
from gamedef.keeping.positions import Detail, Position
from gamedef.keeping.scripting import variable_is, zone_named
from gamedef.keeping.sequels import Ending, Step, sequel
from gamedef.runtime.game import Game, IllegalMove, State
from gamedef.source.diagnostics import GameError
from gamedef.starters.yaml_text import Data

_DEALS = 5
_SAMPLES = 12
"""From each deal, of the decisions at which the test might begin."""
_LUCKS = 20
_LONG_ZONE = 8
_MOST_CONDITIONS = 3
_MOST_MISSES = 4
"""Positions to which no `at` was found, after which the test begins with the game."""
_MOST_TRIES = 100
"""At leaving things out of one position."""


@dataclass(frozen=True)
class Draft:
    at: list[str]
    given: dict[str, Data]
    seed: int | None
    lead_in: list[str]
    """The moves of earlier plays."""
    mover: int
    moves: list[str]
    expect: list[str]
    sequel: Sequence[Step] = ()
    unchecked: Sequence[str] = ()
    """The names of lasting effects that the play made, and that no condition depends on."""


@dataclass(frozen=True)
class _Plan:
    plays: Sequence[Play]
    position: Position
    seed: int | None
    """Set where the outcome needs the luck that it had."""
    points: Sequence[World]
    """For each deal, the decision at which the test begins."""
    at: Sequence[str] = ()


class Drafter:
    def __init__(self, game: Game, gauges: Sequence[Gauge], plays: Sequence[Play], home: Module) -> None:
        """The test is of the last of `plays`."""
        self.game, self.plays, self.home, last = game, plays, home, plays[-1]
        self.watched = changed_gauges(gauges, last.start, last.end, last.cards)
        self.real = Outcome(last.start, last.end, self.watched)
        self.picks = [game.manifest.pool.index(group) for group in last.start.groups]
        self.lucky = self._left_to_a_shuffle(last)
        self._tries, most_steps = 0, max(play.end.steps - play.start.steps for play in plays)
        self._for_trial = game.engine.impatient(3 * most_steps + 5_000)
        self._deal, self._samples = cache(self._dealt), cache(self._sampled)

    def drafts(self) -> Iterator[Draft]:
        """The best first."""
        last, misses = len(self.plays) - 1, 0
        steps = takewhile(lambda back: back < last, (int(1.4**n) - 1 for n in count()))
        for back in dict.fromkeys([*steps, last]):
            # Where a loop counts by itself, as in `repeat 20 times`, only its start can be named.
            plan = self._stated(self.plays[last - back :]) if misses < _MOST_MISSES or back == last else None
            if plan and (placed := self._placed(plan)):
                yield from self._finished(self._with_small_seed(self._shortened(placed)), placed)
            misses += bool(plan)

    def _stated(self, plays: Sequence[Play]) -> _Plan | None:
        """The whole position, if the play does the same from there."""
        start, (zones, used) = plays[0].start, self._involved(plays)
        # A bystander may be kept alive by a lasting effect.
        affected = {("card", card) for _, _, card in start.effects(None) if card >= 0 and card not in used}
        for seed in (None, start.chance):
            with suppress(GameError):  # another deal may break the rules
                whole = Position.of(start, self._deals(seed), zones)
                for position in (whole, whole.without(affected)) if affected else (whole,):
                    if self._draft(plan := _Plan(plays, position, seed, [start] * _DEALS)):
                        return plan
        return None

    @property
    def _modules(self) -> tuple[str, str]:
        return self.game.manifest.module, self.home.name

    def _left_to_a_shuffle(self, play: Play) -> set[Key]:
        """The aspects of its outcome that a test can't expect without stating every card of the shuffle."""
        lucky: set[Key] = {("cards", zone) for zone in mixed_zones(play.events)}
        for luck in range(_LUCKS if lucky else 0):
            state = State(self.game, play.start.copy())
            state.world.chance = luck
            with suppress(GameError, IllegalMove):
                repeat(state, [play])
                one, other = self.real.aspects, Outcome(play.start, state.world, self.watched).aspects
                lucky |= {key for key in {*one, *other} if one.get(key) != other.get(key)}
        return lucky

    # Trying a plan.

    def _dealt(self, seed: int, index: int) -> World:
        return set_up(self.game, self.picks, seed, index).world

    def _deals(self, seed: int | None) -> list[World]:
        """The first is the one that the test will have."""
        return [self._deal(n + 1, 0) if seed is None else self._deal(seed, n) for n in range(_DEALS)]

    def _laid_out(self, plan: _Plan, deal: World) -> World:
        state = State(self.game, deal.copy())
        lay_out(state, plan.position.as_given(), self.home, in_mid_game=True)
        return state.world

    def _played(self, plan: _Plan, table: World, point: World) -> Draft | None:
        """If the play does the same there."""
        state, lucky = State(self.game, self._for_trial(table)), self.lucky if plan.seed is None else ()
        with suppress(GameError, IllegalMove):
            state.world.go_on_from(point)
            lead_in = repeat(state, plan.plays[:-1])
            before, mover = state.world.copy(), state.to_move or 0
            moves = repeat(state, plan.plays[-1:])
            if (outcome := Outcome(before, state.world, self.watched)).is_like(self.real, lucky):
                is_redealt = any(
                    isinstance(event, Moved) and event.source == self.game.manifest.out_of_play
                    for event in state.world.events[len(before.events) :]
                )
                uncounted = {("count", zone) for zone in shuffled_zones(plan.plays[-1].events) if is_redealt}
                answerers = {each.player for each in plan.plays[-1].decisions} - {mover - 1}
                expect = outcome.conditions(
                    plan.position.zones, lucky and {*lucky, *uncounted}, self._modules, answerers
                )
                return Draft(list(plan.at), {}, plan.seed, lead_in, mover, moves, expect)
        return None

    def _draft(self, plan: _Plan) -> Draft | None:
        """If it comes out the same on every deal."""
        first = None
        with suppress(GameError):
            for deal, point in zip(self._deals(plan.seed), plan.points, strict=True):
                draft = self._played(plan, self._laid_out(plan, deal), point)
                if draft is None or draft != (first := first or draft):
                    return None
            return first and replace(first, given=plan.position.as_data())
        return None

    # Saying where in the rules it begins.

    def _asked(self, deal: World, player: int, name: str) -> Iterator[World]:
        for world in random_decisions(self.game, deal):
            if world.to_move == player and any(each.name == name for each in world.choices_on_offer):
                yield world

    def _sampled(self, deal: World, player: int, name: str) -> list[World]:
        return [world.copy() for world in islice(self._asked(deal, player, name), _SAMPLES)]

    def _placed(self, plan: _Plan) -> _Plan | None:
        """With an `at` that leads each deal to such a point in the rules as the play began at."""
        start, opener, deals = plan.plays[0].start, plan.plays[0].decisions[0], self._deals(plan.seed)
        table, true_here = self._laid_out(plan, deals[0]), self._facts(start)
        wanted = self._played(plan, table, start)
        choices = [each for each in (opener.choice, *start.choices_on_offer) if each.is_action or each.params]
        for choice in list(dict.fromkeys(choices))[:3]:
            samples = takewhile(bool, (self._samples(deal, opener.player, choice.name) for deal in deals))
            judged = [
                (set(self._facts(each)), self._played(plan, table, each) == wanted)
                for some in samples
                for each in some[: 1 + _SAMPLES * 4 // len(plan.plays)]
            ]
            if (conditions := _telling_apart(true_here, judged)) is None:
                continue
            points = [self._first(deal, opener.player, choice, conditions) for deal in deals]
            asked = f"seat {opener.player + 1} to {'' if choice.is_action else 'choose '}{choice.name}"
            placed = replace(plan, points=list(filter(None, points)), at=[asked, *conditions])
            if all(points) and self._draft(placed):
                return placed
        return None

    def _first(self, deal: World, player: int, choice: ChoiceInfo, conditions: list[str]) -> World | None:
        asked = self._asked(deal, player, choice.name)
        return next((world for world in asked if set(self._facts(world)).issuperset(conditions)), None)

    def _facts(self, world: World) -> list[str]:
        """Conditions that hold there, starting with those likeliest to say where the rules have got to."""
        kinds = ["player", "enum", "truth", "number"]
        plain = [
            (variable, owner)
            for variable, owner in cells(world)
            if variable.per != "card" and variable.module in self._modules and not variable.type.is_list
            if variable.type.kind in kinds
        ]
        plain.sort(key=lambda cell: (cell[0].per != "game", kinds.index(cell[0].type.kind)))
        zones = [
            zone for zone in world.manifest.zone_order if world.manifest.zones[zone].module in self._modules
        ]
        sizes = {zone_named(world, zone): len(world.in_zone(zone)) for zone in zones}
        return [
            *([] if world.turn is None else [f"turn == seat({world.turn + 1})"]),
            *filter(None, (variable_is(world, cell) for cell in plain)),
            *(f"count({name}) {'> 0' if size else '== 0'}" for name, size in sizes.items()),
            *(f"count({name}) == {size}" for name, size in sizes.items() if 0 < size <= _LONG_ZONE),
        ]

    # Leaving out what makes no difference.

    def _shortened(self, plan: _Plan) -> _Plan:
        """What `setup` leaves to chance stays stated, if only as empty, unless nobody sees it.

        So does a bystander in each zone like one that the play used, and two in a pile that it used: an effect that
        came to reach further would otherwise find nothing to change.
        """
        deals, zones, declared = self._deals(plan.seed), plan.position.zones, self.game.manifest.zones
        touched, used = self._involved(plan.plays)
        near = {declared[zone].name for zone in touched}

        def is_idle(zone: int) -> bool:
            is_large = min(len(zones[zone]), len(deals[0].in_zone(zone))) > _LONG_ZONE
            is_fixed = all(contents(deal, zone) == contents(deals[0], zone) for deal in deals)
            return is_fixed and (
                (is_large and declared[zone].owner is None) or declared[zone].name not in near
            )

        self._tries = _MOST_TRIES // len(plan.plays)
        plan = self._without(plan, [("zone", zone) for zone in zones if is_idle(zone)])
        unused = {
            zone: [card for card in cards if card not in used] for zone, cards in plan.position.zones.items()
        }
        kept = {
            zone: (declared[zone].name in near) + (zone in touched and declared[zone].ordered)
            for zone in zones
        }
        spare = [card for zone, cards in unused.items() for card in cards[: -kept[zone] or None]]
        plan = self._without(plan, [("card", card) for card in spare])
        aside = [zone for zone in zones if declared[zone].seen_by == "nobody"]
        plan = self._without(plan, [("zone", zone) for zone in aside if zones[zone] and zone not in touched])
        settled = [
            cell
            for cell in plan.position.variables
            if cell[0].per == "card" or all(deal.value(*cell) == deals[0].value(*cell) for deal in deals)
        ]
        plan = self._without(plan, [cell for cell in settled if cell[0].module or cell[0].name != "face"])
        # A zone may have been stated only for variables that have now gone.
        alike = [
            zone
            for zone, cards in plan.position.zones.items()
            if all(d.in_zone(zone) == cards for d in deals)
        ]
        return self._without(plan, [("zone", zone) for zone in alike if zone not in touched])

    def _involved(self, plays: Sequence[Play]) -> tuple[set[int], set[int]]:
        """The zones and the cards that these plays used. A card that was only shuffled is not among them."""
        last, slots = plays[-1], self.game.manifest.slots
        cards = {card for play in plays for card in play.cards}
        cards.update(card for card in self.watched.values() if card is not None)
        cards.update(card for variable, card in changed_cells(last.start, last.end) if variable.per == "card")
        events = [event for play in plays for event in play.events]
        shuffled = shuffled_zones(events)
        zones = {*shuffled, *map(plays[0].start.zone_of, cards)}
        for event in events:
            if isinstance(event, Moved | Flipped):
                places = {event.source, event.to} if isinstance(event, Moved) else {event.zone}
                zones |= places
                cards |= set() if places & shuffled else {event.card % slots}
        return zones, cards

    def _without(self, plan: _Plan, details: Sequence[Detail]) -> _Plan:
        """Without as many of them as it is found to do without. Once the tries run out, that is all or none."""
        shorter = replace(plan, position=plan.position.without(details))
        self._tries -= 1
        if not details or self._draft(shorter):
            return shorter
        for part in (details[: len(details) // 2], details[len(details) // 2 :]) if details[1:] else ():
            plan = self._without(plan, part) if self._tries > 0 else plan
        return plan

    def _with_small_seed(self, plan: _Plan) -> _Plan:
        for seed in range(1, _LUCKS if plan.seed is not None and len(plan.plays) == 1 else 0):
            other = replace(plan, seed=seed)
            with suppress(GameError):
                table = self._laid_out(other, self._deal(seed, 0))
                if self._played(other, table, plan.points[0]) and (placed := self._placed(other)):
                    return placed
        return plan

    # Effects that have yet to be felt.

    def _finished(self, short: _Plan, whole: _Plan) -> Iterator[Draft]:
        """With a sequel, and then without. What the play did without, its effects may need."""
        draft, last = self._draft(short), self.plays[-1]
        assert draft
        names = [name for name, _ in self._unfelt(last.start, last.end)]
        found: list[Draft] = []
        for plan in (short, whole):
            if names and all(each.unchecked for each in found):
                found += self._with_sequel(plan, names)
        yield from sorted(found, key=lambda each: len(each.unchecked))[:1]
        yield replace(draft, unchecked=names)

    def _unfelt(self, before: World, after: World) -> list[tuple[str, World]]:
        """Each effect that was made meanwhile and shows in no gauge, with a twin of the game that lacks it."""
        shown = Outcome(before, after, self.watched).aspects
        twins = after.without_each_effect(before)
        return [(name, twin) for name, twin in twins if Outcome(before, twin, self.watched).aspects == shown]

    def _with_sequel(self, plan: _Plan, names: list[str]) -> Iterator[Draft]:
        endings = []
        for deal, point in zip(self._deals(plan.seed), plan.points, strict=True):
            state = State(self.game, self._laid_out(plan, deal))
            state.world.go_on_from(point)
            repeat(state, plan.plays[:-1])
            before = state.world.copy()
            repeat(state, plan.plays[-1:])
            unfelt = self._unfelt(before, state.world)
            if [name for name, _ in unfelt] != names:
                return
            endings.append(Ending(state.world, [twin for _, twin in unfelt]))
        if (steps := sequel(self.game, endings, self._modules)) and (draft := self._draft(plan)):
            unchecked = [name for n, name in enumerate(names) if all(n not in step.felt for step in steps)]
            yield replace(draft, sequel=steps, unchecked=unchecked)


def _telling_apart(facts: Sequence[str], judged: list[tuple[set[str], bool]]) -> list[str] | None:
    """A few of these facts that leave only good samples, or as few bad ones as can be. Nothing if none is good."""
    chosen: list[str] = []
    while len(chosen) < _MOST_CONDITIONS:
        good, bad = ([held for held, is_good in judged if is_good == sort] for sort in (True, False))
        if not good:
            return None
        if not bad:
            break
        gains = {
            fact: sum(fact in held for held in good) / len(good)
            - sum(fact in held for held in bad) / len(bad)
            for fact in facts
        }
        if not gains or gains[best := max(gains, key=gains.__getitem__)] <= 0:
            break
        chosen.append(best)
        judged = [(held, is_good) for held, is_good in judged if best in held]
    return chosen
