import math
import random
from statistics import mean, stdev, variance

import pytest
from scipy import special

from gamedef.compiled.totals import PairSums, Sums
from gamedef.playtest.analysis.wording import share_text
from gamedef.playtest.statistics.intervals import Estimate, difference, share
from gamedef.playtest.statistics.quantiles import beta_quantile, student_quantile


def binomial(wins, games, chance):
    return sum(math.comb(games, each) * chance**each * (1 - chance) ** (games - each) for each in wins)


@pytest.mark.parametrize("games", [10, 40, 500])
@pytest.mark.parametrize("truth", [0.02, 0.25, 0.5])
def test_a_share_misses_the_truth_no_more_often_than_its_risk(games, truth):
    misses = [wins for wins in range(games + 1) if share(wins, games, 0.01).beyond(truth)]
    assert misses
    assert binomial(misses, games, truth) <= 0.01


@pytest.mark.parametrize("wins, games", [(1, 2), (41, 100), (1, 900), (300, 900), (899, 900)])
@pytest.mark.parametrize("risk", [0.05, 1e-8])
def test_a_share_is_no_wider_than_the_exact_interval(wins, games, risk):
    """At either end, a result this extreme has half the risk: Clopper and Pearson's definition."""
    found = share(wins, games, risk)
    assert binomial(range(wins, games + 1), games, found.low) == pytest.approx(risk / 2, rel=1e-4, abs=0)
    assert binomial(range(wins + 1), games, found.high) == pytest.approx(risk / 2, rel=1e-4, abs=0)


@pytest.mark.parametrize("a", [0.01, 0.25, 7.5, 1e9])
def test_split_wins_and_huge_batches(a):
    """Beta(a, 1) falls below x with chance x ** a."""
    assert beta_quantile(a, 1, 0.005) ** a == pytest.approx(0.005, rel=1e-4)


@pytest.mark.parametrize(
    "degrees, tail, printed",
    [(2, 0.05, 2.920), (29, 0.025, 2.045), (30, 0.001, 3.385), (120, 0.005, 2.617), (10**9, 0.025, 1.960)],
)
def test_students_quantiles_are_those_of_the_printed_tables(degrees, tail, printed):
    assert round(student_quantile(degrees, tail), 3) == printed


TAILS = [0.05, 0.025, 0.025 / 9, 1e-4, 1e-9]


@pytest.mark.parametrize("degrees", [1, 2, 3, 6, 35, 399, 10**5, 10**9])
def test_students_quantiles_are_scipys(degrees):
    found = [student_quantile(degrees, tail) for tail in TAILS]
    assert found == pytest.approx([-special.stdtrit(degrees, tail) for tail in TAILS], rel=1e-5)


@pytest.mark.parametrize("a", [0.25, 0.5, 1, 7.5, 300, 1e5, 1e7])
@pytest.mark.parametrize("b", [1, 1.5, 40, 1e4, 1e7])
def test_beta_quantiles_are_scipys(a, b):
    found = [beta_quantile(a, b, tail) for tail in TAILS]
    assert found == pytest.approx([special.betaincinv(a, b, tail) for tail in TAILS], rel=1e-5, abs=0)


def sums(values):
    return Sums(len(values), sum(values), sum(value * value for value in values))


T_399 = 1.966
"""Student's 97.5% point for 399 degrees of freedom."""


def test_a_difference_over_pairs_is_students():
    dice = random.Random(1)
    old = [dice.randrange(1000) for _ in range(400)]
    gains = [dice.randrange(50) for _ in old]
    new = [value + gain for value, gain in zip(old, gains, strict=True)]
    pairs = PairSums(400, sum(old), sum(new), sum(x * y for x, y in zip(new, old, strict=True)))
    found = difference(sums(old), sums(new), pairs, 1, 0.05)
    assert (found.value, found.reach) == pytest.approx((mean(gains), T_399 * stdev(gains) / 20), abs=0.001)


def test_a_difference_without_pairs_is_welchs():
    dice = random.Random(1)
    old, new = ([dice.randrange(100) for _ in range(count)] for count in (400, 700))
    found = difference(sums(old), sums(new), PairSums(), 1, 0.05)
    reach = T_399 * math.sqrt(variance(old) / 400 + variance(new) / 700)
    assert (found.value, found.reach) == pytest.approx((mean(new) - mean(old), reach), abs=0.001)


def test_a_few_games_give_no_interval_for_a_difference():
    assert difference(sums([1] * 5), sums([9] * 5), PairSums(5, 5, 45, 45), 1, 0.05) is None


def test_the_longer_arm_is_printed_rounded_up():
    assert share_text(Estimate(0.41, 0.395, 0.4301)) == "41.0% ± 2.1"
    assert share_text(Estimate(0.998, 0.97, 1)) == "99.8% ± 2.8"
