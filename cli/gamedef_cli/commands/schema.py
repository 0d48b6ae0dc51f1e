"""`gamedef schema`."""

from __future__ import annotations

import click

from gamedef_cli import options
from gamedef_cli.output import print_json


@click.command("schema")
@click.argument("kind", type=click.Choice(["game", "pack", "deck", "part", "decklist"]), default="game")
@click.option("--for", "game", metavar="GAME", help="Include this game's own fields and groups.")
def command(kind: str, game: str | None) -> None:
    """Print the JSON Schema of a kind of file.

    With it, an editor completes and checks the file as you type.

    \b
    Example:
      gamedef schema pack --for villains > villains.pack.schema.json
    """
    from gamedef.definitions.files.schemas import schema_for

    print_json(schema_for(kind, options.definition_from(game, may_wait=True) if game else None))
