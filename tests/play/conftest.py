import io
import json
import os
import sys
from pathlib import Path

import pexpect
import pyte
import pytest

import command_line
from gamedef.pipeline import load
from gamedef.table.session import Session
from gamedef_cli.terminal.host import Host
from gamedef_cli.terminal.window import Window

HERE = Path(__file__).parent


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GAMEDEF_DEBUG", "1")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def smugglers():
    return str(HERE / "smugglers.yaml")


@pytest.fixture
def cli():
    def invoke(*args, typed=(), exits=0):
        keys = "".join(f"{line}\n" for line in typed)
        result = command_line.run(*args, keys=keys)
        assert result.exit_code == exits, result.output
        return result

    return invoke


@pytest.fixture
def play(cli):
    """Plays seat 1 against random bots through a pipe."""

    def play(game, *typed, players=3, seed=1, flags=()):
        seats = ",".join(["human"] + ["random"] * (players - 1))
        table = ("--players", players, "--seats", seats, "--seed", seed, "--backend", "interpreter")
        result = cli("run", game, *table, "--save", "game.json", *flags, typed=typed)
        result.save = json.loads(Path("game.json").read_text())
        history = Session.resume("game.json", backend="interpreter", keep=False).state.history
        result.own = [label for seat, label in history if seat == 1]
        result.text = " ".join(result.stdout.split())
        return result

    return play


@pytest.fixture
def sit():
    """Hosts a human in every seat, on a terminal of 80 by 24."""

    def sit(game, players=None, seed=1):
        window = Window(io.StringIO())
        window.is_live = True
        return Host(window, Session(load(game, players=players, backend="interpreter"), "human", seed=seed))

    return sit


class Pty:
    """gamedef in a real pseudo-terminal, and the screen that its output draws."""

    def __init__(self, args, env):
        self.screen, self.raw = pyte.Screen(80, 24), b""
        self._stream = pyte.ByteStream(self.screen)
        env = {**os.environ, "TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8", **env}
        command = ["-m", "gamedef_cli", *map(str, args), "--backend", "interpreter"]
        self.child = pexpect.spawn(sys.executable, command, dimensions=(24, 80), env=env)
        self.child.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(row.rstrip() for row in self.screen.display).rstrip()

    def _read(self):
        try:
            data = self.child.read_nonblocking(65536, timeout=60)
        except pexpect.EOF:
            return False
        self.raw += data
        self._stream.feed(data)
        return True

    def until(self, is_there):
        while not is_there(self.text):
            assert self._read(), self.text
        return self.text

    def prompt(self, after=0):
        """Waits for a new prompt, which turns bracketed paste on and then shows the cursor, or for the end."""
        while b"\x1b[?25h" not in self.raw[after:].partition(b"\x1b[?2004h")[2] and self._read():
            pass
        return self.text

    def enter(self, line=""):
        self.child.send(f"{line}\r")
        return self.prompt(len(self.raw))

    def finish(self):
        while self._read():
            pass
        self.child.close()
        return self.child.exitstatus

    @property
    def has_left(self):
        return b"\x1b[?1049l" in self.raw


@pytest.fixture
def pty():
    started = []

    def start(*args, **env):
        started.append(Pty(args, env))
        started[-1].prompt()
        return started[-1]

    yield start
    for each in started:
        each.child.close(force=True)
