"""The rulings about who sees and remembers what. Scenario tests see everything, so they can't check these."""

import gamedef


def start(name, **table):
    return gamedef.load(name, backend="interpreter", **table).start(seed=1)


def test_villains_backs_show_on_piles_but_not_in_hands_and_covered_cards_are_remembered():
    state = gamedef.load("villains", players=2).start(seed=1, pick=["Jafar", "Scar"])
    covered = state.view(2).zone("pile", 1).cards[0].name
    state.apply(next(move for move in state.legal_moves if move.action == "hide"))
    view = state.view(2)
    below, hidden = view.zone("pile", 1).cards
    assert covered and below.name == covered
    assert (hidden.name, hidden.back) == (None, "Aladdin")
    assert {(card.name, card.back) for card in view.zone("hand", 1).cards} == {(None, None)}


def test_clans_everyone_learns_that_neither_player_held_a_card_asked_for_in_vain():
    state = start("villain-clans")
    truth = state.view(None)
    held_by_seat_3 = {card.name for card in truth.zone("hand", 3).cards}
    ask = next(
        move
        for move in state.legal_moves
        if move.cards[0].name in held_by_seat_3 and dict(move.args)["target"] == "seat 2"
    )
    wanted = f"{ask.cards[0].group}/{ask.cards[0].name}"
    state.apply(ask)
    view = state.view(4)
    might_hold = [
        any(wanted in card.could_be for card in view.zone("hand", seat).cards) for seat in (1, 2, 3)
    ]
    assert might_hold == [False, False, True]


def test_who_am_i_hides_only_your_own_card_and_an_answer_narrows_it():
    state = start("who-am-i", players=2)
    mine = state.view(2).zone("forehead", 1).cards[0]
    assert mine.name == state.view(None).zone("forehead", 1).cards[0].name
    assert state.view(1).zone("forehead").cards[0].name is None
    state.apply(f"am I one of the {mine.group}")
    suspects = state.view(1).zone("forehead").cards[0].could_be
    assert {suspect.split("/")[0] for suspect in suspects} == {mine.group}
    assert len(suspects) >= 5
