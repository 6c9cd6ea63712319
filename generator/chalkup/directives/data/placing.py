"""A figure's `at`, as the thresholds of several models or groups."""

from chalkup.data.comparison import Comparison, all_at, each_at
from chalkup.data.table import Row, Table
from chalkup.expressions.scope import Scope
from chalkup.expressions.values import Value, as_number
from chalkup.numbers.number import Number
from chalkup.source.faults import located
from chalkup.source.nodes import Mapping, Node


def placed(comparison: Comparison, at: Node, scope: Scope) -> Table:
    with located(at.span):
        if isinstance(at, Mapping):
            given = {name: _threshold(scope.value(one)) for name, one in at.values.items()}
            return comparison.at(each_at(comparison, given))
        return comparison.at(all_at(_threshold(scope.value(at.scalar()))))


def _threshold(value: Value) -> Number:
    return as_number(value.field("threshold") if isinstance(value, Row) else value)
