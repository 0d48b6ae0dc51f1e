"""The report describes the game, and not its bots or the way that it was asked for."""

import json
import re
import shlex
from dataclasses import replace
from pathlib import Path

import pytest

from gamedef.compiled import learning
from gamedef.compiled.totals import Sums
from gamedef.pipeline import load
from gamedef.playtest.report import plan_study, playtest
from gamedef.playtest.running.challenges import best_judge
from gamedef.playtest.running.simulation import simulate
from gamedef.playtest.statistics.intervals import spread
from verdicts import expected

HERE = Path(__file__).parent


@pytest.fixture
def briefly(monkeypatch):
    """These games are learned in a fraction of the usual training."""
    monkeypatch.setattr(learning, "DECISIONS", 300_000)


@pytest.mark.parametrize("name", ["combination-lock", "poisoned-gift", "pure-luck"])
def test_an_easy_verdict_is_reached_after_a_brief_training(briefly, name):
    assert expected.mistakes(name, expected.report_on(name, 1600)) == []


@pytest.mark.long
@pytest.mark.timeout(600)
@pytest.mark.parametrize("name", expected.VERDICTS)
def test_a_known_verdict_is_reached_at_the_defaults(name):
    assert expected.mistakes(name, expected.report_on(name)) == []


def test_every_game_with_a_known_verdict_is_tried():
    assert {path.stem for path in expected.HERE.glob("*.yaml")} == set(expected.VERDICTS)


@pytest.mark.long
def test_the_judge_is_named_and_any_jobs_give_one_report(briefly, cli):
    words = "playtest", expected.HERE / "combination-lock.yaml", "--games", 400, "--seed", 1
    one, two = (json.loads(cli(*words, "--jobs", jobs, "--format", "json").stdout) for jobs in (1, 2))
    assert one | {"seconds": 0} == two | {"seconds": 0}
    assert (one["judge"]["bot"], one["judge"]["weak"], one["settings"][0]["bots"][0]) == (
        "learned",
        False,
        "learned",
    )
    assert "played by self-taught bots" in cli(*words).stdout


@pytest.mark.long
def test_a_bot_that_beats_the_learner_judges_instead(briefly, tmp_path):
    """The learner can't see a `let`, but search can."""
    game = tmp_path / "sums.yaml"
    game.write_text(
        "gamedef: 1\ngame: sums\nplayers: 1\nvariables: {right: {type: truth}}\nwins: right\nflow: |\n"
        '  let n = random(1..4)\n  say "Half of {2 * n}?"\n  seat(1) choose half in 1..4:\n    right = half == n\n'
    )
    report = playtest(plan_study(game), 40, seed=1)
    assert (report.judge.bot, report.settings[0].seats[0].win_share.value) == ("search", 1)


@pytest.mark.long
def test_a_strategy_that_no_learner_can_find_judges_with_its_pack_and_without(briefly, tmp_path, pack, cli):
    """One number in a million opens the safe, and nothing rewards a near miss. Seat 1 wins ties."""
    (game := tmp_path / "safe.yaml").write_text("""
gamedef: 1
game: safe
players: 2
variables: {dialled: {per: player}, turned: {per: player}}
flow: |
  for p in players:
    repeat 6 times:
      p choose digit in 0..9:
        p.dialled = p.dialled * 10 + digit
        p.turned += 1
score: 2 if me.dialled == 529630 else 2 - me.seat
strategies: {zeros: {score: {digit: -digit}}}
""")
    thief = "variables: {loot: {}}\n"
    thief += "strategies: {thief: {score: {digit: -abs(digit - (5 + 7 * me.turned) % 10)}}}"
    words = "playtest", game, "--pack", pack(thief, game="safe.yaml"), "--games", 100, "--seed", 1
    report = json.loads(cli(*words, "--format", "json").stdout)
    results = {each["bot"].partition(":")[0]: each["result"] for each in report["judge"]["trials"]}
    assert set(results) == {"zeros", "thief", "search", "random", "plan"}
    # It wins alone from either seat. Among its like, all open the safe and share the win.
    assert (report["judge"]["bot"], results["thief"], results["zeros"]) == ("thief", 1, 0.5)
    assert report["settings"][0]["ties"]["value"] == 1 and report["settings"][0]["pack_impact"]
    told = " ".join(cli(*words).stdout.split())
    assert "played by thief bots" in told and "They beat bots that taught themselves the game." in told


@pytest.mark.long
def test_a_winner_that_is_far_easier_to_beat_does_not_judge(tmp_path):
    """Signs 0 and 3 are both rock, so paper wins 5 in 8 against random play. But scissors always beats paper."""
    (game := tmp_path / "signs.yaml").write_text("""
gamedef: 1
game: signs
players: 2
variables: {shown: {per: player, seen_by: owner, min: 0, max: 3}}
flow: |
  for p in players:
    p secretly choose sign in 0..3:
      p.shown = sign
score: 1 if (me.shown - me.left.shown + 3) % 3 == 1 else 0
strategies: {paper: {score: {sign: 1 if sign == 1 else 0}}}
""")
    judge = best_judge(plan_study(game, seats=["random"]).settings[0].lineup, 1, lambda *_: None)
    assert judge.trials[0].bot == "paper" and judge.trials[0].lead.low < 1 / 8 < judge.trials[0].lead.high
    assert (judge.bot, judge.counter.result) == ("learned", 1)


