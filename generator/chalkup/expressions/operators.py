"""Arithmetic, comparisons and choices. Every one works row by row."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from chalkup.expressions.pairing import each_row, lined_up, row_by_row
from chalkup.expressions.values import (
    MISSING_CELLS,
    UNDEFINED,
    Cell,
    Column,
    Missing,
    Phrase,
    Value,
    as_flag,
    as_number,
    comparable,
    flag_in,
    is_tied,
    kind_of,
    members,
    not_one_number,
    number_in,
)
from chalkup.numbers.number import Form, Number, Rational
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
Branch = Callable[[], Value]


def calculate(symbol: str, left: Value, right: Value) -> Value:
    return row_by_row(partial(_calculated, ARITHMETIC[symbol]), left, right)


def _calculated(operation: Callable[[Number, Number], Number], left: Value, right: Value) -> Value:
    if left is UNDEFINED or right is UNDEFINED:
        return UNDEFINED
    return operation(as_number(left), as_number(right))


def compare(symbol: str, left: Value, right: Value) -> Value:
    if order := ORDERINGS.get(symbol):
        return row_by_row(lambda a, b: order(*_alike(as_number(a), as_number(b))), left, right)
    if is_tied(left) or is_tied(right):
        return (_as_a_set(left) == _as_a_set(right)) == (symbol == "==")
    if {_holds(left), _holds(right)} == {"text", "numbers"}:
        kinds = (
            f"a column of {_holds(side)}" if isinstance(side, Column) else kind_of(side)
            for side in (left, right)
        )
        raise Fault("this compares {} with {}".format(*kinds), "only text goes in quotes")
    return row_by_row(lambda a, b: _equal(a, b) == (symbol == "=="), left, right)


def _as_a_set(value: Value) -> set[object]:
    """A tie equals no single value: only the same tie, or a list of its values."""
    if isinstance(value, Column) and value.rows:
        raise not_one_number()
    return set(map(comparable, members(value)))


def _holds(value: Value) -> str:
    """Whether a side has nothing but numbers, or nothing but text."""
    values = value.values if isinstance(value, Column) else [value]
    if not values:
        return "either"
    if all(isinstance(one, (Number, bool)) for one in values):
        return "numbers"
    # A single cell may be the odd one of its column, as is `other` among the classes 1 and 2.
    is_text = not isinstance(value, Cell) and all(isinstance(one, str) for one in values)
    return "text" if is_text and all(number_in(one) is None for one in values) else "either"


def _equal(left: Value, right: Value) -> bool:
    for cell, other in ((left, right), (right, left)):
        if isinstance(cell, Cell) and cell in MISSING_CELLS and type(other) is not str:
            raise Missing(cell)
        if isinstance(cell, Phrase) and cell.english == other:
            return True
    if isinstance(left, str) and isinstance(right, str):
        flags = flag_in(left), flag_in(right)
        return left == right if None in flags else flags[0] == flags[1]
    first, second = number_in(left), number_in(right)
    if first is None or second is None:
        return comparable(left) == comparable(right)
    return bool(operator.eq(*_alike(first, second)))


def _alike(a: Number, b: Number) -> tuple[Rational, Rational]:
    """Beside a number that is not exact, the other is cut as short, so sqrt(1/3)^2 is 1/3."""
    if a.form is not Form.APPROXIMATE and b.form is not Form.APPROXIMATE:
        return a.value, b.value
    if a.depth or b.depth:
        gap = a - b
        # What is too small to hold still lies below any bound, but cannot be told from 0.
        return gap.value or gap.settled, 0
    return Number(a.value, Form.APPROXIMATE).settled, Number(b.value, Form.APPROXIMATE).settled


def negate(test: Value) -> Value:
    return row_by_row(lambda value: not as_flag(value), _untied(test))


def both(test: Value, other: Branch) -> Value:
    return _choose(test, lambda: row_by_row(as_flag, _untied(other())), lambda: False)


def either(test: Value, other: Branch) -> Value:
    return _choose(test, lambda: True, lambda: row_by_row(as_flag, _untied(other())))


def choose(test: Value, yes: Branch, no: Branch) -> Value:
    chosen = _choose(test, yes, no)
    if isinstance(test, Column) and isinstance(chosen, Column):
        chosen.is_choice = True
    return chosen


def _choose(test: Value, yes: Branch, no: Branch) -> Value:
    """A branch counts, with its faults, only in the rows that take it."""
    flags = row_by_row(as_flag, _untied(test))
    if not isinstance(flags, Column):
        return yes() if flags else no()
    taken = {
        flag: lined_up(branch(), flags)
        for flag, branch in ((True, yes), (False, no))
        if flag in flags.values
    }
    sides = (each_row(taken.get(flag, UNDEFINED)) for flag in (True, False))
    rows = zip(flags.values, *sides, strict=False)
    values = [a if flag is True else b if flag is False else UNDEFINED for flag, a, b in rows]
    chosen = flags.over_same_rows(values)
    chosen.faults |= flags.faults
    for flag, branch in taken.items():
        faults = branch.faults.items() if isinstance(branch, Column) else ()
        chosen.faults |= {at: fault for at, fault in faults if flags.values[at] is flag}
    return chosen


def _untied(test: Value) -> Value:
    if is_tied(test) and all(isinstance(flag, bool) for flag in members(test)):
        raise Fault("this is true of some tied rows and false of others", "use min() or max()")
    return test


def flags_in(test: Value) -> list[bool]:
    return list(map(as_flag, members(_untied(test))))
