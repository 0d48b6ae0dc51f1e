"""The entry point: finds the commands, and turns the library's errors into messages and exit codes."""

from __future__ import annotations

import gc
import io
import pkgutil
import sys
from collections import Counter
from importlib import import_module
from typing import Any

import click

from gamedef_cli import commands, signals
from gamedef_cli.output import report_error

_GUESSES = {"help": "--help", "play": "run", "check": "validate", "balance": "playtest", "init": "new"}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Refuses a flag that is given twice, of which click would silently keep the last."""
        if args[0] in _GUESSES and not ctx.resilient_parsing:
            ctx.fail(f"No such command '{args[0]}'. Did you mean `gamedef {_GUESSES[args[0]]}`?")
        name, command, rest = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            own = click.Context(command, ctx, name, resilient_parsing=True)
            for flag, times in Counter(command.make_parser(own).parse_args(list(rest))[2]).items():
                if times > 1 and not flag.multiple and flag.expose_value:
                    names = " or ".join([*flag.opts, *flag.secondary_opts])
                    raise click.UsageError(f"{names} is given {times} times, but doesn't repeat.", own)
        return name, command, rest

    def invoke(self, ctx: click.Context) -> Any:
        # Starting up makes many objects and no garbage, so looking often wastes time.
        gc.set_threshold(50_000)
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # A console without Unicode must not stop a game. Windows would write a file in its code page.
                stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
        try:
            with signals.as_interrupts():
                return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except KeyboardInterrupt:
            click.echo("Stopped.", err=True)
            ctx.exit(signals.INTERRUPTED)
        except Exception as error:
            ctx.exit(report_error(error, as_json=ctx.meta.get("format") == "json"))


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="gamedef", prog_name="gamedef")
def main() -> None:
    """Declare a card game in YAML; check it, play it and balance it.

    \b
    Examples:
      gamedef run villains
      gamedef new pack my-villains.yaml --for villains
      gamedef playtest my-villains.yaml
    """
