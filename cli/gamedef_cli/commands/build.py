"""`gamedef build`."""

from __future__ import annotations

import os
import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from gamedef_cli import options, signals
from gamedef_cli.output import logged_progress, print_json, say, show_diagnostics

if TYPE_CHECKING:
    from gamedef.runtime.game import Backend


@click.command("build")
@click.argument("game")
@click.option(
    "--against",
    "decklists",
    multiple=True,
    metavar="FILE|FOLDER",
    help="A deck list to beat. Repeats. By default, the game's own.",
)
@click.option("-o", "--output", metavar="FILE", help="Write the list here, as .yaml or .txt.")
@options.games("How many to search with; by default as many as suit the pool and the length of a game.")
@click.option(
    "--seats",
    "bot",
    metavar="BOT",
    help="Who plays every seat; by default a learner.",
)
@options.players
@options.content
@options.seed
@options.backend
@options.jobs
@options.cluster
@options.output_format()
@options.pack_as_game
def command(
    game: str,
    output: str | None,
    games: int | None,
    bot: str | None,
    seed: int | None,
    backend: Backend,
    jobs: int,
    cluster: str | None,
    format: str,
    **table: Any,
) -> None:
    """Find the strongest legal deck list, and what beats it.

    Ctrl-C stops it with the best list so far.

    \b
    Example:
      gamedef build duel --against rush.txt -o best.yaml
    """
    from gamedef.building.builder import build_list, pool_for
    from gamedef.building.writing import check_list_file, write_list
    from gamedef_cli.build_text import build_text

    table = options.with_lists(game, table)
    inputs = options.named_files(game, table)
    pool = pool_for(game, table.pop("decklists"), **table)
    if output is not None:
        check_list_file(output, pool, inputs)
    show_diagnostics(pool.definition.warnings)
    if cluster is None:
        options.warn_if_slow(backend)
    with logged_progress("Getting ready", log_seconds=10) as progress:
        report = build_list(
            pool, games, bot=bot, seed=seed, backend=backend, jobs=jobs, cluster=cluster, progress=progress
        )
    with signals.ignored():
        written = None
        try:
            # Stopped before any game, it has nothing that should take the place of an earlier find.
            if output is not None and (report.games or not os.path.exists(output)):
                write_list(output, pool, report)
                written = output
        finally:  # The list took minutes to find, so it is shown even if it can't be written.
            if format == "json":
                print_json(asdict(report))
            else:
                say(build_text(report, written))
    if report.stopped:
        sys.exit(signals.INTERRUPTED)
    if report.faults:
        sys.exit(1)
