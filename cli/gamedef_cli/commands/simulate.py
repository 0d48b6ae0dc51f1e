"""`gamedef simulate`."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from gamedef.source.render import terminal_width
from gamedef_cli import options
from gamedef_cli.output import print_json, progress_bar, say

if TYPE_CHECKING:
    from gamedef.playtest.running.simulation import Summary
    from gamedef.runtime.game import Backend


@click.command("simulate")
@click.argument("game")
@click.option(
    "--games",
    cls=options.Unranged,
    type=click.IntRange(1, 10**12),
    default=10_000,
    metavar="N",
    help="How many; 10,000 by default.",
)
@options.players
@options.content
@options.decklists
@options.pick
@options.seats
@options.seed
@options.backend
@options.jobs
@options.cluster
@options.output_format()
@options.pack_as_game
def command(
    game: str,
    games: int,
    pick: tuple[str, ...],
    seats: tuple[str, ...],
    seed: int | None,
    backend: Backend,
    jobs: int,
    cluster: str | None,
    format: str,
    **table: Any,
) -> None:
    """Play many games and sum them up. Bots play at random, unless --seats names others.

    \b
    Examples:
      gamedef simulate villains --games 100000 --seed 1
      gamedef simulate villains --games 1000 --seats smart,search:100,random,random
    """
    from gamedef.playtest.running.simulation import simulate

    loaded = options.game_from(game, backend, **table)
    bots = seats or ("random",)
    if cluster is None:
        options.warn_if_slow(backend)
    with progress_bar("Getting ready") as show:

        def progress(done: int) -> None:
            show(done / games, loaded.title)

        summary = simulate(
            loaded,
            games,
            seats=bots,
            seed=seed,
            pick=pick,
            jobs=jobs,
            cluster=cluster,
            progress=progress,
            learning=lambda done: show(done, "Learning"),
        )
    if format == "json":
        print_json(asdict(summary))
    else:
        say(_text(loaded.title, summary, loaded.manifest.has_score))


def _text(title: str, summary: Summary, has_score: bool) -> str:
    speed = (
        f"{summary.seconds:.2f} s, {summary.games / summary.seconds:,.0f} games a second, {summary.backend}"
    )
    lines = [
        f"{title}: {summary.games:,} games, seed {summary.seed} ({speed})",
        f"{summary.decisions.mean:.1f} ± {summary.decisions.sd:.1f} decisions a game, "
        f"with {summary.branching:.2f} moves to choose from",
    ]
    if summary.unfinished:
        lines.append(f"{summary.unfinished:,} games reached the limit of decisions, and are left out below")
    rows = [(f"Seat {seat.seat} ({seat.bot})", seat.win_share, seat.score) for seat in summary.seats]
    rows += [(group.name, group.win_share, group.score) for group in summary.groups]
    sides = [(f"Side {side.name}".replace("_", " "), side.win_share) for side in summary.sides]
    width = max(map(terminal_width, [name for name, _, _ in rows] + [name for name, _ in sides]))

    def padded(name: str) -> str:
        return name + " " * (width - terminal_width(name))

    lines += ["", f"{'':{width}}    Wins" + ("    Score ± s.d." if has_score else "")]
    for index, (name, share, score) in enumerate(rows):
        if index == len(summary.seats):
            lines.append("")
        points = f"  {score.mean:7.2f} ± {score.sd:.2f}" if has_score else ""
        lines.append(f"{padded(name)}  {share:6.1%}{points}")
    if sides:
        lines += ["", *(f"{padded(name)}  {share:6.1%}" for name, share in sides)]
    return "\n".join(lines)
