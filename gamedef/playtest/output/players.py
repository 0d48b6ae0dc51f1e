"""What a report says of those who played: the judge, who tried to beat it, and how winners play."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gamedef.playtest.analysis import wording as w
from gamedef.playtest.results import Judge, PlaytestReport, Trial, WinningPlan
from gamedef.playtest.running.trials import win_share_in

TO_PASTE = "As a strategy, to paste into the game or a pack"


@dataclass(frozen=True)
class PlanText:
    title: str
    about: str
    rules: Sequence[str]
    strategy: str


def plans(report: PlaytestReport) -> list[PlanText]:
    """Those of the first setting, each with its results in all."""
    found = []
    for number, plan in enumerate(report.settings[0].plans):
        results = [
            _result(each) + f" with {m.label}" * bool(m.label)
            for m in report.settings
            for each in m.plans
            if each.bot == plan.bot
        ]
        about = f"In fresh games, this plan {w.joined(results, 4)}."
        if plan.win_share and plan.win_share.high < plan.usual:
            about += " So it is only an outline: good play has more to it."
        if plan.rival is not None:
            about += f" Against it, the best different plan that was found wins {plan.rival:.0%}."
        about += " Make the first of these moves that you can:"
        found.append(
            PlanText("Another way to win" if number else "How winners play", about, plan.rules, plan.strategy)
        )
    return found


def no_plan(report: PlaytestReport) -> list[str]:
    """Where one was looked for."""
    is_sought = report.judge and not report.judge.weak and any(each.plan for each in report.judge.trials)
    if not is_sought or report.settings[0].plans:
        return []
    return ["No short plan that was found plays nearly as well as the judge, so none is given."]


def _result(plan: WinningPlan) -> str:
    judge = w.bot_name(plan.against)
    if plan.win_share:
        return f"wins {w.share_text(plan.win_share)} where {judge} wins {plan.usual:.0%}"
    return f"scores {plan.score:.1f} where {judge} scores {plan.usual:.1f}"


def judge_text(judge: Judge, setting: str = "") -> Iterator[str]:
    """The trials were held at the `setting` of this label."""
    chosen = f"learned, from {judge.trainings} trainings" if judge.trainings else _name(judge.bot)
    if 0 < len(judge.unbeaten) < judge.entrants:
        chosen = f"learned, from {len(judge.unbeaten)} of {judge.entrants} trainings: the best clearly beat the rest"
    elif not (judge.trainings or judge.weak):
        chosen += ", which beat the learned bots"
    where = f" ({setting})" if setting else ""
    told = [f"The judge is {chosen}.", _tried(judge.trials, "learned", where)]
    told.append(_tried(judge.rematches, w.bot_name(judge.bot), where))
    if judge.untried:
        told.append(f"Too few games could be played to try {w.joined(judge.untried, len(judge.untried))}.")
    if judge.counter:
        told.append(
            "The best of those beat the learned bots, but is far easier to beat than they are: "
            f"a plan made for it wins {judge.counter.result:.0%}."
        )
    yield " ".join(filter(None, told))
    if judge.weak:
        yield "This verdict is weak: no bot that was tried clearly beats random play."


def _name(bot: str) -> str:
    return "the best short plan" if w.bot_name(bot) != bot else bot


def _tried(trials: Sequence[Trial], hosts: str, where: str) -> str:
    def told(trial: Trial) -> str:
        if trial.measure == "score":
            return f"{_name(trial.bot)} scores {trial.result:.1f}"
        return f"{_name(trial.bot)} wins {w.share_text(win_share_in(trial), 0)}"

    if not trials:
        return ""
    most = max(trials, key=lambda each: each.games)
    usual = f"scores {most.learned:.1f}" if most.measure == "score" else f"wins {most.learned:.0%}"
    results = w.joined(
        [told(each) for each in sorted(trials, key=lambda each: -each.lead.value)], len(trials)
    )
    return f"In a seat where {hosts} {usual}{where}, {results}."
