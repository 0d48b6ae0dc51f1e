"""From a planned study to its report."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gamedef.batches.runner import Run, run_batches
from gamedef.compiled.batches import Usual
from gamedef.playtest.analysis.advice import next_steps
from gamedef.playtest.analysis.faults import baseline_faults, faults_in
from gamedef.playtest.analysis.findings import findings, undeclared
from gamedef.playtest.analysis.limits import not_judged, vaguest
from gamedef.playtest.analysis.measures import measure
from gamedef.playtest.analysis.prices import with_prices
from gamedef.playtest.analysis.sequential_test import Looks, settle
from gamedef.playtest.analysis.verdict import verdict
from gamedef.playtest.pricing.appraiser import Appraiser
from gamedef.playtest.pricing.market import candidates
from gamedef.playtest.results import Measures, PlaytestReport
from gamedef.playtest.running.ablations import plan_omissions
from gamedef.playtest.running.bot_selection import prepare, with_league
from gamedef.playtest.running.deviations import costly
from gamedef.playtest.running.pairings import RoundRobin
from gamedef.playtest.running.run_study import StudyTotals, add_batches, as_one_training, count_batch
from gamedef.playtest.running.study import Study, plan_study
from gamedef.playtest.running.trainings import Progress, trained_on
from gamedef.playtest.running.winning_plans import winning_plans
from gamedef.runtime.game import check_seed
from gamedef.source.diagnostics import UsageError
from gamedef.source.render import to_json

__all__ = ["PlaytestReport", "plan_study", "playtest"]

DEFAULT_SECONDS = 55
"""For learning and playing. With loading and drawing, that makes about a minute."""
FEWEST_SECONDS = 20
"""For playing, however long the learning took."""
PACE = 1.0
"""Seconds to a batch, each of which must set up every table afresh."""
DEFAULT_GAMES = 100_000
"""Enough to know a win share to about half a point."""


def playtest(
    study: Study,
    games: int | None = None,
    *,
    seconds: float | None = None,
    seed: int | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    max_win_gap: float | None = None,
    progress: Callable[[int, float], None] | None = None,
    preparing: Progress | None = None,
    worth: bool = True,
) -> PlaytestReport:
    """Plays until `games` or `seconds` run out; with neither, for about a minute at most.

    `max_win_gap` is in points; while that gate is undecided, the playtest goes on as far as `games` and
    `seconds` allow. After Ctrl-C, the report covers the games played so far. `preparing` is told of each
    step but play, and the part of it that is done. Without `worth`, no game is played to see what the
    cards are worth, or how strong they are.
    """
    if (games is not None and games < 1) or (seconds is not None and not seconds > 0):
        raise UsageError("A playtest needs at least one game, and some time to play it.")
    if max_win_gap is not None and not 0 <= max_win_gap < 100:
        raise UsageError(f"{max_win_gap:g} can't be the gap.", "Give it in points, from 0 to under 100.")
    seed, began, preparing = check_seed(seed), time.perf_counter(), preparing or (lambda step, done: None)
    study, judge = prepare(study, seed, jobs, preparing)
    plans = winning_plans(study, judge, seed, jobs, preparing)
    if worth:
        focus = study.judged or study.packs
        tables = (replace(each, omissions=plan_omissions(each.lineup, focus)) for each in study.settings)
        study = replace(study, settings=tuple(tables))
    looks = None if max_win_gap is None else Looks.allowed(study, games, seconds)
    appraiser = Appraiser(seed, jobs, cluster, preparing, wants_learners=judge is not None)
    if seconds and worth and any(candidates(each.lineup) for each in study.settings):
        seconds /= 2  # the cards' experiments take about as long
    if games is None and seconds is None:
        games, seconds = DEFAULT_GAMES, max(DEFAULT_SECONDS - (time.perf_counter() - began), FEWEST_SECONDS)
    # However few games are asked for, every pairing of deck lists gets one from each seat.
    rounds = [each.lineup.round for each in study.settings if isinstance(each.lineup, RoundRobin)]

    def play(study: Study, games: int, seconds: float | None = None) -> Run[StudyTotals]:
        work = partial(count_batch, study.settings, seed)
        return run_batches(
            work,
            add_batches,
            games,
            seconds=seconds,
            jobs=jobs,
            cluster=cluster,
            pace=PACE,
            progress=progress,
        )

    run, gate = play(study, max([games, *rounds]) if games else 10**12, seconds), None
    if looks and max_win_gap is not None:
        train = partial(trained_on, seed=seed, jobs=jobs, progress=preparing)
        study, run, gate = settle(study, run, seed, max_win_gap, looks, play, train, appraiser)
    judge = judge and with_league(judge, study.settings[0].lineup)
    faults = faults_in(study, run.result, seed)
    try:
        settings = tuple(_tested(study, run, n, seed, jobs, preparing) for n in range(len(study.settings)))
        if worth and run.stopped_by != "interrupt":
            settings = tuple(
                with_prices(m, appraiser(study, n, run.games) if m.has_winners else None)
                for n, m in enumerate(settings)
            )
    except KeyboardInterrupt:
        run = replace(run, stopped_by="interrupt")
        settings = tuple(measure(study, run.result, number) for number in range(len(study.settings)))
    sampled = settings = tuple(replace(m, plans=own) for m, own in zip(settings, plans, strict=True))
    if any(each.trainings > 1 for each in settings):
        sampled = tuple(measure(study, as_one_training(run.result), n) for n in range(len(settings)))
    game = study.settings[0].lineup.game
    unmet = [f"Not every pairing was played: that takes {n:,} games." for n in rounds if run.games < n][:1]
    found = (*(each for each, _ in faults), *findings(settings, study))
    notes = [
        *study.notes,
        *unmet,
        *baseline_faults(study, run.result),
        *filter(None, map(undeclared, settings)),
    ]
    if study.judged and max_win_gap is None:
        notes.append("There is no gate without --max-win-gap, so --judge only puts that pack first.")
    report = PlaytestReport(
        game=game.name,
        title=game.title,
        packs=study.packs,
        games=run.games,
        seed=seed,
        stopped_by=run.stopped_by,
        seconds=time.perf_counter() - began,
        findings=found,
        gate=gate,
        notes=tuple(dict.fromkeys(notes)),
        not_judged=tuple(not_judged(study, settings)),
        vaguest=vaguest(settings, sampled, study.judged, run.games),
        baseline=study.baseline,
        settings=settings,
        judge=judge,
        diagnostics=tuple(to_json(error.diagnostics[0]) for _, error in faults),
        decklists=tuple(group.name for group in game.definition.lists.seated)
        if game.definition.lists
        else (),
    )
    return replace(report, verdict=verdict(report, study.judged), next_steps=tuple(next_steps(study, report)))


def _tested(
    study: Study, run: Run[StudyTotals], number: int, seed: int, jobs: int, progress: Progress
) -> Measures:
    """With those of its claims about good play that stand up to a player who does otherwise."""
    claims: list[Usual] = []

    def noted(claim: Usual) -> bool:
        claims.append(claim)
        return False

    found = measure(study, run.result, number, holds=noted)
    if not claims or run.stopped_by == "interrupt":
        return found
    shown = costly(study.settings[number].lineup, claims, found.has_winners, seed, run.games, jobs, progress)
    return measure(study, run.result, number, holds=shown.__contains__)
