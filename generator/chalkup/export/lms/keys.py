"""The page's marking rule, in the terms that an LMS has: decimals, each with a margin."""

from decimal import ROUND_HALF_UP, ROUND_UP, Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from chalkup.document.marking import Range, hull
from chalkup.source.faults import Fault

HELD = 13  # significant digits that come through an LMS's floating point and its comparisons
LISTED = 8  # significant digits of the longest rounding that is an answer of its own
NEAREST = Context(HELD, ROUND_HALF_UP)


class Accepted(NamedTuple):
    value: Decimal
    margin: Decimal = Decimal(0)

    @property
    def ends(self) -> tuple[Decimal, Decimal]:
        return self.value - self.margin, self.value + self.margin


def accepted(right: list[Range], system: str) -> list[Accepted]:
    """Each short rounding by itself, since the numbers between them are wrong, then the rest."""
    first, high = right[0]
    if (first == high and not _fits(first, HELD)) or 0 < high - first < abs(high) / 10**HELD:
        message = f"{system} cannot hold this answer to more than {HELD} significant digits"
        raise Fault(message, "ask for it in a larger unit, or give a `tolerance`")
    alone, rest = [], []
    for at, (low, high) in enumerate(right):
        if low == high and (not at or _fits(low, LISTED)):
            alone.append(Accepted(_decimal(low, NEAREST)))
        else:
            rest.append((low, high))
    return [*alone, covering(hull(rest))] if rest else alone


def covering(ends: Range) -> Accepted:
    """The narrowest that holds the range."""
    low, high = ends
    value = _decimal((low + high) / 2, NEAREST)
    reach = max(high - Fraction(value), Fraction(value) - low)
    digits = HELD if _fits(reach, HELD) or reach * 10**LISTED > abs(high) else 2
    return Accepted(value, _decimal(reach, Context(digits, ROUND_UP)))


def written(number: Decimal) -> str:
    return f"{number.normalize():f}"


def _fits(value: Fraction, digits: int) -> bool:
    return _decimal(value, Context(digits)).as_integer_ratio() == value.as_integer_ratio()


def _decimal(value: Fraction, context: Context) -> Decimal:
    return context.divide(value.numerator, value.denominator)
