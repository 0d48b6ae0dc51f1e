"""An agenda in plain words."""

from __future__ import annotations

import re
from itertools import groupby

from gamedef.compiled.agendas import HIGHEST, LOWEST, Agenda, Condition, Rule
from gamedef.compiled.manifest import Manifest
from gamedef.compiled.vocabulary import HELD_GAUGE, NAME_GAUGE, Gauge, Vocabulary, vocabulary_of


def text_of(manifest: Manifest, agenda: Agenda) -> tuple[str, ...]:
    """A line for each rule, the one that is tried first at the top. Rules in a row that only name cards share one."""
    vocabulary, lines = vocabulary_of(manifest), list[str]()
    for verb, run in groupby(agenda, lambda rule: rule.verb if _only_names(rule) else None):
        if verb is None:
            lines += [_rule_text(vocabulary, rule) for rule in run]
        else:
            cards = ", else ".join(_which_move(vocabulary, rule) for rule in run)
            lines.append(vocabulary.verbs[verb].words.format(cards))
    return tuple(lines)


def _only_names(rule: Rule) -> bool:
    return rule.card is not None and not rule.other_conditions and not rule.direction


def _rule_text(vocabulary: Vocabulary, rule: Rule) -> str:
    verb, gauges, conditions = vocabulary.verbs[rule.verb], vocabulary.gauges, rule.other_conditions
    of_move = [number for number in verb.gauges if gauges[number].is_of_move]
    if len(of_move) == 1:  # a lone number or word needs no naming
        which = [_amount(gauges[each.gauge], each) for each in conditions if each.gauge in of_move]
        conditions = tuple(each for each in conditions if each.gauge not in of_move)
        if rule.direction and rule.preference in of_move:
            ends = ("as low as allowed", "as high as allowed")
            which.append(
                (("false", "true") if gauges[rule.preference].kind == "truth" else ends)[rule.direction > 0]
            )
        text = verb.words.format(", ".join(which))
    else:
        text = verb.words.format(_which_move(vocabulary, rule))
    tests = " and ".join(_test(gauges[each.gauge], each) for each in conditions)
    return f"{text.strip()} if {tests}" if tests else text.strip()


def _test(gauge: Gauge, condition: Condition) -> str:
    text = gauge.words.format(_amount(gauge, condition))
    if gauge.kind != "number" or gauge.card >= 0 or " 1 " not in text:
        return text
    # An odd plural, such as "lives", has no singular that can be guessed.
    return text.replace(" 1 ", " 1 of the ") if re.search("[ivhxs]es$", text) else text.removesuffix("s")


def _which_move(vocabulary: Vocabulary, rule: Rule) -> str:
    has_card = NAME_GAUGE in vocabulary.verbs[rule.verb].gauges
    preference = vocabulary.gauges[rule.preference]
    card = None if rule.card is None else vocabulary.gauges[NAME_GAUGE].values[rule.card]
    if not rule.direction or not preference.is_of_move:
        return card or ("any card" if has_card else "")
    if rule.preference == HELD_GAUGE:
        which = f"held {'most' if rule.direction > 0 else 'least'}"
    elif preference.values:
        ends = preference.values[0], preference.values[-1]
        which = f"with {preference.key.replace('_', ' ')} nearest {ends[rule.direction > 0]}"
    else:
        which = f"with the {'highest' if rule.direction > 0 else 'lowest'} {preference.key.replace('_', ' ')}"
    return f"{card or 'the card'} {which}" if card or has_card else which


def _amount(gauge: Gauge, condition: Condition) -> str:
    def said(value: int) -> str:
        return gauge.values[value] if gauge.values else str(value)

    _, lowest, highest = condition
    if gauge.is_count and highest == 0:
        return "no" if gauge.key != "held" else "none"
    if lowest == highest:
        return said(lowest)
    if highest == HIGHEST:
        return "anything" if lowest == LOWEST else f"at least {said(lowest)}"
    return f"at most {said(highest)}" if lowest == LOWEST else f"{said(lowest)} to {said(highest)}"
