"""An expression that has a value for each row of a table."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, cached_property

from msgspec.structs import replace

from chalkup.data.calls import counts_rows, is_row_wise, is_summary, outside_summaries
from chalkup.data.parts import Constant, Part, Summary
from chalkup.data.table import Field, Kind, Row, Table
from chalkup.expressions.evaluate import parsed, value_in
from chalkup.expressions.syntax import Tree
from chalkup.expressions.typed import PageNames
from chalkup.expressions.values import UNDEFINED, Column, Tie, Value, in_row
from chalkup.source.faults import Fault, quote
from chalkup.source.names import fold, is_name
from chalkup.source.text import Excerpt


class RowFormula:
    """It sees the row's own columns, then the page's names, and last the built-in columns.

    `about` is a column that comes before them all, as the one that a `format` is for does.
    Each summary, and whatever no row changes, is worked out once: a name stands in its place.
    """

    def __init__(
        self,
        expression: Excerpt,
        table: Table,
        scope: PageNames,
        about: Field | None = None,
        part: Tree | None = None,
    ) -> None:
        self.expression, self.table, self.scope, self.about = expression, table, scope, about
        self.field = cache(self._field)
        self.parts: dict[str, Part] = {}
        self.typed = part or parsed(expression)

    def _field(self, name: str) -> Field | None:
        if not is_name(name):
            return None
        if self.about and fold(name) == fold(self.about.name) and not self.scope.has(name):
            return self.about
        if (field := self.table.find_field(name)) is None or not self.scope.has(name):
            return field
        is_own = field.kind is not Kind.BUILT_IN or field is self.about
        return field if is_own and name in (field.name, fold(field.name)) else None

    def of(self, part: Tree) -> "RowFormula":
        return RowFormula(self.expression, self.table, self.scope, self.about, part)

    def over_rows(self, part: Tree, table: Table, scope: PageNames) -> "RowFormula":
        return RowFormula(self.expression, table, scope, part=part)

    @cached_property
    def grouped(self) -> "RowFormula | None":
        """The same for the rows that were put into groups, if this table's rows are groups."""
        groups = self.table.groups
        return self.over_rows(self.typed, groups.rows, self.scope) if groups else None

    def varies(self, tree: Tree) -> bool:
        """Whether it names anything of a row's, or of the rows in a group."""
        if tree.kind == "name":
            return bool(self.field(tree.symbol) or (self.grouped and self.grouped.varies(tree)))
        return counts_rows(tree, self.scope) or any(map(self.varies, tree.arguments))

    def value(self, row: Row) -> Value:
        try:
            value = self.over(lambda field: field.cell(row), row)
            if isinstance(value, Column) and not isinstance(value, Tie):
                raise Fault("this gives a whole column for each row", "name the row's own field")
        except Fault as fault:
            raise in_row(self._located(fault), row.label) from None
        return value

    def over(self, cell: Callable[[Field], Value], row: Row | None = None) -> Value:
        try:
            return value_in(self._tree, RowNames(self, cell, row))
        except Fault as fault:
            raise self._located(fault) from None

    def column(self, cell: Callable[[Row], Value] | None = None) -> Column:
        """Every row's value, or its fault. `cell` stands in for `value`, to keep the results."""
        try:
            is_row_wise = self.table.size and self._is_row_wise(self._tree)
        except Fault as fault:
            raise self._located(fault) from None
        if is_row_wise:
            if not isinstance(value := self.over(self.table.attempt), Column):
                return Column([value] * self.table.size, self.table)
            column = Column(value.values, self.table)
            column.faults = {at: self._located(fault) for at, fault in value.faults.items()}
            return column
        values: list[Value] = []
        column = Column(values, self.table)
        for row in self.table.rows():
            try:
                values.append((cell or self.value)(row))
            except Fault as fault:
                values.append(UNDEFINED)
                column.faults[row.listed] = fault.with_traceback(None)
        return column

    def _located(self, fault: Fault) -> Fault:
        return fault.at(fault.span or self.expression.span(*fault.within or self.typed.place))

    def _is_row_wise(self, tree: Tree) -> bool:
        """Whether it gives the same from whole columns, which is several times quicker."""
        if tree.kind != "name":
            return is_row_wise(tree, self.scope) and all(map(self._is_row_wise, tree.arguments))
        with suppress(Fault):
            if part := self.parts.get(tree.symbol):
                return part.is_row_wise(RowNames(self, self.table.attempt))
            if field := self.field(tree.symbol):
                return Tie not in map(type, self.table.attempt(field).values)
        return False

    @cached_property
    def _tree(self) -> Tree:
        if self.grouped:
            self._refuse_two_meanings(self.grouped)
        return self.lifted(self.typed)

    def _refuse_two_meanings(self, rows: "RowFormula") -> None:
        """After `mass: sum(mass)`, the sum in `mass / sum(mass)` could be the group's or of all."""
        outside = [t for t in outside_summaries(self.typed, self.scope) if t.kind == "name"]
        inside = (t for t in self.typed.walk() if t.kind == "name" and t not in outside)
        summed = {self.field(part.symbol) for part in inside if rows.field(part.symbol)}
        for part in outside:
            if (
                (field := self.field(part.symbol))
                and field.kind is Kind.COMPUTED
                and field in summed
            ):
                raise two_meanings(part)

    def lifted(self, tree: Tree, is_indexed: bool = False) -> Tree:
        if is_summary(tree, self.scope):
            return self.stand_in(tree, Summary(self, tree, is_indexed))
        if tree.kind == "constant":
            return tree
        if not self.varies(tree) and not any(is_summary(t, self.scope) for t in tree.walk()):
            return self.stand_in(tree, Constant(tree))
        if tree.kind == "call" and not tree.calls_a_function:  # such as d.best_by(name)
            method, *arguments = tree.operands
            owner = replace(method, operands=(self.lifted(method.operands[0]),))
            return replace(tree, operands=(owner, *map(self.lifted, arguments)))
        function = self.scope.functions.get(tree.symbol) if tree.calls_a_function else None
        if function and function.is_lazy:
            return self._in_working(tree)
        indexed = tree.operands[0] if tree.kind == "item" else None
        return tree.with_arguments(self.lifted(t, t is indexed) for t in tree.arguments)

    def _in_working(self, tree: Tree) -> Tree:
        """`work` writes out all that it is given, except for a summary of the rows."""
        if is_summary(tree, self.scope) and self.varies(tree):
            return self.lifted(tree)
        return tree.with_arguments(map(self._in_working, tree.arguments))

    def stand_in(self, tree: Tree, part: Part) -> Tree:
        self.parts[name := f"#{len(self.parts)}"] = part
        return Tree("name", tree.start, tree.end, name)


