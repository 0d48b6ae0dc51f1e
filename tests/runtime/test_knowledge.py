"""What a seat knows after each kind of event. Every script ends at a decision of seat 1's."""

from collections import Counter

import pytest

from tiny import tiny

REDS = {f"tiny/red {rank}" for rank in range(1, 5)}
DEAL = "move cards where it.suit == red to deck\nshuffle deck\n"
WAIT = "\nseat(1) choose n in 1..2: total = n"


def start(script, seed=1, **changes):
    return tiny(flow=script + WAIT, **changes).start(seed)


def beliefs(state, zone, seat=None, viewer=1):
    return [card.name or card.could_be for card in state.view(viewer).zone(zone, seat).cards]


def test_a_covered_card_is_remembered_until_a_shuffle():
    script = 'move [card("red 1"), card("red 2")] to pile\nmove pile to deck'
    assert beliefs(start(script), "deck") == ["red 1", "red 2"]
    assert beliefs(start(script + "\nshuffle deck"), "deck") == [{"tiny/red 1", "tiny/red 2"}] * 2


@pytest.mark.parametrize("picked", ["first", "top"])
def test_a_secret_pick_from_a_hand_hides_whether_the_known_card_went(picked):
    script = DEAL + 'draw 1 from deck to seat(2).hand\nmove card("blue 1") to seat(2).hand\n'
    assert beliefs(start(script), "hand", 2) == [REDS, "blue 1"]
    after = start(script + f"move {picked}(seat(2).hand) to pile face down")
    assert beliefs(after, "hand", 2) == beliefs(after, "pile") == [REDS | {"tiny/blue 1"}]
    assert "blue 1" not in after.log(1)[-1].text


def test_a_card_that_comes_out_of_a_hand_does_not_give_away_its_own_history():
    """Seat 2 holds a joker that seat 1 saw, and an unknown card. A joker is played: either could be left."""
    script = """
move first(cards where it.tags) to seat(2).hand
move [top(cards where it.tags), card("red 1")] to deck
shuffle deck
draw 1 from deck to seat(2).hand
move top(seat(2).hand where it.tags) to pile"""
    states = [start(script, seed) for seed in range(8)]
    assert {state.view(2).zone("hand").cards[0].name for state in states} == {"joker", "red 1"}
    for state in states:
        assert beliefs(state, "hand", 2) == [{"tiny/joker", "tiny/red 1"}]


def test_only_an_announced_answer_teaches_anything():
    script = DEAL + "draw 1 from deck to seat(2).hand\ntotal = 1 if {}(top(seat(2).hand).rank > 2) else 0"
    assert beliefs(start(script.format("")), "hand", 2) == [REDS]
    state = start(script.format("announce"))
    high = state.view(1).variables[None]["total"]
    assert beliefs(state, "hand", 2) == [{f"tiny/red {rank}" for rank in ((3, 4) if high else (1, 2))}]


def test_a_void_is_learnt_and_kept_by_every_sample():
    script = """
move cards where it.rank to deck
shuffle deck
move first(deck where it.suit == blue, 2) to seat(2).hand
announce(any(seat(2).hand where it.suit == red))"""
    view = start(script).view(1)
    hands = Counter(
        tuple(card.name for card in view.sample(n).view(2).zone("hand").cards) for n in range(120)
    )
    assert all(name.startswith("blue") for hand in hands for name in hand)
    assert len(hands) == 6 and min(hands.values()) >= 8  # four choose two, 20 of each expected


def test_showing_is_private_and_lets_the_viewer_choose_by_sight():
    script = (
        DEAL
        + "draw 2 from deck to seat(2).hand\nshow seat(2).hand to seat(1)\nseat(1) choose c in seat(2).hand: total = 1"
    )
    state = start(script)
    hand = [card.name for card in state.view(2).zone("hand").cards]
    assert [move.label for move in state.legal_moves] == hand
    assert beliefs(state, "hand", 2, viewer=3) == [REDS, REDS]


def test_a_blind_pick_is_not_the_lowest_card_for_being_listed_first():
    script = (
        "move cards where it.suit == red to seat(2).hand\nseat(1) choose c in seat(2).hand: move c to pile"
    )
    game, taken = tiny(flow=script + WAIT), set()
    for seed in range(30):
        state = game.start(seed)
        assert not any("red" in move.label for move in state.legal_moves)
        state.apply(state.legal_moves[0])
        taken.add(state.view(1).zone("pile").cards[0].name)
    assert len(taken) == 4


def test_secret_variables_and_pending_secret_choices_are_hidden_and_resampled():
    script = "seat(2).bid = 4\nseat(2) secretly choose x in 1..3:\n  seat(1) choose y in 1..2: total = x"
    state = start(script)
    state.apply("3")
    view = state.view(1)
    assert "bid" not in view.variables[2] and state.view(2).variables[2]["bid"] == 4
    assert view.log[-1].text == "a secret choice"
    worlds = [view.sample(seed) for seed in range(60)]
    for world in worlds:
        world.apply("1")
    assert {world.view(None).variables[2]["bid"] for world in worlds} == set(range(6))
    assert {world.view(None).variables[None]["total"] for world in worlds} == {1, 2, 3}
    own = state.view(2).sample(1)
    own.apply("1")
    assert own.view(None).variables[None]["total"] == 3


def test_a_paused_script_follows_its_hidden_card_into_a_sample():
    state = start(DEAL + "let c = top(deck)\nseat(1) choose y in 1..2: move c to pile")
    seen = set()
    for seed in range(30):
        world = state.view(1).sample(seed)
        top = world.view(None).zone("deck").cards[-1].name
        world.apply("1")
        assert world.view(1).zone("pile").cards[0].name == top
        seen.add(top)
    assert len(seen) == 4


def test_a_position_is_known_again_when_its_cards_come_back_whichever_copies_they_are():
    flow = """
move cards to bag
for step in 1..5:
  move pile to bag
  move (card("red 1") if step == 5 else card("joker", 1) if step < 3 else card("joker", 2)) to pile
  if step % 2 == 0: move pile to seat(1).row
  seat(1) choose n in 1..2: move seat(1).row to bag"""
    state, visits = tiny(zones={"bag": {"ordered": False}}, flow=flow).start(1), []
    while not state.is_over:
        visits.append(state.world.machine.call("times_here", state.world.cells))
        state.apply("1")
    assert visits == [0, 0, 1, 1, 0]
