"""The balance gate, which passes only when every judged interval lies inside the gap."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gamedef.definitions.model import all_kinds
from gamedef.playtest.analysis import wording as w
from gamedef.playtest.analysis.fairness import MOST_UNFINISHED, Share, compared_shares, nouns
from gamedef.playtest.analysis.findings import games_of, unfair_shares
from gamedef.playtest.pricing.appraisal import RISK, Appraisal
from gamedef.playtest.pricing.appraiser import judged_kinds
from gamedef.playtest.results import Finding, Gate, Measures
from gamedef.playtest.running.study import Setting, Study

TRAININGS_MATTER = 1.2
"""Trainings that widen an interval by less than this factor are not what keeps it in doubt."""
MOST_CARDS = 3
"""That fail, and are given their figures."""


@dataclass(frozen=True)
class Doubt:
    """A figure that could lie on either side of its limit."""

    name: str
    text: str
    games: float = math.inf
    """About how many in each setting would settle it, were the trainings all alike."""
    wants_trainings: bool = False
    gap: float = math.inf
    """The least with which it would pass."""


@dataclass(frozen=True)
class Ruling:
    gate: Gate
    wants_games: bool = False
    wants_trainings: bool = False
    """Whether more of these could settle it."""


@dataclass(frozen=True)
class CardRuling:
    """Of one setting's judged cards."""

    judged: int = 0
    failures: tuple[Finding, ...] = ()
    doubts: tuple[Doubt, ...] = ()


def judge_cards(
    setting: Setting, appraisal: Appraisal | None, packs: tuple[str, ...], gap: float, games: int, looks: int
) -> CardRuling:
    """A card may be stronger than usual for its price by no more than the gap. It may be as weak as it likes."""
    definition, names = setting.lineup.game.definition, setting.lineup.game.manifest.kinds
    kinds, where = judged_kinds(definition, packs), f" ({setting.label})" * bool(setting.label)
    on_offer = [kind for kind in kinds if appraisal and kind in appraisal.market.taken_by]
    failures, doubts = dict[str, Finding](), dict[str, Doubt]()
    for kind in on_offer:
        assert appraisal
        name, market, lead = names[kind].name, appraisal.market, appraisal.above_usual(kind, kinds)
        found = lead and lead.interval(2 * RISK / len(on_offer) / looks)
        usual = "usual" + " for its price" * bool(market.manifest.price)
        if not found:
            doubts[name] = Doubt(name + where, f"{name}{where} was not measured", max(4 * games, 4000))
        elif found.low > gap:
            text = f"{name} is {w.points_text(found)} percentage points stronger than {usual}{where}."
            failures[name] = Finding("strong-card", setting.label, (name,), text)
        elif found.high > gap:
            most = w.rounded_up(100 * found.high, 1)
            text = f"{name}{where} could be {most} percentage points stronger than {usual}"
            wanted = min(max(abs(gap - found.value), gap / 5), gap / 2)
            more = games * (found.reach / wanted) ** 2 if wanted else math.inf
            doubts[name] = Doubt(name + where, text, more, gap=found.high)
    # A pack that has groups for players is judged by those, whatever else it brings.
    grouped = {group.module for family in definition.families if family.per_player for group in family.pool}
    cards = [
        *(all_kinds(definition)[kind] for kind in kinds),
        *(definition.lists.collection if definition.lists else ()),
    ]
    for name in {
        card.name: None for card in cards if card.module in set(packs) - grouped and not card.is_token
    }:
        if all(names[kind].name != name for kind in on_offer):
            how = (
                "in no deck list that played"
                if definition.lists
                else "never bought, drafted or played at will"
            )
            doubts[name] = Doubt(name + where, f"{name}{where} is {how}, so its strength can't be measured")
    return CardRuling(len(on_offer), tuple(failures.values()), tuple(doubts.values()))


