import ast
import json
import re
from itertools import accumulate

import llvmlite.binding as llvm
import pytest
import yaml
from click.testing import CliRunner

from command_line import run
from gamedef.compiled import engine
from gamedef_cli.commands.compile import STAGES
from gamedef_cli.main import main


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
    monkeypatch.setattr(engine, "why_unavailable", lambda: "llvmlite is not installed")
    result = run("simulate", "villains", "--games", "2", "--format", "json")
    assert json.loads(result.stdout)["backend"] == "interpreter"
    assert result.stderr.count("llvmlite is not installed") == 1
    assert run("simulate", "villains", "--backend", "native").exit_code == 2


LOTTERY = """gamedef: 1
game: lottery
players: {players}
variables:
  coins: {{per: player}}
flow: |
  for p in players:
    p.coins = random(1..6) + {prize}
score: me.coins
"""


@pytest.fixture
def emit(tmp_path):
    def emit(stage, players=2, prize=7919):
        path = tmp_path / "lottery.yaml"
        path.write_text(LOTTERY.format(players=players, prize=prize))
        result = run("compile", str(path), "--emit", stage)
        assert result.exit_code == 0
        return result.stdout

    return emit


@pytest.mark.parametrize("stage", [stage for stage in STAGES if stage != "layout"])
def test_each_stage_shows_the_rules_that_it_was_given(emit, stage):
    # LLVM may fold the die's lowest face into the prize.
    assert re.search(r"\b79(19|20)\b", emit(stage))
    assert not re.search(r"\b79(19|20)\b", emit(stage, prize=5003))


def test_the_definition_is_yaml(emit):
    definition = yaml.safe_load(emit("definition", players=3))
    assert (definition["name"], definition["players"], definition["score"]) == ("lottery", 3, "me.coins")


def test_the_layout_has_no_gaps_and_grows_with_the_table(emit):
    ends = []
    for players in (2, 5):
        regions = re.findall(r"(?m)^ *(\d+) +(\d+)", emit("layout", players))
        starts, sizes = zip(*sorted((int(start), int(size)) for start, size in regions), strict=True)
        *expected, end = accumulate(sizes, initial=0)
        assert list(starts) == expected
        ends.append(end)
    assert ends[0] < ends[1]


def test_the_lowered_code_is_python_that_points_at_its_source(emit):
    lowered = emit("lowered")
    functions = [node for node in ast.parse(lowered).body if isinstance(node, ast.FunctionDef)]
    assert any("7919" in ast.unparse(function) for function in functions)
    assert re.findall(r"lottery.yaml:(\d+)", lowered[: lowered.index("\n", lowered.index("7919"))])[-1] == "8"


def test_llvm_accepts_the_llvm_stage(emit):
    module = llvm.parse_assembly(emit("llvm"))
    module.verify()
    assert any(function.name.startswith("export.") for function in module.functions)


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
