"""What Windows, GitHub's runner and another Dask do differently, acted out here."""

import ctypes
import os
import subprocess
import sys
import threading
import time
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock, Mock

import pytest

from gamedef.batches import cluster
from gamedef.source import outputs
from gamedef.source.diagnostics import UsageError
from gamedef_cli import signals
from printed_cards import write_game


def test_closing_a_windows_console_interrupts_and_waits_for_the_save(monkeypatch):
    kernel, order = Mock(**{"GetStdHandle.return_value": 3}), []
    monkeypatch.setattr(signals, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)
    with signals.as_interrupts():
        handler = kernel.SetConsoleCtrlHandler.call_args.args[0]
        assert not handler(0), "Ctrl-C is left to Python"
        closing = threading.Timer(0.1, lambda: handler(2) and order.append("ended"))
        with pytest.raises(KeyboardInterrupt):
            closing.start()
            for _ in range(3000):
                time.sleep(0.01)
        closing.join(0.05)
        order.append("saved")
    closing.join()
    assert order == ["saved", "ended"]


def test_redirected_output_is_utf8_whatever_the_code_page(gamedef):
    write_game(["name: Меч"])
    command = [sys.executable, "-c", "from gamedef_cli.main import main; main()", "show", "game.yaml"]
    shown = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Меч".encode() in shown.stdout


def test_a_file_that_is_held_open_is_waited_for_and_then_named(tmp_path, monkeypatch):
    (path := tmp_path / "a").write_bytes(b"old")
    refusals, replace = ["Access is denied"] * 99, os.replace

    def held(draft, target):
        if refusals:
            raise PermissionError(13, refusals.pop())
        replace(draft, target)

    monkeypatch.setattr(os, "replace", held)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    with pytest.raises(OSError, match="close it"):
        outputs.write_file(path, b"new", outputs.SCRATCH)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]
    del refusals[2:]
    outputs.write_file(path, b"new", outputs.SCRATCH)
    assert path.read_bytes() == b"new"


def test_an_annotation_names_the_file_from_the_top_of_the_checkout(gamedef, monkeypatch):
    for folder in (".git", "packs"):
        Path(folder).mkdir()
    monkeypatch.chdir("packs")
    Path("bad.yaml").write_text("gamedef: 1\npack: bad\nfor: no-such-game")
    assert (
        "::error file=packs/bad.yaml,"
        in gamedef("validate", "bad.yaml", "--format", "github", exits=1).stdout
    )


def test_a_scheduler_with_another_dask_is_named_before_any_client_is_made(monkeypatch):
    import distributed

    scheduler = MagicMock()
    scheduler.__aenter__.return_value.versions.return_value = {"packages": {"distributed": "2020.1"}}
    monkeypatch.setattr(distributed, "rpc", Mock(return_value=scheduler))
    monkeypatch.setattr(distributed, "Client", None)
    with (
        pytest.raises(UsageError, match="has Dask 2020.1"),
        cluster.connected("tcp://mocked.invalid:1", None),
    ):
        pass
