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
    from gamedef.compiled.faults import PlayError
    from gamedef.pipeline import saved_game
    from gamedef.runtime.saves import replay
    from gamedef.table.results import as_json, result, transcript
    from gamedef.table.saving import read_save

    if step and format == "json":
        raise click.UsageError("--step shows screens, so it can't go with --format json.")
    save = read_save(file)
    game = saved_game(save.definition, backend)
    seen_by = [] if seat is None else [game.check_seat(seat)]
    states = replay(save, game)
    state = next(states)
    try:
        *_, state = state, *states
    except PlayError as error:
        say(transcript(state, save.seats, seen_by) + "\n", err=format == "json")
        error.seed = 0  # the save shows this game; its seed alone may not
        raise
    if format == "json":
        print_json(as_json(state, save.peeked, seen_by))
    elif step:
        _step_through(save, game, seat)
        say(result(state, save.peeked))
    else:
        say(f"{transcript(state, save.seats, seen_by)}\n\n{result(state, save.peeked)}")


def _step_through(save: Save, game: Game, seat: int | None) -> None:
    from contextlib import suppress

    from gamedef.runtime.game import View
    from gamedef.runtime.saves import replay
    from gamedef_cli.terminal.board import Board
    from gamedef_cli.terminal.paint import Painter
    from gamedef_cli.terminal.screen import screen
    from gamedef_cli.terminal.window import Window

    # A screen for each of another seat's secret moves would count them out.
    window, views = Window(sys.stdout), list[View]()
    for number, state in enumerate(replay(save, game)):
        view = state.view(seat)
        is_repeat = seat and views and (view, view.events) == (views[-1], views[-1].events)
        views += [view] if number == len(save.moves) or (view.to_move and not is_repeat) else []
    painter, at = Painter(window, views[0]), 0
    with suppress(EOFError), window.taken_over():
        while at < len(views):
            title = f"{game.title}: move {at} of {len(views) - 1}"
            window.show(screen(Board(painter, views[at], save.seats), title, []))
            keys = "-- Enter: next, b: back, a move's number, q: leave -- "
            key = window.ask(keys) if window.is_live else ""
            if key == "q":
                break
            at = min(int(key), len(views) - 1) if key.isdecimal() else max(at + (-1 if key == "b" else 1), 0)
