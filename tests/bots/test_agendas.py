"""Short readable plans: their names, words and play, and that the search finds the best where that is known."""

from concurrent.futures import CancelledError
from pathlib import Path
from statistics import median
from threading import Event

import pytest

from gamedef.bots.agendas.evolution import Evolution
from gamedef.bots.agendas.naming import name_of
from gamedef.bots.agendas.search import find_agenda
from gamedef.bots.agendas.wording import text_of
from gamedef.bots.plans import plan_named
from gamedef.bots.roster import bot_named
from gamedef.compiled.agenda_rounds import AgendaRounds
from gamedef.compiled.vocabulary import vocabulary_of
from gamedef.pipeline import load
from gamedef.playtest.running.matches import play_matches
from gamedef.source.diagnostics import UsageError

# Six cards are bought, unseen once bought. Only two Gold Bars score, and a third spoils them; Tin beats Mud.
SHOP = """
    card:
      worth: {min: 0, max: 5}
      metal: {type: truth}
    cards:
      - {name: Mud, worth: 0, copies: 12}
      - {name: Tin, worth: 1, metal: true, copies: 12}
      - {name: Gold Bar, worth: 5, metal: true, copies: 12}
    zones:
      supply: {ordered: false}
      deck: {per: player, seen_by: nobody}
    variables:
      bought: {per: player}
    actions:
      buy:
        choose: {card: supply}
        do: |
          move card to me.deck
          shuffle me.deck
      rest:
        do: say "Nothing."
    setup: move cards to supply
    flow: |
      take turns until sum(players.bought) == 6 * count(players):
        act buy, rest
        me.bought += 1
    score: |
      let bars = count(me.deck where it == card("Gold Bar"))
      return sum(me.deck.worth) - (5 * bars if bars > 2 else 0)
"""

# Each step gains 1 to 3, and past 20 all is lost. From 18 a step is a loss on average, and before that it is safe.
CLIMB = """
    variables:
      height: {}
      is_done: {type: truth}
    actions:
      climb:
        do: height += random(1..3)
      stop:
        do: is_done = true
    flow: |
      while height <= 20 and not is_done:
        seat(1) act climb, stop
    score: height if height <= 20 else 0
"""

# Ending the turn is always on offer, and a card scores only if the lamp was lit before it.
TURN = """
    cards:
      - {name: Coin, copies: 4}
    zones:
      hand: {per: player, ordered: false}
      played: {per: player, ordered: false}
    variables:
      is_lit: {type: truth}
      is_done: {type: truth}
      points: {}
    actions:
      end_turn:
        do: is_done = true
      play:
        choose: {card: me.hand}
        do: |
          move card to me.played
          if is_lit: points += 1
      light:
        require: not is_lit
        do: is_lit = true
    setup: move cards to seat(1).hand
    flow: |
      while not is_done:
        seat(1) act end_turn, play, light
    score: points
"""

BLIND = """
    card:
      prize: {min: 0, max: 1}
    cards:
      - {name: Pea, prize: 1}
      - {name: Shell, prize: 0}
    zones:
      row: {seen_by: nobody}
      own: {per: player, seen_by: nobody}
    setup: |
      move cards to row
      shuffle row
    flow: |
      seat(1) choose shell in row:
        move shell to seat(1).own
    score: sum(me.own.prize)
"""


def scores(game, bot, games=1):
    return [record.scores[0] for record in play_matches(game, [bot], seed=1, first=0, count=games)]


@pytest.mark.parametrize(
    ("rules", "score"),
    [
        ("buy=tin", 6),
        ("rest/buy=tin", 0),
        ("buy=gold_bar@held:..1/buy=tin", 14),
        ("buy=tin@held.gold_bar:2/buy+worth", 14),
        ("buy=gold_bar@supply.gold_bar:12../rest", 5),
        ("buy-worth@metal:true@bought:1..3/rest", 3),
        ("buy=tin@bought:4../buy=mud", 2),
        ("buy=tin@deck:..3/rest", 4),
    ],
)
def test_the_first_rule_that_allows_a_move_makes_it(tiny, rules, score):
    game = tiny(SHOP, players=1)
    assert scores(game, f"plan:{rules}") == [score]
    assert name_of(game.manifest, plan_named(game, f"PLAN:{rules.upper()}").agenda) == f"plan:{rules}"


