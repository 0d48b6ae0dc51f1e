"""Planted answers. Of two dice, one that is ahead by 0, 1, 2, 3 or 4 wins these 72nds, a tie counting half."""

import json
import shlex
from dataclasses import replace

import pytest

from gamedef.batches import runner
from gamedef.compiled.batches import Matches, Usual
from gamedef.playtest.report import plan_study, playtest
from gamedef.playtest.running.deviations import costly

AHEAD = [36 / 72, 47 / 72, 56 / 72, 63 / 72, 68 / 72]


def holds(estimate, truth, reach=0.2):
    return estimate.low <= truth <= estimate.high and estimate.reach < reach


def card(report, name):
    return next(each for each in report.settings[0].cards if each.name == name)


def told(report, kind):
    return [each for each in report.findings if each.kind == kind]


@pytest.fixture
def elm(report_on, pack):
    """Elm against Ash. Greedy players use the card whose `worth` is highest."""

    def run(hero, games=900, rest=""):
        text = f"heroes: [{{name: Elm, {hero}}}]\n{rest}"
        return report_on(games, packs=[pack(text)], seats=["smart"], pick=["Elm", "Ash"])

    return run


@pytest.fixture
def game(tmp_path, report_on):
    def run(text, games, **more):
        (path := tmp_path / "planted.yaml").write_text(f"gamedef: 1\ngame: planted\nplayers: 2\n{text}")
        return report_on(games, game=path, **more)

    return run


def test_a_card_is_worth_what_was_planted_and_is_named_as_the_cause(elm):
    report = elm(
        "cards: [{name: Strike, worth: 1, effect: me.points += boost}]",
        rest="options: {boost: {default: 3, min: 0, max: 5}}",
    )
    assert holds(card(report, "Strike").worth, AHEAD[4] - AHEAD[1], reach=0.1)
    assert card(report, "Rest").worth is None, "it has no rules to leave out"
    assert "Strike is worth " in told(report, "group")[0].text
    assert report.next_steps[0].command.endswith("extra.yaml --vary boost=0..5")


@pytest.mark.long
def test_the_command_that_is_advised_mends_the_pack(report_on, pack, cli):
    (step, *_) = report_on(300, packs=[pack("heroes: [{name: Elm, bonus: 2}]")]).next_steps
    result = cli(
        *shlex.split(step.command)[1:], "--seats", "random", "--seed", 1, "--jobs", 1, "--format", "json"
    )
    assert list(json.loads(result.stdout)["best"].values()) == [0]


def test_a_harmful_card_is_named_as_the_cause(elm):
    report = elm("cards: [{name: Trip, worth: 1, effect: me.points -= 4}]", 300)
    assert holds(card(report, "Trip").worth, 1 - AHEAD[3] - AHEAD[1], reach=0.25)
    assert any("Trip costs it " in each.text for each in told(report, "group"))


def test_a_groups_own_ability_is_told_from_its_card(elm):
    report = elm(
        "abilities: [{modify: score, if: actor == me, to: value + 3}], "
        'cards: [{name: Shout, worth: 1, effect: say "Boo"}]',
        1200,
    )
    (hero,) = [each for each in report.settings[0].groups if each.name == "Elm"]
    assert holds(hero.worth, AHEAD[4] - AHEAD[1])
    assert card(report, "Shout").worth.value == 0 and card(report, "Shout").fired.rate == 1
    assert [each.subjects for each in told(report, "idle-rules")] == [("Elm/Shout",)]


def test_a_muted_replacement_lets_the_event_happen(elm):
    """Jam's rules keep Elm from the two points that using it would bring."""
    jam = '{name: Jam, worth: 2, abilities: [{instead_of: use, in: hand, if: actor == me, do: say "No"}]}'
    assert holds(card(elm(f"cards: [{jam}]", 450), "Jam").worth, AHEAD[0] - AHEAD[2])


