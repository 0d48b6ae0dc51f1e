"""Follows each page of the manual from top to bottom, as a reader would.

| Fence | What is done with it |
|---|---|
| `sh` | Each line is run, and must exit with 0, or as its `# exits N` says |
| `python` | It is run; a page's fences share their names |
| `output` | Each line must be in what the fence before it printed |
| any that starts `# NAME.ext` | It is written to that file; `# NAME.ext, continued` is added to it |
| `diff` that starts `# NAME.ext` | It is applied to that file |
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner

from gamedef_cli.main import main

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.DOTALL | re.MULTILINE)
FILE_NAME = re.compile(r"# ([\w./-]+\.\w+)(, continued)?\n")
SETTING_UP = re.compile(
    r"(pipx?|uv|git|pytest|ruff|mypy|lint-imports|python3? -m (venv|pip|pytest)|source|\.) "
)
MOST_GAMES = 6
FROM_AN_EMPTY_FOLDER = ("tutorial.md", "cookbook.md")


def fences(page):
    return [
        (kind, textwrap.dedent(body)) for _, kind, body in FENCE.findall(page.read_text(encoding="utf-8"))
    ]


def shortened(line):
    """The same command with few games and, unless it says otherwise, nothing to compile and no bot to wait for."""
    found = re.search(r"gamedef (playtest|simulate|validate) ", line)
    if not found:
        return line
    flags = {"--games": 1} if found[1] == "validate" else {"--games": MOST_GAMES, "--jobs": 1}
    if found[1] != "validate" and not re.search(r"--seats \S*(search|smart)", line):
        flags |= {"--backend": "interpreter", "--seats": "random"}
    line = re.sub(r"(?<=--games )\d+", lambda games: str(min(int(games[0]), flags["--games"])), line)
    added = "".join(f"{flag} {value} " for flag, value in flags.items() if flag not in line)
    return line[: found.end()] + added + line[found.end() :]


def run_line(line):
    exits = re.search(r"# exits (\d+)", line)
    words = shlex.split(shortened(line), comments=True)
    if not words or SETTING_UP.match(line + " "):
        return ""
    if words[0] == "cd" and len(words) == 2:
        os.chdir(words[1])
        return ""
    if words[0] == "gamedef" and not re.search(r"[|<>&;$*]", line):
        result = CliRunner().invoke(main, words[1:], prog_name="gamedef", catch_exceptions=False)
        code, output = result.exit_code, result.output
    else:
        shell = ["bash", "-o", "pipefail", "-c", shortened(line)]
        done = subprocess.run(shell, input="", capture_output=True, text=True, timeout=120)
        code, output = done.returncode, done.stdout + done.stderr
    assert code == (int(exits[1]) if exits else 0), f"{line}\n{output}"
    return output


def write_file(kind, body, header):
    path, body = Path(header[1]), body[header.end() :]
    assert path.resolve().is_relative_to(Path.cwd()), f"An example may not write to {path}."
    if kind == "diff":
        old, new = ("".join(line[1:] for line in body.splitlines(True) if line[0] != sign) for sign in "+-")
        before = path.read_text(encoding="utf-8")
        assert before.count(old) == 1, f"The change does not fit {path}:\n{body}"
        body = before.replace(old, new)
    elif header[2]:
        body = f"{path.read_text(encoding='utf-8')}\n{body}"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(body, encoding="utf-8")


def follow(page):
    names, printed = {"__name__": "__main__"}, ""
    for kind, body in fences(page):
        if header := FILE_NAME.match(body):
            write_file(kind, body, header)
        elif kind == "sh":
            printed = "".join(run_line(line.strip()) for line in body.replace("\\\n", " ").splitlines())
        elif kind == "python":
            exec(compile(body, f"an example in {page.name}", "exec", dont_inherit=True), names)
        elif kind == "output":
            for line in body.splitlines():
                assert line.strip() in printed, f"{line}\nis not in:\n{printed}"


READ_FIRST = (
    "README.md",
    "tutorial.md",
    "cookbook.md",
    "language.md",
    "files.md",
)


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GAMEDEF_DEBUG", "1")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, marks=() if page.name in READ_FIRST else pytest.mark.long)
        for page in PAGES
        if {"sh", "python"} & {kind for kind, _ in fences(page)}
    ],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_the_examples_work(page):
    if page.name not in FROM_AN_EMPTY_FOLDER:
        # A copy would not be the shipped games, and its packs would play beside their twins.
        Path("games").symlink_to(ROOT / "games")
        for folder in ("benchmarks", "tests/examples"):
            shutil.copytree(ROOT / folder, folder)
    follow(page)


@pytest.mark.parametrize(
    "text",
    [
        "```sh\ngamedef show no-such-game\n```",
        "```sh\ngamedef show no-such-game | cat\n```",
        "```python\nassert 1 > 2\n```",
        "```sh\ngamedef schema\n```\n```output\nnever printed\n```",
        "```yaml\n# a.yaml\none\n```\n```diff\n# a.yaml\n-two\n+three\n```",
    ],
)
def test_a_wrong_example_is_caught(text):
    Path("page.md").write_text(text)
    with pytest.raises(AssertionError):
        follow(Path("page.md"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_between_pages_leads_somewhere():
    broken = []
    for page in PAGES:
        prose = FENCE.sub("", page.read_text(encoding="utf-8"))
        for file, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert not broken