def two_meanings(name: Tree) -> Fault:
    message = f"{quote(name.symbol)} could be the rows' column or the groups'"
    return Fault(message, "give the groups' column another name", within=name.place)


class RowNames:
    """What an expression reaches from one row or, with no `row`, from all at once."""

    def __init__(
        self, formula: RowFormula, cell: Callable[[Field], Value], row: Row | None = None
    ) -> None:
        self.formula, self.cell, self.row = formula, cell, row
        self.functions = formula.scope.functions

    def find(self, name: str) -> Value | None:
        formula = self.formula
        if part := formula.parts.get(name):
            return part.value(self)
        if field := formula.field(name):
            return self.cell(field)
        if formula.grouped and formula.grouped.field(name) and not self.has(name):
            hint = f"sum them up, as in `mean({name})`, or add it to `group-by`"
            raise Fault(f"{quote(name)} has a value for each row of a group", hint)
        return formula.scope.find(name)

    def has(self, name: str) -> bool:
        return self.formula.scope.has(name)

    def is_let(self, name: str) -> bool:
        return self.formula.scope.is_let(name)

    def known(self) -> Iterable[str]:
        tables = (one.table for one in (self.formula, self.formula.grouped) if one)
        fields = (field for table in tables for field in table.fields)
        return [*(fold(field.name) for field in fields), *self.formula.scope.known()]
