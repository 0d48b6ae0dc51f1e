"""The bot `learned`, on short trainings."""

import random
from collections import Counter
from concurrent.futures import CancelledError
from pathlib import Path
from textwrap import dedent
from threading import Event

import pytest

from gamedef import Session
from gamedef.bots import plans
from gamedef.bots.roster import bot_named, learn_to_play
from gamedef.compiled import learning
from gamedef.compiled.learning import LEARNERS, Training, networks, new_training
from gamedef.definitions.model import all_kinds
from gamedef.kernel.learning.network import Network
from gamedef.pipeline import load
from gamedef.playtest.running.matches import play_matches
from gamedef.playtest.running.simulation import simulate
from gamedef.source.diagnostics import UsageError

BRIEF = "learned:0.02"
SHOWDOWN = """
    card:
      suit: {one_of: [sun, moon]}
      rank: {min: 1, max: 6}
    cards:
      - {name: "{suit} {rank}", for_each: {suit: [sun, moon], rank: 1..6}}
    zones:
      deck: {seen_by: nobody}
      hand: {per: player, seen_by: owner, ordered: false}
      shown: {per: player}
    setup: |
      move cards to deck
      shuffle deck
      for p in players:
        draw 4 from deck to p.hand
    flow: |
      repeat 2 times:
        for p in players:
          p choose card in p.hand:
            move card to p.shown
    score: sum(me.shown.rank)
"""


@pytest.mark.long
def test_it_learns_to_show_its_best_cards(tiny):
    game = tiny(SHOWDOWN, backend="auto")
    bot, best = bot_named(game, BRIEF), 0
    for seed in range(40):
        view = game.start(seed).view(1)
        ranks = sorted(card.fields["rank"] for card in view.zone("hand", 1).cards)
        best += int(bot.choose(view).label.split()[1]) >= ranks[-2]
        assert sum(odds for _, odds in bot.rank(view)) == pytest.approx(1)
    assert best >= 36


@pytest.mark.long
def test_both_back_ends_train_and_play_alike(tiny):
    """They run one source, so this finds only a wrong translation. `test_gradients.py` finds a wrong step."""
    slow, fast = tiny(SHOWDOWN), tiny(SHOWDOWN, backend="native")
    assert play_matches(slow, [BRIEF], seed=1, first=0, count=5) == play_matches(
        fast, [BRIEF], seed=1, first=0, count=5
    )
    start, trained = bytes(networks(fast.engine, (Training(0.02),), Event())), []
    for machine in (slow.engine.machine(LEARNERS), fast.engine.machine(LEARNERS)):
        network = machine.array(Network, machine.from_bytes(start))[0]
        before, run = list(network.weights), new_training(machine, Training(), network)
        run.trainer.usual_decisions = 250
        machine.call("train", machine.state(), run, 10**9)
        trained.append(network.cells[:])
        assert list(network.weights) != before
    assert trained[0] == trained[1]


@pytest.mark.long
def test_weights_depend_on_neither_threads_nor_pauses_but_on_the_training(tiny, monkeypatch):
    monkeypatch.setenv("GAMEDEF_CACHE", "off")
    game, found = tiny(SHOWDOWN, backend="native"), []
    for jobs, effort in ((1, 10**9), (2, 54_321)):
        learning._learned.clear()
        monkeypatch.setattr(learning, "EFFORT", effort)
        learn_to_play(game, ["learned:0.01", "learned:0.01#2"], jobs)
        found.append([bytes(networks(game.engine, (Training(0.01, n),), Event())) for n in (1, 2)])
    assert found[0] == found[1]
    assert found[0][0] != found[0][1]


def test_a_training_is_kept_in_the_cache(tiny, monkeypatch):
    learn_to_play(tiny(SHOWDOWN, backend="auto"), [BRIEF])
    monkeypatch.setattr(learning, "_trained", lambda *_: pytest.fail("trained again"))
    learn_to_play(tiny(SHOWDOWN, backend="auto"), [BRIEF])


def test_a_person_waits_for_one_training_whatever_the_seed(tiny, monkeypatch):
    game, begun, begin = tiny(SHOWDOWN, backend="auto"), [], learning._begun
    monkeypatch.setattr(
        learning, "_begun", lambda machine, which: begun.append(which) or begin(machine, which)
    )
    for seed in (1, 2):
        assert Session(game, ["learned:0.013", "human"], seed=seed).step()
    assert begun == [Training(0.013, 1)]


