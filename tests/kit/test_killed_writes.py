"""What `kill -9` in the middle of a write leaves, and what the next write does about it."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from gamedef.source import drafts
from gamedef.source.outputs import SCRATCH, write_file

PAUSING = """
import os, sys
from gamedef.source.outputs import SCRATCH, write_file
from gamedef_cli.main import main

name, calls = sys.argv[1], int(sys.argv[2])
real = getattr(os, name)

def pausing(*args, **more):
    global calls
    if (calls := calls - 1) == 0:
        print("paused", flush=True)
        sys.stdin.readline()
    return real(*args, **more)

setattr(os, name, pausing)
main(sys.argv[3:]) if sys.argv[3:] else write_file("theirs", b"new", SCRATCH)
"""


@contextmanager
def paused_before(function, call=1, *words):
    """A process that has got as far as that call in `os`, and goes on when it is sent a line."""
    command = [sys.executable, "-c", PAUSING, function, str(call), *words]
    environment = os.environ | {"GAMEDEF_CACHE": "off"}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as child:
        try:
            assert child.stdout.readline() == b"paused\n"
            yield child
        finally:
            child.kill()


def temporary_files():
    return sorted(Path().glob(".gamedef-*.tmp"))


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("function", ["chmod", "fsync", "replace"])
def test_a_later_write_clears_what_a_killed_one_left(function):
    Path("theirs").write_text("old")
    with paused_before(function):
        pass
    assert len(temporary_files()) == 1 and Path("theirs").read_text() == "old"
    write_file("ours", b"", SCRATCH)
    assert sorted(os.listdir()) == ["ours", "theirs"]


@pytest.mark.parametrize("function", ["chmod", "fsync", "replace"])
def test_a_live_process_keeps_its_draft_however_long_it_takes(function):
    Path("theirs").write_text("old")
    with paused_before(function) as child:
        (draft,) = temporary_files()
        os.utime(draft, (0, 0))
        write_file("ours", b"", SCRATCH)
        assert temporary_files() == [draft]
        child.communicate(b"\n")
        assert child.returncode == 0
    assert Path("theirs").read_text() == "new" and not temporary_files()


def test_a_draft_that_is_cleared_before_it_is_locked_is_begun_again(monkeypatch):
    flock = drafts.fcntl.flock

    def late(stream, how):
        monkeypatch.setattr(drafts.fcntl, "flock", flock)
        drafts.clear_abandoned(Path())
        assert not temporary_files()
        flock(stream, how)

    monkeypatch.setattr(drafts.fcntl, "flock", late)
    write_file("ours", b"new", SCRATCH)
    assert os.listdir() == ["ours"] and Path("ours").read_text() == "new"


def test_only_drafts_are_cleared():
    Path(".gamedef-notes.tmp").write_text("mine")
    os.symlink(".gamedef-notes.tmp", ".gamedef-00000000000a.tmp")
    os.mkfifo(".gamedef-00000000000b.tmp")
    os.mkdir(".gamedef-00000000000c.tmp")
    write_file("ours", b"", SCRATCH)
    assert len(temporary_files()) == 4


GAME = "gamedef: 1\ngame: race\nplayers: 2\npacks: [a.yaml, b.yaml]\nflow: end game\nscore: 0\n"
PACK = """gamedef: 1
pack: p{name}
for: game.yaml
options:
  {name}: {{default: {value}, min: 0, max: 1}}  # a head start
abilities:
  - {{modify: score, if: actor.seat == 1, to: value + {name}}}
"""
TUNE = "tune game.yaml --vary a --vary b --goal seats=10 --seats random --backend interpreter --jobs 1 --seed 1 --write"


@pytest.mark.parametrize(("function", "changed"), [("fsync", 0), ("replace", 1)])
def test_tune_changes_no_file_until_all_are_written_and_a_second_run_finishes(gamedef, function, changed):
    """Seat 1 always wins until both head starts are 0. The process is killed at the second file."""
    old, new = ({f"{name}.yaml": PACK.format(name=name, value=value) for name in "ab"} for value in (1, 0))
    for name, text in (old | {"game.yaml": GAME}).items():
        Path(name).write_text(text)
    with paused_before(function, 2, *TUNE.split()):
        pass
    left = {name: Path(name).read_text() for name in old}
    assert all(text in (old[name], new[name]) for name, text in left.items())
    assert sum(text == new[name] for name, text in left.items()) == changed and temporary_files()
    gamedef(*TUNE.split())
    assert {name: Path(name).read_text() for name in old} == new and not temporary_files()
