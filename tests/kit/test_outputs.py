"""No command loses a file, or a flag."""

import ast
import os
import resource
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from gamedef.source import outputs
from gamedef.source.shell import command_line
from gamedef_cli.main import main
from tiny import ROOT

QUICK = ("--games", "2", "--seats", "random", "--backend", "interpreter")
WRITERS = {
    "out.xml": ("test", "kuhn-poker", "--junit"),
    "out.html": ("playtest", "kuhn-poker", *QUICK, "--html"),
    "out.pdf": ("print", "kuhn-poker", "-o"),
    "out.json": ("run", "kuhn-poker", "--save"),
}
OTHERS_WORK = [
    b"gamedef: 1\ngame: precious\n",
    b'<?xml version="1.0"?>\n<project><testsuites/></project>',
    b"<!doctype html>\n<title>My rules</title>",
    b"%PDF-1.4\n<< /Creator (Writer) /Title (gamedef) >>\n%%EOF",
    b'{"moves": []}',
]


def refused(gamedef, name, path):
    return gamedef(*WRITERS[name], path, exits=1 if name == "out.json" else 2)


def in_a_process(*words, **how):
    command = [sys.executable, "-B", "-m", "gamedef_cli", *words]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, **how)


@pytest.mark.parametrize("name", WRITERS)
def test_a_file_of_another_kind_is_refused_before_any_work(gamedef, name):
    for content in OTHERS_WORK:
        Path(name).write_bytes(content)
        result = refused(gamedef, name, name)
        assert f"`{name}` exists" in result.stderr and not result.stdout
        assert Path(name).read_bytes() == content


@pytest.mark.parametrize("name", WRITERS)
def test_links_folders_and_the_names_of_games_are_refused(gamedef, name):
    Path("game.yaml").write_bytes(OTHERS_WORK[0])
    os.symlink("game.yaml", f"soft-{name}")
    os.link("game.yaml", f"hard-{name}")
    os.symlink("later.yaml", f"dangling-{name}")
    os.symlink(f"loop-{name}", f"loop-{name}")
    os.mkdir(f"folder-{name}")
    before = sorted(os.listdir())
    for path in (*before, "new.yaml", "new.CSV", f"game.yaml/{name}"):
        refused(gamedef, name, path)
    assert sorted(os.listdir()) == before and Path("game.yaml").read_bytes() == OTHERS_WORK[0]


@pytest.mark.parametrize("name", WRITERS)
def test_our_own_output_is_replaced_through_a_link_and_survives_a_full_disk(gamedef, name):
    gamedef(*WRITERS[name], name)
    os.chmod(name, 0o600)
    os.symlink(name, f"link-{name}")
    first = os.stat(name)
    gamedef(*WRITERS[name], f"link-{name}")
    assert os.stat(name).st_ino != first.st_ino and os.stat(name).st_mode == first.st_mode
    good = Path(name).read_bytes()
    result = in_a_process(
        *WRITERS[name],
        name,
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert result.returncode == 1 and name in result.stderr and "too large" in result.stderr
    assert Path(name).read_bytes() == good and sorted(os.listdir()) == [f"link-{name}", name]


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        (outputs.JUNIT, b"<?xml version='1.0' encoding='utf-8'?>\n<testsuites tests=\"1\" failures=\"0\">"),
        (outputs.PAGE, b'<!doctype html>\r\n<html lang="en">\r\n<head>\r\n<title>Playtest of X</title>'),
        (outputs.CARDS, b"%PDF-1.3\n" + bytes(3_000_000) + b"<<\n/Creator (gamedef)\n>>\n%%EOF\n"),
        (outputs.JUNIT, b""),
    ],
    ids=["junit", "page", "cards", "empty"],
)
def test_what_release_1_wrote_can_be_replaced_unless_it_is_an_input_or_read_only(
    tmp_path, monkeypatch, kind, content
):
    path = tmp_path / "old"
    path.write_bytes(content)
    with pytest.raises(outputs.WrongFile, match="this command reads"):
        outputs.check_output(path, kind, [tmp_path / "." / "old"])
    with monkeypatch.context() as patch, pytest.raises(outputs.Unwritable, match="read-only"):
        patch.setattr(os, "access", lambda *_: False)  # root may write anywhere
        outputs.write_file(path, b"new", kind)
    outputs.write_file(path, b"new", kind)
    assert path.read_bytes() == b"new"


