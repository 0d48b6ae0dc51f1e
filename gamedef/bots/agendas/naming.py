"""An agenda as a bot's name, such as `plan:play/buy=witch@held:..1/buy+cost/rest`, which says all of it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from gamedef.compiled.agendas import HIGHEST, LOWEST, MOST_CONDITIONS, MOST_RULES, Agenda, Condition, Rule
from gamedef.compiled.manifest import Manifest
from gamedef.compiled.vocabulary import Gauge, Vocabulary, distinct, key_of, vocabulary_of
from gamedef.source.diagnostics import UsageError, suggest

PREFIX = "plan:"
_RULE = re.compile(r"(\w+)(?:([+-])([\w.]+))?(?:=(\w+))?((?:@[\w.]+:[-\w.]+)*)")
_NUMBER = re.compile(r"-?[0-9]{1,10}")
_EXAMPLE = "A plan reads like plan:buy=witch@held:..1/buy+cost/rest."


def name_of(manifest: Manifest, agenda: Agenda) -> str:
    return PREFIX + "/".join(_rule_name(vocabulary_of(manifest), rule) for rule in agenda)


def agenda_named(manifest: Manifest, name: str) -> Agenda:
    """Raises `UsageError`."""
    rules = name.strip().casefold().removeprefix(PREFIX)
    agenda = tuple(_rule_named(vocabulary_of(manifest), rule) for rule in rules.split("/") if rules)
    if len(agenda) > MOST_RULES:
        raise UsageError(f"This plan has {len(agenda)} rules.", f"A plan has at most {MOST_RULES}.")
    return agenda


def _rule_name(vocabulary: Vocabulary, rule: Rule) -> str:
    name = vocabulary.verbs[rule.verb].key
    if rule.direction:
        name += "+-"[rule.direction < 0] + vocabulary.gauges[rule.preference].key
    for place, (number, lowest, highest) in enumerate(rule.conditions):
        gauge = vocabulary.gauges[number]
        name += "=" if place == 0 and rule.card is not None else f"@{gauge.key}:"
        ends = [lowest] if lowest == highest else [lowest, highest]
        name += "..".join(_value_name(gauge, end) for end in ends)
    return name


def _value_name(gauge: Gauge, value: int) -> str:
    if value in (LOWEST, HIGHEST):
        return ""
    return distinct(map(key_of, gauge.values))[value] if gauge.values else str(value)


def _rule_named(vocabulary: Vocabulary, text: str) -> Rule:
    if not (found := _RULE.fullmatch(text)):
        raise UsageError(f"`{text}` is no rule of a plan.", _EXAMPLE)
    word, sign, preferred, card, rest = found.groups()
    verb = _place_of(word, [each.key for each in vocabulary.verbs], "move", text)
    usable = vocabulary.verbs[verb].gauges

    def gauge_named(key: str) -> int:
        return usable[_place_of(key, [vocabulary.gauges[each].key for each in usable], "measure", text)]

    conditions = []
    for part in (f"@name:{card}{rest}" if card else rest).split("@")[1:]:
        key, _, amount = part.partition(":")
        gauge, (lowest, dots, highest) = gauge_named(key), amount.partition("..")
        ends = zip((lowest, highest if dots else lowest), (LOWEST, HIGHEST), strict=True)
        values = [_value_named(vocabulary.gauges[gauge], end, text) if end else open for end, open in ends]
        conditions.append(Condition(gauge, *values))
    if len(conditions) > MOST_CONDITIONS:
        raise UsageError(f"`{text}` has too many conditions.", f"A rule has at most {MOST_CONDITIONS}.")
    if not sign:
        return Rule(verb, tuple(conditions))
    if vocabulary.gauges[gauge_named(preferred)].kind == "label":
        raise UsageError(f"In the plan's rule `{text}`, `{preferred}` has no highest or lowest.", _EXAMPLE)
    return Rule(verb, tuple(conditions), gauge_named(preferred), 1 if sign == "+" else -1)


def _value_named(gauge: Gauge, word: str, rule: str) -> int:
    if gauge.values:
        return _place_of(word, distinct(map(key_of, gauge.values)), gauge.key, rule)
    if not _NUMBER.fullmatch(word):
        raise UsageError(f"In the plan's rule `{rule}`, `{word}` is no number.", _EXAMPLE)
    return int(word)


def _place_of(word: str, words: Sequence[str], sort: str, rule: str) -> int:
    if word not in words:
        hint = suggest(word, words) or f"It could be: {', '.join(words[:20])}."
        raise UsageError(f"In the plan's rule `{rule}`, there is no {sort} `{word}`.", hint)
    return words.index(word)
