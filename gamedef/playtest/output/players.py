"""What a report says of those who played: the judge, who tried to beat it, and how winners play."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gamedef.playtest.analysis import wording as w
from gamedef.playtest.results import Judge, PlaytestReport, Trial, WinningPlan
from gamedef.playtest.running.trials import win_share_in

TO_PASTE = "As a strategy, to paste into the game or a pack"
VAGUE = 0.1
"""An interval this wide would seem to reach below nothing, so the games are given instead."""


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
        about = f"This plan {w.joined(results, 4)}."
        if plan.win_share and plan.win_share.high < plan.usual:
            about += " So it is only an outline: good play has more to it."
        if plan.rival is not None and not plan.dominates:
            about += f" The next best that was found wins {plan.rival:.0%} against it."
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
    return ["There are no tips on how to win, as no short list of rules plays nearly as well as the bots."]


def _result(plan: WinningPlan) -> str:
    judges = w.bot_names([plan.against])
    if plan.win_share:
        return f"wins {w.share_text(plan.win_share, 0)} where {judges} win {plan.usual:.0%}"
    return f"scores {plan.score:z.1f} where {judges} score {plan.usual:.1f}"


def judge_text(judge: Judge, setting: str = "") -> Iterator[str]:
    """Who tried to beat those that played. The trials were held at the `setting` of this label."""
    where = f" ({setting})" if setting else ""
    if not (judge.trainings or judge.weak):
        yield "They beat bots that taught themselves the game."
    yield from _tried(judge.trials, "they" if judge.trainings else w.bot_names(["learned"]), where)
    yield from _tried(judge.rematches, w.bot_names([judge.bot]), where)
    tried = {_name(each.bot) for each in judge.trials}
    if untried := [name for name in map(_name, judge.untried) if name not in tried]:
        yield f"Too few games could be played to try {w.joined(untried, len(untried))}."
    if judge.counter:
        yield (
            "The best of those beat the self-taught bots, but is far easier to beat than they are: "
            f"a plan made for it wins {judge.counter.result:.0%}."
        )
    if judge.weak:
        yield "This verdict is weak: no bot that was tried clearly beats random play."


def trainings_text(judge: Judge | None) -> str:
    if not judge or not judge.trainings:
        return ""
    text = f"{judge.entrants} bots each taught themselves the game from nothing; --seats calls them learned."
    if len(judge.unbeaten) < judge.entrants:
        text += f" The figures are those of the best {len(judge.unbeaten)}, as the rest were clearly beaten."
    return text


def _name(bot: str) -> str:
    kinds = {"plan": "a simple plan", "search": "a bot that looks ahead", "random": "random play"}
    return kinds.get(bot.partition(":")[0] if bot != "plan" else "", bot)


def _tried(trials: Sequence[Trial], hosts: str, where: str) -> Iterator[str]:
    def result(trial: Trial) -> str:
        if trial.measure == "score":
            return f"scores {trial.result:z.1f}"
        if (wins := win_share_in(trial)).reach > VAGUE:
            return f"wins {trial.result:.0%} of {trial.games:,} games"
        return f"wins {w.share_text(wins, 0)}"

    if trials:
        most = max(trials, key=lambda each: each.games)
        usual = f"score {most.learned:.1f}" if most.measure == "score" else f"win {most.learned:.0%}"
        best: dict[str, Trial] = {}
        for each in sorted(trials, key=lambda each: -each.lead.value):
            best.setdefault(_name(each.bot), each)
        told = [f"{name} {result(each)}" for name, each in best.items()]
        yield f"In a seat where {hosts} {usual}{where}, {w.joined(told, len(told))}."
