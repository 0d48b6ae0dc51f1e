import json
import shutil
from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner

from gamedef_cli.main import main

ROOT = Path(__file__).parents[2]


class Desk:
    """A folder that holds tiny.yaml, in which packs are written and commands are run."""

    def write(self, name, text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(dedent(text), encoding="utf-8")
        return name

    def pack(self, text, name="extra"):
        return self.write(f"{name}.yaml", f"gamedef: 1\npack: {name}\nfor: tiny\n{dedent(text)}")

    def run(self, *words):
        return CliRunner().invoke(main, words, catch_exceptions=False)

    def json(self, *words):
        return json.loads(self.run(*words, "--format", "json").stdout)

    def codes(self, *words):
        return [each["code"] for each in self.json("validate", *words)["diagnostics"]]


@pytest.fixture
def desk(tmp_path, monkeypatch):
    shutil.copy(ROOT / "tests/corpus/tiny.yaml", tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GAMEDEF_DEBUG", "1")
    return Desk()
