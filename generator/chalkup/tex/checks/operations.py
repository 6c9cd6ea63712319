"""What the calculator's signs and functions do. Where one has no value, it raises a `Fault`."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from chalkup.numbers.number import CARRIED, Form, Number, checked, exponential, logarithm
from chalkup.source.faults import Fault

LARGEST_COUNT = 1000
# An irrational number is carried to 70 digits. A sum may spend 25 of them, and 30 are compared.
WIDEST_SUM, TOLERANCE = 10**25, Fraction(1, 10**30)
TRIGONOMETRY = "sin cos tan cot sec csc sinh cosh tanh arcsin arccos arctan".split()


class ByZero(Fault):
    pass


class NotReal(Fault):
    """A negative number's logarithm, or its root."""


def divide(top: Number, bottom: Number) -> Number:
    if not bottom.value:
        raise ByZero("division by zero")
    return top / bottom


def power(base: Number, exponent: Number) -> Number:
    if base.value < 0 and exponent.value.denominator % 2 == 0:
        raise NotReal("a negative number has no such root")
    return base**exponent


def log(number: Number, *base: Number) -> Number:
    if number.value < 0:
        raise NotReal("a negative number has no logarithm")
    return logarithm(number, *base)


def size(number: Number) -> Fraction:
    return abs(Fraction(number.value))


def add(left: Number, right: Number) -> Number:
    if Form.APPROXIMATE in (left.form, right.form):
        small, large = sorted((size(left), size(right)))
        if small and large > small * WIDEST_SUM:
            raise Fault("a term is too small to be carried")
    return left + right


def compare(left: Number, right: Number) -> int:
    """Below, at or above 0, as `left` is to `right`."""
    difference = left.value - right.value
    if Form.APPROXIMATE in (left.form, right.form):
        error = TOLERANCE * max(size(left), size(right), TOLERANCE)
        difference = 0 if -error <= difference <= error else difference
    return (difference > 0) - (difference < 0)


# The results of `compare` under which each relation holds.
ORDERS = {"=": {0}, "≠": {-1, 1}, "<": {-1}, ">": {1}, "≤": {-1, 0}, "≥": {0, 1}}


def whole(number: Number, least: int = -LARGEST_COUNT) -> int:
    if number.settled.denominator != 1 or not least <= number.settled <= LARGEST_COUNT:
        raise Fault("this is no count")
    return int(number.settled)


def factorial(number: Number) -> Number:
    return Number(math.factorial(whole(number, 0)))


def binomial(top: Number, bottom: Number) -> Number:
    return Number(math.comb(whole(top, 0), whole(bottom, 0)))


def root(number: Number, degree: Number) -> Number:
    return power(number, Number(1) / degree)


def _by_mpmath(name: str, number: Number) -> Number:
    import mpmath

    if size(number) > LARGEST_COUNT:
        raise Fault("this angle is too large")
    with mpmath.workdps(CARRIED.prec):
        try:
            function = getattr(mpmath, name.replace("arc", "a"))
            result = function(mpmath.mpf(number.value.numerator) / number.value.denominator)
        except ZeroDivisionError:
            result = None
        if not isinstance(result, mpmath.mpf) or abs(result) > WIDEST_SUM:
            raise Fault(f"`{name}` has no value here")
        # What is left of sin π is only the error in π.
        value = Fraction(str(result)) if abs(result) > TOLERANCE**2 else 0
    return checked(value, Form.APPROXIMATE)


def _gcd(*numbers: Number) -> Number:
    if any(number.value.denominator != 1 for number in numbers):
        raise Fault("only whole numbers have divisors")
    return Number(math.gcd(*(number.value.numerator for number in numbers)))


Operation = Callable[..., Number]

# Written with parts above or inside one another.
STACKS: dict[str, Operation] = {
    "frac": divide,
    "root": root,
    "binom": binomial,
    "abs": lambda number: Number(abs(number.value), number.form),
    "cancel": lambda number: number,
}
FENCES: dict[str, tuple[str, Operation]] = {
    "|": ("|", STACKS["abs"]),
    "⌊": ("⌋", lambda number: Number(math.floor(number.settled))),
    "⌈": ("⌉", lambda number: Number(math.ceil(number.settled))),
}
OF_LISTS: dict[str, Operation] = {
    "min": lambda *numbers: min(numbers, key=lambda number: number.value),
    "max": lambda *numbers: max(numbers, key=lambda number: number.value),
    "gcd": _gcd,
}
FUNCTIONS: dict[str, Operation] = {"ln": log, "exp": exponential}
# Among plain numbers, an angle may be in degrees and a logarithm's base 2 or 10.
FUNCTIONS_OF_LETTERS: dict[str, Operation] = {
    **FUNCTIONS,
    "log": log,
    **{name: partial(_by_mpmath, name) for name in TRIGONOMETRY},
}
CONSTANTS: dict[str, Callable[[], Number]] = {
    "e": lambda: exponential(Number(1)),
    "π": lambda: _by_mpmath("arccos", Number(-1)),
}
