"""The gate, on games of one die. Who wins how often is known from their rules."""

import json
import re
from pathlib import Path

import pytest

from gamedef.playtest import report
from gamedef.playtest.report import plan_study, playtest

COIN = "score: 1 if (die > 50) == (me.seat == 1) else 0"
HEROES = "groups: {heroes: {each: hero, per: player}}\nheroes: [{name: Ash}, {name: Birch}]\n"
TRAITOR = "sides: {traitor: me == marked, loyal: true}\n"


@pytest.fixture
def game(tmp_path):
    def write(rules, players=2, stuck=0):
        """`stuck` games in 1,000 never end."""
        path = tmp_path / "die.yaml"
        path.write_text(
            f"gamedef: 1\ngame: die\nplayers: {players}\nmax_decisions: 3\n"
            "variables: {die: {}, plot: {type: truth}, marked: {type: player, optional: true}}\n"
            "actions: {wait: {do: die = 0}}\n"
            "flow: |\n  marked = random(players)\n  die = random(1..100)\n  plot = random(1..2) == 1\n"
            f"  if random(1..1000) <= {stuck}:\n    while true: seat(1) act wait\n{rules}\n"
        )
        return path

    return write


@pytest.fixture
def judged(game, report_on):
    def run(rules, players=2, stuck=0, games=1000, gap=10, **more):
        return report_on(games, game=game(rules, players, stuck), max_win_gap=gap, **more)

    return run


def failed(gate):
    assert not gate.passed
    return [(each.kind, *each.subjects) for each in gate.failures]


@pytest.mark.parametrize(
    "rules, players",
    [
        (COIN, 2),
        (HEROES + COIN, 2),
        (TRAITOR + "wins: (die > 50) == (me == marked)", 4),
        # The lone seat wins half of the games, as each of the others does.
        ("sides: {lone: me.seat == 1, rest: true}\nwins: (die > 50) == (me.seat == 1)", 4),
        # In half of the games there is no traitor, and the rest are sure to win.
        (
            "sides: {traitor: plot and me == marked, loyal: true}\n"
            "wins: not plot or (die > 50) == (me == marked)",
            3,
        ),
    ],
)
def test_a_fair_game_passes(judged, rules, players):
    found = judged(rules, players, games=6000, gap=5)
    assert (found.gate.passed, found.gate.undecided) == (True, ()) and found.verdict.startswith("Balanced")


@pytest.mark.parametrize(
    "rules, players, failures",
    [
        (TRAITOR + "wins: me == marked", 4, [("side", "traitor")]),
        (TRAITOR + "wins: (die > 75) == (me == marked)", 4, [("side", "loyal")]),
        ("sides: {traitor: me == marked}\nwins: me == marked", 4, [("side", "traitor")]),
        (HEROES + "score: me.seat", 2, [("seat", "Seat 1"), ("seat", "Seat 2")]),
    ],
)
def test_sides_and_seats_are_judged_whatever_else_is_fair(judged, rules, players, failures):
    found = judged(rules, players, games=400)
    assert failed(found.gate) == failures and found.verdict.startswith("Not balanced")


def test_sides_of_unequal_size_are_not_balanced_at_60_to_40(judged):
    found = judged(TRAITOR + "wins: (die > 40) == (me == marked)", 3, games=2000, gap=5)
    assert failed(found.gate) == [("side", "traitor")] and found.verdict.startswith("Not balanced")


def test_teams_that_are_not_declared_are_not_passed(judged):
    gate = judged("score: 1 if me in [marked, marked.left] else 0", 5).gate
    assert (gate.passed, gate.undecided) == (False, ("Teams",)) and "`sides`" in gate.text


def test_doubt_does_not_pass_and_the_games_that_it_asks_for_settle_it(judged):
    gate = judged(COIN, games=50).gate
    assert (gate.passed, gate.failures, gate.undecided) == (False, (), ("Seat 1", "Seat 2"))
    assert judged(COIN, games=int(re.findall(r"--games (\d+)", gate.text)[0])).gate.passed


def test_the_gap_that_it_offers_passes(judged):
    gap = float(re.findall(r"--max-win-gap ([\d.]+)\.$", judged(COIN, games=200, gap=1).gate.text)[0])
    assert judged(COIN, games=200, gap=gap).gate.passed
    assert not judged(COIN, games=200, gap=gap - 0.1).gate.passed


@pytest.mark.parametrize("stuck", [30, 900])
def test_it_fails_when_over_1_game_in_100_never_ends(judged, stuck):
    found = judged(COIN, stuck=stuck, gap=40)
    assert failed(found.gate) == [("unfinished",)] and "Balanced" not in found.verdict


def test_a_few_unfinished_games_pass_once_they_are_proved_few(judged):
    assert judged(COIN, stuck=3, games=700).gate.undecided == ("Unfinished games",)
    proved = judged(COIN, stuck=3, games=4000)
    assert proved.gate.passed and proved.settings[0].unfinished.value > 0


