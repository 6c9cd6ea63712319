"""How a number is spelled."""

import math
from decimal import Decimal
from fractions import Fraction

from chalkup.exact.number import Form, Number, Rational

MINUS = "−"
LARGEST_DENOMINATOR = 999
KEPT = 4  # decimals, or significant digits if those end later


def spell(number: Number) -> str:
    if number.shown is not None:
        return number.shown
    value = number.settled
    if type(value) is int and 0 <= value < 10**18:  # by far the commonest case
        return str(value)
    if value.denominator == 1:
        return _fixed(value.numerator, 0)
    if number.form is Form.DECIMAL:
        places = value.denominator.bit_length()
        return _fixed(int(value * 10**places), places).rstrip("0")
    if number.form is Form.QUOTIENT and value.denominator <= LARGEST_DENOMINATOR:
        return as_fraction(value)
    return _cut(value)


def as_fraction(value: Rational) -> str:
    top = _fixed(value.numerator, 0)
    return top if value.denominator == 1 else f"{top}/{_fixed(value.denominator, 0)}"


def round_half_away(value: Rational, places: int) -> int:
    """The value in units of its last decimal place."""
    units = math.floor(abs(Fraction(value)) * Fraction(10) ** places + Fraction(1, 2))
    return units if value >= 0 else -units


def rounded(number: Number, places: int) -> Number:
    units = round_half_away(number.settled, places)
    return Number(Fraction(units, 10**places), shown=_fixed(units, places))


def percentage(number: Number, places: int) -> Number:
    units = round_half_away(number.settled, places + 2)
    return Number(Fraction(units, 10 ** (places + 2)), shown=_fixed(units, places) + "%")


def _cut(value: Rational) -> str:
    zeros = math.log10(value.denominator) - math.log10(abs(value.numerator))
    places = max(KEPT, int(zeros))
    while abs(value) * 10**places < 10 ** (KEPT - 1):
        places += 1
    scaled = value * 10**places
    text = _fixed(int(scaled), places)
    return text.rstrip("0") if scaled.denominator == 1 else text + "…"


def _fixed(units: int, places: int) -> str:
    digits = str(Decimal(abs(units))).zfill(places + 1)  # str(int) refuses long numbers
    text = f"{digits[:-places]}.{digits[-places:]}" if places else digits
    return MINUS + text if units < 0 else text
