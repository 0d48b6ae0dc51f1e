"""Puts an appraisal of the cards into a report: its figures, its findings, and the edits that they call for."""

from __future__ import annotations

import math
import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from gamedef.definitions.model import Card, Definition, all_groups
from gamedef.playtest.analysis import wording as w
from gamedef.playtest.pricing.appraisal import RISK, Appraisal
from gamedef.playtest.results import CardUse, Combo, Finding, Measures, Pricing, Step
from gamedef.playtest.running.study import Study
from gamedef.source.nodes import fold_key
from gamedef.source.shell import command_line

SELDOM = 0.25
"""A card with a price is seldom reached if anyone can pay it in less than this share of its games."""
CARD_KINDS = ("strong-card", "weak-card", "combo")
MOST_EDITS = 8
VAGUE = 0.25
"""A new price is in doubt if it could be out by this part of the change, and by over half a unit."""


def with_prices(m: Measures, appraisal: Appraisal | None) -> Measures:
    if not appraisal:
        return m
    market, manifest = appraisal.market, appraisal.market.manifest
    risk, numbers = RISK / len(market.taken_by), defaultdict[tuple[str, str | None], list[int]](list)
    for kind in sorted(market.taken_by):
        group = manifest.kinds[kind].group
        numbers[manifest.kinds[kind].name, None if group is None else manifest.pool[group].name].append(kind)

    def priced(card: CardUse) -> CardUse:
        if not numbers[card.name, card.group]:
            return card
        kind = numbers[card.name, card.group].pop(0)
        strength, value = appraisal.strengths.get(kind), appraisal.values.get(kind)
        is_seldom = bool(manifest.priced_choices) and card.playable.rate < SELDOM
        return replace(
            card,
            price=market.price(kind),
            strength=strength.interval(risk) if strength and (value or card.playable.rate) else None,
            plays_like=value.plays_like if value else None,
            per_copy=value.excess.interval(2 * RISK if value.standing else risk) if value else None,
            standing=(value.standing if value else None) or ("seldom reached" if is_seldom else None),
        )

    combos: dict[tuple[str, ...], Combo] = {}
    for pair, synergy in sorted(appraisal.combos.items(), key=lambda each: -each[1].extra.value):
        names = tuple(manifest.kinds[kind].name for kind in pair)
        apart = synergy.first.value + synergy.second.value - synergy.neither.value
        combos.setdefault(
            tuple(sorted(names)), Combo(names, synergy.both.value, apart, synergy.extra.interval(RISK))
        )
    wanted = w.round_figure(appraisal.wanted) if appraisal.wanted else None
    pricing = Pricing(
        manifest.price, market.verb, market.lineup.seats, appraisal.games, tuple(combos.values()), wanted
    )
    return replace(m, cards=tuple(map(priced, m.cards)), pricing=pricing)


def out_of_line(m: Measures, standing: str) -> list[CardUse]:
    """The furthest out first. Of a card that is in several deck lists, only that one."""
    found: dict[str, CardUse] = {}
    cards = [card for card in m.cards if card.standing == standing]
    for card in sorted(cards, key=lambda card: -abs(card.per_copy.value) if card.per_copy else 0):
        found.setdefault(card.name, card)
    return list(found.values())


def card_findings(m: Measures) -> Iterator[Finding]:
    if not m.pricing:
        return
    where = f" ({m.label})" * bool(m.label)
    for card in out_of_line(m, "strong"):
        text = f"{_plays_like(card, 'stronger')}{where}. {_evidence(card, m.pricing.verb)}"
        yield Finding("strong-card", m.label, (card.name,), text)
    for combo in m.pricing.combos:
        text = (
            f"{w.joined(combo.cards)} are a combo{where}: a player who is given both wins {combo.together:.0%}, "
            f"which is {w.games_text(combo.extra)} than the two add up to apart."
        )
        yield Finding("combo", m.label, combo.cards, text)
    for card in out_of_line(m, "weak"):
        text = f"{_plays_like(card, 'weaker')}{where}. {_evidence(card, m.pricing.verb)}"
        yield Finding("weak-card", m.label, (card.name,), text)


