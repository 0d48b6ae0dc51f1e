import pytest
from click.testing import CliRunner

from gamedef_cli.main import main


@pytest.fixture
def gamedef(tmp_path, monkeypatch):
    """Runs a command in an empty folder, and checks its exit code."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GAMEDEF_DEBUG", "1")

    def run(*words, exits=0):
        result = CliRunner().invoke(main, list(words), catch_exceptions=False)
        assert result.exit_code == exits, result.output
        return result

    return run
