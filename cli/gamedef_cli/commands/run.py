"""`gamedef run`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from gamedef_cli import options
from gamedef_cli.output import print_json, say

if TYPE_CHECKING:
    from gamedef.runtime.game import Backend


@click.command("run")
@click.argument("game")
@click.option("--headless", is_flag=True, help="Bots play every seat, and the game is printed.")
@options.players
@options.content
@options.pick
@options.seats
@options.seed
@click.option("--index", type=click.IntRange(0, 2**63 - 1), default=0, metavar="I", help="Game I of a batch.")
@options.backend
@options.output_format()
def command(
    game: str,
    headless: bool,
    pick: tuple[str, ...],
    seats: tuple[str, ...],
    seed: int | None,
    index: int,
    backend: Backend,
    format: str,
    **table: Any,
) -> None:
    """Play one game.

    \b
    Example:
      gamedef run villains
    """
    from gamedef.bots.roster import bot_named
    from gamedef.runtime.faults import PlayError
    from gamedef_cli.table.transcript import as_json, result, transcript

    loaded = options.game_from(game, backend, **table)
    names = options.fill_seats(seats or ("random",), loaded.players)
    bots = [bot_named(loaded, name) for name in names]
    state = loaded.start(seed, pick, index)
    try:
        while seat := state.to_move:
            state.apply(bots[seat - 1].choose(state.view(seat)))
    except PlayError:
        say(transcript(state, names) + "\n", err=format == "json")
        raise
    if format == "json":
        print_json(as_json(state))
    else:
        say(f"{transcript(state, names)}\n\n{result(state)}")