def test_ctrl_c_stops_a_training_that_has_shown_progress(tiny):
    def interrupt(done):
        if done:
            raise KeyboardInterrupt

    game = tiny(SHOWDOWN, backend="auto")
    with pytest.raises(KeyboardInterrupt):
        learn_to_play(game, ["learned:1000"], progress=interrupt)
    (stop := Event()).set()
    with pytest.raises(CancelledError):
        networks(game.engine, (Training(1000),), stop)


TIGHTROPE = """
    variables:
      steps: {}
      fallen: {type: truth}
    flow: |
      while steps < 20 and not fallen:
        seat(1) choose foot in 1..3:
          if foot == 2: steps += 1
          else: fallen = true
    score: 0 if fallen else steps
"""


def test_it_learns_together_though_a_mistake_wipes_out_the_score(tiny):
    """By luck, one game in three thousand million scores anything."""
    records = play_matches(tiny(TIGHTROPE, backend="auto"), [BRIEF], seed=1, first=0, count=100)
    assert sum(record.scores[0] == 20 for record in records) > 80


@pytest.mark.long
def test_a_whole_training_plays_cards_that_it_knows_only_from_hints():
    """The game's own strategy wins about half of its games."""
    records = play_matches(load("lanterns"), ["learned#1"], seed=1, first=0, count=200)
    assert sum(bool(record.winners) for record in records) / 200 > 0.6


LOCKS = """
    card:
      key: {min: 1, max: 120}
    cards:
      - {name: "Key {key}", for_each: {key: 1..120}}
    zones:
      deck: {seen_by: nobody}
      hand: {per: player, seen_by: owner, ordered: false}
      clutter: {per: player}
      tried: {per: player}
    variables:
      lock: {min: 1, max: 1000, default: 1}
      opened: {per: player}
    RULE
    setup: |
      move cards to deck
      shuffle deck
      lock = random(1..1000)
      for p in players:
        draw 2 from deck to p.hand
        draw 15 from deck to p.clutter
    flow: |
      for p in players:
        p choose card in p.hand:
          move card to p.tried
          if OPENS: p.opened = 1
    score: me.opened
"""


@pytest.mark.parametrize(
    "rule, opens",
    [
        ("", "(card.key * 37 + lock) % 101 < 50"),
        pytest.param(
            "define: {fits(card): (card.key * 37 + lock) % 101 < 50}", "fits(card)", marks=pytest.mark.long
        ),
    ],
    ids=["by trying the move", "by a term, where the move is secret"],
)
def test_it_finds_a_good_move_among_too_many_cases_to_remember(tiny, rule, opens):
    """One of two keys opens the lock three times in four, and a key picked blind one time in two."""
    rules = LOCKS.replace("RULE", rule).replace("OPENS", opens)
    game = tiny(rules.replace("p choose", "p secretly choose") if rule else rules, backend="auto")
    records = play_matches(game, [BRIEF], seed=1, first=0, count=600)
    assert sum(record.scores[0] for record in records) / 600 == pytest.approx(3 / 4, abs=0.06)


@pytest.mark.long
def test_it_knows_what_a_hand_is_worth_without_the_card_that_it_picks_in_secret(tiny):
    """The card that is kept fits the lock three times in four at best, and one time in two if it is picked blind."""
    rules = LOCKS.replace("RULE", "define: {fits(cards): (sum(cards.key) * 37 + lock) % 101 < 50}")
    game = tiny(
        rules.replace("OPENS", "fits(p.hand)").replace("p choose", "p secretly choose"), backend="auto"
    )
    records = play_matches(game, [BRIEF], seed=1, first=0, count=600)
    assert sum(record.scores[0] for record in records) / 600 == pytest.approx(3 / 4, abs=0.06)


def test_a_value_that_is_asked_for_is_matched_to_the_field_that_it_comes_from():
    """`ask_trait` offers `cards.traits`, and names are of the same type."""
    game = load("who-am-i", backend="interpreter")
    tables, choices = game.engine.code.constants, [choice.name for choice in game.manifest.choices]
    field = tables["ARGUMENT_FIELD"][choices.index("ask_trait")]
    traits = {trait for card in all_kinds(game.definition) for trait in card.fields["traits"]}
    assert tables["TRAIT_FIELD"].count(field) == len(traits)


