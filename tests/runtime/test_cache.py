"""The cache saves time, and never changes a result."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import gamedef
from gamedef import cache
from gamedef.backends import native
from gamedef.compiled.engine import why_no_native_code

GAME = """\
gamedef: 1
game: coins
players: 2
cards:
  - {name: coin, text: Shiny., art: missing.png}
zones:
  pile: {}
flow: say "hello"
score: 7
"""
PLAY = """
import sys, gamedef
game = gamedef.load(sys.argv[1], backend=sys.argv[2])
print(game.start(1).scores(), [each.code for each in game.definition.warnings])
print(*{"lark", "jsonschema", "gamedef.compiler", "gamedef.backends.translator"} & set(sys.modules))
"""
BACKEND = "interpreter" if why_no_native_code() else "native"
posix = pytest.mark.skipif(os.name != "posix", reason="needs owners and modes")
KEY = cache.key("test")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GAMEDEF_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(cache, "_unstored", [])
    return tmp_path / "cache"


@pytest.fixture
def game(tmp_path):
    (tmp_path / "coins.yaml").write_text(GAME)
    return tmp_path / "coins.yaml"


def scores(game, backend="interpreter"):
    return gamedef.load(game, backend=backend).start(1).scores()


def test_two_processes_fill_it_at_once_and_a_third_compiles_nothing(folder, game):
    command = [sys.executable, "-c", PLAY, game, BACKEND]
    racing = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    cold = [each.communicate()[0].splitlines() for each in racing]
    assert [lines[0] for lines in cold] == ["(7, 7) ['unreadable-file', 'unused']"] * 2
    assert any("gamedef.compiler" in lines[1] for lines in cold)
    assert subprocess.check_output(command, text=True).splitlines() == [cold[0][0], ""]


def test_an_edit_that_keeps_the_size_and_the_time_is_seen(folder, game):
    assert scores(game) == (7, 7)
    before = game.stat()
    game.write_text(GAME.replace("7", "8"))
    os.utime(game, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert scores(game) == (8, 8)


def test_another_gamedef_uses_other_keys(monkeypatch):
    monkeypatch.setattr(cache, "_own_code", lambda: b"edited")
    assert cache.key("test") != KEY


def test_parts_of_a_key_cannot_run_together():
    assert cache.key("ab", "c") != cache.key("a", "bc")


@pytest.mark.skipif(BACKEND != "native", reason="needs native code")
def test_machine_code_outlives_a_change_of_text_but_not_of_processor(folder, game, monkeypatch):
    compiled, compile = [], native._compiled
    monkeypatch.setattr(native, "_compiled", lambda *args: compiled.append(args) or compile(*args))
    scores(game, "native")
    game.write_text(GAME.replace("Shiny.", "Dull and rather bent."))
    assert gamedef.load(game).manifest.kinds[0].text.startswith("Dull")
    assert (scores(game, "native"), len(compiled)) == ((7, 7), 1)
    other = native.this_processor()._replace(llvm_version="another")
    monkeypatch.setattr(native, "this_processor", lambda: other)
    assert (scores(game, "native"), len(compiled)) == ((7, 7), 2)


def test_a_cached_game_points_into_the_files_that_were_just_read(folder, game):
    gamedef.load(game)
    entries = set(folder.iterdir())
    copy = gamedef.load(game.rename(game.with_name("copy.yaml")))
    assert set(folder.iterdir()) == entries
    assert copy.manifest.span(copy.manifest.place) == copy.definition.span
    assert Path(copy.definition.span.file.path).name == "copy.yaml"


@pytest.mark.parametrize("damage", [lambda d: d[:-1], lambda d: b"", lambda d: d.replace(b"7", b"9")])
def test_damage_is_mended(folder, game, damage):
    scores(game)
    path = max(folder.iterdir(), key=lambda each: b"STATE_SIZE" in each.read_bytes())
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert scores(game) == (7, 7)
    assert path.read_bytes() == whole


def test_an_entry_under_another_name_is_refused(folder):
    cache.put(KEY, b"data")
    (folder / f"{KEY}.gamedef").rename(folder / f"{cache.key('other')}.gamedef")
    assert cache.get(cache.key("other")) is None


@posix
def test_what_others_could_have_written_is_not_used(folder, game, monkeypatch):
    cache.put(KEY, b"data")
    (entry,) = folder.iterdir()
    for path, private, shared in ((folder, 0o700, 0o770), (folder, 0o700, 0o707), (entry, 0o600, 0o666)):
        assert path.stat().st_mode & 0o777 == private
        assert cache.get(KEY) == b"data"
        path.chmod(shared)
        assert cache.get(KEY) is None
        path.chmod(private)
    monkeypatch.setattr(os, "geteuid", lambda: folder.stat().st_uid + 1)
    assert cache.get(KEY) is None
    assert scores(game) == (7, 7)
    assert list(folder.iterdir()) == [entry]


def test_a_cache_that_cannot_be_written_only_costs_time(folder, game, monkeypatch):
    def full(*paths):
        raise OSError("No space left on device")

    monkeypatch.setattr(os, "replace", full)
    assert scores(game) == (7, 7)
    assert not list(folder.iterdir())
    monkeypatch.setenv("GAMEDEF_CACHE", str(game / "below a file"))
    assert scores(game) == (7, 7)


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_CACHE_HOME is for Linux")
def test_its_usual_place_and_turning_it_off(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("GAMEDEF_CACHE", "off")
    cache.put(KEY, b"data")
    assert not list(tmp_path.iterdir())
    monkeypatch.delenv("GAMEDEF_CACHE")
    cache.put(KEY, b"data")
    assert (tmp_path / "gamedef" / "compiled" / f"{KEY}.gamedef").is_file()


@pytest.mark.parametrize(("limit", "value"), [("MAX_BYTES", 3_500), ("MAX_ENTRIES", 3)])
def test_it_drops_what_was_used_longest_ago_and_nothing_of_the_users(folder, monkeypatch, limit, value):
    monkeypatch.setattr(cache, limit, value)
    folder.mkdir(0o700)
    (folder / "notes.txt").write_bytes(bytes(9_000))
    keys = [cache.key(name) for name in "abcd"]
    for age, key in enumerate(keys[:3]):
        cache.put(key, bytes(1_000))
        os.utime(folder / f"{key}.gamedef", (age, age))
    cache.get(keys[0])
    cache.put(keys[3], bytes(1_000))
    assert [cache.get(key) is not None for key in keys] == [True, False, True, True]
    assert (folder / "notes.txt").exists()
