"""Tells of the games of a playtest that a fault in the rules stopped."""

from __future__ import annotations

from collections.abc import Iterator
from threading import Event

from gamedef.bots.plans import name_of
from gamedef.compiled.faults import PlayError
from gamedef.playtest.analysis import wording as w
from gamedef.playtest.results import Finding
from gamedef.playtest.running.matches import Lineup
from gamedef.playtest.running.own_groups import OwnGroups
from gamedef.playtest.running.run_study import StudyTotals
from gamedef.playtest.running.study import Setting, Study
from gamedef.source.render import to_json
from gamedef.source.shell import command_line


def faults_in(study: Study, played: StudyTotals, seed: int) -> list[tuple[Finding, PlayError]]:
    """The first fault of each setting. Where no game at its own table got past one, there is nothing to report."""
    found = []
    for number, setting in enumerate(study.settings):
        for table, lineup, where in _tables(setting, not study.baseline):
            totals = played[number, table]
            if not (count := totals.counts["faults",]):
                continue
            index, errors = min(totals.histogram("first_fault")), list[PlayError]()
            list(lineup.matches(seed, Event(), lineup.training_in(index)).records([index], errors))
            if table == "main" and not totals.of("decisions").games:
                raise errors[0]
            games, fault = count + totals.of("decisions").games, to_json(errors[0].diagnostics[0])
            text = (
                f"A fault stops {count:,} of {games:,} games{where} ({w.percent(count / games)}), which are left out "
                f"below. The first is at {fault['file']}:{fault['line']}: {fault['message']} To see it, use "
                f"`gamedef run` at that table with `{_flags(lineup, seed, index)}`."
            )
            found.append((Finding("fault", setting.label, (), text), errors[0]))
            break
    return found


def baseline_faults(study: Study, played: StudyTotals) -> list[str]:
    """They may have been mended since, so they are only a note."""
    count = sum(each.counts["faults",] for (_, table), each in played.items() if table == "without_packs")
    text = f"A fault stops {count:,} of the baseline's games, which are left out of the comparison."
    return [text] if study.baseline and count else []


def _tables(setting: Setting, both: bool) -> Iterator[tuple[str, Lineup, str]]:
    label = f" with {setting.label}" if setting.label else ""
    yield "main", setting.lineup, label
    if setting.without_packs and both:
        without = "the pack's groups" if isinstance(setting.without_packs, OwnGroups) else "the pack"
        yield "without_packs", setting.without_packs, f"{label} without {without}"
    others = {f"skill_{rung}": lineup for rung, lineup in enumerate(setting.skill_lineups)}
    for table, lineup in (others | ({"casual": setting.casual} if setting.casual else {})).items():
        yield table, lineup, f"{label} among weaker bots"


def _flags(lineup: Lineup, seed: int, index: int) -> str:
    plans = dict(zip(lineup.seats, lineup.plans(lineup.training_in(index)), strict=True))
    seats = [name_of(training) if (training := plans[bot].training) else bot for bot in lineup.bots_in(index)]
    flags = ["--headless", "--seed", str(seed), "--index", str(index), "--seats", ",".join(seats)]
    picks, manifest = lineup.picks_in(index), lineup.game.manifest
    if any(lineup.pick) or isinstance(lineup, OwnGroups):
        # An empty name holds a place, but only in the first family that is drawn.
        first = next(n for n, family in enumerate(manifest.families) if family.is_drawn)
        named = (
            pick
            for at, pick in zip(manifest.positions, picks, strict=True)
            if pick >= 0 or at.family == first
        )
        flags += ["--pick", ",".join(manifest.pool[pick].name if pick >= 0 else "" for pick in named)]
    return command_line(*flags)