def judge_gate(
    study: Study,
    settings: Sequence[Measures],
    sampled: Sequence[Measures],
    faults: Sequence[Finding],
    points: float,
    games: int,
    complete: bool,
    cards: Sequence[CardRuling] = (),
) -> Ruling:
    """`sampled` has the same figures with their sampling error alone. A run that was cut short does not pass."""
    gap, packs, limit = points / 100, study.judged, f"{points:g} percentage point{'s' * (points != 1)}"
    failures, doubts, judged = list(faults), list[Doubt](), list[Share]()
    for setting, m, plain in zip(study.settings, settings, sampled, strict=True):
        judged += (shares := compared_shares(m, packs))
        if m.unfinished.value > MOST_UNFINISHED:
            text = f"{w.percent(m.unfinished.value)} of {games_of(m)} never finish, where 1% is allowed."
            failures.append(Finding("unfinished", m.label, (), text))
        failures += unfair_shares(m, shares, gap)
        doubts += [
            _doubt(m, share, alone.wins.reach, gap, games)
            for share, alone in zip(shares, compared_shares(plain, packs), strict=True)
            if share.furthest > gap and not share.wins.beyond(share.fair, gap)
        ]
        doubts += [*_unplayed(setting, m, packs, games), *_perhaps_unfinished(m, games)]
        doubts += _too_seldom_won(m, shares, gap)
        if m.hidden_teams and not packs:
            doubts.append(
                Doubt(_named("Teams", m), "players seem to win in teams, which need `sides` to be judged")
            )
    failures += [failure for each in cards for failure in each.failures]
    doubts += [doubt for each in cards for doubt in each.doubts]
    has_cards = any(each.judged for each in cards)

    def ruling(text: str, passed: bool = False) -> Gate:
        return Gate(points, passed, tuple(failures), tuple(doubt.name for doubt in doubts), text, packs)

    if failures:
        return Ruling(ruling(f"Gate failed: {_failed(failures, limit)}"))
    if not complete:
        return Ruling(ruling("Gate not judged: the playtest was interrupted."))
    if doubts:
        text = f"Gate not passed: {_undecided(doubts, limit, games, settings[0].trainings)}"
        has_hope = all(math.isfinite(doubt.games) for doubt in doubts)
        return Ruling(ruling(text), has_hope, has_hope and any(doubt.wants_trainings for doubt in doubts))
    if not judged and not has_cards:
        return Ruling(
            ruling(
                "Gate not passed: no game had both a winner and a loser, so there is no win share to judge. "
                "For a solo or co-op game, leave out --max-win-gap."
            )
        )
    told = [f"every {nouns(judged, packs)} that played is within {limit} of a fair share"] if judged else []
    told += [f"no card of {w.joined(packs)} is more than {limit} stronger than usual"] if has_cards else []
    text = f"Gate passed: {', and '.join(told)}."
    if packs:
        text += f" Seats, sides and other {'groups' if judged else 'cards'} were not judged."
    if not has_cards and (idle := [f"({m.label})" for m in settings if not compared_shares(m, packs)]):
        text += f" There is nothing to judge with {w.joined(idle)}."
    return Ruling(ruling(text, passed=True))


def _named(name: str, m: Measures) -> str:
    return f"{name} ({m.label})" if m.label else name


def _doubt(m: Measures, share: Share, sampling: float, gap: float, games: int) -> Doubt:
    """`sampling` is the reach of its interval without the trainings' part."""
    # The share will move with more games, so its distance from the limit is only a guide.
    wanted = min(max(abs(gap - abs(share.lead)), gap / 5), gap / 2)
    return Doubt(
        _named(share.name, m),
        f"{_named(share.title, m)} could win from {w.percent(share.wins.low)} to {w.percent(share.wins.high)}, "
        f"where {w.percent(share.fair)} is fair",
        games * (sampling / wanted) ** 2 if wanted else math.inf,
        sampling < gap and share.wins.reach > TRAININGS_MATTER * sampling,
        share.furthest,
    )


