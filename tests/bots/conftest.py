from textwrap import dedent

import pytest

from gamedef.pipeline import load
from gamedef.playtest.running.matches import play_matches


@pytest.fixture
def tiny(tmp_path):
    """Loads a game from its rules alone, for the interpreter."""

    def make(rules, players=2, backend="interpreter"):
        path = tmp_path / "tiny.yaml"
        path.write_text(f"gamedef: 1\ngame: tiny\nplayers: {players}\n{dedent(rules)}")
        return load(path, backend=backend)

    return make


@pytest.fixture(scope="session")
def villains():
    return load("villains")


@pytest.fixture(scope="session")
def clans():
    return load("villain-clans")


@pytest.fixture
def first_share():
    """The share of the wins that the first-named bot takes."""

    def share(game, seats, games, rotate=False):
        records = play_matches(game, seats, seed=1, first=0, count=games, rotate=rotate)
        assert all(record.finished for record in records)
        seat_of = (lambda record: 1 + record.index % game.players) if rotate else (lambda record: 1)
        return sum((seat_of(record) in record.winners) / len(record.winners) for record in records) / games

    return share