def test_trainings_that_disagree_widen_an_interval():
    def won(*wins):
        return [Sums(10_000, each, each) for each in wins]

    # A witness shows how trainings differ, and makes the mean of the judges no surer.
    three = [won(4000, 5000, 6000)]
    assert spread(three, 1, 0.05, judges=1)[0] == pytest.approx(0.4303, rel=0.01)
    assert spread(three * 5, 1, 0.05) == spread(three, 1, 0.05) * 5, "figures that move together tell no more"
    assert spread([won(5000, 5020, 4990), won(5000, 4980, 5010)], 1) == [0, 0]
    # The shares' s.d. is 0.1, and Student's t for two degrees of freedom is 4.303.
    assert spread([won(4000, 5000, 6000), won(6000, 5000, 4000)], 1, 0.05)[0] == pytest.approx(
        0.4303 / 3**0.5, rel=0.01
    )


@pytest.mark.long
def test_search_favours_no_seat_in_sealed_bids():
    game = load(expected.HERE / "sealed-bids.yaml")
    shares = [seat.win_share for seat in simulate(game, 2400, seats="search:30", seed=1).seats]
    assert shares == pytest.approx([1 / 3] * 3, abs=0.029)  # three standard deviations


@pytest.mark.long
def test_a_prize_is_not_a_dead_card(report_on):
    report = report_on(700, game=expected.HERE / "sealed-bids.yaml")
    assert [card.name for card in report.settings[0].cards if card.dead] == []


def test_a_card_that_is_only_attacked_is_neither_played_nor_dead(report_on, tmp_path):
    game = tmp_path / "target.yaml"
    game.write_text(
        "gamedef: 1\ngame: target\nplayers: 2\ncards: [{name: Dummy}]\nzones: {field: {per: player}}\n"
        "actions: {attack: {choose: {target: seat(2).field}, do: move target to out_of_play}}\n"
        "setup: move cards to seat(2).field\nflow: seat(1) act attack\nscore: 2 - me.seat\n"
    )
    (dummy,) = report_on(500, game=game).settings[0].cards
    assert (dummy.playable.rate, dummy.played.rate, dummy.dead) == (0, 0, False)


def test_a_rare_fault_leads_the_report_and_can_be_seen_again(cli):
    """Leech and Thorn are both drawn in one game of 231."""
    game = HERE / "rare-loop.yaml"
    result = cli("playtest", game, "--games", 2000, "--seed", 1, "--seats", "random", "--format", "json")
    report = json.loads(result.stdout)
    first, (setting,) = report["findings"][0], report["settings"]
    assert (result.exit_code, first["kind"], report["games"]) == (1, "fault", 2000)
    assert setting["faults"]["low"] < 1 / 231 < setting["faults"]["high"]
    assert setting["finished"] == round(2000 * (1 - setting["faults"]["value"]))
    again = cli("run", game, *shlex.split(re.findall("`(--headless.*)`", first["text"])[0]))
    assert again.exit_code == 1 and report["diagnostics"][0]["message"] in again.stderr


def test_the_order_of_the_picks_makes_no_difference(report_on):
    names = ["Jafar", "Scar", "Ursula", "Maleficent"]
    one, other = (
        report_on(8, game="villains", pick=order) for order in (names, [names[n] for n in (2, 0, 1, 3)])
    )
    assert replace(one, seconds=0) == replace(other, seconds=0)
    lineup = plan_study("villains", seats=["random"], pick=names).settings[0].lineup
    assert len({tuple(lineup.picks_in(index)) for index in range(24)}) == 24


def test_those_who_only_meet_a_picked_giant_are_not_blamed(report_on, pack):
    report = report_on(400, packs=[pack("heroes: [{name: Giant, bonus: 3}]")], pick=["Giant"])
    assert report.verdict == "Not balanced: Giant is too strong."


@pytest.mark.long
def test_a_pick_gives_no_bot_an_edge_in_the_trials(briefly, roll_off, giant):
    """Nobody has a choice to make, so every bot does just as well as the learner."""
    judge = playtest(plan_study(roll_off, packs=[giant], pick=["Giant"]), 10, seed=1).judge
    assert judge.weak and [trial.lead.value for trial in judge.trials] == [0, 0, 0, 0]


def test_a_packs_own_strategy_also_plays_without_the_pack(report_on, pack):
    text = "heroes: [{name: Giant, bonus: 10}]\nstrategies: {keen: {score: {use: 1}}}"
    report = report_on(40, packs=[pack(text)], seats=["keen"])
    assert report.notes == () and report.settings[0].pack_impact
