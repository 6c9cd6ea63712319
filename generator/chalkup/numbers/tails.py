"""The gamma and beta distributions, from which the others follow.

mpmath's own incomplete functions stall on large parameters and have no inverses. So it supplies
the factor in front, and the sums run in `decimal`, which is many times quicker.
"""

import decimal
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from chalkup.numbers.number import MAX_BITS, Rational, too_long
from chalkup.numbers.precise import DIGITS, Real, mp, real

SUMS = decimal.Context(DIGITS, Emin=decimal.MIN_EMIN, Emax=decimal.MAX_EMAX)
NEGLIGIBLE = Decimal(10) ** (8 - DIGITS)
Layers = Iterator[tuple[Decimal, Decimal]]


class Tails(NamedTuple):
    """Of a positive quantity, at one point. Even a tiny tail has all its digits."""

    below: Real
    above: Real
    slope: Real  # of `below`, against the quantity's logarithm


@lru_cache(maxsize=4096)
def log_gamma(a: Rational) -> Real:
    return mp().loggamma(real(a))


def gamma_factor(a: Rational, x: Real) -> Real:
    return mp().exp(real(a) * mp().log(x) - x - log_gamma(a))


def beta_factor(a: Rational, b: Rational, odds: Real) -> Real:
    powers = real(a) * mp().log(odds) - real(a + b) * mp().log(1 + odds)
    return mp().exp(powers + log_gamma(a + b) - log_gamma(a) - log_gamma(b))


def gamma_tails(a: Rational, x: Real) -> Tails:
    factor = gamma_factor(a, x)
    with decimal.localcontext(SUMS):
        shape, at = _decimal(a), Decimal(str(x))
        if at < shape + 20:
            below = factor * mp().mpf(str(_gamma_series(shape, at)))
            return Tails(below, 1 - below, factor)
        layers = ((n * (shape - n), at + 2 * n + 1 - shape) for n in count(1))
        above = factor / _continued_fraction(at + 1 - shape, layers)
    return Tails(1 - above, above, factor)


def _gamma_series(a: Decimal, x: Decimal) -> Decimal:
    total = term = 1 / a
    while term > total * NEGLIGIBLE:
        a += 1
        term = term * x / a
        total += term
    return total


def beta_tails(a: Rational, b: Rational, odds: Real) -> Tails:
    """At the x for which x / (1 − x) is `odds`, so that neither end loses digits."""
    factor = beta_factor(a, b, odds)
    with decimal.localcontext(SUMS):
        first, second, ratio = _decimal(a), _decimal(b), Decimal(str(odds))
        if ratio * (second + 1) < first + 1:
            layers = _beta_layers(first, second, ratio / (1 + ratio))
            below = factor / real(a) / _continued_fraction(Decimal(1), layers)
            return Tails(below, 1 - below, factor)
        layers = _beta_layers(second, first, 1 / (1 + ratio))
        above = factor / real(b) / _continued_fraction(Decimal(1), layers)
    return Tails(1 - above, above, factor)


def _beta_layers(a: Decimal, b: Decimal, x: Decimal) -> Layers:
    one = Decimal(1)
    for m in count():
        middle = a + 2 * m + 1
        yield -(a + m) * (a + b + m) * x / ((middle - 1) * middle), one
        yield (m + 1) * (b - m - 1) * x / (middle * (middle + 1)), one


def _continued_fraction(start: Decimal, layers: Layers) -> Real:
    """start + a₁ / (b₁ + a₂ / (b₂ + …)), from the ratios of its successive convergents."""
    value, tops, bottoms = start, start, Decimal(0)
    for a, b in layers:
        tops, bottoms = b + a / tops, 1 / (b + a * bottoms)
        value *= (change := tops * bottoms)
        if abs(change - 1) < NEGLIGIBLE:
            break
    return mp().mpf(str(value))


def _decimal(value: Rational) -> Decimal:
    return Decimal(value.numerator) / value.denominator


def inverse(tails: Callable[[Real], Tails], p: Rational, start: Real) -> Real:
    """The point that has the probability `p` below it.

    Newton's method, on the logarithms of the point and of the smaller tail. That curve is concave
    for both distributions, so it converges from any start.
    """
    is_low = 2 * p < 1
    goal, x, stride = mp().log(real(p if is_low else 1 - p)), start, 1
    while True:
        below, above, slope = tails(x)
        tail = below if is_low else above
        step = (goal - mp().log(tail)) * tail / (slope if is_low else -slope)
        if abs(step) > stride:  # a flat stretch would throw it far past the goal
            step, stride = stride * mp().sign(step), 2 * stride
        x *= mp().exp(step)
        if abs(step) < 1e-40:
            return x
        if abs(mp().mag(x)) > 16 * MAX_BITS:
            raise too_long()
