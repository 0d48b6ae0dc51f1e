"""An agenda in plain words."""

from __future__ import annotations

from gamedef.compiled.agendas import HIGHEST, LOWEST, Agenda, Condition, Rule
from gamedef.compiled.manifest import Manifest
from gamedef.compiled.vocabulary import NAME_GAUGE, Gauge, Vocabulary, vocabulary_of


def text_of(manifest: Manifest, agenda: Agenda) -> tuple[str, ...]:
    """A line for each rule, the one that is tried first at the top."""
    return tuple(_rule_text(vocabulary_of(manifest), rule) for rule in agenda)


def _rule_text(vocabulary: Vocabulary, rule: Rule) -> str:
    verb, gauges, conditions = vocabulary.verbs[rule.verb], vocabulary.gauges, rule.other_conditions
    card = (
        "any card" * (NAME_GAUGE in verb.gauges)
        if rule.card is None
        else gauges[NAME_GAUGE].values[rule.card]
    )
    text = verb.words.format(card).strip()
    if conditions:
        text += " if " + " and ".join(_condition_text(gauges[each.gauge], each) for each in conditions)
    if rule.direction:
        preference = gauges[rule.preference]
        least, most = ("lowest", "highest") if " is {}" in preference.words else ("fewest", "most")
        end = preference.words.format(most if rule.direction > 0 else least)
        text += f", {'where ' * (' is {}' in preference.words)}{end}"
    return text


def _condition_text(gauge: Gauge, condition: Condition) -> str:
    def said(value: int) -> str:
        return gauge.values[value] if gauge.values else str(value)

    _, lowest, highest = condition
    if lowest == highest:
        amount = said(lowest)
    elif highest == HIGHEST:
        amount = "anything" if lowest == LOWEST else f"at least {said(lowest)}"
    else:
        amount = f"at most {said(highest)}" if lowest == LOWEST else f"{said(lowest)} to {said(highest)}"
    return gauge.words.format(amount)
