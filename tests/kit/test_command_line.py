"""What the commands have in common."""

import json
from pathlib import Path

import pytest

from command_line import run

PACK = "gamedef: 1\npack: mine\nfor: {}\nabilities: [{{modify: score, to: 77}}]\n"
QUICK = ["--games", "2", "--seats", "random", "--jobs", "1", "--backend", "interpreter"]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def data(*words):
    return json.loads(run(*words, "--format", "json").stdout)


def test_a_pack_stands_for_its_game_with_that_pack():
    Path("mine.yaml").write_text(PACK.format("kuhn-poker"))
    assert data("run", "mine.yaml")["scores"] == [77, 77]
    assert data("show", "mine.yaml")["packs"] == ["mine"]
    assert data("simulate", "mine.yaml", *QUICK)["seats"][0]["score"]["mean"] == 77
    short = data("playtest", "mine.yaml", "--seed", "1", *QUICK)
    long = data("playtest", "kuhn-poker", "--pack", "mine.yaml", "--seed", "1", *QUICK)
    assert short["settings"][0]["pack_impact"]
    assert short | {"seconds": 0} == long | {"seconds": 0}


def test_a_pack_finds_a_game_of_its_own_from_any_folder():
    Path("box").mkdir()
    Path("box/hearts.yaml").write_text("gamedef: 1\ngame: hearts\nplayers: 1\nflow: end game\nscore: 0\n")
    Path("box/mine.yaml").write_text(PACK.format("hearts.yaml"))
    assert data("run", "box/mine.yaml")["scores"] == [77]


def test_a_pack_for_no_game_is_told_so_at_its_line():
    Path("mine.yaml").write_text(PACK.format("vilains"))
    result = run("run", "mine.yaml")
    assert result.exit_code == 1 and "mine.yaml:3:6" in result.output


def test_a_shipped_deck_goes_by_the_name_that_list_gives():
    assert "giants-for-pirates" in run("list").output
    shown = run("show", "villain-clans", "--deck", "giants-for-pirates").output
    assert "\n  Giants" in shown and "\n  Pirates" not in shown


def test_a_likely_word_is_led_to_its_command():
    result = run("play", "villains")
    assert result.exit_code == 2 and "`gamedef run`" in result.output


def test_help_is_whole_and_without_far_off_limits():
    assert "..." not in run("--help").output.partition("Commands:")[2]
    for command in ("run", "simulate", "playtest", "tune"):
        assert str(10**12) not in (text := run(command, "--help").output) and str(2**63 - 1) not in text