def _unplayed(setting: Setting, m: Measures, packs: Sequence[str], games: int) -> Iterator[Doubt]:
    """The judged packs' groups that were in no game."""
    played, lineup = {group.name for group in m.groups}, setting.lineup
    for family, info in zip(lineup.game.definition.families, lineup.game.manifest.families, strict=True):
        has_room = any(lineup.picks_in(0)[position] < 0 for position in info.positions)
        for group in family.pool if family.per_player else ():
            if group.module in packs and group.name not in played:
                name = _named(group.name, m)
                if has_room:
                    yield Doubt(name, f"{name} was never drawn", games * len(family.pool))
                else:
                    yield Doubt(name, f"{name} has no seat at this table")


def _perhaps_unfinished(m: Measures, games: int) -> Iterator[Doubt]:
    """A game that has always finished is not suspected."""
    if 0 < m.unfinished.value <= MOST_UNFINISHED < m.unfinished.high:
        wanted = max(MOST_UNFINISHED - m.unfinished.value, MOST_UNFINISHED / 5) / 1.5
        text = (
            f"up to {w.percent(m.unfinished.high)} of {games_of(m)} could be unfinished, where 1% is allowed"
        )
        yield Doubt(_named("Unfinished games", m), text, games * (m.unfinished.reach / wanted) ** 2)


def _too_seldom_won(m: Measures, shares: Sequence[Share], gap: float) -> Iterator[Doubt]:
    """Where most games have no winner, even a share of 0 can lie inside the gap."""
    if shares and (fair := min(share.fair for share in shares)) <= gap and m.won and m.won.high < 1:
        text = (
            f"only {w.percent(m.won.value)} of {games_of(m)} have a winner, so a fair share is {w.percent(fair)}, "
            "and one that never wins would pass. Narrow the gap"
        )
        yield Doubt(_named("Games without a winner", m), text)


def _failed(failures: Sequence[Finding], limit: str) -> str:
    told = ["a fault in the rules stops some games."] if any(x.kind == "fault" for x in failures) else []
    told += [each.text for each in failures if each.kind == "unfinished"][:1]
    cards = [each for each in failures if each.kind == "strong-card"]
    told += [f"{each.text[:-1]}, where {limit.split()[0]} is allowed." for each in cards[:MOST_CARDS]]
    if more := [each.subjects[0] for each in cards[MOST_CARDS:]]:
        told.append(f"{w.joined(more)} {'is' if len(more) == 1 else 'are'} too strong as well.")
    if names := list(
        dict.fromkeys(w.subject(each) for each in failures if each.subjects and each not in cards)
    ):
        told.append(
            f"{w.joined(names)} {'is' if len(names) == 1 else 'are'} more than {limit} from a fair share."
        )
    return " ".join([told[0], *(each[0].upper() + each[1:] for each in told[1:])])


def _undecided(doubts: Sequence[Doubt], limit: str, games: int, trainings: int) -> str:
    """What is in doubt, and what it would take."""
    worst = max(doubts, key=lambda doubt: doubt.games)
    told = [f"{games:,} game{'s' * (games != 1)} can't show that it is fair to within {limit}: {worst.text}."]
    if others := [doubt.name for doubt in doubts if doubt is not worst]:
        told.append(f"{w.joined(others, 4)} {'is' if len(others) == 1 else 'are'} in doubt too.")
    disagree = any(doubt.wants_trainings for doubt in doubts)
    if disagree:
        told.append(
            f"The {trainings} bots taught themselves different ways to play, which more games don't mend. "
            + w.LEARN_LONGER
        )
    if math.isfinite(worst.games) and (worst.games > games or not disagree):
        told.append(f"It would take about --games {w.round_figure(max(worst.games, 2 * games))} to tell.")
    if (gap := max(doubt.gap for doubt in doubts)) < 0.5:
        told.append(f"These games would pass --max-win-gap {w.rounded_up(100 * gap, 1)}.")
    return " ".join(told)
