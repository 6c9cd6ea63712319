"""Working row by row. Columns of two tables pair up by key, and lists by position."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from itertools import repeat
from operator import eq
from typing import NamedTuple

from chalkup.expressions.values import (
    UNDEFINED,
    Column,
    Rows,
    Tie,
    Value,
    comparable,
    not_one_number,
    tie,
)
from chalkup.source.faults import Fault, quote

MOST_NAMED = 5
LONG = 500  # values in a column, from which it pays to look for repeats


class Among(NamedTuple):
    """The origin of some rows that were picked from others."""

    source: Hashable
    positions: tuple[int, ...]


def origin_among(origin: Hashable, size: int, positions: Sequence[int]) -> Hashable:
    if len(positions) == size and all(map(eq, positions, range(size))):
        return origin
    if isinstance(origin, Among):
        return Among(origin.source, tuple(map(origin.positions.__getitem__, positions)))
    return Among(origin, tuple(positions))


def row_by_row(function: Callable[..., Value], *operands: Value) -> Value:
    """Apply a function of single values. An operand that is single stands in every row."""
    if len(operands) == 1 and not isinstance(operands[0], Column):
        return function(operands[0])
    columns = [operand for operand in operands if isinstance(operand, Column)]
    if not columns:
        return function(*operands)
    lead = min(columns, key=lambda column: (isinstance(column, Tie), not column.rows))
    if len(columns) == 1 and (shared := _once_for_each_value(function, operands, lead)):
        return shared
    sides = [lined_up(operand, lead) for operand in operands]
    rows = zip(*map(each_row, sides), strict=False)
    if isinstance(lead, Tie) and not lead.is_spread:
        return tie([function(*row) for row in rows], lead.among)
    values: list[Value] = []
    result = lead.over_same_rows(values)
    for side in reversed(sides):
        result.faults |= side.faults if isinstance(side, Column) else {}
    for position, row in enumerate(rows):
        try:
            values.append(function(*row))
        except Fault as fault:
            values.append(UNDEFINED)
            result.faults.setdefault(position, fault.with_traceback(None))
    result.is_choice = any(column.is_choice for column in columns)
    return result


def _once_for_each_value(
    function: Callable[..., Value], operands: Sequence[Value], column: Column
) -> Column | None:
    """A file's equal cells are one object, and so then are the results for them."""
    if len(column.values) < LONG or isinstance(column, Tie):
        return None
    if len(set(map(id, first := column.values[: 20 * LONG]))) > 0.9 * len(first):
        return None
    distinct = dict(zip(map(id, column.values), column.values, strict=True))
    few = Column(list(distinct.values()))
    found = row_by_row(function, *(few if operand is column else operand for operand in operands))
    assert isinstance(found, Column)
    results = dict(zip(distinct, found.values, strict=True))
    result = Column(list(map(results.__getitem__, map(id, column.values))), column.rows)
    if failed := {id(few.values[at]): fault for at, fault in found.faults.items()}:
        rows = enumerate(map(id, column.values))
        result.faults = {at: failed[value] for at, value in rows if value in failed}
    result.faults |= column.faults
    result.is_choice = column.is_choice
    return result


def each_row(value: Value) -> Iterable[Value]:
    return value.values if isinstance(value, Column) else repeat(value)


def lined_up(value: Value, lead: Column) -> Value:
    """The value, with its rows in the order of `lead`'s."""
    if value is lead or not isinstance(value, Column):
        return value
    among = [side.among if isinstance(side, Tie) else None for side in (lead, value)]
    if among[0] != among[1]:
        if isinstance(value, Tie) and not isinstance(agreed := tie(value.values, None), Tie):
            return agreed
        raise not_one_number()
    if not (lead.rows and value.rows) or lead.rows.origin == value.rows.origin:
        if len(value.values) != len(lead.values):
            raise Fault(f"these columns have {len(lead.values)} and {len(value.values)} values")
        return value
    order = _order_by_origin(lead.rows, value.rows) or _order_by_key(lead.rows, value.rows)
    moved = Column([value.values[position] for position in order], lead.rows)
    moved.faults = {to: value.faults[at] for to, at in enumerate(order) if at in value.faults}
    return moved


def in_order_of(lead: Value, value: Value) -> Value:
    """For code that is given whole columns, which need not be of the same rows at all."""
    if isinstance(lead, Column) and isinstance(value, Column) and lead.rows and value.rows:
        with suppress(Fault):
            return lined_up(value, lead)
    return value


def _order_by_origin(lead: Rows, other: Rows) -> list[int] | None:
    """The same rows in another order pair up whatever their keys."""
    first, second = (
        rows.origin if isinstance(rows.origin, Among) else (rows.origin, range(len(rows)))
        for rows in (lead, other)
    )
    if first[0] != second[0] or sorted(first[1]) != sorted(second[1]):
        return None
    places = {position: place for place, position in enumerate(second[1])}
    return [places[position] for position in first[1]]


def _order_by_key(lead: Rows, other: Rows) -> list[int]:
    """Where each of `lead`'s rows is among `other`'s."""
    first, second = _positions(lead), _positions(other)
    unpaired = [
        f"only the {which} has {_named(rows, extra)}"
        for which, rows, own, others in (
            ("first", lead, first, second),
            ("second", other, second, first),
        )
        if (extra := [position for key, position in own.items() if key not in others])
    ]
    if unpaired:
        message = f"these columns pair up by their tables' keys, but {' and '.join(unpaired)}"
        raise Fault(message, "give both tables the same keys in their first columns")
    return [second[key] for key in first]


def _positions(rows: Rows) -> dict[object, int]:
    keys = list(map(comparable, rows.row_keys()))
    positions = {key: position for position, key in enumerate(keys)}
    if len(positions) < len(keys):
        repeated = [positions[key] for key, count in Counter(keys).items() if count > 1]
        message = "these columns pair up by their tables' keys, but one repeats "
        hint = "put a column of distinct keys first, or make one table `from` the other"
        raise Fault(message + _named(rows, repeated), hint)
    return positions


def _named(rows: Rows, positions: Sequence[int]) -> str:
    names = ", ".join(quote(rows.label(position)) for position in positions[:MOST_NAMED])
    return names + (", …" if len(positions) > MOST_NAMED else "")
