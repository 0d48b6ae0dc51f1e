"""The verdict of a playtest, in a sentence or two."""

from __future__ import annotations

from collections.abc import Sequence

from gamedef.playtest.analysis import wording as w
from gamedef.playtest.analysis.fairness import MOST_UNFINISHED, compared_shares, nouns
from gamedef.playtest.analysis.findings import NEARLY, TOO_VAGUE, games_of, side_effects
from gamedef.playtest.analysis.prices import card_verdict, cards_in_line
from gamedef.playtest.results import Finding, Measures, PlaytestReport

_BROKEN = {"fault": "A fault in the rules stops some games.", "unfinished": "Some games never finish."}
_BALANCED, _NOTHING_UNEVEN = "Balanced", "Nothing uneven was found"
"""A reader might take these to cover everything."""
BALANCED = 0.05
"""No share could be further than this from fair, in a game that is called balanced."""


def verdict(report: PlaytestReport, judged: Sequence[str]) -> str:
    settings, found = report.settings, report.findings
    if not any(m.finished for m in settings):
        return "No game finished."
    told = [text for kind, text in _BROKEN.items() if any(each.kind == kind for each in found)]
    told += map(_outcome, settings)
    leads = uneven(settings, found, judged)
    lost = max(m.unfinished.value + (m.faults.value if m.faults else 0) for m in settings)
    told.append(cards := card_verdict(found))
    unjudged = ""
    if lost > MOST_UNFINISHED and all(abs(lead) <= NEARLY for lead in leads.values()):
        told.append(f"Balance can't be judged while {w.percent(min(lost, 1))} of the games have no result.")
    elif leads:
        told.append(_imbalance(leads, len(settings), is_second=cards.startswith("Not")))
    elif clear := _all_clear(report, judged, bool(cards)):
        told.append(clear)
        if report.not_judged and clear.startswith((_BALANCED, _NOTHING_UNEVEN)):
            unjudged = f"Not judged: {'; '.join(report.not_judged)}."
    told += [cards_in_line(settings, [*found, *(report.gate.failures if report.gate else ())]), unjudged]
    if any(each.kind == "dominant-plan" for each in found):
        told.append("One plan dominates.")
    return " ".join(filter(None, told))


def uneven(
    settings: Sequence[Measures], found: Sequence[Finding], judged: Sequence[str]
) -> dict[Finding, float]:
    """The findings about fairness, each with how far its subject is above even."""
    leads: dict[Finding, float] = {}
    for m in settings:
        shares = [*(each for each in compared_shares(m) if each.kind != "group"), *compared_shares(m, judged)]
        known: dict[tuple[str, str], float] = {(share.kind, share.name): share.lead for share in shares}
        here = {
            (each.kind, each.subjects[0]): each for each in found if each.setting == m.label and each.subjects
        }
        here = {key: each for key, each in here.items() if key in known}
        cause, affected = side_effects(m)
        # Only the cause needs changing, unless it is not among those judged.
        spared = {("group", name) for name in affected if ("group", cause) in here}
        leads |= {each: known[key] for key, each in here.items() if key not in spared}
    return leads


def _imbalance(leads: dict[Finding, float], settings: int, is_second: bool) -> str:
    """`is_second` if the cards have been found unbalanced already."""
    far = {each: lead for each, lead in leads.items() if abs(lead) > NEARLY}
    opening, how, leads = ("Not balanced", "too", far) if far else ("Nearly balanced", "a little", leads)
    opening = "Also uneven" if is_second else opening

    def distance(each: Finding) -> tuple[float, float]:
        """Of two that are as far from fair, as two seats always are, the strong one is named."""
        return round(abs(leads[each]), 6), leads[each]

    if settings > 1:
        labels = [f"({label})" for label in dict.fromkeys(each.setting for each in leads)]
        everywhere = f"in {'any' if far else 'every'} setting"
        where = everywhere if len(labels) == settings else f"with {w.joined(labels, 4)}"
        worst = max(leads, key=distance)
        way = "strong" if leads[worst] > 0 else "weak"
        return f"{opening} {where}. At worst, {w.subject(worst)} is {how} {way} with ({worst.setting})."
    names: dict[str, list[str]] = {"strong": [], "weak": []}
    seat = max((each for each in leads if each.kind == "seat"), key=distance, default=None)
    for each, lead in leads.items():
        # What some seats win, the others lose.
        if not (seat and each.kind == "seat" and lead * leads[seat] < 0):
            names["strong" if lead > 0 else "weak"].append(w.subject(each))
    told = [f"{w.joined(x, 4)} {'is' if len(x) == 1 else 'are'} {how} {way}" for way, x in names.items() if x]
    return f"{opening}: {'; '.join(told)}."


def _outcome(m: Measures) -> str:
    """How players fare who have nobody to beat; empty where they have."""
    who = "The player" if m.players == 1 else "The players"
    if m.together and m.won:
        return f"{who} win{'s' if m.players == 1 else ''} {w.share_text(m.won)} of {games_of(m)}."
    if m.together and m.score:
        return f"{who} score{'s' if m.players == 1 else ''} {w.average_text(m.score)} in {games_of(m)}."
    return ""


def _all_clear(report: PlaytestReport, judged: Sequence[str], has_odd_cards: bool) -> str:
    """What can be said when nobody is found too strong or too weak."""
    settings = report.settings
    shares = [share for m in settings for share in compared_shares(m, judged)]
    if not shares:
        return ""
    vaguest = max(shares, key=lambda share: share.furthest)
    points = w.rounded_up(100 * vaguest.furthest, 1)
    could_be = f"some {nouns([vaguest], judged)} could still be {points} percentage points from a fair share."
    if vaguest.furthest > TOO_VAGUE:
        differ = report.vaguest and not report.vaguest.games
        doubt = "The bots play too differently from each other to tell" if differ else "Too few games to tell"
        return f"{doubt}: {could_be}"
    within = f"{nouns(shares, judged)} that played is within {points} percentage points of a fair share."
    if not judged and any(m.hidden_teams for m in settings):
        return f"Every {within} The teams can't be judged without `sides`."
    if off := [each for each in shares if each.wins.beyond(each.fair, 0) and each.furthest > NEARLY]:
        worst = max(off, key=lambda each: each.lead)
        way = "more" if worst.lead > 0 else "less"
        return f"Not quite even: {worst.title} wins {way} than a fair share, but every {within}"
    if has_odd_cards:
        return f"Every {within}"
    if vaguest.furthest > BALANCED:
        return f"{_NOTHING_UNEVEN}, but {could_be}"
    return f"{_BALANCED}: every {within}"
