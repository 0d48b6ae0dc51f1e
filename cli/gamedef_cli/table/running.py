"""Plays a game out, with humans or without, and loses nothing however it stops."""

from __future__ import annotations

import os
import shlex
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from gamedef.runtime.faults import PlayError
from gamedef.runtime.game import Game
from gamedef.runtime.saves import Save
from gamedef_cli.output import notice, print_json, say
from gamedef_cli.table.sitting import HUMAN, Sitting
from gamedef_cli.table.transcript import as_json, result, transcript


def run_bots(game: Game, save: Save, path: Path | None, as_text: bool) -> None:
    sitting = Sitting(game, save, path)
    try:
        while seat := sitting.state.to_move:
            sitting.play(sitting.bot_move(seat))
    except PlayError:
        say(transcript(sitting.state, save.seats) + "\n", err=not as_text)
        raise
    finally:
        if path:
            sitting.save(path)
    state = sitting.state
    if as_text:
        say(f"{transcript(state, save.seats)}\n\n{result(state, save.peeked)}")
    else:
        print_json(as_json(state, save.peeked))


def run_humans(game: Game, save: Save, path: Path | None, as_text: bool, is_new: bool) -> None:
    from gamedef_cli.table.decision import Quit
    from gamedef_cli.table.host import Host
    from gamedef_cli.table.opening import choose_groups
    from gamedef_cli.table.terminal import Terminal

    terminal = Terminal(sys.stdout if as_text else sys.stderr)
    humans = [seat for seat, name in enumerate(save.seats, 1) if name == HUMAN]
    say(f"{game.title}, seed {save.seed}", err=not as_text)
    if humans[1:] and sys.stdin.isatty() and not terminal.is_live:
        notice("This screen can't be cleared, so each player can see the others' cards.")
    # A save is replayed before the screen is taken, so that its errors never lead to saving over it.
    sitting = None if is_new else Sitting(game, save, path)
    try:
        with suppress(Quit, EOFError, KeyboardInterrupt), _signals_interrupt(), terminal.taken_over():
            if sitting is None:
                pick = choose_groups(terminal, game, humans, save.pick) if terminal.is_live else save.pick
                sitting = Sitting(game, replace(save, pick=pick), path)
            Host(terminal, sitting).play()
    except Exception as error:
        if sitting:
            saved = _quoted(sitting.save_somewhere())
            if isinstance(error, PlayError):
                say(
                    transcript(sitting.state, save.seats, humans[0]) + "\n" if not humans[1:] else "",
                    err=True,
                )
                error.seed = 0  # a game with humans in it doesn't follow from its seed alone
            notice(f"The game so far is saved. To see it: gamedef replay {saved}")
        raise
    if sitting is None:
        return
    if not sitting.state.is_over:
        saved = _quoted(sitting.save_somewhere())
        notice(f"Saved. To play on: gamedef run --resume {saved}")
    else:
        terminal.write(Host(terminal, sitting).ending())
        if sitting.path:
            notice(f"To see it with nothing hidden: gamedef replay {_quoted(sitting.save_somewhere())}")
    if not as_text:
        print_json(as_json(sitting.state, sitting.peeked))
    sitting.wait_for_bots()


def _quoted(path: Path) -> str:
    return subprocess.list2cmdline([path]) if os.name == "nt" else shlex.quote(str(path))


@contextmanager
def _signals_interrupt() -> Iterator[None]:
    """Closing the window, or `kill`, saves the game as Ctrl-C does."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    numbers = numbers if threading.current_thread() is threading.main_thread() else []
    before = {number: signal.signal(number, signal.default_int_handler) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
