"""`gamedef playtest`."""

from __future__ import annotations

import shutil
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gamedef_cli import options, signals
from gamedef_cli.output import logged_progress, notice, print_json, say, show_diagnostics

if TYPE_CHECKING:
    from gamedef.runtime.game import Backend


def _sweeps(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, list[str]]:
    sweep: dict[str, list[str]] = {}
    for each in given:
        name, _, text = (part.strip() for part in each.partition("="))
        if not name or not all(values := options.values_in(text)):
            raise click.BadParameter("write OPTION=a,b,c, or a range of numbers as OPTION=1..4")
        sweep.setdefault(name, []).extend(values)
    return sweep


@click.command("playtest")
@click.argument("game")
@options.games("How many in each setting; by default, what fits in about a minute.")
@click.option(
    "--seconds", type=click.FloatRange(0, min_open=True), metavar="S", help="Stop after playing this long."
)
@click.option(
    "--html",
    type=click.Path(readable=False, path_type=Path),
    metavar="FILE",
    help="Also write the report as a page with charts.",
)
@click.option(
    "--max-win-gap",
    type=click.FloatRange(0, 100, max_open=True),
    metavar="POINTS",
    help="Exit 1 unless every side, group and seat is proved to be this near to a fair share.",
)
@click.option(
    "--judge",
    multiple=True,
    metavar="PACK",
    help="Have the gate judge only this pack's groups and cards. Repeats.",
)
@click.option(
    "--baseline",
    metavar="PATH|git:REV",
    help="Say what changed since an earlier copy of the game or pack, or since a git revision.",
)
@options.sizes
@click.option(
    "--sweep",
    multiple=True,
    callback=_sweeps,
    metavar="NAME=A,B",
    help="Compare values of an option, or of a field such as Wolf.cost. Repeats.",
)
@options.study
@options.output_format("markdown")
@options.pack_as_game
def command(
    game: str,
    games: int | None,
    seconds: float | None,
    html: Path | None,
    max_win_gap: float | None,
    seats: tuple[str, ...],
    seed: int | None,
    backend: Backend,
    jobs: int,
    cluster: str | None,
    format: str,
    **table: Any,
) -> None:
    """Have bots play many games, and report whether they were fair.

    Unless --seats names them, bots learn the game first, and the strongest plays every seat.
    Some games are replayed without a card's rules, to show what it is worth. With --pack, the game is also
    played without the pack; with --baseline, as it was before. Ctrl-C gives the results so far.

    \b
    Examples:
      gamedef playtest villains --pack my-villains.yaml --html report.html --max-win-gap 15
      gamedef playtest villains --pack my-villains.yaml --baseline git:main --format markdown
    """
    from gamedef.playtest.output.digest import NO_PAGE
    from gamedef.playtest.output.markdown import report_markdown
    from gamedef.playtest.report import plan_study, playtest
    from gamedef.source.outputs import PAGE, check_output, write_file
    from gamedef_cli.playtest_text import report_text

    table = options.with_lists(game, table)
    if html:
        check_output(html, PAGE, options.named_files(game, table))
    study = plan_study(game, seats=seats, backend=backend, **table)
    show_diagnostics(study.warnings)
    if cluster is None:
        options.warn_if_slow(backend)
    with logged_progress("Getting ready") as show:
        report = playtest(
            study,
            games,
            seconds=seconds,
            seed=seed,
            jobs=jobs,
            cluster=cluster,
            max_win_gap=max_win_gap,
            preparing=show,
            progress=lambda n, done: show(f"{n:,} games (Ctrl-C to stop here)" if n else "Playing", done),
        )
    page = str(html or NO_PAGE)
    if format == "json":
        print_json(asdict(report))
    elif format == "markdown":
        say(report_markdown(report, page))
    else:
        width = shutil.get_terminal_size((120, 24)).columns if sys.stdout.isatty() else 200
        say(report_text(report, width, page))
    if html:
        from gamedef.playtest.output.page import report_page

        write_file(html, report_page(report).encode(errors="replace"), PAGE)
        notice(f"Wrote {html}.")
    is_interrupted = report.stopped_by == "interrupt"
    if report.gate and (report.gate.failures or not (report.gate.passed or is_interrupted)):
        if format != "text":
            notice(report.gate.text)
        sys.exit(1)
    if report.diagnostics:
        sys.exit(1)
    if is_interrupted:
        sys.exit(signals.INTERRUPTED)
