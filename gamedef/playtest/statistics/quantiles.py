"""Quantiles of the beta distribution and of Student's, which the standard library lacks. SciPy is too large to ship."""

from __future__ import annotations

import math
from functools import lru_cache
from itertools import count


@lru_cache(maxsize=4096)
def beta_quantile(a: float, b: float, tail: float) -> float:
    """The value that Beta(a, b) falls below with chance `tail`. For a > 0, b >= 1 or b = a, and a tail of 5% or less.

    From b = 1 up, the chance's logarithm is concave in the value's, so Newton's method on those two can't go astray.
    """
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    log_odds = math.log(a / b) - math.sqrt(-1.5 * math.log(tail) * (1 / a + 1 / b))  # roughly normal
    log_x = log_odds - math.log1p(math.exp(log_odds))
    for _ in range(20):
        rest, fraction = -math.expm1(log_x), _continued_fraction(a, b, math.exp(log_x))
        miss = a * log_x + b * math.log(rest) - log_beta - math.log(a * fraction * tail)
        log_x -= miss * rest / (a * fraction)
        if abs(miss) < 1e-4:
            break
    return math.exp(log_x)


def _continued_fraction(a: float, b: float, x: float) -> float:
    """The denominator in formula 8.17.22 of NIST's DLMF, by Lentz's method."""
    value, upper, lower = 1.0, 1.0, math.inf
    for m in count():
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        even = (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2))
        before = value
        for term in (odd, even):
            upper, lower = 1 + term / upper, 1 + term / lower
            value *= upper / lower
        if math.isclose(value, before, rel_tol=1e-10):
            break
    return value


def student_quantile(degrees: int, tail: float) -> float:
    """The value that Student's t exceeds with chance `tail`."""
    x = beta_quantile(degrees / 2, degrees / 2, tail)
    return (0.5 - x) * math.sqrt(degrees / (x * (1 - x)))
