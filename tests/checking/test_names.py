"""A shipped game's, pack's or deck's name stands for its file, and a game brings its packs' tests."""

from collections import Counter
from pathlib import Path

import pytest

from gamedef.checking.discovery import files_to_test
from gamedef.definitions.files.headers import named_files, shipped, shipped_file, shipped_games
from gamedef.source.folders import shipped_folder


def files_tested(desk, *words):
    report = desk.json("test", *words)
    assert [each for each in report["tests"] if not each["passed"]] == []
    return list(dict.fromkeys(Path(each["file"]).stem for each in report["tests"]))


def test_every_name_in_the_list_means_one_file(desk):
    files = sorted(shipped_folder("games").rglob("*.yaml"))
    names = Counter(name for kind in ("game", "pack", "deck") for name, _ in named_files(files, kind))
    assert set(names.values()) == {1}
    games = desk.json("list")["games"]
    listed = {each["name"]: each["path"] for game in games for each in (*game["packs"], *game["decks"])}
    assert {name: str(shipped_file(name)) for name in listed} == listed


def test_every_game_and_pack_has_tests_to_run(desk):
    for name, file in (shipped_games() | shipped("pack")).items():
        assert any("\ntests:" in path.read_text("utf-8") for path in files_to_test([file])), name


def test_villains_passes_beside_a_folder_of_its_pictures(desk):
    desk.write("villains/hero.png", "")
    assert files_tested(desk, "villains") == ["classic", "storybook", "house-rules"]
    assert "nothing-to-check" in desk.run("test", "./villains").stderr


def test_a_game_brings_its_packs_once_and_from_any_folder(desk, monkeypatch):
    packs = "packs: [packs/base.yaml]\nlibrary: [packs/more.yaml]\n"
    desk.write("mine/game.yaml", Path("tiny.yaml").read_text() + packs)
    for name in ("base", "more"):
        test = f"{{name: It plays, expect: card('{name}') in cards}}"
        desk.write(
            f"mine/packs/{name}.yaml",
            f"gamedef: 1\npack: {name}\nfor: ../game.yaml\ncards: [{{name: {name}}}]\ntests: [{test}]",
        )
    Path("away").mkdir()
    monkeypatch.chdir("away")
    assert files_tested(desk, "../mine/game.yaml") == ["base", "more"]
    assert desk.json("test", "../mine/game.yaml", "../mine/game.yaml")["passed"] == 2


def test_a_game_brings_no_pack_from_outside_its_folders(desk, monkeypatch):
    desk.pack("tests: [{name: Outside, expect: deck}]")
    desk.write("mine/game.yaml", Path("tiny.yaml").read_text() + "library: [../extra.yaml]\n")
    monkeypatch.chdir("mine")
    (result,) = desk.json("test", "game.yaml")["tests"]
    assert [each["code"] for each in result["diagnostics"]] == ["outside-folder"]


def test_a_pack_by_name_is_checked_shown_with_its_game_and_printed_alone(desk):
    assert desk.json("validate", "wild-places", "--games", "0") == {"diagnostics": [], "files": 1, "games": 0}
    assert files_tested(desk, "Wild-Places") == ["wild-places"]
    assert {"Giants", "Pirates"} <= {group["name"] for group in desk.json("show", "wild-places")["groups"]}
    assert "Wrote wild-places.pdf: 18 cards" in desk.run("print", "wild-places").stdout


@pytest.mark.parametrize("words", ["first-kingdom", "kingdom --deck first-kingdom"])
def test_a_deck_by_name_is_its_file(desk, words):
    def definition(*words):
        return desk.run("compile", *words, "--emit", "definition").stdout

    assert (
        definition(*words.split())
        == definition(str(shipped("deck")["first-kingdom"]))
        != definition("kingdom")
    )


@pytest.mark.parametrize("command", ["validate", "test", "print", "run"])
def test_a_file_of_a_shipped_packs_name_is_not_passed_over(desk, command):
    desk.pack("", "frost")
    result = desk.run(command, "frost")
    assert result.exit_code == 2 and "`frost.yaml`" in result.stderr and "belfry" in result.stderr


def test_a_games_name_stays_the_shipped_one_and_says_so(desk):
    desk.write("kuhn-poker.yaml", Path("tiny.yaml").read_text())
    result = desk.run("show", "kuhn-poker")
    assert "Kuhn" in result.stdout and "write `kuhn-poker.yaml`" in result.stderr


def test_a_misspelt_pack_is_suggested(desk):
    assert all("`storybook`" in desk.run(command, "storybok").stderr for command in ("validate", "run"))