def test_a_report_may_go_to_a_pipe_or_to_redirected_output(tmp_path):
    words = (*WRITERS["out.xml"], "/dev/stdout")
    with open(tmp_path / "log", "w") as log:
        assert in_a_process(*words, stdout=log).returncode == 0
    for text in (in_a_process(*words, stdout=subprocess.PIPE).stdout, (tmp_path / "log").read_text()):
        assert text.index(" 0 failed.") < text.index("<testsuites")


def writes(call):
    owner, _, name = ast.unparse(call.func).rpartition(".")
    if name in ("open", "fdopen"):
        modes = [each.value for each in ast.walk(call) if isinstance(each, ast.Constant)]
        return owner == "os" or any(
            m and set(str(m)) <= set("rwaxbt+") and set(m) & set("wax+") for m in modes
        )
    if owner in ("os", "shutil", "tempfile"):
        return name.startswith(("replace", "rename", "link", "symlink", "copy", "move", "mks", "Named"))
    return name in ("write_text", "write_bytes", "touch", "rename") and bool(owner)


def test_only_outputs_and_its_drafts_write_files():
    writers = {
        path.relative_to(ROOT).as_posix()
        for folder in ("gamedef", "cli", "schemas")
        for path in (ROOT / folder).rglob("*.py")
        if any(writes(node) for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
    }
    assert writers == {"gamedef/source/outputs.py", "gamedef/source/drafts.py"}


def test_every_flag_that_does_not_repeat_is_refused_twice(gamedef):
    tried = set()
    for name in main.list_commands(None):
        for flag in main.get_command(None, name).params:
            if flag.param_type_name == "option" and not flag.multiple:
                value, other = [] if flag.is_flag else ["1"], [*flag.opts, *flag.secondary_opts][-1]
                result = gamedef(name, flag.opts[0], *value, other, *value, exits=2)
                assert "doesn't repeat" in result.stderr and other in result.stderr
                tried.add(other)
    assert {"--deck", "--seed", "--output", "--no-backs", "--strict"} <= tried
    assert "set twice" in gamedef("show", "villains", "--set", "a=1", "--set", "a=2", exits=2).stderr


@pytest.mark.parametrize(
    ("word", "on_posix", "on_windows"),
    [
        ("my-pack.yaml", "my-pack.yaml", "my-pack.yaml"),
        ("Cruella de Vil,Hook's Mate", '"Cruella de Vil,Hook\'s Mate"', '"Cruella de Vil,Hook\'s Mate"'),
        ("a&b", '"a&b"', '"a&b"'),
        ("", '""', '""'),
        ("C:\\games\\x.json", "'C:\\games\\x.json'", "C:\\games\\x.json"),
        ("my games\\", "'my games\\'", '"my games\\\\"'),
        ('say "$x"', "'say \"$x\"'", '"say ""$x"""'),
        ("%TEMP%", '"%TEMP%"', '""^%"TEMP"^%""'),
    ],
)
def test_printed_commands_suit_sh_and_cmd(monkeypatch, word, on_posix, on_windows):
    line = command_line("printf", "%s", word)
    assert subprocess.check_output(["sh", "-c", line], text=True) == word == shlex.split(line)[2]
    assert command_line(word) == on_posix
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line(word) == on_windows


def test_pictures_are_not_put_where_a_file_is(gamedef):
    Path("notes").write_text("mine")
    result = gamedef("print", "kuhn-poker", "--as", "svg", "-o", "notes", exits=2)
    assert "name a folder" in result.stderr and Path("notes").read_text() == "mine"


@pytest.mark.parametrize("command", ["run", "show", "validate", "print", "new game --from"])
def test_a_save_given_for_a_game_or_a_sheet_is_called_a_save(gamedef, command):
    gamedef("run", "kuhn-poker", "--save", "mine.json")
    said = gamedef(*command.split(), "mine.json", exits=1).output
    assert "This is a saved game" in said and "gamedef run --resume mine.json" in said
