"""Random play, against a million games of two other implementations of the same rules."""

from math import hypot, sqrt

import pytest

import gamedef

VILLAIN_SCORES = {
    "Maleficent": 17.63,
    "Jafar": 18.73,
    "Captain Hook": 18.13,
    "Scar": 18.03,
    "Ursula": 17.76,
    "Cruella de Vil": 17.83,
}


def near(reference, error, spread, games):
    """Within four standard errors of the difference: ours, and the reference's own."""
    return pytest.approx(reference, abs=4 * hypot(error, spread.sd / sqrt(games)))


def play(name, games, **table):
    summary = gamedef.simulate(gamedef.load(name, backend="native", **table), games, seed=1)
    assert summary.unfinished == 0
    return summary


def test_villains():
    games = 100_000
    summary = play("villains", games)
    assert summary.decisions.mean == near(78.673, 0.002, summary.decisions, games)
    assert summary.branching == pytest.approx(6.659, abs=0.005)
    for seat, reference in zip(summary.seats, [17.75, 17.99, 18.02, 18.32], strict=True):
        assert seat.score.mean == near(reference, 0.01, seat.score, games)
    assert {group.name for group in summary.groups} == set(VILLAIN_SCORES)
    for group in summary.groups:
        assert group.score.mean == near(VILLAIN_SCORES[group.name], 0.01, group.score, group.games)


def test_villain_clans():
    games = 40_000
    summary = play("villain-clans", games)
    assert summary.decisions.mean == near(276.36, 0.08, summary.decisions, games)
    assert summary.branching == pytest.approx(38.95, rel=0.003)
    for seat, reference in zip(summary.seats, [1.748, 1.736, 1.751, 1.765], strict=True):
        assert seat.score.mean == near(reference, 0.001, seat.score, games)
    assert sum(seat.score.mean for seat in summary.seats) == pytest.approx(7)
