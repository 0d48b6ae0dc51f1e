from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

EXTRAS = """
zones:
  vault: {per: player}
variables:
  mood: {one_of: [calm, cross], default: calm}
  rival: {type: player, optional: true}
  prize: {type: card, optional: true}
  bids: {type: number, list: true}
  wear: {per: card}
options:
  bonus: {default: 0}
abilities:
  - {modify: score, to: value + bonus}
  - {modify: cost, if: card.number == 6, to: 5}
  - {after: rest, if: me.coins == 99, do: me.eliminated = true}
  - {after: rest, if: me.coins == 98, do: flip me.vault}
heroes:
  - {name: Bard, cards: [{name: Mask, copies: 2}]}
"""


def run(desk, **test):
    pack = desk.pack(EXTRAS + yaml.safe_dump({"tests": [{"name": "It works", **test}]}, sort_keys=False))
    (result,) = desk.json("test", pack)["tests"]
    return result


def hand(*cards, **more):
    return {"seat 1": {"hand": list(cards), **more}}


PASSING = {
    "bottom first": {"given": {"pile": ["red 1", "blue 2"]}, "expect": "top(pile).number == 2"},
    "the rest go out of play": {"given": {"deck": ["red 1"]}, "expect": "count(out_of_play) >= 7"},
    "moves": {
        "given": hand("red 3"),
        "moves": ["Play RED 3"],
        "expect": ["seat(1).coins == 3", "seat 2 to move"],
    },
    "expect between moves": {
        "given": hand("red 3"),
        "moves": [{"expect": "not pile"}, "play red 3", {"expect": "pile"}],
    },
    "refused with its reason": {
        "given": hand("red 6"),
        "refused": [{"move": "play red 6", "why": "costs 5"}],
    },
    "refused as not held": {"given": hand("red 6"), "refused": ["play red 1"]},
    "a shared name is the seat's own": {
        "pick": ["Bard", "Thief"],
        "given": {"seat 1": {"vault": ["Mask"]}, "seat 2": {"vault": ["Mask"]}},
        "expect": ["top(seat(1).vault).owner == seat(1)", "top(seat(2).vault).owner == seat(2)"],
    },
    "facing": {
        "given": hand(vault=["red 1 face down", "red 2"]),
        "expect": "count(me.vault where it.face_up) == 1",
    },
    "variables": {
        "given": {"mood": "cross", "rival": "seat 2", "prize": "red 4", "bids": [3, 4], "red 4": {"wear": 2}},
        "expect": ["mood == cross", "rival == me.left", "prize.wear == 2", "sum(bids) == 7"],
    },
    "direction": {"players": 3, "given": {"clockwise": False}, "moves": ["rest"], "expect": "seat 3 to move"},
    "elimination": {"players": 3, "given": {"seat 1": {"eliminated": True}}, "expect": "seat 2 to move"},
    "at a later decision, on the table that setup left": {
        "at": "seat 2 to rest",
        "given": {"seat 2": {"coins": 4}, "next_turn": "seat 2"},
        "moves": [{"expect": ["not pile", "seat(1).coins == 0", "me.coins == 4"]}, "rest"],
        "expect": "seat 2 to rest",
    },
    "one copy's variables": {
        "pick": ["Bard", "Thief"],
        "given": hand(vault=["Mask", {"Mask": {"wear": 2}}]),
        "expect": "me.vault.wear == [0, 2]",
    },
    "options": {"options": {"bonus": 4}, "expect": "score(me) == 4"},
    "the end": {
        "given": {"deck": ["red 1"], "seat 2": {"coins": 1}},
        "moves": ["rest"],
        "expect": ["game over", "seat 2 wins", "seat 1 loses"],
    },
}


@pytest.mark.parametrize("name", PASSING)
def test_passes(desk, name):
    assert run(desk, **PASSING[name])["diagnostics"] == []


