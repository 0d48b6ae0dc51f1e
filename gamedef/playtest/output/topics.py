"""A report's findings as people read them: those that tell one fact are put together."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from gamedef.playtest.analysis import wording as w
from gamedef.playtest.analysis.findings import casual_shares, shares_of
from gamedef.playtest.results import Finding, Measures, PlaytestReport


def by_topic(report: PlaytestReport) -> list[Finding]:
    """In each setting, one for all the seats, as what one of them wins the others lose; and one for each group."""
    settings, topics = {m.label: m for m in report.settings}, defaultdict[object, list[Finding]](list)
    for number, each in enumerate(report.findings):
        if each.kind in ("seat", "group", "skill") and each.subjects:
            is_seat = each.subjects[0] in dict(shares_of(settings[each.setting], True))
            topics[each.setting, is_seat or each.subjects].append(each)
        else:
            topics[number].append(each)
    return [_as_one(settings[own[0].setting], own) if own[1:] else own[0] for own in topics.values()]


def _as_one(m: Measures, found: Sequence[Finding]) -> Finding:
    shares = dict([*shares_of(m, False), *shares_of(m, True)])
    if m.players == 2:  # The one that wins more speaks for both.
        chosen = max(found, key=lambda each: (each.kind != "skill", shares[each.subjects[0]].value))
        found = [each for each in found if each.subjects == chosen.subjects]
    first, *rest = found
    seats, by_skill = ([each.subjects[0] for each in rest if each.kind == kind] for kind in ("seat", "skill"))
    told = [first.text]
    if seats:
        told.append(w.joined([f"{name} wins {w.share_text(shares[name])}" for name in seats]) + ".")
    if by_skill and first.kind == "skill":
        told.append(f"So do the wins of {w.joined(by_skill)}.")
    elif by_skill and m.casual:
        wins = w.share_text(casual_shares(m)[by_skill[0]])
        told.append(f"It depends on skill: among {m.casual.bot} bots, {by_skill[0]} wins {wins}.")
    return replace(first, text=" ".join(told))
