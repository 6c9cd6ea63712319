"""What columns come to."""

import math
from fractions import Fraction

from chalkup.expressions.function import function, need, sample_in, worked_as
from chalkup.expressions.values import UNDEFINED, Column, Value
from chalkup.numbers.number import Number, square_root
from chalkup.numbers.sample import Sample
from chalkup.source.faults import Fault

SQUARES = "sum((x - mean(x))^2)"
PRODUCTS = "sum((x - mean(x)) * (y - mean(y)))"


def at_least(count: int, name: str, sample: Sample) -> Sample:
    if len(sample) < count:
        wanted = "one number" if count == 1 else f"{count} numbers"
        hint = "check that `where` or `group-by` leaves enough rows"
        raise Fault(f"`{name}` needs at least {wanted}, and has {len(sample)}", hint)
    return sample


def variation(name: str, which: str, sample: Sample) -> Number:
    """The sum of squares, where something is to be divided by it."""
    if not at_least(2, name, sample).squares.value:
        raise Fault(f"`{name}` is undefined, since every value of `{which}` is the same")
    return sample.squares


@function
def cumsum(x: Column) -> Value:
    defined = x.values.index(UNDEFINED) if UNDEFINED in x.values else len(x.values)
    totals: list[Value] = [*sample_in(Column(x.values[:defined])).running_totals()]
    return Column(totals + [UNDEFINED] * (len(x.values) - defined), x.rows)


def quantile_of(sample: Sample, p: Number) -> Number:
    """Between the two nearest values, as NumPy and R have it."""
    place = p * Number(len(sample) - 1)
    low = sample.ordered[at := math.floor(place.settled)]
    if place.settled == at:
        return Number(low.value, low.form)
    return low + (sample.ordered[at + 1] - low) * (place - Number(at))


@function
def median(x: Sample) -> Number:
    return quantile_of(at_least(1, "median", x), Number(Fraction(1, 2)))


@function
def quantile(x: Sample, p: Number) -> Number:
    need(0 <= p.settled <= 1, "p", "from 0 to 1", p)
    return quantile_of(at_least(1, "quantile", x), p)


def variance(name: str, sample: Sample, lost: int = 1) -> Number:
    return at_least(lost + 1, name, sample).squares / Number(len(sample) - lost)


@worked_as(f"{SQUARES} / (len(x) - 1)")
@function
def var(x: Sample) -> Number:
    return variance("var", x)


@worked_as(f"sqrt({SQUARES} / (len(x) - 1))")
@function
def sd(x: Sample) -> Number:
    return square_root(variance("sd", x))


@worked_as(f"{SQUARES} / len(x)")
@function
def pvar(x: Sample) -> Number:
    return variance("pvar", x, lost=0)


@worked_as(f"sqrt({SQUARES} / len(x))")
@function
def psd(x: Sample) -> Number:
    return square_root(variance("psd", x, lost=0))


@worked_as(f"{PRODUCTS} / (len(x) - 1)")
@function
def cov(x: Sample, y: Sample) -> Number:
    return at_least(2, "cov", x).products(y) / Number(len(x) - 1)


@worked_as("cov(x, y) / sqrt(var(x) * var(y))")
@function
def cor(x: Sample, y: Sample) -> Number:
    spread = square_root(variation("cor", "x", x) * variation("cor", "y", y))
    return x.products(y) / spread
