import html
import json
import re
import shutil
import sys
from pathlib import Path

import pexpect
import pytest


def gate_of(result):
    gate = json.loads(result.stdout)["gate"]
    assert result.exit_code == (0 if gate["passed"] else 1)
    return gate["passed"], [name for each in gate["failures"] for name in each["subjects"]], gate["undecided"]


def test_the_gate_fails_and_names_the_group(playtest_cli, giant):
    result = playtest_cli("--pack", giant, "--games", 150, "--max-win-gap", 20, "--format", "json")
    assert gate_of(result)[:2] == (False, ["Giant"])


@pytest.mark.parametrize("name", ["gate", "sweep"])
def test_the_whole_report_as_a_designer_reads_it(cli, roll_off, giant, name, monkeypatch):
    """The one place that pins wording. test_measures.py checks the figures."""
    monkeypatch.chdir(giant.parent)
    shutil.copy(roll_off, ".")
    words = {
        "gate": ("--pack", giant.name, "--games", 150, "--max-win-gap", 20),
        "sweep": ("--players", "2,4", "--sweep", "faces=1..2", "--games", 40),
    }
    result = cli("playtest", roll_off.name, "--backend", "interpreter", "--seed", 1, *words[name])
    text = re.sub(r"\b[\d.]+ s\b", "N s", result.stdout)
    assert text == Path(__file__).with_name(f"report-{name}.txt").read_text("utf-8")


def test_findings_alone_do_not_fail(playtest_cli, giant):
    result = playtest_cli("--pack", giant, "--games", 150, "--format", "json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["gate"], report["packs"], report["games"]) == (0, None, ["giants"], 150)
    assert report["findings"][0]["subjects"] == ["Giant"]
    assert report["settings"][0]["groups"][0]["win_share"]["value"] == 1


def test_the_gate_does_not_pass_what_is_in_doubt(playtest_cli, giant):
    result = playtest_cli("--pack", giant, "--games", 10, "--max-win-gap", 20, "--format", "json")
    passed, failures, undecided = gate_of(result)
    assert not passed and not failures and "Giant" in undecided


def test_the_gate_passes_a_fair_game(playtest_cli):
    assert gate_of(playtest_cli("--games", 300, "--max-win-gap", 25, "--format", "json")) == (True, [], [])


def test_the_gate_fails_if_no_game_finishes(playtest_cli, tmp_path):
    page = tmp_path / "report.html"
    stalled = ("--set", "stall=true", "--set", "faces=1", "--games", 5)
    result = playtest_cli(*stalled, "--max-win-gap", 5, "--html", page, "--format", "json")
    (failure,) = json.loads(result.stdout)["gate"]["failures"]
    assert (result.exit_code, failure["kind"]) == (1, "unfinished")
    assert html.escape(failure["text"]) in page.read_text("utf-8")


def test_without_groups_the_gate_judges_the_seats(cli, tmp_path):
    game = tmp_path / "race.yaml"
    game.write_text('gamedef: 1\ngame: race\nplayers: 2\nflow: say "Go"\nscore: me.seat\n')
    result = cli(
        "playtest", game, "--games", 50, "--max-win-gap", 5, "--backend", "interpreter", "--format", "json"
    )
    assert gate_of(result) == (False, ["Seat 1", "Seat 2"], [])


@pytest.mark.parametrize("written", ["1-3", "1..3", "1,2,3", "1, 2-3"])
def test_players_take_a_list_or_a_range(playtest_cli, written):
    result = playtest_cli("--players", written, "--games", 4, "--format", "json")
    assert [each["fair_share"] for each in json.loads(result.stdout)["settings"]] == [1, 1 / 2, 1 / 3]


def test_every_combination_is_a_setting(playtest_cli):
    result = playtest_cli("--players", "2,4", "--sweep", "faces=1..2", "--games", 4, "--format", "json")
    settings = [(each["players"], each["options"]["faces"]) for each in json.loads(result.stdout)["settings"]]
    assert settings == [(2, "1"), (2, "2"), (4, "1"), (4, "2")]


@pytest.mark.parametrize(
    "words, message",
    [
        (["--players", "2-9"], "is for 1 to 4 players"),
        (["--players", "4-2"], "from low to high"),
        (["--players", "many"], "such as 2,4,6"),
        (["--sweep", "faces"], "OPTION=a,b,c"),
        (["--sweep", "face=1,2"], "Did you mean `faces`?"),
        (["--sweep", "faces=2,lots"], "lots"),
        (["--sweep", "faces=2,2"], "all differ"),
        (["--sweep", "faces=1..30"], "the limit is 24"),
        (["--sweep", "faces=1,2", "--set", "faces=3"], "both set and swept"),
        (["--seats", "human"], "gamedef run"),
        (["--seats", "smrt"], "Did you mean `smart`?"),
        (["--seats", "smart,random", "--players", "2,3"], "2 bots are named for 3 seats"),
        (["--seats", "smart,random", "--pick", "Ash"], "strong bot"),
        (["--pick", "Oak"], "No hero called"),
        (["--max-win-gap", "nan"], "nan"),
        (["--html", "no/such/folder/report.html"], "no folder"),
        (["--html", "my-pack.yaml"], "report.html"),
    ],
)
def test_bad_usage(playtest_cli, words, message):
    result = playtest_cli("--games", 1, *words)
    assert (result.exit_code, result.stdout) == (2, "") and message in result.stderr


def test_a_fault_in_play_points_at_its_line(playtest_cli, pack):
    faulty = pack("abilities: [{modify: score, to: value // head_start}]")
    result = playtest_cli("--pack", faulty, "--games", 9, "--format", "json")
    (found,) = json.loads(result.stdout)["diagnostics"]
    assert (result.exit_code, found["code"]) == (1, "division-by-zero")
    assert (Path(found["file"]).name, found["line"]) == ("extra.yaml", 4)


@pytest.mark.long
def test_at_a_terminal_there_is_a_bar_and_ctrl_c_gives_the_results_so_far(roll_off):
    words = [
        "playtest",
        str(roll_off),
        "--games",
        "1000000000",
        "--backend",
        "interpreter",
        "--max-win-gap",
        "5",
    ]
    child = pexpect.spawn(
        sys.executable,
        ["-m", "gamedef_cli", *words],
        encoding="utf-8",
        timeout=120,
        env={"TERM": "xterm", "PYTHONUTF8": "1"},
    )
    try:
        child.expect(r"\d games \(Ctrl-C")
        child.sendintr()
        output = child.read()
        child.wait()
    finally:
        child.close(force=True)
    assert "Win share by hero" in output and "Gate not judged" in output and "Traceback" not in output
    assert child.exitstatus == 130
