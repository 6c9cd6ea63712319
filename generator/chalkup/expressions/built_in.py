"""The functions that every page has."""

from collections.abc import Iterable, Sized
from itertools import chain

from chalkup.expressions.function import (
    Unevaluated,
    function,
    only_prints,
    written,
    written_as,
)
from chalkup.expressions.operators import flags_in
from chalkup.expressions.pairing import row_by_row
from chalkup.expressions.values import Value, Working, is_known, members
from chalkup.expressions.working import show_work
from chalkup.language.terms import SQUARE_ROOT, Applied, Operation, Term
from chalkup.numbers import digits
from chalkup.numbers.number import Form, Number, exponential, logarithm, square_root
from chalkup.numbers.sample import Sample
from chalkup.source.faults import Fault


def _pooled(name: str, columns: Iterable[list[Number]]) -> list[Number]:
    if not (numbers := list(chain(*columns))):
        raise Fault(f"`{name}` needs at least one number")
    return numbers


@written_as("min{%s}", r"\min\left\{%s\right\}")
@function
def min_(*values: list[Number]) -> Number:
    return min(_pooled("min", values), key=lambda number: number.value)


@written_as("max{%s}", r"\max\left\{%s\right\}")
@function
def max_(*values: list[Number]) -> Number:
    return max(_pooled("max", values), key=lambda number: number.value)


@written(lambda terms: Operation("+", terms))
@function
def sum_(*values: list[Number]) -> Number:
    return Sample(list(chain(*values))).total


@written(lambda terms: Operation("/", (Operation("+", terms), Number(len(terms)))))
@function
def mean(*values: list[Number]) -> Number:
    return Sample(_pooled("mean", values)).mean


@function
def len_(column: Value) -> int:
    """One row or value counts as 1, so len(toy.best) holds, tied or not."""
    return len(
        column if isinstance(column, Sized) and not isinstance(column, str) else members(column)
    )


@function
def count(test: Value) -> int:
    return sum(flags_in(test))


@function
def known(x: Value) -> Value:
    """False for a missing value, and for a metric that is 0/0."""
    return row_by_row(is_known, x)


@function
def all_(test: Value) -> bool:
    return all(flags_in(test))


@function
def any_(test: Value) -> bool:
    return any(flags_in(test))


@written_as("|%s|", r"\left|%s\right|")
@function
def abs_(x: Number) -> Number:
    return Number(x.value if x.value >= 0 else -x.value, x.form, depth=x.depth)


@written_as(*SQUARE_ROOT)
@function
def sqrt(x: Number) -> Number:
    return square_root(x)


def _logarithm_term(terms: tuple[Term, ...]) -> Term:
    logarithms = tuple(Applied("ln(%s)", r"\ln\left(%s\right)", (term,)) for term in terms)
    return Operation("/", logarithms)


@written(_logarithm_term)
@function
def log(x: Number, base: Number | None = None) -> Number:
    return logarithm(x, base)


@written_as("exp(%s)", r"\exp\left(%s\right)")
@function
def exp(x: Number) -> Number:
    return exponential(x)


def _checked_places(places: int) -> int:
    if not 0 <= places <= digits.MOST_PLACES:
        raise Fault(f"the number of places must be a whole number from 0 to {digits.MOST_PLACES}")
    return places


@only_prints
@function
def dec(x: Number, places: int) -> Number:
    return digits.rounded(x, _checked_places(places))


@only_prints
@function
def pct(x: Number, places: int) -> Number:
    return digits.percentage(x, _checked_places(places))


@only_prints
@function
def sig(x: Number, count: int) -> Number:
    if not 1 <= count <= digits.MOST_PLACES:
        raise Fault(f"the number of digits must be a whole number from 1 to {digits.MOST_PLACES}")
    return digits.significant(x, count)


@only_prints
@function
def sci(x: Number, places: int) -> Number:
    return digits.standard_form(x, _checked_places(places))


@only_prints
@function
def frac(x: Number) -> Number:
    if x.form is Form.APPROXIMATE and x.known_to(0).denominator != 1:
        raise Fault("this number has no exact fraction", "round it with dec(x, places)")
    return Number(x.settled, Form.QUOTIENT, digits.as_fraction(x.settled))


@function
def work(expression: Unevaluated) -> Working:
    return show_work(expression)
