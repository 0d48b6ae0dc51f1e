import pytest

import command_line


@pytest.fixture
def gamedef(tmp_path, monkeypatch):
    """Runs a command in an empty folder, and checks its exit code."""
    monkeypatch.chdir(tmp_path)

    def run(*words, exits=0):
        result = command_line.run(*words)
        assert result.exit_code == exits, result.output
        return result

    return run
