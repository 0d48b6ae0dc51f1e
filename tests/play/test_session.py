"""The table as a library, with no terminal."""

import json
import os
from pathlib import Path

import pytest

import gamedef
from gamedef import IllegalMove, Prompt, Session, UsageError

SEATS = ["human", "random", "random"]


@pytest.fixture
def game(smugglers):
    return gamedef.load(smugglers, backend="interpreter")


def moves_in(path):
    return Session.resume(path, backend="interpreter", keep=False).state.history


def play(session, moves):
    """The first move on offer, that many times or to the end."""
    for _ in range(moves):
        while session.step():
            pass
        if session.pending:
            session.submit(session.pending, session.view(session.pending).moves[0])
    return session


@pytest.mark.parametrize("backend", ["interpreter", "native"])
def test_a_resumed_session_ends_as_one_that_never_stopped(smugglers, backend):
    game = gamedef.load(smugglers, backend=backend)
    whole = play(Session(game, SEATS, seed=4), 50)
    stopped = play(Session(game, SEATS, seed=4, save_to="game.json"), 3)
    assert moves_in("game.json") == stopped.state.history != whole.state.history
    resumed = play(Session.resume("game.json"), 50)
    assert resumed.state.is_over and resumed.pending is None and not resumed.notices
    assert moves_in("game.json") == whole.state.history and os.listdir() == ["game.json"]


def test_a_repeated_or_misplaced_move_changes_nothing(game):
    session = Session(game, "human", seed=1)
    position = session.position
    assert session.submit(1, "bury pebble 1", position)
    assert not session.submit(1, "bury pebble 1", position)
    for seat, move in [(2, "pebble 2"), (1, "dance")]:
        with pytest.raises(IllegalMove):
            session.submit(seat, move)
    assert session.state.history == [(1, "bury Pebble 1")]
    assert session.undo(1) == ("bury Pebble 1", False)
    assert not session.submit(1, "bury pebble 2", position), "it answered a position that has passed"


def test_no_seat_gets_anothers_moves_or_everything(game):
    session = Session(game, "human", seed=1)
    for ask in (session.hint, session.undo, lambda seat: Prompt(session, seat)):
        with pytest.raises(IllegalMove):
            ask(2)
    with pytest.raises(UsageError):
        session.view(None)
    assert not session.read(2, "bury").moves and len(session.read(1, "bury").moves) == 4
    assert sorted(map(str, session.hint(1))) == sorted(map(str, session.view(1).moves))
    assert Session(game).state.seed > 10**6 and Session(game).seats == ("human", "smart", "smart")


@pytest.mark.parametrize(
    "wrong", [{"seats": ["human"] * 2}, {"seats": "clever"}, {"seed": -1}, {"index": -1}]
)
def test_bad_arguments(game, wrong):
    with pytest.raises(UsageError):
        Session(game, **wrong)


def test_a_prompt_narrows_moves_and_closes(game):
    session = Session(game, SEATS, seed=1)
    prompt = Prompt(session, 1)
    assert {move for item in prompt.menu.items for move in item.moves} == set(session.view(1).moves)
    assert "There is no move" in prompt.answer("dance").lines[0] and prompt.is_open
    prompt.answer("bury pebble 3")
    prompt.answer("1")
    assert not prompt.is_open and session.state.history == [(1, "bury Pebble 3")]
    with pytest.raises(gamedef.Quit):
        Prompt(session, 1).answer("quit")


def test_words_that_look_like_a_seat_or_a_card_are_not_taken_for_one():
    Path("g.yaml").write_text("""
gamedef: 1
game: g
players: 3
flow: |
  seat(1) choose chair in ["seat 3", "seat 1"]:
    say "Taken."
score: 0
""")
    menu = Prompt(Session(gamedef.load("g.yaml"), "human"), 1).menu
    assert len(menu.items) == 2 and menu.pick("3") is None


@pytest.mark.parametrize("seed", [1, 2])
def test_an_unfinished_game_is_kept_when_another_takes_its_file(game, seed):
    first = play(Session(game, SEATS, seed=1, save_to="mine.json"), 3).state.history
    second = play(Session(game, SEATS, seed=seed, save_to="mine.json"), 1)
    second.undo(1)
    assert sorted(os.listdir()) == ["mine-2.json", "mine.json"] and len(second.notices) == 1
    assert moves_in("mine-2.json") == first and moves_in("mine.json") == []


def test_two_sessions_that_resume_one_save_end_with_a_file_each(game):
    Session(game, SEATS, seed=1).save("mine.json")
    first, second = Session.resume("mine.json"), Session.resume("mine.json")
    first.submit(1, "bury pebble 1")
    second.submit(1, "bury pebble 2")
    for _ in range(3):
        play(first, 1), play(second, 1)
    assert sorted(os.listdir()) == ["mine-2.json", "mine.json"]
    assert not first.notices and len(second.notices) == 1 and "goes on in mine-2.json" in second.notices[0]
    assert [moves_in(each.path) for each in (first, second)] == [first.state.history, second.state.history]


def test_undo_reaches_the_start_of_a_long_game():
    Path("g.yaml").write_text("""
gamedef: 1
game: g
players: 1
variables: {total: {}}
flow: |
  repeat 100 times:
    seat(1) choose n in 1..3: total += n
score: total
""")
    session, picks = Session(gamedef.load("g.yaml"), "human", save_to="g.json"), [1, 3, 2, 2, 3] * 16
    for pick in picks:
        session.submit(1, str(pick))
    session = Session.resume("g.json")
    while picks:
        assert session.undo(1) == (str(picks.pop()), False) and session.state.scores() == (sum(picks),)
    assert moves_in("g.json") == [] and not session.undoable(1)


def test_a_finished_game_or_an_earlier_point_of_this_one_is_replaced(game):
    play(Session(game, SEATS, seed=1, save_to="mine.json"), 50)
    play(Session(game, SEATS, seed=2, save_to="mine.json"), 1)
    play(Session(game, SEATS, seed=2), 3).save("mine.json")
    assert os.listdir() == ["mine.json"]


def test_a_failed_autosave_is_a_notice_and_the_game_goes_on(game):
    session = Session(game, SEATS, seed=1, save_to="mine.json")
    Path("mine.json").write_text("my notes")
    assert play(session, 1).state.history and "left alone" in session.notices[0]
    assert session.save() == Path("smugglers.save.json") and Path("mine.json").read_text() == "my notes"
    assert len(json.loads(session.path.read_text())["moves"]) == 1


def test_a_seat_takes_a_name_and_not_a_bot(game):
    with pytest.raises(UsageError, match="not a RandomBot"):
        Session(game, [gamedef.RandomBot(), "human", "human"])
