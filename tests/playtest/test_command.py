import json
import sys

import pexpect
import pytest


def test_the_gate_fails_and_names_the_group(playtest_cli, giant):
    result = playtest_cli("--pack", giant, "--games", 150, "--max-win-gap", 20)
    assert result.exit_code == 1
    findings = result.stdout.split("Findings\n")[1]
    assert (
        findings.startswith("  - Giant wins 100% ± ")
        and "of two-player games; a fair share is 50%" in findings
    )
    assert result.stdout.endswith("Gate failed: Giant is more than 20 points from a fair share.\n")


def test_findings_alone_do_not_fail(playtest_cli, giant):
    result = playtest_cli("--pack", giant, "--games", 150, "--format", "json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["gate"], report["packs"], report["games"]) == (0, None, ["giants"], 150)
    assert report["findings"][0]["subjects"] == ["Giant"]
    assert report["settings"][0]["groups"][0]["win_share"]["value"] == 1


def test_the_gate_passes_what_is_in_doubt_and_says_so(playtest_cli, giant):
    result = playtest_cli("--pack", giant, "--games", 10, "--max-win-gap", 20)
    assert result.exit_code == 0
    assert "Too few games to tell" in result.stdout and "more games to be sure of Giant" in result.stdout


def test_the_gate_passes_a_fair_game(playtest_cli):
    result = playtest_cli("--games", 300, "--max-win-gap", 25)
    assert result.exit_code == 0 and "every hero that played is within 25 points" in result.stdout


def test_the_gate_fails_if_no_game_finishes(playtest_cli, tmp_path):
    page = tmp_path / "report.html"
    result = playtest_cli(
        "--set", "stall=true", "--set", "faces=1", "--games", 5, "--max-win-gap", 5, "--html", page
    )
    assert result.exit_code == 1 and "None of the two-player games finished" in page.read_text("utf-8")


def test_without_groups_the_gate_judges_the_seats(cli, tmp_path):
    game = tmp_path / "race.yaml"
    game.write_text('gamedef: 1\ngame: race\nplayers: 2\nflow: say "Go"\nscore: me.seat\n')
    result = cli("playtest", game, "--games", 50, "--max-win-gap", 5, "--backend", "interpreter")
    assert result.exit_code == 1 and "Gate failed: Seat 1 and Seat 2 are" in result.stdout


@pytest.mark.parametrize("written", ["1-3", "1..3", "1,2,3", "1, 2-3"])
def test_players_take_a_list_or_a_range(playtest_cli, written):
    result = playtest_cli("--players", written, "--games", 4, "--format", "json")
    assert [each["fair_share"] for each in json.loads(result.stdout)["settings"]] == [1, 1 / 2, 1 / 3]


def test_settings_stand_side_by_side(playtest_cli):
    lines = playtest_cli("--players", "2,4", "--sweep", "faces=1..2", "--games", 4).stdout.splitlines()
    header = next(number for number, line in enumerate(lines) if "2 players, faces=1" in line)
    assert lines[header].endswith("4 players, faces=1  4 players, faces=2")
    assert lines[header + 1].split()[-4:] == ["50%", "50%", "25%", "25%"]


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
    result = playtest_cli(
        "--pack", pack("abilities: [{modify: score, to: value // head_start}]"), "--games", 9
    )
    assert result.exit_code == 1 and "extra.yaml:4:" in result.stderr and "divides by zero" in result.stderr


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
