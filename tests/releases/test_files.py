"""The games, packs and decks that users copied from a release, or wrote for it, still work. Never edit them."""

import shutil
from pathlib import Path

import pytest
import yaml

from gamedef.checking.scenarios import run_file
from interface import as_json
from shipped import RELEASES, SWEPT_BY_DEFAULT

FILES = {
    path.relative_to(RELEASES).as_posix(): yaml.load(path.read_text("utf-8"), yaml.CSafeLoader)
    for folder in ("games", "examples")
    for path in sorted(RELEASES.glob(f"*/{folder}/**/*.yaml"))
}
PLAYABLE = [name for name, file in FILES.items() if {"game", "pack", "deck"} & set(file)]
ADDITIONS = [name for name, file in FILES.items() if "for" in file and "/games/" in name]


def assert_works(path, file):
    diagnostics = as_json("validate", path, "--games", 0)["diagnostics"]
    assert [each for each in diagnostics if each["severity"] == "error"] == []
    if "tests" in file:
        assert [each.failures for each in run_file(Path(path))] == [()] * len(file["tests"])


def case(name, is_quick):
    """Release 3's are large games."""
    return pytest.param(name, marks=() if is_quick and not name.startswith("3/") else pytest.mark.long)


@pytest.mark.parametrize("name", [case(name, Path(name).stem in SWEPT_BY_DEFAULT) for name in PLAYABLE])
def test_a_file_loads_and_passes_its_tests(name):
    assert_works(RELEASES / name, FILES[name])


@pytest.mark.parametrize("name", [case(name, True) for name in ADDITIONS])
def test_a_pack_or_deck_works_with_the_game_that_ships_today(name, tmp_path, monkeypatch):
    """It takes its namesake's place in a copy of today's games, so that their groups' names don't clash."""
    release, _, inside = name.partition("/")
    shutil.copytree(RELEASES.parents[1] / "games", tmp_path / "games")
    (tmp_path / inside).parent.mkdir(parents=True, exist_ok=True)
    for path in (RELEASES / name).parent.glob(f"{(RELEASES / name).stem}.*"):
        shutil.copy(path, tmp_path / path.relative_to(RELEASES / release))
    monkeypatch.chdir(tmp_path)
    assert_works(inside, FILES[name])
