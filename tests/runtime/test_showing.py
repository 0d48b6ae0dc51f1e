"""What a game asks its tables to show: figures, questions, places, moments and changes."""

import pytest

import gamedef
from gamedef.compiled.learning import _known
from gamedef.server.pictures import Board
from gamedef.table.refusals import all_refusals
from tiny import tiny

DEAL = 'move card("red 2") to seat(1).hand\nmove card("blue 3") to seat(2).hand\nmove card("red 4") to pile\n'
WAIT = "seat(1) choose n in 1..2: total = n\n"


def lines(view, kind):
    return [line.text for line in view.log if line.kind == kind]


def test_a_figure_is_shown_only_to_the_seats_that_could_work_it_out():
    shows = {
        "table": {"Coins": "sum(players.coins)", "Never": "top(bag).rank"},
        "player": {"Held": "sum(player.hand.rank)", "Bid": "me.bid"},
        "card": {"rank": "card.rank + card.marks", "Mine": "1 if me == seat(1) else none"},
    }
    state = tiny(shows=shows, flow=f"{DEAL}top(pile).marks = 3\n{WAIT}").start(1)
    view = state.view(1)
    assert view.to_json()["shown"] == {
        "table": {"Coins": 6},
        "seats": {"1": {"Held": 2, "Bid": 0}, "2": {}, "3": {"Held": 0}},
    }
    (open_card,), (own,), (hidden,) = (view.zone(*at).cards for at in (["pile"], ["hand", 1], ["hand", 2]))
    assert (open_card.shown, open_card.changed, open_card.fields["rank"]) == ({"rank": 7}, ["rank"], 4)
    assert (own.shown, own.changed, hidden.shown) == ({"rank": 2, "Mine": 1}, [], {})


@pytest.mark.parametrize(("score", "shown"), [("me.coins", {"Score": 2}), ("sum(me.hand.rank)", {})])
def test_with_no_figures_a_public_score_is_shown(score, shown):
    assert tiny(score=score, flow=DEAL + WAIT).start(1).view(1).shown[1] == shown


def test_a_secret_effect_neither_changes_a_figure_nor_hides_it():
    flow = f"seat(2) secretly choose n in 0..1:\n  if n == 1:\n    while total < 9: modify price to 5\n{WAIT}"
    game = tiny(define={"price": "3"}, shows={"table": {"Price": "price"}}, flow=flow)
    for secret, price in (("0", 3), ("1", 5)):
        state = game.start(1)
        state.apply(secret)
        assert [state.view(seat).shown[None] for seat in (1, 2)] == [{"Price": 3}, {"Price": price}]


def test_questions_are_the_games_own_or_else_in_words():
    flow = """move cards to seat(1).hand
seat(1) choose gift in seat(1).hand asking "What goes to {seat(2)}, who bid {seat(2).bid}?": total = 1
seat(1) choose one asking "Well?":
  "yes": total = 2
  "no": total = 3
seat(1) choose 2 melded in seat(1).hand: total = 4
seat(1) choose asking in players: total = 5
seat(1) act give
"""
    give = {"choose": {"card": "me.hand", "friend": "opponents"}, "ask": {"friend": "To whom?"}}
    state, asked = tiny(flow=flow, actions={"give": give}).start(1), []
    for _ in range(5):
        asked.append(state.view(1).question)
        assert state.view(2).question == ""
        state.apply(state.legal_moves[0])
    assert asked == [
        "What goes to seat 2, who bid a secret?",
        "Well?",
        "Choose 2 cards (melded)",
        "Choose 1 more card (melded)",
        "Choose a player (asking)",
    ]
    assert state.view(1).questions == {"give": {"card": "Give: which card?", "friend": "To whom?"}}
    assert lines(state.view(1), "say") == []


@pytest.mark.parametrize("backend", ["interpreter", pytest.param("native", marks=pytest.mark.long)])
def test_the_log_tells_payments_and_damage_but_no_bookkeeping(backend):
    flow = f"""{DEAL}seat(2).coins -= 1
seat(2).coins -= 1
small += 1
seat(1).bid += 1
top(pile).marks += 3
top(seat(1).hand).marks += 1
seat(3).coins = 0
{WAIT}"""
    state = tiny(backend, flow=flow).start(1)
    everyone = ["Seat 2's coins -2 (now 0)", "red 4's marks +3 (now 3)"]
    assert sorted(lines(state.view(3), "change")) == everyone
    assert sorted(lines(state.view(1), "change")) == sorted([*everyone, "red 2's marks +1 (now 1)"])


def test_zones_have_their_places_and_a_trick_lingers():
    zones = {
        "played": {"per": "player", "place": "middle", "lingers": True},
        "won": {"per": "player", "shown": "heap", "under": "row", "when_empty": "goes"},
    }
    flow = (
        f"{DEAL}for p in players: move p.hand to p.played\n{WAIT}move players.played to seat(2).won\n{WAIT}"
    )
    state = tiny(zones=zones, flow=flow).start(1)
    state.apply("1")
    view = state.view(3)
    won = view.zone("won", 2)
    assert (won.layout, won.place, str(won.under), won.stays) == ("heap", "seat", "seat 2's row", False)
    assert (view.zone("played").place, view.zone("hand").layout, view.zone("deck").layout) == (
        "middle",
        "hand",
        "pile",
    )
    assert lines(view, "moment") == ["On view: red 2 in seat 1's played; blue 3 in seat 2's played"]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"zones": {"won": {"under": "pil"}}}, "no zone called `pil`"),
        ({"zones": {"won": {"beside": "row"}}}, "Every seat has a `row`"),
        ({"zones": {"won": {"sort": "colour"}}}, "no field `colour`"),
        ({"actions": {"go": {"ask": {"card": "Which?"}}}}, "chooses no `card`"),
        ({"shows": {"card": {"rank": "card.suit"}}}, "can't be shown in its place"),
        ({"shows": {"table": {"Luck": "random(1..6)"}}}, "A shown value can't use `random`"),
    ],
)
def test_mistakes_are_named(changes, words):
    with pytest.raises(gamedef.GameError) as raised:
        tiny(**changes)
    assert words in raised.value.diagnostics[0].message


