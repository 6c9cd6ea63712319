"""Exact numbers, which remember enough of their origin to print as a teacher would write them."""

import decimal
import math
from collections.abc import Callable, Iterable
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction

from msgspec import Struct

from chalkup.numbers.numeral import Numeral
from chalkup.source import limits
from chalkup.source.faults import Fault
from chalkup.source.patterns import regex

Rational = int | Fraction
NUMERAL = regex(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
MAX_BITS = int(limits.DIGITS * math.log2(10))

# Irrational results carry spare digits, which are dropped before printing or comparing.
# That is how sqrt(2)^2 comes back to 2.
CARRIED = decimal.Context(prec=70, Emax=limits.DIGITS, Emin=-limits.DIGITS)
ANY_SIZE = decimal.Context(CARRIED.prec)
TRUSTED = decimal.Context(prec=50)
TRUSTED_SCALE = 10**TRUSTED.prec


class Form(IntEnum):
    """A result has the highest form among its operands."""

    DECIMAL = 0
    QUOTIENT = 1
    APPROXIMATE = 2


class Number(Struct, frozen=True, gc=False):
    value: Rational
    form: Form = Form.DECIMAL
    # Arithmetic forgets both of these.
    shown: Numeral | None = None  # wherever it is printed: set by dec, pct and frac
    written: Numeral | None = None  # in a drawn cell: as its author typed it

    @property
    def settled(self) -> Rational:
        """The value to print or to compare."""
        if self.form is not Form.APPROXIMATE:
            return self.value
        return Fraction(TRUSTED.divide(self.value.numerator, self.value.denominator))

    @property
    def known_places(self) -> float:
        """How many of its decimals are right. It is negative if even the units are not known."""
        if self.form is not Form.APPROXIMATE:
            return math.inf
        carried = ANY_SIZE.divide(self.value.numerator, self.value.denominator)
        _, digits, power = carried.normalize(TRUSTED).as_tuple()
        if len(digits) <= 18 or (int(power) >= 0 and carried.adjusted() < TRUSTED.prec - 10):
            return math.inf  # it has come back to an exact number, as sqrt(2)^2 does
        left = len(carried.normalize(ANY_SIZE).as_tuple().digits)  # fewer after a subtraction
        return min(TRUSTED.prec, left - 3) - carried.adjusted() - 1

    def known_to(self, places: int) -> Rational:
        """The settled value, for rounding at a place that must not be past what is known."""
        if places > (known := self.known_places):
            most = f"its first {TRUSTED.prec} digits" if known < 1 else f"{known} decimal places"
            raise Fault(f"this number is not exact, and is known only to {most}", "ask for fewer")
        return self.settled

    # These work on tops and bottoms, since each Fraction made on the way would double the time.
    def __add__(self, other: "Number") -> "Number":
        return self._plus(other.form, *other.value.as_integer_ratio())

    def __sub__(self, other: "Number") -> "Number":
        top, bottom = other.value.as_integer_ratio()
        return self._plus(other.form, -top, bottom)

    def _plus(self, form: Form, c: int, d: int) -> "Number":
        a, b = self.value.as_integer_ratio()
        top, form = a * d + c * b, max(self.form, form)
        if form is Form.APPROXIMATE and abs(top) * TRUSTED_SCALE < abs(a * d):
            top = 0  # all that is left is the error in the spare digits
        return _ratio(top, b * d, form)

    def __neg__(self) -> "Number":
        return Number(-self.value, self.form)

    def __mul__(self, other: "Number") -> "Number":
        (a, b), (c, d) = self.value.as_integer_ratio(), other.value.as_integer_ratio()
        return _ratio(a * c, b * d, max(self.form, other.form))

    def __truediv__(self, other: "Number") -> "Number":
        (a, b), (c, d) = self.value.as_integer_ratio(), other.value.as_integer_ratio()
        if not c:
            raise Fault("division by zero")
        return _ratio(a * d, b * c, max(self.form, other.form, Form.QUOTIENT))

    def __pow__(self, other: "Number") -> "Number":
        base, exponent = Fraction(self.value), other.settled
        if not base and exponent < 0:
            raise Fault("division by zero")
        if base < 0 and exponent.denominator % 2 == 0:
            raise Fault("a negative number has no real root of this kind")
        is_approximate = self.form is Form.APPROXIMATE and base
        root = None if is_approximate else _exact_root(base, exponent.denominator)
        if root is None:
            sign = -1 if base < 0 and exponent.numerator % 2 else 1
            size = approximate(CARRIED.power, Number(abs(base)), other)
            return Number(sign * size.value, size.form)
        if (_bits(root) - 1) * abs(exponent.numerator) > MAX_BITS:
            raise too_long()
        form = max(self.form, Form.QUOTIENT if exponent < 0 else Form.DECIMAL)
        return checked(root**exponent.numerator, form)


class Abridged(Number, frozen=True, kw_only=True, gc=True):
    """A number for which a shorter one does as well in print, as for a threshold.

    `shorter` is given the least number of decimals that it is to keep.
    """

    shorter: Callable[[int], Number]


PI = "3.141592653589793238462643383279502884197169399375105820974944592307816"
CONSTANTS = {
    "pi": Number(Fraction(PI), Form.APPROXIMATE),
    "e": Number(Fraction(CARRIED.exp(1)), Form.APPROXIMATE),
}


def too_long() -> Fault:
    return Fault(f"this number is past the limit of {limits.DIGITS:,} digits")


def _bits(value: Rational) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def checked(value: Rational, form: Form) -> Number:
    if form is Form.APPROXIMATE:
        return _ratio(value.numerator, value.denominator, form)
    if _bits(value) > MAX_BITS:
        raise too_long()
    return Number(value.numerator if value.denominator == 1 else value, form)


def _ratio(top: int, bottom: int, form: Form) -> Number:
    if form is Form.APPROXIMATE:
        top, bottom = ANY_SIZE.divide(top, bottom).as_integer_ratio()
    value = Fraction(top, bottom) if top % bottom else top // bottom
    if max(top.bit_length(), bottom.bit_length()) > MAX_BITS and _bits(value) > MAX_BITS:
        raise too_long()
    return Number(value, form)


def is_decimal(value: Rational) -> bool:
    """Whether its decimals end."""
    return not pow(10, value.denominator.bit_length(), value.denominator)


def total(numbers: Iterable[Number]) -> Number:
    """Exact until its fraction would near the limit on digits, then good to 50 of them."""
    result = Number(0)
    for number in numbers:
        if max(result.value.denominator, number.value.denominator).bit_length() > MAX_BITS // 2:
            result = checked(result.value, Form.APPROXIMATE)
        result += number
    return result


def parse_number(text: str) -> Number:
    """The number that a `NUMERAL` spells."""
    exponent = text.lower().partition("e")[2].lstrip("+-0")
    if len(text) > limits.DIGITS or len(exponent) > len(str(limits.DIGITS)):
        raise too_long()
    return checked(int(text) if text.isdigit() else Fraction(Decimal(text)), Form.DECIMAL)


def from_decimal(value: Decimal) -> Number:
    top, bottom = value.as_integer_ratio()
    return Number(top if bottom == 1 else Fraction(top, bottom))


def quotient(top: Rational, bottom: Rational) -> Number:
    return Number(Fraction(top, bottom), Form.QUOTIENT)


def approximate(function: Callable[..., Decimal], *operands: Number) -> Number:
    try:
        result = function(
            *(CARRIED.divide(n.value.numerator, n.value.denominator) for n in operands)
        )
    except decimal.DecimalException:
        raise too_long() from None
    return checked(Fraction(result), Form.APPROXIMATE)


def square_root(number: Number) -> Number:
    if number.value < 0:
        raise Fault("a negative number has no real square root")
    root = _exact_root(Fraction(number.value), 2)
    return approximate(CARRIED.sqrt, number) if root is None else checked(root, number.form)


def logarithm(number: Number, base: Number | None = None) -> Number:
    if number.value <= 0:
        raise Fault("only a positive number has a logarithm")
    natural = Number(0) if number.settled == 1 else approximate(CARRIED.ln, number)
    return natural if base is None else natural / logarithm(base)


def exponential(number: Number) -> Number:
    if number.value < -2 * limits.DIGITS:
        raise too_long()
    return approximate(CARRIED.exp, number) if number.value else Number(1)


def _exact_root(value: Fraction, degree: int) -> Fraction | None:
    if degree == 1 or value in (0, 1):
        return value
    if degree > _bits(value):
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
