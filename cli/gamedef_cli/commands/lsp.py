"""`gamedef lsp`."""

from __future__ import annotations

import signal
from importlib.util import find_spec

import click


@click.command("lsp")
@click.option("--stdio", is_flag=True, help="Changes nothing. Some editors pass it.")
def command(stdio: bool) -> None:
    """Serve an editor with errors, completion and help.

    An editor starts this, and speaks the Language Server Protocol with it on stdin and stdout.

    \b
    Example:
      gamedef lsp
    """
    from gamedef.source.diagnostics import UsageError
    from gamedef.source.shell import install_command

    if not find_spec("pygls"):
        raise UsageError("The language server needs the `lsp` extra.", f"Run: {install_command('lsp')}")
    from gamedef.lsp.server import serve

    # It has nothing to save, and an orderly end would wait for the editor's next line.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    serve()
