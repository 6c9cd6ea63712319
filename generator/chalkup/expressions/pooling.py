"""`max(t.x, 0)` pools its arguments into one number, unless it is plainly meant row by row."""

from collections.abc import Callable

from msgspec.structs import replace

from chalkup.expressions.function import Function
from chalkup.expressions.pairing import row_by_row
from chalkup.expressions.syntax import Tree
from chalkup.expressions.values import Column, Tie, Value, comparable
from chalkup.source.faults import Fault

POOLING = ("min", "max", "sum", "mean", "gcd", "lcm")


def _pools(tree: Tree) -> bool:
    is_candidate = tree.symbol in POOLING and tree.calls_a_function
    return is_candidate and len(tree.arguments) > 1 and not tree.is_by_row


def by_row(tree: Tree) -> Tree:
    """The same expression, in which no call pools."""
    tree = tree.with_arguments(map(by_row, tree.arguments))
    return replace(tree, is_by_row=True) if _pools(tree) else tree


def in_each_row(function: Function, values: list[Value]) -> Value:
    """A tie is no column of rows: `min` and `max` are how one of its values is picked."""
    if any(isinstance(value, Tie) for value in values):
        return function.apply(*values)
    return row_by_row(function.apply, *values)


def as_a_column(tree: Tree, value_of: Callable[[Tree], Value]) -> Value:
    """What a summary is given. Nobody sums up one number, so `sum(max(t.x, 0))` goes by row."""
    pooled, call = value_of(tree), next(filter(_pools, tree.walk()), None)
    if call is None:
        return pooled
    try:
        each = value_of(by_row(tree))
    except Fault:  # its columns do not pair up, so they can only be pooled
        return pooled
    if not isinstance(pooled, Column):
        return each
    if comparable(each) != comparable(pooled):
        name = call.symbol
        message = f"this `{name}` could be one number for the whole column, or one for each row"
        hint = "for one number, give it a name under `let`; for each row, put it under `compute`"
        raise Fault(message, hint, within=call.place)
    return pooled
