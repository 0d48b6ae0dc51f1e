import random

import pytest
from scipy import stats

from gamedef.playtest.intervals import Estimate, difference, share
from gamedef.playtest.wording import share_text


@pytest.mark.parametrize("games", [10, 40, 500])
@pytest.mark.parametrize("truth", [0.02, 0.25, 0.5])
def test_a_share_misses_the_truth_no_more_often_than_its_risk(games, truth):
    misses = [wins for wins in range(games + 1) if share(wins, games, 0.01).beyond(truth)]
    assert misses
    assert stats.binom.pmf(misses, games, truth).sum() <= 0.01


def test_a_share_is_no_wider_than_the_exact_interval():
    exact, found = stats.binomtest(41, 100).proportion_ci(0.95), share(41, 100, 0.05)
    assert (found.low, found.high) == pytest.approx((exact.low, exact.high))


def sums(values):
    return len(values), sum(values), sum(value * value for value in values)


def test_a_difference_over_pairs_is_students():
    dice = random.Random(1)
    old = [dice.randrange(1000) for _ in range(400)]
    new = [value + dice.randrange(50) for value in old]
    paired = (400, sum(new), sum(old), sum(x * y for x, y in zip(new, old, strict=True)))
    found = difference(sums(new), sums(old), paired, 1, 0.05)
    assert (found.low, found.high) == pytest.approx(stats.ttest_rel(new, old).confidence_interval(), abs=0.01)


def test_a_difference_without_pairs_is_welchs():
    dice = random.Random(1)
    old, new = ([dice.randrange(100) for _ in range(count)] for count in (400, 700))
    found = difference(sums(new), sums(old), (0, 0, 0, 0), 1, 0.05)
    expected = stats.ttest_ind(new, old, equal_var=False).confidence_interval()
    assert (found.low, found.high) == pytest.approx(expected, abs=0.01)


def test_a_few_games_give_no_interval_for_a_difference():
    assert difference(sums([9] * 5), sums([1] * 5), (5, 45, 5, 45), 1, 0.05) is None


def test_the_longer_arm_is_printed_rounded_up():
    assert share_text(Estimate(0.41, 0.395, 0.4301)) == "41% ± 3"
    assert share_text(Estimate(0.998, 0.97, 1)) == "99.8% ± 2.8"
