"""`--baseline`, `--judge` and `--format markdown`: what a pull request gets."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from markdown_it import MarkdownIt

QUICK = ("--backend", "interpreter", "--seats", "smart", "--seed", 1)
PACK = "gamedef: 1\npack: trees\nfor: roll-off\nheroes: [{name: Elm, cards: cards/elm.csv}]\n"


def git(*words):
    subprocess.run(
        ["git", "-c", "user.name=a", "-c", "user.email=a@example.com", *words],
        check=True,
        capture_output=True,
    )


@pytest.fixture
def repo(tmp_path, monkeypatch, roll_off):
    """Elm's sheet gave it a sure win when it was committed, and now gives it nothing."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "no-settings"))
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    Path("my packs/cards").mkdir(parents=True)
    Path("game.yaml").write_text(roll_off.read_text() + "include: [bonus.yaml]\n")
    Path("bonus.yaml").write_text("gamedef: 1\npart: bonus\nabilities: [{modify: score, to: value + 1}]\n")
    Path("my packs/trees.yaml").write_text(PACK)
    Path("my packs/cards/elm.csv").write_text("name,worth\nStrike,10\n")
    git("init")
    git("add", ".")
    git("commit", "-m", "First")
    Path("my packs/cards/elm.csv").write_text("name,worth\nStrike,0\n")
    return tmp_path


@pytest.fixture
def compare(cli, repo):
    return lambda *words: cli("playtest", "game.yaml", "--pack", "my packs/trees.yaml", *QUICK, *words)


def changes(result):
    report = json.loads(result.stdout)
    return report, {each["of"] or each["measure"]: each for each in report["settings"][0]["versus_baseline"]}


def test_a_pack_is_read_with_its_sheet_as_they_were_at_the_revision(compare):
    report, found = changes(compare("--baseline", "git:HEAD", "--games", 200, "--format", "json"))
    assert (
        found["Elm"]["before"] == 1
        and found["Elm"]["change"]["low"] < -0.5 < found["Elm"]["change"]["high"] < 0
    )
    assert report["baseline"] == {"name": "git:HEAD", "edits": ["Elm/Strike: worth 10 → 0"]}
    assert "Elm's win share from 100.0%" in next(
        f["text"] for f in report["findings"] if f["kind"] == "baseline"
    )
    assert Path("my packs/cards/elm.csv").read_text().endswith(",0\n")


def test_a_game_is_read_with_its_parts_as_they_were_and_the_seeds_are_paired(cli, repo):
    Path("bonus.yaml").write_text(Path("bonus.yaml").read_text().replace("+ 1", "+ 3"))
    _, found = changes(
        cli("playtest", "game.yaml", *QUICK, "--baseline", "git:HEAD", "--games", 60, "--format", "json")
    )
    assert found["score"]["change"]["value"] == pytest.approx(2) and found["score"]["change"]["low"] > 1.9
    assert found["Seat 1"]["before"] == found["Seat 1"]["after"]


def test_a_copy_stands_in_for_the_file_of_its_kind(compare):
    Path("old.yaml").write_text(PACK.replace("cards: cards/elm.csv", "bonus: -10"))
    assert (
        changes(compare("--baseline", "old.yaml", "--games", 40, "--format", "json"))[1]["Elm"]["before"] == 0
    )
    shutil.copy("game.yaml", "same.yaml")
    assert (
        "No figure has clearly changed since same.yaml."
        in compare("--baseline", "same.yaml", "--games", 5).stdout
    )


def test_a_folder_of_deck_lists_may_have_grown(cli, repo):
    shutil.copy(Path(__file__).parents[1] / "decklists/race.yaml", ".")
    Path("lists").mkdir()
    for name, card in {"a": "Snail", "b": "Goat"}.items():
        Path(f"lists/{name}.txt").write_text(f"6 {card}")
    git("add", ".")
    git("commit", "-m", "Lists")
    Path("lists/a.txt").write_text("6 Horse")
    Path("lists/c.txt").write_text("6 Xerus")
    words = "--decklist", "lists", "--baseline", "git:HEAD", "--games", 6, "--format", "json"
    report, found = changes(
        cli("playtest", "race.yaml", "--backend", "interpreter", "--seats", "random", *words)
    )
    assert (found["A"]["before"], found["A"]["after"]) == (0, 1)
    assert sorted(report["baseline"]["edits"]) == ["A/Horse is new", "A/Snail is gone", "C is new"]


def test_a_fault_that_has_been_mended_fails_nothing(compare):
    Path("old.yaml").write_text(
        "gamedef: 1\npack: trees\nfor: roll-off\nabilities: [{modify: score, to: 1 // head_start}]"
    )
    result = compare("--baseline", "old.yaml", "--games", 5)
    assert result.exit_code == 0 and "A fault stops 5 of the baseline's games" in result.stdout


@pytest.mark.parametrize(
    "words, message",
    [
        (["--baseline", "git:nowhere"], "no revision `nowhere`"),
        (["--baseline", "git:"], "no revision"),
        (["--baseline", "git:--all"], "no revision `--all`"),
        (["--baseline", "git:HEAD", "--pack", "new.yaml"], "`new.yaml` did not exist at `HEAD`"),
        (["--baseline", "HEAD"], "git:HEAD"),
        (["--baseline", "bonus.yaml"], "is not a game, a pack"),
        (["--baseline", "broken.yaml"], "The baseline `broken.yaml` can't be played: broken.yaml:4"),
        (["--baseline", "broken.yaml", "--pack", "new.yaml"], "Which pack"),
        (["--judge", "tres"], "Did you mean `trees`?"),
        (["--judge", "new.yaml"], "Add it with --pack"),
        (["--judge", "new.yaml", "--pack", "new.yaml"], "nothing to judge"),
    ],
)
def test_bad_usage(compare, words, message):
    Path("new.yaml").write_text(
        "gamedef: 1\npack: new\nfor: roll-off\nabilities: [{modify: score, to: value}]"
    )
    Path("broken.yaml").write_text(
        "gamedef: 1\npack: broken\nfor: roll-off\nheroes: [{name: Oak, bonus: lots}]"
    )
    result = compare("--games", 1, *words)
    assert (result.exit_code, result.stdout) == (2, "") and message in result.stderr


