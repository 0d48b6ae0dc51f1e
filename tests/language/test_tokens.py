"""Tokens, copies, `resets: zone`, `choose one` and bounds, on both back ends."""

from functools import cache
from pathlib import Path

import pytest
import yaml

import gamedef
from gamedef.bots.roster import bot_named
from gamedef.checking.scenarios import run_file
from gamedef.table.session import Session
from programs_on_tiny import check_program, read_programs, scripts_of
from tiny import one_of_many, tiny

RULES = yaml.safe_load("""
max_copies: 4
cards:
  - {name: Squirrel, supply: 3}
  - name: captain
    effect: this.marks += n
    abilities: [{modify: might, in: row, if: player == me, to: value + 1}]
  - {name: coupon, abilities: [{modify: price, in: row, to: value - 2}]}
groups: {clans: {each: clan}}
clans: [{name: Wolves, cards: [{name: cub}]}]
zones:
  grave: {holds_tokens: false}
variables:
  wounds: {per: card, default: 1, resets: zone}
define:
  might(player): 0
  price(card) at least 0 and at most me.coins + 1: card.rank
  plain at least -2: -5
""")
PROGRAMS = read_programs("tokens.txt")


@cache
def game(backend):
    return one_of_many(scripts_of(PROGRAMS), backend, **RULES)


@pytest.mark.xdist_group("tokens")
@pytest.mark.parametrize("name", PROGRAMS)
@pytest.mark.parametrize("backend", ["interpreter", "native"])
def test_program(name, backend):
    check_program(game(backend), PROGRAMS, name)


def test_tokens_have_no_owner_in_a_game_that_never_puts_them_away():
    flow = 'create "Squirrel" in seat(1).row as token\nmove token to token.owner.hand'
    with pytest.raises(gamedef.PlayError) as caught:
        tiny(cards=[{"name": "Squirrel", "supply": 1}], flow=flow).start(1)
    assert "`holds_tokens: false`" in caught.value.diagnostics[0].hint


def after_a_copy_of_the_top_card(model):
    """Seat 1 holds a copy of a card that nobody saw, and is about to play it."""
    flow = f"""
move cards to deck
shuffle deck
create copy of {model} in seat(1).hand
seat(2) choose n in 1..2: total = n
move seat(1).hand to pile
move pile to deck
seat(2) choose n in 1..2: total = n
"""
    return tiny(flow=flow).start(3)


def test_only_those_who_see_a_copy_know_what_it_is():
    state = after_a_copy_of_the_top_card("top(deck)")
    truth = state.view(None).zone("deck").cards[-1].name
    assert [card.name for card in state.view(1).zone("hand", 1).cards] == [truth]
    (hidden,) = state.view(2).zone("hand", 1).cards
    assert hidden.name is None and len(hidden.could_be) == 9
    imagined = {state.view(2).sample(n).view(None).zone("hand", 1).cards[0].name for n in range(60)}
    assert len(imagined) == 9
    state.apply("1")
    assert state.view(2).zone("deck").cards[-1].name == truth
    assert {state.view(2).sample(n).view(None).zone("deck").cards[-1].name for n in range(9)} == {truth}


def test_a_copy_of_a_card_that_the_script_names_is_known_to_all():
    state = after_a_copy_of_the_top_card('"red 2"')
    assert [card.name for card in state.view(2).zone("hand", 1).cards] == ["red 2"]


def test_a_token_that_a_paused_script_has_put_away_is_itself_in_every_sample():
    flow = """
create 2 "Squirrel" in seat(3).row
let dying = top(seat(3).row)
move dying to grave
seat(1) choose n in 1..2: dying.owner.coins = n if dying == card("Squirrel") else 0
"""
    view = tiny(**RULES, flow=flow).start(1).view(1)
    for seed in range(20):
        world = view.sample(seed)
        world.apply("1")
        assert world.scores() == (2, 2, 1)


COPYCATS = yaml.safe_load("""
players: 2
actions:
  play:
    choose: {card: me.hand}
    do: |
      me.coins += card.rank if card.rank else 1
      move card to pile
      if card.suit == red: create copy of random(me.left.hand + deck) in me.hand
      else: draw 1 from deck to me.hand
setup: |
  move cards to deck
  shuffle deck
  for p in players: draw 3 from deck to p.hand
flow: |
  take turns until count(pile) >= 7:
    act play
""")


@pytest.mark.parametrize("name", ["search:30", pytest.param("learned:0.01", marks=pytest.mark.long)])
def test_a_bot_goes_by_no_copy_that_it_has_not_seen(name):
    game = tiny("native" if "learned" in name else "interpreter", **COPYCATS)
    bot, dice, veiled = bot_named(game, name), game.engine.code.number("DICE"), 0
    for deal in range(3):
        state = game.start(deal)
        while not state.is_over:
            view = state.view(seat := state.to_move)
            other = view.sample(deal)
            other.world.cells[dice + seat] = state.world.cells[dice + seat]
            assert other.view(seat) == view and bot.rank(other.view(seat)) == bot.rank(view)
            veiled += other.world.cards != state.world.cards
            state.apply(bot.choose(view))
    assert veiled > 3


def test_copies_are_saved_and_undone(tmp_path):
    session = Session(tiny(**COPYCATS), ["human", "human"], seed=2)
    seen = []
    for _ in range(5):
        seen.append(session.state.view(None).zones)
        session.submit(session.pending, session.state.legal_moves[0])
    assert len(session.state.world.cards) > 11
    session.save(tmp_path / "game.json")
    resumed = Session.resume(tmp_path / "game.json")
    assert resumed.state.view(None).zones == session.state.view(None).zones
    assert resumed.state.log() == session.state.log()
    resumed.undo(1)
    assert resumed.state.view(None).zones == seen[4]


def test_new_words_take_no_name_that_a_file_could_have():
    names = ["copy", "copies", "of", "one", "least", "most", "a"]
    flow = "\n".join(f"{name} = 1\nif {name}: {name} += {name}" for name in names)
    flow += '\ncreate copy "chip" in pile\nseat(1) choose one in [1]: total = one + count(pile)'
    game = tiny(variables={name: {} for name in names}, cards=[{"name": "chip", "supply": 5}], flow=flow)
    state = game.start(1)
    state.apply("1")
    assert state.view(1).variables[None]["total"] == 3


@pytest.mark.parametrize(
    ("changes", "code", "at"),
    [
        ({"variables": {"n": {"resets": "zone"}}}, "bad-value", "zone"),
        ({"variables": {"n": {"resets": ["turn", "round"]}}}, "bad-value", "round"),
        ({"define": {"best at least 0": "top(pile)"}}, "wrong-type", "at least 0"),
        ({"define": {"n at least 3 and at most 2": "1"}}, "bad-value", "at most 2"),
        ({"flow": 'create copy of "jokr" in pile'}, "unknown-name", '"jokr"'),
        ({"flow": "create copy of players in pile"}, "wrong-type", "players"),
        ({"flow": 'move 2 "jokr" to pile'}, "unknown-name", '"jokr"'),
    ],
)
def test_misuse_is_a_located_error(changes, code, at):
    with pytest.raises(gamedef.GameError) as caught:
        tiny(**changes)
    assert {(found.code, found.span.source.strip("'")) for found in caught.value.diagnostics} == {(code, at)}


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("cards").glob("*.yaml")), ids=lambda p: p.stem
)
def test_what_players_expect_of_cards_that_meet(path):
    outcomes = run_file(path)
    assert outcomes and [found for each in outcomes for found in each.failures] == []