def test_rules_go_by_arguments_rivals_and_marks(tiny):
    game = tiny("""
        cards: [{name: Red}, {name: Blue}]
        variables:
          pips: {per: card}
          points: {per: player}
        actions:
          give:
            choose: {die: cards, whom: players, amount: 1..3}
            do: whom.points += amount * die.pips
        setup: |
          card("Red").pips = 1
          card("Blue").pips = 10
          seat(2).points = 100
        flow: seat(1) act give
        score: me.points
    """)
    assert scores(game, "plan:give+amount@whom:me@pips:2..") == [30]
    assert scores(game, "plan:give@rival.points:..99/give-pips@whom:me@amount:2") == [2]


def test_a_plan_is_put_in_plain_words(tiny):
    game = tiny(SHOP)
    agenda = plan_named(game, "plan:buy=gold_bar@held:..1@supply.tin:3../buy+worth@bought:2..4/rest").agenda
    assert text_of(game.manifest, agenda) == (
        "buy Gold Bar if holding at most 1 and supply has at least 3 Tin",
        "buy the card with the highest worth if my bought is 2 to 4",
        "rest",
    )
    agenda = plan_named(game, "plan:buy=gold_bar@held:..0/buy=tin/buy=mud").agenda
    assert text_of(game.manifest, agenda) == ("buy Gold Bar if holding none", "buy Tin, else Mud")
    agenda = plan_named(game, "plan:rest@supply:..1/rest@supply:2..").agenda
    assert text_of(game.manifest, agenda) == (
        "rest if supply has at most 1 card",
        "rest if supply has at least 2 cards",
    )
    game = tiny("variables: {round: {}}\nflow: |\n  seat(1) choose bid in 0..5: end game\nscore: 0")
    agenda = plan_named(game, "plan:bid@bid:3@round:2../bid-bid").agenda
    assert text_of(game.manifest, agenda) == (
        "choose bid 3 if round is at least 2",
        "choose bid as low as allowed",
    )


def test_a_plan_counts_what_has_a_plural_name(tiny):
    game = tiny("""
        zones: {discards: {per: player}}
        variables: {turns: {}, coins: {per: player}, lives: {per: player}, bonus: {}}
        flow: |
          seat(1) choose bid in 0..5: end game
        score: turns + me.coins + me.lives + bonus
    """)
    rules = "turns:..1", "coins:..3", "coins:1", "lives:1..", "bonus:1", "discards:1"
    agenda = plan_named(game, "plan:" + "/".join(f"bid@{each}" for each in rules)).agenda
    assert [line.partition(" if ")[2] for line in text_of(game.manifest, agenda)] == [
        "the number of turns is at most 1",
        "I have at most 3 coins",
        "I have 1 coin",
        "I have at least 1 of the lives",
        "bonus is 1",
        "my discards have 1 card",
    ]


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        ("by=tin", "no move `by`"),
        ("buy=lead", "no name `lead`"),
        ("rest+worth", "no measure `worth`"),
        ("buy@bought:lots", "`lots` is no number"),
        ("buy@bought:99999999999", "is no number"),
        ("buy+name", "no highest or lowest"),
        ("buy//rest", "is no rule"),
        ("buy" + "@bought:1" * 4, "too many conditions"),
        ("/".join(["rest"] * 25), "has 25 rules"),
    ],
)
def test_a_bad_name_is_explained(tiny, rules, complaint):
    with pytest.raises(UsageError, match=complaint):
        plan_named(tiny(SHOP), f"plan:{rules}")


@pytest.mark.parametrize("rules", ["shell=pea", "shell+prize", "shell-held"])
def test_a_plan_does_not_see_a_hidden_card(tiny, rules):
    # One in two of 100, within three standard deviations.
    assert 35 <= sum(scores(tiny(BLIND), f"plan:{rules}", 100)) <= 65


def test_neither_a_plan_nor_the_search_counts_what_was_dealt_unseen(tiny):
    game = tiny(
        """
        cards: [{name: Pea, copies: 2}, {name: Shell, copies: 2}]
        zones:
          row: {seen_by: nobody}
          own: {per: player, seen_by: nobody}
        variables:
          is_right: {type: truth}
        setup: |
          move cards to row
          shuffle row
          draw 1 from row to seat(1).own
        flow: |
          seat(1) choose guess in 0..1:
            is_right = guess == count(seat(1).own where it == card("Pea"))
        score: 1 if is_right else 0
        """,
        players=1,
    )
    assert 35 <= sum(scores(game, "plan:guess+guess@held.pea:1/guess-guess", 100)) <= 65
    peeker = plan_named(game, "plan:guess+guess@held.pea:1/guess-guess").agenda
    assert (
        35
        <= sum(each.score for each in AgendaRounds(game.engine, [], 1, Event()).play(peeker, range(100)))
        <= 65
    )


