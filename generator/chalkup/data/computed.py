"""Expressions that are worked out for each row of a table."""

from collections.abc import Callable, Iterable
from functools import cache

from chalkup.data.table import Field, Kind, Row, Table
from chalkup.expressions.evaluate import Repeated, parsed
from chalkup.expressions.scope import Scope
from chalkup.expressions.values import Column, Tie, Value, in_row
from chalkup.source.faults import Fault, quote
from chalkup.source.names import fold
from chalkup.source.text import Excerpt


class RowFormula:
    """It sees the row's own columns, then the page's names, and last the built-in columns.

    `about` is a column that comes before them all, as the one that a `format` is for does.
    """

    def __init__(
        self, expression: Excerpt, table: Table, scope: Scope, about: Field | None = None
    ) -> None:
        self.table, self.scope, self.about = table, scope, about
        self.field = cache(self._field)
        self._repeated = Repeated(expression, lambda name: self.field(name) is not None)

    def _field(self, name: str) -> Field | None:
        if self.about and fold(name) == fold(self.about.name) and not self.scope.has(name):
            return self.about
        if (field := self.table.find_field(name)) is None or not self.scope.has(name):
            return field
        is_own = field.kind is not Kind.BUILT_IN or field is self.about
        return field if is_own and name in (field.name, fold(field.name)) else None

    def value(self, row: Row) -> Value:
        try:
            value = self.over(lambda field: field.cell(row))
            if isinstance(value, Column) and not isinstance(value, Tie):
                raise Fault("this gives a whole column for each row", "name the row's own field")
        except Fault as fault:
            raise in_row(fault, row.label).at(self._repeated.expression.span()) from None
        return value

    def over(self, cell: Callable[[Field], Value]) -> Value:
        return self._repeated.value(_RowNames(self, cell))


class _RowNames:
    def __init__(self, formula: RowFormula, cell: Callable[[Field], Value]) -> None:
        self.formula, self.cell, self.functions = formula, cell, formula.scope.functions

    def find(self, name: str) -> Value | None:
        field = self.formula.field(name)
        return self.formula.scope.find(name) if field is None else self.cell(field)

    def known(self) -> Iterable[str]:
        fields = self.formula.table.fields
        return [*(fold(field.name) for field in fields), *self.formula.scope.known()]


def computed_field(name: str, expression: Excerpt, scope: Scope) -> Field:
    """Each cell is worked out when first asked for, so it may use the table that it is in."""
    scope.will_read(parsed(expression).reads())
    cells: dict[Row, Value | None] = {}

    @cache
    def formula(table: Table) -> RowFormula:
        return RowFormula(expression, table, scope)

    def cell(row: Row) -> Value:
        if row not in cells:
            cells[row] = None
            try:
                cells[row] = formula(row.table).value(row)
            except Fault:
                del cells[row]
                raise
        if (value := cells[row]) is None:
            raise Fault(f"the column {quote(name)} is computed from itself")
        return value

    return Field(name, cell, Kind.COMPUTED)
