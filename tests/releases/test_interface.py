"""A release's commands, flags, JSON keys and the names that its games offer to packs may be added to, never lost.

`python tests/interface.py > tests/releases/N/interface.txt` stores those of a new release.
"""

import pytest

import interface
from shipped import RELEASES


@pytest.mark.parametrize(
    ("kind", "today"), [("command", interface.flags), ("json", interface.keys), ("game", interface.names)]
)
def test_nothing_is_lost(kind, today):
    lines = [
        line for path in RELEASES.glob("*/interface.txt") for line in path.read_text("utf-8").splitlines()
    ]
    promised = {line for line in lines if line.startswith(f"{kind} ")}
    assert promised
    assert sorted(promised - set(today())) == []
