"""A column as a figure sums it up: its numbers, or its rows in groups."""

from collections.abc import Sequence
from itertools import pairwise
from weakref import WeakKeyDictionary

from chalkup.data.ordering import grouped
from chalkup.data.table import Field, Row
from chalkup.directives.framing.view import View
from chalkup.expressions.values import Cell, Column, Missing, Value, as_number, is_known
from chalkup.numbers.number import Number
from chalkup.numbers.sample import Sample
from chalkup.source.faults import Fault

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


def groups_by(view: View, field: Field) -> dict[str, Sequence[int]]:
    """The positions of the rows that share each value, in the order of `group-by`."""
    found = grouped(view.data, [field]).groups
    assert found
    last = view.data.column(field).values[found.members[-1][0]]  # any missing ones come last
    if isinstance(last, Cell) and not is_known(last):
        raise Missing(last)
    names = (view.drawn(view.value(Row(view.data, rows[0]), field)) for rows in found.members)
    groups = dict(zip(names, found.members, strict=True))
    if len(groups) < len(found.members):
        hint = "to group by rounded values, round them with `compute`"
        raise Fault("two of these groups would be drawn with one name", hint)
    return groups
