"""`gamedef list`."""

from __future__ import annotations

from itertools import groupby
from math import ceil
from pathlib import Path

import click

from gamedef_cli import options
from gamedef_cli.output import print_json, say

_SHELVES = {"games": "Games built from packs", "classics": "Classic games", "modern": "Modern games"}
_COLUMNS = 3


@click.command("list")
@options.output_format()
def command(format: str) -> None:
    """List the shipped games, packs and decks.

    \b
    Example:
      gamedef list
    """
    from textwrap import wrap

    from gamedef.definitions.files.game_index import shipped_listings
    from gamedef.source.folders import shipped_folder

    games = [listing.to_json() for listing in shipped_listings()]
    if format == "json":
        print_json({"games": games})
        return
    width = max(len(game["name"]) for game in games) + 2
    for folder, shelf in groupby(games, lambda game: Path(game["path"]).parent.name):
        say(f"{_SHELVES[folder]}, and how many play")
        cells = [f"{game['name']:{width}}{_seats(game['players']):10}" for game in shelf]
        rows = ceil(len(cells) / _COLUMNS)
        for row in range(rows):
            say(f"  {''.join(cells[row::rows])}".rstrip())
        say()
    for kind in ("packs", "decks"):
        say(kind.capitalize())
        for game in games:
            if names := ", ".join(each["name"] for each in game[kind]):
                lines = wrap(names, 77 - width, break_on_hyphens=False)
                say(f"  {game['name']:{width}}" + f"\n  {'':{width}}".join(lines))
        say()
    say("Play any of these with `gamedef run NAME`; or `show`, `print` or `serve` it.")
    say("To mix them, name the game and add `--pack NAME` or `--deck NAME`.")
    say(f"Their files are in {shipped_folder('games')}")


def _seats(players: dict[str, int]) -> str:
    fewest, most = players["min"], players["max"]
    return f"{fewest} to {most}" if most > fewest else str(fewest)
