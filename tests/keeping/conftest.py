import shutil
from pathlib import Path

import pytest


@pytest.fixture
def workshop(tmp_path, monkeypatch):
    """A copy in the current folder, which a test may edit."""
    monkeypatch.chdir(tmp_path)
    return Path(shutil.copy(Path(__file__).with_name("workshop.yaml"), "workshop.yaml"))