FAILING = [
    ({"given": hand(coins=3), "expect": "me.coins + 1 == 5"}, "test-failed", "`me.coins + 1` is 4."),
    ({"given": hand("red 1"), "expect": "not me.hand"}, "test-failed", "`me.hand` is [red 1]."),
    ({"expect": "pile and top(pile).number == 1"}, "test-failed", "`pile` is []."),
    ({"expect": "rival"}, "test-failed", "`rival` is none."),
    ({"expect": "top(pile).number == 1"}, "no-value", "none"),
    ({"expect": "game over"}, "test-failed", "Seat 1 is to move."),
    ({"expect": "seat 2 loses"}, "test-failed", "Seat 1 is to move."),
    (
        {"given": {"deck": [], "seat 2": {"coins": 1}}, "expect": "seat 1 wins"},
        "test-failed",
        "won by seat 2",
    ),
    ({"given": hand("red 6"), "moves": ["play red 6"]}, "test-failed", "red 6 costs 5."),
    ({"given": hand("red 1"), "refused": ["play red 1"]}, "test-failed", "is allowed"),
    ({"given": hand("red 6"), "refused": ["paly red 6"]}, "test-failed", "Did you mean `play red 6`?"),
    ({"given": hand("red 6"), "refused": [{"move": "play red 6", "why": "blue"}]}, "test-failed", "costs 5"),
    ({"given": {"deck": []}, "refused": ["rest"]}, "test-failed", "The game is over"),
    ({"given": hand("rde 1")}, "unknown-name", "`red 1`"),
    ({"given": hand("red 1", "red 1")}, "bad-given", "only one"),
    ({"pick": ["Bard", "Thief"], "given": hand("Sword")}, "bad-given", "`pick`"),
    ({"pick": ["Bard", "Thief"], "given": {"pile": ["Mask"]}}, "ambiguous-name", "`Bard/Mask`"),
    ({"given": {"seat 3": {"hand": []}}}, "bad-given", "not a seat"),
    ({"given": {"hand": []}}, "bad-given", "`seat 1:`"),
    ({"given": hand(pile=[])}, "bad-given", "shared"),
    ({"given": hand(coins=100)}, "bad-given", "0 to 99"),
    ({"given": {"mood": "cros"}}, "bad-given", "`cross`"),
    ({"given": {"next_turn": "seat 2"}}, "bad-given", "`at: "),
    ({"at": "seat 2 to dance"}, "test-failed", "never came to this"),
    ({"given": hand("copy of red 1")}, "bad-given", "ever copied"),
    ({"packs": ["nowhere"]}, "bad-value", "`nowhere`"),
    ({"packs": ["../../../../elsewhere.yaml"]}, "outside-folder", "elsewhere"),
    (
        {
            "given": hand("red 3"),
            "moves": ["play red 3"],
            "expect": ["seat(2).coins == 0", "nothing else changes"],
        },
        "test-failed",
        "seat 1's coins",
    ),
    ({"pick": ["Brad"]}, "bad-value", "`Bard`"),
]


@pytest.mark.parametrize(("test", "code", "words"), FAILING)
def test_fails(desk, test, code, words):
    result = run(desk, **test)
    (found,) = result["diagnostics"]
    assert not result["passed"] and found["code"] == code and found["file"] == "extra.yaml"
    assert words in found["message"] + found["hint"]


def test_a_failure_shows_the_table_and_goes_into_junit(desk):
    pack = desk.pack("""
        tests:
          - name: Fine
            expect: me.coins == 0
          - name: <Wrong> & co
            given: {pile: [red 1, blue 2]}
            expect: count(pile) == 3
          - name: Misspelt
            expect: me.coin == 0
    """)
    result = desk.run("test", pack, "--junit", "out/junit.xml")
    assert result.exit_code == 1
    assert "pile: [red 1, blue 2]" in result.stdout and "1 passed, 2 failed." in result.stdout
    suite = ElementTree.parse("out/junit.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures"), suite.get("errors")) == ("3", "2", "0")
    failures = {case.get("name"): [each.get("type") for each in case] for case in suite}
    assert failures == {"Fine": [], "<Wrong> & co": ["test-failed"], "Misspelt": ["unknown-name"]}


def test_a_file_runs_only_its_own_tests(desk):
    desk.pack("tests:\n  - {name: Of the pack, expect: not pile}")
    with Path("tiny.yaml").open("a") as game:
        game.write("packs: [extra.yaml]\ntests:\n  - {name: Of the game, expect: deck}\n")
    names = [(each["file"], each["name"]) for each in desk.json("test", ".")["tests"]]
    assert names == [("extra.yaml", "Of the pack"), ("tiny.yaml", "Of the game")]


def test_finding_no_tests_is_a_failure(desk):
    result = desk.run("test", "tiny.yaml")
    assert result.exit_code == 1 and "no-tests" in result.stderr


def test_given_waits_for_the_decisions_of_setup(desk):
    pack = desk.pack("""
        abilities:
          - after: setup
            do: |
              for p in players:
                p choose c in p.hand:
                  move c to pile
        tests:
          - name: Both have discarded
            given: {seat 1: {hand: []}}
            expect: [count(pile) == 2, not me.hand, seat 1 to move]
    """)
    assert desk.json("test", pack)["passed"] == 1
