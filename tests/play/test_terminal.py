"""The game in a real pseudo-terminal."""

import re
import signal
from pathlib import Path

import pytest

from gamedef import Session

RANDOM = ("--players", 3, "--seats", "human,random,random", "--seed", 1)


def test_a_newcomer_picks_a_villain_and_finishes_a_game_by_numbers(pty):
    game = pty("run", "villains", *RANDOM)
    assert "Choose your villain" in game.text and "Hypnotize" in game.text
    assert "Did you mean `Ursula`?" in game.enter("Ursola")
    assert ">1 Ursula (you)" in game.enter("urs")
    for _ in range(40):
        if not game.has_left:
            assert game.text.splitlines()[0].startswith("── Villains: you are seat 1")
            game.enter("1")
    game.enter()
    assert game.finish() == 0
    assert "Seat 1 (you), Ursula, scores" in game.text and "heroes" in game.text
    assert not list(Path().iterdir())


def test_the_default_table_is_you_against_smart_bots(pty):
    game = pty("run", "villains", "--pick", "Scar")
    assert re.findall(r"^[ >]\d .*\((\w+)\)", game.text, re.M) == ["you", "smart", "smart", "smart"]


def test_completion_history_and_long_pages(pty, smugglers):
    game = pty("run", smugglers, *RANDOM)
    game.child.send("bu\t")
    game.until(lambda text: text.endswith("> bury Pebble"))
    assert "You: bury Pebble 3" in game.enter("3")
    assert "There is no move `dance`" in game.enter("dance")
    game.child.send("\x1b[A")
    game.until(lambda text: text.endswith("> dance"))
    assert "take back your last move" in game.enter("\x15help")
    assert "Get rid of your cards." in game.enter("rules")


@pytest.mark.parametrize(
    ("stop", "code"),
    [("\x03", 130), ("\x04", 0), (signal.SIGTERM, 130), (signal.SIGHUP, 130)],
    ids=["ctrl-c", "ctrl-d", "kill", "hang-up"],
)
def test_stopping_saves_and_says_how_to_resume(pty, cli, smugglers, stop, code):
    game = pty("run", smugglers, *RANDOM)
    game.enter("bury pebble 2")
    game.child.send(stop) if isinstance(stop, str) else game.child.kill(stop)
    assert game.finish() == code and game.has_left
    assert "gamedef run --resume smugglers.save.json" in game.text
    assert Session.resume("smugglers.save.json").state.history == [(1, "bury Pebble 2")]
    assert "Choose a card (best):" in cli("run", "--resume", "smugglers.save.json").stdout


def test_sharing_a_keyboard_leaves_nothing_secret_behind(pty, smugglers):
    game = pty("run", smugglers, "--seats", "human,human,random", "--seed", 1)
    assert "Pass the keyboard to seat 1" in game.text and "Pebble" not in game.text
    game.enter()
    game.enter("bury pebble 2")
    assert "hide your cards" in game.enter("pebble 3")
    assert "Pass the keyboard to seat 2" in game.enter() and "Pebble" not in game.text
    assert "Zircon" in game.enter() and "Pebble" not in game.text
    game.child.send("\x1b[Axyz")
    assert game.until(lambda text: text.endswith("xyz")).endswith("> xyz"), "seat 1's history is its own"
    game.enter("\x15")
    for _ in range(60):
        if not game.has_left:
            game.enter("1")
    assert game.finish() == 0
    before, _, rest = game.raw.partition(b"\x1b[?1049h")
    scrollback = before + rest.partition(b"\x1b[?1049l")[2]
    assert b"the scores" in scrollback and not re.search(b"Pebble|Zircon", scrollback)


def test_colour_and_unicode_are_used_only_where_wanted(pty):
    hearts = ("run", "hearts", "--seats", "human,random,random,random", "--seed", 1)
    colour = rb"\x1b\[(?:\d+;)*(?:3[1-8]|9[0-7])[;m]"
    fancy = pty(*hearts)
    assert re.search(colour, fancy.raw) and "♠" in fancy.text
    bare = pty(*hearts, NO_COLOR="1", PYTHONIOENCODING="ascii")
    assert not re.search(colour, bare.raw) and bare.raw.isascii()
    assert "of spades" in bare.text and bare.text.count("?") == bare.text.count("to seat 2?")


def test_the_move_that_ends_the_game_can_be_kept_as_a_test(pty):
    game = pty("run", "kuhn-poker", "--seats", "random,human", "--seed", 1)
    while not game.has_left:
        game.enter("1")
    assert "The test passes, and is in the-end.test.yaml" in game.enter("save test The end")
    game.enter()
    assert game.finish() == 0 and "wins" in Path("the-end.test.yaml").read_text()