def test_replays_change_no_other_figure_and_are_a_quarter_of_the_games(roll_off, pack, monkeypatch):
    strike = pack("heroes: [{name: Elm, cards: [{name: Strike, effect: me.points += random(1..6)}]}]")
    study = plan_study(roll_off, packs=[strike], seats=["random"], backend="interpreter")
    replays, replay = [], Matches.replays
    monkeypatch.setattr(Matches, "replays", lambda *args: [replays.append(x) or x for x in replay(*args)])
    (plain,), (full,) = (playtest(study, 300, seed=1, worth=worth).settings for worth in (False, True))
    assert 75 <= len(replays) <= 125
    assert (
        replace(full, cards=tuple(replace(c, worth=None) if c.has_rules else c for c in full.cards)) == plain
    )


@pytest.mark.long
def test_worth_is_the_same_on_both_back_ends_and_any_jobs(roll_off, pack, monkeypatch):
    strike = pack("heroes: [{name: Elm, cards: [{name: Strike, effect: me.points += random(1..6)}]}]")
    slow, fast = (
        plan_study(roll_off, packs=[strike], seats=["search:5"], backend=each)
        for each in ("interpreter", "native")
    )
    whole = playtest(slow, 200, seed=3)
    monkeypatch.setattr(runner, "MAX_BATCH", 7)
    assert card(whole, "Strike").worth.value > 0
    assert playtest(fast, 200, seed=3, jobs=3).settings == whole.settings


SHARED = """
card: {effect: {type: script, optional: true}, prize: {type: script, gives: number, optional: true}, gold: {default: 0}}
zones: {deck: {seen_by: nobody}, hand: {per: player}}
variables: {points: {per: player}, over: {type: truth}}
actions: {use: {choose: {card: me.hand where it.effect}, do: run card.effect}, wait: {}}
setup: |
  move cards to deck
  shuffle deck
  for p in players:
    p.points = random(1..6)
    draw 1 from deck to p.hand
score: me.points + sum(me.hand.gold) + sum(c.prize() for c in me.hand)
"""
ONCE = "flow: |\n  for p in players:\n    p act use, wait\n"
KEEN = "strategies: {keen: {score: {use: 1, wait: 0}}}\nsmart: keen\n"


def test_a_shared_card_is_worth_what_it_does_for_the_player_who_has_it(game):
    cards = "cards: [{name: Boost, effect: me.points += 2}, {name: Blank, copies: 2}]\n"
    report = game(SHARED + ONCE + KEEN + cards, 900, seats=["smart"])
    assert holds(card(report, "Boost").worth, AHEAD[2] - AHEAD[0], reach=0.15)


def test_a_card_that_only_scores_is_not_dead(game):
    cards = "cards: [{name: Crown, prize: 2}, {name: Coin, gold: 1}, {name: Stone, prize: 0}]\n"
    report = game(SHARED.replace(" where it.effect", " where it.gold > 5") + ONCE + cards, 900)
    assert not (card(report, "Crown").dead or card(report, "Coin").dead or card(report, "Crown").rules_unused)
    # Its rival holds Coin or Stone.
    assert holds(
        card(report, "Crown").worth, (AHEAD[2] - AHEAD[0] + AHEAD[1] - (1 - AHEAD[1])) / 2, reach=0.25
    )


def test_only_the_card_that_neither_scores_nor_is_used_is_dead(game):
    cards = "cards: [{name: Coin, gold: 1}, {name: Stone}, {name: Boost, effect: me.points += 1}]\n"
    rules = SHARED.replace("draw 1", "draw 2")
    report = game(rules + ONCE + cards, 700)
    assert [each.name for each in report.settings[0].cards if each.dead] == ["Stone"]


def test_rules_that_are_passed_over_are_named(game):
    rules = SHARED.replace("wait: {}", "wait: {choose: {card: me.hand}}")
    cards = "cards: [{name: Trap, copies: 2, effect: me.points -= 2}]\n"
    report = game(rules + ONCE + KEEN.replace("use: 1", "use: -1") + cards, 500, seats=["smart"])
    assert card(report, "Trap").played.rate == 1
    assert [each.subjects for each in told(report, "unused-rules")] == [("Trap",)]


