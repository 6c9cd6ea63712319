"""Probabilities, densities and quantiles."""

import math
from fractions import Fraction
from functools import lru_cache, partial
from itertools import accumulate

from chalkup.expressions.function import function, need, worked_as
from chalkup.numbers.number import MAX_BITS, TOO_SMALL, Form, Number, Rational
from chalkup.numbers.precise import Real, exactly, from_real, mp, real, recognised
from chalkup.numbers.tails import beta_factor, beta_tails, gamma_factor, gamma_tails, inverse
from chalkup.source import limits

ZERO, ONE, HALF = Number(0), Number(1), Fraction(1, 2)
LARGEST = limits.DISTRIBUTION_SIZE
FARTHEST = Fraction(150)  # standard deviations, past which a tail is too small to hold
remembered = lru_cache(maxsize=4096)  # a plot asks for the same points in each state of a slider


def _size(name: str, value: Number) -> Rational:
    need(0 <= value.value <= LARGEST, name, f"from 0 to {LARGEST:,}", value)
    return value.value


def _degrees(df: Number) -> Rational:
    need(Fraction(1, 100) <= df.value <= LARGEST, "df", f"from 0.01 to {LARGEST:,}", df)
    return df.value


def inner_probability(name: str, p: Number) -> Rational:
    need(0 < p.settled < 1, name, "above 0 and below 1", p)
    return p.value


def _trials(n: int, p: Number) -> bool:
    """Checks them, and says whether their probabilities are short enough to be exact."""
    _size("n", Number(n))
    need(0 <= p.settled <= 1, "p", "from 0 to 1", p)
    return p.form is not Form.APPROXIMATE and n * math.log2(p.value.denominator) < MAX_BITS // 2


@lru_cache(maxsize=8)
def _running_totals(n: int, p: Rational) -> list[int]:
    """The probability of each count or fewer, as whole multiples of one unit."""
    hit, miss = p.numerator, p.denominator - p.numerator
    weights = [miss**n]
    for k in range(n):
        weights.append(weights[-1] * (n - k) * hit // ((k + 1) * miss))
    return list(accumulate(weights))


def _share(own: Real, rest: Real) -> Number:
    """One side of a distribution. The smaller has all its digits, so that 1 − this has too."""
    smaller = from_real(min(own, rest))
    smaller = smaller if smaller.value else TOO_SMALL
    return smaller if own < rest else ONE - smaller


def _odds(p: Number) -> Real:
    return real(Fraction(p.value) / (1 - p.value))


@worked_as("comb(n, k) * p^k * (1 - p)^(n - k)")
@function
def binom_pmf(k: int, n: int, p: Number) -> Number:
    is_exact = _trials(n, p)
    if p.settled in (0, 1) or not 0 <= k <= n:
        return Number(int(k == n * p.settled))
    if is_exact:
        return exactly(math.comb(n, k) * p.value**k * (1 - p.value) ** (n - k), p.form)
    scale = (n + 1) * p.value * (1 - p.value)
    return from_real(beta_factor(k + 1, n - k + 1, _odds(p)) / real(scale))


@function
def binom_cdf(k: Number, n: int, p: Number) -> Number:
    is_exact, most = _trials(n, p), math.floor(k.settled)
    if p.settled in (0, 1) or not 0 <= most < n:
        return Number(int(most >= n * p.settled))
    if is_exact:
        totals = _running_totals(n, p.value)
        return exactly(Fraction(totals[most], totals[-1]), p.form)
    tails = beta_tails(most + 1, n - most, _odds(p))
    return _share(tails.above, tails.below)


@worked_as("mean^k * exp(-mean) / factorial(k)")
@function
def pois_pmf(k: int, mean: Number) -> Number:
    if not (rate := _size("mean", mean)) or not 0 <= k <= 2 * LARGEST:
        return Number(int(k == 0))
    return from_real(gamma_factor(k + 1, real(rate)) / real(rate))


@function
def pois_cdf(k: Number, mean: Number) -> Number:
    rate, most = _size("mean", mean), min(math.floor(k.settled), 2 * LARGEST)
    if not rate or most < 0:
        return Number(int(most >= 0))
    tails = gamma_tails(most + 1, real(rate))
    return _share(tails.above, tails.below)


def _standard(x: Number, mean: Number, sd: Number) -> Rational:
    need(sd.value > 0, "sd", "above 0", sd)
    z = Fraction((x - mean).value) / sd.value
    return max(-FARTHEST, min(z, FARTHEST))


@worked_as("exp(-((x - mean) / sd)^2 / 2) / (sd * sqrt(2 * pi))")
@function
def norm_pdf(x: Number, mean: Number = ZERO, sd: Number = ONE) -> Number:
    z = _standard(x, mean, sd)
    return from_real(mp().exp(real(-z * z * HALF)) / (real(sd.value) * mp().sqrt(2 * mp().pi)))


def _symmetric(x: Rational, tail: Real) -> Number:
    return _share(1 - tail, tail) if x > 0 else _share(tail, 1 - tail)


@remembered
def _below_normal(z: Rational) -> Number:
    return _symmetric(z, mp().ncdf(-abs(real(z)))) if z else exactly(HALF)


@function
def norm_cdf(x: Number, mean: Number = ZERO, sd: Number = ONE) -> Number:
    return _below_normal(_standard(x, mean, sd))


def _between(p: Rational) -> Fraction:
    """The probability between a symmetric distribution's quantile and its mirror image."""
    return 2 * abs(p - HALF)


@remembered
def normal_point(p: Rational) -> Number:
    """Half the square of a standard normal has a gamma distribution."""
    if p == HALF:
        return ZERO
    size = mp().sqrt(2 * inverse(partial(gamma_tails, HALF), _between(p), real(1)))
    return from_real(size if p > HALF else -size)


@function
def norm_quantile(p: Number, mean: Number = ZERO, sd: Number = ONE) -> Number:
    need(sd.value > 0, "sd", "above 0", sd)
    return mean + sd * normal_point(inner_probability("p", p))


@remembered
def _below_t(x: Rational, df: Rational) -> Number:
    if not x:
        return exactly(HALF)
    tail = beta_tails(HALF, df * HALF, real(x) ** 2 / real(df)).above / 2
    below = _symmetric(x, tail)
    return below if below.depth else recognised(below)


@function
def t_cdf(x: Number, df: Number) -> Number:
    return _below_t(x.value, _degrees(df))


@remembered
def t_point(p: Rational, df: Rational) -> Number:
    if p == HALF:
        return ZERO
    odds = inverse(partial(beta_tails, HALF, df * HALF), _between(p), 4 / real(df))
    size = recognised(from_real(mp().sqrt(odds * real(df))))
    return size if p > HALF else -size


@function
def t_quantile(p: Number, df: Number) -> Number:
    return t_point(inner_probability("p", p), _degrees(df))


@function
def chi2_cdf(x: Number, df: Number) -> Number:
    shape = _degrees(df) * HALF
    return _share(*gamma_tails(shape, real(x.value) / 2)[:2]) if x.value > 0 else ZERO


@remembered
def _chi2_point(p: Rational, df: Rational) -> Number:
    return from_real(2 * inverse(partial(gamma_tails, df * HALF), p, real(df) / 2))


@function
def chi2_quantile(p: Number, df: Number) -> Number:
    degrees = _degrees(df)
    need(0 <= p.settled < 1, "p", "0 or more, and below 1", p)
    return _chi2_point(p.value, degrees) if p.value else ZERO
