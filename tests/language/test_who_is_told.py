"""Those who are in on a secret are told of it, and the others are not. Seat 1 has the secret, and seat 2 has no part.

tests/harness/test_secrets_hold.py tries the second half on random programs.
"""

import pickle
from collections import Counter

import pytest

import gamedef
from tiny import tiny

DEAL = "move cards where it.rank to deck\nshuffle deck\n"
WAIT = "\nseat(2) choose n in 1..2: total = n"
ZONES = {"fan": {"per": "player", "seen_by": "owner"}}
WOLF = (
    "move [card('red 1'), card('blue 1'), card('blue 2')] to deck\nshuffle deck\n"
    "for p in players: draw 1 from deck to p.hand\n"
)


def start(script, *moves, seed=1, **changes):
    state = tiny(flow=script + WAIT, zones=ZONES | changes.pop("zones", {}), **changes).start(seed)
    for move in moves:
        state.apply(move)
    return state


def heard(state, seat, *kinds):
    return [line.text for line in state.log(seat) if line.kind in kinds]


def names(state, viewer, zone, seat=None):
    return [card.name for card in state.view(viewer).zone(zone, seat).cards]


def test_a_known_card_is_known_to_be_in_a_hand_but_not_where():
    script = DEAL + "draw 1 from deck to seat(1).fan\nmove top(cards where it.tags) to seat(1).fan\n"
    state = start(script + "draw 1 from deck to seat(1).fan")
    assert not state.view(2).zone("fan", 1).ordered and state.view(1).zone("fan").ordered
    assert Counter(names(state, 2, "fan", 1)) == {"joker": 1, None: 2}
    places = {names(state.view(2).sample(seed), 1, "fan").index("joker") for seed in range(20)}
    assert places == {0, 1, 2}


def test_cards_laid_out_before_their_owner_keep_their_places():
    script = DEAL + "draw 1 from deck to seat(1).fan\nmove top(cards where it.tags) to seat(1).fan"
    state = start(script, zones={"fan": ZONES["fan"] | {"shown": "spread"}})
    assert names(state, 2, "fan", 1) == [None, "joker"]


@pytest.mark.parametrize("zone", ["fan", "hand"])
def test_each_blind_pick_of_an_action_is_fair(zone):
    take = {"choose": {"a": f"seat(1).{zone}", "b": f"seat(3).{zone}"}, "do": "move [a, b] to pile"}
    deal = "".join(
        f"move cards where it.suit == {suit} to seat({n}).{zone}\n" for suit, n in [("red", 1), ("blue", 3)]
    )
    game, taken = tiny(flow=deal + "seat(2) act take" + WAIT, zones=ZONES, actions={"take": take}), Counter()
    for seed in range(80):
        state = game.start(seed)
        state.apply(state.legal_moves[0])
        taken.update(names(state, 2, "pile"))
    assert len(taken) == 8 and min(taken.values()) >= 8  # 20 of each expected


def test_a_random_bot_and_its_luck_do_not_place_a_card():
    """The engine lists `red 1` first, so a luck below a quarter would mean that the bot points at it."""
    game = tiny(
        flow="move cards where it.suit == red to deck\nshuffle deck\nseat(1) choose c in deck: move c to pile"
    )
    pointed_at = set()
    for state in map(game.start, range(120)):
        if (view := state.view(1)).luck < 2**30:
            state.apply(gamedef.RandomBot().choose(view))
            pointed_at |= set(names(state, 1, "pile"))
    assert len(pointed_at) == 4


def test_a_mark_is_hidden_with_its_card_and_comes_back_with_it():
    script = "card('red 1').marks = 5\n" + DEAL + "seat(2) choose go in 1..2: move deck to pile"
    state = start(script)
    assert [card.variables for card in state.view(2).zone("deck").cards] == [{}] * 8
    places = set()
    for seed in range(40):
        cards = state.view(2).sample(seed).view(None).zone("deck").cards
        assert [card.name for card in cards if card.variables["marks"]] == ["red 1"]
        places |= {at for at, card in enumerate(cards) if card.variables["marks"]}
    assert len(places) > 5
    state.apply("1")
    assert [card.name for card in state.view(2).zone("pile").cards if card.variables["marks"]] == ["red 1"]


