"""An agenda as a strategy in the game's own language. Each rule scores higher than all those after it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from gamedef.compiled.agendas import HIGHEST, LOWEST, Agenda, Condition, Rule
from gamedef.compiled.manifest import Manifest
from gamedef.compiled.vocabulary import CARD, OWN_CARDS, Gauge, own_cards, quoted, vocabulary_of

_PLAIN_KEY = re.compile(r"(?!(?i:y|n|yes|no|on|off|true|false|null)$)[^\W\d]\w*")


def strategy_of(manifest: Manifest, agenda: Agenda, name: str, help: str) -> str:
    """YAML with one key, `strategies`."""
    vocabulary, scripts = vocabulary_of(manifest), dict[str, list[str]]()
    gauges = vocabulary.gauges
    reach = max((gauges[rule.preference].reach for rule in agenda if rule.direction), default=0)
    step = 10 ** len(str(2 * reach + 2))
    for number, verb in enumerate(vocabulary.verbs):
        lines: list[str] = []
        for place, rule in enumerate(agenda):
            if rule.verb == number:
                score = _score(gauges[rule.preference], rule, step * (len(agenda) - place))
                tests = [test for each in rule.conditions for test in _tests(gauges[each.gauge], each)]
                if not tests:
                    scripts[verb.name] = [*lines, f"return {score}"] if lines else [score]
                    break
                lines.append(f"if {' and '.join(dict.fromkeys(tests))}: return {score}")
                scripts[verb.name] = [*lines, "return 0"]
        if verb.name in scripts:
            scripts[verb.name] = [line.replace(CARD, verb.card) for line in scripts[verb.name]]
    text = ["strategies:", f"  {name}:", f"    help: {json.dumps(help)}", "    score:"]
    for move, lines in scripts.items():
        if any(f"({OWN_CARDS} where" in line for line in lines):
            last = lines[-1].removeprefix("return ")
            lines = [f"let {OWN_CARDS} = {own_cards(manifest)}", *lines[:-1], f"return {last}"]
        key = move if _PLAIN_KEY.fullmatch(move) else json.dumps(move, ensure_ascii=False)
        is_plain = len(lines) == 1 and re.fullmatch(r"[\w .+()-]+", lines[0])
        text += (
            [f"      {key}: {lines[0]}"] if is_plain else [f"      {key}: |", *(" " * 8 + x for x in lines)]
        )
    return "\n".join(text) + "\n"


def _score(gauge: Gauge, rule: Rule, rank: int) -> str:
    if not rule.direction:
        return str(rank)
    amount = {
        "truth": f"(1 if {gauge.script} else 0)",
        "enum": f"position({gauge.script})",
        "player": _seats_to_the_left(gauge),
    }.get(gauge.kind, gauge.script)
    score = f"{rank} {'+-'[rule.direction < 0]} {amount}"
    return f"{score} if {gauge.script} != none else {rank - gauge.reach - 1}" if gauge.may_be_none else score


def _seats_to_the_left(gauge: Gauge) -> str:
    return f"(({gauge.script}.seat - me.seat) % count(players))"


def _tests(gauge: Gauge, condition: Condition) -> Iterator[str]:
    """`==` and `in` accept `none`; `<` does not."""
    (_, lowest, highest), script = condition, gauge.script
    allowed = [value for number, value in enumerate(gauge.values) if lowest <= number <= highest]
    if gauge.kind == "truth":
        yield from {("true",): [script], ("false",): [f"not {script}"], (): ["false"]}.get(tuple(allowed), [])
    elif gauge.kind == "player" and lowest == highest and lowest in (0, 1):
        yield f"{script} == {'me.left' if lowest else 'me'}"
    elif gauge.kind in ("enum", "label") and len(allowed) == 1:
        yield f"{script} == {quoted(allowed[0])}"
    elif gauge.kind == "label":
        yield f"{script} in [{', '.join(map(quoted, allowed))}]" if allowed else "false"
    else:
        if gauge.may_be_none:
            yield f"{script} != none"
        script = _seats_to_the_left(gauge) if gauge.kind == "player" else script
        ends = {"==": lowest} if lowest == highest else {">=": lowest, "<=": highest}
        for sign, end in ends.items():
            if end not in (LOWEST, HIGHEST):
                yield f"{script} {sign} {quoted(gauge.values[end]) if gauge.kind == 'enum' else end}"
