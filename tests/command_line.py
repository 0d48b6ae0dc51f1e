"""Runs gamedef's commands in this process, and writes the files that they read."""

import json
from pathlib import Path
from textwrap import dedent

from click.testing import CliRunner

from gamedef_cli.main import main


def run(*words, keys=None):
    """An internal error is raised, and not put in words. `keys` are what the user types."""
    return CliRunner().invoke(
        main, list(map(str, words)), keys, {"GAMEDEF_DEBUG": "1"}, catch_exceptions=False, prog_name="gamedef"
    )


class Desk:
    """The current folder, in which files are written and commands are run."""

    run = staticmethod(run)

    def write(self, name, text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(dedent(text), encoding="utf-8")
        return name

    def json(self, *words):
        return json.loads(run(*words, "--format", "json").stdout)
