"""Roots that are rational."""

from fractions import Fraction


def exact_root(value: Fraction, degree: int) -> Fraction | None:
    if degree == 1 or value in (0, 1):
        return value
    if degree > max(value.numerator.bit_length(), value.denominator.bit_length()):
        return None
    top, bottom = (_floor_root(abs(part), degree) for part in value.as_integer_ratio())
    root = Fraction(top if value > 0 else -top, bottom)
    return root if root**degree == value else None


def _floor_root(whole: int, degree: int) -> int:
    """Newton's method, from above."""
    guess: int = 1 << -(-whole.bit_length() // degree)
    while (better := ((degree - 1) * guess + whole // guess ** (degree - 1)) // degree) < guess:
        guess = better
    return guess
