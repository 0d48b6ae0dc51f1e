"""In every shipped game, a move at a random point can be kept, as a position that leans on no deal."""

import random

import pytest
import yaml

from gamedef import Session, load
from gamedef.keeping.keeper import keep_test
from shipped import every_game


@pytest.mark.parametrize("name", every_game("hearts", "fizzle"))
def test_a_move_at_a_random_point_is_kept(name):
    luck, session = random.Random(name), Session(load(name, backend="interpreter"), "human", seed=1)
    for _ in range(luck.randrange(1, 60)):
        if session.state.to_move:
            session.submit(seat := session.state.to_move, luck.choice(session.state.legal_moves))
    # It raises unless the runner has passed the test in the game's own file.
    (entry,) = yaml.safe_load(keep_test(session.game.definition, session.as_save(), seat, "A move").text)
    assert entry["at"] and entry["expect"] and len(entry["moves"]) <= 25


@pytest.mark.long
def test_a_shuffle_of_copies_in_the_middle_of_a_move():
    luck, session = (
        random.Random("intrigue7"),
        Session(load("intrigue", backend="interpreter"), "human", seed=7),
    )
    made = []
    for _ in range(20):
        move = luck.choice(session.state.legal_moves)
        if "steal" in move.label and (3, "exchange") in made:
            break  # seat 3's answer to it would be kept instead
        made.append((session.state.to_move, move.label))
        session.submit(session.state.to_move, move)
    (entry,) = yaml.safe_load(keep_test(session.game.definition, session.as_save(), 3, "Exchange").text)
    assert entry["moves"][:3] == ["exchange", "pass", "challenge"] and "court" in entry["given"]