def test_a_mark_put_on_an_unseen_card_does_not_name_it_in_a_sample():
    view = start(DEAL + "top(deck).marks = 5").view(2)
    assert not any(card.variables["marks"] for card in view.sample(0).view(None).zone("deck").cards)


@pytest.mark.parametrize(
    ("zone", "seeing"), [("seat(1).fan", [1]), ("deck", []), ("pile", [1, 2]), ("out_of_play", [1, 2])]
)
def test_a_roll_is_told_to_those_who_see_the_die(zone, seeing):
    state = start(f"move card('die') to {zone}\nroll card('die')", cards=[{"name": "die", "faces": [7, 7]}])
    assert [seat for seat in (1, 2) if heard(state, seat, "say") == ["Rolled: 7"]] == seeing
    assert all(not heard(state, seat, "say") for seat in {1, 2} - set(seeing))


def test_a_hidden_die_is_rolled_again_in_a_sample():
    state = start(
        "move card('die') to seat(1).fan\nroll seat(1).fan", cards=[{"name": "die", "faces": [2, 5, 9]}]
    )

    def imagined(seat):
        worlds = (state.view(seat).sample(seed).view(1) for seed in range(30))
        return {world.zone("fan").cards[0].variables["face"] for world in worlds}

    assert imagined(2) == {2, 5, 9} and imagined(1) == {state.view(1).zone("fan").cards[0].variables["face"]}


def test_words_on_a_packs_die_are_the_packs_mistake(tmp_path):
    (tmp_path / "g.yaml").write_text(
        "{gamedef: 1, game: g, players: 1, cards: [{name: Die, faces: 1..6}], flow: roll cards, "
        "score: \"card('Die').face + 1\"}"
    )
    (tmp_path / "p.yaml").write_text(
        "{gamedef: 1, pack: p, for: g.yaml, cards: [{name: Coin, faces: [up, down]}]}"
    )
    with pytest.raises(gamedef.GameError) as raised:
        gamedef.load(tmp_path / "g.yaml", packs=[tmp_path / "p.yaml"])
    (found,) = raised.value.diagnostics
    assert (
        found.code == "wrong-type" and found.span.file.path.endswith("p.yaml") and "faces: 1..2" in found.hint
    )


def test_a_secret_depth_is_known_only_to_its_chooser():
    script = (
        DEAL
        + "seat(1) secretly choose d in 0..3:\n  let depth = d + 1\n  move top(cards where it.tags) into deck at depth"
    )
    state = start(script, "2")
    assert names(state, 1, "deck")[::-1].index("joker") == 3 and "joker" not in names(state, 2, "deck")
    openly = start(script.replace("secretly ", ""), "2")
    assert names(openly, 2, "deck")[::-1].index("joker") == 3


def test_a_show_that_depends_on_hidden_cards_is_told_to_their_holder_and_its_audience():
    script = "move [card('red 1'), card('red 4'), card('blue 1')] to bag\ndraw 3 from bag to seat(1).hand\n"
    state = start(script + "show seat(1).hand where it.rank > 3 to seat(3)")
    assert heard(state, 3, "cards")[-1] == "Shown to seat 3 from seat 1's hand: red 4"
    assert heard(state, 1, "cards")[-1].startswith("Shown to seat 3")
    assert not [text for text in heard(state, 2, "cards") if "Shown" in text]
    whole = start(script + "show seat(1).hand to seat(3)")
    assert heard(whole, 2, "cards")[-1].startswith("Shown to seat 3 from seat 1's hand")


def test_a_secret_that_has_been_said_hides_nothing_more():
    script = DEAL + "seat(1) secretly choose p in [seat(1), seat(3)]:\n  say '{p}'\n  show top(deck) to p"
    assert heard(start(script, "seat 3"), 2, "cards")[-1] == "Shown to seat 3 from the deck: a card"


@pytest.mark.parametrize(
    ("options", "moves"),
    [
        ("0..3 ns in 1..3", ["done"]),
        ("0..3 ns in 1..3", ["1", "2", "3"]),
        ("c in seat(1).hand where c.rank > 9", []),
    ],
)
def test_a_secret_choice_is_one_line_however_much_was_chosen(options, moves):
    state = start(
        DEAL + f"draw 2 from deck to seat(1).hand\nseat(1) secretly choose {options}: let x = 1", *moves
    )
    assert heard(state, 2, "move") == ["a secret choice"] and len(heard(state, 1, "move")) == len(moves)


