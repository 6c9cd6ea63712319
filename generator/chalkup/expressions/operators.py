"""Arithmetic and comparison, over numbers, columns and ties."""

import operator
from collections.abc import Callable
from typing import Any

from chalkup.expressions.values import (
    UNDEFINED,
    Column,
    Tie,
    Value,
    as_number,
    comparable,
    each,
    kind_of,
    members,
    not_one_number,
    tie,
)
from chalkup.numbers.number import Number
from chalkup.source.faults import Fault

ARITHMETIC: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
}
ORDERINGS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def calculate(symbol: str, left: Value, right: Value) -> Value:
    def one(a: Value, b: Value) -> Value:
        if a is UNDEFINED or b is UNDEFINED:
            return UNDEFINED
        return ARITHMETIC[symbol](as_number(a), as_number(b))

    return _paired(left, right, one)


def compare(symbol: str, left: Value, right: Value) -> Value:
    """One comparison. Against a column it gives a column; a tie equals only the same tie."""
    tied = isinstance(left, Tie) or isinstance(right, Tie)
    if symbol in ORDERINGS:
        order = ORDERINGS[symbol]
        return _paired(left, right, lambda a, b: order(as_number(a).settled, as_number(b).settled))
    if tied or isinstance(left, Column) == isinstance(right, Column):
        if not tied and {_is_text(left), _is_text(right)} == {True, False}:
            _refuse_mixed(left, right)
        return (comparable(left) == comparable(right)) == (symbol == "==")
    return _paired(left, right, lambda a, b: (comparable(a) == comparable(b)) == (symbol == "=="))


def truth(value: Value) -> bool:
    """A column of comparisons is true if they all are."""
    flags = members(value)
    if isinstance(value, Tie) and all(isinstance(flag, bool) for flag in flags):
        raise Fault("this is true of some tied rows and false of others", "use min() or max()")
    if not all(isinstance(flag, bool) for flag in flags):
        raise Fault(f"a comparison is needed here, not {kind_of(value)}", "such as `x > 0`")
    return all(flags)


def _is_text(value: Value) -> bool:
    return isinstance(value, str)


def _refuse_mixed(left: Value, right: Value) -> None:
    if isinstance(left, Number) or isinstance(right, Number):
        raise Fault(f"this compares {kind_of(left)} with {kind_of(right)}")


def _paired(left: Value, right: Value, function: Callable[[Value, Value], Value]) -> Value:
    if not isinstance(right, Column):
        return each(left, lambda member: function(member, right))
    if not isinstance(left, Column):
        return each(right, lambda member: function(left, member))
    rows = [side.rows if isinstance(side, Tie) else None for side in (left, right)]
    if rows[0] != rows[1]:
        raise not_one_number()
    if len(left.values) != len(right.values):
        raise Fault(f"these columns have {len(left.values)} and {len(right.values)} values")
    results = list(map(function, left.values, right.values))
    return tie(results, rows[0]) if isinstance(left, Tie) else Column(results)
