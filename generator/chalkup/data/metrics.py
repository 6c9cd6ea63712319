"""The measures of one confusion matrix. Each is a record that adds a column."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from inspect import signature

from msgspec import Struct

from chalkup.expressions.function import value_of
from chalkup.expressions.traced import Traced, term_of
from chalkup.expressions.values import UNDEFINED, Derived, Value
from chalkup.language.terms import SQUARE_ROOT, Applied, Operation, Term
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


def _with_working(value: Value, formula: Callable[..., Term], counts: Sequence[int]) -> Value:
    if not isinstance(number := value, Number):
        return value

    def steps() -> tuple[Term, Number]:
        with suppress(TypeError, AttributeError):  # a plug-in's code may be more than arithmetic
            return formula(*(Traced(Number(count)) for count in counts)), number
        return number, number

    return Derived(number.value, number.form, steps=steps)


def metric(code: Callable[..., object]) -> Metric:
    """Add a column to all classification data. Dividing by zero leaves a row undefined."""

    def measure(*counts: int) -> Value:
        with suppress(ZeroDivisionError):
            value = value_of(code.__name__, code(*map(Fraction, counts)))
            return _with_working(value, lambda *given: term_of(code(*given)), counts)
        return UNDEFINED

    return Metric(code.__name__, _needs(code), measure)


def _ratio(parts: Callable[..., Ratio], is_root: bool = False) -> Metric:
    """A metric from its top and its bottom, or the square of its bottom."""

    def ratio(*counts: int) -> Ratio:
        top, bottom = parts(*counts)
        return top * abs(top), bottom

    def formula(*counts: Traced) -> Term:
        top, bottom = map(term_of, parts(*counts))
        return Operation("/", (top, Applied(*SQUARE_ROOT, (bottom,)) if is_root else bottom))

    def measure(*counts: int) -> Value:
        top, bottom = parts(*counts)
        if not bottom:
            return UNDEFINED
        value = Number(top) / square_root(Number(bottom)) if is_root else quotient(top, bottom)
        return _with_working(value, formula, counts)

    return Metric(parts.__name__, _needs(parts), measure, ratio if is_root else parts)


@_ratio
def precision(tp: int, fp: int) -> Ratio:
    return tp, tp + fp


@_ratio
def recall(tp: int, fn: int) -> Ratio:
    return tp, tp + fn


@_ratio
def specificity(tn: int, fp: int) -> Ratio:
    return tn, tn + fp


@_ratio
def npv(tn: int, fn: int) -> Ratio:
    return tn, tn + fn


@_ratio
def fpr(fp: int, tn: int) -> Ratio:
    return fp, fp + tn


@_ratio
def fnr(fn: int, tp: int) -> Ratio:
    return fn, fn + tp


@_ratio
def accuracy(tp: int, fp: int, fn: int, tn: int) -> Ratio:
    return tp + tn, tp + fp + fn + tn


@_ratio
def balanced_accuracy(tp: int, fp: int, fn: int, tn: int) -> Ratio:
    return tp * (tn + fp) + tn * (tp + fn), 2 * (tp + fn) * (tn + fp)


@_ratio
def f1(tp: int, fp: int, fn: int) -> Ratio:
    return 2 * tp, 2 * tp + fp + fn


@_ratio
def kappa(tp: int, fp: int, fn: int, tn: int) -> Ratio:
    return 2 * (tp * tn - fp * fn), (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn)


@partial(_ratio, is_root=True)
def mcc(tp: int, fp: int, fn: int, tn: int) -> Ratio:
    return tp * tn - fp * fn, (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
