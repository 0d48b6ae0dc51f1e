"""`gamedef replay`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from gamedef_cli import options
from gamedef_cli.output import print_json, say

if TYPE_CHECKING:
    from gamedef.runtime.game import Backend, Game
    from gamedef.runtime.saves import Save


@click.command("replay")
@click.argument("file")
@click.option("--seat", type=int, metavar="N", help="Show only what this seat saw; by default, everything.")
@click.option("--step", is_flag=True, help="Show the table after each move; Enter goes on.")
@options.backend
@options.output_format()
def command(file: str, seat: int | None, step: bool, backend: Backend, format: str) -> None:
    """Show a saved game.

    \b
    Example:
      gamedef replay villains.save.json --seat 2
    """
    from gamedef.runtime.faults import PlayError
    from gamedef.runtime.saves import read_save, replay
    from gamedef_cli.table.sitting import game_of
    from gamedef_cli.table.transcript import as_json, result, transcript

    if step and format == "json":
        raise click.UsageError("--step shows screens, so it can't go with --format json.")
    save = read_save(file)
    game = game_of(save, backend)
    states = replay(save, game)
    state = next(states)
    state.view(seat)  # a seat that doesn't exist is refused before anything is shown
    try:
        *_, state = state, *states
    except PlayError as error:
        say(transcript(state, save.seats, seat) + "\n", err=format == "json")
        error.seed = 0  # the save shows this game; its seed alone may not
        raise
    if format == "json":
        print_json(as_json(state, save.peeked, seat))
    elif step:
        _step_through(save, game, seat)
        say(result(state, save.peeked))
    else:
        say(f"{transcript(state, save.seats, seat)}\n\n{result(state, save.peeked)}")


def _step_through(save: Save, game: Game, seat: int | None) -> None:
    from contextlib import suppress

    from gamedef.runtime.saves import replay
    from gamedef_cli.table.board import Board
    from gamedef_cli.table.screen import screen
    from gamedef_cli.table.terminal import Terminal
    from gamedef_cli.table.words import Words

    terminal, views = Terminal(sys.stdout), [state.view(seat) for state in replay(save, game)]
    words, at = Words(views[0], terminal.can_show), 0
    with suppress(EOFError), terminal.taken_over():
        while at < len(views):
            title = f"{game.title}: move {at} of {len(views) - 1}"
            terminal.show(screen(Board(terminal, words, views[at], save.seats), title, []))
            key = (
                terminal.ask("-- Enter: next, b: back, a move's number, q: leave -- ")
                if terminal.is_live
                else ""
            )
            if key == "q":
                break
            at = (
                min(int(key), len(views) - 1) if key.isdecimal() else max(at - 1, 0) if key == "b" else at + 1
            )
