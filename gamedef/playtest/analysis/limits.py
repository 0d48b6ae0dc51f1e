"""What a playtest did not judge, and what it would take to know a figure better."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from gamedef.playtest.analysis import wording as w
from gamedef.playtest.analysis.fairness import compared_shares
from gamedef.playtest.analysis.prices import unjudged
from gamedef.playtest.pricing.appraiser import FEWEST_GAMES
from gamedef.playtest.pricing.market import candidates
from gamedef.playtest.results import Measures, Precision
from gamedef.playtest.running.study import Study
from gamedef.playtest.statistics.intervals import Estimate

WANTED_REACH = 0.03
"""A share that is known this well needs no more games."""
CLEARLY = 2
"""Times the error of sampling. By luck alone, the trainings' part of an interval is hardly ever as large."""


def not_judged(study: Study, settings: Sequence[Measures]) -> Iterator[str]:
    """What a reader might take "balanced" to cover. Each is a phrase for a list."""
    definition = study.settings[0].lineup.game.definition
    if study.judged:
        yield "seats, sides and other packs"
    played = {group.name for m in settings for group in m.groups}
    pool = (group for family in definition.families if family.per_player for group in family.pool)
    wanted = (group.name for group in pool if not study.judged or group.module in study.judged)
    if absent := [name for name in wanted if name not in played]:
        yield f"{w.joined(absent, 4)}, which never played"
    yield from _cards(study, settings)
    if len({m.players for m in settings}) <= definition.max_players - definition.min_players:
        yield "other numbers of players"
    if all(plan.rival is None for m in settings for plan in m.plans):
        yield "whether one plan beats all others"


def _cards(study: Study, settings: Sequence[Measures]) -> Iterator[str]:
    what = "whether single cards are too strong or too weak"
    wanted = [m.pricing.games_wanted for m in settings if m.pricing and m.pricing.games_wanted]
    for setting, m in zip(study.settings, settings, strict=True):
        if not m.pricing and m.has_winners and m.finished < FEWEST_GAMES and candidates(setting.lineup):
            wanted.append(5 * FEWEST_GAMES)
    if wanted:
        yield f"{what}, which takes about --games {max(wanted)}"
    elif any(card.playable.rate for m in settings if not m.pricing for card in m.cards):
        yield what
    elif names := unjudged(settings):
        yield f"the strength of {w.joined(names, 4)}"


def games_for(reach: float, wanted: float, games: int) -> int:
    """About how many narrow an error of sampling from `reach` to `wanted`, in round figures."""
    return w.round_figure(games * (reach / wanted) ** 2)


def vaguest(
    settings: Sequence[Measures], sampled: Sequence[Measures], judged: Sequence[str], games: int
) -> Precision | None:
    """The least known of the shares that the verdict is about, unless all are known well.

    `sampled` has the same figures with their sampling error alone.
    """
    found = [
        (name + f" ({m.label})" * bool(m.label), share.reach, alone.reach)
        for m, plain in zip(settings, sampled, strict=True)
        for (name, share), (_, alone) in zip(_shares(m, judged), _shares(plain, judged), strict=True)
        if share.reach > WANTED_REACH
    ]
    if not found:
        return None
    name, reach, sampling = max(found, key=lambda each: each[1])
    floor = math.sqrt(max(reach**2 - sampling**2, 0))
    needed = games_for(sampling, math.sqrt(WANTED_REACH**2 - min(floor, 0.8 * WANTED_REACH) ** 2), games)
    if floor > max(CLEARLY * sampling, WANTED_REACH) or needed <= games:
        return Precision(name, reach, floor, None)
    return Precision(name, reach, WANTED_REACH, needed)


def _shares(m: Measures, judged: Sequence[str]) -> Iterator[tuple[str, Estimate]]:
    yield from ((f"{each.title}'s share", each.wins) for each in compared_shares(m, judged))
    if m.together and m.won:
        yield "the share of games won", m.won