@pytest.mark.parametrize(
    "flow",
    ["while not over:\n    seat(1) act use", "seat(1) act use\n  seat(1).points = 1 // (1 if over else 0)"],
)
def test_a_game_that_breaks_without_a_card_gives_it_no_worth_and_no_finding(game, flow):
    report = game(f"{SHARED}cards: [{{name: Key, effect: over = true}}]\nflow: |\n  {flow}\n", 120)
    assert card(report, "Key").worth is None and report.diagnostics == ()
    assert not {"fault", "unfinished", "idle-rules"} & {each.kind for each in report.findings}


def test_which_cards_earn_their_place_in_a_list(game, tmp_path):
    """Each turns up one card. Mixed wins 1/4 without Nines, 3/4 without Ones and 1/2 without Evens."""
    for name, lines in {"mixed": "2 Nine\n2 One\n2 Even", "fives": "4 Five"}.items():
        (tmp_path / f"{name}.txt").write_text(lines)
    rules = """
card: {size: {default: 0}}
cards: [{name: Nine, size: 9}, {name: One, size: 1}, {name: Five, size: 5}, {name: Even, size: 5}]
groups: {decks: {each: deck, per: player}}
zones: {pile: {per: player}}
flow: |
  for p in players:
    move random(p.deck.cards) to p.pile
score: top(me.pile).size
"""
    report = game(rules, 1200, decklists=[tmp_path / "mixed.txt", tmp_path / "fives.txt"])
    assert holds(card(report, "Nine").worth_in_list, (3 / 4 + 1 / 2) / 2 - 1 / 4, reach=0.35)
    assert holds(card(report, "One").worth_in_list, (1 / 4 + 1 / 2) / 2 - 3 / 4, reach=0.35)
    assert holds(card(report, "Even").worth_in_list, 0, reach=0.35)
    assert card(report, "Five").worth_in_list is None, "Fives has no other card, and can't play without it"
    assert [each.subjects for each in told(report, "list")] == [("Mixed/One",)]


@pytest.mark.long
def test_choices_that_good_play_always_makes_alike_are_named(tmp_path):
    (path := tmp_path / "doors.yaml").write_text("""
gamedef: 1
game: doors
players: 2
variables: {points: {per: player}, hint: {}}
actions: {gain: {do: me.points += 9}, lose: {do: me.points -= 9}}
flow: |
  for p in players:
    p act gain, lose
    p choose door in ["left", "right"]:
      p.points += 9 if door == "right" else 0
    hint = random(1..2)
    p choose guess in 1..2:
      p.points += 9 if guess == hint else 0
score: me.points
""")
    (found,) = playtest(plan_study(path, seats=["search:100"]), 600, seed=1).settings
    assert {(each.choice, each.way, each.answer) for each in found.habits} == {
        ("gain", "always", None),
        ("lose", "never", None),
        ("door", "same", "right"),
    }


def test_a_habit_that_costs_nothing_to_break_is_not_called_good_play(tmp_path):
    """The frill adds to the score, and never changes who wins."""
    (path := tmp_path / "frills.yaml").write_text("""
gamedef: 1
game: frills
players: 2
variables: {points: {per: player}}
flow: |
  seat(random(1..2)).points = 3
  for p in players:
    p choose gain in 0..1:
      p.points += 10 * gain
    p choose frill in 0..1:
      p.points += frill
score: me.points
strategies: {keen: {score: {gain: gain, frill: frill}}}
""")
    lineup = plan_study(path, seats=["keen"], backend="interpreter").settings[0].lineup
    names = [choice.name for choice in lineup.game.manifest.choices]
    gain, frill = (Usual("same", names.index(name), 1) for name in ("gain", "frill"))
    assert costly(lineup, [gain, frill], True, 1, 0, 1, lambda *_: None) == {gain}
    assert costly(lineup, [gain, frill], False, 1, 0, 1, lambda *_: None) == {gain, frill}
