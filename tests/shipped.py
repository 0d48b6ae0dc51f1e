"""The shipped games, as parameters of a test."""

from pathlib import Path

import pytest

from gamedef.definitions.files.headers import shipped_games

RELEASES = Path(__file__).parent / "releases"

# One of each sort goes through the sweeps of the default suite. The rest are marked `long`.
SWEPT_BY_DEFAULT = ("cell", "duel", "fizzle", "golf", "hearts", "villain-clans", "villains", "who-am-i")


def every_game(*quick):
    """All but these are `long`."""
    marks = {name: () if name in quick else pytest.mark.long for name in sorted(shipped_games())}
    return [pytest.param(name, marks=mark) for name, mark in marks.items()]
