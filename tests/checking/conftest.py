import shutil
from pathlib import Path
from textwrap import dedent

import pytest

import command_line

ROOT = Path(__file__).parents[2]


class Desk(command_line.Desk):
    """A folder that holds tiny.yaml, in which packs are written and commands are run."""

    def pack(self, text, name="extra"):
        return self.write(f"{name}.yaml", f"gamedef: 1\npack: {name}\nfor: tiny\n{dedent(text)}")

    def codes(self, *words):
        return [each["code"] for each in self.json("validate", *words)["diagnostics"]]


@pytest.fixture
def desk(tmp_path, monkeypatch):
    shutil.copy(ROOT / "tests/corpus/tiny.yaml", tmp_path)
    monkeypatch.chdir(tmp_path)
    return Desk()
