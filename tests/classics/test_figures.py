"""Uniformly random play, against what OpenSpiel 2.0.2 gives for the same rules."""

from functools import cache
from itertools import combinations, permutations
from math import hypot, sqrt
from pathlib import Path
from statistics import fmean, stdev

import pytest

from gamedef.pipeline import load
from gamedef.playtest.running.simulation import simulate

DECKS = Path(__file__).parents[2] / "benchmarks" / "openspiel"
BATCHES, GAMES = 30, 10_000


@cache
def batches(name):
    game = load(DECKS / f"{name}.yaml")
    return [simulate(game, GAMES, seed=seed) for seed in range(BATCHES)]


def decisions(batch):
    return batch.decisions.mean


def branching(batch):
    return batch.branching


def score(batch):
    return fmean(seat.score.mean for seat in batch.seats)


def score_sd(batch):
    """Over all seats together."""
    return sqrt(fmean(seat.score.sd**2 + (seat.score.mean - score(batch)) ** 2 for seat in batch.seats))


def moons(batch):
    """A deal of Hearts hands out 26 points, or 78 if someone shoots the moon."""
    return (4 * score(batch) - 26) / 52


def goofspiel_sd():
    """Exactly 10.237, from the chances of winning one given prize, and two."""
    values = range(1, 14)
    wins = list(combinations(values, 2))
    one = len(wins) / 13**2
    two = sum(a != c and b != d for a, b in wins for c, d in wins) / (13 * 12) ** 2
    mean_square = one * sum(v * v for v in values) + two * sum(v * w for v, w in permutations(values, 2))
    return sqrt(mean_square - (one * sum(values)) ** 2)


# The last column is the reference's standard error: 0 for a figure that follows from the rules. Where a
# figure came without one, it is half of the last digit.
FIGURES = [
    ("hearts", decisions, 52 + 12 * 3 / 4, 0),
    ("hearts", branching, 4.728, 0.002),
    ("hearts", score, 6.64, 0.005),
    ("hearts", score_sd, 6.94, 0.005),
    ("hearts", moons, 0.0109, 0.0002),
    ("oh-hell", decisions, 3 + 3 * 9, 0),
    ("oh-hell", branching, 4.482, 0.003),
    ("oh-hell", score, 4.44, 0.005),
    ("oh-hell", score_sd, 3.86, 0.005),
    ("crazy-eights", decisions, 80.25, 0.05),
    ("crazy-eights", branching, 2.444, 0.001),
    ("go-fish", decisions, 55.47, 0.01),
    ("go-fish", branching, 5.374, 0.002),
    ("goofspiel", score, 91 * (12 / 13) / 2, 0),
    ("goofspiel", score_sd, goofspiel_sd(), 0),
]


@pytest.mark.parametrize(
    ("name", "measure", "expected", "error"), FIGURES, ids=[f"{row[0]}-{row[1].__name__}" for row in FIGURES]
)
def test_a_figure_is_within_four_standard_errors(name, measure, expected, error):
    values = [measure(batch) for batch in batches(name)]
    tolerance = 4 * hypot(error, stdev(values) / sqrt(BATCHES))
    assert fmean(values) == pytest.approx(expected, abs=tolerance)


def test_goofspiel_always_has_twelve_rounds_of_bids():
    for batch in batches("goofspiel"):
        assert (batch.decisions.mean, batch.decisions.sd, batch.branching) == (24, 0, 7.5)


@pytest.mark.parametrize("name", sorted({row[0] for row in FIGURES}))
def test_every_game_finishes(name):
    assert not any(batch.unfinished for batch in batches(name))
