"""`column where test`."""

from collections.abc import Hashable, Sequence
from itertools import compress

from chalkup.expressions.pairing import lined_up, origin_among
from chalkup.expressions.values import Column, Record, Rows, Tie, Value, as_flag, members, tie
from chalkup.source.faults import Fault


class KeptRows:
    """Some of a table's rows. Columns that keep the same ones still pair up."""

    def __init__(self, among: Rows, positions: Sequence[int]) -> None:
        self.among, self.positions = among, positions
        self.origin: Hashable = origin_among(among.origin, len(among), positions)

    def __len__(self) -> int:
        return len(self.positions)

    def row_keys(self) -> Sequence[Value]:
        keys = self.among.row_keys()
        return [keys[position] for position in self.positions]

    def label(self, position: int) -> str:
        return self.among.label(self.positions[position])


def where(value: Value, test: Value) -> Value:
    """A row that is left out takes its fault with it."""
    if isinstance(value, Record):
        hint = f"name a field, such as `.{value.example_field()}`"
        raise Fault("`where` picks from a column, not from a whole row or table", hint)
    size = len(test.values) if isinstance(test, Column) else 1
    column = value if isinstance(value, Column) else Column([value] * size)
    if isinstance(test, Column):
        tests = members(lined_up(test, column) if column is value else test)
        flags, rows = list(map(as_flag, tests)), column.rows or test.rows
    else:
        flags, rows = [as_flag(test)] * len(column.values), column.rows
    positions = list(compress(range(len(flags)), flags))
    kept = picked(column, positions, rows)
    if isinstance(column, Tie) and positions:
        return tie(kept.values, (column.among, tuple(positions)))
    return kept


def picked(column: Column, positions: Sequence[int], rows: Rows | None = None) -> Column:
    rows = column.rows if rows is None else rows
    values, faults = column.values, column.faults
    kept = Column(
        [values[at] for at in positions], None if rows is None else KeptRows(rows, positions)
    )
    if faults:
        kept.faults = {to: faults[at] for to, at in enumerate(positions) if at in faults}
    return kept