def test_a_fault_fails_it(judged):
    assert failed(judged("score: 0 * (1 // (die - 1)) + (1 if me == marked else 0)").gate) == [("fault",)]


@pytest.mark.parametrize(
    "rules, players",
    [("wins: die > 50", 1), ("wins: die > 50", 3), ("score: die", 3), (HEROES + "wins: plot", 2)],
)
def test_with_nothing_to_judge_it_does_not_pass(game, cli, rules, players):
    words = "--seats", "random", "--backend", "interpreter", "--games", 100, "--max-win-gap", 50
    result = cli("playtest", game(rules, players), *words)
    assert result.exit_code == 1 and "no win share to judge" in " ".join(result.stdout.split())
    assert "Balanced" not in result.stdout


@pytest.mark.parametrize("birch, passed", [(50, True), (0, False)])
def test_the_heroes_of_a_solo_game_are_compared(judged, birch, passed):
    rules = HEROES.replace("Birch}", f"Birch, need: {birch}}}").replace(
        "player}", "player, fields: {need: {default: 50}}}"
    )
    gate = judged(rules + "wins: die > me.hero.need", 1).gate
    assert gate.passed == passed and len(gate.failures) == (0 if passed else 2)


def test_a_judged_pack_does_not_answer_for_the_games_seats(report_on, pack):
    table = {"packs": [pack("heroes: [{name: Elm}]")], "options": {"head_start": 9}, "max_win_gap": 20}
    assert failed(report_on(400, **table).gate) == [("seat", "Seat 1"), ("seat", "Seat 2")]
    gate = report_on(400, judge=["extra"], **table).gate
    assert gate.passed and "Seats, sides and other groups were not judged" in gate.text


def test_with_no_limit_given_it_plays_on_until_it_knows(judged, monkeypatch):
    monkeypatch.setattr(report, "DEFAULT_GAMES", 150)
    fair, unfair = judged(COIN, games=None), judged(COIN.replace("50", "35"), games=None, gap=8)
    assert fair.gate.passed and fair.games > 150 and unfair.gate.failures and unfair.games > 150
    assert judged(COIN, games=fair.games).settings == fair.settings


def test_a_share_on_the_limit_is_not_passed_however_often_it_is_looked_at(judged, monkeypatch):
    monkeypatch.setattr(report, "DEFAULT_GAMES", 40)
    for seed in range(10):
        found = judged(COIN.replace("50", "30"), games=None, gap=20, seed=seed)
        assert (found.gate.passed, found.games) == (False, 360)


def test_each_of_several_looks_needs_more_proof_than_a_single_one(judged, monkeypatch):
    monkeypatch.setattr(report, "DEFAULT_GAMES", 200)
    seat = judged(COIN, games=200).settings[0].seats[0].win_share
    gap = 100 * max(seat.high - 0.5, 0.5 - seat.low) + 0.1
    assert judged(COIN, games=200, gap=gap).gate.passed
    assert judged(COIN, games=None, gap=gap).games == 600


def test_ctrl_c_in_a_later_look_leaves_the_last_whole_one(game, monkeypatch):
    monkeypatch.setattr(report, "DEFAULT_GAMES", 100)

    def interrupt(games, done):
        if games > 100:
            raise KeyboardInterrupt

    study = plan_study(game(COIN), seats=["random"], backend="interpreter")
    found = playtest(study, seed=1, max_win_gap=5, progress=interrupt)
    assert (found.games, found.stopped_by, found.gate.passed) == (100, "interrupt", False)


@pytest.mark.long
def test_it_trains_on_while_the_trainings_keep_it_in_doubt():
    game = Path(__file__).with_name("kingmaker.yaml")
    found = playtest(plan_study(game, seats=["learned:0.05"]), 20_000, seed=1, max_win_gap=10)
    assert found.gate.passed and found.settings[0].trainings > 4 and found.games == 20_000


@pytest.mark.long
@pytest.mark.timeout(600)
def test_identical_villains_pass_with_the_flags_in_the_manual(cli):
    words = "--games", 20000, "--seed", 1, "--max-win-gap", 5, "--format", "json"
    result = cli("playtest", Path(__file__).with_name("sextuplets-deck.yaml"), *words)
    found = json.loads(result.stdout)
    assert (result.exit_code, found["gate"]["passed"]) == (0, True) and found["judge"]["trainings"] >= 4


def test_a_seat_that_can_never_win_does_not_pass_because_wins_are_rare(judged):
    gate = judged("wins: me.seat == 1 and die <= 8", games=8000, gap=5).gate
    assert not gate.passed and "one that never wins would pass" in gate.text
    assert judged("wins: die <= 8 and plot == (me.seat == 1)", games=8000, gap=2).gate.passed


def test_a_game_that_is_shown_to_be_uneven_is_not_called_balanced(judged):
    """Seat 1 wins 54%, which so few games show to be over half, but not by how much."""
    verdict = judged("score: 1 if me.seat == 1 and die <= 8 else 0", games=3000).verdict
    assert "Balanced" not in verdict and "Seat 1" in verdict
