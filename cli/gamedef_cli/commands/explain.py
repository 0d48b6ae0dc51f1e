"""`gamedef explain`."""

from __future__ import annotations

import click

from gamedef_cli.output import say


@click.command("explain")
@click.argument("code", required=False)
@click.option("--all", "everything", is_flag=True, help="Explain every code, as Markdown.")
def command(code: str | None, everything: bool) -> None:
    """Explain an error's code, or list the codes.

    \b
    Example:
      gamedef explain no-legal-move
    """
    from gamedef.source import codes

    if everything:
        click.echo(codes.manual(), nl=False)
    elif code is None:
        say("\n\n".join("\n  ".join([title, *each]) for title, each in codes.sections().items()))
    else:
        # It may have been pasted from a message, as `error[no-value]:`.
        code = code.lower().rpartition("[")[2].strip("]: ").replace("_", "-")
        say(f"{code}\n\n{codes.wrapped(codes.explanation(code), 80)}")
