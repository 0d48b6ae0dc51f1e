"""Results go to stdout; progress, notices and errors to stderr."""

from __future__ import annotations

import json
import os
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import click

from gamedef.source.diagnostics import Diagnostic, GameError, UsageError
from gamedef.source.render import plain, render, to_json


def say(text: str = "", err: bool = False) -> None:
    """Prints text that may come from a designer's file, with nothing in it that a terminal or CI would obey."""
    click.echo("\n".join(map(plain, text.split("\n"))), err=err)


def notice(text: str) -> None:
    say(text, err=True)


def show_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        click.echo(render(diagnostic) + "\n", err=True)


def print_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))


def report_error(error: Exception, as_json: bool = False) -> int:
    """Shows an error, and gives the exit code for it. Set GAMEDEF_DEBUG to see a bug's traceback."""
    from gamedef.compiled.faults import PlayError

    match error:
        case GameError(diagnostics=diagnostics):
            show_diagnostics(diagnostics)
            if isinstance(error, PlayError) and error.seed:
                index = f" --index {error.index}" if error.index else ""
                flags = f"--headless --seed {error.seed}{index}"
                notice(f"To see this game, use `gamedef run` at the same table with `{flags}`.")
            if as_json:
                print_json({"diagnostics": [to_json(diagnostic) for diagnostic in diagnostics]})
            return 1
        case UsageError():
            notice(f"Error: {error}")
            return 2
        case OSError():
            where = f"{error.filename}: " if error.filename else ""
            notice(f"Error: {where}{error.strerror or error}")
            return 1
    if os.environ.get("GAMEDEF_DEBUG"):
        raise error
    notice(
        f"gamedef went wrong ({type(error).__name__}: {error}). Please report this, with the files you used."
    )
    return 1


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float, str], None]]:
    """Gives a function to call with the part done, up to 1, and any new title. It shows only at a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, title: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(title, total=1)
        yield lambda done, new: bar.update(task, completed=done, description=escape(plain(new or title)))


@contextmanager
def logged_progress(title: str, log_seconds: int = 30) -> Iterator[Callable[[str, float], None]]:
    """Gives a function to call with the step and the part done. A log gets a line now and then, for a bar.

    A step that starts again is numbered, so that it doesn't seem to go backwards.
    """
    told, reached, restarts = time.monotonic(), dict[str, float](), Counter[str]()
    with progress_bar(title) as show:

        def progress(step: str, done: float) -> None:
            nonlocal told
            restarts[step] += done < reached.get(step, 0)
            reached[step] = done
            step += f", round {restarts[step] + 1}" if restarts[step] else ""
            show(done, step)
            if not sys.stderr.isatty() and time.monotonic() - told > log_seconds:
                told = time.monotonic()
                notice(f"{step}: {done:.0%}.")

        yield progress
