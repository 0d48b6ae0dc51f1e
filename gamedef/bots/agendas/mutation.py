"""Small changes to an agenda. They take their cards and thresholds from moves that it was really offered."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import isqrt
from random import Random
from typing import TypeVar

from gamedef.compiled.agenda_rounds import Glimpse
from gamedef.compiled.agendas import HIGHEST, LOWEST, MOST_CONDITIONS, MOST_RULES, Agenda, Condition, Rule
from gamedef.compiled.manifest import NONE
from gamedef.compiled.vocabulary import CLOCK_GAUGE, HELD_GAUGE, NAME_GAUGE, Vocabulary

T = TypeVar("T")
PARTICULAR_RULES = 14
"""The most that have conditions."""


class Dice(Random):
    """Only `random()` is promised to give the same numbers in every Python."""

    def below(self, count: int) -> int:
        return int(self.random() * count)

    def one_of(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def one_in(self, count: int) -> bool:
        return not self.below(count)


def simplifications(agenda: Agenda) -> Iterator[Agenda]:
    """Each without one rule, condition or preference."""
    for place, rule in reversed([*enumerate(agenda)]):
        yield _spliced(agenda, place)
        for number in range(len(rule.conditions)):
            yield _spliced(agenda, place, rule._replace(conditions=_spliced(rule.conditions, number)))
        if rule.direction:
            yield _spliced(agenda, place, Rule(rule.verb, rule.conditions))


def bulk(agenda: Agenda) -> int:
    """How much there is to read, besides a plain rule for each verb."""
    return sum(len(rule.conditions) + abs(rule.direction) for rule in agenda)


class Mutator:
    """Of the agenda that had these glimpses, of which there is at least one. It may borrow the `proven` rules."""

    def __init__(
        self, vocabulary: Vocabulary, glimpses: Sequence[Glimpse], proven: Sequence[Rule], dice: Dice
    ) -> None:
        self._vocabulary, self._proven, self._dice = vocabulary, proven, dice
        self._glimpses = defaultdict[int, list[Glimpse]](list)
        for glimpse in glimpses:
            self._glimpses[glimpse.verb].append(glimpse)
        offers = {verb: sum(each.offers for each in found) for verb, found in self._glimpses.items()}
        self._verbs = sorted(offers, key=lambda verb: -offers[verb])
        self._by_name = {verb: _grouped_by_name(found) for verb, found in self._glimpses.items()}
        weights = {verb: isqrt(isqrt(offers[verb]) * len(self._by_name[verb])) for verb in self._verbs}
        self._weighted_verbs = [verb for verb, weight in weights.items() for _ in range(weight)]
        self._varying = {verb: self._gauges_that_vary(verb) for verb in self._verbs}
        self._clocks = {verb: self._clock(verb) for verb in self._verbs}
        self._changes: list[Callable[[Agenda], Agenda]] = [
            *[self._with_new_rule] * 10,
            *[self._with_proven_rule] * 3,
            *[self._with_new_condition] * 2,
            *[self._with_threshold_shifted] * 3,
            *[self._with_rule_moved] * 2,
            *[self._with_new_preference] * 2,
            self._simplified,
        ]

    @property
    def breadth(self) -> int:
        """How many cards, and gauges of verbs, a rule could speak of."""
        return sum(len(self._by_name[verb]) + sum(map(len, self._varying[verb])) for verb in self._verbs)

    def fresh(self) -> Agenda:
        """A plain rule for each verb, in any order."""
        verbs = sorted(self._verbs, key=lambda verb: self._dice.random())[: MOST_RULES - PARTICULAR_RULES]
        return tuple(self._preferring(Rule(verb)) for verb in verbs)

    def mutant(self, agenda: Agenda) -> Agenda:
        """It may be the same."""
        for _ in range(1 + self._dice.one_in(10)):
            agenda = self._dice.one_of(self._changes)(agenda) if agenda else self._with_new_rule(agenda)
        while len(particular := [n for n, rule in enumerate(agenda) if rule.conditions]) > PARTICULAR_RULES:
            agenda = _spliced(agenda, self._dice.one_of(particular))
        return self.completed(agenda, self._dice.below(2))

    def completed(self, agenda: Agenda, backwards: int = 0) -> Agenda:
        """With a last plain rule for each verb that has none, so that no decision between verbs is left to luck."""
        covered = {rule.verb for rule in agenda if not rule.conditions}
        missing = [Rule(verb) for verb in self._verbs if verb not in covered]
        return (*agenda, *(reversed(missing) if backwards else missing))[:MOST_RULES]

    def _gauges_that_vary(self, verb: int) -> list[list[int]]:
        """By sort, so that one variable isn't lost among a count of every card."""
        sorts = defaultdict[tuple[int, bool], list[int]](list)
        readings = [*zip(*(glimpse.readings for glimpse in self._glimpses[verb]), strict=True)]
        for number in self._vocabulary.verbs[verb].gauges:
            if len(set(readings[number])) > 1 and number != NAME_GAUGE:
                gauge = self._vocabulary.gauges[number]
                sorts[gauge.sort, gauge.is_of_move].append(number)
        return list(sorts.values())

    def _clock(self, verb: int) -> int | None:
        """The gauge that best tells how late it is, if any does: it rises or falls most steadily."""
        glimpses = sorted(self._glimpses[verb], key=lambda glimpse: glimpse.readings[CLOCK_GAUGE])
        pairs = [
            (a.readings, b.readings) for a, b in zip(glimpses, glimpses[len(glimpses) // 3 :], strict=False)
        ]
        trends = {
            n: abs(sum((late[n] > early[n]) - (late[n] < early[n]) for early, late in pairs))
            for sort in self._varying[verb]
            for n in sort
            if not self._vocabulary.gauges[n].is_of_move
        }
        best = max(trends, key=trends.__getitem__, default=None)
        return best if best is not None and 2 * trends[best] > len(pairs) else None

    def _with_new_rule(self, agenda: Agenda) -> Agenda:
        """One that would have made a move that was on offer."""
        dice = self._dice
        glimpse = dice.one_of(dice.one_of(self._by_name[dice.one_of(self._weighted_verbs)]))
        rule, name = Rule(glimpse.verb), glimpse.readings[NAME_GAUGE]
        if name == NONE or dice.one_in(3):
            rule = self._preferring(rule if dice.one_in(4) else self._narrowed(rule, glimpse))
        else:
            rule = Rule(glimpse.verb, (Condition(NAME_GAUGE, name, name),))
            rule = rule if dice.one_in(5) else self._narrowed(rule, glimpse)
        last = min(glimpse.rule, len(agenda))
        place = last if dice.one_in(3) else dice.below(last + 1)
        return (*agenda[:place], rule, *agenda[place:])

    def _with_proven_rule(self, agenda: Agenda) -> Agenda:
        """Ahead of the plain rule for its verb."""
        if not self._proven:
            return self._with_new_rule(agenda)
        rule = self._dice.one_of(self._proven)
        rest = [each for each in agenda if each != rule]
        last = next(
            (n for n, each in enumerate(rest) if each.verb == rule.verb and not each.conditions), len(rest)
        )
        rest.insert(self._dice.below(last + 1), rule)
        return tuple(rest)

    def _with_new_condition(self, agenda: Agenda) -> Agenda:
        rule = agenda[place := self._dice.below(len(agenda))]
        glimpses = self._glimpses.get(rule.verb, [])
        fitting = [
            g for g in glimpses if all(low <= g.readings[n] <= high for n, low, high in rule.conditions)
        ]
        return (
            _spliced(agenda, place, self._narrowed(rule, self._dice.one_of(fitting))) if fitting else agenda
        )

    def _narrowed(self, rule: Rule, glimpse: Glimpse) -> Rule:
        """By a condition that the glimpse only just meets. How many are held and how late it is matter most often."""
        dice, gauges, sorts = self._dice, self._vocabulary.gauges, self._varying[rule.verb]
        if rule.card is not None:
            sorts = [sort for sort in sorts if not gauges[sort[0]].is_printed]
        if not sorts:
            return rule
        varying = {number for sort in sorts for number in sort}
        clock = self._clocks[rule.verb]
        gauge = clock if clock is not None and dice.one_in(3) else dice.one_of(dice.one_of(sorts))
        if rule.card is not None and HELD_GAUGE in varying and dice.one_in(2):
            condition = Condition(HELD_GAUGE, highest=dice.below(2 + dice.one_in(3) * 2))
        elif (reading := glimpse.readings[gauge]) == NONE:
            return rule
        elif not gauges[gauge].is_ordered or (gauges[gauge].values and dice.one_in(2)):
            condition = Condition(gauge, reading, reading)
        else:
            condition = (
                Condition(gauge, lowest=reading) if dice.one_in(2) else Condition(gauge, highest=reading)
            )
        kept = [each for each in rule.conditions if each.gauge != condition.gauge]
        return rule._replace(conditions=(*kept[: MOST_CONDITIONS - 1], condition))

    def _with_threshold_shifted(self, agenda: Agenda) -> Agenda:
        dice, gauges = self._dice, self._vocabulary.gauges
        thresholds = [
            (place, number)
            for place, rule in enumerate(agenda)
            for number, condition in enumerate(rule.conditions)
            if not gauges[condition.gauge].values
        ]
        if not thresholds:
            return self._with_new_condition(agenda)
        place, number = dice.one_of(thresholds)
        rule = agenda[place]
        gauge, lowest, highest = rule.conditions[number]
        value = highest if lowest == LOWEST else lowest
        value += dice.one_of((-1, 1)) * (1 if dice.one_in(2) else 2 + dice.below(1 + abs(value) // 3))
        shifted = Condition(gauge, *(end if end in (LOWEST, HIGHEST) else value for end in (lowest, highest)))
        return _spliced(agenda, place, rule._replace(conditions=_spliced(rule.conditions, number, shifted)))

    def _with_rule_moved(self, agenda: Agenda) -> Agenda:
        source, place = self._dice.below(len(agenda)), self._dice.below(len(agenda))
        rest = _spliced(agenda, source)
        return (*rest[:place], agenda[source], *rest[place:])

    def _with_new_preference(self, agenda: Agenda) -> Agenda:
        places = [n for n, rule in enumerate(agenda) if rule.card is None]
        if not places:
            return agenda
        place = self._dice.one_of(places)
        return _spliced(agenda, place, self._preferring(agenda[place]))

    def _preferring(self, rule: Rule) -> Rule:
        gauges = self._vocabulary.gauges
        usable = [n for sort in self._varying.get(rule.verb, ()) for n in sort if gauges[n].is_of_move]
        usable = [number for number in usable if gauges[number].kind != "label"]
        if not usable or self._dice.one_in(8):
            return Rule(rule.verb, rule.conditions)
        return rule._replace(preference=self._dice.one_of(usable), direction=self._dice.one_of((-1, 1, 1)))

    def _simplified(self, agenda: Agenda) -> Agenda:
        return self._dice.one_of([*simplifications(agenda)])


def _grouped_by_name(glimpses: Sequence[Glimpse]) -> list[list[Glimpse]]:
    named = defaultdict[int, list[Glimpse]](list)
    for glimpse in glimpses:
        named[glimpse.readings[NAME_GAUGE]].append(glimpse)
    return list(named.values())


def _spliced(items: tuple[T, ...], place: int, *instead: T) -> tuple[T, ...]:
    return (*items[:place], *instead, *items[place + 1 :])