@pytest.mark.long
def test_every_training_gives_the_seats_of_a_symmetric_game_equal_shares():
    game = load(Path(__file__).parents[1] / "verdicts" / "sealed-bids.yaml")
    for number in (1, 2, 3):
        shares = [
            seat.win_share for seat in simulate(game, 8000, seats=f"learned:0.2#{number}", seed=1).seats
        ]
        assert shares == pytest.approx([1 / 3] * 3, abs=0.016)  # three standard deviations


STINGS = """
gamedef: 1
pack: stings
for: villains
variables: {stung: {per: player}}
abilities: [{modify: score, to: value - me.stung}]
villains:
  - {name: Wasp, hero: Bee, cards: [{name: Sting, copies: 2, effect: me.stung += 15}]}
  - {name: Drone, hero: Ant, cards: [{name: Hum, copies: 2, effect: me.stung += 0}]}
"""


@pytest.mark.long
def test_it_leaves_alone_a_power_that_can_only_hurt(tmp_path):
    """It can be hidden in place of being cast. A power that does nothing is still of use, as a way to pass."""
    (pack := tmp_path / "stings.yaml").write_text(STINGS)
    game, made = load("villains", packs=[pack]), Counter()
    bot = bot_named(game, "learned:0.5#1")
    for seed in range(40):
        state = game.start(seed, pick=["Wasp", "Drone"])
        while not state.is_over:
            state.apply(move := bot.choose(state.view(state.to_move)))
            made[move.label] += 1
    assert made["cast Sting"] == 0 and made["hide Sting"] > 50
    assert made["cast Hum"] > 10


@pytest.mark.long
def test_a_whole_training_builds_a_deck_that_beats_plain_money(first_share):
    game = load(Path(__file__).parents[2] / "benchmarks" / "games" / "kingdom.yaml")
    assert first_share(game, ["learned#1", "money"], 400, rotate=True) > 0.8


@pytest.mark.long
def test_a_whole_training_of_a_game_with_wide_choices_beats_its_strategy(clans):
    seats = ["learned#1", *["good_memory"] * 3]
    records = play_matches(clans, seats, seed=1, first=0, count=200, rotate=True)
    assert sum((r.index % 4 + 1 in r.winners) / len(r.winners) for r in records) / 200 > 0.4


@pytest.mark.parametrize(
    "name",
    [
        "villains",
        "clans",
        *(
            pytest.param(name, marks=pytest.mark.long)
            for name in ("golf", "lanterns", "hearts", "whist", "cribbage")
        ),
    ],
)
def test_equal_views_give_equal_odds_and_moves(request, name):
    game = request.getfixturevalue(name) if name in ("villains", "clans") else load(name)
    bot, dice = bot_named(game, "learned:0.01"), game.engine.code.number("DICE")
    state, moves = game.start(5), random.Random(1)
    for decision in range(50):
        if state.is_over:
            break
        view = state.view(seat := state.to_move)
        if decision % 5 == 0:
            other = view.sample(decision)
            other.world.cells[dice + seat] = state.world.cells[dice + seat]
            assert other.view(None) != state.view(None)
            assert bot.rank(other.view(seat)) == bot.rank(view)
        state.apply(moves.choice(view.moves))


def test_without_native_code_it_is_refused_by_name_and_search_stands_in_elsewhere(
    tiny, monkeypatch, tmp_path
):
    game, path = tiny(dedent(SHOWDOWN) + "\nsmart: learned"), tmp_path / "game.json"
    Session(game, ["human", "learned:2"], seed=1).save(path)
    monkeypatch.setattr(plans, "why_no_native_code", lambda: "llvmlite is not installed")
    with pytest.raises(UsageError, match="llvmlite is not installed"):
        bot_named(game, "learned")
    assert "learned" not in plans.bot_names(game)
    assert plans.plan_named(game, "smart") == plans.plan_named(game, "search")
    resumed = Session.resume(path)
    assert resumed.seats == ("human", "search") and "stands in for `learned:2`" in resumed.notices[0]


@pytest.mark.parametrize("name", ["learned:0", "learned:", "learned:lots", "learned:1001", "learned:-1"])
def test_a_bad_length_is_refused(tiny, name):
    with pytest.raises(UsageError, match="how long to train"):
        bot_named(tiny(SHOWDOWN), name)
