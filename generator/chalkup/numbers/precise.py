"""The way to mpmath and back. It is loaded when a page first needs it."""

from fractions import Fraction
from functools import cache
from typing import Any, TypeAlias

from chalkup.numbers.number import (
    CARRIED,
    MAX_BITS,
    Form,
    Number,
    Rational,
    checked,
    is_decimal,
    too_long,
)

Real: TypeAlias = Any  # an mpmath number
DIGITS = CARRIED.prec + 20  # some are lost to large arguments, and to taking a tail from 1
SMALLEST_BITS = -(MAX_BITS - 400)  # anything smaller has no room for its digits, and counts as 0
SHORT = 10**12


@cache
def mp() -> Any:
    """A context of our own, so that a plug-in's use of mpmath is not disturbed."""
    import mpmath

    context = mpmath.MPContext()
    context.dps = DIGITS
    return context


def real(value: Rational) -> Real:
    return mp().mpf(value.numerator) / value.denominator


def from_real(value: Real) -> Number:
    if not value or (size := mp().mag(value)) < SMALLEST_BITS:
        return Number(0, Form.APPROXIMATE)
    if size > MAX_BITS:
        raise too_long()
    digits, power = abs(int(value.man)) * (1 if value > 0 else -1), int(value.exp)
    return checked(Fraction(digits << max(power, 0), 1 << max(-power, 0)), Form.APPROXIMATE)


def exactly(value: Rational, form: Form = Form.DECIMAL) -> Number:
    """A result that prints as a decimal if its arguments did, and if it soon ends."""
    is_short = value.denominator <= SHORT and is_decimal(value)
    return checked(value, form if is_short else max(form, Form.QUOTIENT))


def recognised(number: Number) -> Number:
    """Some functions are rational at a few points, where every carried digit says so."""
    near = Fraction(number.value).limit_denominator(10**20)
    is_rational = abs(near - number.value) * 10 ** (CARRIED.prec - 5) <= min(abs(near), 1)
    return exactly(near) if is_rational and near else number
