import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
BARD = "heroes:\n  - name: Bard\n    cards:\n      - name: Lute\n        effect: |\n"


def effect(desk, *lines, name="extra"):
    return desk.pack(BARD + "".join(f"          {line}\n" for line in lines), name)


def test_a_folder_is_searched_for_our_files_only(desk):
    desk.write(".hidden/broken.yaml", "gamedef: 1\npack: [")
    desk.write("compose.yaml", "services: {web: {image: x}}")
    desk.write("more/fine.YML", "gamedef: 1\npack: fine\nfor: tiny\n")
    result = desk.json("validate", ".", "tiny.yaml", "--games", "1")
    assert (result["files"], result["diagnostics"]) == (2, [])


def test_a_link_out_of_the_folder_is_not_followed(desk):
    desk.write("private/secret.yaml", "gamedef: 1\npack: secret\nfor: tiny\npassword: x\n")
    desk.write("packs/fine.yaml", "gamedef: 1\npack: fine\nfor: tiny\n")
    os.symlink("../private/secret.yaml", "packs/link.yaml")
    assert desk.json("validate", "packs", "--games", "0") == {"diagnostics": [], "files": 1, "games": 0}


def test_nothing_to_check_fails_and_a_wrong_path_is_bad_usage(desk):
    desk.write("other/compose.yaml", "services: {}")
    assert desk.codes("other") == ["nothing-to-check"]
    assert desk.run("validate", "other").exit_code == 1
    missing = desk.run("validate", "tini.yaml")
    assert missing.exit_code == 2 and "tiny.yaml" in missing.stderr


def test_warnings_fail_only_under_strict_and_can_be_ignored(desk):
    pack = desk.pack("zones:\n  vault: {}")
    flags = ["", "--strict", "--strict --ignore unused", "--ignore unsued"]
    exits = [desk.run("validate", pack, "--games", "0", *each.split()).exit_code for each in flags]
    assert exits == [0, 1, 0, 2]


def test_an_error_cannot_be_ignored(desk):
    assert desk.codes(effect(desk, "gain(x)"), "--ignore", "unknown-name") == ["unknown-name"]


@pytest.mark.long
def test_a_mistake_in_a_game_is_told_once_however_many_packs_it_has(desk):
    Path("tiny.yaml").write_text(Path("tiny.yaml").read_text().replace("score: me.coins", "score: me.coin"))
    desk.pack("", "one"), desk.pack("", "two")
    (found,) = desk.json("validate", ".")["diagnostics"]
    assert (found["file"], found["code"]) == ("tiny.yaml", "unknown-name")


def test_no_text_from_a_file_becomes_a_workflow_command(desk):
    pack = desk.pack('heroes:\n  - name: "::stop-commands::x ##[error]"\n    cards: [{name: A, copies: 3}]')
    lines = desk.run("validate", pack, "--format", "github").stdout.splitlines()
    assert [line for line in lines if line.lstrip().startswith("::")] == lines[:1]
    assert lines[0].startswith("::error file=extra.yaml,line=5,col=11,title=failed-check::")
    assert not re.search(r"(?m)^\s*::|##\[", desk.run("validate", pack).stdout)


def test_every_group_of_a_large_pack_is_forced_into_play(desk):
    heroes = [f"  - {{name: Hero {n}, cards: [{{name: Hat}}]}}\n" for n in range(60)]
    heroes[47] = "  - name: Odd One\n    cards: [{name: Hat}]\n    abilities: [{modify: score, to: 1 // 0}]\n"
    pack = desk.pack("heroes:\n" + "".join(heroes))
    (found,) = desk.json("validate", pack, "--games", "1")["diagnostics"]
    assert found["code"] == "division-by-zero" and "Odd One" in found["hint"]


def test_the_command_plays_the_shortest_failing_game(desk):
    # Lute can be played at any time, but fails only once two cards are on the pile: never before move 3.
    (found,) = desk.json("validate", effect(desk, "gain(1 // (count(pile) - 2) + 1)"))["diagnostics"]
    assert "after 3 decisions" in found["hint"]
    again = desk.run(*shlex.split(found["hint"].splitlines()[-1])[1:])
    assert again.exit_code == 1 and "division-by-zero" in again.stderr


