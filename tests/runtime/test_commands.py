import json

import pytest
from click.testing import CliRunner

from gamedef.backends import native
from gamedef_cli.commands.compile import STAGES
from gamedef_cli.main import main


def run(*args):
    return CliRunner().invoke(main, args, catch_exceptions=False)


def test_simulate_gives_the_documented_keys():
    result = json.loads(
        run("simulate", "villains", "--games", "5", "--backend", "interpreter", "--format", "json").stdout
    )
    assert {"game", "games", "unfinished", "seed", "backend", "seconds", "decisions", "branching"} <= set(
        result
    )
    assert set(result["seats"][0]) == {"seat", "bot", "win_share", "score"}
    assert set(result["groups"][0]) == {"name", "games", "win_share", "score"}
    assert sum(seat["win_share"] for seat in result["seats"]) == pytest.approx(1)


def test_without_native_code_there_is_one_notice_and_the_interpreter(monkeypatch):
    monkeypatch.setattr(native, "why_unavailable", lambda: "llvmlite is not installed")
    result = run("simulate", "villains", "--games", "2", "--format", "json")
    assert json.loads(result.stdout)["backend"] == "interpreter"
    assert result.stderr.count("llvmlite is not installed") == 1
    assert run("simulate", "villains", "--backend", "native").exit_code == 2


LANDMARKS = ["name: Jafar", "turns take", "define fits(", "ZONE_SET", "def run_flow", "@game.", "export."]


@pytest.mark.parametrize(("stage", "landmark"), list(zip(STAGES, LANDMARKS, strict=True)))
def test_each_stage_prints(stage, landmark):
    assert landmark in run("compile", "villains", "--emit", stage).stdout


@pytest.mark.parametrize(
    "flags", [["--players", "9"], ["--set", "specials"], ["--set", "x=1"], ["--pick", "Nobody"]]
)
def test_bad_usage_exits_2(flags):
    result = run("simulate", "villains", "--backend", "interpreter", *flags)
    assert (result.exit_code, result.stdout) == (2, "")


def test_a_mistake_in_a_script_is_shown_with_its_line_a_caret_and_a_hint(tmp_path):
    path = tmp_path / "bad.yaml"
    path.write_text(
        "gamedef: 1\ngame: bad\nplayers: 2\nzones: {deck: {}}\nflow: |\n  shuffle dekc\nscore: 0\n"
    )
    result = run("simulate", str(path))
    assert result.exit_code == 1
    assert all(
        part in result.stderr for part in ("bad.yaml:6:11", "shuffle dekc", "^^^^", "Did you mean `deck`?")
    )


@pytest.mark.parametrize("command", main.list_commands(None))
def test_every_command_has_an_example(command):
    assert f"  gamedef {command}" in run(command, "--help").stdout


def test_the_shell_can_complete_commands():
    words = {"_GAMEDEF_COMPLETE": "bash_complete", "COMP_WORDS": "gamedef sim", "COMP_CWORD": "1"}
    assert CliRunner().invoke(main, env=words, prog_name="gamedef").stdout.split() == ["plain,simulate"]
