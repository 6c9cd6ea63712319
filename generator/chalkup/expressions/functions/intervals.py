"""Confidence intervals."""

from fractions import Fraction

from chalkup.expressions.function import function, need
from chalkup.expressions.functions.distributions import inner_probability, normal_point, t_point
from chalkup.expressions.functions.summaries import variance
from chalkup.expressions.printing import spell
from chalkup.expressions.values import Fields
from chalkup.numbers.number import Number, quotient, square_root
from chalkup.numbers.sample import Sample

USUAL = Number(Fraction(95, 100))


def _upper_end(level: Number) -> Fraction:
    return Fraction(1 + inner_probability("level", level), 2)


@function
def wilson(hits: int, n: int, level: Number = USUAL) -> Fields:
    need(n > 0, "n", "above 0", n)
    need(0 <= hits <= n, "hits", f"from 0 to `n`, which is {spell(Number(n))}", hits)
    z = normal_point(_upper_end(level))
    centre, size = Number(hits) + z * z / Number(2), Number(n) + z * z
    margin = z * square_root(quotient(hits * (n - hits), n) + z * z / Number(4))
    low = (centre - margin) / size if hits else Number(0)
    return Fields({"low": low, "high": (centre + margin) / size if hits < n else Number(1)})


@function
def t_interval(column: Sample, level: Number = USUAL) -> Fields:
    error = square_root(variance("t_interval", column) / column.size)
    margin = t_point(_upper_end(level), len(column) - 1) * error if error.value else error
    return Fields({"low": column.mean - margin, "high": column.mean + margin})
