"""On the native back end."""

from pathlib import Path

import pytest

from gamedef.playtest.analysis.findings import SEAT_GAP
from gamedef.playtest.report import plan_study, playtest
from gamedef.playtest.statistics.intervals import share


@pytest.mark.long
def test_an_overpowered_villain_fails_the_gate_and_is_named(cli, pack):
    tyrant = """
        villains:
          - name: The Tyrant
            hero: Nobody
            cards:
              - {name: Tribute, copies: 2, effect: move tops to me.pile}
    """
    words = ["--games", 300, "--seed", 1, "--max-win-gap", 5, "--jobs", 1, "--seats", "smart"]
    result = cli("playtest", "villains", "--pack", pack(tyrant, game="villains"), *words)
    assert result.exit_code == 1
    assert "Findings\n  - The Tyrant wins " in result.stdout and "Gate failed: The Tyrant" in result.stdout


@pytest.mark.long
def test_identical_villains_raise_no_finding():
    study = plan_study(Path(__file__).with_name("sextuplets-deck.yaml"), seats=["random"])
    reports = [playtest(study, 300, seed=seed) for seed in range(20)]
    assert all(len(report.settings[0].groups) == 6 for report in reports)
    assert sum(not report.findings for report in reports) >= 18


@pytest.mark.long
def test_trainings_that_differ_raise_no_finding():
    """Each run has trainings of its own. Were they taken to be alike, their favourites would be findings."""
    game, alarms, by_sampling_alone = Path(__file__).with_name("kingmaker.yaml"), 0, 0
    for run in range(20):
        study = plan_study(game, seats=["learned:0.05"])
        report = playtest(study, 10_000, seed=run, worth=False)
        alarms += any(finding.kind == "seat" for finding in report.findings)
        wins = report.settings[0].seats[1].win_share.value
        by_sampling_alone += share(10_000 * wins, 10_000, 0.001).beyond(1 / 3, SEAT_GAP)
    assert alarms <= 2 and by_sampling_alone >= 5


def test_two_player_clans_end_in_shut_outs():
    report = playtest(plan_study("villain-clans", players=[2], seats=["random"]), 500, seed=1)
    shut_outs = report.settings[0].shut_outs
    assert shut_outs.low < 0.92 < shut_outs.high, "the figure from two other implementations of the rules"
    assert report.findings[0].text.endswith("of two-player games are shut-outs, most often 7–0.")