def _plays_like(card: CardUse, way: str) -> str:
    if card.plays_like is None:
        return f"{card.name} is far {way} than the other cards"
    price = round(card.plays_like)
    article = "an" if price in (11, 18) or str(price).startswith("8") else "a"
    return f"{card.name} costs {card.price} and plays like {article} {price}"


def _evidence(card: CardUse, verb: str) -> str:
    assert card.per_copy
    if card.standing == "strong" and card.strength and card.strength.low > 0:
        return f"A player who can't {verb} it wins {w.games_text(card.strength.negated())}."
    other = "a usual card" + " of that price" * (card.plays_like is not None)
    text = f"A player who is given it wins {w.games_text(card.per_copy)} than with {other}"
    is_seldom = card.standing == "weak" and card.plays_like is not None and card.playable.rate < SELDOM
    return text + ": it is too dear, and not just seldom reached" * is_seldom + "."


def card_verdict(found: Sequence[Finding]) -> str:
    """Empty if no card has a finding."""
    names = {
        kind: list(dict.fromkeys(each.subjects for each in found if each.kind == kind)) for kind in CARD_KINDS
    }
    told = [
        f"{w.joined([each[0] for each in cards], 4)} {'is' if len(cards) == 1 else 'are'} too {way}"
        for way in ("strong", "weak")
        if (cards := names[f"{way}-card"])
    ]
    text = f"Not balanced: {'; '.join(told)}." if told else ""
    if pairs := [" with ".join(pair) for pair in names["combo"]]:
        text += f" {w.joined(pairs, 3)} {'is a combo' if len(pairs) == 1 else 'are combos'}."
    return text.strip()


def cards_in_line(settings: Sequence[Measures], found: Sequence[Finding]) -> str:
    """Empty unless they have been shown to be."""
    cards = [[card for card in m.cards if card.per_copy] for m in settings]
    is_shown = all(cards) and all(m.pricing and not m.pricing.games_wanted for m in settings)
    if not is_shown or any(each.kind in ("strong-card", "weak-card") for each in found):
        return ""
    unsure, total = (
        len(unjudged(settings)),
        len({w.card_name(c) for m in settings for c in m.cards if c.strength}),
    )
    if any(own[0].plays_like is None for own in cards):
        but = f", but {unsure} of the {total} could not be judged" * bool(unsure)
        return f"No card is far out of line with the rest{but}."
    if unsure:
        return f"Only {total - unsure} of the {total} cards could be judged; their prices are in line."
    return "The cards' prices are in line."


def unjudged(settings: Sequence[Measures]) -> list[str]:
    """The cards that players take, but that could not be set against the others."""
    cards = (card for m in settings for card in m.cards if card.strength and not card.per_copy)
    return list(dict.fromkeys(map(w.card_name, cards)))


def card_steps(study: Study, settings: Sequence[Measures], failures: Sequence[Finding]) -> Iterator[Step]:
    """For the first setting that has any such finding. `failures` are the gate's."""
    for setting, m in zip(study.settings, settings, strict=True):
        cards = [*out_of_line(m, "strong"), *out_of_line(m, "weak")]
        failed = {
            each.subjects[0] for each in failures if each.kind == "strong-card" and each.setting == m.label
        }
        failed -= {card.name for card in cards}
        cards += {card.name: card for card in m.cards if card.name in failed}.values()
        if m.pricing and (cards or m.pricing.combos):
            yield from _edits(study, m, setting.lineup.game.definition, cards)
            for combo in m.pricing.combos[:MOST_EDITS]:
                yield Step(
                    f"If {w.joined(combo.cards)} aren't meant to be so strong together, limit how often one feeds "
                    f"the other{', or make both dearer' if m.pricing.fields else ''}."
                )
            return


