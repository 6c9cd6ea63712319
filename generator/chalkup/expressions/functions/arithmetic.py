"""Rounding, counting and angles."""

import math
from fractions import Fraction
from itertools import chain

from chalkup.expressions.function import function, need, worked_as, written_as
from chalkup.numbers.digits import MOST_PLACES, round_half_away
from chalkup.numbers.number import MAX_BITS, TRUSTED, Form, Number, checked, is_too_long, too_long
from chalkup.numbers.precise import DIGITS, Real, exactly, from_real, mp, real
from chalkup.source.faults import Fault


@written_as("round(%s)", r"\operatorname{round}\left(%s\right)")
@function
def round_(x: Number, places: int = 0) -> Number:
    need(abs(places) <= MOST_PLACES, "places", f"from −{MOST_PLACES} to {MOST_PLACES}", places)
    return checked(
        round_half_away(x.known_to(places), places) / Fraction(10) ** places, Form.DECIMAL
    )


@written_as("⌊%s⌋", r"\left\lfloor %s\right\rfloor")
@function
def floor(x: Number) -> Number:
    return Number(math.floor(x.known_to(0)))


@written_as("⌈%s⌉", r"\left\lceil %s\right\rceil")
@function
def ceil(x: Number) -> Number:
    return Number(math.ceil(x.known_to(0)))


@written_as("mod(%s)", r"\operatorname{mod}\left(%s\right)")
@function
def mod(x: Number, divisor: Number) -> Number:
    return x - divisor * Number(math.floor((x / divisor).known_to(0)))


def _counts(**given: int) -> None:
    for name, value in given.items():
        need(value >= 0, name, "0 or more", value)


def _arrangements(n: int, k: int) -> int:
    if k <= n and k * (n.bit_length() - 3) > MAX_BITS:  # there are more than (n/e)^k
        raise too_long()
    return math.perm(n, k)


@written_as("%s!", "%s!", is_postfix=True)
@function
def factorial(n: int) -> int:
    _counts(n=n)
    return _arrangements(n, n)


@worked_as("factorial(n) / factorial(n - k)")
@function
def perm(n: int, k: int) -> int:
    _counts(n=n, k=k)
    return _arrangements(n, k)


@written_as("C(%s, %s)", r"\binom{%s}{%s}")
@function
def comb(n: int, k: int) -> int:
    _counts(n=n, k=k)
    if (fewer := min(k, n - k)) > 0 and fewer * ((n // fewer).bit_length() - 1) > MAX_BITS:
        raise too_long()
    return math.comb(n, k)


@written_as("gcd(%s)", r"\gcd\left(%s\right)")
@function
def gcd(*values: list[int]) -> int:
    return math.gcd(*chain(*values))


@written_as("lcm(%s)", r"\operatorname{lcm}\left(%s\right)")
@function
def lcm(*values: list[int]) -> int:
    multiple = 1
    for value in chain(*values):
        if is_too_long(multiple := math.lcm(multiple, value)):
            raise too_long()
    return multiple


def _cosine_and_sine(angle: Number) -> tuple[Real, Real]:
    """What is left of sin(pi) is only the error in pi's spare digits, so it counts as 0."""
    is_exact, size = angle.form is not Form.APPROXIMATE, abs(Fraction(angle.value))
    if not is_exact and size > 10**15:
        raise Fault("this angle is too large for its digits to say where it points")
    with mp().workdps(DIGITS + int(size).bit_length() // 3):
        cosine, sine = mp().cos_sin(real(angle.value))
    noise = 0 if is_exact else real(size) / 10**TRUSTED.prec
    return cosine * (abs(cosine) > noise), sine * (abs(sine) > noise)


def _ratio(value: Real, angle: Number) -> Number:
    """Only halves are rational, and only at 0 or at fractions of pi."""
    number = from_real(value)
    may_be_rational = angle.form is Form.APPROXIMATE or not angle.value
    is_half = abs(number.settled) in (0, Fraction(1, 2), 1)
    return exactly(number.settled) if may_be_rational and is_half else number


@written_as("sin(%s)", r"\sin\left(%s\right)")
@function
def sin(x: Number) -> Number:
    return _ratio(_cosine_and_sine(x)[1], x)


@written_as("cos(%s)", r"\cos\left(%s\right)")
@function
def cos(x: Number) -> Number:
    return _ratio(_cosine_and_sine(x)[0], x)


@written_as("tan(%s)", r"\tan\left(%s\right)")
@function
def tan(x: Number) -> Number:
    cosine, sine = _cosine_and_sine(x)
    if not cosine:
        raise Fault("a right angle has no tangent")
    return _ratio(sine / cosine, x)
