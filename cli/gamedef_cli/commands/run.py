"""`gamedef run`."""

from __future__ import annotations

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gamedef_cli import options

if TYPE_CHECKING:
    from gamedef.runtime.game import Backend


@click.command("run")
@click.argument("game", required=False)
@click.option("--headless", is_flag=True, help="Bots play every seat, and the game is printed.")
@click.option("--save", "save_to", metavar="FILE", help="Keep the game in this file as it goes.")
@click.option("--resume", metavar="FILE", help="Play on from a save.")
@options.players
@options.content
@options.pick
@options.seats
@options.seed
@click.option(
    "--index",
    type=click.IntRange(0, 2**63 - 1),
    metavar="I",
    help="Deal game I of this seed's batch, from 0.",
)
@options.backend
@options.output_format()
def command(
    game: str | None,
    headless: bool,
    save_to: str | None,
    resume: str | None,
    pick: tuple[str, ...],
    seats: tuple[str, ...],
    seed: int | None,
    index: int | None,
    backend: Backend,
    format: str,
    **table: Any,
) -> None:
    """Play one game.

    At a terminal you take seat 1 against smart bots. With --headless, or no terminal, random bots play every
    seat. --seats takes `human` and the names of bots.

    \b
    Examples:
      gamedef run villains
      gamedef run villains --players 3 --seats human,human,smart
      gamedef run --resume villains.save.json
    """
    from gamedef.runtime.game import check_seed
    from gamedef.runtime.saves import Save, check_target, read_save
    from gamedef_cli.table.running import run_bots, run_humans
    from gamedef_cli.table.sitting import HUMAN, SMART, bots_for, game_of

    if headless and HUMAN in seats:
        raise click.UsageError("With --headless every seat is a bot; leave out --headless, or `human`.")
    if save_to is not None:
        check_target(save_to)
    if resume is not None:
        if game or pick or seed is not None or index is not None or any(table.values()):
            raise click.UsageError(
                "A save has its own game, table and seed; name nothing else with --resume."
            )
        save = read_save(resume)
        loaded = game_of(save, backend)
        names = [("random" if headless and name == HUMAN else name) for name in save.seats]
    elif game is None:
        raise click.UsageError("Name a game, or use --resume. `gamedef list` shows the shipped games.")
    else:
        loaded = options.game_from(game, backend, **table)
        loaded.picks(pick)
        save = Save(loaded.definition.bundle, check_seed(seed), index or 0, pick, (), ())
        at_terminal = not headless and format == "text" and sys.stdin.isatty() and sys.stdout.isatty()
        names = [HUMAN] + [SMART] * (loaded.players - 1) if at_terminal else ["random"] * loaded.players
    save = replace(save, seats=tuple(options.fill_seats(seats, loaded.players) if seats else names))
    bots_for(loaded, save.seats)
    if HUMAN in save.seats:
        path = save_to or resume
        run_humans(loaded, save, Path(path) if path else None, format == "text", is_new=resume is None)
    else:
        run_bots(loaded, save, Path(save_to) if save_to else None, format == "text")
