"""Exact numbers, which remember enough of their origin to print as a teacher would write them."""

import decimal
import math
from collections.abc import Callable
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction

from msgspec import Struct

from chalkup.numbers.numeral import Numeral
from chalkup.numbers.roots import exact_root
from chalkup.source import limits
from chalkup.source.faults import Fault
from chalkup.source.patterns import regex

Rational = int | Fraction
NUMERAL = regex(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
MAX_BITS = int(limits.DIGITS * math.log2(10))
TOO_LONG: int = 10**limits.DIGITS  # the first number that is

# Irrational results carry spare digits, which are dropped before printing or comparing.
# That is how sqrt(2)^2 comes back to 2.
CARRIED = decimal.Context(prec=70, Emax=limits.DIGITS, Emin=-limits.DIGITS)
ANY_SIZE = decimal.Context(CARRIED.prec)
TRUSTED = decimal.Context(prec=50)
TRUSTED_SCALE = 10**TRUSTED.prec
SPARE = CARRIED.prec - TRUSTED.prec
# An exact number and a far smaller one keep all the digits of both, so that 1 − (1 − p) is p.
FAR = 10**15
DEEPEST = limits.DIGITS - 30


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
    depth: int = 0  # the decimals that it carries, if those are more than usual

    @property
    def settled(self) -> Rational:
        """The value to print or to compare."""
        if self.form is not Form.APPROXIMATE:
            return self.value
        if self.depth:
            if self.is_too_small:
                message = (
                    f"this number is not 0, but too small for {limits.DIGITS:,} digits to hold"
                )
                raise Fault(message, "say that it is below some bound, or round it with dec")
            return round(Fraction(self.value), self.depth - SPARE)
        return Fraction(TRUSTED.divide(self.value.numerator, self.value.denominator))

    @property
    def is_too_small(self) -> bool:
        """Whether it lies past the limit on digits, though it is not 0."""
        return bool(self.depth) and not self.value

    @property
    def known_places(self) -> float:
        """How many of its decimals are right. It is negative if even the units are not known."""
        if self.form is not Form.APPROXIMATE:
            return math.inf
        if self.depth:
            return self.depth - SPARE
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
        return self.value and self.settled

    # These work on tops and bottoms, since each Fraction made on the way would double the time.
    def __add__(self, other: "Number") -> "Number":
        return self._plus(other, *other.value.as_integer_ratio())

    def __sub__(self, other: "Number") -> "Number":
        top, bottom = other.value.as_integer_ratio()
        return self._plus(other, -top, bottom)

    def _plus(self, other: "Number", c: int, d: int) -> "Number":
        a, b = self.value.as_integer_ratio()
        top, form = a * d + c * b, max(self.form, other.form)
        if form is Form.APPROXIMATE:
            rough, exact = (a * d, c * b) if self.form is form else (c * b, a * d)
            is_dwarfed = self.form is not other.form and 0 < abs(rough) * FAR < abs(exact)
            if is_dwarfed or self.depth or other.depth:
                return _deep(Fraction(top, b * d), min(_carried(self), _carried(other)))
            if abs(top) * TRUSTED_SCALE < abs(a * d):
                top = 0  # all that is left is the error in the spare digits
        return _ratio(top, b * d, form)

    def __neg__(self) -> "Number":
        return Number(-self.value, self.form, depth=self.depth)

    def __mul__(self, other: "Number") -> "Number":
        if (self.depth or other.depth) and all(n.value or n.depth for n in (self, other)):
            places = (_carried(a) - _size(b.value) for a, b in ((self, other), (other, self)))
            return _deep(Fraction(self.value) * other.value, min(places))
        (a, b), (c, d) = self.value.as_integer_ratio(), other.value.as_integer_ratio()
        return _ratio(a * c, b * d, max(self.form, other.form))

    def __truediv__(self, other: "Number") -> "Number":
        (a, b), (c, d) = self.value.as_integer_ratio(), other.value.as_integer_ratio()
        if not c and not other.settled:
            raise Fault("division by zero")
        if (self.depth or other.depth) and (a or self.depth):
            result = Fraction(a * d, b * c)
            places = min(_carried(self), _carried(other) - _size(result))
            return _deep(result, places + _size(other.value))
        return _ratio(a * d, b * c, max(self.form, other.form, Form.QUOTIENT))

    def __pow__(self, other: "Number") -> "Number":
        if _is_next_to_one(self):
            return exponential(other * logarithm(self))
        base, exponent = Fraction(self.value), other.settled
        if not base and exponent < 0:
            raise Fault("division by zero")
        if base < 0 and exponent.denominator % 2 == 0:
            raise Fault("a negative number has no real root of this kind")
        is_approximate = self.form is Form.APPROXIMATE and base
        root = None if is_approximate else exact_root(base, exponent.denominator)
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


def is_too_long(value: Rational) -> bool:
    return abs(value.numerator) >= TOO_LONG or value.denominator >= TOO_LONG


def checked(value: Rational, form: Form) -> Number:
    if form is Form.APPROXIMATE:
        return _ratio(value.numerator, value.denominator, form)
    if is_too_long(value):
        raise too_long()
    return Number(value.numerator if value.denominator == 1 else value, form)


def _ratio(top: int, bottom: int, form: Form) -> Number:
    if form is Form.APPROXIMATE:
        top, bottom = ANY_SIZE.divide(top, bottom).as_integer_ratio()
    value = Fraction(top, bottom) if top % bottom else top // bottom
    if max(top.bit_length(), bottom.bit_length()) > MAX_BITS and is_too_long(value):
        raise too_long()
    return Number(value, form)


def _size(value: Rational) -> int:
    """About its power of ten."""
    return int((value.numerator.bit_length() - value.denominator.bit_length()) * math.log10(2))


def _carried(number: Number) -> float:
    if number.form is not Form.APPROXIMATE or not (number.value or number.depth):
        return math.inf
    return number.depth or CARRIED.prec - _size(number.value)


def _deep(value: Fraction, places: float) -> Number:
    """The value to so many decimals. If they run out at the limit, it is small but not 0."""
    depth = int(min(places, DEEPEST - max(0, _size(value))))
    if not value or (digits := depth + _size(value)) < SPARE:
        return Number(0, Form.APPROXIMATE, depth=depth if depth > DEEPEST - CARRIED.prec else 0)
    if digits <= CARRIED.prec + 10 or depth <= 0:
        return checked(round(value, depth), Form.APPROXIMATE)
    return Number(round(value, depth), Form.APPROXIMATE, depth=depth)


TOO_SMALL = Number(0, Form.APPROXIMATE, depth=DEEPEST)


def _is_next_to_one(number: Number) -> bool:
    return bool(number.depth) and -1 < (number.value - 1) * FAR < 1


def _series(x: Number, divisors: tuple[int, ...]) -> Number:
    """The sum of the powers of a tiny `x`, each over its divisor."""
    tiny = Fraction(checked(x.value, Form.APPROXIMATE).value)
    result = x / Number(divisors[0])
    for power, divisor in enumerate(divisors[1:], 2):
        if tiny and (1 - power) * _size(tiny) < CARRIED.prec:
            result += checked(tiny**power / divisor, Form.APPROXIMATE)
    return result if result.form is Form.APPROXIMATE else checked(result.value, Form.APPROXIMATE)


def is_decimal(value: Rational) -> bool:
    """Whether its decimals end."""
    return not pow(10, value.denominator.bit_length(), value.denominator)


def parse_number(text: str) -> Number:
    """The number that a `NUMERAL` spells."""
    digits, _, exponent = text.lower().replace(".", "").partition("e")
    if len(digits) > limits.DIGITS or len(exponent.lstrip("+-0")) > len(str(limits.DIGITS)):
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
    if _is_next_to_one(number):
        return exponential(logarithm(number) / Number(2))
    root = exact_root(Fraction(number.value), 2)
    return approximate(CARRIED.sqrt, number) if root is None else checked(root, number.form)


def logarithm(number: Number, base: Number | None = None) -> Number:
    if number.value <= 0:
        raise Fault("only a positive number has a logarithm")
    if _is_next_to_one(number):
        natural = _series(number - Number(1), (1, -2, 3, -4, 5))
    else:
        natural = Number(0) if number.settled == 1 else approximate(CARRIED.ln, number)
    return natural if base is None else natural / logarithm(base)


def exponential(number: Number) -> Number:
    if number.value < -2 * limits.DIGITS:
        raise too_long()
    if (number.value or number.depth) and -1 < number.value * FAR < 1:
        return Number(1) + _series(number, (1, 2, 6, 24, 120))
    return approximate(CARRIED.exp, number) if number.value else Number(1)
