"""`gamedef tune`."""

from __future__ import annotations

import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from gamedef_cli import options, signals
from gamedef_cli.output import logged_progress, notice, print_json, say, show_diagnostics

if TYPE_CHECKING:
    from gamedef.runtime.game import Backend


@click.command("tune")
@click.argument("game")
@click.option(
    "--vary",
    multiple=True,
    metavar="NAME=LOW..HIGH",
    help="An option, or a field such as Wolf.cost. Repeats. By default, the packs' bounded options.",
)
@click.option(
    "--goal",
    "goals",
    multiple=True,
    metavar="GOAL",
    help="fair (the default), seats, turns=20..30 or win=40%. Repeats. Or cards, which mends their prices.",
)
@click.option("--write", is_flag=True, help="Put the numbers in their files, if they meet the goals.")
@options.sizes
@options.games("The most to play at one setting; by default, as many as the goals need.")
@options.study
@options.output_format()
@options.pack_as_game
def command(
    game: str,
    vary: tuple[str, ...],
    goals: tuple[str, ...],
    write: bool,
    games: int | None,
    seats: tuple[str, ...],
    seed: int | None,
    backend: Backend,
    jobs: int,
    cluster: str | None,
    format: str,
    **table: Any,
) -> None:
    """Find the smallest change to a game's numbers that makes it fair.

    The strongest bot plays, as in a playtest, and the answer is confirmed on fresh games. Exits 1 if no
    setting is good enough.

    \b
    Examples:
      gamedef tune my-game.yaml --goal cards --write
      gamedef tune my-game.yaml --pack wolves.yaml --vary Wolf.cost=1..4 --goal fair --write
    """
    from gamedef.source.diagnostics import UsageError
    from gamedef.tuning.edits import places
    from gamedef.tuning.tune import plan_tuning, tune
    from gamedef_cli.reprice_text import reprice_text, reprice_verdict
    from gamedef_cli.tune_text import tune_text, verdict

    table = options.with_lists(game, table)
    tuning = plan_tuning(game, vary, goals, seats=seats, backend=backend, **table)
    if write:
        tuning.check_writable()
    show_diagnostics(tuning.study.warnings)
    if cluster is None:
        options.warn_if_slow(backend)
    with logged_progress("Getting ready") as progress:
        report = tune(tuning, games, seed=seed, jobs=jobs, cluster=cluster, progress=progress)
    is_cards = report.goals == ("cards",)
    with signals.ignored():
        failure = None
        try:
            report = tuning.write(report) if write else report
        except (UsageError, OSError) as error:
            failure = error  # The numbers took minutes to find, so they are shown all the same.
        if format == "json":
            print_json(asdict(report))
        else:
            say(
                (reprice_text if is_cards else tune_text)(
                    report, write, [] if write else places(tuning.changes(report))
                )
            )
    if failure:
        raise failure
    if not report.met:
        if format == "json":
            notice((reprice_verdict if is_cards else verdict)(report))
        sys.exit(signals.INTERRUPTED if report.interrupted else 1)