def test_a_game_that_only_sometimes_cannot_end_is_a_warning(desk):
    rules = """
        variables:
          cursed: {type: truth}
        abilities:
          - after: setup
            do: cursed = random(1..4) == 1
          - instead_of: refill
            if: cursed
            do: gain(0)
    """
    found = desk.json("validate", desk.pack(rules), "--games", "8")["diagnostics"]
    assert [(each["code"], each["severity"]) for each in found] == [("endless-game", "warning")]


def test_a_game_that_sometimes_runs_past_its_limit_is_fine(desk):
    # It takes 8 rests and any number of plays to finish with two players, so some games pass 14 and some don't.
    Path("tiny.yaml").write_text(Path("tiny.yaml").read_text().replace("decisions: 200", "decisions: 14"))
    assert desk.json("simulate", "tiny.yaml", "--games", "50", "--backend", "interpreter")["unfinished"] > 0
    assert desk.codes("tiny.yaml") == []


RARE = """
    abilities:
      - after: rest
        if: me.coins == 99
        do: me.coins = 0
"""


def test_a_scenario_test_answers_for_what_trials_never_reach(desk, monkeypatch):
    monkeypatch.setattr("gamedef.checking.validation.MORE_GAMES", 100)
    assert desk.codes(desk.pack(RARE)) == ["never-run"]
    test = "    tests:\n      - {name: The richest lose all, given: {seat 1: {coins: 99}}, moves: [rest]}\n"
    assert desk.codes(desk.pack(RARE + test)) == []


def test_what_only_an_option_turns_on_is_not_reported(desk):
    rules = "options:\n  alms: {default: false}\nabilities:\n  - {after: rest, if: alms, do: gain(1)}"
    assert desk.codes(desk.pack(rules)) == []


def test_a_sort_of_card_that_an_action_leaves_out_on_purpose_is_not_reported(desk):
    rule = "    require:\n      - card.color != blue\n"
    Path("tiny.yaml").write_text(Path("tiny.yaml").read_text().replace("    require:\n", rule))
    assert desk.codes("tiny.yaml") == []


@pytest.mark.parametrize(
    "lines",
    [
        ['say "{me.left} holds {count(me.left.hand)}: {me.left.hand}"'],
        ["if announce(any(me.left.hand where it.color == red)):", '  say "There is red"'],
        ["show deck to players", 'say "{sum(deck.number)}"'],
        ["let c = top(deck)", "move c to pile", "if c:", '  say "{c.number}"'],
        ["choose c in me.hand where c.color == red:", "  move c to pile"],
        ["for p in opponents:", "  p choose c in p.hand where c.number > 2:", "    move c to pile"],
        ["show me.left.hand to me", "choose c in me.left.hand where c.number > 2:", "  move c to pile"],
        ["choose c in me.left.hand:", "  move c to me.hand"],
    ],
)
def test_what_players_may_know_is_no_leak(desk, lines):
    assert desk.codes(effect(desk, *lines), "--games", "0") == []


@pytest.mark.long
def test_the_hooks_run_as_written(desk):
    desk.pack("tests:\n  - {name: All start poor, expect: me.coins == 0}")
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert all(hook["always_run"] for hook in hooks)
    assert [desk.run(*hook["entry"].split()[1:]).exit_code for hook in hooks] == [0, 0]
    desk.pack("tests:\n  - {name: Misspelt, expect: me.coin == 0}")
    assert [desk.run(*hook["entry"].split()[1:]).exit_code for hook in hooks] == [1, 1]


def test_a_deck_is_tried_at_its_own_table_with_its_own_groups(desk):
    effect(desk, "gain(1 // 0)")
    deck = "gamedef: 1\ndeck: d\nfor: tiny\npacks: [extra.yaml]\nplayers: 3\ntests: [{name: T, expect: deck}]"
    (found,) = desk.json("validate", desk.write("d.yaml", deck))["diagnostics"]
    assert re.search(r"gamedef run d.yaml --players 3 --pick \S*Bard", found["hint"])