def test_a_power_explains_what_it_forbids_and_is_not_spent_in_silence():
    def cast(coins):
        effect = f"choose victim in opponents where victim.coins + victim.seat > {coins}: victim.coins -= 1"
        thief = {"name": "Thief", "text": "Rob a rich seat.", "effect": effect}
        flow = f'move card("Thief") to pile\nseat(1) run card("Thief").effect(1)\n{WAIT}'
        return tiny(cards=[thief], flow=flow).start(1)

    view = cast(4).view(1)
    assert view.question == "Thief: choose a player (victim)"
    assert [(each.move.label, each.why) for each in all_refusals(view)] == [
        (f"choose seat {seat}", "Thief: Rob a rich seat.") for seat in (1, 2)
    ]
    assert lines(cast(9).view(1), "say") == ["There is no player to choose (victim)"]


def test_figures_and_questions_keep_a_games_trainings():
    plain = tiny(flow=WAIT)
    worded = tiny(
        flow=WAIT.replace(":", ' asking "{total}?":'), shows={"player": {"Held": "sum(me.hand.rank)"}}
    )
    assert (
        _known(worded.engine).rules == _known(plain.engine).rules != _known(tiny(flow=WAIT * 2).engine).rules
    )


def test_holdem_has_a_pot_and_prices():
    state = gamedef.load("holdem", players=3, backend="interpreter").start(1)
    assert state.view(2).shown[None] == {"Pot": 1 + 2}
    assert [move.label for move in state.legal_moves] == ["call 2", "raise to 4", "fold"]
    state.apply("raise")
    assert state.view(2).shown[None] == {"Pot": 1 + 2 + 4}
    assert [move.label for move in state.legal_moves] == ["call 3", "raise to 6", "fold"]
    assert lines(state.view(2), "change")[-1] == "Seat 1's chips -4 (now 36)"


def test_a_hand_that_may_not_be_used_says_why():
    zones = {"row": {"per": "player", "help": "It was laid out."}}
    flow = f'{DEAL}move card("blue 1") to seat(1).row\nseat(1) act use'
    view = tiny(zones=zones, actions={"use": {"choose": {"card": "me.row"}}}, flow=flow).start(1).view(1)
    assert [(each.move.label, each.why) for each in all_refusals(view)] == [
        ("use red 2", "Just now you can use only blue 1. It was laid out.")
    ]


def test_who_am_i_has_one_suspect_once_all_is_asked_and_tells_the_loser():
    state = gamedef.load("who-am-i", players=2, backend="interpreter").start(1)
    (mine,), (theirs,) = (state.view(None).zone("forehead", seat).cards for seat in (1, 2))

    def own_card(seat):
        zones = Board(state, seat).at(state)["zones"]
        return next(zone for zone in zones if zone["seat"] == seat)["cards"][0]

    assert f"{theirs.group}/{theirs.name}" not in own_card(1)["could_be"]
    state.apply(f"am I one of the {mine.group}")
    state.apply(f"is my number {mine.fields['number']}")
    assert own_card(1)["could_be"] == [f"{mine.group}/{mine.name}"]
    assert "name" not in own_card(2)
    state.apply(f"am I {mine.name}")
    assert own_card(2)["name"] == theirs.name


def test_a_price_in_brackets_may_be_left_off_though_a_longer_label_has_the_same_words():
    actions = {"buy": {"label": "buy crow (1 coin)"}, "splash": {"label": "buy big crow (2 coins)"}}
    state = tiny(actions=actions, flow="seat(1) act buy, splash").start(1)
    assert [state.find_move(label).action for label in ("buy crow", "buy big crow")] == ["buy", "splash"]


def test_lanterns_shows_what_a_friend_was_told_until_the_card_leaves():
    state = gamedef.load("lanterns", backend="interpreter").start(1)
    cards = state.view(1).zone("hand", 2).cards
    colour = cards[-1].fields["colour"]
    state.apply(f"tell seat 2 about {colour}")
    told = ["colour" if card.fields["colour"] == colour else None for card in cards]
    assert [card.variables["told"] for card in state.view(3).zone("hand", 2).cards] == told
    assert not any(card.variables for card in state.view(2).zone("hand", 2).cards)
    state.apply("discard card 1")
    assert state.view(1).zone("discards").cards[0].variables == {"told": None}


def test_an_actions_question_is_asked_for_its_subset_too():
    meld = {"choose": {"melded": "subsets(me.hand, 2)"}, "ask": {"melded": "Which pair?"}}
    state = tiny(actions={"meld": meld}, flow="move cards to seat(1).hand\nseat(1) act meld").start(1)
    state.apply("meld")
    assert state.view(1).question == "Which pair?"


def test_a_may_choose_with_nothing_to_offer_still_explains_itself():
    flow = f"{DEAL}seat(1) may choose high in seat(1).hand where high.rank > 3: total = 1"
    view = tiny(flow=flow).start(1).view(1)
    assert [move.label for move in view.moves] == ["pass"]
    assert "choose red 2" in [each.move.label for each in all_refusals(view)]


def test_a_hand_that_can_be_worked_out_has_no_clue():
    state = gamedef.load("goofspiel", backend="interpreter").start(1)
    for bid in ("9 of clubs", "4 of spades"):
        state.apply(bid)
    assert not any(zone["clue"] for zone in Board(state, 1).at(state)["zones"])
