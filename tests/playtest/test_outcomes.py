"""Games of one die, so that who wins how often is known."""

import json

import pytest

from gamedef.playtest.output.page import report_page
from gamedef_cli.playtest_text import report_text

PAIRS = "sides: {odd: me.seat % 2 == 1, even: true}\n"
TRAITOR = "sides: {traitor: me == marked, loyal: true}\n"


@pytest.fixture
def dice_game(tmp_path):
    def write(players, rules):
        path = tmp_path / "die.yaml"
        path.write_text(
            f"gamedef: 1\ngame: die\nplayers: {players}\ncards: [{{name: Blank}}]\n"
            "variables: {die: {default: 0}, own: {per: player, default: 0}, marked: {type: player, optional: true}}\n"
            "actions: {wait: {do: die = random(1..6)}}\n"
            "strategies: {greedy: {score: {wait: 1}}}\n"
            "flow: |\n  marked = random(players)\n  for p in players:\n    p.own = random(1..6)\n"
            f"    p act wait\n{rules}\n"
        )
        return path

    return write


@pytest.fixture
def study(dice_game, report_on):
    def run(players, rules, games=400, **more):
        report = report_on(games, game=dice_game(players, rules), **more)
        return report, report.settings[0], " ".join(report_text(report, 100).split())

    return run


def holds(estimate, truth):
    return estimate.low <= truth <= estimate.high and estimate.reach < 0.15


@pytest.mark.parametrize("players", [1, 3])
def test_players_with_nobody_to_beat_get_their_win_rate(study, players):
    report, found, text = study(players, "wins: die > 4", seats=["greedy"])
    assert found.together and holds(found.won, 1 / 3) and found.fair_share == pytest.approx(found.won.value)
    assert report.findings == report.notes == () and found.score is found.seats[0].score is None
    assert ("The player wins" if players == 1 else "The players win") in text
    assert not any(word in text for word in ("Ties", "margin", "Shut-outs", "Score", "Seat 1", "luck"))


@pytest.mark.parametrize("players, why", [(1, "plays alone"), (3, "always scores alike")])
def test_a_shared_score_is_no_win(study, players, why):
    report, found, text = study(players, "score: die", max_win_gap=5)
    assert not found.has_winners and found.score.mean == pytest.approx(3.5, abs=0.3)
    assert report.findings == () and why in report.notes[0] and "`wins`" in report.notes[0]
    assert "no win share to judge" in report.gate.text and "100.0%" not in text


def test_uneven_partners_are_one_finding(study):
    report, found, text = study(4, PAIRS + "wins: (die > 2) == (me.side == odd)")
    odd, even = found.sides
    assert holds(odd.win_share, 2 / 3) and holds(even.win_share, 1 / 3) and odd.seats == (1, 3)
    assert (found.fair_share, found.side_size, found.ties) == (0.5, 2, None)
    assert [(each.kind, each.subjects) for each in report.findings] == [("side", ("odd",))]
    assert "Wins by side" in text and "Wins by side" in report_page(report)


def test_a_side_wins_by_its_best_score(study):
    report, found, _ = study(4, PAIRS + "score: me.own", games=800)
    # The better of two dice is n in 2n - 1 of 36 throws.
    assert holds(found.ties, sum((2 * n - 1) ** 2 for n in range(1, 7)) / 36**2)
    assert all(holds(side.win_share, 0.5) for side in found.sides) and report.findings == ()


@pytest.mark.parametrize("above, kinds", [(3, []), (5, ["side"])])
def test_one_against_many(study, above, kinds):
    report, found, _ = study(4, TRAITOR + f"wins: (die > {above}) == (me == marked)")
    traitor = (6 - above) / 6
    assert holds(found.sides[0].win_share, traitor) and [side.players for side in found.sides] == [1, 3]
    assert found.fair_share == pytest.approx((traitor + 3 * (1 - traitor)) / 4, abs=0.04)
    assert [each.kind for each in report.findings] == kinds


def test_each_against_the_bank(study):
    report, found, _ = study(3, "wins: me.own > 1", seats=["greedy", "greedy", "random"])
    assert not found.together and found.fair_share == pytest.approx(5 / 6, abs=0.04)
    assert all(holds(each.win_share, 5 / 6) for each in (*found.seats, *found.skill))
    assert holds(found.won, 1 - 1 / 216) and "seat" not in [each.kind for each in report.findings]


@pytest.mark.parametrize("players", [5, 6])
def test_undeclared_teams_are_not_ties(study, players):
    report, found, _ = study(players, "score: 1 if (me in [marked, marked.left]) == (die > 3) else 0", 200)
    assert found.ties is None and report.findings == () and "`sides`" in report.notes[0]


def test_sides_in_json(dice_game, cli):
    path = dice_game(4, PAIRS + "wins: me.side == odd")
    out = cli("playtest", path, "--games", 20, "--backend", "interpreter", "--format", "json").stdout
    sides = json.loads(out)["settings"][0]["sides"]
    assert [(side["name"], side["win_share"]["value"]) for side in sides] == [("odd", 1), ("even", 0)]