@pytest.mark.parametrize(
    "asking",
    [
        "(players where top(it.hand).suit == red) together choose v in 1..2: it.bid = v",
        "let wolf = first(players where top(it.hand).suit == red)\nwolf secretly choose v in 1..2: wolf.bid = v",
        "for p in players:\n  if top(p.hand).suit != red: continue\n  p secretly choose v in 1..2: p.bid = v",
    ],
)
def test_nobody_else_learns_whom_a_hidden_role_has_asked(asking):
    game, wolves = tiny(flow=WOLF + asking + WAIT), set()
    for state in map(game.start, range(8)):
        wolves.add(wolf := state.to_move)
        others = [state.view(seat) for seat in {1, 2, 3} - {wolf}]
        assert state.view(wolf).to_move == state.view(None).to_move == wolf
        for view in [*others, pickle.loads(pickle.dumps(others[0]))]:
            assert view.to_move is None
            with pytest.raises(gamedef.UsageError, match="may not know who is deciding"):
                view.sample(0)
        state.apply("1")
        assert all(not heard(state, view.seat, "move") for view in others)
    assert len(wolves) == 3


def test_everyone_knows_who_makes_a_secret_choice_that_is_sure_to_be_asked():
    assert start("seat(1) secretly choose v in 1..2: seat(1).bid = v").view(2).to_move == 1


def test_a_secret_variable_is_said_only_to_those_who_see_it():
    script = "seat(1).bid = 4\nsay 'it is {seat(1).bid}, or {twice(seat(1))}, of {total}'\n"
    script += "let bid = seat(1).bid\nsay 'it was {bid}'"
    state = start(script, define={"twice(player)": "2 * player.bid"})
    assert heard(state, 1, "say") == heard(state, None, "say") == ["It is 4, or 8, of 0", "It was 4"]
    assert heard(state, 2, "say") == ["It is a secret, or a secret, of 0", "It was 4"]


def test_a_label_and_a_reason_keep_a_secret_variable_too():
    actions = {
        "boast": {"label": "{me.bid} against {me.left.bid}"},
        "beat": {"require": {"rule": "false", "why": "They have {me.left.bid}."}},
    }
    state = start("seat(1).bid = 4\nseat(2).bid = 3\nseat(1) act boast, beat", actions=actions)
    assert [refusal.why for refusal in state.refusals()] == ["They have a secret."]
    state.apply("4 against a secret")
    assert heard(state, 2, "move") == ["a secret against 3"]


@pytest.mark.parametrize(("index", "is_seen"), [("seat(1).bags", False), ("bags[reds]", True)])
def test_a_sides_variable_is_hidden_while_changing_it_would_tell_a_secret_side(index, is_seen):
    sides = {"reds": "any(me.hand where it.suit == red)", "blues": "true"}
    state = start(WOLF + f"{index} += 1", sides=sides, variables={"bags": {"per": "side"}})
    assert ("reds bags" in state.view(2).variables[None]) == is_seen
    state.apply("1")
    assert state.view(2).variables[None]["reds bags"] + state.view(2).variables[None]["blues bags"] == 1


def test_the_log_does_not_tell_whether_the_hidden_card_that_moved_is_the_one_picked():
    feint = {"choose": {"card": "me.hand"}, "do": "move highest(me.hand, it.rank) to bag"}
    script = "move cards where it.suit == red to seat(1).hand\nseat(1) act feint"
    low, high = (start(script, f"feint red {rank}", actions={"feint": feint}) for rank in (1, 4))
    assert low.log(2) == high.log(2)


def test_keeping_a_secret_takes_none_of_a_scripts_steps():
    """The test takes over half of the steps allowed, and is worked out a second time to see who could know it."""
    define = {"slowly(player)": "let n = 0\nwhile n < 600000: n += 1\nreturn player.bid"}
    state = start(DEAL + "if slowly(seat(1)) == 0: show top(deck) to seat(1)", define=define)
    assert state.to_move == 2 and not heard(state, 2, "cards") and heard(state, 1, "cards")


