import textwrap
from pathlib import Path

import pytest

import command_line
from gamedef.playtest.report import plan_study, playtest


@pytest.fixture(scope="session")
def roll_off():
    return Path(__file__).with_name("roll-off.yaml")


@pytest.fixture
def pack(tmp_path):
    def write(text, name="extra", game="roll-off"):
        path = tmp_path / f"{name}.yaml"
        path.write_text(f"gamedef: 1\npack: {name}\nfor: {game}\n{textwrap.dedent(text)}", encoding="utf-8")
        return path

    return write


@pytest.fixture
def giant(pack):
    """A hero who wins every game."""
    return pack("heroes: [{name: Giant, bonus: 10}]", "giants")


@pytest.fixture
def report_on(roll_off):
    def run(games, *, game=roll_off, seats=("random",), seed=1, max_win_gap=None, **table):
        study = plan_study(game, seats=seats, backend="interpreter", **table)
        return playtest(study, games, seed=seed, max_win_gap=max_win_gap)

    return run


@pytest.fixture
def cli():
    return command_line.run


@pytest.fixture
def playtest_cli(cli, roll_off):
    return lambda *words: cli("playtest", roll_off, "--backend", "interpreter", "--seed", 1, *words)
