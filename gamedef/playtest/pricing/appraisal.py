"""Appraises a table's cards: screens them all, and then tries the few that stand out on fresh games."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import NormalDist, fmean, median

from gamedef.compiled.card_trials import NO_GIFT
from gamedef.compiled.totals import Totals
from gamedef.playtest.pricing import effects
from gamedef.playtest.pricing.curve import FEWEST_ALIKE, Curve, usual_strength
from gamedef.playtest.pricing.effects import Effect, Synergy
from gamedef.playtest.pricing.experiments import Bars, Gifts, Laboratory, Pair, Pairs
from gamedef.playtest.pricing.market import Market
from gamedef.playtest.results import Standing

RISK = 0.01
"""That any card, and that any pair, is named by luck."""
GAMES_TO_BAR, MOST_TO_BAR = 12_000, 30_000
GAMES_TO_GIVE, GAMES_FOR_A_KIND = 3_000, 120
GAMES_FOR_SUSPECTS, GAMES_FOR_PAIRS = 3_000, 4_000
"""These are in full. The pairs that pass their first trial get as many again."""
MOST_PER_GAME, FEWEST_PER_GAME = 2, 0.5
"""For each of the playtest's games. Between these, the experiments are played in full."""
MOST_SUSPECTS, MOST_PAIRS, MOST_FINALISTS = 10, 10, 3
LEAST_SYNERGY = 0.1
STAND_INS = 4
STRONGER = 1.5
"""Times the usual strength."""
SUSPICIOUS = 0.6
"""Of the excess at which a card is out of line."""
DOMINANT, MOST_WITHHELD = 0.12, 2
"""A strength so far above the usual may be that of a card which everyone takes."""
BARGAIN = 0.05
"""A strength beyond doubt so far above the usual, in a cheap card, is a second witness that it is too cheap."""


@dataclass(frozen=True)
class CardValue:
    excess: Effect
    """What a copy gives its player, beyond what is usual for its price."""
    plays_like: float | None
    standing: Standing | None


@dataclass(frozen=True)
class Appraisal:
    market: Market
    games: int
    strengths: Mapping[int, Effect]
    values: Mapping[int, CardValue]
    combos: Mapping[Pair, Synergy] = field(default_factory=dict)
    wanted: int = 0
    """If these games are too few to find a card that is far out of line: about how many the playtest would need."""
    withheld: tuple[int, ...] = ()
    """The kinds that nobody could take in the gifts' games, except as a gift."""

    def above_usual(self, kind: int, judged: Collection[int] = ()) -> Effect | None:
        """Its strength, less that of the cards nearest in price. Cards under judgment don't say what is usual."""
        others = {each: effect for each, effect in self.strengths.items() if each not in judged}
        usual = usual_strength(self.market, kind, others if len(others) >= FEWEST_ALIKE else self.strengths)
        return self.strengths[kind] - usual if usual and kind in self.strengths else None


def appraise(lab: Laboratory, games: int, judged: Collection[int] = ()) -> Appraisal:
    """For a playtest of so many games. Each suspect's figures are from games that had no part in picking it."""
    market = lab.market
    to_give = max(GAMES_TO_GIVE, GAMES_FOR_A_KIND * len(market.taken_by))
    full = GAMES_TO_BAR + to_give + GAMES_FOR_SUSPECTS + 2 * GAMES_FOR_PAIRS
    scale = max(min(MOST_PER_GAME * games / full, 1), FEWEST_PER_GAME * games / full)
    to_bar = MOST_PER_GAME * games if judged else min(games, MOST_TO_BAR)
    barred = lab.run("Barring cards", Bars(frozenset(judged)), max(scale * GAMES_TO_BAR, to_bar))
    strengths = effects.strengths(barred)
    played, withheld = barred, _dominant(market, strengths)
    while True:
        given = lab.run("Giving cards", Gifts((), withheld), scale * to_give)
        values, played = effects.values(market, given), played + given
        curve = _curve(market, values, strengths)
        # One that is in line is a staple, without which the game is another game, or never ends.
        rightly = tuple(kind for kind in withheld if curve.reach(kind, values.get(kind)) > 1)
        if (rightly := rightly if _won(given) >= _won(barred) / 2 else ()) == withheld:
            break
        withheld = rightly
    if suspects := _suspects(curve, values):
        again = lab.run(
            "Giving cards again", Gifts(frozenset(suspects), withheld), scale * GAMES_FOR_SUSPECTS
        )
        fresh, played = effects.values(market, again), played + again
        suspects = {kind: sign for kind, sign in suspects.items() if kind in fresh}
        values |= {kind: fresh[kind] for kind in suspects}
    combos, for_pairs = _combos(lab, barred + given, values, withheld, scale * GAMES_FOR_PAIRS)
    found = dict(_judged(curve, values, suspects))
    for kind in (*_only_together(market, curve, values, combos), *_no_stronger(market, strengths)):
        if kind in found and found[kind].standing == "strong":
            found[kind] = replace(found[kind], standing=None)
    games = played.counts["games",] + for_pairs
    for kind in {kind for pair in combos for kind in pair}:  # to cheapen it would feed the combo
        if kind in found and found[kind].standing == "weak":
            found[kind] = replace(found[kind], standing=None)
    return Appraisal(market, games, strengths, found, combos, _wanted(curve, scale, full), withheld)