def test_a_hidden_variable_of_a_side_is_not_said():
    sides = {"reds": "any(me.hand where it.suit == red)", "blues": "true"}
    script = WOLF + 'seat(1).bags += 1\nsay "Reds have {bags[reds]}."'
    state = start(script, sides=sides, variables={"bags": {"per": "side"}})
    assert heard(state, 2, "say") == ["Reds have a secret."] != heard(state, None, "say")


@pytest.mark.parametrize(("facing", "told"), [("face down", "a secret"), ("face up", "3")])
def test_a_menu_tells_its_chooser_nothing_of_a_card_that_they_do_not_know(facing, told):
    take = {"choose": {"card": "pile"}, "label": "take {card.rank}", "do": "move card to bag"}
    dig = {"require": [{"rule": "false", "why": "{top(pile).rank} is in the way"}], "do": "total = 1"}
    script = f"move cards where it.rank == 3 to deck\nshuffle deck\nmove top(deck) to pile {facing}\n"
    view = start(script + "seat(2) act take, dig", actions={"take": take, "dig": dig}).view(2)
    assert [move.label for move in view.moves] == [f"take {told}"]
    assert [refusal.why for refusal in view.refusals] == [f"{told} is in the way"]


IMPS = """
gamedef: 1
game: imps
players: 2
cards:
  - {name: Ogre, copies: 9}
  - {name: Imp, copies: 4, abilities: [{modify: cost_of, in: %s, if: "%s", to: value - 1}]}
  - {name: Toll, copies: 2, abilities: [{modify: cost_of, in: row, to: 2 * value}]}
zones: {deck: {seen_by: nobody}, hand: {per: player, seen_by: owner}, row: {}}
define: {cost_of(card): 5}
shows: {card: {cost: cost_of(card)}}
actions:
  cast: {choose: {card: me.hand}, require: {rule: "false", why: "{cost_of(card)}"}}
  wait: {}
setup: |
  move 1 "Toll" to row
  move cards - row to deck
  shuffle deck
  for p in players: draw 3 from deck to p.hand
flow: "take turns: act cast, wait"
score: 0
"""


@pytest.mark.parametrize("backend", ["interpreter", pytest.param("native", marks=pytest.mark.long)])
@pytest.mark.parametrize(
    ("zones", "condition", "cost"),
    [
        ("hand", "card.holder == me", lambda name, imps: 2 * (5 - imps)),
        ("[hand, row]", "card in me.hand and cost_of(card) > 0", lambda name, imps: 2 * (5 - imps)),
        ("[hand, deck]", "card == this", lambda name, imps: 8 if name == "Imp" else 10),
        ("hand", "card.holder != me", lambda name, imps: None),
        ("hand", "true", lambda name, imps: None),
        ("deck", "true", lambda name, imps: None),
    ],
)
def test_an_ability_in_a_hand_makes_a_secret_only_of_what_an_unseen_card_could_change(
    tmp_path, backend, zones, condition, cost
):
    (tmp_path / "imps.yaml").write_text(IMPS % (zones, condition))
    game, held = gamedef.load(tmp_path / "imps.yaml", backend=backend), set()
    for view in (game.start(seed).view(1) for seed in range(12)):
        hand = view.zone("hand").cards
        held.add(imps := [card.name for card in hand].count("Imp"))
        assert {(each.move.cards[0].name, each.why) for each in view.refusals} == {
            (card.name, str(cost(card.name, imps) or "a secret")) for card in hand
        }
        assert [card.shown.get("cost") for card in hand] == [cost(card.name, imps) for card in hand]
    assert held >= {0, 1, 2}


def test_an_unseen_copy_may_have_such_an_ability_though_every_original_is_in_sight(tmp_path):
    rules = (IMPS % ("hand", "true")).split("setup:")[0] + (
        'setup: |\n  move 1 "Ogre" to seat(1).hand\n  move cards - seat(1).hand to row\n'
        "flow: |\n  seat(2) secretly choose model in row: create copy of model in seat(2).hand\n"
        "  seat(1) act cast, wait\nscore: 0"
    )
    (tmp_path / "imps.yaml").write_text(rules)
    game = gamedef.load(tmp_path / "imps.yaml")
    for model in ("Imp", "Ogre"):
        state = game.start(1)
        state.apply(model)
        assert [refusal.why for refusal in state.refusals()] == ["a secret"]
