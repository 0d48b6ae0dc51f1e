"""What to try after a playtest."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from gamedef.compiled.vocabulary import distinct
from gamedef.definitions.model import Card, Definition, Field, Group, all_groups, all_kinds
from gamedef.playtest.analysis import wording as w
from gamedef.playtest.analysis.findings import NEARLY, TOO_VAGUE, sources
from gamedef.playtest.analysis.limits import games_for
from gamedef.playtest.analysis.prices import card_steps
from gamedef.playtest.analysis.verdict import uneven
from gamedef.playtest.results import Finding, Measures, PlaytestReport, Precision, Step
from gamedef.playtest.running.study import Study
from gamedef.source.nodes import fold_key
from gamedef.source.positions import Text
from gamedef.source.shell import command_line

MOST_VARIED = 3
NEARBY = 3
OPTION_REACH = 10
"""How far from their values a field and an option are worth trying, unless they are larger than this themselves."""
_ABOUT_A_SEAT = re.compile(
    r"^( *)(?! ).*(?:\bseat\b|\bfirst\(players\)|head_?start|handicap).*(?:\n\1 .*)*", re.MULTILINE
)
"""Such a line, with those that are indented under it."""
Ranges = dict[str, str]
"""What `--vary` takes: LOW..HIGH, by a number's name."""


def next_steps(study: Study, report: PlaytestReport) -> Iterator[Step]:
    settings = report.settings
    if any(each.kind == "fault" for each in report.findings):
        yield Step("Mend the fault first: the games that it stops may not be like the rest.")
        return
    yield from card_steps(study, settings, report.gate.failures if report.gate else ())
    yield from _balancing(study, settings, report.findings)
    if idle := _subjects(report, "idle-rules"):
        yield Step(f"Check that the rules of {idle} do what you meant.")
    if weak := _subjects(report, "list"):
        yield Step(f"Try other cards in place of {weak}.")
    if any(each.kind == "dominant-plan" for each in report.findings):
        yield Step("Weaken what the dominant plan leans on, or give players a way to answer it.")
    places = [card.worth_in_list for m in settings for card in m.cards if card.group in report.decklists]
    if report.gate and report.gate.undecided and not report.gate.failures:
        return  # The gate says what it would take.
    if report.vaguest:
        yield Step(_narrowing(report.vaguest, settings[0].trainings))
    if places and not weak and all(not each or each.reach > TOO_VAGUE for each in places):
        # With too few replays for any figure, a worth could be anything.
        reach = min(each.reach if each else 0.5 for each in places)
        more = games_for(reach, TOO_VAGUE / 2, report.games)
        yield Step(f"To see which cards earn their place, play about --games {more}, or fewer lists.")
    if not study.needs_judge and not any(bot.startswith("learned") for bot in settings[0].bots):
        yield Step(
            "Before you trust this, leave out --seats: bots then learn the game, and the strongest judges."
        )


def _narrowing(vaguest: Precision, trainings: int) -> str:
    now, then = w.rounded_up(100 * vaguest.reach, 1), w.rounded_up(100 * vaguest.could_be, 0)
    known = f"{vaguest.of[0].upper()}{vaguest.of[1:]} is known only to ± {now}."
    if vaguest.games:
        proviso = ", if the bots prove to play alike" * (trainings > 1)
        return f"{known} For ± {then}, play about --games {vaguest.games}{proviso}."
    return f"{known} More games won't help, as the bots taught themselves different ways to play. {w.LEARN_LONGER}"


def _subjects(report: PlaytestReport, kind: str) -> str:
    names = (name for each in report.findings if each.kind == kind for name in each.subjects)
    return w.joined(list(dict.fromkeys(names)), 3)


def _balancing(study: Study, settings: Sequence[Measures], found: Sequence[Finding]) -> Iterator[Step]:
    """For the worst group, a pack's before the game's own; and for the worst seat or side."""
    leads = {each: lead for each, lead in uneven(settings, found, study.judged).items() if abs(lead) > NEARLY}
    tested = {group.name for m in settings for group in m.groups if group.pack in study.packs}
    ranked = sorted(
        leads, key=lambda each: (each.subjects[0] not in tested, -round(abs(leads[each]), 6), -leads[each])
    )
    for kinds in (("group",), ("seat", "side")):
        if not (worst := next((each for each in ranked if each.kind in kinds), None)):
            continue
        setting, m = next(
            each for each in zip(study.settings, settings, strict=True) if each[1].label == worst.setting
        )
        definition = setting.lineup.game.definition
        if worst.kind == "group" and _group_named(definition, name := worst.subjects[0]).is_list:
            yield Step(
                f"{'Weaken' if leads[worst] > 0 else 'Strengthen'} {name}: try other cards in its list."
            )
            continue
        if worst.kind == "group":
            aim, varied = _for_group(definition, m, worst.subjects[0], leads[worst] > 0)
        else:
            aim, varied = f"Even out the {worst.kind}s, perhaps with a head start.", _for_seats(definition)
        varied = dict(list(varied.items())[:MOST_VARIED])
        how = "This looks for fair numbers:"
        if not varied:
            varied, how = _new_option(definition, m, worst.kind)
        words = list(study.words)
        for name, value in {**study.options, **m.options}.items():
            words += [] if _is_among(name, varied) else ["--set", f"{name}={value}"]
        for name, span in varied.items():
            words += ["--vary", f"{name}={span}"]
        words += ["--goal", "seats"] if worst.kind == "seat" else []
        yield Step(f"{aim} {how}", command_line("gamedef", "tune", *words))


