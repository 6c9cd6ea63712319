"""What a box plot shows of a sample, with Matplotlib's whiskers."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from typing import NamedTuple

from chalkup.data.bins import SETTLED
from chalkup.expressions.functions.summaries import quantile_of
from chalkup.numbers.number import Number
from chalkup.numbers.sample import Sample

REACH = Number(Fraction(3, 2))  # of a whisker, in lengths of the box


class Summary(NamedTuple):
    size: Number
    q1: Number
    median: Number
    q3: Number
    whiskers: list[Number]
    outliers: list[Number]


def summary_of(sample: Sample) -> Summary:
    """A whisker ends at the furthest value within its reach, but never inside the box."""
    q1, median, q3 = (quantile_of(sample, Number(Fraction(n, 4))) for n in (1, 2, 3))
    values = sample.ordered
    first = bisect_left(values, (q1 - REACH * (q3 - q1)).settled, key=SETTLED)
    end = bisect_right(values, (q3 + REACH * (q3 - q1)).settled, key=SETTLED)
    whiskers = [min(q1, values[first], key=SETTLED), max(q3, values[end - 1], key=SETTLED)]
    return Summary(sample.size, q1, median, q3, whiskers, values[:first] + values[end:])
