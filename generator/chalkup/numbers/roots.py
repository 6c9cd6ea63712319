"""Roots that are rational."""

import math
from fractions import Fraction


def exact_root(value: Fraction, degree: int) -> Fraction | None:
    if degree == 1 or value in (0, 1):
        return value
    if degree > max(value.numerator.bit_length(), value.denominator.bit_length()):
        return None
    top, bottom = (_floor_root(abs(part), degree) for part in value.as_integer_ratio())
    top = top if value.numerator > 0 else -top
    is_exact = (top**degree, bottom**degree) == value.as_integer_ratio()
    return Fraction(top, bottom) if is_exact else None


def _floor_root(whole: int, degree: int) -> int:
    if degree == 2:
        return math.isqrt(whole)
    guess: int = 1 << -(-whole.bit_length() // degree)  # for Newton's method, from above
    while (better := ((degree - 1) * guess + whole // guess ** (degree - 1)) // degree) < guess:
        guess = better
    return guess
