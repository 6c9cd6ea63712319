"""The measures of one confusion matrix. Each is a record that adds a column."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from inspect import signature

from msgspec import Struct

from chalkup.expressions.function import value_of
from chalkup.expressions.values import UNDEFINED, Value
from chalkup.numbers.number import Number, quotient, square_root

OUTCOMES = ("tp", "fp", "fn", "tn")
Ratio = tuple[int, int]


class Metric(Struct, frozen=True):
    """Both functions take the counts in `needs`. A `ratio` is a quick way to sort by it."""

    name: str
    needs: tuple[str, ...]
    measure: Callable[..., Value]
    ratio: Callable[..., Ratio] | None = None


def _needs(code: Callable[..., object]) -> tuple[str, ...]:
    needs = tuple(signature(code).parameters)
    if not needs or not set(needs) <= set(OUTCOMES):
        raise TypeError(f"the parameters of `{code.__name__}` must be among tp, fp, fn and tn")
    return needs


def metric(code: Callable[..., object]) -> Metric:
    """Add a column to all classification data. Dividing by zero leaves a row undefined."""

    def measure(*counts: int) -> Value:
        with suppress(ZeroDivisionError):
            return value_of(code.__name__, code(*map(Fraction, counts)))
        return UNDEFINED

    return Metric(code.__name__, _needs(code), measure)


def _ratio(
    finish: Callable[[int, int], Number] = quotient,
) -> Callable[[Callable[..., Ratio]], Metric]:
    def record(ratio: Callable[..., Ratio]) -> Metric:
        def measure(*counts: int) -> Value:
            top, bottom = ratio(*counts)
            return finish(top, bottom) if bottom else UNDEFINED

        return Metric(ratio.__name__, _needs(ratio), measure, ratio)

    return record


@_ratio()
def precision(tp: int, fp: int) -> Ratio:
    return tp, tp + fp


@_ratio()
def recall(tp: int, fn: int) -> Ratio:
    return tp, tp + fn


@_ratio()
def specificity(tn: int, fp: int) -> Ratio:
    return tn, tn + fp


@_ratio()
def npv(tn: int, fn: int) -> Ratio:
    return tn, tn + fn


@_ratio()
def fpr(fp: int, tn: int) -> Ratio:
    return fp, fp + tn


@_ratio()
def fnr(fn: int, tp: int) -> Ratio:
    return fn, fn + tp


@_ratio()
def accuracy(tp: int, fp: int, fn: int, tn: int) -> Ratio:
    return tp + tn, tp + fp + fn + tn


@_ratio()
def balanced_accuracy(tp: int, fp: int, fn: int, tn: int) -> Ratio:
    return tp * (tn + fp) + tn * (tp + fn), 2 * (tp + fn) * (tn + fp)


@_ratio()
def f1(tp: int, fp: int, fn: int) -> Ratio:
    return 2 * tp, 2 * tp + fp + fn


@_ratio()
def kappa(tp: int, fp: int, fn: int, tn: int) -> Ratio:
    return 2 * (tp * tn - fp * fn), (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn)


def _signed_root(top: int, bottom: int) -> Number:
    size = square_root(quotient(abs(top), bottom))
    return size if top >= 0 else -size


@_ratio(_signed_root)
def mcc(tp: int, fp: int, fn: int, tn: int) -> Ratio:
    top = tp * tn - fp * fn
    return top * abs(top), (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
