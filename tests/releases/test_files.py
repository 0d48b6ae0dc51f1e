"""The games, packs and decks that users copied from a release, or wrote for it, still work. Never edit them."""

import shutil
from pathlib import Path

import pytest
import yaml

from gamedef.definitions.headers import reserved_names, shipped_games
from interface import as_json
from shipped import RELEASES, SWEPT_BY_DEFAULT
from tiny import TABLE

FILES = {
    path.relative_to(RELEASES).as_posix(): yaml.safe_load(path.read_text("utf-8"))
    for folder in ("games", "examples")
    for path in sorted(RELEASES.glob(f"*/{folder}/**/*.yaml"))
}
PLAYABLE = [name for name, file in FILES.items() if {"game", "pack", "deck"} & set(file)]
ADDITIONS = [name for name, file in FILES.items() if "for" in file and "/games/" in name]


def assert_works(path, file):
    diagnostics = as_json("validate", path, "--games", 0)["diagnostics"]
    assert [each for each in diagnostics if each["severity"] == "error"] == []
    if "tests" in file:
        results = as_json("test", path)["tests"]
        assert [each for each in results if not each["passed"]] == []
        assert len(results) == len(file["tests"])


@pytest.mark.parametrize(
    "name",
    [
        name if Path(name).stem in SWEPT_BY_DEFAULT else pytest.param(name, marks=pytest.mark.long)
        for name in PLAYABLE
    ],
)
def test_a_file_loads_and_passes_its_tests(name):
    assert_works(RELEASES / name, FILES[name])


@pytest.mark.parametrize("name", ADDITIONS)
def test_a_pack_or_deck_works_with_the_game_that_ships_today(name, tmp_path, monkeypatch):
    """It takes its namesake's place in a copy of today's games, so that their groups' names don't clash."""
    release, _, inside = name.partition("/")
    shutil.copytree(RELEASES.parents[1] / "games", tmp_path / "games")
    (tmp_path / inside).parent.mkdir(parents=True, exist_ok=True)
    for path in (RELEASES / name).parent.glob(f"{(RELEASES / name).stem}.*"):
        shutil.copy(path, tmp_path / path.relative_to(RELEASES / release))
    monkeypatch.chdir(tmp_path)
    assert_works(inside, FILES[name])


def test_only_the_names_of_release_1_mean_a_shipped_game_before_a_users_own(tmp_path):
    names = {
        file.get("game") or file.get("part") for name, file in FILES.items() if name.startswith("1/games/")
    }
    assert reserved_names() == names - {None}
    later = min(shipped_games().keys() - names)
    for name, is_mine in ((later, True), ("hearts", False)):
        (tmp_path / "mine.yaml").write_text(yaml.safe_dump(TABLE | {"game": name}))
        pack = f"gamedef: 1\npack: more\nfor: {name}\nabilities: [{{after: setup, do: small = 1}}]"
        (tmp_path / "more.yaml").write_text(pack)
        found = as_json("validate", tmp_path / "more.yaml", "--games", 0)["diagnostics"]
        assert any(each["code"] == "unknown-name" for each in found) != is_mine
