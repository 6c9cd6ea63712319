"""A column as a figure sums it up: its numbers, or its rows in groups."""

from collections.abc import Sequence
from itertools import pairwise
from weakref import WeakKeyDictionary

from chalkup.data.ordering import grouped
from chalkup.data.table import Field, Row, Table
from chalkup.directives.framing.view import View
from chalkup.expressions.values import Cell, Column, Value, as_number, comparable, is_known
from chalkup.numbers.number import Number
from chalkup.numbers.sample import Sample
from chalkup.source.faults import Fault

GROUP_WORDS = {"missing": "(missing)"}
_SAMPLES: WeakKeyDictionary[Column, Sample] = WeakKeyDictionary()  # kept for a slider's states


def sample_of(view: View, field: Field, rows: Sequence[int] | None = None) -> Sample:
    """The numbers in all its rows, or in some. None may be missing."""
    column = view.data.column(field)
    if rows is not None and len(rows) < len(column.values):
        return Sample([as_number(column.values[at]) for at in rows])
    if column not in _SAMPLES:
        _SAMPLES[column] = Sample(list(map(as_number, column.values)))
    return _SAMPLES[column]


def counts_evenly(values: Sequence[Value]) -> bool:
    """Whether they are numbers in equal steps, so that a reader can tell any that is left out."""
    numbers = [value.value for value in values if isinstance(value, Number)]
    return len(numbers) == len(values) and len({b - a for a, b in pairwise(numbers)}) == 1


def name_of(view: View, row: int, field: Field) -> str:
    """What a group is called."""
    cell = field.cell(Row(view.data, row))
    if isinstance(cell, Cell) and not is_known(cell):
        return view.words("missing")
    return view.drawn(view.value(Row(view.data, row), field))


def groups_by(view: View, field: Field) -> dict[str, Sequence[int]]:
    """The positions of the rows that share each value, in the order of `group-by`."""
    found = grouped(view.data, [field]).groups
    assert found
    groups = {name_of(view, rows[0], field): rows for rows in found.members}
    if len(groups) < len(found.members):
        hint = "to group by rounded values, round them with `compute`"
        raise Fault("two of these groups would be drawn with one name", hint)
    return groups


def looks_of(data: Table, field: Field, rows: Sequence[int], most: int) -> list[int]:
    """For each row, its group's place in the data before any step, so that a group keeps its
    colour from one chart to the next. That needs the groups there to be few enough."""
    own = [_group(data.column(field).values[at]) for at in rows]
    order, source = own, data.source
    while source and (found := source.find_field(field.name)) and not source.attempt(found).faults:
        wider = list(map(_group, grouped(source, [found]).row_keys()))
        if len(wider) > most or not set(own) <= set(wider):
            break
        order, source = wider, source.source
    return list(map(order.index, own))


def _group(value: Value) -> object:
    return comparable(value) if is_known(value) else None
