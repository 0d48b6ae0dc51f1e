"""`run` without humans, `list` and `show`."""

import json
import re
from pathlib import Path

import pytest

from gamedef.definitions.files.headers import shipped_games
from gamedef.pipeline import load
from gamedef.playtest.running.simulation import simulate
from shipped import SWEPT_BY_DEFAULT, every_game

FAULTY = """
gamedef: 1
game: faulty
players: 2
actions:
  wait: {do: say "Time passes."}
  crash:
    do: say "{1 // (count(players) - 2)}"
flow: |
  seat(1) act wait
  seat(1) act crash
score: 0
"""


def as_json(cli, *args):
    return json.loads(cli(*args, "--format", "json").stdout)


def test_without_a_terminal_bots_play_and_the_game_is_told(cli):
    told, data = cli("run", "villains", "--seed", 7).stdout, as_json(cli, "run", "villains", "--seed", 7)
    assert told.startswith("Villains, seed 7\n") and "heroes" in told
    assert all(f"Seat {seat} scores {score}\n" in told for seat, score in enumerate(data["scores"], 1))
    assert data["winners"] == [
        seat for seat, score in enumerate(data["scores"], 1) if score == max(data["scores"])
    ]
    assert told.count("\nSeat 2: ") == sum(move["seat"] == 2 for move in data["moves"]) > 0


def test_index_gives_that_game_of_a_batch(cli):
    batch = simulate(load("villains", backend="interpreter"), 2, seed=5, jobs=1)
    first, second = (
        as_json(cli, "run", "villains", "--seed", 5, "--index", index)["scores"] for index in (0, 1)
    )
    assert [seat.score.mean for seat in batch.seats] == [
        (a + b) / 2 for a, b in zip(first, second, strict=True)
    ]


def test_with_json_a_human_plays_on_stderr(cli, smugglers):
    result = cli("run", smugglers, "--seats", "human,random,random", "--format", "json", typed=["1"] * 12)
    assert json.loads(result.stdout)["finished"] and "Your hand" in result.stderr


def test_a_fault_shows_the_game_so_far_and_then_the_error(cli):
    Path("faulty.yaml").write_text(FAULTY)
    output = cli("run", "faulty.yaml", exits=1).output
    assert output.index("Time passes.") < output.index("faulty.yaml:8:")
    stderr = cli("run", "faulty.yaml", "--seats", "human,random", typed=["1", "1"], exits=1).stderr
    assert "division-by-zero" in stderr and "gamedef replay faulty.save.json" in stderr
    assert "Time passes." in cli("replay", "faulty.save.json", exits=1).stdout


@pytest.mark.parametrize(
    "line",
    [
        "run",
        "run villains --headless --seats human",
        "run villains --seats human,random",
        "run villains --seats clever",
        "run villains --pick Nobody",
        "run villains --resume x.json",
        "run --resume missing.json",
        "replay missing.json",
    ],
)
def test_bad_usage(cli, line):
    assert "Error: " in cli(*line.split(), exits=2).stderr


def test_list_names_every_game_with_its_packs(cli):
    games = {game["name"]: game for game in as_json(cli, "list")["games"]}
    assert games.keys() == shipped_games().keys()
    assert games["villains"]["players"] == {"min": 2, "max": 6}
    for name in ("villain-clans", "who-am-i"):
        assert {"original", "revenge"} <= {pack["name"] for pack in games[name]["packs"]}
    text = cli("list").stdout
    shelves = text.partition("\nPacks\n")[0]
    assert sorted(re.findall(r"  ([a-z-]+) +\d", shelves)) == sorted(games)
    assert re.search(r"who-am-i +2 to 10", shelves) and len(shelves.splitlines()) <= 24
    assert max(map(len, text.splitlines()[:-1])) < 80


def test_show_gives_what_a_pack_may_hook(cli):
    hooks = {hook["name"]: hook for hook in as_json(cli, "show", "villains")["hooks"]}
    assert hooks["hand_size"] == {"name": "hand_size", "parameters": ["player"], "abilities": ["modify"]}
    assert hooks["play"]["parameters"] == ["card", "target"] and "instead_of" in hooks["play"]["abilities"]
    text = cli("show", "villains").stdout
    assert all(words in text for words in ("specials = true", "Jafar", "2 x Hypnotize", "hand_size(player)"))


@pytest.mark.parametrize("game", every_game(*SWEPT_BY_DEFAULT))
def test_every_shipped_game_can_be_shown(cli, game):
    assert "For packs: zones" in cli("show", game).stdout
