"""A row's value against a whole column, as in `count(d.x > x)` or `d.y where d.id == id`.

A pass over the column for each row would take time in the square of its length. So the column is
sorted once, wherever that is sure to give what the pass would.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from chalkup.data.calls import is_filter
from chalkup.expressions.evaluate import value_in
from chalkup.expressions.filtering import picked
from chalkup.expressions.syntax import Tree, call_name
from chalkup.expressions.values import Cell, Column, Missing, Value, is_known, number_in
from chalkup.numbers.number import Form, Number

if TYPE_CHECKING:
    from chalkup.data.formula import RowFormula, RowNames

MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "=="}


class NeedsAPass(Exception):
    """The index cannot answer for these values."""


def with_lookups(call: Tree, formula: RowFormula, fixed: set[str]) -> Tree:
    """A summary with a look-up for each test that allows one. No row changes a `fixed` name."""

    def lookup(test: Tree) -> _Lookup | None:
        if test.kind != "infix" or test.symbol not in MIRRORED:
            return None
        left, right = test.operands
        if is_fixed(left):
            return _Lookup(left, test.symbol, right)
        return _Lookup(right, MIRRORED[test.symbol], left) if is_fixed(right) else None

    def is_fixed(tree: Tree) -> bool:
        return tree.kind == "name" and tree.symbol in fixed

    def filtered(tree: Tree) -> Tree:
        if is_filter(tree) and is_fixed(tree.operands[0]) and (test := lookup(tree.operands[1])):
            return formula.stand_in(tree, _Where(tree.operands[0], test))
        return tree

    is_count = call.symbol == "count" and not formula.scope.has(call_name("count"))
    if is_count and len(call.arguments) == 1 and (test := lookup(call.arguments[0])):
        return formula.stand_in(call, _Count(test))
    return call.with_arguments(map(filtered, call.arguments))


class _Lookup:
    """`column symbol value`."""

    def __init__(self, column: Tree, symbol: str, value: Tree) -> None:
        self._column, self.symbol, self._value = column, symbol, value
        self._index: _Index | None = None

    def index(self, names: RowNames) -> _Index:
        if self._index is None:
            self._index = _Index(_plain_column(self._column, names))
        return self._index

    def passing(self, names: RowNames) -> tuple[Sequence[int], range]:
        """The column's positions in the order of their values, and which of those pass."""
        order, first, past = self.index(names).place(value_in(self._value, names), self.symbol)
        start = 0 if "<" in self.symbol else past if self.symbol == ">" else first
        stop = len(order) if ">" in self.symbol else first if self.symbol == "<" else past
        return order, range(start, stop)


class _Index:
    def __init__(self, column: Column) -> None:
        self.column = column
        self._sorted: dict[Callable[[Any], Any], tuple[list[int], list[Any]]] = {}

    def place(self, value: Value, symbol: str) -> tuple[list[int], int, int]:
        """The positions in order, and where among them those that equal `value` begin and end."""
        key = self._key_for(value, symbol)
        if key not in self._sorted:
            keys = list(map(key, self.column.values))
            order = sorted(range(len(keys)), key=keys.__getitem__)
            self._sorted[key] = order, [keys[at] for at in order]
        order, keys = self._sorted[key]
        return order, bisect_left(keys, wanted := key(value)), bisect_right(keys, wanted)

    def _key_for(self, value: Value, symbol: str) -> Callable[[Any], Any]:
        kind = _kind(value)
        if self.column.faults or kind == "other":
            raise NeedsAPass
        if self._missing is not None and type(value) is not str:
            raise Missing(self._missing)
        if kind == "text" and symbol == "==" and self._kinds == {"text"}:
            return str
        if kind == "exact" and self._kinds == {"exact"}:
            return _exactly
        if kind == "rough" and self._kinds <= {"exact", "rough"}:
            return _roughly
        raise NeedsAPass

    @cached_property
    def _kinds(self) -> set[str]:
        return set(map(_kind, self.column.values))

    @cached_property
    def _missing(self) -> Cell | None:
        cells = (value for value in self.column.values if isinstance(value, Cell))
        return next((cell for cell in cells if not is_known(cell)), None)


def _kind(value: Value) -> str:
    if isinstance(value, Number) and not value.depth:
        return "rough" if value.form is Form.APPROXIMATE else "exact"
    is_text = isinstance(value, str) and is_known(value) and number_in(value) is None
    return "text" if is_text else "other"


def _exactly(number: Number) -> tuple[int, object]:
    """Its first digits come first, since whole numbers compare many times faster than fractions."""
    top, bottom = number.value.as_integer_ratio()
    return (top << 64) // bottom, number.value


def _roughly(number: Number) -> tuple[int, object]:
    return _exactly(Number(Number(number.value, Form.APPROXIMATE).settled))


def _plain_column(tree: Tree, names: RowNames) -> Column:
    if type(column := value_in(tree, names)) is not Column:
        raise NeedsAPass
    return column


class _Count:
    def __init__(self, test: _Lookup) -> None:
        self.test = test

    def value(self, names: RowNames) -> Value:
        return Number(len(self.test.passing(names)[1]))

    def is_row_wise(self, names: RowNames) -> bool:
        return False


class _Where(_Count):
    def __init__(self, column: Tree, test: _Lookup) -> None:
        self.column, self.test = column, test

    def value(self, names: RowNames) -> Value:
        column, tested = _plain_column(self.column, names), self.test.index(names).column
        if not (column.rows and tested.rows and column.rows.origin == tested.rows.origin):
            raise NeedsAPass
        order, passing = self.test.passing(names)
        return picked(column, sorted(order[passing.start : passing.stop]))
