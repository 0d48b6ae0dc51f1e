"""Saving, resuming and replaying."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from gamedef import Session
from gamedef.table.saving import read_save


def as_json(cli, *args):
    return json.loads(cli(*args, "--format", "json").stdout)


def test_resuming_gives_the_game_that_was_never_stopped(play, cli):
    whole = play("villains", *["1"] * 40, flags=["--pick", "Jafar"]).save
    Path("game.json").unlink()
    assert len(play("villains", *["1"] * 7, flags=["--pick", "Jafar"]).own) == 7
    assert "the scores" in cli("run", "--resume", "game.json", typed=["1"] * 40).stdout
    assert json.loads(Path("game.json").read_text()) == whole


def test_a_save_needs_none_of_its_files(cli, smugglers):
    shutil.copy(smugglers, "mine.yaml")
    played = as_json(cli, "run", "mine.yaml", "--save", "game.json")
    Path("mine.yaml").write_text("broken: [")
    assert as_json(cli, "replay", "game.json") == played


def test_the_end_of_input_never_replaces_an_earlier_save(cli, smugglers):
    for name in ("smugglers.save.json", "smugglers-2.save.json"):
        assert f"--resume {name}" in cli("run", smugglers, "--seats", "human,random,random").stderr


def test_a_named_copy_stays_as_it_was(play, smugglers):
    game = play(smugglers, "bury pebble 1", "save copy.json", "pebble 2")
    assert len(read_save("copy.json").moves) == 1 and len(game.own) == 2


def test_bots_finishing_a_save_leave_it_alone(play, cli, smugglers):
    before = play(smugglers, "1").save
    assert as_json(cli, "run", "--resume", "game.json", "--headless")["finished"]
    assert json.loads(Path("game.json").read_text()) == before


@pytest.mark.parametrize(
    "text", ["", "gamedef: 1\ngame: precious\n", '{"moves": []}', '{"gamedef_save": 1, "se']
)
def test_only_a_save_is_ever_overwritten(cli, smugglers, text):
    Path("precious").write_text(text)
    assert "not-a-save" in cli("run", smugglers, "--save", "precious", exits=1).stderr
    assert Path("precious").read_text() == text


def test_a_failed_write_keeps_the_old_save(play, cli, smugglers, monkeypatch):
    before = play(smugglers, "1").save

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in cli("run", smugglers, "--save", "game.json", exits=1).stderr
    assert os.listdir() == ["game.json"] and json.loads(Path("game.json").read_text()) == before


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"gamedef_save": 3}, "newer-format"),
        ({"seed": "one"}, "damaged-save"),
        ({"seed": -1}, "damaged-save"),
        ({"moves": [3]}, "damaged-save"),
        ({"seats": ["human"]}, "damaged-save"),
        ({"pick": ["Nobody"]}, "damaged-save"),
        ({"definition": {}}, "damaged-save"),
        ({"definition": []}, "damaged-save"),
        ({"gamedef_save": 1}, "damaged-bundle"),
        ({"moves": [{"seat": 1, "action": "fly"}]}, "save-mismatch"),
        ({"moves": [{"seat": 2, "action": "bury"}]}, "save-mismatch"),
    ],
)
def test_a_damaged_save_is_explained_and_left_alone(play, cli, smugglers, change, code):
    text = json.dumps(play(smugglers).save | change)
    Path("game.json").write_text(text)
    for command in (["replay"], ["run", "--resume"]):
        assert f"error[{code}]" in cli(*command, "game.json", exits=1).stderr
    assert Path("game.json").read_text() == text


@pytest.mark.parametrize(
    "data", [b'{"gamedef_save": 1, "seed"', b"\xff\x00\xfe", b"[" * 100_000, b"[]"], ids=range(4)
)
def test_other_files_are_not_taken_for_saves(cli, data):
    Path("file").write_bytes(data)
    assert "error[damaged-save]" in cli("replay", "file", exits=1).stderr


def test_running_twice_with_one_file_says_how_to_resume_the_first_game(cli, smugglers):
    run = ("run", smugglers, "--seats", "human,random,random", "--save", "my game.json")
    cli(*run, typed=["bury pebble 2"])
    assert 'gamedef run --resume "my game-2.json"' in cli(*run).stderr
    assert Session.resume("my game-2.json").state.history == [(1, "bury Pebble 2")]


ENDLESS = """
gamedef: 1
game: endless
players: 2
max_decisions: 1000000
flow: |
  take turns:
    choose n in 1..2: say "{n}"
score: 0
"""
STOP_AT_THE_THIRD_MOVE = """
import os, sys
from gamedef import Session
from gamedef_cli.main import main

step = Session.step
Session.step = lambda session: os.kill(os.getpid(), int(sys.argv[1])) if session.state.history[2:] else step(session)
main("run endless.yaml --headless --save game.json".split())
"""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_bots_that_are_stopped_leave_a_save(number):
    Path("endless.yaml").write_text(ENDLESS)
    result = subprocess.run(
        [sys.executable, "-c", STOP_AT_THE_THIRD_MOVE, str(int(number))],
        capture_output=True,
        text=True,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # a background job inherits it ignored
    )
    assert result.returncode == 130 and "--resume game.json" in result.stderr
    assert len(read_save("game.json").moves) == 3
