"""`gamedef run`."""

from __future__ import annotations

import os
import sys
from contextlib import nullcontext, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from gamedef_cli import options
from gamedef_cli.output import notice, progress_bar

if TYPE_CHECKING:
    from gamedef.runtime.game import Backend, Game
    from gamedef_cli.terminal.window import Window

_GUESSES = ("guessed-encoding", "unmarked-sideboard")


@click.command("run")
@click.argument("game", required=False)
@click.option("--headless", is_flag=True, help="Bots play every seat, and the game is printed.")
@click.option("--save", "save_to", metavar="FILE", help="Keep the game in this file as it goes.")
@click.option("--resume", metavar="FILE", help="Play on from a save.")
@click.option("--try", "card", metavar="CARD", help="Start where you can play this card now.")
@options.players
@options.content
@options.decklists
@options.pick
@options.seats
@options.seed
@click.option(
    "--index",
    cls=options.Unranged,
    type=click.IntRange(0, 2**63 - 1),
    metavar="I",
    help="Deal game I of this seed's batch, from 0.",
)
@options.backend
@options.output_format()
@options.pack_as_game
def command(
    game: str | None,
    headless: bool,
    save_to: str | None,
    resume: str | None,
    card: str | None,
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
      gamedef run my-villains.yaml --try Hypnotize
      gamedef run --resume villains.save.json
    """
    from gamedef.bots.plans import plan_named
    from gamedef.bots.roster import learn_to_play
    from gamedef.table.saving import check_target
    from gamedef.table.session import HUMAN, SMART, Session, check_seats
    from gamedef_cli.terminal.running import run_bots, run_humans
    from gamedef_cli.terminal.window import Window

    if headless and HUMAN in seats:
        raise click.UsageError("With --headless every seat is a bot; leave out --headless, or `human`.")
    if save_to is not None:
        check_target(save_to)
    as_text = format == "text"
    window = Window(sys.stdout if as_text else sys.stderr)
    at_terminal = not headless and as_text and sys.stdin.isatty() and sys.stdout.isatty()
    note = ""
    if resume is not None:
        if game or pick or {seed, index, card} != {None} or any(table.values()):
            raise click.UsageError("A save has its own game, table and seed: name none with --resume.")
        stand_in = "random" if headless else HUMAN
        session = Session.resume(resume, seats=seats, stand_in=stand_in, save_to=save_to, backend=backend)
    elif game is None:
        raise click.UsageError("Name a game, or use --resume. `gamedef list` shows the shipped games.")
    elif card is not None:
        if index is not None:
            raise click.UsageError("--try looks for its own deal: leave out --index.")
        from gamedef.table.tryout import find_position

        seats = seats or (() if at_terminal else ("random",))
        position = find_position(card, {"game": game, **table}, seats, pick, seed, backend)
        options.reviewed(position.game.definition, table)
        session, note = position.session(save_to), position.note
        if session.humans:
            _pause_at_guesses(window, position.game)
        else:
            notice(f"Bots play every seat, unless you add `--seats human,smart`. You would be told: {note}")
            if position.move:
                session.submit(position.seat, position.move)
    else:
        loaded = options.game_from(game, backend, **table)
        loaded.picks(pick)
        usual = (HUMAN, *[SMART] * (loaded.players - 1)) if at_terminal else ("random",)
        seats = check_seats(loaded, seats or usual)
        humans = [seat for seat, name in enumerate(seats, 1) if name == HUMAN]
        if humans:
            _pause_at_guesses(window, loaded)
        with window.taken_over(stay=True) if humans else nullcontext():
            pick = _picked(window, loaded, humans, pick) if window.is_live else pick
            session = Session(loaded, seats, seed=seed, pick=pick, index=index or 0, save_to=save_to)
    if learners := [
        seat for seat in session.seats if seat != HUMAN and plan_named(session.game, seat).training
    ]:
        with progress_bar("Learning") as show:
            learn_to_play(
                session.game, learners, os.cpu_count() or 1, lambda done: show(done, ""), session.state.seed
            )
    if session.humans:
        run_humans(session, window, as_text, note)
    else:
        run_bots(session, as_text)


def _pause_at_guesses(window: Window, game: Game) -> None:
    if window.is_live and any(each.code in _GUESSES for each in game.definition.warnings):
        click.pause("Press any key to play with the files read so.")  # The table will hide the warning.


def _picked(window: Window, game: Game, humans: list[int], pick: tuple[str, ...]) -> tuple[str, ...]:
    from gamedef.table.picking import pick_groups
    from gamedef.table.prompt import Quit
    from gamedef_cli.terminal.opening import ask_group

    with suppress(Quit, EOFError):
        return pick_groups(game.definition, humans, pick, partial(ask_group, window, game.definition))
    raise click.exceptions.Exit
