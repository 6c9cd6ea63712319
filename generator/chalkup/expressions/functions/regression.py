"""The least-squares line, and how far predictions miss."""

from chalkup.expressions.function import function, worked_as
from chalkup.expressions.functions.summaries import at_least, variation
from chalkup.numbers.number import Number, square_root
from chalkup.numbers.sample import Sample

ERRORS = "sum((actual - predicted)^2)"


def _slope(name: str, x: Sample, y: Sample) -> Number:
    spread = variation(name, "x", x)
    return x.products(y) / spread


@worked_as("cov(x, y) / var(x)")
@function
def slope(x: Sample, y: Sample) -> Number:
    return _slope("slope", x, y)


@worked_as("mean(y) - slope(x, y) * mean(x)")
@function
def intercept(x: Sample, y: Sample) -> Number:
    return -(_slope("intercept", x, y) * x.mean) + y.mean


@worked_as("sum(abs(actual - predicted)) / len(actual)")
@function
def mae(actual: Sample, predicted: Sample) -> Number:
    return at_least(1, "mae", actual).distance(predicted, 1) / actual.size


@worked_as(f"sqrt({ERRORS} / len(actual))")
@function
def rmse(actual: Sample, predicted: Sample) -> Number:
    return square_root(at_least(1, "rmse", actual).distance(predicted, 2) / actual.size)


@worked_as(f"1 - {ERRORS} / sum((actual - mean(actual))^2)")
@function
def r2(actual: Sample, predicted: Sample) -> Number:
    spread = variation("r2", "actual", actual)
    return Number(1) - actual.distance(predicted, 2) / spread
