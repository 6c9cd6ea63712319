"""A column that an author computes. Its cells may read each other, to any depth."""

from collections.abc import Iterable
from contextvars import ContextVar
from functools import cache

from chalkup.data.formula import RowFormula
from chalkup.data.table import Field, Kind, Row, Table
from chalkup.expressions.evaluate import parsed
from chalkup.expressions.scope import Scope
from chalkup.expressions.values import Column, Value, in_row
from chalkup.source.faults import Fault, quote
from chalkup.source.text import Excerpt

MOST_NESTED = 8  # cells that wait for each other on Python's stack
_nested = ContextVar("nested", default=0)


class OwnNames:
    """The page's names. The one that a block gives its data means the table being made."""

    def __init__(self, scope: Scope, name: str, table: Table) -> None:
        self.scope, self.name, self.table, self.functions = scope, name, table, scope.functions
        self.has, self.is_let = scope.has, scope.is_let

    def find(self, name: str) -> Value | None:
        return self.table if name == self.name else self.scope.find(name)

    def known(self) -> Iterable[str]:
        return self.scope.known()


def computed_field(name: str, expression: Excerpt, scope: Scope, own_name: str = "") -> Field:
    """Each cell is worked out when first asked for, so it may use the table that it is in."""
    scope.will_read(parsed(expression).reads())

    @cache
    def cells(table: Table) -> _Cells:
        return _Cells(name, RowFormula(expression, table, OwnNames(scope, own_name, table)))

    return Field(
        name,
        lambda row: cells(row.table).cell(row),
        Kind.COMPUTED,
        whole=lambda table: cells(table).column(),
    )


class _TooDeep(Exception):
    """A cell that must be worked out first, from the foot of the stack."""

    def __init__(self, cells: "_Cells", row: Row) -> None:
        self.cells, self.row = cells, row


class _Cells:
    def __init__(self, name: str, formula: RowFormula) -> None:
        self.name, self.formula = name, formula
        self._results: dict[Row, Value | Fault | None] = {}  # None while it is waited for
        self._column: Column | None = None
        self._is_under_way = False

    def _circular(self) -> Fault:
        hint = "to read another row, pick it before the column, as in `loan[k - 1].closing`"
        return Fault(f"the column {quote(self.name)} is computed from itself", hint)

    def column(self) -> Column:
        if self._is_under_way:
            raise self._circular()
        self._is_under_way, outer = True, _nested.set(0)
        try:
            self._column = self.formula.column(self.cell)
        finally:
            self._is_under_way = False
            _nested.reset(outer)
        return self._column

    def cell(self, row: Row) -> Value:
        if self._column and row.is_listed:
            try:
                return self._column.at(row.listed)
            except Fault as fault:
                raise in_row(fault, row.label) from None
        if row not in self._results:
            if _nested.get() == 0:
                _work_through(self, row)
            elif _nested.get() < MOST_NESTED or not row.is_listed:
                self.work_out(row)
            else:
                raise _TooDeep(self, row)
        if (result := self._results[row]) is None:
            raise self._circular()
        if isinstance(result, Fault):
            raise result.with_traceback(None)
        return result

    def work_out(self, row: Row) -> None:
        self._results[row], outer = None, _nested.set(_nested.get() + 1)
        try:
            self._results[row] = self.formula.value(row)
        except Fault as fault:
            self._results[row] = fault
        except _TooDeep:
            if outer.old_value not in (0, outer.MISSING):
                del self._results[row]  # only the cell at the foot goes on waiting
            raise
        finally:
            _nested.reset(outer)


def _work_through(cells: _Cells, row: Row) -> None:
    """A chain of thousands of rows waits in this list, where it overflows nothing."""
    waiting = [(cells, row)]
    while waiting:
        cells, row = waiting[-1]
        try:
            cells.work_out(row)
            waiting.pop()
        except _TooDeep as deeper:
            waiting.append((deeper.cells, deeper.row))
