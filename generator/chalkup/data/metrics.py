"""The measures of one confusion matrix, each as a whole-number top and bottom."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from chalkup.expressions.values import UNDEFINED, Undefined
from chalkup.numbers.number import Number, quotient, square_root

OUTCOMES = ("tp", "fp", "fn", "tn")


class Metric(NamedTuple):
    needs: tuple[str, ...]
    ratio: Callable[..., tuple[int, int]]  # takes the counts in `needs`


def _kappa(tp: int, fp: int, fn: int, tn: int) -> tuple[int, int]:
    return 2 * (tp * tn - fp * fn), (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn)


def _balanced_accuracy(tp: int, fp: int, fn: int, tn: int) -> tuple[int, int]:
    return tp * (tn + fp) + tn * (tp + fn), 2 * (tp + fn) * (tn + fp)


def _signed_mcc_squared(tp: int, fp: int, fn: int, tn: int) -> tuple[int, int]:
    """Sorts as the MCC does, and is rational."""
    top = tp * tn - fp * fn
    return top * abs(top), (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)


def _share(part: int, rest: int) -> tuple[int, int]:
    return part, part + rest


METRICS = {
    "precision": Metric(("tp", "fp"), _share),
    "recall": Metric(("tp", "fn"), _share),
    "specificity": Metric(("tn", "fp"), _share),
    "npv": Metric(("tn", "fn"), _share),
    "fpr": Metric(("fp", "tn"), _share),
    "fnr": Metric(("fn", "tp"), _share),
    "accuracy": Metric(OUTCOMES, lambda tp, fp, fn, tn: _share(tp + tn, fp + fn)),
    "balanced_accuracy": Metric(OUTCOMES, _balanced_accuracy),
    "f1": Metric(("tp", "fp", "fn"), lambda tp, fp, fn: _share(2 * tp, fp + fn)),
    "kappa": Metric(OUTCOMES, _kappa),
    "mcc": Metric(OUTCOMES, _signed_mcc_squared),
}


def measure(name: str, *counts: int) -> Number | Undefined:
    top, bottom = METRICS[name].ratio(*counts)
    if not bottom:
        return UNDEFINED
    if name != "mcc":
        return quotient(top, bottom)
    size = square_root(quotient(Fraction(abs(top)), bottom))
    return size if top >= 0 else -size