def test_the_workflow_passes_without_tests(desk):
    commands = re.findall(r"- run: gamedef (.*)", (ROOT / "docs/ci.md").read_text("utf-8"))
    Path("tiny.yaml").write_text('gamedef: 1\ngame: bare\nplayers: 2\nflow: say "hi"\nscore: 0\n')
    assert [desk.run(*command.split()).exit_code for command in commands] == [0, 0]
    assert desk.run("test", ".").exit_code == 1


@pytest.mark.long
def test_environments_and_what_git_ignores_are_passed_over(desk):
    subprocess.run(["git", "init", "-q"], check=True)
    desk.write(".gitignore", "build/\n*.old.yaml\n")
    desk.write("env/pyvenv.cfg", "")
    for name in ("build/a.yaml", "env/lib/a.yaml", "packs/a.old.yaml", "packs/a.yaml"):
        desk.write(name, "gamedef: 1\npack: a\nfor: tiny\n")
    counts = [desk.json("validate", path, "--games", "0")["files"] for path in (".", "packs", "build")]
    assert counts == [2, 1, 1]
    shutil.rmtree(".git")
    assert desk.json("validate", ".", "--games", "0")["files"] == 4


@pytest.mark.parametrize("command", ["validate cards.csv", "show tiny.yaml --pack cards.csv"])
def test_a_sheet_is_not_taken_for_yaml(desk, command):
    desk.write("cards.csv", "name,text\nA,Attack: all\nB,[x\n")
    result = desk.run(*command.split())
    assert (
        result.exit_code == 1 and "`cards: cards.csv`" in result.output and "gamedef: 1" not in result.output
    )


def test_script_mistakes_are_capped_too(desk):
    pack = desk.pack("define:\n" + "".join(f"  f{n}: missing{n}\n" for n in range(150)))
    assert desk.codes(pack) == ["unknown-name"] * 100 + ["file-limit"]
    assert desk.run("show", "tiny.yaml", "--pack", pack).stderr.count("error[") == 101


@pytest.mark.parametrize(
    "command",
    [
        "validate --games 0 tiny.yaml",
        "test --allow-no-tests tiny.yaml",
        "show tiny.yaml",
        "run tiny.yaml --headless --seats random",
        "new deck d.yaml --for tiny.yaml",
    ],
)
def test_a_guessed_encoding_is_told_by_each_command(desk, command):
    Path("tiny.yaml").write_bytes(b"# Caf\xe9\n" + Path("tiny.yaml").read_bytes())
    result = desk.run(*command.split())
    assert result.exit_code == 0 and result.output.count("warning[guessed-encoding]") == 1


def test_a_guessed_encoding_fails_strict_even_in_a_part(desk):
    Path("p.yaml").write_bytes(b"gamedef: 1\npart: caf\xe9\n")
    assert [desk.run("validate", "p.yaml", *flags).exit_code for flags in ([], ["--strict"])] == [0, 1]


TEAMS = """
    gamedef: 1
    game: teams
    players: {min: 2, max: 4}
    groups: {teams: {each: team, per: player}}
    teams:
      - {name: A, cards: [{name: a1}, {name: a2}]}
      - {name: B, cards: [{name: b1}, {name: b2}]}
      - {name: C, cards: [{name: c1}, {name: c2}]}
    checks:
      - {for: t in teams, require: count(t.cards) > 1, why: Too few.}
      - {for: [t in teams, c in t.cards], require: 'count(t.cards where it.name == c.name) < 3', why: Too many.}
      - {require: count(players) != 3, why: Not three.}
    flow: say "hi"
    score: 0
"""


@pytest.mark.parametrize(
    ("deck", "flags", "code"),
    [
        ("teams: [A, B]", "--players 4", "too-few-groups"),
        ("teams: [A]", "", "too-few-groups"),
        ("players: 2", "--players 3", "failed-check"),
        ("without: a1", "", "failed-check"),
        ("teams: [A, {name: D, cards: [{card: b1, copies: 3}]}]", "", "failed-check"),
    ],
)
def test_a_decks_fault_is_reported_in_the_deck(desk, deck, flags, code):
    desk.write("teams.yaml", TEAMS)
    desk.write("d.yaml", f"gamedef: 1\ndeck: d\nfor: teams.yaml\n{deck}\n")
    found = desk.json("show", "d.yaml", *flags.split())["diagnostics"]
    assert {(each["file"], each["code"]) for each in found} == {("d.yaml", code)}
