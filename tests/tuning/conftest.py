import json
import shutil
from pathlib import Path

import pytest

import command_line


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for name in ("tug.yaml", "giants.yaml"):
        shutil.copy(Path(__file__).with_name(name), tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def plant():
    def change(old, new, name="giants.yaml"):
        text = Path(name).read_text("utf-8")
        assert text.count(old) == 1
        Path(name).write_bytes(text.replace(old, new).encode())

    return change


@pytest.fixture
def cli():
    def run(words):
        return command_line.run("tune", *(word.replace("~", " ") for word in words.split()))

    return run


@pytest.fixture
def tuned(cli):
    def run(words, exits=0):
        result = cli(f"{words} --seed 1 --format json")
        assert result.exit_code == exits, result.output
        return json.loads(result.stdout)

    return run