def test_a_plan_cannot_name_a_secret_variable(tiny):
    game = tiny(
        SHOP.replace("bought: {per: player}", "bought: {per: player, seen_by: owner, min: 0, max: 6}")
    )
    assert plan_named(game, "plan:rest@bought:1").agenda
    with pytest.raises(UsageError, match="no measure"):
        plan_named(game, "plan:rest@rival.bought:1")


def test_a_plan_is_a_bot_like_any_other(tiny):
    game = tiny(SHOP)
    ranked = bot_named(game, "plan:buy=tin").rank(game.start(1).view(1))
    assert (
        [(move.label, worth) for move, worth in ranked if worth]
        == [("buy Tin", 1)]
        == [(ranked[0][0].label, 1)]
    )


def test_both_back_ends_follow_a_plan_alike(tiny):
    seats = ["plan:buy=gold_bar@held:..1/buy@metal:true@bought:..3", "plan:buy-held"]
    slow, fast = (
        play_matches(tiny(SHOP, backend=backend), seats, seed=3, first=0, count=10, rotate=True)
        for backend in ("interpreter", "native")
    )
    assert slow == fast
    assert len({record.scores for record in slow}) > 2


def test_the_search_finds_how_many_to_buy(tiny):
    game = tiny(SHOP)
    find = find_agenda(game, effort=0.03)
    assert scores(game, find.name, 3) == [14] * 3
    assert find.win_share > 0.98


def test_the_search_finds_when_to_stop(tiny):
    game = tiny(CLIMB, players=1, backend="native")
    assert set(scores(game, find_agenda(game, effort=0.03).name, 200)) == {18, 19, 20}


def test_the_search_finds_the_order_of_a_turn(tiny):
    assert find_agenda(tiny(TURN, players=1), effort=0.001).text == ("light", "play any card")


def test_the_search_beats_the_opponent_that_it_is_given(tiny):
    game = tiny(
        """
        variables:
          sign: {per: player, seen_by: owner, min: 0, max: 2}
        flow: |
          for p in players:
            p secretly choose shown in 0..2:
              p.sign = shown
        score: 1 if me.sign == (me.left.sign + 1) % 3 else 0
        """,
        backend="native",
    )
    for sign in range(3):
        find = find_agenda(game, [plan_named(game, f"plan:shown@shown:{sign}")], effort=0.1)
        assert find.win_share == 1


def test_rules_and_conditions_that_change_no_game_are_dropped(tiny):
    """Tin never runs out, so Mud is never bought; and whether it is late or not, Tin is bought next."""
    game, stop = tiny(SHOP), Event()
    rounds = AgendaRounds(game.engine, game.picks(()), 1, stop)
    evolution = Evolution(vocabulary_of(game.manifest), rounds, 1, 1e9, lambda part: None)
    plan = "plan:buy=gold_bar@held:..1@supply:1../buy=tin@bought:..3/buy=tin/buy=mud/rest@bought:..0/buy/rest"
    trimmed = evolution.trimmed(plan_named(game, plan).agenda, 1, rounds)
    assert name_of(game.manifest, trimmed) == "plan:buy=gold_bar@held:..1/buy=tin/rest"


def test_a_search_repeats_from_its_seed_and_can_be_stopped(tiny):
    game, stop, told = tiny(TURN, players=1), Event(), []
    assert find_agenda(game, seed=2, effort=0.001, progress=told.append) == find_agenda(
        game, seed=2, effort=0.001
    )
    assert told == sorted(told)
    with pytest.raises(CancelledError):
        find_agenda(game, stop=stop, progress=lambda part: stop.set())


@pytest.mark.long
@pytest.mark.parametrize(("file", "rival", "least"), [("kingdom", "money", 0.7), ("pig", "hold_at_20", 0.47)])
def test_the_search_stands_up_to_strategies_that_it_never_met(first_share, file, rival, least):
    game = load(Path(__file__).parents[2] / "benchmarks" / "games" / f"{file}.yaml")
    finds = [find_agenda(game, seed=seed) for seed in (1, 2, 3)]
    assert median(first_share(game, [find.name, rival], 2000, rotate=True) for find in finds) >= least
