import shutil
from pathlib import Path

import pytest

import command_line

HERE = Path(__file__).parent


class Desk(command_line.Desk):
    """A folder with the example lists, their game in drafts/duel, and the small game race.yaml."""

    def change(self, name, old, new):
        text = Path(name).read_text(encoding="utf-8")
        assert old in text
        Path(name).write_text(text.replace(old, new), encoding="utf-8")

    def found(self, *words):
        """What `validate` says, and where."""
        found = self.json("validate", *words)["diagnostics"]
        return [(each["code"], Path(each["file"]).name, each["line"]) for each in found]


@pytest.fixture
def desk(tmp_path, monkeypatch):
    for folder in ("examples", "drafts"):
        shutil.copytree(HERE / folder, tmp_path / folder)
    shutil.copy(HERE / "race.yaml", tmp_path)
    monkeypatch.chdir(tmp_path)
    return Desk()
