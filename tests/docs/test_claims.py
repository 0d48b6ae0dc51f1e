"""What the cookbook and the tutorial say of their files, beyond that their commands run."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import gamedef
from gamedef_cli.main import main

DOCS = Path(__file__).parents[2] / "docs"
RECIPES = Path(__file__).with_name("recipes")
SLIPS = [
    ("lasting", "effect: move this to me.lair", "effect: move this to spent"),
    ("lasting", "if: player == me, ", ""),
    ("lasting", "if: actor == me, ", ""),
    ("lasting", "after: hide", "after: play"),
    ("reacting", "in: hand", "in: pile"),
    ("reacting", "target == me and actor != me", "target == me"),
    ("reacting", "target == me and actor != me", "actor != me"),
    ("reacting", "may choose", "choose"),
    ("reacting", "target = actor", "target = me"),
    ("reacting", "                move mirror to spent\n", ""),
    ("reacting", "              proceed\n", ""),
    ("secret", "me.wager = shade", "me.left.wager = shade"),
    ("secret", "it.face_up and ", ""),
    ("tokens", "in opponents", "in players"),
    ("tokens", "number: 1,", "number: 1, color: red,"),
    ("rules", "    if: card.number == 1\n", ""),
    ("rules", "to: true", "to: value"),
    ("rules", "    offered_with: hide\n", ""),
    ("rules", "card.number == 2", "card.number >= 2"),
]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written_on(page, file):
    fences = re.findall(
        rf"(?s)```(?:yaml|csv)\n# {file}(?:, continued)?\n(.*?)```", (DOCS / page).read_text("utf-8")
    )
    return "".join(fences)


def pack(name, right="", wrong=""):
    """The cookbook's pack, with its tests."""
    text = written_on("cookbook.md", f"{name}.yaml")
    assert right in text
    tests = (RECIPES / f"{name}.txt").read_text("utf-8")
    Path("pack.yaml").write_text(text.replace(right, wrong, 1) + tests, encoding="utf-8")
    return "pack.yaml"


@pytest.mark.long
def test_each_recipe_passes_its_tests():
    names = re.findall(r"```yaml\n# (\w+)\.yaml", (DOCS / "cookbook.md").read_text("utf-8"))
    assert sorted(names) == sorted(path.stem for path in RECIPES.iterdir())
    for name in names:
        result = CliRunner().invoke(main, ["test", pack(name)])
        assert result.exit_code == 0, result.output


@pytest.mark.long
@pytest.mark.parametrize(("name", "right", "wrong"), SLIPS)
def test_a_slip_in_a_recipe_fails_its_test(name, right, wrong):
    result = CliRunner().invoke(main, ["test", pack(name, right, wrong)])
    assert result.exit_code == 1 and "FAIL" in result.output and "The file loads" not in result.output


@pytest.mark.long
@pytest.mark.parametrize("name", dict.fromkeys(name for name, _, _ in SLIPS))
def test_a_recipe_holds_up_in_play(name):
    result = CliRunner().invoke(main, ["validate", "--strict", "--games", "300", pack(name)])
    assert result.exit_code == 0, result.output


def test_only_its_player_knows_the_wager():
    game = gamedef.load("villains", packs=[pack("secret")], players=2)
    state = game.start(seed=1, pick=["Mephisto", "Scar"])
    while not any(move.label == "cast Wager" for move in state.legal_moves):
        state.apply(state.legal_moves[0])
    state.apply("cast Wager")
    red, green = state.copy(), state.copy()
    red.apply("red")
    green.apply("green")
    assert red.view(2).to_json() == green.view(2).to_json()
    assert red.view(1).variables != green.view(1).variables


@pytest.mark.long
def test_the_default_judge_finds_what_the_tutorial_planted():
    """The Fire Eater gives 6 fame for 2 coins, where the Acrobat gives 5 for 5. Seat 1 has first pick of the market."""
    Path("cards.csv").write_text(written_on("tutorial.md", "cards.csv"))
    Path("market.yaml").write_text(written_on("tutorial.md", "market.yaml").replace("p.fane", "p.fame"))
    result = CliRunner().invoke(main, "playtest market.yaml --games 8000 --seed 1 --format json".split())
    report = json.loads(result.stdout)
    assert [each["subjects"] for each in report["findings"] if each["kind"] == "strong-card"] == [
        ["Fire Eater"]
    ]
    assert report["settings"][0]["seats"][0]["win_share"]["low"] > 0.55
