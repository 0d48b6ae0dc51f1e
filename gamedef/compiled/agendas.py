"""An agenda, which users know as a plan: a short list of rules, as data for the kernel to follow."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from gamedef.compiled.manifest import NONE
from gamedef.compiled.vocabulary import NAME_GAUGE, Gauge, Vocabulary
from gamedef.kernel.search import agendas as kernel

MOST_RULES, MOST_CONDITIONS = kernel.MOST_RULES, kernel.MOST_CONDITIONS
LOWEST, HIGHEST = NONE + 1, -NONE
"""The open ends of a condition. A gauge that can't be read meets none."""


class Condition(NamedTuple):
    gauge: int
    """Of the game's `Vocabulary`, as a rule's verb and preference are."""
    lowest: int = LOWEST
    highest: int = HIGHEST


class Rule(NamedTuple):
    """Of the verb's moves that meet the conditions, it takes one that is furthest in `direction` by `preference`."""

    verb: int
    conditions: tuple[Condition, ...] = ()
    preference: int = 0
    direction: int = 0

    @property
    def card(self) -> int | None:
        """The one name that its first condition allows, if that is what it says."""
        gauge, lowest, highest = self.conditions[0] if self.conditions else Condition(NAME_GAUGE)
        return lowest if gauge == NAME_GAUGE and lowest == highest else None

    @property
    def other_conditions(self) -> tuple[Condition, ...]:
        return self.conditions[self.card is not None :]


Agenda = tuple[Rule, ...]


def write_vocabulary(record: kernel.Agenda, vocabulary: Vocabulary) -> None:
    for cells, numbers in (
        (record.verbs, vocabulary.verb_of),
        (record.card_arguments, vocabulary.card_arguments),
        (record.fields, vocabulary.fields),
    ):
        for index, number in enumerate(numbers):
            cells[index] = number


def write_rules(record: kernel.Agenda, vocabulary: Vocabulary, agenda: Agenda) -> None:
    record.rule_count = len(agenda)
    for rule, written in zip(agenda, record.rules, strict=False):
        write_rule(written, vocabulary, rule)


def write_rule(record: kernel.Rule, vocabulary: Vocabulary, rule: Rule) -> None:
    record.verb, record.name = rule.verb, NONE if rule.card is None else rule.card
    record.direction, record.condition_count, record.uses = rule.direction, len(rule.other_conditions), 0
    _write_gauge(record.preference, vocabulary.gauges[rule.preference])
    for condition, cells in zip(rule.other_conditions, record.conditions, strict=False):
        cells.lowest, cells.highest = condition.lowest, condition.highest
        _write_gauge(cells.gauge, vocabulary.gauges[condition.gauge])


def write_gauges(records: Iterable[kernel.Gauge], gauges: Iterable[Gauge]) -> None:
    for record, gauge in zip(records, gauges, strict=True):
        _write_gauge(record, gauge)


def _write_gauge(record: kernel.Gauge, gauge: Gauge) -> None:
    record.sort, record.place = gauge.sort, gauge.place
    record.stride, record.card = gauge.stride, gauge.card