def test_a_sheet_that_was_never_committed_is_named(compare):
    git("rm", "--cached", "-f", "my packs/cards/elm.csv")
    git("commit", "-m", "Second")
    error = compare("--baseline", "git:HEAD").stderr
    assert "can't be played: my packs/trees.yaml:4" in error and "cards/elm.csv` does not exist" in error


def test_without_a_checkout_or_without_git(compare, monkeypatch):
    Path(".git").rename("gone")
    assert "not in a git checkout" in compare("--baseline", "git:HEAD").stderr
    monkeypatch.setenv("PATH", "")
    assert "needs the program `git`" in compare("--baseline", "git:HEAD").stderr


@pytest.mark.long
def test_the_workflow_in_the_manual(repo):
    """As it stands there, but for the game and how long it plays. One pack was mended, and one is new and unfair."""
    manual = (Path(__file__).parents[2] / "docs/ci.md").read_text("utf-8")
    workflow = yaml.safe_load("name: balance" + manual.split("name: balance")[1].split("```")[0])
    script = workflow["jobs"]["playtest"]["steps"][-1]["run"].replace("packs/", '"my packs"/')
    script = script.replace("villains", "game.yaml --backend interpreter").replace("20000", "8000")
    git("update-ref", "refs/remotes/origin/trunk", "HEAD")
    Path("my packs/giants.yaml").write_text(
        "gamedef: 1\npack: giants\nfor: roll-off\nheroes: [{name: Giant, bonus: 9}]"
    )
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    settings = os.environ | {"PATH": path, "GITHUB_BASE_REF": "trunk", "GITHUB_STEP_SUMMARY": "summary.md"}
    assert subprocess.run(["bash", "-e", "-c", script], env=settings).returncode == 1
    _, new, mended = ("\n" + Path("summary.md").read_text("utf-8")).split("\n## ")
    assert "Gate failed: Giant" in new and "Gate passed" in mended and "Elm/Strike: worth 10 → 0" in mended


def test_the_gate_judges_only_the_pack_that_is_named(playtest_cli, giant, pack):
    """Elm rolls as the game's own heroes do, so it wins 40%: Giant is one rival in five."""
    table = (
        "--pack",
        giant,
        "--pack",
        pack("heroes: [{name: Elm}]", "trees"),
        "--games",
        1200,
        "--max-win-gap",
        20,
    )
    fair, unfair = playtest_cli(*table, "--judge", "Trees"), playtest_cli(*table, "--judge", giant)
    assert (fair.exit_code, unfair.exit_code) == (0, 1)
    assert "hero of trees" in fair.stdout and "Gate failed: Giant is" in unfair.stdout


def test_a_judged_group_that_never_played_is_in_doubt(playtest_cli, giant):
    words = "--pack", giant, "--judge", giant, "--pick", "Ash,Birch", "--games", 4, "--max-win-gap", 5
    assert json.loads(playtest_cli(*words, "--format", "json").stdout)["gate"]["undecided"] == ["Giant"]


@pytest.mark.parametrize(
    "name", ["1. <b>x</b> | *y* [z](w) `v` &amp; ~~u~~ \\", "- @team #12 :smile: www.example.com $a$ _b_"]
)
def test_in_markdown_a_name_stays_text(playtest_cli, pack, name):
    extra = pack(f"heroes: [{{name: {json.dumps(name)}, bonus: 10}}]")
    result = playtest_cli("--pack", extra, "--games", 100, "--max-win-gap", 5, "--format", "markdown")
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(result.stdout)
    inline = [token.children for token in tokens if token.type == "inline"]
    assert {part.type for parts in inline for part in parts} == {"text", "strong_open", "strong_close"}
    texts = ["".join(part.content for part in parts).replace("\u2060", "") for parts in inline]
    assert name in texts and any(text.startswith(f"{name} wins 100.0%") for text in texts)
    assert texts[1].startswith("Gate failed") and result.exit_code == 1
    prose = "".join(token.content for token in tokens if token.type != "code_block")
    assert not any(live in prose for live in ("@team", "#12", ":smile:", "www.example"))


@pytest.mark.parametrize("baseline", ["./game.yaml", "my packs/trees.yaml"])
def test_todays_file_is_not_its_own_baseline(compare, baseline):
    result = compare("--baseline", baseline, "--games", 5)
    assert result.exit_code == 2 and "today's version" in result.stderr


def test_a_baseline_may_be_found_by_its_message_and_kept_in_lfs(compare):
    sheet, held = Path("my packs/cards/elm.csv"), b"name,worth\nStrike,10\n"
    words, name = ("--games", 20, "--format", "json", "--baseline"), hashlib.sha256(held).hexdigest()
    expected, now = changes(compare(*words, "git:HEAD"))[1], sheet.read_bytes()
    sheet.write_text(f"version https://git-lfs.github.com/spec/v1\noid sha256:{name}\nsize {len(held)}\n")
    git("commit", "-am", "Second")
    sheet.write_bytes(now)
    assert "Git LFS, and has not been fetched" in compare(*words, "git::/Second").output
    (store := Path(".git/lfs/objects", name[:2], name[2:4])).mkdir(parents=True)
    (store / name).write_bytes(held)
    assert changes(compare(*words, "git::/Second"))[1] == expected