def _dominant(market: Market, strengths: Mapping[int, Effect]) -> tuple[int, ...]:
    """A card that everyone takes anyway makes no gift, and the race for it drowns the rest. So it is withheld.

    The dearest cards are not: they are often the aim of the game.
    """
    dearest = max(market.price(kind) or 0 for kind in market.taken_by)
    leads = {
        kind: (strength - usual).value - 2 * strength.error
        for kind, strength in strengths.items()
        if (market.price(kind) or 0) < dearest and (usual := usual_strength(market, kind, strengths))
    }
    return tuple(
        sorted((kind for kind in leads if leads[kind] > DOMINANT), key=lambda k: -leads[k])[:MOST_WITHHELD]
    )


def _won(totals: Totals) -> float:
    return sum(n for key, n in totals.counts.items() if key[:2] == ("seats", True)) / totals.counts["games",]


def _no_stronger(market: Market, strengths: Mapping[int, Effect]) -> Iterator[int]:
    """Those that are clearly missed little more than their like. If one makes a fine gift, it is only good early."""
    for kind, own in strengths.items():
        usual = usual_strength(market, kind, strengths)
        if usual and usual.value > 3 * usual.error and own.value + 2 * own.error < STRONGER * usual.value:
            yield kind


def _only_together(
    market: Market, curve: Curve, values: Mapping[int, Effect], combos: Mapping[Pair, Synergy]
) -> Iterator[int]:
    """The halves of combos that are in line on their own."""
    for pair, synergy in combos.items():
        for which, alone in enumerate((synergy.first, synergy.second)):
            usual = fmean(
                [values[k].value for k in _alike(market, values, pair, which) if k in values] or [0]
            )
            if curve.reach(pair[which], Effect(usual + alone.value - synergy.neither.value, 0)) < 1:
                yield pair[which]


def _curve(market: Market, values: Mapping[int, Effect], strengths: Mapping[int, Effect]) -> Curve:
    """Gifts come early. So it leaves out the cards for late in the game: poor gifts, which players yet need."""

    def is_needed(kind: int) -> bool:
        own, usual = strengths.get(kind), usual_strength(market, kind, strengths)
        return bool(own and usual and own.value > max(3 * own.error, usual.value / 2))

    curve = Curve(market, values)
    late = {kind for kind in curve.prices if curve.falls_short(kind, values[kind]) and is_needed(kind)}
    early = {kind: values[kind] for kind in values if kind not in late}
    return Curve(market, early, set(_bargains(market, strengths)))


def _bargains(market: Market, strengths: Mapping[int, Effect]) -> Iterator[int]:
    """Those in the cheaper half that are missed far more than their like, and than the dearer cards.

    Where some cards pay off early and some late, gifts scatter so widely that they alone would hide these.
    """
    for kind, own in strengths.items():
        price = market.price(kind) or 0
        dearer = [each.value for other, each in strengths.items() if (market.price(other) or 0) > price]
        if 2 * len(dearer) >= len(strengths) and (usual := usual_strength(market, kind, strengths)):
            least = own.value - _beyond_luck(len(strengths)) * (own - usual).error
            if least > max(usual.value + BARGAIN, STRONGER * usual.value, median(dearer)):
                yield kind


