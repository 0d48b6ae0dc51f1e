"""Plays a session out, with humans or without, and loses nothing however it stops."""

from __future__ import annotations

import sys
from contextlib import suppress
from pathlib import Path

from gamedef.compiled.faults import PlayError
from gamedef.source.shell import command_line
from gamedef.table.prompt import Quit
from gamedef.table.results import as_json, result, transcript
from gamedef.table.saving import how_to_resume
from gamedef.table.session import Session
from gamedef_cli import signals
from gamedef_cli.output import notice, print_json, say
from gamedef_cli.terminal.host import Host
from gamedef_cli.terminal.window import Window


def run_bots(session: Session, as_text: bool) -> None:
    try:
        while not session.state.is_over:
            session.step()
    except PlayError:
        say(transcript(session.state, session.seats) + "\n", err=not as_text)
        raise
    finally:
        if session.path:
            _save(session, session.path)
    if as_text:
        say(f"{transcript(session.state, session.seats)}\n\n{result(session.state, session.peeked)}")
    else:
        print_json(as_json(session.state, session.peeked))


def run_humans(session: Session, window: Window, as_text: bool, note: str = "") -> None:
    """The `note` goes on the first screen."""
    try:
        with suppress(Quit, EOFError), window.taken_over():
            if session.humans[1:] and sys.stdin.isatty() and not window.is_live:
                notice("This screen can't be cleared, so each player can see the others' cards.")
            Host(window, session).play(note)
    except PlayError as error:
        saved = _save(session)
        say(transcript(session.state, session.seats, session.humans) + "\n", err=True)
        notice(f"The game so far is saved. To see it: {command_line('gamedef', 'replay', saved)}")
        error.seed = 0  # a game with humans in it doesn't follow from its seed alone
        raise
    except KeyboardInterrupt:
        _leave(session, as_text)
        raise
    except Exception:
        _save(session)
        raise
    if session.state.is_over:
        host = Host(window, session)
        window.write(host.ending())
        with suppress(EOFError, KeyboardInterrupt):
            host.linger()
    _leave(session, as_text)


def _leave(session: Session, as_text: bool) -> None:
    is_over = session.state.is_over
    saved = _save(session) if session.path or not is_over else None
    if saved and is_over:
        notice(f"To see it with nothing hidden: {command_line('gamedef', 'replay', saved)}")
    if not as_text:
        print_json(as_json(session.state, session.peeked, () if is_over else session.humans))
    session.wait_for_bots()


def _save(session: Session, path: Path | None = None) -> Path:
    """The save comes before any words, since the terminal may be gone."""
    try:
        with signals.ignored():
            saved = session.save(path)
    finally:
        for each in dict.fromkeys(session.notices):
            notice(each)
    if not session.state.is_over:
        notice(f"Saved. {how_to_resume(saved)}")
    return saved