def _edits(study: Study, m: Measures, definition: Definition, cards: Sequence[CardUse]) -> Iterator[Step]:
    assert m.pricing
    edits, prices, unpriced = (
        list[str](),
        dict[str, object](),
        {"Weaken": list[str](), "Strengthen": list[str]()},
    )
    ranges, are_found, doubts = dict[str, str](), True, list[str]()
    for use in cards[:MOST_EDITS]:
        card, name = _card_named(definition, use)
        fields = [field for field in definition.card_fields if field.name.value in m.pricing.fields]
        numbers = {field: value for field in fields if type(value := card.fields[field.name.value]) is int}
        fair = None if use.plays_like is None else round(use.plays_like)
        if doubt := _doubt(use):
            fair = doubt[0]
        if (
            numbers
            and fair is not None
            and use.price is not None
            and (fair > use.price) != (use.standing == "weak")
        ):
            field = max(numbers, key=numbers.__getitem__)
            wanted = numbers[field] + fair - use.price
            value = max(min(wanted, wanted if field.max is None else field.max), field.min or 0)
            if value != numbers[field]:
                place = _place_of(definition, card)
                edits.append(f"{use.name}'s {field.name.value} from {numbers[field]} to {value} ({place})")
                doubts += (
                    [f"{use.name} could play like anything from {min(doubt)} to {max(doubt)}"]
                    if doubt
                    else []
                )
                prices[number := f"{name}.{field.name.value}"] = value
                most = 2 * max(value, numbers[field]) if field.max is None else field.max
                ranges[number] = f"{field.min or 0}..{most}"
                are_found &= use.standing in ("strong", "weak") and card.module in (
                    study.packs or [card.module]
                )
            if abs(value - wanted) <= 1 and value != numbers[field]:
                continue
        unpriced["Strengthen" if use.standing == "weak" else "Weaken"].append(use.name)
    if edits:
        values = {**study.options, **m.options, **prices}
        words = [word for name, value in values.items() for word in ("--set", f"{name}={value}")]
        caution = f" {w.joined(doubts, MOST_EDITS)}, so go no further until you have playtested again."
        text = f"Change {w.joined(edits, MOST_EDITS)}.{caution * bool(doubts)} To try that first:"
        yield Step(text, command_line("gamedef", "playtest", *study.words, *words))
        yield _tuning(study, m, ranges, are_found)
    for how, names in unpriced.items():
        if names:
            why = ": a new price alone may not be enough" if m.pricing.fields else ""
            yield Step(f"{how} {w.joined(names, MOST_EDITS)}{why}.")


def _doubt(card: CardUse) -> tuple[int, int] | None:
    """The prices that a mispriced card could play like, the nearest to its own first; None if its figure is sure."""
    lead, price = card.per_copy, card.price
    if card.standing not in ("strong", "weak") or not lead or price is None or card.plays_like is None:
        return None
    change, part = card.plays_like - price, lead.reach / abs(lead.value)
    if part <= VAGUE or abs(change) * part <= 0.5:
        return None
    least, most = max(math.floor(abs(change) * (1 - part)), 1), math.ceil(abs(change) * (1 + part))
    return (
        (price + least, price + most)
        if change > 0
        else (price - least, max(price - most, min(round(card.plays_like), 0)))
    )


def _place_of(definition: Definition, card: Card) -> str:
    """Where it is declared, which for a deck list's card is not in the list."""
    pooled = definition.lists.collection if definition.lists else ()
    span = next((x for x in pooled if (x.name, x.module) == (card.name, card.module)), card).span
    return f"{os.path.basename(span.file.path)}:{span.cell or span.line}"


def _tuning(study: Study, m: Measures, ranges: Mapping[str, str], are_found: bool) -> Step:
    """`are_found` says that `tune` would take up these cards without their names."""
    fixed, varied = {**study.options, **m.options}, set(map(fold_key, ranges))
    kept = {name: value for name, value in fixed.items() if fold_key(name) not in varied}
    words = [word for name, value in kept.items() for word in ("--set", f"{name}={value}")]
    if not are_found:
        words += [word for name, span in ranges.items() for word in ("--vary", f"{name}={span}")]
    text = "Or have the prices found and confirmed on fresh games; --write then changes your files:"
    return Step(text, command_line("gamedef", "tune", *study.words, *words, "--goal", "cards"))


def _card_named(definition: Definition, use: CardUse) -> tuple[Card, str]:
    """With the name that `--set` knows it by."""
    homes = [(None, definition.cards), *((group, group.cards) for group in all_groups(definition))]
    found = [(group, card) for group, cards in homes for card in cards if card.name == use.name]
    group, card = next(each for each in found if (each[0].name if each[0] else None) == use.group)
    return card, f"{group.name}/{card.name}" if group and not group.is_list and len(found) > 1 else card.name
