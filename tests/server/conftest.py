import shutil
from pathlib import Path

import pytest

from gamedef.server import connection
from gamedef.server.game_menu import Files


@pytest.fixture
def ambush(tmp_path):
    """A copy, which a test may edit."""
    return Files(shutil.copy(Path(__file__).with_name("ambush.yaml"), str(tmp_path)))


@pytest.fixture
def no_speed_limit(monkeypatch):
    monkeypatch.setattr(connection, "BURST", 10**6)