def _suspects(curve: Curve, values: Mapping[int, Effect]) -> dict[int, int]:
    """Each with the way that it leans, 1 or -1."""
    reach = {kind: curve.reach(kind, values[kind]) for kind in curve.prices}
    likely = sorted(
        (kind for kind in reach if abs(reach[kind]) > SUSPICIOUS), key=lambda kind: -abs(reach[kind])
    )
    return {kind: 1 if reach[kind] > 0 else -1 for kind in likely[: max(MOST_SUSPECTS, len(reach) // 10)]}


def _judged(
    curve: Curve, values: Mapping[int, Effect], suspects: Mapping[int, int]
) -> Iterator[tuple[int, CardValue]]:
    for kind in curve.prices:
        excess, sign = curve.excess(kind, values[kind]), suspects.get(kind, 0)
        is_out = sign * excess.value > max(
            curve.limit(kind, sign > 0), _beyond_luck(len(suspects)) * excess.error
        )
        standing: Standing | None = None if not is_out else "strong" if sign > 0 else "weak"
        yield kind, CardValue(excess, curve.plays_like(kind, excess, is_out), standing)


def _combos(
    lab: Laboratory, screened: Totals, values: Mapping[int, Effect], withheld: Sequence[int], games: float
) -> tuple[dict[Pair, Synergy], int]:
    """With the games that it took."""
    leads = {pair: e.value - 1.5 * e.error for pair, e in effects.likely_pairs(lab.market, screened)}
    pairs = sorted((pair for pair in leads if leads[pair] > 0), key=lambda pair: -leads[pair])[:MOST_PAIRS]
    if not pairs or lab.market.gifts < 2:
        return {}, 0
    stand_ins = {
        pair: (_alike(lab.market, values, pair, 0), _alike(lab.market, values, pair, 1)) for pair in pairs
    }
    totals = lab.run("Trying pairs", Pairs(pairs, stand_ins, withheld), games * len(pairs) / MOST_PAIRS)
    found = effects.synergies(totals)
    hopeful = [
        pair for pair, each in found.items() if each.extra.value > 0.8 * LEAST_SYNERGY and each.certainty > 1
    ]
    if not (finalists := sorted(hopeful, key=lambda pair: -found[pair].certainty)[:MOST_FINALISTS]):
        return {}, totals.counts["games",]
    final = lab.run("Trying pairs again", Pairs(finalists, stand_ins, withheld), games)
    proven = {
        pair: each
        for pair, each in effects.synergies(final).items()
        if each.extra.value - each.extra.error > LEAST_SYNERGY
        and each.certainty > _beyond_luck(len(finalists))
        and each.both.value > max(each.first.value, each.second.value)
    }
    return proven, (totals + final).counts["games",]


def _alike(market: Market, values: Mapping[int, Effect], pair: Pair, which: int) -> list[int]:
    """The kinds that could stand in for one of a pair: taken as it is, and nearest to it in value."""
    own = values[pair[which]].value if pair[which] in values else 0
    stall = [kind for kind in values if kind not in pair and market.stall(kind) == market.stall(pair[which])]
    return sorted(stall, key=lambda kind: abs(values[kind].value - own))[:STAND_INS] or [NO_GIFT]


def _beyond_luck(tests: int) -> float:
    """In standard errors."""
    return NormalDist().inv_cdf(1 - RISK / max(tests, 1))


def _wanted(curve: Curve, scale: float, full: float) -> int:
    """Enough for a card that is out of line by twice the limit to stand four errors clear."""
    limit = median([curve.limit(kind, True) for kind in curve.prices] or [math.inf])
    short = (2 * curve.error / limit) ** 2 if curve.prices else 1 / min(scale, 1)
    if short <= 1:
        return 0
    return math.ceil(scale * short * full / (MOST_PER_GAME if scale * short <= 1 else FEWEST_PER_GAME))