def _group_named(definition: Definition, name: str) -> Group:
    return next(each for each in all_groups(definition) if each.name == name)


def _for_group(definition: Definition, m: Measures, name: str, is_strong: bool) -> tuple[str, Ranges]:
    """What to change, and the numbers that would change it."""
    group = _group_named(definition, name)
    measured = sources(m, name)[:: 1 if is_strong else -1]
    to_blame = [card for card, worth in measured if (worth.low > 0 if is_strong else worth.high < 0)]
    to_blame = to_blame or [card for card, _ in measured if len(measured) == 1 and not is_strong]
    card = next((each for each in group.cards if [each.name] == to_blame[:1]), None)
    what = card.name if card else f"{name}'s own ability" if to_blame else name
    fields = next(family.fields for family in definition.families if group in family.pool)
    varied = _options(definition, _scripts(card or group), group.module)
    if card and not varied:
        is_shared = sum(each.name == card.name for each in all_kinds(definition)) > 1
        varied = _numbers(f"{name}/{card.name}" if is_shared else card.name, card, definition.card_fields)
    # No number can be tuned on a card whose rules made no difference to who won.
    idle = {card for card, worth in measured if is_strong and worth.value == 0}
    scripts = (text for each in group.cards if each.name not in idle for text in _scripts(each))
    varied = varied or _options(definition, scripts, group.module)
    return f"{'Weaken' if is_strong else 'Strengthen'} {what}.", varied or _numbers(name, group, fields)


def _for_seats(definition: Definition) -> Ranges:
    """The options that the rules use in a line about a seat, or under one."""
    scripts = [definition.setup, definition.flow, definition.score]
    scripts += [define.script for module in definition.modules for define in module.defines]
    blocks = [found[0] for text in scripts if text for found in _ABOUT_A_SEAT.finditer(text.value)]
    return _options(definition, (each.partition("\n")[0] for each in blocks)) or _options(definition, blocks)


def _new_option(definition: Definition, m: Measures, kind: str) -> tuple[Ranges, str]:
    """One to add, where the rules have none that would serve; and how to add it. At 0 it changes nothing."""
    taken = [each.field.name.value for module in definition.modules for each in module.options]
    taken += [each.field.name.value for module in definition.modules for each in module.variables]
    if kind == "seat":
        name, low, high = distinct([*taken, "head_start"])[-1], 0, OPTION_REACH
        use = _head_start(definition, m, name)
    else:
        name, low, high = distinct([*taken, "tweak"])[-1], -NEARBY, NEARBY
        use = f"write `+ {name}` after the number in the rules that is to change"
    option = f"{name}: {{default: 0, min: {low}, max: {high}}}"
    return {
        name: f"{low}..{high}"
    }, f"Under `options`, add `{option}`, and {use}. Then this finds its best value:"


def _head_start(definition: Definition, m: Measures, option: str) -> str:
    """In the score, if a variable holds that. The line must run at every size of table."""
    weakest = min(m.seats, key=lambda each: each.win_share.value).seat
    scored = re.findall(r"\w+", definition.score.value if definition.score else "")
    own = (each.field for each in definition.modules[0].variables if each.per == "player" and not each.index)
    if not (points := [x.name.value for x in own if x.type.value == "number" and x.name.value in scored]):
        return f"have `setup` give seat {weakest} `{option}` more of something"
    gain = f"{points[0]} {'+' if definition.winner == 'highest' else '-'}= {option}"
    if weakest > definition.min_players or weakest == m.players > 2:
        return f"end `setup` with the line `for p in players: p.{gain} * (p.seat - 1)`"
    return f"end `setup` with the line `seat({weakest}).{gain}`"


def _scripts(holder: Card | Group) -> list[str]:
    hooks = (text for each in holder.abilities for text in (each.script, each.condition))
    return [text.value for text in (*holder.fields.values(), *hooks) if isinstance(text, Text)]


def _options(definition: Definition, scripts: Iterable[str], pack: str = "") -> Ranges:
    """Those that the scripts of this pack mention. One that the command line sets is the last resort."""
    words = {word for text in scripts for word in re.findall(r"\w+", text)}
    options = [(module.name, each) for module in definition.modules for each in module.options]
    found = {}
    for module, each in options:
        name = each.field.name.value
        owners = [owner for owner, other in options if other.field.name.value == name]
        if type(each.value) is int and name in words and (module == pack or pack not in owners):
            span = _range(each.field, each.value, max(abs(each.value), OPTION_REACH))
            found[f"{module}/{name}" if len(owners) > 1 else name] = span
    given = definition.bundle["options"]
    fixed = given if isinstance(given, dict) else {}
    return {name: span for name, span in found.items() if not _is_among(name, fixed)} or found


def _is_among(option: str, names: Iterable[str]) -> bool:
    """Either may be written with its pack or without."""
    path = [fold_key(part) for part in option.split("/")]
    others = ([fold_key(part) for part in name.split("/")] for name in names)
    return any(path in (other, other[-1:]) or path[-1:] == other for other in others)


def _numbers(name: str, holder: Card | Group, fields: Sequence[Field]) -> Ranges:
    return {
        f"{name}.{field.name}": _range(field, value, max(abs(value), NEARBY))
        for field in fields
        if type(value := holder.fields.get(field.name.value)) is int and value and not field.look_up
    }


def _range(field: Field, value: int, reach: int) -> str:
    """Without a `min`, a number that is not below 0 is taken to stay so."""
    low = field.min if field.min is not None else 0 if value >= 0 else value - reach
    high = field.max if field.max is not None else value + max(abs(value), NEARBY)
    return f"{max(low, value - reach)}..{min(high, value + reach)}"
