"""A release's commands, flags, JSON keys and the names that its games offer to packs may be added to, never lost.

`python tests/interface.py > tests/releases/N/interface.txt` stores those that a release adds.
"""

import pytest

import interface


@pytest.mark.parametrize(
    ("kind", "today"), [("command", interface.flags), ("json", interface.keys), ("game", interface.names)]
)
def test_nothing_is_lost(kind, today):
    promised = {line for line in interface.stored() if line.startswith(f"{kind} ")}
    assert promised
    assert sorted(promised - set(today())) == []
